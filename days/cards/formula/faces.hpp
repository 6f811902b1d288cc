// The ranks and suits of playing cards that have really been dealt. This is the plain meaning of each pattern.
#pragma once

#include <bit>

#include "cards/check/script.hpp"
#include "cards/poker/showdown.hpp"

namespace cards {

Ranking ranking_of(DeckState const& deck);

class Faces {
 public:
  void add(Card card, Int count) {
    std::size_t const rank = number_of(card.rank);
    auto const suit = static_cast<std::size_t>(card.suit);
    of_card_[suit][rank] += count;
    of_suit_[suit] += count;
    size_ += count;
    largest_set_ = std::max(largest_set_, of_rank_[rank] += count);
    present_ |= set_of(card);
    if (count < 0) mend_after_removal(card);
  }

  void add_wild(Int count) {
    wild_ += count;
    size_ += count;
  }

  [[nodiscard]] Int size() const { return size_; }

  /// Any but cribbage. Poker takes five cards or more.
  [[nodiscard]] Int value_of(Pattern pattern, Ace ace, Ranking const& ranking) const;

  /// Of a hand of four, with a starter of one.
  [[nodiscard]] Int cribbage(Faces const& starter) const;

 private:
  void mend_after_removal(Card card);
  [[nodiscard]] Int longest_run(Ace ace, Ranking const& ranking) const;
  [[nodiscard]] Strength strength(Ranking const& ranking) const;

  /// No pattern looks at more than five copies of a card.
  template <class Visit>
  void for_each_card(Visit visit) const;

  std::array<std::array<Int, rank_count>, 4> of_card_{};
  std::array<Int, rank_count> of_rank_{};
  std::array<Int, 4> of_suit_{};
  CardSet present_ = 0;
  Int size_ = 0;
  Int wild_ = 0;
  Int largest_set_ = 0;  // without those
};

}  // namespace cards
