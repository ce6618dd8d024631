# A game that counts its ticks and its buttons' presses. Each test puts a few lines before these.
BEGIN {
    FS = "\""
    while ((getline line < "starts") > 0) starts++
    print "" >> "starts"
}
{ print >> "requests"; id = substr($3, 2) + 0 }
$6 == "describe" { print "{\"id\":1," description "}" }
$6 == "reset" { tick = presses = 0; resets++ }
$6 == "step" { tick++; presses += gsub(/true/, "true") }
$6 == "state" { print "{\"id\":" id ",\"state\":" state() "}" }
$6 == "save" { slots[$9] = tick " " presses }
$6 == "load" { restore(slots[$9]); loads++ }
$6 == "export" { print tick, presses > $10; close($10) }
$6 == "import" { getline line < $10; close($10); restore(line); imports++ }

function restore(saved, parts) { split(saved, parts, " "); tick = parts[1]; presses = parts[2] }
