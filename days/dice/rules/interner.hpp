// Interning: each distinct list of integers gets a number, which can then stand for it.
#pragma once

#include <boost/unordered/unordered_flat_set.hpp>
#include <tabletop/limits.hpp>
#include <tabletop/numbers/integer.hpp>

#include <algorithm>
#include <bit>
#include <span>
#include <vector>

namespace dice {

/// The lists stand end to end in one array, since there may be tens of millions. They are numbered from 0.
class Interner {
 public:
  using List = std::span<tabletop::Int const>;
  using Number = std::uint32_t;

  Interner() = default;
  Interner(Interner const&) = delete;  // the table points to it
  Interner& operator=(Interner const&) = delete;
  ~Interner() = default;

  /// The list must not be one of its own.
  Number number_of(List list) {
    auto const known = numbers_.find(list);
    return known != numbers_.end() ? *known : add(list);
  }
  [[nodiscard]] bool contains(List list) const { return numbers_.contains(list); }
  /// It lasts until the next list is added.
  List operator[](Number number) const { return {items_.data() + ends_[number], items_.data() + ends_[number + 1]}; }
  [[nodiscard]] std::size_t size() const { return ends_.size() - 1; }

 private:
  /// The table holds only numbers, and looks up their lists to hash and compare them.
  struct ByList {
    using is_transparent = void;
    using is_avalanching = void;  // tells Boost that the bits need no more mixing

    std::size_t operator()(Number number) const { return (*this)((*lists)[number]); }
    std::size_t operator()(List list) const {
      std::uint64_t hash = list.size();
      for (tabletop::Int const item : list) {
        hash = (std::rotl(hash, 23) + static_cast<std::uint64_t>(item)) * 0x9E37'79B9'7F4A'7C15;
      }
      return hash ^ (hash >> 32U);
    }
    bool operator()(Number a, Number b) const { return a == b; }
    bool operator()(List list, Number number) const {
      List const other = (*lists)[number];
      return list.size() == other.size() && std::ranges::mismatch(list, other).in1 == list.end();  // with no memcmp
    }

    Interner const* lists;
  };

  Number add(List list) {
    if (items_.size() + list.size() > std::numeric_limits<Number>::max()) {
      throw tabletop::LimitError{"this is past the limit of 2^32 numbers in the states of a rule"};
    }
    items_.insert(items_.end(), list.begin(), list.end());
    ends_.push_back(static_cast<Number>(items_.size()));
    return *numbers_.insert(static_cast<Number>(size() - 1)).first;
  }

  std::vector<tabletop::Int> items_;
  std::vector<Number> ends_{0};
  boost::unordered_flat_set<Number, ByList, ByList> numbers_{0, ByList{this}, ByList{this}};
};

}  // namespace dice
