// What an expression stands for.
#pragma once

#include <tabletop/pool.hpp>
#include <variant>

#include "outcome_type.hpp"

namespace dice {

struct Conditioned;

/// Where endless rolls are cut off in the present question. It is set while that is being answered.
inline thread_local tabletop::Cutoff* cutoff = nullptr;

/// Counts from 0 while it lives, and then adds what came before. A tiny risk would be lost in a difference of two sums.
class OwnRisk {
 public:
  OwnRisk() : before_{std::exchange(cutoff->risk, 0)} {}
  OwnRisk(OwnRisk const&) = delete;
  OwnRisk& operator=(OwnRisk const&) = delete;
  ~OwnRisk() { cutoff->risk += before_; }

 private:
  double before_;
};

/// A certain outcome, a random one, a pool, or an endless roll or pool. A member that
/// is asked for what the value is not throws `std::domain_error`, with a message for the user.
class Value {
 public:
  /// Why this cannot be treated as so many dice.
  enum class Restriction : std::uint8_t {
    None,
    OneTotal,       // `{3d6}` can be rerolled, but there is nothing to keep or count among
    NegativeCount,  // `(dF)d6` has a total, but no dice at all
  };

  Value(Int number) : roll_{number} {}
  Value(tabletop::DieRoll const& total, Restriction restriction = Restriction::None);
  Value(tabletop::Pool pool, Restriction restriction = Restriction::None)
      : roll_{std::move(pool)}, restriction_{restriction} {}
  Value(tabletop::Endless const& roll);
  Value(tabletop::EndlessPool pool, Restriction restriction = Restriction::None);
  explicit Value(Conditioned conditioned);

  /// A copy with its numbers taken as codes of that type or, with none, as numbers.
  [[nodiscard]] Value typed(OutcomeType* type) const;
  [[nodiscard]] OutcomeType* type() const { return type_; }

  // Each of these is null unless the value is such.
  [[nodiscard]] Int const* certain() const { return std::get_if<Int>(&roll_); }
  [[nodiscard]] Int const* fixed() const { return type_ == nullptr ? certain() : nullptr; }
  [[nodiscard]] tabletop::Pool const* pool() const { return std::get_if<tabletop::Pool>(&roll_); }
  [[nodiscard]] tabletop::Endless const* endless() const { return std::get_if<tabletop::Endless>(&roll_); }
  [[nodiscard]] tabletop::EndlessPool const* endless_pool() const { return shared<tabletop::EndlessPool>(); }
  [[nodiscard]] Conditioned const* conditioned() const { return shared<Conditioned>(); }

  [[nodiscard]] Restriction restriction() const { return restriction_; }

  /// How many outcomes it has, if it is a random total, and otherwise 1.
  [[nodiscard]] std::size_t size() const;

  /// A copy in which an endless roll or pool is cut off.
  [[nodiscard]] Value cut() const;

  /// Numbers, or the codes of its type. A pool is added up, and what is endless is cut off.
  [[nodiscard]] tabletop::DieRoll outcomes() const;

  /// The outcomes, which must be numbers.
  [[nodiscard]] tabletop::DieRoll total() const;

  /// As `total`, but it may be endless.
  [[nodiscard]] tabletop::Endless amount() const;

  /// The mean's bound leaves out `risk`.
  [[nodiscard]] tabletop::Approximation mean() const;

  [[nodiscard]] Value as(Demand demand) const;

  /// For the keys of maps.
  friend std::strong_ordering operator<=>(Value const& a, Value const& b);
  friend bool operator==(Value const& a, Value const& b) { return (a <=> b) == 0; }
  friend bool operator==(Value const& a, Int b) {
    return a.fixed() != nullptr && *a.fixed() == b && a.restriction_ == Restriction::None;
  }

  /// What working it out added to the cut-off's risk. That counts again for each further time that it is rolled.
  double risk = 0;  // NOLINT(misc-non-private-member-variables-in-classes): it is no part of what the value is

 private:
  template <class T>
  [[nodiscard]] T const* shared() const {
    auto const* const found = std::get_if<std::shared_ptr<T>>(&roll_);
    return found != nullptr ? found->get() : nullptr;
  }

  std::variant<Int, tabletop::DieRoll, tabletop::Pool, tabletop::Endless, std::shared_ptr<tabletop::EndlessPool>,
               std::shared_ptr<Conditioned>>
      roll_;
  OutcomeType* type_ = nullptr;
  Restriction restriction_ = Restriction::None;
};

using Values = std::vector<Value>;

/// A piece of work whose result can be remembered: mostly, the body of a function with its arguments.
struct Call {
  Expr const* expr = nullptr;
  Demand demand = Demand::Total;
  Values arguments;
  Definition const* function = nullptr;

  auto operator<=>(Call const&) const = default;
};

/// Inside a `given`: the chance that its condition holds, and the value where it does.
struct Conditioned {
  tabletop::Rational chance;
  Value value;
};

/// Roughly the memory that it takes to remember the value.
double bytes_in(Value const& value);

// On numbers, endless rolls and tuples.
Value plus(Value const& a, Value const& b);
Value times(Value const& a, Int factor);
Value repeat(tabletop::DieRoll const& count, Value const& roll);

/// Fails at the expression unless the value is always 0 or 1.
void require_condition(Value const& value, Expr const& expr);

}  // namespace dice
