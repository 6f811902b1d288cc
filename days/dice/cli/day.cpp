#include "day.hpp"

#include "answers.hpp"
#include "dice/check/resolve.hpp"
#include "dice/check/swept_rolls.hpp"
#include "dice/parse/parser.hpp"
#include "dice/puzzle.hpp"

namespace dice {

using namespace tabletop;

namespace {

constexpr Int deepest = 1'000'000;

void show_tour(Job& job) {
  Random random{job.seed()};
  for (auto const& answer : tour(random)) job.answer([&] { return answer; });
}

/// The statements of one run, and the names that they have defined so far.
class Program {
 public:
  explicit Program(Job& job) : job_{&job}, random_{job.seed()} {
    if (auto const depth = job.flag("depth")) context_.depth = static_cast<int>(*depth);
  }

  void run(Statement const& statement) {
    if (read_depth(*statement.text)) return;
    std::optional<Question> question;
    std::string const defined_before = std::exchange(latest_defined_, {});
    try {
      refuse_ambiguous_layout(statement, context_.names);
      auto parsed = parse(statement);
      if (auto* const definition = std::get_if<Definition>(&parsed)) return define(statement, std::move(*definition));
      question = std::get<Question>(std::move(parsed));
    } catch (InputError const& error) {
      if (!job_->source().interactive()) withdraw_definitions(statement);
      if (hangs_below(statement) && !defined_before.empty()) {
        context_.names[defined_before] = {statement.text, std::nullopt, 0, context_.names[defined_before].is_function};
      }
      if (statement.starts.size() == 1) throw;
      throw InputError{error,
                       fmt::format("lines {} to {} were read as one statement", statement.text->line_at(0).number,
                                   statement.text->line_at(std::string::npos).number)};
    }
    SweptRolls const rolls{*question, statement, context_.names};
    std::vector<std::string> const quoted_names =
        resolve(*question, context_.names, [&](std::string_view text) { job_->note(text, text); });
    remember_label(statement);
    ask(*question, quoted_names, context_, random_, *job_);
  }

  [[nodiscard]] std::vector<std::string> names() const {
    std::vector<std::string> all = builtin_names();
    all.emplace_back("depth");
    for (auto const& [name, meaning] : context_.names) all.push_back(name);
    return all;
  }

  [[nodiscard]] std::vector<std::string> hidden_builtins() const {
    std::vector<std::string> names = builtin_names();
    std::erase_if(names, [&](auto const& name) {
      return !context_.names.contains(name) || !context_.names.at(name).is_function;
    });
    return names;
  }

 private:
  /// `depth 3` or `depth none`. No use of a name has a word straight after it, so `depth` can still be one.
  bool read_depth(Passage const& line) {
    if (leading_word(line.text()) != "depth") return false;
    Scanner scanner{line};
    if (!scanner.accept("depth") || scanner.peek_word().empty()) return false;
    Place const place = scanner.place();
    if (Scanner after = scanner; is_keyword(after.word()) || !after.at_end()) return false;
    if (scanner.accept("none")) {
      context_.depth.reset();
      return true;
    }
    Int const depth = is_digit(scanner.peek()) ? scanner.natural() : -1;
    if (!scanner.at_end() || !between(0, deepest)(depth)) {
      place.fail(fmt::format("depth takes a whole number up to {}, or none", deepest));
    }
    context_.depth = static_cast<int>(depth);
    return true;
  }

  /// AnyDice names a roll with a colon, so a later use of the label gets an error of its own.
  void remember_label(Statement const& statement) {
    constexpr std::size_t longest = 100;
    std::string_view const word = leading_word(statement.text->text().substr(0, longest));
    std::size_t const next = statement.text->text().find_first_not_of(' ', word.size());
    if (statement.body > 0 && next == statement.body - 1) context_.labels.emplace(word);
  }

  void define(Statement const& statement, Definition definition) {
    resolve(definition, context_.names);
    latest_defined_ = definition.name;
    bool const is_function = definition.parameters.has_value();
    context_.names[latest_defined_] = {statement.text, std::move(definition), definitions_++, is_function};
  }

  /// A question must not be answered from an older definition than the one that failed.
  void withdraw_definitions(Statement const& statement) {
    std::vector<std::size_t> starts = statement.starts;
    starts.push_back(0);  // what was taken for a label may be the start of one, as in `x = a > b ? 1 : 0`
    for (std::size_t const start : starts) {
      std::string_view const text = statement.text->text().substr(start);
      std::string_view const name = name_defined_by(text);
      if (!name.empty()) {
        context_.names[std::string{name}] = {statement.text, std::nullopt, 0, text.find('(') < text.find('=')};
      }
    }
  }

  Job* job_;
  std::string latest_defined_;  // by the statement before, which an indented line may have been meant to carry on
  Int definitions_ = 0;
  Context context_;
  Random random_;
};

void solve(Job& job) {
  StatementReader reader{job.source()};
  Program program{job};
  job.source().offer_names([&] { return program.names(); });
  job.for_each_statement([&] {
    auto const statement = reader.next();
    try {
      if (statement) program.run(*statement);
    } catch (InputError const& error) {
      rethrow_noting_hidden(error, program.hidden_builtins());
    }
    return statement.has_value();
  });
}

constexpr std::string_view guide =
    R"(Questions  2d6 + 3   chance(3d6 >= 16)   mean(4d6kh3)   variance(d20)
           median(3d6)   percentile(d20, 90)   mean(2d6) / mean(d12)
           mean(2d6) * 0.65   chance(d20 >= 3) >= 90%
           roll(d6, 5)   tally(d6, 1000)   2d6 == d6 + d6
Dice       d6   z10   d%   4dF   d{1,1,2}   (d4)d6
           d{70 of 0, 30 of 1}   d{0.6% of 1, 99.4% of 0}
Pools      3d6 ++ 2d8   {d8, 2d6}   pool(6, 4d6kh3)   draw(2, d{6 of 3, 5 of 4})
Modifiers  kh3 kl3 dh1 dl1 (keep, drop)   ro1 rr<=2 (reroll)   ! !! (explode)
           min2 max5 (clamp)   cs>=7f1 (count successes)   ro{1,2} (a set)
Of a pool  count(5d10 >= 7)   count(p in {1, 6})   highest(p, 2)   lowest(p)   6 in p
           nth(p, 2)   largest_set(p)   longest_run(p)   size(p)   sum(p)
Opposed    without(a, b)   duel(a, b)   fold_down(step, 0, a, b)   fold_up(...)
Of totals  + - * / %   < <= == != >= >   in {1, 2}   in 2..4   and or not
           min max abs floor ceil product subst
Names      stat = 4d6kh3   best(die x) = max(x, x)
           r <- d20; if r == 20 then 2 * r else r
Repeats    tries() = if d6 == 6 then 1 else 1 + tries()
Given      chance(r <- d20; r >= 15 given r >= 10)
Outcomes   d{"hit", "miss"}   (s, a) <- 3d{(1,0), (0,1)}; s - a
Loops      p <- 6d6; sum(count(p == f) / 2 for f in 1..6)   also max and min
Choices    r <- d6; choose_max(r, d6)   choose_min(f(k) for k in subsets(p))
           options(choose_max(d12, 2d6))   go() = r <- d6; choose_max(r, go() - 1)
Tables     table(2d6, 2..6 -> "miss", else -> "hit")
Cut-off    depth 3 (a die explodes at most so often)   depth none
Sweeps     To hit: chance(d20 + 5 >= ac) for ac in 12..18
           chance(x >= 7) for x in {2d6, d12, 3d4})";

}  // namespace

Day day() {
  return {
      .name = "dice",
      .summary = "Exact odds of a roll of dice: one definition or question on each line.",
      .examples = R"(  dice -e 2d6+3                                 a chart of every outcome
  dice -e 'chance(2d20kh1 + 5 >= 15)'           one exact chance
  dice -e 'stat = 4d6kh3' -e 'mean(stat)'       a name for a roll
  dice -e 'mean((n)d10cs>=8) for n in 1..6'     a table
  dice -e 3d6 -e d20 --at-least --svg odds.svg  two curves in a picture
  dice -e 2d6 -e d12 --table --summary          both side by side
  dice rules.txt --csv >odds.csv                a file, for a spreadsheet
  dice                                          a prompt; type help there
)",
      .flags = {{"depth", "Stop each die after so many explosions", 0, deepest, Flag::Effect::ChangesAnswers},
                {"seed", "Repeat the same random rolls", 0, std::numeric_limits<Int>::max(), Flag::Effect::None}},
      .solve = solve,
      .guide = guide,
      .odds = &odds_tools(),
      .demonstration = Demonstration{"article", "Print the article's tour, worked out in C++", show_tour},
  };
}

}  // namespace dice
