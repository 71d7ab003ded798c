from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, Literal, TypeAlias, TypedDict, final

import numpy as np
from numpy.typing import ArrayLike, NDArray
from typing_extensions import Self, Unpack

from . import _records as records

__all__ = [
    "Analysis",
    "Crowd",
    "Filter",
    "Hider",
    "Hunt",
    "Influence",
    "Partition",
    "Reservations",
    "Roadmap",
    "RouteMap",
    "Seekers",
    "Sight",
    "Sightings",
    "Terrain",
    "View",
    "World",
    "bake",
    "bf1942_generate",
    "bf1942_inspect",
    "bf1942_read",
    "bf1942_route",
    "combine",
    "query",
    "read_level",
    "run_program",
    "set_threads",
]

_Point: TypeAlias = Sequence[int] | NDArray[np.integer[Any]]
_Points: TypeAlias = Sequence[_Point] | NDArray[np.integer[Any]]
_Position: TypeAlias = Sequence[float] | NDArray[np.number[Any]]
_Positions: TypeAlias = Sequence[_Position] | NDArray[np.number[Any]]
_File: TypeAlias = str | PathLike[str]
_Mask: TypeAlias = NDArray[np.bool_]
_Floats: TypeAlias = NDArray[np.float32]
_Counts: TypeAlias = NDArray[np.uint32]
_Bytes: TypeAlias = NDArray[np.uint8]
_Cells: TypeAlias = NDArray[np.int32]
_Links: TypeAlias = Sequence[tuple[_Point, _Point, float, bool]]
_Recipe: TypeAlias = tuple[tuple[Any], dict[str, Any]]

class _BakeOptions(TypedDict, total=False):
    cell_size: float
    scale: float
    up: Literal["y", "z"]
    bounds: Sequence[Sequence[float]]
    band: Sequence[float]
    water_level: float
    agent_height: float
    step: float
    slope: float
    wade: float
    draft: float
    crouch_height: float
    drop: float
    jump: float
    seeders: Sequence[Sequence[float]]
    start_points: Sequence[Sequence[float]]
    paint: ArrayLike

class _ReadOptions(_BakeOptions, total=False):
    threshold: int
    invert: bool
    heightmap: bool
    height_scale: float
    raw_size: Sequence[int]
    big_endian: bool
    centre_ray: bool
    agent: str
    collision: Sequence[str]
    level: str
    obstacle: Sequence[str]
    walk_on: Sequence[str]
    walk_through: Sequence[str]
    see_through: Sequence[str]
    blocks_sight: Sequence[str]
    costs: Mapping[str, float]
    doors: Mapping[str, str]

class _Tile(TypedDict, total=False):
    walkable: bool
    ground_height: float
    blocker_height: float
    cost: float

class _ShapeOptions(TypedDict, total=False):
    eye_height: float | None
    long: float
    narrow: float

class _PartitionOptions(TypedDict, total=False):
    eye_height: float | None
    preset: Literal["default", "indoor", "rts"]
    method: Literal["refined", "plain"]
    merge_ratio: float
    doorway_bonus: float
    clutter_size: float
    min_region_area: float
    corridor_length: float
    choke_spacing: float

class _TrafficOptions(TypedDict, total=False):
    sources: int
    destinations: int
    seed: int
    points: _Points
    links: _Links
    costs: ArrayLike

class _ReviewOptions(TypedDict, total=False):
    objectives: _Points
    team_distance: float
    unit_radius: float
    eye_height: float
    min_island_area: float
    max_choke_share: float
    max_sight_line: float
    max_exposed_stretch: float
    cover_distance: float
    max_distance_ratio: float
    off: Sequence[str]
    warn: Sequence[str]

class _SightOptions(TypedDict, total=False):
    corners: Literal["strict", "loose"]
    cliff_height: float
    ignore_bushes: bool

class _ViewOptions(TypedDict, total=False):
    range: float
    facing: float
    cone: float
    target_height: float
    lit_walls: bool

class _ExposureOptions(TypedDict, total=False):
    range: float
    eye_height: float
    target_height: float
    samples: int
    seed: int

class _RouteOptions(TypedDict, total=False):
    radius: float
    footprint: int
    moves: Literal["eight", "four", "cut-corners", "squeeze"]
    links: _Links
    filter: Filter

class _PathOptions(TypedDict, total=False):
    method: Literal["auto", "astar", "jps", "index", "tiles", "any-angle"]
    costs: ArrayLike
    max_cost: float
    closest: bool

class _FieldOptions(TypedDict, total=False):
    costs: ArrayLike
    max_cost: float
    fear: float

class _RoadmapOptions(TypedDict, total=False):
    spacing: int
    stretch: float
    pins: _Points
    max_nodes: int
    classic: dict[str, float]
    seed: int

class _SpreadOptions(TypedDict, total=False):
    decay: float
    growth: float

class _HuntOptions(TypedDict, total=False):
    range: float
    cone: float
    eye_height: float
    target_height: float
    target_speed: float
    give_up: float
    patrol_range: float
    spacing: float
    seed: int

class _HiderOptions(TypedDict, total=False):
    range: float
    height: float
    patience: float
    seed: int

class _QueryOptions(TypedDict, total=False):
    range: float
    footprint: int
    count: int

@final
class World:
    def __new__(cls, terrain: Terrain) -> Self: ...
    @staticmethod
    def open(path: _File, **options: Unpack[_ReadOptions]) -> World: ...
    @staticmethod
    def from_bytes(data: bytes, name: str, **options: Unpack[_ReadOptions]) -> World: ...
    def to_bytes(self) -> bytes: ...
    def copy(self) -> World: ...
    def __copy__(self) -> World: ...
    def terrain(self) -> Terrain: ...
    def set_region_options(self, **options: Unpack[_PartitionOptions]) -> None: ...
    def set_sight_options(self, **options: Unpack[_SightOptions]) -> None: ...
    def set_links(self, new: Sequence[tuple[_Position, _Position, float, bool]]) -> None: ...
    def cell(self, position: _Position) -> records.Cell: ...
    def position(self, cell: _Point) -> records.Coordinates: ...
    def add_to_play_area(self, position: _Position) -> bool: ...
    def path(
        self,
        start: _Position,
        goal: _Position,
        radius: float = 0.0,
        *,
        filter: Filter | None = None,
        **options: Unpack[_PathOptions],
    ) -> records.Route | None: ...
    def hear(
        self, source: _Position, range: float, listeners: _Positions
    ) -> list[records.Heard]: ...
    def build_index(self, radius: float = 0.0, *, filter: Filter | None = None) -> None: ...
    def nearest(
        self, position: _Position, radius: float = 0.0, *, filter: Filter | None = None
    ) -> records.Coordinates | None: ...
    def random_reachable(
        self,
        start: _Position,
        seed: int,
        radius: float = 0.0,
        range: float | None = None,
        *,
        filter: Filter | None = None,
    ) -> records.Coordinates | None: ...
    def sees(
        self,
        observer: _Position,
        target: _Position,
        eye_height: float = 1.7,
        target_height: float = 1.7,
    ) -> bool: ...
    def cast(self, start: _Position, end: _Position) -> records.RayHit | None: ...
    def is_clear(self, start: _Position, end: _Position) -> bool: ...
    def shots(
        self, position: _Position, threat: _Position, radius: float = 0.0
    ) -> records.Shots: ...
    def view(
        self, observer: _Position, *, eye_height: float = 1.7, **options: Unpack[_ViewOptions]
    ) -> View: ...
    def take_cover(
        self,
        start: _Position,
        threats: _Positions,
        radius: float = 0.0,
        range: float = 20.0,
        *,
        filter: Filter | None = None,
    ) -> records.Coordinates | None: ...
    def query(
        self,
        query: str,
        points: Mapping[str, _Positions],
        radius: float = 0.0,
        *,
        layers: Mapping[str, ArrayLike] = ...,
        filter: Filter | None = None,
        **options: Unpack[_QueryOptions],
    ) -> list[records.Coordinates]: ...
    def regions(self) -> list[records.WorldRegion]: ...
    def chokes(self) -> list[records.WorldChoke]: ...
    def region_at(self, position: _Position) -> records.WorldRegion | None: ...
    def choke_at(self, position: _Position) -> records.WorldChoke | None: ...
    def chokes_between(
        self, start: _Position, goal: _Position
    ) -> list[records.WorldChoke] | None: ...
    def take_changes(self) -> records.RegionChanges: ...
    def doors(self) -> list[records.Door]: ...
    def add_door(
        self,
        post: _Position,
        other_post: _Position,
        *,
        name: str = "",
        height: float | None = None,
        state: str = "open",
    ) -> int: ...
    def set_door(self, door: int, state: str) -> None: ...
    def links(self) -> list[records.Link]: ...
    def area_at(self, position: _Position) -> str | None: ...
    def add_obstacle(
        self, centre: _Position, size: _Position, angle: float = 0.0, height: float | None = None
    ) -> int: ...
    def add_disc(self, centre: _Position, radius: float, height: float | None = None) -> int: ...
    def add_polygon(
        self,
        centre: _Position,
        corners: _Positions,
        angle: float = 0.0,
        height: float | None = None,
    ) -> int: ...
    def move_obstacle(
        self, obstacle: int, centre: _Position, angle: float | None = None
    ) -> None: ...
    def remove_obstacle(self, obstacle: int) -> None: ...
    def __setstate__(self, state: tuple[list[Any], int]) -> None: ...

@final
class Terrain:
    def __new__(
        cls,
        walkable: ArrayLike,
        *,
        heights: ArrayLike | None = None,
        blockers: ArrayLike | None = None,
        costs: ArrayLike | None = None,
        cell_size: float = 1.0,
        start_points: _Points = ...,
    ) -> Self: ...
    @property
    def shape(self) -> tuple[int, ...]: ...
    @property
    def storeys(self) -> int: ...
    @property
    def cell_size(self) -> float: ...
    @property
    def start_points(self) -> list[records.Cell]: ...
    def free_cells(self, eye_height: float | None = None, *, out: _Mask | None = None) -> _Mask: ...
    def fitting_cells(self, radius: float, *, out: _Mask | None = None) -> _Mask: ...
    def clearance(
        self, eye_height: float | None = None, *, out: _Floats | None = None
    ) -> _Floats: ...
    def ground_heights(self) -> _Floats: ...
    def blocked_by(self) -> _Bytes: ...
    def shapes(self, **options: Unpack[_ShapeOptions]) -> _Bytes: ...
    def edited(self, first: _Point, last: _Point, **tile: Unpack[_Tile]) -> Terrain: ...
    def position(self, cell: _Point) -> tuple[float, float]: ...
    def cell(self, position: Sequence[float]) -> records.Cell: ...
    def to_bytes(self) -> bytes: ...
    @classmethod
    def from_bytes(cls, data: bytes) -> Terrain: ...
    def _repr_png_(self) -> bytes: ...

@final
class Partition:
    def __new__(cls, terrain: Terrain, **options: Unpack[_PartitionOptions]) -> Self: ...
    @property
    def labels(self) -> _Counts: ...
    def region_at(self, cell: _Point) -> int | None: ...
    def regions_at(self, cells: ArrayLike) -> _Counts: ...
    def regions(self) -> list[records.Region]: ...
    def chokes(self) -> list[records.Choke]: ...
    def outline(self, region: int) -> _Cells: ...
    def chokes_between(self, start: _Point, goal: _Point) -> list[int] | None: ...
    def traffic(self, **options: Unpack[_TrafficOptions]) -> records.Traffic: ...
    def changes(self, new: Partition) -> records.Changes: ...
    def __getnewargs_ex__(self) -> _Recipe: ...
    def _repr_png_(self) -> bytes: ...

@final
class Analysis:
    def __new__(
        cls,
        terrain: Terrain,
        *,
        seed: int = 0,
        links: _Links | None = None,
        costs: ArrayLike | None = None,
        **options: Unpack[_PartitionOptions],
    ) -> Self: ...
    @property
    def terrain(self) -> Terrain: ...
    @property
    def exposure(self) -> _Counts: ...
    def partition(self) -> Partition: ...
    def clearance(self) -> _Floats: ...
    def traffic(self) -> records.Traffic: ...
    def shapes(self) -> _Bytes: ...
    def watch_posts(self, choke: int) -> list[records.WatchPost]: ...
    def ambushes(self, choke: int) -> list[records.Ambush]: ...
    def findings(self, **options: Unpack[_ReviewOptions]) -> list[records.Finding]: ...
    def to_bytes(self) -> bytes: ...
    @classmethod
    def from_bytes(cls, data: bytes) -> Analysis: ...
    def _repr_png_(self) -> bytes: ...

@final
class View:
    def __new__(cls) -> Self: ...
    def __len__(self) -> int: ...
    def __contains__(self, cell: _Point, /) -> bool: ...
    def cells(self) -> _Cells: ...
    def to_array(self, *, out: _Mask | None = None) -> _Mask: ...

@final
class Sight:
    def __new__(cls, terrain: Terrain, **options: Unpack[_SightOptions]) -> Self: ...
    def sees(
        self, observer: _Point, target: _Point, eye_height: float = 1.7, target_height: float = 1.7
    ) -> bool: ...
    def sees_each(
        self, pairs: ArrayLike, eye_height: float = 1.7, target_height: float = 1.7
    ) -> _Mask: ...
    def view(
        self,
        observer: _Point,
        *,
        eye_height: float = 1.7,
        out: View | None = None,
        **options: Unpack[_ViewOptions],
    ) -> View: ...
    def peek(self, view: View, *, out: _Floats | None = None) -> _Floats: ...
    def defilade(self, view: View, *, out: _Mask | None = None) -> _Mask: ...
    def exposure(
        self, *, out: _Counts | None = None, **options: Unpack[_ExposureOptions]
    ) -> _Counts: ...
    def cover(self, threats: _Points | None = None, *, out: _Bytes | None = None) -> _Bytes: ...
    def cover_spots(self) -> list[records.CoverSpot]: ...
    def cast(self, start: Sequence[float], end: Sequence[float]) -> records.Hit | None: ...
    def fire(
        self, weapons: Sequence[tuple[_Point, float, float, float]], *, out: _Floats | None = None
    ) -> _Floats: ...
    def light(
        self, lamps: Sequence[tuple[_Point, float]], *, out: _Floats | None = None
    ) -> _Floats: ...
    def update(self, terrain: Terrain, first: _Point, last: _Point) -> None: ...
    def __getnewargs_ex__(self) -> _Recipe: ...

@final
class RouteMap:
    def __new__(cls, terrain: Terrain, **options: Unpack[_RouteOptions]) -> Self: ...
    def find(
        self, start: _Point, *goals: _Point, **options: Unpack[_PathOptions]
    ) -> records.Path | None: ...
    def find_each(
        self, pairs: ArrayLike, **options: Unpack[_PathOptions]
    ) -> NDArray[np.float64]: ...
    def distance(self, start: _Point, goal: _Point) -> float | None: ...
    def connects(self, start: _Point, goal: _Point) -> bool: ...
    def snap(self, cell: _Point) -> records.Cell | None: ...
    def distances_from(
        self, sources: _Points, *, out: _Floats | None = None, **options: Unpack[_FieldOptions]
    ) -> _Floats: ...
    def flow(
        self, points: _Points, *, flee: bool = False, **options: Unpack[_FieldOptions]
    ) -> tuple[_Cells, ...]: ...
    def team(
        self, members: Sequence[tuple[_Point, float]], *, out: _Floats | None = None
    ) -> _Floats: ...
    def build_index(self) -> None: ...
    def update(self, terrain: Terrain, first: _Point, last: _Point) -> None: ...
    def __getnewargs_ex__(self) -> _Recipe: ...

@final
class Roadmap:
    def __new__(cls, routes: RouteMap, **options: Unpack[_RoadmapOptions]) -> Self: ...
    def nodes(self) -> _Cells: ...
    def edges(self) -> _Cells: ...
    def find(self, start: _Point, goal: _Point) -> records.Path | None: ...
    def update(self) -> None: ...
    def __getnewargs_ex__(self) -> _Recipe: ...
    def _repr_png_(self) -> bytes: ...

@final
class Influence:
    def __new__(cls, terrain: Terrain, values: ArrayLike | None = None) -> Self: ...
    def set(self, cell: _Point, value: float) -> None: ...
    def step(self, count: int = 1, **options: Unpack[_SpreadOptions]) -> None: ...
    def normalise(self) -> float: ...
    def to_array(self, *, out: _Floats | None = None) -> _Floats: ...
    def __getnewargs__(self) -> tuple[Terrain, _Floats]: ...

@final
class Hunt:
    def __new__(cls, routes: RouteMap, sight: Sight, **options: Unpack[_HuntOptions]) -> Self: ...
    def tick(
        self, seconds: float, seekers: Sequence[tuple[_Point, float]], target: _Point | None
    ) -> list[records.Order]: ...
    def hear(self, cell: _Point, radius: float, certainty: float = 1.0) -> None: ...
    def occupancy(self, *, out: _Floats | None = None) -> _Floats: ...
    def __getnewargs__(self) -> tuple[RouteMap, Sight]: ...
    def __setstate__(self, state: str) -> None: ...

@final
class Hider:
    def __new__(cls, routes: RouteMap, sight: Sight, **options: Unpack[_HiderOptions]) -> Self: ...
    def tick(self, seconds: float, cell: _Point, threats: _Points) -> records.Order: ...
    def __getnewargs__(self) -> tuple[RouteMap, Sight]: ...
    def __setstate__(self, state: str) -> None: ...

def read_level(path: _File, **options: Unpack[_ReadOptions]) -> Terrain: ...
def bake(
    meshes: Sequence[tuple[ArrayLike, ArrayLike, str]] = ...,
    *,
    heights: ArrayLike | None = None,
    spacing: float = 1.0,
    **options: Unpack[_BakeOptions],
) -> Terrain: ...
def combine(
    layers: Sequence[tuple[ArrayLike, float]],
    blend: Literal["geometric-mean", "product", "mean"] = "geometric-mean",
    *,
    out: _Floats | None = None,
) -> _Floats: ...
def query(
    routes: RouteMap,
    sight: Sight,
    query: str,
    points: Mapping[str, _Points],
    *,
    layers: Mapping[str, ArrayLike] = ...,
    **options: Unpack[_QueryOptions],
) -> list[records.Position]: ...
def set_threads(count: int) -> None: ...
def run_program(is_genpathmaps: bool, arguments: Sequence[str]) -> int: ...
def bf1942_read(path: _File) -> tuple[_Mask, int]: ...
def bf1942_generate(free: ArrayLike, vehicle: str, level: int = 0) -> dict[str, bytes]: ...
def bf1942_inspect(folder: _File) -> list[records.SetFinding]: ...
def bf1942_route(
    folder: _File, vehicle: str, start: Sequence[float], goal: Sequence[float]
) -> records.BotRoute: ...

class _CrowdOptions(TypedDict, total=False):
    searches: int
    height: float

class _CrowdAgentOptions(TypedDict, total=False):
    radius: float
    speed: float
    acceleration: float

@final
class Crowd:
    def __new__(cls, world: World, **options: Unpack[_CrowdOptions]) -> Self: ...
    @property
    def world(self) -> World: ...
    def add(
        self,
        position: _Position,
        *,
        filter: Filter | None = None,
        **options: Unpack[_CrowdAgentOptions],
    ) -> int: ...
    def set_filter(self, agent: int, filter: Filter) -> None: ...
    def open_doors(self) -> int: ...
    def remove(self, agent: int) -> None: ...
    def set_options(self, agent: int, **options: Unpack[_CrowdAgentOptions]) -> None: ...
    def go_to(self, agent: int, goal: _Position) -> None: ...
    def follow(self, agent: int, target: int) -> None: ...
    def join_flow(self, agent: int, flow: int) -> None: ...
    def stop(self, agent: int) -> None: ...
    def add_flow(self, goals: _Positions) -> int: ...
    def set_flow(self, flow: int, goals: _Positions) -> None: ...
    def remove_flow(self, flow: int) -> None: ...
    def set_position(self, agent: int, position: _Position) -> None: ...
    def step(self, seconds: float) -> None: ...
    def agent(self, agent: int) -> records.CrowdAgent: ...
    def agents(self) -> list[records.CrowdAgent]: ...
    def positions(self) -> NDArray[np.float64]: ...
    def velocities(self) -> NDArray[np.float64]: ...
    def copy(self) -> Crowd: ...
    def __copy__(self) -> Crowd: ...

@final
class Sightings:
    def __new__(cls, memory: float = 10.0) -> Self: ...
    def look(
        self,
        world: World,
        observers: Sequence[records.Observer],
        targets: Sequence[records.Target],
        seconds: float,
    ) -> None: ...
    def all(self) -> list[records.Sighting]: ...
    def of(self, observer: int) -> list[records.Sighting]: ...

@final
class Reservations:
    def __new__(cls, spacing: float = 1.5) -> Self: ...
    def reserve(self, owner: int, position: _Position) -> None: ...
    def release(self, owner: int) -> None: ...
    def all(self) -> dict[int, records.Coordinates]: ...
    def take_cover(
        self,
        world: World,
        owner: int,
        start: _Position,
        threats: _Positions,
        radius: float = 0.0,
        range: float = 20.0,
    ) -> records.Coordinates | None: ...
    def query(
        self,
        world: World,
        owner: int,
        query: str,
        points: Mapping[str, _Positions],
        radius: float = 0.0,
        **options: Unpack[_QueryOptions],
    ) -> records.Coordinates | None: ...

class _FilterOptions(TypedDict, total=False):
    areas: Mapping[str, float]
    links: Mapping[str, float]
    crouch: bool
    opens_doors: bool
    unlocks_doors: bool
    keys: Sequence[int]

@final
class Filter:
    def __new__(cls, **options: Unpack[_FilterOptions]) -> Self: ...
    def __getnewargs_ex__(self) -> tuple[tuple[()], dict[str, Any]]: ...

@final
class Seekers:
    def __new__(
        cls, crowd: Crowd, agents: Sequence[int], **options: Unpack[_HuntOptions]
    ) -> Self: ...
    @property
    def crowd(self) -> Crowd: ...
    def tick(self, seconds: float, target: _Position | None) -> str: ...
    def hear(self, position: _Position, radius: float, certainty: float = 1.0) -> None: ...
    def face(self, agent: int, position: _Position) -> None: ...
    def __getnewargs__(self) -> tuple[Crowd, list[int]]: ...
    def __setstate__(self, state: str) -> None: ...
