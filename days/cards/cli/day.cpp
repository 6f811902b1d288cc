#include "day.hpp"

#include "cards/check/resolver.hpp"
#include "questions.hpp"

namespace cards {

using namespace tabletop;

namespace {

std::vector<std::string> names_in(Settings const& settings) {
  DeckState const& deck = settings.deck();
  std::vector<std::string> names = settings.lets().names_near("");
  for (auto const& kind : deck.kinds()) names.push_back(kind.name);
  for (auto const* const group : deck.groups()) names.push_back(group->name);
  for (std::string& name : names) {
    std::erase(name, '"');
    std::string const key = key_of(name);
    if (leading_word(key) != key || is_digit(key[0])) name = fmt::format("\"{}\"", name);
  }
  std::ranges::move(builtin_words(deck), std::back_inserter(names));
  std::ranges::move(Resolver::function_names(), std::back_inserter(names));
  for (VerbRow const& row : verbs) names.emplace_back(row.word);
  names.insert(names.end(), setting_words.begin(), setting_words.end());
  names.insert(names.end(), {"best", "estimate", "given", "random", "score", "showdown", "standard", "unless", "until",
                             "without", "worth"});
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

std::vector<std::string> hidden_builtins(Lets const& lets) {
  std::vector<std::string> names = Resolver::function_names();
  std::erase_if(names, [&](std::string const& name) { return !lets.has(name); });
  return names;
}

std::optional<Estimate> accept_estimate(Scanner& scanner, Random& random) {
  if (!scanner.accept("estimate")) return std::nullopt;
  if (!sees_number(scanner)) return Estimate{std::nullopt, &random, "estimate "};
  Place const place = scanner.place();
  Int const trials = scanner.natural();
  if (trials == 0) place.fail("an estimate takes at least one deal");
  return Estimate{trials, &random, fmt::format("estimate {} ", trials)};
}

void show_assignment(Job& job) {
  job.answer([] { return Answer{"draw 3", table_of(three_card_odds())}; });
}

bool sees_question(Scanner& scanner) {
  auto const sees = [&](std::string_view word) { return scanner.sees(word); };
  return sees_first_step(scanner) || std::ranges::any_of(std::array{"estimate", "showdown", "score", "show"}, sees);
}

/// Where the question starts, after any label. Text that starts as a question or a setting is none, unless it is just
/// that word.
std::size_t start_of_question(Passage const& line) {
  std::size_t const colon = end_of_label(line);
  if (colon == std::string_view::npos) return 0;
  std::string_view const first = leading_word(line.text());
  if (std::ranges::count(setting_words, first) > 0 && line.text().find_first_not_of(' ', first.size()) != colon) {
    return 0;
  }
  Scanner before{line};
  Scanner after{line, colon + 1};
  bool const is_taken = sees_question(before);
  before.word();
  if (is_taken && before.place().offset != colon) return 0;
  bool const sees_setting = !is_taken && std::ranges::count(setting_words, after.peek_word()) > 0;
  return sees_setting || sees_question(after) ? after.place().offset : 0;
}

/// Whether a question follows some colon.
bool may_have_label(Passage const& line) {
  for (std::size_t colon = line.find_unquoted(':'); colon != std::string_view::npos;
       colon = line.find_unquoted(':', colon + 1)) {
    std::string_view rest = line.text().substr(colon + 1);
    rest.remove_prefix(std::min(rest.find_first_not_of(' '), rest.size()));
    if (std::ranges::count(std::array{"draw", "deal", "showdown", "estimate"}, leading_word(rest)) > 0) return true;
  }
  return false;
}

void answer_at_setting(Scanner scanner, Asked const& asked) {
  if (sees_first_step(scanner)) {
    try {
      answer_steps(scanner, asked);
    } catch (InputError const& error) {
      rethrow_noting_hidden(error, hidden_builtins(asked.settings.lets()));
    }
  } else if (scanner.accept("showdown")) {
    answer_showdown(scanner, asked);
  } else if (asked.estimate != nullptr) {
    scanner.fail_expecting("draw, deal, keep or showdown, after any number of deals in plain digits");
  } else if (scanner.accept("score")) {
    answer_score(scanner, asked);
  } else if (scanner.accept("show")) {
    answer_show(scanner, asked);
  } else {
    scanner.fail_expecting(
        "draw, deal, keep, showdown, estimate, score, show, deck, group, let, hold, seen, wild or ace");
  }
}

void answer_line(Passage const& line, std::size_t start, Settings& settings, Random& random, Job& job) {
  std::optional<std::string> label;
  if (start > 0 && end_of_label(line) > 0) label = line.written(0, end_of_label(line));
  Scanner tail{line, start_of_sweep(line, start)};
  Passage const question = line.before(tail.here().offset);
  std::vector<SweptName> const names = parse_sweep(tail);
  Scanner scanner{question, start};
  auto estimate = accept_estimate(scanner, random);
  scanner.place().blame([&] {
    settings.for_each_setting(names, job, [&](Sweep const& sweep, double in_all) {
      answer_at_setting(scanner, {settings, label, sweep, in_all, estimate ? &*estimate : nullptr, job});
    });
  });
}

void solve(Job& job) {
  Settings settings;
  Random random{job.seed()};
  job.source().offer_names([&] { return names_in(settings); });
  job.for_each_statement([&] {
    auto line = job.source().next();
    if (!line) return false;
    Passage const passage{std::move(*line)};
    if (passage.text().empty()) return true;
    std::size_t const start = start_of_question(passage);
    try {
      if (!settings.read(passage, start, job)) answer_line(passage, start, settings, random, job);
    } catch (InputError const& error) {
      if (start > 0 || !may_have_label(passage)) throw;
      throw InputError{error, "a label has no colon, and does not start as a question or a setting does"};
    }
    return true;
  });
}

constexpr std::string_view guide =
    R"(Questions    draw 5   draw 7: aces >= 2   draw 7..10: land >= 3
             draw 7: mean(land)   draw 13: shape   score 9D 10C JS
             draw 7: poker   draw 7: poker >= "two pair"
             showdown AhKh vs QQ+, AKs:0.5 vs any on Jh Th 2c
             showdown AsAhKsKh vs JdTd9c8c   estimate showdown AA vs any vs any
Expressions  a name counts cards   + - * / %   < <= == != >= >   and or not
             if a then b else c   x in {1, 3..5}   min(a, b)   max(a, b)   size
             highest(cost, 2)   lowest(cost)   shape(a, b)   shape == "4-3-3-3"
             straight   flush   longest_suit   largest_set   longest_run
             covers(2 white, 2 blue)   table(land, 0..1 -> 0, else -> 1)
             pips   hcp   cribbage(cut)   (me + flop).poker > (you + flop).poker
             distinct(guild)   distinct(a, b)   mean(land) * 0.65
Sweeps       Curve: draw (6 + turn): land >= turn for turn in 2..4
             deck (n) plains, (17 - n) island of 40 for n in 7..9
Steps        draw 7 as hand; draw 3: land >= 4 given hand.land in 2..5
             draw (if pot then 2 else 0)   draw until aces   deal 6 as prizes
             draw until best or pips >= 21: mean(if pips > 21 then 0 else pips)
             discard 2 land, all bolt   swap (size - key) other
             discard 3 at random   discard 1 red at random   discard all
             mulligan unless land >= 2 or mulligans == 2
             search (tutor) key   gain 2 silver   reshuffle   keep best 4
Decks        deck standard   deck standard x6   deck 6..A   deck from "a.txt"
             deck 24 land, 4 bolt of 60   deck 20..26 land of 60   show deck
             deck standard, 2 joker   deck standard without jacks, queens
             deck 3 skull worth -1, 2 star worth 2, 1 blank
Settings     let tops = aces + kings   let short(n) = max(3 - n, 0)
             group red = hearts, diamonds   hold AhKh as me   seen 2C
             ace both   wild joker   wild twos)";

}  // namespace

Day day() {
  return {
      .name = "cards",
      .summary = "Exact odds of a hand of cards: one setting or question on each line.",
      .examples = R"(  cards -e 'draw 7: poker'                                  every poker hand
  cards -e 'hold AH KH 7H 2H 9C' -e 'draw 2: hearts >= 5'   a flush draw
  cards -e 'showdown AhKh vs QQ+ on Jh Th 2c'               hold'em equity
  cards -e 'deck 24 land, 36 other' -e 'draw 7: land'       an opening hand
  cards -e 'deck from "list.txt"' -e 'draw 7..10: "Some Card" >= 1'
  cards questions.txt --svg odds.svg                        a file, with a chart
  cards                                                     a prompt with help
)",
      .flags = {{"seed", "Repeat the same estimates", 0, std::numeric_limits<Int>::max(), Flag::Effect::None}},
      .solve = solve,
      .guide = guide,
      .odds = &odds_tools(),
      .demonstration = Demonstration{"article", "Print the assignment's answer, worked out in C++", show_assignment},
  };
}

}  // namespace cards
