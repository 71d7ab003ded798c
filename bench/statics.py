"""Times whole bakes of Battlefield 1942 levels with their objects and without, and compares
LD_Omaha_Day1's maps with its author's."""

import itertools
import re
import shutil
import statistics
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from common import ROOT, Mask, arguments, best_ms, duration, figure, marked, run_json

RUNS = 5
TARGET_RATIO = 2
TOWN = "data/bf1942-objects/GC_Mos_Entha"
OMAHA = "data/bf1942/LD_Omaha_Day1"
TABLE = ROOT / "bench/omaha-footprints.csv"
MAPS = "Infantry1", "Tank0", "Car4"


def with_meshes(level: Path, town: Path, folder: Path) -> Path:
    """A copy of a level that lacks its meshes, in which every twentieth kind of object is a house
    of the town, and the other kinds are its walls, pots and furniture."""
    copy = folder / level.name
    shutil.copytree(level, copy, copy_function=shutil.copyfile)
    for path in [copy, *copy.rglob("*")]:
        path.chmod(0o755)
    script = next(path for path in copy.iterdir() if path.name.lower() == "staticobjects.con")
    names = sorted(set(re.findall(r"object\.create (\w+)", script.read_text().lower())))
    meshes = town / "StandardMesh/Buildings/Tatooine"
    small = itertools.cycle(("me_pot", "citywall2", "table", "tat_antenna_m1"))
    houses = itertools.cycle(sorted(meshes.glob("me_building_*_m1.sm")))
    for place, name in enumerate(names):
        mesh = next(houses) if place % 20 == 19 else meshes / f"{next(small)}.sm"
        shutil.copyfile(mesh, copy / f"{name}.sm")
    return copy


def time_objects(name: str, program: Path, level: Path, folder: Path, *flags: object) -> None:
    def seconds(*extra: object) -> float:
        command = [program, "bf1942", "generate", level, "-o", folder / "out", "--fresh", *extra]
        words = [str(word) for word in command]
        return best_ms(lambda: subprocess.run(words, check=True, capture_output=True), 1) / 1000

    rounds = [(seconds(*flags), seconds("--no-objects")) for _ in range(RUNS)]
    whole, bare = (statistics.median(times) for times in zip(*rounds, strict=True))
    ratio = marked(f"{whole / bare:.2f}", whole / bare <= TARGET_RATIO)
    shown = f"{duration(whole)} / {duration(bare)}; {ratio}"
    figure(f"`bf1942 generate` with objects / without: {name}", shown, TARGET_RATIO)
    for made in ("out", "out.defilade"):
        shutil.rmtree(folder / made)


def free_pixels(program: Path, level: Path, name: str, folder: Path) -> Mask:
    picture = folder / f"{name}Level0Map.png"
    run_json(program, "bf1942", "convert", level, "-o", picture, "--json")
    return np.asarray(np.array(Image.open(picture).convert("L"))[::-1] == 0, dtype=bool)


def compare_with_author(program: Path, level: Path, folder: Path) -> None:
    """The terrain alone is baked from a copy with no combat area."""
    bare = folder / "bare"
    shutil.copytree(level, bare, ignore=shutil.ignore_patterns("Init.con", "Pathfinding"))
    bakes = {
        "the terrain alone": (bare, "--no-objects"),
        "in the combat area": (level, "--no-objects"),
        "with footprints": (level, "--footprints", TABLE),
    }
    script = (level / "staticobjects.con").read_text()
    places = np.array(re.findall(r"absolutePosition (.*)/.*/(.*)", script), float).astype(int)
    for stage, (source, *flags) in bakes.items():
        output = folder / stage
        run_json(program, "bf1942", "generate", source, "-o", output, "--fresh", "--json", *flags)
        pairs = [
            [free_pixels(program, at, name, folder) for at in (output, level)] for name in MAPS
        ]
        equal = " / ".join(f"{(ours == its).mean():.2%}" for ours, its in pairs)
        overlap = " / ".join(
            f"{(ours & its).sum() / (ours | its).sum():.1%}" for ours, its in pairs
        )
        ours, its = (free[places[:, 1], places[:, 0]].sum() for free in pairs[0])
        figure(
            f"Omaha's infantry / tank / car maps against its author's: {stage}",
            f"{equal} of pixels agree; {overlap} of free ground is shared; "
            f"{ours} of {len(places)} objects are on free ground, against {its}",
        )


def main() -> None:
    given = arguments(__doc__)
    program, town, omaha = given.program.resolve(), given.shared / TOWN, given.shared / OMAHA
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        time_objects("a town of 143 meshes", program, town, folder)
        time_objects("741 footprints", program, omaha, folder, "--footprints", TABLE)
        forest = with_meshes(given.shared / "data/bf1942/Bastogne", town, folder)
        time_objects("3,263 meshes", program, forest, folder)
        compare_with_author(program, omaha, folder)


if __name__ == "__main__":
    main()
