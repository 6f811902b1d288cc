// Collecting weighted outcomes on the way to a Dist: equal ones merge, and the budget pays.
#pragma once

#include <map>
#include <tabletop/dist/order.hpp>
#include <tabletop/dist/weighted.hpp>
#include <tabletop/numbers/arithmetic.hpp>
#include <vector>

namespace tabletop::detail {

template <class T>
class Weights {
 public:
  Weights() = default;
  Weights(Weights const&) = delete;
  Weights& operator=(Weights const&) = delete;
  ~Weights() = default;

  void add(T const& outcome, BigInt const& weight) {
    charge(price::add(words(weight)));
    slot(outcome, words(weight)) += weight;
  }

  void add(T const& outcome, BigInt const& weight, BigInt const& factor) {
    charge(price::multiply(words(weight), words(factor)));
    add_product(slot(outcome, words(weight) + words(factor)), weight, factor);
  }

  void scale(BigInt const& factor) {
    charge(real(weights_.size()) * (price::neighbour(weights_.size()) + price::new_product(widest_, words(factor))));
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
    return Dist<T>::from_sorted(std::move(entries));
  }

 private:
  BigInt& slot(T const& outcome, double size) {
    widest_ = std::max(widest_, size);
    charge(price::neighbour(weights_.size()));
    Order<T> const in_order;
    // Outcomes mostly come in order, so the last one and its neighbour are worth a look before a search.
    if (last_ != weights_.end() && in_order(last_->first, outcome)) ++last_;
    if (last_ != weights_.end() && !in_order(last_->first, outcome) && !in_order(outcome, last_->first)) {
      return last_->second;
    }

    double const bytes = heap_bytes(outcome);
    charge(price::find_outcome(weights_.size(), bytes));
    std::size_t const before = weights_.size();
    last_ = weights_.try_emplace(last_, outcome);
    if (weights_.size() > before) {
      check_outcomes(real(weights_.size()));
      charge(price::new_number(size));
    }
    return last_->second;
  }

  std::map<T, BigInt, Order<T>> weights_;
  typename std::map<T, BigInt, Order<T>>::iterator last_ = weights_.end();
  double widest_ = 1;  // in words
};

/// The weights of one operation's result. While it lives, the whole operation shares one budget.
template <class T>
class Builder : private Operation, public Weights<T> {};

}  // namespace tabletop::detail
