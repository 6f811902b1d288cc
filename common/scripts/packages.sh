# shellcheck shell=bash
# Installing what is missing, on systems that have apt. This file is sourced.

die() {
  echo "run: error: $1" >&2
  exit "${2:-1}"
}

apt_get() {
  local as_root=()
  if ((EUID != 0)); then
    command -v sudo >/dev/null || die "run this as root, and then try again: apt-get $*"
    as_root=(sudo)
  fi
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq "$@" >&2 </dev/null
}

# Takes Debian's names for packages. Elsewhere the build itself finds out what is missing.
need() { # [APT OPTIONS] PACKAGES
  command -v dpkg-query >/dev/null && command -v apt-get >/dev/null || return 0
  local package missing=() options=()
  while [[ $1 == --* ]]; do options+=("$1") && shift; done
  for package; do
    [[ $(dpkg-query -W -f='${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing with apt: ${missing[*]}" >&2
  apt_get update || true # one stale source need not stop the rest
  apt_get install -y --no-install-recommends "${options[@]}" "${missing[@]}"
}

# Prints the oldest version of Clang, from 16 on, that is installed, or else the oldest that apt offers. The oldest
# agrees best with the formatting of the code.
find_clang() {
  local version
  for version in {16..40}; do command -v "clang-tidy-$version" >/dev/null && echo "$version" && return; done
  command -v apt-cache >/dev/null || return 0
  apt-cache pkgnames clang-tidy- | sed -n 's/^clang-tidy-\([0-9]*\)$/\1/p' | sort -n | awk '$1 >= 16 && !seen++'
}

# Sets $clang to the suffix of the Clang tools. Those before 16 reject parts of the standard library.
need_clang() {
  clang=-${TABLETOP_CLANG:-$(find_clang)}
  if command -v apt-get >/dev/null; then
    [[ $clang != - ]] || { apt_get update || true; clang=-$(find_clang); } # a new machine may have no lists of packages
    [[ $clang != - ]] || die "apt offers no Clang of version 16 or later; install one, and set TABLETOP_CLANG to its version"
    need "${@/%/$clang}" "libclang-rt$clang-dev"
  elif ! command -v "clang$clang" >/dev/null; then
    clang=
  fi
}

# Boost's flat hash table came with version 1.81. The usual package of Debian 12 is older, and later systems' are not.
boost_package() {
  if grep -qsx VERSION_CODENAME=bookworm /etc/os-release; then echo libboost1.81-dev; else echo libboost-dev; fi
}
