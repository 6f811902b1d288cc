// What an expression stands for.
#pragma once

#include <tabletop/endless.hpp>
#include <tabletop/pool.hpp>
#include <variant>

#include "analysis.hpp"
#include "shape.hpp"

namespace dice {

struct Step;

/// A certain outcome, a random one, a pool, an endless roll, or steps that are still to be taken. A member that is
/// asked for what the value is not throws `std::domain_error`, with a message for the user.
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
  Value(tabletop::Endless const& roll);
  explicit Value(tabletop::Dist<Step> const& steps);

  /// The same, with its numbers taken as codes of that shape or, with none, as numbers.
  [[nodiscard]] Value shaped(Shape* shape) const;
  [[nodiscard]] Shape* shape() const { return shape_; }

  // Each of these is null unless the value is such.
  [[nodiscard]] Int const* certain() const { return std::get_if<Int>(&roll_); }
  [[nodiscard]] Int const* fixed() const { return shape_ == nullptr ? certain() : nullptr; }
  [[nodiscard]] tabletop::Pool const* pool() const { return std::get_if<tabletop::Pool>(&roll_); }
  [[nodiscard]] tabletop::Endless const* endless() const { return std::get_if<tabletop::Endless>(&roll_); }
  [[nodiscard]] tabletop::Dist<Step> const* steps() const;

  [[nodiscard]] Caveat caveat() const { return caveat_; }

  /// How many outcomes it has, if it is a random total, and otherwise 1.
  [[nodiscard]] std::size_t size() const;

  /// Numbers, or the codes of its shape. A pool is added up.
  [[nodiscard]] tabletop::DieRoll outcomes() const;

  /// The same, of numbers only.
  [[nodiscard]] tabletop::DieRoll total() const;

  /// The same again, but it may be endless.
  [[nodiscard]] tabletop::Endless amount() const;

  [[nodiscard]] Value as(Want want) const;

  /// For the keys of maps.
  friend std::strong_ordering operator<=>(Value const& a, Value const& b);
  friend bool operator==(Value const& a, Value const& b) { return (a <=> b) == 0; }

 private:
  using Steps = std::shared_ptr<tabletop::Dist<Step> const>;

  std::variant<Int, tabletop::DieRoll, tabletop::Pool, tabletop::Endless, Steps> roll_;
  Shape* shape_ = nullptr;
  Caveat caveat_ = Caveat::None;
};

using Values = std::vector<Value>;

/// A piece of work whose result can be remembered: mostly, the body of a function with its arguments.
struct Call {
  Expr const* expr = nullptr;
  Want want = Want::Total;
  Values arguments;
  Definition const* function = nullptr;

  auto operator<=>(Call const&) const = default;
};

/// One way in which a result can go on. A function whose result is another call does not make that call, but says so,
/// and a CallGraph then follows all such steps.
struct Step {
  enum class To : std::uint8_t {
    End,    // with this value
    Call,   // whose result this value is added to
    Again,  // the condition of a `given` failed
  };

  To to;
  Value value = 0;
  Call call{};
  Expr const* as_condition = nullptr;  // the operand of `and` or `or` that the call's result must suit

  auto operator<=>(Step const&) const = default;
};

/// The value whose only step this is.
inline Value taking(Step step) { return Value{tabletop::certain(std::move(step))}; }

// On numbers, endless rolls and tuples. One side of `plus` may be steps, if the other is numbers.
Value plus(Value const& a, Value const& b);
Value minus(Value const& a, Value const& b);
Value repeat(tabletop::DieRoll const& count, Value const& roll);

/// Fails at the expression unless the value is always 0 or 1.
void require_condition(Value const& value, Expr const& expr);

}  // namespace dice
