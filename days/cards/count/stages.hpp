// The order in which a walk meets the cards, and what it can work out after each.
#pragma once

#include "cards/formula/formula.hpp"

namespace cards {

/// A number for each kind of card in the deck. Kinds with the same number are alike.
using Partition = std::vector<std::size_t>;

/// Kinds are alike if they have the same number here and the same key.
template <class Key>
Partition refined(Partition const& partition, Key key_of_kind) {
  std::map<std::pair<std::size_t, std::invoke_result_t<Key, std::size_t>>, std::size_t> numbers;
  Partition finer(partition.size());
  for (std::size_t kind = 0; kind < partition.size(); ++kind) {
    finer[kind] = numbers.try_emplace({partition[kind], key_of_kind(kind)}, numbers.size()).first->second;
  }
  return finer;
}

/// All that a formula can tell about a card. Their order is the order of the walk.
struct EquivalenceClass {
  struct Points {
    std::size_t cell, holding;
    Int each;

    auto operator<=>(Points const&) const = default;
  };

  bool is_natural = true;  // and not wild, as far as any pattern looks
  bool is_late = false;
  bool after_aces = false;
  Card card{Rank::Ace, Suit::Hearts};
  bool idle = false;  // such cards go last, where their count is simply what is left
  std::vector<Points> points;

  auto operator<=>(EquivalenceClass const&) const = default;
};

/// One step of the walk: all the cards of one likeness.
struct Stage {
  EquivalenceClass cards;
  bool ends_rank = false;
  std::vector<std::size_t> actions;  // those that no later card can change
};

struct Stages {
  Stages(Formula const& formula, DeckState const& deck);

  std::vector<Stage> list;
  std::vector<std::size_t> of_kind;       // places in the list
  std::vector<std::size_t> last_actions;  // those that have to wait for the whole hand
};

/// Which kinds the formula tells apart in one of its holdings.
Partition partition_in(Formula const& formula, Stages const& stages, std::size_t holding);

}  // namespace cards
