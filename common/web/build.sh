#!/usr/bin/env bash
# ./run web: makes build/web/tabletop.html. With `test`, it then checks the page's code and tries the page in Chromium.
set -euo pipefail
# shellcheck source=common/scripts/build.sh
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/build.sh"
web=$build/web
# shellcheck source=common/web/toolchain.sh
source "$root/common/web/toolchain.sh"

[[ $# == 0 || $* == test ]] || die "usage: ./run web, or ./run web test" 2
configure "$build" # which installs the headers
need esbuild cmark-gfm
need_emscripten
need_libraries
quietly emcmake cmake -S "$root" -B "$web/programs" -DTABLETOP_TESTS=OFF -DTABLETOP_WEB_LIBRARIES="$libraries" \
  -DCMAKE_CXX_FLAGS="${wasm_flags[*]}" "-DTABLETOP_WERROR=${TABLETOP_WERROR:-OFF}" || die "the build could not be set up"
compile "$web/programs" dice cards
node "$root/common/web/assemble.mjs" "$web/programs/bin" "$web/tabletop.html"
echo "Open ${web#"$root"/}/tabletop.html in a browser."
[[ $# == 1 ]] || exit 0

need chromium fonts-dejavu-core
compile "$build" dice cards
cp "$root"/tests/web/package{,-lock}.json "$web"
(cd "$web" && quietly npm ci --ignore-scripts --no-audit --no-fund) || die "the tools of the page's tests could not be installed"
export NODE_PATH=$web/node_modules PATH=$web/node_modules/.bin:$PATH
cd "$root"
tsc --project tests/web --typeRoots "$NODE_PATH/@types"
eslint --config tests/web/eslint.config.cjs common/web tests/web
node --test --test-reporter=spec tests/web/*.test.mjs
