// The description inside an Endless: how to answer each kind of question from its parts.
#pragma once

#include <tabletop/endless.hpp>

namespace tabletop::detail {

/// Whether a capped roll may be worked out in floating point, and what that has cost.
struct Rounding {
  double tolerance = 0;  // the greatest error that will do. With 0, it must be exact
  double exact_work = std::numeric_limits<double>::infinity();  // fractions are tried only if they may take less
  double error = 0;
};

struct EndlessNode {
  using Figure = std::function<Approximation(Cutoff const&)>;

  /// What each way of making a roll supplies.
  struct Methods {
    std::optional<Int> least{};  // if it only rises
    std::function<Magnitude()> magnitude{};

    /// For a cap above the least. Outcomes from the cap on may be wrong, so long as they stay there.
    std::function<DieRoll(Int cap, Rounding&)> below{};
    std::function<DieRoll(Cutoff&)> cut{};  // if it does not only rise
    Figure mean{}, variance{};              // if there is a better way than from the cut roll
  };

  /// Parts are shared, as in x + x, so each remembers its answers.
  template <class T>
  struct Remembered {
    T value;
    Cutoff cutoff;  // that it was worked out with, and what that risked
  };

  static EndlessNode const& of(Endless const& roll) { return *roll.node_; }
  static Endless make(Methods methods, int depth_of_parts, std::optional<DieRoll> const& ordinary = std::nullopt);

  Methods methods;
  std::optional<DieRoll> ordinary;
  int depth;
  std::uint64_t serial;
  mutable std::optional<Magnitude> magnitude{};
  mutable std::optional<Remembered<Approximation>> mean{}, variance{};
  mutable std::optional<Remembered<DieRoll>> cut{};
  mutable std::optional<std::pair<Int, DieRoll>> widest{};  // the exact capped roll, with its cap
};

inline int depth_of(Endless const& roll) { return EndlessNode::of(roll).depth; }

inline Magnitude magnitude_of(DieRoll const& roll) { return Magnitude{std::max(-real(roll.min()), real(roll.max()))}; }

DieRoll capped_at(DieRoll const& roll, Int cap);

/// As `Endless::capped`, but it works out no more than it is asked for.
DieRoll just_capped(Endless const& roll, Int cap, Rounding& rounding);

/// What the roll exceeds its least outcome by, capped at `span`.
DieRoll excess_of(Endless const& roll, Int span, Rounding& rounding);
DieRoll exact_excess_of(Endless const& roll, Int span);

/// A roll that is made only if more than its mean is asked for.
Endless deferred(std::optional<Int> least, std::function<Endless()> make, EndlessNode::Figure mean);

}  // namespace tabletop::detail
