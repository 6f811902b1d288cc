// This is the walk over the faces, with all the sums for one number of used dice as one polynomial.
#include "face_ways.hpp"

namespace tabletop::detail {
namespace {

using Pair = UsedTable::Pair;

/// The worths of one face, less the least of them, by how many dice of each pool show it.
struct Shifts {
  Int least;
  std::vector<std::size_t> list;

  bool operator==(Shifts const&) const = default;
};

std::optional<Shifts> shifts_of(Int face, Pair most, FaceWorth const& worth) {
  std::vector<Int> worths;
  for (std::size_t a = 0; a <= most[0]; ++a) {
    charge(price::visit * real(most[1] + 1));
    for (std::size_t b = 0; b <= most[1]; ++b) {
      auto const one = worth(face, static_cast<Int>(a), static_cast<Int>(b));
      if (!one) return std::nullopt;
      worths.push_back(*one);
    }
  }
  auto const [least, greatest] = std::ranges::minmax(worths);
  if (distance(least, greatest) > 12 * (most[0] + most[1])) return std::nullopt;
  Shifts shifts{least, std::vector<std::size_t>(worths.size())};
  std::ranges::transform(worths, shifts.list.begin(), [low = least](Int one) { return distance(low, one); });
  return shifts;
}

/// The shifts that all the faces have, if they do, and if a face is worth the least where no die shows it.
std::optional<Shifts> common_shifts(DieRoll const& die, Pair counts, FaceWorth const& worth) {
  auto shifts = shifts_of(die.max(), counts, worth);
  auto const is_alike = [&](auto const& face) { return shifts_of(face.outcome, counts, worth) == shifts; };
  return shifts && shifts->list.front() == 0 && std::ranges::all_of(die, is_alike) ? shifts : std::nullopt;
}

/// For a fair die whose faces are all alike, the work need not grow with the number of sides.
///
/// Give the die one side more, and count in two ways the rolls in which the first die shows an old side. Set aside the
/// dice that show the new side, or else those that match the first die. Either way the rest are a roll of as many sides
/// as before. Only the first way can set aside no dice at all, so the sums for all the dice follow from those for
/// fewer.
Polynomial sums_for_alike_faces(Pair counts, Int sides, Shifts const& shifts) {
  double const slot = words_of_power(big(sides + 1), static_cast<Int>(counts[0] + counts[1]) + 1);
  auto const most = static_cast<Int>(std::max(counts[0], counts[1]));
  FaceWays pascal{most, d(2)};
  pascal.visit(2);
  auto const choose_from = [&](std::size_t n) -> auto& { return pascal.after(static_cast<std::size_t>(most) - n); };

  UsedTable sums{counts, slot};
  sums[{0, 0}].add(0, BigInt{1});
  Packed part{slot};
  Packed excess{slot};
  BigInt factor;
  for (std::size_t cell = 1; cell < (counts[0] + 1) * (counts[1] + 1); ++cell) {
    Pair const used{cell / (counts[1] + 1), cell % (counts[1] + 1)};
    std::size_t const first = used[0] > 0 ? 0 : 1;  // the pool that has the first die
    auto const& of_rest = choose_from(used.at(first) - 1);
    auto const& of_other = choose_from(used.at(1 - first));
    excess.reset();
    for (std::size_t own = 0; own <= used.at(first); ++own) {
      part.reset();
      for (std::size_t other = own == 0 ? 1 : 0; other < of_other.size(); ++other) {
        Pair const aside = first == 0 ? Pair{own, other} : Pair{other, own};
        part.add(shifts.list[aside[0] * (counts[1] + 1) + aside[1]], sums[{used[0] - aside[0], used[1] - aside[1]}],
                 of_other[other]);
      }
      charge(price::multiply(slot, 1));
      factor = own > 0 ? BigInt{of_rest[own - 1] * big(sides)} : 0;
      if (own < of_rest.size()) factor -= of_rest[own];
      (factor > 0 ? sums[used] : excess).add(0, part, abs(factor));
    }
    sums[used].subtract(excess);
  }
  return sums[counts].unpack();
}

DieRoll roll_from(Int lowest, Polynomial weights) {
  checked_add(lowest, std::ssize(weights) - 1);
  return to_roll(std::move(weights), lowest, 1);
}

}  // namespace

std::optional<DieRoll> dense_face_sum(Int count_a, DieRoll const& die_a, Int count_b, DieRoll const& die_b,
                                      FaceWorth const& worth) {
  if (die_a.is_certain() || die_b.is_certain()) return std::nullopt;  // only one count could come up
  Pair const counts{static_cast<std::size_t>(count_a), static_cast<std::size_t>(count_b)};
  bool const are_fair = is_fair(die_a) && die_a.size() > 2 && die_a == die_b;
  if (auto const shifts = are_fair ? common_shifts(die_a, counts, worth) : std::nullopt) {
    Int const sides = std::ssize(die_a);
    return roll_from(checked_multiply(shifts->least, sides), sums_for_alike_faces(counts, sides, *shifts));
  }

  double const slot = words(times(power(die_a.total(), count_a), power(die_b.total(), count_b)));
  std::array ways{FaceWays{count_a, die_a}, FaceWays{count_b, die_b}};
  UsedTable sums{counts, slot};
  sums[{0, 0}].add(0, BigInt{1});
  Int lowest = 0;
  UsedTable next{counts, slot};
  Packed scaled{slot};
  for (Int const face : faces_of_either(die_a, die_b)) {
    for (FaceWays& side : ways) side.visit(face);
    Pair const most{ways[0].after(0).size() - 1, ways[1].after(0).size() - 1};
    auto const shifts = shifts_of(face, most, worth);
    if (!shifts) return std::nullopt;
    lowest = checked_add(lowest, shifts->least);
    sums.drain([&](Pair used, Packed const& cell) {
      auto const& ways_a = ways[0].after(used[0]);
      auto const& ways_b = ways[1].after(used[1]);
      charge(price::scan * real(ways_a.size() * ways_b.size()));
      for (std::size_t b = 0; b < ways_b.size(); ++b) {
        scaled.reset();
        scaled.add(0, cell, ways_b[b]);
        for (std::size_t a = 0; a < ways_a.size() && !scaled.empty(); ++a) {
          next[{used[0] + a, used[1] + b}].add(shifts->list[a * (most[1] + 1) + b], scaled, ways_a[a]);
        }
      }
    });
    std::swap(sums, next);
  }
  return roll_from(lowest, sums[counts].unpack());
}

}  // namespace tabletop::detail
