#include "notes.hpp"

#include <tabletop/text.hpp>

namespace cards {

using namespace tabletop;

namespace {

/// A node of a question's tree, with what a note may need to know of its surroundings.
struct Spot {
  Expr const& expr;
  Table const& table;
  bool beside_name;  // it has no name in it, and is compared with or scales something that has, or is an argument
};

bool is_operation(Expr const& expr, std::initializer_list<std::string_view> symbols) {
  return !expr.ops.empty() && std::ranges::count(symbols, expr.ops.front().symbol) > 0;
}

bool is_comparison(Expr const& expr) { return is_operation(expr, {"<", "<=", "==", "!=", ">=", ">"}); }

bool has_name(Expr const& expr) {
  cost::visit();
  return expr.args.empty() ? expr.form != Expr::Form::Number : std::ranges::any_of(expr.args, has_name);
}

bool counts_condition(Spot const& spot) {
  auto const is_truth = [](Expr const& side) {
    return side.form == Expr::Form::In || is_comparison(side) || is_operation(side, {"and", "or", "not"});
  };
  auto const above_one = [](Expr const& side) { return side.form == Expr::Form::Number && side.number > 1; };
  auto const mismatched = [&](Expr const& a, Expr const& b) {
    return (is_truth(a) && above_one(b)) || (above_one(a) && is_truth(b));
  };
  return is_comparison(spot.expr) && std::ranges::adjacent_find(spot.expr.args, mismatched) != spot.expr.args.end();
}

bool is_card_number(Spot const& spot) {
  bool const has_sign = spot.expr.form == Expr::Form::Prefix && is_operation(spot.expr, {"+", "-"});
  Expr const& digits = has_sign ? spot.expr.args.front() : spot.expr;
  if (digits.form != Expr::Form::Number || spot.beside_name) return false;
  return spot.table.knows(fmt::format("{}{}", has_sign ? spot.expr.ops.front().symbol : "", digits.number));
}

struct Note {
  bool (*applies)(Spot const&);
  std::string_view text;
};

constexpr auto notes = std::to_array<Note>({
    {counts_condition, "a condition is only 0 or 1; to count cards of several kinds, add them, as in bolt + land >= 2"},
    {is_card_number,
     "a bare number is a number, though the deck has a card of that name; for the card, put it in quotes"},
    {[](Spot const& spot) {
       return spot.expr.form == Expr::Form::Quoted && spot.table.names_some_copies(spot.expr.name.text);
     },
     "a name with its printing or marks counts every copy of that card, however marked; 'show deck' lists the cards"},
});

void look_through(Spot const& spot, Job& job) {
  for (auto const& [applies, text] : notes) {
    if (applies(spot)) job.note(text, text);
  }
  Expr const& expr = spot.expr;
  bool const takes_numbers = !expr.args.empty() && expr.ops.empty();  // as a call, an `if` and a set do
  bool const weighs = takes_numbers || ((is_comparison(expr) || is_operation(expr, {"*", "/", "%"})) && has_name(expr));
  for (Expr const& arg : expr.args) {
    look_through({arg, spot.table, spot.beside_name || (weighs && !has_name(arg))}, job);
  }
}

bool divides(Quantity const& part) { return std::ranges::count(part.ops, "/", &Operator::symbol) > 0; }

}  // namespace

void give_notes(Pattern pattern, Int hand_size, Settings const& settings, Job& job) {
  auto const note = [&](std::string_view text) { job.note(text, text); };
  if (hand_size > 5 && (pattern == Pattern::Straight || pattern == Pattern::Flush)) {
    note("straight and flush judge every card of the hand; for the best five, ask for poker, as in poker >= \"flush\"");
  }
  if (hand_size >= 5 && !settings.ace() && (pattern == Pattern::Straight || pattern == Pattern::LongestRun)) {
    note("the ace is high only, so A-2-3-4-5 is no run; write 'ace both', or ask for poker, where it always is");
  }
  if (pattern == Pattern::Poker && settings.table().ranks() < std::ssize(all_ranks)) {
    note("poker keeps its usual ranking on a short deck, so a flush is still below a full house");
  }
}

void give_notes(Script const& script, Settings const& settings, Job& job) {
  script.for_each_part([&](Quantity const& part) {
    if (part.form == Quantity::Form::Pattern) give_notes(part.pattern, part.holding.most, settings, job);
  });
  for (Expr const* const text : script.texts) look_through({*text, settings.table(), false}, job);
  if (script.shows == Script::Shows::Mean && any_part(script.asked.front(), divides)) {
    job.note("mean divides",
             "'/' rounds down in each hand, before the mean is taken; for a true ratio, divide the mean yourself");
  }
}

}  // namespace cards
