"""Views and exposure over a heightmap of 1,024², beside GDAL's viewshed on one thread.

GDAL is Debian's python3-gdal, so this file also runs under the system's Python, to time that.
"""

import json
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

HEIGHTFIELD = "data/levels/heightmap/panda3d/heightfield.png"
HEIGHT_SCALE = 100
SYSTEM_PYTHON = "/usr/bin/python3"
RANGES = 32, 128, 256, 2000
OBSERVERS = np.random.default_rng(0).integers(0, 1023, (40, 2)).tolist()
VIEWSHEDS_FOR_EXPOSURE = 1000
CHECKED_CELLS = 400


def seconds(view: Callable[[int, int], object]) -> float:
    """For one view, in the best of several passes over all the observers."""
    passes = []
    for _ in range(5):
        start = time.perf_counter()
        for x, y in OBSERVERS:
            view(x, y)
        passes.append(time.perf_counter() - start)
    return min(passes) / len(OBSERVERS)


def time_gdal(file: str) -> list[float]:
    from osgeo import gdal

    heights = gdal.Open(file).ReadAsArray() / 65535 * HEIGHT_SCALE
    raster = gdal.GetDriverByName("MEM").Create("", *heights.shape, 1, gdal.GDT_Float32)
    raster.SetGeoTransform((0, 1, 0, len(heights), 0, -1))
    band = raster.GetRasterBand(1)
    band.WriteArray(heights)

    def view(reach: int, x: int, y: int) -> object:
        eye = x + 0.5, len(heights) - y - 0.5, 1.7, 1.7
        return gdal.ViewshedGenerate(band, "MEM", "", [], *eye, 1, 0, 0, 0, 0, gdal.GVM_Edge, reach)

    return [seconds(partial(view, reach)) for reach in RANGES]


def main() -> None:
    import defilade

    from common import arguments, figure, race, run_json

    given = arguments(__doc__)
    file = given.shared / HEIGHTFIELD
    defilade.set_threads(1)
    terrain = defilade.World.open(file, height_scale=HEIGHT_SCALE).terrain()
    sight = defilade.Sight(terrain)
    peers = run_json(SYSTEM_PYTHON, __file__, "--gdal", file)

    seen = defilade.View()

    def view(reach: int, x: int, y: int) -> object:
        return sight.view((x, y), range=reach, out=seen)

    for reach, its in zip(RANGES, peers, strict=True):
        job = f"a view over a heightmap, to {reach} cells" if reach < 1024 else "the same, to any"
        race(job, "1,024²", "GDAL's viewshed", [(seconds(partial(view, reach)), its)], 2)

    with tempfile.TemporaryDirectory() as folder:
        layer = Path(folder) / "exposure.npy"
        flags = "--height-scale", HEIGHT_SCALE, "--exposure=auto", "--threads=1", "--json"
        facts = run_json(given.program, "layer", file, "exposure", "-o", layer, *flags)
        counts = np.load(layer)
    pair = facts["timings_ms"]["exposure"] / 1e3, VIEWSHEDS_FOR_EXPOSURE * peers[-1]
    race("exposure of a heightmap", "1,024²", "1,000 of GDAL's viewsheds", [pair], 1)
    walkable = terrain.free_cells()
    cells = np.random.default_rng(1).choice(np.argwhere(walkable), CHECKED_CELLS).tolist()
    exact = [(sight.view((x, y)).to_array() & walkable).sum() for y, x in cells]
    error = 100 * np.median(np.abs(np.array([counts[y, x] for y, x in cells]) / exact - 1))
    name = f"its median error, over {CHECKED_CELLS} cells with exact views"
    figure(name, f"{error:.1f}%", "3%", bool(error < 3))


if __name__ == "__main__":
    if sys.argv[1:2] == ["--gdal"]:
        print(json.dumps(time_gdal(sys.argv[2])))
    else:
        main()
