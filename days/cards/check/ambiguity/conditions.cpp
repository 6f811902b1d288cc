// Questions that read well in English, but would mean something else as expressions.
#include <fmt/ranges.h>

#include "node_context.hpp"

namespace cards {

using namespace tabletop;

namespace {

bool is_written(Expr const& expr) { return expr.kind == Expr::Kind::Number; }
bool is_bare(Expr const& expr) { return (expr.kind == Expr::Kind::OfPile ? expr.args[1] : expr).is_name(); }

bool has_name(Expr const& expr) {
  return expr.args.empty() ? !is_written(expr) : std::ranges::any_of(expr.args, has_name);
}

std::string joined_texts(std::span<Expr const> parts, std::string_view between) {
  std::vector<std::string> texts;
  for (Expr const& part : parts) {
    texts.push_back(is_test(part) || is_operation(part, {Op::And, Op::Not}) ? fmt::format("({})", part.extent.bare())
                                                                            : part.extent.text());
  }
  return fmt::format("{}", fmt::join(texts, between));
}

/// The cards that a bare number could mean: `sevens`, or `"7"`. It is empty if there are none.
std::string cards_numbered(Int number, DeckState const& deck) {
  auto const rank = deck.standard() ? parse_rank(std::to_string(number)) : std::nullopt;
  if (rank) return group_of(*rank);
  return deck.knows(std::to_string(number)) ? fmt::format("\"{}\"", number) : "";
}

/// With no name in it, a number is plainly one if it is compared with a name, scales one, or is an argument.
bool is_beside_name(NodeContext const& node) {
  if (node.outer == nullptr || has_name(node.expr)) return false;
  Expr const& whole = node.outer->expr;
  bool const weighs = is_comparison(whole) || is_operation(whole, {Op::Multiply, Op::Divide, Op::Remainder});
  return whole.ops.empty() || (weighs && has_name(whole)) || is_beside_name(*node.outer);
}

/// For a test of one of its sides against a written number, the values of that side which pass.
std::optional<Condition> passing_values(Expr const& test, Expr const& side) {
  if (test.ops.size() != 1) return std::nullopt;
  Expr const& number = test.args[&side == test.args.data() ? 1 : 0];
  if (!is_written(number)) return std::nullopt;
  return where(relation_of(sign_from(side, test)), number.number);
}

/// Whether all that it asks of a count is whether there are any, or whether there are none.
bool asks_for_any(std::optional<Condition> test) {
  return test == at_least(1) || test == !at_most(0) || test == !exactly(0);
}
bool asks_for_none(std::optional<Condition> test) { return test && asks_for_any(!*test); }

/// Whether there are fewer such cards in play than the test would need, so that it cannot be meant for them.
bool has_too_few(NodeContext const& node, Quantity const& cards, Expr const& test) {
  Expr const* number = &test.args[1];
  while (number->kind == Expr::Kind::List || number->kind == Expr::Kind::Range) number = number->args.data();
  if (!is_written(*number) || node.script.has_gains()) return false;
  DeckState const& deck = node.settings.deck();
  Int copies = 0;
  for (std::size_t const kind : cards.cards) {
    copies += deck.kinds()[kind].copies + (deck.kinds()[kind].change > 0 ? deck.range_steps() : 0);
  }
  return is_operation(test, {Op::Greater}) ? copies <= number->number : copies < number->number;
}

/// `land in {2, 3}` for `land == 2 or 3`, and none of those for `land != 0 or 7`, whichever word joins them.
std::string compared_with_each(Expr const& comparison, std::span<Expr const> numbers, Op word) {
  std::string const name = comparison.args[0].extent.text();
  Op const symbol = comparison.ops[0].kind;
  if (symbol == Op::Equal) {
    return fmt::format("{} in {{{}, {}}}", name, comparison.args[1].extent.text(), joined_texts(numbers, ", "));
  }
  std::string text = comparison.extent.bare();
  for (Expr const& number : numbers) {
    text += fmt::format(" {} {} {} {}", symbol == Op::Unequal ? Op::And : word, name, symbol, number.number);
  }
  return text;
}

}  // namespace

/// `(bolt or land) >= 2`, where the left side is only ever 0 or 1, and `(bolt or land) == 1`.
void check_counted_condition(NodeContext const& node) {
  Expr const& expr = node.expr;
  if (!is_test(expr)) return;
  for (Expr const& side : expr.args) {
    Expr const* const body = side.is_name() ? node.at(side).let_body() : nullptr;
    Expr const& truth = body != nullptr ? *body : side;
    if (!is_test(truth) && !is_operation(truth, {Op::And, Op::Or, Op::Not})) continue;
    bool const joins = is_operation(truth, {Op::And, Op::Or});
    auto const names_cards = [&](Expr const& part) { return node.at(part).cards() != nullptr; };
    bool const joins_cards = joins && std::ranges::all_of(truth.args, names_cards);
    auto const passing = passing_values(expr, side);
    if (joins_cards) {
      auto const is_condition = [](Expr const& other) {
        return is_test(other) || is_operation(other, {Op::And, Op::Or});
      };
      bool const agree = asks_for_any(passing) || (is_operation(truth, {Op::Or}) && asks_for_none(passing));
      if (agree || std::ranges::all_of(expr.args, is_condition)) continue;
    } else if (!passing || (*passing)(0) != (*passing)(1) || expr.args[0].number + expr.args[1].number == 0) {
      continue;
    }

    Offers offers;
    auto const with = [&](std::string const& text) { return expr.extent.replacing({{side.extent.outer(), text}}); };
    if (joins) offers.push_back({with(joined_texts(truth.args, " + ")), "to add them up"});
    if (joins_cards) {
      auto const each = truth.args | views::transform([&](Expr const& part) { return with(part.extent.text()); });
      offers.push_back(
          {fmt::format("({})", fmt::join(each, fmt::format(" {} ", truth.ops[0].kind))), "to compare each"});
    }
    if (joins_cards && std::ranges::all_of(truth.args, &Expr::is_name)) {
      offers.push_back({with("either"), "to count each card once", "group either = " + joined_texts(truth.args, ", ")});
    }
    refuse_ambiguous(expr.extent, offers, "counts a condition, which is only ever 0 or 1");
  }
}

/// `land == 2 or 3`, and `7 and 2`.
void check_number_in_logic(NodeContext const& node) {
  Expr const& expr = node.expr;
  if (!is_operation(expr, {Op::And, Op::Or, Op::Not}) || std::ranges::none_of(expr.args, is_written)) return;
  std::vector<std::pair<Extent, std::string>> compared;
  std::vector<std::pair<Extent, std::string>> named;
  bool each_follows_comparison = true;
  for (auto first = std::ranges::find_if(expr.args, is_written); first != expr.args.end();) {
    std::span const numbers{first, std::find_if_not(first, expr.args.end(), is_written)};
    for (Expr const& part : numbers) {
      named.emplace_back(part.extent, cards_numbered(part.number, node.settings.deck()));
    }
    if (first != expr.args.begin() && is_comparison(first[-1]) && first[-1].args.size() == 2) {
      std::string const text = compared_with_each(first[-1], numbers, expr.ops[0].kind);
      compared.emplace_back(Extent{first[-1].extent, numbers.back().extent},
                            numbers.size() + 1 == expr.args.size() ? text : fmt::format("({})", text));
    } else {
      each_follows_comparison = false;
    }
    first = std::find_if(first + std::ssize(numbers), expr.args.end(), is_written);
  }
  Offers offers;
  if (each_follows_comparison) offers.push_back({expr.extent.replacing(compared), "to compare with each"});
  if (std::ranges::none_of(named, [](auto const& each) { return each.second.empty(); })) {
    offers.push_back({expr.extent.replacing(named), "for those cards"});
  }
  refuse_ambiguous(expr.extent, offers, "has a bare number for a condition");
}

/// `spades or hearts >= 5`, and the same with `and`.
void check_shared_comparison(NodeContext const& node) {
  Expr const& expr = node.expr;
  for (std::size_t i = 1; is_operation(expr, {Op::And, Op::Or}) && i < expr.args.size(); ++i) {
    Expr const& test = expr.args[i];
    Quantity const* const compared =
        is_test(test) && !test.extent.bracketed() ? node.at(test.args[0]).cards() : nullptr;
    if (compared == nullptr || asks_for_any(passing_values(test, test.args[0]))) continue;
    auto const may_share = [&](Expr const& name) {
      Quantity const* const cards = node.at(name).cards();
      return cards != nullptr && cards->holding == compared->holding && !has_too_few(node, *cards, test);
    };
    std::size_t first = i;
    while (first > 0 && may_share(expr.args[first - 1])) --first;
    if (first == i) continue;

    std::span const names = std::span{expr.args}.subspan(first, i - first);
    std::vector<std::pair<Extent, std::string>> each;
    std::vector<std::pair<Extent, std::string>> any;
    for (Expr const& name : names) {
      each.emplace_back(name.extent, test.extent.replacing({{test.args[0].extent, name.extent.bare()}}));
      any.emplace_back(name.extent, name.extent.bare() + " >= 1");
    }
    std::string const sum = fmt::format("{} + {}", joined_texts(names, " + "), test.extent.bare());
    refuse_ambiguous(expr.extent,
                     {{expr.extent.replacing(each), "to compare each"},
                      {expr.extent.replacing({{{names.front().extent, test.extent}, sum}}), "to add them up"},
                      {expr.extent.replacing(any), "to compare only the last"}});
  }
}

/// `land and bolt or dragon`, which in English is a land and one of the other two.
void check_and_beside_or(NodeContext const& node) {
  Expr const& expr = node.expr;
  if (!is_operation(expr, {Op::Or})) return;
  auto const is_open_and = [](Expr const& part) { return is_operation(part, {Op::And}) && !part.extent.bracketed(); };
  auto const last_of = [&](Expr const& part) -> Expr const& { return is_open_and(part) ? part.args.back() : part; };
  auto const first_of = [&](Expr const& part) -> Expr const& { return is_open_and(part) ? part.args.front() : part; };

  std::vector<std::pair<Extent, std::string>> ors_first;
  for (std::size_t start = 0; start + 1 < expr.args.size();) {
    // The run of bare names that `or` joins, from the end of one operand to the start of a later one.
    std::size_t end = start;
    while (end + 1 < expr.args.size() && is_bare(last_of(expr.args[end])) && is_bare(first_of(expr.args[end + 1]))) {
      if (is_open_and(expr.args[++end])) break;
    }
    if (end > start && (is_open_and(expr.args[start]) || is_open_and(expr.args[end]))) {
      Extent const run{last_of(expr.args[start]).extent, first_of(expr.args[end]).extent};
      ors_first.emplace_back(run, fmt::format("({})", run.bare()));
    }
    start = std::max(end, start + 1);
  }
  if (ors_first.empty()) return;
  std::vector<std::pair<Extent, std::string>> ands_first;
  for (Expr const& part : expr.args) {
    if (is_open_and(part)) ands_first.emplace_back(part.extent, fmt::format("({})", part.extent.bare()));
  }
  refuse_ambiguous(expr.extent, {{expr.extent.replacing(ors_first), "to take the 'or' first"},
                                 {expr.extent.replacing(ands_first), "to take the 'and' first"}});
}

/// `7s == 2`. A capital, as in `KS >= 1`, is the suit, unless the deck has too few of that card.
void check_spade_or_plural(NodeContext const& node) {
  Expr const& word = node.expr;
  if (word.kind != Expr::Kind::Word || !node.settings.deck().standard() || node.cards() == nullptr) return;
  std::string const key = key_of(word.text);
  auto const rank = key.ends_with('s') ? parse_rank(key.substr(0, key.size() - 1)) : std::nullopt;
  NodeContext const* side = &node;
  auto const passes_count_on = [](Expr const& part) {
    return part.kind == Expr::Kind::OfPile || is_operation(part, {Op::Add, Op::Subtract, Op::Multiply});
  };
  while (side->outer != nullptr && passes_count_on(side->outer->expr)) side = side->outer;
  if (!rank || side->outer == nullptr || !is_test(side->outer->expr)) return;
  Expr const& test = side->outer->expr;
  bool const needs_several = test.args.data() == &word && test.args[1].number > 1;
  if (word.text.ends_with('S') && !(needs_several && has_too_few(node, *node.cards(), test))) return;
  refuse_ambiguous(word.extent, {{group_of(*rank), "for all of that rank"},
                                 {word.text.substr(0, word.text.size() - 1) + "♠", "for the spade"}});
}

/// `3+ land`, whose sign touches the number only.
void check_or_more(NodeContext const& node) {
  Expr const& sum = node.expr;
  if (sum.kind != Expr::Kind::Infix || !is_operation(sum, {Op::Add}) || !is_written(sum.args[0]) ||
      !is_bare(sum.args[1])) {
    return;
  }
  std::size_t const sign = sum.ops[0].place.offset;
  if (sum.args[0].extent.end().offset != sign || sum.args[1].place.offset == sign + 1) return;
  std::string const name = sum.args[1].extent.text();
  refuse_ambiguous({sum.args[0].extent, sum.args[1].extent},
                   {{fmt::format("({} >= {})", name, sum.args[0].number), "for so many or more"},
                    {fmt::format("{} + {}", sum.args[0].number, name), "to add"}});
}

/// `land == 2-4`, `land in {2-4}` and `land >= 2 <= 4`.
void check_ranges(NodeContext const& node) {
  Expr const& expr = node.expr;
  if (!is_comparison(expr) && expr.kind != Expr::Kind::List) return;
  refuse_false_ranges(expr.extent, expr.args | views::transform(&Expr::extent) | to_vector, expr.ops);
}

/// `7 >= 1`, where the deck has a card named 7.
void check_card_number(NodeContext const& node) {
  Expr const& expr = node.expr;
  bool const has_sign = expr.kind == Expr::Kind::Prefix && is_operation(expr, {Op::Add, Op::Subtract});
  Expr const& digits = has_sign ? expr.args.front() : expr;
  if (!is_written(digits) || expr.extent.empty()) return;
  // check_number_in_logic has more to offer for a number that stands as a condition.
  if (!has_sign && node.outer != nullptr && is_operation(node.outer->expr, {Op::And, Op::Or, Op::Not})) return;
  std::string const name = fmt::format("{}{}", has_sign ? symbol_of(expr.ops.front().kind) : "", digits.number);
  bool const sign_outside = node.outer != nullptr && node.outer->expr.kind == Expr::Kind::Prefix;
  if (!node.settings.deck().knows(name) || expr.extent.bracketed() || is_beside_name(node)) return;
  if (sign_outside && node.outer->expr.extent.bracketed()) return;
  refuse_ambiguous(expr.extent,
                   {{fmt::format("\"{}\"", name), "for the card"}, {fmt::format("({})", name), "for the number"}});
}

}  // namespace cards
