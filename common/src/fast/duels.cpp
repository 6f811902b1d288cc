// Go down the faces, and let A and B be how many dice of each pool have come so far. The pair in place i is won just
// when, after some face, B < i <= A. So if A is 3 and B is 1 after the sixes, the second and third pairs are won.
//
// At each face the pool that is behind takes its dice first. Its earlier count then no longer matters, so the two pools
// can move one after the other with nothing more to remember than A, B and the score.
#include "duels.hpp"

#include <array>
#include <set>

namespace tabletop::detail {
namespace {

/// One pool's part in a duel.
struct Side {
  Int count;
  DieRoll const* die;

  /// `ways[used][more]` is the weight of so many more dice showing this face.
  [[nodiscard]] std::vector<std::vector<BigInt>> ways_at(Int face) const {
    auto const found = std::ranges::lower_bound(*die, face, {}, &Weighted<Int>::outcome);
    BigInt const weight = found != die->end() && found->outcome == face ? found->weight : 0;
    std::vector<std::vector<BigInt>> ways(static_cast<std::size_t>(count) + 1);
    for (Int left = 0; left <= count; ++left) {
      auto& row = ways[static_cast<std::size_t>(count - left)];
      row.emplace_back(1);
      for (Int more = 0; more < left && weight != 0; ++more) {
        next_binomial(row.emplace_back(times(row.back(), weight)), left, more);
      }
      if (face == die->min()) std::fill(row.begin(), row.end() - 1, 0);  // no die is left for later
    }
    return ways;
  }
};

/// The weights for each A and B, by the pairs that each pool has won.
class Scores {
 public:
  using Pair = std::array<std::size_t, 2>;

  Scores(Pair counts, double size) : counts_{counts}, pairs_{std::min(counts[0], counts[1])}, size_{size} {
    double const cells = (real(counts[0]) + 1) * (real(counts[1]) + 1);
    lease_.grow(cells * sizeof(std::vector<BigInt>));
    charge(10 * cells);
    cells_.resize(static_cast<std::size_t>(cells));
  }

  [[nodiscard]] std::vector<BigInt> const& at(Pair used) const { return cells_[used[0] * (counts_[1] + 1) + used[1]]; }
  [[nodiscard]] std::size_t place_of(Pair won) const { return won[0] * (pairs_ + 1) + won[1]; }

  /// Adds a cell of another table, times a factor, with so many more pairs won.
  void add(Pair used, std::vector<BigInt> const& from, BigInt const& factor, Pair won) {
    if (factor == 0) return;
    auto& to = cells_[used[0] * (counts_[1] + 1) + used[1]];
    std::size_t const shift = place_of(won);
    if (to.size() < from.size() + shift) {
      lease_.grow(real(from.size() + shift - to.size()) * (sizeof(BigInt) + space::weight(size_) / 2));
      to.resize(from.size() + shift);
    }
    double products = 0;
    for (std::size_t place = 0; place < from.size(); ++place) {
      if (sgn(from[place]) == 0) continue;
      add_product(to[place + shift], from[place], factor);
      ++products;
    }
    charge(20 + 2 * real(from.size()) + products * price::multiply(size_, words(factor)));
  }

  template <class Visit>
  void for_each(Visit visit) const {
    for (std::size_t a = 0; a <= counts_[0]; ++a) {
      for (std::size_t b = 0; b <= counts_[1]; ++b) {
        if (!at({a, b}).empty()) visit(Pair{a, b}, at({a, b}));
      }
    }
  }

  /// How many pairs lie beyond `from`, up to `to`.
  [[nodiscard]] std::size_t pairs_between(std::size_t from, std::size_t to) const {
    return std::min(std::max(from, to), pairs_) - std::min(from, pairs_);
  }

 private:
  Pair counts_;
  std::size_t pairs_;
  double size_;
  std::vector<std::vector<BigInt>> cells_;
  Lease lease_;
};

}  // namespace

Dist<std::pair<Int, Int>> dense_duel(Int count_a, DieRoll const& die_a, Int count_b, DieRoll const& die_b) {
  using Pair = Scores::Pair;
  Pair const counts{static_cast<std::size_t>(count_a), static_cast<std::size_t>(count_b)};
  if (count_a == 0 || count_b == 0) return certain(std::pair<Int, Int>{});
  double const size = words_of_power(die_a.total(), count_a) + words_of_power(die_b.total(), count_b) - 1;
  charge(price::allocate * real(die_a.size() + die_b.size()));
  Lease const tables{(real(count_a) * real(count_a) + real(count_b) * real(count_b)) * space::weight(size) / 2};
  std::set<Int, std::greater<>> faces;
  for (auto const* die : {&die_a, &die_b}) {
    for (auto const& face : *die) faces.insert(face.outcome);
  }

  Scores scores{counts, size};
  scores.add({0, 0}, {1}, 1, {0, 0});
  for (Int const face : faces) {
    std::array const ways{Side{count_a, &die_a}.ways_at(face), Side{count_b, &die_b}.ways_at(face)};
    Scores next{counts, size};
    for (std::size_t const ahead : {0U, 1U}) {
      std::size_t const behind = 1 - ahead;
      Scores halfway{counts, size};
      scores.for_each([&](Pair used, auto const& cell) {
        if ((used[0] >= used[1]) != (ahead == 0)) return;
        for (BigInt const& factor : ways.at(behind)[used.at(behind)]) {
          halfway.add(used, cell, factor, {0, 0});
          ++used.at(behind);
        }
      });
      halfway.for_each([&](Pair used, auto const& cell) {
        std::size_t const settled = std::max(used[0], used[1]);
        for (BigInt const& factor : ways.at(ahead)[used.at(ahead)]) {
          Pair won{};
          won.at(ahead) = next.pairs_between(settled, used.at(ahead));
          won.at(behind) = next.pairs_between(used.at(ahead), used.at(behind));
          next.add(used, cell, factor, won);
          ++used.at(ahead);
        }
      });
    }
    scores = std::move(next);
  }

  std::vector<Weighted<std::pair<Int, Int>>> result;
  Int const row = std::min(count_a, count_b) + 1;
  for (Int place = 0; BigInt const& weight : scores.at(counts)) {
    result.push_back({{place / row, place % row}, weight});
    ++place;
  }
  return Dist<std::pair<Int, Int>>::from_sorted(std::move(result));
}

}  // namespace tabletop::detail
