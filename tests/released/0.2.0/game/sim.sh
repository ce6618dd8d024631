#!/bin/sh
# A stand-in game that prints its trace, replays tick 2, and fails on its way out.
echo "Engine starting"
for tick in 1 2 2 3; do
    echo "[pid $$] TRACE {\"kind\":\"state\",\"tick\":$tick,\"pid\":$$,\"units\":[{\"id\":$1,\"hp\":$((9 - tick)),\"x\":$((tick * 98304))},{\"id\":\"b\",\"hp\":5,\"x\":0}]}"
    echo 'TRACE {"kind":"sound"}'
done
exit 3
