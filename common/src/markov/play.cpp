// The best choices are found in floating point first (value iteration). A small game is then solved exactly for those
// choices, which are improved until none can be (policy iteration). So is any game that floating point cannot settle.
#include <cmath>
#include <tabletop/play.hpp>

#include "endless_node.hpp"
#include "state_values.hpp"
#include "value_iteration.hpp"

namespace tabletop {

using namespace detail;

namespace {

bool is_whole(Game const& game) {
  return !game.turns.empty() && game.firsts.size() == game.turns.size() + 1 &&
         std::ranges::adjacent_find(game.firsts, std::greater_equal{}) == game.firsts.end() &&
         game.firsts.back() == game.targets.size() && game.kind_of.size() == game.targets.size() &&
         std::ranges::max(game.targets) <= game.turns.size() && std::ranges::max(game.kind_of) < game.kinds.size();
}

Process with_choices(Process moves, std::vector<Turn> const& turns, std::vector<std::size_t> const& choices) {
  for (std::size_t state = 0; state < moves.size(); ++state) {
    if (turns[state] == Turn::Chance) continue;
    moves[state] = {moves[state][choices[state]]};
    moves[state].front().weight = 1;
  }
  return moves;
}

/// Whether the game ends from every state, if the choices are these.
bool ends(Process const& moves) {
  return std::ranges::all_of(components_of(moves), [&](std::vector<std::size_t> states) {
    std::ranges::sort(states);
    auto const leaves = [&](Move const& move) { return !move.to || !std::ranges::binary_search(states, *move.to); };
    return std::ranges::any_of(states, [&](std::size_t state) { return std::ranges::any_of(moves[state], leaves); });
  });
}

/// Improves the choices until they are exactly the best, and then prefers the first among equals if the game still
/// ends. Unless it `must` be exact, it gives up once the fractions get long. The gains must have exact means.
std::optional<Rational> exact_value(Process const& moves, std::vector<Turn> const& turns,
                                    std::vector<std::size_t>& choices, bool must) {
  auto const gain = [](Move const& move) { return mean(move.gain); };
  for (int round = 0; must || round < 20; ++round) {
    auto const values = values_of(with_choices(moves, turns, choices), gain, 1, Signs::Kept, must ? HUGE_VAL : 150);
    if (!values) return std::nullopt;
    std::vector<std::size_t> firsts = choices;
    bool improved = false;
    for (std::size_t state = 0; state < moves.size(); ++state) {
      if (turns[state] == Turn::Chance) continue;
      auto const worth = [&](Move const& move) {
        Rational const value = gain(move) + (move.to ? (*values)[*move.to] * move.factor : 0);
        return turns[state] == Turn::Highest ? value : -value;
      };
      auto const best = std::ranges::max_element(moves[state], {}, worth);
      firsts[state] = static_cast<std::size_t>(best - moves[state].begin());
      if (worth(*best) == worth(moves[state][choices[state]])) continue;
      choices[state] = firsts[state];
      improved = true;
    }
    if (improved && !ends(with_choices(moves, turns, choices))) refuse_unbounded();
    if (improved) continue;
    if (ends(with_choices(moves, turns, firsts))) choices = firsts;
    return values->front();
  }
  return std::nullopt;
}

}  // namespace

Process process_of(Game const& game) {
  check_room(2 * real(game.targets.size() * sizeof(Move)));  // each also has a weight and a list on the heap
  Process moves(game.turns.size());
  for (std::size_t state = 0; state < moves.size(); ++state) {
    for (std::size_t move = game.firsts[state]; move < game.firsts[state + 1]; ++move) {
      std::size_t const to = game.targets[move];
      moves[state].emplace_back(game.kinds[game.kind_of[move]]).to =
          to < moves.size() ? std::optional{to} : std::nullopt;
    }
  }
  return moves;
}

Play best_play(Process const& moves, std::vector<Turn> const& turns) {
  Game game;
  game.turns = turns;
  for (auto const& from_one_state : moves) {
    for (Move const& move : from_one_state) {
      game.targets.push_back(move.to ? *move.to + (*move.to < moves.size() ? 0 : 1) : moves.size());
      game.kind_of.push_back(static_cast<std::uint32_t>(game.kinds.size()));
      game.kinds.push_back(move);
    }
    game.firsts.push_back(game.targets.size());
  }
  return best_play(std::move(game));
}

Play best_play(Game game) {
  if (!is_whole(game)) {
    throw std::domain_error{"each state of a game needs a turn, and moves that lead to states of that game"};
  }
  Operation const operation;
  std::vector<Approximation> gains;
  gains.reserve(game.kinds.size());
  for (Move const& kind : game.kinds) gains.push_back(mean(kind.gain, Cutoff{1e-18}));
  bool const can_be_exact = std::ranges::all_of(gains, [](Approximation const& gain) { return gain.within == 0; });
  NearPlay near = iterate_values(game, gains);

  constexpr std::size_t small_game = 4000;
  bool const must_be_exact = near.bounds.error > 3e-7 * std::max(std::abs(near.value), 1.0);
  if (must_be_exact && !can_be_exact) {
    throw std::domain_error{
        "this game goes on too long for gains that are only approximate; cap its endless rolls with min"};
  }
  auto const exact = can_be_exact && (must_be_exact || game.turns.size() <= small_game)
                         ? exact_value(process_of(game), game.turns, near.choices, must_be_exact)
                         : std::nullopt;
  Approximation const value = exact ? *exact : Approximation{fraction_of(near.value), near.bounds.error};

  // Choices that are nearly the best give nearly the best mean, but may give quite another distribution.
  auto const total = [whole = std::make_shared<Game const>(std::move(game)), found = near.choices,
                      are_sure = exact || near.lead > 0, can_be_exact] {
    if (!are_sure && !can_be_exact) {
      throw Unsettled{"the best choice is too close to tell; cap its endless rolls with min"};
    }
    Process const moves = process_of(*whole);
    std::vector<std::size_t> choices = found;
    if (!are_sure) exact_value(moves, whole->turns, choices, true);
    return sum_of_gains(with_choices(moves, whole->turns, choices));
  };
  return {std::move(near.choices), value,
          deferred(std::nullopt, total, [known = value](Cutoff const&) { return known; }), near.bounds.steps,
          near.lead};
}

}  // namespace tabletop
