// Numbers for names, or for any other keys, so that what is known about them can be kept in plain vectors.
//
//   Indices<std::string> towns;
//   towns.index_of("Ely")    0, since it is the first to be mentioned
//   towns[0]                 "Ely"
#pragma once

#include <tabletop/hash.hpp>
#include <vector>

namespace tabletop {

template <class Key>
class Indices {
 public:
  /// A new key gets the next number, from 0.
  std::size_t index_of(Key const& key) {
    auto const [entry, is_new] = indices_.try_emplace(key, keys_.size());
    if (is_new) keys_.push_back(key);
    return entry->second;
  }

  /// For a key that must be there already. Any other throws `std::out_of_range`.
  [[nodiscard]] std::size_t at(Key const& key) const {
    if (!contains(key)) throw std::out_of_range{"this key has not been given an index"};
    return indices_.find(key)->second;
  }

  [[nodiscard]] bool contains(Key const& key) const { return indices_.contains(key); }
  [[nodiscard]] std::size_t size() const { return keys_.size(); }

  /// A copy, since a reference would not outlast the next new key.
  [[nodiscard]] Key operator[](std::size_t index) const { return keys_.at(index); }

  /// The keys, in the order of their numbers.
  [[nodiscard]] auto begin() const { return keys_.begin(); }
  [[nodiscard]] auto end() const { return keys_.end(); }

 private:
  detail::FlatMap<Key, std::size_t> indices_;
  std::vector<Key> keys_;
};

}  // namespace tabletop
