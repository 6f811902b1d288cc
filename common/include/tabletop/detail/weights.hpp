// Collecting weighted outcomes on the way to a Dist: equal ones merge, and the budget pays.
#pragma once

#include <map>
#include <tabletop/detail/cost.hpp>
#include <vector>

namespace tabletop {

template <class T>
class Dist;

template <class T>
struct Weighted {
  T outcome;
  BigInt weight;
};

namespace detail {

template <class T>
class Weights {
 public:
  Weights() = default;
  Weights(Weights const&) = delete;
  Weights& operator=(Weights const&) = delete;
  ~Weights() = default;

  void add(T const& outcome, BigInt const& weight) {
    charge(10 + words(weight));
    slot(outcome, words(weight)) += weight;
  }

  void add(T const& outcome, BigInt const& weight, BigInt const& factor) {
    charge(multiply_cost(words(weight), words(factor)));
    add_product(slot(outcome, words(weight) + words(factor)), weight, factor);
  }

  void scale(BigInt const& factor) {
    charge(real(weights_.size()) * (20 + multiply_cost(widest_, words(factor))));
    double const before = widest_;
    widen(before + words(factor));
    double actual = 1;
    for (auto& [outcome, weight] : weights_) actual = std::max(actual, words(weight *= factor));
    widest_ = actual;
  }

  /// Leaves this empty.
  Dist<T> finish() {
    std::vector<Weighted<T>> entries;
    entries.reserve(weights_.size());
    while (!weights_.empty()) {
      auto node = weights_.extract(weights_.begin());
      entries.push_back({std::move(node.key()), std::move(node.mapped())});
    }
    last_ = weights_.end();
    lease_ = {};
    return Dist<T>::from_sorted(std::move(entries));
  }

 private:
  /// The lease covers every weight at the greatest size seen.
  void widen(double size) {
    widest_ = std::max(widest_, size);
    if (size <= leased_words_) return;
    lease_.grow(8 * (size - leased_words_) * real(weights_.size()));
    leased_words_ = size;
  }

  BigInt& slot(T const& outcome, double size) {
    widen(size);
    charge(lookup_cost(weights_.size()) / 8);
    // Outcomes mostly come in order, so the last one and its neighbour are worth a look before a search.
    if (last_ != weights_.end() && last_->first < outcome) ++last_;
    if (last_ != weights_.end() && !(last_->first < outcome) && !(outcome < last_->first)) return last_->second;

    double const bytes = heap_bytes(outcome);
    charge(lookup_cost(weights_.size()) + 3 * bytes);
    std::size_t const before = weights_.size();
    last_ = weights_.try_emplace(last_, outcome);
    if (weights_.size() > before) {
      check_outcomes(real(weights_.size()));
      lease_.grow(48 + sizeof(T) + bytes + weight_bytes(leased_words_));
      charge(60 + 4 * size);
    }
    return last_->second;
  }

  std::map<T, BigInt> weights_;
  typename std::map<T, BigInt>::iterator last_ = weights_.end();
  double widest_ = 1;
  double leased_words_ = 1;
  Lease lease_;
};

}  // namespace detail

/// Builds a distribution from cases, each with its share of the chance. This is the sum behind `and_then`.
template <class T>
class Mixture {
 public:
  void add(T const& outcome, BigInt const& weight, BigInt const& total) {
    weights_.add(outcome, weight, factor_for(total));
  }

  void add(Dist<T> const& outcomes, BigInt const& weight, BigInt const& total) {
    BigInt const factor = detail::times(weight, factor_for(detail::times(total, outcomes.total())));
    for (auto const& entry : outcomes) weights_.add(entry.outcome, entry.weight, factor);
  }

  /// Shares that do not add up to 1 are taken in proportion. A negative share takes back what another gave.
  Dist<T> finish() { return weights_.finish(); }

 private:
  /// What brings a weight over this total to the common one, which grows to the least common multiple if it must.
  BigInt const& factor_for(BigInt const& total) {
    using namespace detail;
    if (total <= 0) throw std::domain_error{"a share's total must be positive"};
    if (total == last_total_) return factor_;
    charge(100 + 3 * multiply_cost(words(common_), words(total)));
    if (mpz_divisible_p(common_.get_mpz_t(), total.get_mpz_t()) == 0) {
      charge(gcd_cost(words(common_), words(total)));
      BigInt const missing = total / gcd(common_, total);
      weights_.scale(missing);
      common_ *= missing;
    }
    last_total_ = total;
    factor_ = common_;
    divide_exactly(factor_, total);
    return factor_;
  }

  detail::Weights<T> weights_;
  BigInt common_ = 1;
  BigInt last_total_ = 1;
  BigInt factor_ = 1;
};

}  // namespace tabletop
