#include "faces.hpp"

#include "cribbage.hpp"
#include "patterns.hpp"

namespace cards {

Ranking ranking_of(DeckState const& deck) {
  Ranking ranking{deck.lowest(), deck.ranks()};
  for (Rank const rank : all_ranks) ranking.in_deck &= deck.has_rank(rank) ? ~RankSet{0} : ~only(number_of(rank));
  return ranking;
}

void Faces::mend_after_removal(Card card) {
  largest_set_ = std::ranges::max(of_rank_);
  if (of_card_[static_cast<std::size_t>(card.suit)][number_of(card.rank)] == 0) present_ &= ~set_of(card);
}

template <class Visit>
void Faces::for_each_card(Visit visit) const {
  for (CardSet rest = present_; rest != 0; rest &= rest - 1) {
    auto const bit = static_cast<std::size_t>(std::countr_zero(rest));
    Card const card{all_ranks[bit % suit_bits], all_suits[bit / suit_bits]};
    visit(card);
    for (Int left = std::min<Int>(of_card_[bit / suit_bits][bit % suit_bits], 5); left > 1; --left) visit(card);
  }
}

Int Faces::longest_run(Ace ace, Ranking const& ranking) const {
  RankSet ranks = 0;
  for (std::size_t suit = 0; suit < all_suits.size(); ++suit) ranks |= part_in_suit(present_, suit);
  auto const in_line = [&](RankSet own) {
    RankSet const high = ace == Ace::Low ? own & ~only(rank_count - 1) : own;
    return high << 1U | (ace == Ace::High ? 0 : own >> (rank_count - 1) << ranking.lowest);
  };
  RankSet const held = in_line(ranks);
  Int length = 0;
  if (wild_ == 0) {
    for (RankSet line = held; line != 0; line &= line >> 1U) ++length;
  }
  // A window slides along the line, and grows wherever it can.
  RankSet const possible = in_line(ranking.in_deck);
  for (std::size_t start = 0; wild_ > 0 && start + static_cast<std::size_t>(length) <= rank_count;) {
    RankSet const window = (only(static_cast<std::size_t>(length) + 1) - 1) << start;
    if ((window & ~possible) == 0 && std::popcount(window & ~held) <= wild_) {
      ++length;
    } else {
      ++start;
    }
  }
  return std::min<Int>(length, ranking.ranks);  // a run through every rank meets the ace twice
}

Strength Faces::strength(Ranking const& ranking) const {
  PokerHand hand;
  for_each_card([&](Card card) { hand.add(card); });
  return hand.strength(wild_, ranking);
}

Int Faces::value_of(Pattern pattern, Ace ace, Ranking const& ranking) const {
  switch (pattern) {
    case Pattern::LargestSet: return largest_set_ + wild_;
    case Pattern::LongestRun: return longest_run(ace, ranking);
    case Pattern::Straight: return Int{size_ > 0 && longest_run(ace, ranking) == size_};
    case Pattern::Flush: return Int{size_ > 0 && longest_first(of_suit_)[1] == 0};
    case Pattern::LongestSuit: return longest_first(of_suit_)[0] + wild_;
    case Pattern::Suit2: return longest_first(of_suit_)[1];
    case Pattern::Suit3: return longest_first(of_suit_)[2];
    case Pattern::Suit4: return longest_first(of_suit_)[3];
    case Pattern::Poker: return static_cast<Int>(category_of(strength(ranking)));
    case Pattern::Strength: return strength(ranking);
    default: return size_;
  }
}

Int Faces::cribbage(Faces const& starter) const {
  std::array<Card, 5> cards{};
  std::size_t next = 0;
  for (Faces const* const part : {this, &starter}) part->for_each_card([&](Card card) { cards.at(next++) = card; });
  return cribbage_score(cards);
}

}  // namespace cards
