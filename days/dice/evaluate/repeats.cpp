// Calls in result position, which may wait as steps, and so may come back to a call that is still open.
#include <tabletop/text.hpp>

#include "call_graph.hpp"
#include "evaluator.hpp"

#include <tabletop/cost.hpp>

namespace dice {

using namespace tabletop;

namespace {

bool has_dice_of_case(Value const& value) { return value.pool() != nullptr && has_dice_of_case(*value.pool()); }

}  // namespace

/// Plain recursion is the quickest for most functions. So a function's calls are made at once until one of them comes
/// back, or the stack gets deep, or results get so large that it pays to follow the chances forwards instead.
Value Evaluator::call_for_result(Call& call) {
  double cases = 1;
  for (Value const& argument : call.arguments) {
    cases *= argument.pool() != nullptr ? cases_to_list(*argument.pool()) : 1;
  }
  bool const is_deep = std::ssize(open_calls_) > limits::recursion || cost::is_stack_deep();
  bool const must_wait = is_deep || resembles_open_call(call, cases);

  // A call can wait only if its dice are listed, which may be far more cases than its function would tell apart.
  for (Value& argument : call.arguments) {
    if ((cases > 1 && !must_wait) || !has_dice_of_case(argument)) continue;
    argument = Value{listed(*argument.pool()), argument.caveat()}.shaped(argument.shape());
  }
  bool const can_wait = cases == 1 || must_wait;
  if (Value const* const known = can_wait ? memo_.recall(call) : nullptr) {
    return known->steps() == nullptr ? *known : waiting_for(call);
  }
  if (can_wait && (must_wait || waiting_.contains(call.function) || open_calls_.contains(call))) {
    waiting_.insert(call.function);
    return waiting_for(call);
  }

  --calls_;  // the recursion limit is for calls that could not wait
  Undo const undo{[this] { ++calls_; }};
  Value value = make(call);
  constexpr std::size_t many_outcomes = 16;
  if (value.steps() != nullptr || value.size() > many_outcomes) waiting_.insert(call.function);
  return value.steps() != nullptr && can_wait ? waiting_for(call) : value;
}

/// Arguments that are still to be rolled, or that are dice of a case, may never be equal to those of an earlier call
/// even though the rule has come round. So here a call counts as coming back if it differs in nothing else.
bool Evaluator::resembles_open_call(Call const& call, double cases_to_list) {
  bool loose = cases_to_list > 1;
  for (std::size_t i = 0; i < call.arguments.size() && !loose; ++i) {
    loose = is_left_unrolled(call, i) && (call.arguments[i].pool() == nullptr || !is_rolled(*call.arguments[i].pool()));
  }
  constexpr double few_cases = 3000;  // more are listed only if the pools have not even changed in size
  cost::scan(loose ? open_calls_.size() * (4 + call.arguments.size()) : 0);
  return loose && std::ranges::any_of(open_calls_, [&](Call const& open) {
           return have_same_outline(open, call, cases_to_list > few_cases);
         });
}

bool Evaluator::is_left_unrolled(Call const& call, std::size_t index) {
  return call.arguments[index].certain() == nullptr &&
         ((*call.function->parameters)[index].recipe ||
          !analysis_.usage(*call.expr, static_cast<Int>(index), call.want).must_roll);
}

/// Follows steps to their ends.
Value Evaluator::finish(Value const& value, Want want, Place place) {
  if (value.steps() == nullptr) return value;
  Memo::Watch const watch{memo_};
  auto const graph = std::make_unique<CallGraph>(value, want);
  auto const latest_name = [&] { return graph->call_at(graph->size() - 1).function->name; };
  try {
    return place.blame([&]() -> Value {
      graph->explore([&](Call const& call, bool roll_all) {
        called_from_ = place;
        return make(call, roll_all);
      });
      // One start is the quickest to solve. But where others keep following, it pays to remember every call.
      std::size_t& unkept = calls_unkept_[graph->call_at(1).function];
      if (unkept > 3 * graph->size() || graph->adds_anything()) {
        auto each = graph->solve_each([&](Call const& call, Value const& result) { watch.remember(call, result); });
        if (each) return *each;
      }
      unkept += graph->size();
      try {
        Value result = graph->solve_start();
        Step const& first = value.steps()->min();
        if (value.steps()->is_certain() && first.value == 0) watch.remember(first.call, result);
        return result;
      } catch (NeverEnds const& trap) {
        place.fail(
            fmt::format("this never ends once it reaches {}; give it a way out", text_of(graph->call_at(trap.state))));
      }
    });
  } catch (InputPastLimit const& error) {
    constexpr std::size_t suspiciously_many = 1000;
    if (graph->size() < suspiciously_many) throw;
    throw InputError{error,
                     fmt::format("{0} had led to {1} calls; if they count something up, leave that to the result, "
                                 "as in 1 + {0}()",
                                 latest_name(), graph->size())};
  }
}

/// At most one side of a sum can wait, so the other must not come back to an open call.
Value Evaluator::add_results(Value const& a, Value const& b, Place place) {
  auto const finished = [&](Value const& side) { return finish(side, Want::Total, place); };
  if (a.shape() != nullptr || b.shape() != nullptr) return plus(finished(a), finished(b));
  if (a.steps() == nullptr || b.steps() == nullptr) return plus(a, b);
  std::optional<Value> left;
  try {
    left = finished(a);
  } catch (ComesBack const&) {
    return add_results(a, finished(b), place);
  }
  return add_results(*left, b, place);
}

}  // namespace dice
