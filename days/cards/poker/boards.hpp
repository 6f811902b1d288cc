// Counting the boards on which each set of players wins, without listing them.
//
// Five cards have only 6,175 mixes of ranks, so every board is first scored as if it had no suits. A flush needs three
// cards of one suit on the board, which leaves no room for three of another. So each suit can then put right, on its
// own, the boards on which its best flush beats all else.
#pragma once

#include <map>
#include <span>
#include <tabletop/numbers/integer.hpp>
#include <vector>

#include "strength.hpp"

namespace cards {

/// The ranks of a player's two cards.
using RankPair = std::array<std::size_t, 2>;

/// All that one suit needs to know of a deal.
struct SuitView {
  RankSet on_board;
  RankSet gone;  // from the deck: to the board or a player, or seen
  std::vector<RankSet> held;

  auto operator<=>(SuitView const&) const = default;
};

class Boards {
 public:
  /// The ranks that are on the board already.
  Boards(std::span<std::size_t const> shown, Ranking ranking);

  /// Starts on the deals in which the players have these ranks, and the deck has so many left of each rank.
  void begin(std::span<RankPair const> players, std::array<Int, rank_count> const& left);

  /// Puts right the flushes of one suit, for so many deals in which it looks like this.
  void add_flushes(SuitView const& suit, Int deals);

  /// The boards of all those deals, by their winners, who are one bit each.
  std::vector<Int> finish(Int deals);

 private:
  using Index = std::uint16_t;  // into `mixes_`

  /// The ranks of some of the cards that are still to come.
  struct RankMix {
    Ranks ranks;            // with those on the board already
    std::size_t top = 0;    // the highest rank that it adds
    std::size_t tops = 0;   // how many of that it adds
    Index without_one = 0;  // of those
    Index without_all = 0;  // of those
    std::array<Index, rank_count> with{};
  };

  /// Some cards of one suit. A split is those with one mix of the other cards to come, and their splits stand together.
  struct Suited {
    RankSet ranks;
    std::size_t first_split;
  };

  void list_mixes(Ranks shown);
  void list_suited(Index mix, RankSet ranks, std::size_t size);
  std::vector<Strength> const& strengths_of(RankPair player);
  void weigh_mixes(std::size_t most_cards, std::array<Int, rank_count> const& left, std::vector<Int>& ways) const;

  Ranking ranking_;
  std::size_t to_come_;
  std::vector<RankMix> mixes_;                 // the smaller first
  std::vector<std::size_t> starts_;            // of those of each size, and then their end
  std::array<std::vector<Suited>, 3> suited_;  // by how many cards of other suits come with them
  std::vector<Index> wholes_;                  // the mix that each split makes, counted from the first whole one
  std::vector<Strength> flushes_;              // by the ranks of the suit
  std::map<RankPair, std::vector<Strength>> strengths_;

  // For the present ranks of the players.
  std::array<Int, rank_count> left_{};
  std::vector<Int> by_winners_, ways_, other_ways_;
  std::vector<Strength> best_;          // by whole mix, without flushes
  std::vector<std::uint32_t> winners_;  // the same
  std::vector<Strength> to_beat_;       // by split, so that a loop over them needs no lookups
  std::vector<Int> lost_to_flush_;      // by split
};

}  // namespace cards
