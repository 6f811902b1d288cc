#include "strength.hpp"

#include <bit>

namespace cards {
namespace {

/// Of two sets of one size, that with the highest rank that they do not share is the greater number. So hands compare
/// by their category, then by the ranks that make it, and then by their kickers.
Strength packed(Poker category, RankSet making, RankSet kickers = 0) {
  return static_cast<Strength>((static_cast<RankSet>(category) << rank_count | making) << rank_count | kickers);
}

RankSet top_ranks(RankSet ranks, int count = 1) {
  RankSet top = 0;
  for (int i = 0; i < count; ++i) top |= std::bit_floor(ranks & ~top);
  return top;
}

/// One bit, which is the higher the better the best straight is; or 0.
RankSet best_straight(RankSet ranks, Ranking const& ranking) {
  RankSet const line = ranks << 1U | (ranking.ranks < 5 ? 0 : ranks >> (rank_count - 1) << ranking.lowest);
  return top_ranks(line & line >> 1U & line >> 2U & line >> 3U & line >> 4U);
}

/// A flush from a shoe may have a rank twice, so its five ranks are written as digits, the highest first.
Strength strength_of_flush(Ranks const& suit, Ranking const& ranking) {
  if (RankSet const run = best_straight(suit.once, ranking); run != 0) return packed(Poker::StraightFlush, run);
  RankSet digits = 0;
  int wanted = 5;
  for (RankSet rank = rank_count; rank-- > 0;) {
    for (RankSet const copies : {suit.once, suit.twice, suit.thrice, suit.four_times}) {
      if ((copies & only(rank)) != 0 && wanted-- > 0) digits = digits << 4U | rank;
    }
  }
  return packed(ranked(Poker::Flush, ranking.ranks), 0, digits);
}

}  // namespace

Poker category_of(Strength strength) { return static_cast<Poker>(static_cast<RankSet>(strength) >> 2 * rank_count); }

Strength strength_of_ranks(Ranks ranks, Ranking const& ranking) {
  using enum Poker;
  auto const with_kickers = [&](Poker category, RankSet making, int kickers) {
    return packed(category, making, top_ranks(ranks.once & ~making, kickers));
  };
  if (ranks.four_times != 0) return with_kickers(FourOfAKind, top_ranks(ranks.four_times), 1);
  RankSet const three = top_ranks(ranks.thrice);
  if (three != 0 && ranks.twice != three) {
    return packed(ranked(FullHouse, ranking.ranks), three, top_ranks(ranks.twice & ~three));
  }
  if (RankSet const run = best_straight(ranks.once, ranking); run != 0) return packed(Straight, run);
  if (three != 0) return with_kickers(ThreeOfAKind, three, 2);
  if (ranks.twice == 0) return with_kickers(HighCard, 0, 5);
  if (ranks.twice == top_ranks(ranks.twice)) return with_kickers(Pair, ranks.twice, 3);
  return with_kickers(TwoPair, top_ranks(ranks.twice, 2), 1);
}

Strength strength_of_suit(RankSet suited, Ranking const& ranking) {
  if (std::popcount(suited) < 5) return 0;
  RankSet const run = best_straight(suited, ranking);
  return run != 0 ? packed(Poker::StraightFlush, run)
                  : packed(ranked(Poker::Flush, ranking.ranks), top_ranks(suited, 5));
}

Strength PokerHand::strength(Ranking const& ranking) const {
  if (five_times_ != 0) return packed(Poker::FiveOfAKind, top_ranks(five_times_));
  Strength best = strength_of_ranks(ranks_, ranking);
  for (std::size_t suit = 0; suit < suits_.size(); ++suit) {
    if (lengths_[suit] >= 5) best = std::max(best, strength_of_flush(suits_[suit], ranking));
  }
  return best;
}

/// At best, the wild cards are all of one rank, or all the top card of one suit, or they fill the gaps of a straight.
Strength PokerHand::strength(Int wild, Ranking const& ranking) const {
  if (wild == 0) return strength(ranking);
  Strength best = 0;
  auto const try_with = [&](std::size_t suit, RankSet ranks, Int copies) {
    PokerHand hand = *this;
    for (; ranks != 0; ranks &= ranks - 1) {
      Card const card{all_ranks.at(static_cast<std::size_t>(std::countr_zero(ranks))), all_suits.at(suit)};
      for (Int i = 0; i < copies; ++i) hand.add(card);
    }
    best = std::max(best, hand.strength(ranking));
  };
  wild = std::min<Int>(wild, 5);
  for (RankSet rest = ranks_.once; rest != 0; rest &= rest - 1) try_with(0, rest & -rest, wild);
  for (std::size_t suit = 0; suit < suits_.size(); ++suit) {
    if (lengths_[suit] + wild >= 5) try_with(suit, top_ranks(ranking.in_deck), wild);
  }
  RankSet const ace = only(rank_count - 1);
  for (std::size_t above = ranking.lowest; above + 4 <= rank_count && ranking.ranks >= 5; ++above) {
    RankSet const straight = RankSet{0b1111} << above | (above == ranking.lowest ? ace : only(above - 1));
    if ((straight & ~ranking.in_deck) != 0 || std::popcount(straight & ~ranks_.once) > wild) continue;
    try_with(0, straight & ~ranks_.once, 1);
    for (std::size_t suit = 0; suit < suits_.size(); ++suit) {
      if (std::popcount(straight & ~suits_[suit].once) <= wild) try_with(suit, straight & ~suits_[suit].once, 1);
    }
  }
  return best;
}

std::vector<std::string> poker_names(int ranks) {
  std::vector<std::string> names{"High card", "Pair",       "Two pair",       "Three of a kind", "Straight",
                                 "Flush",     "Full house", "Four of a kind", "Straight flush",  "Five of a kind"};
  auto const name = [&](Poker hand) -> std::string& { return names[static_cast<std::size_t>(hand)]; };
  std::ranges::swap(name(Poker::Flush), name(ranked(Poker::Flush, ranks)));
  return names;
}

}  // namespace cards
