// The probability monad.
#pragma once

#include <fmt/ranges.h>

#include <algorithm>
#include <concepts>
#include <functional>
#include <initializer_list>
#include <memory>
#include <string>
#include <tabletop/detail/weights.hpp>
#include <type_traits>
#include <vector>

namespace tabletop {

/// Distinct outcomes in order, each with a positive weight over one total. It is never empty and never changes, so
/// copies share their data. The weights have no common factor, so equal probabilities mean equal weights.
template <class T>
class Dist {
  template <class F>
  using Result = std::remove_cvref_t<std::invoke_result_t<F&, T const&>>;

 public:
  using Outcome = T;

  /// A certain outcome.
  explicit Dist(T outcome) : data_{make({{std::move(outcome), 1}})} {}
  template <std::floating_point F>
    requires std::integral<T>
  explicit Dist(F) = delete;

  // There are no moves, which would leave an empty Dist behind.
  Dist(Dist const&) = default;
  Dist& operator=(Dist const&) = default;
  ~Dist() = default;

  /// From outcomes that are already distinct and in order. Those of weight zero are left out.
  static Dist from_sorted(std::vector<Weighted<T>> entries) { return Dist{make(std::move(entries))}; }

  [[nodiscard]] auto begin() const { return data_->entries.begin(); }
  [[nodiscard]] auto end() const { return data_->entries.end(); }
  [[nodiscard]] std::size_t size() const { return data_->entries.size(); }
  [[nodiscard]] BigInt const& total() const { return data_->total; }
  [[nodiscard]] bool is_certain() const { return size() == 1; }
  [[nodiscard]] T const& min() const { return data_->entries.front().outcome; }
  [[nodiscard]] T const& max() const { return data_->entries.back().outcome; }

  [[nodiscard]] Rational probability(T const& outcome) const {
    auto const found = std::partition_point(begin(), end(), [&](auto const& entry) { return entry.outcome < outcome; });
    return found == end() || outcome < found->outcome ? Rational{} : Rational{found->weight, total()};
  }

  /// Haskell's `fmap`.
  template <class F>
  [[nodiscard]] Dist<Result<F>> transform(F f) const {
    detail::Operation const operation;
    detail::Weights<Result<F>> result;
    for (auto const& [outcome, weight] : *this) result.add(std::invoke(f, outcome), weight);
    return result.finish();
  }

  /// Haskell's `>>=`: `f` says what happens next after each outcome.
  template <class F>
  [[nodiscard]] Result<F> and_then(F f) const {
    detail::Operation const operation;
    if (is_certain()) return std::invoke(f, min());
    Mixture<typename Result<F>::Outcome> result;
    for (auto const& [outcome, weight] : *this) result.add(std::invoke(f, outcome), weight, total());
    return result.finish();
  }

  /// Conditions on an event. An impossible one throws `std::domain_error`.
  template <std::predicate<T const&> F>
  [[nodiscard]] Dist given(F holds) const {
    detail::Operation const operation;
    detail::Weights<T> result;
    for (auto const& [outcome, weight] : *this) {
      if (std::invoke(holds, outcome)) result.add(outcome, weight);
    }
    return result.finish();
  }

  friend bool operator==(Dist const& a, Dist const& b) { return key_order(a, b) == 0; }

  /// An order for the keys of maps. It says nothing of which rolls higher, so it is not spelled `<`.
  friend std::strong_ordering key_order(Dist const& a, Dist const& b) {
    if (a.data_ == b.data_) return std::strong_ordering::equal;
    if (a.size() != b.size()) return a.size() <=> b.size();
    for (auto x = a.begin(), y = b.begin(); x != a.end(); ++x, ++y) {
      charge(11 + detail::words(x->weight));
      if (x->outcome < y->outcome) return std::strong_ordering::less;
      if (y->outcome < x->outcome) return std::strong_ordering::greater;
      if (int const order = cmp(x->weight, y->weight); order != 0) return order <=> 0;
    }
    return std::strong_ordering::equal;
  }

 private:
  struct Data {
    std::vector<Weighted<T>> entries;
    BigInt total;
    detail::Lease lease;
  };

  explicit Dist(std::shared_ptr<Data const> data) : data_{std::move(data)} {}

  static std::shared_ptr<Data const> make(std::vector<Weighted<T>> entries) {
    using namespace detail;
    std::erase_if(entries, [](auto const& entry) { return entry.weight == 0; });
    if (entries.empty()) throw std::domain_error{"no outcome is possible"};
    if (entries.size() == 1) entries.front().weight = 1;

    auto data = std::make_shared<Data>();
    double bytes = 128;
    for (auto const& [outcome, weight] : entries) {
      if (weight < 0) throw std::domain_error{"a weight cannot be negative"};
      data->total += weight;
      bytes += sizeof(T) + heap_bytes(outcome) + weight_bytes(words(weight));
    }
    data->lease.grow(bytes);
    charge(100 + bytes / 4);

    BigInt common = entries.back().weight;
    for (auto entry = entries.begin(); entry != entries.end() && common != 1; ++entry) {
      charge(gcd_cost(words(common), words(entry->weight)) / (entry - entries.begin() < 2 ? 1 : 6));
      common = gcd(common, entry->weight);
    }
    if (common != 1) {
      for (auto& entry : entries) divide_exactly(entry.weight, common);
      divide_exactly(data->total, common);
    }
    data->entries = std::move(entries);
    return data;
  }

  std::shared_ptr<Data const> data_;
};

template <class T>
Dist<T> certain(T outcome) {
  return Dist<T>{std::move(outcome)};
}

/// Each element is equally likely, so one that is there twice is twice as likely.
template <std::ranges::input_range R>
auto uniform(R&& outcomes) {
  detail::Operation const operation;
  detail::Weights<std::ranges::range_value_t<R>> result;
  BigInt const one = 1;
  for (auto const& outcome : outcomes) result.add(outcome, one);
  return result.finish();
}

template <class T>
Dist<T> uniform(std::initializer_list<T> outcomes) {
  return uniform(std::vector<T>{outcomes});
}

template <class T>
Dist<T> weighted(std::vector<Weighted<T>> const& entries) {
  detail::Operation const operation;
  detail::Weights<T> result;
  for (auto const& [outcome, weight] : entries) {
    if (weight < 0) throw std::domain_error{"a weight cannot be negative"};
    result.add(outcome, weight);
  }
  return result.finish();
}

/// Applies `f` to two independent outcomes.
template <class F, class A, class B>
auto combine(F f, Dist<A> const& a, Dist<B> const& b) {
  detail::Operation const operation;
  detail::Weights<std::remove_cvref_t<std::invoke_result_t<F&, A const&, B const&>>> result;
  for (auto const& x : a) {
    for (auto const& y : b) result.add(std::invoke(f, x.outcome, y.outcome), x.weight, y.weight);
  }
  return result.finish();
}

/// `n` independent outcomes, sorted: ten d10 make 92,378 such rolls, but 10^10 lists.
template <class T>
Dist<std::vector<T>> replicate(Int n, Dist<T> const& one) {
  if (n < 0) throw std::domain_error{"a count cannot be negative"};
  detail::Operation const operation;
  auto const with = [](std::vector<T> roll, T const& outcome) {
    roll.insert(std::upper_bound(roll.begin(), roll.end(), outcome), outcome);
    return roll;
  };
  auto rolls = certain(std::vector<T>{});
  for (Int i = 0; i < n; ++i) rolls = combine(with, rolls, one);
  return rolls;
}

template <class T>
Dist<T> subst(std::type_identity_t<T> const& from, std::type_identity_t<T> const& to, Dist<T> const& dist) {
  return dist.transform([&](T const& outcome) { return outcome == from ? to : outcome; });
}

template <class T, std::predicate<T const&> F>
Rational chance(Dist<T> const& dist, F holds) {
  charge(detail::real(dist.size()) * (10 + detail::words(dist.total())));
  BigInt favourable;
  for (auto const& [outcome, weight] : dist) {
    if (std::invoke(holds, outcome)) favourable += weight;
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
  charge(detail::real(dist.size()) * (40 + detail::words(dist.total())));
  BigInt sum;
  for (auto const& [outcome, weight] : dist) detail::add_product(sum, weight, big(outcome));
  return {sum, dist.total()};
}

template <std::integral T>
Rational variance(Dist<T> const& dist) {
  charge(detail::real(dist.size()) * (90 + 2 * detail::words(dist.total())));
  BigInt squares;
  for (auto const& [outcome, weight] : dist) detail::add_product(squares, weight, big(outcome) * big(outcome));
  Rational const centre = mean(dist);
  return Rational{squares, dist.total()} - centre * centre;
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

/// How many marks a weight gets in a chart: as many as it is, unless the greatest weight is more than the width.
std::size_t bar_length(BigInt const& weight, BigInt const& greatest, std::size_t width);

namespace detail {

std::string bare_chart(std::vector<Weighted<std::string>> const& rows);

}  // namespace detail
}  // namespace tabletop

template <class T, class Char>
struct fmt::is_range<tabletop::Dist<T>, Char> : std::false_type {};

/// One line for each outcome, with a bar of `#` as long as its weight.
template <class T>
struct fmt::formatter<tabletop::Dist<T>> {
  constexpr auto parse(format_parse_context& context) { return context.begin(); }

  auto format(tabletop::Dist<T> const& dist, format_context& context) const {
    std::vector<tabletop::Weighted<std::string>> rows;
    rows.reserve(dist.size());
    for (auto const& [outcome, weight] : dist) rows.push_back({fmt::format("{}", outcome), weight});
    return fmt::format_to(context.out(), "{}", tabletop::detail::bare_chart(rows));
  }
};
