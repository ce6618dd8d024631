#!/bin/sh
# A stand-in game that writes a text log or a table.
case $1 in
    log) for tick in 1 2; do printf '[%s] frame: %s\n[%s]   unit 12 (tank)\n[%s]     pos: <16.75,%s,9> p=3fc00000\n' $$ $tick $$ $$ $tick; done ;;
    csv) printf 'tick;id;pos.x;name\r\n1;7;-7,5;"a;b"\r\n2;7;1e-7;\r\n' ;;
    document) echo '{"frames":[{"tick":1,"at":"(5.0, 2.0)"},{"tick":2,"at":"(6.5, 2.0)"}]}' ;;
esac >"$2"
