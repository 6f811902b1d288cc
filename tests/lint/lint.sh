#!/usr/bin/env bash
# ./run lint: checks the scripts, who includes whom, the formatting, and all that clang-tidy finds.
set -euo pipefail
# shellcheck source=common/scripts/build.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../common/scripts/build.sh"

tidy() { # FOLDER [CLANG-TIDY ARGS]; the files come on standard input, one on a line
  tr '\n' '\0' | xargs -0 -n 1 -P "$jobs" "clang-tidy$clang" --quiet -p "$@" 2>&1 |
    { grep --line-buffered -v 'warnings\? generated' || true; }
}

need shellcheck flake8 mypy
need_clang clang clang-format clang-tidy
configure_for_clang "$build-lint/units" -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON
configure_for_clang "$build-lint/files" -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON -DTABLETOP_UNITY=OFF
cd "$root"
shellcheck --external-sources run .ci/run common/*/*.sh tests/*/*.sh
flake8 --max-line-length 120 tests
mypy --strict --ignore-missing-imports --cache-dir "$build-lint/mypy" tests/bench/*.py
tests/lint/layers.sh .
# Each version breaks a few lines in its own way. Later ones also object to a template that takes a function by value,
# and to the inside of libstdc++ 12.
strict=--Werror lenient=
[[ $("clang-format$clang" --version) == *'version 16.'* ]] ||
  strict=--ferror-limit=1 lenient=,-performance-unnecessary-value-param,-clang-diagnostic-deprecated-declarations
find common days tests -name '*.[ch]pp' -print0 | xargs -0 "clang-format$clang" --dry-run "$strict"

# Most of clang-tidy's time goes on headers, so it reads the build's units. A few checks look only at the file that
# they are given. Those are run on each file alone, which also shows that it compiles without its neighbours.
sed -n 's/^ *"file": "\(.*\)",\{0,1\}$/\1/p' "$build-lint/units/compile_commands.json" |
  tidy "$build-lint/units" --checks="-bugprone-suspicious-include$lenient"
find common days tests -name '*.cpp' | tidy "$build-lint/files" --checks="-*,clang-diagnostic-*,misc-unused-*-decls,\
bugprone-suspicious-include,modernize-deprecated-headers,readability-redundant-preprocessor$lenient"
echo "Lint passed."
