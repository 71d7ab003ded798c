"""Measures `analyze` on large generated levels: two threads against one, growth, and memory.

Needs GNU time. Exits with 1 if a target is missed.
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import cycle
from pathlib import Path

import numpy as np
from PIL import Image

from common import Mask, arguments, heading, read_map, real_maps, row, run_json, verdict

SIDES = (1024, 2048, 4096)
SPEED_UP = 1.7
BYTES_A_CELL = 32
# Time a cell may grow this much over 16 times the cells, as the level leaves the caches.
GROWTH = 2.0


def town(side: int) -> Mask:
    """Scattered buildings and trees."""
    random, free = np.random.default_rng(1), np.ones((side, side), bool)
    for count, smallest, largest in (side * side // 1500, 8, 45), (side * side // 800, 1, 4):
        for y, x in random.integers(0, side, (count, 2)):
            height, width = random.integers(smallest, largest, 2)
            free[y : y + height, x : x + width] = False
    return free


def open_ground(side: int) -> Mask:
    return np.ones((side, side), bool)


def maze(side: int) -> Mask:
    """Corridors one cell wide: each crossing opens up or to the left."""
    free = np.zeros((side, side), bool)
    up = np.random.default_rng(1).random((side // 2, side // 2)) < 0.5
    up[:, 0], up[0, :] = True, False
    free[1::2, 1::2], free[0::2, 1::2], free[1::2, 0::2] = True, up, ~up
    return free


def noise(side: int) -> Mask:
    return np.random.default_rng(1).random((side, side)) >= 0.3


def mosaic(maps: list[Mask], side: int) -> Mask:
    """Real maps of 512², side by side."""
    tiles = cycle(maps)
    return np.block([[next(tiles) for _ in range(side // 512)] for _ in range(side // 512)])


def whole_run(program: Path, level: Path) -> tuple[float, int]:
    """Seconds and peak bytes of `analyze` on two threads."""
    # A child of this process would inherit its peak, so the measuring is left to a small one.
    command = ["time", "-f", "%M", program, "analyze", level, "-o", level.parent, "--threads", "2"]
    start = time.perf_counter()
    result = subprocess.run([str(word) for word in command], check=True, capture_output=True)
    return time.perf_counter() - start, 1024 * int(result.stderr.split()[-1])


def one_and_two_threads(program: Path, level: Path, stage: str) -> list[float]:
    """The best milliseconds of each. They take turns, so that a slow spell hits both."""
    rounds, repeat = (5, 10) if stage == "clearance" else (3, 1)
    command = program, "layer", level, stage, "-o", level.with_suffix(".npy"), "--repeat", repeat
    runs = [run_json(*command, "--json", "--threads", threads) for threads in (1, 2) * rounds]
    return [min(run["timings_ms"][stage] for run in runs[turn::2]) for turn in (0, 1)]


def main() -> int:
    args, all_met = arguments(__doc__), True
    program = args.program
    levels: dict[str, Callable[[int], Mask]] = {
        "town": town,
        "open ground": open_ground,
        "maze": maze,
        "noise": noise,
    }
    real = [free for free in map(read_map, real_maps(args.shared)) if free.shape == (512, 512)]
    if real:
        levels["mosaic of real maps"] = partial(mosaic, real)
    sizes = (f"ns a cell at {side}²" for side in SIDES)
    heading("level", *sizes, "peak bytes a cell", "clearance, ms", "traffic, ms", "")
    for name, generate in levels.items():
        with tempfile.TemporaryDirectory() as folder:
            level, times = Path(folder, "level.png"), []
            for side in SIDES:
                Image.fromarray(generate(side)).save(level)
                seconds, peak = whole_run(program, level)
                times.append(1e9 * seconds / side**2)
            pairs = [
                one_and_two_threads(program, level, stage) for stage in ("clearance", "traffic")
            ]
        bytes_a_cell = peak / SIDES[-1] ** 2
        met = bytes_a_cell <= BYTES_A_CELL and times[-1] <= GROWTH * times[0]
        met &= all(one >= SPEED_UP * two for one, two in pairs)
        threads = (f"{one:.1f} / {two:.1f} = {one / two:.2f}" for one, two in pairs)
        figures = *(f"{ns:.0f}" for ns in times), f"{bytes_a_cell:.1f}", *threads
        row(name, *figures, verdict(met))
        all_met &= met
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
