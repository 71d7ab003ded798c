"""Two threads against one, and the peak memory of `analyze`, on large levels."""

import tempfile
from pathlib import Path
from statistics import geometric_mean

from PIL import Image

from common import arguments, figure, marked, read_map, real_maps, run_json, whole_run
from levels import maze, mosaic, noise, open_ground, town

SIDE = 4096


def speed_up(program: Path, level: Path, stage: str, output: Path, *flags: object) -> float:
    """One thread and two take turns, so that a slow spell hits both."""
    command = program, "layer", level, stage, "-o", output, "--json", *flags
    runs = [run_json(*command, "--threads", threads) for threads in (1, 2) * 2]
    one, two = (min(run["timings_ms"][stage] for run in runs[turn::2]) for turn in (0, 1))
    return float(one / two)


def main() -> None:
    given = arguments(__doc__)
    program, maps = given.program, real_maps(given.shared)
    real = [free for free in map(read_map, maps) if free.shape == (512, 512)]
    levels = {
        make.__name__.replace("_", " "): make(SIDE) for make in (town, open_ground, maze, noise)
    }
    with tempfile.TemporaryDirectory() as folder:
        level, output = Path(folder, "level.png"), Path(folder, "layer.npy")
        for name, free in (levels | {"mosaic of real maps": mosaic(real, SIDE)}).items():
            Image.fromarray(free).save(level)
            ratios = [
                speed_up(program, level, "clearance", output, "--repeat", 10),
                speed_up(program, level, "traffic", output, "--sources", 16),
            ]
            shown = "; ".join(marked(f"{ratio:.2f}", ratio >= 1.7) for ratio in ratios)
            figure(f"two threads over one, 4,096² {name}: clearance; traffic", shown, 1.7)
            _, megabytes = whole_run(program, "analyze", level, "-o", folder, "--threads", 2)
            size = 1e6 * megabytes / SIDE**2
            figure(f"peak bytes a cell of `analyze`, 4,096² {name}", f"{size:.1f}", 32, size <= 32)
        ratio = geometric_mean(
            speed_up(program, level, "exposure", output, "--repeat", 3) for level in maps
        )
        figure(
            "two threads over one, exact exposure of the game maps",
            f"{ratio:.2f}",
            1.8,
            ratio >= 1.8,
        )


if __name__ == "__main__":
    main()
