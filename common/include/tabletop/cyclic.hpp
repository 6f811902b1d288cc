// Enums whose values stand in a circle, as the shapes of Rock Paper Scissors do.
#pragma once

#include <cstdint>
#include <type_traits>

namespace tabletop {

/// An enum opts in by declaring `consteval E last_in_cycle(E)` beside itself. Its values must run from 0 without gaps.
template <class E>
concept CyclicEnum = std::is_enum_v<E> && requires {
  requires std::is_same_v<decltype(last_in_cycle(E{})), E>;
  requires static_cast<int>(last_in_cycle(E{})) >= 0;
};

template <CyclicEnum E>
inline constexpr int cycle_size = static_cast<int>(last_in_cycle(E{})) + 1;

/// Only in an odd cycle is every other value either ahead or behind: in an even one, the opposite value is both.
template <class E>
concept OddCyclicEnum = CyclicEnum<E> && cycle_size<E> % 2 == 1;

/// From 0.
template <CyclicEnum E>
constexpr int position(E value) {
  return static_cast<int>(value);
}

/// The value any number of steps on, or back if negative.
template <CyclicEnum E>
constexpr E step(E from, std::int64_t steps) {
  constexpr int size = cycle_size<E>;
  return static_cast<E>((position(from) + steps % size + size) % size);
}

/// Not one of the standard orderings, because those promise transitivity.
enum class CyclicOrder : std::uint8_t { Behind, Same, Ahead };

/// Where `a` stands as seen from `b`, going the shorter way round.
template <OddCyclicEnum E>
constexpr CyclicOrder cyclic_compare(E a, E b) {
  int const lead = position(step(a, -position(b)));
  if (lead == 0) return CyclicOrder::Same;
  return lead <= cycle_size<E> / 2 ? CyclicOrder::Ahead : CyclicOrder::Behind;
}

}  // namespace tabletop
