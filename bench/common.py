"""What the benchmarks share: real maps, running the program, and printing results."""

import argparse
import ctypes
import json
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import numpy as np
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parent.parent
GAME_AND_STREET = ("dao", "bg512", "sc1", "wc3", "street")

Mask = NDArray[np.bool_]


def read_map(path: Path) -> Mask:
    """Read apart from the program, so that the comparison checks its reader too."""
    rows = path.read_text().split("map", 1)[1].split()
    return np.isin(np.array([list(line.upper()) for line in rows]), list(".GS"))


def real_maps(shared: Path) -> list[Path]:
    maps = shared / "data/movingai"
    return [level for kind in GAME_AND_STREET for level in sorted((maps / kind).glob("*.map"))]


def parser(description: str | None) -> argparse.ArgumentParser:
    options = argparse.ArgumentParser(description=description)
    options.add_argument("--program", type=Path, default=ROOT / "target/release/defilade")
    options.add_argument("--shared", type=Path, default=ROOT.parent / "shared")
    return options


def arguments(description: str | None) -> argparse.Namespace:
    given = parser(description).parse_args()
    if not real_maps(given.shared):
        sys.exit(f"no Moving AI maps in {given.shared}; name their place with --shared")
    return given


def run_json(*command: object) -> Any:
    words = [str(word) for word in command]
    return json.loads(subprocess.run(words, check=True, stdout=subprocess.PIPE).stdout)


def recast_program(name: str, folder: Path) -> Path:
    """Compiles a program of this folder against Debian's librecast-dev."""
    flags = "-O2", "-I/usr/include/recastnavigation", "-lRecast", "-lDetour", "-lDetourCrowd"
    subprocess.run(["c++", ROOT / f"bench/{name}.cpp", "-o", folder / name, *flags], check=True)
    return folder / name


def best_ms(work: Callable[[], object], repeat: int) -> float:
    times = []
    for _ in range(repeat):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return 1000 * min(times, default=float("inf"))


def row(*cells: object) -> None:
    """One row of a Markdown table."""
    print("| " + " | ".join(str(cell) for cell in cells) + " |", flush=True)


def marked(text: str, is_met: bool) -> str:
    return text if is_met else f"**{text}**"


def digits(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def duration(seconds: float) -> str:
    units = (1, "s"), (1e-3, "ms"), (1e-6, "µs")
    scale, unit = next((pair for pair in units if seconds >= pair[0]), (1e-9, "ns"))
    return f"{digits(seconds / scale)} {unit}"


def race(
    job: str,
    on: str,
    peer: str,
    seconds: Sequence[tuple[float, float]],
    target: float | None = None,
    megabytes: Sequence[float] = (),
) -> None:
    """A row from our time and the peer's in each case. The target is for the geometric mean."""
    ours, its = (geometric_mean(times) for times in zip(*seconds, strict=True))
    ratio = marked(digits(its / ours), its / ours >= (target or 0))
    lowest, memory = (
        digits(min(b / a for a, b in seconds)),
        " / ".join(f"{mb:.1f}" for mb in megabytes),
    )
    row(job, on, duration(ours), peer, duration(its), ratio, lowest, target or "", memory)


def figure(name: str, value: str, target: object = "", is_met: bool = True) -> None:
    row(name, marked(value, is_met), target)


def peak_mb(work: Callable[[], object]) -> float:
    """How far some work raises this process's resident memory. Linux only."""

    def status(key: str) -> float:
        return float(Path("/proc/self/status").read_text().split(key)[1].split()[0]) * 1024 / 1e6

    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")
    before = status("VmRSS:")
    work()
    return max(status("VmHWM:") - before, 0)


def whole_run(*command: object) -> tuple[float, float]:
    """The seconds and peak megabytes of a program, which may answer no. Needs GNU time."""
    # A child of this process would inherit its peak, so the measuring is left to a small one.
    words, start = ["time", "-f", "%M", *map(str, command)], time.perf_counter()
    result = subprocess.run(words, check=False, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    if result.returncode > 1:
        raise RuntimeError(result.stderr.decode())
    return time.perf_counter() - start, int(result.stderr.split()[-1]) * 1024 / 1e6
