// The vocabulary of puzzle.cpp, which the rest of the day shares.
#pragma once

#include <array>
#include <set>
#include <tabletop/dist.hpp>

namespace cards {

enum class Suit : std::uint8_t { Hearts, Spades, Clubs, Diamonds };
enum class Rank : std::uint8_t { Two = 2, Three, Four, Five, Six, Seven, Eight, Nine, Ten, Jack, Queen, King, Ace };

struct Card {
  Rank rank;
  Suit suit;

  auto operator<=>(Card const&) const = default;
};

inline constexpr std::array all_suits{Suit::Hearts, Suit::Spades, Suit::Clubs, Suit::Diamonds};
inline constexpr std::array all_ranks{Rank::Two,   Rank::Three, Rank::Four, Rank::Five, Rank::Six,
                                      Rank::Seven, Rank::Eight, Rank::Nine, Rank::Ten,  Rank::Jack,
                                      Rank::Queen, Rank::King,  Rank::Ace};
std::vector<Card> all_cards();

using Deck = std::set<Card>;
using Hand = std::vector<Card>;  // kept sorted, so that the order of the draws is forgotten

/// Where the ace stands in a run. A low ace is just below the deck's lowest rank, and runs never wrap round.
enum class Ace : std::uint8_t { High, Low, Both };

enum class Result : std::uint8_t { Straight, Flush, Both, Neither };

tabletop::Dist<Hand> draw_three_cards(Deck const& deck);

bool is_flush(Hand const& hand);
bool is_straight(Hand const& hand, Ace ace = Ace::High, Rank lowest = Rank::Two);
Result result_of(bool straight, bool flush);
Result score_hand(Hand const& hand, Ace ace = Ace::High, Rank lowest = Rank::Two);

/// The assignment's answer.
tabletop::Dist<Result> three_card_odds(Ace ace = Ace::High);

std::string name_of(Suit suit);
std::string name_of(Rank rank);
std::string name_of(Card card);  // Ace of Hearts
std::string name_of(Result result);

template <class T>
concept Named = std::same_as<T, Suit> || std::same_as<T, Rank> || std::same_as<T, Card> || std::same_as<T, Result>;

}  // namespace cards

template <cards::Named T>
struct fmt::formatter<T> : formatter<std::string_view> {
  auto format(T value, format_context& context) const {
    return formatter<std::string_view>::format(cards::name_of(value), context);
  }
};
