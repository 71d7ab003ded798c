"""The world, asked in positions."""

import pickle
from pathlib import Path

import defilade
import numpy as np
import pytest

YARD = Path(__file__).parents[3] / "samples/yard.toml"
WEST, EAST = (5.25, 10.5), (60.5, 10.75)


def test_a_path_runs_from_position_to_position(terrain):
    world = defilade.World(terrain)
    route = world.path(WEST, np.array(EAST), radius=0.3)
    assert route.positions[[0, -1]].tolist() == [list(WEST), list(EAST)]
    assert route.length == pytest.approx(np.hypot(*np.diff(route.positions, axis=0).T).sum())
    assert world.path(WEST, EAST, radius=1.2) is None
    assert not world.path(WEST, EAST, radius=1.2, closest=True).reached
    with pytest.raises(ValueError, match="outside the level; the nearest floor is at 69.5,10.5"):
        world.path(WEST, (90, 10.5))
    with pytest.raises(TypeError, match="two or three numbers"):
        world.path(WEST, (1,))


def test_regions_and_chokes_follow_an_obstacle(terrain):
    world = defilade.World(terrain)
    [door] = world.chokes()
    assert (door.width, door.position[0]) == (2, 40.5)
    assert world.chokes_between(WEST, EAST) == [door] == [world.choke_at(door.position)]
    assert door.regions == (world.region_at(WEST).id, world.region_at(EAST).id)

    snapshot = world.copy()
    crate = world.add_obstacle((40.5, 3), (1, 2))
    assert world.path(WEST, EAST) is None and snapshot.path(WEST, EAST)
    assert world.take_changes().chokes.went == [door.id]
    world.move_obstacle(crate, (20, 10), angle=30)
    assert world.path(WEST, EAST) and not world.sees(WEST, (30, 10))
    world.remove_obstacle(crate)
    assert np.array_equal(world.terrain().free_cells(), terrain.free_cells())


def test_cover_and_queries_answer_in_three_coordinates():
    world = defilade.World.open(YARD)
    guard, thief = (-12, 0), (12, -3)
    cover = world.take_cover(thief, [guard], radius=0.4)
    assert len(cover) == 3 and not world.sees(guard, cover, target_height=0.9)
    assert world.query("take-cover", {"self": [thief], "threats": [guard]}, 0.4)[0] == cover
    assert world.cell(cover) not in world.view(guard, target_height=0.9)
    assert world.path(thief, world.random_reachable(thief, 7, range=5)).length < 6


def test_a_pickle_keeps_obstacles_handles_and_options(terrain):
    world = defilade.World(terrain)
    world.set_region_options(merge_ratio=0)
    gone = world.add_disc((10, 10), 2)
    fence = world.add_polygon((20, 10), [(0, -5), (1, 5), (-1, 5)], angle=20, height=1)
    world.add_obstacle((50, 10), (2, 1, 3))
    world.remove_obstacle(gone)
    copy = pickle.loads(pickle.dumps(world))
    assert copy.terrain().to_bytes() == world.terrain().to_bytes() and len(copy.regions()) == 1
    copy.remove_obstacle(fence)
    assert copy.terrain().free_cells()[10, 20]
    assert copy.add_disc((9, 9), 1) == world.add_disc((9, 9), 1)


def test_links_join_positions(terrain):
    world = defilade.World(terrain)
    world.set_links([(WEST, EAST, 2.0, False)])
    assert world.path(WEST, EAST).length < 4 < world.path(EAST, WEST).length
    with pytest.raises(ValueError, match="outside the level"):
        world.set_links([(WEST, (-12, 0), 1.0, False)])


@pytest.mark.filterwarnings("ignore:there is no seeder")
def test_rays_and_shots_go_by_the_triangles():
    world = defilade.World.open(YARD.with_name("house.obj"))
    hit = world.cast((-1, 1, 2), (-1, 9, 2))
    assert (hit.object, hit.obstacle, hit.normal) == ("upper_floor", None, (0, -1, 0))
    assert hit.point == pytest.approx((-1, 1 + hit.distance, 2))
    assert world.cast((-1, 20, 2), (5, 20, 2)) is None

    crate = world.add_obstacle((0, 0, 7), (0.5, 3), height=1.2)
    copy = pickle.loads(pickle.dumps(world))
    assert copy.cast((-3, 1, 7), (3, 1, 7)).obstacle == crate
    assert copy.shots((1, 0, 7), (-3, 0, 7)).rise
    copy.remove_obstacle(crate)
    assert copy.cast((-3, 1, 7), (3, 1, 7)) is None


@pytest.mark.filterwarnings("ignore:there is no seeder")
def test_roles_and_options_say_what_blocks_sight():
    house, ray = YARD.with_name("house.obj"), [(-1, 1, 2), (-1, 4, 2)]
    assert defilade.World.open(house, see_through=["upper_floor"]).is_clear(*ray)
    world = defilade.World.open(house, walk_through=["upper_floor"], blocks_sight=["upper_floor"])
    assert not world.is_clear(*ray)
    world.set_sight_options(ignore_bushes=True)
    assert world.is_clear(*ray)


def test_the_readers_name_keywords_and_not_flags():
    with pytest.warns(UserWarning, match="; seeders=X,Y"):
        defilade.World.open(YARD.with_suffix(".obj"))
    with pytest.raises(ValueError, match=r'"a--b"; give collision= a number'):
        defilade.World.from_bytes(b"0,1\n1,0", "grid.csv", collision=["a--b"])
