#!/usr/bin/env bash
# Compiles the library and the days as macOS would: with the given Clang and its libc++, and with int64_t as long long.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cp -r "$root/common" "$root/days" .
find . -name '*.[ch]pp' -exec sed -i 's/std::int64_t/Int64/g; s/std::uint64_t/UInt64/g' {} +

# Each folder is read as one unit, as in the build.
for folder in common/src/* common/{day,language,output,cli} days/*; do
  unit=${folder//\//_}.cpp
  echo 'using Int64 = long long; using UInt64 = unsigned long long;' >"$unit"
  find "$folder" -name '*.cpp' -printf '#include "%p"\n' >>"$unit"
done
printf '%s\n' ./*.cpp | xargs -n 1 -P "$(getconf _NPROCESSORS_ONLN)" "$1" -std=c++20 -stdlib=libc++ -fsyntax-only \
  -D_LIBCPP_ABI_USE_WRAP_ITER_IN_STD_ARRAY -DTABLETOP_VERSION='""' -Icommon/include -Icommon -Idays
echo "The code is portable."
