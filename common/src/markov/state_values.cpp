#include "state_values.hpp"

#include "linear_system.hpp"
#include "value_iteration.hpp"

#include <map>

namespace tabletop::detail {

class StateValues::Solving {
 public:
  Solving(StateValues& found, StateGraph const& game, std::span<Rational const> gains, Policy& policy)
      : found_{&found}, game_{&game}, policy_{&policy} {
    for (Rational const& gain : gains) extend_multiple(found.denominators_.front(), gain.denominator());
    gains_.reserve(gains.size());
    for (Rational const& gain : gains) {
      gains_.push_back({Fraction{gain.numerator(), gain.denominator()}.over(denominator())});
    }
  }

  void solve(Subgraph const& component) {
    std::size_t const first = component.states.front();
    bool const has_loop = std::ranges::count(game_->edges(first), first, &StateGraph::Edge::to) > 0;
    if (component.states.size() > 1 || (has_loop && game_->turn(first) != Turn::Chance)) return solve_cycle(component);
    if (has_loop) require_finite(component);
    if (game_->turn(first) != Turn::Chance) (*policy_)[first] = first_best(first);
    solve_alone(first);
  }

  [[nodiscard]] BigInt const& denominator() const { return found_->denominators_.back(); }

 private:
  /// Whether equations hold the values themselves, or only show whether those are finite.
  enum class Purpose : std::uint8_t { Values, Finiteness };

  /// Over the present denominator.
  BigInt const& numerator_of(Value& value) {
    std::size_t const present = found_->denominators_.size() - 1;
    if (value.denominator != present && value.numerator != 0) {
      value.numerator = times(value.numerator, quotient(denominator(), found_->denominators_[value.denominator]));
    }
    value.denominator = present;
    return value.numerator;
  }

  void store(std::size_t state, BigInt numerator) {
    found_->values_[state] = {std::move(numerator), found_->denominators_.size() - 1};
  }

  void extend_denominator(BigInt const& factor) {
    if (factor != 1) found_->denominators_.push_back(times(denominator(), factor));
  }

  [[nodiscard]] std::span<StateGraph::Edge const> taken(std::size_t state) const {
    auto const edges = game_->edges(state);
    return game_->turn(state) == Turn::Chance ? edges : edges.subspan((*policy_)[state], 1);
  }

  /// Adds the edge's weight times what it gains and, if that `is_solved`, times what its target is worth.
  void add_edge(BigInt& sum, StateGraph::Edge edge, bool is_solved) {
    auto const& [weight, factor] = game_->label(edge);
    if (gains_[edge.label].numerator != 0) products_.add(sum, numerator_of(gains_[edge.label]), weight);
    if (edge.to == StateGraph::done || !is_solved) return;
    BigInt const& later = numerator_of(found_->values_[edge.to]);
    if (factor == 1) {
      add_product(sum, later, weight);
      charge(price::multiply(words(later), words(weight)));
    } else {
      add(sum, later, weight * big(factor));
    }
  }

  void solve_alone(std::size_t state) {
    BigInt sum;
    total_ = 0;
    for (auto const edge : taken(state)) {
      add_edge(sum, edge, edge.to != state);
      total_ += game_->label(edge).weight;
      if (edge.to == state) total_ -= game_->label(edge).weight * big(game_->label(edge).factor);
    }
    charge(price::new_number(words(sum)) + std::exchange(products_, {}).work(0));
    if (total_ != 1) {
      BigInt const shared = shared_factor(sum, total_);
      divide_exactly(sum, shared);
      divide_exactly(total_, shared);
      extend_denominator(total_);
    }
    store(state, std::move(sum));
  }

  /// The place of the first option that no other beats.
  std::size_t first_best(std::size_t state) {
    auto const options = game_->edges(state);
    if (options.size() == 1) return 0;
    std::size_t best = 0;
    BigInt most;
    for (std::size_t option = 0; option < options.size(); ++option) {
      BigInt worth = worth_of(state, options[option]);
      if (option > 0 && worth <= most) continue;
      best = option;
      most = std::move(worth);
    }
    return best;
  }

  /// To the player whose choice it is.
  BigInt worth_of(std::size_t state, StateGraph::Edge option) {
    BigInt worth;
    add_edge(worth, option, true);
    charge(price::new_number(words(worth)));
    if (game_->turn(state) == Turn::Lowest) worth = -worth;
    return worth;
  }

  LinearSystem equations_of(Subgraph const& component, Purpose purpose) {
    LinearSystem equations(component.states.size());
    for (std::size_t place = 0; place < equations.size(); ++place) {
      auto& [own_factor, constant, terms] = equations[place];
      std::map<std::size_t, BigInt> merged;
      for (auto const edge : taken(component.states[place])) {
        charge(price::chain_step);
        auto const& [weight, factor] = game_->label(edge);
        std::size_t const to = component.place_of(edge.to);
        own_factor += weight;
        if (purpose == Purpose::Values) add_edge(constant, edge, to == equations.size());
        if (to < equations.size()) merged[to] += weight * (purpose == Purpose::Values ? big(factor) : abs(big(factor)));
      }
      if (purpose == Purpose::Finiteness) constant = 1;
      if (auto const loop = merged.extract(place)) own_factor -= loop.mapped();
      for (auto& [other, weight] : merged) terms.push_back({other, std::move(weight)});
    }
    return equations;
  }

  /// With every gain 1 and every factor positive, the values are positive just when they are finite.
  void require_finite(Subgraph const& component) {
    auto const multiplies = [&](std::size_t state) {
      return std::ranges::any_of(taken(state), [&](auto edge) { return !between(-1, 1)(game_->label(edge).factor); });
    };
    if (std::ranges::none_of(component.states, multiplies)) return;
    try {
      Solution const solution = solution_in_fractions(equations_of(component, Purpose::Finiteness));
      if (std::ranges::min(solution.numerators) > 0) return;
    } catch (std::domain_error const&) {  // NOLINT(bugprone-empty-catch): it divided by zero, which says the same
    }
    throw std::domain_error{"this figure is infinite, since the rule multiplies faster than it ends; cap it with min"};
  }

  /// Policy iteration: the choices are improved until none can be.
  void solve_cycle(Subgraph const& component) {
    Policy& policy = *policy_;
    std::vector<std::pair<std::size_t, std::size_t>> ties;  // a state, and its first option that is as good
    for (bool improved = true; improved;) {
      require_finite(component);
      Solution solution = solution_of(equations_of(component, Purpose::Values));
      extend_denominator(solution.denominator);
      for (std::size_t place = 0; std::size_t const state : component.states) {
        store(state, std::move(solution.numerators[place++]));
      }
      improved = false;
      ties.clear();
      for (std::size_t const state : component.states) {
        std::size_t const best = game_->turn(state) == Turn::Chance ? 0 : first_best(state);
        if (best == policy[state]) continue;
        if (worth_of(state, game_->edges(state)[best]) == worth_of(state, taken(state).front())) {
          ties.emplace_back(state, best);
        } else {
          policy[state] = best;
          improved = true;
        }
      }
      if (improved && is_stuck(component)) refuse_endless_play(negates(component));
    }
    // The first among equals is preferred only if the game still ends.
    for (auto& [state, option] : ties) std::swap(policy[state], option);
    if (ties.empty() || !is_stuck(component)) return;
    for (auto const& [state, option] : ties) policy[state] = option;
  }

  bool is_stuck(Subgraph const& component) {
    return find_trap(*game_, component, Options::Chosen, *policy_).has_value();
  }

  [[nodiscard]] bool negates(Subgraph const& component) const {
    return std::ranges::any_of(component.states, [&](std::size_t state) {
      return std::ranges::any_of(taken(state), [&](auto edge) { return game_->label(edge).factor < 0; });
    });
  }

  StateValues* found_;
  StateGraph const* game_;
  Policy* policy_;
  std::vector<Value> gains_;
  Products products_;  // that are yet to be paid for
  BigInt total_;       // kept, to save allocating it for each state
};

StateValues::StateValues(StateGraph const& game, std::span<Rational const> gains, Policy& policy, double most_words)
    : values_(game.size()) {
  Solving solving{*this, game, gains, policy};
  Forecast forecast{game.edge_count()};
  for_each_component(game, [&](Subgraph const& component) {
    solving.solve(component);
    if (words(solving.denominator()) > most_words) throw LimitError{"this is past the limit on a fraction's length"};
    std::size_t edges = 0;
    for (std::size_t const state : component.states) edges += game.edges(state).size();
    forecast.advance(edges);
  });
}

}  // namespace tabletop::detail
