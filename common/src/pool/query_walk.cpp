// Any questions about some dice, by going through their faces once.
#include <boost/container/small_vector.hpp>

#include <set>

#include "pool_kernels.hpp"
#include "pool_node.hpp"
#include "query.hpp"

namespace tabletop::detail {
namespace {

/// How far one measure has got.
struct Progress {
  Int answer = 0;
  Int on_face = 0;        // dice that show the present face; a run needs to know only whether there is one
  Int run = 0, last = 0;  // faces in a row, and the last of them
  auto operator<=>(Progress const&) const = default;

  void add(PoolQuery const& what, Int face, Int count) {
    if (what.of == PoolQuery::Of::Score) {
      answer = checked_add(answer, checked_multiply(count, what.score(face)));
    } else if (what.of != PoolQuery::Of::LongestRun) {
      on_face += count;
      if (what.of == PoolQuery::Of::LargestSet) answer = std::max(answer, on_face);
    } else if (std::exchange(on_face, 1) == 0) {
      run = std::max(face, last) - 1 == std::min(face, last) ? run + 1 : 1;
      last = face;
      answer = std::max(answer, run);
    }
  }

  void end_face(PoolQuery const& what, Int face) {
    if (auto const worth = what.by_face.find(face); worth != what.by_face.end()) {
      answer = gathered(what.gather, answer, worth->second.at(static_cast<std::size_t>(on_face)));
    }
    if (std::exchange(on_face, 0) == 0) run = last = 0;
  }
};

// NOLINTNEXTLINE(bugprone-exception-escape): it takes moving a small_vector to throw
struct WalkState {
  boost::container::small_vector<Progress, 1> queries;  // mostly there is one, and then a step allocates nothing
  Int passed = 0;                                       // dice, up to the horizon
  bool operator<(WalkState const& other) const {
    auto const order = std::lexicographical_compare_three_way(queries.begin(), queries.end(), other.queries.begin(),
                                                              other.queries.end());
    return std::is_lt(order) || (std::is_eq(order) && passed < other.passed);
  }

  [[nodiscard]] std::vector<Int> answers() const {
    return queries | ranges::views::transform(&Progress::answer) | ranges::to_vector;
  }
};

/// Takes the dice of a roll in order, and gives each measure those that it keeps.
struct QueryStepper {
  QueryStepper(std::span<PoolQuery const> wanted, Int size, bool from_top) : queries{wanted} {
    for (PoolQuery const& what : queries) {
      Window const kept = window_of(what.keeps, size);
      Window const window = windows.emplace_back(from_top ? kept : reversed(kept, size));
      horizon = std::max(horizon, window.horizon(size));
      ends_early &=
          window.to < size && what.of != PoolQuery::Of::ByFace;  // a face is worth something even with no dice
    }
  }

  [[nodiscard]] WalkState start(std::span<Int const> faces) const {
    WalkState state;
    for (PoolQuery const& what : queries) {
      Progress& progress = state.queries.emplace_back(Progress{before_any(what.gather)});
      for (auto const& [face, worth] : what.by_face) {
        if (std::ranges::count(faces, face) == 0) progress.end_face(what, face);
      }
    }
    return state;
  }

  [[nodiscard]] WalkState step(WalkState state, Int face, Int count, bool ends_face) const {
    for (std::size_t i = 0; i < queries.size(); ++i) {
      if (Int const kept = windows[i].overlap(state.passed, count); kept > 0) {
        state.queries[i].add(queries[i], face, kept);
      }
      if (ends_face) state.queries[i].end_face(queries[i], face);
    }
    state.passed = std::min(state.passed + count, horizon);
    return state;
  }

  std::span<PoolQuery const> queries;
  std::vector<Window> windows;
  Int horizon = 0;
  bool ends_early = true;
};

/// Whether the parts of a join have fewer states in a fold than their dice have rolls to be listed.
bool is_worth_folding(Pool const& pool) {
  double states = 1;
  Int listed_dice = 0;
  for (Pool const& part : as<Joined>(pool)->parts) {
    states *= (real(unkept(part).most_dice()) + 1) * (real(part.most_dice()) + 1);
    if (as<Kept>(part) != nullptr || as<Without>(part) != nullptr) listed_dice += part.most_dice();
  }
  std::size_t faces = 0;
  for (DieRoll const& die : summary_of(pool).plain_dice) faces = std::max(faces, die.size());
  return unordered_rolls(listed_dice, faces, states) > states && !has_dice_of_case(pool);
}

}  // namespace

Dist<std::vector<Int>> walk_queries(DiceGroups const& groups, std::span<PoolQuery const> queries) {
  Int const size = size_of(groups);
  double from_top = 0;
  double from_bottom = 0;
  for (PoolQuery const& what : queries) {
    Window const window = window_of(what.keeps, size);
    from_top += real(window.to);
    from_bottom += real(size - window.from);
  }
  // Start at the end that is nearer the kept dice. One heap saves so much, and most from the top, that the bottom is
  // the better start only where a few dice there decide the answer.
  constexpr double few_dice = 6;
  auto nested = from_top <= from_bottom || from_bottom > few_dice ? nested_faces(groups, true) : std::nullopt;
  bool const downwards = nested || from_top <= from_bottom;
  Faces const faces = nested ? std::move(*nested) : faces_of(groups, downwards);
  QueryStepper const stepper{queries, size, downwards};
  auto const step = [&](WalkState state, std::size_t kind, Int count) {
    return stepper.step(std::move(state), faces.of_kind[kind], count, faces.ends_face(kind));
  };
  Plan const& plan = faces.plan;
  WalkState state = stepper.start(faces.of_kind);
  if (plan.kinds.size() != plan.heaps.size()) {
    auto const done = [&](WalkState const& now) { return stepper.ends_early && now.passed == stepper.horizon; };
    return walk(plan, std::move(state), step, done).transform(&WalkState::answers);
  }
  // Dice that have been looked at leave nothing to choose.
  for (std::size_t kind = 0; kind < plan.kinds.size(); ++kind) {
    state = step(std::move(state), kind, plan.heaps[plan.kinds[kind].heap]);
  }
  return certain(state.answers());
}

std::optional<Dist<std::vector<Int>>> fold_queries(Pool const& pool, std::span<PoolQuery const> queries) {
  auto const* const joined = as<Joined>(pool);
  if (joined != nullptr ? !is_worth_folding(pool) : as<Without>(pool) == nullptr) return std::nullopt;
  std::set<bool> ends;  // from which the keeps count: true for the top
  for (PoolQuery const& what : queries) {
    if (what.of == PoolQuery::Of::ByFace) return std::nullopt;
    for (Keep const& keep : what.keeps) ends.insert(keep.highest);
  }
  // Unless the size of the pool is known beforehand, every keep must count from where the fold starts.
  if (ends.size() > 1 && (joined == nullptr || count_dice(pool) != DieRoll{pool.most_dice()})) return std::nullopt;
  bool const from_top = ends != std::set{false};
  QueryStepper const stepper{queries, pool.most_dice(), from_top};
  auto const step = [&](WalkState const& state, Int face, std::span<Int const> counts) {
    return stepper.step(state, face, checked_sum(counts), true);
  };
  return fold_pools(joined != nullptr ? joined->parts : std::vector{pool}, from_top, stepper.start({}), step)
      .transform(&WalkState::answers);
}

}  // namespace tabletop::detail
