#!/usr/bin/env bash
# Adds a day to a clone of the last commit, as a new user would.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
git clone --quiet "$root" "$scratch"
cd "$scratch"

mkdir inputs/sums
printf '10\n\n20\n30\n' >inputs/sums/example.txt
./run new sums
[[ $(./run sums) == $'Part 1: 60\nPart 2: 50' ]] # the input that was there is kept
for name in sums dice test 'a b'; do
  if ./run new "$name" 2>/dev/null; then
    echo "the name '$name' should have been refused" >&2
    exit 1
  fi
done
./run sums --record

# Version 1.0 scaffolded the same day with these two names.
sed -i 's|day/day.hpp|runner/day.hpp|; s/run_day/run/' days/sums/main.cpp
./run sums --check
tests/lint/layers.sh .
./run all --time | grep '^sums .* ms$'
./run test --tests-regex '^(sums|docs|redacted: every)'
