// The solver of games, against trying every policy on small seeded games.
#include <tabletop/play.hpp>

#include "src/markov/stored_game.hpp"
#include "support/catch.hpp"
#include "support/memory.hpp"

using namespace tabletop;

namespace {

using Policy = std::vector<std::size_t>;  // for each state, the move that is made if it is a choice
using Means = std::vector<mpq_class>;     // for each state

struct SmallGame {
  Process moves;
  std::vector<Turn> turns;
};

/// Gaussian elimination. The equations have no single solution if the policy can go on for ever.
std::optional<Means> means_under(SmallGame const& game, Policy const& policy) {
  std::size_t const size = game.turns.size();
  std::vector rows(size, Means(size + 1));
  for (std::size_t state = 0; state < size; ++state) {
    auto const& own = game.moves[state];
    for (Move const& move : game.turns[state] == Turn::Chance ? own : std::vector{own[policy[state]]}) {
      rows[state][state] += move.weight;
      rows[state][size] += move.weight * mpq_class{move.gain.min()};
      if (move.to) rows[state][*move.to] -= move.weight * move.factor;
    }
  }
  for (std::size_t i = 0; i < size; ++i) {
    if (rows[i][i] == 0) return std::nullopt;
    for (std::size_t j = 0; j < size; ++j) {
      mpq_class const factor = j == i ? mpq_class{} : mpq_class{rows[j][i] / rows[i][i]};
      for (std::size_t k = 0; k <= size; ++k) rows[j][k] -= factor * rows[i][k];
    }
  }
  Means means;
  for (std::size_t i = 0; i < size; ++i) means.emplace_back(rows[i][size] / rows[i][i]);
  return means;
}

bool next_policy(SmallGame const& game, Policy& policy) {
  for (std::size_t state = 0; state < policy.size(); ++state) {
    if (game.turns[state] != Turn::Chance && ++policy[state] < game.moves[state].size()) return true;
    policy[state] = 0;
  }
  return false;
}

/// Whether no player would rather make another move.
bool is_stable(SmallGame const& game, Means const& means) {
  for (std::size_t state = 0; state < means.size(); ++state) {
    for (Move const& move : game.moves[state]) {
      mpq_class const other = move.gain.min() + (move.to ? move.factor * means[*move.to] : mpq_class{});
      if (game.turns[state] == Turn::Highest && other > means[state]) return false;
      if (game.turns[state] == Turn::Lowest && other < means[state]) return false;
    }
  }
  return true;
}

Move move_to(std::optional<std::size_t> target, Int weight, Int gain, Int factor = 1) {
  return {.to = target, .gain = DieRoll{gain}, .weight = big(weight), .factor = factor};
}

std::size_t any_below(support::Picker& pick, std::size_t end) {
  return static_cast<std::size_t>(pick.between(0, static_cast<Int>(end) - 1));
}

/// One player pays for some moves and is paid at the end. Some ways of choosing never end.
SmallGame solitaire(support::Picker& pick) {
  std::size_t const size = 2 + any_below(pick, 5);
  SmallGame game{Process(size), {}};
  for (std::size_t state = 0; state < size; ++state) {
    game.turns.push_back(pick.one_of<Turn>({Turn::Chance, Turn::Highest}));
    game.moves[state].push_back(state + 1 < size ? move_to(state + 1, 1, 0) : move_to({}, 1, pick.between(-3, 9)));
    for (Int more = pick.between(1, 2); more > 0; --more) {
      game.moves[state].push_back(pick.between(0, 2) == 0
                                      ? move_to({}, pick.between(1, 3), pick.between(-3, 9))
                                      : move_to(any_below(pick, size), pick.between(1, 3), -pick.between(0, 1)));
    }
  }
  return game;
}

/// Each choice leads to a roll that may end the game, or hand it to the other player.
SmallGame contest(support::Picker& pick) {
  std::size_t const choices = 1 + any_below(pick, 4);
  SmallGame game{Process(2 * choices + 1), std::vector(2 * choices + 1, Turn::Chance)};
  for (std::size_t state = 0; state < game.turns.size(); ++state) {
    if (state < choices) game.turns[state] = pick.one_of<Turn>({Turn::Highest, Turn::Lowest});
    if (state >= choices) game.moves[state].push_back(move_to({}, pick.between(1, 3), pick.between(0, 1)));
    for (Int more = pick.between(2, 3); more > 0; --more) {
      std::size_t const target = state < choices ? choices + any_below(pick, choices + 1) : any_below(pick, choices);
      bool const hands_over = pick.between(0, 1) == 0;
      game.moves[state].push_back(move_to(target, pick.between(1, 3), hands_over ? 1 : 0, hands_over ? -1 : 1));
    }
  }
  return game;
}

/// The same game behind so many forced moves that it counts as large, and is left to floating point.
Play played_as_large(SmallGame const& game) {
  constexpr auto forced = static_cast<std::size_t>(limits::small_game_states);
  SmallGame large{{}, std::vector(forced, Turn::Chance)};
  for (std::size_t state = 0; state < forced; ++state) large.moves.push_back({move_to(state + 1, 1, 0)});
  for (std::size_t state = 0; state < game.moves.size(); ++state) {
    large.turns.push_back(game.turns[state]);
    for (Move& move : large.moves.emplace_back(game.moves[state])) {
      if (move.to) *move.to += forced;
    }
  }
  return best_play(large.moves, large.turns);
}

bool is_within_bound(Play const& play, Rational const& truth) {
  return std::abs((play.value.value - truth).to_double()) <= play.value.within && play.value.within < 1e-6;
}

}  // namespace

TEST_CASE("play: one player gets the best mean of any policy that is sure to end") {
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    support::Picker pick{seed};
    SmallGame const game = solitaire(pick);
    std::optional<mpq_class> best;
    Policy policy(game.turns.size());
    do {
      if (auto const means = means_under(game, policy)) best = std::max(best.value_or(means->front()), means->front());
    } while (next_policy(game, policy));
    CAPTURE(seed);
    Play const play = best_play(game.moves, game.turns);
    CHECK(play.value.within == 0);
    CHECK(play.value.value.to_string() == best.value().get_str());
  }
}

TEST_CASE("play: two players end up where neither would rather move otherwise") {
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    support::Picker pick{seed};
    SmallGame const game = contest(pick);
    std::set<std::string> values;
    Policy policy(game.turns.size());
    do {
      Means const means = means_under(game, policy).value();
      if (is_stable(game, means)) values.insert(means.front().get_str());
    } while (next_policy(game, policy));
    CAPTURE(seed);
    CHECK(values == std::set{best_play(game.moves, game.turns).value.value.to_string()});
  }
}

TEST_CASE("play: the answer for a large game is within its bound of the exact one") {
  int approximate = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    support::Picker pick{seed};
    SmallGame const game = seed % 2 == 0 ? solitaire(pick) : contest(pick);
    Play const play = played_as_large(game);
    CAPTURE(seed);
    CHECK(is_within_bound(play, best_play(game.moves, game.turns).value.value));
    approximate += play.value.within > 0 ? 1 : 0;
  }
  CHECK(approximate > 30);
}

TEST_CASE("play: floating point alone has every state's exact value within its bound") {
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    support::Picker pick{seed};
    SmallGame const small = seed % 2 == 0 ? solitaire(pick) : contest(pick);
    auto const [graph, gains] = graph_of(small.moves, small.turns);
    detail::StoredGame game{graph, [&gains = gains](Game::Edge edge) { return mean(gains[edge.label]); }, 1};
    Solver solver{game};
    Means const exact = means_under(small, best_play(small.moves, small.turns).choices).value();
    for (Game::Index state = 0; state < graph.size(); ++state) {
      Worth const worth = solver.estimate(state);
      CAPTURE(seed, state, worth.error);
      if (std::isfinite(worth.error)) CHECK(abs(mpq_class{worth.value} - exact[state]) <= double{worth.error});
    }
  }
}

TEST_CASE("play: a rare prize that may be tried for again and again is sure to be won") {
  Int const odds = GENERATE(as<Int>{}, 1'000, 1'000'000'000, 1'000'000'000'000'000'000);
  bool const may_dither = GENERATE(false, true);
  Int const prize = GENERATE(1, -1);
  // State 0 gives up, for 5, or tries for 6 in state 1. State 2 only leads back.
  SmallGame game{{{move_to(std::nullopt, 1, 5 * prize), move_to(1, 1, 0)},
                  {move_to(std::nullopt, 1, 6 * prize), move_to(0, odds, 0)},
                  {move_to(0, 1, 0)}},
                 {prize > 0 ? Turn::Highest : Turn::Lowest, Turn::Chance, Turn::Chance}};
  if (may_dither) game.moves[0].push_back(move_to(2, 1, 0));
  CAPTURE(odds, may_dither, prize);
  CHECK(best_play(game.moves, game.turns).value.value == 6 * prize);
  CHECK(is_within_bound(played_as_large(game), 6 * prize));
}

TEST_CASE("play: a long cycle that gains nothing takes few passes") {
  constexpr StateGraph::Index length = 200'000;
  StateGraph game;
  auto const go_on = game.add_label({});
  auto const stop = game.add_label({});
  for (StateGraph::Index next = 1; next < length; ++next) game.add_edge(next - 1, {next, go_on});
  game.add_edge(length - 1, {0, go_on}, Turn::Highest);
  game.add_edge(length - 1, {StateGraph::done, stop}, Turn::Highest);

  Budget const budget{0.3};
  CHECK(is_within_bound(best_play(game, {DieRoll{0}, DieRoll{3}}), 3));
}

TEST_CASE("play: a trap is found just where some state has no path to the end") {
  support::Picker pick{7};
  int trapped = 0;
  for (int trial = 0; trial < 500; ++trial) {
    std::size_t const size = 1 + any_below(pick, 6);
    Process moves(size);
    for (auto& own : moves) {
      while (own.empty() || any_below(pick, 2) == 0) {
        std::size_t const target = any_below(pick, size + 1);
        own.push_back(move_to(target < size ? std::optional{target} : std::nullopt, 1, 0));
      }
    }
    std::vector<bool> ends(size);
    for (std::size_t pass = 0; pass < size * size; ++pass) {
      for (Move const& move : moves[pass % size]) ends[pass % size] = ends[pass % size] || !move.to || ends[*move.to];
    }
    auto const first = static_cast<std::size_t>(std::ranges::find(ends, false) - ends.begin());
    CHECK(find_trap(graph_of(moves).first).value_or(size) == first);
    trapped += first < size ? 1 : 0;
  }
  CHECK(trapped > 50);
}
