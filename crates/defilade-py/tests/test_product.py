"""Each part of the product, from Python."""

import pickle
import subprocess
import sys
import threading
from pathlib import Path

import defilade
import numpy as np
import pytest

CRATE = Path(__file__).parent.parent


def again(thing):
    return pickle.loads(pickle.dumps(thing))


def test_meshes_and_files_are_baked():
    ground = [[0, 0, 0], [0, 0, 4], [8, 0, 4], [8, 0, 0]]
    wall = [[5.5, 0, 0], [5.5, 3, 0], [5.5, 3, 4], [5.5, 0, 4]]
    quad = [[0, 1, 2], [0, 2, 3]]
    meshes = [(ground, quad, "walk-on"), (wall, quad, "obstacle")]
    terrain = again(defilade.bake(meshes, cell_size=1, seeders=[(1, 1)]))
    assert terrain.blocked_by()[0].tolist() == [0, 0, 0, 0, 0, 1, 4, 4]
    assert terrain.cell(terrain.position((6, 2))) == (6, 2)
    with pytest.warns(UserWarning, match="no seeder"):
        yard = defilade.read_level(CRATE / "../../samples/yard.obj", obstacle=["fence"])
    assert yard.cell_size == pytest.approx(0.2)


def test_sight_agrees_with_itself(terrain):
    sight, reused = again(defilade.Sight(terrain)), defilade.View()
    view = sight.view((35, 3), out=reused)
    seen, (ys, xs) = view.to_array(), np.nonzero(terrain.free_cells())
    pairs = np.column_stack([np.full_like(xs, 35), np.full_like(ys, 3), xs, ys])
    assert view is reused and np.array_equal(sight.sees_each(pairs), seen[ys, xs])
    assert len(view) == len(view.cells()) == sight.exposure()[3, 35]
    assert (50, 3) in view and sight.sees((35, 3), (50, 3)) and not sight.sees((35, 3), (50, 15))
    assert sight.defilade(view)[15, 50] and set(np.unique(sight.peek(view))) == {0, 0.5, 1}
    assert sight.cover([(35, 3)])[15, 41] == 2 and sight.cover_spots()
    assert sight.cast((30, 10.5, 1), (50, 10.5, 1)).cell == (40, 10)
    assert (sight.light([((38, 15), 9)])[15, [39, 41]] > 0).tolist() == [True, False]


def test_routes_agree_with_fields_and_follow_an_edit(terrain):
    routes, ends = defilade.RouteMap(terrain), terrain.start_points
    path, roadmap = routes.find(*ends), defilade.Roadmap(routes)
    assert path.points[[0, -1]].tolist() == [[5, 10], [60, 10]]
    lengths = [routes.distances_from(ends[:1])[10, 60], routes.find_each([[5, 10, 60, 10]])[0]]
    assert [*lengths, routes.distance(*ends)] == pytest.approx([path.length] * 3, rel=1e-4)
    assert [next_cell[2, 41] for next_cell in routes.flow([(30, 2)])] == [40, 2]
    assert again(roadmap).find(*ends).length < 1.2 * path.length
    assert len(defilade.Roadmap(routes, classic={"nodes": 30, "extra_nodes": 0}).nodes()) == 30
    assert roadmap.edges().max() == len(roadmap.nodes()) - 1

    closed = terrain.edited((40, 2), (40, 3), walkable=False)
    routes.update(closed, (40, 2), (40, 3))
    roadmap.update()
    assert [own.find(*ends) for own in (routes, again(routes), roadmap)] == [None] * 3
    changes = defilade.Partition(terrain).changes(defilade.Partition(closed))
    assert (changes.blocked, changes.chokes) == (2, [("removed", 1, None)])


def test_influence_stays_on_its_side_of_a_wall_and_a_zero_vetoes(terrain):
    influence = defilade.Influence(terrain)
    influence.set((39, 15), 1)
    influence.step(5, growth=1)
    spread = again(influence).to_array()
    assert spread[15, 36] > 0 and spread[15, 41] == 0
    team = defilade.RouteMap(terrain).team([((30, 15), 30)])
    assert np.array_equal(defilade.combine([(spread, 1), (team, 2)]) > 0, spread * team > 0)


def test_a_hunt_and_a_hider_go_on_alike_after_a_pickle(terrain):
    routes, sight = defilade.RouteMap(terrain), defilade.Sight(terrain)
    hunt, guard = defilade.Hunt(routes, sight, seed=3), [((30, 2), 0)]
    assert hunt.tick(0.1, guard, (42, 2)) == [("run", (42, 2))]
    orders = [own.tick(0.1, guard, (42, 15)) for own in (again(hunt), hunt)]
    assert orders[0] == orders[1] and orders[0][0].state == "seek" and hunt.occupancy().max() == 1
    hider = defilade.Hider(routes, sight)
    order = hider.tick(0.1, (42, 2), [(30, 2)])
    assert not sight.sees((30, 2), order.goal)
    assert again(hider).tick(0.1, (42, 3), []) == hider.tick(0.1, (42, 3), [])
    points = {"self": [(42, 2)], "threats": [(30, 2)]}
    [best] = defilade.query(routes, sight, "take-cover", points, count=1)
    assert not sight.sees((30, 2), best.cell, target_height=0.9) and best.tests["cover"][0] == 1


def test_an_analysis_pickles_and_draws_itself(terrain):
    analysis = again(defilade.Analysis(terrain, preset="rts"))
    assert [finding.rule for finding in analysis.findings()] == ["busy-choke"]
    assert analysis.traffic().chokes[0] > 0.4 and analysis.watch_posts(1) and analysis.ambushes(1)
    partition = again(analysis.partition())
    assert np.array_equal(partition.labels, defilade.Partition(terrain, preset="rts").labels)
    things = terrain, analysis, defilade.Roadmap(defilade.RouteMap(terrain))
    pictures = {thing._repr_png_() for thing in things}
    assert len(pictures) == 3 and all(picture.startswith(b"\x89PNG") for picture in pictures)


def test_other_threads_run_during_work(terrain):
    sight, go, ran = defilade.Sight(terrain), threading.Event(), []
    threading.Thread(target=lambda: ran.append(go.wait())).start()
    interval = sys.getswitchinterval()
    # Now the other thread runs only if a call lets go of the GIL.
    sys.setswitchinterval(1000)
    try:
        go.set()
        assert any(sight.view((5, 5)) and ran for _ in range(100_000))
    finally:
        sys.setswitchinterval(interval)


def test_a_battlefield_set_is_made_read_checked_and_routed(tmp_path):
    free = np.ones((256, 256), dtype=bool)
    free[:200, 100] = False
    for name, data in defilade.bf1942.generate(free, "Tank").items():
        (tmp_path / name).write_bytes(data)
    read, level = defilade.bf1942.read_search_map(tmp_path / "Tank0Level0Map.raw")
    assert np.array_equal(read, free) and level == 0 and defilade.bf1942.inspect(tmp_path) == []
    route = defilade.bf1942.route(tmp_path, "Tank", (10, 10), (240, 10))
    assert route.failure is None and route.points[:, 1].max() >= 200


@pytest.mark.parametrize(
    ("example", "expected"),
    [
        ("rts_opening", ["behind rocks", "a wall of 2 at", "a wall of 3 at", "has 0 tiles under"]),
        ("many_maps", ["map 7:"]),
    ],
)
def test_the_examples_run(example, expected):
    script = CRATE / f"examples/{example}.py"
    output = subprocess.run([sys.executable, script], check=True, capture_output=True, text=True)
    assert all(part in output.stdout for part in expected), output.stdout


def test_an_edited_terrain_equals_one_made_of_the_same_cells(walkable, terrain):
    edited = terrain.edited((10, 5), (10, 15), walkable=False)
    walkable[5:16, 10] = False
    made = defilade.Terrain(walkable)
    assert np.array_equal(defilade.Sight(edited).exposure(), defilade.Sight(made).exposure())
    opened = edited.edited((10, 5), (10, 15), walkable=True)
    assert np.array_equal(defilade.Sight(opened).exposure(), defilade.Sight(terrain).exposure())


def test_an_edit_keeps_the_reasons_of_the_other_cells():
    with pytest.warns(UserWarning):
        yard = defilade.read_level(CRATE / "../../samples/yard.obj", obstacle=["fence"])
    y, x = map(int, np.argwhere(yard.free_cells()[0])[0])
    changed = yard.edited((x, y), (x, y), walkable=False).blocked_by() != yard.blocked_by()
    assert np.argwhere(changed).tolist() == [[0, y, x]]


def test_two_sizes_for_a_unit_and_nan_as_a_coordinate_are_refused(terrain):
    sight = defilade.Sight(terrain)
    for call in [
        lambda: defilade.RouteMap(terrain, radius=1, footprint=2),
        lambda: terrain.cell((np.nan, 1)),
        lambda: sight.cast((np.nan, 1, 1), (2, 2, 1)),
        lambda: sight.view((1, 1), facing=np.nan, cone=90),
        lambda: sight.sees_each([(np.nan, 1, 2, 2)]),
    ]:
        with pytest.raises((ValueError, TypeError)):
            call()


def test_a_pickle_has_the_links_that_the_map_was_made_with(terrain):
    links = [([39, 19], [41, 19], 1.0, True)]
    routes = defilade.RouteMap(terrain, links=links)
    links[0][0][1] = 0
    links.clear()
    assert again(routes).distance((39, 19), (41, 19)) == 1


def test_an_analysis_takes_links_and_keeps_them(terrain):
    sealed = terrain.edited((40, 2), (40, 3), walkable=False)
    linked = defilade.Analysis(sealed, links=[((39, 19), (41, 19), 1.0, True)])
    assert "unreachable-start" in [found.rule for found in defilade.Analysis(sealed).findings()]
    assert "unreachable-start" not in [found.rule for found in again(linked).findings()]
