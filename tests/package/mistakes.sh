#!/usr/bin/env bash
# A newcomer's usual mistakes with the library must each give one error, which says what to write.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

refused() { # ADVICE STATEMENT
  local said
  said=$("${CXX:-c++}" -std=c++20 -fsyntax-only -I"$root/common" -I"$root/common/include" -xc++ - 2>&1 <<END
#include <tabletop/pool.hpp>
#include <tabletop/rules.hpp>
#include "day/simple.hpp"
using namespace tabletop;
struct Fighter { Int health; };
int main() { $2; }
END
  ) || true
  [[ $(grep -c 'error:' <<<"$said") == 1 && $(wc -l <<<"$said") -le 25 && $said == *"$1"* ]] && return
  printf '%s\nshould give one short error with "%s", but gives:\n%s\n' "$2" "$1" "$said" >&2
  exit 1
}

refused 'operator<=>' 'auto p = uniform({Fighter{1}, Fighter{2}}).probability(Fighter{1})'
refused 'operator<=>' 'auto f = d6.and_then([](Int n) { return certain(Fighter{n}); })'
refused 'operator<=>' 'odds_of([](auto& roll) { return Fighter{roll(d6)}; })'
refused 'operator<=>' 'repeat_until(Fighter{1}, [](Fighter) { return true; }, certain<Fighter>)'
refused 'operator<=>' 'fold(Pool{2, d6}, Fighter{1}, [](Fighter f, Int, Int) { return f; })'
refused 'certain(value)' 'mean(d6.and_then([](Int n) { return n + 1; }))'
refused 'certain(value)' 'mean(and_then(Pool{2, d6}, [](Pool const&) { return 1; }))'
refused 'certain(value)' 'repeat_until(1, exactly(0), [](Int n) { return n - 1; })'
refused 'cannot be shown' 'simple_day("", "", [](Lines) { return 1; }, [](int) { return Fighter{1}; }, [](int) { return 1; })'
echo "Each mistake gives one error."
