"""How close the lab's own answers must be to the exact ones: within a few f32 roundings."""

import math

import geometry
import matrices
import rotations
from precise import (
    LARGEST,
    ONE,
    PI,
    ZERO,
    Fraction,
    Vector,
    dot,
    exact,
    f32,
    largest,
    length,
    scale,
    sub,
    unit,
)
from reference import OPERATIONS, QUATERNIONS, WHOLE_NUMBERS, wrap

# Plain IEEE arithmetic, whose error is relative to its terms and which may overflow.
PLAIN = {
    "vec2.dot",
    "vec2.cross",
    "vec3.cross",
    "quat.mul",
    "mat4.transform_point",
    "mat4.transform_direction",
    "mat4.mul",
}
NULL_IF_TOO_LARGE = {"mat4.inverse", "mat4.look_at", "mat4.perspective", "mat4.decompose"}
# Measured one column at a time, so that a long translation hides no error in an axis.
BY_COLUMN = {"mat4.look_at", "mat4.perspective", "mat4.compose"}
RELATIVE, SMALLEST = Fraction(1, 2**21), Fraction(1, 2**148)


def is_half_a_turn(angle: Fraction) -> bool:
    """Whether it rounds to half a turn, measured either way round."""
    turn = abs(wrap(angle))
    return f32(PI) in (f32(turn), f32(2 * PI - turn))


def allowed(op: str, args: Vector, want: Vector) -> Fraction:
    """A few f32 roundings of the largest component of the answer."""
    size = largest(want)
    if op.startswith("mat4.transform"):
        size = 4 * largest(args[:16]) * largest([*args[16:], ONE])
    elif op in PLAIN:
        size = 4 * largest(args[: len(args) // 2]) * largest(args[len(args) // 2 :])
    if op in WHOLE_NUMBERS:
        return size / 2**52 if size >= 2**63 else ZERO
    if op == "angle.lerp" and is_half_a_turn(args[1] - args[0]):
        # Half a turn may be the true pi or the f32 nearest to it.
        size += PI
    # An answer near zero that is the difference of two large terms.
    cancelled = {"scalar.lerp": abs(args[0]), "scalar.damp": abs(args[0]), "angle.lerp": PI}
    return size * RELATIVE + cancelled.get(op, ZERO) / 2**48 + 4 * SMALLEST


def same_columns(want: Vector, got: Vector) -> bool:
    pairs = ((want[i : i + 4], got[i : i + 4]) for i in (0, 4, 8, 12))
    return all(largest(sub(a, b)) <= length(a) * RELATIVE + 4 * SMALLEST for a, b in pairs)


def same_rotation(want: Vector, got: Vector, bound: Fraction) -> bool:
    return any(largest(sub(scale(got, sign), want)) <= bound for sign in (ONE, -ONE))


def spellings(angle: Fraction) -> list[Fraction]:
    """The f32 nearest to pi is above it, so an angle just past half a turn is in range both ways."""
    turns = (wrap(angle) + count * 2 * PI for count in (0, -1, 1))
    return [turn for turn in turns if -f32(PI) < f32(turn) <= f32(PI)]


def is_close(op: str, args: Vector, want: Vector, got: Vector) -> bool:
    bound = allowed(op, args, want)
    if op == "cone.sees" and got[0] > want[0]:
        # The cone allows for the rounding of its facing and half angle, and measures in f64.
        wider = [args[4] + Fraction(4, 10**7), args[5] * (1 + Fraction(1, 2**50))]
        return geometry.sees([*args[:4], *wider, *args[6:]]) == got
    if op == "angle.lerp":
        ends = (args[0] + turn * args[2] for turn in spellings(args[1] - args[0]))
        rights = [*want, *(angle for end in ends for angle in spellings(end))]
        return any(abs(got[0] - right) <= allowed(op, args, [right]) for right in rights)
    if op == "segment.intersect":
        bound = max(bound, allowed(op, args, got))
        return all(geometry.gap(got, args[i : i + 2], args[i + 2 : i + 4]) <= bound for i in (0, 4))
    if op == "quat.to_euler":
        return same_rotation(unit(args), rotations.from_euler(got), RELATIVE)
    if op == "mat4.decompose":
        is_unit = abs(dot(got[3:7], got[3:7]) - 1) <= RELATIVE
        return is_unit and same_columns(args, matrices.compose(got) or [])
    if op in BY_COLUMN:
        return same_columns(want, got)
    if op in QUATERNIONS:
        return same_rotation(want, got, bound)
    return largest(sub(got, want)) <= bound


def is_right(op: str, floats: list[float], result: list[float | str] | None) -> bool:
    """`result` is as `eval` writes it, with NaN and the infinities as strings."""
    args = exact(floats)
    if op == "scalar.atan2":
        # A fraction has no -0, so each zero becomes a vanishing number with its sign.
        signs = exact(math.copysign(1, x) for x in floats)
        args = [args[0] or signs[0] / 2**2000, args[1] or signs[1] / 2**1000]
    want = OPERATIONS[op](args)
    if want is None:
        return result is None
    if result is None:
        return op in NULL_IF_TOO_LARGE and largest(want) > LARGEST
    got = [Fraction(x) for x in result if not isinstance(x, str)]
    if len(got) == len(result):
        return is_close(op, args, want, got)
    bound = allowed(op, args, want)
    if op in PLAIN:
        return bound / RELATIVE > LARGEST
    return "NaN" not in result and largest(want) + bound > LARGEST
