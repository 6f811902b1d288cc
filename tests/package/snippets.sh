#!/usr/bin/env bash
# Each example in the manual on adding a day must compile in a day, with only the includes that it shows.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

awk -v folder="$scratch" '/^```/ { inside = $0 == "```cpp"; next } !inside { start = NR + 2 } inside { print >(folder "/line-" start) }' \
  "$root/common/docs/adding-a-day.md"
for block in "$scratch"/line-*; do
  "${CXX:-c++}" -std=c++20 -fsyntax-only -I"$root/common" -I"$root/common/include" -xc++ - <<END
$(sed -n '/^#include/p' "$block")
#include "day/simple.hpp"
using namespace tabletop;
void example() {
#line 1 "the example at ${block##*/}"
$(sed 's/^#include.*//' "$block")
}
END
done
echo "Each example compiles as it is shown."
