// Early forgetting: finding out, part of the way through a walk, that a hand's results are already certain.
//
// The rest of the formula is run on intervals, which allow for any of the cards still to come. With `given hcp <= 17`,
// a hand that has 18 points so far fails whatever follows. All such hands become one, and are no longer followed.
#pragma once

#include "cards/formula/interval.hpp"
#include "stages.hpp"

namespace cards {

class Forecast {
 public:
  /// `cards` bounds how many each holding gets at each stage: by stage, and then by holding.
  Forecast(Formula const& formula, Stages const& stages, std::span<Interval const> cards);

  /// The results, if they are certain for these cells and patterns after this stage. They last until the next call.
  Values const* certain_results(std::size_t stage, Values const& cells, std::span<Patterns const> hands);

 private:
  /// What the stages after one can add.
  struct Rest {
    std::vector<std::optional<Interval>> points;  // by cell, if it gets any
    std::vector<std::array<Int, 4>> suits;        // at most, by watch
    std::size_t first_action = 0;
  };

  [[nodiscard]] static Interval bounds_of(Formula::Reading const& reading, Patterns const& hand,
                                          std::array<Int, 4> const& to_come);
  void run(Formula::Action const& action);

  Formula const* formula_;
  std::vector<Rest> rests_;           // by stage
  std::vector<std::size_t> actions_;  // in the order in which the walk runs them
  std::vector<Interval> bounds_;      // by cell
  Values results_;
};

}  // namespace cards
