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

from common import Mask, arguments, heading, row, verdict

RUNS = 200
TARGET_RATIO = 3
NAME = "Tank0Level0Map.bmp"
DEPTHS = {1: "1", 8: "L", 24: "RGB"}


def run_ms(command: list[str], output: Path) -> tuple[float, float]:
    """The wall time and the processor time of one run into an empty folder."""
    shutil.rmtree(output, ignore_errors=True)
    output.mkdir()
    quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(command[0], command, {}, file_actions=quiet), 0)
    wall = time.perf_counter() - start
    if status != 0:
        raise RuntimeError(f"{command} failed")
    return 1000 * wall, 1000 * (usage.ru_utime + usage.ru_stime)


def compare(name: str, blocked: Mask, depth: int, program: Path, folder: Path) -> None:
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
    *own, (floor, _) = [
        [statistics.median(times) for times in zip(*runs, strict=True)]
        for runs in zip(*rounds, strict=True)
    ]
    cells = [f"{wall:.2f} ({cpu:.2f}) | {wall / floor:.2f}" for wall, cpu in own]
    is_met = all(wall <= TARGET_RATIO * floor for wall, _ in own)
    row(name, depth, f"{floor:.2f}", *cells, verdict(is_met))


def main() -> None:
    given = arguments(__doc__)
    program = given.program.resolve()
    titles = ["genpathmaps, ms (processor)", "ratio", "bf1942 generate", "ratio", "target 3"]
    heading("map", "bits", "floor, ms", *titles)
    with tempfile.TemporaryDirectory() as temporary:
        folder, maps = Path(temporary), {}
        for source in sorted(given.shared.glob("data/bf1942/*/Pathfinding/Infantry?Level0Map.raw")):
            picture = folder / "map.png"
            convert = [program, "bf1942", "convert", source, "-o", picture]
            subprocess.run(convert, check=True, stdout=subprocess.DEVNULL)
            maps[source.parts[-3]] = np.array(Image.open(picture), dtype=np.bool_)
        scatter = np.random.default_rng(0).random((256, 256)) < 0.1
        maps["obstacles in every tile"] = scatter.repeat(8, axis=0).repeat(8, axis=1)
        for name, blocked in maps.items():
            for depth in DEPTHS if len(blocked) == 2048 else ():
                compare(name, blocked, depth, program, folder)


if __name__ == "__main__":
    main()
