"""Holds `eval` against exact arithmetic, on extreme inputs and on those of `conform --search`.

python3 scripts/conformance_cases/stress.py target/release/game-math-lab [--count N] [--search N]
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import extremes
from accuracy import is_right
from reference import OPERATIONS, answer

SHOWN_PER_OPERATION = 3


def ask(binary: str, requests: str, log: Path) -> str:
    """`eval`'s replies. The log gets a line with their count and the wrong ones."""
    replies = subprocess.check_output([binary, "eval"], input=requests, text=True)
    wrong = []
    for pair in zip(requests.splitlines(), replies.splitlines(), strict=True):
        request, reply = map(json.loads, pair)
        op, args = request["op"], request["args"]
        if "result" not in reply or not is_right(op, args, reply["result"]):
            wrong.append([op, args, reply.get("result", reply)])
    with log.open("a") as file:
        print(json.dumps([len(replies.splitlines()), wrong]), file=file)
    return replies


def ask_extremes(binary: str, count: int, seed: int, log: Path) -> None:
    source = random.Random(seed)
    for op in OPERATIONS:
        requests = ({"op": op, "args": extremes.arguments(source, op)} for _ in range(count))
        ask(binary, "".join(json.dumps(request) + "\n" for request in requests), log)


def ask_search(binary: str, count: int, seed: int, log: Path) -> None:
    """Runs `conform` with this script as the adapter, so that every question passes through `ask`."""
    options = ["--strict", "--search", str(count), "--seed", str(seed), "--timeout", "600"]
    adapter = [sys.executable, __file__, binary, "--adapter-log", str(log)]
    command = [binary, "conform", *options, "--", *adapter]
    ran = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if ran.returncode:
        sys.exit(f"{ran.stdout}`conform --search` failed on the lab's own answers")


def report(log: Path) -> bool:
    asked = 0
    counts: Counter[str] = Counter()
    for count, wrong in map(json.loads, log.read_text().splitlines()):
        asked += count
        for op, args, got in wrong:
            counts[op] += 1
            if counts[op] <= SHOWN_PER_OPERATION:
                want = [float(x) for x in answer(op, args) or []]
                print(op, *args, "\n  want", want or None, "got", got)
    print(f"{asked} inputs, {counts.total()} wrong", *(f"{op}={n}" for op, n in counts.items()))
    return asked > 0 and not counts


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("binary")
    parser.add_argument("--count", type=int, default=500, help="extreme inputs for each operation")
    parser.add_argument("--search", type=int, metavar="N", help="add the inputs of `--search N`")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--adapter-log", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.adapter_log:
        sys.stdout.write(ask(options.binary, sys.stdin.read(), options.adapter_log))
        return
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "log.jsonl")
        ask_extremes(options.binary, options.count, options.seed, log)
        if options.search:
            ask_search(options.binary, options.search, options.seed, log)
        sys.exit(0 if report(log) else 1)


if __name__ == "__main__":
    main()
