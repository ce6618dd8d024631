"""Reference answers to the geometric queries. Every yes or no is decided on fractions."""

from precise import (
    ONE,
    ZERO,
    Fraction,
    Vector,
    add,
    atan2,
    cross2,
    cross3,
    dot,
    length,
    scale,
    sqrt,
    sub,
)


def sees(a: Vector) -> Vector | None:
    facing, half_angle, reach, offset = a[2:4], a[4], a[5], sub(a[6:], a[:2])
    if not any(facing) or half_angle < 0 or reach < 0:
        return None
    angle = abs(atan2(cross2(facing, offset), dot(facing, offset)))
    at_the_eye = dot(offset, offset) < Fraction(1, 10**8)
    return [Fraction(dot(offset, offset) <= reach**2 and (at_the_eye or angle <= half_angle))]


def orientation(a: Vector) -> Vector:
    area = cross2(sub(a[2:4], a[:2]), sub(a[4:], a[:2]))
    return [Fraction((area > 0) - (area < 0))]


def overlaps(a: Vector) -> Vector:
    return [Fraction(all(a[i] < a[6 + i] and a[4 + i] < a[2 + i] for i in (0, 1)))]


def sweep(a: Vector) -> Vector | None:
    """The move as a ray against the inside of the obstacle grown by the moving box."""
    delta, low, high = a[4:6], sub(a[6:8], a[2:4]), sub(a[8:], a[:2])
    if all(low[i] < 0 < high[i] for i in (0, 1)):
        exits = [(-low[0], -1, 0), (high[0], 1, 0), (-low[1], 0, -1), (high[1], 0, 1)]
        _, x, y = min(exits, key=lambda way: way[0])
        return [ZERO, Fraction(x), Fraction(y)]
    for i, j in ((0, 1), (1, 0)):
        if not delta[i]:
            continue
        face, behind, sign = (low, high, -ONE) if delta[i] > 0 else (high, low, ONE)
        time = face[i] / delta[i]
        across = delta[j] * time
        into_corner = (across == low[j] and delta[j] > 0) or (across == high[j] and delta[j] < 0)
        solid = low[0] < high[0] and low[1] < high[1]
        if 0 <= time <= 1 and behind[i] and (low[j] < across < high[j] or (into_corner and solid)):
            return [time, ZERO, sign] if i else [time, sign, ZERO]
    return None


def ray_box(a: Vector) -> Vector | None:
    """The first of the start and the face planes at which the ray is in the box, in 2D or 3D."""
    size = len(a) // 4
    origin, step, low, high = (a[i : i + size] for i in range(0, len(a), size))
    if not any(step):
        return None
    times = [
        (face[i] - origin[i]) / step[i] for face in (low, high) for i in range(size) if step[i]
    ]
    for time in sorted([ZERO, *times]):
        point = add(origin, scale(step, time))
        if time >= 0 and all(low[i] <= point[i] <= high[i] for i in range(size)):
            return [time * length(step)]
    return None


def ray_ball(a: Vector) -> Vector | None:
    """A circle or a sphere."""
    size = len(a) // 3
    step, offset, radius = a[size : 2 * size], sub(a[2 * size : -1], a[:size]), a[-1]
    if not any(step) or radius < 0:
        return None
    outside, ahead = dot(offset, offset) - radius**2, dot(offset, step)
    if outside <= 0:
        return [ZERO]
    discriminant = ahead**2 - dot(step, step) * outside
    if ahead < 0 or discriminant < 0:
        return None
    return [(ahead - sqrt(discriminant)) / length(step)]


def ray_plane(a: Vector) -> Vector | None:
    origin, step, normal = a[:3], a[3:6], a[6:9]
    if not (any(step) and any(normal)):
        return None
    height, rate = a[9] - dot(normal, origin), dot(normal, step)
    if not height:
        return [ZERO]
    return [height / rate * length(step)] if height * rate > 0 else None


def ray_triangle(a: Vector) -> Vector | None:
    step = a[3:6]
    if not any(step):
        return None
    p, q, r = (sub(a[i : i + 3], a[:3]) for i in (6, 9, 12))
    edges = [(p, q), (q, r), (r, p)]
    normal = cross3(sub(q, p), sub(r, p))
    if rate := dot(normal, step):
        time = dot(normal, p) / rate
        inside = all(dot(cross3(*edge), step) * rate >= 0 for edge in edges)
        return [time * length(step)] if inside and time >= 0 else None
    # The ray is parallel to the triangle, or the triangle has no area.
    if any(normal) and not dot(normal, p) and all(dot(cross3(*e), normal) >= 0 for e in edges):
        return [ZERO]
    times = [at for edge in edges if (at := time_to_edge(step, *edge)) is not None]
    return [min(times) * length(step)] if times else None


def time_to_edge(step: Vector, start: Vector, end: Vector) -> Fraction | None:
    """When a ray from zero first touches a segment in space."""
    start_aside, end_aside = cross3(start, step), cross3(end, step)
    if any(cross3(start_aside, end_aside)) or dot(start_aside, end_aside) > 0:
        return None
    first, last = (dot(point, step) / dot(step, step) for point in (start, end))
    if any(across := sub(start_aside, end_aside)):
        first = last = first + (last - first) * dot(start_aside, across) / dot(across, across)
    return max(min(first, last), ZERO) if max(first, last) >= 0 else None


def contains(a: Vector) -> Vector:
    """By the even-odd rule, and the border is inside."""
    corners = [sub(a[i : i + 2], a[:2]) for i in range(2, len(a), 2)]
    crossings = 0
    for p, q in zip(corners, [*corners[1:], corners[0]], strict=True):
        area = cross2(p, q)
        if not area and dot(p, q) <= 0:
            return [ONE]
        crossings += (p[1] > 0) != (q[1] > 0) and area / (q[1] - p[1]) > 0
    return [Fraction(crossings % 2)]


def gap(point: Vector, start: Vector, end: Vector) -> Fraction:
    """The distance from a point to a segment."""
    along = sub(end, start)
    share = dot(sub(point, start), along) / dot(along, along) if any(along) else ZERO
    return length(sub(point, add(start, scale(along, min(max(share, ZERO), ONE)))))


def end_gaps(a: Vector) -> list[tuple[Vector, Fraction]]:
    """Each of the four ends, with its distance from the other segment."""
    p, q, r, s = a[:2], a[2:4], a[4:6], a[6:]
    return [(p, gap(p, r, s)), (q, gap(q, r, s)), (r, gap(r, p, q)), (s, gap(s, p, q))]


def intersect(a: Vector) -> Vector | None:
    first, second, offset = sub(a[2:4], a[:2]), sub(a[6:], a[4:6]), sub(a[4:6], a[:2])
    divisor = cross2(first, second)
    if not divisor:
        return next((end for end, apart in end_gaps(a) if not apart), None)
    t, u = cross2(offset, second) / divisor, cross2(offset, first) / divisor
    return add(a[:2], scale(first, t)) if 0 <= t <= 1 and 0 <= u <= 1 else None


def distance(a: Vector) -> Vector:
    return [ZERO if intersect(a) else min(apart for _, apart in end_gaps(a))]
