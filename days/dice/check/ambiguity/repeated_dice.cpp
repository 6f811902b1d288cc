// The same dice written twice are two rolls. Whoever writes `2d6 == 7 or 2d6 == 11` means one.
//
// But `d6 >= 3 and d6 >= 4` is a roll to hit and a roll to wound: on one roll, its first test would be idle. So the
// text is ambiguous only where every test would have a part to play on one roll.
#include <set>
#include <tabletop/cost.hpp>
#include <tabletop/text.hpp>

#include "node_context.hpp"

namespace dice {

using namespace tabletop;

namespace {

std::string without_spaces(Expr const& expr) {
  std::string text = normalised(expr.extent.bare());
  std::erase(text, ' ');
  return text;
}

/// The written dice that are all that is random in the expression, such as the `d20` of `d20 + 5`. Otherwise null.
Expr const* only_dice_in(Expr const& expr) {
  if (expr.plain_dice() != nullptr) return &expr;
  auto const is_random = [](Expr const& arg) { return arg.traits.random; };
  if (!expr.binds.empty() || expr.kind == NodeKind::Call || std::ranges::count_if(expr.args, is_random) != 1) {
    return nullptr;
  }
  return only_dice_in(*std::ranges::find_if(expr.args, is_random));
}

/// From the least total of a roll to its greatest, as far as the text shows them.
Condition written_range(Expr const& roll) {
  Expr const* const dice = roll.plain_dice();
  auto const faces = dice != nullptr ? dice->args[1].written_faces() : std::nullopt;
  auto const size = written_size(roll);
  auto const changes = [](Expr const& part) {
    return part.kind == NodeKind::Modifier && !keeps_or_drops(part.modifier);
  };
  if (!faces || !size || *size < 0 || std::ranges::any_of(roll.args, changes)) return {};
  return between(checked_multiply(*size, faces->low), checked_multiply(*size, faces->high));
}

/// A comparison of one written roll with values that are not random.
struct RollTest {
  Expr const* comparison;
  Expr const* side;  // the dice, with any arithmetic or function around them
  Expr const* dice;
  bool negated;

  /// Whether it passes when its side has this value. It gives nothing unless the other values are written numbers.
  [[nodiscard]] std::optional<bool> passes(Int value) const {
    auto const holds = holds_for(*comparison, *side, value);
    return holds ? std::optional{*holds != negated} : std::nullopt;
  }

  enum class Needs : std::uint8_t { High, Low, OneValue, Other };

  [[nodiscard]] Needs needs() const {
    if (comparison->ops.size() != 1) return Needs::Other;
    Op const symbol = sign_from(*side, *comparison);
    if (symbol == Op::Equal || symbol == Op::Unequal) {
      return (symbol == Op::Equal) != negated ? Needs::OneValue : Needs::Other;
    }
    return is_greater(symbol) != negated ? Needs::High : Needs::Low;
  }
};

std::optional<RollTest> roll_test(Expr const& expr, bool negated = false) {
  if (expr.kind == NodeKind::Prefix && expr.ops[0] == Op::Not) return roll_test(expr.args[0], !negated);
  Expr const* const dice = expr.compares() && expr.traits.random ? only_dice_in(expr) : nullptr;
  if (dice == nullptr) return std::nullopt;
  Expr const& side = *std::ranges::find_if(expr.args, [](Expr const& arg) { return arg.traits.random; });
  return RollTest{&expr, &side, dice, negated};
}

enum class Junction : std::uint8_t { And, Or, ElseIf };

/// For tests of the same side against written numbers. Between those numbers nothing changes, so it tries the values
/// at and next to them.
bool all_matter_by_value(std::span<RollTest const> tests, Junction chain) {
  Condition const possible = written_range(*tests.front().side);
  std::set<Int> values;
  for (RollTest const& test : tests) {
    for (Int const number : written_numbers_in(*test.comparison, *test.side)) {
      for (Int const step : {-1, 0, 1}) {
        values.insert(std::clamp(checked_add(number, step), possible.low, possible.high));
      }
    }
  }

  // A test *stops* its chain if it passes or, under `and`, if it fails. It matters if it can be the only one to do so
  // or, under `else if`, the first.
  std::set<std::size_t> matter;
  bool can_reach_end = false;
  bool overlap_last = false;
  for (Int const value : values) {
    cost::visit(tests.size());
    std::vector<std::size_t> stops;
    for (std::size_t i = 0; i < tests.size(); ++i) {
      if (tests[i].passes(value) == (chain != Junction::And)) stops.push_back(i);
    }
    can_reach_end |= stops.empty();
    overlap_last |= stops.size() > 1 && stops.back() + 1 == tests.size();
    if (stops.size() == 1 || (chain == Junction::ElseIf && !stops.empty())) matter.insert(stops.front());
  }
  // A table of three rows or more may spell out its last one, and leave nothing to its `else`.
  bool const is_full_table = chain == Junction::ElseIf && tests.size() > 2 && !overlap_last;
  return matter.size() == tests.size() && (can_reach_end || is_full_table);
}

/// Where the numbers are not all known, it asks whether some numbers would make every test matter.
bool all_can_matter(std::span<RollTest const> tests, Junction chain) {
  using enum RollTest::Needs;
  if (chain == Junction::ElseIf) return true;
  auto const count = [&](RollTest::Needs needs) { return std::ranges::count(tests, needs, &RollTest::needs); };
  return count(High) < 2 && count(Low) < 2 && (chain == Junction::Or || count(OneValue) == 0);
}

bool one_roll_makes_sense(std::span<RollTest const> tests, Junction chain) {
  std::set<std::string> texts;
  std::set<std::string> sides;
  std::set<std::string> modified;
  for (RollTest const& test : tests) {
    texts.insert(fmt::format("{} {}", test.negated, without_spaces(*test.comparison)));
    sides.insert(without_spaces(*test.side));
    if (test.side != test.dice) modified.insert(without_spaces(*test.side));
  }
  auto const is_written = [](RollTest const& test) { return test.passes(0).has_value(); };
  auto const sees_single_dice = [](RollTest const& test) {
    return any_node(*test.side, [](Expr const& part) { return part.is(Takes::Dice) || part.is(Takes::TestOfDice); });
  };
  if (tests.size() < 2 || texts.size() < tests.size()) return false;
  if (sides.size() == 1 && std::ranges::all_of(tests, is_written)) return all_matter_by_value(tests, chain);
  if (sides.size() > 1 && std::ranges::any_of(tests, sees_single_dice)) return true;
  // `d20` and `d20 + 5` are the natural and the modified roll, but `d20 + 5` and `d20 + 2` are two rolls.
  return modified.size() < 2 && all_can_matter(tests, chain);
}

[[noreturn]] void refuse_repeated(NodeContext const& node, std::vector<Expr const*> const& rolls) {
  std::string const dice = rolls.front()->extent.bare();
  std::string const name = unused_name("r", node);
  std::vector<std::pair<Extent, std::string>> same;
  std::vector<std::pair<Extent, std::string>> apart;
  std::string bindings;
  for (Expr const* const roll : rolls) {
    same.emplace_back(roll->extent, name);
    apart.emplace_back(roll->extent, unused_name(fmt::format("r{}", same.size()), node));
    bindings += fmt::format("{} <- {}; ", apart.back().second, dice);
  }
  Extent const& whole = node.expr.extent;
  refuse_ambiguous(whole,
                   {{node.enclosed(fmt::format("{} <- {}; {}", name, dice, whole.replacing(same))), "for one roll"},
                    {node.enclosed(bindings + whole.replacing(apart)), "for a new roll each time"}},
                   fmt::format("has {} more than once", dice));
}

/// The operands of `and` or `or`, or the conditions of an `if`, with those of the same chain in brackets.
void collect_conditions(Expr const& expr, std::vector<Expr const*>& conditions) {
  for (std::size_t i = 0; i < expr.args.size(); ++i) {
    Expr const& part = expr.args[i];
    bool const goes_on = part.kind == expr.kind &&
                         (expr.kind == NodeKind::If ? i + 1 == expr.args.size() : part.ops[0].kind == expr.ops[0].kind);
    if (goes_on) {
      collect_conditions(part, conditions);
    } else if (!expr.is_branch(i)) {
      conditions.push_back(&part);
    }
  }
}

}  // namespace

void check_repeated_test(NodeContext const& node) {
  Expr const& expr = node.expr;
  if (expr.kind != NodeKind::Logic && expr.kind != NodeKind::If) return;
  Junction chain = Junction::ElseIf;
  if (expr.kind == NodeKind::Logic) chain = expr.ops[0] == Op::And ? Junction::And : Junction::Or;

  std::vector<Expr const*> conditions;
  collect_conditions(expr, conditions);
  std::map<std::string, std::vector<RollTest>> by_dice;
  for (Expr const* const condition : conditions) {
    if (auto const test = roll_test(*condition)) by_dice[without_spaces(*test->dice)].push_back(*test);
  }
  for (auto const& [dice, tests] : by_dice) {
    if (one_roll_makes_sense(tests, chain)) {
      refuse_repeated(node, tests | views::transform(&RollTest::dice) | to_vector);
    }
  }
}

/// `4d6 - lowest(4d6)`, and `highest(3d6) - lowest(3d6)`.
void check_pool_less_its_own(NodeContext const& node) {
  Expr const& sum = node.expr;
  if (sum.kind != NodeKind::Sum) return;
  struct Terms {
    std::vector<Expr const*> rolls;
    std::set<std::string> texts;
    bool is_ambiguous = false;
  };
  std::map<std::string, Terms> by_dice;
  for (std::size_t i = 0; i < sum.args.size(); ++i) {
    Expr const& term = sum.args[i];
    Expr const* const dice = only_dice_in(term);
    if (dice == nullptr || !dice->traits.pool) continue;
    Terms& terms = by_dice[without_spaces(*dice)];
    terms.rolls.push_back(dice);
    terms.texts.insert(without_spaces(term));
    bool const takes_extreme = i > 0 && sum.ops[i - 1] == Op::Subtract && term.keeps_extremes();
    terms.is_ambiguous |= takes_extreme && terms.texts.size() > 1;
  }
  for (auto const& [dice, terms] : by_dice) {
    if (terms.is_ambiguous) refuse_repeated(node, terms.rolls);
  }
}

}  // namespace dice
