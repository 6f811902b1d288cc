#include "face_ways.hpp"

#include <set>

namespace tabletop::detail {

std::vector<Int> faces_of_either(DieRoll const& a, DieRoll const& b) {
  charge(price::allocate * real(a.size() + b.size()));
  std::set<Int> faces;
  for (auto const* die : {&a, &b}) {
    for (auto const& face : *die) faces.insert(face.outcome);
  }
  return {faces.rbegin(), faces.rend()};
}

void FaceWays::visit(Int face) {
  auto const found = std::ranges::lower_bound(die_, face, {}, &Weighted<Int>::outcome);
  BigInt const weight = found != die_.end() && found->outcome == face ? found->weight : 0;
  if (weight != weight_) {
    check_room(real(count_) * real(count_) / 2 *
               bytes_of_weight((real(count_) / 64 + words_of_power(weight, count_)) / 2));
    ways_.assign(static_cast<std::size_t>(count_) + 1, {1});
    charge(price::allocate * real(count_));
    for (Int left = 0; left <= count_ && weight != 0; ++left) {
      auto& row = ways_[static_cast<std::size_t>(count_ - left)];
      row.reserve(static_cast<std::size_t>(left) + 1);
      for (Int more = 0; more < left; ++more) {
        charge(price::new_number(words(row.back())));
        next_binomial(row.emplace_back(times(row.back(), weight)), left, more);
      }
    }
  }
  weight_ = weight;
  if (face != die_.min()) return;
  for (auto& row : ways_) std::fill(row.begin(), row.end() - 1, 0);  // no die is left for later
}

UsedTable::UsedTable(Pair counts, double slot_words) : counts_{counts} {
  double const cells = (real(counts[0]) + 1) * (real(counts[1]) + 1);
  check_room(cells * sizeof(Packed));
  charge(30 * cells);
  cells_.reserve(static_cast<std::size_t>(cells));
  while (real(cells_.size()) < cells) cells_.emplace_back(slot_words);
}

}  // namespace tabletop::detail
