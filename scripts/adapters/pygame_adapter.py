"""pygame:  pip install pygame && game-math-lab conform -- python3 pygame_adapter.py"""

import json
import math
import sys
from collections.abc import Callable, Iterable

from pygame.math import Vector2, Vector3, lerp

OPERATIONS: dict[str, Callable[[list[float]], Iterable[float]]] = {
    "scalar.lerp": lambda a: [lerp(a[0], a[1], a[2])],
    "vec2.length": lambda a: [Vector2(a).length()],
    "vec2.normalize": lambda a: Vector2(a).normalize(),
    "vec3.normalize": lambda a: Vector3(a).normalize(),
    "vec2.dot": lambda a: [Vector2(a[:2]).dot(a[2:])],
    "vec2.cross": lambda a: [Vector2(a[:2]).cross(a[2:])],
    "vec3.cross": lambda a: Vector3(a[:3]).cross(a[3:]),
    "vec2.project": lambda a: Vector2(a[:2]).project(Vector2(a[2:])),
    "vec3.project": lambda a: Vector3(a[:3]).project(Vector3(a[3:])),
    "vec2.reflect": lambda a: Vector2(a[:2]).reflect(a[2:]),
    "vec2.rotate": lambda a: Vector2(a[:2]).rotate_rad(a[2]),
    "vec2.signed_angle": lambda a: [math.radians(Vector2(a[:2]).angle_to(a[2:]))],
    "scalar.sin": lambda a: [math.sin(*a)],
    "scalar.cos": lambda a: [math.cos(*a)],
    "scalar.acos": lambda a: [math.acos(*a)],
    "scalar.sqrt": lambda a: [math.sqrt(*a)],
    "scalar.exp": lambda a: [math.exp(*a)],
    "scalar.pow": lambda a: [math.pow(*a)],
    "scalar.atan2": lambda a: [math.atan2(*a)],
}


def answer(op: str, args: list[float]) -> dict[str, object]:
    if op not in OPERATIONS:
        return {"unsupported": True}
    try:
        return {"result": list(OPERATIONS[op](args))}
    except (ValueError, OverflowError):
        return {"result": None}


for line in sys.stdin:
    request = json.loads(line)
    print(json.dumps({"id": request["id"], **answer(request["op"], request["args"])}), flush=True)
