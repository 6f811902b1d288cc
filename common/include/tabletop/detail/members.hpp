// Looking into a plain struct. C++20 cannot list its members, but can tell how many values initialise it, and a
// structured binding of that many names then takes it apart.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

namespace tabletop::detail {

struct AnyValue {
  template <class U>
    requires(!std::is_union_v<U>)
  operator U() const;
};

template <class T>
struct AnyBaseOf {
  template <class U>
    requires(std::is_base_of_v<U, T> && !std::is_same_v<U, T>)
  operator U() const;
};

inline constexpr std::size_t most_members = 8;

template <class T, class... Values>
concept BuiltFrom = requires { T{Values{}...}; };

/// A member that AnyValue does not suit, such as one with a constructor from anything, still takes `{}`.
template <class T, class... Values>
concept HasMemberAfter = BuiltFrom<T, Values..., AnyValue> || requires {
  T{Values{}..., {}};
};

/// How many members the struct has, or 0 if it has too many or cannot be taken apart. It tries ever more values.
template <class T, class... Rest>
constexpr std::size_t member_count() {
  if constexpr (sizeof...(Rest) == most_members) {
    return 0;
  } else if constexpr (!BuiltFrom<T, AnyValue, Rest...> || HasMemberAfter<T, AnyValue, Rest...>) {
    return member_count<T, AnyValue, Rest...>();
  } else {
    // Within braces, several values can fill one C array. Within round brackets they cannot.
    bool const one_each = sizeof...(Rest) == 0 || std::is_constructible_v<T, AnyValue, Rest...>;
    bool const has_base = BuiltFrom<T, AnyBaseOf<T>, Rest...>;
    return one_each && !has_base ? 1 + sizeof...(Rest) : 0;
  }
}

/// One that is trivially copyable is left out, since it can hold no memory.
template <class T>
concept PlainStruct = std::is_aggregate_v<T> && !std::is_trivially_copyable_v<T> && std::is_class_v<T> &&
                      !requires { std::tuple_size<T>::value; } && member_count<T>() > 0;

template <PlainStruct T, class Visit>
auto with_members(T const& value, Visit visit) {
  constexpr std::size_t count = member_count<T>();
  if constexpr (count == 1) {
    auto const& [a] = value;
    return visit(a);
  } else if constexpr (count == 2) {
    auto const& [a, b] = value;
    return visit(a, b);
  } else if constexpr (count == 3) {
    auto const& [a, b, c] = value;
    return visit(a, b, c);
  } else if constexpr (count == 4) {
    auto const& [a, b, c, d] = value;
    return visit(a, b, c, d);
  } else if constexpr (count == 5) {
    auto const& [a, b, c, d, e] = value;
    return visit(a, b, c, d, e);
  } else if constexpr (count == 6) {
    auto const& [a, b, c, d, e, f] = value;
    return visit(a, b, c, d, e, f);
  } else if constexpr (count == 7) {
    auto const& [a, b, c, d, e, f, g] = value;
    return visit(a, b, c, d, e, f, g);
  } else {
    auto const& [a, b, c, d, e, f, g, h] = value;
    return visit(a, b, c, d, e, f, g, h);
  }
}

}  // namespace tabletop::detail
