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

/// The wild cards join the largest set.
Poker with_wild(Poker sets, Int wild) {
  using enum Poker;
  if (wild == 0 || sets == FiveOfAKind) return sets;
  if (sets == TwoPair && wild == 1) return FullHouse;
  Int largest = sets == HighCard ? 1 : 2;
  if (sets >= ThreeOfAKind) largest = sets == FourOfAKind ? 4 : 3;
  return with_set(HighCard, largest + wild);
}

bool has(RankSet ranks, Rank rank) { return (ranks & only(number_of(rank))) != 0; }

}  // namespace

void Run::drop_first_rank() {
  unsigned const first = 1U << static_cast<unsigned>(length() - 1);
  bits_ = static_cast<std::uint16_t>(first | (bits_ & (first - 1)));
}

void Run::extend(bool is_held, bool is_in_deck, Int wild, Int longest) {
  bits_ = is_in_deck ? static_cast<std::uint16_t>(2U * bits_ + (is_held ? 0 : 1)) : 1;
  while (length() > longest || gaps() > wild) drop_first_rank();
}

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
  if (rank != Rank::Ace || needs.ace != Ace::High) {
    run_.extend(present, has(needs.in_deck, rank), wild_, std::min<Int>(needs.run_cap, needs.ranks));
  }
  longest_run_ = std::max(longest_run_, run_.length());
  if (poker) end_rank_for_poker(rank, needs);
  of_rank_ = 0;
}

void Patterns::end_hand(Needs const& needs) {
  // A run through every rank would meet the ace at both ends, and it counts once.
  auto const with_ace = [&](Run run, bool is_held) {
    run.extend(is_held, has(needs.in_deck, Rank::Ace), wild_, needs.ranks);
    return run.length();
  };
  if (needs.run_cap > 0 && needs.ace != Ace::Low) longest_run_ = std::max(longest_run_, with_ace(run_, ace_));
  if (needs.poker == PokerWalk::None) return;
  if (with_ace(towards_straight_, ace_) >= five) best_ = std::max(best_, Poker::Straight);
  for (auto const& suit : suits_) straight_flush_ = straight_flush_ || with_ace(suit.run, suit.ace) >= five;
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
  more = longest_first(more);
  more[0] += wild_;
  return more;
}

void Patterns::add_for_poker(Card card, Int count, Needs const& needs) {
  SuitProgress& suit = suits_.at(static_cast<std::size_t>(card.suit));
  if (needs.poker == PokerWalk::First) {
    suit.cards = capped(suit.cards + count, five);
    if (suit.cards + wild_ >= five) best_ = std::max(best_, ranked(Poker::Flush, needs.ranks));
  } else {
    suit.run.extend(count > 0, has(needs.in_deck, card.rank), wild_, five);
    if (card.rank == Rank::Ace) suit.ace = count > 0;
    straight_flush_ = straight_flush_ || suit.run.length() == five;
    // A run that cannot reach five is forgotten: after J and Q, only the king and an ace can follow.
    Int const to_come = static_cast<int>(Rank::King) - static_cast<int>(card.rank) + (suit.ace || wild_ > 0 ? 1 : 0);
    if (card.rank != Rank::Ace && suit.run.length() + to_come < five) suit = {};
    // Every hand that the second walk is after has a flush.
    bool const flush = needs.poker == PokerWalk::Second || std::ranges::max(lengths_) + wild_ >= five;
    if (flush) best_ = std::max(best_, ranked(Poker::Flush, needs.ranks));
  }
  forget_what_cannot_win(needs);
}

void Patterns::end_rank_for_poker(Rank rank, Needs const& needs) {
  sets_ = with_set(sets_, of_rank_);
  towards_straight_.extend(of_rank_ > 0, has(needs.in_deck, rank), wild_, five);
  best_ = std::max({best_, ranked(with_wild(sets_, wild_), needs.ranks),
                    towards_straight_.length() == five ? Poker::Straight : Poker::HighCard});
  forget_what_cannot_win(needs);
}

void Patterns::forget_what_cannot_win(Needs const& needs) {
  bool const is_past_suits = needs.poker == PokerWalk::First ? best_ >= ranked(Poker::Flush, needs.ranks)
                                                             : straight_flush_ || best_ == Poker::FiveOfAKind;
  if (is_past_suits) suits_ = {};
  if (best_ >= Poker::Straight) {
    towards_straight_ = {};
    ace_ = ace_ && needs.run_cap > 0;
    if (sets_ == Poker::TwoPair) sets_ = Poker::Pair;
  }
  if (best_ >= ranked(Poker::FullHouse, needs.ranks)) sets_ = Poker::HighCard;
}

}  // namespace cards
