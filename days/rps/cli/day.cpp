// Which games are scored, and under what labels.
#include "day.hpp"

#include "any_size.hpp"
#include "rps/input/reader.hpp"

namespace rps {

using namespace tabletop;

namespace {

void solve(Job& job) {
  auto const part = job.flag("part");
  auto const size = job.flag("shapes");
  auto const shapes = static_cast<int>(size.value_or(part.value_or(3) == 3 ? 5 : 3));
  auto const [guide, beyond] = read_guide(job.source(), shapes);
  if (guide.empty()) return;
  job.lap("parsing");

  auto const show = [&](std::string const& label, Int total) {
    job.answer([&] { return Answer{label, total}; });
    job.lap(label);
  };
  if (size) {
    show(fmt::format("{} shapes (shapes)", shapes), total_with(shapes, guide, Reading::Shapes));
    show(fmt::format("{} shapes (outcomes)", shapes), total_with(shapes, guide, Reading::Outcomes));
    return;
  }
  if (beyond && !part) {
    job.note("five shapes",
             fmt::format("line {} has a letter of the five-shape game, so only part 3 is scored", *beyond));
  }
  if (!beyond && part.value_or(1) == 1) show("Part 1", part1(guide));
  if (!beyond && part.value_or(2) == 2) show("Part 2", part2(guide));
  if (part.value_or(3) == 3) {
    show("Part 3 (shapes)", part3(guide, Reading::Shapes));
    show("Part 3 (outcomes)", part3(guide, Reading::Outcomes));
  }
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
