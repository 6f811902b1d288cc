#!/usr/bin/env bash
# Adds days to a clone of the last commit, as a new user would.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "scaffold.sh: line $LINENO failed" >&2' ERR
# shellcheck source=common/scripts/packages.sh
source "$root/common/scripts/packages.sh"
need clangd
git clone --quiet "$root" "$scratch"
cd "$scratch"
unset TABLETOP_WERROR
exec </dev/null

# This runs only the tests of the manuals and of the new days, so the others need not be compiled a second time.
find tests/common tests/days -name '*.cpp' -exec sed -i -e '1i #if 0' -e '$a #endif' {} +

fails() { ! "$@" >said 2>&1; }

./run new 2024 6
[[ $(./run 2024 6) == $'For the example, since there is no inputs/2024-06/input.txt:\nPart 1: 2\nPart 2: not solved yet' ]]
[[ $(seq 4 | ./run 2024 6 --part 1) == 'Part 1: 4' ]]
fails ./run 2024 6 --record
clangd --check=days/2024-06/puzzle.cpp --check-lines=1 2>said
fails grep '^E\[' said
seq 6 >inputs/2024-06/input
[[ $(./run 2024 6 --part 1) == 'Part 1: 6' ]]
git check-ignore --quiet inputs/2024-06/input
rm inputs/2024-06/input
for name in 2024-06 2024-26 2025-13 dice test 'a b'; do fails ./run new "$name"; done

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
[[ $(./run split --example) == $'Part 1: 1\nPart 2: 1' ]]

# Two days share a header, which alone names the part of the library that they use.
mkdir days/shared
cat >days/shared/odds.hpp <<'END'
#pragma once
#include <tabletop/pool.hpp>
inline tabletop::Rational best_of(tabletop::Int dice) { return mean(sum(tabletop::Pool{dice, tabletop::d(2)}.keep_highest())); }
END
for day in one two; do
  ./run new "$day"
  sed -i -e '1a #include "shared/odds.hpp"' -e 's/^Unsolved part2.*/Rational part2(Input const\& input) { return best_of(std::ssize(input)); }/' \
    "days/$day/puzzle.cpp"
  [[ $(seq 2 | ./run "$day" --part 2) == 'Part 2: 1.75 (7/4)' ]]
done
tests/lint/layers.sh .

./run all --time >said
grep -E '^2024-06 +input.txt .* ms$' said
grep -E '^kept +example.txt .* ms$' said
cmake --install build --prefix installed >/dev/null # before the tests, which would build anything that was missed
./run test --tests-regex '^(2024-06|kept|split|docs)' | tee said
grep -q 'split: its own test.*Passed' said

# The redacted answers are committed, and without their input they are skipped.
git check-ignore --quiet inputs/2024-06/input.txt
fails git check-ignore inputs/2024-06/input.answers
mv inputs/2024-06/input.txt .
./run test --tests-regex '^2024-06' | grep 'recorded answers for input.txt.*Skipped'

# A day keeps its checks, and what it prints comes in order. The parameter picks a fault.
./run new 2024 7
cat >days/2024-07/puzzle.cpp <<'END'
#include <cassert>
#include <tabletop/hash.hpp>
#include "day/simple.hpp"
using namespace tabletop;
Int parse(Lines lines) { return std::stoi(lines.back().text); }
std::optional<Rational> part1(Int fault) {
  if (fault == 9) return std::nullopt;
  Rational sum;
  for (Int i = 0; i < (fault == 5 ? 5'000'000 : 1); ++i) sum += Rational{1, 3};
  return sum * parameter("times", 3);
}
Int deep(Int n) { return n == 0 ? 1 : deep(n + 2) % (deep(n - 1) + 2); }
Int part2(Int fault) {
  fmt::print("seen");
  assert((!Set<Int>{1, 6, 7, 8}.contains(fault)));
  if (fault == 2) return std::vector<Int>(3)[static_cast<std::size_t>(fault + 1)];
  if (fault == 3) return fault * (INT64_MAX / 2);
  if (fault == 10) return deep(fault);
  return Map<Int, Int>{{0, 7}, {5, 7}}.at(fault);
}
Examples const examples{{.part2 = 7}, {.part1 = 2, .file = "crash.txt", .parameters = {{"times", 6}}}};
int main(int argc, char** argv) { return run_day(simple_day("2024-07", "", parse, part1, part2, examples), argc, argv); }
END
printf '0\n\n' >inputs/2024-07/example.txt
echo 1 >inputs/2024-07/crash.txt
[[ $(./run 2024 7 --example) == $'seenPart 2 (example.txt): 7\nPart 1 (crash.txt, times = 6): 2' ]]
[[ $(./run 2024 7 -e 5 --json 2>/dev/null) == '{'*5000000* ]]
fails ./run 2024 7 -e 9
grep -q 'no answer' said
for fault in 1:15:Assertion 2:16:Assertion 3:17:overflowed '4:19:a key or an index is not there' '10:12:stack overflowed'; do
  IFS=: read -r number line message <<<"$fault"
  fails ./run 2024 7 -e "$number"
  [[ $(<said) == $'Part 1: 1\nseen'*"$message"*'./run debug'* ]]
  fails ./run debug 2024 7 -e "$number"
  grep -q "2024-07/puzzle.cpp:$line" said
  (($(wc -c <said) < 1500))
done
echo 1 >inputs/2024-07/input.txt
./run 2024 7 --record --part 1
./run 2024 7 --check
rm inputs/2024-07/input.txt
./run 2024 --time | grep -E '^total( +[0-9.]+ ms){4}$'
sed -i 's/^add_day(2024-07)$/add_day(2024-07 UNCHECKED)/' CMakeLists.txt
./run 2024 7 -e 3

# A wrong answer fails its own test, and a day that does not compile stops no other.
sed -i 's/.part1 = 2/.part1 = 3/' days/2024-06/puzzle.cpp
echo 'not C++' >>days/kept/puzzle.cpp
fails ./run 2024 6
seq 5 >mine.txt
fails ./run 2024 6 mine.txt --record
grep -q 'an example fails' said
[[ ! -e mine.answers ]]
fails ./run test --tests-regex ': the example'
grep -q '2024-06: the example.*Failed' said
grep -q 'kept: the example.*Not Run' said
grep -q 'guard: the example.*Passed' said
fails ./run all
grep -q 'kept does not compile' said
grep -A1 '== split' said | grep -q 'Part 1: 1'

rm -r days/kept
fails ./run guard
grep -q 'remove add_day(kept) from CMakeLists.txt' said
echo "Days can be added."
