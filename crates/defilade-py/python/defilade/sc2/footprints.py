"""The cells that each kind of unit covers. The game tells only a radius, so they go by its name.

The shapes of rocks are those that SC2MapAnalysis lists, checked against the game's pathing grids.
"""

import math
import re
from functools import cache
from typing import Any, NamedTuple

from ..strategy.records import Blocker

# Units walk over these, but nothing is built there.
FLAT = re.compile(r"^UNBUILDABLE|^SUPPLYDEPOTLOWERED$|^CREEPTUMOR")
# python-sc2 lists these among the rocks or the structures, but they cover no ground.
INTANGIBLE = re.compile(r"ZONE|FLYING$|UPROOTED$|PUSHUNIT|^(POINTDEFENSEDRONE|ORACLESTASISTRAP)$")
# Anything smaller that is neutral is a critter, and no rock.
LEAST_ROCK_RADIUS = 0.9


class Shape(NamedTuple):
    """Its cells count from the first of a rectangle round them."""

    width: int
    height: int
    cells: Blocker


def _rectangle(width: int, height: int, *, is_flat: bool = False) -> Shape:
    cells = [(x, y) for y in range(height) for x in range(width)]
    # Units get round the corners of a town hall, and of a square rock as large.
    is_rounded = width == height >= 5
    corners = [(x, y) for x in (0, width - 1) for y in (0, height - 1)] if is_rounded else []
    solid = [] if is_flat else [cell for cell in cells if cell not in corners]
    return Shape(width, height, Blocker(solid, cells if is_flat else corners))


def _diagonal(is_rising: bool) -> Shape:
    """A bar of seven cells a row, that runs from corner to corner of ten by ten."""
    cells = [
        (x, y) for y in range(10) for x in range(10) if abs(x - y) <= 3 and abs(x + y - 9) <= 6
    ]
    return Shape(10, 10, Blocker([(x if is_rising else 9 - x, y) for x, y in cells]))


@cache
def _shape(
    name: str, radius: float, footprint_radius: float | None, is_neutral: bool
) -> Shape | None:
    if INTANGIBLE.search(name):
        return None
    if "MINERALFIELD" in name:
        return _rectangle(2, 1)
    if "DIAGONAL" in name and name.endswith(("BLUR", "ULBR")) and "HUGE" in name:
        return _diagonal(is_rising=name.endswith("BLUR"))
    bar = re.search(r"2X(\d)(HORIZONTAL|VERTICAL)|(HORIZONTAL|VERTICAL)HUGE", name)
    if bar:
        length, thickness = (int(bar[1]), 2) if bar[1] else (12, 4)
        return (
            _rectangle(length, thickness) if "HORIZONTAL" in name else _rectangle(thickness, length)
        )
    if is_neutral and radius < LEAST_ROCK_RADIUS:
        return None
    # A radius is a little more than half a side. An add-on's footprint radius is its parent's.
    is_told = footprint_radius and footprint_radius <= radius + 0.5
    side = round(2 * footprint_radius) if footprint_radius and is_told else int(2 * radius + 0.01)
    side = max(side, 1)
    return _rectangle(side, side, is_flat=bool(FLAT.search(name)))


def blocker_of(unit: Any, is_neutral: bool) -> Blocker | None:
    """What a rock, a resource or a structure covers, if anything."""
    told = None if is_neutral else unit.footprint_radius
    shape = _shape(unit.type_id.name, unit.radius, told, is_neutral)
    if shape is None or unit.is_flying:
        return None
    x, y = unit.position_tuple
    left = math.floor(x - shape.width / 2 + 0.5)
    bottom = math.floor(y - shape.height / 2 + 0.5)
    solid, unbuildable = shape.cells
    return Blocker(
        [(left + dx, bottom + dy) for dx, dy in solid],
        [(left + dx, bottom + dy) for dx, dy in unbuildable],
    )
