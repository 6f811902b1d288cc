// Several pools, walked over together.
#pragma once

#include <span>
#include <tabletop/pool/walk.hpp>

namespace tabletop {
class Pool;
}

namespace tabletop::detail {

/// The dice that count, by their places in the order of a walk.
struct Window {
  Int from, to;

  /// Among so many dice, the place from which on it no longer matters how many have been passed.
  [[nodiscard]] Int horizon(Int size) const { return to < size ? to : from; }

  /// How many of `count` dice, from this place on, are in the window.
  [[nodiscard]] Int overlap(Int place, Int count) const {
    return std::max<Int>(std::min(place + count, to) - std::max(place, from), 0);
  }
};

/// A plan for some dice. Unlike dice that share a face are separate kinds, side by side.
struct Faces {
  Plan plan;
  std::vector<Int> of_kind;

  [[nodiscard]] bool ends_face(std::size_t kind) const {
    return kind + 1 == of_kind.size() || of_kind[kind + 1] != of_kind[kind];
  }
};

/// One fixed list of dice that a pool can be, with its faces rising.
struct SinglePoolPlan {
  Faces faces;
  Window window;
  Int horizon;
};

/// One fixed list of dice for each pool, and one plan for them all.
class MultiPoolPlan {
 public:
  /// Each number has a digit for each list of dice.
  struct Progress {
    Int passed = 0;   // dice, up to the list's horizon
    Int showing = 0;  // dice in the list's window that show the present face

    auto operator<=>(Progress const&) const = default;
  };

  /// A pool is one of the lists, or it is `without` of the two that follow it.
  using PoolTree = std::vector<std::optional<std::size_t>>;

  MultiPoolPlan(std::span<SinglePoolPlan const* const> lists, PoolTree tree, bool highest_first);

  [[nodiscard]] Faces const& faces() const { return faces_; }
  [[nodiscard]] Progress advance(Progress progress, std::size_t kind, Int count) const;

  /// How many dice of each pool show the face. The result lasts until the next call.
  [[nodiscard]] std::span<Int const> counts(Progress progress) const;

 private:
  struct List {
    Window window;
    Int horizon;
    Int stride, values;  // of its digit
  };

  [[nodiscard]] Int take_count(std::size_t& at, Int showing) const;

  Faces faces_;
  std::vector<List> lists_;
  std::vector<std::size_t> list_of_heap_;
  PoolTree tree_;
  mutable std::vector<Int> counts_;
};

/// Calls `visit(plan, weight, total)` for each mix of dice that the pools can be.
void for_each_plan(std::vector<Pool> const& pools, bool highest_first,
                   std::function<void(MultiPoolPlan const&, BigInt const&, BigInt const&)> const& visit);

template <class State>
struct Tallied {  // NOLINT(bugprone-exception-escape): moving it throws only if moving a State does
  State state;
  MultiPoolPlan::Progress progress;

  bool operator<(Tallied const& other) const {
    return detail::before(state, other.state) || (!detail::before(other.state, state) && progress < other.progress);
  }
};

template <class State, class Step>
Dist<State> fold_pools(std::vector<Pool> const& pools, bool highest_first, State const& initial, Step step) {
  Operation const operation;
  Mixture<State> result;
  for_each_plan(pools, highest_first, [&](MultiPoolPlan const& plan, BigInt const& weight, BigInt const& total) {
    Faces const& faces = plan.faces();
    auto const advance = [&](Tallied<State> const& now, std::size_t kind, Int count) -> Tallied<State> {
      MultiPoolPlan::Progress const progress = plan.advance(now.progress, kind, count);
      if (!faces.ends_face(kind)) return {now.state, progress};
      auto const counts = plan.counts(progress);
      if (std::ranges::all_of(counts, exactly(0))) return {now.state, {progress.passed}};
      return {static_cast<State>(step(now.state, faces.of_kind[kind], counts)), {progress.passed}};
    };
    auto const ends = detail::walk(faces.plan, Tallied<State>{initial, {}}, advance);
    result.add(ends.transform(&Tallied<State>::state), weight, total);
  });
  return result.finish();
}

}  // namespace tabletop::detail
