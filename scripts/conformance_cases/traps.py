"""The edge inputs behind real bugs. Each names its entry in `symptoms`."""

import math
from collections.abc import Iterator, Sequence

from case import Case, Numbers
from precise import Fraction

Named = dict[str, Sequence[float]]
ROOT_HALF = 0.70710677
TILTED = [0.18257418, 0.36514837, 0.5477226, 0.73029673]
IDENTITY = [0, 0, 0, 1]
UNIT_BOX = [0, 0, 1, 1]


def group(
    topic: str,
    op: str,
    named: Named,
    *,
    bound: float | None = None,
    floor: float = 1,
    rule: str | None = None,
    also: Sequence[Numbers] = (),
) -> Iterator[Case]:
    for name, args in named.items():
        yield Case(op, name, args, "trap", topic, rule, bound, floor, list(also))


def negated(numbers: Sequence[float]) -> list[float]:
    return [-x for x in numbers]


def scaling(x: float, y: float, z: float, shift: float = 0) -> list[float]:
    return [x, 0, 0, 0, 0, y, 0, 0, 0, 0, z, 0, shift, shift, shift, 1]


def scalars() -> Iterator[Case]:
    yield from group(
        "lerp-ends",
        "scalar.lerp",
        {
            "huge-to-one": [1e8, 1, 1],
            "one-to-huge": [1, 1e8, 0],
            "tenths-end": [3.3, 0.1, 1],
            "huge-to-tiny": [-1e20, 1e-20, 1],
        },
        bound=0,
    )
    yield from group(
        "lerp-still",
        "scalar.lerp",
        {
            "equal-ends": [0.1, 0.1, 0.1],
            "equal-thirds": [1000.1, 1000.1, 0.33],
            "whole-range": [-3e38, 3e38, 0.5],
        },
        bound=0,
    )
    yield from group(
        "frame-rate",
        "scalar.damp",
        {
            "half-a-second": [100, 0, 5, 0.5],
            "long-hitch": [100, 20, 30, 10],
            "no-time": [100, 0, 5, 0],
        },
    )
    yield from group(
        "modulus-returned",
        "scalar.modulo",
        {"negative-multiple": [-10, 5], "minus-modulus": [-360, 360], "modulus": [5, 5]},
        bound=0,
    )
    # An engine may also stay below the modulus, by one f32 or by working in f64.
    below: list[Numbers] = [[5 - Fraction(1, 2**30)], [5 - Fraction(1, 2**21)]]
    yield from group(
        "modulus-returned",
        "scalar.modulo",
        {"just-below-zero": [-(2.0**-30), 5]},
        bound=1e-11,
        also=below,
    )
    yield from group(
        "tile-border",
        "tile.index",
        {
            "first-negative": [-15, 16],
            "negative-border": [-3, 1],
            "first-border": [-16, 16],
            "positive-border": [32, 16],
            "just-below-zero": [-1e-30, 16],
            "zero": [0, 16],
        },
    )
    yield from group(
        "tile-rounding", "tile.index", {"tenth": [1, 0.1], "negative-seventh": [-7, 0.7]}
    )
    # The bounds are a few roundings of the input, so a turn of two f32 pi is as good as a true one.
    yield from group(
        "many-turns", "angle.wrap", {"thousand": [1000], "minus-thousand": [-1000]}, bound=3e-4
    )
    yield from group("many-turns", "angle.wrap", {"million": [1e6]}, bound=0.2)
    yield from group(
        "long-way",
        "angle.lerp",
        {
            "past-pi": [3, -3, 0.75],
            "past-minus-pi": [-3, 3, 0.75],
            "from-350-to-10-degrees": [6.108652, 0.17453292, 0.75],
        },
    )


def vectors() -> Iterator[Case]:
    sizes = {
        "square-underflow": {"tiny": 1e-23, "tinier": 1e-30},
        "square-overflow": {"huge": 1e19, "huger": 1e30},
        "short-vector": {"short": 1e-7},
    }
    for topic, named in sizes.items():
        for name, size in named.items():
            flat, solid = [3 * size, 4 * size], [2 * size, -3 * size, 6 * size]
            yield from group(topic, "vec2.length", {name: flat}, floor=0)
            yield from group(topic, "vec2.normalize", {name: flat})
            yield from group(topic, "vec3.normalize", {name: solid})
            yield from group(topic, "vec2.project", {f"{name}-axis": [5, -2, *flat]})
            yield from group(topic, "vec3.project", {f"{name}-axis": [5, -2, 9, *solid]})
            for op in ("vec2.angle", "vec2.signed_angle"):
                yield from group(topic, op, {name: [*flat, 2 * size, -size]})
    yield from group(
        "square-underflow", "vec3.project", {"tiny-uneven-axis": [5, -2, 9, 0, 1e-25, -1e-28]}
    )
    yield from group("zero-axis", "vec2.project", {"zero-axis": [5, -2, 0, 0]}, also=[None])
    yield from group("zero-axis", "vec3.project", {"zero-axis": [5, -2, 9, 0, 0, 0]}, also=[None])
    close: Named = {
        "itself": [2, 3, 2, 3],
        "diagonal-itself": [1, 1, 1, 1],
        "parallel": [1, 7, 3, 21],
        "nearly-parallel": [1, 0, 1, 1e-4],
        "nearly-opposite": [1, 0, -1, 1e-4],
    }
    yield from group(
        "acos-ends",
        "vec2.angle",
        {**close, "opposite": [2, 3, -2, -3], "diagonal-opposite": [1, 1, -1, -1]},
    )
    yield from group("acos-ends", "vec2.signed_angle", close)
    yield from group(
        "long-way",
        "vec2.signed_angle",
        {"past-pi": [-2, 1, -2, -1], "past-minus-pi": [-2, -1, -2, 1]},
    )


def matrices() -> Iterator[Case]:
    yield from group(
        "small-scale",
        "mat4.inverse",
        {
            "twentieth": scaling(0.05, 0.05, 0.05),
            "thousandth": scaling(1e-3, 1e-3, 1e-3, 2),
            "one-thin-axis": scaling(1, 1e-8, 1),
            "tiny": scaling(1e-15, 1e-15, 1e-15),
        },
    )
    yield from group(
        "singular",
        "mat4.inverse",
        {
            "flat": scaling(1, 0, 1),
            "zero-scale": scaling(0, 0, 0, 2),
            "dependent-columns": [1, 2, 3, 0, 4, 5, 6, 0, 7, 8, 9, 0, 0, 0, 0, 1],
        },
    )
    yield from group(
        "far-origin",
        "mat4.transform_direction",
        {"far-origin": [*scaling(1, 1, 1, 1e7), 0.6, 0.8, 0]},
    )


def rotations() -> Iterator[Case]:
    quarter, hair = [0, 0, ROOT_HALF, ROOT_HALF], [0, 0, 1e-4, 1]
    pairs: Named = {
        "itself": quarter * 2,
        "tilted-itself": TILTED * 2,
        "negated": TILTED + negated(TILTED),
        "nearly-equal": [*IDENTITY, *hair],
    }
    yield from group("quat-acos", "quat.angle_between", pairs)
    yield from group(
        "slerp-equal",
        "quat.slerp",
        {name: [*args, 0.5] for name, args in {**pairs, "identity": IDENTITY * 2}.items()},
    )
    directions: Named = {
        "x": [1, 0, 0],
        "y": [0, 1, 0],
        "z": [0, 0, 1],
        "minus-x": [-1, 0, 0],
        "slanted": [2 / 7, -3 / 7, 6 / 7],
    }
    opposite: Named = {f"opposite-{name}": [*a, *negated(a)] for name, a in directions.items()}
    yield from group(
        "opposite",
        "quat.from_to",
        {**opposite, "nearly-opposite": [1, 0, 0, -1, 2e-4, 0]},
        rule="arc",
    )
    yield from group(
        "nearly-parallel",
        "quat.from_to",
        {"itself": [0.6, 0.8, 0] * 2, "nearly-parallel": [1, 0, 0, 1, 2e-4, 0]},
    )


def queries() -> Iterator[Case]:
    guard = [100, 0, 1, 0, 0.7853982, 50]
    yield from group(
        "eye-offset",
        "cone.sees",
        {
            "behind-far-eye": [*guard, 95, 0],
            "ahead-of-far-eye": [*guard, 120, 5],
            "facing-the-origin": [0, 100, 0, -1, 0.5, 50, 0, 80],
        },
    )
    yield from group(
        "wide-cone",
        "cone.sees",
        {
            "wide-side": [0, 0, 1, 0, 2.5, 10, 0, 5],
            "wide-back": [0, 0, 1, 0, 2.5, 10, -5, 1],
            "all-round": [0, 0, 1, 0, math.pi, 10, -5, 0],
        },
    )
    above = 0.5 + 2.0**-24
    yield from group(
        "near-collinear",
        "orientation",
        {
            "on-the-line": [0.5, 0.5, 12, 12, 24, 24],
            "one-step-above": [0.5, above, 12, 12, 24, 24],
            "one-step-below": [above, 0.5, 12, 12, 24, 24],
            "tiny": [0, 0, 1e-30, 0, 0, 1e-30],
            "huge": [0, 0, 3e30, 1e30, 1e30, 3e30],
            "repeated-point": [1, 2, 1, 2, 5, 7],
        },
    )
    yield from group(
        "no-corner-inside",
        "aabb.overlaps",
        {
            "crossed": [-3, -1, 3, 1, -1, -3, 1, 3],
            "equal": UNIT_BOX * 2,
            "inside": [*UNIT_BOX, -1, -1, 2, 2],
            "around": [-1, -1, 2, 2, *UNIT_BOX],
        },
    )
    yield from group(
        "tunnelling",
        "aabb.sweep",
        {
            "bullet": [-0.5, 0, 0.5, 1, 16.666666, 0, 6.5, 0, 9.5, 1],
            "thin-floor": [*UNIT_BOX, 0, -1000, -5, -400.01, 5, -400],
            "diagonal": [*UNIT_BOX, 100, 100, 50, 0, 50.01, 100],
        },
    )
    yield from group(
        "zero-component",
        "aabb.sweep",
        {
            "standing-still": [*UNIT_BOX, 0, 0, 3, 0, 4, 1],
            "passing-by": [*UNIT_BOX, 9, 0, 3, 2, 4, 3],
        },
    )
    yield from group(
        "zero-component",
        "ray.aabb",
        {
            "along-x": [-1, 0.5, 1, 0, *UNIT_BOX],
            "along-minus-y": [0.5, 3, 0, -1, *UNIT_BOX],
            "passing-by": [-1, 2, 1, 0, *UNIT_BOX],
        },
    )
    # Hit or miss is a convention here, but NaN is neither.
    yield from group(
        "zero-component",
        "ray.aabb",
        {"nan-along-face": [-1, 0, 1, 0, *UNIT_BOX], "nan-along-side": [1, -1, 0, 1, *UNIT_BOX]},
        also=[None],
    )
    yield from group(
        "far-circle",
        "ray.circle",
        {"far-hit": [0, 0, 1, 0, 10000, 0.5, 1], "far-miss": [0, 0, 1, 0, 10000, 1.1, 1]},
    )


def segments() -> Iterator[Case]:
    op = "segment.intersect"
    yield from group(
        "level-segment",
        op,
        {
            "vertical": [600, 0, 600, 450, 100.5, 225, 602, 301],
            "horizontal": [0, 600, 450, 600, 225, 100.5, 301, 602],
        },
    )
    yield from group(
        "touching-ends",
        op,
        {
            "start-start": [0, 0, 1, 0, 0, 0, 0, 1],
            "start-end": [0, 0, 1, 0, 0, 1, 0, 0],
            "end-start": [1, 0, 0, 0, 0, 0, 0, 1],
            "end-end": [1, 0, 0, 0, 0, 1, 0, 0],
            "t-from-above": [-1, 0, 1, 0, 0, 1, 0, 0],
            "t-from-below": [-1, 0, 1, 0, 0, -1, 0, 0],
        },
    )
    yield from group(
        "collinear", op, {"shared-stretch": [0, 0, 4, 2, 2, 1, 6, 3]}, rule="between", also=[[2, 1]]
    )
    yield from group(
        "collinear",
        op,
        {
            "end-to-end": [0, 0, 1, 1, 1, 1, 2, 2],
            "collinear-apart": [0, 0, 1, 1, 2, 2, 3, 3],
            "parallel": [0, 0, 2, 2, 1, 0, 3, 2],
        },
    )
    yield from group(
        "short-vector", op, {"short": [-1e-4, 0, 3e-4, 0, 1e-4, -1e-4, 1e-4, 1e-4]}, floor=0
    )
    yield from group(
        "parallel",
        "segment.distance",
        {
            "parallel-apart": [0, 0, 1, 0, 3, 1, 4, 1],
            "side-by-side": [0, 0, 4, 0, 1, 2, 3, 2],
            "opposed": [0, 0, 4, 0, 6, 2, 3, 2],
            "collinear": [0, 0, 1, 1, 4, 4, 3, 3],
            "point-and-segment": [1, 2, 1, 2, 0, 0, 4, 0],
            "segment-and-point": [0, 0, 4, 0, 1, 2, 1, 2],
            "two-points": [0, 0, 0, 0, 3, 4, 3, 4],
        },
    )


def cases() -> Iterator[Case]:
    for part in (scalars, vectors, matrices, rotations, queries, segments):
        yield from part()
