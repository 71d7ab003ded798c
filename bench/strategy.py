"""Times `defilade.sc2` on the game's states, beside pyastar2d and NumPy, on one thread.

Stops if the threats differ from NumPy's, or a path costs other than SciPy's Dijkstra finds.
"""

import importlib
import sys
from pathlib import Path
from typing import Any

import defilade
import numpy as np
import pyastar2d
from numpy.typing import NDArray
from s2clientprotocol import common_pb2, raw_pb2
from sc2.ids.unit_typeid import UnitTypeId
from sc2.unit import Unit

from common import Mask, arguments, best_ms, duration, figure, race
from fields import exact

ARMY = "MARINE", "MARAUDER", "STALKER", "ZERGLING", "HYDRALISK", "SIEGETANKSIEGED", "MUTALISK"
DISCS = 30
PAIRS = 20
UNITS = 200

Floats = NDArray[np.float32]
Times = tuple[float, float]


def add_discs(layer: Floats, rows: Any) -> Floats:
    """As bots do it: a mask over the window round each disc."""
    height, width = layer.shape
    for x, y, reach, weight in rows:
        left, right = max(int(x - reach), 0), min(int(x + reach) + 1, width)
        top, bottom = max(int(y - reach), 0), min(int(y + reach) + 1, height)
        across = np.arange(left, right) + (0.5 - x)
        down = np.arange(top, bottom)[:, None] + (0.5 - y)
        layer[top:bottom, left:right][across * across + down * down <= reach * reach] += weight
    return layer


def reachable(game_map: defilade.sc2.Map) -> NDArray[np.int64]:
    """Rows of x and y."""
    free = game_map.walkable()
    x, y = map(int, game_map.natural.position)
    return np.argwhere(np.isfinite(exact(free, np.ones(free.shape), x, y)))[:, ::-1]


def between_bases(game_map: defilade.sc2.Map, cells: NDArray[np.int64]) -> NDArray[np.int64]:
    """From each of one player's first three expansions to each of the other's."""
    own, enemy = (
        [cells[np.hypot(*(cells - next.base.position).T).argmin()] for next in start.expansions[:3]]
        for start in game_map.starts[:2]
    )
    return np.array([(start, goal) for start in own for goal in enemy])


def build_times(state: Path, load: Any) -> Times:
    """Each round has a bot of its own, since python-sc2 keeps what it has been asked."""
    bots = [load(state) for _ in range(3)]
    ground = defilade.sc2.Map(bots[0]).ground()
    ours = best_ms(lambda: defilade.sc2.Map(bots.pop()), 2)
    return ours, best_ms(lambda: defilade.Partition(defilade.Terrain(ground), preset="rts"), 5)


def path_times(
    game_map: defilade.sc2.Map,
    cells: NDArray[np.int64],
    pairs: NDArray[np.int64],
    random: np.random.Generator,
) -> Times:
    free = game_map.walkable()
    rows = np.column_stack(
        [
            random.choice(cells, DISCS) + 0.5,
            random.uniform(5, 10, DISCS),
            random.uniform(5, 30, DISCS),
        ]
    ).astype(np.float32)
    game_map.set_threats(rows)
    costs = add_discs(np.ones(free.shape, np.float32), rows.tolist())
    weights = np.where(free, costs, np.float32(np.inf))
    positions = [(tuple(start), tuple(goal)) for start, goal in (pairs + 0.5).tolist()]
    indexes = [(tuple(start), tuple(goal)) for start, goal in pairs[..., ::-1].tolist()]

    trip = game_map.path(*positions[0])
    least = exact(free, costs.astype(np.float64), *pairs[0, 0])[indexes[0][1]]
    if trip is None or not np.isclose(trip.cost, least, rtol=1e-4):
        sys.exit(f"a path costs {trip and trip.cost}, and SciPy's {least}")
    ours = best_ms(lambda: [game_map.path(start, goal) for start, goal in positions], 5)
    its = best_ms(
        lambda: [
            pyastar2d.astar_path(weights, start, goal, allow_diagonal=True)
            for start, goal in indexes
        ],
        5,
    )
    return ours / 1e3 / len(pairs), its / 1e3 / len(pairs)


def update_times(
    bot: Any, game_map: defilade.sc2.Map, cells: NDArray[np.int64], random: np.random.Generator
) -> Times:
    """Both sides read new `Unit` objects, as on a real step, and keep the weapons of each type."""
    protos = []
    for tag, (x, y) in enumerate(random.choice(cells, UNITS) + random.random((UNITS, 2))):
        kind = UnitTypeId[ARMY[tag % len(ARMY)]].value
        protos.append(
            raw_pb2.Unit(unit_type=kind, tag=tag, radius=0.5, pos=common_pb2.Point(x=x, y=y))
        )
    weapons: dict[object, list[tuple[float, float]]] = {}
    layers = np.zeros((2, *game_map.ground().shape), np.float32)

    def by_numpy() -> None:
        layers[:] = 0
        for unit in bot.enemy_units:
            if unit.type_id not in weapons:
                own = (unit.ground_range, unit.ground_dps), (unit.air_range, unit.air_dps)
                weapons[unit.type_id] = [(reach + unit.radius + 1, dps) for reach, dps in own]
            for layer, (reach, dps) in zip(layers, weapons[unit.type_id], strict=True):
                if dps:
                    add_discs(layer, [(*unit.position_tuple, reach, dps)])

    def step_ms(work: Any) -> float:
        bot.enemy_units = [Unit(proto, bot) for proto in protos]
        bot.mineral_field = [Unit(field._proto, bot) for field in bot.mineral_field]
        return best_ms(work, 1)

    ours, its = (
        min(step_ms(work) for _ in range(7)) for work in (lambda: game_map.update(bot), by_numpy)
    )
    if not np.allclose([game_map.threats(), game_map.threats("fly")], layers, rtol=1e-4):
        sys.exit("the threats differ from NumPy's")
    return ours / 1e3, its / 1e3


def chokes(ground: Mask) -> NDArray[np.int64]:
    partition = defilade.Partition(defilade.Terrain(ground), preset="rts")
    return np.array([choke.cell for choke in partition.chokes()])


def mirrored_chokes_stay(ground: Mask) -> list[bool]:
    """For each choke and each of three mirrors, whether the image has one on it or beside it."""
    height, width = ground.shape
    images = (
        chokes(ground[:, ::-1]) * (-1, 1) + (width - 1, 0),
        chokes(ground[::-1]) * (1, -1) + (0, height - 1),
        chokes(ground.T)[:, ::-1],
    )
    own = chokes(ground)[:, None]
    return [stays for image in images for stays in abs(own - image).max(axis=2).min(axis=1) <= 1]


def main() -> None:
    shared = arguments(__doc__).shared
    defilade.set_threads(1)
    sys.path.append(str(shared / "tools"))
    load = importlib.import_module("sc2_state").load
    states = sorted((shared / "data/sc2/states").glob("*.xz"))
    random = np.random.default_rng(1)
    builds, paths, crossings, updates, walls, matches, stays = [], [], [], [], [], [], []
    for state in states:
        builds.append(build_times(state, load))
        bot = load(state)
        game_map = defilade.sc2.Map(bot)
        matches += [tuple(place) in game_map.expansions for place in bot.expansion_locations_list]
        stays += mirrored_chokes_stay(game_map.ground())
        walls.append(wall_times(game_map))
        cells = reachable(game_map)
        paths.append(path_times(game_map, cells, random.choice(cells, (PAIRS, 2)), random))
        crossings.append(path_times(game_map, cells, between_bases(game_map, cells), random))
        updates.append(update_times(bot, game_map, cells, random))

    on = f"{len(states)} StarCraft II maps"
    path = f"a path over {DISCS} threats from Python"
    race(f"{path}, between random cells", on, "pyastar2d", paths, 3)
    race(f"{path}, from base to enemy base", on, "pyastar2d", crossings, 3)
    race(f"`sc2.Map.update` with {UNITS} enemies", on, "NumPy", updates)
    ratios = [ours / regions for ours, regions in builds]
    middle = duration(float(np.median([ours for ours, _ in builds])) / 1e3)
    value = f"{middle}; {np.median(ratios):.1f}, {max(ratios):.1f}"
    figure(
        "`sc2.Map`; over its regions alone, in the median and at worst",
        value,
        20,
        max(ratios) <= 20,
    )
    worst = ", ".join(duration(ms / 1e3) for ms in np.max(walls, axis=0))
    figure("a wall for the main ramp and for the natural, at worst", worst)
    figure(
        "python-sc2's expansions that are matched",
        f"{sum(matches)} of {len(matches)}",
        "99.5%",
        bool(np.mean(matches) >= 0.995),
    )
    figure(
        "chokes that stay within a cell in a mirror",
        f"{np.mean(stays):.2%}",
        "99.5%",
        bool(np.mean(stays) >= 0.995),
    )


def wall_times(game_map: defilade.sc2.Map) -> Times:
    return (
        best_ms(lambda: game_map.wall(game_map.main_ramp, [2, 2, 3]), 3),
        best_ms(lambda: game_map.wall(game_map.natural, [3, 3, 3, 2], gap=1), 3),
    )


if __name__ == "__main__":
    main()
