// What an expression stands for.
#pragma once

#include <tabletop/cost.hpp>
#include <tabletop/pool.hpp>
#include <variant>

#include "analysis.hpp"

namespace dice {

/// A fixed number, a random total or a pool.
class Value {
 public:
  /// Why this cannot be treated as so many dice.
  enum class Caveat : std::uint8_t {
    None,
    OneTotal,       // `{3d6}` can be rerolled, but there is nothing to keep or count among
    NegativeCount,  // `(dF)d6` has a total, but no dice at all
  };

  Value(Int number) : roll_{number} {}
  Value(tabletop::DieRoll const& total, Caveat caveat = Caveat::None);
  Value(tabletop::Pool pool, Caveat caveat = Caveat::None) : roll_{std::move(pool)}, caveat_{caveat} {}

  [[nodiscard]] Int const* fixed() const { return std::get_if<Int>(&roll_); }
  [[nodiscard]] tabletop::Pool const* pool() const { return std::get_if<tabletop::Pool>(&roll_); }
  [[nodiscard]] Caveat caveat() const { return caveat_; }
  [[nodiscard]] tabletop::DieRoll total() const;
  [[nodiscard]] Value as(Want want) const;

  /// Roughly the memory that it keeps alive.
  [[nodiscard]] double heap_bytes() const;

  /// For the keys of maps.
  friend std::strong_ordering operator<=>(Value const& a, Value const& b);
  friend bool operator==(Value const& a, Value const& b) { return (a <=> b) == 0; }

 private:
  std::variant<Int, tabletop::DieRoll, tabletop::Pool> roll_;
  Caveat caveat_ = Caveat::None;
};

/// One of several values, by chance. It is a pool only if they all are.
class Cases {
 public:
  explicit Cases(Want want) : want_{want} {}

  void add(Value const& value, tabletop::BigInt const& weight, tabletop::BigInt const& total);
  Value finish();

 private:
  struct Case {
    tabletop::Pool pool;
    tabletop::BigInt weight, total;
  };

  Want want_;
  Value::Caveat caveat_ = Value::Caveat::None;
  std::vector<Case> pools_;
  tabletop::Mixture<Int> totals_;
  tabletop::cost::Memory memory_;
};

}  // namespace dice
