"""Writes golden/conformance/, or with --check verifies that it is what this script would write."""

import argparse
import hashlib
import json
import sys
from collections import Counter
from pathlib import Path

import conventions
import ordinary
import suite2
import symptoms
import traps
from reference import OPERATIONS

FOLDER = Path(__file__).resolve().parents[2] / "golden" / "conformance"
# The SHA-256 of the lines of each released suite. Users' lists of known failures depend on them.
RELEASED = {1: "c66d58a6041a6939bb4a4d493b2b2cf269d2821f42861742151db55dbc2da453"}


def files() -> dict[str, str]:
    cases = [*ordinary.cases(), *traps.cases(), *conventions.cases(), *suite2.cases()]
    cases.sort(key=lambda case: (case.suite, list(OPERATIONS).index(case.op)))
    for suite, digest in RELEASED.items():
        lines = "".join(case.line() + "\n" for case in cases if case.suite == suite)
        if hashlib.sha256(lines.encode()).hexdigest() != digest:
            sys.exit(f"suite {suite} is released and must not change; add to the newest suite")
    names = Counter(f"{case.op}/{case.name}" for case in cases)
    if repeated := [name for name, count in names.items() if count > 1]:
        sys.exit(f"two cases share a name: {', '.join(repeated)}")
    if shared := suite2.TOPICS.keys() & (symptoms.TOPICS | conventions.TOPICS):
        sys.exit(f"two topics share a name: {', '.join(shared)}")
    return {
        "cases.jsonl": "".join(case.line() + "\n" for case in cases),
        "topics.json": json.dumps(symptoms.TOPICS | conventions.TOPICS | suite2.TOPICS, indent=2)
        + "\n",
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="compare, and write nothing")
    check = parser.parse_args().check
    for name, text in files().items():
        path = FOLDER / name
        if not check:
            path.write_bytes(text.encode())
        elif not path.is_file() or path.read_bytes() != text.encode():
            sys.exit(f"{path} is not what the generator writes; run it without --check and review")
        print(f"{name}: {len(text.splitlines())} lines {'match' if check else 'written'}")


if __name__ == "__main__":
    main()
