#!/usr/bin/env bash
# ./run fuzz [SECONDS]: runs each fuzzer for so long.
set -euo pipefail
# shellcheck source=common/scripts/build.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../common/scripts/build.sh"

seeds=$build-fuzz/seeds
configure_sanitized "$build-fuzz" -DTABLETOP_FUZZ=ON
compile "$build-fuzz" fuzzers
# A whole input asks dozens of questions. A few lines of one are tried several times as fast.
mkdir -p "$seeds"
grep -hvE -m 100 '^(#|$)' "$root"/inputs/*/*.txt | split -l 3 - "$seeds/"
for source in "$root"/tests/fuzz/*.cpp; do
  name=$(basename "$source" .cpp)
  corpus=$build-fuzz/corpus/$name
  mkdir -p "$corpus"
  "$build-fuzz/bin/fuzz_$name" "$corpus" "$seeds" "$root"/tests/days/*/samples/ \
    -dict="$root/tests/fuzz/words.dict" -max_len=400 -max_total_time="${1:-60}" -timeout=20 \
    -artifact_prefix="$corpus-" -print_final_stats=1
done
