"""Times clearance, regions and traffic beside their peers, on one thread, both warm.

Exits with 1 if a target is missed, and stops if the clearance differs from SciPy's.
"""

import sys
import tempfile
from importlib.metadata import version
from pathlib import Path
from statistics import geometric_mean

import cv2
import numpy as np
import tcod.path
from numpy.typing import NDArray
from scipy import ndimage
from skimage.segmentation import watershed

from common import Mask, arguments, best_ms, heading, read_map, real_maps, row, run_json, verdict

TARGETS = {"clearance": 8, "clearance + regions + chokes": 10, "traffic": 10}
REPEAT = 9
SEARCHES = 40


def peer_times(free: Mask) -> list[float]:
    walled = np.pad(free, 1)
    image, costs = walled.astype(np.uint8), free.astype(np.int8)
    sources = np.random.default_rng(0).choice(np.argwhere(free), SEARCHES)

    def clearance() -> NDArray[np.float32]:
        return np.asarray(cv2.distanceTransform(image, cv2.DIST_L2, cv2.DIST_MASK_PRECISE))

    def searches() -> None:
        for y, x in sources:
            distances = tcod.path.maxarray(free.shape, dtype=np.int32)
            distances[y, x] = 0
            tcod.path.dijkstra2d(distances, costs, 100, 141, out=distances)

    return [
        best_ms(clearance, REPEAT),
        best_ms(lambda: watershed(-clearance(), mask=walled), REPEAT),
        best_ms(searches, 2),
    ]


def own_times(program: Path, level: Path, free: Mask) -> list[float]:
    with tempfile.TemporaryDirectory() as folder:
        layer = Path(folder, "clearance.npy")
        run_json(program, "layer", level, "clearance", "-o", layer, "--json")
        exact = ndimage.distance_transform_edt(np.pad(free, 1))[1:-1, 1:-1]
        if not np.array_equal(np.load(layer), exact.astype(np.float32)):
            sys.exit(f"{level.name}: the clearance differs from SciPy's")
        flags = "--json", "--threads", 1, "--repeat", REPEAT
        times = run_json(program, "analyze", level, "-o", folder, *flags)["timings_ms"]
    return [times["clearance"], times["clearance"] + times["regions"], times["traffic"]]


def main() -> int:
    args = arguments(__doc__)
    cv2.setNumThreads(1)
    levels = real_maps(args.shared)
    if not levels:
        sys.exit(f"no Moving AI maps in {args.shared}; name their place with --shared")
    peers = "opencv-python-headless", "scikit-image", "tcod", "scipy"
    print(", ".join(f"{name} {version(name)}" for name in peers))

    heading("map", *(f"{name}, ms" for name in TARGETS))
    ours, theirs = [], []
    for level in levels:
        free = read_map(level)
        own, peer = own_times(args.program, level, free), peer_times(free)
        row(level.stem, *(f"{a:.2f} ({b / a:.1f}x)" for a, b in zip(own, peer, strict=True)))
        ours.append(1e6 * np.array(own) / free.size)
        theirs.append(1e6 * np.array(peer) / free.size)

    heading("geometric mean", "Defilade, ns a cell", "peer", "ratio", "lowest", "target", "")
    all_met = True
    for column, (name, target) in enumerate(TARGETS.items()):
        own_ns, peer_ns = np.array(ours)[:, column], np.array(theirs)[:, column]
        ratio, lowest = geometric_mean(peer_ns / own_ns), min(peer_ns / own_ns)
        means = f"{geometric_mean(own_ns):.2f}", f"{geometric_mean(peer_ns):.1f}"
        row(name, *means, f"{ratio:.1f}", f"{lowest:.1f}", target, verdict(ratio >= target))
        all_met &= ratio >= target
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
