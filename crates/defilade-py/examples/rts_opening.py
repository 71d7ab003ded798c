"""An RTS bot's opening analysis, from the pathing and height arrays that its game gives it."""

import defilade
import numpy as np
from numpy.typing import NDArray

BASE, ENEMY_BASE, ENEMY_TOWER = (14, 14), (105, 65), (62, 38)


def game_arrays() -> tuple[NDArray[np.bool_], NDArray[np.float32]]:
    """Two bases on high ground, each with one ramp down to a field with a rock in it."""
    y, x = np.mgrid[:80, :120]
    from_base = np.minimum(np.maximum(x, y), np.maximum(119 - x, 79 - y))
    ramps = (abs(y - 20) <= 1) & (x < 60) | (abs(y - 59) <= 1) & (x >= 60)
    cliffs = (abs(from_base - 30) <= 1) & ~ramps
    rock = np.hypot(x - 55, y - 52) < 8
    return ~(cliffs | rock), np.clip(32 - from_base, 0, 3).astype(np.float32)


def main() -> None:
    pathing, heights = game_arrays()
    terrain = defilade.Terrain(pathing, heights=heights)
    partition = defilade.Partition(terrain, preset="rts")
    routes, sight = defilade.RouteMap(terrain), defilade.Sight(terrain, cliff_height=2)
    print(f"{len(partition.regions())} regions; the base is region {partition.region_at(BASE)}")

    way = partition.chokes_between(BASE, ENEMY_BASE)
    assert way, "the bases should have chokes between them"
    ramp = partition.chokes()[way[0] - 1]
    print(f"the choke out of the base is at {ramp.cell}, {ramp.width:.0f} cells wide")

    wall = defilade.query(routes, sight, "wall-off", {"self": [BASE], "threats": [ENEMY_BASE]})
    print(f"a wall-off takes {len(wall)} cells: {[position.cell for position in wall]}")

    danger = sight.fire([(ENEMY_TOWER, 0, 360, 14)])
    direct, safe = (routes.find(BASE, ENEMY_BASE, costs=fear * danger) for fear in (0, 50))
    assert direct and safe, "the bases should be joined"
    for name, path in ("direct", direct), ("safe", safe):
        xs, ys = path.points.T
        under_fire = np.count_nonzero(danger[ys, xs])
        print(f"the {name} path is {path.length:.0f} long, with {under_fire} cells under fire")


if __name__ == "__main__":
    main()
