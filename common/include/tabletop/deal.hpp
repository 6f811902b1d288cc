// More ways to draw from a Bag: several piles at once, and card by card until a condition holds.
#pragma once

#include <span>
#include <tabletop/bag.hpp>
#include <tabletop/pool/pile_splitter.hpp>

namespace tabletop {

/// The binomial coefficient.
inline BigInt ways_to_draw(Int cards, Int drawn) { return detail::binomial(cards, drawn); }

/// Deals a pile of each size, and folds over all of them in one walk. `step(state, kind, counts)` is called for every
/// kind in order, with how many of it each pile has, and gives the next state. That may be a reference to a state
/// that the step keeps and reuses, which is then copied only if it is new.
template <class T, class Start, class Step,
          class State = detail::SteppedState<Start const&, Step, T const&, std::span<Int const>>>
Dist<State> fold_piles(Bag<T> const& bag, std::vector<Int> sizes, Start initial, Step step) {
  if (sizes.size() == 1) {  // the plain walk is quicker, and takes a pile of any size
    Int const size = sizes.front();
    std::vector<Int> counts = std::move(sizes);
    auto const step_one = [&](State const& state, T const& kind, Int count) -> decltype(auto) {
      counts.front() = count;
      return step(state, kind, std::span<Int const>{counts});
    };
    return detail::walk_bag<T, State>(bag, size, std::move(initial), step_one);
  }
  detail::Builder<State> result;
  detail::PileSplitter splitter{std::move(sizes), bag.size()};
  detail::WalkStates<State> reached;
  reached.number_of(State(std::move(initial)));
  std::vector<detail::Row> rows{{{0, 1}}};
  for (auto const& [kind, copies] : bag.counts()) {
    splitter.visit(copies);
    detail::WalkStates<State> next;
    std::vector<detail::Row> next_rows;
    for (std::size_t state = 0; state < rows.size(); ++state) {
      for (splitter.begin(rows[state]); splitter.next();) {
        std::size_t const number = next.number_of(step(reached[state], kind, splitter.counts()));
        next_rows.resize(next.size());
        splitter.spread(next_rows[number]);
      }
    }
    reached = std::move(next);
    rows = std::move(next_rows);
  }
  for (std::size_t state = 0; state < rows.size(); ++state) result.add(reached[state], rows[state].front().second);
  return result.finish();
}

/// Draws one card at a time until `done(hand)`, which may be at once, or until the bag is empty. Hands that differ only
/// in their order are followed together, so merge the kinds that you need not tell apart.
template <class T, std::predicate<Bag<T> const&> Done>
Dist<Bag<T>> draw_until(Bag<T> const& bag, Done done) {
  detail::Operation const operation;
  std::vector<Int> copies;
  for (auto const& entry : bag.counts()) copies.push_back(entry.second);
  auto const hand_of = [&](std::vector<Int> const& counts) {
    Bag<T> hand;
    auto count = counts.begin();
    for (auto const& entry : bag.counts()) {
      if (Int const drawn = *count++; drawn > 0) hand.add(entry.first, drawn);
    }
    return hand;
  };
  return detail::draw_counts_until(copies, [&](auto const& counts) -> bool { return done(hand_of(counts)); })
      .transform(hand_of);
}

}  // namespace tabletop
