"""Inputs on which every sound engine agrees: moderate sizes, unit axes, far from any border."""

import random
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from case import Case, Numbers
from precise import ONE, Fraction, Vector, atan2, dot, exact, f32, unit
from reference import WHOLE_NUMBERS, answer, wrap
from rotations import rotate

NUDGE = 0.002
# With this much amplification, rounding the inputs uses an eighth of a case's bound.
MAX_CONDITION = 20


class Draw:
    """Numbers seeded by a case's name, so that adding a case changes no other."""

    def __init__(self, seed: str) -> None:
        self.source = random.Random(seed)

    def between(self, low: float, high: float, count: int = 1) -> list[float]:
        return [round(low + (high - low) * self.source.random(), 2) for _ in range(count)]

    def any(self, count: int) -> list[float]:
        return self.between(-10, 10, count)

    def unit(self, size: int) -> list[float]:
        return [f32(x) for x in unit(exact(self.any(size)))]

    def box(self) -> list[float]:
        (x, y), (width, height) = self.between(-7, 3, 2), self.between(1, 6, 2)
        return [x, y, round(x + width, 2), round(y + height, 2)]

    def affine(self) -> list[float]:
        """Scale, then rotation, then translation."""
        turn, (x, y, z) = self.unit(4), self.between(0.5, 3, 3)
        axes = [rotate(exact(turn + axis)) or [] for axis in ([x, 0, 0], [0, y, 0], [0, 0, z])]
        return [*(round(float(entry), 2) for axis in axes for entry in (*axis, 0)), *self.any(3), 1]

    def cone(self, widest: float) -> list[float]:
        half_angle, reach = self.between(widest - 1.2, widest), self.between(6, 16)
        return self.any(2) + self.unit(2) + half_angle + reach + self.any(2)

    def ray(self) -> list[float]:
        return self.any(2) + self.unit(2)


class Sample(NamedTuple):
    args: Vector
    want: Vector
    """Empty for no answer."""


class Family(NamedTuple):
    op: str
    name: str
    size: int
    draw: Callable[[Draw], list[float]]
    keep: Callable[[Sample], bool] = lambda _: True


def hit(sample: Sample) -> bool:
    return bool(sample.want) and sample.want[0] > 0.1


def miss(sample: Sample) -> bool:
    return not sample.want


def equals(value: int) -> Callable[[Sample], bool]:
    return lambda sample: sample.want[0] == value


def open_angle(sample: Sample) -> bool:
    """Clear of 0 and of half a turn, where the usual arccosine loses digits."""
    return 0.4 < abs(float(sample.want[0])) < 2.7


def alike(sample: Sample, size: int) -> float:
    """The dot product of the first two arguments."""
    return float(dot(sample.args[:size], sample.args[size : 2 * size]))


def in_range(sample: Sample) -> bool:
    a = sample.args
    return (a[6] - a[0]) ** 2 + (a[7] - a[1]) ** 2 < a[5] ** 2


def out_of_range_only(sample: Sample) -> bool:
    farther = [float(x) for x in (*sample.args[:5], 99, *sample.args[6:])]
    return not sample.want[0] and answer("cone.sees", farther) == [ONE]


def behind(op: str, size: int = 2) -> Callable[[Sample], bool]:
    def keep(sample: Sample) -> bool:
        turned = [float(-x if size <= i < 2 * size else x) for i, x in enumerate(sample.args)]
        return miss(sample) and answer(op, turned) is not None

    return keep


def falls_short(sample: Sample) -> bool:
    longer = [float(2 * x if i in (4, 5) else x) for i, x in enumerate(sample.args)]
    return miss(sample) and answer("aabb.sweep", longer) is not None


def hits_face(x: int, y: int) -> Callable[[Sample], bool]:
    return lambda sample: hit(sample) and list(sample.want[1:]) == [x, y]


def blend(draw: Draw) -> list[float]:
    return draw.between(0.05, 0.95)


def two_angles(draw: Draw) -> list[float]:
    return draw.between(-3, 3, 2) + blend(draw)


def two_turns(draw: Draw) -> list[float]:
    return draw.unit(4) + draw.unit(4)


def dead_ahead(draw: Draw) -> list[float]:
    eye, facing = draw.any(2), draw.unit(2)
    return [*eye, *facing, 0.5, 10, eye[0] + 5 * facing[0], eye[1] + 5 * facing[1]]


def move(draw: Draw) -> list[float]:
    return draw.box() + draw.any(2) + draw.box()


def ray_and_disc(draw: Draw) -> list[float]:
    return draw.ray() + draw.between(-4, 4, 2) + draw.between(2, 5)


FAMILIES = [
    Family("scalar.lerp", "between", 12, lambda d: d.any(2) + blend(d)),
    Family("scalar.damp", "one-frame", 6, lambda d: d.any(2) + d.between(1, 20) + [1 / 60]),
    Family("scalar.damp", "long-step", 6, lambda d: d.any(2) + d.between(0.3, 2, 2)),
    Family("scalar.modulo", "positive", 6, lambda d: d.between(0, 20) + d.between(2, 9)),
    Family("scalar.modulo", "negative", 6, lambda d: d.between(-20, 0) + d.between(2, 9)),
    Family("tile.index", "positive", 6, lambda d: [*d.between(0, 500), 16]),
    Family("tile.index", "negative", 6, lambda d: [*d.between(-500, 0), 24]),
    Family("tile.index", "fractional-size", 4, lambda d: d.any(1) + d.between(0.3, 2)),
    Family("angle.wrap", "in-range", 4, lambda d: d.between(-3, 3)),
    Family("angle.wrap", "above", 4, lambda d: d.between(3.3, 16)),
    Family("angle.wrap", "below", 4, lambda d: d.between(-16, -3.3)),
    Family("angle.lerp", "direct", 6, two_angles, lambda s: abs(s.args[0] - s.args[1]) < 3),
    Family("angle.lerp", "across-pi", 6, two_angles, lambda s: abs(s.args[0] - s.args[1]) > 4),
    Family("vec2.length", "general", 12, lambda d: d.any(2)),
    Family("vec2.normalize", "general", 12, lambda d: d.any(2)),
    Family("vec3.normalize", "general", 12, lambda d: d.any(3)),
    Family("vec2.dot", "general", 12, lambda d: d.any(4)),
    Family("vec2.cross", "general", 12, lambda d: d.any(4)),
    Family("vec3.cross", "general", 12, lambda d: d.any(6)),
    Family("vec2.project", "unit-axis", 6, lambda d: d.any(2) + d.unit(2)),
    Family("vec2.project", "long-axis", 6, lambda d: d.any(4)),
    Family("vec3.project", "unit-axis", 6, lambda d: d.any(3) + d.unit(3)),
    Family("vec3.project", "long-axis", 6, lambda d: d.any(6)),
    Family("vec2.reflect", "general", 12, lambda d: d.any(2) + d.unit(2)),
    Family("vec2.rotate", "general", 12, lambda d: d.any(2) + d.between(-6, 6)),
    Family("vec2.angle", "general", 12, lambda d: d.any(4), open_angle),
    Family("vec2.signed_angle", "general", 16, lambda d: d.any(4), open_angle),
    Family("mat4.inverse", "affine", 8, Draw.affine),
    Family("mat4.inverse", "projective", 4, lambda d: d.between(-2, 2, 16)),
    Family("mat4.transform_point", "affine", 12, lambda d: d.affine() + d.any(3)),
    Family("mat4.transform_direction", "affine", 12, lambda d: d.affine() + d.any(3)),
    Family("quat.from_axis_angle", "general", 12, lambda d: d.unit(3) + d.between(-6, 6)),
    Family(
        "quat.from_to",
        "general",
        12,
        lambda d: d.unit(3) + d.unit(3),
        lambda s: abs(alike(s, 3)) < 0.85,
    ),
    Family("quat.mul", "general", 12, two_turns),
    Family("quat.rotate", "general", 12, lambda d: d.unit(4) + d.any(3)),
    Family(
        "quat.slerp",
        "same-sign",
        8,
        lambda d: two_turns(d) + blend(d),
        lambda s: 0.1 < alike(s, 4) < 0.9,
    ),
    Family(
        "quat.slerp",
        "opposite-sign",
        6,
        lambda d: two_turns(d) + blend(d),
        lambda s: -0.9 < alike(s, 4) < -0.1,
    ),
    Family("quat.angle_between", "same-sign", 6, two_turns, lambda s: 0.1 < alike(s, 4) < 0.9),
    Family(
        "quat.angle_between", "opposite-sign", 6, two_turns, lambda s: -0.9 < alike(s, 4) < -0.1
    ),
    Family("cone.sees", "seen", 8, lambda d: d.cone(1.5), equals(1)),
    Family("cone.sees", "dead-ahead", 2, dead_ahead, equals(1)),
    Family("cone.sees", "seen-wide", 4, lambda d: d.cone(3), equals(1)),
    Family("cone.sees", "aside", 8, lambda d: d.cone(1.5), lambda s: in_range(s) and not s.want[0]),
    Family("cone.sees", "too-far", 4, lambda d: d.cone(1.5), out_of_range_only),
    Family("orientation", "positive", 6, lambda d: d.any(6), equals(1)),
    Family("orientation", "negative", 6, lambda d: d.any(6), equals(-1)),
    Family("aabb.overlaps", "overlapping", 8, lambda d: d.box() + d.box(), equals(1)),
    Family("aabb.overlaps", "apart", 16, lambda d: d.box() + d.box(), equals(0)),
    Family("aabb.sweep", "min-x-face", 3, move, hits_face(-1, 0)),
    Family("aabb.sweep", "max-x-face", 3, move, hits_face(1, 0)),
    Family("aabb.sweep", "min-y-face", 3, move, hits_face(0, -1)),
    Family("aabb.sweep", "max-y-face", 3, move, hits_face(0, 1)),
    Family("aabb.sweep", "falls-short", 3, move, falls_short),
    Family("aabb.sweep", "miss", 5, move, miss),
    Family("ray.aabb", "hit", 12, lambda d: d.ray() + d.box(), hit),
    Family("ray.aabb", "behind", 3, lambda d: d.ray() + d.box(), behind("ray.aabb")),
    Family("ray.aabb", "miss", 5, lambda d: d.ray() + d.box(), miss),
    Family("ray.circle", "hit", 12, ray_and_disc, hit),
    Family("ray.circle", "behind", 3, ray_and_disc, behind("ray.circle")),
    Family("ray.circle", "miss", 5, ray_and_disc, miss),
    Family("segment.intersect", "crossing", 10, lambda d: d.any(8), lambda s: not miss(s)),
    Family("segment.intersect", "apart", 10, lambda d: d.any(8), miss),
    Family("segment.distance", "apart", 12, lambda d: d.any(8), hit),
    Family("segment.distance", "crossing", 3, lambda d: d.between(-4, 4, 8), equals(0)),
]


def unwrapped(op: str, a: Vector, want: Vector) -> list[Numbers]:
    """What the usual formula gives if that is a turn out of range. Traps ask for the range."""
    if op == "angle.lerp":
        angle = a[0] + wrap(a[1] - a[0]) * a[2]
    elif op == "vec2.signed_angle":
        angle = atan2(a[3], a[2]) - atan2(a[1], a[0])
    else:
        return []
    return [[angle]] if abs(angle - want[0]) > 1 else []


def well_conditioned(op: str, args: list[float], want: Vector) -> bool:
    """Whether nudging each argument in turn changes the answer smoothly and only a little."""
    if op == "mat4.decompose":
        # A nudged matrix has no split, and an answer is graded by the matrix that it gives back.
        return True
    total = Fraction(0)
    for index, arg in enumerate(args):
        step = NUDGE * max(abs(arg), 1) if arg else 0
        nudged = [[*args[:index], arg + by, *args[index + 1 :]] for by in (step, -step)]
        answers = [answer(op, other) or [] for other in nudged]
        if any(len(other) != len(want) for other in answers):
            return False
        total += max(
            (abs(x - y) for it in answers for x, y in zip(it, want, strict=True)), default=0
        )
    size = max([1.0, *(abs(float(x)) for x in want)])
    return total <= (0 if op in WHOLE_NUMBERS else NUDGE * MAX_CONDITION * size)


def draw_case(family: Family, name: str) -> Case:
    draw = Draw(f"{family.op}/{name}")
    while True:
        args = [f32(arg) for arg in family.draw(draw)]
        want = answer(family.op, args) or []
        if family.keep(Sample(exact(args), want)) and well_conditioned(family.op, args, want):
            case = Case(family.op, name, args)
            case.bound = case.default_bound()
            case.answers += unwrapped(family.op, exact(args), want)
            return case


def cases(families: Sequence[Family] = FAMILIES) -> Iterator[Case]:
    for family in families:
        for number in range(1, family.size + 1):
            yield draw_case(family, f"{family.name}-{number:02}")
