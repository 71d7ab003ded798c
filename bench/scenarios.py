"""Holds every method to every row of every Moving AI scenario. Exits with 1 if a row fails.

An optimal method must give the stated length, and the others a path exactly when there is one.
"""

import sys
from statistics import mean

from common import arguments, heading, row, run_json, verdict

OPTIMAL = ("astar", "jps", "index")
OTHERS = ("tiles", "any-angle")
TILES_EXCESS = 0.03


def main() -> int:
    args, failures, count = arguments(__doc__), 0, 0
    excesses: dict[str, list[float]] = {method: [] for method in OTHERS}
    # The scenario one folder deeper, under `oddities`, is not for its map.
    files = sorted((args.shared / "data/movingai").glob("*/*.scen"))
    if not files:
        sys.exit(f"no Moving AI scenarios in {args.shared}; name their place with --shared")
    heading("map", "rows", *(f"{name}: wrong rows" for name in OPTIMAL), *OTHERS)
    for file in files:
        rows = [line.split() for line in file.read_text().splitlines()[1:] if line.strip()]
        # A length of 0 between two different cells stands for no path.
        stated = [float(each[8]) or (0.0 if each[4:6] == each[6:8] else None) for each in rows]
        figures: list[object] = []
        for method in OPTIMAL + OTHERS:
            flags = "--scenario", file, "--method", method, "--json"
            lengths = run_json(args.program, "path", file.with_suffix(""), *flags)["lengths"]
            pairs = list(zip(lengths, stated, strict=True))
            wrong = sum((own is None) != (best is None) for own, best in pairs)
            found = [(own, best) for own, best in pairs if own is not None and best is not None]
            if method in OPTIMAL:
                wrong += sum(abs(own - best) > 0.0051 + 1e-5 * best for own, best in found)
                figures.append(wrong)
            else:
                over = [own / best - 1 for own, best in found if best > 0]
                excesses[method] += over
                figures.append(f"{mean(over):+.2%}, worst {max(over):+.1%}")
            failures += wrong
        count += len(rows)
        row(file.name.removesuffix(".map.scen"), len(rows), *figures)

    print(f"\n{count} rows of {len(files)} files, {failures} wrong: {verdict(failures == 0)}")
    for method, over in excesses.items():
        print(f"{method}: {mean(over):+.2%} over the grid's optimum, at worst {max(over):+.1%}")
    return 0 if failures == 0 and mean(excesses["tiles"]) <= TILES_EXCESS else 1


if __name__ == "__main__":
    sys.exit(main())
