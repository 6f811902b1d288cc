// Solving a Game: in floating point first, and then in fractions if those are not too long.
//
// The first pass rules out most options, so the second sees only the states that best play can reach. States stay
// solved, and a further question about the same game costs only those that are new.
#pragma once

#include <tabletop/markov/explorer.hpp>
#include <tabletop/numbers/approximation.hpp>

#include <functional>
#include <map>
#include <memory>

namespace tabletop {

namespace detail {
class StateValues;
}

/// Some states of a Game, numbered anew.
struct GamePart {
  StateGraph graph;
  std::vector<Game::Index> states;  // the game's number of each state, the start first
  /// The game's number of each label. A state that was not followed has one edge, which ends the game. Its label is its
  /// own, and has `done` here.
  std::vector<Game::Index> labels;
  double lead = std::numeric_limits<double>::infinity();  // the least by which any choice is sure to be the best
};

class Solver {
 public:
  explicit Solver(Game& game) : game_{&game}, explorer_{game} {}

  /// In floating point. This and the next two throw as `Explorer::solve` does.
  Worth estimate(Game::Index start);

  /// The mean of all that is gained by best play. It is exact unless a gain is not, or the fractions would be too long.
  Approximation mean(Game::Index start);

  /// The chain that is left once each choice is made, as far as any state that `is_known`. Where options are too close
  /// to tell, fractions decide. Only if a gain is inexact does the choice stay a guess.
  GamePart best_chain(Game::Index start, std::function<bool(Game::Index)> const& is_known);

  /// For a state that can follow an earlier start: what has been found, with no further work.
  [[nodiscard]] Approximation known_mean(Game::Index state) const;
  [[nodiscard]] bool is_exact(Game::Index state) const {
    return state < exact_places_.size() && exact_places_[state] != Game::done;
  }
  /// The least by which the best option of a solved choice is sure to beat another.
  [[nodiscard]] double lead(Game::Index state, Turn turn, std::span<Game::Edge const> options) const;

 private:
  /// Which options of a choice are followed.
  enum class Following : std::uint8_t { Best, Contenders };
  struct Size {
    double states, words;
  };
  class PartBuilder;

  void solve_exactly(Game::Index start, Size most);

  Game* game_;
  detail::Explorer explorer_;
  // Each exact pass has numbered its states on from the one before.
  std::map<Game::Index, std::shared_ptr<detail::StateValues const>> passes_;  // by the first such number
  std::vector<Game::Index> exact_places_;
  Game::Index exact_states_ = 0;
  detail::Explorer::Census census_at_last_mean_;
  bool has_given_up_ = false;  // on fractions, once
  // The numbers in the part that is being built. They are kept, since a small part of a large game must be quick.
  std::vector<Game::Index> state_numbers_, label_numbers_;
};

}  // namespace tabletop
