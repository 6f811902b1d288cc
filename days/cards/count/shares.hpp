// Weights for things that are numbered from 0, such as the positions that follow one position.
#pragma once

#include <tabletop/cost.hpp>
#include <tabletop/dist.hpp>

namespace cards {

/// It keeps its memory from one use to the next.
class Shares {
 public:
  /// Both must be above 0.
  void add(tabletop::Int number, tabletop::BigInt const& weight, tabletop::Int factor) {
    auto const place = static_cast<std::size_t>(number);
    if (place >= weights_.size()) weights_.resize(place + 1);
    if (weights_[place] == 0) used_.push_back(place);
    mpz_addmul_ui(weights_[place].get_mpz_t(), weight.get_mpz_t(), static_cast<std::uint64_t>(factor));
  }

  void scale(tabletop::Int factor) {
    if (factor == 1) return;
    for (std::size_t const place : used_) weights_[place] *= static_cast<long>(factor);
    if (!used_.empty()) tabletop::cost::scan(used_.size() * (4 + mpz_size(weights_[used_.back()].get_mpz_t())));
  }

  /// Leaves this empty.
  tabletop::Dist<tabletop::Int> finish() {
    tabletop::cost::allocate(1 + used_.size());
    std::ranges::sort(used_);
    std::vector<tabletop::Weighted<tabletop::Int>> entries;
    entries.reserve(used_.size());
    for (std::size_t const place : used_) {
      entries.push_back({static_cast<tabletop::Int>(place), std::exchange(weights_[place], {})});
    }
    used_.clear();
    return tabletop::Dist<tabletop::Int>::from_sorted(std::move(entries));
  }

 private:
  std::vector<tabletop::BigInt> weights_;
  std::vector<std::size_t> used_;
};

}  // namespace cards
