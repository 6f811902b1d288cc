// There are three ways, and the form of the chain says which is taken:
//
// - If results are only handed on, the chances are followed forwards from the start to the ends.
// - If they are added to and there is no cycle, each state's distribution is mixed from those that follow it.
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
    if (changes || has_one_end) {
      if (auto const order = without_cycle()) {
        if (auto result = if_affordable([&] { return backwards(*order); })) return *result;
      }
    }
    auto const is_number = [](Move const& move) { return move.gain.fixed() != nullptr && move.gain == *move.gain.fixed(); };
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

  /// A step back to the same state that adds nothing changes no odds.
  [[nodiscard]] bool is_idle(std::size_t state, Game::Edge edge) const {
    return edge.to == state && moves_[edge.label].hands_on();
  }

  /// Each state after all that lead to it (Kahn's algorithm), or nothing if there is a cycle.
  std::optional<std::vector<std::size_t>> without_cycle() {
    users_.assign(part_.graph.size(), 0);
    for (std::size_t at = 0; at < users_.size(); ++at) {
      for (Game::Edge const edge : edges(at)) {
        if (edge.to != Game::done && !is_idle(at, edge)) ++users_[edge.to];
      }
    }
    std::vector<std::size_t> waiting = users_;
    std::vector<std::size_t> order;
    if (waiting.front() == 0) order.push_back(0);
    for (std::size_t at = 0; at < order.size(); ++at) {
      for (Game::Edge const edge : edges(order[at])) {
        if (edge.to != Game::done && !is_idle(order[at], edge) && --waiting[edge.to] == 0) order.push_back(edge.to);
      }
    }
    return order.size() == users_.size() ? std::optional{order} : std::nullopt;
  }

  Value backwards(std::vector<std::size_t> const& order) {
    OwnRisk const own;
    Values results(order.size(), 0);
    Forecast forecast{part_.graph.edge_count()};
    for (std::size_t const at : std::views::reverse(order)) {
      results[at] = mixed(at, results);
      if (cutoff->risk == 0) all_->remember(part_.states[at], results[at]);
      for (Game::Edge const edge : edges(at)) {
        // A long line of large results need not all be held.
        if (edge.to != Game::done && edge.to != at && --users_[edge.to] == 0) results[edge.to] = 0;
      }
      forecast.advance(edges(at).size());
    }
    return results.front();
  }

  /// Edges that differ only in their weights count as one.
  Value mixed(std::size_t state, Values const& results) {
    std::map<std::tuple<Game::Index, Int, Value>, BigInt> weights;
    BigInt total;
    for (Game::Edge const edge : edges(state)) {
      if (is_idle(state, edge)) continue;
      cost::allocate();
      weights[{edge.to, moves_[edge.label].factor, moves_[edge.label].gain}] += part_.graph.label(edge).weight;
      total += part_.graph.label(edge).weight;
    }
    Cases cases{all_->game_->step_of(part_.states[state]).demand};
    for (auto const& [way, weight] : weights) {
      auto const& [to, factor, gain] = way;
      Value result = to == Game::done ? gain : after_effect(gain, factor, results[to]);
      if (weights.size() == 1) return result;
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
  std::vector<std::size_t> users_;  // how many edges lead to each state
};

Value Distributions::of(GamePart chain, Demand demand) {
  Game::Index const start = chain.states.front();
  Chain solving{*this, std::move(chain), demand};
  OwnRisk const own;
  Value const result = solving.solve();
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
  throw std::domain_error{fmt::format("nothing can be added to, or chosen among, the {} that this rule gives as it repeats",
                                      describe(type))};
}

}  // namespace dice
