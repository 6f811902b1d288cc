// What a search keeps: a table of states, and a queue of them. search.hpp includes this.
#pragma once

#include <queue>
#include <tabletop/hash.hpp>
#include <tabletop/numbers/integer.hpp>
#include <vector>

namespace tabletop::detail {

/// A value for every state, which starts as the default one.
template <class State, class Value>
class StateTable {
 public:
  Value& operator[](State const& state) { return values_[state]; }

  [[nodiscard]] Value get(State const& state) const {
    auto const found = values_.find(state);
    return found == values_.end() ? Value{} : found->second;
  }

 private:
  FlatMap<State, Value> values_;
};

/// States that number themselves need no hashing.
template <class State, class Value>
  requires requires(State const& state) { state.dense_index(); }
class StateTable<State, Value> {
 public:
  Value& operator[](State const& state) {
    std::size_t const index = state.dense_index();
    if (index >= values_.size()) values_.resize(index + 1);
    return values_[index];
  }

  [[nodiscard]] Value get(State const& state) const {
    std::size_t const index = state.dense_index();
    return index < values_.size() ? values_[index] : Value{};
  }

 private:
  std::vector<Value> values_;
};

/// A bucket queue. Puzzles have few different costs, so the items wait in one list for each, and only the costs are in
/// a heap.
template <class Item>
class BucketQueue {
 public:
  [[nodiscard]] bool empty() const { return costs_.empty(); }

  void push(Int cost, Item item) {
    std::vector<Item>& bucket = buckets_[cost];
    if (bucket.empty()) costs_.push(cost);
    bucket.push_back(std::move(item));
  }

  /// All the items of the least cost, in the order in which they came.
  std::vector<Item> pop() {
    std::vector<Item> bucket = std::move(buckets_[costs_.top()]);
    buckets_.erase(costs_.top());
    costs_.pop();
    return bucket;
  }

 private:
  FlatMap<Int, std::vector<Item>> buckets_;
  std::priority_queue<Int, std::vector<Int>, std::greater<>> costs_;
};

}  // namespace tabletop::detail
