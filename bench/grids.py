"""Clearance, regions, traffic and sight on every grid, called from Python beside their peers.

Stops if the clearance differs from SciPy's, a view from the line test, or exposure from a view.
"""

import json
import sys
import timeit
from collections.abc import Callable
from pathlib import Path

import cv2
import defilade
import numpy as np
import tcod
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage
from skimage.segmentation import watershed

from common import Mask, arguments, best_ms, figure, peak_mb, race, read_map, real_maps, run_json

JOBS = {
    "clearance": ("OpenCV", 15),
    "clearance, regions and chokes": ("OpenCV, scikit-image", 25),
    "traffic": ("40 tcod searches", 10),
    "a view": ("tcod", 20),
    "a view at radius 32": ("tcod", 5),
    "exact exposure": ("tcod, extrapolated from 60 views", 100),
}
OBSERVERS, RADIUS, SEARCHES = 60, 32, 40
TIMED_SEARCHES = 5
HEIGHTFIELD = "data/levels/heightmap/panda3d/heightfield.png"

# Some work, and the number that its time is multiplied by.
Work = tuple[Callable[[], object], float]


def other_grids(shared: Path) -> list[Mask]:
    data = shared / "data"
    maps = sorted(set(data.glob("movingai/*/*.map")) - set(real_maps(shared)))
    maps = [level for level in maps if level.parent.name != "oddities"]
    plans = sorted(path for path in data.glob("rooms/*.png") if "_gt_" not in path.name)
    images = [*sorted(data.glob("*/*_walk.png")), *plans]
    return [
        *map(read_map, maps),
        *(np.array(Image.open(path).convert("L")) > 250 for path in images),
    ]


def spread(free: Mask) -> list[tuple[int, int]]:
    return [
        (x, y) for y, x in np.random.default_rng(0).choice(np.argwhere(free), OBSERVERS).tolist()
    ]


def check(free: Mask) -> None:
    terrain = defilade.Terrain(free)
    exact = ndimage.distance_transform_edt(np.pad(free, 1))[1:-1, 1:-1]
    if not np.array_equal(terrain.clearance(), exact.astype(np.float32)):
        sys.exit("the clearance differs from SciPy's")
    sight, cells = defilade.Sight(terrain), spread(free)
    exposure = sight.exposure()
    for x, y in cells:
        view = sight.view((x, y))
        if exposure[y, x] != len(view) or any(
            (to in view) != sight.sees((x, y), to) for to in cells
        ):
            sys.exit(f"the view, the exposure and the lines from {x},{y} disagree")


def own_work(free: Mask) -> list[Work]:
    terrain, view, cells = defilade.Terrain(free), defilade.View(), spread(free)
    partition, sight = defilade.Partition(terrain), defilade.Sight(terrain)

    def views(radius: float) -> Work:
        return lambda: [sight.view(at, range=radius, out=view) for at in cells], 1 / OBSERVERS

    return [
        (terrain.clearance, 1),
        (lambda: defilade.Partition(terrain), 1),
        (partition.traffic, 1),
        views(np.inf),
        views(RADIUS),
        (sight.exposure, 1),
    ]


def peer_work(free: Mask) -> list[Work]:
    walled, cells = np.pad(free, 1), spread(free)
    image, costs = walled.astype(np.uint8), free.astype(np.int8)

    def clearance() -> NDArray[np.float32]:
        return np.asarray(cv2.distanceTransform(image, cv2.DIST_L2, cv2.DIST_MASK_PRECISE))

    def searches() -> None:
        for x, y in cells[:TIMED_SEARCHES]:
            distances = tcod.path.maxarray(free.shape, dtype=np.int32)
            distances[y, x] = 0
            tcod.path.dijkstra2d(distances, costs, 100, 141, out=distances)

    def window(x: int, y: int) -> tuple[Mask, tuple[int, int]]:
        top, left = max(y - RADIUS, 0), max(x - RADIUS, 0)
        return free[top : y + RADIUS + 1, left : x + RADIUS + 1].copy(), (y - top, x - left)

    def views(radius: int) -> Callable[[], None]:
        windows = [window(x, y) if radius else (free, (y, x)) for x, y in cells]

        def cast() -> None:
            for clear, place in windows:
                tcod.map.compute_fov(
                    clear, place, radius, False, tcod.constants.FOV_SYMMETRIC_SHADOWCAST
                )

        return cast

    return [
        (clearance, 1),
        (lambda: watershed(-clearance(), mask=walled), 1),
        (searches, SEARCHES / TIMED_SEARCHES),
        (views(0), 1 / OBSERVERS),
        (views(RADIUS), 1 / OBSERVERS),
        (views(0), int(free.sum()) / OBSERVERS),
    ]


def seconds(work: Work) -> float:
    """The best of nine runs, or of as many as fit a tenth of a second."""
    first = best_ms(work[0], 1)
    return min(first, best_ms(work[0], min(8, int(100 / first)))) * work[1] / 1000


def memory(side: str, job: int, level: Path) -> float:
    """In a new process, where no freed memory hides the need."""
    return float(run_json(sys.executable, __file__, "--memory", side, job, level))


def races(label: str, grids: list[Mask], sample: Path | None) -> None:
    times = []
    for free in grids:
        check(free)
        times.append(
            [(seconds(a), seconds(b)) for a, b in zip(own_work(free), peer_work(free), strict=True)]
        )
    for job, (name, (peer, target)) in enumerate(JOBS.items()):
        megabytes = [memory(side, job, sample) for side in ("own", "peer") if sample]
        pairs = [each[job] for each in times]
        race(name, f"{len(grids)} {label}", peer, pairs, target if sample else None, megabytes)


def lines_and_heights(program: Path, shared: Path) -> None:
    """The rivals are plain loops in Rust, so the program `sight` times both."""
    timer, levels = program.with_name("sight"), real_maps(shared)
    runs = [run_json(timer, level, json.dumps(spread(read_map(level)))) for level in levels]
    for kind, name, target in ("visible", "visible pairs", 3), ("mixed", "any pairs", None):
        pairs = [(run[kind][0] / 1e9, run[kind][1] / 1e9) for run in runs]
        race(f"a line of sight, {name}", f"{len(levels)} game maps", "cell by cell", pairs, target)
    observers = json.dumps(np.random.default_rng(0).integers(0, 1023, (20, 2)).tolist())
    run = run_json(timer, shared / HEIGHTFIELD, observers, "--height-scale", 100)
    race(
        "a view over heights",
        "1 heightmap",
        "a ray a cell",
        [(run["view"] / 1e9, run["rays"] / 1e9)],
        10,
    )


def main() -> None:
    defilade.set_threads(1)
    cv2.setNumThreads(1)
    if sys.argv[1:2] == ["--memory"]:
        make = own_work if sys.argv[2] == "own" else peer_work
        print(peak_mb(make(read_map(Path(sys.argv[4])))[int(sys.argv[3])][0]))
        return
    given = arguments(__doc__)
    levels = real_maps(given.shared)
    races("game maps", [read_map(level) for level in levels], levels[-1])
    races("other grids", other_grids(given.shared), None)
    lines_and_heights(given.program, given.shared)

    terrain = defilade.Terrain(np.ones((256, 256), dtype=bool))
    sight, partition = defilade.Sight(terrain), defilade.Partition(terrain)
    figure("exact exposure of an empty 256² room", f"{best_ms(sight.exposure, 3):.0f} ms")
    for call in "sight.sees((3, 4), (9, 7))", "partition.region_at((3, 4))":
        names = {"sight": sight, "partition": partition}
        nanoseconds = 1e4 * min(timeit.repeat(call, globals=names, number=100_000))
        figure(
            f"a whole Python call, `{call}`",
            f"{nanoseconds:.0f} ns",
            "1 µs over Rust",
            nanoseconds <= 1000,
        )


if __name__ == "__main__":
    main()
