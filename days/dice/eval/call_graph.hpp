// The calls and choices that a result leads to, one after another. They are followed from a list, and so use no stack.
#pragma once

#include <boost/container/small_vector.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <deque>
#include <tabletop/play.hpp>

#include "chooser.hpp"
#include "memo.hpp"

namespace dice {

class CallGraph {
 public:
  /// Works out a call as far as its steps. With `roll_all`, even an argument that is used only once is rolled first.
  using Expand = std::function<std::optional<Value>(Call const&, bool roll_all)>;
  using Remember = std::function<void(Call const&, Value const&)>;

  CallGraph(Demand demand, Chooser& chooser) : demand_{demand}, chooser_{&chooser} {}

  /// Finds every call that can follow. It gives up, and gives false, as soon as `expand` gives nothing.
  bool explore(Value const& start, Expand const& expand);

  [[nodiscard]] std::size_t size() const { return nodes_.size(); }

  /// The call that a node is, or lies in.
  [[nodiscard]] Call call_at(std::size_t node) const;
  [[nodiscard]] Call latest_call() const { return call_at(size() - 1); }

  /// Whether every result is just that of a later call, with nothing chosen, added or multiplied.
  [[nodiscard]] bool only_passes_on() const { return !changes_ && !chooses_; }

  /// Works out every call after those that it leads to. It gives nothing if there is a cycle.
  std::optional<Value> solve_each(Remember const& remember);

  /// Works out only the start, by following the chances from there. It throws NeverEnds with the number of a node.
  Value solve_start();

 private:
  using Edge = tabletop::StateGraph::Edge;
  static constexpr auto done = tabletop::StateGraph::done;

  /// What goes with a label of the graph: all that a Transition does, apart from where it leads.
  struct Effect {
    Int factor;
    Expr const* as_condition;
    bool ends;
    Value value;

    [[nodiscard]] bool passes_on() const { return factor == 1 && value == 0; }
    [[nodiscard]] bool keeps_condition() const { return ends || passes_on() || (factor == -1 && value == 1); }
  };

  using Numbers = boost::container::small_vector<Int, 4>;
  /// A call whose arguments are all certain, as an earlier one with other numbers. That takes far less memory.
  using Packed = std::pair<Call const*, Numbers>;

  /// What a state of the graph stands for.
  // NOLINTNEXTLINE(bugprone-exception-escape): it takes moving a small_vector to throw
  struct Origin {
    Call const* call = nullptr;    // null for the start, and for a part of a call
    Expr const* choice = nullptr;  // if it is one, and then its edges are its options
    std::size_t found_from = 0;
    // A number that is shared by calls that differ only in their random arguments. It is 0 if there are none, and 1
    // until found.
    std::size_t likeness = 0;
    Numbers numbers{};  // if there are any, they stand in for the arguments of `call`
  };

  // call_graph.cpp
  void add_edges(std::size_t node, Value const& value, double risk = 0);
  void drop_idle_edges(std::size_t node, std::vector<Edge>& edges, double risk) const;
  void add_options(std::size_t node, Call const& choice);
  std::uint32_t effect_of(Transition const& step, tabletop::BigInt const& weight);
  Edge edge_for(std::size_t from, Transition const& step, tabletop::BigInt const& weight);
  std::size_t number_of(Call const& call, std::size_t from);
  [[nodiscard]] bool repeats_but_for_chance(std::size_t node);

  // solving.cpp
  void check_conditions() const;
  [[nodiscard]] std::vector<std::size_t> in_order(std::vector<std::size_t> users) const;
  [[nodiscard]] Value value_at(std::size_t at, std::function<Value(Edge const&)> const& result_of) const;
  [[nodiscard]] bool is_contest() const;
  [[nodiscard]] tabletop::Gains gains(std::function<tabletop::Endless(Effect const&)> const& gain_of) const;
  void multiply_risk();
  Value solve_chain();

  tabletop::StateGraph graph_;
  std::deque<Origin> nodes_;
  std::map<Expr const*, Call> first_calls_;  // of each function, among those that are certain
  boost::unordered_flat_map<Packed, std::size_t> packed_calls_;
  std::map<Call, std::size_t> other_calls_;
  std::map<Call, std::size_t> likenesses_;
  std::vector<Effect> effects_;
  std::map<std::tuple<Int, Expr const*, bool, Value, tabletop::BigInt>, std::uint32_t, std::less<>> effect_numbers_;
  tabletop::BigInt one_ = 1;
  Demand demand_;
  Chooser* chooser_;
  bool changes_ = false;
  bool chooses_ = false;
  double risk_ = 0;  // that of following each node once
};

/// The value of a call that is yet to be made.
inline Value deferred_call(Call call) { return taking({Transition::To::Call, 0, std::move(call)}); }

/// The value in a form that outlasts the present cases of any Roll.
Value with_dice_listed(Value const& value);

bool is_certain(Call const& call);

/// Whether two calls differ only in their random arguments, and perhaps not even in the sizes of their pools.
bool differ_only_by_chance(Call const& a, Call const& b, bool with_sizes);

}  // namespace dice
