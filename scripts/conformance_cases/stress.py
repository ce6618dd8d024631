"""Holds `eval` against the reference on random tiny, huge, parallel, touching and degenerate input.

python3 scripts/conformance_cases/stress.py target/release/game-math-lab [--count N] [--seed N]
"""

import argparse
import json
import random
import subprocess
import sys
from collections import Counter
from fractions import Fraction

import geometry
from precise import ONE, PI, Vector, exact, f32, scale, sub
from reference import OPERATIONS, QUATERNIONS, WHOLE_NUMBERS, answer, wrap

# The size of each argument, in the order of OPERATIONS.
SIZES = (
    "111 1111 11 11 1 111 2 2 3 22 22 33 22 33 22 21 22 22 4444 44443 44443 31 33 44 43 441 44 "
    "22112 222 2222 22222 2222 2221 2222 2222"
)
LAYOUTS = dict(zip(OPERATIONS, SIZES.split(), strict=True))
BOXES = {"aabb.overlaps": (0, 4), "aabb.sweep": (0, 6), "ray.aabb": (4,)}
BLENDS = {"scalar.lerp", "angle.lerp", "quat.slerp"}
# Plain IEEE arithmetic, whose error is relative to its terms and which may overflow.
PLAIN = {
    "vec2.dot",
    "vec2.cross",
    "vec3.cross",
    "quat.mul",
    "mat4.transform_point",
    "mat4.transform_direction",
}
LARGEST = 3.4028234663852886e38
RELATIVE, SMALLEST = Fraction(1, 2**21), Fraction(1, 2**148)


def number(source: random.Random, style: int, size: float) -> float:
    sign = source.choice((-1, 1))
    if style == 0:
        return source.randint(-3, 3) * size
    if style == 1:
        return source.uniform(-4, 4) * size
    edges = (0, 1, 1e-45, LARGEST, float(PI), source.uniform(0, 4), 2 ** source.uniform(-149, 127))
    return sign * source.choices(edges, (2, 2, 1, 1, 1, 3, 8))[0]


def arguments(source: random.Random, op: str) -> list[float]:
    style, size = source.randrange(3), 2.0 ** source.choice((0, source.randint(-149, 124)))
    parts: list[list[float]] = []
    for width in map(int, LAYOUTS[op]):
        part = [number(source, style, size) for _ in range(width)]
        earlier = [other for other in parts if len(other) == width]
        if earlier and source.random() < 0.3:
            factor = source.choice((1, -1, 2, -3, 0.5))
            part = [
                x * factor * source.choice((1, 1, 1, 1 + 2**-23)) for x in source.choice(earlier)
            ]
        parts.append([f32(max(-LARGEST, min(x, LARGEST))) for x in part])
    args = [x for part in parts for x in part]
    for start in BOXES.get(op, ()):
        for i in (start, start + 1):
            args[i], args[i + 2] = sorted((args[i], args[i + 2]))
    if op.startswith("ray.") and source.random() < 0.5:
        # Aimed at a corner or the centre, as nearly as an f32 can.
        args[2:4] = (f32((args[4 + i] - args[i]) / 2) for i in (0, 1))
    if op in BLENDS:
        args[-1] = f32(source.choice((0, 1, 0.5, 1e-9, source.random(), source.uniform(-2, 3))))
    if op == "cone.sees":
        args[4:6] = f32(source.uniform(0, 3.3)), abs(args[5])
    return args


def allowed(op: str, args: Vector, want: Vector) -> Fraction:
    """A few f32 roundings of the largest component of the answer."""
    size = max(map(abs, want))
    if op in PLAIN:
        split = 16 if op.startswith("mat4") else len(args) // 2
        size = (
            4 * max(map(abs, args[:split])) * max(map(abs, [*args[split:], *[ONE][: split // 16]]))
        )
    if op in WHOLE_NUMBERS:
        return size / 2**52 if size >= 2**63 else Fraction(0)
    if op == "angle.lerp" and f32(wrap(args[1] - args[0])) == f32(PI):
        # Half a turn may be the true pi or the f32 nearest to it.
        size += PI
    # An answer near zero that is the difference of two large terms.
    cancelled = {"scalar.lerp": abs(args[0]), "scalar.damp": abs(args[0]), "angle.lerp": PI}
    return size * RELATIVE + cancelled.get(op, Fraction(0)) / 2**48 + 4 * SMALLEST


def is_right(op: str, floats: list[float], result: list[float | str] | None) -> bool:
    args, want = exact(floats), answer(op, floats)
    if want is None or result is None:
        too_large = op == "mat4.inverse" and want is not None and max(map(abs, want)) > LARGEST
        return too_large or (want is None and result is None)
    bound = allowed(op, args, want)
    if any(isinstance(x, str) for x in result):
        if op in PLAIN:
            return bound / RELATIVE > LARGEST
        return "NaN" not in result and max(map(abs, want)) + bound > LARGEST
    got = [Fraction(x) for x in result]
    if op == "cone.sees" and got > list(want):
        # The cone allows for the rounding of its facing and half angle, and measures in f64.
        wider = [args[4] + Fraction(4, 10**7), args[5] * (1 + Fraction(1, 2**50))]
        return geometry.sees([*args[:4], *wider, *args[6:]]) == got
    if op == "segment.intersect":
        bound = max(bound, allowed(op, args, got))
        return all(geometry.gap(got, args[i : i + 2], args[i + 2 : i + 4]) <= bound for i in (0, 4))
    signs = (ONE, -ONE) if op in QUATERNIONS else (ONE,)
    return any(max(map(abs, sub(scale(got, sign), want))) <= bound for sign in signs)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("binary")
    parser.add_argument("--count", type=int, default=500, help="inputs for each operation")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    source = random.Random(options.seed)
    asked = [(op, arguments(source, op)) for op in OPERATIONS for _ in range(options.count)]
    requests = "".join(json.dumps({"op": op, "args": args}) + "\n" for op, args in asked)
    replies = subprocess.check_output([options.binary, "eval"], input=requests, text=True)
    wrong: Counter[str] = Counter()
    for (op, args), line in zip(asked, replies.splitlines(), strict=True):
        result = json.loads(line)["result"]
        if not is_right(op, args, result):
            wrong[op] += 1
            if wrong[op] <= 3:
                want = [float(x) for x in answer(op, args) or []]
                print(op, *args, "\n  want", want or None, "got", result)
    print(f"{len(asked)} inputs, {wrong.total()} wrong", *(f"{op}={n}" for op, n in wrong.items()))
    sys.exit(1 if wrong or not asked else 0)


if __name__ == "__main__":
    main()
