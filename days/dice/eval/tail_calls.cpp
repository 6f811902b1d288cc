// Tail calls, which may be deferred, and so may come back to a call that is still open.
#include <tabletop/cost.hpp>

#include "call_graph.hpp"
#include "operations.hpp"

namespace dice {

using namespace tabletop;

/// Plain recursion is the quickest for most functions. So a function's calls are made at once until one of them comes
/// back, or the stack gets deep, or results get so large that it pays to follow the chances forwards instead.
Value Calls::tail_call(Call& call) {
  bool const defers = deferring_.contains(call.function);
  if (defers && is_certain(call)) return deferred_call(std::move(call));
  double cases = 1;
  for (Value const& argument : call.arguments) {
    cases *= argument.pool() != nullptr ? cases_to_list(*argument.pool()) : 1;
  }
  bool const is_deep = std::ssize(open_calls_) > limits::recursion || cost::is_stack_deep();
  bool const must_defer = is_deep || resembles_open_call(call, cases);

  // A call can be deferred only if its dice are listed, which may be far more cases than its function would tell apart.
  bool const can_defer = cases == 1 || must_defer;
  if (can_defer) {
    std::ranges::transform(call.arguments, call.arguments.begin(), with_dice_listed);
    if (Value const* const known = memo.recall(call)) {
      return known->deferred() == nullptr ? *known : deferred_call(call);
    }
    if (must_defer || defers || open_calls_.contains(call)) {
      deferring_.insert(call.function);
      return deferred_call(call);
    }
  }

  --depth_;  // the recursion limit is for calls that could not be deferred
  ranges::scope_exit const undo{[this] { ++depth_; }};
  Value value = make(call);
  constexpr std::size_t many_outcomes = 16;
  if (value.deferred() != nullptr || (value.size() > many_outcomes && !call.function->plays)) {
    deferring_.insert(call.function);
  }
  return value.deferred() != nullptr && can_defer ? deferred_call(call) : value;
}

/// Arguments that are still to be rolled, or that are dice of a case, may never be equal to those of an earlier call
/// even though the rule has come round. So here a call counts as coming back if it differs in nothing else.
bool Calls::resembles_open_call(Call const& call, double cases_to_list) {
  bool loose = cases_to_list > 1;
  for (std::size_t i = 0; i < call.arguments.size() && !loose; ++i) {
    Value const& argument = call.arguments[i];
    loose = argument.certain() == nullptr && (argument.pool() == nullptr || !is_rolled(*argument.pool())) &&
            ((*call.function->parameters)[i].recipe || !analysis.parameters(*call.function, call.demand)[i].must_roll);
  }
  constexpr double few_cases = 3000;  // more are listed only if the pools have not even changed in size
  cost::scan(loose ? open_calls_.size() * (4 + call.arguments.size()) : 0);
  return loose && std::ranges::any_of(open_calls_, [&](Call const& open) {
           return differ_only_by_chance(open, call, cases_to_list > few_cases);
         });
}

Value Calls::follow(Value const& value, Demand demand, Place place, bool may_defer) {
  if (value.deferred() == nullptr) return value;
  Memo::Watch const watch{memo};
  auto const graph = std::make_unique<CallGraph>(demand, chooser);
  try {
    return place.blame([&]() -> Value {
      auto const expand = [&](Call const& call, bool roll_all) -> std::optional<Value> {
        if (may_defer && open_calls_.contains(call)) return std::nullopt;
        called_from_ = place;
        return make(call, roll_all ? Making::ForGraphRollingAll : Making::ForGraph);
      };
      if (!graph->explore(value, expand)) return value;
      // One start is the quickest to solve. But where others keep following, it pays to remember every call.
      std::size_t& unkept = calls_unkept_[graph->latest_call().function];
      if (unkept > 3 * graph->size() || !graph->only_passes_on()) {
        auto each = graph->solve_each([&](Call const& call, Value const& result) { watch.remember(call, result); });
        if (each) return *each;
      }
      unkept += graph->size();
      try {
        Value result = graph->solve_start();
        auto const& [first, weight] = value.deferred()->list.front();
        bool const is_one_call =
            weight == value.deferred()->total && first == Transition{Transition::To::Call, 0, first.call};
        if (is_one_call) watch.remember(first.call, result);
        return result;
      } catch (NeverEnds const& trap) {
        place.fail(fmt::format(
            "this never ends once it reaches {}; give it a way out{}", text_of(graph->call_at(trap.state)),
            cutoff->risk + value.risk > 0 ? ", or if that is a very rare endless roll, cap the roll with min" : ""));
      }
    });
  } catch (InputPastLimit const& error) {
    constexpr std::size_t suspiciously_many = 1000;
    if (graph->size() < suspiciously_many) throw;
    throw InputError{
        error,
        fmt::format("{0} had led to {1} calls; if they count something up, leave that to the result, as in 1 + {0}()",
                    graph->latest_call().function->name, graph->size())};
  }
}

/// At most one side of a sum can be deferred, so the other must not come back to an open call. Only following a side
/// shows whether it does.
Value Calls::add_results(Value const& a, Value const& b, Place place) {
  auto const finished = [&](Value const& side) { return finish(side, Demand::Total, place); };
  if (a.type() != nullptr || b.type() != nullptr) return plus(finished(a), finished(b));
  if (a.deferred() == nullptr || b.deferred() == nullptr) return plus(a, b);
  Value const left = follow(a, Demand::Total, place, true);
  return add_results(left, left.deferred() == nullptr ? b : finished(b), place);
}

}  // namespace dice
