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
    for (Edge const& edge : nodes_[order[at]].edges) {
      if (edge.target > 0 && --users[edge.target] == 0) order.push_back(edge.target);
    }
  }
  return order;
}

/// A node's value, from those of its edges.
Value CallGraph::value_at(std::size_t at, std::function<Value(Edge const&)> const& result_of) const {
  Node const& node = nodes_[at];
  if (node.choice != nullptr || node.edges.size() == 1) {
    Values const options = node.edges | views::transform(std::cref(result_of)) | to_vector;
    return options[node.choice != nullptr ? chooser_->best_of(*node.choice, options, risk_) : 0];
  }
  BigInt total;
  for (Edge const& edge : node.edges) total += effects_[edge.effect].weight;
  auto const cases = std::make_unique<Cases>(at > 0 ? call_at(at).demand : demand_);
  for (Edge const& edge : node.edges) cases->add(result_of(edge), effects_[edge.effect].weight, total);
  return cases->finish();
}

std::optional<Value> CallGraph::solve_each(Remember const& remember) {
  std::vector<std::size_t> users(nodes_.size());
  for (Node const& node : nodes_) {
    for (Edge const& edge : node.edges) ++users[edge.target];
  }
  std::vector<std::size_t> order = in_order(users);
  if (order.size() < nodes_.size()) return std::nullopt;

  Values results(nodes_.size(), 0);
  auto const result_of = [&](Edge const& edge) {
    auto const& [factor, as_condition, ends, value, weight] = effects_[edge.effect];
    if (ends) return value;
    Value const next = results[edge.target];
    if (--users[edge.target] == 0) results[edge.target] = 0;  // a long line of large results need not all be held
    if (as_condition != nullptr) require_condition(next, *as_condition);
    Value const multiple = factor == 1              ? next
                           : next.type() != nullptr ? repeat(DieRoll{factor}, next)
                                                    : times(next, factor);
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
    if (target == 0 || expr == nullptr || operand[target] != nullptr) return;
    operand[target] = expr;
    waiting.push_back(target);
  };
  for (Node const& node : nodes_) {
    for (Edge const& edge : node.edges) reach(edge.target, effects_[edge.effect].as_condition);
  }
  while (!waiting.empty()) {
    std::size_t const at = waiting.back();
    waiting.pop_back();
    for (Edge const& edge : nodes_[at].edges) {
      Effect const& effect = effects_[edge.effect];
      require_condition(effect.keeps_condition() ? effect.value : 2, *operand[at]);
      reach(edge.target, operand[at]);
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

Game CallGraph::game(std::function<Endless(Effect const&)> const& gain_of) const {
  Game game;
  for (Effect const& effect : effects_) {
    game.kinds.push_back({std::nullopt, gain_of(effect), effect.weight, effect.factor});
  }
  for (Node const& node : nodes_) {
    game.turns.push_back(node.choice == nullptr          ? Turn::Chance
                         : node.choice->is("choose_max") ? Turn::Highest
                                                         : Turn::Lowest);
    for (auto const& [target, effect] : node.edges) {
      game.targets.push_back(target > 0 ? target : nodes_.size());
      game.kind_of.push_back(effect);
    }
    game.firsts.push_back(game.targets.size());
  }
  return game;
}

/// A roll that was cut off on a cycle is made again and again.
void CallGraph::multiply_risk() {
  if (risk_ == 0) return;
  Game deferred = game([one = Endless{DieRoll{1}}](Effect const&) { return one; });
  for (Move& move : deferred.kinds) move.factor = 1;
  cutoff->risk += risk_ * mean(sum_of_gains(process_of(deferred))).to_double();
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
    Play const best = best_play(game(gain_of));
    // What was cut off could make another choice the best, and that one might try for it again and again.
    double const risk = risk_ > 0 ? std::min(risk_ * best.most_moves, 1.0) : 0;
    cutoff->risk += risk;
    if (is_condition) {
      cutoff->risk += best.value.within;
      return holding_with(best.value.value);
    }
    if (risk > 0 && best.lead <= 2 * Magnitude::any().error_of_mean(risk)) chooser_->note_guess();
    for (std::size_t at = 0; at < nodes_.size(); ++at) {
      if (nodes_[at].choice != nullptr) nodes_[at].edges = {nodes_[at].edges[best.choices[at]]};
    }
    if (best.value.within > 0) {
      multiply_risk();
      return best.total;
    }
    if (!changes_) return solve_chain();
  }
  multiply_risk();
  Endless const total = sum_of_gains(process_of(game(gain_of)));
  return is_condition ? Value{holding_with(mean(total))} : Value{total};
}

/// Where nothing is added, the results may be pools, names or tuples. Each then stands in as its place in a list.
Value CallGraph::solve_chain() {
  multiply_risk();
  Values results;
  std::map<Value, Endless> places;
  Endless nothing = DieRoll{0};
  Endless const end = sum_of_gains(process_of(game([&](Effect const& effect) {
    if (!effect.ends) return nothing;
    auto const [entry, is_new] = places.try_emplace(effect.value, DieRoll{std::ssize(results)});
    if (is_new) results.push_back(effect.value);
    return entry->second;
  })));
  auto const cases = std::make_unique<Cases>(demand_);
  for (auto const& [place, weight] : *end.ordinary()) {
    cases->add(results[static_cast<std::size_t>(place)], weight, end.ordinary()->total());
  }
  return cases->finish();
}

}  // namespace dice
