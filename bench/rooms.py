"""Cross-validates the `indoor` preset on floor plans.

Each plan is scored with the settings that do best on the other plans. A plan counts six times:
bare and furnished, each at three scales, so that no setting is fitted to one width of door.
"""

import importlib
import sys
from collections import Counter
from itertools import product
from pathlib import Path
from typing import Any

import defilade
import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from common import arguments, figure

CHOICES = {
    "merge_ratio": (0.3, 0.35, 0.4, 0.45),
    "doorway_bonus": (0.5, 0.6),
    "clutter_size": (0.7, 0.85, 1.0),
}
SCALES = 1, 0.75, 1.3
# In cells. The scorer that comes with the data leaves out smaller rooms and regions.
LEAST_AREA = 100


def match(labels: NDArray[np.uint32], rooms: NDArray[np.int32]) -> tuple[float, float]:
    """Recall and precision, as Bormann et al. (2016) define them."""
    count = int(rooms.max()) + 1
    pairs = labels.ravel().astype(np.int64) * count + rooms.ravel()
    shared = np.bincount(pairs, minlength=(int(labels.max()) + 1) * count).reshape(-1, count)
    region_areas, room_areas = shared.sum(axis=1)[1:], shared.sum(axis=0)[1:]
    regions, kept = region_areas > LEAST_AREA, room_areas > LEAST_AREA
    shared = shared[1:, 1:][regions][:, kept]
    return np.mean(shared.max(axis=0) / room_areas[kept]), np.mean(
        shared.max(axis=1) / region_areas[regions]
    )


def scores(truth: Path, settings: list[dict[str, Any]], grey: Any) -> NDArray[np.float64]:
    """Recall and precision for each of the settings."""
    rooms = ndimage.label(grey(truth) > 250, np.ones((3, 3)))[0]
    found = []
    for suffix, scale in product(("", "_furnitures"), SCALES):
        free = grey(truth.with_name(truth.name.replace("_gt_segmentation", suffix))) >= 250
        # Thin walls are thickened first, or a smaller picture would lose them.
        free = ndimage.minimum_filter(free, 2) if scale < 1 else free
        terrain = defilade.Terrain(ndimage.zoom(free, scale, order=0), cell_size=0.05)
        scaled = ndimage.zoom(rooms, scale, order=0)
        found.append(
            [
                match(defilade.Partition(terrain, preset="indoor", **options).labels, scaled)
                for options in settings
            ]
        )
    return np.asarray(np.mean(found, axis=0))


def main() -> None:
    shared = arguments(__doc__).shared
    sys.path.append(str(shared / "tools"))
    grey = importlib.import_module("score_regions").grey
    settings = [dict(zip(CHOICES, values, strict=True)) for values in product(*CHOICES.values())]
    truths = sorted((shared / "data/rooms").glob("*_gt_segmentation.png"))
    table = np.array([scores(truth, settings, grey) for truth in truths])
    chosen = [
        int(np.delete(table, plan, axis=0).mean(axis=(0, 2)).argmax())
        for plan in range(len(truths))
    ]
    recall, precision = table[range(len(truths)), chosen].mean(axis=0)
    best, times = Counter(chosen).most_common(1)[0]
    figure(
        "regions, rooms, each plan left out in turn: precision; recall",
        f"{precision:.4f}; {recall:.4f}",
        0.965,
        precision >= 0.965,
    )
    values = ", ".join(map(str, settings[best].values()))
    figure(
        "the ratio, bonus and clutter size that are chosen most often",
        f"{values}: {times} of {len(truths)}",
    )


if __name__ == "__main__":
    main()
