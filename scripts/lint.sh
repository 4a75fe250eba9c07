#!/usr/bin/env bash
# `./dev lint` and `./dev format`.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

files() { git ls-files -z --cached --others --exclude-standard -- "$@"; }
sources() { files '*.c' '*.h' '*.cpp' '*.hpp' '*.java'; }

layers() { sed -n 's/^judge_layer(\([a-z0-9]*\).*/\1/p' judge/CMakeLists.txt; }

# What clang-tidy reads. The layers come as one unit, which takes longest and so goes first.
units() {
  local all
  all=$(sed -n 's/^ *"file": "\(.*\)",\?$/\1/p' build/compile_commands.json | sort -u)
  grep lint_all_layers <<<"$all"
  grep -vE "/(lint_all_layers|judge|judge_($(layers | paste -sd '|')))\.dir/" <<<"$all"
}

# A folder of judge/ includes only those that judge/CMakeLists.txt lists before it, and the sandbox none of them.
check_layers() {
  local layer allowed='' status=0
  while read -r layer; do
    allowed+="${allowed:+|}$layer"
    if grep -rn '#include "judge/' "judge/$layer" | grep -vE "#include \"judge/($allowed)/"; then status=1; fi
  done < <(layers)
  if grep -rn '#include "judge/' sandbox; then status=1; fi
  if grep -rnE '#include <sqlite3|R"sql\(|"(SELECT|INSERT|UPDATE|DELETE FROM|PRAGMA) ' judge --exclude-dir=store; then status=1; fi
  [[ $status -eq 0 ]] || echo "lint: the lines above reach into a layer that is not theirs" >&2
  return $status
}

# Commands, routes and pages parse and show. Only use cases read the database or touch the parts of a course.
check_front_ends() {
  local parts='(course_?|course\(\))(\.|->)(database|catalog|publisher|dispatcher|judgehost)\b'
  if grep -rnE "#include \"judge/store/|\bstore::|$parts" judge/cli judge/http judge/web; then
    echo "lint: the lines above belong in a use case, in judge/service" >&2
    return 1
  fi
}

# Only the command line names its flags and commands. Elsewhere a message carries a Remedy: see judge/model/message.hpp.
# The readers of coursework name the flags of other programs.
check_messages() {
  local in_a_string='^[^"/]*("[^"]*"[^"/]*)*"[^"]*'
  if grep -rnE "$in_a_string([ (]--[a-z]{2}|\`judge )" judge --exclude-dir=cli --exclude-dir=coursework ||
    grep -rnE '[ >(]--[a-z]{2}|<code>judge ' pages/*.html; then
    echo "lint: the lines above name a flag or a command outside the command line" >&2
    return 1
  fi
}

check_java_drivers() {
  local jars=(/usr/share/java/{junit4,junit-platform-{launcher,engine,commons},opentest4j,apiguardian-api}.jar)
  javac -Xlint:all,-path -Werror -d build/java-drivers -cp "$(IFS=: && echo "${jars[*]}")" drivers/java/*.java
}

if [[ $1 == format ]]; then
  sources | xargs -0 clang-format-19 -i
  exit
fi

sources | xargs -0 clang-format-19 --dry-run --Werror
check_layers
check_front_ends
check_messages
files dev .ci/run packaging/allow-namespaces packaging/postinst packaging/prerm '*.sh' | xargs -0 shellcheck --external-sources
files '*.py' ':!*/CE/*' | xargs -0 /usr/bin/flake8 --max-line-length 120
/usr/bin/mypy --strict --cache-dir build/mypy --ignore-missing-imports drivers/python_driver.py drivers/gradescope/gradescope_utils sandbox/fork_server/teardown.py
check_java_drivers
files '*.js' | NODE_PATH=/usr/share/nodejs xargs -0 /usr/bin/eslint --format unix
/usr/bin/tsc --project pages
# Clang takes libstdc++ 12's stable_sort for a use of something deprecated; the compiler checks our own uses.
units |
  xargs -d '\n' -n 1 -P "$(nproc)" clang-tidy-19 -p build --quiet --config-file=.clang-tidy \
    --extra-arg=-Wno-unknown-warning-option --extra-arg=-Wno-deprecated-declarations \
    2> >(grep -v 'warnings\? generated' >&2)
echo "lint: all clean"
