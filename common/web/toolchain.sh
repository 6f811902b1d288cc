# shellcheck shell=bash disable=SC2154 # build.sh has set $web and $jobs
# Emscripten, and the libraries as WebAssembly. Both are kept between runs. This file is sourced.
libraries=$web/libraries

# Pointers and `long` have 64 bits in our code, as GMP and Int need, and 32 in the browser.
wasm_flags=(-sMEMORY64=2 -fwasm-exceptions)

need_emscripten() {
  command -v emcc >/dev/null && return
  if [[ ! -e $web/tools/ready ]]; then
    command -v micromamba >/dev/null || die "the page needs Emscripten 4; put emcc on the path, or micromamba to install it with"
    echo "Installing Emscripten into ${web#"$root"/}/tools." >&2
    rm -rf "$web/tools"
    # The Binaryen that comes with this Emscripten cannot link at -O2.
    quietly micromamba create -qy -p "$web/tools/emscripten" -c conda-forge emscripten=4.0.9 &&
      quietly micromamba create -qy -p "$web/tools/binaryen" -c conda-forge binaryen=121 &&
      touch "$web/tools/ready"
    [[ -e $web/tools/ready ]] || die "Emscripten could not be installed"
  fi
  export PATH=$web/tools/emscripten/bin:$PATH EM_BINARYEN_ROOT=$web/tools/binaryen
}

# Through a private copy of the system's list of sources, so that nothing of the system's is changed.
fetch_sources() { # FOLDER PACKAGES
  local lists=$1/apt uri suite
  mkdir -p "$lists/lists/partial" "$lists/cache"
  # shellcheck disable=SC2016 # apt expands these itself
  read -r uri suite < <(apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE) $(COMPONENT)' |
    awk -v suite="$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)" '$2 == suite && $3 == "main" && !seen++ { print $1, $2 }')
  echo "deb-src $uri $suite main universe" >"$lists/sources.list"
  local options=(-qq -o "Dir::Etc::SourceList=$lists/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$lists/lists" -o "Dir::Cache=$lists/cache")
  (cd "$1" && quietly apt-get "${options[@]}" update && quietly apt-get "${options[@]}" source "${@:2}")
}

build_gmp() { # SOURCE
  cd "$1" || return
  mkdir -p doc && touch doc/Makefile.in # Debian leaves the manual out
  CC_FOR_BUILD=cc emconfigure ./configure --host=none --disable-assembly --disable-shared --enable-cxx \
    --prefix="$libraries" CFLAGS="-O2 -w ${wasm_flags[*]}" CXXFLAGS="-O2 -w ${wasm_flags[*]}" LDFLAGS=-O0 &&
    make -j "$jobs" SUBDIRS='mpn mpz mpq mpf printf scanf rand cxx' install
}

build_small() { # NAME ARGUMENTS OF THE COMPILER
  emcc -O2 -w "${wasm_flags[@]}" -c "${@:2}" -o "$libraries/$1.o" && emar rcs "$libraries/lib/lib$1.a" "$libraries/$1.o"
}

need_libraries() {
  [[ ! -e $libraries/ready ]] || return 0
  command -v apt-get >/dev/null || die "the page takes the sources of its libraries from apt, so make it on Debian or Ubuntu"
  echo "Building the libraries as WebAssembly; only the first time is slow." >&2
  need dpkg-dev m4
  local sources=$libraries/sources header
  rm -rf "$libraries"
  mkdir -p "$sources" "$libraries/include" "$libraries/lib"
  fetch_sources "$sources" gmp utf8proc pugixml libmd || die "the sources of the libraries could not be fetched"
  (quietly build_gmp "$sources"/gmp-*/) || die "GMP could not be built"

  # The system's own folder of headers would hide Emscripten's.
  for header in boost CLI concepts fmt meta nlohmann range std pugiconfig.hpp pugixml.hpp sha2.h utf8proc.h; do
    ln -s "/usr/include/$header" "$libraries/include"
  done
  touch "$sources/config.h"
  build_small utf8proc "$sources"/utf8proc-*/utf8proc.c
  build_small pugixml "$sources"/pugixml-*/src/pugixml.cpp
  build_small md -I"$sources" -I"$libraries/include" -include endian.h '-Dlibmd_alias(a,b)=' "$sources"/libmd-*/src/sha2.c
  rm -rf "$sources"
  touch "$libraries/ready"
}
