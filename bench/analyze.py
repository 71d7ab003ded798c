"""All of `analyze` on the game maps of 512², beside the released program, built from Git."""

import subprocess
import tempfile
from collections import defaultdict
from functools import partial
from pathlib import Path
from statistics import geometric_mean, median

import numpy as np

from common import ROOT, arguments, best_ms, figure, read_map, real_maps, run_json

RELEASE = "52ef2b5"
RUNS = 3
TARGET = 2
STAGES = "review", "exposure", "write", "traffic"


def released_program(folder: Path) -> Path:
    if not (folder / "Cargo.toml").exists():
        folder.mkdir(exist_ok=True)
        files = subprocess.check_output(["git", "-C", ROOT, "archive", RELEASE])
        subprocess.run(["tar", "-x", "-C", folder], input=files, check=True)
    build = "cargo build --release --locked --bin defilade --target-dir target"
    subprocess.run(build.split(), cwd=folder, check=True)
    return folder / "target/release/defilade"


def main() -> None:
    given = arguments(__doc__)
    programs = given.program, released_program(given.program.parents[1] / "released")
    levels = [level for level in real_maps(given.shared) if read_map(level).shape == (512, 512)]
    times: dict[tuple[Path, str], list[float]] = defaultdict(list)
    for level in levels:
        exposures = []
        for program in programs:
            with tempfile.TemporaryDirectory() as folder:
                words = "analyze", level, "-o", folder, "--json", "--threads", 1
                run = partial(run_json, program, *words)
                times[program, "all"].append(best_ms(run, RUNS))
                result = run()
                layer = Path(folder, "exposure.npy")
                run_json(program, "layer", level, "exposure", "-o", layer, "--json")
                exposures.append(np.load(layer))
            for stage in STAGES:
                times[program, stage].append(result["timings_ms"][stage])
        if not np.array_equal(*exposures):
            raise SystemExit(f"{level.name}: the two programs' exposures differ")

    ours, its = (geometric_mean(times[program, "all"]) for program in programs)
    figure(
        f"`analyze` of {len(levels)} game maps of 512²; the released program; its time over ours",
        f"{ours:.0f} ms; {its:.0f} ms; {its / ours:.2f}",
        TARGET,
        its / ours >= TARGET,
    )
    for stage in STAGES:
        medians = (f"{median(times[program, stage]):.0f} ms" for program in programs)
        figure(f"its `{stage}` in the median; the released program's", "; ".join(medians))


if __name__ == "__main__":
    main()
