// The built-in words and functions, with a row for each in the two tables. A rule of some game is spelt out in
// plainer quantities where it can be, so that counting and dealing need to know nothing of it.
#include <tabletop/spelling.hpp>
#include <tabletop/text.hpp>

#include "language/table_rows.hpp"
#include "quantities.hpp"
#include "resolver.hpp"

namespace cards {

using namespace tabletop;

namespace {

constexpr std::size_t most_needs = 10;

/// The value that a member of a table's row is compared with. A shape has several numbers.
std::vector<Rational> key_in(Quantity const& test) {
  if (test.kind != Quantity::Kind::HasShape) return {fixed_value(test.args.back())};
  return std::span{test.args}.subspan(1) | views::transform(&Quantity::number) | ranges::to<std::vector<Rational>>;
}

// A card that is no playing card has the rank 0.
Int pips_of(DeckState::Stock const& kind) {
  return kind.worth.value_or(kind.card.rank == Rank::Ace ? 1 : std::min<Int>(static_cast<Int>(kind.card.rank), 10));
}
Int high_card_points(DeckState::Stock const& kind) { return std::max<Int>(static_cast<Int>(kind.card.rank) - 10, 0); }

/// A word that needs no brackets.
struct Word {
  std::string_view name;
  Quantity::Kind kind;
  Pattern pattern{};                                 // for the kind Pattern
  Int (*points)(DeckState::Stock const&) = nullptr;  // for the kind Chain, which adds these up

  [[nodiscard]] bool is_pattern() const { return kind == Quantity::Kind::Pattern || kind == Quantity::Kind::Shape; }
  [[nodiscard]] bool counts_copies() const { return kind == Quantity::Kind::Pattern && pattern == Pattern::LargestSet; }

  [[nodiscard]] bool suits(DeckState const& deck) const {
    auto const has_worth = [](DeckState::Stock const& own) { return own.worth.has_value(); };
    if (points == pips_of) return deck.standard() || std::ranges::any_of(deck.kinds(), has_worth);
    return deck.standard() || counts_copies() || (!is_pattern() && points == nullptr);
  }
};

constexpr auto words = std::to_array<Word>({
    {"size", Quantity::Kind::Size},
    {"mulligans", Quantity::Kind::Mulligans},
    {"largest_set", Quantity::Kind::Pattern, Pattern::LargestSet},
    {"longest_run", Quantity::Kind::Pattern, Pattern::LongestRun},
    {"longest_suit", Quantity::Kind::Pattern, Pattern::LongestSuit},
    {"straight", Quantity::Kind::Pattern, Pattern::Straight},
    {"flush", Quantity::Kind::Pattern, Pattern::Flush},
    {"poker", Quantity::Kind::Pattern, Pattern::Poker},
    {"shape", Quantity::Kind::Shape},
    {.name = "pips", .kind = Quantity::Kind::Chain, .points = pips_of},
    {.name = "hcp", .kind = Quantity::Kind::Chain, .points = high_card_points},
});

}  // namespace

struct Resolver::Function {
  std::string_view name;
  std::size_t fewest, most;  // arguments
  std::string_view example;
  Quantity (Resolver::*resolve)(Bound call, Function const& row);
  Quantity::Kind kind = Quantity::Kind::Chain;  // for `of_numbers`
  Op op{};                                      // for a Chain
};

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
  std::vector<RowSpan<std::vector<Rational>>> spans;
  std::vector<Extent> written;  // of each span
  for (std::size_t i = 1; i < bound.expr->args.size(); i += 2) {
    Bound const row = bound.arg(i);
    std::optional<Quantity> holds;
    for (std::size_t member = 0; member < row.expr->args.size(); ++member) {
      auto [low, high] = compared_with_ends(bound.arg(0), row.arg(member));
      spans.push_back({key_in(low), key_in(high ? *high : low), written.size()});
      written.push_back(row.expr->args[member].extent);
      join_on(holds, Op::Or, both_ends(std::move(low), std::move(high)));
    }
    if (holds) result.args.push_back(std::move(*holds));
    Bound const value = bound.arg(i + 1);
    result.args.push_back(result.names.empty() ? number(value)
                                               : place_among(result, scopes_.quoted(value), value.expr->place));
    result.is_condition = result.is_condition && result.args.back().is_condition;
  }
  if (auto const overlap = sort_and_find_overlap(spans)) {
    Extent const& later = written[overlap->second.row];
    later.start().fail(
        fmt::format("{} and {} overlap; give each value one row", written[overlap->first.row].text(), later.text()));
  }
  if (result.args.size() % 2 == 0) {
    result.args.emplace_back(Quantity::Kind::Fault, result.place).cause =
        "some hand has a value that no row holds; add its row, or else -> 0";
  }
  return result;
}

/// Hall's theorem: each need can have cards of its own just if every set of needs has enough cards between them.
Quantity Resolver::covers(Bound bound, Function const& /*row*/) {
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
      wanted = joined(std::move(wanted), {Op::Add, place}, has_count ? number(need.arg(0)) : constant(1, place));
    }
    join_on(all, Op::And, joined(std::move(cards), {Op::AtLeast, place}, std::move(wanted)));
  }
  return std::move(*all);
}

/// One count for each card, with its printings together.
std::vector<Quantity> Resolver::counts_by_name(std::vector<std::size_t> const& kinds, Place place) const {
  std::map<std::string, std::size_t> places;
  std::vector<Quantity> counts;
  for (std::size_t const kind : kinds) {
    auto const [own, is_new] = places.try_emplace(key_of(deck_->kinds()[kind].name), counts.size());
    if (is_new) counts.emplace_back(Quantity::Kind::Count, place, judged_);
    counts[own->second].cards.push_back(kind);
  }
  return counts;
}

/// `largest_set`, for a deck of one's own.
Quantity Resolver::most_copies(Place place) const {
  Quantity wild{Quantity::Kind::Count, place, judged_};
  std::vector<std::size_t> named;
  for (std::size_t kind = 0; DeckState::Stock const& own : deck_->kinds()) {
    if (own.is_wild || key_of(own.name) != "other") (own.is_wild ? wild.cards : named).push_back(kind);
    ++kind;
  }
  Quantity most = constant(0, place);
  for (Quantity& count : counts_by_name(named, place)) {
    most = joined(std::move(most), {Op::Max, place}, std::move(count));
  }
  return wild.cards.empty() ? most : joined(std::move(most), {Op::Add, place}, std::move(wild));
}

Quantity Resolver::distinct(Bound bound, Function const& /*row*/) {
  Place const place = bound.expr->place;
  std::set<std::size_t> kinds;
  for (std::size_t i = 0; i < bound.expr->args.size(); ++i) {
    Quantity const own = anything(bound.arg(i));
    Place const at = bound.expr->args[i].place;
    if (own.kind != Quantity::Kind::Count || own.holding != judged_) {
      at.fail("distinct takes cards and groups, as in distinct(a, b); for a pile, write pile.distinct(a, b)");
    }
    if (std::ranges::any_of(own.cards,
                            [&](std::size_t kind) { return key_of(deck_->kinds()[kind].name) == "other"; })) {
      at.fail("the deck does not say which of the other cards differ; name them, or leave them out");
    }
    kinds.insert(own.cards.begin(), own.cards.end());
  }
  Quantity sum = constant(0, place);
  for (Quantity& count : counts_by_name({kinds.begin(), kinds.end()}, place)) {
    sum = joined(std::move(sum), {Op::Add, place}, joined(std::move(count), {Op::Min, place}, constant(1, place)));
  }
  return sum;
}

Quantity Resolver::cribbage(Bound bound, Function const& /*row*/) {
  Place const place = bound.expr->place;
  if (deck_->has_wild_cards() || (deck_->standard() && !deck_->is_playing_card(deck_->kinds().size() - 1))) {
    place.fail("cribbage has no wild cards or jokers; write 'deck standard' first");
  }
  require_playing_cards(place, "'cribbage'");
  Quantity score = pattern(Pattern::Cribbage, place);
  score.args.push_back(pattern(Pattern::Strength, place));
  score.args.back().holding = piles_in(bound.arg(0));
  return score;
}

Quantity Resolver::points(Int (*value_of)(DeckState::Stock const&), Place place) const {
  std::map<Int, std::vector<std::size_t>> by_value;
  for (std::size_t kind = 0; kind < deck_->kinds().size(); ++kind) {
    by_value[value_of(deck_->kinds()[kind])].push_back(kind);
  }
  by_value.erase(0);
  Quantity sum = constant(0, place);
  for (auto& [value, kinds] : by_value) {
    Quantity count{Quantity::Kind::Count, place, judged_};
    count.cards = std::move(kinds);
    sum = joined(std::move(sum), {Op::Add, place},
                 joined(std::move(count), {Op::Multiply, place}, constant(value, place)));
  }
  return sum;
}

/// A function whose arguments are all numbers, and which the engines know by its kind.
Quantity Resolver::of_numbers(Bound call, Function const& row) {
  Place const place = call.expr->place;
  bool const values_cards = row.kind == Quantity::Kind::Highest || row.kind == Quantity::Kind::Lowest;
  Quantity result{row.kind, place, judged_};
  for (std::size_t i = 0; i < call.expr->args.size(); ++i) {
    bool const outer = std::exchange(valuing_card_, valuing_card_ || (values_cards && i == 0));
    result.args.push_back(number(call.arg(i)));
    valuing_card_ = outer;
    if (i > 0 && row.kind == Quantity::Kind::Chain) result.ops.push_back({row.op, place});
  }
  if (values_cards) result.cards.assign(from_outside_.begin(), from_outside_.end());
  if (values_cards && result.args.size() == 1) result.args.push_back(constant(1, place));
  return result;
}

Quantity Resolver::rounded(Bound call, Function const& row) {
  Quantity result = number(call.arg(0));
  if (result.ops.empty() || result.ops.back() != Op::Divide) {
    result.place.fail(
        fmt::format("{0} takes only a division, as in {0}(land / 2); move the rest outside it", row.name));
  }
  result.ops.back().kind = row.op;
  return result;
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): a row takes a member
Quantity Resolver::table_without_rows(Bound call, Function const& /*row*/) {
  call.expr->args[1].place.fail("a row needs an arrow, as in 2..4 -> 1");
}

std::span<Resolver::Function const> Resolver::functions() {
  using enum Quantity::Kind;
  constexpr std::size_t any = std::numeric_limits<std::size_t>::max();
  static constexpr auto rows = std::to_array<Function>({
      {"min", 2, any, "min(land, 4); for the least of the cards, use lowest", &Resolver::of_numbers, Chain, Op::Min},
      {"max", 2, any, "max(hearts, spades); for the greatest of the cards, use highest", &Resolver::of_numbers, Chain,
       Op::Max},
      {"highest", 1, 2, "highest(cost) or highest(cost, 2)", &Resolver::of_numbers, Highest},
      {"lowest", 1, 2, "lowest(cost) or lowest(cost, 2)", &Resolver::of_numbers, Lowest},
      {"shape", 2, any, "shape(red, green, blue)", &Resolver::of_numbers, Shape},
      {"mean", 1, 1, "mean(land)", &Resolver::of_numbers, Mean},
      {"floor", 1, 1, "floor(land / 2)", &Resolver::rounded, Chain, Op::Floor},
      {"ceil", 1, 1, "ceil(land / 2)", &Resolver::rounded, Chain, Op::Ceil},
      {"table", 2, any, "table(land, 0..1 -> 0, else -> 1)", &Resolver::table_without_rows},
      {"covers", 1, any, "covers(2 white, 2 blue)", &Resolver::covers},
      {"distinct", 1, any, "distinct(guild) or distinct(a, b)", &Resolver::distinct},
      {"cribbage", 1, 1, "cribbage(cut), after 'deal 1 as cut'", &Resolver::cribbage},
  });
  return rows;
}

std::vector<std::string> Resolver::function_names() {
  return functions() | views::transform(&Function::name) | ranges::to<std::vector<std::string>>;
}

Quantity Resolver::call(Bound bound) {
  auto const& [text, place] = Name{*bound.expr};
  auto const* const function = find_row(functions(), key_of(text), &Function::name);
  if (function == nullptr) {
    if (deck_->knows(text)) place.fail(fmt::format("{} counts cards; to multiply, write '*'", quote(text)));
    std::vector<std::string> known = lets_->names_near(text);
    std::ranges::move(function_names(), std::back_inserter(known));
    place.fail(unknown_name(text, known, "define it with let"));
  }
  if (bound.expr->args.size() < function->fewest || bound.expr->args.size() > function->most) {
    place.fail(fmt::format("wrong number of arguments; write it like {}", function->example));
  }
  return (this->*function->resolve)(bound, *function);
}

std::optional<Quantity> Resolver::built_in(std::string const& key, Place place) const {
  Word const* const word = find_row(words, key, &Word::name);
  if (word == nullptr || (word->points != nullptr && !word->suits(*deck_))) return std::nullopt;
  if (word->counts_copies() && !deck_->standard()) return most_copies(place);
  if (word->points != nullptr) return points(word->points, place);
  if (!word->is_pattern()) return Quantity{word->kind, place, word->kind == Quantity::Kind::Size ? judged_ : Holding{}};

  require_playing_cards(place, quote(key));
  if (word->pattern == Pattern::Poker && valuing_card_) {
    place.fail("poker takes five cards or more; value a card by its rank");
  }
  if (word->kind == Quantity::Kind::Pattern) return pattern(word->pattern, place);
  Quantity shape{Quantity::Kind::Shape, place};
  for (auto const suit : {Pattern::LongestSuit, Pattern::Suit2, Pattern::Suit3, Pattern::Suit4}) {
    shape.args.push_back(pattern(suit, place));
  }
  return shape;
}

std::vector<std::string> builtin_words(DeckState const& deck) {
  std::vector<std::string> names;
  for (Word const& word : words) {
    if (word.suits(deck)) names.emplace_back(word.name);
  }
  return names;
}

bool is_pattern_word(std::string const& key) {
  Word const* const word = find_row(words, key, &Word::name);
  return word != nullptr && word->is_pattern();
}

}  // namespace cards
