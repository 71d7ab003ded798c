"""Each command's time and memory on hills, forests and towers, at two sizes ten times apart."""

import tempfile
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path

import numpy as np
from PIL import Image

from common import arguments, marked, row, whole_run
from floors import Quad, write_quads
from levels import forest

SIDES = 400, 1265
STOREYS = 4, 40
# Ten times the level may take so many times as much, as it leaves the caches.
GROWTH = 25
COMMANDS = {
    "analyze": "-o out",
    "bake": "-o level.dfl",
    "path": "--from={start} --to={goal} --snap --method any-angle",
    "probe": "--at={start} --to={goal}",
    "roadmap": "",
    "seek": "--rounds 4",
    "query": "take-cover --point self={start} --point threats={goal}",
    "check": "",
    "crowd": "--agents agents.csv --time 5 -o tracks.npy",
}
# The words that name a level, a start and a goal.
Level = tuple[str, str, str]


def hills(is_large: bool) -> Level:
    side = SIDES[is_large]
    y, x = np.indices((side, side))
    heights = 0.5 + 0.3 * np.sin(x / 31) * np.cos(y / 43) + 0.1 * np.sin((x + y) / 13)
    Image.fromarray((65535 * heights).astype(np.uint16)).save("level.png")
    return "level.png --height-scale 30 --world", "5,5", f"{side - 5},{side - 5}"


def trees(is_large: bool) -> Level:
    free = forest(SIDES[is_large])
    free[:9, :9] = free[-9:, -9:] = True
    Image.fromarray(free).save("level.png")
    return "level.png", "5,5", f"{len(free) - 5},{len(free) - 5}"


def tower(is_large: bool) -> Level:
    """Floors of 30 m with a wall across each, and a ramp to the next on each side in turn."""
    quads: list[Quad] = []
    count = STOREYS[is_large]
    for y in range(0, 3 * count, 3):
        near, far = (30, 33) if y % 2 else (-3, 0)
        quads.append([(0, y, 0), (0, y, 30), (30, y, 30), (30, y, 0)])
        quads.append([(15, y, 3), (15, y + 3, 3), (15, y + 3, 27), (15, y, 27)])
        for (x0, y0), (x1, y1) in (
            ((0, y), (4, y)),
            ((4, y), (12, y + 3)),
            ((12, y + 3), (16, y + 3)),
        ):
            quads.append([(x0, y0, near), (x0, y0, far), (x1, y1, far), (x1, y1, near)])
    write_quads(Path("level.obj"), quads)
    return "level.obj --seeder 5,0,5 --world", "5,0,5", f"25,{3 * count - 3},25"


def measure(
    program: Path, make: Callable[[bool], Level], is_large: bool
) -> list[tuple[float, float]]:
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        level, start, goal = make(is_large)
        axes = "xyz"[: start.count(",") + 1]
        titles = [f"{end}_{axis}" for end in ("from", "to") for axis in axes]
        Path("agents.csv").write_text(f"{','.join(titles)}\n{start},{goal}\n")
        file, *flags = level.split()
        return [
            whole_run(program, name, file, *words.format(start=start, goal=goal).split(), *flags)
            for name, words in COMMANDS.items()
        ]


def cell(small: tuple[float, float], large: tuple[float, float]) -> str:
    is_linear = all(after <= GROWTH * before for before, after in zip(small, large, strict=True))
    return marked(f"{small[0]:.2g}/{large[0]:.3g} s, {small[1]:.0f}/{large[1]:.0f} MB", is_linear)


def main() -> None:
    program = arguments(__doc__).program.resolve()
    columns = [
        map(cell, measure(program, make, False), measure(program, make, True))
        for make in (hills, trees, tower)
    ]
    row("usual / ten times", "hills of 400²", "a forest of 400²", "a tower of 4 storeys")
    row(*["---"] * 4)
    for name, *cells in zip(COMMANDS, *columns, strict=True):
        row(f"`{name}`", *cells)


if __name__ == "__main__":
    main()
