#include "questions.hpp"

#include <tabletop/text.hpp>

#include "cards/counting/counting.hpp"
#include "cards/deck/describe.hpp"
#include "cards/language/notes.hpp"

namespace cards {

using namespace tabletop;
using Values = std::vector<Int>;

namespace {

/// A hand with no question is asked whether it is a straight.
void note_whole_hand(Place place, Int size, Settings const& settings, Job& job) {
  give_notes({Expr::Form::Word, {"straight", place}}, size, settings, job);
}

Outcomes table_of(Dist<Result> const& results) {
  return {results, [](Result result) { return name_of(result); }, false};
}

AnswerValue odds(Formula const& formula, Hands hands, Place given) {
  if (formula.conditional) {
    auto const holds = [](Values const& values) { return values.back() != 0; };
    if (chance(hands, holds) == 0) given.fail("no hand meets this condition, so there are no odds given it");
    hands = hands.given(holds);
  }

  Dist<Int> const first = hands.transform([](Values const& values) { return values.front(); });
  switch (formula.shows) {
    case Formula::Shows::Chance: return Chance{first.probability(1)};
    case Formula::Shows::Numbers: return Outcomes{first};
    case Formula::Shows::Poker:
      return Outcomes{first, [](Int i) { return poker_names.at(static_cast<std::size_t>(i)); }, true};
    case Formula::Shows::Shape:
      return Outcomes{hands, [](Values const& v) { return fmt::format("{}-{}-{}-{}", v[0], v[1], v[2], v[3]); }, false};
    case Formula::Shows::Result: break;
  }
  return table_of(hands.transform([](Values const& values) { return result_of(values[0] != 0, values[1] != 0); }));
}

struct Draw {
  Place place;
  Int fewest, most;
  bool range;
  std::optional<Question> question;
  std::string asked;  // as written, from the colon on
};

Draw parse_draw(Scanner& scanner) {
  Place const place = scanner.place();
  Int const fewest = scanner.natural();
  bool const range = scanner.accept("..");
  Int const most = range ? scanner.natural() : fewest;
  if (fewest > most) place.fail("this range is empty; put the smaller hand first");
  if (scanner.at_end()) return {place, fewest, most, range, std::nullopt, ""};

  if (!scanner.accept(":")) scanner.fail_expecting("':' and a question, or the end of the line");
  Place const start = scanner.place();
  Question question = parse_question(scanner);
  return {place, fewest, most, range, std::move(question), ": " + scanner.written_since(start)};
}

void answer_each_size(Draw const& draw, Formula const& formula, Table const& table, Job& job) {
  bool const assignment = !draw.question && !draw.range && draw.most == 3 && table.is_full_deck();
  Place const given = draw.question && draw.question->given ? draw.question->given->name.place : draw.place;
  std::deque<Hands> counted;
  auto const odds_of = [&](Int drawn) -> AnswerValue {
    if (assignment) return table_of(three_card_odds(formula.needs.ace));
    // Patterns make a walk long, so the sizes share one. Without them, sharing would only take more memory.
    if (counted.empty()) counted = count_hands(formula, table, drawn, formula.patterns.empty() ? drawn : draw.most);
    Hands const hands = counted.front();
    counted.pop_front();
    return odds(formula, hands, given);
  };

  std::string const title = fmt::format("draw {}..{}{}", draw.fewest, draw.most, draw.asked);
  for (Int extra = 0; extra <= draw.most - draw.fewest; ++extra) {
    Int const drawn = draw.fewest + extra;
    job.answer([&] {
      Answer answer{fmt::format("draw {}{}", drawn, draw.asked), odds_of(drawn)};
      if (draw.range) answer.sweep = {title, {{"draw", drawn}}};
      return answer;
    });
  }
}

}  // namespace

void answer_draw(Scanner& scanner, Settings const& settings, Job& job) {
  Draw const draw = parse_draw(scanner);
  settings.require({"deck", "hold", "seen"}, draw.place);
  Table const& table = settings.table();
  draw.place.blame([&] {
    if (draw.most > table.left()) {
      draw.place.fail(fmt::format("cannot draw {} cards; only {} are left", draw.most, table.left()));
    }
    job.make_room(static_cast<double>(draw.most - draw.fewest) + 1);
    Int const held = table.total(&Table::Stock::held);
    Ace const ace = settings.ace().value_or(Ace::High);
    Formula const formula = compile(draw.question, draw.place, table, ace, draw.fewest + held);
    if (formula.patterns.contains(Pattern::Straight) || formula.patterns.contains(Pattern::LongestRun)) {
      settings.require({"ace"}, draw.place);
    }
    if (!draw.question) note_whole_hand(draw.place, draw.most + held, settings, job);
    if (draw.question) give_notes(draw.question->asked, draw.most + held, settings, job);
    if (draw.question && draw.question->given) give_notes(*draw.question->given, draw.most + held, settings, job);
    answer_each_size(draw, formula, table, job);
  });
}

void answer_score(Scanner& scanner, Settings const& settings, Job& job) {
  Place const place = scanner.place();
  auto const named = parse_cards(scanner);
  if (named.empty()) scanner.fail_expecting("the cards of a hand, such as 9D 10C JS");
  settings.require({"deck", "ace"}, place);
  Table const& table = settings.table();
  if (!table.standard()) place.fail("score is a question about playing cards; write 'deck standard' first");

  place.blame([&] {
    Hand hand;
    std::map<std::size_t, Int> used;
    for (auto const& [name, count] : named) {
      std::size_t const index = table.card(name);
      Table::Stock const& kind = table.kinds()[index];
      if (count > kind.copies - used[index]) {
        name.place.fail(fmt::format("the deck has {} of {}, and this hand needs more", kind.copies, quote(kind.name)));
      }
      used[index] += count;
      cost::allocate(count);
      hand.insert(hand.end(), static_cast<std::size_t>(count), kind.card);
    }
    std::ranges::sort(hand);
    note_whole_hand(place, std::ssize(hand), settings, job);
    Result const result = score_hand(hand, settings.ace().value_or(Ace::High), table.lowest());
    job.answer([&] { return Answer{"score " + scanner.written_since(place), name_of(result)}; });
  });
}

void answer_show(Scanner& scanner, Settings const& settings, Job& job) {
  Place const place = scanner.place();
  scanner.expect("deck");
  if (!scanner.at_end()) scanner.fail_expecting("the end of the line");
  settings.require({"deck", "hold", "seen"}, place);
  place.blame([&] { job.answer([&] { return Answer{"show deck", describe(settings.table())}; }); });
}

}  // namespace cards
