// Places on a grid, and the ways between them.
#pragma once

#include <fmt/format.h>

#include <array>
#include <tabletop/cyclic.hpp>
#include <tabletop/numbers/integer.hpp>
#include <tuple>

namespace tabletop {

/// As text is read: x grows to the right, and y downwards.
struct Point {
  Int x = 0, y = 0;

  auto operator<=>(Point const&) const = default;
  [[nodiscard]] constexpr auto key() const { return std::tuple{x, y}; }

  friend constexpr Point operator+(Point a, Point b) { return {checked_add(a.x, b.x), checked_add(a.y, b.y)}; }
  friend constexpr Point operator-(Point a, Point b) {
    return {checked_subtract(a.x, b.x), checked_subtract(a.y, b.y)};
  }
  friend constexpr Point operator*(Int n, Point a) { return {checked_multiply(n, a.x), checked_multiply(n, a.y)}; }
  friend constexpr Point operator*(Point a, Int n) { return n * a; }
  friend constexpr Point operator-(Point a) { return -1 * a; }
  constexpr Point& operator+=(Point other) { return *this = *this + other; }
  constexpr Point& operator-=(Point other) { return *this = *this - other; }
};

/// The fewest steps between two points.
constexpr Int manhattan(Point a, Point b) {
  auto const gap = [](Int p, Int q) { return p < q ? checked_subtract(q, p) : checked_subtract(p, q); };
  return checked_add(gap(a.x, b.x), gap(a.y, b.y));
}

struct Point3 {
  Int x = 0, y = 0, z = 0;

  auto operator<=>(Point3 const&) const = default;
  [[nodiscard]] constexpr auto key() const { return std::tuple{x, y, z}; }

  friend constexpr Point3 operator+(Point3 a, Point3 b) {
    return {checked_add(a.x, b.x), checked_add(a.y, b.y), checked_add(a.z, b.z)};
  }
  friend constexpr Point3 operator*(Int n, Point3 a) {
    return {checked_multiply(n, a.x), checked_multiply(n, a.y), checked_multiply(n, a.z)};
  }
  friend constexpr Point3 operator*(Point3 a, Int n) { return n * a; }
  friend constexpr Point3 operator-(Point3 a) { return -1 * a; }
  friend constexpr Point3 operator-(Point3 a, Point3 b) { return a + -b; }
  constexpr Point3& operator+=(Point3 other) { return *this = *this + other; }
  constexpr Point3& operator-=(Point3 other) { return *this = *this - other; }
};

/// A template, so that `manhattan({1, 2}, {3, 4})` is plainly that of two Points.
template <std::same_as<Point3> P>
constexpr Int manhattan(P a, P b) {
  return checked_add(manhattan(Point{a.x, a.y}, {b.x, b.y}), manhattan(Point{a.z, 0}, {b.z, 0}));
}

/// Clockwise from up, with the diagonals.
inline constexpr std::array<Point, 8> eight_ways{
    {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

/// Through each face of a cube.
inline constexpr std::array<Point3, 6> six_ways{{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};

/// Clockwise, so that a step round the cycle is a right turn.
enum class Direction : std::uint8_t { Up, Right, Down, Left };
consteval Direction last_in_cycle(Direction) { return Direction::Left; }

inline constexpr std::array all_directions{Direction::Up, Direction::Right, Direction::Down, Direction::Left};

constexpr Direction turn_right(Direction facing) { return step(facing, 1); }
constexpr Direction turn_left(Direction facing) { return step(facing, -1); }
constexpr Direction opposite(Direction facing) { return step(facing, 2); }

/// For one of `^>v<`, `URDL` and `NESW`. It throws `std::domain_error` for any other character.
constexpr Direction direction_of(char sign) {
  std::size_t const place = std::string_view{"^>v<URDLNESW"}.find(sign);
  if (place == std::string_view::npos) throw std::domain_error{"a direction is one of ^>v<, URDL or NESW"};
  return all_directions[place % 4];
}

/// One step that way.
constexpr Point offset_of(Direction way) {
  constexpr std::array<Point, 4> offsets{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
  return offsets[static_cast<std::size_t>(way)];
}

constexpr Point operator+(Point from, Direction way) { return from + offset_of(way); }
constexpr Point& operator+=(Point& from, Direction way) { return from += offset_of(way); }
constexpr Point operator-(Point from, Direction way) { return from - offset_of(way); }
constexpr Point& operator-=(Point& from, Direction way) { return from -= offset_of(way); }

/// A quarter turn about {0, 0}, as it looks on the page.
constexpr Point turn_right(Point way) { return {checked_subtract(0, way.y), way.x}; }
constexpr Point turn_left(Point way) { return -turn_right(way); }

static_assert(Point{2, 2} + turn_left(Direction::Up) == Point{1, 2});

}  // namespace tabletop

/// `x,y`, as puzzles ask for it.
template <>
struct fmt::formatter<tabletop::Point> : formatter<std::string_view> {
  auto format(tabletop::Point point, format_context& context) const {
    return formatter<std::string_view>::format(fmt::format("{},{}", point.x, point.y), context);
  }
};

template <>
struct fmt::formatter<tabletop::Point3> : formatter<std::string_view> {
  auto format(tabletop::Point3 point, format_context& context) const {
    return formatter<std::string_view>::format(fmt::format("{},{},{}", point.x, point.y, point.z), context);
  }
};

/// As an arrow, which `direction_of` reads.
template <>
struct fmt::formatter<tabletop::Direction> : formatter<char> {
  auto format(tabletop::Direction way, format_context& context) const {
    return formatter<char>::format("^>v<"[position(way)], context);
  }
};
