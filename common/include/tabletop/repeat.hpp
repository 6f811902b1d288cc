// Not doing the same work twice: for calls that come again, and for states that do.
#pragma once

#include <algorithm>
#include <tabletop/hash.hpp>
#include <tabletop/numbers/integer.hpp>
#include <tabletop/numbers/widened.hpp>
#include <vector>

namespace tabletop {

template <class Signature, class Body>
class Memoised;

template <class Result, class... Arguments, class Body>
class Memoised<Result(Arguments...), Body> {
 public:
  explicit Memoised(Body body) : body_{std::move(body)} {}

  Result operator()(Arguments const&... arguments) const {
    Key key{arguments...};
    if (auto const known = results_.find(key); known != results_.end()) return known->second;
    Result result = body_(*this, arguments...);  // which may move the table's entries
    return results_.try_emplace(std::move(key), std::move(result)).first->second;
  }

 private:
  using Key = std::tuple<std::decay_t<Arguments>...>;

  Body body_;
  mutable detail::FlatMap<Key, Result> results_;
};

/// A function that remembers its results. The body's first parameter is that function, so that it can call itself:
///
///   auto const ways = memoised<Int(Int)>([](auto& self, Int n) -> Int {
///     return n < 2 ? 1 : self(n - 1) + self(n - 2);
///   });
template <class Signature, class Body>
Memoised<Signature, Body> memoised(Body body) {
  return Memoised<Signature, Body>{std::move(body)};
}

/// The state after so many steps. Once a state has come again, whole rounds of the cycle are skipped.
template <class Start, class Step, class State = detail::SteppedState<Start, Step>>
State after_steps(Start start, Int steps, Step step) {
  if (steps < 0) throw std::domain_error{"the number of steps cannot be negative"};
  State state = std::move(start);
  detail::FlatMap<State, Int> seen_at;
  for (Int taken = 0; taken < steps; ++taken) {
    auto const [entry, is_new] = seen_at.try_emplace(state, taken);
    if (!is_new) {
      Int const same = entry->second + (steps - taken) % (taken - entry->second);
      return std::ranges::find(seen_at, same, [](auto const& each) { return each.second; })->first;
    }
    state = step(std::move(state));
  }
  return state;
}

}  // namespace tabletop
