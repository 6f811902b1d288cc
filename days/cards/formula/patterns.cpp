#include "patterns.hpp"

namespace cards {
namespace {

constexpr Int five = 5;

std::int8_t capped(Int value, Int cap) { return static_cast<std::int8_t>(std::min(value, cap)); }

Poker with_set(Poker sets, Int size) {
  using enum Poker;
  if (size >= 4) return std::max(sets, size == 4 ? FourOfAKind : FiveOfAKind);
  if (size == 3) return std::max(sets, sets == HighCard ? ThreeOfAKind : FullHouse);
  if (size < 2) return sets;
  if (sets == HighCard) return Pair;
  return std::max(sets, sets == ThreeOfAKind ? FullHouse : TwoPair);
}

}  // namespace

void Patterns::add(Card card, Int count, Needs const& needs) {
  bool const poker = needs.poker != PokerWalk::None;
  Int& length = lengths_.at(static_cast<std::size_t>(card.suit));
  length = std::min(length + count, std::max(needs.suit_cap, needs.poker == PokerWalk::Both ? five : 0));
  of_rank_ = std::min(of_rank_ + count, std::max({needs.set_cap, poker ? five : 0, std::min<Int>(needs.run_cap, 1)}));
  if (poker) add_for_poker(card, count, needs);
}

void Patterns::end_rank(Rank rank, Needs const& needs) {
  bool const poker = needs.poker != PokerWalk::None;
  largest_set_ = std::min(std::max(largest_set_, of_rank_), needs.set_cap);
  bool const present = of_rank_ > 0;
  if (rank == Rank::Ace) ace_ = present && (poker || (needs.run_cap > 0 && needs.ace != Ace::Low));
  if (rank != Rank::Ace || needs.ace != Ace::High) run_ = capped(present ? run_ + 1 : 0, needs.run_cap);
  longest_run_ = std::max(longest_run_, run_);
  if (poker) end_rank_for_poker(needs);
  of_rank_ = 0;
}

void Patterns::end_hand(Needs const& needs) {
  // A run through every rank would meet the ace at both ends, and it counts once.
  if (ace_ && needs.ace != Ace::Low) longest_run_ = std::max(longest_run_, capped(run_ + 1, needs.ranks));
  if (needs.poker == PokerWalk::None || needs.ranks < five) return;
  if (ace_ && towards_straight_ + 1 >= five) best_ = std::max(best_, Poker::Straight);
  for (auto const& suit : suits_) {
    if (suit.ace && suit.towards_five + 1 >= five) straight_flush_ = true;
  }
}

void Patterns::forget_order(std::vector<Patterns>& hands, std::array<int, 4> const& twins) {
  for (std::size_t a = 0; a < twins.size(); ++a) {
    for (std::size_t b = a + 1; b < twins.size(); ++b) {
      if (twins[a] != twins[b]) continue;
      auto const first = [=](Patterns& hand) { return std::tie(hand.suits_[a], hand.lengths_[a]); };
      auto const second = [=](Patterns& hand) { return std::tie(hand.suits_[b], hand.lengths_[b]); };
      if (!std::ranges::lexicographical_compare(hands, hands, std::less{}, first, second)) continue;
      for (Patterns& hand : hands) {
        std::swap(hand.suits_[a], hand.suits_[b]);
        std::swap(hand.lengths_[a], hand.lengths_[b]);
      }
    }
  }
}

std::array<Int, 4> Patterns::shape(std::array<Int, 4> more) const {
  std::ranges::transform(more, lengths_, more.begin(), std::plus{});
  return longest_first(more);
}

void Patterns::add_for_poker(Card card, Int count, Needs const& needs) {
  SuitProgress& suit = suits_.at(static_cast<std::size_t>(card.suit));
  if (needs.poker == PokerWalk::First) {
    suit.towards_five = capped(suit.towards_five + count, five);
    if (suit.towards_five == five) best_ = std::max(best_, ranked(Poker::Flush, needs.ranks));
  } else {
    suit.towards_five = capped(count > 0 ? suit.towards_five + 1 : 0, five);
    if (card.rank == Rank::Ace) suit.ace = count > 0;
    straight_flush_ = straight_flush_ || suit.towards_five == five;
    // A run that cannot reach five is forgotten: after J and Q, only the king and a held ace can follow.
    int const to_come = static_cast<int>(Rank::King) - static_cast<int>(card.rank) + (suit.ace ? 1 : 0);
    if (card.rank != Rank::Ace && suit.towards_five + to_come < five) suit = {};
    // Every hand that the second walk is after has a flush.
    bool const flush = needs.poker == PokerWalk::Second || std::ranges::max(lengths_) >= five;
    if (flush) best_ = std::max(best_, ranked(Poker::Flush, needs.ranks));
  }
  forget_what_cannot_win(needs);
}

void Patterns::end_rank_for_poker(Needs const& needs) {
  sets_ = with_set(sets_, of_rank_);
  towards_straight_ = capped(of_rank_ > 0 ? towards_straight_ + 1 : 0, five);
  best_ = std::max({best_, ranked(sets_, needs.ranks), towards_straight_ == five ? Poker::Straight : Poker::HighCard});
  forget_what_cannot_win(needs);
}

void Patterns::forget_what_cannot_win(Needs const& needs) {
  if (needs.poker == PokerWalk::First ? best_ >= ranked(Poker::Flush, needs.ranks) : straight_flush_) suits_ = {};
  if (best_ >= Poker::Straight) {
    towards_straight_ = 0;
    ace_ = ace_ && needs.run_cap > 0;
    if (sets_ == Poker::TwoPair) sets_ = Poker::Pair;
  }
  if (best_ >= ranked(Poker::FullHouse, needs.ranks)) sets_ = Poker::HighCard;
}

}  // namespace cards
