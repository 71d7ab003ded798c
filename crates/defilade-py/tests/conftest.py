import defilade
import numpy as np
import pytest


@pytest.fixture
def walkable():
    """Not square, and wider than a word: two rooms, with a door at x = 40 on rows 2 and 3."""
    cells = np.ones((20, 70), dtype=bool)
    cells[:, 40] = False
    cells[2:4, 40] = True
    return cells


@pytest.fixture
def terrain(walkable):
    return defilade.Terrain(walkable, start_points=[(5, 10), (60, 10)])
