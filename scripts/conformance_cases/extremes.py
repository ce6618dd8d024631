"""Random inputs from the whole range of f32: tiny, huge, parallel, touching and degenerate."""

import random

from precise import LARGEST, PI, ZERO, exact, f32, rounded
from reference import OPERATIONS, answer
from rotations import columns

# The size of each argument, in the order of OPERATIONS.
SIZES = (
    "111 1111 11 11 1 111 2 2 3 22 22 33 22 33 22 21 22 22 4444 44443 44443 31 33 44 43 441 44 "
    "22112 222 2222 22222 2222 2221 2222 2222 "
    "1 1 1 1 1 11 11 44444444 333 1111 343 343 4 111 4 3331 3331 33333 3333 2222222"
)
LAYOUTS = dict(zip(OPERATIONS, SIZES.split(), strict=True))
# Where each box starts, and its number of dimensions.
BOXES = {
    "aabb.overlaps": [(0, 2), (4, 2)],
    "aabb.sweep": [(0, 2), (6, 2)],
    "ray.aabb": [(4, 2)],
    "ray.aabb3": [(6, 3)],
}
BLENDS = {"scalar.lerp", "angle.lerp", "quat.slerp"}


def number(source: random.Random, style: int, size: float) -> float:
    sign = source.choice((-1, 1))
    if style == 0:
        return source.randint(-3, 3) * size
    if style == 1:
        return source.uniform(-4, 4) * size
    edges = (0, 1, 1e-45, LARGEST, float(PI), source.uniform(0, 4), 2 ** source.uniform(-149, 127))
    return sign * source.choices(edges, (2, 2, 1, 1, 1, 3, 8))[0]


def numbers(source: random.Random, layout: str) -> list[float]:
    """Some arguments are multiples of an earlier one, exactly or nearly."""
    style, size = source.randrange(3), 2.0 ** source.choice((0, source.randint(-149, 124)))
    parts: list[list[float]] = []
    for width in map(int, layout):
        part = [number(source, style, size) for _ in range(width)]
        earlier = [other for other in parts if len(other) == width]
        if earlier and source.random() < 0.3:
            factor = source.choice((1, -1, 2, -3, 0.5))
            part = [
                x * factor * source.choice((1, 1, 1, 1 + 2**-23)) for x in source.choice(earlier)
            ]
        parts.append([f32(max(-LARGEST, min(x, LARGEST))) for x in part])
    return [x for part in parts for x in part]


def arguments(source: random.Random, op: str) -> list[float]:
    args = numbers(source, LAYOUTS[op])
    for start, size in BOXES.get(op, ()):
        for i in range(start, start + size):
            args[i], args[i + size] = sorted((args[i], args[i + size]))
    if op.startswith("ray.") and source.random() < 0.5:
        # Aimed at a corner or the centre, as nearly as an f32 can.
        size = int(LAYOUTS[op][0])
        args[size : 2 * size] = (f32((args[2 * size + i] - args[i]) / 2) for i in range(size))
    if op in BLENDS:
        args[-1] = f32(source.choice((0, 1, 0.5, 1e-9, source.random(), source.uniform(-2, 3))))
    if op == "cone.sees":
        args[4:6] = f32(source.uniform(0, 3.3)), abs(args[5])
    if op == "mat4.perspective" and source.random() < 0.9:
        args = [f32(abs(args[0]) % 3.2), *map(abs, args[1:])]
    if op == "polygon.contains":
        return args[: 2 * source.randint(4, 7)]
    # These two are defined only for a matrix without shear.
    if op == "mat4.decompose":
        return rounded(answer("mat4.compose", args) or [ZERO] * 16)
    if op == "quat.from_mat3":
        return rounded(x for axis in columns(exact(args if any(args) else [1] * 4)) for x in axis)
    return args
