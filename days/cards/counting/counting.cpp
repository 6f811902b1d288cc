#include "counting.hpp"

#include <tabletop/bag.hpp>

namespace cards {

using namespace tabletop;
using Op = Cell::Op;

namespace {

using Points = std::vector<std::pair<std::size_t, Int>>;  // for each tally that counts a card, what it is worth

/// All that the formula can tell about a card. Their order is the order of the walk.
struct Likeness {
  bool after_aces = false;
  Card card{Rank::Ace, Suit::Hearts};
  bool idle = false;  // such cards go last, where their count is simply what is left
  Points points;

  auto operator<=>(Likeness const&) const = default;
};

/// One step of the walk: all the cards of one likeness.
struct Stage {
  Likeness likeness;
  Int copies = 0;
  Int held = 0;
  bool ends_rank = false;
  std::array<int, 4> twins{};  // for Patterns::forget_order

  /// The cells that no later card can change.
  std::vector<std::size_t> completes{};  // NOLINT(readability-redundant-member-init): an initialiser leaves it out
};

/// All that the walk remembers of a hand.
struct State {
  Patterns hand;
  std::vector<Int> values;  // of the cells
  Int blanks = 0;

  auto operator<=>(State const&) const = default;
};

std::vector<Stage> merge_kinds(Formula const& formula, Table const& table) {
  std::vector<Points> points(table.kinds().size());
  for (std::size_t cell = 0; cell < formula.cells.size(); ++cell) {
    for (auto const& [kind, each] : formula.cells[cell].points) points[kind].emplace_back(cell, each);
  }

  Bag<std::size_t> deck;
  Bag<std::size_t> hand;
  for (std::size_t i = 0; i < points.size(); ++i) {
    Table::Stock const& stock = table.kinds()[i];
    if (table.standard() && stock.card.rank < table.lowest()) continue;  // so that a low ace is next to the lowest rank
    deck.add(i, stock.copies - stock.held - stock.seen);
    hand.add(i, stock.held);
  }
  auto const likeness_of = [&](std::size_t kind) {
    cost::allocate(4);
    cost::visit(points[kind].size());
    Card const card = table.kinds()[kind].card;
    Likeness likeness{.idle = points[kind].empty(), .points = points[kind]};
    if (formula.needs.by_suit()) likeness.card.suit = card.suit;
    if (formula.needs.by_rank()) likeness.card.rank = card.rank;
    likeness.after_aces = likeness.card.rank != Rank::Ace;
    return likeness;
  };

  auto const drawable = deck.merged(likeness_of);
  auto const held = hand.merged(likeness_of);
  std::vector<Stage> stages;
  stages.reserve(drawable.counts().size());
  for (auto const& [likeness, copies] : drawable.counts()) stages.push_back({likeness, copies, held.count(likeness)});
  return stages;
}

/// Gives each suit a number at each stage, so that suits with the same cards still to come get the same number. It
/// works from the end backwards, where all four have nothing to come.
void find_twins_and_rank_ends(std::vector<Stage>& stages) {
  std::map<std::tuple<int, Rank, Points, Int, Int>, int> futures;
  std::array<int, 4> future{};
  for (auto stage = stages.rbegin(); stage != stages.rend(); ++stage) {
    auto const [rank, suit] = stage->likeness.card;
    stage->ends_rank = stage == stages.rbegin() || std::prev(stage)->likeness.card.rank != rank;
    stage->twins = future;
    int& own = future.at(static_cast<std::size_t>(suit));
    own = futures.try_emplace({own, rank, stage->likeness.points, stage->copies, stage->held}, futures.size() + 1)
              .first->second;
  }
}

/// Tells each stage which cells it completes, and gives the rest, which have to wait for the whole hand.
std::vector<std::size_t> schedule_cells(Formula const& formula, std::vector<Stage>& stages) {
  std::vector<std::size_t> ready(formula.cells.size());
  for (std::size_t stage = 0; stage < stages.size(); ++stage) {
    for (auto const& [cell, each] : stages[stage].likeness.points) ready[cell] = stage;
  }
  std::vector<std::size_t> last;
  for (std::size_t i = 0; i < formula.cells.size(); ++i) {
    Cell const& cell = formula.cells[i];
    if (cell.op == Op::Tally) continue;
    if (cell.op == Op::Pattern) ready[i] = stages.size();
    for (auto const input : cell.inputs) ready[i] = std::max(ready[i], ready[input]);
    (ready[i] < stages.size() ? stages[ready[i]].completes : last).push_back(i);
  }
  return last;
}

Int value_of(Pattern pattern, Patterns const& hand, Int size, Poker poker) {
  switch (pattern) {
    case Pattern::LargestSet: return hand.largest_set();
    case Pattern::LongestRun: return hand.longest_run();
    case Pattern::Straight: return Int{size > 0 && hand.longest_run() == size};
    case Pattern::Flush: return Int{size > 0 && hand.shape()[1] == 0};
    case Pattern::Poker: return static_cast<Int>(poker);
    case Pattern::LongestSuit: return hand.shape()[0];
    case Pattern::Suit2: return hand.shape()[1];
    case Pattern::Suit3: return hand.shape()[2];
    case Pattern::Suit4: break;
  }
  return hand.shape()[3];
}

/// The cell's value. Its inputs are set to 0, so that hands which differ only in them become one state.
Int work_out(Cell const& cell, std::vector<Int>& values) {
  Int const a = std::exchange(values[cell.inputs.front()], 0);
  Int const b = std::exchange(values[cell.inputs.back()], 0);
  switch (cell.op) {
    case Op::Test: return Int{cell.test(a)};
    case Op::Compare: return Int{where(cell.relation, b)(a)};
    case Op::Add: return checked_add(a, b);
    case Op::Subtract: return checked_subtract(a, b);
    case Op::Multiply: return checked_multiply(a, b);
    case Op::And: return std::min(a, b);
    default: return std::max(a, b);
  }
}

Dist<State> walk(Formula const& formula, Needs const& needs, std::vector<Stage> const& stages, Int drawn, Int blanks) {
  Bag<std::size_t> bag;
  for (std::size_t i = 0; i < stages.size(); ++i) bag.add(i, stages[i].copies);
  if (blanks > 0) bag.add(stages.size(), blanks);
  State start;
  for (auto const& cell : formula.cells) start.values.push_back(cell.start);

  return fold(bag, drawn, start, [&](State state, std::size_t index, Int count) {
    auto& [hand, values, blanks_drawn] = state;
    if (index == stages.size()) {
      blanks_drawn = count;
      return state;
    }
    Stage const& stage = stages[index];
    count += stage.held;
    for (auto const& [cell, each] : stage.likeness.points) {
      values[cell] = std::min(checked_add(values[cell], checked_multiply(each, count)), formula.cells[cell].cap);
    }
    for (auto const cell : stage.completes) values[cell] = work_out(formula.cells[cell], values);

    if (formula.patterns.empty()) return state;
    hand.add(stage.likeness.card, count, needs);
    if (stage.ends_rank && needs.by_rank()) hand.end_rank(stage.likeness.card.rank, needs);
    if (needs.by_suit()) hand.forget_order(stage.twins);
    if (index + 1 == stages.size()) hand.end_hand(needs);
    return state;
  });
}

/// Each outcome starts with the size of its hand. This gives one distribution for each size, without that number.
std::deque<Hands> split_by_size(Hands const& all) {
  std::deque<Hands> parts;
  for (auto entry = all.begin(); entry != all.end();) {
    std::vector<Weighted<std::vector<Int>>> part;
    for (Int const size = entry->outcome.front(); entry != all.end() && entry->outcome.front() == size; ++entry) {
      part.push_back({{entry->outcome.begin() + 1, entry->outcome.end()}, entry->weight});
    }
    parts.push_back(Hands::from_sorted(std::move(part)));
  }
  return parts;
}

}  // namespace

std::deque<Hands> count_hands(Formula const& formula, Table const& table, Int fewest, Int most) {
  auto stages = merge_kinds(formula, table);
  find_twins_and_rank_ends(stages);
  auto const last_cells = schedule_cells(formula, stages);
  Int const largest_hand = most + table.total(&Table::Stock::held);
  Needs needs = formula.needs;

  auto const results_of = [&](State const& state, Poker at_least = Poker::HighCard) {
    auto [hand, values, blanks] = state;
    cost::allocate();
    cost::visit(values.size());
    Int const size = largest_hand - blanks;
    Poker const poker = std::max(hand.poker_but_for_straight_flush(), at_least);
    for (auto const i : last_cells) {
      Cell const& cell = formula.cells[i];
      values[i] = cell.op == Op::Pattern ? value_of(cell.pattern, hand, size, poker) : work_out(cell, values);
    }
    std::vector<Int> results{size};
    results.reserve(1 + formula.results.size());
    for (auto const cell : formula.results) results.push_back(values[cell]);
    return results;
  };
  auto const first = walk(formula, needs, stages, most, most - fewest).transform(results_of);
  if (needs.poker == PokerWalk::None) return split_by_size(first);

  needs.poker = PokerWalk::Second;
  auto const second = walk(formula, needs, stages, most, most - fewest);
  Mixture<std::vector<Int>> corrected;
  corrected.add(first, 1, 1);
  for (auto const& [state, weight] : second) {
    if (!state.hand.straight_flush()) continue;
    corrected.add(results_of(state), -weight, second.total());
    corrected.add(results_of(state, Poker::StraightFlush), weight, second.total());
  }
  return split_by_size(corrected.finish());
}

}  // namespace cards
