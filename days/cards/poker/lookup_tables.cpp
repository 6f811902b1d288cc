#include "lookup_tables.hpp"

namespace cards {

using namespace tabletop;

namespace {

using Rising = std::vector<std::size_t>;  // ranks

Ranks without_suits(Rising const& mix) {
  Ranks ranks;
  for (std::size_t const rank : mix) ranks = ranks.with(rank);
  return ranks;
}

}  // namespace

LookupTables::LookupTables(std::size_t hand_size, Ranking const& ranking) {
  std::vector<Rising> mixes{{}};
  std::map<Rising, RankIndex> numbers;
  for (; mixes[first_whole_].size() < board_size; ++first_whole_) {
    auto& next = next_.emplace_back();
    for (std::size_t rank = 0; rank < rank_count; ++rank) {
      Rising longer = mixes[first_whole_];
      longer.insert(std::ranges::upper_bound(longer, rank), rank);
      auto const [found, is_new] = numbers.try_emplace(longer, mixes.size());
      if (is_new) mixes.push_back(std::move(longer));
      next.at(rank) = found->second;
    }
  }
  auto const wholes = std::span{mixes}.subspan(first_whole_);

  // Every strength is that of some five cards.
  std::vector<Strength> strengths;
  for (Rising const& mix : wholes) strengths.push_back(strength_of_ranks(without_suits(mix), ranking));
  for (RankSet suited = 0; suited < only(rank_count); ++suited) strengths.push_back(strength_of_suit(suited, ranking));
  std::vector<Strength> order = strengths;
  std::ranges::sort(order);
  std::vector<Score> scores(strengths.size());
  std::ranges::transform(strengths, scores.begin(), [&](Strength strength) {
    return static_cast<Score>(std::ranges::lower_bound(order, strength) - order.begin());
  });
  by_suit_.assign(scores.begin() + std::ssize(wholes), scores.end());

  std::vector<Row> with_three(first_whole_);
  std::uint16_t pair = 0;
  for (std::size_t high = 0; high < rank_count; ++high) {
    for (std::size_t low = 0; low <= high; ++low, ++pair) {
      pairs_.at(high).at(low) = pairs_.at(low).at(high) = pair;
      for (std::size_t mix = 0; mix < first_whole_; ++mix) {
        if (mixes[mix].size() == 3) with_three[mix].at(pair) = scores[next_[next_[mix][high]][low] - first_whole_];
      }
    }
  }
  for (Rising const& mix : wholes) by_ranks_.push_back(best_with(mix, hand_size, with_three, scores));
}

/// The best five take two cards of the hand in Omaha, and in hold'em two, one or none.
LookupTables::Row LookupTables::best_with(std::span<std::size_t const> board, std::size_t hand_size,
                                          std::span<Row const> with_three, std::span<Score const> scores) const {
  Row best{};
  std::array<Score, rank_count> with_one{};
  for (unsigned kept = 0; kept < 1U << board_size; ++kept) {
    RankIndex part = 0;
    for (std::size_t i = 0; i < board_size; ++i) part = (kept >> i & 1U) != 0 ? next_[part][board[i]] : part;
    int const size = std::popcount(kept);
    if (size == 3) std::ranges::transform(best, with_three[part], best.begin(), std::ranges::max);
    for (std::size_t rank = 0; size >= 4 && hand_size == 2 && rank < rank_count; ++rank) {
      with_one[rank] = std::max(with_one[rank], scores[(size == 4 ? next_[part][rank] : part) - first_whole_]);
    }
  }
  for (std::size_t high = 0; high < rank_count; ++high) {
    for (std::size_t low = 0; low <= high; ++low) {
      Score& score = best[pairs_[high][low]];
      score = std::max({score, with_one[high], with_one[low]});
    }
  }
  return best;
}

LookupTables::Board LookupTables::board_of(CardSet cards) const {
  Board board;
  for (; cards != 0; cards &= cards - 1) board = with(board, static_cast<std::size_t>(std::countr_zero(cards)));
  return board;
}

LookupTables::Hand LookupTables::hand_of(CardSet cards) const {
  Hand hand{cards};
  std::size_t next = 0;
  for_each_subset(cards, 2, 0, [&](CardSet two) {
    hand.pairs.at(next++) =
        pair_of(static_cast<std::size_t>(std::countr_zero(two)), static_cast<std::size_t>(std::bit_width(two)) - 1);
  });
  return hand;
}

LookupTables::Score LookupTables::omaha_flush(CardSet held, CardSet on_board) const {
  Score best = 0;
  for_each_subset(held, 2, 0, [&](CardSet two) {
    for_each_subset(on_board, 3, two, [&](CardSet five) { best = std::max(best, by_suit_[five]); });
  });
  return best;
}

}  // namespace cards
