#!/bin/sh
# Runs cargo-mutants on one module: all its mutants, or every Nth.
#
#   scripts/mutants.sh math|compare [N]
#
# It edits the source in place while it runs, and lists what was missed in mutants.out/.
set -eu
cd "$(dirname "$0")/.."
command -v cargo-mutants >/dev/null || cargo install --locked cargo-mutants

module=${1:-} every=${2:-1}
case $module in
    math) set -- --no-default-features --features serde --cargo-arg=--test=math ;;
    compare) set -- --cargo-arg=--bins --cargo-arg=--test=diff --cargo-arg=--test=lab -- -- --skip experiments:: ;;
    *) echo "usage: $0 math|compare [N]" >&2 && exit 2 ;;
esac
CARGO_PROFILE_DEV_DEBUG=0 cargo mutants --in-place --timeout 90 --file "src/$module/*.rs" \
    --shard "0/$every" --sharding round-robin "$@"
