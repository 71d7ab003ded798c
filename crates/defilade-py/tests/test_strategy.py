import numpy as np
import pytest
from defilade.strategy import Blocker, StrategyMap


def test_a_map_answers_in_tiles_whatever_its_cells(walkable):
    game_map = StrategyMap(np.kron(walkable, np.ones((4, 4), bool)), cell_size=0.25, build_step=4)
    (choke,) = game_map.chokes()
    wall = game_map.wall(choke, [(1, 2)])
    assert choke.width == 2 and wall == [((40.5, 3.0), (1, 2))] and wall.gap is None
    trips = game_map.paths([((5, 3), (60, 3)), ((5, 3), np.array([5.0, 13.0]))], radius=0.5)
    assert [trip.length for trip in trips] == [55, 10]

    game_map.set_blocker(5, Blocker(game_map.footprint(*wall[0])))
    assert game_map.chokes()[0][-2:] == (True, [5]) and game_map.path((5, 3), (60, 3)) is None


def test_an_outline_has_its_holes(walkable):
    walkable[10:12, 10:12] = False
    game_map = StrategyMap(walkable)
    outer, holes = game_map.outline(game_map.region_at((1, 1)), tolerance=1)
    assert outer == [(0, 0), (40, 0), (40, 20), (0, 20)]
    assert [sorted(hole) for hole in holes] == [[(10, 10), (10, 12), (12, 10), (12, 12)]]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda m: m.path((1, 1), (900, 1)), ValueError, "outside the map"),
        (lambda m: m.path((1, 1), "home"), TypeError, "two numbers"),
        (lambda m: m.path((1, 1), (2, 2), gait="swim"), ValueError, "no gait"),
        (lambda m: m.wall((3, 3), [2]), TypeError, "a ramp, a choke or a base"),
        (lambda m: m.wall(m.chokes()[0], [2.5]), ValueError, "whole number of cells"),
        (lambda m: m.set_threats([(1, 2, 3)]), ValueError, "four numbers"),
        (lambda m: m.set_threats([(1, 2, 3, -1)]), ValueError, "weight"),
        (lambda m: StrategyMap(m.ground(), cliff=2), TypeError, "no option"),
    ],
)
def test_bad_input_is_named(walkable, call, error, message):
    with pytest.raises(error, match=message):
        call(StrategyMap(walkable))
