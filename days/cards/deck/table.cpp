#include "table.hpp"

#include <tabletop/text.hpp>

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

Table::Table(Int decks, Rank lowest, Rank highest)
    : lowest_{lowest}, ranks_{static_cast<int>(highest) - static_cast<int>(lowest) + 1} {
  checked_multiply(decks, 52);
  for (Card const card : all_cards()) {
    for (std::string const& group : {key_of(name_of(card.suit)), std::string{rank_groups.at(kinds_.size() / 4)}}) {
      groups_.try_emplace(group, Group{group, {}, true}).first->second.members.push_back(kinds_.size());
    }
    by_name_[key_of(name_of(card))] = kinds_.size();
    kinds_.push_back(
        {.name = name_of(card), .copies = lowest <= card.rank && card.rank <= highest ? decks : 0, .card = card});
  }
}

Table::Table(std::vector<std::pair<std::string, Int>> const& counts) {
  Int size = 0;
  for (auto const& [name, copies] : counts) {
    std::string const key = key_of(name);
    memory_.hold(name, key);
    size = checked_add(size, copies);
    auto const [known, fresh] = by_name_.try_emplace(key, kinds_.size());
    if (fresh) kinds_.push_back({.name = name});
    kinds_[known->second].copies += copies;
  }
  if (size == 0) throw std::domain_error{"this deck has no cards"};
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
  return found == by_name_.end() ? std::nullopt : std::optional{found->second};
}

bool Table::knows(std::string_view name) const { return groups_.contains(key_of(name)) || find_card(key_of(name)); }

void Table::unknown(Name const& name, std::vector<std::string> known) const {
  for (auto const& kind : kinds_) {
    // Of a playing card, the short name is the one that people type.
    std::string const rank = name_of(kind.card.rank);
    known.push_back(standard() ? (rank == "10" ? rank : rank.substr(0, 1)) + name_of(kind.card.suit).front()
                               : kind.name);
  }
  name.place.fail(
      fmt::format("unknown name {}; the nearest is {}", quote(name.text), quote(nearest(name.text, known))));
}

std::size_t Table::card(Name const& name) const {
  std::string const key = key_of(name.text);
  if (auto const found = find_card(key)) return *found;
  if (groups_.contains(key)) name.place.fail(fmt::format("{} is a group; name the cards themselves", quote(name.text)));
  unknown(name, {});
}

std::vector<std::size_t> Table::members(Name const& name, std::vector<std::string> also_known) const {
  std::string const key = key_of(name.text);
  if (auto const found = groups_.find(key); found != groups_.end()) {
    Group const& group = found->second;
    if (group.failed_on) {
      name.place.fail(
          fmt::format("{} depends on line {}, which failed; mend that first", quote(name.text), *group.failed_on));
    }
    cost::allocate(group.members.size());
    return group.members;
  }
  if (auto const found = find_card(key)) return {*found};
  for (auto const& [other, group] : groups_) also_known.push_back(group.name);
  unknown(name, std::move(also_known));
}

void Table::define_group(Name const& name, std::vector<Name> const& members) {
  std::string const key = key_of(name.text);
  auto const old = groups_.find(key);
  if (old != groups_.end() && !old->second.failed_on ? old->second.built_in : find_card(key).has_value()) {
    name.place.fail(fmt::format("the deck already has {}; give the group another name", quote(name.text)));
  }
  std::set<std::size_t> kinds;
  for (auto const& member : members) {
    for (std::size_t const kind : this->members(member)) kinds.insert(kind);
  }
  Group group{name.text, {kinds.begin(), kinds.end()}};
  memory_.hold(key, group.name, group.members);
  groups_[key] = std::move(group);
}

void Table::withdraw_group(std::string_view name, Int line) {
  Group& group = groups_[key_of(name)];
  group.name = name;
  group.failed_on = line;
}

void Table::take_out(Int Stock::*pile, std::vector<std::pair<Name, Int>> const& cards) {
  if (cards.empty()) {
    for (auto& kind : kinds_) kind.*pile = 0;
  }
  std::map<std::size_t, Int> taken;
  for (auto const& [name, count] : cards) {
    std::size_t const index = card(name);
    Stock const& kind = kinds_[index];
    Int const left = kind.copies - kind.held - kind.seen - taken[index];
    if (count > left) {
      name.place.fail(fmt::format("the deck has {} of {} left, so it cannot give {}; check what is held and seen", left,
                                  quote(kind.name), count));
    }
    taken[index] += count;
  }
  for (auto const& [index, count] : taken) kinds_[index].*pile += count;
}

}  // namespace cards
