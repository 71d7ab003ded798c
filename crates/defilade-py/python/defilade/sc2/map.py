"""A StarCraft II map, from python-sc2's `BotAI`."""

from collections.abc import Iterable
from typing import Any, TypeVar

from ..strategy import Base, Blocker, Choke, Ramp, Resource, Start, StrategyMap, Wall
from ..strategy.map import cells_of
from . import terrain, threats
from .footprints import blocker_of

Found = TypeVar("Found")

# A small field that only blocks a way.
WALL_MINERAL = "MINERALFIELD450"
# Half of a cliff's 2 tiles, and enough more that ground halfway up a ramp sees both its ends.
CLIFF_HEIGHT = 1.1


class Map(StrategyMap):
    """Make it in `on_start`, and call `update` in each `on_step`. Positions are the game's.

    A threat reaches `margin` beyond its weapon's range and its own radius. A blocker's id is its
    unit's tag.

    Storms, biles, nukes, lurkers' spines and liberators' zones are threats too. Brush is taken to
    be level ground that cannot be built on. The main ramp is the nearest of the narrowest ways off
    the main.
    """

    _is_y_up = True

    def __init__(self, bot: Any, *, margin: float = 1.0, **rules: Any) -> None:
        if getattr(bot, "game_info", None) is None:
            raise TypeError("a Map takes a BotAI whose game has begun: make it in on_start")
        neutrals = _neutrals(bot)
        own = {
            tag: blocker for tag, unit in neutrals.items() if (blocker := blocker_of(unit, True))
        }
        bare = terrain.read(bot.game_info, own.values())
        minerals = [unit for unit in bot.mineral_field if unit.type_id.name != WALL_MINERAL]
        own_start = [] if bot.start_location is None else [bot.start_location]
        super().__init__(
            bare.ground,
            heights=bare.heights,
            buildable=bare.buildable,
            bushes=bare.bushes,
            sky=bare.sky,
            resources=[
                *(Resource(unit.position_tuple, (2, 1)) for unit in minerals),
                *(Resource(unit.position_tuple, (3, 3), True) for unit in bot.vespene_geyser),
            ],
            starts=[*own_start, *bot.enemy_start_locations],
            blockers=own,
            **{"cliff_height": CLIFF_HEIGHT, **rules},
        )
        self._guessed = set(cells_of(bare.guessed))
        self._neutral_tags = set(neutrals)
        self._structures: dict[int, tuple[Any, object]] = {}
        self._reader = threats.Reader(margin)
        self.update(bot)

    @property
    def start(self) -> Start:
        """The bot's own."""
        return self.starts[0]

    @property
    def enemy_starts(self) -> list[Start]:
        return self.starts[1:]

    @property
    def main(self) -> Base:
        return _found(self.start.main, "resources at the start")

    @property
    def natural(self) -> Base:
        return _found(self.start.natural, "second base")

    @property
    def main_ramp(self) -> Ramp:
        return _found(self.start.ramp, "ramp from the main")

    def update(
        self,
        bot: Any,
        *,
        ground_threats: Iterable[threats.Row] = (),
        air_threats: Iterable[threats.Row] = (),
    ) -> None:
        """Follows blockers and enemies. Rows of `(x, y, range, weight)` add threats."""
        self._follow_structures(bot)
        self._follow_neutrals(bot)
        ground, air = self._reader.read(bot)
        self.set_threats([*ground, *ground_threats], [*air, *air_threats])

    def wall(
        self,
        place: Ramp | Choke | Base,
        sizes: Iterable[int | tuple[int, int]],
        *,
        gap: float = 0,
        radius: float = 0.0,
        at_bottom: bool = False,
    ) -> Wall | None:
        """As `StrategyMap.wall`. A lowered depot counts as raised."""
        lowered = {
            tag: self._blockers[tag]
            for tag, (kind, _) in self._structures.items()
            if kind.name == "SUPPLYDEPOTLOWERED" and tag in self._blockers
        }
        for tag, depot in lowered.items():
            self.set_blocker(tag, Blocker(depot.unbuildable))
        try:
            return super().wall(place, sizes, gap=gap, radius=radius, at_bottom=at_bottom)
        finally:
            for tag, depot in lowered.items():
                self.set_blocker(tag, depot)

    def _follow_neutrals(self, bot: Any) -> None:
        """They never move or change, but get a new tag when they come into sight or leave it."""
        neutrals = _neutrals(bot)
        if neutrals.keys() == self._neutral_tags:
            return
        for tag in sorted(neutrals.keys() - self._neutral_tags):
            self._replace(tag, blocker_of(neutrals[tag], True))
        for tag in sorted(self._neutral_tags - neutrals.keys()):
            gone = self._blockers.get(tag)
            self.remove_blocker(tag)
            if gone:
                self._learn_ground(bot, gone)
        self._neutral_tags = set(neutrals)

    def _follow_structures(self, bot: Any) -> None:
        before = self._structures
        self._structures = {}
        for unit in [*bot.structures, *bot.enemy_structures]:
            state = self._structures[unit.tag] = unit.type_id, unit.position_tuple
            if before.pop(unit.tag, None) != state:
                self._replace(unit.tag, blocker_of(unit, False))
        for tag in before:
            self.remove_blocker(tag)

    def _replace(self, tag: int, blocker: Blocker | None) -> None:
        if blocker is None:
            self.remove_blocker(tag)
        else:
            self.set_blocker(tag, blocker)

    def _learn_ground(self, bot: Any, gone: Blocker) -> None:
        """If the game shows any ground where a blocker was, it is right about the rest there."""
        guessed = [cell for cell in gone.solid if cell in self._guessed]
        pathable = bot.game_info.pathing_grid.data_numpy
        shown = [(x, y) for x, y in guessed if pathable[y, x]]
        if shown:
            covered = {cell for blocker in self._blockers.values() for cell in blocker.solid}
            self.set_ground(shown, True)
            self.set_ground(sorted(set(guessed) - set(shown) - covered), False)


def _neutrals(bot: Any) -> dict[int, Any]:
    groups = bot.mineral_field, bot.vespene_geyser, bot.destructables, bot.watchtowers
    return {unit.tag: unit for group in groups for unit in group}


def _found(thing: Found | None, name: str) -> Found:
    if thing is None:
        raise ValueError(f"this map has no {name}; `start` has None in its place")
    return thing
