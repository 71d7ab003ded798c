"""A bot's opening on a map of this script's own. With a file's name, it draws the map there."""

import sys
from pathlib import Path

import numpy as np
from defilade.strategy import Blocker, Resource, StrategyMap
from numpy.typing import NDArray

SIDE = 112
# One player's half. The other's is the same, turned about the middle.
PLATEAUS = [((17, 17), 17, 4.0), ((17, 50), 15, 2.0), ((70, 12), 13, 2.0)]
# Each from its top to its bottom, with their heights and its width.
RAMPS = [
    ((22, 30), (22, 38), 4, 2, 4),
    ((29, 53), (37, 53), 2, 0, 8),
    ((67, 22), (67, 30), 2, 0, 8),
]
# Each with the angle at which its minerals lie.
HALLS = [((15.5, 15.5), 225), ((14.5, 50.5), 180), ((72.5, 11.5), 315), ((12.5, 74.5), 180)]
CHASMS = [((48, 36), 7), ((56, 56), 5), ((37, 8), 6)]
ROCKS = [(x, y) for x in range(63, 71) for y in range(25, 28)]


def terrain() -> tuple[NDArray[np.bool_], NDArray[np.bool_], NDArray[np.float64]]:
    """The ground, where it can be built on, and its heights."""
    y, x = np.mgrid[:SIDE, :SIDE] + 0.5
    is_turned = x + y > SIDE
    x, y = np.where(is_turned, SIDE - x, x), np.where(is_turned, SIDE - y, y)
    ground = np.minimum(x, y) > 2
    heights = np.zeros((SIDE, SIDE))
    for (middle_x, middle_y), radius, height in reversed(PLATEAUS):
        across, down = abs(x - middle_x), abs(y - middle_y)
        beyond = np.maximum(np.maximum(across, down), (across + down) / 1.45) - radius
        ground &= (beyond < -1) | (beyond > 1)
        heights[beyond < 0] = height
    for (middle_x, middle_y), radius in CHASMS:
        ground &= np.hypot(x - middle_x, y - middle_y) > radius
    buildable = ground.copy()
    for top, bottom, high, low, width in RAMPS:
        along_x, along_y = np.subtract(bottom, top) / np.hypot(*np.subtract(bottom, top))
        share = ((x - top[0]) * along_x + (y - top[1]) * along_y) / np.hypot(
            *np.subtract(bottom, top)
        )
        aside = abs((x - top[0]) * along_y - (y - top[1]) * along_x)
        beside = (share > 0) & (share < 1) & (aside < width / 2 + 2)
        ground[beside] = aside[beside] < width / 2
        buildable[beside] = False
        heights[beside] = high + (low - high) * share[beside]
    return ground, buildable, heights


def resources() -> list[Resource]:
    found = []
    for (x, y), angle in HALLS:
        for turn in np.radians(angle + np.array([-85, -50, -30, -10, 10, 30, 50, 85])):
            is_gas = abs(np.degrees(turn) - angle) > 60
            at_x, at_y = np.floor([x + 7.3 * np.cos(turn), y + 7.3 * np.sin(turn)]).tolist()
            position = (at_x + 0.5 * is_gas, at_y + 0.5)
            for place in position, (SIDE - position[0], SIDE - position[1]):
                found.append(Resource(place, (3, 3) if is_gas else (2, 1), bool(is_gas)))
    return found


def main() -> None:
    ground, buildable, heights = terrain()
    fields = resources()
    start, enemy = HALLS[0][0], (SIDE - HALLS[0][0][0], SIDE - HALLS[0][0][1])
    rocks = {1: Blocker(ROCKS), 2: Blocker([(SIDE - 1 - x, SIDE - 1 - y) for x, y in ROCKS])}
    game_map = StrategyMap(
        ground,
        heights=heights,
        buildable=buildable,
        resources=fields,
        starts=[start, enemy],
        blockers=rocks,
    )
    for key, field in enumerate(fields, 100):
        game_map.set_blocker(key, Blocker(game_map.footprint(field.position, field.size)))

    own = game_map.starts[0]
    assert own.ramp and own.natural, "the start should have a ramp and a natural"
    for base, distance, is_blocked in own.expansions:
        print(f"a base at {base.position}, {distance:.0f} away{' behind rocks' * is_blocked}")

    walls = [
        game_map.wall(game_map.starts[1].ramp or own.ramp, [2, 2]),
        game_map.wall(own.natural, [3, 2, 2], gap=1),
    ]
    for wall in filter(None, walls):
        print(
            f"a wall of {len(wall)} at {[building.position for building in wall]}, gap {wall.gap}"
        )

    game_map.set_threats([(58, 44, 8, 20), (68, 50, 7, 20), (52, 68, 7, 20)])
    direct, safe = (game_map.path(start, enemy, radius=0.625, safe=safe) for safe in (False, True))
    assert direct and safe, "the starts should be joined"
    print(f"the shortest path is {direct.length:.0f} long, and the safe one {safe.length:.0f}")
    print(f"the safe one has {safe.cost - safe.length:.0f} tiles under fire")
    for name in sys.argv[1:]:
        Path(name).write_text(game_map.svg(walls, [safe]))


if __name__ == "__main__":
    main()
