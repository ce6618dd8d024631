"""Suite 2: twenty more operations, and more traps and conventions for those of suite 1."""

from collections.abc import Iterator

import ordinary
from case import Case

from . import choices, earlier_operations, families, functions, polygons, rays, transforms

TRAPS = (earlier_operations, functions, transforms, rays, polygons)
TOPICS = {name: text for part in (*TRAPS, choices) for name, text in part.TOPICS.items()}


def cases() -> Iterator[Case]:
    parts = [ordinary.cases(families.FAMILIES), *(part.cases() for part in (*TRAPS, choices))]
    for part in parts:
        for case in part:
            case.suite = 2
            yield case
