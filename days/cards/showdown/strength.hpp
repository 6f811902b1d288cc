// How good a poker hand is, kickers included, as one number: the greater one wins.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace cards {

inline constexpr std::size_t rank_count = 13;

/// One bit for each rank. Here ranks are numbered from 0 for the two.
using RankSet = std::uint32_t;

constexpr RankSet only(std::size_t rank) { return RankSet{1} << rank; }

/// Some cards without their suits: the ranks that come at least once, twice, three times and four times.
struct Ranks {
  RankSet once = 0, twice = 0, thrice = 0, four_times = 0;

  [[nodiscard]] constexpr Ranks with(std::size_t rank) const {
    RankSet const bit = only(rank);
    return {once | bit, twice | (once & bit), thrice | (twice & bit), four_times | (thrice & bit)};
  }
};

using Strength = std::int32_t;

/// Of the best five among seven cards, as if none shared a suit.
Strength strength_of_ranks(Ranks ranks);

/// Of the best five among cards of one suit, or 0 if there are fewer.
Strength strength_of_suit(RankSet suited);

}  // namespace cards
