"""The right answer to every operation, by textbook formulas in arithmetic that does not round."""

import math
from collections.abc import Callable, Sequence

import geometry
import matrices
import rotations
from precise import (
    ONE,
    PI,
    ZERO,
    Answer,
    Fraction,
    Vector,
    acos,
    atan2,
    cos,
    cross2,
    cross3,
    dot,
    exact,
    exp,
    f32,
    length,
    log,
    scale,
    sin,
    sqrt,
    sub,
    unit,
)


def limited_exp(x: Fraction) -> Fraction:
    """Past e^±500 no f32 can tell the difference."""
    return exp(max(min(x, 500 * ONE), -500 * ONE))


def power(a: Vector) -> Answer:
    x, y = a
    if not x:
        return [limited_exp(500 * ONE) if y < 0 else Fraction(y == 0)]
    if x < 0 and y.denominator != 1:
        return None
    size = limited_exp(y * log(abs(x)))
    return [-size if x < 0 and y % 2 else size]


def damp(a: Vector) -> Answer:
    current, target, rate, dt = a
    return [target + (current - target) * limited_exp(-rate * dt)]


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
    "mat4.inverse": matrices.inverse,
    "mat4.transform_point": lambda a: matrices.transform(a, ONE),
    "mat4.transform_direction": lambda a: matrices.transform(a, ZERO),
    "quat.from_axis_angle": lambda a: rotations.turn(a[:3], a[3]) if any(a[:3]) else None,
    "quat.from_to": rotations.from_to,
    "quat.mul": lambda a: rotations.hamilton(a[:4], a[4:]),
    "quat.rotate": rotations.rotate,
    "quat.slerp": rotations.slerp,
    "quat.angle_between": rotations.angle_between,
    "cone.sees": geometry.sees,
    "orientation": geometry.orientation,
    "aabb.overlaps": geometry.overlaps,
    "aabb.sweep": geometry.sweep,
    "ray.aabb": geometry.ray_box,
    "ray.circle": geometry.ray_ball,
    "segment.intersect": geometry.intersect,
    "segment.distance": geometry.distance,
    "scalar.sin": lambda a: [sin(a[0])],
    "scalar.cos": lambda a: [cos(a[0])],
    "scalar.acos": lambda a: [acos(a[0])] if abs(a[0]) <= 1 else None,
    "scalar.sqrt": lambda a: [sqrt(a[0])] if a[0] >= 0 else None,
    "scalar.exp": lambda a: [limited_exp(a[0])],
    "scalar.pow": power,
    "scalar.atan2": lambda a: [atan2(*a)],
    "mat4.mul": matrices.multiply,
    "mat4.look_at": matrices.look_at,
    "mat4.perspective": matrices.perspective,
    "mat4.compose": matrices.compose,
    "mat4.decompose": matrices.decompose,
    "quat.from_mat3": rotations.from_mat3,
    "quat.from_euler": rotations.from_euler,
    "quat.to_euler": rotations.to_euler,
    "ray.plane": geometry.ray_plane,
    "ray.sphere": geometry.ray_ball,
    "ray.triangle": geometry.ray_triangle,
    "ray.aabb3": geometry.ray_box,
    "polygon.contains": geometry.contains,
}
WHOLE_NUMBERS = {"tile.index", "cone.sees", "orientation", "aabb.overlaps", "polygon.contains"}
QUATERNIONS = {
    "quat.from_axis_angle",
    "quat.from_to",
    "quat.mul",
    "quat.slerp",
    "quat.from_mat3",
    "quat.from_euler",
}


def answer(op: str, args: Sequence[float]) -> Answer:
    return OPERATIONS[op](exact(args))
