// Comparisons that could be about each die or about the total, or that only look like a range.
#include <fmt/ranges.h>

#include "spot.hpp"

namespace dice {

using namespace tabletop;

namespace {

bool compares(Expr const& expr) { return expr.form == Form::Compare || expr.form == Form::In; }
bool is_braces(Expr const& expr) { return expr.form == Form::Members && expr.args.size() > 1 && !expr.bracketed(); }

/// `10d10 >= 7`: three or more dice against a number that one of them could show.
bool looks_like_successes(Expr const& pool, std::string_view symbol, Expr const& target) {
  Expr const* const dice = pool.plain_dice();
  if (dice == nullptr || !symbol.starts_with('>') || target.form != Form::Number) return false;
  auto const chooses_dice = [](Expr const& part) {
    return part.form == Form::Modifier && !changes_each_die(part.modifier);
  };
  auto const faces = dice->args[1].written_faces();
  return dice->args[0].written_number() >= 3 && std::ranges::none_of(pool.args, chooses_dice) && faces &&
         faces->low >= 0 && target.number <= faces->high;
}

/// The same comparison, with each pool in it added up.
std::string of_totals(Expr const& comparison, bool (*is_pool)(Expr const&)) {
  std::vector<std::pair<Extent, std::string>> sums;
  for (Expr const& side : comparison.args) {
    if (is_pool(side)) sums.emplace_back(side.extent.outer(), fmt::format("sum({})", side.extent.bare()));
  }
  return comparison.extent.replacing(sums);
}

/// The same comparison in a form that `count` takes, if there is one.
std::optional<std::string> countable(Expr const& comparison, bool (*is_pool)(Expr const&)) {
  auto const& [sides, ops] = std::tie(comparison.args, comparison.ops);
  auto const rising = [](Operator const& op) { return op.symbol.starts_with('<'); };
  bool const between_two = ops.size() == 2 && is_pool(sides[1]) && std::ranges::all_of(ops, rising);
  if (between_two || (ops.size() <= 1 && is_pool(sides[0]))) return comparison.extent.bare();
  if (ops.size() != 1) return std::nullopt;
  return fmt::format("{} {} {}", sides[1].extent.text(), mirrored(ops[0].symbol), sides[0].extent.text());
}

/// The choice that a roll comes to, through arithmetic, bindings and names. Otherwise null.
Expr const* choice_in(Expr const& roll, Lookup const& lookup, bool through_names = true) {
  if (!roll.traits.random) return nullptr;
  if (roll.is(Role::Chooses)) return roll.traits.large ? &roll : nullptr;
  if (roll.form == Form::Let) return choice_in(roll.args[1], lookup, through_names);
  if (Definition const* const named =
          through_names && (roll.form == Form::Global || roll.form == Form::Call) ? lookup(roll) : nullptr) {
    return choice_in(named->body, lookup, false);
  }
  if (roll.form != Form::Sum && roll.form != Form::Product) return nullptr;
  for (Expr const& arg : roll.args) {
    if (Expr const* const found = choice_in(arg, lookup, through_names)) return found;
  }
  return nullptr;
}

}  // namespace

void check_successes_or_total(Spot const& spot) {
  Expr const& expr = spot.expr;
  if (expr.form != Form::Compare || spot.is_in("count") || spot.is_in("sum")) return;
  if (expr.ops.size() > 1 || !looks_like_successes(expr.args[0], expr.ops[0].symbol, expr.args[1])) return;
  std::string const count =
      fmt::format("{}cs{}{}", expr.args[0].extent.text(), expr.ops[0].symbol, expr.args[1].number);
  refuse_doubtful(expr.extent,
                  {spot.counting(count, "successes"),
                   {fmt::format("sum({}) {} {}", expr.args[0].extent.bare(), expr.ops[0].symbol, expr.args[1].number),
                    "to compare the total"}});
}

void check_summed_comparison(Spot const& spot) {
  Expr const& call = spot.expr;
  auto const is_pool = [](Expr const& side) { return side.traits.pool; };
  if (!call.is("sum") || call.args.size() != 1 || !compares(call.args[0])) return;
  if (std::ranges::none_of(call.args[0].args, is_pool)) return;
  Offers offers{{spot.enclosed(of_totals(call.args[0], is_pool)), "to compare the total"}};
  if (auto const test = countable(call.args[0], is_pool)) {
    offers.insert(offers.begin(), spot.counting(fmt::format("count({})", *test), "dice that pass"));
  }
  refuse_doubtful(call.extent, offers);
}

/// `2d6 == 6-8`, `d20 in {2-4}` and `3d6 >= 9 <= 12`.
void check_ranges(Spot const& spot) {
  Expr const& expr = spot.expr;
  if (expr.form != Form::Compare && expr.form != Form::List && expr.form != Form::Weighted) return;
  refuse_false_ranges(expr.extent, expr.args | views::transform(&Expr::extent) | to_vector, expr.ops,
                      spot.is_in("count"));
}

/// Braces are a pool, and so beside a comparison they would be one total: `{1,2}` would be 3.
void check_compared_braces(Spot const& spot) {
  Expr const& expr = spot.expr;
  if (!compares(expr) || spot.is_in("sum")) return;
  auto const is_number = [](Expr const& member) { return !member.traits.random; };
  Expr const& last = expr.args.back();
  bool const counted = spot.is_in("count");
  Offers offers;
  if (expr.ops.size() == 1 && is_braces(last) && std::ranges::all_of(last.args, is_number)) {
    offers.push_back(offer_membership(expr.args[0].extent, expr.ops[0].symbol, last.extent.bare(), counted));
    std::string const total = fmt::format("sum({})", last.extent.bare());
    offers.push_back({expr.extent.replacing({{last.extent, total}}), "to compare with their total"});
    if (counted || !is_braces(expr.args[0])) refuse_doubtful(expr.extent, offers);
  }
  if (counted || std::ranges::none_of(expr.args, is_braces)) return;
  offers = {{of_totals(expr, is_braces), "to compare the total"}};
  if (auto const test = countable(expr, is_braces); test && !(is_braces(expr.args[0]) && is_braces(last))) {
    offers.insert(offers.begin(), spot.counting(fmt::format("count({})", *test), "members that pass"));
  }
  refuse_doubtful(expr.extent, offers);
}

/// `choose_max(d12, 2d6) >= 11` would pick by the means, although the d12 has the better chance of an 11.
void check_compared_choice(Spot const& spot) {
  Expr const& expr = spot.expr;
  if (!compares(expr) || spot.is_in("count")) return;
  for (Expr const& side : expr.args) {
    Expr const* const choice = choice_in(side, spot.lookup);
    if (choice == nullptr) continue;
    Offers offers;
    if (choice == choice_in(side, spot.lookup, false)) {
      auto const compared = [&](Expr const& arg) {
        Expr const& option = arg.form == Form::Loop ? arg.args[1] : arg;
        bool const is_one_piece = option.ops.empty() && option.form != Form::If && option.binds.empty();
        std::string const text = is_one_piece ? option.extent.text() : fmt::format("({})", option.extent.bare());
        return std::pair{option.extent.outer(), expr.extent.replacing({{choice->extent, text}})};
      };
      offers.push_back({choice->extent.replacing(choice->args | views::transform(compared) | to_vector),
                        "to choose by that chance"});
    }
    std::string const name = unused_name("x", expr);
    std::string const rest = expr.extent.replacing({{side.extent.outer(), name}});
    offers.push_back({spot.enclosed(fmt::format("{} <- {}; {}", name, side.extent.text(), rest)),
                      "to choose by the means, and then compare"});
    refuse_doubtful(expr.extent, offers, "compares a choice, which goes by the means unless each option is compared");
  }
}

}  // namespace dice
