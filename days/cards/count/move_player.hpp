// Playing one move from one position, in every way that it can go.
#pragma once

#include "draw_graph.hpp"
#include "hand_lister.hpp"

namespace cards {

class MovePlayer {
 public:
  /// The layout is the one before the move, and the counter is for what the move needs. Where the move is the last,
  /// `question` is what its destination judges.
  MovePlayer(Script const& script, Move const& move, Layout const& layout, Counter const& counter,
             Counter const* question, Situation const& situation);

  /// The numbers of the positions that follow.
  tabletop::Dist<Int> play(Position const& position, Destination& destination);

  /// As `play`, for so many cards at random.
  tabletop::Dist<Int> take(Position const& position, Int count, Destination& destination);

  /// What the move needs, for the cards as they lie.
  std::span<Int const> needs(Position const& position);

  /// From now on, the graphs of `until` may have so many more nodes.
  void allow_nodes(std::size_t nodes) { nodes_allowed_ = nodes; }

 private:
  tabletop::Dist<Int> take_until(Position const& position, Destination& destination);
  std::vector<Lot> transferred(Position position, Transfer const& transfer);

  Move const* move_;
  Evaluator evaluator_;
  Shares shares_;
  std::optional<HandLister> lister_;

  // These are for `until`.
  std::vector<std::size_t> kinds_;
  std::optional<View> condition_view_, question_view_;
  std::deque<DrawGraph> graphs_;                                             // by the condition's view
  std::map<std::pair<std::size_t, std::size_t>, std::vector<Int>> endings_;  // of a graph's nodes, by both views
  std::size_t nodes_allowed_ = std::numeric_limits<std::size_t>::max();
};

}  // namespace cards
