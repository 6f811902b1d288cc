// What the kernels that go down the faces of two pools have in common.
#pragma once

#include <array>

#include "pool_kernels.hpp"

namespace tabletop::detail {

/// The faces of either die, from the highest.
std::vector<Int> faces_of_either(DieRoll const& a, DieRoll const& b);

/// For so many like dice, the weight of each number of them showing a face.
class FaceWays {
 public:
  FaceWays(Int count, DieRoll const& die) : count_{count}, die_{die} {}

  /// Faces come from the highest.
  void visit(Int face);

  /// By how many more show the face, where so many have shown higher ones.
  [[nodiscard]] std::vector<BigInt> const& after(std::size_t used) const { return ways_[used]; }

 private:
  Int count_;
  DieRoll die_;
  BigInt weight_ = -1;  // that the table is for, since a fair die needs only one
  std::vector<std::vector<BigInt>> ways_;
};

/// A polynomial for each number of dice that each of two pools has used.
class UsedTable {
 public:
  using Pair = std::array<std::size_t, 2>;

  UsedTable(Pair counts, double slot_words);

  Packed& operator[](Pair used) { return cells_[used[0] * (counts_[1] + 1) + used[1]]; }

  /// Calls `visit(used, polynomial)` for those that are not empty, and empties them, so that the table can serve again.
  template <class Visit>
  void drain(Visit visit) {
    for (std::size_t a = 0; a <= counts_[0]; ++a) {
      for (std::size_t b = 0; b <= counts_[1]; ++b) {
        Packed& cell = (*this)[{a, b}];
        if (!cell.empty()) visit(Pair{a, b}, std::as_const(cell));
        cell.reset();
      }
    }
  }

 private:
  Pair counts_;
  std::vector<Packed> cells_;
};

}  // namespace tabletop::detail
