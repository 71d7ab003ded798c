"""Propagation beside NumPy and OpenCV, take-cover queries, and rounds of hide and seek."""

import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from common import Mask, arguments, best_ms, figure, race, read_map, run_json

Values = NDArray[np.float32]

LARGE = ("street/Berlin_0_512", "sc1/Aftershock", "bg512/AR0700SR", "random/random512-10-0")
SMALL = ("dao/den520d", "street/London_0_256", "dao/arena2")
PLAYED = (*SMALL, "dao/brc202d", "sc1/Aftershock", "wc3/losttemple", "bg512/AR0700SR")
GROWTH, DECAY = 0.5, 0.1
STRAIGHT, DIAGONAL = (np.float32(GROWTH * np.exp(-DECAY * length)) for length in (1, 2**0.5))


def with_numpy(free: Mask) -> Callable[[Values], None]:
    """In place, on flat slices. A diagonal step is across a 2 x 2 block with no wall in it."""
    stride, flat = free.shape[1], free.ravel()
    count = flat.size - 2 * stride - 2
    blocks = flat[: -stride - 1] & flat[1:-stride] & flat[stride:-1] & flat[stride + 1 :]
    offers, inner = blocks * DIAGONAL, flat[stride + 1 :][:count] * STRAIGHT
    best, spare = np.empty(count, np.float32), np.empty(count, np.float32)

    def step(layer: Values) -> None:
        values = layer.ravel()
        np.maximum(values[1:][:count], values[2 * stride + 1 :][:count], out=best)
        for start in stride, stride + 2:
            np.maximum(best, values[start:][:count], out=best)
        np.multiply(best, inner, out=best)
        for dy, dx in (0, 0), (0, 1), (1, 0), (1, 1):
            corner = dy * stride + dx
            np.multiply(values[2 * corner :][:count], offers[corner:][:count], out=spare)
            np.maximum(best, spare, out=best)
        here = values[stride + 1 :][:count]
        here *= np.float32(1 - GROWTH)
        here += best

    return step


def with_opencv(free: Mask) -> Callable[[Values], None]:
    """Two dilations. It cuts corners, so it does less than is asked."""
    cross = np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]], np.uint8)
    corners = np.array([[1, 0, 1], [0, 0, 0], [1, 0, 1]], np.uint8)
    shares, best, spare = free * STRAIGHT, *np.empty((2, *free.shape), np.float32)

    def step(layer: Values) -> None:
        cv2.dilate(layer, cross, dst=best)
        cv2.dilate(layer, corners, dst=spare)
        np.multiply(spare, DIAGONAL / STRAIGHT, out=spare)
        cv2.max(best, spare, dst=best)
        np.multiply(best, shares, out=best)
        cv2.scaleAdd(layer, 1 - GROWTH, best, dst=layer)

    return step


def peers_us(level: Path, expected: Path) -> list[float]:
    free = read_map(level)
    ys, xs = np.indices(free.shape)
    start = np.pad((((xs * 7 + ys * 13) % 31 + 1) * free).astype(np.float32), 1)
    steps = [make(np.pad(free, 1)) for make in (with_numpy, with_opencv)]
    layer = start.copy()
    for _ in range(3):
        steps[0](layer)
    if not np.allclose(layer[1:-1, 1:-1], np.load(expected), rtol=1e-5):
        sys.exit(f"{level.name}: three steps differ from NumPy's")
    times = []
    for step in steps:
        layer = start.copy()
        times.append(1000 * best_ms(lambda: step(layer), 200))  # noqa: B023
    return times


def main() -> None:
    given = arguments(__doc__)
    cv2.setNumThreads(1)
    timer, maps = given.program.with_name("tactics"), given.shared / "data/movingai"
    steps, peers = [], []
    for name in LARGE:
        with tempfile.TemporaryDirectory() as folder:
            level, expected = maps / f"{name}.map", Path(folder) / "steps.npy"
            steps.append(run_json(timer, level, "--layer", expected)["step"])
            peers.append(peers_us(level, expected))
    for column, peer in enumerate(("NumPy", "OpenCV, which cuts corners")):
        pairs = [
            (step["us"] / 1e6, its[column] / 1e6) for step, its in zip(steps, peers, strict=True)
        ]
        race("a step of influence", f"{len(LARGE)} maps of 512²", peer, pairs, 5)
    copies = max(step["us"] / step["copy_us"] for step in steps)
    figure("a step of influence in copies of its layer, at worst", f"{copies:.1f}", 3, copies <= 3)
    most = max(
        run_json(timer, maps / f"{name}.map")["query"]["us"] for name in (*SMALL, *LARGE[:2])
    )
    figure("`take-cover`, on the worst of five maps", f"{most:.0f} µs", "50 µs", most <= 50)

    flags = "--rounds", 500, "--threads", 1, "--json"
    games = [run_json(given.program, "seek", maps / f"{name}.map", *flags) for name in PLAYED]
    most = max(game["tick_us_mean"] for game in games)
    figure("a seeker's tick, on the worst of seven maps", f"{most:.0f} µs", "100 µs", most <= 100)
    figure("rounds that the seeker wins, at worst", f"{min(game['found'] for game in games):.1%}")
    ratios = sorted(game["found"] / game["found_baseline"] for game in games)
    shown = ", ".join(f"{ratio:.2f}" for ratio in ratios)
    figure("its wins over the baseline's, by map", shown, "2 on three", ratios[-3] >= 2)


if __name__ == "__main__":
    main()
