"""Times a whole distance field beside tcod's, on one thread. Exits with 1 if the target is missed.

Stops if a field on plain ground differs from SciPy's Dijkstra.
"""

import sys
import tempfile
from importlib.metadata import version
from pathlib import Path
from statistics import geometric_mean

import numpy as np
import tcod.path
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

from common import Mask, arguments, best_ms, heading, read_map, row, run_json, verdict

MAPS = (
    "dao/brc202d",
    "sc1/Aftershock",
    "street/Berlin_0_512",
    "maze/maze512-8-0",
    "rooms/16room_000",
    "random/random512-20-0",
)
TARGET = 10
SOURCES = 3


def exact(free: Mask, x: int, y: int) -> NDArray[np.float64]:
    walled, width, parts = np.pad(free, 1), free.shape[1], []
    ys, xs = np.nonzero(free)
    for dx, dy in (1, 0), (0, 1), (1, 1), (-1, 1):
        beside = walled[ys + 1 + dy, xs + 1] & walled[ys + 1, xs + 1 + dx]
        starts = (ys * width + xs)[beside & walled[ys + 1 + dy, xs + 1 + dx]]
        parts.append((starts, starts + dy * width + dx, np.full(starts.size, np.hypot(dx, dy))))
    starts, ends, lengths = map(np.concatenate, zip(*parts, strict=True))
    graph = coo_array((lengths, (starts, ends)), shape=(free.size, free.size))
    return np.asarray(dijkstra(graph, directed=False, indices=y * width + x)).reshape(free.shape)


def tcod_ms(costs: NDArray[np.int8], x: int, y: int) -> float:
    def search() -> None:
        distances = tcod.path.maxarray(costs.shape, dtype=np.int32)
        distances[y, x] = 0
        tcod.path.dijkstra2d(distances, costs, 100, 141, out=distances)

    return best_ms(search, 5)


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
        with_costs = run_json(*command, *flags, "--costs", folder / "costs.npy")["timings_ms"]
        plain = run_json(*command, *flags)["timings_ms"]
        if not np.allclose(np.load(folder / "field.npy"), exact(free, x, y), rtol=2e-7, atol=0):
            sys.exit(f"{level.name}: the field from {x},{y} differs from SciPy's")
        theirs = [tcod_ms((free * (1 + more)).astype(np.int8), x, y) for more in (0, extra)]
        times.append([[plain["distance"], theirs[0]], [with_costs["distance"], theirs[1]]])
    return np.asarray(np.mean(times, axis=0))


def main() -> int:
    args, results = arguments(__doc__), []
    print(f"tcod {version('tcod')}")
    heading("map", "plain ground, ms", "with costs, ms")
    for name in MAPS:
        with tempfile.TemporaryDirectory() as folder:
            level = args.shared / f"data/movingai/{name}.map"
            results.append(measure(args.program, level, Path(folder)))
        row(name, *(f"{own:.2f} ({peer / own:.1f}x)" for own, peer in results[-1]))

    heading("geometric mean", "Defilade, ms", "tcod", "ratio")
    ratios = []
    for kind, name in enumerate(("plain ground", "with costs")):
        own, peer = (geometric_mean(times) for times in np.array(results)[:, kind].T)
        ratios.append(peer / own)
        row(name, f"{own:.2f}", f"{peer:.1f}", f"{peer / own:.1f}")
    print(f"\nplain ground, {TARGET} times: {verdict(ratios[0] >= TARGET)}")
    return 0 if ratios[0] >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
