"""Times the Python package beside its peers, all called from Python on one thread. It needs
`pip install .` first."""

import timeit
from collections.abc import Callable
from statistics import geometric_mean

import cv2
import defilade
import numpy as np
import tcod

from common import Mask, arguments, best_ms, heading, read_map, real_maps, row, verdict
from peers import peer_times
from sight import RADIUS, tcod_us

TARGETS = {
    "clearance": 8,
    "clearance + regions + chokes": 10,
    "traffic": 10,
    "view": 20,
    "view at radius 32": 5,
    "exact exposure": 100,
    "distance field": 10,
}


def ratios(free: Mask) -> list[float]:
    terrain, view = defilade.Terrain(free), defilade.View()
    partition, sight = defilade.Partition(terrain), defilade.Sight(terrain)
    routes, costs = defilade.RouteMap(terrain), free.astype(np.int8)
    cells = np.random.default_rng(0).choice(np.argwhere(free), 100)[:, ::-1].tolist()
    observers = [(x, y) for x, y in cells]
    x, y = max(partition.regions(), key=lambda region: region.area).centre

    def view_us(radius: float) -> float:
        views = best_ms(lambda: [sight.view(at, range=radius, out=view) for at in observers], 9)
        return 1000 * views / len(observers)

    def peer_field() -> None:
        distances = tcod.path.maxarray(free.shape, dtype=np.int32)
        distances[y, x] = 0
        tcod.path.dijkstra2d(distances, costs, 100, 141, out=distances)

    whole = tcod_us(free, cells, 0)
    jobs: list[Callable[[], object]] = [terrain.clearance, lambda: defilade.Partition(terrain)]
    own = [best_ms(job, 9) for job in [*jobs, partition.traffic]]
    return [
        *(peer / ours for peer, ours in zip(peer_times(free), own, strict=True)),
        whole / view_us(np.inf),
        tcod_us(free, cells, RADIUS) / view_us(RADIUS),
        whole * int(free.sum()) / 1000 / best_ms(sight.exposure, 2),
        best_ms(peer_field, 3) / best_ms(lambda: routes.distances_from([(x, y)]), 9),
    ]


def main() -> None:
    given = arguments(__doc__)
    defilade.set_threads(1)
    cv2.setNumThreads(1)
    terrain = defilade.Terrain(np.ones((64, 64), dtype=bool))
    names = {"sight": defilade.Sight(terrain), "partition": defilade.Partition(terrain)}
    heading("a whole call, with its work in Rust", "ns", "target 1,000")
    for call in "sight.sees((3, 4), (9, 7))", "partition.region_at((3, 4))":
        nanoseconds = 1e4 * min(timeit.repeat(call, globals=names, number=100_000))
        row(call, f"{nanoseconds:.0f}", verdict(nanoseconds <= 1000))

    table = np.array([ratios(read_map(level)) for level in real_maps(given.shared)])
    heading("job", "times as fast as the peer", "lowest", "target", "")
    for (name, target), column in zip(TARGETS.items(), table.T, strict=True):
        mean = geometric_mean(column)
        row(name, f"{mean:.1f}", f"{column.min():.1f}", target, verdict(mean >= target))


if __name__ == "__main__":
    main()
