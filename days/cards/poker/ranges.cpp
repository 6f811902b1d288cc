#include "ranges.hpp"

#include <bit>

#include "cards/deck/deck.hpp"

namespace cards {

using namespace tabletop;

namespace {

constexpr std::string_view a_hand = "a hand or a range, such as AhKh, QQ+, AKs, A2s-A5s or any";

/// `QQ`, `AK`, `AKs` or `AKo`.
struct Combination {
  Rank high, low;
  std::optional<bool> suited;

  [[nodiscard]] bool is_pair() const { return high == low; }
  [[nodiscard]] int gap() const { return static_cast<int>(high) - static_cast<int>(low); }
};

std::optional<Rank> take_rank(std::string_view& text) {
  std::string_view const sign = text.substr(0, text.starts_with("10") ? 2 : 1);
  text.remove_prefix(sign.size());
  return parse_rank(sign);
}

Combination parse_combination(Scanner& scanner) {
  Place const place = scanner.place();
  std::string_view rest = scanner.peek_word();
  auto const first = take_rank(rest);
  auto const second = take_rank(rest);
  if (!first || !second || (!rest.empty() && rest != "s" && rest != "o")) scanner.fail_expecting(a_hand);
  if (first == second && !rest.empty()) place.fail("a pair is never suited, so it takes no s or o; write it as in QQ");
  scanner.word();
  return {std::max(*first, *second), std::min(*first, *second),
          rest.empty() ? std::nullopt : std::optional{rest == "s"}};
}

Rank below(Rank rank) { return static_cast<Rank>(static_cast<int>(rank) - 1); }

/// The other end of `QQ+`, `A2s-A5s` or `T9s-QJs`. Where nothing follows, it is the start.
Combination parse_other_end(Scanner& scanner, Combination const& start, Place place) {
  if (scanner.accept("+")) {
    if (start.gap() == 1 && start.high != Rank::Ace) {
      place.fail("tools disagree about what + adds to connectors; give both ends, as in 76s-AKs, or leave it out");
    }
    return start.is_pair() ? Combination{Rank::Ace, Rank::Ace, {}} : Combination{start.high, below(start.high), {}};
  }
  if (!scanner.accept("-")) return start;
  Combination const end = parse_combination(scanner);
  bool const shares_high = start.high == end.high && !start.is_pair() && !end.is_pair();
  if (start.suited != end.suited || (!shares_high && start.gap() != end.gap())) {
    place.fail(
        "the ends of a range are two pairs, as in 22-55, differ only in the kicker, as in A2s-A5s, or have the same "
        "gap, as in T9s-QJs");
  }
  return end;
}

std::vector<CardSet> parse_combinations(Scanner& scanner) {
  Place const place = scanner.place();
  Combination const start = parse_combination(scanner);
  Combination const end = parse_other_end(scanner, start, place);
  std::vector<CardSet> hands;
  std::vector<Card> const deck = all_cards();
  for (Card const low : deck) {
    if (low.rank < std::min(start.low, end.low) || low.rank > std::max(start.low, end.low)) continue;
    Rank const high = start.high == end.high ? start.high : static_cast<Rank>(static_cast<int>(low.rank) + start.gap());
    for (Suit const suit : all_suits) {
      bool const fits = start.suited.value_or(suit == low.suit) == (suit == low.suit);
      if (fits && low < Card{high, suit}) hands.push_back(set_of(low) | set_of({high, suit}));
    }
  }
  return hands;
}

/// `AhKh`, `AH KH` or `AsAhKsKh`, if a card comes next.
std::optional<CardSet> accept_hand(Scanner& scanner) {
  Place const place = scanner.place();
  CardSet hand = 0;
  for (std::vector<Card> more; !(more = parse_playing_cards(scanner.peek_word())).empty(); scanner.word()) {
    for (Card const card : more) {
      if ((std::exchange(hand, hand | set_of(card)) & set_of(card)) != 0) {
        place.fail("this hand has the same card twice");
      }
    }
  }
  if (hand == 0) return std::nullopt;
  if (std::popcount(hand) != 2 && std::popcount(hand) != 4) {
    place.fail(
        "a hand has two cards, as in AhKh, or four in Omaha; put a comma between hands, 'vs' between players, and 'on' "
        "before the board");
  }
  return hand;
}

/// The hands between two commas. For `any` there are none.
std::vector<CardSet> parse_hands(Scanner& scanner, std::optional<std::size_t>& hand_size) {
  Place const place = scanner.place();
  if (scanner.accept("any") || scanner.accept("random") || scanner.accept("xx")) return {};
  if (Scanner after = scanner; after.accept("top") || sees_percentage(after)) {
    place.fail("tools disagree about which hands are the best so many percent; list them, as in 77+, ATs+, KQs, AJo+");
  }
  auto const hand = accept_hand(scanner);
  std::vector<CardSet> hands = hand ? std::vector{*hand} : parse_combinations(scanner);
  auto const size = static_cast<std::size_t>(std::popcount(hands.front()));
  if (std::exchange(hand_size, size).value_or(size) != size) {
    place.fail("all hands have two cards, for hold'em, or all have four, for Omaha; put a comma between hands of two");
  }
  return hands;
}

}  // namespace

Range parse_range(Scanner& scanner, std::optional<std::size_t>& hand_size) {
  Range range;
  std::optional<Rational> bracketed;
  do {
    if (!bracketed && scanner.accept("[")) {
      bracketed = parse_percentage(scanner);
      scanner.expect("]");
    }
    std::vector<CardSet> const hands = parse_hands(scanner, hand_size);
    Rational const weight = accept_weight(scanner).value_or(bracketed.value_or(1));
    if (hands.empty()) range = {{}, weight};
    for (CardSet const hand : hands) range.weights.insert_or_assign(hand, weight);
    if (Place const end = scanner.place(); bracketed && scanner.accept("[")) {
      scanner.expect("/");
      if (parse_percentage(scanner) != std::exchange(bracketed, {})) end.fail("close a weight with its own number");
      scanner.expect("]");
    }
  } while (scanner.accept(","));
  if (bracketed) scanner.fail_expecting("the end of the weight, as in [50]KK,QQ[/50]");
  return range;
}

}  // namespace cards
