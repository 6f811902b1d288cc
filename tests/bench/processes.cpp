// Whole runs of the executables: how they grow, and rps beside only reading its file.
#include "costs.hpp"
#include "support/memory.hpp"

namespace {

void write_guide(support::Shell const& shell, std::string const& name, std::size_t bytes, std::string const& ending) {
  support::Picker pick{1};
  std::string guide;
  while (guide.size() < bytes) (guide += {"ABC"[pick.between(0, 2)], ' ', "XYZ"[pick.between(0, 2)]}) += ending;
  shell.write(name, guide);
}

}  // namespace

TEST_CASE("rps beside wc") {
  support::Shell const shell;
  print_heading("`wc -l`");
  for (std::string const ending : {"\n", "\r\n"}) {
    write_guide(shell, "guide", 200000000, ending);
    print_row(ending == "\n" ? "200 MB, LF" : "200 MB, CRLF", time_of(shell, "rps guide"),
              time_of(shell, "wc -l guide"));
  }
}

TEST_CASE("time and memory at ten times the size") {
  support::Shell const shell;
  write_guide(shell, "20MB", 20000000, "\n");
  write_guide(shell, "200MB", 200000000, "\n");
  struct Row {
    std::string command, small, large, growth;
  };
  fmt::print("\n| run | size | time | grows | memory | the job grows |\n|---|---|--:|--:|--:|---|\n");
  for (auto const& [command, small, large, growth] : std::vector<Row>{
           {"rps {}", "20MB", "200MB", "10x, and memory not at all"},
           {"dice -e 'median({}d6)'", "1000", "10000", "100x: outcomes times digits"},
           {"dice -e 'median(d{0} + d{0})'", "100000", "1000000", "10x: outcomes"},
           {"dice -e 'mean({}d20kh10)'", "1000", "10000", "10x in digits, about 40x to multiply them"},
           {"cards -e 'deck {0} a, {0} b' -e 'draw {0}: a > b'", "1000", "10000", "100x: counts times digits"},
           {"cards -e 'deck standard x{}' -e 'draw 7: poker'", "10", "100", "not at all"},
           {"cards -e 'deck standard x1' -e 'draw {}: poker'", "5", "7", "51x in hands"}}) {
    Cost const before = cost_of(shell, fmt::format(fmt::runtime(command), small));
    Cost const after = cost_of(shell, fmt::format(fmt::runtime(command), large));
    fmt::print("| `{}` | {} to {} | {:.0f} to {:.0f} ms | {:.1f}x | {:.0f} to {:.0f} MiB | {} |\n",
               fmt::format(fmt::runtime(command), "N"), small, large, 1e3 * before.seconds, 1e3 * after.seconds,
               after.seconds / before.seconds, before.mebibytes, after.mebibytes, growth);
  }
}
