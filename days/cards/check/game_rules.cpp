// The expressions that stand for a rule of some game: joined piles, tables, costs and scores. Each is spelt out in
// the plainer quantities of resolver.cpp where it can be, so that counting and dealing need to know nothing of it.
#include <tabletop/text.hpp>

#include "quantities.hpp"
#include "resolver.hpp"

namespace cards {

using namespace tabletop;

namespace {

constexpr std::size_t most_needs = 10;

/// The least and the greatest value that a member of a table's row holds. A shape has several numbers.
struct Span {
  std::vector<Rational> low, high;
  Extent const* written;
};

std::vector<Rational> key_in(Quantity const& test) {
  if (test.kind != Quantity::Kind::HasShape) return {fixed_value(test.args.back())};
  return std::span{test.args}.subspan(1) | views::transform(&Quantity::number) | ranges::to<std::vector<Rational>>;
}

void refuse_overlaps(std::vector<Span> spans) {
  std::erase_if(spans, [](Span const& span) { return span.low > span.high; });
  std::ranges::stable_sort(spans, {}, &Span::low);
  auto const first = std::ranges::adjacent_find(spans, [](Span const& a, Span const& b) { return a.high >= b.low; });
  if (first == spans.end()) return;
  first[1].written->start().fail(
      fmt::format("{} and {} overlap; give each value one row", first[0].written->text(), first[1].written->text()));
}

}  // namespace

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
  auto const adds = [](Operator const& op) { return op.symbol == "+"; };
  if (expr.kind != Expr::Kind::Infix || !std::ranges::all_of(expr.ops, adds)) {
    place.fail("write the name of a pile here, or several with '+' between, as in (me + flop).poker");
  }
  Holding all;
  for (std::size_t i = 0; i < expr.args.size(); ++i) {
    Holding const more = piles_in(bound.arg(i));
    all.piles.insert(all.piles.end(), more.piles.begin(), more.piles.end());
    std::ranges::sort(all.piles);
    if (std::ranges::adjacent_find(all.piles) != all.piles.end()) {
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

/// Text in quotes is a card or a group if it can be. Otherwise the rows name their outcomes, and all must do so.
std::vector<std::string> Resolver::names_of_rows(Bound rows) {
  std::vector<std::string> names;
  for (std::size_t i = 2; i < rows.expr->args.size(); i += 2) {
    Expr const* const text = scopes_.quoted(rows.arg(i));
    if (text == nullptr) return {};
    if (std::ranges::count(names, key_of(text->text), key_of) == 0) names.push_back(text->text);
  }
  return std::ranges::all_of(names, [&](auto const& name) { return deck_->knows(name); }) ? decltype(names){} : names;
}

/// A table is a chain of `if`.
Quantity Resolver::rows(Bound bound) {
  Quantity result{Quantity::Kind::If, bound.expr->place};
  result.names = names_of_rows(bound);
  result.is_condition = result.names.empty();
  std::vector<Span> spans;
  for (std::size_t i = 1; i < bound.expr->args.size(); i += 2) {
    Bound const row = bound.arg(i);
    std::optional<Quantity> holds;
    for (std::size_t member = 0; member < row.expr->args.size(); ++member) {
      auto [low, high] = compared_with_ends(bound.arg(0), row.arg(member));
      spans.push_back({key_in(low), key_in(high ? *high : low), &row.expr->args[member].extent});
      join_on(holds, "or", both_ends(std::move(low), std::move(high)));
    }
    if (holds) result.args.push_back(std::move(*holds));
    Bound const value = bound.arg(i + 1);
    result.args.push_back(result.names.empty() ? number(value)
                                               : place_among(result, scopes_.quoted(value), value.expr->place));
    result.is_condition = result.is_condition && result.args.back().is_condition;
  }
  refuse_overlaps(std::move(spans));
  if (result.args.size() % 2 == 0) {
    result.args.emplace_back(Quantity::Kind::Fault, result.place).cause =
        "some hand has a value that no row holds; add its row, or else -> 0";
  }
  return result;
}

/// Hall's theorem: each need can have cards of its own just if every set of needs has enough cards between them.
Quantity Resolver::covers(Bound bound) {
  Place const place = bound.expr->place;
  std::size_t const needs = bound.expr->args.size();
  if (needs > most_needs) place.fail(fmt::format("this is past the limit of {} needs; use fewer", most_needs));
  std::optional<Quantity> all;
  for (std::size_t subset = 1; subset < std::size_t{1} << needs; ++subset) {
    Quantity cards{Quantity::Kind::Count, place, judged_};
    Quantity wanted = constant(0, place);
    for (std::size_t i = 0; i < needs; ++i) {
      if ((subset >> i & 1U) == 0) continue;
      Bound const need = bound.arg(i);
      bool const has_count = need.expr->kind == Expr::Kind::Need;
      Quantity const own = anything(has_count ? need.arg(1) : need);
      if (own.kind != Quantity::Kind::Count || own.holding != judged_) {
        need.expr->place.fail("a need is a card or a group, with any count before it, as in 2 white or (n) blue");
      }
      std::vector<std::size_t> const so_far = std::exchange(cards.cards, {});
      std::ranges::set_union(so_far, own.cards, std::back_inserter(cards.cards));
      wanted = joined(std::move(wanted), {"+", place}, has_count ? number(need.arg(0)) : constant(1, place));
    }
    join_on(all, "and", joined(std::move(cards), {">=", place}, std::move(wanted)));
  }
  return std::move(*all);
}

Quantity Resolver::cribbage(Bound bound) {
  Place const place = bound.expr->place;
  require_playing_cards(place, "'cribbage'");
  Quantity score = pattern(Pattern::Cribbage, place);
  score.args.push_back(pattern(Pattern::Strength, place));
  score.args.back().holding = piles_in(bound.arg(0));
  return score;
}

Quantity Resolver::points(std::string_view word, Place place) const {
  std::map<Int, std::vector<std::size_t>> by_value;
  for (std::size_t kind = 0; kind < deck_->kinds().size(); ++kind) {
    auto const rank = static_cast<Int>(deck_->kinds()[kind].card.rank);
    Int const pips = rank == static_cast<Int>(Rank::Ace) ? 1 : std::min<Int>(rank, 10);
    by_value[word == "pips" ? pips : std::max<Int>(rank - 10, 0)].push_back(kind);
  }
  by_value.erase(0);
  Quantity sum = constant(0, place);
  for (auto& [value, kinds] : by_value) {
    Quantity count{Quantity::Kind::Count, place, judged_};
    count.cards = std::move(kinds);
    sum = joined(std::move(sum), {"+", place}, joined(std::move(count), {"*", place}, constant(value, place)));
  }
  return sum;
}

}  // namespace cards
