"""Level analysis for game AI: regions, chokes, sight, cover, routes and influence.

Points are ``(x, y)`` and arrays are ``[y, x]``: x runs right and y down from the top left.
Lengths are metres.
"""

from . import bf1942
from ._core import (
    Analysis,
    Hider,
    Hunt,
    Influence,
    Partition,
    Roadmap,
    RouteMap,
    Sight,
    Terrain,
    View,
    bake,
    combine,
    query,
    read_level,
    set_threads,
)
from ._records import (
    Ambush,
    Changes,
    Choke,
    CoverSpot,
    Finding,
    Hit,
    Order,
    Path,
    Position,
    Region,
    Traffic,
    WatchPost,
)

__all__ = [
    "Ambush",
    "Analysis",
    "Changes",
    "Choke",
    "CoverSpot",
    "Finding",
    "Hider",
    "Hit",
    "Hunt",
    "Influence",
    "Order",
    "Partition",
    "Path",
    "Position",
    "Region",
    "Roadmap",
    "RouteMap",
    "Sight",
    "Terrain",
    "Traffic",
    "View",
    "WatchPost",
    "bake",
    "bf1942",
    "combine",
    "query",
    "read_level",
    "set_threads",
]
