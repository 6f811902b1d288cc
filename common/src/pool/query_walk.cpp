// Any questions about some dice, by going through their faces once.
#include <tabletop/joint.hpp>

#include "pool_kernels.hpp"
#include "pool_node.hpp"
#include "query.hpp"

namespace tabletop::detail {

namespace {

/// The answer to one question so far, as faces come from the highest.
struct RunningAnswer {
  /// `count` of the dice that show it are kept.
  void add(PoolQuery const& what, Int face, Int count) {
    if (count == 0) return;
    if (what.of == PoolQuery::Of::Score) {
      answer = checked_add(answer, checked_multiply(count, what.score(face)));
      return;
    }
    if (what.of == PoolQuery::Of::LargestSet) {
      streak = last == face ? streak + count : count;
    } else if (last != face) {
      streak = last && *last - 1 == face ? streak + 1 : 1;
    }
    answer = std::max(answer, streak);
    last = face;
  }

  Int answer = 0;
  Int streak = 0;  // dice alike, or faces in a row
  std::optional<Int> last;

  auto operator<=>(RunningAnswer const&) const = default;
};

/// The plain way. The dice have been rolled, and are sorted from the highest.
Int answer_of_rolled(DiceGroups const& dice, PoolQuery const& what) {
  Window const kept = window_of(what.keeps, size_of(dice));
  RunningAnswer running;
  Int passed = 0;
  for (LikeDice const& group : dice) {
    running.add(what, group.showing.min(), kept.overlap(std::exchange(passed, passed + group.count), group.count));
  }
  return running.answer;
}

/// Each face of a bag comes once, so a streak matters afterwards only if it is a run that has reached that face.
Dist<std::vector<Int>> fold_drawn(Drawn const& drawn, std::span<PoolQuery const> queries) {
  Bag<std::pair<Int, Int>> from_highest;  // by place, and then by face
  for (auto const& [face, copies] : drawn.bag.counts() | std::views::reverse) {
    from_highest.add({std::ssize(from_highest.counts()), face}, copies);
  }
  std::vector<Window> windows;
  Int horizon = 0;
  for (PoolQuery const& what : queries) {
    horizon = std::max(horizon, windows.emplace_back(window_of(what.keeps, drawn.count)).horizon(drawn.count));
  }
  using State = std::pair<Int, std::vector<RunningAnswer>>;  // the dice that have been passed come first
  auto const step = [&](State state, std::pair<Int, Int> kind, Int count) {
    for (std::size_t i = 0; RunningAnswer & running : state.second) {
      running.add(queries[i], kind.second, windows[i].overlap(state.first, count));
      if (queries[i++].of != PoolQuery::Of::LongestRun || running.last != kind.second) {
        running = {running.answer, 0, {}};
      }
    }
    state.first = std::min(state.first + count, horizon);
    return state;
  };
  return fold(from_highest, drawn.count, State{0, queries.size()}, step).transform([](State const& state) {
    return state.second | ranges::views::transform(&RunningAnswer::answer) | ranges::to_vector;
  });
}

JointNumber answer_of(JointDice dice, PoolQuery const& what) {
  for (Keep const& keep : what.keeps) dice = dice.with(keep);
  if (what.of == PoolQuery::Of::Score) return score(dice, [&](Int face) { return what.score(face); });
  return what.of == PoolQuery::Of::LargestSet ? largest_set(dice) : longest_run(dice);
}

Dist<std::vector<Int>> in_one_fold(Pool const& pool, std::span<PoolQuery const> queries) {
  return joint_odds([&](JointRoll& roll) {
    JointDice const dice = roll(pool);
    return queries | ranges::views::transform([&](PoolQuery const& what) { return answer_of(dice, what); }) |
           ranges::to_vector;
  });
}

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
  if (!std::ranges::all_of(groups, &DieRoll::is_certain, &LikeDice::showing)) {
    return in_one_fold(Pool::join(groups | ranges::views::transform(like_dice) | ranges::to_vector), queries);
  }
  DiceGroups sorted = groups;
  std::ranges::sort(sorted, std::greater{}, [](LikeDice const& group) { return group.showing.min(); });
  charge(price::visit * real(groups.size() * (1 + queries.size())));
  auto const answer = [&](PoolQuery const& what) { return answer_of_rolled(sorted, what); };
  return certain(queries | ranges::views::transform(answer) | ranges::to_vector);
}

std::optional<Dist<std::vector<Int>>> fold_queries(Pool const& pool, std::span<PoolQuery const> queries) {
  if (auto const* const drawn = as<Drawn>(pool)) return fold_drawn(*drawn, queries);
  bool const folds = as<Joined>(pool) != nullptr ? is_worth_folding(pool) : as<Without>(pool) != nullptr;
  return folds ? std::optional{in_one_fold(pool, queries)} : std::nullopt;
}

}  // namespace tabletop::detail
