#include "puzzle.hpp"

#include <range/v3/algorithm/count_if.hpp>
#include <tabletop/pool.hpp>

namespace dice {

using namespace tabletop;

DieRoll successes(Int target, Int dice, bool specialised) {
  using Dice = std::vector<Int>;
  auto const count = [](Dice const& roll, Condition condition) -> Int { return ranges::count_if(roll, condition); };

  return replicate(dice, d10).and_then([&](Dice const& first) {
    return replicate(specialised ? count(first, exactly(10)) : 0, d10).transform([&](Dice const& extra) {
      return count(first, at_least(target)) + count(extra, at_least(target)) - count(first, exactly(1));
    });
  });
}

DieRoll successes_by_pools(Int target, Int dice, bool specialised) {
  return and_then(Pool{dice, d10}, [&](Pool const& first) {
    return (specialised ? count(first, exactly(10)) : DieRoll{0}).and_then([&](Int tens) {
      return count(Pool::join({first, Pool{tens, d10}}), at_least(target)) - count(first, exactly(1));
    });
  });
}

}  // namespace dice
