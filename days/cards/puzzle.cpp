// Draw three cards from a shuffled deck: what is the chance of a straight, a flush or both?
//
// `odds_of` runs the three draws for every way that they can fall. The 132,600 orders merge into 22,100 hands.
// 9♦ 10♣ J♠ is a straight, 3♥ 9♥ A♥ is a flush, and 3♠ 4♠ 5♠ is both.
#include "puzzle.hpp"

#include <range/v3/algorithm/all_of.hpp>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/cartesian_product.hpp>
#include <range/v3/view/transform.hpp>
#include <tabletop/rules.hpp>

namespace cards {

using tabletop::Dist;
namespace views = ranges::views;

std::vector<Card> all_cards() {
  auto const card = [](auto pair) { return Card{std::get<Rank const&>(pair), std::get<Suit const&>(pair)}; };
  return views::cartesian_product(all_ranks, all_suits) | views::transform(card) | ranges::to_vector;
}

Dist<Hand> draw_three_cards(Deck const& deck) {
  return tabletop::odds_of([&](auto& roll) {
    std::vector<Card> left{deck.begin(), deck.end()};
    Hand hand{roll.take(left), roll.take(left), roll.take(left)};
    std::ranges::sort(hand);
    return hand;
  });
}

bool is_flush(Hand const& hand) {
  return !hand.empty() && ranges::all_of(hand, [&](Card card) { return card.suit == hand.front().suit; });
}

bool is_straight(Hand const& hand, Ace ace, Rank lowest) {
  auto const runs_with_ace_at = [&](int place) {
    auto const place_of = [&](Card card) { return card.rank == Rank::Ace ? place : static_cast<int>(card.rank); };
    auto const places = hand | views::transform(place_of) | ranges::to<std::set>;
    return !hand.empty() && places.size() == hand.size() && *places.rbegin() - *places.begin() + 1 == std::ssize(hand);
  };
  return (ace != Ace::Low && runs_with_ace_at(static_cast<int>(Rank::Ace))) ||
         (ace != Ace::High && runs_with_ace_at(static_cast<int>(lowest) - 1));
}

Result result_of(bool straight, bool flush) {
  if (straight) return flush ? Result::Both : Result::Straight;
  return flush ? Result::Flush : Result::Neither;
}

Result score_hand(Hand const& hand, Ace ace, Rank lowest) {
  return result_of(is_straight(hand, ace, lowest), is_flush(hand));
}

Dist<Result> three_card_odds(Ace ace) {
  return draw_three_cards(all_cards() | ranges::to<Deck>).transform([&](Hand const& hand) {
    return score_hand(hand, ace);
  });
}

std::string name_of(Suit suit) {
  return std::array{"Hearts", "Spades", "Clubs", "Diamonds"}.at(static_cast<std::size_t>(suit));
}

std::string name_of(Rank rank) {
  auto const number = static_cast<std::size_t>(rank);
  return rank < Rank::Jack ? std::to_string(number) : std::array{"Jack", "Queen", "King", "Ace"}.at(number - 11);
}

std::string name_of(Card card) { return fmt::format("{} of {}", card.rank, card.suit); }

std::string name_of(Result result) {
  return std::array{"Straight", "Flush", "Both", "Neither"}.at(static_cast<std::size_t>(result));
}

}  // namespace cards
