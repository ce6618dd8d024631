"""Reference answers to the operations on 4x4 matrices, which are column-major."""

from precise import (
    ONE,
    PI,
    ZERO,
    Answer,
    Fraction,
    Vector,
    cos,
    cross3,
    dot,
    length,
    scale,
    sin,
    sub,
)
from rotations import AXES, columns, from_mat3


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


def multiply(a: Vector) -> Answer:
    return [
        dot(a[row:16:4], a[start : start + 4]) for start in (16, 20, 24, 28) for row in range(4)
    ]


def look_at(a: Vector) -> Answer:
    eye, back = a[:3], sub(a[:3], a[3:6])
    right = cross3(a[6:], back)
    if not any(right):
        return None
    axes = [right, cross3(back, right), back]
    rows = [scale([*axis, -dot(axis, eye)], 1 / length(axis)) for axis in axes]
    return [entry for i in range(4) for entry in (*(row[i] for row in rows), Fraction(i == 3))]


def perspective(a: Vector, near_depth: int = 0, far_depth: int = 1) -> Answer:
    fov_y, aspect, near, far = a
    if not (0 < fov_y < PI and aspect > 0 and near > 0 and far > 0 and near != far):
        return None
    zoom = cos(fov_y / 2) / sin(fov_y / 2)
    slope = (near_depth * near - far_depth * far) / (far - near)
    entries = {0: zoom / aspect, 5: zoom, 10: slope, 11: -ONE, 14: (near_depth + slope) * near}
    return [entries.get(i, ZERO) for i in range(16)]


def compose(a: Vector) -> Answer:
    if not any(a[3:7]):
        return None
    axes = (scale(axis, size) for axis, size in zip(columns(a[3:7]), a[7:], strict=True))
    return [*(entry for axis in axes for entry in (*axis, ZERO)), *a[:3], ONE]


def decompose(m: Vector) -> Answer:
    """One of many splits: a mirror goes into the scale of x. Shear is not looked for."""
    if list(m[3::4]) != [0, 0, 0, 1]:
        return None
    axes = [m[i : i + 3] for i in (0, 4, 8)]
    sizes = [length(axis) for axis in axes]
    if dot(axes[0], cross3(axes[1], axes[2])) < 0:
        axes[0], sizes[0] = scale(axes[0], -ONE), -sizes[0]
    turn = from_mat3([entry for axis in completed(axes) for entry in axis])
    return turn and [*m[12:15], *turn, *sizes]


def completed(axes: list[Vector]) -> list[Vector]:
    """The axes, with each zero one replaced by one at right angles to the others."""
    axes = [*axes] if any(map(any, axes)) else [*AXES]
    for i in range(3):
        if not any(axes[i]):
            after, before = axes[(i + 1) % 3], axes[(i + 2) % 3]
            others = (cross3(after if any(after) else before, axis) for axis in AXES)
            axes[i] = next(axis for axis in (cross3(after, before), *others) if any(axis))
    return axes
