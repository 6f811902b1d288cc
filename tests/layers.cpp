// The check of who includes whom must itself be able to fail.
#include <fmt/format.h>

#include "support/catch.hpp"
#include "support/shell.hpp"

TEST_CASE("layers: each rule refuses a line that breaks it") {
  support::Shell const shell;
  std::string const root = support::source_folder().string();
  REQUIRE(shell.run(fmt::format("cp -r '{0}/common' '{0}/days' .", root)).status == 0);

  std::string const lint = fmt::format("'{}/tests/lint/layers.sh' .", root);
  CHECK(shell.run(lint).err.empty());

  std::vector<std::pair<std::string, std::string>> const faults{
      {"days/rps/puzzle.cpp", "tabletop::cost::visit();"},
      {"days/cards/deck/a.cpp", "#include \"../parse/lets.hpp\""},
      {"days/rps/input/b.cpp", "#include \"cli/files.hpp\""},
      {"days/rps/input/c.cpp", "#include \"src/dist/kernels.hpp\""},
      {"days/rps/input/d.cpp", "detail::check_stack();"},
      {"days/rps/input/e.cpp", "charge(100);"},
      {"days/dice/parse/a.cpp", "#include \"dice/eval/value.hpp\""},
      {"days/cards/check/a.cpp", "#include \"cards/formula/formula.hpp\""},
      {"common/src/text/a.cpp", "#include <tabletop/dist.hpp>"},
      {"common/src/dist/a.cpp", "#include <tabletop/pool_folds.hpp>"},
      {"common/include/tabletop/numbers/a.hpp", "#include <tabletop/markov/states.hpp>"},
      {"common/include/tabletop/b.hpp", "#include \"day/job.hpp\""},
      {"common/day/a.cpp", "#include <unistd.h>"},
      {"common/output/a.cpp", "#include \"cli/files.hpp\""},
      {"common/cli/a.cpp", "#include \"rps/puzzle.hpp\""},
  };
  for (auto const& [file, line] : faults) {
    shell.write(file, line + "\n");
    auto const check = shell.run(lint);
    CHECK(check.status == 1);
    CHECK_CONTAINS(check.err, file + ":1: error");
    shell.write(file, "");
  }
}
