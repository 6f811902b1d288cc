// Any questions about a handful, by one walk over its faces.
#include <tabletop/numbers/spacing.hpp>

#include "measure.hpp"

namespace tabletop::detail {
namespace {

/// How far one measure has got.
struct Progress {
  Int answer = 0;
  Int on_face = 0;  // dice that show the present face; a run needs to know only whether there is one
  Int run = 0;      // faces in a row, up to the one before it

  auto operator<=>(Progress const&) const = default;
};

class MeasureWalk {
 public:
  struct State {
    std::vector<Progress> measures;
    Int passed = 0;  // dice, up to the horizon

    auto operator<=>(State const&) const = default;
  };

  MeasureWalk(Handful const& handful, std::span<Measure const> measures)
      : measures_{measures}, size_{size_of(handful)} {
    double from_top = 0;
    double from_bottom = 0;
    for (auto const& what : measures) {
      Window const window = windows_.emplace_back(window_of(what.keeps, size_));
      ends_early_ = ends_early_ && what.of != Measure::Of::ByFace;  // a face is worth something even with no dice
      from_top += real(window.to);
      from_bottom += real(size_ - window.from);
    }
    // Start at the end that is nearer the kept dice. One heap can only be walked from the top, but it saves so much
    // that the bottom is the better start only where a few dice there decide the answer.
    constexpr double few_dice = 6;
    auto nested = from_top <= from_bottom || from_bottom > few_dice ? nested_faces(handful, true) : std::nullopt;
    bool const downwards = nested || from_top <= from_bottom;
    faces_ = nested ? std::move(*nested) : faces_of(handful, downwards);
    for (Window& window : windows_) {
      if (!downwards) window = reversed(window, size_);
      horizon_ = std::max(horizon_, window.horizon(size_));
      ends_early_ = ends_early_ && window.to < size_;
    }
  }

  [[nodiscard]] Plan const& plan() const { return faces_.plan; }

  [[nodiscard]] State start() const {
    State state;
    for (Measure const& what : measures_) {
      Int& answer = state.measures.emplace_back(Progress{before_any(what.gather)}).answer;
      for (auto const& [face, worth] : what.by_face) {
        if (std::ranges::count(faces_.of_kind, face) == 0) answer = gathered(what.gather, answer, worth.front());
      }
    }
    return state;
  }

  [[nodiscard]] bool done(State const& state) const { return ends_early_ && state.passed == horizon_; }

  [[nodiscard]] State step(State state, std::size_t kind, Int count) const {
    for (std::size_t i = 0; i < measures_.size(); ++i) {
      add(measures_[i], kind, windows_[i].overlap(state.passed, count), state.measures[i]);
    }
    state.passed = std::min(state.passed + count, horizon_);
    return state;
  }

  [[nodiscard]] std::vector<Int> answers(State const& state) const {
    std::vector<Int> result(measures_.size());
    for (std::size_t i = 0; i < result.size(); ++i) result[i] = state.measures[i].answer;
    return result;
  }

 private:
  void add(Measure const& what, std::size_t kind, Int count, Progress& progress) const {
    auto& [answer, on_face, run] = progress;
    if (what.of == Measure::Of::Score) {
      if (count > 0) answer = checked_add(answer, checked_multiply(count, what.score(faces_.of_kind[kind])));
    } else if (what.of == Measure::Of::LargestSet) {
      on_face += count;
      answer = std::max(answer, on_face);
    } else if (what.of == Measure::Of::ByFace) {
      on_face += count;
    } else if (count > 0) {
      on_face = 1;
      answer = std::max(answer, run + 1);
    }
    if (!faces_.ends_face(kind)) return;
    if (what.of == Measure::Of::LongestRun) run = on_face > 0 && next_is_adjacent(kind) ? run + 1 : 0;
    if (auto const worth = what.by_face.find(faces_.of_kind[kind]); worth != what.by_face.end()) {
      answer = gathered(what.gather, answer, worth->second.at(static_cast<std::size_t>(on_face)));
    }
    on_face = 0;
  }

  [[nodiscard]] bool next_is_adjacent(std::size_t kind) const {
    if (kind + 1 == faces_.of_kind.size()) return false;
    auto const [low, high] = std::minmax(faces_.of_kind[kind], faces_.of_kind[kind + 1]);
    return spacing::distance(low, high) == 1;
  }

  std::span<Measure const> measures_;
  Int size_;
  std::vector<Window> windows_;
  Faces faces_;
  Int horizon_ = 0;
  bool ends_early_ = true;
};

}  // namespace

Dist<std::vector<Int>> walk_measures(Handful const& handful, std::span<Measure const> measures) {
  using State = MeasureWalk::State;
  MeasureWalk const walker{handful, measures};
  Plan const& plan = walker.plan();

  // Dice that have been looked at leave nothing to choose.
  if (plan.kinds.size() == plan.heaps.size()) {
    State state = walker.start();
    for (std::size_t kind = 0; kind < plan.kinds.size(); ++kind) {
      state = walker.step(std::move(state), kind, plan.heaps[plan.kinds[kind].heap]);
    }
    return certain(walker.answers(state));
  }
  auto const step = [&](State const& state, std::size_t kind, Int count) { return walker.step(state, kind, count); };
  auto const done = [&](State const& state) { return walker.done(state); };
  return walk(plan, walker.start(), step, done).transform([&](State const& state) { return walker.answers(state); });
}

}  // namespace tabletop::detail
