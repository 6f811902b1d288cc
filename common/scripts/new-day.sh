#!/usr/bin/env bash
# ./run new NAME: writes a day from the template, and adds it to the build.
set -euo pipefail
# shellcheck source=common/scripts/build.sh
source "$(dirname "${BASH_SOURCE[0]}")/build.sh"

name=$1 source=days/$1/puzzle.cpp example=inputs/$1/example.txt edits="s/@NAME@/$1/g"
[[ $name =~ ^([a-z][a-z0-9]*(_[a-z0-9]+)*|[0-9]{4}-(0[1-9]|1[0-9]|2[0-5]))$ ]] ||
  die "a day's name is a year and a day from 1 to 25, or lower-case letters, digits and _, starting with a letter" 2
[[ ! $name =~ ^([0-9]{4})-(..)$ ]] || ((10#${BASH_REMATCH[1]} < 2025 || 10#${BASH_REMATCH[2]} <= 12)) ||
  die "a year from 2025 on has twelve days" 2
# The name also becomes a command of ./run and a build target.
[[ " all test tests suite sanitize fuzz fuzzers lint portable web bench new debug help clean install package depend preinstall " != *" $name "* &&
  ! $name =~ ^(tabletop|fuzz_)|_(logic|debug|cache|source|components)$ ]] || die "the name '$name' is taken; choose another" 2
[[ ! -e $root/days/$name && ! -L $root/days/$name && " ${days[*]} " != *" $name "* ]] ||
  die "days/$name exists already; nothing was changed"
mkdir -p "$root/days/$name" "$root/inputs/$name"
if [[ -e $root/$example || -L $root/$example ]]; then
  edits+='; s/examples{.*}/examples{{}}/' # the template's answer is for the template's example
  echo "kept  $example"
else
  cp "$root/common/template/example.txt.in" "$root/$example"
  echo "wrote $example"
fi
sed "$edits" "$root/common/template/puzzle.cpp.in" >"$root/$source"
echo "wrote $source"
last=$(grep -n '^add_day(' "$root/CMakeLists.txt" | tail -n 1 | cut -d: -f1)
awk -v last="$last" -v line="add_day($name)" '{ print } NR == last { print line }' "$root/CMakeLists.txt" >"$root/CMakeLists.new"
mv "$root/CMakeLists.new" "$root/CMakeLists.txt"
echo "added add_day($name) to CMakeLists.txt. Next: ./run $name"
