#include "questions.hpp"

#include <tabletop/text.hpp>

#include "cards/check/ambiguity.hpp"
#include "cards/formula/faces.hpp"

namespace cards {

using namespace tabletop;

void Asked::give(std::function<Answer()> const& work_out) const {
  job.answer([&] {
    Answer answer = work_out();
    answer.echoes_question = !label;
    return answer;
  });
}

void Asked::answer(std::string const& text, AnswerValue const& value) const {
  Answer answer{title(text) + sweep.suffix(), value};
  if (!sweep.values.empty()) answer.sweep = Sweep{title(text), sweep.values};
  give([&] { return answer; });
}

void answer_score(Scanner& scanner, Asked const& asked) {
  Settings const& settings = asked.settings;
  Place const place = scanner.place();
  auto const named = parse_cards(scanner, settings.deck(), [&](Expr const& count) { return settings.constant(count); });
  if (named.empty()) scanner.fail_expecting("the cards of a hand, such as 9D 10C JS");
  expect_line_end(scanner);
  settings.require({"deck", "wild", "ace"}, place);
  DeckState const& deck = settings.deck();
  if (!deck.standard()) place.fail("score is a question about playing cards; write 'deck standard' first");

  place.blame([&] {
    Hand hand;  // without the wild cards
    Faces faces;
    std::map<std::size_t, Int> used;
    for (auto const& [name, count] : named) {
      std::size_t const index = deck.card(name);
      DeckState::Stock const& kind = deck.kinds()[index];
      if (count > kind.copies - used[index]) {
        name.place.fail(fmt::format("the deck has {} of {}, and this hand needs more", kind.copies, quote(kind.name)));
      }
      used[index] += count;
      if (kind.is_wild) {
        faces.add_wild(count);
        continue;
      }
      if (!deck.is_playing_card(index)) {
        name.place.fail("this card has no rank or suit; to let it be any card, name it in 'wild'");
      }
      faces.add(kind.card, count);
      hand.insert(hand.end(), static_cast<std::size_t>(count), kind.card);
    }
    std::ranges::sort(hand);
    refuse_ambiguous_score(hand, {place, scanner.here()}, settings);
    bool const has_wild = faces.size() > std::ssize(hand);
    if (has_wild && faces.size() >= 5) refuse_unplaced_ace({place, scanner.here()}, settings);
    Ace const ace = settings.ace().value_or(Ace::High);
    auto const has = [&](Pattern pattern) { return faces.value_of(pattern, ace, ranking_of(deck)) != 0; };
    Result const result =
        has_wild ? result_of(has(Pattern::Straight), has(Pattern::Flush)) : score_hand(hand, ace, deck.lowest());
    asked.answer("score " + scanner.written_since(place), name_of(result));
  });
}

void answer_show(Scanner& scanner, Asked const& asked) {
  Place const place = scanner.place();
  scanner.expect("deck");
  expect_line_end(scanner);
  asked.settings.require({"deck", "hold", "seen", "wild"}, place);
  place.blame([&] {
    asked.give([&] {
      return Answer{asked.title("show deck") + asked.sweep.suffix(), describe(asked.settings.deck())};
    });
  });
}

}  // namespace cards
