#include "formula.hpp"

#include <map>

namespace tabletop {

using namespace detail;

Formula::Id Formula::add(Node node) {
  charge(2 * price::allocate);
  check_outcomes(real(nodes_.size()));
  for (Id const operand : node.operands) node.last_face = std::max(node.last_face, nodes_[operand].last_face);
  nodes_.push_back(std::move(node));
  return static_cast<Id>(nodes_.size() - 1);
}

Formula::Id Formula::add_input(Interval bounds) { return add({Operator::Input, 0, {}, bounds}); }

JointNumber Formula::number_of(Id node) {
  Interval const bounds = nodes_[node].bounds;
  return bounds.is_point() ? JointNumber{bounds.low} : JointNumber{*this, node};
}

Formula::Id Formula::node_of(JointNumber number) {
  if (number.constant() == nullptr) return static_cast<Id>(number.value_);
  Int const value = number.value_;
  auto const [entry, is_new] = known_.try_emplace({0, value, 0});
  if (is_new) {
    entry->second = add({Operator::Constant, value, {}, value == failed ? Interval{} : Interval{value, value}});
  }
  return entry->second;
}

void Formula::set_threshold(JointNumber number, Threshold const& reaches) {
  if (number.formula_ != nullptr) number.formula_->thresholds_.try_emplace(number.value_, reaches);
}

Formula::Threshold const* Formula::threshold_of(JointNumber number) {
  if (number.formula_ == nullptr) return nullptr;
  auto const found = number.formula_->thresholds_.find(number.value_);
  return found == number.formula_->thresholds_.end() ? nullptr : &found->second;
}

Int Formula::last_face_of(JointNumber number) {
  return number.formula_ != nullptr ? number.formula_->nodes_[static_cast<std::size_t>(number.value_)].last_face
                                    : failed;
}

Interval Formula::bounds_of(JointNumber number) {
  if (number.formula_ != nullptr) return number.formula_->nodes_[static_cast<std::size_t>(number.value_)].bounds;
  return number.value_ == failed ? Interval{} : Interval{number.value_, number.value_};
}

JointNumber Formula::combine(Operator op, std::initializer_list<JointNumber> operands, Int factor) {
  std::array<Interval, 3> bounds{{{0, 0}, {0, 0}, {0, 0}}};
  std::array<Int, 3> values{};
  Formula* formula = nullptr;
  for (std::size_t at = 0; JointNumber const operand : operands) {
    bounds.at(at) = bounds_of(operand);
    values.at(at++) = operand.value_;
    if (operand.formula_ != nullptr) formula = operand.formula_;
  }
  if (formula == nullptr) return value_of(op, factor, values[0], values[1], values[2]);
  Node node{op, factor, {}, interval_of(op, factor, bounds[0], bounds[1], bounds[2])};
  if (node.bounds.is_point()) return node.bounds.low;
  std::array<Int, 3> ids{};
  for (JointNumber const operand : operands) node.operands.push_back(formula->node_of(operand));
  std::ranges::copy(node.operands, ids.begin());
  auto const [entry, is_new] =
      formula->known_.try_emplace({ids[0] << 8 | static_cast<Int>(op), factor, ids[1] << 31 | ids[2]});
  if (is_new) entry->second = formula->add(std::move(node));
  return {*formula, entry->second};
}

JointNumber Formula::call(Function function, std::span<JointNumber const> arguments) {
  auto const varying = std::ranges::find(arguments, nullptr, &JointNumber::constant);
  Formula alone{true};
  Formula& formula = varying != arguments.end() ? *varying->formula_ : alone;
  Node node{Operator::Call, std::ssize(formula.functions_), {}, {}};
  formula.functions_.push_back(std::move(function));
  if (&formula == &alone) {
    return alone.call(0, arguments | ranges::views::transform(&JointNumber::value_) | ranges::to_vector);
  }
  for (JointNumber const argument : arguments) node.operands.push_back(formula.node_of(argument));
  return {formula, formula.add(std::move(node))};
}

Int Formula::call(Int function, std::vector<Int> const& arguments) {
  if (std::ranges::count(arguments, failed) > 0) return failed;
  auto& [work_out, known] = functions_[static_cast<std::size_t>(function)];
  charge(price::visit);
  if (auto const found = known.find(arguments); found != known.end()) return found->second;
  charge(2 * price::allocate);
  Int result = failed;
  try {
    result = work_out(arguments);
  } catch (std::domain_error const&) {
    charge(price::exception);
  } catch (std::overflow_error const&) {
    charge(price::exception);
  }
  return known[arguments] = result;
}

Formula::Source const& Formula::add_source(Dist<DiceGroups> const& cases) {
  std::map<Int, Int, std::greater<>> most;  // dice that can show each face
  Interval size{std::numeric_limits<Int>::max(), 0};
  for (auto const& [groups, weight] : cases) {
    size = {std::min(size.low, size_of(groups)), std::max(size.high, size_of(groups))};
    std::map<Int, Int> here;
    for (LikeDice const& group : groups) {
      charge(price::allocate * real(group.showing.size()));
      for (auto const& face : group.showing) {
        most[face.outcome] = std::max(most[face.outcome], here[face.outcome] += group.count);
      }
    }
  }
  Source source{cases, {}, add_input(size)};
  for (auto const& [face, dice] : most) {
    source.counts.emplace_back(face, add_input({0, dice}));
    nodes_.back().last_face = from_top_ ? ~face : face;
  }
  return sources_.emplace_back(std::move(source));
}

JointNumber Formula::add_total(DieRoll const& total) {
  return number_of(totals_.emplace_back(add_input({total.min(), total.max()}), total).first);
}

Condition JointNumber::bounds() const { return between(Formula::bounds_of(*this).low, Formula::bounds_of(*this).high); }

namespace {

JointNumber plus_multiple(JointNumber a, JointNumber b, Int factor) {
  if (b.is(0) || (a.is(0) && factor == 1)) return b.is(0) ? a : b;
  return Formula::combine(Operator::Add, {a, b}, factor);
}

}  // namespace

JointNumber operator+(JointNumber a, JointNumber b) { return plus_multiple(a, b, 1); }
JointNumber operator-(JointNumber a, JointNumber b) { return plus_multiple(a, b, -1); }

JointNumber operator*(JointNumber a, JointNumber b) {
  if (a.constant() != nullptr) std::swap(a, b);
  return b.constant() != nullptr ? plus_multiple(0, a, *b.constant()) : Formula::combine(Operator::Multiply, {a, b});
}

JointNumber operator/(JointNumber a, JointNumber b) { return Formula::combine(Operator::Divide, {a, b}); }
JointNumber operator%(JointNumber a, JointNumber b) { return Formula::combine(Operator::Remainder, {a, b}); }

namespace {

/// Null unless the number has a threshold, and the bar is a constant that does not fail.
Formula::Threshold const* threshold_against(JointNumber number, JointNumber bar) {
  return bar.constant() != nullptr && *bar.constant() != failed ? Formula::threshold_of(number) : nullptr;
}

/// Where there is no threshold, this goes by the difference, so that the fold remembers one number, not two.
JointNumber is_below(JointNumber a, JointNumber b) {
  if (auto const* const reaches = threshold_against(a, b)) return !(*reaches)(*b.constant());
  if (threshold_against(b, a) != nullptr) return !is_below(b, a + 1);
  return Formula::combine(Operator::IsNegative, {a - b});
}

JointNumber is_equal(JointNumber a, JointNumber b) {
  if (threshold_against(a, b) != nullptr || threshold_against(b, a) != nullptr) return a <= b && a >= b;
  return Formula::combine(Operator::IsZero, {a - b});
}

}  // namespace

JointNumber compare(JointNumber a, Relation relation, JointNumber b) {
  switch (relation) {
    case Relation::Less: return is_below(a, b);
    case Relation::AtMost: return is_below(a, b + 1);
    case Relation::Equal: return is_equal(a, b);
    case Relation::Unequal: return !is_equal(a, b);
    case Relation::AtLeast: return is_below(b, a + 1);
    case Relation::Greater: break;
  }
  return is_below(b, a);
}

JointNumber operator&&(JointNumber a, JointNumber b) {
  if (a.is(1) || b.is(1)) return a.is(1) ? b : a;
  return Formula::combine(Operator::And, {a, b});
}

JointNumber operator||(JointNumber a, JointNumber b) {
  if (a.is(0) || b.is(0)) return a.is(0) ? b : a;
  return Formula::combine(Operator::Or, {a, b});
}

JointNumber min_of(JointNumber a, JointNumber b) {
  if (a.bounds().high <= b.bounds().low) return a;
  return b.bounds().high <= a.bounds().low ? b : Formula::combine(Operator::Min, {a, b});
}

JointNumber max_of(JointNumber a, JointNumber b) {
  if (a.bounds().high <= b.bounds().low) return b;
  return b.bounds().high <= a.bounds().low ? a : Formula::combine(Operator::Max, {a, b});
}

JointNumber select(JointNumber condition, JointNumber if_true, JointNumber if_false) {
  if (condition.is(0) || condition.is(1)) return condition.is(1) ? if_true : if_false;
  return Formula::combine(Operator::Select, {condition, if_true, if_false});
}

/// An insertion sort, which takes the numbers as the fold comes to know them.
std::vector<JointNumber> sorted(std::vector<JointNumber> numbers) {
  std::ranges::stable_sort(numbers, {}, Formula::last_face_of);
  for (std::size_t next = 1; next < numbers.size(); ++next) {
    for (std::size_t at = 0; at < next; ++at) {
      JointNumber const higher = max_of(numbers[at], numbers[next]);
      numbers[next] = min_of(numbers[at], numbers[next]);
      numbers[at] = higher;
    }
  }
  return numbers;
}

JointNumber repeated(JointNumber term, JointNumber times) {
  return term.bounds().low == failed ? select(times != 0, term * times, 0) : term * times;
}

JointNumber call(std::function<Int(std::span<Int const>)> function, std::span<JointNumber const> arguments) {
  return Formula::call({std::move(function)}, arguments);
}

}  // namespace tabletop
