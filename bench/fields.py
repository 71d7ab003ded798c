"""Times a whole distance field beside tcod's, on one thread.

Stops if a field differs from SciPy's Dijkstra.
"""

import sys
import tempfile
from pathlib import Path

import defilade
import numpy as np
import tcod.path
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

from common import Mask, arguments, best_ms, peak_mb, race, read_map, run_json

MAPS = (
    "dao/brc202d",
    "sc1/Aftershock",
    "street/Berlin_0_512",
    "maze/maze512-8-0",
    "rooms/16room_000",
    "random/random512-20-0",
)
TARGET = 10
SOURCES = 2


def exact(free: Mask, costs: NDArray[np.float64], x: int, y: int) -> NDArray[np.float64]:
    walled, width, parts = np.pad(free, 1), free.shape[1], []
    ys, xs = np.nonzero(free)
    for dx, dy in (1, 0), (0, 1), (1, 1), (-1, 1):
        beside = walled[ys + 1 + dy, xs + 1] & walled[ys + 1, xs + 1 + dx]
        starts = (ys * width + xs)[beside & walled[ys + 1 + dy, xs + 1 + dx]]
        parts.append((starts, starts + dy * width + dx, np.full(starts.size, np.hypot(dx, dy))))
    starts, ends, lengths = map(np.concatenate, zip(*parts, strict=True))
    lengths = lengths * (costs.ravel()[starts] + costs.ravel()[ends]) / 2
    graph = coo_array((lengths, (starts, ends)), shape=(free.size, free.size))
    return np.asarray(dijkstra(graph, directed=False, indices=y * width + x)).reshape(free.shape)


def tcod_ms(costs: NDArray[np.int8], x: int, y: int) -> float:
    def search() -> None:
        distances = tcod.path.maxarray(costs.shape, dtype=np.int32)
        distances[y, x] = 0
        tcod.path.dijkstra2d(distances, costs, 100, 141, out=distances)

    return best_ms(search, 3)


def measure(program: Path, level: Path, folder: Path) -> NDArray[np.float64]:
    """The mean of our milliseconds and of tcod's: a row for plain ground, and one with costs."""
    free, random, times = read_map(level), np.random.default_rng(0), []
    patches = random.choice([0, 0, 0, 0, 0, 1, 2, 3], np.array(free.shape) // 16 + 1)
    extra = np.kron(patches, np.ones((16, 16)))[: free.shape[0], : free.shape[1]]
    np.save(folder / "costs.npy", extra)
    # The scenario's longest rows start in the main part of the map, and not in a sealed pocket.
    for line in level.with_suffix(".map.scen").read_text().strip().splitlines()[-SOURCES:]:
        x, y = map(int, line.split()[4:6])
        command = program, "layer", level, "distance", "--from", f"{x},{y}", "--json"
        flags = "-o", folder / "field.npy", "--threads", 1, "--repeat", 9
        pairs = []
        for more, given in (0 * extra, ()), (extra, ("--costs", folder / "costs.npy")):
            ours = run_json(*command, *flags, *given)["timings_ms"]["distance"]
            if not np.allclose(
                np.load(folder / "field.npy"), exact(free, 1 + more, x, y), rtol=2e-7, atol=0
            ):
                sys.exit(f"{level.name}: the field from {x},{y} differs from SciPy's")
            pairs.append([ours, tcod_ms((free * (1 + more)).astype(np.int8), x, y)])
        times.append(pairs)
    return np.asarray(np.mean(times, axis=0))


def memory(free: Mask) -> list[float]:
    """Of one field on plain ground, ours from Python."""
    routes, (y, x) = defilade.RouteMap(defilade.Terrain(free)), np.argwhere(free)[0].tolist()
    costs = free.astype(np.int8)
    return [peak_mb(lambda: routes.distances_from([(x, y)])), peak_mb(lambda: tcod_ms(costs, x, y))]


def main() -> None:
    given = arguments(__doc__)
    maps = given.shared / "data/movingai"
    six = [maps / f"{name}.map" for name in MAPS]
    megabytes = memory(read_map(six[2]))
    others = sorted({file.with_suffix("") for file in maps.glob("*/*.scen")} - set(six))
    for label, levels, target in (
        ("6 maps", six, TARGET),
        (f"{len(others)} other maps", others, None),
    ):
        with tempfile.TemporaryDirectory() as folder:
            times = [measure(given.program, level, Path(folder)) / 1000 for level in levels]
        for kind, name in enumerate(("a distance field", "the same with costs")):
            race(
                name,
                label,
                "tcod",
                [tuple(each[kind]) for each in times],
                target,
                megabytes if target and not kind else (),
            )


if __name__ == "__main__":
    main()
