// Division rounds down. Where its writer may expect an exact ratio, it must say so with `floor` or `ceil`.
#include <numeric>

#include "node_context.hpp"

namespace cards {

using namespace tabletop;

namespace {

bool is_call_of(NodeContext const* node, std::string_view name) {
  return node != nullptr && node->expr.kind == Expr::Kind::Call && key_of(node->expr.text) == name;
}

/// The text from the start of a product up to the divisor of its first `/` that can round. It is empty if there is
/// none.
Extent rounding_part(NodeContext const& node) {
  Expr const& expr = node.expr;
  for (std::size_t i = 0; i < expr.ops.size(); ++i) {
    if (node.meanings.rounding.contains(Meanings::key(expr.ops[i].place))) {
      return {expr.args.front().extent, expr.args[i + 1].extent};
    }
  }
  return {};
}

/// The outermost such parts, from left to right.
void collect_rounding(NodeContext const& node, std::vector<Extent>& parts) {
  Extent const own = rounding_part(node);
  if (!own.empty()) parts.push_back(own);
  for (Expr const& arg : node.expr.args) {
    if (own.empty() || arg.place.offset >= own.end().offset) collect_rounding(node.at(arg), parts);
  }
}

Offers rounded_both_ways(Extent const& text, std::vector<Extent> const& divisions) {
  Offers offers;
  for (auto const& [word, way] : {std::pair{"floor", "down"}, {"ceil", "up"}}) {
    auto const rounded = [word = word](Extent const& part) {
      return std::pair{part, fmt::format("{}({})", word, part.bare())};
    };
    offers.push_back({text.replacing(divisions | views::transform(rounded) | to_vector),
                      fmt::format("to round {} in each hand", way)});
  }
  return offers;
}

/// A side of a comparison as a fraction. Its bottom is empty if it is no division.
struct Ratio {
  explicit Ratio(Expr const& side) {
    if (!side.ops.empty() && side.kind == Expr::Kind::Infix && side.ops.back() == Op::Divide) {
      top = Extent{side.args.front().extent, side.args[side.args.size() - 2].extent}.bare();
      bottom = side.args.back().extent.text();
    } else {
      top = side.ops.empty() ? side.extent.text() : fmt::format("({})", side.extent.bare());
    }
  }

  [[nodiscard]] std::string top_times(std::string const& factor) const {
    if (factor.empty() || top == "1") return factor.empty() ? top : factor;
    return fmt::format("{} * {}", factor, top);
  }

  std::string top, bottom;
};

/// `2 * land >= size` for `land >= size / 2`, if each division is the whole of a side.
std::optional<std::string> cross_multiplied(Expr const& comparison, std::vector<Extent> const& divisions) {
  if (comparison.ops.size() != 1) return std::nullopt;
  for (Extent const& division : divisions) {
    auto const is_it = [&](Expr const& side) { return side.extent.bare() == division.bare(); };
    if (std::ranges::none_of(comparison.args, is_it)) return std::nullopt;
  }
  Ratio const left{comparison.args[0]};
  Ratio const right{comparison.args[1]};
  if ((left.top + right.top + left.bottom + right.bottom).find('/') != std::string::npos) return std::nullopt;
  if (left.bottom.starts_with('-') || right.bottom.starts_with('-')) return std::nullopt;
  return fmt::format("{} {} {}", left.top_times(right.bottom), comparison.ops[0].kind, right.top_times(left.bottom));
}

/// The comparison that a node is part of, or null.
NodeContext const* comparison_around(NodeContext const& node) {
  if (node.outer == nullptr || is_test(node.outer->expr)) return node.outer;
  return comparison_around(*node.outer);
}

/// Fails at a division that can round in the body of a let that the expression uses.
void refuse_rounding_in_lets(NodeContext const& node) {
  for (Expr const& arg : node.expr.args) refuse_rounding_in_lets(node.at(arg));
  Expr const* const body = node.let_body();
  if (body == nullptr) return;
  std::vector<Extent> divisions;
  collect_rounding(node.at(*body), divisions);
  if (!divisions.empty()) {
    refuse_ambiguous(divisions[0], rounded_both_ways(divisions[0], {divisions[0]}), "is compared, and so is ambiguous");
  }
  refuse_rounding_in_lets(node.at(*body));
}

}  // namespace

Int common_factor(Quantity const& quantity, std::set<Meanings::Key>& rounding) {
  if (quantity.kind == Quantity::Kind::Number) return quantity.number;
  auto const factors =
      quantity.args | views::transform([&](Quantity const& arg) { return common_factor(arg, rounding); }) | to_vector;
  if (quantity.kind != Quantity::Kind::Chain) return 1;
  Int factor = factors.front();
  for (std::size_t i = 1; i < factors.size(); ++i) {
    auto const& [symbol, place] = quantity.ops[i - 1];
    bool const divides = quantity.args[i].kind == Quantity::Kind::Number && factors[i] > 0 && factor % factors[i] == 0;
    if (symbol == Op::Divide && !divides) rounding.insert(Meanings::key(place));
    if (symbol == Op::Add || symbol == Op::Subtract) {
      factor = std::gcd(factor, factors[i]);
    } else if (symbol == Op::Divide && divides) {
      factor /= factors[i];
    } else if (symbol != Op::Multiply || __builtin_mul_overflow(factor, factors[i], &factor)) {
      factor = 1;
    }
  }
  return factor;
}

/// `1/2 * land`, which would always be 0.
void check_fraction(NodeContext const& node) {
  Expr const& expr = node.expr;
  if (!is_operation(expr, {Op::Divide}) || !node.meanings.rounding.contains(Meanings::key(expr.ops[0].place))) return;
  if (expr.args[0].kind != Expr::Kind::Number || expr.args[1].kind != Expr::Kind::Number) return;
  if (expr.args[1].number == 0 || comparison_around(node) != nullptr) return;
  Extent const fraction = rounding_part(node);
  refuse_ambiguous(fraction, {{fmt::format("floor({})", fraction.bare()), "to round it down"}},
                   "is a fraction, but a hand has only whole numbers");
}

/// `land >= size / 2`, which would hold for three lands of seven cards.
void check_rounded_comparison(NodeContext const& node) {
  Expr const& expr = node.expr;
  if (!is_test(expr)) return;
  std::vector<Extent> divisions;
  collect_rounding(node, divisions);
  if (divisions.empty()) return refuse_rounding_in_lets(node);
  Offers offers = rounded_both_ways(expr.extent, divisions);
  if (auto const exact = cross_multiplied(expr, divisions)) {
    offers.insert(offers.begin(), {*exact, "to compare exactly"});
  }
  refuse_ambiguous(expr.extent, offers);
}

/// `mean(land / 7)`, which would round in each hand before the mean is taken.
void check_rounded_mean(NodeContext const& node) {
  Expr const& expr = node.expr;
  Extent const division = rounding_part(node);
  auto const is_averaged = [&](OpToken const& op) { return node.meanings.averaged.contains(Meanings::key(op.place)); };
  if (std::ranges::none_of(expr.ops, is_averaged) || comparison_around(node) != nullptr) return;
  bool const is_whole = is_call_of(node.outer, "mean") && division.end().offset == expr.extent.end().offset;
  Extent const& text = is_whole ? node.outer->expr.extent : division;
  Offers offers = rounded_both_ways(text, {division});
  if (is_whole && expr.args.back().kind == Expr::Kind::Number) {
    std::string const ratio = fmt::format("mean({}) / {}", Ratio{expr}.top, expr.args.back().number);
    offers.insert(offers.begin(),
                  {node.outer->outer == nullptr ? ratio : fmt::format("({})", ratio), "for the exact ratio"});
  }
  refuse_ambiguous(text, offers);
}

}  // namespace cards
