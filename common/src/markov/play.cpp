#include <tabletop/play.hpp>

#include "endless_node.hpp"
#include "stored_game.hpp"

namespace tabletop {

using namespace detail;

namespace {

/// A game with its solver, which is kept in case more than the mean is asked for.
class SolvedGame {
 public:
  SolvedGame(StateGraph graph, Gains gains)
      : graph_{std::move(graph)},
        gains_{std::move(gains)},
        game_{graph_, [this](Game::Edge edge) { return mean(gains_[edge.label], Cutoff{1e-18}); }, 1} {}

  /// All but the total.
  Play play() {
    Play play{Policy(graph_.size()), solver_.mean(0), DieRoll{0}, solver_.estimate(0).toll, HUGE_VAL};
    std::vector<Game::Edge> options;
    for (Game::Index state = 0; state < graph_.size(); ++state) {
      if (graph_.turn(state) == Turn::Chance) continue;
      // Best play may never come to this state, and then its ties have not been settled yet.
      if (play.value.within == 0 && !solver_.estimate(state).is_clear) solver_.mean(state);
      play.choices[state] = solver_.estimate(state).best.label - game_.first_label(state);
      options.clear();
      Turn const turn = game_.expand(state, options);
      play.lead = std::min(play.lead, solver_.lead(state, turn, options));
    }
    return play;
  }

  /// Choices that are nearly the best give nearly the best mean, but may give quite another distribution.
  Endless total() {
    GamePart chain = solver_.best_chain(0, [](Game::Index) { return false; });
    if (chain.lead <= 0 && !solver_.is_exact(0)) {
      throw Unsettled{"the best choice is too close to tell; cap its endless rolls with min"};
    }
    Gains gains;
    gains.reserve(chain.labels.size());
    for (Game::Index const label : chain.labels) gains.push_back(gains_[game_.original(label).label]);
    return sum_of_gains(std::move(chain.graph), std::move(gains));
  }

 private:
  StateGraph graph_;
  Gains gains_;
  StoredGame game_;
  Solver solver_{game_};
};

}  // namespace

Play best_play(Process const& moves, std::vector<Turn> const& turns) {
  if (turns.size() != moves.size()) throw std::domain_error{"each state of a game needs a turn"};
  auto [graph, gains] = graph_of(moves, turns);
  return best_play(std::move(graph), std::move(gains));
}

Play best_play(StateGraph graph, Gains gains) {
  Operation const operation;
  auto const game = std::make_shared<SolvedGame>(std::move(graph), std::move(gains));
  Play play = game->play();
  if (play.value.within > 1e-6 * std::max(std::abs(play.value.value.to_double()), 1.0)) {
    throw std::domain_error{
        "this game goes on too long for gains that are only approximate; cap its endless rolls with min"};
  }
  play.total = deferred(
      std::nullopt, [game] { return game->total(); }, [known = play.value](Cutoff const&) { return known; });
  return play;
}

}  // namespace tabletop
