// The probability monad. A Dist is every way that something can turn out. `certain` makes one, `transform` changes its
// outcomes, and `and_then` says what happens after each of them:
//
//   uniform({1, 2}).and_then([](int n) { return uniform({0, n}); })   // 0 with chance 1/2; 1 and 2 with 1/4 each
#pragma once

#include <algorithm>
#include <concepts>
#include <functional>
#include <initializer_list>
#include <memory>
#include <tabletop/dist/chart.hpp>
#include <tabletop/dist/continuation.hpp>
#include <tabletop/dist/entries.hpp>
#include <tabletop/dist/mixture.hpp>
#include <tabletop/dist/written_weight.hpp>
#include <tabletop/numbers/rational.hpp>
#include <type_traits>
#include <vector>

namespace tabletop {

/// Distinct outcomes in order, each with a positive weight over one total. It is never empty and never changes, so
/// copies share their data. The weights have no common factor, so equal probabilities mean equal weights.
template <class T>
class Dist {
  template <class F>
  using Result = std::remove_cvref_t<std::invoke_result_t<F&, T const&>>;
  template <class F>
  using Chained = typename detail::Next<Result<F>>::Result;

 public:
  using Outcome = T;

  /// A certain outcome.
  explicit Dist(T outcome) : Dist{Sorted{}, {{std::move(outcome), 1}}} {}
  template <std::floating_point F>
    requires std::integral<T>
  explicit Dist(F) = delete;

  /// Other whole numbers become Int, so that `uniform({1, 2, 3}) + d6` is a roll like any other.
  template <std::integral I>
    requires(std::same_as<T, Int> && !std::same_as<I, Int>)
  Dist(Dist<I> const& narrow) : Dist{narrow.transform(checked_int<I>)} {}

  // There are no moves, which would leave an empty Dist behind.
  Dist(Dist const&) = default;
  Dist& operator=(Dist const&) = default;
  ~Dist() = default;

  /// From outcomes that are already distinct and in order. Those of weight zero are left out.
  static Dist from_sorted(std::vector<Weighted<T>> entries) { return Dist{Sorted{}, std::move(entries)}; }
  static Dist from_sorted(std::initializer_list<detail::WrittenWeight<T>> shares) {
    return from_sorted(detail::whole_weights<T>(shares));
  }

  [[nodiscard]] auto begin() const { return entries_->list().begin(); }
  [[nodiscard]] auto end() const { return entries_->list().end(); }
  [[nodiscard]] std::size_t size() const { return entries_->list().size(); }
  [[nodiscard]] BigInt const& total() const { return entries_->total(); }
  [[nodiscard]] bool is_certain() const { return size() == 1; }
  [[nodiscard]] T const& min() const { return entries_->list().front().outcome; }
  [[nodiscard]] T const& max() const { return entries_->list().back().outcome; }

  [[nodiscard]] Rational probability(T const& outcome) const {
    auto const found =
        std::partition_point(begin(), end(), [&](auto const& entry) { return detail::before(entry.outcome, outcome); });
    return found == end() || detail::before(outcome, found->outcome) ? Rational{} : Rational{found->weight, total()};
  }

  /// Haskell's `fmap`.
  template <class F>
  [[nodiscard]] Dist<Result<F>> transform(F f) const {
    detail::Builder<Result<F>> result;
    for (auto const& [outcome, weight] : *this) result.add(std::invoke(f, outcome), weight);
    return result.finish();
  }

  /// Haskell's `>>=`: `f` says what happens next after each outcome.
  template <class F>
  [[nodiscard]] Chained<F> and_then(F f) const {
    detail::Operation const operation;  // all the cases share one budget
    if (is_certain()) return static_cast<Chained<F>>(std::invoke(f, min()));
    Mixture<typename Chained<F>::Outcome> result;
    for (auto const& [outcome, weight] : *this) result.add(std::invoke(f, outcome), weight, total());
    return result.finish();
  }

  /// Conditions on an event. An impossible one throws `std::domain_error`.
  template <std::predicate<T const&> F>
  [[nodiscard]] Dist given(F holds) const {
    detail::Builder<T> result;
    for (auto const& [outcome, weight] : *this) {
      if (std::invoke(holds, outcome)) result.add(outcome, weight);
    }
    return result.finish();
  }

  friend bool operator==(Dist const& a, Dist const& b) { return key_order(a, b) == 0; }

  /// An order for the keys of maps. It says nothing of which rolls higher, so it is not spelled `<`.
  friend std::strong_ordering key_order(Dist const& a, Dist const& b) { return a.entries_->compare(*b.entries_); }

 private:
  struct Sorted {};

  Dist(Sorted, std::vector<Weighted<T>> entries) : entries_{std::make_shared<detail::Entries<T>>(std::move(entries))} {}

  std::shared_ptr<detail::Entries<T> const> entries_;
};

template <class T>
Dist<T> certain(T outcome) {
  return Dist<T>{std::move(outcome)};
}

/// Each element is equally likely, so one that is there twice is twice as likely.
template <std::ranges::input_range R>
auto uniform(R&& outcomes) {
  detail::Builder<std::ranges::range_value_t<R>> result;
  BigInt const one = 1;
  for (auto const& outcome : outcomes) result.add(outcome, one);
  return result.finish();
}

/// One of the letters. Text in quotes ends with a NUL, which is not one of them.
template <std::size_t size>
Dist<char> uniform(char const (&letters)[size]) {  // NOLINT(modernize-avoid-c-arrays): that is what such text is
  return uniform(std::string_view{letters, letters[size - 1] == '\0' ? size - 1 : size});
}

template <class T>
Dist<T> uniform(std::initializer_list<T> outcomes) {
  return uniform(std::vector<T>{outcomes});
}

template <class T>
Dist<T> weighted(std::vector<Weighted<T>> const& entries) {
  detail::Builder<T> result;
  for (auto const& [outcome, weight] : entries) {
    if (weight < 0) throw std::domain_error{"a weight cannot be negative"};
    result.add(outcome, weight);
  }
  return result.finish();
}

/// Weights may be fractions: `weighted<char>({{'a', Rational{1, 3}}, {'b', 2}})`.
template <class T>
Dist<T> weighted(std::initializer_list<detail::WrittenWeight<T>> shares) {
  return weighted(detail::whole_weights<T>(shares));
}

/// From a map, or from any other pairs of an outcome and its weight.
template <std::ranges::input_range R, class T = typename std::ranges::range_value_t<R>::first_type>
auto weighted(R&& pairs) {
  std::vector<detail::WrittenWeight<std::remove_const_t<T>>> shares;
  if constexpr (std::ranges::sized_range<R>) shares.reserve(std::ranges::size(pairs));
  for (auto const& [outcome, weight] : pairs) shares.push_back({outcome, weight});
  return weighted(detail::whole_weights(shares));
}

/// Applies `f` to two independent outcomes.
template <class F, class A, class B>
auto combine(F f, Dist<A> const& a, Dist<B> const& b) {
  detail::Builder<std::remove_cvref_t<std::invoke_result_t<F&, A const&, B const&>>> result;
  for (auto const& x : a) {
    for (auto const& y : b) result.add(std::invoke(f, x.outcome, y.outcome), x.weight, y.weight);
  }
  return result.finish();
}

/// And to three or more.
template <class F, class A, class B, class C, class... More>
auto combine(F f, Dist<A> const& a, Dist<B> const& b, Dist<C> const& c, Dist<More> const&... more) {
  return a.and_then([&](A const& x) {
    return tabletop::combine([&](auto const&... rest) { return std::invoke(f, x, rest...); }, b, c, more...);
  });
}

/// `n` independent outcomes, sorted: ten d10 make 92,378 such rolls, but 10^10 lists.
template <class T>
Dist<std::vector<T>> replicate(Int n, Dist<T> const& one) {
  if (n < 0) throw std::domain_error{"a count cannot be negative"};
  detail::Operation const operation;
  auto const with = [](std::vector<T> roll, T const& outcome) {
    roll.insert(std::upper_bound(roll.begin(), roll.end(), outcome, detail::Order<T>{}), outcome);
    return roll;
  };
  auto rolls = certain(std::vector<T>{});
  for (Int i = 0; i < n; ++i) rolls = combine(with, rolls, one);
  return rolls;
}

template <class T>
Dist<T> subst(std::type_identity_t<T> const& from, std::type_identity_t<T> const& to, Dist<T> const& dist) {
  auto const differs = [&](T const& outcome) { return detail::before(outcome, from) || detail::before(from, outcome); };
  return dist.transform([&](T const& outcome) { return differs(outcome) ? outcome : to; });
}

template <class T, std::predicate<T const&> F>
Rational chance(Dist<T> const& dist, F holds) {
  BigInt favourable;
  for (auto const& [outcome, weight] : dist) {
    if (std::invoke(holds, outcome)) detail::add(favourable, weight);
  }
  return {favourable, dist.total()};
}

/// The chance that a relation holds between two independent outcomes.
template <class A, class B, std::predicate<A const&, B const&> F>
Rational chance(Dist<A> const& a, F related, Dist<B> const& b) {
  return combine([&](A const& x, B const& y) -> bool { return std::invoke(related, x, y); }, a, b).probability(true);
}

template <std::integral T>
Rational mean(Dist<T> const& dist) {
  BigInt sum;
  for (auto const& [outcome, weight] : dist) detail::add(sum, weight, big(outcome));
  return {sum, dist.total()};
}

template <std::integral T>
Rational variance(Dist<T> const& dist) {
  BigInt squares;
  for (auto const& [outcome, weight] : dist) detail::add(squares, weight, detail::times(big(outcome), big(outcome)));
  Rational const centre = mean(dist);
  return Rational{squares, dist.total()} - centre * centre;
}

template <std::same_as<Rational> T>
Rational mean(Dist<T> const& dist) {
  detail::Operation const operation;
  Rational sum;
  for (auto const& [outcome, weight] : dist) sum += outcome * Rational{weight, 1};
  return sum / Rational{dist.total(), 1};
}

template <std::same_as<Rational> T>
Rational variance(Dist<T> const& dist) {
  Rational const centre = mean(dist);
  return mean(dist.transform([](Rational const& outcome) { return outcome * outcome; })) - centre * centre;
}

/// The least outcome that has at least this share of the chance at or below it. The median is at 1/2.
template <class T>
T quantile(Dist<T> const& dist, Rational const& share) {
  if (share < 0 || share > 1) throw std::domain_error{"a quantile lies between 0 and 1"};
  BigInt missing = share.numerator() * dist.total();
  for (auto const& [outcome, weight] : dist) {
    missing -= detail::times(weight, share.denominator());
    if (missing <= 0) return outcome;
  }
  return dist.max();
}

}  // namespace tabletop
