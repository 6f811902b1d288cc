// The formulas of a joint roll: a graph in which equal parts are one node.
#pragma once

#include <tabletop/hash.hpp>
#include <tabletop/joint.hpp>

#include "dice_groups.hpp"
#include "formula_arithmetic.hpp"

#include <deque>

namespace tabletop::detail {

class Formula {
 public:
  using Id = std::uint32_t;

  struct Node {
    Operator op;
    Int number;  // a Constant itself, the factor of an Add, or the place of a Call's function
    std::vector<Id> operands;
    Interval bounds;
    Int last_face = failed;  // that it waits for. If the fold starts from the top, this is negated
  };
  /// One pool, as the lists of dice that it can be.
  struct Source {
    Dist<DiceGroups> cases;
    std::vector<std::pair<Int, Id>> counts;  // the Input for each face, from the highest
    Id size;
  };
  struct Function {
    std::function<Int(std::span<Int const>)> work_out;
    Map<std::vector<Int>, Int> known{};
  };

  explicit Formula(bool from_top) : from_top_{from_top} {}
  Formula(Formula const&) = delete;  // its numbers point to it
  Formula& operator=(Formula const&) = delete;
  ~Formula() = default;

  /// Works out at once what can be.
  static JointNumber combine(Operator op, std::initializer_list<JointNumber> operands, Int factor = 0);
  static JointNumber call(Function function, std::span<JointNumber const> arguments);
  static Int last_face_of(JointNumber number);
  static Interval bounds_of(JointNumber number);

  /// Says whether some number is at least a given one, and may know that sooner than the number itself.
  using Threshold = std::function<JointNumber(Int)>;
  static void set_threshold(JointNumber number, Threshold const& reaches);
  /// Null if it has none.
  static Threshold const* threshold_of(JointNumber number);

  Source const& add_source(Dist<DiceGroups> const& cases);
  JointNumber add_total(DieRoll const& total);
  JointNumber number_of(Id node);
  Id node_of(JointNumber number);

  /// Whether the fold starts from the highest face.
  [[nodiscard]] bool is_from_top() const { return from_top_; }
  /// Each comes after its operands.
  [[nodiscard]] std::vector<Node> const& nodes() const { return nodes_; }
  [[nodiscard]] std::deque<Source> const& sources() const { return sources_; }
  [[nodiscard]] std::vector<std::pair<Id, DieRoll>> const& totals() const { return totals_; }
  Int call(Int function, std::vector<Int> const& arguments);

 private:
  Id add(Node node);
  Id add_input(Interval bounds);

  bool from_top_;
  std::vector<Node> nodes_;
  FlatMap<std::array<Int, 3>, Id> known_;
  std::deque<Source> sources_;
  std::vector<std::pair<Id, DieRoll>> totals_;
  std::vector<Function> functions_;
  std::map<Int, Threshold> thresholds_;  // by node
};

}  // namespace tabletop::detail
