#include "table.hpp"

#include <tabletop/spelling.hpp>
#include <tabletop/text.hpp>

#include "cards/lists/vocabulary.hpp"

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

}  // namespace

std::string key_of(std::string_view name) {
  std::string key;
  for (char const c : normalised(name)) {
    if (c != '"' && (c != ' ' || (!key.empty() && key.back() != ' '))) key += c;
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

void fail_as_withdrawn(Name const& name, Int line) {
  name.place.fail(fmt::format("{} depends on line {}, which failed; mend that first", quote(name.text), line));
}

Table::Table(Int decks, Rank lowest, Rank highest)
    : lowest_{lowest}, ranks_{static_cast<int>(highest) - static_cast<int>(lowest) + 1} {
  checked_multiply(decks, 52);
  for (Card const card : all_cards()) {
    for (std::string const& group : {key_of(name_of(card.suit)), group_of(card.rank)}) {
      groups_.try_emplace(group, Group{group, {}, true}).first->second.members.push_back(kinds_.size());
    }
    by_name_[key_of(name_of(card))] = kinds_.size();
    kinds_.push_back(
        {.name = name_of(card), .copies = lowest <= card.rank && card.rank <= highest ? decks : 0, .card = card});
  }
}

Table::Table(Decklist const& list) : format_{list.format} {
  for (Entry const& entry : list.entries) add_card(entry);
  if (total(&Stock::copies) == 0) throw std::domain_error{"this deck has no cards"};
  for (Entry const& entry : list.entries) add_names(entry);
  for (auto& [key, group] : listed_groups_) {
    std::ranges::sort(group.members);
    group.members.erase(std::unique(group.members.begin(), group.members.end()), group.members.end());
  }
}

void Table::add_card(Entry const& entry) {
  std::string const key = key_of(entry.name);
  memory_.hold(entry.name, key, entry.written, entry.groups);
  if (entry.zone != Zone::Main) return set_aside_.push_back(entry);
  auto const [known, fresh] = by_name_.try_emplace(key, kinds_.size());
  if (fresh) kinds_.push_back({.name = entry.name});
  kinds_[known->second].copies += entry.copies;
  kinds_[known->second].marked |= !entry.written.empty();
}

void Table::add_names(Entry const& entry) {
  std::string const key = key_of(entry.name);
  std::set<std::string> others{key.substr(0, key.find(" // "))};
  for (auto const& written : entry.written) others.insert(key_of(written));
  auto const card = by_name_.find(key);
  if (card == by_name_.end()) {
    names_aside_.insert(key);
    return names_aside_.merge(others);
  }
  others.erase(key);
  for (auto const& other : others) {
    Alias& alias = aliases_.try_emplace(other, Alias{card->second}).first->second;
    if (alias.kind != card->second) alias.kind.reset();
    if (entry.zone == Zone::Main) alias.copies += entry.copies;
  }
  for (auto const& group : entry.groups) {
    listed_groups_.try_emplace(group_key(key_of(group)), Group{group, {}})
        .first->second.members.push_back(card->second);
  }
}

void Table::vary(Range range) {
  kinds_[by_name_.at(key_of(range.name))].change = 1;
  kinds_[by_name_.at("other")].change = -1;
  range_ = std::move(range);
}

bool Table::is_full_deck() const {
  return standard() &&
         std::ranges::all_of(kinds_, [](Stock const& k) { return k.copies == 1 && k.held + k.seen == 0; });
}

Int Table::total(Int Stock::*count) const {
  cost::scan(kinds_.size());
  Int sum = 0;
  for (auto const& kind : kinds_) sum += kind.*count;
  return sum;
}

std::optional<std::size_t> Table::find_card(std::string const& key) const {
  auto const card = standard() ? parse_card(key) : std::nullopt;
  auto const found = by_name_.find(card ? key_of(name_of(*card)) : key);
  if (found != by_name_.end()) return found->second;
  auto const alias = aliases_.find(key);
  return alias == aliases_.end() ? std::nullopt : alias->second.kind;
}

Table::Group const* Table::find_listed_group(std::string const& key) const {
  auto const found = listed_groups_.find(group_key(key));
  return found == listed_groups_.end() ? nullptr : &found->second;
}

std::vector<Table::Group const*> Table::groups() const {
  std::vector<Group const*> all;
  for (auto const& [key, group] : groups_) {
    if (!group.failed_on) all.push_back(&group);
  }
  for (auto const& [key, group] : listed_groups_) {
    if (!groups_.contains(key_of(group.name)) && !find_card(key_of(group.name))) all.push_back(&group);
  }
  return all;
}

bool Table::knows(std::string_view name) const {
  return has_card_or_group(name) || find_listed_group(key_of(name)) != nullptr;
}

bool Table::has_card_or_group(std::string_view name) const {
  std::string const key = key_of(name);
  return groups_.contains(key) || find_card(key);
}

std::vector<Name> Table::parts_of(Name const& name) const {
  if (!standard() || knows(name.text)) return {name};
  std::vector<Name> parts;
  for (Card const card : parse_playing_cards(key_of(name.text))) parts.push_back({name_of(card), name.place});
  return parts.empty() ? std::vector{name} : parts;
}

bool Table::is_only_aside(std::string_view name) const {
  return names_aside_.contains(key_of(name)) && !find_card(key_of(name));
}

bool Table::names_some_copies(std::string_view name) const {
  std::string const key = key_of(name);
  auto const alias = aliases_.find(key);
  if (alias == aliases_.end() || groups_.contains(key) || by_name_.contains(key)) return false;
  auto const& [kind, copies] = alias->second;
  return kind && copies < kinds_[*kind].copies;
}

void Table::unknown(Name const& name, std::vector<std::string> known) const {
  if (aliases_.contains(key_of(name.text))) {
    name.place.fail(fmt::format("{} is the front of several cards; write the whole name", quote(name.text)));
  }
  if (is_only_aside(name.text)) {
    name.place.fail(
        fmt::format("{} is set aside, so it is never drawn; 'show deck' lists the cards", quote(name.text)));
  }
  for (auto const& kind : kinds_) {
    // Of a playing card, the short name is the one that people type.
    std::string const rank = name_of(kind.card.rank);
    known.push_back(standard() ? (rank == "10" ? rank : rank.substr(0, 1)) + name_of(kind.card.suit).front()
                               : kind.name);
  }
  name.place.fail(unknown_name(name.text, known, "'show deck' lists the cards and groups"));
}

std::size_t Table::card(Name const& name) const {
  if (auto const found = find_card(key_of(name.text))) return *found;
  if (knows(name.text)) name.place.fail(fmt::format("{} is a group; name the cards themselves", quote(name.text)));
  unknown(name, {});
}

std::vector<std::size_t> Table::members(Name const& name, std::vector<std::string> also_known) const {
  std::string const key = key_of(name.text);
  if (auto const found = groups_.find(key); found != groups_.end()) {
    Group const& group = found->second;
    if (group.failed_on) fail_as_withdrawn(name, *group.failed_on);
    cost::allocate(group.members.size());
    return group.members;
  }
  if (auto const found = find_card(key)) return {*found};
  if (Group const* const listed = find_listed_group(key)) {
    cost::allocate(listed->members.size());
    return listed->members;
  }
  for (Group const* const group : groups()) also_known.push_back(group->name);
  unknown(name, std::move(also_known));
}

bool Table::is_taken(std::string const& key) const {
  if (auto const group = groups_.find(key); group != groups_.end()) return group->second.built_in;
  // Where a list has `Bolt #Burn`, a group may be named for the card, and gather it with its kin.
  auto const card = find_card(key);
  return card && (standard() || (by_name_.contains(key) && !kinds_[*card].marked));
}

void Table::put_group(std::string const& key, Group group) {
  memory_.hold(key, group);
  auto const old = groups_.find(key);
  if (old != groups_.end() && !old->second.built_in) memory_.release_bytes(cost::bytes_of(key, old->second));
  groups_[key] = std::move(group);
}

void Table::define_group(Name const& name, std::vector<Name> const& members) {
  std::string const key = key_of(name.text);
  if (is_taken(key)) {
    name.place.fail(fmt::format("the deck already has {}; give the group another name", quote(name.text)));
  }
  std::set<std::size_t> kinds;
  for (auto const& member : members) {
    for (std::size_t const kind : this->members(member)) kinds.insert(kind);
  }
  put_group(key, {name.text, {kinds.begin(), kinds.end()}});
}

void Table::withdraw_group(std::string_view name, Int line) {
  std::string const key = key_of(name);
  put_group(key, {std::string{name}, {}, is_taken(key), line});
}

void Table::take_out(Int Stock::*pile, std::vector<std::pair<Name, Int>> const& cards) {
  if (cards.empty()) {
    for (auto& kind : kinds_) kind.*pile = 0;
  }
  std::map<std::size_t, Int> taken;
  for (auto const& [name, count] : cards) {
    std::size_t const index = card(name);
    Stock const& kind = kinds_[index];
    Int const fewest = kind.copies - (kind.change < 0 ? range_steps() : 0);
    Int const left = fewest - kind.held - kind.seen - taken[index];
    if (count > left) {
      name.place.fail(fmt::format("the deck has {} of {} left, so it cannot give {}; check what is held and seen{}",
                                  left, quote(kind.name), count,
                                  kind.change == 0 ? "" : ", or narrow the deck's range"));
    }
    taken[index] += count;
  }
  for (auto const& [index, count] : taken) kinds_[index].*pile += count;
}

}  // namespace cards
