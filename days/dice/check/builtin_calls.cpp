// Which calls are of built-in functions, and whether those are used as their rows say.
#include <tabletop/text.hpp>

#include "passes.hpp"

namespace dice {

using namespace tabletop;

namespace {

/// Outside all brackets of functions, a question may do arithmetic on figures.
enum class Nesting : std::uint8_t { Whole, Arithmetic, Inner };

bool has_right_arity(Expr const& call, Builtin const& builtin) {
  auto const [fewest, most] = builtin.arguments;
  return call.is_loop_over() || (fewest <= call.args.size() && call.args.size() <= most);
}

void check_calls_in(Expr const& expr, Nesting nesting) {
  if (expr.builtin != nullptr && !has_right_arity(expr, *expr.builtin)) {
    expr.place.fail(fmt::format("wrong number of arguments; write it like {}", expr.builtin->example));
  }
  if (expr.is(Gives::Figure) && nesting == Nesting::Inner) {
    expr.place.fail(
        fmt::format("{}(...) is a question, not part of a roll; put it around the whole line, with any <- inside, or "
                    "pick a roll by its mean with choose_max",
                    expr.name));
  }
  if (expr.is_question() && nesting != Nesting::Whole) {
    expr.place.fail(
        fmt::format("{}(...) is a question, not part of an expression; give it a line of its own", expr.name));
  }
  if (expr.kind == NodeKind::Dice && expr.args[0].is(Gives::NewPool) && !expr.args[0].bracketed()) {
    expr.args[1].place.fail(
        "a die after a bracket is a count of dice; to drop the lowest write dl1, or else bracket the whole count");
  }
  bool const joins = nesting != Nesting::Inner && expr.can_join_figures();
  for (auto const& arg : expr.args) check_calls_in(arg, joins ? Nesting::Arithmetic : Nesting::Inner);
}

/// `mean(stat) = 3`, which would define a function `mean` that is always 3.
void check_meant_comparison(Definition const& definition, Names const& names) {
  if (!definition.parameters || definition.parameters->empty() || find_builtin(definition.name) == nullptr) return;
  if (any_node(definition.body, [](Expr const& node) { return node.kind == NodeKind::Local; })) return;
  if (!names.contains(definition.parameters->front().name)) return;
  definition.declared.start().fail(fmt::format(
      "this would hide the built-in function {} and ignore its argument; write == to compare, or choose another name",
      quote(definition.name)));
}

}  // namespace

void bind_builtin(Expr& call, Names const& names) {
  auto const own = names.find(call.name);
  call.builtin = own != names.end() && own->second.is_function ? nullptr : find_builtin(call.name);
  call.kind = call.builtin != nullptr ? NodeKind::Builtin : NodeKind::Call;
}

void bind_builtins_so_far(Definition& definition, Names const& names) {
  check_meant_comparison(definition, names);
  auto const bind = [&](auto const& self, Expr& expr) -> void {
    Builtin const* const builtin = expr.kind == NodeKind::Call ? find_builtin(expr.name) : nullptr;
    bool const is_itself = definition.parameters && expr.name == definition.name;
    if (builtin != nullptr && !is_itself && has_right_arity(expr, *builtin)) bind_builtin(expr, names);
    for (Expr& arg : expr.args) self(self, arg);
  };
  bind(bind, definition.body);
}

void check_builtin_calls(Definition const& definition) { check_calls_in(definition.body, Nesting::Inner); }

void check_builtin_calls(Question const& question) {
  for (Loop const& loop : question.loops) check_calls_in(loop.values, Nesting::Inner);
  check_calls_in(question.body, Nesting::Whole);
}

}  // namespace dice
