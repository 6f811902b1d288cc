#include "stages.hpp"

namespace cards {

using namespace tabletop;

namespace {

/// Of a card, as much as the patterns look at.
Card as_seen(Card card, std::span<Formula::Watch const> watches) {
  Card seen{Rank::Ace, Suit::Hearts};
  for (auto const& [holding, needs] : watches) {
    if (needs.by_suit()) seen.suit = card.suit;
    if (needs.by_rank()) seen.rank = card.rank;
  }
  return seen;
}

bool looks_at_faces(std::span<Formula::Watch const> watches) {
  return std::ranges::any_of(
      watches, [](Formula::Watch const& watch) { return watch.needs.by_rank() || watch.needs.by_suit(); });
}

void merge_kinds(Formula const& formula, DeckState const& deck, Stages& stages) {
  std::vector<std::vector<EquivalenceClass::Points>> points(deck.kinds().size());
  for (std::size_t cell = 0; cell < formula.cells.size(); ++cell) {
    for (auto const& [key, each] : formula.cells[cell].points) points[key.second].push_back({cell, key.first, each});
  }

  // Several piles can share the idle cards of a suit in many ways. So unless the ranks have to come in order, those
  // cards wait until the other suits' points have been added up, and mostly forgotten.
  bool const idle_go_last =
      formula.holdings.size() > 1 && std::ranges::none_of(formula.watches, &Needs::by_rank, &Formula::Watch::needs);
  std::map<EquivalenceClass, std::vector<std::size_t>> kinds;
  for (std::size_t kind = 0; kind < points.size(); ++kind) {
    Card const card = deck.kinds()[kind].card;
    bool const has_face = deck.is_playing_card(kind);
    if (has_face && card.rank < deck.lowest()) continue;  // so that a low ace is next to the lowest rank
    bool const idle = points[kind].empty();
    Card const seen = has_face ? as_seen(card, formula.watches) : as_seen(card, {});
    EquivalenceClass cards{.is_late = idle && idle_go_last,
                           .after_aces = seen.rank != Rank::Ace,
                           .card = seen,
                           .idle = idle,
                           .points = {}};
    if (deck.kinds()[kind].is_wild && looks_at_faces(formula.watches)) {
      if (has_face) kinds[cards];  // A run still has to pass its place.
      cards = {.is_natural = false, .idle = idle, .points = {}};
    }
    cards.points = std::move(points[kind]);
    kinds[cards].push_back(kind);
  }
  for (auto const& [cards, members] : kinds) {
    for (auto const kind : members) stages.of_kind[kind] = stages.list.size();
    if (!stages.list.empty()) {
      stages.list.back().ends_rank = stages.list.back().cards.card.rank != cards.card.rank;
    }
    stages.list.push_back({cards, true, {}});
  }
}

/// Gives each action to the first stage at which all its cells are known.
void schedule_actions(Formula const& formula, Stages& stages) {
  std::size_t const end = stages.list.size();
  std::vector<std::size_t> ready(formula.cells.size());
  for (std::size_t stage = 0; stage < end; ++stage) {
    for (auto const& points : stages.list[stage].cards.points) ready[points.cell] = stage;
  }
  for (auto const& reading : formula.readings) ready[reading.cell] = end;
  for (std::size_t i = 0; i < formula.actions.size(); ++i) {
    Formula::Action const& action = formula.actions[i];
    std::size_t& stage = ready[action.cell];
    for (auto const other : action.others) stage = std::max(stage, ready[other]);
    for (auto const other : action.others) ready[other] = stage;
    (stage < end ? stages.list[stage].actions : stages.last_actions).push_back(i);
  }
}

}  // namespace

Stages::Stages(Formula const& formula, DeckState const& deck) {
  if (!formula.holdings.empty()) {
    of_kind.resize(deck.kinds().size());
    merge_kinds(formula, deck, *this);
  }
  schedule_actions(formula, *this);
}

Partition partition_in(Formula const& formula, Stages const& stages, std::size_t holding) {
  auto const watch = std::ranges::find(formula.watches, holding, &Formula::Watch::holding);
  std::span const watches{watch, watch == formula.watches.end() ? 0U : 1U};
  return refined(Partition(stages.of_kind.size()), [&](std::size_t kind) {
    EquivalenceClass own = stages.list[stages.of_kind[kind]].cards;
    std::erase_if(own.points, [&](EquivalenceClass::Points const& points) { return points.holding != holding; });
    return std::tuple{own.is_natural || !looks_at_faces(watches), as_seen(own.card, watches), std::move(own.points)};
  });
}

}  // namespace cards
