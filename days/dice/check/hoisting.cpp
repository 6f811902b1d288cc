#include "hoisting.hpp"

namespace dice {

using namespace tabletop;

namespace {

/// Of the local names at the places `from` up to `to`.
bool mentions(Expr const& expr, Int from, Int to) {
  return any_node(expr,
                  [&](Expr const& node) { return node.form == Form::Local && from <= node.slot && node.slot < to; });
}

bool is_only_a_piece(Expr const& expr) {
  return expr.form == Form::List || expr.form == Form::Range || expr.form == Form::Modifier ||
         expr.form == Form::Test || expr.form == Form::Weighted || expr.form == Form::Filter;
}

/// Whether it may roll, or take long, or have names of its own.
bool does_more_than_look(Expr const& expr) {
  if (expr.form == Form::Modifier) return changes_each_die(expr.modifier);
  return expr.form == Form::Dice || expr.form == Form::Call || expr.form == Form::Global || !expr.binds.empty() ||
         expr.form == Form::Check || expr.is(Role::MakesDice) || expr.is(Role::Folds) || expr.is("subsets");
}

bool only_looks_at(Expr const& expr, Int from, Int to) {
  return !is_only_a_piece(expr) && !mentions(expr, 0, from) && !mentions(expr, to, std::numeric_limits<Int>::max()) &&
         !any_node(expr, does_more_than_look);
}

bool may_be_skipped(Expr const& expr, std::size_t index) {
  return index > 0 && (expr.form == Form::If || expr.form == Form::Table || expr.form == Form::Filter ||
                       expr.form == Form::Logic || expr.form == Form::Check || expr.form == Form::Loop);
}

/// Finds the questions in the rest: its largest parts that only look at the names of the row.
struct Questions {
  Analysis* analysis;
  Int first, end;                    // the places of those names
  std::vector<Expr const*> found{};  // NOLINT(readability-redundant-member-init): lets an initialiser leave it out
  bool asks_early = false;

  /// False if some dice are needed as they are.
  bool find(Expr const& expr, Want want, bool in_branch) {
    if (!mentions(expr, first, end)) return true;
    if (only_looks_at(expr, first, end)) {
      found.push_back(&expr);
      asks_early = asks_early || (in_branch && expr.form != Form::Local);
      return want == Want::Total;
    }
    for (std::size_t i = 0; i < expr.args.size(); ++i) {
      Want const wanted = analysis->wanted_of_part(expr, i, want);
      if (!find(expr.args[i], wanted, in_branch || may_be_skipped(expr, i))) return false;
    }
    return true;
  }

  /// In a copy of the rest, the answers take the places of the row's names, and later names move up or down.
  void replace(Expr const& original, Expr& copy) const {
    if (auto const question = std::ranges::find(found, &original); question != found.end()) {
      copy = Expr{Form::Local, original.place};
      copy.slot = first + (question - found.begin());
      return;
    }
    if ((copy.form == Form::Local || !copy.binds.empty()) && copy.slot >= end) {
      copy.slot += first + std::ssize(found) - end;
    }
    copy.reusable = copy.reusable && copy.needs < name_at(first);
    for (std::size_t i = 0; i < copy.args.size(); ++i) replace(original.args[i], copy.args[i]);
  }
};

/// `(min(a, 3))d6`. It is evaluated once more, so it may not hold anything that could then be split in its turn.
bool is_input(Expr const& roll, Int first) {
  auto const may_nest = [](Expr const& node) { return !node.binds.empty() || node.form == Form::Call; };
  return !mentions(roll, first, std::numeric_limits<Int>::max()) && !any_node(roll, may_nest);
}

void forbid_splits(Expr& expr) {
  expr.is_split = true;
  std::ranges::for_each(expr.args, forbid_splits);
}

/// Adds the largest parts of a roll that only look at names from before the row.
void add_inputs(Expr const& expr, Int first, Split& split) {
  if (!mentions(expr, 0, first)) return;
  if (only_looks_at(expr, 0, first)) return void(split.inputs.emplace_back(&expr, Want::Dice));
  for (Expr const& arg : expr.args) add_inputs(arg, first, split);
}

/// Unless it takes the `whole_row`, the first half ends before a roll that mixes the row's names with earlier ones.
std::optional<Split> try_split(Expr const& let, Want want, Analysis& analysis, bool whole_row) {
  Split split{{}, Expr{Form::Let, let.place}, false};
  Questions questions{&analysis, let.slot, let.slot};
  Expr rolls = let;
  Expr* after_rolls = &rolls;
  Expr const* rest = &let;
  for (; rest->form == Form::Let; rest = &rest->args[1], after_rolls = &after_rolls->args[1]) {
    if (is_input(rest->args[0], let.slot)) {
      split.inputs.emplace_back(&rest->args.front(), analysis.wanted_of_part(*rest, 0, want));
    } else if (whole_row) {
      add_inputs(rest->args[0], let.slot, split);
    } else if (mentions(rest->args[0], 0, let.slot)) {
      break;
    }
    after_rolls->reusable = false;
    questions.end += std::ssize(rest->binds);
  }
  if (!questions.find(*rest, want, false) || questions.found.empty()) return std::nullopt;

  Expr answers{Form::Tuple, let.place};
  for (Expr const* const question : questions.found) answers.args.push_back(*question);
  *after_rolls = answers.args.size() > 1 ? answers : answers.args.front();
  split.let.slot = let.slot;
  split.let.binds.resize(answers.args.size());
  split.let.args = {std::move(rolls), *rest};
  questions.replace(*rest, split.let.args[1]);
  split.asks_early = questions.asks_early;
  forbid_splits(split.let);
  return split;
}

}  // namespace

std::optional<Split> split_of(Expr const& let, Want want, Analysis& analysis) {
  if (!is_input(let.args[0], let.slot)) return std::nullopt;
  auto split = try_split(let, want, analysis, false);
  return split ? std::move(split) : try_split(let, want, analysis, true);
}

}  // namespace dice
