// A line of steps with all its names looked up: what each expression means, and which cards it judges.
#pragma once

#include "cards/parse/lets.hpp"
#include "cards/parse/steps.hpp"

namespace cards {

enum class Pattern : std::uint8_t {
  LargestSet,
  LongestRun,
  LongestSuit,
  Straight,
  Flush,
  Poker,
  Suit2,  // these three are the lengths of the suits after the longest
  Suit3,
  Suit4,
  Strength,  // of a poker hand, kickers included
  Cribbage,  // its one argument judges the starter
};

/// Cards that are judged together: the hand just before a step, or some piles. The question comes just before the
/// step after the last.
struct Holding {
  std::size_t step = 0;
  std::vector<std::size_t> piles;  // as Script numbers them. There are none for the hand
  Int fewest = 0, most = 0;        // bounds on its size

  [[nodiscard]] bool is_hand() const { return piles.empty(); }
  auto operator<=>(Holding const&) const = default;
};

struct Quantity {
  enum class Kind : std::uint8_t {
    Number,
    Mulligans,
    Swept,  // the present count of the step that has a range
    Count,  // of the kinds, in the holding
    Size,
    Pattern,
    Chain,    // the operators applied from left to right. They include comparisons, `min`, `max` and `floor`
    If,       // with arguments as in Expr
    Fault,    // an error for any hand that reaches it, as at the end of a table that has no `else`
    Highest,  // a card's value, and how many cards count. Its kinds are those from outside the deck
    Lowest,
    Shape,     // the arguments, longest first
    HasShape,  // a shape, and then a number for each of its places
    Mean,
    Figure,  // a Chain of means and written numbers, in which nothing is rounded
  };

  Quantity(Kind what, Place where, Holding of = {}) : kind{what}, place{where}, holding{std::move(of)} {}

  [[nodiscard]] bool is(Pattern wanted) const { return kind == Kind::Pattern && pattern == wanted; }

  [[nodiscard]] bool is_figure() const { return kind == Kind::Mean || kind == Kind::Figure; }

  Kind kind;
  bool is_condition = false;
  Pattern pattern{};
  Place place;
  Holding holding;
  Int number = 0;
  std::vector<std::size_t> cards;  // places among the kinds of card in the deck
  std::vector<Quantity> args;
  std::vector<tabletop::OpToken> ops;
  std::string cause;               // of a Fault
  std::vector<std::string> names;  // if there are any, its values are places in this list
};

/// For a line that reads their number.
inline constexpr Int most_mulligans = 100;

// What can be wrong with some hands of a line, and not with others.
inline constexpr std::string_view divisor_is_zero =
    "the divisor can be zero; guard it, as in if n > 0 then x / n else 0";
inline constexpr std::string_view too_few_for_poker =
    "poker takes five cards or more, and this hand can have fewer; a pair in any hand is largest_set >= 2, and "
    "'size >= 5 and' passes over the smaller hands";

struct Script {
  enum class Shows : std::uint8_t { Chance, Numbers, Mean, Names, Shape, Result };

  /// The meaning of one step.
  struct ResolvedStep {
    Step const* step;
    std::vector<Quantity> needs;                  // its count or its condition, or else the count of each item
    std::vector<std::vector<std::size_t>> items;  // the kinds of each
  };

  void for_each_part(std::function<void(Quantity const&)> const& visit) const {
    std::ignore = has([&](Quantity const& part) {
      visit(part);
      return false;
    });
  }
  [[nodiscard]] bool has(std::function<bool(Quantity const&)> const& test) const;

  /// Whether it asks what can only be told from a whole hand, so that the hands must be listed and not counted.
  [[nodiscard]] bool needs_whole_hands() const {
    return has([](Quantity const& part) { return part.is(Pattern::Strength); });
  }

  [[nodiscard]] bool has_step(Verb verb) const {
    return std::ranges::any_of(moves, [&](ResolvedStep const& move) { return move.step->verb == verb; });
  }

  [[nodiscard]] bool reads_mulligans() const {
    return has([](Quantity const& part) { return part.kind == Quantity::Kind::Mulligans; });
  }

  /// Each step has the pile of its own number. The discards come next, and then the piles that `hold` and `seen` name.
  [[nodiscard]] std::size_t discards() const { return moves.size(); }

  std::vector<ResolvedStep> moves;
  Shows shows = Shows::Numbers;
  std::vector<Quantity> asked;     // with no question, whether the hand is a straight, and whether a flush
  std::optional<Quantity> figure;  // what is made of the means of those
  std::optional<Quantity> given;
  Place given_at;
  std::vector<Expr const*> texts;      // every expression that the line uses, with those of its lets
  std::vector<Expr const*> questions;  // those after the colon
};

/// The script points into the steps and the lets.
Script script_of(Steps const& steps, DeckState const& deck, Lets const& lets);

/// Fails unless the step can take so many cards from a deck that has so many left.
void require_cards(Step const& step, Int count, Int left);

/// For a line that reads the number of mulligans, and has had the most that it may.
[[noreturn]] void refuse_more_mulligans(Step const& step);

/// Those that need no brackets, and mean something for this deck.
std::vector<std::string> builtin_words(DeckState const& deck);

/// Whether it is a word that asks about the pattern of some playing cards, as `flush` does.
bool is_pattern_word(std::string const& key);

}  // namespace cards
