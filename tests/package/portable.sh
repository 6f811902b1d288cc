#!/usr/bin/env bash
# Compiles the library and the days as macOS would: with Clang and its libc++, and with int64_t as long long.
set -euo pipefail
# shellcheck source=common/scripts/build.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../common/scripts/build.sh"

configure "$build" # which installs the packages
# An older libc++ cannot compare containers with <=>.
version=$(apt-cache pkgnames libc++- | sed -n 's/^libc++-\([0-9]*\)-dev$/\1/p' | sort -n | awk '$1 >= 18 && !seen++')
[[ $version ]] || die "apt offers no libc++ of version 18 or later"
need "clang-$version" "libc++-$version-dev"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cp -r "$root/common" "$root/days" .
find . -name '*.[ch]pp' -exec sed -i 's/std::int64_t/Int64/g; s/std::uint64_t/UInt64/g' {} +

# Each folder is read as one unit, as in the build.
for folder in common/src/* common/{day,language,output,cli} days/*/*/ days/*/*.cpp; do
  unit=${folder//\//_}.cpp
  echo 'using Int64 = long long; using UInt64 = unsigned long long;' >"$unit"
  find "$folder" -name '*.cpp' -printf '#include "%p"\n' >>"$unit"
done
printf '%s\n' ./*.cpp | xargs -n 1 -P "$jobs" "clang++-$version" -std=c++20 -stdlib=libc++ -fsyntax-only \
  -D_LIBCPP_ABI_USE_WRAP_ITER_IN_STD_ARRAY -DTABLETOP_VERSION='""' -Icommon/include -Icommon -Idays
echo "The code is portable."
