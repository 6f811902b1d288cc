// The one algorithm behind pools of dice and hands of cards (Liu, "Icepool", AIIDE 2022): visit each kind once, decide
// how many of it there are, weigh that choice by a binomial coefficient, and keep only the state that is needed.
#pragma once

#include <map>
#include <tabletop/dist.hpp>
#include <vector>

namespace tabletop::detail {

/// Each heap is a number of like dice to roll, or of cards to draw; each kind is a face of those dice, or a card.
struct Plan {
  struct Kind {
    std::size_t heap;
    BigInt weight;    // of a card, how many copies there are
    Int waiting = 0;  // dice of the heap that lack this face and those before it; only in a plan of one heap
  };

  bool replace = true;
  std::vector<Int> heaps;
  std::vector<Kind> kinds;
};

/// The weights of one state, by how much of each heap is used. Keeping that out of the state lets one call of the
/// step function serve the whole row.
using Row = std::vector<std::pair<Int, BigInt>>;

/// The arithmetic of a walk, which does not depend on the type of its state.
class Walker {
 public:
  explicit Walker(Plan const& plan);

  /// Moves on to this kind. Kinds come in order.
  void visit(std::size_t kind);

  /// The fewest and the most of this kind that some entry of the row allows.
  [[nodiscard]] std::pair<Int, Int> counts(Row const& row) const;

  /// Adds the ways of taking `count` of this kind, and says how many bytes the target grew by.
  double spread(Row const& from, Int count, Row& to);

  /// The weight of the row with everything that can still happen, from this kind on.
  BigInt complete(Row const& row);

 private:
  struct Heap {
    Int size;
    Int stride = 0;  // of its digit in a row's key; 0 if it has one kind, so that there is nothing to remember
    std::size_t last_kind = 0;
    BigInt ahead;  // the weight of this kind and those after it
    std::map<Int, BigInt> completions;
    Int waiting = 0;
  };

  /// How many of the heap are neither used nor waiting.
  [[nodiscard]] static Int left(Heap const& heap, Int key);
  BigInt const& ways(Int left, Int count);
  [[nodiscard]] BigInt rolls_of_waiting(Heap const& heap) const;

  Plan const* plan_;
  std::vector<Heap> heaps_;
  std::size_t kind_ = 0;
  Heap* heap_ = nullptr;
  Int room_after_ = 0;  // how many the heap's later kinds can take
  Int copies_ = 0;
  double size_ = 0;
  double bytes_ = 0;       // of the rows made for this kind
  double most_bytes_ = 0;  // for any kind so far
  std::vector<std::vector<BigInt>> ways_;
  BigInt only_way_;
  Lease lease_;
};

/// `step(state, kind, count)` gives the next state. A state that is `done` skips the remaining kinds.
template <class State, class Step, class Done>
Dist<State> walk(Plan const& plan, State initial, Step step, Done done) {
  Operation const operation;
  Walker walker{plan};
  Weights<State> result;
  std::map<State, Row> states;
  states[std::move(initial)].emplace_back(0, 1);
  Lease lease;

  for (std::size_t kind = 0; kind < plan.kinds.size(); ++kind) {
    walker.visit(kind);
    std::map<State, Row> next;
    Lease next_lease;
    for (auto const& [state, row] : states) {
      if (done(state)) {
        result.add(state, walker.complete(row));
        continue;
      }
      double const bytes = sizeof(State) + heap_bytes(state);
      auto const [fewest, most] = walker.counts(row);
      auto target = next.end();
      for (Int count = fewest; count <= most; ++count) {
        charge(2 * lookup_cost(next.size()) + 1.5 * bytes);
        target = next.try_emplace(target, step(state, kind, count));
        bool const fresh = target->second.empty();
        if (double const grown = walker.spread(row, count, target->second); grown > 0) {
          next_lease.grow(grown + (fresh ? 96 + bytes : 0));
        } else if (fresh) {
          target = next.erase(target);
        }
        if (count == most) break;
      }
    }
    states = std::move(next);
    lease = std::move(next_lease);
  }
  for (auto const& [state, row] : states) result.add(state, row.front().second);
  return result.finish();
}

template <class State, class Step>
Dist<State> walk(Plan const& plan, State initial, Step step) {
  return walk(plan, std::move(initial), step, [](State const&) { return false; });
}

}  // namespace tabletop::detail
