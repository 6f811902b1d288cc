// Sets, runs, suits and poker hands, recognised one kind of card at a time while remembering as little as possible.
// Hands that leave the same memory are counted together, so the 133,784,560 hands of seven are never listed.
#pragma once

#include <bit>

#include "cards/poker/strength.hpp"

namespace cards {

/// Following flushes, straights and each suit's runs at once would take too many states, so poker takes two walks. The
/// first overlooks straight flushes. The second follows only those and sets, and its hands are then moved up. Only
/// one hand of a question can be treated so; any other, and one that is known already, follows `Both`.
enum class PokerWalk : std::uint8_t { None, First, Second, Both };

/// What a question asks about. A cap is the size beyond which it cannot tell the difference, and 0 if it never asks.
struct Needs {
  Int set_cap = 0;
  Int run_cap = 0;
  Int suit_cap = 0;
  PokerWalk poker = PokerWalk::None;

  Ace ace = Ace::High;
  int ranks = 13;       // in the deck
  RankSet in_deck = 0;  // those that a wild card can stand for

  [[nodiscard]] bool by_rank() const { return set_cap > 0 || run_cap > 0 || poker != PokerWalk::None; }
  [[nodiscard]] bool by_suit() const { return suit_cap > 0 || poker != PokerWalk::None; }
};

/// By a sorting network, which has no branch for the processor to guess at.
inline std::array<Int, 4> longest_first(std::array<Int, 4> lengths) {
  auto const order = [](Int& a, Int& b) {
    Int const longer = std::max(a, b);
    b += a - longer;
    a = longer;
  };
  order(lengths[0], lengths[1]);
  order(lengths[2], lengths[3]);
  order(lengths[0], lengths[2]);
  order(lengths[1], lengths[3]);
  order(lengths[1], lengths[2]);
  return lengths;
}

/// The longest stretch up to the latest rank whose gaps the wild cards can fill.
class Run {
 public:
  /// A rank that is not in the deck can be in no run.
  void extend(bool is_held, bool is_in_deck, Int wild, Int longest);
  [[nodiscard]] Int length() const { return static_cast<Int>(std::bit_width(bits_)) - 1; }
  [[nodiscard]] Int gaps() const { return std::popcount(bits_) - 1; }
  void drop_first_rank();

  auto operator<=>(Run const&) const = default;

 private:
  std::uint16_t bits_ = 1;  // a 1, and then a bit for each rank, which is set for a gap
};

/// Takes any wild cards first, then the aces, and then the other ranks from the lowest up, each with all its suits.
class Patterns {
 public:
  void add_wild(Int count) { wild_ += count; }
  void add(Card card, Int count, Needs const& needs);
  void end_rank(Rank rank, Needs const& needs);
  void end_hand(Needs const& needs);

  /// Suits with equal numbers have the same cards still to come, so it does not matter which is which, as long as
  /// all the hands agree.
  static void forget_order(std::vector<Patterns>& hands, std::array<int, 4> const& twins);

  [[nodiscard]] Int largest_set() const { return largest_set_ + wild_; }
  [[nodiscard]] Int longest_run() const { return longest_run_; }
  /// Longest first, with so many more cards of each suit. Wild cards go to the longest.
  [[nodiscard]] std::array<Int, 4> shape(std::array<Int, 4> more = {}) const;
  [[nodiscard]] bool straight_flush() const { return straight_flush_; }

  /// The first walk overlooks a straight flush, and so does this unless `whole` is set.
  [[nodiscard]] Poker poker(bool whole) const {
    return whole && straight_flush_ ? std::max(best_, Poker::StraightFlush) : best_;
  }

  auto operator<=>(Patterns const&) const = default;

 private:
  using Small = std::int8_t;

  struct SuitProgress {
    Run run;          // unless it is the first walk
    Small cards = 0;  // if it is
    bool ace = false;

    auto operator<=>(SuitProgress const&) const = default;
  };

  void add_for_poker(Card card, Int count, Needs const& needs);
  void end_rank_for_poker(Rank rank, Needs const& needs);
  void forget_what_cannot_win(Needs const& needs);

  bool straight_flush_ = false;
  Poker best_ = Poker::HighCard;  // as `ranked` gives it
  Poker sets_ = Poker::HighCard;  // the best from equal ranks alone
  bool ace_ = false;
  Run towards_straight_, run_;
  std::array<SuitProgress, 4> suits_{};
  Int wild_ = 0;
  Int longest_run_ = 0;
  Int of_rank_ = 0;
  Int largest_set_ = 0;
  std::array<Int, 4> lengths_{};  // of the suits
};

}  // namespace cards
