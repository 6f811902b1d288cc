// The calls that a result leads to, one after another. They are followed from a list, and so use no stack.
#pragma once

#include "value.hpp"

namespace dice {

class CallGraph {
 public:
  /// Works out a call as far as its steps. With `roll_all`, even an argument that is used only once is rolled first.
  using Expand = std::function<Value(Call const&, bool roll_all)>;
  using Remember = std::function<void(Call const&, Value const&)>;

  CallGraph(Value const& start, Want want) : nodes_{{nullptr, start}}, want_{want} {}

  void explore(Expand const& expand);

  [[nodiscard]] std::size_t size() const { return nodes_.size(); }
  [[nodiscard]] Call const& call_at(std::size_t node) const { return *nodes_[node].call; }
  [[nodiscard]] bool adds_anything() const;

  /// Works out every call after those that it leads to. It gives nothing if calls go round in a circle.
  std::optional<Value> solve_each(Remember const& remember);

  /// Works out only the start, by following the chances from there. It throws NeverEnds with the number of a node.
  Value solve_start();

 private:
  struct Node {
    Call const* call;
    Value value;
    std::size_t found_from = 0;
    std::size_t outline = 0;  // the same for calls that differ only in their random arguments; 0 if it has none
    std::vector<std::size_t> targets{};  // of its steps, with 0 for one that ends
  };

  [[nodiscard]] bool repeats_outline(std::size_t node);
  [[nodiscard]] std::vector<std::size_t> count_users() const;
  [[nodiscard]] std::vector<std::size_t> in_order(std::vector<std::size_t> users) const;
  void check_conditions() const;

  std::vector<Node> nodes_;
  std::map<Call, std::size_t> numbers_;
  std::map<Call, std::size_t> outlines_;
  Want want_;
};

/// The value of a call that is yet to be made.
inline Value waiting_for(Call const& call) { return taking({Step::To::Call, 0, call}); }

/// A call's value was needed in order to work out that same call.
struct ComesBack : tabletop::InputError {
  explicit ComesBack(InputError const& error) : InputError{error} {}
};

/// Whether two calls differ only in their random arguments, and perhaps not even in the sizes of their pools.
bool have_same_outline(Call const& a, Call const& b, bool with_sizes);

}  // namespace dice
