"""A strategy game's map, as a bot asks it."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._core import Strategy
from .._records import WorldRegion
from . import picture
from .records import (
    Base,
    Blockage,
    Blocker,
    Building,
    Cells,
    Choke,
    Expansion,
    Gait,
    Outline,
    Pair,
    Plateau,
    Ramp,
    Resource,
    Start,
    Trip,
    Wall,
    Where,
)


class StrategyMap:
    """The ramps, bases and chokes of a map, with what stands on it and what threatens it now.

    Arrays are `[y, x]`, and a cell is `cell_size` build tiles wide. `ground` and `buildable` are
    the bare terrain's. `blockers` are the map's own, by any whole numbers. docs/strategy.md is the
    guide.

    These are found once, on the bare terrain:

    - `ramps`: sloping ground that cannot be built on and that rises by `cliff_height` or more,
      whether or not it narrows the way.
    - `plateaus`: the ground between the ramps.
    - `bases`: for each group of resources, the allowed place for a town hall with the least sum of
      distances to them.
    - `starts`: their expansions are in order of the walk to them. Those behind the map's own
      blockers come next, and islands last.

    The `rules` describe the game. Their defaults, in parentheses, are StarCraft II's.

    - `cliff_height` (1): the rise that hides a unit from those below it.
    - `jump_height` (2.5), `jump_width` (3): the largest cliff that a unit can jump.
    - `has_straight_ramps` (True): whether a slanting ramp's sides are straight. Large units then
      pass the corners of its cells, except for those within 2 cells of a blocker.
    - `build_step` (1): buildings stand on multiples of so many cells.
    - `regions`: a dict of the options in docs/regions.md, over the preset `rts`.
    - `bases`: a dict of the keys below, which follow python-sc2's rule for town halls.

    The keys of `bases` are:

    - `hall_size` (5, 5): a town hall's width and height.
    - `mineral_distance` (6), `gas_distance` (7): the least distance from its middle to a
      resource's.
    - `resource_gap` (0): the least gap along x or y between its side and a resource's.
    - `hall_reach` (8): the furthest that it stands from the middle of its resources.
    - `resource_spread` (10.5): groups of resources on one height merge if their middles are so
      near.
    - `most_resources` (12): a larger group is a mineral wall, and has no base.
    """

    _is_y_up = False

    def __init__(
        self,
        ground: ArrayLike,
        *,
        heights: ArrayLike | None = None,
        buildable: ArrayLike | None = None,
        bushes: ArrayLike | None = None,
        sky: ArrayLike | None = None,
        cell_size: float = 1.0,
        resources: Iterable[Resource] = (),
        starts: Iterable[Where] = (),
        blockers: Mapping[int, Blocker] | None = None,
        **rules: Any,
    ) -> None:
        given = {"heights": heights, "buildable": buildable, "bushes": bushes, "sky": sky}
        layers = {name: np.array(layer) for name, layer in given.items() if layer is not None}
        resources = [Resource(*resource) for resource in resources]
        if "regions" in rules:
            rules["regions"] = {"preset": "rts", **rules["regions"]}
        self._cell_size = cell_size
        self._blockers = dict(blockers or {})
        self._threats: tuple[ArrayLike, ArrayLike] = ((), ())
        level = np.array(ground), {**layers, "cell_size": cell_size}
        own_blockers = [(key, *blocker) for key, blocker in self._blockers.items()]
        core = self._core = Strategy(*level, (resources, list(starts)), own_blockers, rules)

        self.plateaus = [Plateau(key, *fields) for key, fields in enumerate(core.plateaus())]
        self.ramps = [Ramp(key, *fields) for key, fields in enumerate(core.ramps())]
        self.bases = [
            _base(key, position, [resources[place] for place in places])
            for key, (position, places) in enumerate(core.bases())
        ]
        self.starts = [self._start(*fields) for fields in core.starts()]
        things = resources, [start.position for start in self.starts]
        self._recipe = *level, things, own_blockers, rules

    def _start(
        self,
        position: Pair,
        main: int | None,
        ramp: int | None,
        order: list[tuple[int, float, bool]],
    ) -> Start:
        expansions = [
            Expansion(self.bases[base], far, is_blocked) for base, far, is_blocked in order
        ]
        return Start(
            position,
            None if main is None else self.bases[main],
            expansions[0].base if expansions else None,
            None if ramp is None else self.ramps[ramp],
            expansions,
        )

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_core": self._core.ground()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._core = Strategy(*self._recipe)
        for key, *_ in self._recipe[3]:
            if key not in self._blockers:
                self._core.remove_blocker(key)
        for key, blocker in self._blockers.items():
            self._core.set_blocker(key, *blocker)
        ground, first = state["_core"], self._core.ground()
        self._core.set_ground(cells_of(ground & ~first), True)
        self._core.set_ground(cells_of(first & ~ground), False)
        self._core.set_threats(*self._threats)

    @property
    def expansions(self) -> list[Pair]:
        """The middle of every base's town hall, those of the starts too."""
        return [base.position for base in self.bases]

    def regions(self) -> list[WorldRegion]:
        """Those of the bare ground. The region with id n is at n - 1."""
        return [WorldRegion(*fields) for fields in self._core.regions()]

    def chokes(self) -> list[Choke]:
        """Each with what blocks it now. The choke with id n is at n - 1."""
        core = self._core
        return [Choke(*fields, *core.blockage(False, fields[0])) for fields in core.chokes()]

    def blockage(self, opening: Choke | Ramp) -> Blockage:
        """What stands in a choke or on a ramp now. Blockers within 8 tiles of it can close it."""
        if not isinstance(opening, Choke | Ramp):
            raise TypeError(f"a blockage is of a ramp or a choke, not of {opening!r}")
        return Blockage(*self._core.blockage(isinstance(opening, Ramp), opening.id))

    def region_at(self, position: Where) -> int | None:
        """The id of its region, or None off the ground."""
        return self._core.locate(position)[0]

    def plateau_at(self, position: Where) -> Plateau | None:
        plateau = self._core.locate(position)[1]
        return None if plateau is None else self.plateaus[plateau]

    def ramp_at(self, position: Where) -> Ramp | None:
        ramp = self._core.locate(position)[2]
        return None if ramp is None else self.ramps[ramp]

    def outline(self, area: Base | WorldRegion | int, tolerance: float = 1.0) -> Outline:
        """The polygon of a base, a region or a region's id, with its holes.

        Its lines are within `tolerance` of the cells, and never cross. A base has its plateau. If
        it shares that with another base, it has the part of its region that is nearest to it.
        """
        if isinstance(area, Base):
            outer, *holes = self._core.base_outline(area.id, tolerance)
        else:
            region = area.id if isinstance(area, WorldRegion) else area
            outer, *holes = self._core.region_outline(region, tolerance)
        return Outline(outer, holes)

    def footprint(self, position: Pair, size: float | Pair) -> list[tuple[int, int]]:
        """The cells under a building with this middle and size, for a `Blocker`."""
        columns, rows = (
            range(
                *(math.floor((middle + way * side / 2) / self._cell_size + 0.5) for way in (-1, 1))
            )
            for middle, side in zip(position, _sides(size), strict=True)
        )
        return [(x, y) for y in rows for x in columns]

    def set_blocker(self, key: int, blocker: Blocker) -> None:
        """Adds a blocker under a whole number, or replaces the one that has it."""
        if not isinstance(blocker, Blocker):
            raise TypeError("give the cells as Blocker(cells)")
        self._core.set_blocker(key, *blocker)
        self._blockers[key] = blocker

    def remove_blocker(self, key: int) -> bool:
        """Returns whether it was there."""
        self._blockers.pop(key, None)
        return self._core.remove_blocker(key)

    def set_ground(self, cells: Cells, is_ground: bool) -> None:
        """Corrects the bare terrain for paths and walls. Regions, ramps and bases stay."""
        self._core.set_ground(cells, is_ground)

    def ground(self) -> NDArray[np.bool_]:
        """Where units could walk if there were no blockers."""
        return self._core.ground()

    def walkable(self) -> NDArray[np.bool_]:
        """Where units can walk now."""
        return self._core.walkable()

    def buildable(self) -> NDArray[np.bool_]:
        """Where buildings can stand now."""
        return self._core.buildable()

    def wall(
        self,
        place: Ramp | Choke | Base,
        sizes: Iterable[int | tuple[int, int]],
        *,
        gap: float = 0,
        radius: float = 0.0,
        at_bottom: bool = False,
    ) -> Wall | None:
        """Places buildings that close a ramp, a choke, or every way from the enemy to a base.

        The wall keeps out units of `radius` or more, but for one gap that is `gap` tiles wide.
        None if no such wall fits, or the way is closed already.

        A ramp is closed from the top, or with `at_bottom` from below, and a choke from either side.
        A base is closed off from the other starts, within 32 tiles' walk of it. A natural's wall
        has the main behind it too, if one can.

        Give up to 8 sizes. Buildings stand on free, buildable ground, and off the places for town
        halls. Cliffs and blockers count as part of the wall, and spare buildings stand behind it.
        """
        kinds = {Ramp: "bottom" if at_bottom else "top", Choke: "choke", Base: "base"}
        if type(place) not in kinds:
            raise TypeError(f"a wall is for a ramp, a choke or a base of this map, not {place!r}")
        if not isinstance(place, Choke) and place not in [*self.ramps, *self.bases]:
            raise ValueError(f"{place!r} is of another map")
        sizes = list(sizes)
        in_cells = [
            (self._cells(x, "a size"), self._cells(y, "a size")) for x, y in map(_sides, sizes)
        ]
        found = self._core.wall(
            (kinds[type(place)], place.id), in_cells, radius, self._cells(gap, "a gap")
        )
        return None if found is None else Wall(map(Building, found[0], sizes), found[1])

    def _cells(self, tiles: float, name: str) -> int:
        cells = tiles / self._cell_size
        if not (0 <= cells <= 32 and math.isclose(cells, round(cells), abs_tol=1e-4)):
            raise ValueError(f"{name} is {tiles}, but it must be a whole number of cells, up to 32")
        return round(cells)

    def set_threats(self, ground: ArrayLike = (), air: ArrayLike = ()) -> None:
        """Replaces the threats to ground and to air units, each a row `(x, y, range, weight)`."""
        rows = np.array(ground, np.float32), np.array(air, np.float32)
        self._core.set_threats(*rows)
        self._threats = rows

    def threats(self, gait: Gait = "walk") -> NDArray[np.float32]:
        """The sum of the weights that threaten each cell."""
        return self._core.threats(gait)

    def threat_at(self, position: Where, gait: Gait = "walk") -> float:
        return self._core.threat_at(position, gait)

    def path(
        self,
        start: Where,
        goal: Where,
        radius: float = 0.0,
        *,
        gait: Gait = "walk",
        safe: bool = True,
    ) -> Trip | None:
        """The cheapest way past the threats, or if not `safe` the shortest. None if there is none.

        Each tile of it costs 1, plus the weight of every threat that covers the tile.

        An end inside a building, a mineral field or a cliff moves to a position beside that, on the
        side of the other end, and never into a pocket that has no way out.
        """
        found = self._core.path((start, goal), radius, gait, safe)
        return None if found is None else Trip(*found)

    def paths(
        self,
        pairs: Iterable[Sequence[Where]],
        radius: float = 0.0,
        *,
        gait: Gait = "walk",
        safe: bool = True,
    ) -> list[Trip | None]:
        """A `path` for each start and goal, found over threads."""
        found = self._core.paths(list(pairs), radius, gait, safe)
        return [None if fields is None else Trip(*fields) for fields in found]

    def nearest_safe(
        self, position: Where, radius: float = 0.0, *, gait: Gait = "walk", most_threat: float = 0.0
    ) -> Pair | None:
        """The position with the shortest way to it where the threats weigh at most so much."""
        return self._core.nearest_safe(position, radius, gait, most_threat)

    def cliff_jumps(self, radius: float = 0.0) -> list[tuple[Pair, Pair]]:
        """The foot and the edge of each place where a unit can jump."""
        return self._core.cliff_jumps(radius)

    def high_spots(self, sight_range: float = 11.0) -> list[Pair]:
        """Where an air unit can watch the ground, unseen by ground units that see so far.

        There is one position for each patch that is a cliff above all the ground within sight.
        """
        return self._core.high_spots(sight_range)

    def sees(self, observer: Where, target: Where, sight_range: float = math.inf) -> bool:
        """Whether a ground unit sees a position.

        Ground that is a cliff higher is hidden from it and blocks its sight. So do bushes that are
        level with it.
        """
        return self._core.sees(observer, target, sight_range)

    def view(self, observer: Where, sight_range: float = math.inf) -> NDArray[np.bool_]:
        """Every cell that a ground unit sees."""
        return self._core.view(observer, sight_range)

    def svg(self, walls: Iterable[Wall | None] = (), paths: Iterable[Trip | None] = ()) -> str:
        """A picture of the map as it is now, with some walls and paths on it."""
        if isinstance(walls, Wall) or isinstance(paths, Trip):
            raise TypeError("give lists, as in svg(walls=[wall], paths=[path])")
        heights = self._recipe[1].get("heights", np.zeros_like(self._recipe[0]))
        drawn = filter(None, walls), filter(None, paths)
        return picture.svg(
            self, np.asarray(heights, np.float32), self._cell_size, self._is_y_up, *drawn
        )

    def _repr_svg_(self) -> str:
        return self.svg()


def cells_of(mask: NDArray[np.bool_]) -> list[tuple[int, int]]:
    ys, xs = np.nonzero(mask)
    return list(zip(xs.tolist(), ys.tolist(), strict=True))


def _sides(size: float | Pair) -> Pair:
    if np.asarray(size).dtype.kind not in "iuf":
        raise TypeError(f"a size is a number of tiles, or a width and a height, not {size!r}")
    width, height = np.broadcast_to(size, 2).tolist()
    return width, height


def _base(key: int, position: Pair, resources: list[Resource]) -> Base:
    minerals = tuple(resource.position for resource in resources if not resource.is_gas)
    geysers = tuple(resource.position for resource in resources if resource.is_gas)
    return Base(key, position, minerals, geysers)
