// The check of who includes whom must itself be able to fail.
#include <fmt/format.h>

#include "support/catch.hpp"
#include "support/shell.hpp"

TEST_CASE("layers: each rule refuses a line that breaks it") {
  support::Shell const shell;
  std::string const root = support::source_folder().string();
  REQUIRE(shell.run(fmt::format("cp -r '{0}/common' '{0}/days' .", root)).status == 0);

  std::vector<std::pair<std::string, std::string>> const faults{
      {"days/rps/puzzle.cpp", "tabletop::cost::visit();"},
      {"days/rps/input/a.cpp", "#include <tabletop/detail/walk.hpp>"},
      {"days/rps/input/b.cpp", "#include \"../../dice/puzzle.hpp\""},
      {"days/rps/input/c.cpp", "#include \"runner/files.hpp\""},
      {"days/rps/input/d.cpp", "#include \"src/fast/kernels.hpp\""},
      {"days/rps/input/e.cpp", "detail::check_stack();"},
      {"days/rps/input/f.cpp", "charge(100);"},
      {"days/dice/syntax/a.cpp", "#include \"dice/evaluate/value.hpp\""},
      {"common/src/text/a.cpp", "#include <tabletop/dist.hpp>"},
      {"common/src/fast/a.cpp", "#include <tabletop/pool.hpp>"},
      {"common/src/pool/a.cpp", "#include <tabletop/scanner.hpp>"},
      {"common/include/tabletop/a.hpp", "#include \"day/job.hpp\""},
      {"common/include/tabletop/b.hpp", "#include <tabletop/search.hpp>"},
      {"common/day/a.cpp", "#include <unistd.h>"},
      {"common/show/a.cpp", "#include \"runner/files.hpp\""},
      {"common/runner/a.cpp", "#include \"rps/puzzle.hpp\""},
  };
  for (auto const& [file, line] : faults) shell.write(file, line + "\n");

  auto const check = shell.run(fmt::format("'{}/tests/lint/layers.sh' .", root));
  CHECK(check.status == 1);
  for (auto const& [file, line] : faults) CHECK_CONTAINS(check.err, file + ":1: error");
}
