"""Buildings: the bake beside Recast's whole build, Detour's routes, stacked floors, a wide plane.

Recast is Debian's librecast-dev, and needs a C++ compiler.
"""

import csv
import json
import math
import subprocess
import tempfile
import warnings
from pathlib import Path

import defilade

from common import arguments, duration, figure, race, recast_program, run_json, whole_run

RADIUS = 0.3
STEP = 0.6
RUNS = 5
ROUTE = "--from=0,0", "--to=0,0", "--snap", "--radius", RADIUS, "--threads=1"
RECAST_CELLS = 0.3, 0.25, 0.2, 0.175, 0.15, 0.125, 0.1, 0.075
MESHES = {
    "recast/dungeon": 1.0,
    "recast/nav_test": 1.0,
    "cube2/tesseract/complex": 0.125,
    "cube2/tesseract/turbine": 0.125,
    "cube2/redeclipse/dutility": 0.125,
}
Quad = list[tuple[float, float, float]]


def write_quads(path: Path, quads: list[Quad]) -> None:
    vertices = [f"v {x} {y} {z}" for quad in quads for x, y, z in quad]
    faces = [f"f {n + 1} {n + 2} {n + 3} {n + 4}" for n in range(0, len(vertices), 4)]
    path.write_text("\n".join(vertices + faces))


def slab(half_side: float, y: float) -> Quad:
    return [(x * half_side, y, z * half_side) for x, z in ((-1, -1), (-1, 1), (1, 1), (1, -1))]


def doorway(degrees: float, shift: float) -> list[Quad]:
    """The narrowest opening that Defilade promises to the unit, in a wall across a floor."""
    half = RADIUS + 0.2
    walls: list[Quad] = [
        [(shift, 0, shift + a), (shift, 3, shift + a), (shift, 3, shift + b), (shift, 0, shift + b)]
        for a, b in ((-5, -half), (half, 5))
    ]
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    quads = [slab(4, 0), *walls]
    return [[(x * cos - z * sin, y, x * sin + z * cos) for x, y, z in quad] for quad in quads]


def coarsest_cell(recast: Path, folder: Path) -> float:
    """The largest of Recast's cells with which the unit passes that opening in 15 placings."""

    def passes(cell: float, degrees: float, shift: float) -> bool:
        write_quads(folder / "door.obj", doorway(degrees, shift))
        return bool(run_json(recast, folder / "door.obj", 1, cell, RADIUS, STEP, 1)[1] == 1)

    placings = [(turn, shift) for turn in (0, 17, 30, 45, 71) for shift in (0, 0.13, 0.37)]
    return next(cell for cell in RECAST_CELLS if all(passes(cell, *each) for each in placings))


def own_seconds(program: Path, level: Path, *flags: object) -> float:
    """The bake and the route map, on one thread."""
    words = map(str, (program, "path", level, *ROUTE, "--json", "--repeat", RUNS, *flags))
    times = json.loads(subprocess.run([*words], check=False, capture_output=True).stdout)
    return float(times["timings_ms"]["bake"] + times["timings_ms"]["routes"]) / 1e3


def beside_recast(program: Path, levels: Path, folder: Path) -> None:
    recast = recast_program("recast_build", folder)
    cell = coarsest_cell(recast, folder)
    for name, scale in MESHES.items():
        level = levels / f"obj/{name}.obj"
        ours = own_seconds(program, level, "--scale", scale, "--step-height", STEP)
        its = run_json(recast, level, scale, cell, RADIUS, STEP, RUNS)[0] / 1e3
        race(
            "a bake and a route map",
            level.stem,
            f"Recast's whole build, {cell} m",
            [(ours, its)],
            4,
        )


def detour_routes(data: Path) -> None:
    for name, scale in MESHES.items():
        level = data / f"levels/obj/{name}.obj"
        world = defilade.World.open(level, scale=scale, step=STEP)
        with (data / f"detour-routes/{level.stem}.csv").open() as table:
            rows = [[float(number) for number in row] for row in list(csv.reader(table))[1:]]
        found = 0
        for row in rows:
            try:
                route = world.path(row[:3], row[3:6])
            except ValueError:
                continue
            found += route is not None and route.length <= 1.15 * row[6] + 1
        title = f"Detour's routes found, at most 15% and 1 m longer, {level.stem}"
        figure(title, f"{found} of {len(rows)}", "99%", found >= 0.99 * len(rows))


def stacked_slabs(program: Path, folder: Path) -> None:
    level = folder / "slabs.obj"
    results = []
    for count in 25, 100:
        write_quads(level, [slab(30, 3 * storey) for storey in range(count)])
        runs = [whole_run(program, "path", level, *ROUTE) for _ in range(RUNS)]
        results.append(min(runs))
    (few, few_mb), (many, many_mb) = results
    value = f"{duration(few)}, {duration(many)}; {few_mb:.0f} MB, {many_mb:.0f} MB"
    is_linear = many <= 5 * few and many_mb <= 5 * few_mb
    figure("`path` on 25 and 100 slabs of 60 m", value, "linear", is_linear)


def main() -> None:
    given = arguments(__doc__)
    levels = given.shared / "data/levels"
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        beside_recast(given.program, levels, folder)
        detour_routes(given.shared / "data")
        stacked_slabs(given.program, folder)
        town = levels / "gltf/godot_demos/truck_town/town/model/town_model.gltf"
        seconds, megabytes = whole_run(given.program, "analyze", town, "-o", folder)
        value = f"{duration(seconds)}, {megabytes:.0f} MB"
        figure("`analyze` of truck_town, on a plane of 2 km", value, "2 GB", megabytes <= 2000)


if __name__ == "__main__":
    main()
