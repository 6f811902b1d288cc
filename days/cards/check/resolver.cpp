#include "resolver.hpp"

#include <tabletop/spelling.hpp>
#include <tabletop/text.hpp>

#include "cards/parse/expressions.hpp"
#include "cards/poker/strength.hpp"
#include "quantities.hpp"

#include <tabletop/cost.hpp>

namespace cards {

using namespace tabletop;

namespace {

bool reads_cards(Quantity const& quantity) {
  return any_node(quantity, [](Quantity const& part) {
    using enum Quantity::Kind;
    return part.kind != Number && part.kind != Chain && part.kind != Swept && part.kind != Mulligans;
  });
}

/// Whether one more card may bring it down again, as in `hearts - spades`.
bool can_fall(Quantity const& quantity) {
  return any_node(quantity, [](Quantity const& part) {
    auto const lowers = [](OpToken const& op) { return op == Op::Subtract || op == Op::Remainder; };
    return part.kind == Quantity::Kind::Lowest || part.number < 0 || std::ranges::any_of(part.ops, lowers);
  });
}

}  // namespace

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
  if (!deck_->standard()) {
    place.fail(fmt::format(
        "{} is a question about playing cards; ask about this deck's names, or write 'deck standard' first", what));
  }
  for (std::size_t kind = 0; DeckState::Stock const& own : deck_->kinds()) {
    if (deck_->is_playing_card(kind++) || own.is_wild) continue;
    bool const is_word = leading_word(key_of(own.name)) == key_of(own.name);
    place.fail(fmt::format("{} needs a rank and a suit, and {} has none; to let it be any card, write `wild {}` first",
                           what, quote(own.name), printable(is_word ? own.name : fmt::format("\"{}\"", own.name))));
  }
}

Quantity Resolver::anything(Bound bound) {
  Expr const& expr = *bound.expr;
  cost::descend();
  cost::allocate(4);
  cost::visit(expr.text.size());
  if (auto const meant = scopes_.expand(bound)) return anything(*meant);
  switch (expr.kind) {
    case Expr::Kind::Number: return constant(expr.number, expr.place);
    case Expr::Kind::Decimal: return fraction(expr.decimal, expr.place);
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
    if (auto known = expr.kind == Expr::Kind::Word ? built_in(key, name.place) : std::nullopt) return std::move(*known);
    if (piles_.contains(key)) {
      name.place.fail(fmt::format("{} is a pile; ask about it with a dot and a name, or .size", quote(name.text)));
    }
    if (key == "pips" && !deck_->standard()) {
      name.place.fail("these cards have no pips; give them some, as in 'deck 3 skull worth -1'");
    }
    if (is_best(expr)) name.place.fail("'best' stands just after 'until', as in 'draw until best or total >= 21'");
    other_names = lets_->names_near(key);
    std::ranges::move(builtin_words(*deck_), std::back_inserter(other_names));
    if (deck_->standard()) {
      if (auto const advice = foreign_advice(name.place); !advice.empty()) {
        name.place.fail(fmt::format("unknown name {}; {}", quote(name.text), advice));
      }
    }
  }
  Quantity count{Quantity::Kind::Count, name.place, judged_};
  count.cards = deck_->members(name, std::move(other_names));
  return count;
}

Quantity Resolver::prefixed(Bound bound) {
  OpToken const op = bound.expr->ops.front();
  if (op == Op::Not) return joined(condition(bound.arg(0)), {Op::Equal, op.place}, constant(0, op.place));
  return arithmetic(constant(0, op.place), op, anything(bound.arg(0)));
}

Quantity Resolver::chained(Bound bound) {
  auto const& ops = bound.expr->ops;
  Op const symbol = ops.front().kind;
  std::optional<Quantity> result;
  if (symbol == Op::And || symbol == Op::Or) {
    for (std::size_t i = 0; i <= ops.size(); ++i) join_on(result, symbol, condition(bound.arg(i)));
  } else if (!is_comparison(symbol)) {
    result = anything(bound.arg(0));
    for (std::size_t i = 0; i < ops.size(); ++i) {
      result = arithmetic(std::move(*result), ops[i], anything(bound.arg(i + 1)));
    }
  } else {
    for (std::size_t i = 0; i < ops.size(); ++i) {
      join_on(result, Op::And, compared(bound.arg(i), ops[i], bound.arg(i + 1)));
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
    join_on(any, Op::Or, both_ends(std::move(low), std::move(high)));
  }
  return std::move(*any);
}

std::pair<Quantity, std::optional<Quantity>> Resolver::compared_with_ends(Bound value, Bound member) {
  Place const place = member.expr->place;
  if (member.expr->kind != Expr::Kind::Range) return {compared(value, {Op::Equal, place}, member), std::nullopt};
  return {compared(value, {Op::AtLeast, place}, member.arg(0)), compared(value, {Op::AtMost, place}, member.arg(1))};
}

/// Text in quotes is a card, unless the other side has names, as `poker` does, or is a shape. So that side is read
/// first.
Quantity Resolver::compared(Bound left, OpToken op, Bound right) {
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

void Resolver::add_pile(Name const& name, Holding const& pile) {
  if (piles_.try_emplace(key_of(name.text), pile).second) return;
  name.place.fail(fmt::format("{} is a pile already; give this one another name", quote(name.text)));
}

Holding Resolver::piles_in(Bound bound) {
  bound = Scopes::through_parameters(bound);
  Expr const& expr = *bound.expr;
  Place const place = expr.place;
  if (valuing_card_) place.fail("a card is valued by itself; put the pile first, as in hand.highest(cost)");
  if (expr.is_name()) {
    if (auto const found = piles_.find(key_of(expr.text)); found != piles_.end()) return found->second;
    if (auto const meant = scopes_.expand(bound)) return piles_in(*meant);
    place.fail(fmt::format("there is no pile {} so far; name one with 'as', on an earlier step", quote(expr.text)));
  }
  auto const adds = [](OpToken const& op) { return op == Op::Add; };
  if (expr.kind != Expr::Kind::Infix || !std::ranges::all_of(expr.ops, adds)) {
    place.fail("write the name of a pile here, or several with '+' between, as in (me + flop).poker");
  }
  Holding all;
  for (std::size_t i = 0; i < expr.args.size(); ++i) {
    Holding const more = piles_in(bound.arg(i));
    all.areas.insert(all.areas.end(), more.areas.begin(), more.areas.end());
    std::ranges::sort(all.areas);
    if (std::ranges::adjacent_find(all.areas) != all.areas.end()) {
      expr.args[i].place.fail("this would count a pile twice; name each only once");
    }
    all.fewest += more.fewest;
    all.most = checked_add(all.most, more.most);
  }
  return all;
}

Quantity Resolver::of_pile(Bound bound) {
  Holding outer = std::exchange(judged_, piles_in(bound.arg(0)));
  Quantity result = anything(bound.arg(1));
  judged_ = std::move(outer);
  return result;
}

bool Resolver::is_best(Expr const& expr) const {
  return expr.kind == Expr::Kind::Word && key_of(expr.text) == "best" && !deck_->knows("best") && !lets_->has("best");
}

/// A hand that gets past the 3 of `until land == 3` would draw the whole deck. Whether any hand does is known only once
/// the cards are played, so such a hand stops too, and then fails the check.
StoppingRule Resolver::stopping_rule(Expr const& expr) {
  script_->texts.push_back(&expr);
  bool by_choice = false;
  std::optional<Quantity> written;
  std::optional<Quantity> at_least;
  std::vector<Quantity> overshoots;
  for (Expr const& part : is_operation(expr, {Op::Or}) ? std::span{expr.args} : std::span{&expr, 1}) {
    by_choice = by_choice || is_best(part);
    if (is_best(part)) continue;
    join_on(written, Op::Or, condition(Bound{&part}));
    join_on(at_least, Op::Or, reached({&part}, overshoots));
  }
  if (overshoots.empty()) return {written.value_or(as_condition(constant(0, expr.place))), by_choice, std::nullopt};

  std::optional<Quantity> stop;
  for (std::size_t i = 0; i < overshoots.size(); i += 2) join_on(stop, Op::Or, overshoots[i]);
  join_on(stop, Op::Or, std::move(*at_least));
  Quantity check{Quantity::Kind::If, expr.place};
  check.is_condition = true;
  check.args = {std::move(*written), constant(1, expr.place)};
  std::ranges::move(overshoots, std::back_inserter(check.args));
  check.args.push_back(constant(1, expr.place));
  return {std::move(*stop), by_choice, std::move(check)};
}

Quantity Resolver::reached(Bound test, std::vector<Quantity>& overshoots) {
  if (auto const meant = scopes_.expand(test)) return reached(*meant, overshoots);
  Expr const& expr = *test.expr;
  if (is_operation(expr, {Op::And, Op::Or})) {
    std::optional<Quantity> all;
    for (std::size_t i = 0; i < expr.args.size(); ++i) {
      join_on(all, expr.ops.front().kind, reached(test.arg(i), overshoots));
    }
    return std::move(*all);
  }
  bool const is_range = expr.kind == Expr::Kind::In && expr.args[1].args.size() == 1;
  bool const is_equality = is_operation(expr, {Op::Equal}) && expr.args.size() == 2;
  if (!is_range && !is_equality) return condition(test);
  Bound value = test.arg(0);
  Bound target = is_range ? test.arg(1).arg(0) : test.arg(1);
  if (value.expr->kind == Expr::Kind::Number) std::swap(value, target);
  Bound const low = target.expr->kind == Expr::Kind::Range ? target.arg(0) : target;
  Bound const high = target.expr->kind == Expr::Kind::Range ? target.arg(1) : target;
  if (scopes_.quoted(value) != nullptr && !deck_->knows(scopes_.quoted(value)->text)) return condition(test);
  if (scopes_.quoted(high) != nullptr) return condition(test);
  Quantity counted = anything(value);
  Quantity most = anything(high);
  if (!counted.names.empty() || !reads_cards(counted) || can_fall(counted) || reads_cards(most)) return condition(test);

  std::string const name = value.expr->extent.text();
  std::string const least = low.expr->extent.text();
  Quantity fault{Quantity::Kind::Fault, expr.place};
  fault.cause = ambiguity_message(
      expr.extent,
      {{fmt::format("{} >= {}", name, least), "to stop there too"},
       {fmt::format("{} <= {} <= {}", least, name, high.expr->extent.text()), "to go on, even to the end of the deck"}},
      "is ambiguous, since a hand can get past that without stopping");
  overshoots.push_back(joined(counted, {Op::Greater, expr.place}, std::move(most)));
  overshoots.push_back(std::move(fault));
  return joined(std::move(counted), {Op::AtLeast, expr.place}, number(low));
}

}  // namespace cards
