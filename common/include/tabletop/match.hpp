// Reading a line by a pattern with typed holes.
//
//   auto const [count, from, to] = match<Int, char, std::string>(line, "move {} from {} to {}");
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <tabletop/field.hpp>
#include <tuple>

namespace tabletop {

namespace detail {

enum class Hole : std::uint8_t { Number, Character, Text };

template <class T>
inline constexpr Hole hole_for = std::integral<T> ? Hole::Number : Hole::Text;

template <>
inline constexpr Hole hole_for<char> = Hole::Character;

/// A pattern whose number of holes is checked when it is compiled.
template <std::size_t Holes>
struct Pattern {
  consteval Pattern(char const* pattern) : text{pattern} {
    std::size_t found = 0;
    for (auto at = text.find("{}"); at != std::string_view::npos; at = text.find("{}", at + 2)) ++found;
    if (found != Holes) throw std::logic_error{"a pattern needs one {} for each type"};
  }

  std::string_view text;
};

std::vector<Field> fill_holes(Field field, std::string_view pattern, std::initializer_list<Hole> holes);
bool fits(Field field, std::string_view pattern, std::initializer_list<Hole> holes);
Int integer_between(Field field, Int low, Int high);

template <class T>
T hole_as(Field field) {
  if constexpr (std::same_as<T, Field>) {
    return field;
  } else if constexpr (std::same_as<T, char>) {
    return field.text().front();
  } else if constexpr (std::integral<T>) {
    using Limits = std::numeric_limits<std::conditional_t<sizeof(T) < sizeof(Int), T, Int>>;
    return static_cast<T>(integer_between(field, std::is_signed_v<T> ? Limits::min() : 0, Limits::max()));
  } else {
    static_assert(std::constructible_from<T, std::string_view>,
                  "a hole is a whole number, a char, a string or a Field");
    return T{field.text()};
  }
}

}  // namespace detail

/// The whole field must fit. A `{}` of a whole-number type takes a signed number, and one of `char` takes one ASCII
/// character. One of `std::string` or `Field` takes as little as lets the rest fit, and is never
/// empty. A space in the pattern stands for one or more, and spaces before a hole or at either end do not count.
template <class... T>
std::tuple<T...> match(Field field, detail::Pattern<sizeof...(T)> pattern) {
  [[maybe_unused]] auto const fields = detail::fill_holes(field, pattern.text, {detail::hole_for<T>...});
  [[maybe_unused]] auto next = fields.begin();
  return {detail::hole_as<T>(*next++)...};  // braces go from left to right
}

/// For lines of several shapes: nothing where the field does not fit. A number that fits the pattern but is too large
/// for its type is still an error.
template <class... T>
std::optional<std::tuple<T...>> try_match(Field field, detail::Pattern<sizeof...(T)> pattern) {
  if (!detail::fits(field, pattern.text, {detail::hole_for<T>...})) return std::nullopt;
  return match<T...>(field, pattern);
}

}  // namespace tabletop
