// A sum with a term for each face, for one or two pools of like dice.
#pragma once

#include <optional>
#include <tabletop/dice.hpp>

namespace tabletop::detail {

/// What a face is worth where so many dice of each pool show it, or nothing if that is not a certain number.
using FaceWorth = std::function<std::optional<Int>(Int face, Int in_a, Int in_b)>;

/// Over the faces of either die. The second pool may have no dice. It gives nothing if some worth does, or if the
/// worths are too far apart.
std::optional<DieRoll> dense_face_sum(Int count_a, DieRoll const& die_a, Int count_b, DieRoll const& die_b,
                                      FaceWorth const& worth);

}  // namespace tabletop::detail
