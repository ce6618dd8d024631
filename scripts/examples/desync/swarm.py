"""A tiny rollback game with a desync in it. Writes one peer's trace to stdout.

usage: swarm.py host|guest [fixed]
"""

import copy
import json
import sys
from dataclasses import asdict, dataclass

DT = 1 / 60
TICKS = 1800
SPAWN_TICK = 120


@dataclass
class Ship:
    id: int
    pos: list[float]
    vel: list[float]


def step(ships: list[Ship], steering: float) -> None:
    """Ships are tied to the centre and push each other away."""
    for ship in ships:
        force = [steering - 9 * ship.pos[0], -7 * ship.pos[1]]
        for other in ships:
            dx, dy = ship.pos[0] - other.pos[0], ship.pos[1] - other.pos[1]
            spread = dx * dx + dy * dy + 0.5
            push = 600 / (spread * spread)
            force = [force[0] + push * dx, force[1] + push * dy]
        ship.vel = [v + f * DT for v, f in zip(ship.vel, force)]
    for ship in ships:
        ship.pos = [p + v * DT for p, v in zip(ship.pos, ship.vel)]


def log(tick: int, ships: list[Ship]) -> None:
    print(json.dumps({"tick": tick, "ships": [asdict(ship) for ship in ships]}))


def main() -> None:
    guest, fixed = sys.argv[1] == "guest", "fixed" in sys.argv
    ships = [Ship(1, [-3.0, 1.0], [0.0, 9.0]), Ship(2, [4.0, -1.0], [-5.0, 2.0])]
    for tick in range(TICKS):
        if tick == SPAWN_TICK:
            # The bug: the guest puts its own ship first.
            ships.insert(0 if guest else len(ships), Ship(3, [0.5, 3.0], [8.0, -4.0]))
        if fixed:
            ships.sort(key=lambda ship: ship.id)
        if guest and tick % 50 == 30:
            # The host's input is late: guess it, and play the tick again when it comes.
            guessed = copy.deepcopy(ships)
            step(guessed, 0.0)
            log(tick, guessed)
        step(ships, 0.5)
        log(tick, ships)


if __name__ == "__main__":
    main()
