"""Holds every method to every row of every Moving AI scenario. Exits with 1 if a row fails.

An optimal method must give the stated length, and the others a path exactly when there is one.
"""

import sys
from statistics import mean

from common import arguments, figure, run_json

OPTIMAL = ("astar", "jps", "index")
OTHERS = ("tiles", "any-angle")
TILES_WORST = 0.1
TILES_EXCESS = 0.03


def main() -> None:
    args, failures, count = arguments(__doc__), 0, 0
    excesses: dict[str, list[float]] = {method: [] for method in OTHERS}
    # The scenario one folder deeper, under `oddities`, is not for its map.
    files = sorted((args.shared / "data/movingai").glob("*/*.scen"))
    for file in files:
        rows = [line.split() for line in file.read_text().splitlines()[1:] if line.strip()]
        # A length of 0 between two different cells stands for no path.
        stated = [float(each[8]) or (0.0 if each[4:6] == each[6:8] else None) for each in rows]
        for method in OPTIMAL + OTHERS:
            flags = "--scenario", file, "--method", method, "--json"
            lengths = run_json(args.program, "path", file.with_suffix(""), *flags)["lengths"]
            pairs = list(zip(lengths, stated, strict=True))
            wrong = sum((length is None) != (best is None) for length, best in pairs)
            found = [
                (length, best) for length, best in pairs if length is not None and best is not None
            ]
            if method in OPTIMAL:
                wrong += sum(abs(length - best) > 0.0051 + 1e-5 * best for length, best in found)
            else:
                excesses[method] += [length / best - 1 for length, best in found if best > 0]
            failures += wrong
        count += len(rows)

    if failures:
        sys.exit(f"{failures} rows have a wrong length")
    figure("scenario rows matched by `astar`, `jps` and `index`", f"all {count:,}", "all")
    for method, over in excesses.items():
        target = f"{TILES_EXCESS:.0%}; {TILES_WORST:.0%}" if method == "tiles" else ""
        value = f"{mean(over):+.2%}; {max(over):+.0%}"
        figure(
            f"`{method}` over the grid's optimum: mean; worst",
            value,
            target,
            mean(over) <= TILES_EXCESS and max(over) <= TILES_WORST,
        )


if __name__ == "__main__":
    main()
