// Rules that look at several pools together, at one face after another, or at the parts of a roll. Those that go face
// by face take time that is polynomial in the number of dice.
#pragma once

#include <tabletop/pool.hpp>

namespace tabletop {

/// Folds over one roll of each pool. `step(state, face, counts)` gives the next state, and is called for each face that
/// shows in any pool, from the highest down. `counts[i]` is how many dice of `pools[i]` show it.
template <class Start, class Step, class State = detail::SteppedState<Start const&, Step, Int, std::span<Int const>>>
Dist<State> fold_down(std::vector<Pool> const& pools, Start const& initial, Step step) {
  return detail::fold_pools<State>(pools, true, initial, std::move(step));
}

/// As `fold_down`, but from the lowest face up.
template <class Start, class Step, class State = detail::SteppedState<Start const&, Step, Int, std::span<Int const>>>
Dist<State> fold_up(std::vector<Pool> const& pools, Start const& initial, Step step) {
  return detail::fold_pools<State>(pools, false, initial, std::move(step));
}

/// The dice of `a`, less one equal die for each die of `b`. Among equal dice, the earlier ones stay.
Pool without(Pool const& a, Pool const& b);

struct Duel {
  Int won = 0, lost = 0, tied = 0;

  auto operator<=>(Duel const&) const = default;
};

/// Sorts both pools from the highest and pairs them off, as far as the smaller goes. It counts the pairs for `a`.
Dist<Duel> duel(Pool const& a, Pool const& b);

DieRoll count_dice(Pool const& pool);

enum class Gather : std::uint8_t { Sum, Max, Min };

/// `term(face, counts)` is what one face is worth, given how many dice of each pool show it, which may be none. Each
/// term is rolled on its own.
using FaceTerm = std::function<DieRoll(Int face, std::span<Int const> counts)>;

/// The sum, the highest or the lowest of the terms of these faces, of which there must be one.
DieRoll gather_faces(Gather how, std::vector<Pool> const& pools, std::span<Int const> faces, FaceTerm const& term);

/// Whether all its dice have been rolled, so that every question about it has a certain answer.
bool is_rolled(Pool const& pool);

/// Whether any of its dice are those of a `Roll`, and so last only as long as its present case.
bool has_dice_of_case(Pool const& pool);

/// The dice of a case, in a form that lasts and that is equal for equal rolls. This lists them one by one.
Pool listed(Pool const& pool);

/// Each face of some dice that have been rolled, from the highest, with how many show it.
std::vector<std::pair<Int, Int>> faces_shown(Pool const& pool);
/// Roughly how many cases `listed` would split the present cases of its Rolls into.
double cases_to_list(Pool const& pool);

/// Every distinct part of dice that have been rolled: by size from none to all, and then with the highest dice first.
std::vector<Pool> subsets(Pool const& pool);

}  // namespace tabletop
