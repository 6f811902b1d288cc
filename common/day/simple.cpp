#include "simple.hpp"

namespace tabletop {

Day SimpleDay::make(std::string const& name, std::string const& summary, Solve const& parts,
                    std::span<ExampleAnswers const> examples) {
  auto const solve = [parts](Job& job) {
    std::vector<Line> lines = job.lines();
    while (!lines.empty() && is_blank(lines.back())) lines.pop_back();
    if (lines.empty()) return;
    Budget const budget = job.open_budget();
    auto const answer = [&](Int number, std::string const& label, Part const& part) {
      if (job.flag("part").value_or(number) != number || (part && job.leaves_out(label))) return;
      job.answer([&] { return Answer{label, part ? part() : Unsolved{}}; });
      job.lap(label);
    };
    parts(lines, [&](Part const& first, Part const& second) {
      job.lap("parsing");
      answer(1, "Part 1", first);
      answer(2, "Part 2", second);
    });
  };
  return {.name = name,
          .summary = summary,
          .examples = fmt::format("  {0} input.txt\n  {0} input.txt --part 1 --record\n", name),
          .flags = {{"part", "Answer this part only", 1, 2, Flag::Effect::SelectsAnswers}},
          .solve = solve,
          .example_answers = examples.empty() ? Examples(1) : Examples{examples.begin(), examples.end()},
          .effort = boundless_effort};
}

}  // namespace tabletop
