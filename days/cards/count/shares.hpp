// Weights for things that are numbered from 0, such as the positions that follow one position.
#pragma once

#include <tabletop/cost.hpp>
#include <tabletop/dist.hpp>

namespace cards {

/// It keeps its memory from one use to the next.
class Shares {
 public:
  /// The caller must add something to it.
  tabletop::BigInt& operator[](tabletop::Int number) {
    auto const place = static_cast<std::size_t>(number);
    if (place >= weights_.size()) weights_.resize(place + 1);
    if (weights_[place] == 0) used_.push_back(place);
    return weights_[place];
  }

  void scale(tabletop::Int factor) {
    for (std::size_t const place : used_) weights_[place] *= factor;
    if (!used_.empty()) tabletop::cost::scan(used_.size() * (4 + mpz_size(weights_[used_.back()].get_mpz_t())));
  }

  /// Leaves this empty.
  tabletop::Dist<tabletop::Int> finish() {
    tabletop::cost::allocate(1 + used_.size());
    std::ranges::sort(used_);
    std::vector<tabletop::Weighted<tabletop::Int>> entries;
    entries.reserve(used_.size());
    for (std::size_t const place : used_) entries.push_back({static_cast<tabletop::Int>(place), std::exchange(weights_[place], {})});
    used_.clear();
    return tabletop::Dist<tabletop::Int>::from_sorted(std::move(entries));
  }

 private:
  std::vector<tabletop::BigInt> weights_;
  std::vector<std::size_t> used_;
};

}  // namespace cards
