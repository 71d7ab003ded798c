"""Propagation beside NumPy and OpenCV, take-cover queries, and rounds of hide and seek."""

import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from common import Mask, arguments, best_ms, heading, read_map, row, run_json, verdict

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
        own = values[stride + 1 :][:count]
        own *= np.float32(1 - GROWTH)
        own += best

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


def main() -> int:
    args, met = arguments(__doc__), []
    cv2.setNumThreads(1)
    timer, maps = args.program.with_name("tactics"), args.shared / "data/movingai"

    heading("map", "a step, µs", "tiny values", "one source", "copies", "NumPy", "OpenCV", "ratio")
    for name in LARGE:
        with tempfile.TemporaryDirectory() as folder:
            level, expected = maps / f"{name}.map", Path(folder) / "steps.npy"
            own = run_json(timer, level, "--layer", expected)["step"]
            peers = peers_us(level, expected)
        copies, ratio = own["us"] / own["copy_us"], min(peers) / own["us"]
        figures = own["us"], own["tiny_us"], own["one_source_us"], copies, *peers, ratio
        row(name, *(f"{figure:.1f}" for figure in figures))
        met.append(copies <= 3 and ratio >= 5)
    print(f"\n5 times the better peer, within 3 copies: {verdict(all(met))}")

    heading("map", "take cover, µs", "candidates", "with an answer")
    for name in (*SMALL, *LARGE[:2]):
        own = run_json(timer, maps / f"{name}.map")["query"]
        row(name, f"{own['us']:.1f}", f"{own['candidates']:.0f}", f"{own['found']:.0%}")
        met.append(own["us"] <= 50)

    heading("map", "found", "baseline", "ratio (target 2)", "a tick, µs (target 100 at 256²)")
    ratios = []
    for name in PLAYED:
        flags = "--rounds", 500, "--threads", 1, "--json"
        own = run_json(args.program, "seek", maps / f"{name}.map", *flags)
        ratios.append(own["found"] / own["found_baseline"])
        shares = (f"{own[key]:.1%}" for key in ("found", "found_baseline"))
        row(name, *shares, f"{ratios[-1]:.2f}", f"{own['tick_us_mean']:.0f}")
        met.append(name not in SMALL or own["tick_us_mean"] <= 100)
    met.append(sum(ratio >= 2 for ratio in ratios) >= 3)
    print(f"\nall targets: {verdict(all(met))}")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
