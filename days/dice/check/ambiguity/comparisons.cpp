// Comparisons that could be about each die or about the total, or that only look like a range.
#include <fmt/ranges.h>

#include <set>

#include "node_context.hpp"

namespace dice {

using namespace tabletop;

namespace {

bool is_braces(Expr const& expr) { return expr.kind == NodeKind::Members && expr.args.size() > 1 && !expr.bracketed(); }

/// Two or more like dice, written out, whose successes could be counted: none is kept, dropped or negative.
bool is_countable_pool(Expr const& pool) {
  Expr const* const dice = pool.plain_dice();
  auto const chooses_dice = [](Expr const& part) {
    return part.kind == NodeKind::Modifier && !changes_each_die(part.modifier);
  };
  if (dice == nullptr || std::ranges::any_of(pool.args, chooses_dice)) return false;
  auto const faces = dice->args[1].written_faces();
  return dice->args[0].written_number() >= 2 && faces && faces->low >= 0;
}

/// Games hold the total of two dice against a number that one of them could show, and roll under one with 3d6. But
/// those that roll 2d20 under a number count each die.
bool is_usually_total(Expr const& comparison, Expr const& pool, Condition faces) {
  auto const count = pool.plain_dice()->args[0].written_number();
  Op const symbol = comparison.ops.size() == 1 ? sign_from(pool, comparison) : Op::Equal;
  if (count == 2) return faces != between(1, 20) || !is_less(symbol);
  if (count != 3 || faces != between(1, 6) || is_greater(symbol)) return false;
  std::set<std::optional<bool>> results;
  for (Int total = 3; total <= 18; ++total) results.insert(holds_for(comparison, pool, total));
  return results.size() > 1;
}

/// The ways to count the dice of a pool that compare so with a target.
Offers counts_of_successes(NodeContext const& node, std::string const& pool, Op symbol, std::string const& target) {
  if (symbol == Op::Unequal) return {node.counting(fmt::format("count({} != {})", pool, target), "successes")};
  auto const counted = [&](std::string_view sign) {
    return node.counting(fmt::format("{}cs{}{}", pool, sign, target), "successes");
  };
  Offers offers{counted(symbol == Op::Equal ? "=" : symbol_of(symbol))};
  if (symbol == Op::Less || symbol == Op::Greater) {
    offers.push_back({counted(fmt::format("{}=", symbol)).spelling, "to include that number too, as Roll20 does"});
  }
  return offers;
}

/// `{3d20+5}`, in which Roll20 looks at each die by itself.
bool is_sum_in_braces(Expr const& expr) {
  if (expr.kind != NodeKind::Members || expr.args.size() != 1 || expr.bracketed()) return false;
  Expr const& sum = expr.args[0];
  auto const terms = sum.kind == NodeKind::Sum ? std::span{sum.args} : std::span{&sum, 1};
  auto const is_dice = [](Expr const& term) { return term.plain_dice() != nullptr && !term.counts_successes(); };
  auto const are_several = [&](Expr const& term) { return is_dice(term) && term.traits.pool; };
  return std::ranges::count_if(terms, is_dice) > 1 || std::ranges::any_of(terms, are_several);
}

/// Adding 5 to each die is taking 5 from the target. There is no such reading if anything else is random.
Offers counts_in_braces(NodeContext const& node) {
  Expr const& comparison = node.expr;
  if (comparison.ops.size() != 1 || !is_sum_in_braces(comparison.args[0]) || comparison.args[1].traits.random) {
    return {};
  }
  Expr const& sum = comparison.args[0].args[0];
  auto const terms = sum.kind == NodeKind::Sum ? std::span{sum.args} : std::span{&sum, 1};
  std::vector<std::string> dice;
  std::string target = comparison.args[1].extent.text();
  for (std::size_t i = 0; i < terms.size(); ++i) {
    bool const added = i == 0 || sum.ops[i - 1] == Op::Add;
    if (!terms[i].traits.random) {
      target += fmt::format(" {} {}", added ? '-' : '+', terms[i].extent.text());
    } else if (added && terms[i].plain_dice() != nullptr) {
      dice.push_back(terms[i].extent.text());
    } else {
      return {};
    }
  }
  std::string const pool = dice.size() == 1 ? dice[0] : fmt::format("({})", fmt::join(dice, " ++ "));
  return counts_of_successes(node, pool, comparison.ops[0].kind, fmt::format("({})", target));
}

/// The text of the comparison, with each pool in it added up.
std::string of_totals(Expr const& comparison, bool (*is_pool)(Expr const&)) {
  auto const total = [&](Expr const& side) {
    return is_pool(side) ? fmt::format("sum({})", side.extent.bare()) : side.extent.text();
  };
  std::string text = total(comparison.args[0]);
  for (std::size_t i = 1; i < comparison.args.size(); ++i) {
    text += fmt::format(" {} {}", comparison.ops.empty() ? "in" : symbol_of(comparison.ops[i - 1].kind),
                        total(comparison.args[i]));
  }
  return text;
}

/// The comparison in a form that `count` takes, if there is one.
std::optional<std::string> countable(Expr const& comparison, bool (*is_pool)(Expr const&)) {
  auto const& [sides, ops] = std::tie(comparison.args, comparison.ops);
  bool const between_two = ops.size() == 2 && is_pool(sides[1]) && std::ranges::all_of(ops, is_less, &OpToken::kind);
  if (between_two || (ops.size() <= 1 && is_pool(sides[0]))) return comparison.extent.bare();
  if (ops.size() != 1) return std::nullopt;
  return fmt::format("{} {} {}", sides[1].extent.text(), mirrored(ops[0].kind), sides[0].extent.text());
}

/// The choice that a roll comes to, through arithmetic, bindings and names. Otherwise null.
Expr const* choice_in(Expr const& roll, Lookup const& lookup, bool through_names = true) {
  if (!roll.traits.random) return nullptr;
  if (roll.is(Takes::Options)) return roll.traits.large ? &roll : nullptr;
  if (roll.kind == NodeKind::Let) return choice_in(roll.args[1], lookup, through_names);
  if (Definition const* const named =
          through_names && (roll.kind == NodeKind::Global || roll.kind == NodeKind::Call) ? lookup(roll) : nullptr) {
    return choice_in(named->body, lookup, false);
  }
  if (roll.kind != NodeKind::Sum && roll.kind != NodeKind::Product) return nullptr;
  for (Expr const& arg : roll.args) {
    if (Expr const* const found = choice_in(arg, lookup, through_names)) return found;
  }
  return nullptr;
}

}  // namespace

std::vector<Int> written_numbers_in(Expr const& comparison, Expr const& side) {
  std::vector<Int> numbers;
  for (Expr const& part : comparison.args) {
    if (&part == &side) continue;
    if (auto const number = part.written_number()) {
      numbers.push_back(*number);
    } else if (part.kind == NodeKind::List || part.kind == NodeKind::Range) {
      std::ranges::copy(written_numbers_in(part, side), std::back_inserter(numbers));
    }
  }
  return numbers;
}

std::optional<bool> holds_for(Expr const& comparison, Expr const& side, Int value) {
  auto const value_of = [&](Expr const& part) { return &part == &side ? value : part.written_number(); };
  if (comparison.kind == NodeKind::In) {
    bool any = false;
    for (Expr const& member : comparison.args[1].args) {
      bool const is_range = member.kind == NodeKind::Range;
      auto const low = value_of(is_range ? member.args[0] : member);
      auto const high = value_of(is_range ? member.args[1] : member);
      if (!low || !high) return std::nullopt;
      any |= between(*low, *high)(value);
    }
    return any;
  }
  bool all = true;
  for (std::size_t i = 0; i < comparison.ops.size(); ++i) {
    auto const left = value_of(comparison.args[i]);
    auto const right = value_of(comparison.args[i + 1]);
    if (!left || !right) return std::nullopt;
    all &= apply(*left, comparison.ops[i].kind, *right) != 0;
  }
  return all;
}

/// `10d10 >= 7` and `4d6 < 3`: several dice against numbers that one of them could show.
void check_successes_or_total(NodeContext const& node) {
  Expr const& expr = node.expr;
  if (!expr.compares() || node.is_in_call(Takes::TestOfDice) || node.is_in_call(Op::Add)) return;
  auto const pool = std::ranges::find_if(expr.args, is_countable_pool);
  if (pool == expr.args.end() || !holds_for(expr, *pool, 0).has_value()) return;
  Condition const faces = pool->plain_dice()->args[1].written_faces().value_or(Condition{});
  std::vector<Int> const targets = written_numbers_in(expr, *pool);
  if (!std::ranges::all_of(targets, between(0, faces.high)) || is_usually_total(expr, *pool, faces)) return;

  Offers offers;
  if (expr.ops.size() == 1) {
    offers = counts_of_successes(node, pool->extent.text(), sign_from(*pool, expr), std::to_string(targets.front()));
  } else if (auto const test = countable(expr, is_countable_pool)) {
    offers = {node.counting(fmt::format("count({})", *test), "successes")};
  }
  offers.push_back({of_totals(expr, is_countable_pool), "to compare the total"});
  refuse_ambiguous(expr.extent, offers);
}

void check_summed_comparison(NodeContext const& node) {
  Expr const& call = node.expr;
  auto const is_pool = [](Expr const& side) { return side.traits.pool; };
  if (!call.is(Op::Add) || call.args.size() != 1 || !call.args[0].compares()) return;
  if (std::ranges::none_of(call.args[0].args, is_pool)) return;
  Offers offers{{node.enclosed(of_totals(call.args[0], is_pool)), "to compare the total"}};
  if (auto const test = countable(call.args[0], is_pool)) {
    offers.insert(offers.begin(), node.counting(fmt::format("count({})", *test), "dice that pass"));
  }
  refuse_ambiguous(call.extent, offers);
}

/// `2d6 == 7 or 11`.
void check_number_in_logic(NodeContext const& node) {
  Expr const& expr = node.expr;
  for (std::size_t i = 1; expr.kind == NodeKind::Logic && i < expr.args.size(); ++i) {
    if (expr.args[i].kind != NodeKind::Number || expr.args[i].number < 2 || !expr.args[i - 1].compares()) continue;
    expr.args[i].place.fail("a bare number is no condition; several values go in a set, as in 2d6 in {7, 11}");
  }
}

/// `2d6 == 6-8`, `d20 in {2-4}` and `3d6 >= 9 <= 12`.
void check_ranges(NodeContext const& node) {
  Expr const& expr = node.expr;
  if (expr.kind != NodeKind::Compare && expr.kind != NodeKind::List && expr.kind != NodeKind::Weighted) return;
  refuse_false_ranges(expr.extent, expr.args | views::transform(&Expr::extent) | to_vector, expr.ops,
                      node.is_in_call(Takes::TestOfDice));
}

/// Braces are a pool, and so beside a comparison they would be one total: `{1,2}` would be 3.
void check_compared_braces(NodeContext const& node) {
  Expr const& expr = node.expr;
  if (!expr.compares() || node.is_in_call(Op::Add)) return;
  auto const is_number = [](Expr const& member) { return !member.traits.random; };
  Expr const& last = expr.args.back();
  bool const counted = node.is_in_call(Takes::TestOfDice);
  Offers offers;
  if (expr.ops.size() == 1 && is_braces(last) && std::ranges::all_of(last.args, is_number)) {
    offers.push_back(offer_membership(expr.args[0].extent, expr.ops[0].kind, last.extent.bare(), counted));
    std::string const total = fmt::format("sum({})", last.extent.bare());
    offers.push_back({expr.extent.replacing({{last.extent, total}}), "to compare with their total"});
    if (counted || !is_braces(expr.args[0])) refuse_ambiguous(expr.extent, offers);
  }
  if (!counted && std::ranges::any_of(expr.args, is_sum_in_braces)) {
    offers = counts_in_braces(node);
    offers.push_back({of_totals(expr, is_sum_in_braces), "to compare the total"});
    refuse_ambiguous(expr.extent, offers);
  }
  if (counted || std::ranges::none_of(expr.args, is_braces)) return;
  offers = {{of_totals(expr, is_braces), "to compare the total"}};
  if (auto const test = countable(expr, is_braces); test && !(is_braces(expr.args[0]) && is_braces(last))) {
    offers.insert(offers.begin(), node.counting(fmt::format("count({})", *test), "members that pass"));
  }
  refuse_ambiguous(expr.extent, offers);
}

/// `choose_max(d12, 2d6) >= 11` would pick by the means, although the d12 has the better chance of an 11.
void check_compared_choice(NodeContext const& node) {
  Expr const& expr = node.expr;
  if (!expr.compares() || node.is_in_call(Takes::TestOfDice)) return;
  for (Expr const& side : expr.args) {
    Expr const* const choice = choice_in(side, node.lookup);
    if (choice == nullptr) continue;
    Offers offers;
    if (choice == choice_in(side, node.lookup, false)) {
      auto const compared = [&](Expr const& arg) {
        Expr const& option = arg.kind == NodeKind::Loop ? arg.args[1] : arg;
        bool const is_one_piece = option.ops.empty() && option.kind != NodeKind::If && option.binds.empty();
        std::string const text = is_one_piece ? option.extent.text() : fmt::format("({})", option.extent.bare());
        return std::pair{option.extent.outer(), expr.extent.replacing({{choice->extent, text}})};
      };
      offers.push_back({choice->extent.replacing(choice->args | views::transform(compared) | to_vector),
                        "to choose by that chance"});
    }
    std::string const name = unused_name("x", node);
    std::string const rest = expr.extent.replacing({{side.extent.outer(), name}});
    offers.push_back({node.enclosed(fmt::format("{} <- {}; {}", name, side.extent.text(), rest)),
                      "to choose by the means, and then compare"});
    refuse_ambiguous(expr.extent, offers, "compares a choice, which goes by the means unless each option is compared");
  }
}

}  // namespace dice
