#include <tabletop/markov/solver.hpp>
#include <tabletop/numbers/arithmetic.hpp>

#include "state_values.hpp"

#include <cmath>

namespace tabletop {

using namespace detail;

/// A breadth-first search. It borrows the solver's tables of numbers, and leaves them empty again.
class Solver::PartBuilder {
 public:
  explicit PartBuilder(Solver& solver) : solver_{&solver} {}
  PartBuilder(PartBuilder const&) = delete;
  PartBuilder& operator=(PartBuilder const&) = delete;
  ~PartBuilder() { clear_numbers(); }

  GamePart build(Game::Index start, Following following, std::function<bool(Game::Index)> const& is_known,
                 double most_states) {
    solver_->state_numbers_.resize(solver_->explorer_.size(), Game::done);
    state_number(start);
    for (std::size_t from = 0; from < part_.states.size(); ++from) {
      if (real(part_.states.size()) > most_states) throw LimitError{"this is past the limit on an exact game's states"};
      if (is_known(part_.states[from])) {
        part_.graph.add_edge(from, {Game::done, part_.graph.add_label({})});
        part_.labels.push_back(Game::done);
        continue;
      }
      Turn const turn = find_edges(part_.states[from], following);
      for (Game::Edge const edge : edges_) {
        bool const may_skip = turn == Turn::Chance && following == Following::Contenders;
        part_.graph.add_edge(
            from, {state_number(may_skip ? past_clear_choices(edge.to) : edge.to), label_number(edge.label)}, turn);
      }
      charge(price::explored_state + price::explored_edge * real(edges_.size()));
      // The arithmetic that is still to come costs at least this.
      check_work(price::new_number(1) * real(part_.graph.size() + part_.graph.edge_count()));
    }
    clear_numbers();
    return std::exchange(part_, {});
  }

 private:
  Turn find_edges(Game::Index state, Following following) {
    Worth const worth = solver_->explorer_.worth(state);
    if (worth.is_clear && following == Following::Contenders) {
      edges_.assign(1, worth.best);
      return Turn::Chance;
    }
    edges_.clear();
    Turn const turn = solver_->game_->expand(state, edges_);
    if (turn == Turn::Chance) return turn;
    if (following == Following::Best) {
      part_.lead = std::min(part_.lead, solver_->lead(state, turn, edges_));
      edges_.assign(1, worth.best);
      return Turn::Chance;
    }
    std::erase_if(edges_, [&](Game::Edge other) { return solver_->explorer_.lead(turn, worth.best, other) > 0; });
    return turn;
  }

  /// Most states are choices that just lead on to another, and those need no fraction of their own.
  [[nodiscard]] Game::Index past_clear_choices(Game::Index state) const {
    while (state != Game::done && solver_->explorer_.worth(state).is_clear) {
      Game::Edge const best = solver_->explorer_.worth(state).best;
      Game::Label const& label = solver_->game_->label(best);
      if (label.factor != 1 || label.gain != 0) break;
      state = best.to;
    }
    return state;
  }

  Game::Index state_number(Game::Index state) {
    if (state == Game::done) return state;
    Game::Index& number = solver_->state_numbers_[state];
    if (number == Game::done) {
      part_.states.push_back(state);
      number = static_cast<Game::Index>(part_.states.size() - 1);
    }
    return number;
  }

  Game::Index label_number(Game::Index label) {
    std::vector<Game::Index>& numbers = solver_->label_numbers_;
    if (label >= numbers.size()) numbers.resize(label + std::size_t{1}, Game::done);
    if (numbers[label] == Game::done) {
      charge(price::allocate);
      part_.labels.push_back(label);
      numbers[label] = part_.graph.add_label(solver_->game_->exact_label(label));
    }
    return numbers[label];
  }

  void clear_numbers() noexcept {
    for (Game::Index const state : part_.states) solver_->state_numbers_[state] = Game::done;
    for (Game::Index const label : part_.labels) {
      if (label != Game::done) solver_->label_numbers_[label] = Game::done;
    }
  }

  Solver* solver_;
  GamePart part_;
  std::vector<Game::Edge> edges_;
};

Worth Solver::estimate(Game::Index start) {
  Operation const operation;
  explorer_.solve(start);
  return explorer_.worth(start);
}

Approximation Solver::mean(Game::Index start) {
  Operation const operation;
  Worth const worth = estimate(start);
  Explorer::Census const before = std::exchange(census_at_last_mean_, explorer_.census());
  if (is_exact(start) || (worth.marks & Game::has_inexact_gain) != 0) return known_mean(start);
  constexpr double good_enough = 3e-7;  // a millionth, with room for whatever the question adds
  if (worth.error > good_enough * std::max(std::abs(worth.value), 1.0)) {
    solve_exactly(start, {HUGE_VAL, HUGE_VAL});
    return known_mean(start);
  }
  bool const chooses = (worth.marks & Game::has_choice) != 0;
  bool const must_be_small = has_given_up_ || (chooses && (worth.marks & Game::has_cycle) != 0);
  // Effort is what a large game needs to be explored at all, so it does not buy a slower answer there.
  double const most_effort = chooses ? 1 : HUGE_VAL;
  double const size = 1 + (explorer_.census().cycle_bits - before.cycle_bits) / 64;
  // An edge takes a division and two products, to bring its target to the common denominator and to add it in.
  double const least_work = (explorer_.census().edges - before.edges) * (price::multiply(size, 1) + 4 * size);
  bool const is_hopeless = least_work > limits::work * most_effort || !has_room_for(least_work, 0);
  auto const try_fractions = [&] {
    bool const is_small = must_be_small || is_hopeless;
    solve_exactly(start,
                  is_small ? Size{limits::small_game_states, limits::small_game_words} : Size{HUGE_VAL, HUGE_VAL});
    return true;
  };
  has_given_up_ |= !if_affordable(try_fractions, most_effort);
  return known_mean(start);
}

GamePart Solver::best_chain(Game::Index start, std::function<bool(Game::Index)> const& is_known) {
  Operation const operation;
  bool const can_be_exact = (estimate(start).marks & Game::has_inexact_gain) == 0;
  GamePart chain = PartBuilder{*this}.build(start, Following::Best, is_known, HUGE_VAL);
  if (chain.lead > 0 || !can_be_exact || is_exact(start)) return chain;
  solve_exactly(start, {HUGE_VAL, HUGE_VAL});
  return PartBuilder{*this}.build(start, Following::Best, is_known, HUGE_VAL);
}

Approximation Solver::known_mean(Game::Index state) const {
  if (!is_exact(state)) return {fraction_of(explorer_.worth(state).value), explorer_.worth(state).error};
  auto const& [first, values] = *std::prev(passes_.upper_bound(exact_places_[state]));
  return values->of(exact_places_[state] - first);
}

double Solver::lead(Game::Index state, Turn turn, std::span<Game::Edge const> options) const {
  Game::Edge const best = explorer_.worth(state).best;
  double least = HUGE_VAL;
  for (Game::Edge const other : options) {
    if (other != best) least = std::min(least, explorer_.lead(turn, best, other));
  }
  return least;
}

void Solver::solve_exactly(Game::Index start, Size most) {
  auto const is_known = [&](Game::Index state) { return is_exact(state); };
  GamePart const part = PartBuilder{*this}.build(start, Following::Contenders, is_known, most.states);
  StateGraph const& graph = part.graph;
  auto const in_game = [&](Game::Edge edge) {
    return Game::Edge{edge.to == Game::done ? edge.to : part.states[edge.to], part.labels[edge.label]};
  };

  std::vector<Rational> gains(part.labels.size());
  for (std::size_t label = 0; label < gains.size(); ++label) {
    if (part.labels[label] != Game::done) gains[label] = game_->exact_gain(part.labels[label]);
  }
  Policy policy(graph.size());
  for (std::size_t at = 0; at < graph.size(); ++at) {
    auto const edges = graph.edges(at);
    if (is_exact(part.states[at])) gains[edges.front().label] = known_mean(part.states[at]).value;
    if (graph.turn(at) == Turn::Chance) continue;
    auto const best = std::ranges::find(edges, explorer_.worth(part.states[at]).best, in_game);
    policy[at] = static_cast<std::size_t>(best - edges.begin());
  }

  passes_[exact_states_] = std::make_shared<StateValues const>(graph, gains, policy, most.words);
  exact_places_.resize(explorer_.size(), Game::done);
  for (std::size_t at = 0; at < graph.size(); ++at) {
    exact_places_[part.states[at]] = exact_states_++;
    if (graph.turn(at) != Turn::Chance) explorer_.settle(part.states[at], in_game(graph.edges(at)[policy[at]]));
  }
}

}  // namespace tabletop
