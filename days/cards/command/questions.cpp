#include "questions.hpp"

#include <tabletop/text.hpp>

#include "cards/deck/describe.hpp"
#include "cards/language/doubts.hpp"
#include "cards/language/quantities.hpp"
#include "cards/playing/playing.hpp"

namespace cards {

using namespace tabletop;

namespace {

Outcomes table_of(Dist<Result> const& results) {
  return {results, [](Result result) { return name_of(result); }, false};
}

AnswerValue odds(Script const& script, Hands const& hands, Table const& table) {
  using enum Script::Shows;
  Script::Shows const shows = script.shows;
  if (shows == Mean) {
    std::vector<Rational> means;
    while (means.size() < script.asked.size()) {
      means.push_back(mean(hands.transform([&](Values const& values) { return values[means.size()]; })));
    }
    return value_of(*script.figure, means);
  }
  if (shows == Shape) {
    return Outcomes{hands, [](Values const& v) { return fmt::format("{}", fmt::join(v, "-")); }, false};
  }
  if (shows == Result) {
    return table_of(hands.transform([](Values const& v) { return result_of(v[0] != 0, v[1] != 0); }));
  }
  Dist<Int> const numbers = hands.transform([](Values const& values) { return values.front(); });
  switch (shows) {
    case Chance: return tabletop::Chance{numbers.probability(1)};
    case Poker:
      return Outcomes{
          numbers, [names = poker_names(table.ranks())](Int i) { return names.at(static_cast<std::size_t>(i)); }, true};
    default: return Outcomes{numbers};
  }
}

bool is_assignment(Steps const& steps, Table const& table) {
  return !steps.asked && steps.label() == "draw 3" && table.is_full_deck();
}

/// At one count of the deck's range, for every count of a step's.
void answer_each_size(Steps const& steps, Script const& script, Situation const& situation, Job& job) {
  auto const& deck = situation.table->range();
  Step const* const ranged = steps.ranged();
  Step::Size const sizes = ranged != nullptr ? *ranged->size : Step::Size{};
  Sweep outer{steps.label(), {}};
  if (deck) outer.values.emplace_back(deck->name, deck->fewest + situation.along_deck);
  std::string const values = deck ? fmt::format(" for {} = {}", deck->name, outer.values.front().second) : "";

  Player player{script, situation};
  answer_asked_at(steps.list.front().place, values, [&] {
    for (Int extra = 0; extra <= sizes.most - sizes.fewest; ++extra) {
      Int const size = sizes.fewest + extra;
      job.answer([&] {
        Answer answer{steps.label(size) + values, is_assignment(steps, *situation.table)
                                                      ? table_of(three_card_odds(situation.ace))
                                                      : odds(script, player.play(size), *situation.table)};
        if (deck || ranged != nullptr) answer.sweep = outer;
        if (ranged != nullptr) answer.sweep->values.emplace_back(name_of(ranged->verb), size);
        return answer;
      });
    }
  });
}

}  // namespace

void answer_steps(Scanner& scanner, Settings const& settings, Job& job) {
  Steps const steps = parse_steps(scanner);
  Place const place = steps.list.front().place;
  settings.require({"deck", "hold", "seen"}, place);
  Table const& table = settings.table();

  Script script;
  answer_asked_at(place, "", [&] {
    script = script_of(steps, table, settings.lets());
    Step const* const ranged = steps.ranged();
    double const sizes = ranged != nullptr ? static_cast<double>(ranged->size->most - ranged->size->fewest) + 1 : 1;
    job.make_room(sizes * (static_cast<double>(table.range_steps()) + 1));
    script.for_each_part([&](Quantity const& part) {
      if (part.is(Pattern::Straight) || part.is(Pattern::LongestRun)) settings.require({"ace"}, place);
    });
    refuse_doubts(script, settings);
  });
  for (Int along = 0; along <= table.range_steps(); ++along) {
    answer_each_size(steps, script, {&table, settings.ace().value_or(Ace::High), along}, job);
  }
}

void answer_score(Scanner& scanner, Settings const& settings, Job& job) {
  Place const place = scanner.place();
  auto const named = parse_cards(scanner, settings.table());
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
      hand.insert(hand.end(), static_cast<std::size_t>(count), kind.card);
    }
    std::ranges::sort(hand);
    refuse_doubtful_score(hand, {place, scanner.here()}, settings);
    Result const result = score_hand(hand, settings.ace().value_or(Ace::High), table.lowest());
    job.answer([&] { return Answer{"score " + scanner.written_since(place), name_of(result)}; });
  });
}

void answer_show(Scanner& scanner, Settings const& settings, Job& job) {
  Place const place = scanner.place();
  scanner.expect("deck");
  expect_line_end(scanner);
  settings.require({"deck", "hold", "seen"}, place);
  place.blame([&] { job.answer([&] { return Answer{"show deck", describe(settings.table())}; }); });
}

}  // namespace cards
