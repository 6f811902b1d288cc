// The one algorithm behind pools of dice and hands of cards (Liu, "Icepool", AIIDE 2022): visit each kind once, decide
// how many of it there are, weigh that choice by a binomial coefficient, and keep only the state that is needed.
#pragma once

#include <map>
#include <tabletop/dist.hpp>
#include <tabletop/numbers/interner.hpp>
#include <vector>

namespace tabletop::detail {

/// A heap is a number of like dice to roll, or of cards to draw. A kind is one face of those dice, or one sort of card.
/// So 3d6 is one heap of 3 with six kinds of weight 1, and a hand of 5 with or without aces has kinds of 4 and 48.
struct Plan {
  struct Kind {
    std::size_t heap;
    BigInt weight;  // of a card, how many copies there are

    /// How many dice of the heap are too small to show this face, and so wait for a later one. With 2d6 and 3d8 in one
    /// heap, two wait at the faces 8 and 7.
    Int waiting = 0;
    Int ending = 0;  // how many have no higher face than this
  };

  bool rising = false;  // the faces come from the lowest, so that dice which wait have all been used by then
  bool replace = true;  // true for dice, and false for cards
  std::vector<Int> heaps;
  std::vector<Kind> kinds;
};

/// The weights of one state, by how much of each heap is used so far. Keeping that out of the state lets one call of
/// the step function serve the whole row. The key has a digit for each heap: with heaps of 3 and 2 dice, of which 1 and
/// 2 are used, it is 1 + 2 * 4.
using Row = std::vector<std::pair<Int, BigInt>>;

/// The arithmetic of a walk, which does not depend on the type of its state.
class Walker {
 public:
  explicit Walker(Plan const& plan);

  /// Moves on to this kind. Kinds come in order.
  void visit(std::size_t kind);

  /// Starts on a row, and gives the fewest and the most of this kind that some entry of it allows.
  std::pair<Int, Int> counts(Row const& row);

  /// Adds the ways of taking `count` of this kind from a row with those keys.
  void spread(Row const& from, Int count, Row& to);

  /// The weight of the row with everything that can still happen, from this kind on.
  BigInt complete(Row const& row);

 private:
  struct Heap {
    Int size;
    bool in_key = false;  // dice with one face are all used at once, so there is nothing to remember
    Int stride = 0;       // what one more of this heap adds to a row's key
    std::size_t last_kind = 0;
    BigInt behind = 0;                  // the weight of the kinds before this one
    BigInt ahead;                       // the weight of this kind and those after it
    std::map<Int, BigInt> completions;  // the weight of rolling so many dice on the faces ahead
    Int waiting = 0;
    BigInt rolls_of_waiting = 0;  // from the heap's next kind on, or 0 until that is needed
  };

  /// How many of the heap are neither used nor waiting.
  [[nodiscard]] static Int left(Heap const& heap, Int key);
  BigInt const& ways(Int left, Int count);
  BigInt const& find_ways(Int left, Int count);
  void prepare_completions(Heap& heap);

  Plan const* plan_;
  std::vector<Heap> heaps_;
  std::size_t kind_ = 0;
  Heap* heap_ = nullptr;
  Int room_after_ = 0;  // how many the heap's later kinds can take
  Int copies_ = 0;
  Int least_ = 0;            // how many of this kind there must be, since all the others together are too few
  std::vector<Int> left_;    // for each entry of the present row
  double weight_words_ = 0;  // the size of the largest weight that the walk can reach
  double bytes_ = 0;         // of the rows made for this kind
  double most_bytes_ = 0;    // for any kind so far
  std::vector<std::vector<BigInt>> ways_;
  BigInt only_way_;
};

/// The one driver of walks. It knows states only by their numbers, which start from 0 again after each kind.
class Walk {
 public:
  /// State `i` starts with `weights[i]`.
  explicit Walk(Plan const& plan, std::vector<BigInt> weights = {1});

  /// Moves on to this kind. Kinds come in order.
  void visit(std::size_t kind);
  /// No state with a number from this on has any weight.
  [[nodiscard]] std::size_t size() const { return rows_.size(); }
  /// For a state on which no later kind has any effect: its weight, with everything that can still happen.
  BigInt finish(std::size_t state);
  /// Adds all that can follow a state at this kind. `next(count)` gives the number of the new state.
  template <class Next>
  void extend(std::size_t state, Next next) {
    for_each_count(state, [&](Int count) { add(state, count, next(count)); });
  }

  // For a step that is random: each way that it can go is added with a weight of its own. Those of any one step must
  // add up to the same total throughout a kind.
  template <class Visit>
  void for_each_count(std::size_t state, Visit visit) {
    if (rows_[state].empty()) return;
    auto const [fewest, most] = walker_.counts(rows_[state]);
    for (Int count = fewest; count <= most; ++count) {
      visit(count);
      if (count == most) break;  // which may be the greatest Int
    }
  }
  void add(std::size_t state, Int count, std::size_t next) { walker_.spread(rows_[state], count, row_of_next(next)); }
  void add(std::size_t state, Int count, std::size_t next, BigInt const& weight);

  /// Of the states after the last kind.
  std::vector<BigInt> weights();

 private:
  Row& row_of_next(std::size_t next) {
    if (next >= next_rows_.size()) next_rows_.resize(next + 1);
    return next_rows_[next];
  }

  Walker walker_;
  std::vector<Row> rows_, next_rows_;
};

/// Numbers the states that a walk reaches at one kind, whatever their type. It pays for them.
template <class State>
class WalkStates {
 public:
  template <class Given = State>
  std::size_t number_of(Given&& state) {
    charge(price::next_state(states_.size(), sizeof(State) + heap_bytes(state)));
    latest_ =
        numbers_.try_emplace(states_.empty() ? numbers_.end() : latest_, std::forward<Given>(state), states_.size());
    if (latest_->second == states_.size()) states_.push_back(&latest_->first);
    return latest_->second;
  }
  [[nodiscard]] std::size_t size() const { return states_.size(); }
  State const& operator[](std::size_t number) const { return *states_[number]; }

 private:
  using Numbers = std::map<State, std::size_t, Order<State>>;
  Numbers numbers_;
  typename Numbers::iterator latest_;  // near which the next state is likely to be
  std::vector<State const*> states_;
};

/// Whole numbers need no tree.
template <std::integral State>
class WalkStates<State> {
 public:
  std::size_t number_of(State state) {
    charge(price::neighbour(states_.size()) + price::visit);
    auto const key = static_cast<Int>(state);
    std::size_t const number = numbers_.number_of({&key, 1});
    if (number == states_.size()) states_.push_back(state);
    return number;
  }
  [[nodiscard]] std::size_t size() const { return states_.size(); }
  State const& operator[](std::size_t number) const { return states_[number]; }

 private:
  Interner numbers_;
  std::deque<State> states_;
};

/// The states in which a walk ends, with those that have finished early.
template <class State>
Dist<State> ends_of(Walk& walk, WalkStates<State> const& reached, Builder<State>& finished) {
  for (std::size_t state = 0; BigInt const& weight : walk.weights()) {
    if (weight != 0) finished.add(reached[state], weight);
    ++state;
  }
  return finished.finish();
}

/// `step(state, kind, count)` gives the next state. A state that is `done` skips the remaining kinds.
template <class State, class Step, class Done>
Dist<State> walk(Plan const& plan, State initial, Step step, Done done) {
  Builder<State> finished;
  Walk walk{plan};
  WalkStates<State> reached;
  reached.number_of(std::move(initial));
  for (std::size_t kind = 0; kind < plan.kinds.size(); ++kind) {
    walk.visit(kind);
    WalkStates<State> next;
    for (std::size_t state = 0; state < reached.size(); ++state) {
      if (!done(reached[state])) {
        walk.extend(state, [&](Int count) { return next.number_of(step(reached[state], kind, count)); });
      } else if (BigInt const weight = walk.finish(state); weight != 0) {
        finished.add(reached[state], weight);
      }
    }
    reached = std::move(next);
  }
  return ends_of(walk, reached, finished);
}

template <class State, class Step>
Dist<State> walk(Plan const& plan, State initial, Step step) {
  return detail::walk(plan, std::move(initial), step, [](State const&) { return false; });
}

}  // namespace tabletop::detail
