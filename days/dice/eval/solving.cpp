// From a CallGraph to its value: call by call if it has no cycle, and otherwise as one of the library's processes.
#include "call_graph.hpp"
#include "cases.hpp"

namespace dice {

using namespace tabletop;

namespace {

DieRoll holding_with(Rational const& chance) {
  Rational const share = std::clamp<Rational>(chance, 0, 1);
  return DieRoll::from_sorted({{0, share.denominator() - share.numerator()}, {1, share.numerator()}});
}

}  // namespace

/// Each node after all that lead to it. Those that a cycle leads to are left out.
std::vector<std::size_t> CallGraph::in_order(std::vector<std::size_t> users) const {
  std::vector<std::size_t> order{0};
  for (std::size_t at = 0; at < order.size(); ++at) {
    for (Edge const& edge : graph_.edges(order[at])) {
      if (edge.to != done && --users[edge.to] == 0) order.push_back(edge.to);
    }
  }
  return order;
}

/// A node's value, from those of its edges.
Value CallGraph::value_at(std::size_t at, std::function<Value(Edge const&)> const& result_of) const {
  Origin const& node = nodes_[at];
  if (node.choice != nullptr || graph_.edges(at).size() == 1) {
    Values const options = graph_.edges(at) | views::transform(std::cref(result_of)) | to_vector;
    return options[node.choice != nullptr ? chooser_->best_of(*node.choice, options, risk_) : 0];
  }
  BigInt total;
  for (Edge const& edge : graph_.edges(at)) total += graph_.label(edge).weight;
  auto const cases = std::make_unique<Cases>(at > 0 ? call_at(at).demand : demand_);
  for (Edge const& edge : graph_.edges(at)) cases->add(result_of(edge), graph_.label(edge).weight, total);
  return cases->finish();
}

std::optional<Value> CallGraph::solve_each(Remember const& remember) {
  std::vector<std::size_t> users(nodes_.size());
  for (std::size_t at = 0; at < size(); ++at) {
    for (Edge const& edge : graph_.edges(at)) {
      if (edge.to != done) ++users[edge.to];
    }
  }
  std::vector<std::size_t> order = in_order(users);
  if (order.size() < nodes_.size()) return std::nullopt;

  Values results(nodes_.size(), 0);
  auto const result_of = [&](Edge const& edge) {
    auto const& [factor, as_condition, ends, value] = effects_[edge.label];
    if (ends) return value;
    Value const next = results[edge.to];
    if (--users[edge.to] == 0) results[edge.to] = 0;  // a long line of large results need not all be held
    if (as_condition != nullptr) require_condition(next, *as_condition);
    Value multiple = next;
    if (factor != 1) multiple = next.type() != nullptr ? repeat(DieRoll{factor}, next) : times(next, factor);
    return value == 0 ? multiple : plus(value, multiple);
  };
  std::ranges::reverse(order);
  for (std::size_t const at : order) {
    results[at] = value_at(at, result_of);
    if (nodes_[at].call != nullptr) remember(call_at(at), results[at]);
  }
  return results.front();
}

void CallGraph::check_conditions() const {
  std::vector<Expr const*> operand(nodes_.size());
  std::vector<std::size_t> waiting;
  auto const reach = [&](std::size_t target, Expr const* expr) {
    if (target == done || expr == nullptr || operand[target] != nullptr) return;
    operand[target] = expr;
    waiting.push_back(target);
  };
  for (std::size_t at = 0; at < size(); ++at) {
    for (Edge const& edge : graph_.edges(at)) reach(edge.to, effects_[edge.label].as_condition);
  }
  while (!waiting.empty()) {
    std::size_t const at = waiting.back();
    waiting.pop_back();
    for (Edge const& edge : graph_.edges(at)) {
      Effect const& effect = effects_[edge.label];
      require_condition(effect.keeps_condition() ? effect.value : 2, *operand[at]);
      reach(edge.to, operand[at]);
    }
  }
}

/// Whether every result is true or false, so that its mean says all about it.
bool CallGraph::is_contest() const {
  return std::ranges::all_of(effects_, [](Effect const& effect) {
    Value const& value = effect.value;
    return effect.keeps_condition() && value.type() == nullptr && (value.certain() != nullptr || value.size() == 2) &&
           value.total().min() >= 0 && value.total().max() <= 1;
  });
}

Gains CallGraph::gains(std::function<Endless(Effect const&)> const& gain_of) const {
  return effects_ | views::transform(std::cref(gain_of)) | to_vector;
}

/// A roll that was cut off on a cycle is made again and again.
void CallGraph::multiply_risk() {
  if (risk_ == 0) return;
  Gains const ones(effects_.size(), DieRoll{1});
  cutoff->risk += risk_ * mean(sum_of_gains(graph_.without_factors(), ones)).to_double();
}

Value CallGraph::solve_start() {
  bool const is_condition = is_contest();
  if (!is_condition) check_conditions();
  if (only_passes_on()) return solve_chain();
  auto const gain_of = [](Effect const& effect) {
    if (effect.value.type() == nullptr) return effect.value.amount();
    throw std::domain_error{fmt::format("nothing can be added to, or chosen among, the {} that this rule gives",
                                        describe(effect.value.type()))};
  };
  if (chooses_) {
    Play const best = best_play(graph_, gains(gain_of));
    // What was cut off could make another choice the best, and that one might try for it again and again.
    double const risk = risk_ > 0 ? std::min(risk_ * best.most_moves, 1.0) : 0;
    cutoff->risk += risk;
    if (is_condition) {
      cutoff->risk += best.value.within;
      return holding_with(best.value.value);
    }
    if (risk > 0 && best.lead <= 2 * Magnitude::any().error_of_mean(risk)) chooser_->note_guess();
    graph_ = graph_.following(best.choices);
    if (best.value.within > 0) {
      multiply_risk();
      return best.total;
    }
    if (!changes_) return solve_chain();
  }
  multiply_risk();
  Endless const total = sum_of_gains(graph_, gains(gain_of));
  return is_condition ? Value{holding_with(mean(total))} : Value{total};
}

/// Where nothing is added, the results may be pools, names or tuples. Each then stands in as its place in a list.
Value CallGraph::solve_chain() {
  multiply_risk();
  Values results;
  std::map<Value, Endless> places;
  Endless nothing = DieRoll{0};
  Endless const end = sum_of_gains(graph_, gains([&](Effect const& effect) {
                                     if (!effect.ends) return nothing;
                                     auto const [entry, is_new] =
                                         places.try_emplace(effect.value, DieRoll{std::ssize(results)});
                                     if (is_new) results.push_back(effect.value);
                                     return entry->second;
                                   }));
  auto const cases = std::make_unique<Cases>(demand_);
  for (auto const& [place, weight] : *end.ordinary()) {
    cases->add(results[static_cast<std::size_t>(place)], weight, end.ordinary()->total());
  }
  return cases->finish();
}

}  // namespace dice
