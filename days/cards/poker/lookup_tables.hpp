// The strength of two cards with a board, by looking it up, for work that goes through single deals.
//
// Without its suits, a board is one of 6,188 mixes of ranks and a hand is one of 91 pairs, so one table has them all.
// A flush needs three cards of a suit on the board, so only one suit can have any, and a second table has those.
#pragma once

#include <bit>

#include "showdown.hpp"

namespace cards {

class LookupTables {
 public:
  using Score = std::uint16_t;  // the place of a strength among all that there are

  /// A mix of ranks, built up one card at a time from 0, which is no cards.
  using RankIndex = std::uint16_t;

  struct Hand {
    CardSet cards = 0;
    std::array<std::uint16_t, 6> pairs{};  // of ranks: one in hold'em, and six in Omaha
  };

  struct Board {
    CardSet cards = 0;
    RankIndex mix = 0;
    std::uint16_t lengths = 0x5555;  // a hexadecimal digit for each suit, which reaches 8 with the third card
  };

  LookupTables(std::size_t hand_size, Ranking const& ranking);

  /// A card is the number of its bit in a CardSet.
  [[nodiscard]] Board with(Board board, std::size_t card) const {
    return {board.cards | CardSet{1} << card, next_[board.mix][card % suit_bits],
            static_cast<std::uint16_t>(board.lengths + (1U << card / suit_bits * 4))};
  }

  [[nodiscard]] Board board_of(CardSet cards) const;
  [[nodiscard]] Hand hand_of(CardSet cards) const;

  [[nodiscard]] std::uint16_t pair_of(std::size_t a, std::size_t b) const {
    return pairs_[a % suit_bits][b % suit_bits];
  }

  /// Asks the processor to fetch what `winners` will need, since the table is too large to stay in its cache.
  void prefetch(std::span<Hand const> hands, Board const& board) const {
    Row const& row = by_ranks_[board.mix - first_whole_];
    for (Hand const& hand : hands) __builtin_prefetch(&row[hand.pairs[0]]);
  }

  /// Of a hand, on a board of five.
  template <bool omaha>
  [[nodiscard]] Score score_of(Hand const& hand, Board board) const {
    auto const& row = by_ranks_[board.mix - first_whole_];
    unsigned const long_suit = board.lengths & 0x8888U;
    std::size_t const shift = static_cast<std::size_t>(std::countr_zero(long_suit | 0x8000U)) / 4 * suit_bits;
    CardSet const mask = long_suit == 0 ? 0 : only(rank_count) - 1;
    Score score = row[hand.pairs[0]];
    if constexpr (omaha) {
      for (auto const pair : hand.pairs) score = std::max(score, row[pair]);
      CardSet const suited = hand.cards >> shift & mask;
      return (suited & (suited - 1)) == 0 ? score : std::max(score, omaha_flush(suited, board.cards >> shift & mask));
    }
    return std::max(score, by_suit_[(hand.cards | board.cards) >> shift & mask]);
  }

  /// The winners, one bit each.
  template <bool omaha>
  [[nodiscard]] std::size_t winners(std::span<Hand const> hands, Board board) const {
    std::array<Score, most_players> scores;  // NOLINT(cppcoreguidelines-pro-type-member-init): filled below
    Score best = 0;
    for (std::size_t i = 0; i < hands.size(); ++i) best = std::max(best, scores[i] = score_of<omaha>(hands[i], board));
    std::size_t bits = 0;
    for (std::size_t i = hands.size(); i-- > 0;) bits = 2 * bits + std::size_t{scores[i] == best};
    return bits;
  }

 private:
  static constexpr std::size_t pair_count = rank_count * (rank_count + 1) / 2;
  using Row = std::array<Score, pair_count>;

  [[nodiscard]] Row best_with(std::span<std::size_t const> board, std::size_t hand_size,
                              std::span<Row const> with_three, std::span<Score const> scores) const;
  [[nodiscard]] Score omaha_flush(CardSet held, CardSet on_board) const;

  std::vector<std::array<RankIndex, suit_bits>> next_;  // by mix, and then by the rank that is added
  std::size_t first_whole_ = 0;                         // mix of five
  std::array<std::array<std::uint16_t, suit_bits>, suit_bits> pairs_{};
  std::vector<Row> by_ranks_;
  std::vector<Score> by_suit_;
};

}  // namespace cards
