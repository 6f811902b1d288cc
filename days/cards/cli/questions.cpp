#include "questions.hpp"

#include <tabletop/text.hpp>

#include "cards/check/ambiguity.hpp"
#include "cards/deck/deck.hpp"

namespace cards {

using namespace tabletop;

void answer_score(Scanner& scanner, Settings const& settings, Job& job) {
  Place const place = scanner.place();
  auto const named = parse_cards(scanner, settings.deck());
  if (named.empty()) scanner.fail_expecting("the cards of a hand, such as 9D 10C JS");
  expect_line_end(scanner);
  settings.require({"deck", "ace"}, place);
  DeckState const& deck = settings.deck();
  if (!deck.standard()) place.fail("score is a question about playing cards; write 'deck standard' first");

  place.blame([&] {
    Hand hand;
    std::map<std::size_t, Int> used;
    for (auto const& [name, count] : named) {
      std::size_t const index = deck.card(name);
      DeckState::Stock const& kind = deck.kinds()[index];
      if (count > kind.copies - used[index]) {
        name.place.fail(fmt::format("the deck has {} of {}, and this hand needs more", kind.copies, quote(kind.name)));
      }
      used[index] += count;
      hand.insert(hand.end(), static_cast<std::size_t>(count), kind.card);
    }
    std::ranges::sort(hand);
    refuse_ambiguous_score(hand, {place, scanner.here()}, settings);
    Result const result = score_hand(hand, settings.ace().value_or(Ace::High), deck.lowest());
    job.answer([&] { return Answer{"score " + scanner.written_since(place), name_of(result)}; });
  });
}

void answer_show(Scanner& scanner, Settings const& settings, Job& job) {
  Place const place = scanner.place();
  scanner.expect("deck");
  expect_line_end(scanner);
  settings.require({"deck", "hold", "seen"}, place);
  place.blame([&] { job.answer([&] { return Answer{"show deck", describe(settings.deck())}; }); });
}

}  // namespace cards
