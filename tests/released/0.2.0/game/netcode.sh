#!/bin/sh
# A stand-in game for `sync`. Its argument names the check that it should fail, if any.
flaw=${1:-none} x=0 heat=0 base=0
field() { value=${line#*\"$1\":} && value=${value%%[,\}]*}; }
while IFS= read -r line; do
    field id && id=$value
    case $line in
        *'"describe"'*) echo "{\"id\":$id,\"players\":1,\"inputs\":{\"push\":\"bool\"},\"can\":[\"save\",\"export\"]}" ;;
        *'"reset"'*)
            field seed && x=0 base=$((value % 97))
            [ "$flaw" = reset ] || heat=0
            ;;
        *'"push":true'*)
            heat=$((heat + 1))
            x=$((x + heat + base))
            [ "$flaw" = rules ] || x=$((x % 1000))
            ;;
        *'"state"'*) echo "{\"id\":$id,\"state\":{\"x\":$x}}" ;;
        *'"save"'*) field slot && eval "x_$value=$x heat_$value=$heat" ;;
        *'"load"'*)
            field slot && eval "x=\$x_$value"
            [ "$flaw" = rollback ] || eval "heat=\$heat_$value"
            ;;
        *'"export"'*) path=${line#*\"path\":\"} && echo "$x $heat $base" >"${path%\"*}" ;;
        *'"import"'*)
            path=${line#*\"path\":\"} && read -r x heat saved_base <"${path%\"*}"
            [ "$flaw" = join ] || base=$saved_base
            ;;
    esac
done
