"""The sample house in cells and in positions, and what the release stored."""

import pickle
from pathlib import Path

import defilade
import numpy as np
import pytest

pytestmark = pytest.mark.filterwarnings("ignore:.*seeder")
HOUSE = Path(__file__).parents[3] / "samples/house.obj"
HALL, BEDROOM = (55, 55), (55, 55, 1)


@pytest.fixture(scope="module")
def house():
    return defilade.read_level(HOUSE)


def test_arrays_and_cells_carry_the_storey(house):
    assert house.shape == (house.storeys, 90, 130) == house.clearance().shape
    assert list(house.ground_heights()[:2, 55, 55]) == [0, 3]
    assert [house.cell((-1, height, 2)) for height in (0, 3)] == [HALL, BEDROOM]
    regions = defilade.Partition(house)
    assert regions.region_at(BEDROOM) == regions.labels[1, 55, 55] != regions.region_at(HALL)
    assert list(regions.regions_at([[55, 55, 0], BEDROOM])) == list(regions.labels[:2, 55, 55])
    with pytest.raises(ValueError, match="outside"):
        regions.region_at((55, 100))


def test_a_flow_leads_up_the_stairs_as_the_path_does(house):
    routes = defilade.RouteMap(house, radius=0.3)
    path = routes.find(HALL, BEDROOM)
    assert [tuple(path.points[end]) for end in (0, -1)] == [(55, 55, 0), BEDROOM]
    assert routes.distances_from([HALL])[1, 55, 55] == pytest.approx(path.length, abs=0.01)
    steps = routes.flow([BEDROOM])
    x, y, storey = 55, 55, 0
    for _ in path.points[1:]:
        x, y, storey = (int(axis[storey, y, x]) for axis in steps)
    assert (x, y, storey) == BEDROOM


def test_layers_go_back_in_for_one_storey_or_all(house):
    routes = defilade.RouteMap(house)
    upstairs = np.zeros(house.shape, np.float32)
    upstairs[1] = 1
    everywhere = routes.find(HALL, BEDROOM, costs=upstairs[1])
    assert everywhere.cost == pytest.approx(2 * everywhere.length)
    assert everywhere.length < routes.find(HALL, BEDROOM, costs=upstairs).cost < everywhere.cost
    assert np.array_equal(defilade.combine([(upstairs, 1), (upstairs, 1)], "mean"), upstairs)
    influence = defilade.Influence(house)
    influence.set(BEDROOM, 1)
    influence.step(5)
    values = pickle.loads(pickle.dumps(influence)).to_array()
    assert values[1, 55, 56] > 0 == values[0].max()


def test_a_world_answers_for_the_floor_that_is_asked():
    world = defilade.World.open(HOUSE)
    assert world.path((-1, 0, 2), (-1, 3, 2)).length > 20
    assert not world.sees((-1, 0, 2), (-1, 3, 2))
    assert BEDROOM in world.view((-1, 3, 3)) and HALL not in world.view((-1, 3, 3))
    with pytest.raises(ValueError, match="nearest floor"):
        world.cell((-1, 1.8, 2))


def test_pickles_of_the_release_open_whole_and_its_hunt_goes_on():
    """Made by 52ef2b5 from the house with a seeder at (0, 0, 7), with what it answered next."""
    stored = (Path(__file__).parent / "data/release-52ef2b5.pickle").read_bytes()
    analysis, hunt, labels, order = pickle.loads(stored)
    assert analysis.terrain.cell_size == 0.5
    assert analysis.partition().labels.tolist() == labels

    rebaked = defilade.read_level(HOUSE, cell_size=0.5, seeders=[(0, 0, 7)])
    resumed = defilade.Hunt(defilade.RouteMap(rebaked), defilade.Sight(rebaked))
    resumed.__setstate__(hunt.__getstate__())
    assert rebaked.storeys > 1
    for own in hunt, resumed:
        assert own.tick(0.1, [((24, 32), 0)], (33, 10)) == [order]
