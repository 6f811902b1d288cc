// The type of a state, given the types of its start and of what a step gives. A start that is written `1` is an `int`,
// and must not cut short the `Int` that a step makes of it.
#pragma once

#include <concepts>
#include <tuple>
#include <utility>

namespace tabletop::detail {

template <class Start, class Next>
struct Widen {
  using Type = Start;
};

/// A `char` or a `bool` stays what it is, although arithmetic on it gives an `int`.
template <std::integral Start, std::integral Next>
  requires(sizeof(Start) >= sizeof(int) && sizeof(Next) > sizeof(Start))
struct Widen<Start, Next> {
  using Type = Next;
};

template <class A, class B, class NextA, class NextB>
struct Widen<std::pair<A, B>, std::pair<NextA, NextB>> {
  using Type = std::pair<typename Widen<A, NextA>::Type, typename Widen<B, NextB>::Type>;
};

template <class... Parts, class... NextParts>
struct Widen<std::tuple<Parts...>, std::tuple<NextParts...>> {
  using Type = std::tuple<typename Widen<Parts, NextParts>::Type...>;
};

template <class Start, class Next>
using Widened = typename Widen<Start, std::remove_cvref_t<Next>>::Type;

/// For a step that takes the state and these further arguments, and gives the next state.
template <class Start, class Step, class... Arguments>
using SteppedState = Widened<std::remove_cvref_t<Start>, std::invoke_result_t<Step&, Start, Arguments...>>;

/// Only for its type. A state with its cost or its gain may be a pair, a tuple or a struct.
auto first_of(auto const& two) {
  auto const& [first, second] = two;
  return first;
}

}  // namespace tabletop::detail
