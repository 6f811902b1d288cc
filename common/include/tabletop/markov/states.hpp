// Numbering the states of a rule as a breadth-first search finds them, whatever their type:
//
//   States<State> states{start};
//   for (std::size_t from = 0; from < states.size(); ++from) {
//     ... states.number_of(next) ...   // for each state that can follow states[from]
//   }
#pragma once

#include <map>
#include <tabletop/dist/order.hpp>
#include <tabletop/numbers/arithmetic.hpp>
#include <vector>

namespace tabletop::detail {

/// States are numbered in the order in which they are found, so the start is 0.
template <class State>
class States {
 public:
  explicit States(State const& start) { number_of(start); }

  std::size_t number_of(State const& state) {
    auto const [entry, is_new] = numbers_.try_emplace(state, size());
    if (is_new) {
      found_.push_back(&entry->first);
      check_outcomes(real(size()));
    }
    charge(price::find_outcome(size(), heap_bytes(state)) + price::chain_step + (is_new ? price::chain_state : 0));
    return entry->second;
  }

  [[nodiscard]] std::size_t size() const { return found_.size(); }
  State const& operator[](std::size_t number) const { return *found_[number]; }

  /// Each with its number, in the order of the states themselves.
  [[nodiscard]] auto const& sorted() const { return numbers_; }

 private:
  std::map<State, std::size_t, Order<State>> numbers_;
  std::vector<State const*> found_;
};

}  // namespace tabletop::detail
