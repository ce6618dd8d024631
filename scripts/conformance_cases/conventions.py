"""Inputs on which engines differ by design. The lab's choice comes first in each list."""

import math
from collections.abc import Iterator, Sequence

from case import Case, Numbers
from traps import UNIT_BOX, Named

TOPICS = {
    "past-the-end": "t above 1",
    "half-turn": "half a turn",
    "zero-vector": "a zero vector",
    "long-normal": "a normal of length 2",
    "perspective": "a matrix with a perspective row",
    "long-quaternion": "a quaternion of length 2",
    "cone-border": "a target on the border",
    "at-the-eye": "a target at the eye",
    "touching": "a box that only touches",
    "sliding": "sliding along a face",
    "arriving": "contact at the very end of the move",
    "overlapping": "a box that starts inside",
    "grazing": "a grazing ray",
    "from-inside": "a ray from inside",
    "long-direction": "a direction of length 2",
}

HALF_TURN = [math.pi]
MINUS_HALF_TURN = [-math.pi]


def group(
    topic: str, op: str, named: Named, ours: str, others: dict[str, Numbers] | None = None
) -> Iterator[Case]:
    others = others or {}
    for name, args in named.items():
        answers: list[Numbers] = list(others.values())
        says: Sequence[str] = [ours, *others]
        yield Case(op, name, args, "convention", topic, answers=answers, says=says)


def numbers() -> Iterator[Case]:
    yield from group(
        "past-the-end",
        "scalar.lerp",
        {"past-the-end": [2, 4, 1.5]},
        "extrapolates",
        {"is clamped": [4]},
    )
    negative: dict[str, Numbers] = {"is -pi": MINUS_HALF_TURN}
    yield from group(
        "half-turn",
        "angle.wrap",
        {"pi": HALF_TURN, "minus-pi": MINUS_HALF_TURN},
        "is +pi",
        negative,
    )
    yield from group(
        "half-turn",
        "angle.lerp",
        {"half-turn": [0, math.pi, 0.5]},
        "goes the positive way",
        {"goes the negative way": [-math.pi / 2]},
    )
    yield from group(
        "half-turn",
        "vec2.signed_angle",
        {"from-minus-x": [-1, 0, 1, 0], "from-x": [1, 0, -1, 0]},
        "is +pi",
        negative,
    )
    for op, size in (("vec2.normalize", 2), ("vec3.normalize", 3)):
        yield from group(
            "zero-vector", op, {"zero": [0] * size}, "has no direction", {"stays zero": [0] * size}
        )
    for op in ("vec2.angle", "vec2.signed_angle"):
        yield from group(
            "zero-vector",
            op,
            {"zero": [0, 0, 1, 0]},
            "has no angle",
            {"makes an angle of 0": [0], "makes a right angle": [math.pi / 2]},
        )
    yield from group(
        "long-normal",
        "vec2.reflect",
        {"long-normal": [3, -1, 0, 2]},
        "is normalised",
        {"is used as given": [3, 7]},
    )
    perspective = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 2, 4, 2]
    yield from group(
        "perspective",
        "mat4.transform_point",
        {"perspective": perspective},
        "does not divide by w",
        {"divides by w": [1, 2, 1]},
    )
    yield from group(
        "long-quaternion",
        "quat.rotate",
        {"long-quaternion": [0, 0, 2, 0, 1, 0, 0]},
        "only rotates",
        {"also scales": [-4, 0, 0], "distorts": [-7, 0, 0]},
    )


def shapes() -> Iterator[Case]:
    unseen: dict[str, Numbers] = {"is not seen": [0]}
    yield from group(
        "cone-border",
        "cone.sees",
        {"at-the-range": [0, 0, 1, 0, 1, 5, 4, 3], "on-the-edge": [0, 0, 1, 0, 0.7853982, 5, 1, 1]},
        "is seen",
        unseen,
    )
    yield from group(
        "at-the-eye", "cone.sees", {"at-the-eye": [2, 3, 1, 0, 1, 5, 2, 3]}, "is seen", unseen
    )
    beside = {
        "max-x": (1, 0),
        "min-x": (-1, 0),
        "max-y": (0, 1),
        "min-y": (0, -1),
        "corner": (1, 1),
    }
    touching: Named = {
        f"touching-{name}": [*UNIT_BOX, x, y, x + 1, y + 1] for name, (x, y) in beside.items()
    }
    yield from group("touching", "aabb.overlaps", touching, "does not overlap", {"overlaps": [1]})
    yield from group(
        "sliding",
        "aabb.sweep",
        {"sliding": [*UNIT_BOX, 4, 0, 2, -1, 3, 0]},
        "is no hit",
        {"snags on its corner": [0.25, -1, 0]},
    )
    yield from group(
        "arriving",
        "aabb.sweep",
        {"arriving": [*UNIT_BOX, 2, 0, 3, 0, 4, 1]},
        "is a hit",
        {"is no hit": None},
    )
    yield from group(
        "overlapping",
        "aabb.sweep",
        {"starts-inside": [*UNIT_BOX, 2, 0, 0.75, -1, 4, 2]},
        "hits at once",
        {"is no hit": None, "hits at once with no normal": [0, 0, 0]},
    )
    misses: dict[str, Numbers] = {"misses": None}
    grazing: Named = {
        "along-min-face": [-1, 0, 1, 0, *UNIT_BOX],
        "along-max-face": [-1, 1, 1, 0, *UNIT_BOX],
    }
    yield from group("grazing", "ray.aabb", grazing, "hits", misses)
    yield from group("grazing", "ray.circle", {"tangent": [-3, 1, 1, 0, 0, 0, 1]}, "hits", misses)
    for op, shape in (("ray.aabb", [-1, -1, 1, 1]), ("ray.circle", [0, 0, 1])):
        yield from group(
            "from-inside",
            op,
            {"from-inside": [0.5, 0, 1, 0, *shape]},
            "hits at 0",
            {"hits on the way out": [0.5], "hits behind itself": [-1.5], **misses},
        )
        yield from group(
            "long-direction",
            op,
            {"long-direction": [-5, 0, 2, 0, *shape]},
            "still gives a distance",
            {"gives a count of steps": [2]},
        )


def cases() -> Iterator[Case]:
    yield from numbers()
    yield from shapes()
