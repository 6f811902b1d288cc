// A `*` that could multiply one roll or repeat it, and a fraction that would be rounded without a word.

#include "spot.hpp"

namespace dice {

using namespace tabletop;

namespace {

/// The value of arithmetic on written numbers, with every division rounded down.
struct Constant {
  Int value;
  bool rounded;
};

std::optional<Constant> combined(std::optional<Constant> a, std::string_view symbol, std::optional<Constant> b) {
  if (!a || !b || symbol == "not" || ((symbol == "/" || symbol == "%") && b->value == 0)) return std::nullopt;
  bool const rounded = a->rounded || b->rounded;
  Int value = 0;
  if (symbol == "%") return Constant{floor_modulo(a->value, b->value), rounded};
  if (symbol == "/") {
    return Constant{floor_divide(a->value, b->value), rounded || floor_modulo(a->value, b->value) != 0};
  }
  bool const overflows = symbol == "+"   ? __builtin_add_overflow(a->value, b->value, &value)
                         : symbol == "-" ? __builtin_sub_overflow(a->value, b->value, &value)
                                         : __builtin_mul_overflow(a->value, b->value, &value);
  return overflows ? std::nullopt : std::optional{Constant{value, rounded}};
}

/// With a lookup, a name counts too if it is one for a fraction, as in `half = 1/2`.
std::optional<Constant> constant_of(Expr const& expr, Lookup const* lookup = nullptr) {
  if (expr.form == Form::Number) return Constant{expr.number, false};
  if (Definition const* const named = lookup != nullptr && expr.form == Form::Global ? (*lookup)(expr) : nullptr) {
    auto const constant = constant_of(named->body);
    return constant && constant->rounded ? constant : std::nullopt;
  }
  if (expr.form != Form::Prefix && expr.form != Form::Sum && expr.form != Form::Product) return std::nullopt;
  auto result = constant_of(expr.args[0], lookup);
  if (expr.form == Form::Prefix) return combined(Constant{0, false}, expr.ops[0].symbol, result);
  for (std::size_t i = 1; result && i < expr.args.size(); ++i) {
    result = combined(result, expr.ops[i - 1].symbol, constant_of(expr.args[i], lookup));
  }
  return result;
}

/// As in the article's `2 * d6`: a die with no count, a name, a call of the user's own, or a product of those.
bool is_repeatable(Expr const& roll) {
  if (roll.form == Form::Dice) return roll.args[0].extent.empty();
  if (roll.form == Form::Product) {
    auto const is_factor = [](Expr const& factor) { return !factor.traits.random || is_repeatable(factor); };
    return std::ranges::count(roll.ops, "*", &Operator::symbol) == std::ssize(roll.ops) &&
           std::ranges::all_of(roll.args, is_factor);
  }
  return roll.form == Form::Global || roll.form == Form::Local || roll.form == Form::Call;
}

/// The first factor for which repeating it and multiplying it would differ, among those that pass the test. Or else 0.
std::size_t first_repeated(Expr const& product, bool repeatable) {
  bool several = false;
  for (std::size_t i = 1; product.form == Form::Product && i < product.args.size(); ++i) {
    several |= product.args[i - 1].traits.large;
    Expr const& factor = product.args[i];
    bool const differ = several && product.ops[i - 1].symbol == "*" && factor.traits.random && !factor.traits.tuple;
    if (differ && is_repeatable(factor) == repeatable) return i;
  }
  return 0;
}

/// The text of the first so many operands of a product.
Extent first_operands(Expr const& product, std::size_t count) {
  return count == 1 ? product.args[0].extent : Extent{product.args[0].extent, product.args[count - 1].extent};
}

[[noreturn]] void refuse_fraction(Spot const& spot, Extent const& text) {
  std::string const fraction = text.bare();
  Offers offers{{fmt::format("floor({})", fraction), "to round it down"}};
  if (spot.is_in(Form::Product) && text.end().offset == spot.expr.extent.end().offset &&
      &spot.expr == &spot.outer->expr.args.back() && spot.outer->expr.ops.back().symbol == "*") {
    Extent const& whole = spot.outer->expr.extent;
    offers = {{whole.replacing({{spot.expr.extent.outer(), fraction}}), "to divide last"},
              {whole.replacing({{spot.expr.extent.outer(), offers.front().spelling}}), "to round the fraction down"}};
    refuse_doubtful(whole, offers, "has a fraction, but a roll has only whole numbers");
  }
  refuse_doubtful(text, offers, "is a fraction, but a roll has only whole numbers");
}

}  // namespace

bool is_fraction(Expr const& expr, Lookup const& lookup) {
  auto const constant = constant_of(expr, &lookup);
  return constant && constant->rounded;
}

void check_fraction(Spot const& spot) {
  Expr const& expr = spot.expr;
  if (expr.form == Form::Global && is_fraction(expr, spot.lookup)) {
    Expr const& body = spot.lookup(expr)->body;
    bool const is_division = body.form == Form::Product && body.args.size() == 2;
    Offers const offers{{fmt::format("floor({})", body.extent.bare()), "to round it down"}};
    refuse_doubtful(expr.extent, is_division ? offers : Offers{}, "is a fraction, but a roll has only whole numbers");
  }
  if (expr.form != Form::Product) return;
  auto left = constant_of(expr.args[0]);
  for (std::size_t i = 1; left && i < expr.args.size(); ++i) {
    left = combined(left, expr.ops[i - 1].symbol, constant_of(expr.args[i]));
    if (!left || !left->rounded) continue;
    auto const rest = std::span{expr.ops}.subspan(i);
    bool const only_divides = std::ranges::count(rest, "/", &Operator::symbol) == std::ssize(rest);
    if (only_divides && (spot.is_in("floor") || spot.is_in("ceil"))) return;
    Extent const fraction = first_operands(expr, i + 1);
    if (rest.empty() || rest.front().symbol != "*") refuse_fraction(spot, fraction);

    Expr const& factor = expr.args[i + 1];
    std::string const count = fmt::format("floor({})", fraction.bare());
    bool const is_plain = !factor.traits.random || is_repeatable(factor);
    refuse_doubtful(first_operands(expr, i + 2),
                    {{fmt::format("{} * {}", factor.extent.text(), fraction.bare()), "to divide last"},
                     {fmt::format(fmt::runtime(is_plain ? "{} * {}" : "pool({}, {})"), count, factor.extent.text()),
                      "to round the fraction down first"}},
                    "has a fraction, but a roll has only whole numbers");
  }
}

void check_product(Spot const& spot) {
  Expr const& product = spot.expr;
  std::size_t const at = first_repeated(product, false);
  if (at == 0) return;
  Extent const left = first_operands(product, at);
  Extent const& right = product.args[at].extent;
  bool const is_random =
      std::ranges::any_of(std::span{product.args}.first(at), [](Expr const& factor) { return factor.traits.random; });
  std::string const times = at == 1 ? left.text() : fmt::format("({})", left.bare());
  refuse_doubtful(first_operands(product, at + 1),
                  {{is_random ? fmt::format("product({}, {})", left.bare(), right.bare())
                              : fmt::format("{} * {}", right.text(), times),
                    "to multiply one roll"},
                   {fmt::format("pool({}, {})", left.bare(), right.bare()), "to add up so many rolls"}});
}

std::string_view note_on_product(Expr const& expr) {
  if (first_repeated(expr, true) == 0) return {};
  return expr.args[0].traits.random
             ? "d8 * d2 rolls a d8, and then adds up that many d2; to multiply the two results, write product(d8, d2)"
             : "2 * d6 rolls two dice and adds them; other tools double one roll, which here is d6 * 2";
}

}  // namespace dice
