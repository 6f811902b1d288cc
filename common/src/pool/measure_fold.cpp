// Questions about dice that depend on each other, as kept or cancelled dice do, by one fold over their pools.
#include <set>

#include "measure.hpp"
#include "pool_node.hpp"
#include "src/fast/sums.hpp"

namespace tabletop::detail {
namespace {

/// How far a fold has got with some measures.
struct Measured {
  struct One {
    Int answer = 0;
    Int run = 0;   // faces in a row, up to the last
    Int last = 0;  // face

    auto operator<=>(One const&) const = default;
  };

  std::vector<One> measures;
  Int passed = 0;  // dice, as far as any window reaches

  auto operator<=>(Measured const&) const = default;
};

void add_face(Measure const& what, Int face, Int count, Measured::One& so_far) {
  auto& [answer, run, last] = so_far;
  if (what.of == Measure::Of::Score) {
    answer = checked_add(answer, checked_multiply(count, what.score(face)));
  } else if (what.of == Measure::Of::LargestSet) {
    answer = std::max(answer, count);
  } else {
    run = run > 0 && std::max(face, last) - 1 == std::min(face, last) ? run + 1 : 1;
    last = face;
    answer = std::max(answer, run);
  }
}

/// Whether the parts of a join have fewer states in a fold than their dice have rolls to be listed.
bool is_worth_folding(Pool const& pool) {
  double states = 1;
  Int listed_dice = 0;
  for (Pool const& part : as<Joined>(pool)->parts) {
    Pool const* whole = &part;
    while (auto const* const kept = as<Kept>(*whole)) whole = &kept->pool;
    states *= (real(whole->most_dice()) + 1) * (real(part.most_dice()) + 1);
    if (whole != &part || as<Without>(part) != nullptr) listed_dice += part.most_dice();
  }
  std::size_t faces = 0;
  for (DieRoll const& die : PoolNode::of(pool).summary.plain_dice) faces = std::max(faces, die.size());
  return unordered_rolls(listed_dice, faces, states) > states && !has_dice_of_case(pool);
}

}  // namespace

std::optional<Dist<std::vector<Int>>> fold_measures(Pool const& pool, std::span<Measure const> measures) {
  auto const* const joined = as<Joined>(pool);
  if (joined != nullptr ? !is_worth_folding(pool) : as<Without>(pool) == nullptr) return std::nullopt;

  std::set<bool> ends;  // from which the keeps count: true for the top
  for (Measure const& what : measures) {
    if (what.of == Measure::Of::ByFace) return std::nullopt;
    for (Keep const& keep : what.keeps) ends.insert(keep.highest);
  }
  // Unless the size of the pool is known beforehand, every keep must count from where the fold starts.
  Int const most = pool.most_dice();
  if (ends.size() > 1 && (joined == nullptr || count_dice(pool) != DieRoll{most})) return std::nullopt;
  bool const from_top = ends != std::set{false};

  std::vector<Window> windows;
  Int horizon = 0;
  for (Measure const& what : measures) {
    Window const window = window_of(what.keeps, most);
    horizon = std::max(horizon, windows.emplace_back(from_top ? window : reversed(window, most)).horizon(most));
  }
  auto const step = [&](Measured state, Int face, std::span<Int const> counts) {
    Int const showing = checked_sum(counts);
    for (std::size_t i = 0; i < measures.size(); ++i) {
      Int const count = windows[i].overlap(state.passed, showing);
      if (count > 0) add_face(measures[i], face, count, state.measures[i]);
    }
    state.passed = std::min(state.passed + showing, horizon);
    return state;
  };
  Measured const start{std::vector<Measured::One>(measures.size())};
  auto const parts = joined != nullptr ? std::span{joined->parts} : std::span{&pool, 1};
  return fold_pools(parts, from_top, start, step).transform([](Measured const& state) {
    std::vector<Int> answers(state.measures.size());
    std::ranges::transform(state.measures, answers.begin(), &Measured::One::answer);
    return answers;
  });
}

}  // namespace tabletop::detail
