"""A crowd's tick beside DetourCrowd's, how it grows with the agents, and the time through a door.

DetourCrowd is in Debian's librecast-dev, and needs a C++ compiler.
"""

import itertools
import tempfile
import warnings
from pathlib import Path
from typing import Any

import defilade
import numpy as np
from numpy.typing import NDArray

from common import arguments, digits, duration, figure, race, recast_program, run_json

RADIUS = 0.3
STEP = 0.6
SPEED = 3.5
TICK = 1 / 30
TICKS = 300
RUNS = 3
RECAST_CELL = 0.15
MESHES = {"recast/dungeon": 1.0, "recast/nav_test": 1.0, "cube2/tesseract/complex": 0.125}
Places = NDArray[np.float64]


def places(world: defilade.World, count: int, gap: float, first_seed: int) -> Places:
    """Random places that are reached from the largest region, and so far apart."""
    origin = max(world.regions(), key=lambda region: region.area).centre
    found = np.empty((0, len(origin)))
    for seed in itertools.count(first_seed):
        place = np.array(world.random_reachable(origin, radius=RADIUS, seed=seed))
        if np.all(np.linalg.norm(found - place, axis=1) > gap):
            found = np.vstack([found, place])
        if len(found) == count:
            break
    return found


def write_trips(world: defilade.World, count: int, scale: float, table: Path) -> Places:
    """Returns the starts."""
    starts, goals = (places(world, count, 2.1 * RADIUS / scale, seed) for seed in (0, 1 << 32))
    np.savetxt(table, np.hstack([starts, goals]), delimiter=",")
    return starts


def own_run(program: Path, level: Path, table: Path, *flags: object) -> Any:
    common = "--agents", table, "--radius", RADIUS, "--tick", TICK, "--threads=1", "--json"
    return run_json(program, "crowd", level, *common, *flags)


def own_ticks(program: Path, level: Path, table: Path, *flags: object) -> tuple[float, float]:
    """The mean and the worst tick in seconds, each the best of some runs."""
    flags = *flags, "--speed", SPEED, "--time", TICK * TICKS
    runs = [own_run(program, level, table, *flags) for _ in range(RUNS)]
    mean, worst = (min(run[key] for run in runs) for key in ("tick_us_mean", "tick_us_worst"))
    return mean / 1e6, worst / 1e6


def beside_detour(program: Path, levels: Path, folder: Path) -> None:
    detour = recast_program("detour_crowd", folder)
    table, tracks = folder / "agents.csv", folder / "tracks.npy"
    for count in 200, 1000:
        means, worsts = [], []
        for name, scale in MESHES.items():
            level = levels / f"obj/{name}.obj"
            world = defilade.World.open(level, scale=scale, step=STEP)
            starts = write_trips(world, count, scale, table)
            flags = "--scale", scale, "--step-height", STEP, "-o", tracks
            mean, worst = own_ticks(program, level, table, *flags)
            words = level, scale, RECAST_CELL, RADIUS, STEP, table, SPEED, TICK, TICKS
            its = np.min([run_json(detour, *words) for _ in range(RUNS)], axis=0)
            metres = scale * np.linalg.norm(np.load(tracks)[-1] - starts, axis=1).mean()
            if not 0.5 < metres / its[2] < 2:
                raise RuntimeError(f"{name}: agents went {metres} m, and Detour's {its[2]} m")
            means.append((mean, its[0] / 1e6))
            worsts.append((worst, its[1] / 1e6))
        race(f"a tick of {count:,} agents", f"{len(MESHES)} meshes", "DetourCrowd", means, 4)
        race("the worst such tick", f"{len(MESHES)} meshes", "DetourCrowd", worsts)


def by_count(program: Path, folder: Path) -> None:
    """Rooms of 20 m with doors of 2 m, and ten agents for each room, who go up to 100 m."""
    level, table = folder / "rooms.txt", folder / "agents.csv"
    results = []
    for rooms in 10, 32:
        y, x = np.indices((20 * rooms, 20 * rooms)) % 20
        is_wall = ((x == 0) & (y // 2 != 5)) | ((y == 0) & (x // 2 != 5))
        level.write_text("\n".join("".join(row) for row in np.where(is_wall, "#", ".")))
        count = 10 * rooms**2
        world = defilade.World.open(level)
        starts = places(world, count, 2.1 * RADIUS, 0)
        goals = [world.random_reachable(at, seed, RADIUS, 100) for seed, at in enumerate(starts)]
        np.savetxt(table, np.hstack([starts, np.array(goals)]), delimiter=",")
        flags = "--speed", SPEED, "--time", 15
        run = min((own_run(program, level, table, *flags) for _ in range(RUNS)), key=mean_tick)
        results.append((mean_tick(run) / count, run["tick_us_worst"] / 1e6))
    (few, few_worst), (many, many_worst) = results
    value = f"{duration(few)}, {duration(many)}; {duration(few_worst)}, {duration(many_worst)}"
    title = "1,000 and 10,240 agents in rooms: a tick for each agent; the worst tick"
    figure(title, value, "linear", many <= 1.5 * few)


def mean_tick(run: Any) -> float:
    return float(run["tick_us_mean"]) / 1e6


def through_a_door(program: Path, folder: Path) -> None:
    level, table = folder / "door.txt", folder / "agents.csv"
    rows = ["." * 20 + ("." if y // 2 == 5 else "#") + "." * 20 for y in range(22)]
    level.write_text("\n".join(rows))
    left = np.array([(4.5 + x, 6.5 + y) for x in range(10) for y in range(10)])
    right = left * (-1, 1) + (41, 0)
    np.savetxt(table, np.block([[left, right], [right, left]]), delimiter=",")
    run = own_run(program, level, table, "--speed", 3)
    seconds = TICK * run["last_arrival_tick"]
    value = f"{run['arrived']} in {digits(seconds)} s"
    is_met = run["arrived"] == 200 and seconds <= 240
    figure("two crowds of 100 that cross a door of 2 m at 3 m/s", value, "240 s", is_met)


def main() -> None:
    given = arguments(__doc__)
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as name:
        beside_detour(given.program, given.shared / "data/levels", Path(name))
        by_count(given.program, Path(name))
        through_a_door(given.program, Path(name))


if __name__ == "__main__":
    main()
