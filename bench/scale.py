"""The time and peak memory of every command on open ground, mazes and noise, at three sizes."""

import json
import subprocess
import sys
import tempfile
import time
from contextlib import chdir
from pathlib import Path
from urllib.request import Request, urlopen

import numpy as np
from PIL import Image
from scipy import ndimage

from common import Mask, arguments, marked, row, whole_run
from levels import maze, noise, open_ground

SIDES = 512, 1600, 5000
# Time or memory for a cell may grow so much between the last two sizes, as it leaves the caches.
GROWTH = 2.5
COMMANDS = {
    "analyze": "analyze level.png -o out",
    "layer regions": "layer level.png regions -o layer.npy",
    "layer distance": "layer level.png distance --from {start} -o layer.npy",
    "bake": "bake level.png -o level.dfl",
    "path": "path level.png --from {start} --to {goal}",
    "probe": "probe level.png --at {start} --to {goal}",
    "roadmap": "roadmap level.png",
    "seek": "seek level.png --rounds 4",
    "query": "query level.png take-cover --point self={start} --point threats={goal}",
    "check": "check level.png",
    "diff": "diff level.png edited.png",
    "bf1942 generate": "bf1942 generate Tank0Level0Map.bmp -o set",
    "bf1942 inspect": "bf1942 inspect set",
    "bf1942 convert": "bf1942 convert set/Tank0Level0Map.raw -o map.bmp",
    "bf1942 route": "bf1942 route set --vehicle Tank --from {start} --to {goal}",
}


def ends(free: Mask) -> list[tuple[int, int]]:
    """Two cells of the largest ground, near opposite corners."""
    labels, _ = ndimage.label(free)
    cells = np.flatnonzero(labels == 1 + np.bincount(labels.ravel())[1:].argmax())
    return [divmod(int(cell), len(free))[::-1] for cell in cells[[0, -1]]]


def view(program: Path, level: str) -> tuple[float, float]:
    """Until the viewer has answered with the chokes."""
    command, start = [str(program), "view", level, "--no-open", "--json"], time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as viewer:
        try:
            started = json.loads(next(iter(viewer.stdout or ())))
            address = f"http://127.0.0.1:{started['port']}/api/chokes"
            urlopen(Request(address, b"{}", {"X-Token": started["token"]})).read()
            peak = Path(f"/proc/{viewer.pid}/status").read_text().split("VmHWM:")[1].split()[0]
        finally:
            viewer.kill()
    return time.perf_counter() - start, int(peak) * 1024 / 1e6


def measure(program: Path, free: Mask) -> dict[str, tuple[float, float]]:
    (start, goal), side = ends(free), len(free)
    # A Battlefield 1942 map has a side that is a power of two, black for free, and north up.
    world = np.pad(free, (0, (1 << (side - 1).bit_length()) - side))
    Image.fromarray(~world[::-1]).save("Tank0Level0Map.bmp")
    Image.fromarray(free).save("level.png")
    edited = free.copy()
    edited[side // 2 :][:8, side // 2 :][:, :8] = False
    Image.fromarray(edited).save("edited.png")
    points = {"start": "{},{}".format(*start), "goal": "{},{}".format(*goal)}
    figures = {}
    for name, line in COMMANDS.items():
        figures[name] = whole_run(program, *line.format(**points).split())
        print(side, name, *(f"{value:.2f}" for value in figures[name]), file=sys.stderr)
    return figures | {"view": view(program, "level.png")}


def cell(by_size: list[tuple[float, float]]) -> str:
    allowed = GROWTH * (SIDES[-1] / SIDES[-2]) ** 2
    is_linear = all(last <= allowed * before for before, last in zip(*by_size[-2:], strict=True))
    seconds = " / ".join(f"{took:.2g}" if took < 10 else f"{took:.0f}" for took, _ in by_size)
    return marked(f"{seconds} s, {' / '.join(f'{peak:.0f}' for _, peak in by_size)} MB", is_linear)


def main() -> None:
    program = arguments(__doc__).program.resolve()
    columns: list[list[dict[str, tuple[float, float]]]] = []
    for make in open_ground, maze, noise:
        columns.append([])
        for side in SIDES:
            with tempfile.TemporaryDirectory() as folder, chdir(folder):
                columns[-1].append(measure(program, make(side)))
    row("at 512² / 1,600² / 5,000²", "open ground", "maze", "noise")
    row(*["---"] * 4)
    for name in columns[0][0]:
        row(f"`{name}`", *(cell([figures[name] for figures in column]) for column in columns))


if __name__ == "__main__":
    main()
