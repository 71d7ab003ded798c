"""Prints the CRC-32 of a level's results, as the Rust and C examples of this name do."""

import sys
import zlib

import defilade
import numpy as np


def main(level: str) -> None:
    terrain = defilade.read_level(level)
    analysis, routes = defilade.Analysis(terrain), defilade.RouteMap(terrain)
    partition = analysis.partition()
    start, goal = (partition.regions()[place].centre for place in (0, -1))
    path = routes.find(start, goal)
    traffic, shapes = analysis.traffic().cells, analysis.shapes()
    layers = analysis.clearance(), partition.labels, traffic, shapes, analysis.exposure
    results = [
        *(np.asarray(layer, "<f4").tobytes() for layer in layers),
        path.points.astype("<i4").tobytes() if path else b"",
        routes.distances_from([start]).astype("<f4").tobytes(),
        defilade.Sight(terrain).view(start).cells().astype("<i4").tobytes(),
    ]
    print(f"{zlib.crc32(b''.join(results)):08x}")


if __name__ == "__main__":
    main(sys.argv[1])
