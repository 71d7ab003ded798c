"""What a strategy map takes and gives. Positions and lengths are in build tiles."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

Pair: TypeAlias = tuple[float, float]
Cells: TypeAlias = Sequence[tuple[int, int]]
Gait: TypeAlias = Literal["walk", "jump", "fly"]


class Placed(Protocol):
    """Something that stands for its position, such as a unit or a base."""

    @property
    def position(self) -> Sequence[float]: ...


Where: TypeAlias = Sequence[float] | NDArray[np.number[Any]] | Placed


class Resource(NamedTuple):
    position: Pair
    size: Pair
    is_gas: bool = False


class Blocker(NamedTuple):
    """The cells `(x, y)` that it closes, and those that it only keeps from being built on."""

    solid: Cells
    unbuildable: Cells = ()


class Plateau(NamedTuple):
    id: int
    height: float
    area: float


class Ramp(NamedTuple):
    """`plateaus` are the ids of those at its top and at its bottom."""

    id: int
    top: Pair
    bottom: Pair
    width: float
    rise: float
    plateaus: tuple[int, int]


class Base(NamedTuple):
    """`position` is the middle of its town hall."""

    id: int
    position: Pair
    minerals: tuple[Pair, ...]
    geysers: tuple[Pair, ...]


class Expansion(NamedTuple):
    """`distance` is by ground, and infinite for an island. It `is_blocked` if rocks must go."""

    base: Base
    distance: float
    is_blocked: bool


class Start(NamedTuple):
    """`expansions` has every base but the main, in the order in which to take them."""

    position: Pair
    main: Base | None
    natural: Base | None
    ramp: Ramp | None
    expansions: list[Expansion]


class Blockage(NamedTuple):
    """The ids of the blockers that close an opening, or else of those that stand in it."""

    is_closed: bool
    blockers: list[int]


class Choke(NamedTuple):
    """A choke of the bare ground, with its `Blockage` at the time of asking."""

    id: int
    position: Pair
    ends: tuple[Pair, Pair]
    width: float
    regions: tuple[int, int]
    is_critical: bool
    is_closed: bool
    blockers: list[int]


class Outline(NamedTuple):
    outer: list[Pair]
    holes: list[list[Pair]]


class Building(NamedTuple):
    """`position` is its middle, and `size` is as it was given."""

    position: Pair
    size: int | tuple[int, int]


class Wall(list[Building]):
    """The buildings in the order of their sizes. `gap` is the middle of the gap, if it has one."""

    def __init__(self, buildings: Iterable[Building] = (), gap: Pair | None = None) -> None:
        super().__init__(buildings)
        self.gap = gap


class Trip(NamedTuple):
    """`positions` has a row for the start, each corner and the goal.

    `cost` is the length and the weight of the threats on each tile of it. `jumps` has the two ends
    of each cliff jump.
    """

    positions: NDArray[np.float64]
    length: float
    cost: float
    jumps: list[tuple[Pair, Pair]]
