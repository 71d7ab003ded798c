"""Scores regions against outside references, with the scorer that comes with the data.

Exits with 1 if a score leaves its floor: the target, or for a missed target the score reached.
"""

import sys
from math import inf

from common import arguments, figure, run_json

# For each set and score: the range that is the target.
TARGETS = {
    "rooms": {
        "plain_recall": (0.985, inf),
        "plain_precision": (0.965, inf),
        "furnished_recall": (0.925, inf),
        "furnished_precision": (0.965, inf),
        "furnished_regions_per_room": (0.85, 1.15),
    },
    "sc2": {"found": (0.95, inf), "regions_per_map": (-inf, 32)},
    "broodwar": {"found": (0.88, inf), "regions_per_map": (-inf, 30)},
}
# bench/README.md tells why these targets are missed.
FLOORS = {("sc2", "found"): 0.935, ("rooms", "furnished_recall"): 0.924}


def main() -> int:
    args, all_hold = arguments(__doc__), True
    scorer = args.shared / "tools/score_regions.py"
    for name, targets in TARGETS.items():
        scores = run_json(sys.executable, scorer, args.program, name, args.shared / "data" / name)
        for score, (low, high) in targets.items():
            value = scores[score]
            target = (
                low if high == inf else f"at most {high}" if low == -inf else f"{low} to {high}"
            )
            figure(
                f"regions, {name}: {score.replace('_', ' ')}",
                str(value),
                target,
                low <= value <= high,
            )
            all_hold &= FLOORS.get((name, score), low) <= value <= high
    return 0 if all_hold else 1


if __name__ == "__main__":
    sys.exit(main())
