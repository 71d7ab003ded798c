"""Times whole runs that turn a 2,048² bitmap into five files, beside a program that only reads the
bitmap and writes as many bytes."""

import os
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image

from common import Mask, arguments, figure, marked

RUNS = 60
AIM_MS = 5
TARGET_RATIO = 3
NAME = "Tank0Level0Map.bmp"
DEPTHS = {1: "1", 8: "L", 24: "RGB"}


def run_ms(command: list[str], output: Path) -> float:
    """The time of one run into an empty folder."""
    shutil.rmtree(output, ignore_errors=True)
    output.mkdir()
    quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    start = time.perf_counter()
    _, status = os.waitpid(os.posix_spawn(command[0], command, {}, file_actions=quiet), 0)
    wall = time.perf_counter() - start
    if status != 0:
        raise RuntimeError(f"{command} failed")
    return 1000 * wall


def compare(blocked: Mask, depth: int, program: Path, folder: Path) -> list[float]:
    """The median milliseconds of `genpathmaps`, of `bf1942 generate` and of the floor."""
    bitmap, output = folder / NAME, folder / "out"
    Image.fromarray(blocked).convert(DEPTHS[depth]).save(bitmap)
    paths = [str(bitmap), str(output)]
    commands = [
        [str(program.with_name("genpathmaps")), *paths],
        [str(program), "bf1942", "generate", paths[0], "-o", paths[1]],
    ]
    run_ms(commands[0], output)
    lengths = [str(file.stat().st_size) for file in output.iterdir()]
    commands.append([str(program.with_name("pathmaps-floor")), *paths, *lengths])
    rounds = [[run_ms(command, output) for command in commands] for _ in range(RUNS)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def main() -> None:
    given = arguments(__doc__)
    program = given.program.resolve()
    with tempfile.TemporaryDirectory() as temporary:
        folder, maps = Path(temporary), {}
        for source in sorted(given.shared.glob("data/bf1942/*/Pathfinding/Infantry?Level0Map.raw")):
            picture = folder / "map.png"
            convert = [program, "bf1942", "convert", source, "-o", picture]
            subprocess.run(convert, check=True, stdout=subprocess.DEVNULL)
            maps[source.parts[-3]] = np.array(Image.open(picture), dtype=np.bool_)
        scatter = np.random.default_rng(0).random((256, 256)) < 0.1
        groups = {
            "real maps": [blocked for blocked in maps.values() if len(blocked) == 2048],
            "obstacles in every tile": [scatter.repeat(8, axis=0).repeat(8, axis=1)],
        }
        for name, group in groups.items():
            worst = [
                np.max([compare(sample, depth, program, folder) for sample in group], 0)
                for depth in DEPTHS
            ]
            for column, command in enumerate(("genpathmaps", "bf1942 generate")):
                shown = " / ".join(
                    marked(f"{ms[column]:.1f}", ms[column] <= AIM_MS) for ms in worst
                )
                ratio = max(ms[column] / ms[-1] for ms in worst)
                shown += f" ms; {marked(f'{ratio:.1f}', ratio <= TARGET_RATIO)} floors"
                figure(
                    f"`{command}` of 2,048², {name}, at 1 / 8 / 24 bits",
                    shown,
                    f"{AIM_MS} ms; {TARGET_RATIO}",
                )


if __name__ == "__main__":
    main()
