"""Generated levels of any size."""

from itertools import cycle

import numpy as np

from common import Mask


def town(side: int) -> Mask:
    """Scattered buildings and trees."""
    random, free = np.random.default_rng(1), np.ones((side, side), bool)
    for count, smallest, largest in (side * side // 1500, 8, 45), (side * side // 800, 1, 4):
        for y, x in random.integers(0, side, (count, 2)):
            height, width = random.integers(smallest, largest, 2)
            free[y : y + height, x : x + width] = False
    return free


def open_ground(side: int) -> Mask:
    return np.ones((side, side), bool)


def maze(side: int) -> Mask:
    """Corridors one cell wide: each crossing opens up or to the left."""
    free = np.zeros((side, side), bool)
    up = np.random.default_rng(1).random((side // 2, side // 2)) < 0.5
    up[:, 0], up[0, :] = True, False
    free[1::2, 1::2], free[0::2, 1::2], free[1::2, 0::2] = True, up, ~up
    return free


def noise(side: int) -> Mask:
    return np.random.default_rng(1).random((side, side)) >= 0.3


def mosaic(maps: list[Mask], side: int) -> Mask:
    """Real maps of 512², side by side."""
    tiles = cycle(maps)
    return np.block([[next(tiles) for _ in range(side // 512)] for _ in range(side // 512)])


def forest(side: int) -> Mask:
    """Single trees."""
    return np.random.default_rng(1).random((side, side)) >= 0.02
