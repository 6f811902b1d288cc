# shellcheck shell=bash disable=SC2034 # its variables are for the scripts that source it
# Configuring and building, with no output unless something is wrong. This file is sourced.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=$root/build
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}
mapfile -t days < <(sed -n 's/^add_day(\([^ )]*\).*/\1/p' "$root/CMakeLists.txt")
# shellcheck source=common/scripts/packages.sh
source "$root/common/scripts/packages.sh"

# Holds a command's output back unless it fails or warns, so that standard output has nothing but answers.
quietly() {
  local output status=0
  output=$("$@" 2>&1 </dev/null | with_progress) || status=1
  if ((status != 0)) || [[ $output == *warning:* ]]; then
    grep -vE '^\[ *[0-9/%]+\] ' <<<"$output" >&2 || true # without the lines of progress
  fi
  return $status
}

# Passes a build's output on. Once it has lasted a second, one line on the terminal says how far it has got.
with_progress() {
  [[ -t 2 ]] || exec cat
  local line status doing=starting start=$SECONDS shown=
  local step='^\[ *([0-9]+%|[0-9]+/[0-9]+)\] Building .*CMakeFiles/([^/]+)\.dir/'
  while true; do
    status=0
    IFS= read -r -t 1 line || status=$? # above 128 if the second ran out, perhaps in the middle of a line
    printf '%s' "$line"
    ((status != 0)) || echo
    ((status == 0 || status > 128)) || break
    [[ ! $line =~ $step ]] || doing="${BASH_REMATCH[1]}, ${BASH_REMATCH[2]}"
    [[ $shown ]] || ((SECONDS - start > 1)) || continue
    printf '\rbuilding: %s (%d s)\033[K' "$doing" $((SECONDS - start)) >&2
    shown=yes
  done
  [[ ! $shown ]] || printf '\r\033[K' >&2
}

configure() { # FOLDER [CMAKE ARGS]
  # Two versions of Boost cannot both be installed, and it is for the user to say if their older one may go.
  need --no-remove g++ make cmake pkg-config librange-v3-dev libfmt-dev catch2 libgmp-dev libcli11-dev \
    nlohmann-json3-dev libedit-dev libutf8proc-dev libmd-dev libpugixml-dev "$(boost_package)"
  local werror=TABLETOP_WERROR:BOOL=${TABLETOP_WERROR:-OFF}
  [[ $# == 1 && -f $1/cmake_install.cmake && ! $root/CMakeLists.txt -nt $1/cmake_install.cmake ]] &&
    grep -qx "$werror" "$1/CMakeCache.txt" && return
  [[ -d $1 ]] || echo "Building into ${1#"$root"/}/; only the first time is slow." >&2
  quietly cmake -S "$root" -B "$@" "-D$werror" ||
    die "the build needs a C++20 compiler, CMake, pkg-config, range-v3, Boost 1.81, fmt, Catch2, GMP, utf8proc, libmd, pugixml, CLI11, nlohmann-json and libedit"
  touch "$1/cmake_install.cmake"
}

# When the compiler changes, CMake starts afresh and forgets the other arguments, so the old cache goes first.
configure_for_clang() { # FOLDER [CMAKE ARGS]
  grep -qs "^CMAKE_CXX_COMPILER:.*clang++$clang$" "$1/CMakeCache.txt" || rm -f "$1/CMakeCache.txt"
  configure "$@" -DCMAKE_CXX_COMPILER="clang++$clang"
}

configure_sanitized() { # FOLDER [CMAKE ARGS]
  need_clang clang
  configure_for_clang "$@" -DTABLETOP_SANITIZE=ON
}

try_to_compile() { # FOLDER [TARGETS]
  quietly cmake --build "$1" --parallel "$jobs" --target "${@:2}"
}

compile() { try_to_compile "$@" || die "the build failed"; }

# Builds as much of the target as it can, and fails if that is not all. Any of the programs that cannot be built is
# removed, so that an old one is never run in its place, and is added to $broken.
compile_past_errors() { # FOLDER TARGET [PROGRAMS]
  local program
  broken=()
  MAKEFLAGS=-k try_to_compile "$1" "$2" && return
  for program in "${@:3}"; do
    try_to_compile "$1" "$program" 2>/dev/null && continue
    broken+=("$program")
    rm -f "$1/bin/$program"
  done
  return 1
}
