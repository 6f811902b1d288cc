// Go down the faces, and let A and B be how many dice of each pool have come so far. The pair in place i is won just
// when, after some face, B < i <= A. So if A is 3 and B is 1 after the sixes, the second and third pairs are won.
//
// At each face the pool that is behind takes its dice first. Its earlier count then no longer matters, so the two pools
// can move one after the other with nothing more to remember than A, B and the score.
#include "face_ways.hpp"

namespace tabletop::detail {

Dist<std::pair<Int, Int>> dense_duel(Int count_a, DieRoll const& die_a, Int count_b, DieRoll const& die_b,
                                     bool with_losses) {
  using Pair = UsedTable::Pair;
  if (count_a == 0 || count_b == 0) return certain(std::pair<Int, Int>{});
  Pair const counts{static_cast<std::size_t>(count_a), static_cast<std::size_t>(count_b)};
  std::size_t const pairs = std::min(counts[0], counts[1]);
  auto const pairs_between = [&](std::size_t from, std::size_t to) {
    return std::min(std::max(from, to), pairs) - std::min(from, pairs);
  };
  double const slot = words(times(power(die_a.total(), count_a), power(die_b.total(), count_b)));

  // A score is a power of x, whose two digits are the pairs that each pool has won.
  std::size_t const base = with_losses ? pairs + 1 : 1;
  std::array ways{FaceWays{count_a, die_a}, FaceWays{count_b, die_b}};
  UsedTable scores{counts, slot};
  scores[{0, 0}].add(0, BigInt{1});
  std::array halfway{UsedTable{counts, slot}, UsedTable{counts, slot}};  // by the pool that is ahead
  for (Int const face : faces_of_either(die_a, die_b)) {
    for (FaceWays& side : ways) side.visit(face);
    scores.drain([&](Pair used, Packed const& cell) {
      std::size_t const behind = used[0] >= used[1] ? 1 : 0;
      for (BigInt const& factor : ways.at(behind).after(used.at(behind))) {
        halfway.at(1 - behind)[used].add(0, cell, factor);
        ++used.at(behind);
      }
    });
    for (std::size_t const ahead : {0U, 1U}) {
      std::size_t const behind = 1 - ahead;
      halfway.at(ahead).drain([&](Pair used, Packed const& cell) {
        std::size_t const settled = std::max(used[0], used[1]);
        for (BigInt const& factor : ways.at(ahead).after(used.at(ahead))) {
          Pair won{};
          won.at(ahead) = pairs_between(settled, used.at(ahead));
          won.at(behind) = pairs_between(used.at(ahead), used.at(behind));
          scores[used].add(won[0] * base + (with_losses ? won[1] : 0), cell, factor);
          ++used.at(ahead);
        }
      });
    }
  }

  std::vector<Weighted<std::pair<Int, Int>>> result;
  auto const row = static_cast<Int>(base);
  for (Int place = 0; BigInt const& weight : scores[counts].unpack()) {
    result.push_back({{place / row, place % row}, weight});
    ++place;
  }
  return Dist<std::pair<Int, Int>>::from_sorted(std::move(result));
}

}  // namespace tabletop::detail
