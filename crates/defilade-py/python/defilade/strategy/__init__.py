"""Ramps, bases, walls and threats, for any strategy game. `defilade.sc2` fills it in for one."""

from .map import StrategyMap
from .records import (
    Base,
    Blockage,
    Blocker,
    Building,
    Choke,
    Expansion,
    Outline,
    Plateau,
    Ramp,
    Resource,
    Start,
    Trip,
    Wall,
)

__all__ = [
    "Base",
    "Blockage",
    "Blocker",
    "Building",
    "Choke",
    "Expansion",
    "Outline",
    "Plateau",
    "Ramp",
    "Resource",
    "Start",
    "StrategyMap",
    "Trip",
    "Wall",
]
