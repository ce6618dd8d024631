#!/usr/bin/env bash
# Fuzzes the binary's readers with AFL++, guided by coverage. Any panic or hang fails.
#
#   scripts/fuzz.sh [SECONDS] [document] [trace] [keyed] [log] [table] [chapter] [rule] [checked]    (default: 180, and all)
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
work=$root/target/fuzz
# shellcheck source=scripts/needs.sh
. "$root/scripts/needs.sh"
seconds=${1:-180}
[ $# -gt 1 ] || set -- "$seconds" document trace keyed log table chapter rule checked
shift

need_packages afl++
coverage='-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=3 -Cllvm-args=-sanitizer-coverage-trace-pc-guard'
host=$(rustc --print host-tuple)
RUSTFLAGS="$coverage -Clink-arg=/usr/lib/afl/afl-compiler-rt.o -Cpanic=abort -Cdebug-assertions -Copt-level=1" \
    cargo build -q --locked --manifest-path "$root/Cargo.toml" --target "$host" --target-dir "$work/build"
lab=$work/build/$host/debug/game-math-lab

for target; do
    rm -rf "${work:?}/$target" && mkdir -p "$work/$target"/{seeds,chapters} && cd "$work/$target"
    input=input
    case $target in
        document)
            cp "$root"/golden/ch0[13].json seeds/
            printf '{"e":[{"id":1,"p":[-nan,1e-7]},{"id":"\\u00e9","p":[18446744073709551616,inf]}]}' | tee other >seeds/odd
            iconv -t UTF-16 other >seeds/utf-16
            command=(diff other input --rel 1e-6 --ulps 2 --match id --ignore 'e[*].x')
            ;;
        trace | keyed)
            head -n 4 "$root/golden/ch11.jsonl" | tee other >seeds/clean
            sed 's/"vx":21/"vx":-21/; s/$/\r/' other | iconv -t UTF-16 >seeds/utf-16
            command=(diff other input --abs 1e-9)
            [ "$target" = trace ] || command=(diff input other --f32 --key 'tick,x' --json)
            ;;
        log)
            printf 'boot\n[1] frame: 31, seed: 9031\n[1]   unit 12 (tank)\n[1]     pos: <16.75,0x1p-2,-nan> p=411e0000 t=1.5ms\n[2] frame: 32\n\033[31m5 a.b: x\033[m\n' | tee other >seeds/log
            sed 's/16.75/16.5/; s/unit 12/unit 13/' other >seeds/changed
            # With a selection, the reader also names every value.
            command=(diff other input --tick 'frame: (\w+)' --strip '^\[.*?\]' --as p=f32-bits --abs 1e-9 --ignore '* / t' --select 'tick != 7' --key tick)
            ;;
        table)
            printf 'tick,id,pos.x,v[1],name\n1,0,-7.5,2,"a ""b"""\n2,0,1e-7,nan,\n' | tee other >seeds/clean
            printf 'Title;;\r\ntick;id;pos.x\r\n1;0;-7,5;\r\n;;\r\n' >seeds/saved
            command=(diff other input --format csv --rel 1e-6 --as name=numbers)
            ;;
        chapter)
            cp "$root"/chapters/*.toml "$root"/tests/released/0.2.0/chapters/{16,17,23}-*.toml seeds/
            cp "$root"/tests/released/0.1.0/chapters/16-own-game.toml seeds/first-release.toml
            # `explain` reads and checks the whole file, and never runs a command that it finds there.
            input=chapters/01-fuzzed.toml
            command=(explain 1 --lab .)
            ;;
        rule | checked)
            cat >trace <<'END'
{"tick":1,"on":true,"s":"a","n":null,"e":[],"u":[{"id":1,"p":[0,1.5],"v":{"x":3,"y":4}},{"id":"b","p":[NaN,2],"v":{"x":0,"y":1}}]}
{"tick":2,"on":false,"s":"\u00e9","n":9007199254740993,"e":[[]],"u":[{"id":"b","p":[1,2],"v":{"x":0,"y":1e999}}]}
END
            cat >rules <<'END'
always = ['finite(*)', 'not on or u[*].p[1] - prev(u[*].p[1]) <= 1e-3', 'u[id=1].v == prev(u[0].v)']
eventually = ['length(u[*].v) >= -max(abs(u[*].p[*] / 2)) and s != "a"', 'sum(e[*][*]) < sqrt(count(u[*].id == ["n"]))']
END
            if [ "$target" = rule ]; then
                # One rule per seed, so that most changes fall inside it and not in the TOML.
                grep -o "'[^']*'" rules | sed 's/.*/always=[&]/' | split -l 1 - seeds/
                command=(check trace --match id --rules input)
            else
                cp trace seeds/
                command=(check input --match id --rules rules)
            fi
            ;;
        *) echo "error: no target '$target'; see the top of $0" >&2 && exit 2 ;;
    esac
    AFL_NO_UI=1 AFL_SKIP_CPUFREQ=1 AFL_NO_AFFINITY=1 AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1 \
        afl-fuzz -V "$seconds" -t 5000 -i seeds -o found -f "$input" -- "$lab" "${command[@]}" >log
    echo "$target: $(grep -E '^(execs_done|edges_found|saved_crashes|saved_hangs) ' found/default/fuzzer_stats | tr -d ' ' | xargs)"
    if find found/default/{crashes,hangs} -name 'id*' | grep .; then
        echo "the inputs above are in $PWD" >&2 && exit 1
    fi
done
