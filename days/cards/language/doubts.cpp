#include "doubts.hpp"

#include <numeric>

#include "spot.hpp"

namespace cards {

using namespace tabletop;

namespace {

constexpr Int poker_hand = 5;

/// A number that divides every value of the quantity. On the way, it adds the divisions that can leave a remainder.
Int common_factor(Quantity const& quantity, Meanings& meanings) {
  if (quantity.form == Quantity::Form::Number) return quantity.number;
  auto const factors =
      quantity.args | views::transform([&](Quantity const& arg) { return common_factor(arg, meanings); }) | to_vector;
  if (quantity.form != Quantity::Form::Chain) return 1;
  Int factor = factors.front();
  for (std::size_t i = 1; i < factors.size(); ++i) {
    auto const& [symbol, place] = quantity.ops[i - 1];
    bool const divides = quantity.args[i].form == Quantity::Form::Number && factors[i] > 0 && factor % factors[i] == 0;
    if (symbol == "/" && !divides) meanings.rounding.insert(Meanings::key(place));
    if (symbol == "+" || symbol == "-") {
      factor = std::gcd(factor, factors[i]);
    } else if (symbol == "/" && divides) {
      factor /= factors[i];
    } else if (symbol != "*" || __builtin_mul_overflow(factor, factors[i], &factor)) {
      factor = 1;
    }
  }
  return factor;
}

Meanings meanings_in(Script const& script) {
  Meanings meanings;
  script.for_each_part([&](Quantity const& part) {
    if (part.ops.empty()) meanings.words.emplace(Meanings::key(part.place), &part);
  });
  if (!script.figure) return meanings;
  any_node(*script.figure, [&](Quantity const& part) {
    for (Operator const& op : part.ops) meanings.exact.insert(Meanings::key(op.place));
    return false;
  });
  for (Quantity const& averaged : script.asked) common_factor(averaged, meanings);
  return meanings;
}

bool is_call_of(Spot const* spot, std::string_view name) {
  return spot != nullptr && spot->expr.form == Expr::Form::Call && key_of(spot->expr.text) == name;
}

/// `land / size >= 1/2`, whose right side would be 0.
void check_fraction(Spot const& spot) {
  Expr const& expr = spot.expr;
  if (!is_operation(expr, {"/"}) || spot.meanings.exact.contains(Meanings::key(expr.ops[0].place))) return;
  Expr const& top = expr.args[0];
  Expr const& bottom = expr.args[1];
  if (top.form != Expr::Form::Number || bottom.form != Expr::Form::Number) return;
  if (bottom.number == 0 || top.number % bottom.number == 0) return;
  if (expr.args.size() == 2 && (is_call_of(spot.outer, "floor") || is_call_of(spot.outer, "ceil"))) return;

  Extent const fraction{top.extent, bottom.extent};
  Offer const rounded{fmt::format("floor({})", fraction.bare()), "to round it down"};
  constexpr std::string_view problem = "has a fraction, but a hand has only whole numbers";
  Expr const* const whole = spot.outer != nullptr ? &spot.outer->expr : nullptr;
  if (whole == nullptr || !is_comparison(*whole) || whole->args.size() + expr.args.size() != 4) {
    refuse_doubtful(fraction, {rounded}, problem);
  }
  bool const first = &expr == whole->args.data();
  Expr const& other = whole->args[first ? 1 : 0];
  bool const is_ratio = is_operation(other, {"/"}) && other.args.size() == 2;
  std::string const left = is_ratio            ? other.args[0].extent.text()
                           : other.ops.empty() ? other.extent.text()
                                               : fmt::format("({})", other.extent.bare());
  std::string right = is_ratio ? other.args[1].extent.text() : top.extent.text();
  if (is_ratio && top.number != 1) right = fmt::format("{} * {}", top.number, right);
  std::string_view const symbol = first ? mirrored(whole->ops[0].symbol) : whole->ops[0].symbol;
  refuse_doubtful(whole->extent,
                  {{fmt::format("{} * {} {} {}", bottom.number, left, symbol, right), "to compare exactly"},
                   {whole->extent.replacing({{fraction, rounded.spelling}}), rounded.meaning}},
                  problem);
}

/// `mean(land / 7)`, which would round in each hand before the mean is taken.
void check_rounded_mean(Spot const& spot) {
  Expr const& expr = spot.expr;
  auto const rounds = [&](Operator const& op) { return spot.meanings.rounding.contains(Meanings::key(op.place)); };
  auto const at = static_cast<std::size_t>(std::ranges::find_if(expr.ops, rounds) - expr.ops.begin());
  if (at == expr.ops.size()) return;
  Extent const division{expr.args.front().extent, expr.args[at + 1].extent};
  bool const is_whole = is_call_of(spot.outer, "mean") && at + 1 == expr.ops.size();
  Extent const& text = is_whole ? spot.outer->expr.extent : division;
  Offers offers;
  if (is_whole && expr.args.back().form == Expr::Form::Number) {
    Extent const top{expr.args.front().extent, expr.args[at].extent};
    std::string const ratio = fmt::format("mean({}) / {}", top.bare(), expr.args.back().number);
    offers.push_back({spot.outer->outer == nullptr ? ratio : fmt::format("({})", ratio), "for the exact ratio"});
  }
  for (auto const& [word, way] : {std::pair{"floor", "down"}, {"ceil", "up"}}) {
    offers.push_back({text.replacing({{division, fmt::format("{}({})", word, division.bare())}}),
                      fmt::format("to round {} in each hand", way)});
  }
  refuse_doubtful(text, offers);
}

Offers ace_lines() {
  return {{"", "for 10-J-Q-K-A only", "ace high"},
          {"", "for A-2-3-4-5 only", "ace low"},
          {"", "for either, as in poker", "ace both"}};
}

bool ace_is_in_doubt(Settings const& settings) {
  auto const is_ace = [](Table::Stock const& kind) { return kind.card.rank == Rank::Ace && kind.copies > kind.seen; };
  return !settings.ace() && std::ranges::any_of(settings.table().kinds(), is_ace);
}

/// To a poker player, a flush is any five cards of a suit, and A-2-3-4-5 is a straight.
void check_pattern(Spot const& spot) {
  auto const may_have = [&](Pattern pattern, Int cards) {
    return spot.expr.is_name() &&
           spot.means([&](Quantity const& word) { return word.is(pattern) && word.holding.most >= cards; });
  };
  bool const straight = may_have(Pattern::Straight, poker_hand + 1);
  if (straight || may_have(Pattern::Flush, poker_hand + 1)) {
    bool const stands_alone = spot.outer == nullptr || is_operation(spot.outer->expr, {"and", "or", "not"});
    auto const enclosed = [&](std::string const& text) { return stands_alone ? text : fmt::format("({})", text); };
    std::string const longest = straight ? "longest_run" : "longest_suit";
    std::string const ace = straight && ace_is_in_doubt(spot.settings) ? "ace both" : "";
    Offers offers{{enclosed(longest + " >= 5"), "for any five cards", ace},
                  {enclosed(longest + " == size"), "for the whole hand", ace}};
    if (!spot.means([](Quantity const& word) { return word.holding.fewest < poker_hand; })) {
      offers.insert(offers.begin(), {enclosed(fmt::format("poker == \"{}\"", straight ? "straight" : "flush")),
                                     "for the best poker hand"});
    }
    refuse_doubtful(spot.expr.extent, offers, "is ambiguous on more than five cards");
  }
  if ((may_have(Pattern::Straight, poker_hand) || may_have(Pattern::LongestRun, poker_hand)) &&
      ace_is_in_doubt(spot.settings)) {
    refuse_doubtful(spot.expr.extent, ace_lines(), "depends on where the ace stands");
  }
}

/// Whether the word itself, or the let that it names, asks about a hand that is sure to be empty.
bool judges_empty_hand(Spot const& spot) {
  auto const is_empty = [](Quantity const& word) {
    using enum Quantity::Form;
    bool const judges =
        word.form == Count || word.form == Size || word.form == Pattern || word.form == Highest || word.form == Lowest;
    return judges && word.holding.is_hand() && word.holding.most == 0;
  };
  if (!spot.expr.is_name() && spot.expr.form != Expr::Form::Call) return false;
  if (spot.means(is_empty)) return true;
  Let const* const let = spot.settings.lets().find(spot.expr);
  auto const anywhere = [&](auto const& self, Expr const& part) -> bool {
    auto const in_arg = [&](Expr const& arg) { return self(self, arg); };
    return part.form != Expr::Form::OfPile &&
           (judges_empty_hand(spot.at(part)) || std::ranges::any_of(part.args, in_arg));
  };
  return let != nullptr && std::ranges::count(spot.script.texts, &let->body) > 0 && anywhere(anywhere, let->body);
}

/// `deal 13 as north: spades >= 5`.
void check_empty_hand(Spot const& spot) {
  if (spot.expr.form == Expr::Form::OfPile) return;
  if (judges_empty_hand(spot)) {
    Offers offers;
    for (Script::Move const& move : spot.script.moves) {
      if (!move.step->pile) continue;
      std::string const& pile = move.step->pile->text;
      bool const is_word = leading_word(key_of(pile)) == key_of(pile);
      offers.push_back(
          {fmt::format(fmt::runtime(is_word ? "{}.{}" : "\"{}\".{}"), pile, spot.expr.extent.bare()), "for that pile"});
    }
    refuse_doubtful(spot.expr.extent, offers,
                    "asks about the hand, which is empty, since dealt cards do not go into it");
  }
  for (Expr const& arg : spot.expr.args) check_empty_hand(spot.at(arg));
}

constexpr std::array checks{check_number_in_logic, check_counted_condition, check_shared_comparison, check_ranges,
                            check_card_number,     check_fraction,          check_rounded_mean,      check_pattern};

/// The parts come before the whole, so that no spelling that is offered has doubtful text inside it.
void check_all(Spot const& spot) {
  bool const is_logic = is_operation(spot.expr, {"and", "or", "not"});
  for (Expr const& arg : spot.expr.args) {
    if (!is_logic || arg.form != Expr::Form::Number) check_all(spot.at(arg));
  }
  for (auto const check : checks) check(spot);
}

}  // namespace

void refuse_doubts(Script const& script, Settings const& settings) {
  Meanings const meanings = meanings_in(script);
  for (Expr const* const text : script.texts) check_all({*text, nullptr, script, settings, meanings});
  auto const only_deals = [](Script::Move const& move) { return move.step->verb != Verb::Draw; };
  if (!std::ranges::all_of(script.moves, only_deals)) return;
  for (Expr const* const text : script.questions) check_empty_hand({*text, nullptr, script, settings, meanings});
}

void refuse_doubtful_score(Hand const& hand, Extent const& text, Settings const& settings) {
  auto const score = [&](Ace ace) { return score_hand(hand, ace, settings.table().lowest()); };
  if (std::ssize(hand) < poker_hand || settings.ace() || score(Ace::High) == score(Ace::Low)) return;
  refuse_doubtful(text, ace_lines(), "depends on where the ace stands");
}

}  // namespace cards
