#include "strength.hpp"

#include <bit>

namespace cards {
namespace {

// From the worst to the best.
enum class Category : std::uint8_t { High, Pair, TwoPair, Three, Straight, Flush, FullHouse, Four, StraightFlush };

/// Of two sets of one size, that with the highest rank that they do not share is the greater number. So hands compare
/// by their category, then by the ranks that make it, and then by their kickers.
Strength ranked(Category category, RankSet making, RankSet kickers = 0) {
  return static_cast<Strength>((static_cast<RankSet>(category) << rank_count | making) << rank_count | kickers);
}

RankSet top_ranks(RankSet ranks, int count = 1) {
  RankSet top = 0;
  for (int i = 0; i < count; ++i) top |= std::bit_floor(ranks & ~top);
  return top;
}

/// One bit, which is the higher the better the best straight is; or 0. The ace also stands below the two.
RankSet best_straight(RankSet ranks) {
  RankSet const line = ranks << 1U | ranks >> (rank_count - 1);
  return top_ranks(line & line >> 1U & line >> 2U & line >> 3U & line >> 4U);
}

}  // namespace

Strength strength_of_ranks(Ranks ranks) {
  auto const with_kickers = [&](Category category, RankSet making, int kickers) {
    return ranked(category, making, top_ranks(ranks.once & ~making, kickers));
  };
  if (ranks.four_times != 0) return with_kickers(Category::Four, ranks.four_times, 1);
  RankSet const three = top_ranks(ranks.thrice);
  if (three != 0 && ranks.twice != three) return ranked(Category::FullHouse, three, top_ranks(ranks.twice & ~three));
  if (RankSet const straight = best_straight(ranks.once); straight != 0) return ranked(Category::Straight, straight);
  if (three != 0) return with_kickers(Category::Three, three, 2);
  if (ranks.twice == 0) return with_kickers(Category::High, 0, 5);
  if (ranks.twice == top_ranks(ranks.twice)) return with_kickers(Category::Pair, ranks.twice, 3);
  return with_kickers(Category::TwoPair, top_ranks(ranks.twice, 2), 1);
}

Strength strength_of_suit(RankSet suited) {
  if (std::popcount(suited) < 5) return 0;
  RankSet const straight = best_straight(suited);
  return straight != 0 ? ranked(Category::StraightFlush, straight) : ranked(Category::Flush, top_ranks(suited, 5));
}

}  // namespace cards
