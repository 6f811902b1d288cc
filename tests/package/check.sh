#!/usr/bin/env bash
# After a build, uses the project from outside: installed, from the archive, and through FetchContent of the last commit.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

build_user() { # FOLDER [CMAKE ARGS]
  cmake -S "$root/tests/package" -B "$@" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON >/dev/null
  cmake --build "$1" --parallel "$(getconf _NPROCESSORS_ONLN)" >/dev/null
  "$1/user" | diff - "$root/tests/package/expected.txt"
  if grep -E -- '-W(all|error)|-O[12]' "$1/compile_commands.json"; then
    echo "our flags reached the user's build" >&2
    exit 1
  fi
}

cmake --install "$root/build" --prefix installed >/dev/null
cpack --config "$root/build/CPackConfig.cmake" -B archive >/dev/null
mkdir unpacked
tar -xzf archive/tabletop-*.tar.gz -C unpacked --strip-components 1
for prefix in installed unpacked; do
  [[ $("$prefix/bin/dice" -e 'mean(2d6)') == 'mean(2d6): 7' ]]
  [[ $("$prefix/bin/cards" -e 'score AH') == 'score AH: Both' ]]
  [[ $("$prefix/bin/rps" -e 'A Y' --part 1) == 'Part 1: 8' ]]
  for day in "$prefix"/bin/*; do "$day" --example >/dev/null 2>&1; done
  [[ -f $prefix/share/doc/tabletop/days/dice/docs/reference.md ]]
  for notice in fmt libedit libmd pugixml utf8proc; do
    grep -qi copyright "$prefix/share/doc/tabletop/notices/$notice"/*
  done
  build_user "with-$prefix" -DCMAKE_PREFIX_PATH="$scratch/$prefix"
done
build_user fetched -DTABLETOP_URL="file://$root" -DTABLETOP_TAG="$(git -C "$root" rev-parse HEAD)"
echo "The package works installed, unpacked and fetched."
