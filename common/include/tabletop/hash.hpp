// Sets and maps that need no hash written for them. As with the standard ones, a reference to an entry stays valid
// until that entry is erased. They are not sorted, but their order is the same in every run.
//
// A key may be a number, an enum, a string, or any tuple, optional or list of keys. A struct needs `==` and one line:
//
//   auto key() const { return std::tie(at, facing); }
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_map.hpp>
#include <boost/unordered/unordered_set.hpp>
#include <cstdint>
#include <ranges>
#include <string_view>
#include <tuple>

namespace tabletop {

struct Hash {
  using is_avalanching = std::true_type;  // tells Boost that the bits need no more mixing

  template <class T>
  std::size_t operator()(T const& key) const {
    return mixed(mixed(0x243F'6A88'85A3'08D3, key), 0);  // any start will do that no small key can cancel
  }

 private:
  template <class T>
  static std::uint64_t mixed(std::uint64_t hash, T const& value) {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      // The multiplication carries each bit upwards, and the shift brings the high ones back down.
      hash = (hash + static_cast<std::uint64_t>(value)) * 0x9E37'79B9'7F4A'7C15;
      return hash ^ (hash >> 32U);
    } else if constexpr (std::is_convertible_v<T, std::string_view>) {
      return mixed(hash, std::hash<std::string_view>{}(value));
    } else if constexpr (requires { value.key(); }) {
      return mixed(hash, value.key());
    } else if constexpr (requires { value.has_value(); }) {
      return value ? mixed(hash + 1, *value) : mixed(hash, 0);
    } else if constexpr (requires { typename T::hasher; }) {
      for (auto const& item : value) hash += Hash{}(item);  // equal tables may list their items in different orders
      return mixed(hash, value.size());
    } else if constexpr (std::ranges::range<T>) {
      for (auto const& item : value) hash = mixed(hash, item);
      return mixed(hash, std::ranges::distance(value));
    } else {
      static_assert(
          requires { std::tuple_size<T>::value; },
          "to be a key, a struct needs: auto key() const { return std::tie(...); }");
      std::apply([&](auto const&... parts) { ((hash = mixed(hash, parts)), ...); }, value);
      return hash;
    }
  }
};

template <class Key>
using Set = boost::unordered_set<Key, Hash, std::equal_to<>>;

template <class Key, class Value>
using Map = boost::unordered_map<Key, Value, Hash, std::equal_to<>>;

namespace detail {

/// Quicker than a Map, but adding an entry may move all the others.
template <class Key, class Value>
using FlatMap = boost::unordered_flat_map<Key, Value, Hash, std::equal_to<>>;

}  // namespace detail

}  // namespace tabletop
