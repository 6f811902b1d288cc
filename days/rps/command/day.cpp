// Which games are scored, and under what labels.
#include "day.hpp"

#include <range/v3/view/transform.hpp>

#include "rps/input/guide.hpp"

namespace rps {

using namespace tabletop;

namespace {

constexpr int most_shapes = 13;  // then the two players' letters meet in the middle of the alphabet

/// A game whose shapes have no names.
template <int Size>
struct Unnamed {
  enum class Shape : std::uint8_t {};
  friend consteval Shape last_in_cycle(Shape) { return Shape{Size - 1}; }
};

template <Game Shape>
void answer(Job& job, std::string const& label, Counts const& counts, Reading reading) {
  auto const points = [&](auto const& entry) { return entry.second * score<Shape>(entry.first, reading); };
  job.answer([&] { return Answer{label, checked_sum(counts | ranges::views::transform(points))}; });
}

template <Game Shape>
void answer_both(Job& job, std::string const& name, Counts const& counts) {
  answer<Shape>(job, name + " (shapes)", counts, Reading::Shapes);
  answer<Shape>(job, name + " (outcomes)", counts, Reading::Outcomes);
}

template <int Size = 3>
void answer_unnamed(Job& job, int size, Counts const& counts) {
  if (size == Size) return answer_both<typename Unnamed<Size>::Shape>(job, fmt::format("{} shapes", Size), counts);
  if constexpr (Size < most_shapes) answer_unnamed<Size + 2>(job, size, counts);
}

void solve(Job& job) {
  auto const part = job.flag("part");
  auto const size = job.flag("shapes");
  auto const shapes =
      static_cast<int>(size.value_or(part.value_or(3) == 3 ? cycle_size<Extended> : cycle_size<Classic>));
  auto const [counts, beyond] = read_guide(job.source(), shapes);
  if (counts.empty()) return;
  if (size) return answer_unnamed(job, shapes, counts);

  if (beyond && !part) {
    job.note("five shapes",
             fmt::format("line {} has a letter of the five-shape game, so only part 3 is scored", beyond->number));
  }
  if (!beyond && part.value_or(1) == 1) answer<Classic>(job, "Part 1", counts, Reading::Shapes);
  if (!beyond && part.value_or(2) == 2) answer<Classic>(job, "Part 2", counts, Reading::Outcomes);
  if (part.value_or(3) == 3) answer_both<Extended>(job, "Part 3", counts);
}

}  // namespace

Day day() {
  return {
      .name = "rps",
      .summary = "Scores a Rock Paper Scissors strategy guide: one round on each line, such as A Y.",
      .examples = R"(  rps guide.txt               every part that the guide's letters allow
  rps guide.txt --part 2      your letter says whether to lose, draw or win
  rps -e 'A Y' -e 'D V'       five shapes: A to E against V to Z
  rps guide.txt --shapes 7    seven shapes: A to G against T to Z
  rps guide.txt --record      keep redacted answers, for --check to compare
)",
      .flags = {{"part", "Score this part only: 1, 2 or 3", 1, 3, Flag::Effect::SelectsAnswers},
                {"shapes", "Score the game of N shapes instead: odd, 3 to 13", 3, most_shapes,
                 Flag::Effect::ChangesAnswers, 2, "part"}},
      .solve = solve,
  };
}

}  // namespace rps
