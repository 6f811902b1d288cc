// There are three ways, and the form of the chain says which is taken:
//
// - If results are only handed on, the chances are followed forwards from the start to the ends.
// - If they are changed, but never on a cycle, each state's distribution is mixed from those that follow it.
// - Otherwise the result is an endless roll, which the library keeps as a rule.
#include "distributions.hpp"

#include <tabletop/cost.hpp>

namespace dice {

using namespace tabletop;

class Distributions::Chain {
 public:
  Chain(Distributions& all, GamePart part, Demand demand) : all_{&all}, part_{std::move(part)}, demand_{demand} {
    moves_.reserve(part_.labels.size());
    for (Game::Index const label : part_.labels) {
      RuleGame::Move const move = label == Game::done ? RuleGame::Move{nullptr, {}, true} : all.game_->move(label);
      moves_.push_back({all.game_->value_of(move.effect.gain), move.effect.factor, move.ends});
    }
    for (std::size_t at = 0; at < part_.states.size(); ++at) {
      if (all.knows(part_.states[at])) moves_[edges(at).front().label].gain = all.known_.at(part_.states[at]);
    }
  }

  Value solve() {
    bool const changes = std::ranges::any_of(moves_, [](Move const& move) { return !move.ends && !move.hands_on(); });
    bool const has_one_end = std::ranges::count(moves_, true, &Move::ends) == 1;
    if ((changes || has_one_end) && count_users()) {
      if (auto result = if_affordable([&] { return backwards(); })) return *result;
    }
    auto const is_number = [](Move const& move) {
      return move.gain.fixed() != nullptr && move.gain == *move.gain.fixed();
    };
    return changes || std::ranges::all_of(moves_, is_number) ? as_rule() : forwards();
  }

 private:
  struct Move {
    Value gain;
    Int factor;
    bool ends;
    [[nodiscard]] bool hands_on() const { return !ends && gain == 0 && factor == 1; }
  };

  [[nodiscard]] std::span<Game::Edge const> edges(std::size_t state) const { return part_.graph.edges(state); }

  /// False if some edge on a cycle changes the result.
  bool count_users() {
    users_.assign(part_.graph.size(), 0);
    users_.front() = 1;
    bool only_hands_on = true;
    for_each_component(part_.graph, [&](Subgraph const& component) {
      for (std::size_t const state : component.states) {
        for (Game::Edge const edge : edges(state)) {
          if (stays(component, edge)) only_hands_on &= moves_[edge.label].hands_on();
          if (!stays(component, edge) && edge.to != Game::done) ++users_[edge.to];
        }
      }
    });
    return only_hands_on;
  }

  static bool stays(Subgraph const& component, Game::Edge edge) {
    return component.place_of(edge.to) < component.states.size();
  }

  Value backwards() {
    OwnRisk const own;
    results_.assign(users_.size(), 0);
    Forecast forecast{part_.graph.edge_count()};
    for_each_component(part_.graph, [&](Subgraph const& component) {
      for (std::size_t const state : component.states) {
        if (users_[state] == 0) continue;
        results_[state] = mixed(state, component.states.size() == 1 ? exits_of(state) : exits_of(state, component));
        if (cutoff->risk == 0) all_->remember(part_.states[state], results_[state]);
      }
      for (std::size_t const state : component.states) {
        for (Game::Edge const edge : edges(state)) {
          // A long line of large results need not all be held.
          if (!stays(component, edge) && edge.to != Game::done && --users_[edge.to] == 0) results_[edge.to] = 0;
        }
        forecast.advance(edges(state).size());
      }
    });
    return results_.front();
  }

  /// A target, a factor and a gain. Edges that differ only in their weights are one way out of a component.
  using Exit = std::tuple<Game::Index, Int, Value>;
  using Exits = std::map<Exit, BigInt>;

  [[nodiscard]] Exit exit_by(Game::Edge edge) const {
    cost::allocate();
    return {edge.to, moves_[edge.label].factor, moves_[edge.label].gain};
  }

  /// A step back to the same state changes no odds.
  [[nodiscard]] Exits exits_of(std::size_t state) const {
    Exits exits;
    for (Game::Edge const edge : edges(state)) {
      if (edge.to != state) exits[exit_by(edge)] += part_.graph.label(edge).weight;
    }
    return exits;
  }

  /// The component is a chain of its own, which gains the number of the exit that it takes.
  [[nodiscard]] Exits exits_of(std::size_t start, Subgraph const& component) const {
    std::map<Exit, Int> numbers;
    Process moves{{{1 + component.place_of(static_cast<Game::Index>(start)), DieRoll{0}, 1}}};
    for (std::size_t const state : component.states) {
      auto& from_state = moves.emplace_back();
      for (Game::Edge const edge : edges(state)) {
        BigInt const& weight = part_.graph.label(edge).weight;
        if (stays(component, edge)) {
          from_state.push_back({1 + component.place_of(edge.to), moves.front().front().gain, weight});
        } else {
          from_state.push_back(
              {std::nullopt, DieRoll{numbers.try_emplace(exit_by(edge), std::ssize(numbers)).first->second}, weight});
        }
      }
    }
    DieRoll const taken = sum_of_gains(moves).cut(*cutoff);
    Exits exits;
    for (auto const& [exit, number] : numbers) {
      auto const found = std::ranges::lower_bound(taken, number, {}, &Weighted<Int>::outcome);
      if (found != taken.end() && found->outcome == number) exits[exit] = found->weight;
    }
    return exits;
  }

  [[nodiscard]] Value mixed(std::size_t state, Exits const& exits) const {
    BigInt total;
    for (auto const& [exit, weight] : exits) total += weight;
    Cases cases{all_->game_->step_of(part_.states[state]).demand};
    for (auto const& [exit, weight] : exits) {
      auto const& [to, factor, gain] = exit;
      Value result = to == Game::done ? gain : after_effect(gain, factor, results_[to]);
      if (exits.size() == 1) return result;
      cases.add(result, weight, total);
    }
    return cases.finish();
  }

  /// The results may be pools, names or tuples, so each stands in as its place in a list.
  Value forwards() {
    Values results;
    std::map<Value, Endless> places;
    Gains gains(moves_.size(), DieRoll{0});
    for (std::size_t label = 0; label < moves_.size(); ++label) {
      if (!moves_[label].ends) continue;
      auto const [entry, is_new] = places.try_emplace(moves_[label].gain, DieRoll{std::ssize(results)});
      if (is_new) results.push_back(moves_[label].gain);
      gains[label] = entry->second;
    }
    DieRoll const ends = sum_of_gains(std::move(part_.graph), std::move(gains)).cut(*cutoff);
    Cases cases{demand_};
    for (auto const& [place, weight] : ends) cases.add(results[static_cast<std::size_t>(place)], weight, ends.total());
    return cases.finish();
  }

  Value as_rule() {
    std::map<Value, Endless> shared;
    auto const gain_of = [&](Move const& move) {
      if (move.gain.type() != nullptr) refuse_changed_result(move.gain.type());
      auto const known = shared.find(move.gain);
      return (known != shared.end() ? known : shared.emplace(move.gain, move.gain.amount()).first)->second;
    };
    return sum_of_gains(std::move(part_.graph), moves_ | views::transform(gain_of) | to_vector);
  }

  Distributions* all_;
  GamePart part_;
  Demand demand_;
  std::vector<Move> moves_;         // by label
  std::vector<std::size_t> users_;  // how many edges lead to each state from outside its component
  Values results_;
};

Value Distributions::of(GamePart chain, Demand demand) {
  Game::Index const start = chain.states.front();
  Chain solving{*this, std::move(chain), demand};
  OwnRisk const own;
  Value result = solving.solve();
  if (cutoff->risk == 0) remember(start, result);
  return result;
}

/// Forgetting costs only time, whereas the results of a long rule could fill all the memory allowed. An endless result
/// is not kept, since a chain that ended in it would be harder to solve than one that went on.
void Distributions::remember(Game::Index state, Value const& result) {
  if (result.endless() != nullptr || result.endless_pool() != nullptr) return;
  cost::allocate();
  bytes_ += bytes_in(result);
  if (bytes_ > limits::memory_bytes / 8) {
    known_.clear();
    bytes_ = 0;
  }
  known_.insert_or_assign(state, result);
}

void refuse_changed_result(OutcomeType const* type) {
  throw std::domain_error{fmt::format(
      "nothing can be added to, or chosen among, the {} that this rule gives as it repeats", describe(type))};
}

}  // namespace dice
