#include "hoisting.hpp"

namespace dice {

using namespace tabletop;

namespace {

/// Of the local names at the places `from` up to `to`.
bool mentions(Expr const& expr, Int from, Int to) {
  return any_node(
      expr, [&](Expr const& node) { return node.kind == NodeKind::Local && from <= node.slot && node.slot < to; });
}

/// Whether it may roll, or take long, or have names of its own.
bool does_more_than_look(Expr const& expr) {
  if (expr.kind == NodeKind::Modifier) return changes_each_die(expr.modifier);
  return expr.kind == NodeKind::Dice || expr.kind == NodeKind::Call || expr.kind == NodeKind::Global ||
         !expr.binds.empty() || expr.kind == NodeKind::Check || expr.is(Gives::NewPool) ||
         expr.is(Takes::FoldedPools) || expr.is(Gives::Subsets);
}

bool only_looks_at(Expr const& expr, Int from, Int to) {
  return !expr.is_piece() && !mentions(expr, 0, from) && !mentions(expr, to, std::numeric_limits<Int>::max()) &&
         !any_node(expr, does_more_than_look);
}

bool may_be_skipped(Expr const& expr, std::size_t index) {
  return index > 0 && (expr.kind == NodeKind::If || expr.kind == NodeKind::Table || expr.kind == NodeKind::Filter ||
                       expr.kind == NodeKind::Logic || expr.kind == NodeKind::Check || expr.kind == NodeKind::Loop);
}

/// The copy of a part that stood among more names than the row's. Its own names move down into their places.
void move_names_down(Expr& copy, Int from, Int to) {
  if ((copy.kind == NodeKind::Local || !copy.binds.empty()) && copy.slot >= from) copy.slot -= from - to;
  copy.reusable = copy.reusable && copy.needs < name_at(to);
  for (Expr& arg : copy.args) move_names_down(arg, from, to);
}

/// Finds the questions in the rest: its largest parts that only look at the names of the row.
struct Questions {
  struct Found {
    Expr const* expr;
    Int scope;  // how many local names there are around it
  };

  UsageAnalysis* analysis;
  Int first, end;  // the places of those names
  Asking asking;
  std::vector<Found> found{};  // NOLINT(readability-redundant-member-init): lets an initialiser leave it out
  bool asks_early = false;

  /// False if some dice are needed as they are.
  bool find(Expr const& expr, Demand demand, bool in_branch, Int scope) {
    if (!mentions(expr, first, end)) return true;
    if (!only_looks_at(expr, first, end)) {
      std::size_t const before = found.size();
      if (find_in_parts(expr, demand, in_branch, scope)) return true;
      found.resize(before);
      if (asking == Asking::RowAlone || !can_be_asked(expr, in_branch, scope)) return false;
    }
    found.push_back({&expr, scope});
    asks_early = asks_early || (in_branch && expr.kind != NodeKind::Local);
    return demand != Demand::Dice && !expr.is_step;
  }

  bool find_in_parts(Expr const& expr, Demand demand, bool in_branch, Int scope) {
    for (std::size_t i = 0; i < expr.args.size(); ++i) {
      Demand const demanded = analysis->demand_on_part(expr, i, demand);
      Int const inner = i == 1 ? scope + std::ssize(expr.binds) : scope;
      if (!find(expr.args[i], demanded, in_branch || may_be_skipped(expr, i), inner)) return false;
    }
    return true;
  }

  /// A recursion in a branch may end only because of the branch's condition.
  [[nodiscard]] bool can_be_asked(Expr const& expr, bool in_branch, Int scope) const {
    return !expr.is_piece() && !expr.traits.random && !(in_branch && expr.traits.recurs) && !mentions(expr, end, scope);
  }

  /// In a copy of the rest, the answers take the places of the row's names, and later names move up or down.
  void replace(Expr const& original, Expr& copy) const {
    if (auto const question = std::ranges::find(found, &original, &Found::expr); question != found.end()) {
      copy = Expr{NodeKind::Local, original.place};
      copy.slot = first + (question - found.begin());
      return;
    }
    if ((copy.kind == NodeKind::Local || !copy.binds.empty()) && copy.slot >= end) {
      copy.slot += first + std::ssize(found) - end;
    }
    copy.reusable = copy.reusable && copy.needs < name_at(first);
    for (std::size_t i = 0; i < copy.args.size(); ++i) replace(original.args[i], copy.args[i]);
  }
};

/// `(min(a, 3))d6`. It is evaluated once more, so it may not hold anything that could then be split in its turn.
bool is_input(Expr const& roll, Int first) {
  auto const may_nest = [](Expr const& node) { return !node.binds.empty() || node.kind == NodeKind::Call; };
  return !mentions(roll, first, std::numeric_limits<Int>::max()) && !any_node(roll, may_nest);
}

void mark_hoisted(Expr& expr) {
  expr.is_hoisted = true;
  std::ranges::for_each(expr.args, mark_hoisted);
}

/// Adds the largest parts of a roll that only look at names from before the row.
void add_inputs(Expr const& expr, Int first, Hoisting& hoisting) {
  if (!mentions(expr, 0, first)) return;
  if (only_looks_at(expr, 0, first)) {
    hoisting.inputs.emplace_back(&expr, Demand::Dice);
    return;
  }
  for (Expr const& arg : expr.args) add_inputs(arg, first, hoisting);
}

/// The first half may end before a roll that mixes the row's names with earlier ones.
enum class Row : std::uint8_t { Unmixed, Whole };

std::optional<Hoisting> try_hoisting(Expr const& let, Demand demand, UsageAnalysis& analysis, Row row, Asking asking) {
  Hoisting hoisting{{}, Expr{NodeKind::Let, let.place}, false};
  Questions questions{&analysis, let.slot, let.slot, asking};
  Expr rolls = let;
  Expr* after_rolls = &rolls;
  Expr const* rest = &let;
  for (; rest->kind == NodeKind::Let; rest = &rest->args[1], after_rolls = &after_rolls->args[1]) {
    if (is_input(rest->args[0], let.slot)) {
      hoisting.inputs.emplace_back(&rest->args.front(), analysis.demand_on_part(*rest, 0, demand));
    } else if (row == Row::Whole) {
      add_inputs(rest->args[0], let.slot, hoisting);
    } else if (mentions(rest->args[0], 0, let.slot)) {
      break;
    }
    after_rolls->reusable = false;
    questions.end += std::ssize(rest->binds);
  }
  if (!questions.find(*rest, demand, false, questions.end) || questions.found.empty()) return std::nullopt;

  Expr answers{NodeKind::Tuple, let.place};
  for (auto const& [question, scope] : questions.found) {
    move_names_down(answers.args.emplace_back(*question), scope, questions.end);
  }
  *after_rolls = answers.args.size() > 1 ? answers : answers.args.front();
  hoisting.let.slot = let.slot;
  hoisting.let.binds.resize(answers.args.size());
  hoisting.let.args = {std::move(rolls), *rest};
  questions.replace(*rest, hoisting.let.args[1]);
  hoisting.asks_early = questions.asks_early;
  mark_hoisted(hoisting.let);
  return hoisting;
}

}  // namespace

Expr with_names_bound(Expr body, Int scope, std::span<Int const> slots) {
  auto const rename = [&](auto const& rename_in, Expr& expr) -> void {
    if ((expr.kind == NodeKind::Local || !expr.binds.empty()) && expr.slot >= scope) {
      expr.slot += std::ssize(slots);
    } else if (auto const bound = std::ranges::find(slots, expr.slot);
               expr.kind == NodeKind::Local && bound != slots.end()) {
      expr.slot = scope + (bound - slots.begin());
    }
    expr.reusable = expr.reusable && expr.needs == 0;
    for (Expr& arg : expr.args) rename_in(rename_in, arg);
  };
  rename(rename, body);
  for (std::size_t at = slots.size(); at-- > 0;) {
    Expr pool{NodeKind::Local, body.place};
    pool.slot = slots[at];
    pool.traits = {.random = true, .large = true, .pool = true};
    Expr let{NodeKind::Let, body.place};
    let.slot = scope + static_cast<Int>(at);
    let.binds.resize(1);
    let.traits = body.traits;
    let.is_step = body.is_step;
    let.args = {std::move(pool), std::move(body)};
    body = std::move(let);
  }
  return body;
}

std::optional<Hoisting> hoist(Expr const& let, Demand demand, UsageAnalysis& analysis, Asking asking) {
  if (is_input(let.args[0], let.slot)) {
    for (Row const row : {Row::Unmixed, Row::Whole}) {
      if (auto hoisting = try_hoisting(let, demand, analysis, row, Asking::RowAlone)) return hoisting;
    }
  }
  return asking == Asking::Anything ? try_hoisting(let, demand, analysis, Row::Whole, asking) : std::nullopt;
}

}  // namespace dice
