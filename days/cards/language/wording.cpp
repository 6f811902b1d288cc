// Questions that read well in English, but would mean something else as expressions.
#include <fmt/ranges.h>

#include "spot.hpp"

namespace cards {

using namespace tabletop;

namespace {

bool is_written(Expr const& expr) { return expr.form == Expr::Form::Number; }
bool is_test(Expr const& expr) { return expr.form == Expr::Form::In || is_comparison(expr); }

bool has_name(Expr const& expr) {
  return expr.args.empty() ? !is_written(expr) : std::ranges::any_of(expr.args, has_name);
}

std::string joined_texts(std::span<Expr const> parts, std::string_view between) {
  std::vector<std::string> texts;
  for (Expr const& part : parts) {
    texts.push_back(is_test(part) || is_operation(part, {"and", "not"}) ? fmt::format("({})", part.extent.bare())
                                                                        : part.extent.text());
  }
  return fmt::format("{}", fmt::join(texts, between));
}

/// The cards that a bare number could mean: `sevens`, or `"7"`. It is empty if there are none.
std::string cards_numbered(Int number, Table const& table) {
  auto const rank = table.standard() ? parse_rank(std::to_string(number)) : std::nullopt;
  if (rank) return group_of(*rank);
  return table.knows(std::to_string(number)) ? fmt::format("\"{}\"", number) : "";
}

/// With no name in it, a number is plainly one if it is compared with a name, scales one, or is an argument.
bool is_beside_name(Spot const& spot) {
  if (spot.outer == nullptr || has_name(spot.expr)) return false;
  Expr const& whole = spot.outer->expr;
  bool const weighs = is_comparison(whole) || is_operation(whole, {"*", "/", "%"});
  return whole.ops.empty() || (weighs && has_name(whole)) || is_beside_name(*spot.outer);
}

}  // namespace

/// `(bolt or land) >= 2`, where the left side is only ever 0 or 1.
void check_counted_condition(Spot const& spot) {
  Expr const& expr = spot.expr;
  if (!is_comparison(expr) || expr.args.size() != 2) return;
  bool const number_first = is_written(expr.args[0]);
  Expr const& side = expr.args[number_first ? 1 : 0];
  Expr const& number = expr.args[number_first ? 0 : 1];
  bool const strictly_above = expr.ops[0].symbol == (number_first ? "<" : ">");
  if (!is_written(number) || number.number < (strictly_above ? 1 : 2)) return;
  Let const* const let = side.is_name() && !spot.at(side).names_cards() ? spot.settings.lets().find(side) : nullptr;
  Expr const& truth = let != nullptr ? let->body : side;
  if (!is_test(truth) && !is_operation(truth, {"and", "or", "not"})) return;

  Offers offers;
  auto const with = [&](std::string const& text) { return expr.extent.replacing({{side.extent.outer(), text}}); };
  if (is_operation(truth, {"and", "or"})) offers.push_back({with(joined_texts(truth.args, " + ")), "to add them up"});
  if (!offers.empty() &&
      std::ranges::all_of(truth.args, [&](Expr const& part) { return spot.at(part).names_cards(); })) {
    offers.push_back({with("either"), "to count each card once", "group either = " + joined_texts(truth.args, ", ")});
  }
  refuse_doubtful(expr.extent, offers, "counts a condition, which is only ever 0 or 1");
}

/// `land == 2 or 3`, and `7 and 2`.
void check_number_in_logic(Spot const& spot) {
  Expr const& expr = spot.expr;
  if (!is_operation(expr, {"and", "or", "not"}) || std::ranges::none_of(expr.args, is_written)) return;
  std::vector<std::pair<Extent, std::string>> compared;
  std::vector<std::pair<Extent, std::string>> named;
  Expr const* latest = nullptr;  // comparison
  for (Expr const& part : expr.args) {
    if (is_comparison(part) && part.args.size() == 2) latest = &part;
    if (!is_written(part)) continue;
    named.emplace_back(part.extent, cards_numbered(part.number, spot.settings.table()));
    if (latest == nullptr) continue;
    compared.emplace_back(part.extent,
                          latest->extent.replacing({{latest->args[1].extent.outer(), part.extent.bare()}}));
  }
  Offers offers;
  if (compared.size() == named.size()) offers.push_back({expr.extent.replacing(compared), "to compare with each"});
  if (compared.size() + 1 == expr.args.size() && is_operation(expr, {"or"}) && is_operation(*latest, {"=="})) {
    offers.front().spelling =
        fmt::format("{} in {{{}, {}}}", latest->args[0].extent.text(), latest->args[1].extent.text(),
                    joined_texts(std::span{expr.args}.subspan(1), ", "));
  }
  if (std::ranges::none_of(named, [](auto const& each) { return each.second.empty(); })) {
    offers.push_back({expr.extent.replacing(named), "for those cards"});
  }
  refuse_doubtful(expr.extent, offers, "has a bare number for a condition");
}

/// `spades or hearts >= 5`.
void check_shared_comparison(Spot const& spot) {
  Expr const& expr = spot.expr;
  for (std::size_t i = 1; is_operation(expr, {"or"}) && i < expr.args.size(); ++i) {
    Expr const& test = expr.args[i];
    if (!is_test(test) || test.extent.bracketed() || !spot.at(test.args[0]).names_cards()) continue;
    bool const means_any = test.ops.size() == 1 && is_written(test.args[1]) &&
                           ((is_operation(test, {">="}) && test.args[1].number == 1) ||
                            (is_operation(test, {">"}) && test.args[1].number == 0));
    std::size_t first = i;
    while (first > 0 && spot.at(expr.args[first - 1]).names_cards()) --first;
    if (first == i || means_any) continue;
    std::vector<std::pair<Extent, std::string>> each;
    std::vector<std::pair<Extent, std::string>> any;
    for (Expr const& name : std::span{expr.args}.subspan(first, i - first)) {
      each.emplace_back(name.extent, test.extent.replacing({{test.args[0].extent, name.extent.bare()}}));
      any.emplace_back(name.extent, name.extent.bare() + " >= 1");
    }
    refuse_doubtful(expr.extent, {{expr.extent.replacing(each), "to compare each"},
                                  {expr.extent.replacing(any), "to compare only the last"}});
  }
}

/// `land == 2-4`, `land in {2-4}` and `land >= 2 <= 4`.
void check_ranges(Spot const& spot) {
  Expr const& expr = spot.expr;
  if (!is_comparison(expr) && expr.form != Expr::Form::List) return;
  refuse_false_ranges(expr.extent, expr.args | views::transform(&Expr::extent) | to_vector, expr.ops);
}

/// `7 >= 1`, where the deck has a card named 7.
void check_card_number(Spot const& spot) {
  Expr const& expr = spot.expr;
  bool const has_sign = expr.form == Expr::Form::Prefix && is_operation(expr, {"+", "-"});
  Expr const& digits = has_sign ? expr.args.front() : expr;
  if (!is_written(digits) || expr.extent.empty()) return;
  std::string const name = fmt::format("{}{}", has_sign ? expr.ops.front().symbol : "", digits.number);
  bool const sign_outside = spot.outer != nullptr && spot.outer->expr.form == Expr::Form::Prefix;
  if (!spot.settings.table().knows(name) || expr.extent.bracketed() || is_beside_name(spot)) return;
  if (sign_outside && spot.outer->expr.extent.bracketed()) return;
  refuse_doubtful(expr.extent,
                  {{fmt::format("\"{}\"", name), "for the card"}, {fmt::format("({})", name), "for the number"}});
}

}  // namespace cards
