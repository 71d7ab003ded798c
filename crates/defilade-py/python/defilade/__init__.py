"""Level analysis for game AI: regions, chokes, sight, cover, routes and influence.

Start with ``World``, which takes positions in the level's own coordinates. The rest work in cells:
points are ``(x, y)`` and arrays are ``[y, x]``: x runs right and y down from the top left.
Lengths are metres.

Arrays that you pass may have any memory order. They are read in place if the dtype suits, and
copied once into the library's own form. A mask is booleans or whole numbers. The batch calls
``sees_each`` and ``find_each`` take rows of ``x, y, x, y``, and ``regions_at`` rows of ``x, y``.

Arrays that you get take over the library's memory. ``Partition.labels`` and ``Analysis.exposure``
are read-only views of it. ``out=`` fills an array that you have. For ``Sight.view`` it takes a
``View``, and then nothing is allocated.

Longer calls release the GIL. Threads may share an object while none changes it; a change would
raise ``RuntimeError``, so give a worker a ``copy()`` of a world that you edit. ``set_threads`` must
come before any work. A forked process starts threads of its own, so ``multiprocessing`` works with
any start method.

``Terrain`` and ``Analysis`` pickle as baked files. ``Crowd``, ``Sightings``, ``Reservations``,
``Seekers``, ``Hunt``, ``Hider`` and ``Influence`` pickle with their state. The rest are built again
from their terrain, without a route index. A ``World`` keeps its edits, options, doors and
obstacles, and numbers its regions afresh. A ``View`` does not pickle.

A wrong dtype or option raises ``TypeError``, a missing level ``OSError``, and too little memory
``MemoryError``. Other failures raise ``ValueError``.

A notebook shows a ``Terrain``, ``Partition``, ``Analysis``, ``Roadmap`` or ``StrategyMap`` as a
picture.
"""

from . import bf1942, sc2, strategy
from ._core import (
    Analysis,
    Crowd,
    Filter,
    Hider,
    Hunt,
    Influence,
    Partition,
    Reservations,
    Roadmap,
    RouteMap,
    Seekers,
    Sight,
    Sightings,
    Terrain,
    View,
    World,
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
    CrowdAgent,
    Door,
    Finding,
    Heard,
    Hit,
    IdChanges,
    Link,
    Observer,
    Order,
    Passage,
    Path,
    Position,
    RayHit,
    Region,
    RegionChanges,
    Route,
    Shots,
    Sighting,
    Target,
    Traffic,
    WatchPost,
    WorldChoke,
    WorldRegion,
)
from .strategy import StrategyMap

__all__ = [
    "Ambush",
    "Analysis",
    "Changes",
    "Choke",
    "CoverSpot",
    "Crowd",
    "CrowdAgent",
    "Door",
    "Filter",
    "Finding",
    "Heard",
    "Hider",
    "Hit",
    "Hunt",
    "IdChanges",
    "Influence",
    "Link",
    "Observer",
    "Order",
    "Partition",
    "Passage",
    "Path",
    "Position",
    "RayHit",
    "Region",
    "RegionChanges",
    "Reservations",
    "Roadmap",
    "Route",
    "RouteMap",
    "Seekers",
    "Shots",
    "Sight",
    "Sighting",
    "Sightings",
    "StrategyMap",
    "Target",
    "Terrain",
    "Traffic",
    "View",
    "WatchPost",
    "World",
    "WorldChoke",
    "WorldRegion",
    "bake",
    "bf1942",
    "combine",
    "query",
    "read_level",
    "sc2",
    "set_threads",
    "strategy",
]
