// Drawing without replacement, from a deck of any kind of card.
#pragma once

#include <map>
#include <tabletop/numbers/widened.hpp>
#include <tabletop/pool/walk.hpp>

namespace tabletop {

/// Kinds of thing in order, with how many there are of each. A kind may have none.
template <class T>
class Bag {
 public:
  Bag() = default;
  Bag(std::initializer_list<std::pair<T, Int>> counts) {
    for (auto const& [kind, copies] : counts) add(kind, copies);
  }

  void add(T const& kind, Int copies = 1) {
    if (copies < 0) throw std::domain_error{"a count cannot be negative"};
    size_ = checked_add(size_, copies);
    counts_[kind] += copies;
  }

  void remove(T const& kind, Int copies = 1) {
    if (copies < 0 || copies > count(kind)) throw std::domain_error{"there are not that many to remove"};
    size_ -= copies;
    counts_[kind] -= copies;
  }

  [[nodiscard]] Int count(T const& kind) const {
    auto const found = counts_.find(kind);
    return found == counts_.end() ? 0 : found->second;
  }

  [[nodiscard]] Int size() const { return size_; }
  [[nodiscard]] std::map<T, Int> const& counts() const { return counts_; }

  /// A copy of the bag, with only the kinds that `classify` tells apart. The fewer there are, the faster a fold is.
  template <class F>
  [[nodiscard]] auto merged(F classify) const {
    Bag<std::remove_cvref_t<std::invoke_result_t<F&, T const&>>> result;
    for (auto const& [kind, copies] : counts_) result.add(std::invoke(classify, kind), copies);
    return result;
  }

  /// So that a bag can be an outcome. A kind that was added with no copies makes it differ from one without that kind.
  auto operator<=>(Bag const&) const = default;
  [[nodiscard]] auto key() const { return std::tie(counts_); }

 private:
  std::map<T, Int> counts_;
  Int size_ = 0;
};

namespace detail {

template <class T, class State, class Step>
Dist<State> walk_bag(Bag<T> const& bag, Int n, State initial, Step step) {
  if (n < 0 || n > bag.size()) throw std::domain_error{fmt::format("cannot draw {} from {}", n, bag.size())};
  Plan plan{.replace = false, .heaps = {n}, .kinds = {}};
  std::vector<T const*> kinds;
  for (auto const& [kind, copies] : bag.counts()) {
    plan.kinds.push_back({0, big(copies)});
    kinds.push_back(&kind);
  }
  return walk(plan, std::move(initial), [&](State const& state, std::size_t kind, Int count) -> decltype(auto) {
    return step(state, *kinds[kind], count);
  });
}

}  // namespace detail

/// Draws `n` and folds over the hand without listing it. `step(state, kind, count)` gives the next state, and is called
/// for every kind in order. The fewer states there are, the faster it is.
template <class T, class Start, class Step, class State = detail::SteppedState<Start const&, Step, T const&, Int>>
Dist<State> fold(Bag<T> const& bag, Int n, Start initial, Step step) {
  return detail::walk_bag<T, State>(
      bag, n, std::move(initial),
      [&](State const& state, T const& kind, Int count) -> State { return step(state, kind, count); });
}

/// Every hand of `n`, sorted.
template <class T>
Dist<std::vector<T>> draw(Bag<T> const& bag, Int n) {
  return fold(bag, n, std::vector<T>{}, [](std::vector<T> hand, T const& kind, Int count) {
    detail::check_room(detail::real(count) * sizeof(T));
    hand.insert(hand.end(), static_cast<std::size_t>(count), kind);
    return hand;
  });
}

}  // namespace tabletop
