// A distribution built from cases, for when they do not come from the outcomes of another one.
#pragma once

#include <tabletop/dist/builder.hpp>

namespace tabletop {

/// Each case has a share of the chance, `weight / total`. This is the sum behind `and_then`.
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

  template <class Case, class W, class N>
    requires detail::AnyFloating<W, N>
  void add(Case const&, W, N) = delete;

  /// Shares that do not add up to 1 are taken in proportion. A negative share takes back what another gave.
  Dist<T> finish() { return weights_.finish(); }

 private:
  /// What brings a weight over this total to the common one, which grows to the least common multiple if it must.
  BigInt const& factor_for(BigInt const& total) {
    if (total <= 0) throw std::domain_error{"a share's total must be positive"};
    if (total == last_total_) return factor_;
    if (BigInt const missing = detail::extend_multiple(common_, total); missing != 1) weights_.scale(missing);
    last_total_ = total;
    factor_ = common_;
    detail::divide_exactly(factor_, total);
    return factor_;
  }

  detail::Weights<T> weights_;
  BigInt common_ = 1;
  BigInt last_total_ = 1;
  BigInt factor_ = 1;
};

}  // namespace tabletop
