#!/usr/bin/env bash
# Checks who includes whom, in the project at the given folder. The layers are the folders themselves: no two may
# include each other, directly or through others.
set -euo pipefail
shopt -s nullglob
cd "$1"

# Prints each include of one of our own files as: FILE LINE INCLUDED.
includes() {
  local file line name folder
  while IFS=: read -r file line name; do
    name=${name#*[\"<]}
    for folder in "${file%/*}" common/include common days; do
      [[ -f $folder/$name ]] || continue
      [[ $name != *..* ]] || { name=$(realpath --relative-to=. "$folder/$name") && folder=; }
      echo "$file $line ${folder:+$folder/}$name"
      break
    done
  done < <(grep -rnoE --include='*.[ch]pp' '^ *# *include *["<][^">]+' common days)
}

# Reads those lines, and reports the ones that close a cycle of folders.
#
# A folder of common/include/tabletop is one layer with its namesake in common/src. A public header at the top is in
# the layer that has its name or its .cpp file, or else stands for whatever it includes. Each file at the top of a day
# is a layer by itself.
check_cycles() {
  awk -v sources="$(echo common/src/*/*.cpp)" '
    function layer_of(path,    step, steps) {
      steps = split(path, step, "/")
      if (step[1] == "days") return "days/" step[2] "/" step[3]
      if (step[2] == "src") return "common/src/" step[3]
      if (step[2] != "include") return "common/" step[2]
      sub(/hpp$/, "cpp", step[4])
      return steps > 4 ? "common/src/" step[4] : (step[4] in home ? home[step[4]] : "")
    }
    function link(from, path, place,    to, count, i, more) {
      to = layer_of(path)
      count = to == "" ? split(included_by[path], more) : 0
      for (i = 1; i <= count; i++) link(from, more[i], place)
      if (to == "" || to == from) return
      layers[from] = layers[to] = reaches[from, to] = 1
      places[from, to] = places[from, to] " " place
    }
    BEGIN {
      for (i = split(sources, source); i > 0; i--) {
        split(source[i], step, "/")
        home[step[4]] = home[step[3] ".cpp"] = layer_of(source[i])
      }
    }
    { included_by[$1] = included_by[$1] " " $3; file[NR] = $1; line[NR] = $2; target[NR] = $3 }
    END {
      for (i = 1; i <= NR; i++) if (layer_of(file[i]) != "") link(layer_of(file[i]), target[i], file[i] ":" line[i])
      for (via in layers) for (from in layers) for (to in layers) {
        if ((from, via) in reaches && (via, to) in reaches) reaches[from, to] = 1
      }
      for (pair in places) {
        split(pair, end, SUBSEP)
        if (!((end[2], end[1]) in reaches)) continue
        for (i = split(places[pair], place); i > 0; i--) print place[i] ": error: " end[1] " and " end[2] " include each other"
      }
    }' | sort -u
}

# Reads the same lines, and reports those from the first kind of path to the second.
forbid_includes() { # WHY FROM TO
  awk -v why="$1" -v from="$2" -v to="$3" '$1 ~ from && $3 ~ to { print $1 ":" $2 ": error: " why }'
}

# A class whose functions are spread over many files is too large to keep in mind.
check_classes() {
  local day
  for day in days/*/; do
    grep -rHoE --include='*.cpp' '^([A-Za-z][^(=]* )?[A-Z][A-Za-z]+::[~a-zA-Z_]+\(' "$day" |
      sed -E 's/^([^:]*):(.* )?([A-Za-z]+)::[^:]*$/\3 \1/' | sort -u |
      awk '++files[$1] == 3 { print $2 ": error: " $1 " has functions in more than two files" }' || true
  done
}

forbid() { # WHY PATTERN PATHS
  grep -rnHE --include='*.[ch]pp' "$2" "${@:3}" | cut -d: -f1,2 | sed "s|\$|: error: $1|" || true
}

all=$(includes)
faults=$(
  check_cycles <<<"$all"
  forbid_includes 'a public header includes only public headers' '^common/include/' '^(days|common/[^i])' <<<"$all"
  forbid_includes 'src is for the library alone' '^(days|common/[^s])' '^common/src/' <<<"$all"
  forbid_includes 'common knows no day' '^common/' '^days/' <<<"$all"
  forbid_includes 'a day hands over answers, and neither prints nor opens files' '^days/' '^common/(cli|output)/' <<<"$all"
  check_classes
  forbid 'detail is for the library alone' '\bdetail::' days common/{day,language,output,cli}
  forbid 'a day charges by name, through cost.hpp' '\bcharge\(' days
  forbid 'a puzzle never charges for work' '\bcost::|tabletop/cost\.hpp' days/*/puzzle.[ch]pp /dev/null
  forbid 'day/ has no POSIX' '# *include *<(sys/)?[a-z_]+\.h>' common/day
)
[[ ! $faults ]] || { echo "$faults" >&2 && exit 1; }
