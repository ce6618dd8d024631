#!/bin/sh
# A stand-in game. Its process id differs from run to run, as a build stamp would.
printf '{"params":%s,"name":"%s","braces":"%s","build":{"pid":%s}}\n' "$(cat "$1")" "$4" "$5" $$ >"$2"
for tick in 1 2 2 3; do
    echo "{\"tick\":$tick,\"hash\":1844674407370955161$tick,\"entities\":[{\"id\":$SEED,\"pos\":[$tick.50,NaN]}]}"
done >"$3"
