"""`defilade.sc2` on the game's own states, beside python-sc2 and SciPy's floods."""

import asyncio
import functools
import pickle
import re
import subprocess
import sys
from pathlib import Path

import defilade
import numpy as np
import pytest

ROOT = Path(__file__).parents[3]
SHARED = ROOT.parent / "shared"
STATES = sorted((SHARED / "data/sc2/states").glob("*.xz"))
NO_STATES = pytest.param(None, marks=pytest.mark.skip(reason="the game's states are in ../shared"))


def load(state):
    pytest.importorskip("sc2")
    sys.path.append(str(SHARED / "tools"))
    from sc2_state import load

    return load(state)


@functools.cache
def opened(state):
    bot = load(state)
    return bot, defilade.sc2.Map(bot)


@pytest.fixture(params=STATES or [NO_STATES], ids=lambda state: state and state.stem)
def game(request):
    return opened(request.param)


@pytest.fixture
def fresh():
    """A state that a test may change, with rocks on a ramp."""
    for state in STATES:
        game_map = opened(state)[1]
        if any(game_map.blockage(ramp).is_closed for ramp in game_map.ramps):
            bot = load(state)
            return bot, defilade.sc2.Map(bot)
    pytest.skip("the game's states are in ../shared")


def unit(bot, name, position, tag, radius=0.5, alliance=4, **fields):
    from s2clientprotocol import raw_pb2
    from sc2.ids.unit_typeid import UnitTypeId
    from sc2.unit import Unit

    fields = {"build_progress": 1, "display_type": 1, **fields}
    kind = UnitTypeId[name].value
    proto = raw_pb2.Unit(unit_type=kind, tag=tag, radius=radius, alliance=alliance, **fields)
    proto.pos.x, proto.pos.y = position
    return Unit(proto, bot)


def flood(free, position, corners=False):
    from scipy import ndimage

    labels, _ = ndimage.label(free, np.ones((3, 3)) if corners else None)
    return labels == labels[int(position[1]), int(position[0])]


def under(position, size):
    left, bottom = (round(middle - size / 2) for middle in position)
    return np.s_[bottom : bottom + size, left : left + size]


def built_on(free, wall, buildable):
    free = free.copy()
    for position, size in wall:
        assert buildable[under(position, size)].all() and free[under(position, size)].all()
        free[under(position, size)] = False
    return free


def at(mask, position):
    return mask[int(position[1]), int(position[0])]


def test_it_is_imported_without_python_sc2():
    code = "import sys, defilade; defilade.sc2.Map; assert 'sc2' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
    with pytest.raises(TypeError, match="on_start"):
        defilade.sc2.Map(object())


def test_the_expansions_and_the_main_ramp_are_those_of_python_sc2(game):
    bot, game_map = game
    assert set(game_map.expansions) == set(map(tuple, bot.expansion_locations_list))
    assert game_map.main.position == tuple(bot.start_location)
    assert bot.main_base_ramp.top_center.distance_to_point2(game_map.main_ramp.top) < 1


def test_both_players_get_the_same_order_of_expansions(game):
    own, enemy = ([next.distance for next in start.expansions[:3]] for start in game[1].starts)
    assert own == pytest.approx(enemy, rel=0.08)


@pytest.mark.parametrize("radius", [0.375, 0.625, 1.0])
def test_a_unit_gets_across_and_keeps_to_the_ground(game, radius):
    bot, game_map = game
    trip = game_map.path(bot.start_location, bot.enemy_start_locations[0], radius)
    assert 2.5 < bot.start_location.distance_to_point2(trip.positions[0]) < 6
    assert tuple(trip.positions[-1]) == tuple(bot.enemy_start_locations[0])
    grids = bot.game_info.pathing_grid.data_numpy | bot.game_info.placement_grid.data_numpy
    xs, ys = np.linspace(trip.positions[:-1], trip.positions[1:], 200).reshape(-1, 2).T
    assert grids[ys.astype(int), xs.astype(int)].all()
    for x, y in (field.position for field in bot.mineral_field):
        assert not np.any((abs(xs - x) < 1) & (abs(ys - y) < 0.5))


def test_two_depots_and_a_barracks_seal_the_main_ramp(game):
    bot, game_map = game
    buildable = bot.game_info.placement_grid.data_numpy != 0
    ground = buildable | (bot.game_info.pathing_grid.data_numpy != 0)
    wall = game_map.wall(game_map.main_ramp, sizes=[2, 2, 3])
    ramp = bot.main_base_ramp
    assert {building.position for building in wall} == {
        *map(tuple, ramp.corner_depots),
        tuple(ramp.barracks_in_middle),
    }
    near = np.zeros_like(ground)
    near[under(np.rint(game_map.main_ramp.top), 20)] = True
    reached = flood(built_on(ground, wall, buildable) & near, game_map.main_ramp.bottom)
    heights = bot.game_info.terrain_height.data_numpy
    assert not (reached & buildable & (heights == at(heights, bot.start_location))).any()


def test_the_wall_of_a_natural_protects_it_but_for_one_cell(game):
    bot, game_map = game
    for own, enemy in game_map.starts, game_map.starts[::-1]:
        wall = game_map.wall(own.natural, [3, 3, 3, 2], gap=1)
        free = built_on(game_map.walkable(), wall, bot.game_info.placement_grid.data_numpy)
        free[under(bot.start_location, 5)] = True
        assert at(flood(free, enemy.position), own.natural.position)
        free[under(wall.gap, 1)] = False
        assert not at(flood(free, enemy.position), own.natural.position)


def test_no_large_unit_passes_a_door_of_one_cell(game):
    game_map = pickle.loads(pickle.dumps(game[1]))
    for tag, building in enumerate(game_map.wall(game_map.natural, [3, 3, 3, 2], gap=1)):
        game_map.set_blocker(tag, defilade.strategy.Blocker(game_map.footprint(*building)))
    ends = game_map.enemy_starts[0].position, game_map.natural
    assert [bool(game_map.path(*ends, radius)) for radius in (0.5, 0.75, 1)] == [True, False, False]


def test_sight_agrees_with_what_the_game_shows(game):
    bot, game_map = game
    units = [*bot.townhalls, *bot.workers]
    seen = np.any([game_map.view(own, own.sight_range) for own in units], axis=0)
    shown = bot.state.visibility.data_numpy == 2
    # The game adds up to a unit's radius to its range.
    assert seen.sum() > 300 and (seen & shown).sum() >= 0.98 * seen.sum()
    ramp = game_map.main_ramp
    above, below = (
        np.add(end, np.subtract(end, other) / 2)
        for end, other in [(ramp.top, ramp.bottom), (ramp.bottom, ramp.top)]
    )
    assert game_map.sees(above, below, 11) and not game_map.sees(below, above, 11)


def test_a_ramp_opens_when_its_rocks_are_destroyed(fresh):
    bot, game_map = fresh
    ramp = next(ramp for ramp in game_map.ramps if game_map.blockage(ramp).is_closed)
    tags = game_map.blockage(ramp).blockers
    ends = [
        np.add(end, np.subtract(end, other))
        for end, other in [(ramp.top, ramp.bottom), (ramp.bottom, ramp.top)]
    ]
    detour = game_map.path(*ends, 0.625)
    bot.destructables = bot.destructables.tags_not_in(tags)
    game_map.update(bot)
    assert game_map.blockage(ramp) == (False, [])
    assert not any(set(tags) & set(choke.blockers) for choke in game_map.chokes())
    assert game_map.path(*ends, 0.625).length < 20 and (detour is None or detour.length > 30)


def test_paths_follow_a_wall_that_is_built_lowered_and_lost(fresh):
    bot, game_map = fresh
    kinds = {2: ("SUPPLYDEPOT", 1.25), 3: ("BARRACKS", 1.8125)}
    for tag, (position, size) in enumerate(game_map.wall(game_map.main_ramp, [2, 2, 3])):
        bot.structures.append(unit(bot, kinds[size][0], position, tag, kinds[size][1], alliance=1))

    def is_open():
        game_map.update(bot)
        return game_map.path(bot.start_location, bot.enemy_start_locations[0], 0.375) is not None

    assert not is_open() and game_map.blockage(game_map.main_ramp) == (True, [0, 1, 2])
    depot = bot.structures[1]
    bot.structures[1] = unit(bot, "SUPPLYDEPOTLOWERED", depot.position, depot.tag, 1.25, alliance=1)
    assert is_open() and not at(game_map.buildable(), depot.position)
    del bot.structures[2]
    assert is_open() and game_map.wall(game_map.main_ramp, iter([3]))[0].size == 3 and is_open()
    del bot.structures[1]
    assert is_open() and at(game_map.buildable(), depot.position)


def test_enemies_threaten_what_they_can_shoot_and_a_pickle_keeps_it_all(fresh):
    bot, game_map = fresh
    x, y = place = game_map.natural.position
    bot.enemy_units.append(unit(bot, "SIEGETANKSIEGED", place, 1, 0.875))
    bot.enemy_structures.append(unit(bot, "MISSILETURRET", (x + 0.5, y + 0.5), 2, 1.125))
    bot.destructables.clear()
    game_map.update(bot)
    for copy in game_map, pickle.loads(pickle.dumps(game_map)):
        on_ground = [copy.threat_at((x + far, y)) for far in (3, 14, 15)]
        assert on_ground == [pytest.approx(bot.enemy_units[0].ground_dps)] * 2 + [0]
        assert [copy.threat_at((x + far, y), "fly") > 0 for far in (9, 10)] == [True, False]
        assert copy.threat_at(copy.nearest_safe(place, 0.375)) == 0
        assert (copy.walkable() == game_map.walkable()).all()
    bot.enemy_units.clear()
    game_map.update(bot, air_threats=[(x + 20, y, 1, 7)])
    assert not game_map.threats().any() and game_map.threat_at((x + 20, y), "fly") == 7


def test_the_guide_runs(fresh, tmp_path, monkeypatch, capsys):
    bot, _ = fresh
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "guide"}
    exec(
        "\n".join(
            re.findall(
                r"```python\n(.*?)```", (ROOT / "docs/guides/bot-author.md").read_text(), re.DOTALL
            )
        ),
        names,
    )
    bot.__class__ = names["Scouting"]
    asyncio.run(bot.on_start())
    asyncio.run(bot.on_step(0))
    assert "build a 3 at (" in capsys.readouterr().out and bot.actions
    assert (tmp_path / "map.svg").read_text().startswith("<svg")
