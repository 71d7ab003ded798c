"""The bare terrain, worked out from the game's grids.

The pathing grid is no help alone: it shows some minerals, rocks and buildings as cliffs, and others
not at all. The placement grid shows none of them, but leaves out the ramps.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..strategy.records import Blocker

# The game's heights are bytes, at the corners of cells.
TILES_IN_A_STEP = 32 / 255
LOWEST = -16.0
# In those steps: a ramp rises by 4 across a cell's diagonal, and a cliff by 16.
STEEPEST_GROUND = 6

Mask = NDArray[np.bool_]


class Terrain(NamedTuple):
    ground: Mask
    heights: NDArray[np.float32]
    buildable: Mask
    bushes: Mask
    sky: Mask
    # The cells under blockers that the game has not shown, and that are ground or not by a guess.
    guessed: Mask


def read(game_info: Any, blockers: Iterable[Blocker]) -> Terrain:
    pathable = game_info.pathing_grid.data_numpy != 0
    buildable = game_info.placement_grid.data_numpy != 0
    area = game_info.playable_area
    sky = np.zeros_like(pathable)
    sky[int(area.y) : int(area.y + area.height), int(area.x) : int(area.x + area.width)] = True

    lowest, highest, middle = _corner_heights(game_info.terrain_height.data_numpy)
    shown = (pathable | buildable) & sky
    covered = _mask(shown.shape, [cell for blocker in blockers for cell in blocker.solid])
    guessed = covered & sky & ~shown
    ground = shown | (guessed & (highest - lowest <= STEEPEST_GROUND))

    # Level ground that takes no building blocks sight, unless a rock or a slope is the reason.
    bushes = shown & ~buildable & ~_widened(guessed | (shown & (highest != lowest)))
    heights = middle * np.float32(TILES_IN_A_STEP) + np.float32(LOWEST)
    return Terrain(ground, heights, buildable & sky, bushes, sky, guessed)


def _corner_heights(
    at_corners: NDArray[np.uint8],
) -> tuple[NDArray[np.uint8], NDArray[np.uint8], NDArray[np.float32]]:
    """Each cell's least, greatest and median. At a cliff, one corner can be over the edge."""
    rows = np.concatenate([at_corners, at_corners[-1:]])
    padded = np.concatenate([rows, rows[:, -1:]], axis=1)
    low = np.minimum(padded[:, :-1], padded[:, 1:])
    high = np.maximum(padded[:, :-1], padded[:, 1:])
    middle = np.maximum(low[:-1], low[1:]).astype(np.float32) + np.minimum(high[:-1], high[1:])
    return np.minimum(low[:-1], low[1:]), np.maximum(high[:-1], high[1:]), middle / 2


def _mask(shape: tuple[int, ...], cells: list[tuple[int, int]]) -> Mask:
    mask = np.zeros(shape, np.bool_)
    height, width = shape
    mask.flat[[y * width + x for x, y in cells if 0 <= x < width and 0 <= y < height]] = True
    return mask


def _widened(mask: Mask) -> Mask:
    wide = mask.copy()
    wide[:, 1:] |= mask[:, :-1]
    wide[:, :-1] |= mask[:, 1:]
    tall = wide.copy()
    tall[1:] |= wide[:-1]
    tall[:-1] |= wide[1:]
    return tall
