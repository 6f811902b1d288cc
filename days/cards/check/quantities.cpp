#include "quantities.hpp"

#include <charconv>
#include <tabletop/text.hpp>

namespace cards {

using namespace tabletop;

namespace {

/// The numbers of `4-3-3-3`, or none if the text is anything else.
std::vector<Int> lengths_in(std::string_view text) {
  std::vector<Int> lengths;
  for (char const *at = text.data(), *end = at + text.size(); at != end && is_digit(*at); ++at) {
    auto const [next, fault] = std::from_chars(at, end, lengths.emplace_back());
    if (fault == std::errc{} && next == end) return lengths;
    if (fault != std::errc{} || *next != '-') break;
    at = next;
  }
  return {};
}

bool is_inexact(Quantity const& part) {
  return (part.kind != Quantity::Kind::Number && part.kind != Quantity::Kind::Chain) ||
         !std::ranges::all_of(part.ops, works_on_fractions, &OpToken::kind);
}

}  // namespace

Quantity constant(Int number, Place place) {
  Quantity quantity{Quantity::Kind::Number, place};
  quantity.number = number;
  return quantity;
}

std::optional<Int> constant_in(Quantity const& quantity) {
  auto const& args = quantity.args;
  if (quantity.kind == Quantity::Kind::Number) return quantity.number;
  if (quantity.kind == Quantity::Kind::If) {
    std::size_t test = 0;
    while (test + 1 < args.size() && constant_in(args[test]) == 0) test += 2;
    if (test + 1 < args.size() && !constant_in(args[test])) return std::nullopt;
    return constant_in(args[std::min(test + 1, args.size() - 1)]);
  }
  auto result = quantity.kind == Quantity::Kind::Chain ? constant_in(args.front()) : std::nullopt;
  for (std::size_t i = 0; result && i < quantity.ops.size(); ++i) {
    auto const right = constant_in(args[i + 1]);
    if (!right || (right == 0 && has_divisor(quantity.ops[i].kind))) return std::nullopt;
    result = apply(*result, quantity.ops[i].kind, *right);
  }
  return result;
}

Quantity fraction(Decimal decimal, Place place) {
  Quantity figure{Quantity::Kind::Figure, place};
  figure.args = {constant(decimal.numerator, place), constant(decimal.denominator, place)};
  figure.ops.push_back({Op::Divide, place});
  return figure;
}

bool has_mean(Quantity const& figure) {
  return any_node(figure, [](Quantity const& part) { return part.kind == Quantity::Kind::Mean; });
}

Quantity joined(Quantity a, OpToken op, Quantity b) {
  if (a.kind != Quantity::Kind::Chain) {  // a long sum must not become a deep tree
    Quantity chain{Quantity::Kind::Chain, a.place};
    chain.args.push_back(std::move(a));
    a = std::move(chain);
  }
  a.ops.push_back(op);
  a.args.push_back(std::move(b));
  a.is_condition = is_comparison(op.kind) || is_logic(op.kind);
  return a;
}

void join_on(std::optional<Quantity>& so_far, Op word, Quantity next) {
  OpToken const op{word, next.place};
  so_far = so_far ? joined(std::move(*so_far), op, std::move(next)) : std::move(next);
}

Quantity both_ends(Quantity low, std::optional<Quantity> high) {
  OpToken const op{Op::And, low.place};
  return high ? joined(std::move(low), op, std::move(*high)) : std::move(low);
}

Quantity as_condition(Quantity quantity) {
  Place const place = quantity.place;
  return quantity.is_condition ? std::move(quantity)
                               : joined(std::move(quantity), {Op::AtLeast, place}, constant(1, place));
}

Quantity as_number(Quantity quantity) {
  if (quantity.is(Pattern::Poker)) {
    quantity.place.fail("poker stands alone, or compares with another or with a category, as in poker >= \"two pair\"");
  }
  if (!quantity.names.empty()) quantity.place.fail("a table of names stands alone, or compares with one of them");
  if (quantity.kind == Quantity::Kind::Shape) {
    quantity.place.fail(
        "a shape is not part of expressions; ask for it alone, or compare it, as in shape == \"4-3-3-3\"");
  }
  if (quantity.is_figure() && !has_mean(quantity)) {
    quantity.place.fail(
        "a hand has only whole numbers; a decimal can only be combined with a mean by + - * /, as in mean(land) * 0.5");
  }
  if (quantity.is_figure()) {
    quantity.place.fail("a mean takes only + - * / and written numbers; put the rest inside its brackets");
  }
  return quantity;
}

Quantity arithmetic(Quantity a, OpToken op, Quantity b) {
  if (!a.is_figure() && !b.is_figure()) return joined(as_number(std::move(a)), op, as_number(std::move(b)));
  Quantity const& other = a.is_figure() ? b : a;
  if (op == Op::Remainder || (!other.is_figure() && any_node(other, is_inexact))) {
    as_number(std::move(a.is_figure() ? a : b));  // which says what to write
  }
  Quantity figure{Quantity::Kind::Figure, a.place};
  if (a.kind == Quantity::Kind::Figure) {  // a long sum must not become a deep tree
    figure = std::move(a);
  } else {
    figure.args.push_back(std::move(a));
  }
  figure.ops.push_back(op);
  figure.args.push_back(std::move(b));
  return figure;
}

Approximation value_of(Quantity const& figure, std::vector<Approximation> const& means) {
  if (figure.kind == Quantity::Kind::Number) return figure.number;
  if (figure.kind == Quantity::Kind::Mean) return means[static_cast<std::size_t>(figure.number)];
  Approximation result = value_of(figure.args.front(), means);
  for (std::size_t i = 0; i < figure.ops.size(); ++i) {
    result = apply(result, figure.ops[i], value_of(figure.args[i + 1], means));
  }
  return result;
}

Rational fixed_value(Quantity const& quantity) {
  if (any_node(quantity, is_inexact)) quantity.place.fail("a row starts with written values, which no card can change");
  return value_of(quantity, {}).value;
}

Quantity place_among(Quantity const& named, Expr const* text, Place place) {
  auto const& names = named.names;
  std::string const written = text == nullptr ? "" : text->text;
  auto const found = std::ranges::find(names, key_of(written), key_of);
  if (found != names.end()) return constant(found - names.begin(), place);
  if (named.is(Pattern::Poker) && key_of(written) == "royal flush") {
    place.fail(R"(a royal flush is no category; in five cards it is poker == "straight flush" and tens and aces)");
  }
  place.fail(
      fmt::format("{} in quotes, such as \"{}\"",
                  named.is(Pattern::Poker) ? "poker compares with a category" : "this table compares with a name",
                  printable(nearest(written, names))));
}

Quantity with_kickers(Quantity poker) {
  poker.pattern = Pattern::Strength;
  poker.names.clear();
  return poker;
}

Quantity has_shape(Quantity shape, OpToken op, Expr const* text) {
  if (text == nullptr) return as_number(std::move(shape));  // which says what to write
  if (op != Op::Equal && op != Op::Unequal) op.place.fail("shapes have no order; use '==', '!=' or 'in'");
  Place const place = text->place;
  std::vector<Int> lengths = lengths_in(key_of(text->text));
  if (lengths.size() != shape.args.size()) {
    place.fail(fmt::format("this shape has {} counts; write so many, with '-' between", shape.args.size()));
  }
  if (!std::ranges::is_sorted(lengths, std::greater{})) {
    std::ranges::sort(lengths, std::greater{});
    place.fail(fmt::format("a shape is longest first; write \"{}\", or else compare each count by its name",
                           fmt::join(lengths, "-")));
  }
  Quantity test{Quantity::Kind::HasShape, shape.place};
  test.is_condition = true;
  test.args.push_back(std::move(shape));
  for (Int const length : lengths) test.args.push_back(constant(length, place));
  return op == Op::Equal ? std::move(test) : joined(std::move(test), {Op::Equal, op.place}, constant(0, place));
}

}  // namespace cards
