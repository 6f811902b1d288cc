#include "ranges.hpp"

#include "cards/deck/table.hpp"

namespace cards {

using namespace tabletop;

namespace {

constexpr std::string_view a_hand = "a hand or a range, such as AhKh, QQ+, AKs, A2s-A5s or any";

/// `QQ`, `AK`, `AKs` or `AKo`.
struct Combination {
  Rank high, low;
  std::optional<bool> suited;

  [[nodiscard]] bool is_pair() const { return high == low; }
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

/// The other end of `QQ+` or `A2s-A5s`, as a lower card. Where nothing follows, the range has just one.
Rank parse_other_end(Scanner& scanner, Combination const& start, Place place) {
  if (scanner.accept("+")) {
    if (start.low == below(start.high) && start.high != Rank::Ace) {
      place.fail("tools disagree about what + adds to connectors; list them, as in 76s, 87s, 98s");
    }
    return start.is_pair() ? Rank::Ace : below(start.high);
  }
  if (!scanner.accept("-")) return start.low;
  Combination const end = parse_combination(scanner);
  if (start.is_pair() != end.is_pair() || start.suited != end.suited || (!end.is_pair() && start.high != end.high)) {
    place.fail("the ends of a range are two pairs, as in 22-55, or differ only in the kicker, as in A2s-A5s");
  }
  return end.low;
}

void add_hands(Range& range, std::function<bool(Card high, Card low)> const& belongs) {
  std::vector<Card> const deck = all_cards();
  for (Card const high : deck) {
    for (Card const low : deck) {
      if (high <= low || !belongs(high, low)) continue;
      range.insert({high, low});
    }
  }
}

/// `AhKh` or `AH KH`, if a card comes next.
std::optional<Hole> accept_hole(Scanner& scanner) {
  Place const place = scanner.place();
  std::vector<Card> cards;
  for (std::vector<Card> more; !(more = parse_playing_cards(scanner.peek_word())).empty(); scanner.word()) {
    cards.insert(cards.end(), more.begin(), more.end());
  }
  if (cards.empty()) return std::nullopt;
  if (cards.size() != 2) {
    place.fail(
        "a hand has two cards, as in AhKh; put a comma between hands, 'vs' between players, and 'on' before the board");
  }
  if (cards[0] == cards[1]) place.fail("this hand has the same card twice");
  return Hole{std::max(cards[0], cards[1]), std::min(cards[0], cards[1])};
}

}  // namespace

Range parse_range(Scanner& scanner) {
  Range range;
  do {
    Place const place = scanner.place();
    if (scanner.accept("any")) {
      add_hands(range, [](Card, Card) { return true; });
    } else if (auto const hole = accept_hole(scanner)) {
      range.insert(*hole);
    } else {
      Combination const start = parse_combination(scanner);
      Rank const end = parse_other_end(scanner, start, place);
      add_hands(range, [&](Card high, Card low) {
        bool const same_suit = high.suit == low.suit;
        return std::min(start.low, end) <= low.rank && low.rank <= std::max(start.low, end) &&
               high.rank == (start.is_pair() ? low.rank : start.high) && start.suited.value_or(same_suit) == same_suit;
      });
    }
  } while (scanner.accept(","));
  return range;
}

}  // namespace cards
