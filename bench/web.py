"""The npm package in Node.js, beside the native library and recast-navigation, on one thread."""

import gzip
import json
import subprocess
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import defilade

from common import ROOT, arguments, figure, race
from crowds import RADIUS, SPEED, STEP, TICK, TICKS, places

MESHES = "recast/dungeon", "recast/nav_test", "recast/undulating"
AGENTS = 200
ROUNDS = 5
MOST_SLOWDOWN = 2.5
MOST_KILOBYTES = 600
# What each job is called, and how many times a round does it.
JOBS = {
    "bake": ("a bake and a route map", 1),
    "regions": ("regions and chokes", 1),
    "paths": ("a path", AGENTS),
    "cover": ("`take_cover`", AGENTS),
    "crowd": (f"a tick of {AGENTS} agents", TICKS),
}
Trips = list[list[list[float]]]
Outcomes = dict[str, tuple[float, float]]


def best(work: Callable[[Any], float], prepare: Callable[[], Any] = tuple) -> tuple[float, float]:
    """The best time of some work, which is given what `prepare` makes, and its last answer."""
    times = []
    for _ in range(ROUNDS):
        given = prepare()
        start = time.perf_counter()
        answer = work(given)
        times.append(time.perf_counter() - start)
    return min(times), answer


def native(file: Path, trips: Trips) -> Outcomes:
    data = file.read_bytes()

    def bake() -> defilade.World:
        world = defilade.World.from_bytes(data, file.name, step=STEP)
        world.nearest(trips[0][0], RADIUS)
        return world

    def gather() -> defilade.Crowd:
        crowd = defilade.Crowd(world)
        for start, goal in trips:
            crowd.go_to(crowd.add(start, radius=RADIUS, speed=SPEED), goal)
        return crowd

    def walk(crowd: defilade.Crowd) -> float:
        for _ in range(TICKS):
            crowd.step(TICK)
        return float(crowd.positions()[0, 0])

    def lengths(_: object) -> float:
        routes = (world.path(start, goal, RADIUS) for start, goal in trips)
        return sum(route.length for route in routes if route)

    def covers(_: object) -> float:
        found = (world.take_cover(start, [threat], radius=RADIUS) for start, threat in trips)
        return sum(cover is not None for cover in found)

    world = bake()
    return {
        "bake": best(lambda _: len(bake().position((0, 0)))),
        "regions": best(lambda fresh: len(fresh.chokes()), bake),
        "paths": best(lengths),
        "cover": best(covers),
        "crowd": best(walk, gather),
    }


def measure(file: Path) -> dict[str, Outcomes]:
    world = defilade.World.open(file, step=STEP)
    starts, goals = (places(world, AGENTS, 2.1 * RADIUS, seed).tolist() for seed in (0, 1 << 32))
    trips = [[start, goal] for start, goal in zip(starts, goals, strict=True)]
    job = {"file": str(file), "radius": RADIUS, "step": STEP, "speed": SPEED, "tick": TICK}
    job |= {"ticks": TICKS, "rounds": ROUNDS, "trips": trips}
    printed = subprocess.check_output(
        ["node", ROOT / "bench/web.js"], input=json.dumps(job).encode()
    )
    sides: dict[str, Outcomes] = json.loads(printed) | {"native": native(file, trips)}
    for name, (_, answer) in sides["native"].items():
        assert abs(sides["ours"][name][1] - answer) < 1e-3, (
            f"{file}: {name} differs from the native"
        )
    assert 0.8 < sides["recast"]["paths"][1] / sides["ours"]["paths"][1] < 1.2, (
        f"{file}: paths differ"
    )
    return sides


def kilobytes(file: Path) -> float:
    return len(gzip.compress(file.read_bytes())) / 1000


def main() -> None:
    levels = arguments(__doc__).shared / "data/levels/obj"
    warnings.simplefilter("ignore")
    defilade.set_threads(1)
    results = [measure(levels / f"{name}.obj") for name in MESHES]
    for side, peer in ("native", "itself, native"), ("recast", "recast-navigation"):
        for name, (title, count) in JOBS.items():
            if name in results[0][side]:
                times = [
                    (own["ours"][name][0] / count, own[side][name][0] / count) for own in results
                ]
                target = 1 / MOST_SLOWDOWN if side == "native" else None
                race(f"{title}, in WebAssembly", f"{len(MESHES)} meshes", peer, times, target)
    core, full = (
        kilobytes(ROOT / f"engines/web/dist/native/{name}_bg.wasm") for name in ("core", "full")
    )
    its = kilobytes(ROOT / "node_modules/@recast-navigation/wasm/dist/recast-navigation.wasm.wasm")
    sizes = f"{core:.0f} kB; {full:.0f} kB; {its:.0f} kB"
    title = "WebAssembly after gzip: the core; with all formats; recast-navigation"
    figure(title, sizes, f"{MOST_KILOBYTES} kB", core <= MOST_KILOBYTES)


if __name__ == "__main__":
    main()
