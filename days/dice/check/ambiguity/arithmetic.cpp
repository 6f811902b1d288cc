// A `*` that could multiply one roll or repeat it, a fraction that would be rounded without a word, and a `%` or a `/`
// that is no operator to its writer.

#include "node_context.hpp"

namespace dice {

using namespace tabletop;

namespace {

/// The value of arithmetic on written numbers, with every division rounded down.
struct Constant {
  Int value;
  bool rounded;
};

std::optional<Constant> combined(std::optional<Constant> a, Op symbol, std::optional<Constant> b) {
  if (!a || !b || symbol == Op::Not || (has_divisor(symbol) && b->value == 0)) return std::nullopt;
  bool const rounds = symbol == Op::Divide && floor_modulo(a->value, b->value) != 0;
  try {
    return Constant{apply(a->value, symbol, b->value), a->rounded || b->rounded || rounds};
  } catch (std::overflow_error const&) {
    return std::nullopt;  // an error only if it is ever evaluated
  }
}

/// With a lookup, a name counts too if it is one for a fraction, as in `half = 1/2`.
std::optional<Constant> constant_of(Expr const& expr, Lookup const* lookup = nullptr) {
  if (expr.kind == NodeKind::Number) return Constant{expr.number, false};
  if (expr.has_decimal() && expr.is_written_arithmetic() && expr.kind != NodeKind::Compare) return Constant{0, true};
  if (Definition const* const named = lookup != nullptr && expr.kind == NodeKind::Global ? (*lookup)(expr) : nullptr) {
    auto const constant = constant_of(named->body);
    return constant && constant->rounded ? constant : std::nullopt;
  }
  if (expr.kind != NodeKind::Prefix && expr.kind != NodeKind::Sum && expr.kind != NodeKind::Product) {
    return std::nullopt;
  }
  auto result = constant_of(expr.args[0], lookup);
  if (expr.kind == NodeKind::Prefix) return combined(Constant{0, false}, expr.ops[0].kind, result);
  for (std::size_t i = 1; result && i < expr.args.size(); ++i) {
    result = combined(result, expr.ops[i - 1].kind, constant_of(expr.args[i], lookup));
  }
  return result;
}

/// As in the article's `2 * d6`: a die with no count, or a product of those.
bool is_repeatable(Expr const& roll) {
  if (roll.kind != NodeKind::Product) return roll.kind == NodeKind::Dice && roll.args[0].extent.empty();
  auto const is_factor = [](Expr const& factor) { return !factor.traits.random || is_repeatable(factor); };
  return std::ranges::count(roll.ops, Op::Multiply, &OpToken::kind) == std::ssize(roll.ops) &&
         std::ranges::all_of(roll.args, is_factor);
}

/// Whether repeating this factor of a product and multiplying it would differ.
bool readings_differ(Expr const& product, std::size_t at) {
  auto const is_large = [](Expr const& factor) { return factor.traits.large; };
  return product.ops[at - 1] == Op::Multiply && product.args[at].traits.random &&
         std::ranges::any_of(std::span{product.args}.first(at), is_large);
}

/// Whether it has the article's reading. Nobody writes `10 * d6` for ten dice: it is a digit, or a sum of gold.
bool is_repetition(Expr const& product, std::size_t at) {
  Int const times = at == 1 ? product.args[0].written_number().value_or(0) : 0;
  return between(-9, 9)(times) && (is_repeatable(product.args[at]) || product.args[at].traits.tuple);
}

/// The character of the statement just before a place, or just after the one there.
char before(Place place) { return place.passage->text()[place.offset - 1]; }
char after(Place place) { return place.passage->text()[place.offset + 1]; }

/// The text of the first so many operands of a product.
Extent first_operands(Expr const& product, std::size_t count) {
  return count == 1 ? product.args[0].extent : Extent{product.args[0].extent, product.args[count - 1].extent};
}

/// A whole number is at most 65/2 just when it is at most 32.
bool is_compared_alike_if_rounded(NodeContext const& node) {
  if (!node.is_in(NodeKind::Compare) || node.outer->expr.ops.size() != 1) return false;
  Op const symbol = sign_from(node.expr, node.outer->expr);
  return symbol == Op::AtLeast || symbol == Op::Less;
}

[[noreturn]] void refuse_fraction(NodeContext const& node, Extent const& text) {
  std::string const fraction = text.bare();
  Offers offers{{fmt::format("floor({})", fraction), "to round it down"}};
  if (node.is_in(NodeKind::Product) && text.end().offset == node.expr.extent.end().offset &&
      &node.expr == &node.outer->expr.args.back() && node.outer->expr.ops.back() == Op::Multiply) {
    Extent const& whole = node.outer->expr.extent;
    offers = {{whole.replacing({{node.expr.extent.outer(), fraction}}), "to divide last"},
              {whole.replacing({{node.expr.extent.outer(), offers.front().spelling}}), "to round the fraction down"}};
    refuse_ambiguous(whole, offers, "has a fraction, but a roll has only whole numbers");
  }
  refuse_ambiguous(text, offers, "is a fraction, but a roll has only whole numbers");
}

}  // namespace

bool is_fraction(Expr const& expr, Lookup const& lookup) {
  auto const constant = constant_of(expr, &lookup);
  return constant && constant->rounded;
}

void check_fraction(NodeContext const& node) {
  Expr const& expr = node.expr;
  if (expr.kind == NodeKind::Global && is_fraction(expr, node.lookup)) {
    Expr const& body = node.lookup(expr)->body;
    bool const is_division = body.kind == NodeKind::Product && body.args.size() == 2;
    Offers const offers{{fmt::format("floor({})", body.extent.bare()), "to round it down"}};
    refuse_ambiguous(expr.extent, is_division ? offers : Offers{}, "is a fraction, but a roll has only whole numbers");
  }
  if (expr.kind != NodeKind::Product) return;
  if (node.is_in(NodeKind::Weighted) && &expr == node.outer->expr.args.data() && is_fraction(expr, node.lookup)) {
    expr.place.fail("weights are taken in proportion, so write whole numbers, as in d{1 of 1, 2 of 0}");
  }
  auto left = constant_of(expr.args[0]);
  for (std::size_t i = 1; left && i < expr.args.size(); ++i) {
    left = combined(left, expr.ops[i - 1].kind, constant_of(expr.args[i]));
    if (!left || !left->rounded) continue;
    auto const rest = std::span{expr.ops}.subspan(i);
    bool const only_divides = std::ranges::count(rest, Op::Divide, &OpToken::kind) == std::ssize(rest);
    if (only_divides && (node.is_in_call(Takes::Division) || is_compared_alike_if_rounded(node))) return;
    Extent const fraction = first_operands(expr, i + 1);
    if (rest.empty() || rest.front() != Op::Multiply) refuse_fraction(node, fraction);

    Expr const& factor = expr.args[i + 1];
    std::string const count = fmt::format("floor({})", fraction.bare());
    bool const is_plain = !factor.traits.random || is_repeatable(factor);
    refuse_ambiguous(first_operands(expr, i + 2),
                     {{fmt::format("{} * {}", factor.extent.text(), fraction.bare()), "to divide last"},
                      {fmt::format(fmt::runtime(is_plain ? "{} * {}" : "pool({}, {})"), count, factor.extent.text()),
                       "to round the fraction down first"}},
                     "has a fraction, but a roll has only whole numbers");
  }
}

void check_product(NodeContext const& node) {
  Expr const& product = node.expr;
  for (std::size_t at = 1; product.kind == NodeKind::Product && at < product.args.size(); ++at) {
    if (!readings_differ(product, at) || is_repetition(product, at)) continue;
    Extent const left = first_operands(product, at);
    Expr const& right = product.args[at];
    auto const is_random = [](Expr const& factor) { return factor.traits.random; };
    std::string const times = at == 1 ? left.text() : fmt::format("({})", left.bare());
    std::string const multiplied = std::ranges::any_of(std::span{product.args}.first(at), is_random)
                                       ? fmt::format("product({}, {})", left.bare(), right.extent.bare())
                                       : fmt::format("{} * {}", right.extent.text(), times);
    bool const can_be_count =
        right.kind == NodeKind::Dice && is_repeatable(right) && product.args[0].kind == NodeKind::Number;
    std::string const repeated =
        can_be_count ? times + right.extent.bare() : fmt::format("pool({}, {})", left.bare(), right.extent.bare());
    refuse_ambiguous(first_operands(product, at + 1),
                     {{multiplied, "to multiply one roll"}, {repeated, "to add up so many rolls"}});
  }
}

/// `d6 * 1.5`, and `d100 + 10% + 5`, in which the `+ 5` could be a divisor.
void check_decimal(NodeContext const& node) {
  Expr const& expr = node.expr;
  bool const is_weight = node.is_in(NodeKind::Weighted) && &expr == node.outer->expr.args.data();
  if (expr.kind != NodeKind::Decimal || is_weight) return;
  auto const [numerator, denominator, is_percentage] = expr.decimal;
  std::string const number =
      is_percentage ? expr.extent.bare().substr(0, expr.extent.bare().find_last_of("0123456789") + 1) : "";
  bool const is_whole_percentage = is_percentage && denominator == 100;
  if (is_whole_percentage && node.is_in(NodeKind::Sum) && &expr != &node.outer->expr.args.back()) {
    Expr const& sum = node.outer->expr;
    auto const index = static_cast<std::size_t>(&expr - sum.args.data());
    std::string const next = Extent{sum.ops[index].place, sum.args[index + 1].extent.outer().end()}.bare();
    refuse_ambiguous({expr.extent, sum.args[index + 1].extent},
                     {{fmt::format("{} {}", number, next), "for percentage points"},
                      {fmt::format("{} % ({})", number, next), "for a remainder"}});
  }
  Rational factor{numerator, denominator};
  if (node.is_in(NodeKind::Product) && &expr != node.outer->expr.args.data() && numerator != 0) {
    auto const index = static_cast<std::size_t>(&expr - node.outer->expr.args.data());
    if (node.outer->expr.ops[index - 1] == Op::Divide) factor = 1 / factor;
  }
  if (node.is_in(NodeKind::List) || node.is_in_call(Gives::Figure)) expr.place.fail("this takes only whole numbers");
  if (is_whole_percentage && !node.is_in(NodeKind::Product)) {
    expr.place.fail("a roll has only whole numbers; leave out the percent sign, as in d100 <= 45");
  }
  expr.place.fail(
      fmt::format("a roll has only whole numbers, so multiply and then divide, as in d6 * {} / {}; a decimal "
                  "can stand beside a figure, as in mean(d6) * 0.5",
                  factor.numerator(), factor.denominator()));
}

/// `1/2d6`, which rulebooks write for half a die.
void check_half_die(NodeContext const& node) {
  Expr const& product = node.expr;
  for (std::size_t i = 0; product.kind == NodeKind::Product && i < product.ops.size(); ++i) {
    auto const [symbol, place] = product.ops[i];
    Expr const& top = product.args[i];
    Expr const& roll = product.args[i + 1];
    if (symbol != Op::Divide || top.kind != NodeKind::Number || !is_digit(before(place)) || !is_digit(after(place))) {
      continue;
    }
    if (roll.plain_dice() == nullptr) continue;
    Extent const& count = roll.plain_dice()->args[0].extent;
    std::string const part = fmt::format("{}{} / {}", roll.extent.replacing({{count, ""}}),
                                         top.number == 1 ? "" : fmt::format(" * {}", top.number), count.bare());
    Offer const divided{fmt::format("{} / {}", top.number, roll.extent.bare()), "to divide by the dice"};
    if (count.bare() == "1") {  // as horror games write what is lost on a success and on a failure
      refuse_ambiguous({top.extent, roll.extent}, {divided, {"", "an 'if' to choose between the two"}});
    }
    refuse_ambiguous({top.extent, roll.extent}, {{fmt::format("ceil({})", part), "for that part of a die, rounded up"},
                                                 {fmt::format("floor({})", part), "to round it down"},
                                                 divided});
  }
}

std::string_view note_on_product(Expr const& expr) {
  for (std::size_t at = 1; expr.kind == NodeKind::Product && at < expr.args.size(); ++at) {
    if (!readings_differ(expr, at) || expr.args[at].traits.tuple) continue;
    return expr.args[0].traits.random
               ? "d8 * d2 rolls a d8, and then adds up that many d2; to multiply the two results, write product(d8, d2)"
               : "2 * d6 rolls two dice and adds them; other tools double one roll, which here is d6 * 2";
  }
  return {};
}

}  // namespace dice
