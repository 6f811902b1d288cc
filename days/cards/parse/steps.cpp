#include "steps.hpp"

#include <tabletop/text.hpp>

#include "expressions.hpp"

namespace cards {

using namespace tabletop;

namespace {

VerbRow const& parse_verb(Scanner& scanner) {
  std::vector<std::string_view> later;  // the verbs that can follow another step
  for (VerbRow const& row : verbs) {
    if (scanner.accept(row.word)) return row;
    if (row.verb != Verb::Keep) later.push_back(row.word);
  }
  scanner.fail_expecting(fmt::format("{} or {}", fmt::join(later.begin(), later.end() - 1, ", "), later.back()));
}

bool ends_step(Scanner& scanner) { return scanner.at_end() || scanner.sees(";") || scanner.sees(":"); }

/// `2`, `2x` or `(n)`. With none of those, it is 1.
Expr parse_count(Scanner& scanner) {
  if (scanner.sees("(")) return parse_bracketed(scanner);
  Expr count{Expr::Kind::Number, scanner.place()};
  count.number = accept_count(scanner).value_or(1);
  return count;
}

bool accept_at_random(Scanner& scanner) {
  Scanner after = scanner;
  if (!after.accept("at") || !after.accept("random")) return false;
  scanner = after;
  return true;
}

Step::Item parse_item(Scanner& scanner) {
  // A deck may have a card named `all`, which no name follows.
  if (Scanner after = scanner; after.accept("all") && !ends_step(after) && !after.sees(",")) {
    scanner = after;
    return {std::nullopt, parse_name_expression(scanner)};
  }
  Expr count = parse_count(scanner);
  if (ends_step(scanner)) scanner.fail_expecting("the name of a card or group, to say which cards go, or 'at random'");
  return {std::move(count), parse_name_expression(scanner)};
}

void parse_items(Scanner& scanner, Step& step) {
  Scanner after = scanner;
  if (Expr count = parse_count(after); accept_at_random(after)) {
    step.count = std::move(count);
    step.at_random = true;
    scanner = after;
    return;
  }
  do {
    step.items.push_back(parse_item(scanner));
  } while (scanner.accept(","));
  Place const place = scanner.place();
  step.at_random = accept_at_random(scanner);
  if (step.at_random && step.items.size() > 1) place.fail("'at random' takes one item; give each a step of its own");
}

void parse_draw(Scanner& scanner, Step& step) {
  if (!step.size && scanner.accept("until")) {
    step.condition = parse_expression(scanner);
  } else if (!step.size) {
    if (!scanner.sees("(")) scanner.fail_expecting("a whole number, an expression in brackets, or 'until'");
    step.count = parse_bracketed(scanner);
  }
  if (scanner.accept("as")) {
    step.pile = parse_name(scanner);
  } else if (step.verb == Verb::Deal) {
    scanner.fail_expecting("'as' and a name for the pile");
  }
}

Step parse_step(Scanner& scanner) {
  Place const start = scanner.place();
  VerbRow const& row = parse_verb(scanner);
  Step step{row.verb, scanner.place()};
  if (row.syntax == Syntax::Amount && is_digit(scanner.peek())) {
    Int const fewest = scanner.natural();
    auto const most = accept_range_end(scanner, fewest, step.place);
    step.size = {fewest, most.value_or(fewest), most.has_value()};
  }

  Place const rest = scanner.place();
  switch (row.syntax) {
    case Syntax::Amount: parse_draw(scanner, step); break;
    case Syntax::Items: parse_items(scanner, step); break;
    case Syntax::Unless:
      scanner.expect("unless");
      step.condition = parse_expression(scanner);
      break;
    case Syntax::Best:
      scanner.expect("best");
      if (sees_number(scanner) || scanner.sees("(")) step.kept = parse_count(scanner);
      break;
    case Syntax::Nothing: break;
  }
  if (!ends_step(scanner)) {
    std::string_view const expected = "';' and a step, ':' and a question, or the end of the line";
    if (step.condition && !step.pile) fail_after_expression(scanner, expected);
    scanner.fail_expecting(step.items.empty() ? std::string{expected}
                                              : fmt::format("',' and more cards, {}", expected));
  }
  step.written = scanner.written_since(rest);
  step.extent = {start, scanner.here()};
  return step;
}

void check_against_earlier(Step const& step, std::vector<Step> const& earlier) {
  if (std::ssize(earlier) == limits::nesting) {
    step.place.fail(fmt::format("this is past the limit of {} steps in a line; use fewer", limits::nesting));
  }
  if (step.verb == Verb::Keep && !earlier.empty()) {
    step.place.fail("'keep best' chooses among the held cards, so it is the first step; name them with 'hold'");
  }
  for (Step const& other : earlier) {
    if (step.size && step.size->is_range && other.size && other.size->is_range) {
      step.place.fail("only one step of a line may have a range; give this one a single count");
    }
    if (step.verb == Verb::Mulligan && other.verb == Verb::Mulligan) {
      step.place.fail("a line has at most one mulligan; join the two conditions with 'and'");
    }
  }
}

Steps parse_line(Scanner& scanner) {
  Steps steps;
  do {
    Step step = parse_step(scanner);
    check_against_earlier(step, steps.list);
    steps.list.push_back(std::move(step));
  } while (scanner.accept(";"));
  if (!scanner.accept(":")) return steps;

  Place const start = scanner.place();
  steps.asked = parse_expression(scanner);
  if (scanner.accept("given")) steps.given = parse_expression(scanner);
  if (scanner.sees(";")) scanner.here().fail("a line has one question; put every step before the colon");
  if (!scanner.at_end()) fail_after_expression(scanner, "the end of the line");
  steps.question = ": " + scanner.written_since(start);
  return steps;
}

}  // namespace

std::string_view name_of(Verb verb) { return std::ranges::find(verbs, verb, &VerbRow::verb)->word; }

std::string Steps::label(std::optional<Int> swept, std::size_t first) const {
  std::string text;
  for (Step const& step : std::span{list}.subspan(first)) {
    text += fmt::format("{}{}", &step == list.data() ? "" : "; ", name_of(step.verb));
    if (step.size) {
      auto const [fewest, most, is_range] = *step.size;
      text += is_range && !swept ? fmt::format(" {}..{}", fewest, most) : fmt::format(" {}", is_range ? *swept : most);
    }
    if (!step.written.empty()) text += " " + step.written;
  }
  return text + question;
}

Step const* Steps::ranged() const {
  auto const found = std::ranges::find_if(list, [](Step const& step) { return step.size && step.size->is_range; });
  return found == list.end() ? nullptr : &*found;
}

bool sees_first_step(Scanner& scanner) {
  return std::ranges::any_of(verbs, [&](VerbRow const& row) { return row.can_start_line && scanner.sees(row.word); });
}

Steps parse_steps(Scanner& scanner) {
  try {
    return parse_line(scanner);
  } catch (InputError const& error) {
    std::string const advice = foreign_advice(scanner.here());
    if (advice.empty()) throw;
    throw InputError{error, advice};
  }
}

}  // namespace cards
