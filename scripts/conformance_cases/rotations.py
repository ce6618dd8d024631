"""Reference answers to the operations on quaternions, which are x y z w."""

from precise import (
    ONE,
    ZERO,
    Answer,
    Fraction,
    Vector,
    add,
    atan2,
    cos,
    cross3,
    dot,
    exact,
    length,
    scale,
    sin,
    unit,
)

AXES = [exact(axis) for axis in ([1, 0, 0], [0, 1, 0], [0, 0, 1])]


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


def rotate(a: Vector) -> Answer:
    q = a[:4]
    if not any(q):
        return None
    return scale(hamilton(hamilton(q, [*a[4:], ZERO]), conjugate(q))[:3], 1 / dot(q, q))


def short_arc(a: Vector) -> tuple[Vector, Fraction]:
    """The axis and angle that lead from the first quaternion to the second."""
    step = hamilton(conjugate(a[:4]), a[4:8])
    step = scale(step, -ONE) if step[3] < 0 else step
    return step[:3], 2 * atan2(length(step[:3]), step[3])


def angle_between(a: Vector) -> Answer:
    return [short_arc(a)[1]] if any(a[:4]) and any(a[4:]) else None


def slerp(a: Vector) -> Answer:
    if not (any(a[:4]) and any(a[4:8])):
        return None
    axis, angle = short_arc(a)
    return hamilton(unit(a[:4]), turn(axis, angle * a[8])) if angle else unit(a[:4])


def columns(q: Vector) -> list[Vector]:
    """Where a quaternion of any length carries the three axes."""
    x, y, z, w = q
    unscaled = [
        [w * w + x * x - y * y - z * z, 2 * (x * y + z * w), 2 * (x * z - y * w)],
        [2 * (x * y - z * w), w * w - x * x + y * y - z * z, 2 * (y * z + x * w)],
        [2 * (x * z + y * w), 2 * (y * z - x * w), w * w - x * x - y * y + z * z],
    ]
    return [scale(column, 1 / dot(q, q)) for column in unscaled]


def from_mat3(a: Vector) -> Answer:
    """Each row of 4 q q^T is a multiple of q. The row with the largest diagonal entry is safest."""
    if not all(any(a[i : i + 3]) for i in (0, 3, 6)):
        return None
    xx, xy, xz, yx, yy, yz, zx, zy, zz = (x for i in (0, 3, 6) for x in unit(a[i : i + 3]))
    rows = [
        [1 + xx - yy - zz, xy + yx, xz + zx, yz - zy],
        [xy + yx, 1 - xx + yy - zz, yz + zy, zx - xz],
        [xz + zx, yz + zy, 1 - xx - yy + zz, xy - yx],
        [yz - zy, zx - xz, xy - yx, 1 + xx + yy + zz],
    ]
    return unit(rows[max(range(4), key=lambda i: rows[i][i])])


def from_euler(a: Vector) -> list[Fraction]:
    x, y, z = ([*scale(axis, sin(t / 2)), cos(t / 2)] for axis, t in zip(AXES, a, strict=True))
    return hamilton(z, hamilton(y, x))


def to_euler(q: Vector) -> Answer:
    if not any(q):
        return None
    x_axis, y_axis, z_axis = columns(q)
    pitch = atan2(-x_axis[2], length(x_axis[:2]))
    if not any(x_axis[:2]):
        # Gimbal lock: x and z turn about the same axis, so x can do all of it.
        return [atan2(-z_axis[1], y_axis[1]), pitch, ZERO]
    return [atan2(y_axis[2], z_axis[2]), pitch, atan2(x_axis[1], x_axis[0])]
