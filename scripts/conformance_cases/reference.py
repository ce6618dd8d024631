"""The right answer to every operation, by textbook formulas in arithmetic that does not round."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction

import geometry
from precise import (
    ONE,
    PI,
    ZERO,
    Vector,
    add,
    atan2,
    cos,
    cross2,
    cross3,
    dot,
    exact,
    exp,
    f32,
    length,
    scale,
    sin,
    sub,
    unit,
)

Answer = Vector | None


def damp(a: Vector) -> Answer:
    current, target, rate, dt = a
    # Past e^±500 no f32 can tell the difference.
    return [target + (current - target) * exp(max(min(-rate * dt, 500 * ONE), -500 * ONE))]


def modulo(a: Vector) -> Answer:
    if a[1] <= 0:
        return None
    rest = a[0] % a[1]
    return [ZERO if f32(rest) == a[1] else rest]


def wrap(angle: Fraction) -> Fraction:
    """Into (-pi, pi], where both ends are the f32 nearest to pi."""
    if abs(f32(angle)) > f32(PI):
        angle -= 2 * PI * round(angle / (2 * PI))
    return -angle if f32(angle) == -f32(PI) else angle


def lerp_angle(a: Vector) -> Answer:
    start, end, t = a
    # Half a turn is an f32, and so leads a hair past the end.
    return [wrap(end if t == 1 else start + wrap(end - start) * t)]


def signed_angle(a: Vector) -> Answer:
    if not (any(a[:2]) and any(a[2:])):
        return None
    return [wrap(atan2(cross2(a[:2], a[2:]), dot(a[:2], a[2:])))]


def unsigned_angle(a: Vector) -> Answer:
    signed = signed_angle(a)
    return signed and [abs(signed[0])]


def project(a: Vector) -> Answer:
    vector, axis = a[: len(a) // 2], a[len(a) // 2 :]
    return scale(axis, dot(vector, axis) / dot(axis, axis)) if any(axis) else axis


def reflect(a: Vector) -> Answer:
    vector, normal = a[:2], a[2:]
    if not any(normal):
        return None
    return sub(vector, scale(normal, 2 * dot(vector, normal) / dot(normal, normal)))


def rotate(a: Vector) -> Answer:
    x, y, angle = a
    return [x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle)]


def inverse(a: Vector) -> Answer:
    """Gauss-Jordan elimination."""
    rows = [[*a[4 * i : 4 * i + 4], *(Fraction(i == j) for j in range(4))] for i in range(4)]
    for i in range(4):
        pivot = next((j for j in range(i, 4) if rows[j][i]), None)
        if pivot is None:
            return None
        rows[i], rows[pivot] = rows[pivot], rows[i]
        lead = scale(rows[i], 1 / rows[i][i])
        rows = [lead if j == i else sub(row, scale(lead, row[i])) for j, row in enumerate(rows)]
    return [entry for row in rows for entry in row[4:]]


def transform(a: Vector, w: Fraction) -> Answer:
    return [dot(a[row:16:4], [*a[16:], w]) for row in range(3)]


def hamilton(p: Vector, q: Vector) -> list[Fraction]:
    u, v = p[:3], q[:3]
    return [*add(add(scale(v, p[3]), scale(u, q[3])), cross3(u, v)), p[3] * q[3] - dot(u, v)]


def conjugate(q: Vector) -> list[Fraction]:
    return [*scale(q[:3], -ONE), q[3]]


def turn(axis: Vector, angle: Fraction) -> list[Fraction]:
    return [*scale(unit(axis), sin(angle / 2)), cos(angle / 2)]


def from_to(a: Vector) -> Answer:
    start, end = a[:3], a[3:]
    if not (any(start) and any(end)):
        return None
    axis = cross3(start, end)
    if any(axis):
        return turn(axis, atan2(length(axis), dot(start, end)))
    if dot(start, end) > 0:
        return [ZERO, ZERO, ZERO, ONE]
    # One of many half turns.
    axis = cross3(start, exact([0, 1, 0] if abs(start[0]) > abs(start[1]) else [1, 0, 0]))
    return [*unit(axis), ZERO]


def quat_rotate(a: Vector) -> Answer:
    q = a[:4]
    if not any(q):
        return None
    return scale(hamilton(hamilton(q, [*a[4:], ZERO]), conjugate(q))[:3], 1 / dot(q, q))


def short_arc(a: Vector) -> tuple[Vector, Fraction]:
    """The axis and angle that lead from the first quaternion to the second."""
    step = hamilton(conjugate(a[:4]), a[4:8])
    step = scale(step, -ONE) if step[3] < 0 else step
    return step[:3], 2 * atan2(length(step[:3]), step[3])


def slerp(a: Vector) -> Answer:
    if not (any(a[:4]) and any(a[4:8])):
        return None
    axis, angle = short_arc(a)
    return hamilton(unit(a[:4]), turn(axis, angle * a[8])) if angle else unit(a[:4])


OPERATIONS: dict[str, Callable[[Vector], Answer]] = {
    "scalar.lerp": lambda a: [a[0] + (a[1] - a[0]) * a[2]],
    "scalar.damp": damp,
    "scalar.modulo": modulo,
    "tile.index": lambda a: [Fraction(math.floor(a[0] / a[1]))] if a[1] else None,
    "angle.wrap": lambda a: [wrap(a[0])],
    "angle.lerp": lerp_angle,
    "vec2.length": lambda a: [length(a)],
    "vec2.normalize": lambda a: unit(a) if any(a) else None,
    "vec3.normalize": lambda a: unit(a) if any(a) else None,
    "vec2.dot": lambda a: [dot(a[:2], a[2:])],
    "vec2.cross": lambda a: [cross2(a[:2], a[2:])],
    "vec3.cross": lambda a: cross3(a[:3], a[3:]),
    "vec2.project": project,
    "vec3.project": project,
    "vec2.reflect": reflect,
    "vec2.rotate": rotate,
    "vec2.angle": unsigned_angle,
    "vec2.signed_angle": signed_angle,
    "mat4.inverse": inverse,
    "mat4.transform_point": lambda a: transform(a, ONE),
    "mat4.transform_direction": lambda a: transform(a, ZERO),
    "quat.from_axis_angle": lambda a: turn(a[:3], a[3]) if any(a[:3]) else None,
    "quat.from_to": from_to,
    "quat.mul": lambda a: hamilton(a[:4], a[4:]),
    "quat.rotate": quat_rotate,
    "quat.slerp": slerp,
    "quat.angle_between": lambda a: [short_arc(a)[1]] if any(a[:4]) and any(a[4:]) else None,
    "cone.sees": geometry.sees,
    "orientation": geometry.orientation,
    "aabb.overlaps": geometry.overlaps,
    "aabb.sweep": geometry.sweep,
    "ray.aabb": geometry.ray_aabb,
    "ray.circle": geometry.ray_circle,
    "segment.intersect": geometry.intersect,
    "segment.distance": geometry.distance,
}
WHOLE_NUMBERS = {"tile.index", "cone.sees", "orientation", "aabb.overlaps"}
QUATERNIONS = {"quat.from_axis_angle", "quat.from_to", "quat.mul", "quat.slerp"}


def answer(op: str, args: Sequence[float]) -> Answer:
    return OPERATIONS[op](exact(args))
