#!/bin/sh
# Installs each named engine if it is missing, runs `sync` on its template in each way of saving,
# and fails unless every run gets the verdicts that docs/sync.md reports.
#
#   scripts/games/run.sh [c] [pymunk] [rapier] [godot]    (none: all four)
#
# GAME_MATH_LAB names the binary to use; without it, a release build is made. Builds and reports
# go to target/games/ENGINE/. Only godot installs outside it, through apt-get.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
root=$(cd "$here/../.." && pwd)
# shellcheck source=scripts/needs.sh
. "$root/scripts/needs.sh"

# expect NAME FAILING_CHECKS ARGUMENT...: every other check that the templates support must pass.
expect() {
    name=$1 failing=$2
    shift 2
    echo "-- $name"
    "$lab" sync --out "$name" "$@" >"$name.txt" || true
    cat "$name.txt"
    for check in coverage repeat reset observe rollback join; do
        case " $failing " in
            *" $check "*) want=FAIL && test -s "$name/$check.replay.json" ;;
            *) want=PASS ;;
        esac
        grep -q "^$check $want " "$name.txt" || { echo "error: $name should give: $check $want" >&2 && exit 1; }
    done
}

run_c() {
    cc -Wall -Wextra -Werror -O2 -ffp-contract=off "$here/plain_game.c" -o release
    cc -O0 -ffp-contract=off "$here/plain_game.c" -o debug
    expect copy "" --against ./debug --always 'finite(*)' -- ./release
    grep -q '^TOTAL pass=8 ' copy.txt
}

run_pymunk() {
    need_python pymunk 7.4.0
    expect new-space "" -- python3 "$here/pymunk_game.py"
    expect pickle "rollback join" --seeds 1 --ticks 200 -- python3 "$here/pymunk_game.py" pickle
}

run_rapier() {
    need_node . @dimforge/rapier2d-compat@0.21.0
    cp "$here/rapier_game.mjs" .
    expect snapshot "" --seeds 5 --ticks 1500 -- node rapier_game.mjs
    expect by-hand "rollback join" --seeds 1 --ticks 200 -- node rapier_game.mjs by-hand
}

run_godot() {
    need_packages godot3-server
    cp "$here/godot_game.gd" .
    echo "Godot $(godot3-server --version | tail -n 1)"
    set -- godot3-server --fixed-fps 60 -s godot_game.gd
    expect own-flag "" -- "$@" '{requests}' '{replies}'
    expect ask-engine "rollback join" -- "$@" ask-engine '{requests}' '{replies}'
}

run_engines games template "c pymunk rapier godot" "$@"
