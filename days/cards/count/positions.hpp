// The positions that a line can be in at one point. Each has a number, and those with the same future share one.
#pragma once

#include <tabletop/cost.hpp>
#include <tabletop/numbers/interner.hpp>

#include "card_classes.hpp"
#include "cards/formula/evaluator.hpp"

namespace cards {

/// What some formulas can see of a position. Where they only add up points in an area, that is just the sums: to them,
/// a pile of 10 and 7 may be the same as one of 9 and 8.
class View {
 public:
  /// They see every class of the `whole` areas.
  View(Layout const& layout, std::span<Counter const> counters, std::set<Area> whole = {});

  /// Positions that look the same have the same number. Numbers count from 0.
  std::size_t number_of(Position const& position);

 private:
  Layout const* layout_;
  std::vector<std::vector<std::pair<std::size_t, Int>>> points_;  // by slot, for each of the sums
  std::size_t scores_ = 0;                                        // so many sums come before those of single slots
  Values sums_, key_;
  tabletop::Interner keys_;
};

/// Where a move leads.
class Destination {
 public:
  Destination() = default;
  Destination(Destination const&) = delete;
  Destination& operator=(Destination const&) = delete;
  virtual ~Destination() = default;

  virtual void start_from(Position const& position) = 0;
  /// Of that position, with these changes.
  virtual Int number_of(std::span<Lot const> changes) = 0;
};

/// The number for a hand that is thrown back in a mulligan.
inline constexpr Int thrown_back = -1;

/// Packed counts in a flat table. Of those that look the same, it keeps the first.
class PositionTable final : public Destination {
 public:
  PositionTable(Layout const& layout, View view) : layout_{&layout}, view_{std::move(view)} {}

  void start_from(Position const& position) override;
  Int number_of(std::span<Lot const> changes) override;

  /// With one lot for each slot that has cards.
  Position operator[](Int number) const;

 private:
  Layout const* layout_;
  View view_;
  Position position_;
  std::size_t unchanged_ = 0;  // of its lots
  std::deque<Int> packed_;
  std::vector<std::size_t> starts_;  // of each position, in those
};

/// After the last move, all that is left of a position is its results.
class Endings final : public Destination {
 public:
  Endings(Formula const& question, Situation const& situation) : evaluator_{{&question}, situation} {}

  void start_from(Position const& position) override { evaluator_.set(position); }
  Int number_of(std::span<Lot const> changes) override;
  Values operator[](Int number) const;

 private:
  Evaluator evaluator_;
  tabletop::Interner results_;
  tabletop::cost::Tab tab_;
};

}  // namespace cards
