// A line of moves, made ready for one attempt at it, with a known number of mulligans before.
//
// The piles of known size that end the line, which are often all of it, are counted in one walk. The moves before them
// are played one by one, on positions that remember only what the rest of the line needs.
#pragma once

#include "move_player.hpp"

namespace cards {

class Line {
 public:
  Line(Script const& script, Situation const& situation);
  Line(Line const&) = delete;
  Line& operator=(Line const&) = delete;
  ~Line() = default;

  [[nodiscard]] Script const& script() const { return *script_; }
  [[nodiscard]] Situation const& situation() const { return situation_; }
  [[nodiscard]] Counter const& question() const { return counters_.back(); }

  /// So many moves are played one by one.
  [[nodiscard]] std::size_t played() const { return played_; }
  [[nodiscard]] bool is_fixed(std::size_t move) const;

  /// Before each move and at the end. It fails if the line leaves open which cards an item moves, and that matters.
  std::vector<Layout> const& layouts();

  // A position has a number at each point, from before the first move to after the last that is played.
  Int start();
  Destination& positions_before(std::size_t move);
  Position position(std::size_t move, Int number);
  MovePlayer& player(std::size_t move);

  /// The positions that follow one.
  tabletop::Dist<Int> after(std::size_t move, Int number);

  /// The piles that the walk takes, from a deck that has so many cards.
  std::vector<Pile> piles_to_walk(Position const& position, Int left);

  /// The results of the question, from a position after the moves that are played.
  Hands finish(Int number);

  /// A hand that is thrown back has no results, and any other has those of the question and then of any `given`.
  [[nodiscard]] Hands without_requirements(Hands const& hands) const;

 private:
  void find_played_moves();
  [[nodiscard]] bool has_count(std::size_t move) const;

  std::optional<Script> joined_;
  Script const* script_;
  Situation situation_;
  std::vector<Counter> counters_;  // one for each move, and then one for the question
  std::size_t played_ = 0;
  bool ends_in_walk_ = false;

  // These are made when they are first needed.
  std::vector<Layout> layouts_;
  std::deque<std::optional<PositionTable>> tables_;
  std::deque<std::optional<MovePlayer>> players_;
  std::optional<Endings> endings_;
};

}  // namespace cards
