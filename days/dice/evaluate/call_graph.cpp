#include "call_graph.hpp"

#include "cases.hpp"

namespace dice {

using namespace tabletop;

namespace {

/// A step back to the same call that adds nothing changes no odds.
Value without_idle_steps(Value const& value, Call const& call) {
  auto const moves_on = [&](Step const& step) {
    return step.to != Step::To::Call || step.value != 0 || step.as_condition != nullptr || step.call != call;
  };
  Dist<Step> const* const steps = value.steps();
  if (steps == nullptr || steps->is_certain() || std::ranges::all_of(*steps, moves_on, &Weighted<Step>::outcome)) {
    return value;
  }
  return Value{steps->given(moves_on)};
}

/// Calls `visit(step, weight, target)`. A value that is already worked out is one step, which ends.
template <class Node, class Visit>
void for_each_step(Node const& node, Visit visit) {
  if (node.value.steps() == nullptr) return visit(Step{Step::To::End, node.value}, BigInt{1}, std::size_t{0});
  auto target = node.targets.begin();
  for (auto const& [step, weight] : *node.value.steps()) visit(step, weight, *target++);
}

Value outline_of(Value const& argument, bool with_size) {
  if (argument.certain() != nullptr || argument.endless() != nullptr) return argument;
  // No real argument is likely to be so low, and one that is only makes two calls seem more alike than they are.
  return std::numeric_limits<Int>::min() + (with_size && argument.pool() != nullptr ? argument.pool()->most_dice() : 0);
}

}  // namespace

bool have_same_outline(Call const& a, Call const& b, bool with_sizes) {
  auto const outline = [&](Value const& argument) { return outline_of(argument, with_sizes); };
  return a.function == b.function && std::ranges::equal(a.arguments, b.arguments, {}, outline, outline);
}

void CallGraph::explore(Expand const& expand) {
  for (std::size_t at = 0; at < nodes_.size(); ++at) {
    if (at > 0) nodes_[at].value = without_idle_steps(expand(call_at(at), repeats_outline(at)), call_at(at));
    Value const value = nodes_[at].value;
    if (value.steps() == nullptr) continue;
    for (auto const& [step, weight] : *value.steps()) {
      std::size_t target = 0;
      if (step.to == Step::To::Call) {
        auto const [entry, is_new] = numbers_.try_emplace(step.call, nodes_.size());
        if (is_new) {
          nodes_.push_back({&entry->first, 0, at});
        }
        target = entry->second;
      }
      nodes_[at].targets.push_back(target);
    }
  }
}

/// `f(total + d6, n - 1)` is quickest if the total stays one distribution. But in `f((n + d2) % 3)` the distributions
/// would never repeat, though the numbers do. So a call that an earlier one led to, and that differs from it in nothing
/// else, has its arguments rolled.
bool CallGraph::repeats_outline(std::size_t node) {
  auto const is_certain = [](Value const& argument) { return argument.certain() != nullptr; };
  if (std::ranges::all_of(call_at(node).arguments, is_certain)) return false;
  Call outline = call_at(node);
  for (Value& argument : outline.arguments) argument = outline_of(argument, true);
  auto const [entry, is_new] = outlines_.try_emplace(std::move(outline), outlines_.size() + 1);
  nodes_[node].outline = entry->second;
  for (std::size_t at = nodes_[node].found_from; at > 0 && !is_new; at = nodes_[at].found_from) {
    if (nodes_[at].outline == entry->second) return true;
  }
  return false;
}

bool CallGraph::adds_anything() const {
  bool adds = false;
  for (Node const& node : nodes_) {
    for_each_step(node,
                  [&](Step const& step, auto const&, std::size_t target) { adds |= target > 0 && step.value != 0; });
  }
  return adds;
}

/// How many steps lead to each node.
std::vector<std::size_t> CallGraph::count_users() const {
  std::vector<std::size_t> users(nodes_.size());
  for (Node const& node : nodes_) {
    for (std::size_t const target : node.targets) ++users[target];
  }
  return users;
}

/// Each node after all that lead to it, given how many do. Those on or after a circle are left out.
std::vector<std::size_t> CallGraph::in_order(std::vector<std::size_t> users) const {
  std::vector<std::size_t> order{0};
  for (std::size_t at = 0; at < order.size(); ++at) {
    for (std::size_t const target : nodes_[order[at]].targets) {
      if (target > 0 && --users[target] == 0) order.push_back(target);
    }
  }
  return order;
}

std::optional<Value> CallGraph::solve_each(Remember const& remember) {
  std::vector<std::size_t> users = count_users();
  std::vector<std::size_t> const order = in_order(users);
  if (order.size() < nodes_.size()) return std::nullopt;

  for (std::size_t at = order.size(); at-- > 0;) {
    Node& node = nodes_[order[at]];
    Dist<Step> const* const steps = node.value.steps();
    if (steps == nullptr) continue;
    auto const cases = std::make_unique<Cases>(node.call != nullptr ? node.call->want : want_);
    Value result = 0;
    for_each_step(node, [&](Step const& step, BigInt const& weight, std::size_t target) {
      result = step.value;
      if (target > 0) {
        Value& next = nodes_[target].value;
        if (step.as_condition != nullptr) require_condition(next, *step.as_condition);
        result = step.value == 0 ? next : plus(step.value, next);
        if (--users[target] == 0) next = 0;  // a long line of large results need not all be held
      }
      if (!steps->is_certain()) cases->add(result, weight, steps->total());
    });
    node.value = steps->is_certain() ? result : cases->finish();
    if (node.call != nullptr) remember(*node.call, node.value);
  }
  return nodes_.front().value;
}

void CallGraph::check_conditions() const {
  std::vector<Expr const*> operand(nodes_.size());
  std::vector<std::size_t> waiting;
  auto const reach = [&](std::size_t target, Expr const* expr) {
    if (target == 0 || expr == nullptr || operand[target] != nullptr) return;
    operand[target] = expr;
    waiting.push_back(target);
  };
  for (Node const& node : nodes_) {
    for_each_step(node, [&](Step const& step, auto const&, std::size_t target) { reach(target, step.as_condition); });
  }
  while (!waiting.empty()) {
    std::size_t const at = waiting.back();
    waiting.pop_back();
    for_each_step(nodes_[at], [&](Step const& step, auto const&, std::size_t target) {
      bool const adds = target > 0 && step.value != 0;  // which could take the result beyond 1
      require_condition(adds ? 2 : step.value, *operand[at]);
      reach(target, operand[at]);
    });
  }
}

/// Where nothing is added, the results may be pools, names or tuples. Each then stands in as its place in a list.
Value CallGraph::solve_start() {
  check_conditions();
  bool const adds = adds_anything();
  Values results;
  std::map<Value, Endless> gains;
  auto const gain_of = [&](Value const& value) {
    if (auto const found = gains.find(value); found != gains.end()) return found->second;
    if (adds && value.shape() != nullptr) {
      throw std::domain_error{
          fmt::format("nothing can be added to the {} that this rule gives", describe(value.shape()))};
    }
    if (!adds) results.push_back(value);
    return gains.emplace(value, adds ? value.amount() : DieRoll{std::ssize(results) - 1}).first->second;
  };
  Endless const nothing = DieRoll{0};
  std::vector<std::vector<Move>> moves(nodes_.size());
  for (std::size_t at = 0; at < nodes_.size(); ++at) {
    for_each_step(nodes_[at], [&](Step const& step, BigInt const& weight, std::size_t target) {
      moves[at].push_back({target > 0 ? std::optional{target} : std::nullopt,
                           target > 0 && !adds ? nothing : gain_of(step.value), weight});
    });
  }
  Endless const total = sum_of_gains(std::move(moves));
  if (adds) return total;
  auto const cases = std::make_unique<Cases>(want_);
  for (auto const& [place, weight] : *total.ordinary()) {
    cases->add(results[static_cast<std::size_t>(place)], weight, total.ordinary()->total());
  }
  return cases->finish();
}

}  // namespace dice
