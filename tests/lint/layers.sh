#!/usr/bin/env bash
# Checks who includes whom, in the project at the given folder. common/README.md has the map of its parts.
set -euo pipefail
shopt -s extglob nullglob
cd "$1"

# The part to which a file belongs. A public header goes with the folder of common/src that implements it.
part_of() {
  case $1 in
    days/*) IFS=/ read -r _ part _ <<<"$1" && part=days/$part ;;
    common/src/*) IFS=/ read -r _ _ part _ <<<"$1" ;;
    common/include/*/@(limits|cost|integer|big_int|prices|arithmetic|heap_bytes|layout|plain|widened).hpp) part=limits ;;
    common/include/*/@(text|spelling|utf8|lines|parse|passage|scanner|precedence|field|match|point|grid).hpp) part=text ;;
    common/include/*/@(pool|pool_sets|pool_folds|lineup|shortcuts).hpp) part=pool ;;
    common/include/*/@(hash|search|search/order|repeat|modular|intervals).hpp) part=puzzles ;;
    common/include/*/@(chain|flow|balances|components|states).hpp) part=chain ;;
    common/include/*/@(endless|play).hpp) part=endless ;;
    common/include/*) part=dist ;;
    *) IFS=/ read -r _ part _ <<<"$1" ;;
  esac
}

# Besides its own files.
declare -A may_include=(
  [limits]='' [text]='limits' [dist]='limits text fast' [fast]='limits dist' [pool]='limits dist fast'
  [chain]='limits dist' [endless]='limits dist chain pool' [day]='public' [show]='public day' [runner]='public day show')

allowed() { # FILE INCLUDED
  local from
  part_of "$1" && from=$part
  part_of "$2"
  if [[ $1 == common/include/* ]]; then
    [[ $2 == common/include/* && ($part != puzzles || $from == puzzles) ]]
  else
    [[ $1 == common/src/* || $2 != common/include/* || $2 == */detail/* ]] || part=public
    [[ " $from ${may_include[$from]-public day} " == *" $part "* ]]
  fi
}

check_includes() {
  local file line name folder
  while IFS=: read -r file line name; do
    name=${name#*[\"<]}
    for folder in "${file%/*}" common/include common days; do
      [[ -f $folder/$name ]] || continue
      name=$(realpath --relative-to=. "$folder/$name")
      allowed "$file" "$name" || echo "$file:$line: error: this part may not include $name"
      break
    done
  done < <(grep -rnoE --include='*.[ch]pp' '^ *# *include *["<][^">]+' common days)
}

# The stages of dice include each other one way only.
check_stages() {
  local later=(resolve evaluate command) stage
  for stage in syntax resolve evaluate; do
    forbid 'a stage of dice may not include a later one' "include \"(dice|\\.\\.)/($(IFS='|' && echo "${later[*]}"))/" "days/dice/$stage"
    later=("${later[@]:1}")
  done
}

# A class whose functions are spread over many files is too large to keep in mind.
check_classes() {
  grep -rHoE --include='*.cpp' '^([A-Za-z][^(=]* )?[A-Z][A-Za-z]+::[~a-zA-Z_]+\(' days/dice |
    sed -E 's/^([^:]*):(.* )?([A-Za-z]+)::[^:]*$/\3 \1/' | sort -u |
    awk '++files[$1] == 3 { print $2 ": error: " $1 " has functions in more than two files" }' || true
}

forbid() { # WHY PATTERN PATHS
  grep -rnHE --include='*.[ch]pp' "$2" "${@:3}" | cut -d: -f1,2 | sed "s|\$|: error: $1|" || true
}

faults=$(
  check_includes
  check_stages
  check_classes
  forbid 'detail is for the library alone' '\bdetail::' days common/{day,show,runner}
  forbid 'a day charges by name, through cost.hpp' '\bcharge\(' days
  forbid 'a puzzle never charges for work' '\bcost::|tabletop/cost\.hpp' days/*/puzzle.[ch]pp /dev/null
  forbid 'src/fast knows no Pool' '\bPool\b' common/src/fast
  forbid 'day/ has no POSIX' '# *include *<(sys/)?[a-z_]+\.h>' common/day
)
[[ ! $faults ]] || { echo "$faults" >&2 && exit 1; }
