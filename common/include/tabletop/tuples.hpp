// Rolls whose outcome is several numbers, such as the successes and the advantages of a die with symbols.
#pragma once

#include <tabletop/dice.hpp>

namespace tabletop {

/// All the outcomes of one roll have the same number of places.
using TupleRoll = Dist<std::vector<Int>>;

// These work place by place. Tuples of different sizes throw `std::domain_error`.
TupleRoll operator+(TupleRoll const& a, TupleRoll const& b);
TupleRoll operator-(TupleRoll const& a);

/// Rolls `count`, then sums that many rolls of `die`. A negative count negates the sum.
TupleRoll roll_n(DieRoll const& count, TupleRoll const& die);

}  // namespace tabletop
