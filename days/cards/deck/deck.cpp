#include "deck.hpp"

#include <tabletop/spelling.hpp>
#include <tabletop/text.hpp>
#include <tabletop/totals.hpp>

#include "cards/decklists/vocabulary.hpp"

namespace cards {

using namespace tabletop;

namespace {

constexpr std::array rank_groups{"twos",  "threes", "fours", "fives",  "sixes", "sevens", "eights",
                                 "nines", "tens",   "jacks", "queens", "kings", "aces"};

/// `Ah`, `10c`, `Tc` or `Q♠`, in lower case.
std::optional<Card> parse_card(std::string_view text) {
  constexpr std::array<std::array<std::string_view, 3>, 4> spellings{
      {{"h", "♥", "♡"}, {"s", "♠", "♤"}, {"c", "♣", "♧"}, {"d", "♦", "♢"}}};
  for (Suit const suit : all_suits) {
    for (auto const sign : spellings.at(static_cast<std::size_t>(suit))) {
      if (!text.ends_with(sign)) continue;
      if (auto const rank = parse_rank(text.substr(0, text.size() - sign.size()))) return Card{*rank, suit};
    }
  }
  return std::nullopt;
}

/// A card type's group answers to singular and plural.
std::string group_key(std::string const& key) { return std::string{card_type(key).value_or(key)}; }

/// `Dart` for `Dart (Core Set)`, `Dart AB1-010` or `Dart ABC 10`.
std::string without_code(std::string const& name) {
  std::size_t const space = name.rfind(name.ends_with(')') ? " (" : " ");
  if (space == std::string::npos) return name;
  if (name.ends_with(')')) return name.substr(0, space);
  if (!is_digit(name.back())) return name;
  if (name.find('-', space) != std::string::npos || name.substr(0, space).ends_with(" Energy")) {
    return name.substr(0, space);
  }
  std::size_t const set = space == 0 ? std::string::npos : name.rfind(' ', space - 1);
  if (set == std::string::npos || space - set < 3) return name;
  auto const is_capital = between('A', 'Z');
  bool const is_set = is_capital(name[set + 1]) && !between('a', 'z')(name[set + 2]);
  return is_set ? name.substr(0, set) : name;
}

}  // namespace

std::string key_of(std::string_view name) {
  std::string key;
  for (char const c : normalised(name)) {
    if (c == '/') {  // the faces of a card are parted by one to three of these, with or without spaces
      if (!key.ends_with("// ")) key += key.empty() || key.ends_with(' ') ? "// " : " // ";
    } else if (c != '"' && (c != ' ' || (!key.empty() && key.back() != ' '))) {
      key += c;
    }
  }
  if (key.ends_with(' ')) key.pop_back();
  return key;
}

std::optional<Rank> parse_rank(std::string_view text) {
  if (text == "10") return Rank::Ten;
  std::size_t const found =
      text.size() == 1 ? std::string_view{"23456789tjqka"}.find(text.front()) : std::string_view::npos;
  return found == std::string_view::npos ? std::nullopt : std::optional{all_ranks.at(found)};
}

std::string group_of(Rank rank) {
  return rank_groups.at(static_cast<std::size_t>(std::ranges::find(all_ranks, rank) - all_ranks.begin()));
}

std::vector<Card> parse_playing_cards(std::string_view text) {
  constexpr std::size_t longest = std::string_view{"10♠"}.size();
  std::vector<Card> cards;
  for (std::size_t length = 1; !text.empty(); ++length) {
    if (length > longest) return {};
    if (auto const card = parse_card(text.substr(0, length))) {
      cards.push_back(*card);
      text.remove_prefix(std::exchange(length, 0));
    }
  }
  return cards;
}

DeckState::DeckState(Int decks, Rank lowest, Rank highest)
    : lowest_{lowest}, ranks_{static_cast<int>(highest) - static_cast<int>(lowest) + 1} {
  checked_multiply(decks, 52);
  for (Card const card : all_cards()) {
    for (std::string const& group : {key_of(name_of(card.suit)), group_of(card.rank)}) {
      groups_.try_emplace(group, Group{group, {}, true}).first->second.members.push_back(kinds_.size());
    }
    by_name_[key_of(name_of(card))] = {kinds_.size()};
    kinds_.push_back(
        {.name = name_of(card), .copies = lowest <= card.rank && card.rank <= highest ? decks : 0, .card = card});
  }
}

DeckState::DeckState(Decklist const& list) : format_{list.format} {
  std::map<std::pair<std::string, std::vector<std::string>>, std::size_t> printings;
  std::vector<std::optional<std::size_t>> kind_of_entry;
  for (Entry const& entry : list.entries) {
    std::string const key = key_of(entry.name);
    if (entry.zone != Zone::Main) {
      set_aside_.push_back(entry);
      kind_of_entry.emplace_back();
      continue;
    }
    auto const [printing, is_new] = printings.try_emplace({key, entry.written}, kinds_.size());
    if (is_new) {
      by_name_[key].push_back(kinds_.size());
      kinds_.push_back({.name = entry.name, .marked = !entry.written.empty()});
    }
    kinds_[printing->second].copies += entry.copies;
    kind_of_entry.emplace_back(printing->second);
  }
  if (total(&Stock::copies) == 0) throw std::domain_error{"this deck has no cards"};
  for (std::size_t i = 0; i < list.entries.size(); ++i) add_names(list.entries[i], kind_of_entry[i]);
  auto const tidy = [](Kinds& kinds) {
    std::ranges::sort(kinds);
    kinds.erase(std::unique(kinds.begin(), kinds.end()), kinds.end());
  };
  for (auto& [key, group] : listed_groups_) tidy(group.members);
  for (auto& [key, alias] : aliases_) tidy(alias.kinds);
}

void DeckState::add_names(Entry const& entry, std::optional<std::size_t> kind) {
  std::string const key = key_of(entry.name);
  std::string const front = key.substr(0, key.find(" // "));
  std::set<std::string> others{key, front, key_of(without_code(entry.name))};
  for (auto const& written : entry.written) others.insert(key_of(written));
  if (!kind) names_aside_.insert(others.begin(), others.end());
  for (auto const& other : others) {
    if (!kind || other == key) continue;
    Alias& alias = aliases_[other];
    alias.is_shared_front |= other == front && !alias.kinds.empty() && key_of(kinds_[alias.kinds.back()].name) != key;
    alias.kinds.push_back(*kind);
  }
  auto const card = by_name_.find(key);
  if (card == by_name_.end()) return;
  for (auto const& group : entry.groups) {  // a tag on one line covers every copy
    Kinds& members = listed_groups_.try_emplace(group_key(key_of(group)), Group{group, {}}).first->second.members;
    members.insert(members.end(), card->second.begin(), card->second.end());
  }
}

void DeckState::leave_out(Name const& cards) {
  for (Name const& part : parts_of(cards)) {
    Int copies = 0;
    for (std::size_t const kind : members(part)) copies += std::exchange(kinds_[kind].copies, 0);
    if (copies == 0) part.place.fail(fmt::format("this deck has no {} to leave out", quote(part.text)));
  }
  if (total(&Stock::copies) == 0) cards.place.fail("this leaves the deck with no cards");
}

void DeckState::add_copies(Name const& name, Int copies) {
  if (!knows(name.text)) {
    by_name_[key_of(name.text)] = {kinds_.size()};
    kinds_.push_back({.name = name.text});
  }
  std::size_t const kind = card(name);
  Rank const rank = kinds_[kind].card.rank;
  if (is_playing_card(kind) && (rank < lowest_ || static_cast<int>(rank) >= static_cast<int>(lowest_) + ranks_)) {
    name.place.fail("this rank is outside the deck's range; widen that, and leave cards out with 'without'");
  }
  kinds_[kind].copies = checked_add(kinds_[kind].copies, copies);
}

void DeckState::set_worth(Name const& card, Int worth) {
  std::optional<Int>& own = kinds_[this->card(card)].worth;
  if (is_playing_card(this->card(card))) {
    card.place.fail("a playing card has its own pips; to value it otherwise, use let");
  }
  if (own.value_or(worth) != worth) {
    card.place.fail(fmt::format("this card is worth {} already; give it one worth", *own));
  }
  own = worth;
}

void DeckState::make_wild(std::vector<Name> const& names) {
  Kinds wild;
  for (Name const& name : names) {
    Kinds const own = members(name);
    if (std::ranges::none_of(own, [&](std::size_t kind) {
          return kinds_[kind].copies > 0 || kinds_[kind].change > 0 || !is_playing_card(kind);
        })) {
      name.place.fail(fmt::format("this deck has no {}, so none can be wild", quote(name.text)));
    }
    wild.insert(wild.end(), own.begin(), own.end());
  }
  for (Stock& kind : kinds_) kind.is_wild = kind.is_wild && !names.empty();
  for (std::size_t const kind : wild) kinds_[kind].is_wild = true;
}

bool DeckState::has_rank(Rank rank) const {
  return standard() && std::ranges::any_of(all_suits, [&](Suit suit) {
           return kinds_[kind_of({rank, suit})].copies > 0;
         });
}

void DeckState::vary(Range range) {
  kinds_[by_name_.at(key_of(range.name)).front()].change = 1;
  kinds_[by_name_.at("other").front()].change = -1;
  range_ = std::move(range);
}

Int DeckState::total(Int Stock::*count) const { return sum(kinds_, count); }

DeckState::Kinds const* DeckState::find_card(std::string const& key) const {
  auto const card = standard() ? parse_card(key) : std::nullopt;
  auto const found = by_name_.find(card ? key_of(name_of(*card)) : key);
  if (found != by_name_.end()) return &found->second;
  auto const alias = aliases_.find(key);
  return alias == aliases_.end() || alias->second.is_shared_front ? nullptr : &alias->second.kinds;
}

DeckState::Group const* DeckState::find_listed_group(std::string const& key) const {
  auto const found = listed_groups_.find(group_key(key));
  return found == listed_groups_.end() ? nullptr : &found->second;
}

std::vector<DeckState::Group const*> DeckState::groups() const {
  std::vector<Group const*> all;
  for (auto const& [key, group] : groups_) {
    if (!group.failed_on) all.push_back(&group);
  }
  for (auto const& [key, group] : listed_groups_) {
    if (!groups_.contains(key_of(group.name)) && find_card(key_of(group.name)) == nullptr) all.push_back(&group);
  }
  return all;
}

bool DeckState::knows(std::string_view name) const {
  return has_card_or_group(name) || find_listed_group(key_of(name)) != nullptr;
}

bool DeckState::has_card_or_group(std::string_view name) const {
  std::string const key = key_of(name);
  return groups_.contains(key) || find_card(key) != nullptr;
}

std::vector<Name> DeckState::parts_of(Name const& name) const {
  if (!standard() || knows(name.text)) return {name};
  std::vector<Name> parts;
  for (Card const card : parse_playing_cards(key_of(name.text))) parts.push_back({name_of(card), name.place});
  return parts.empty() ? std::vector{name} : parts;
}

bool DeckState::is_only_aside(std::string_view name) const {
  return names_aside_.contains(key_of(name)) && find_card(key_of(name)) == nullptr;
}

std::string DeckState::short_name(std::size_t kind) const {
  if (!is_playing_card(kind)) return kinds_[kind].name;
  std::string const rank = name_of(kinds_[kind].card.rank);
  return (rank == "10" ? rank : rank.substr(0, 1)) + name_of(kinds_[kind].card.suit).front();
}

void DeckState::unknown(Name const& name, std::vector<std::string> known) const {
  if (aliases_.contains(key_of(name.text))) {
    name.place.fail(fmt::format("{} is the front of several cards; write the whole name", quote(name.text)));
  }
  if (is_only_aside(name.text)) {
    name.place.fail(
        fmt::format("{} is set aside, so it is never drawn; 'show deck' lists the cards", quote(name.text)));
  }
  for (auto const& [key, kinds] : entries_near(by_name_, key_of(name.text))) known.push_back(short_name(kinds.front()));
  name.place.fail(unknown_name(name.text, known, "'show deck' lists the cards and groups"));
}

std::size_t DeckState::card(Name const& name) const { return kinds_of(name).front(); }

DeckState::Kinds const& DeckState::kinds_of(Name const& name) const {
  if (Kinds const* const found = find_card(key_of(name.text))) return *found;
  if (knows(name.text)) name.place.fail(fmt::format("{} is a group; name the cards themselves", quote(name.text)));
  unknown(name, {});
}

std::vector<std::size_t> DeckState::members(Name const& name, std::vector<std::string> also_known) const {
  Kinds kinds = any_kinds(name, std::move(also_known));
  for (Unsure const& unsure : unsure_) {
    auto const inside =
        std::ranges::count_if(unsure.kinds, [&](std::size_t kind) { return std::ranges::binary_search(kinds, kind); });
    if (inside == 0 || inside == std::ssize(unsure.kinds)) continue;
    name.place.fail(
        fmt::format("some copies of {} have left the deck, and it is not known whether they were {}; name them as "
                    "fully there as here",
                    quote(kinds_[unsure.kinds.front()].name), quote(name.text)));
  }
  return kinds;
}

DeckState::Kinds DeckState::any_kinds(Name const& name, std::vector<std::string> also_known) const {
  std::string const key = key_of(name.text);
  if (auto const found = groups_.find(key); found != groups_.end()) {
    Group const& group = found->second;
    if (group.failed_on) refuse_failed(name.place, name.text, *group.failed_on);
    return group.members;
  }
  if (Kinds const* const found = find_card(key)) return *found;
  if (Group const* const listed = find_listed_group(key)) return listed->members;
  for (auto const* const groups : {&groups_, &listed_groups_}) {
    for (auto const& [other, group] : entries_near(*groups, key)) {
      if (!group.failed_on) also_known.push_back(group.name);
    }
  }
  unknown(name, std::move(also_known));
}

bool DeckState::is_taken(std::string const& key) const {
  if (auto const group = groups_.find(key); group != groups_.end()) return group->second.built_in;
  // Where a list has `Bolt #Burn`, a group may be named for the card, and gather it with its kin.
  Kinds const* const card = find_card(key);
  auto const is_marked = [&](std::size_t kind) { return kinds_[kind].marked; };
  return card != nullptr && (standard() || (by_name_.contains(key) && std::ranges::none_of(*card, is_marked)));
}

void DeckState::define_group(Name const& name, std::vector<Name> const& members) {
  std::string const key = key_of(name.text);
  if (is_taken(key)) {
    name.place.fail(fmt::format("the deck already has {}; give the group another name", quote(name.text)));
  }
  std::set<std::size_t> kinds;
  for (auto const& member : members) {
    for (std::size_t const kind : this->members(member)) kinds.insert(kind);
  }
  groups_[key] = {name.text, {kinds.begin(), kinds.end()}};
}

void DeckState::withdraw_group(std::string_view name, Int line) {
  std::string const key = key_of(name);
  groups_[key] = {std::string{name}, {}, is_taken(key), line};
}

void DeckState::take_out(Int Stock::*pile, std::vector<std::pair<Name, Int>> const& cards,
                         std::optional<Name> const& pile_name) {
  if (pile_name &&
      std::ranges::count(piles_, key_of(pile_name->text), [](Pile const& p) { return key_of(p.name); }) > 0) {
    pile_name->place.fail(fmt::format("{} is a pile already; give this one another name, or clear it with '{}' alone",
                                      quote(pile_name->text), pile == &Stock::held ? "hold" : "seen"));
  }
  if (cards.empty()) {
    std::erase_if(piles_, [&](Pile const& named) { return named.source == pile; });
    for (auto& kind : kinds_) kind.*pile = 0;
    std::erase_if(unsure_, [&](Unsure const& unsure) { return unsure.pile == pile; });
  }
  std::map<std::size_t, Int> taken;
  std::vector<Unsure> unsure;
  for (auto const& [name, count] : cards) {
    Kinds const& kinds = kinds_of(name);
    Int left = 0;
    for (std::size_t const index : kinds) {
      Stock const& kind = kinds_[index];
      Int const own = kind.copies - (kind.change < 0 ? range_steps() : 0) - kind.held - kind.seen - taken[index];
      taken[index] += std::clamp<Int>(count - left, 0, own);
      left += own;
    }
    if (Stock const& kind = kinds_[kinds.front()]; count > left) {
      name.place.fail(fmt::format("the deck has {} of {} left, so it cannot give {}; check what is held and seen{}",
                                  left, quote(kind.name), count,
                                  kind.change == 0 ? "" : ", or narrow the deck's range"));
    }
    if (kinds.size() > 1 && count < left) unsure.push_back({kinds, pile});
  }
  for (auto const& [index, count] : taken) kinds_[index].*pile += count;
  unsure_.insert(unsure_.end(), unsure.begin(), unsure.end());
  if (pile_name) piles_.push_back({pile_name->text, pile, std::move(taken)});
}

void DeckState::put_aside(Name const& name) {
  if (is_only_aside(name.text)) return;
  take_out(&Stock::seen, {{name, 1}});
  for (Unsure& unsure : unsure_) unsure.pile = nullptr;
  for (Stock& kind : kinds_) {
    if (kind.seen > 0) set_aside_.emplace_back(kind.name, 1, Zone::Aside);
    kind.copies -= std::exchange(kind.seen, 0);
  }
}

DeckState DeckState::keeping(std::map<std::size_t, Int> const& kept) const {
  DeckState deck = *this;
  for (Stock& kind : deck.kinds_) kind.seen += std::exchange(kind.held, 0);
  for (auto const& [kind, count] : kept) deck.kinds_[kind].seen -= deck.kinds_[kind].held = count;
  return deck;
}

}  // namespace cards
