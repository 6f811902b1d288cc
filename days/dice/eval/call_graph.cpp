#include "call_graph.hpp"

#include <tabletop/cost.hpp>
#include <tabletop/pool_folds.hpp>

namespace dice {

using namespace tabletop;

namespace {

Value likeness_of(Value const& argument, bool with_size) {
  if (argument.certain() != nullptr) return argument;
  // No real argument is likely to be so low, and one that is only makes two calls seem more alike than they are.
  return std::numeric_limits<Int>::min() + (with_size && argument.pool() != nullptr ? argument.pool()->most_dice() : 0);
}

/// Whether nothing of a certain argument is lost if only its number is kept, and its type is taken from the model.
bool packs_like(Value const& model, Value const& argument) {
  return argument.type() == model.type() && argument.restriction() == Value::Restriction::None && argument.risk == 0;
}

}  // namespace

bool is_certain(Call const& call) {
  return std::ranges::all_of(call.arguments, [](Value const& argument) { return argument.certain() != nullptr; });
}

bool differ_only_by_chance(Call const& a, Call const& b, bool with_sizes) {
  auto const likeness = [&](Value const& argument) { return likeness_of(argument, with_sizes); };
  return a.function == b.function && std::ranges::equal(a.arguments, b.arguments, {}, likeness, likeness);
}

Value with_dice_listed(Value const& value) {
  auto const needs_it = [](Value const& each) { return each.pool() != nullptr && has_dice_of_case(*each.pool()); };
  if (needs_it(value)) return Value{listed(*value.pool()), value.restriction()}.typed(value.type());
  if (value.deferred() == nullptr ||
      std::ranges::none_of(value.deferred()->list, [&](auto const& step) { return needs_it(step.outcome.value); })) {
    return value;
  }
  return with_each_step(value, [](Transition& step) { step.value = with_dice_listed(step.value); });
}

bool CallGraph::explore(Value const& start, Expand const& expand) {
  OwnRisk const of_graph;
  nodes_.emplace_back();
  add_edges(0, start);
  for (std::size_t at = 1; at < nodes_.size(); ++at) {
    if (nodes_[at].call == nullptr) continue;
    OwnRisk const of_node;
    auto const value = expand(call_at(at), repeats_but_for_chance(at));
    if (!value) return false;
    add_edges(at, *value, cutoff->risk);
  }
  risk_ = cutoff->risk + start.risk;
  return true;
}

Call CallGraph::call_at(std::size_t node) const {
  while (nodes_[node].call == nullptr && node > 0) node = nodes_[node].found_from;
  Origin const& found = node > 0 ? nodes_[node] : *std::ranges::find_if(nodes_, std::identity{}, &Origin::call);
  Call call = *found.call;
  for (std::size_t i = 0; i < found.numbers.size(); ++i) {
    call.arguments[i] = Value{found.numbers[i]}.typed(call.arguments[i].type());
  }
  return call;
}

void CallGraph::add_edges(std::size_t node, Value const& value, double risk) {
  std::vector<Edge> edges;
  if (value.deferred() == nullptr) {
    edges.push_back(edge_for(node, {Transition::To::End, value}, one_));
  } else if (Transition const& first = value.deferred()->list.front().outcome;
             node > 0 && value.deferred()->list.size() == 1 && first.to == Transition::To::Choice &&
             first.factor == 1 && first.value == 0 && first.as_condition == nullptr) {
    return add_options(node, first.call);
  } else {
    edges.reserve(value.deferred()->list.size());
    for (auto const& [step, weight] : value.deferred()->list) edges.push_back(edge_for(node, step, weight));
  }
  drop_idle_edges(node, edges, risk);
  for (Edge const edge : edges) graph_.add_edge(node, edge);
}

/// A step back to the same call that adds nothing changes no odds. But each try takes the call's risk again.
void CallGraph::drop_idle_edges(std::size_t node, std::vector<Edge>& edges, double risk) const {
  auto const is_idle = [&](Edge const& edge) {
    return edge.to == node && effects_[edge.label].passes_on() && effects_[edge.label].as_condition == nullptr;
  };
  if (std::ranges::none_of(edges, is_idle)) return;
  BigInt idle;
  BigInt others;
  for (Edge const& edge : edges) (is_idle(edge) ? idle : others) += graph_.label(edge).weight;
  if (others == 0) return;
  if (risk > 0) cutoff->risk += std::min(risk * Rational{idle, others}.to_double(), 1.0);
  std::erase_if(edges, is_idle);
}

void CallGraph::add_options(std::size_t node, Call const& choice) {
  chooses_ = true;
  nodes_[node].choice = choice.expr;
  std::vector<Edge> edges;
  edges.reserve(choice.arguments.size());
  for (Value const& option : choice.arguments) {
    if (option.deferred() == nullptr) {
      edges.push_back(edge_for(node, {Transition::To::End, option}, one_));
    } else if (option.deferred()->list.size() == 1) {
      edges.push_back(edge_for(node, option.deferred()->list.front().outcome, one_));
    } else {
      edges.push_back({static_cast<StateGraph::Index>(nodes_.size()), effect_of({Transition::To::Call}, one_)});
      nodes_.push_back({nullptr, nullptr, node});
      add_edges(nodes_.size() - 1, option);
    }
  }
  for (Edge const edge : edges) {
    graph_.add_edge(node, edge, choice.expr->is(Op::Max) ? Turn::Highest : Turn::Lowest);
  }
}

std::uint32_t CallGraph::effect_of(Transition const& step, BigInt const& weight) {
  bool const ends = !step.goes_on();
  auto const key = std::tie(step.factor, step.as_condition, ends, step.value, weight);
  if (auto const known = effect_numbers_.find(key); known != effect_numbers_.end()) return known->second;
  cost::allocate(4);
  cost::recall(effects_.size());
  effects_.emplace_back(Effect{step.factor, step.as_condition, ends, step.value}).value.risk = 0;
  changes_ |= !ends && !effects_.back().passes_on();
  return effect_numbers_[key] = graph_.add_label({weight, step.factor});
}

CallGraph::Edge CallGraph::edge_for(std::size_t from, Transition const& step, BigInt const& weight) {
  cost::recall(nodes_.size() / 16);
  std::size_t target = done;
  if (step.to == Transition::To::Call) target = number_of(step.call, from);
  if (step.to == Transition::To::Choice) {
    target = nodes_.size();
    nodes_.push_back({nullptr, nullptr, from});
    add_options(target, step.call);
  }
  return {static_cast<StateGraph::Index>(target), effect_of(step, weight)};
}

std::size_t CallGraph::number_of(Call const& call, std::size_t from) {
  bool const certain = is_certain(call);
  Call const* const like = certain ? &first_calls_.try_emplace(call.expr, call).first->second : nullptr;
  if (certain && like->demand == call.demand && std::ranges::equal(like->arguments, call.arguments, packs_like)) {
    Numbers numbers;
    for (Value const& argument : call.arguments) numbers.push_back(*argument.certain());
    auto const [entry, is_new] = packed_calls_.try_emplace({like, numbers}, nodes_.size());
    if (is_new) nodes_.push_back({like, nullptr, from, 0, std::move(numbers)});
    return entry->second;
  }
  auto const [entry, is_new] = other_calls_.try_emplace(call, nodes_.size());
  if (is_new) nodes_.push_back({&entry->first, nullptr, from, certain ? 0U : 1U});
  return entry->second;
}

/// `f(total + d6, n - 1)` is quickest if the total stays one distribution. But in `f((n + d2) % 3)` the distributions
/// would never repeat, though the numbers do. So a call that an earlier one led to, and that differs from it in nothing
/// else, has its arguments rolled.
bool CallGraph::repeats_but_for_chance(std::size_t node) {
  if (nodes_[node].likeness == 0) return false;
  Call likeness = call_at(node);
  for (Value& argument : likeness.arguments) argument = likeness_of(argument, true);
  auto const [entry, is_new] = likenesses_.try_emplace(std::move(likeness), likenesses_.size() + 2);
  nodes_[node].likeness = entry->second;
  for (std::size_t at = nodes_[node].found_from; at > 0 && !is_new; at = nodes_[at].found_from) {
    cost::scan(4);
    if (nodes_[at].likeness == entry->second) return true;
  }
  return false;
}

}  // namespace dice
