#!/usr/bin/env bash
# Adds days to a clone of the last commit, as a new user would.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "scaffold.sh: line $LINENO failed" >&2' ERR
git clone --quiet "$root" "$scratch"
cd "$scratch"
unset TABLETOP_WERROR

fails() { ! "$@" >said 2>&1; }

./run new 2024 6
[[ $(./run 2024 6) == $'Part 1: 2\nPart 2: not solved yet' ]]
for name in 2024-06 2024-26 dice test 'a b'; do fails ./run new "$name"; done

seq 5 >inputs/2024-06/input.txt
[[ $(./run 2024-06 --part 1) == 'Part 1: 5' && $(./run 2024 06 --example --part 1) == 'Part 1: 2' ]]
fails ./run 2024 6 --part 2 --record
[[ $(./run 2024 6 --record) == $'Part 1: recorded\nPart 2: not solved yet' ]]

# An example that was there is kept, and a warning is shown and stops nothing.
mkdir inputs/kept
seq 3 >inputs/kept/example.txt
./run new kept
sed -i 's/return std::ssize(input);/return input.size() * 1.0;/' days/kept/puzzle.cpp
[[ $(./run kept --example --part 1 2>said) == 'Part 1: 3' ]]
grep -q 'warning: ' said

# A day with a main.cpp, and so with tests of its own.
mkdir days/split inputs/split
seq 3 >inputs/split/example.txt
echo 'int seven() { return 7; }' >days/split/puzzle.cpp
cat >days/split/main.cpp <<'END'
#include "day/simple.hpp"
using namespace tabletop;
Int parse(Lines) { return 1; }
Int part(Int const& input) { return input; }
int main(int argc, char** argv) { return run_day(simple_day("split", "", parse, part, part), argc, argv); }
END
cat >tests/days/split.cpp <<'END'
#include "support/catch.hpp"
int seven();
TEST_CASE("split: its own test") { CHECK(seven() == 7); }
END
sed -i 's/^add_day(kept)$/&\nadd_day(split)/' CMakeLists.txt
[[ $(./run split) == $'Part 1: 1\nPart 2: 1' ]]
tests/lint/layers.sh .

./run all --time >said
grep -E '^2024-06 +input.txt .* ms$' said
grep -E '^kept +example.txt .* ms$' said
cmake --install build --prefix installed >/dev/null # before the tests, which would build anything that was missed
./run test --tests-regex '^(2024-06|kept|split|docs|redacted: every)' | tee said
grep -q 'split: its own test.*Passed' said

# A wrong answer fails its own test, and a day that does not compile stops no other.
sed -i 's/.part1 = 2/.part1 = 3/' days/2024-06/puzzle.cpp
echo 'not C++' >>days/kept/puzzle.cpp
fails ./run test --tests-regex ': the example'
grep -q '2024-06: the example.*Failed' said
grep -q 'kept: the example.*Not Run' said
grep -q 'guard: the example.*Passed' said
fails ./run all
grep -q 'kept does not compile' said
grep -A1 '== split' said | grep -q 'Part 1: 1'
echo "Days can be added."
