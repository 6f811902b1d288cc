#include "resolver.hpp"

#include <tabletop/spelling.hpp>
#include <tabletop/text.hpp>

#include "cards/count/patterns.hpp"
#include "cards/parse/foreign_spellings.hpp"
#include "quantities.hpp"

#include <tabletop/cost.hpp>

namespace cards {

using namespace tabletop;

namespace {

constexpr auto patterns_by_word = std::to_array<std::pair<std::string_view, Pattern>>({
    {"largest_set", Pattern::LargestSet},
    {"longest_run", Pattern::LongestRun},
    {"longest_suit", Pattern::LongestSuit},
    {"straight", Pattern::Straight},
    {"flush", Pattern::Flush},
    {"poker", Pattern::Poker},
});

struct Function {
  std::string_view name;
  Quantity::Kind kind;
  std::size_t fewest, most;
  std::string_view example;
};

constexpr std::size_t any_number = std::numeric_limits<std::size_t>::max();
constexpr auto functions = std::to_array<Function>({
    {"min", Quantity::Kind::Chain, 2, any_number, "min(land, 4); for the least of the cards, use lowest"},
    {"max", Quantity::Kind::Chain, 2, any_number, "max(hearts, spades); for the greatest of the cards, use highest"},
    {"highest", Quantity::Kind::Highest, 1, 2, "highest(cost) or highest(cost, 2)"},
    {"lowest", Quantity::Kind::Lowest, 1, 2, "lowest(cost) or lowest(cost, 2)"},
    {"shape", Quantity::Kind::Shape, 2, any_number, "shape(red, green, blue)"},
    {"mean", Quantity::Kind::Mean, 1, 1, "mean(land)"},
    {"floor", Quantity::Kind::Chain, 1, 1, "floor(land / 2)"},
    {"ceil", Quantity::Kind::Chain, 1, 1, "ceil(land / 2)"},
    {"table", Quantity::Kind::If, 2, any_number, "table(land, 0..1 -> 0, else -> 1)"},
    {"covers", Quantity::Kind::Chain, 1, any_number, "covers(2 white, 2 blue)"},
    {"cribbage", Quantity::Kind::Pattern, 1, 1, "cribbage(cut), after 'deal 1 as cut'"},
});

}  // namespace

std::vector<std::string> pattern_words() {
  auto words = patterns_by_word | views::keys | ranges::to<std::vector<std::string>>;
  words.emplace_back("shape");
  return words;
}

Quantity Resolver::question(Expr const& expr) {
  script_->texts.push_back(&expr);
  return anything({&expr});
}

Quantity Resolver::number(Expr const& expr) { return as_number(question(expr)); }
Quantity Resolver::condition(Expr const& expr) { return as_condition(number(expr)); }
Quantity Resolver::number(Bound bound) { return as_number(anything(bound)); }
Quantity Resolver::condition(Bound bound) { return as_condition(number(bound)); }

Quantity Resolver::pattern(Pattern pattern, Place place) const {
  Quantity quantity{Quantity::Kind::Pattern, place, judged_};
  quantity.pattern = pattern;
  quantity.is_condition = pattern == Pattern::Straight || pattern == Pattern::Flush;
  if (pattern == Pattern::Poker) quantity.names = poker_names(deck_->ranks());
  return quantity;
}

void Resolver::require_playing_cards(Place place, std::string_view what) const {
  if (deck_->standard()) return;
  place.fail(fmt::format(
      "{} is a question about playing cards; ask about this deck's names, or write 'deck standard' first", what));
}

Quantity Resolver::anything(Bound bound) {
  Expr const& expr = *bound.expr;
  cost::descend();
  cost::allocate(4);
  cost::visit(expr.text.size());
  if (auto const meant = scopes_.expand(bound)) return anything(*meant);
  switch (expr.kind) {
    case Expr::Kind::Number: return constant(expr.number, expr.place);
    case Expr::Kind::Call: return call(bound);
    case Expr::Kind::OfPile: return of_pile(bound);
    case Expr::Kind::Prefix: return prefixed(bound);
    case Expr::Kind::Infix: return chained(bound);
    case Expr::Kind::If: return conditional(bound);
    case Expr::Kind::In: return membership(bound);
    case Expr::Kind::Table: return rows(bound);
    case Expr::Kind::Need: expr.place.fail("a let of this name hides the built-in one, and takes only expressions");
    default: return named(expr);
  }
}

Quantity Resolver::named(Expr const& expr) const {
  Name const& name = expr;
  std::vector<std::string> other_names;
  if (!deck_->knows(name.text)) {  // a deck may have a card of any name
    std::string const key = key_of(name.text);
    if (auto known = expr.kind == Expr::Kind::Word ? built_in(key, name) : std::nullopt) return std::move(*known);
    if (piles_.contains(key)) {
      name.place.fail(fmt::format("{} is a pile; ask about it with a dot and a name, or .size", quote(name.text)));
    }
    other_names = lets_->names_near(key);
    other_names.insert(other_names.end(), {"size", "mulligans"});
    if (deck_->standard()) {
      if (auto const advice = foreign_advice(name.place); !advice.empty()) {
        name.place.fail(fmt::format("unknown name {}; {}", quote(name.text), advice));
      }
      std::ranges::move(pattern_words(), std::back_inserter(other_names));
      other_names.insert(other_names.end(), {"pips", "hcp"});
    }
  }
  Quantity count{Quantity::Kind::Count, name.place, judged_};
  count.cards = deck_->members(name, std::move(other_names));
  return count;
}

std::optional<Quantity> Resolver::built_in(std::string const& word, Name const& name) const {
  if (word == "size") return Quantity{Quantity::Kind::Size, name.place, judged_};
  if (word == "mulligans") return Quantity{Quantity::Kind::Mulligans, name.place};
  if ((word == "pips" || word == "hcp") && deck_->standard()) return points(word, name.place);
  auto const* const known = find_row(patterns_by_word, word, [](auto const& entry) { return entry.first; });
  if (known == nullptr && word != "shape") return std::nullopt;

  require_playing_cards(name.place, quote(word));
  if (word == "poker" && valuing_card_) name.place.fail("poker takes five cards or more; value a card by its rank");
  if (word != "shape") return pattern(known->second, name.place);
  Quantity shape{Quantity::Kind::Shape, name.place};
  for (auto const suit : {Pattern::LongestSuit, Pattern::Suit2, Pattern::Suit3, Pattern::Suit4}) {
    shape.args.push_back(pattern(suit, name.place));
  }
  return shape;
}

Quantity Resolver::call(Bound bound) {
  auto const& [text, place] = Name{*bound.expr};
  std::size_t const given = bound.expr->args.size();
  auto const* const function = find_row(functions, key_of(text), &Function::name);
  if (function == nullptr) {
    if (deck_->knows(text)) place.fail(fmt::format("{} counts cards; to multiply, write '*'", quote(text)));
    std::vector<std::string> known = lets_->names_near(text);
    for (Function const& other : functions) known.emplace_back(other.name);
    place.fail(unknown_name(text, known, "define it with let"));
  }
  if (given < function->fewest || given > function->most) {
    place.fail(fmt::format("wrong number of arguments; write it like {}", function->example));
  }

  if (function->name == "floor" || function->name == "ceil") return rounded(bound.arg(0), function->name);
  if (function->name == "table") bound.expr->args[1].place.fail("a row needs an arrow, as in 2..4 -> 1");
  if (function->name == "covers") return covers(bound);
  if (function->name == "cribbage") return cribbage(bound);

  bool const values_cards = function->kind == Quantity::Kind::Highest || function->kind == Quantity::Kind::Lowest;
  Quantity result{function->kind, place, judged_};
  for (std::size_t i = 0; i < given; ++i) {
    bool const outer = std::exchange(valuing_card_, valuing_card_ || (values_cards && i == 0));
    result.args.push_back(number(bound.arg(i)));
    valuing_card_ = outer;
    if (i > 0 && function->kind == Quantity::Kind::Chain) result.ops.push_back({function->name, place});
  }
  if (values_cards) result.cards.assign(from_outside_.begin(), from_outside_.end());
  if (values_cards && given == 1) result.args.push_back(constant(1, place));
  return result;
}

Quantity Resolver::rounded(Bound division, std::string_view way) {
  Quantity result = number(division);
  if (result.ops.empty() || result.ops.back().symbol != "/") {
    result.place.fail(fmt::format("{0} takes only a division, as in {0}(land / 2); move the rest outside it", way));
  }
  result.ops.back().symbol = "floor";
  if (way == "floor") return result;
  // Rounding up is rounding the negative down.
  Operator const times{"*", result.place};
  result.ops.insert(result.ops.end() - 1, times);
  result.args.insert(result.args.end() - 1, constant(-1, times.place));
  return joined(std::move(result), times, constant(-1, times.place));
}

Quantity Resolver::prefixed(Bound bound) {
  Operator const op = bound.expr->ops.front();
  if (op.symbol == "not") return joined(condition(bound.arg(0)), {"==", op.place}, constant(0, op.place));
  return arithmetic(constant(0, op.place), op, anything(bound.arg(0)));
}

Quantity Resolver::chained(Bound bound) {
  auto const& ops = bound.expr->ops;
  std::string_view const symbol = ops.front().symbol;
  std::optional<Quantity> result;
  if (symbol == "and" || symbol == "or") {
    for (std::size_t i = 0; i <= ops.size(); ++i) join_on(result, symbol, condition(bound.arg(i)));
  } else if (std::string_view{"+-*/%"}.find(symbol) != std::string_view::npos) {
    result = anything(bound.arg(0));
    for (std::size_t i = 0; i < ops.size(); ++i) {
      result = arithmetic(std::move(*result), ops[i], anything(bound.arg(i + 1)));
    }
  } else {
    for (std::size_t i = 0; i < ops.size(); ++i) {
      join_on(result, "and", compared(bound.arg(i), ops[i], bound.arg(i + 1)));
    }
  }
  return std::move(*result);
}

Quantity Resolver::conditional(Bound bound) {
  Quantity result{Quantity::Kind::If, bound.expr->place};
  result.is_condition = true;
  for (std::size_t i = 0; i < bound.expr->args.size(); ++i) {
    bool const is_test = i % 2 == 0 && i + 1 < bound.expr->args.size();
    result.args.push_back(is_test ? condition(bound.arg(i)) : number(bound.arg(i)));
    result.is_condition = result.is_condition && result.args.back().is_condition;
  }
  return result;
}

Quantity Resolver::membership(Bound bound) {
  std::optional<Quantity> any;
  for (std::size_t i = 0; i < bound.expr->args[1].args.size(); ++i) {
    auto [low, high] = compared_with_ends(bound.arg(0), bound.arg(1).arg(i));
    join_on(any, "or", both_ends(std::move(low), std::move(high)));
  }
  return std::move(*any);
}

std::pair<Quantity, std::optional<Quantity>> Resolver::compared_with_ends(Bound value, Bound member) {
  Place const place = member.expr->place;
  if (member.expr->kind != Expr::Kind::Range) return {compared(value, {"==", place}, member), std::nullopt};
  return {compared(value, {">=", place}, member.arg(0)), compared(value, {"<=", place}, member.arg(1))};
}

/// Text in quotes is a card, unless the other side has names, as `poker` does, or is a shape. So that side is read
/// first.
Quantity Resolver::compared(Bound left, Operator op, Bound right) {
  bool const swapped = scopes_.quoted(left) != nullptr;
  Bound const second = swapped ? left : right;
  Quantity first = anything(swapped ? right : left);
  if (first.kind == Quantity::Kind::Shape) return has_shape(std::move(first), op, scopes_.quoted(second));

  if (first.is(Pattern::Poker) && scopes_.quoted(second) == nullptr) {
    if (Quantity other = anything(second); other.is(Pattern::Poker)) {
      return joined(with_kickers(std::move(first)), op, with_kickers(std::move(other)));
    }
  }
  bool const has_names = !first.names.empty();
  Quantity other = has_names ? place_among(first, scopes_.quoted(second), second.expr->place) : number(second);
  first.names.clear();
  if (!has_names) first = as_number(std::move(first));
  if (swapped) std::swap(first, other);
  return joined(std::move(first), op, std::move(other));
}

}  // namespace cards
