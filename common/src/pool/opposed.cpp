// One pool against another: cancelling equal dice, and pairing them off.
#include <ranges>
#include <tabletop/pool_folds.hpp>

#include "measure.hpp"
#include "pool_node.hpp"
#include "src/fast/duels.hpp"

namespace tabletop {

using namespace detail;

namespace {

/// Both have been rolled.
Handful cancelled(Handful dice, Handful const& others) {
  cost::scan(dice.size() * others.size());
  for (auto const& other : others) {
    Int left = other.count;
    for (LikeDice& group : dice | std::views::reverse) {
      Int const gone = group.showing.min() == other.showing.min() ? std::min(left, group.count) : 0;
      group.count -= gone;
      left -= gone;
    }
  }
  return joined({}, dice);
}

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

}  // namespace

Pool without(Pool const& a, Pool const& b) {
  Outline outline = PoolNode::of(a).outline;
  outline.depth = std::max(outline.depth, PoolNode::of(b).outline.depth);
  Pool const difference = PoolNode::make(Without{a, b}, std::move(outline));
  return is_rolled(difference) ? listed(difference) : difference;
}

Dist<Handful> detail::list_without(Pool const& pool) {
  auto const& [a, b] = *as<Without>(pool);
  auto const& plain = PoolNode::of(a).outline.plain_dice;
  if (plain.size() != 1 || is_rolled(pool)) {
    return combine(cancelled, handfuls_of(a.drop_lowest(0)), handfuls_of(b.drop_lowest(0)));
  }
  using Shown = std::vector<std::pair<Int, Int>>;
  auto const add = [](Shown shown, Int face, std::span<Int const> counts) {
    shown.emplace_back(face, counts.front());
    return shown;
  };
  return fold_up({pool}, Shown{}, add).transform([&](Shown const& shown) {
    Handful dice;
    for (auto const& [face, count] : shown) dice.push_back({plain.front(), DieRoll{face}, count});
    return joined({}, dice);
  });
}

std::optional<Dist<std::vector<Int>>> detail::measure_without(Pool const& pool, std::span<Measure const> measures) {
  // The size of the pool is known only at the end, so every keep must count from where the fold starts.
  std::optional<bool> from_top;
  std::vector<Window> windows;
  Int const most = pool.most_dice();
  Int horizon = 0;
  for (Measure const& what : measures) {
    if (what.of == Measure::Of::ByFace) return std::nullopt;
    for (Keep const& keep : what.keeps) {
      if (std::exchange(from_top, keep.highest) == !keep.highest) return std::nullopt;
    }
    Window const window = window_of(what.keeps, most);
    horizon =
        std::max(horizon, windows.emplace_back(from_top == false ? reversed(window, most) : window).horizon(most));
  }
  auto const step = [&](Measured state, Int face, std::span<Int const> counts) {
    for (std::size_t i = 0; i < measures.size(); ++i) {
      Int const count = windows[i].overlap(state.passed, counts.front());
      if (count > 0) add_face(measures[i], face, count, state.measures[i]);
    }
    state.passed = std::min(state.passed + counts.front(), horizon);
    return state;
  };
  Measured const start{std::vector<Measured::One>(measures.size())};
  return fold_pools({&pool, 1}, from_top != false, start, step).transform([](Measured const& state) {
    std::vector<Int> answers(state.measures.size());
    std::ranges::transform(state.measures, answers.begin(), &Measured::One::answer);
    return answers;
  });
}

Dist<Duel> duel(Pool const& a, Pool const& b) {
  Operation const operation;
  auto const* const left = as<LikeDice>(a);
  auto const* const right = as<LikeDice>(b);
  if (left != nullptr && right != nullptr) {
    Int const pairs = std::min(left->count, right->count);
    return dense_duel(left->count, left->showing, right->count, right->showing).transform([&](auto const& score) {
      return Duel{score.first, score.second, pairs - score.first - score.second};
    });
  }

  // The lead is how many dice of `a` still wait for a partner or, if it is negative, how many of `b` do.
  using Pairing = std::pair<Duel, Int>;
  auto const pair_off = [](Pairing state, Int /*face*/, std::span<Int const> counts) {
    auto& [score, lead] = state;
    Int const won = std::clamp<Int>(lead, 0, counts[1]);
    Int const lost = std::clamp<Int>(-lead, 0, counts[0]);
    score = {score.won + won, score.lost + lost, score.tied + std::min(counts[0] - lost, counts[1] - won)};
    lead += counts[0] - counts[1];
    return state;
  };
  return fold_down({a, b}, Pairing{}, pair_off).transform(&Pairing::first);
}

}  // namespace tabletop
