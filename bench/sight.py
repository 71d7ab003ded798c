"""Times views, exposure and line tests beside their peers. Exits with 1 if a target is missed.

Needs `cargo build --release --workspace`. Stops if an answer differs from the line test's.
"""

import json
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path
from statistics import geometric_mean

import numpy as np
import tcod.constants
import tcod.map
from numpy.typing import NDArray

from common import Mask, arguments, best_ms, heading, read_map, real_maps, row, run_json, verdict

TARGETS = {
    "view": 20,
    "view at radius 32": 5,
    "exact exposure": 100,
    "exposure on two threads": 1.8,
    "line test": 3,
}
HEIGHT_TARGET = 10
HEIGHTFIELD = "data/levels/heightmap/panda3d/heightfield.png"
OBSERVERS = 300
RADIUS = 32

# A time of ours and of the rival, in microseconds.
Pair = tuple[float, float]


def tcod_us(clear: Mask, observers: list[list[int]], radius: int) -> float:
    """One view. With a radius, on a window that is cropped and copied before the timing."""

    def window(x: int, y: int) -> tuple[Mask, tuple[int, int]]:
        top, left = max(y - radius, 0), max(x - radius, 0)
        return clear[top : y + radius + 1, left : x + radius + 1].copy(), (y - top, x - left)

    windows = [window(x, y) if radius else (clear, (y, x)) for x, y in observers]

    def views() -> None:
        for cells, place in windows:
            tcod.map.compute_fov(
                cells, place, radius, False, tcod.constants.FOV_SYMMETRIC_SHADOWCAST
            )

    return 1000 * best_ms(views, 5) / len(observers)


def layer(program: Path, level: Path, *request: object) -> NDArray[np.uint32]:
    with tempfile.TemporaryDirectory() as folder:
        run_json(program, "layer", level, *request, "-o", Path(folder, "layer.npy"), "--json")
        return np.asarray(np.load(Path(folder, "layer.npy")))


def exposure_us(program: Path, level: Path) -> list[float]:
    """The best times on one thread and on two, which take turns. Preparing the level counts."""
    with tempfile.TemporaryDirectory() as folder:
        command = program, "layer", level, "exposure", "-o", Path(folder, "exposure.npy"), "--json"
        runs = [run_json(*command, "--repeat", 3, "--threads", threads) for threads in (1, 2) * 4]
    times = [1000 * (run["timings_ms"]["sight"] + run["timings_ms"]["exposure"]) for run in runs]
    return [min(times[turn::2]) for turn in (0, 1)]


def measure(program: Path, level: Path) -> list[Pair]:
    free, clear = read_map(level), layer(program, level, "transparent") == 1
    observers = np.random.default_rng(0).choice(np.argwhere(free), OBSERVERS)[:, ::-1].tolist()
    exposure = layer(program, level, "exposure")
    for x, y in observers[:3]:
        if exposure[y, x] != layer(program, level, "view", "--from", f"{x},{y}")[free].sum():
            sys.exit(f"{level.name}: the exposure at {x},{y} is not the size of its view")
    own = run_json(program.with_name("sight"), level, json.dumps(observers))
    whole, (one, two) = tcod_us(clear, observers, 0), exposure_us(program, level)
    return [
        (own["view"] / 1000, whole),
        (own["near_view"] / 1000, tcod_us(clear, observers, RADIUS)),
        (one, whole * int(free.sum())),
        (two, one),
        (own["line"] / 1000, own["stepping"] / 1000),
    ]


def shown(us: float) -> str:
    scale, unit = next(
        pair for pair in [(1e6, "s"), (1e3, "ms"), (1, "µs"), (0, "ns")] if us >= pair[0]
    )
    return f"{us / (scale or 1e-3):.3g} {unit}"


def main() -> int:
    args = arguments(__doc__)
    levels = real_maps(args.shared)
    if not levels:
        sys.exit(f"no Moving AI maps in {args.shared}; name their place with --shared")
    print(f"tcod {version('tcod')}")

    heading("map", *TARGETS)
    results = []
    for level in levels:
        results.append(measure(args.program, level))
        row(level.stem, *(f"{shown(own)} ({rival / own:.3g}x)" for own, rival in results[-1]))
    jobs = {
        (name, target): [each[job] for each in results]
        for job, (name, target) in enumerate(TARGETS.items())
    }

    observers = json.dumps(np.random.default_rng(0).integers(0, 1024, (60, 2)).tolist())
    bench = args.program.with_name("sight")
    own = run_json(bench, args.shared / HEIGHTFIELD, observers, "--height-scale", 100)
    jobs["view over heights", HEIGHT_TARGET] = [(own["view"] / 1000, own["rays"] / 1000)]

    heading("geometric mean", "Defilade", "rival", "ratio", "lowest", "target", "")
    all_met = True
    for (name, target), pairs in jobs.items():
        ours, theirs = (geometric_mean(times) for times in zip(*pairs, strict=True))
        lowest, met = min(b / a for a, b in pairs), theirs >= target * ours
        row(
            name,
            shown(ours),
            shown(theirs),
            f"{theirs / ours:.2f}",
            f"{lowest:.2f}",
            target,
            verdict(met),
        )
        all_met &= met

    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "empty.txt").write_text(("." * 256 + "\n") * 256)
        empty = exposure_us(args.program, Path(folder, "empty.txt"))[0]
    print(f"\nexact exposure of an empty 256 x 256 room, one thread: {shown(empty)}")
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
