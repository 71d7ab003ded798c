"""Plain results. Ids count from 1, and lengths are metres."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Cell = tuple[int, ...]
"""(x, y) on storey 0, and (x, y, storey) above it."""
Coordinates = tuple[float, ...]


class Region(NamedTuple):
    id: int
    area: float
    centre: Cell
    neighbours: list[int]


class Choke(NamedTuple):
    id: int
    cell: Cell
    ends: tuple[Cell, Cell]
    width: float
    regions: tuple[int, int]
    is_critical: bool


class Traffic(NamedTuple):
    """The share of routes over each cell, and through each choke."""

    cells: NDArray[np.float32]
    chokes: NDArray[np.float32]


class WatchPost(NamedTuple):
    cell: Cell
    share: float
    range: float
    cover: str
    score: float


class Ambush(NamedTuple):
    cell: Cell
    distance: float
    cover: str


class CoverSpot(NamedTuple):
    cell: Cell
    facing: str
    cover: str
    lean_left: bool
    lean_right: bool


class Hit(NamedTuple):
    cell: Cell
    point: tuple[float, float, float]
    distance: float


class RayHit(NamedTuple):
    """`object` is the name of one of the level's meshes, and `obstacle` a handle."""

    point: tuple[float, float, float]
    normal: tuple[float, float, float]
    distance: float
    object: str | None
    obstacle: int | None


class Shots(NamedTuple):
    """Left and right are the unit's, as it faces the threat."""

    rise: bool
    lean_left: bool
    lean_right: bool


class Path(NamedTuple):
    """`points` has a row (x, y) for each cell, or (x, y, storey) on a level with several.

    With `closest`, the goal may not be reached.
    """

    points: NDArray[np.int32]
    length: float
    cost: float
    reached: bool


class Order(NamedTuple):
    state: str
    goal: Cell


class Position(NamedTuple):
    """`tests` has each test's value and, if it is scored, its score."""

    cell: Cell
    score: float
    tests: dict[str, tuple[float, float | None]]


class Finding(NamedTuple):
    rule: str
    is_error: bool
    cell: Cell
    message: str


class Changes(NamedTuple):
    """A region or choke has its change, and old and new ids; a route has its ends and lengths."""

    blocked: int
    freed: int
    regions: list[tuple[str, list[int], list[int]]]
    chokes: list[tuple[str, int | None, int | None]]
    routes: list[tuple[Cell, Cell, float | None, float | None]]


class SetFinding(NamedTuple):
    rule: str
    is_error: bool
    vehicle: str | None
    message: str


class BotRoute(NamedTuple):
    """With a failure, the points go only as far as there was a way."""

    points: NDArray[np.float64]
    length: float
    failure: str | None


class Passage(NamedTuple):
    """A stretch of a route. `type` is "link", "door", "crouch" or "area".

    `name` is a link's kind, or the name of a door or an area. `leg` is the last row of the route's
    positions before it or at its start; a link leads from that very row to the next.
    """

    type: str
    name: str
    start: Coordinates
    end: Coordinates
    leg: int
    tag: int
    door: int | None


class Door(NamedTuple):
    """Ids count from 0. `state` is "open", "shut" or "locked"."""

    id: int
    name: str
    posts: tuple[Coordinates, Coordinates]
    state: str


class Link(NamedTuple):
    """`radii` are those of the least and the greatest unit that a found link is for."""

    kind: str
    start: Coordinates
    end: Coordinates
    cost: float
    is_two_way: bool
    tag: int
    radii: tuple[float, float] | None


class Route(NamedTuple):
    """`positions` has a row for the start, each corner and the end.

    The end is beside the goal if the unit does not fit there, or short of it with `closest`.
    """

    positions: NDArray[np.float64]
    length: float
    reached: bool
    cost: float
    passages: list[Passage]


class WorldRegion(NamedTuple):
    id: int
    area: float
    centre: Coordinates
    neighbours: list[int]


class WorldChoke(NamedTuple):
    id: int
    position: Coordinates
    ends: tuple[Coordinates, Coordinates]
    width: float
    regions: tuple[int, int]
    is_critical: bool


class IdChanges(NamedTuple):
    appeared: list[int]
    changed: list[int]
    went: list[int]


class RegionChanges(NamedTuple):
    regions: IdChanges
    chokes: IdChanges


class CrowdAgent(NamedTuple):
    """`state` is "moving", "waiting", "on-link", "arrived" or "no-way".

    `link` and `tag` tell of the link that it is on, and `door` is the shut one that it asks for.
    """

    id: int
    position: Coordinates
    velocity: Coordinates
    state: str
    link: str | None
    tag: int
    door: int | None
    is_crouched: bool


class Observer(NamedTuple):
    """Angles are degrees, and lengths metres. It does not look at a target with its own id."""

    id: int
    position: Sequence[float] | NDArray[np.float64]
    facing: float = 0.0
    cone: float = 360.0
    range: float = float("inf")
    eye_height: float = 1.7


class Target(NamedTuple):
    id: int
    position: Sequence[float] | NDArray[np.float64]
    height: float = 1.7


class Sighting(NamedTuple):
    """`position` is where the target was when it was last seen."""

    observer: int
    target: int
    is_seen: bool
    position: Coordinates
    seconds_ago: float


class Heard(NamedTuple):
    """`comes_from` is the last corner on the noise's way, or its source if that is in view."""

    listener: int
    distance: float
    comes_from: Coordinates
