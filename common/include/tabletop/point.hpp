// Places on a grid, and the ways between them.
#pragma once

#include <fmt/format.h>

#include <array>
#include <tabletop/cyclic.hpp>
#include <tabletop/numbers/integer.hpp>

namespace tabletop {

/// As text is read: x grows to the right, and y downwards.
struct Point {
  Int x = 0, y = 0;

  auto operator<=>(Point const&) const = default;

  friend constexpr Point operator+(Point a, Point b) { return {checked_add(a.x, b.x), checked_add(a.y, b.y)}; }
  friend constexpr Point operator-(Point a, Point b) {
    return {checked_subtract(a.x, b.x), checked_subtract(a.y, b.y)};
  }
  friend constexpr Point operator*(Int n, Point a) { return {checked_multiply(n, a.x), checked_multiply(n, a.y)}; }
  constexpr Point& operator+=(Point other) { return *this = *this + other; }
  constexpr Point& operator-=(Point other) { return *this = *this - other; }
};

/// The fewest steps between two points.
constexpr Int manhattan(Point a, Point b) {
  auto const gap = [](Int p, Int q) { return p < q ? checked_subtract(q, p) : checked_subtract(p, q); };
  return checked_add(gap(a.x, b.x), gap(a.y, b.y));
}

/// Clockwise, so that a step round the cycle is a right turn.
enum class Direction : std::uint8_t { Up, Right, Down, Left };
consteval Direction last_in_cycle(Direction) { return Direction::Left; }

inline constexpr std::array all_directions{Direction::Up, Direction::Right, Direction::Down, Direction::Left};

constexpr Direction turn_right(Direction facing) { return step(facing, 1); }
constexpr Direction turn_left(Direction facing) { return step(facing, -1); }
constexpr Direction opposite(Direction facing) { return step(facing, 2); }

/// One step that way.
constexpr Point offset_of(Direction way) {
  constexpr std::array<Point, 4> offsets{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
  return offsets[static_cast<std::size_t>(way)];
}

constexpr Point operator+(Point from, Direction way) { return from + offset_of(way); }
constexpr Point& operator+=(Point& from, Direction way) { return from += offset_of(way); }

static_assert(Point{2, 2} + turn_left(Direction::Up) == Point{1, 2});

}  // namespace tabletop

/// `x,y`, as puzzles ask for it.
template <>
struct fmt::formatter<tabletop::Point> : formatter<std::string_view> {
  auto format(tabletop::Point point, format_context& context) const {
    return formatter<std::string_view>::format(fmt::format("{},{}", point.x, point.y), context);
  }
};
