// What a Dist holds: a list of weighted outcomes in lowest terms, which pays for its own work.
#pragma once

#include <tabletop/dist/order.hpp>
#include <tabletop/dist/weighted.hpp>
#include <tabletop/numbers/arithmetic.hpp>
#include <vector>

namespace tabletop::detail {

template <class T>
class Entries {
 public:
  /// The outcomes are distinct and in order. Those of weight zero are left out.
  explicit Entries(std::vector<Weighted<T>> entries) : list_{std::move(entries)} {
    std::erase_if(list_, [](auto const& entry) { return entry.weight == 0; });
    if (list_.empty()) throw std::domain_error{"no outcome is possible"};
    if (list_.size() == 1 && list_.front().weight > 0) list_.front().weight = 1;

    double bytes = 128;
    for (auto const& [outcome, weight] : list_) {
      if (weight < 0) throw std::domain_error{"a weight cannot be negative"};
      total_ += weight;
      bytes += sizeof(T) + heap_bytes(outcome) + bytes_of_weight(words(weight));
    }
    charge(price::new_dist(bytes));
    remove_common_factor();
  }

  [[nodiscard]] std::vector<Weighted<T>> const& list() const { return list_; }
  [[nodiscard]] BigInt const& total() const { return total_; }

  [[nodiscard]] std::strong_ordering compare(Entries const& other) const {
    if (this == &other) return std::strong_ordering::equal;
    if (list_.size() != other.list_.size()) return list_.size() <=> other.list_.size();
    for (auto x = list_.begin(), y = other.list_.begin(); x != list_.end(); ++x, ++y) {
      charge(price::add(words(x->weight)));
      if (detail::before(x->outcome, y->outcome)) return std::strong_ordering::less;
      if (detail::before(y->outcome, x->outcome)) return std::strong_ordering::greater;
      if (int const order = cmp(x->weight, y->weight); order != 0) return order <=> 0;
    }
    return std::strong_ordering::equal;
  }

 private:
  void remove_common_factor() {
    BigInt common = part_shared_with(list_.back().weight, total_);
    for (std::size_t i = 0; i < list_.size() && common != 1; ++i) {
      charge((i < 2 ? price::gcd : price::further_gcd)(words(common), words(list_[i].weight)));
      common = gcd(common, list_[i].weight);
    }
    if (common == 1) return;
    for (auto& entry : list_) divide_exactly(entry.weight, common);
    divide_exactly(total_, common);
  }

  std::vector<Weighted<T>> list_;
  BigInt total_;
};

}  // namespace tabletop::detail
