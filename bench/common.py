"""What the benchmarks share: real maps, running the program, and printing results."""

import argparse
import json
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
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


def arguments(description: str | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--program", type=Path, default=ROOT / "target/release/defilade")
    parser.add_argument("--shared", type=Path, default=ROOT.parent / "shared")
    return parser.parse_args()


def run_json(*command: object) -> Any:
    words = [str(word) for word in command]
    return json.loads(subprocess.run(words, check=True, stdout=subprocess.PIPE).stdout)


def best_ms(work: Callable[[], object], repeat: int) -> float:
    times = []
    for _ in range(repeat):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return 1000 * min(times)


def row(*cells: object) -> None:
    """One row of a Markdown table."""
    print("| " + " | ".join(str(cell) for cell in cells) + " |", flush=True)


def heading(*titles: str) -> None:
    print()
    row(*titles)
    row(*["---"] * len(titles))


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"
