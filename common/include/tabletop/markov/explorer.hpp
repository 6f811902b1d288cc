// What each state of a Game is worth by best play, in floating point and with a proven bound.
//
// A depth-first search finds the strongly connected components as it goes (Tarjan, 1972), and each is solved as soon as
// it is complete. Most are a single state, which is a sum or a maximum over states that are solved already. Its edges
// are then dropped, so a game of a hundred million edges needs memory only for its states.
#pragma once

#include <tabletop/markov/game.hpp>

#include <set>
#include <span>
#include <stdexcept>
#include <vector>

namespace tabletop {

/// A search that the game began from inside `expand` has come to a state that is waiting for that very search.
struct StillOpen : std::logic_error {
  explicit StillOpen(Game::Index where) : std::logic_error{"this state's value depends on itself"}, state{where} {}
  Game::Index state;
};

struct Worth {
  double value = 0;
  double toll = 0;  // a bound on the mean sum of the tolls, under any choices that are the best or nearly so
  float error = 0;  // a bound on that of the value. Both bounds may be infinite
  Game::Marks marks = 0;
  bool is_clear = false;  // it is a choice, and the bounds show that `best` beats every other option
  Game::Edge best{};      // of a choice
};

namespace detail {

struct Component;

class Explorer {
 public:
  explicit Explorer(Game& game) : game_{&game} {}

  /// Solves every state that can follow this one. It throws NeverEnds or StillOpen, and `std::domain_error` if there is
  /// no best play. What was solved before a failure stays solved.
  void solve(Game::Index start);

  /// Of a solved state.
  [[nodiscard]] Worth const& worth(Game::Index state) const { return worths_[state / block_size][state % block_size]; }
  /// By how much the one option is sure to beat the other. It is not positive if they are too close to tell.
  [[nodiscard]] double lead(Turn turn, Game::Edge option, Game::Edge other) const;
  /// Puts right a choice that was too close to tell.
  void settle(Game::Index state, Game::Edge best) { worth_of(state).best = best; }
  /// What the searches so far have come upon.
  struct Census {
    double edges = 0;
    /// Each cycle puts a factor of its own into the denominators, unless it is just like another. This is roughly the
    /// length of all those factors.
    double cycle_bits = 0;
  };
  [[nodiscard]] Census census() const { return census_; }
  /// Every solved state has a lower number.
  [[nodiscard]] std::size_t size() const { return places_.size(); }

 private:
  /// A state whose component is not yet complete.
  struct Open {
    Game::Index state;
    Turn turn;
    std::size_t first_edge, end_edge;
  };
  /// A state on the search's present path. This stands in for recursion, since a path may be a million states long.
  struct Descent {
    Game::Index place, earliest;  // in `open_`: its own, and the first that it is known to lead back to
    std::size_t next_edge;
    bool has_loop = false;
  };
  struct Estimate {
    double value, error;
  };

  Worth& worth_of(Game::Index state) { return worths_[state / block_size][state % block_size]; }
  void search(Game::Index start);
  void enter(Game::Index state);
  void close(Descent const& root);
  [[nodiscard]] std::span<Game::Edge const> edges_of(Open const& open) const;
  [[nodiscard]] Worth const& target_of(Game::Edge edge) const;
  [[nodiscard]] static Estimate estimate_of(Game::Label const& label, Worth const& target);
  [[nodiscard]] Worth sum_of(std::span<Game::Edge const> edges) const;
  [[nodiscard]] Worth best_of(Turn turn, std::span<Game::Edge const> options) const;
  [[nodiscard]] bool beats_all(Turn turn, Game::Edge best, std::span<Game::Edge const> options) const;
  void add_state(Component& component, Open const& open, Game::Marks& marks) const;
  void count_cycle(Component const& component);
  void solve_cycle(std::span<Game::Index const> members);

  Game* game_;
  static constexpr Game::Index block_size = 1U << 16U;
  std::vector<std::vector<Worth>> worths_;  // in blocks, since one vector would copy them all each time that it grew
  std::vector<Game::Index> places_;         // of each state in `open_`, unless it is unseen or solved
  std::vector<Open> open_;
  std::vector<Game::Edge> edges_;  // of the open states
  std::vector<Descent> path_;
  std::vector<Game::Index> left_;  // the places of the open states that are off the path, in the order of leaving it
  Census census_;
  std::set<std::pair<double, double>> cycles_;  // what tells them apart
};

}  // namespace detail

}  // namespace tabletop
