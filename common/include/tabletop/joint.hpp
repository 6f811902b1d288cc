// Several questions about one roll of some pools, all answered by one fold over their faces.
//
//   joint_odds([](JointRoll& roll) {
//     JointDice const a = roll(Pool{6, d6}), b = roll(Pool{6, d6});
//     return std::vector{size(without(a, b)) >= 3 && sum(a) > sum(b)};
//   });
//
// The function does not compute, but describes. Each JointNumber is a formula in how many dice show each face. The fold
// goes through the faces, works out each part of the formulas as soon as it can, and remembers only the parts that are
// still needed. So the time depends on how little that is, and not on how many rolls there are.
#pragma once

#include <tabletop/pool.hpp>

#include <functional>
#include <memory>

namespace tabletop {

namespace detail {
class Formula;
}

/// A whole number that depends on the roll, or a constant. A condition is 0 or 1. Arithmetic that fails, such as a
/// division by zero, is an error only if an answer rests on it.
class JointNumber {
 public:
  JointNumber(std::integral auto constant) : value_{checked_int(constant)} {}

  /// Null unless it is the same in every roll.
  [[nodiscard]] Int const* constant() const { return formula_ == nullptr ? &value_ : nullptr; }
  /// No roll gives a number outside these. They may be far apart.
  [[nodiscard]] Condition bounds() const;
  /// Whether the two are one formula.
  [[nodiscard]] bool is(JointNumber other) const { return formula_ == other.formula_ && value_ == other.value_; }

 private:
  friend class detail::Formula;
  JointNumber(detail::Formula& formula, Int node) : formula_{&formula}, value_{node} {}

  detail::Formula* formula_ = nullptr;
  Int value_;  // or the number of its node
};

JointNumber operator+(JointNumber a, JointNumber b);
JointNumber operator-(JointNumber a, JointNumber b);
JointNumber operator*(JointNumber a, JointNumber b);
/// It rounds down, and `%` goes with it.
JointNumber operator/(JointNumber a, JointNumber b);
JointNumber operator%(JointNumber a, JointNumber b);
JointNumber compare(JointNumber a, Relation relation, JointNumber b);
inline JointNumber operator<(JointNumber a, JointNumber b) { return compare(a, Relation::Less, b); }
inline JointNumber operator<=(JointNumber a, JointNumber b) { return compare(a, Relation::AtMost, b); }
inline JointNumber operator==(JointNumber a, JointNumber b) { return compare(a, Relation::Equal, b); }
inline JointNumber operator!=(JointNumber a, JointNumber b) { return compare(a, Relation::Unequal, b); }
inline JointNumber operator>=(JointNumber a, JointNumber b) { return compare(a, Relation::AtLeast, b); }
inline JointNumber operator>(JointNumber a, JointNumber b) { return compare(a, Relation::Greater, b); }
JointNumber operator&&(JointNumber a, JointNumber b);
JointNumber operator||(JointNumber a, JointNumber b);
inline JointNumber operator!(JointNumber a) { return 1 - a; }
JointNumber min_of(JointNumber a, JointNumber b);
JointNumber max_of(JointNumber a, JointNumber b);
JointNumber select(JointNumber condition, JointNumber if_true, JointNumber if_false);
/// From the highest. The fold remembers only which numbers have come, and not in what order.
std::vector<JointNumber> sorted(std::vector<JointNumber> numbers);
/// `term * times`, which is 0 for no times even if the term fails.
JointNumber repeated(JointNumber term, JointNumber times);
/// Any other function, which is called once for each list of arguments. The fold must remember those whole.
JointNumber call(std::function<Int(std::span<Int const>)> function, std::span<JointNumber const> arguments);

/// The dice of a pool, as how many of them show each face.
class JointDice {
 public:
  struct Face {
    Int face;
    JointNumber count;
  };

  /// From the highest face.
  [[nodiscard]] std::vector<Face> const& faces() const { return faces_; }

  // The bounds of a count must not be negative, as those of `max_of(count, 0)` are not.
  [[nodiscard]] JointDice keep_highest(JointNumber count = 1) const { return kept(End::Top, Chosen::Stay, count); }
  [[nodiscard]] JointDice keep_lowest(JointNumber count = 1) const { return kept(End::Bottom, Chosen::Stay, count); }
  [[nodiscard]] JointDice drop_highest(JointNumber count = 1) const { return kept(End::Top, Chosen::Go, count); }
  [[nodiscard]] JointDice drop_lowest(JointNumber count = 1) const { return kept(End::Bottom, Chosen::Go, count); }
  [[nodiscard]] JointDice with(detail::Keep keep) const;
  /// Each die shows `change(face)` instead.
  [[nodiscard]] JointDice transform(std::function<Int(Int)> const& change) const;
  /// The dice on the faces for which the condition holds.
  [[nodiscard]] JointDice filter(std::function<JointNumber(Int)> const& condition) const;

  friend JointDice join(JointDice const& a, JointDice const& b);
  friend JointDice without(JointDice const& a, JointDice const& b);
  /// The sum over the dice of what each one's face is worth.
  friend JointNumber score(JointDice const& dice, std::function<JointNumber(Int)> const& worth);
  friend JointNumber sum(JointDice const& dice);
  friend JointNumber size(JointDice const& dice);
  friend JointNumber longest_run(JointDice const& dice);

 private:
  friend class JointRoll;
  enum class End : std::uint8_t { Top, Bottom };
  enum class Chosen : std::uint8_t { Stay, Go };

  JointDice(std::vector<Face> faces, std::optional<JointNumber> size, End start)
      : faces_{std::move(faces)}, size_{size}, start_{start} {}
  [[nodiscard]] JointDice kept(End end, Chosen chosen, JointNumber count) const;
  [[nodiscard]] std::vector<Face> in_order_from(End end) const;

  std::vector<Face> faces_;
  std::optional<JointNumber> size_;  // if it is known before any face is
  std::vector<JointNumber>
      wanted_;              // if they were just kept from the start: how many were yet to come, before each face
  bool is_single_ = false;  // whether at most one was kept
  End start_;               // of the fold
};

JointNumber count(JointDice const& dice, NumberSet const& faces);
JointNumber largest_set(JointDice const& dice);

/// Calls `visit(face, counts)` for each face of any of these, from the highest.
void for_each_face(std::span<JointDice const> pools,
                   std::function<void(Int, std::span<JointNumber const>)> const& visit);

struct JointDuel {
  JointNumber won, lost, tied;
};
/// As `duel` of two pools.
JointDuel duel(JointDice const& a, JointDice const& b);

class JointRoll {
 public:
  /// Each call is a roll of its own.
  JointDice operator()(Pool const& pool);
  JointNumber operator()(DieRoll const& total);
  /// As many dice as some earlier roll says, as when the failures are rolled again.
  JointDice operator()(JointNumber count, DieRoll const& die);

 private:
  friend Dist<std::vector<Int>> joint_odds(std::function<std::vector<JointNumber>(JointRoll&)> const& describe);
  explicit JointRoll(detail::Formula& formula) : formula_{&formula} {}

  detail::Formula* formula_;
  JointNumber are_guesses_right_ = 1;
};

/// The odds of the numbers that `describe` gives. It may be called twice, to find which end of the faces is the better
/// start. Its numbers and dice last only as long as that call. If an answer rests on arithmetic that fails, this throws
/// `std::domain_error`.
Dist<std::vector<Int>> joint_odds(std::function<std::vector<JointNumber>(JointRoll&)> const& describe);

}  // namespace tabletop
