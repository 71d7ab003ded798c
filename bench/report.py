"""Runs every benchmark, one at a time, and writes docs/results.md and bench/figures.md.

A benchmark prints rows of nine cells for a race with a peer, rows of three for any other figure,
or a whole table. If its answers disagree with their check it fails, and nothing is written.
At the end, the rows that miss their targets are printed.
"""

import os
import platform
import re
import subprocess
import sys
import tomllib
from importlib.metadata import version
from pathlib import Path

from common import ROOT, parser

PYTHON_PEERS = "numpy", "opencv-python-headless", "scikit-image", "pyastar2d", "scipy", "tcod"
RUST_PEERS = (
    "fast_paths",
    "grid_pathfinding",
    "hierarchical_pathfinding",
    "pathfinding",
    "polyanya",
    "rerecast",
)
RACES = "job | on | Defilade | peer | its time | ratio | lowest | target | MB, ours / its"
FIGURES = "figure | measured | target"
TABLES = {
    "scale": "Every command by size",
    "growth": "Hills, forests and towers",
    "viewer": "The viewer",
}


def commands(program: Path, shared: Path) -> dict[str, list[object]]:
    def python(name: str) -> list[object]:
        return [sys.executable, ROOT / f"bench/{name}.py", "--program", program, "--shared", shared]

    def rust(name: str, data: str) -> list[object]:
        return [program.with_name(name), "--data", shared / "data" / data]

    return {
        **{name: python(name) for name in ("grids", "analyze", "fields", "scenarios")},
        "routes": rust("routes", "movingai"),
        "smooth": rust("smooth", ""),
        "bake": rust("bake", "levels"),
        "floors": python("floors"),
        "meshes": rust("meshes", "levels"),
        "hills": python("hills"),
        "crowds": python("crowds"),
        "links": rust("links", "levels"),
        "roadmaps": rust("roadmaps", "movingai"),
        "world": rust("world", "movingai"),
        **{
            name: python(name) for name in ("tactics", "strategy", "pathmaps", "statics", "quality")
        },
        **{name: python(name) for name in ("rooms", "threads", "scale", "growth", "web")},
        "godot": [ROOT / "bench/godot"],
        "viewer": ["node", "--test-reporter=dot", ROOT / "bench/viewer.js"],
    }


def machine() -> str:
    facts = dict(re.findall(r"^(.+?)\s*: (.*)$", Path("/proc/cpuinfo").read_text(), re.MULTILINE))
    vectors = next(
        (name for name in ("avx512f", "avx2") if name in facts.get("flags", "")), "no AVX"
    )
    rust = subprocess.run(["rustc", "-V"], capture_output=True, text=True, check=True).stdout
    locked = tomllib.loads((ROOT / "Cargo.lock").read_text())["package"]
    crates = {package["name"]: package["version"] for package in locked}
    peers = [f"{name} {version(name)}" for name in PYTHON_PEERS]
    peers += [f"{name} {crates[name]}" for name in RUST_PEERS]
    return (
        f"Defilade {crates['defilade']} on {os.cpu_count()} cores of {facts.get('model name')} "
        f"(family {facts.get('cpu family')}, {vectors}), with Rust {rust.split()[1]} and Python "
        f"{platform.python_version()}.\nPeers: {', '.join(peers)}."
    )


def table(titles: str, rows: list[str]) -> str:
    count = titles.count("|") + 1
    fitting = [row for row in rows if row.count("|") == count + 1]
    return "\n".join([f"| {titles} |", "|---" * count + "|", *fitting])


def without_targets(races: str) -> str:
    column = 1 + RACES.split(" | ").index("target")
    rows = (row.split("|") for row in races.splitlines())
    return "\n".join("|".join(cells[:column] + cells[column + 1 :]) for cells in rows)


def pages(outputs: dict[str, str]) -> dict[str, str]:
    """The text of each file. The manual's has the races, and the maintainers' all the rest."""
    lines = {name: re.findall(r"^\|.*", text, re.MULTILINE) for name, text in outputs.items()}
    rows = [row for name, of_part in lines.items() if name not in TABLES for row in of_part]
    results = [
        "# Results",
        "`bench/run` writes this page, and [Benchmarks](benchmarks.md) gives the method. "
        "[Other figures](../bench/figures.md) tell of accuracy, memory and edits.",
        machine(),
        "## Beside peers",
        "A ratio is the peer's time over ours, so below 1 the peer wins.",
        without_targets(table(RACES, rows)),
    ]
    for name, title in TABLES.items():
        results += [f"## {title}", "\n".join(lines[name])]
    figures = [
        "# Other figures",
        "`bench/run` writes this page with the [results](../docs/results.md). "
        "Bold figures [miss their target](README.md#why-targets-are-missed).",
        table(FIGURES, rows),
    ]
    return {
        "docs/results.md": "\n\n".join(results).replace("**", "") + "\n",
        "bench/figures.md": "\n\n".join(figures) + "\n",
    }


def main() -> None:
    options = parser(__doc__)
    options.add_argument("only", nargs="*", help="run these again, and keep the others' last rows")
    given = options.parse_args()
    program = given.program.resolve()
    every, kept = commands(program, given.shared), program.with_name("results")
    if unknown := set(given.only) - set(every):
        options.error(f"{', '.join(unknown)}: choose from {', '.join(every)}")
    kept.mkdir(exist_ok=True)
    for name, command in every.items():
        if not given.only or name in given.only or not (kept / name).exists():
            print(f"running {name}", file=sys.stderr, flush=True)
            words, environment = map(str, command), os.environ | {"DEFILADE": str(program)}
            rows = subprocess.check_output([*words], env=environment, text=True)
            (kept / name).write_text(rows)
    outputs = {name: (kept / name).read_text() for name in every}
    for file, text in pages(outputs).items():
        (ROOT / file).write_text(text)
    for row in re.findall(r"^\|.*\*\*.*", "".join(outputs.values()), re.MULTILINE):
        print("missed:", row)


if __name__ == "__main__":
    main()
