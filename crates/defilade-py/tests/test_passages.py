"""Links, areas, doors and seekers."""

import math
import pickle
from pathlib import Path

import defilade
import pytest

SAMPLES = Path(__file__).parents[3] / "samples"
WEST, PLATFORM = (-10, 0, 0), (10, 2, -5)


@pytest.fixture
def fort():
    return defilade.World.open(SAMPLES / "fort.toml")


def test_a_route_tells_what_its_filter_lets_it_pass(fort):
    assert fort.path(WEST, PLATFORM, 0.3) is None
    guard = pickle.loads(pickle.dumps(defilade.Filter(opens_doors=True, areas={"mud": 1})))
    route = fort.path(WEST, PLATFORM, 0.3, filter=guard)
    assert [(each.type, each.name) for each in route.passages] == [
        ("area", "mud"),
        ("door", "gate"),
        ("link", "ladder"),
        ("link", "jump"),
    ]
    ladder = route.passages[2]
    assert (ladder.tag, tuple(route.positions[ladder.leg + 1])) == (7, ladder.end)
    dog = defilade.Filter(crouch=True, links={"ladder": math.inf})
    assert fort.path(WEST, PLATFORM, 0.3, filter=dog) is None
    assert fort.area_at((-6, 0, 0)) == "mud"
    with pytest.warns(UserWarning, match="no area"):
        fort.path(WEST, PLATFORM, filter=defilade.Filter(areas={"lava": 2}))
    with pytest.raises(ValueError, match="no kind of link"):
        defilade.Filter(links={"rope": 2})


def test_keywords_mark_a_level():
    with pytest.warns(UserWarning, match="seeder"):
        world = defilade.World.open(
            SAMPLES / "fort.obj", drop=2.5, costs={"mud": 2}, doors={"gate": "locked"}
        )
    assert {link.kind for link in world.links()} == {"drop"}
    assert [(door.name, door.state) for door in world.doors()] == [("gate", "locked")]


def test_an_agent_opens_a_door_and_a_pickle_keeps_that(fort):
    crowd = defilade.Crowd(fort)
    agent = crowd.add((-3, 0, 0), filter=defilade.Filter(keys=[0]))
    crowd.go_to(agent, (3, 0, 0))
    crowd.step(5)
    assert (crowd.agent(agent).state, crowd.agent(agent).door) == ("waiting", 0)
    assert crowd.open_doors() == 1
    crowd = pickle.loads(pickle.dumps(crowd))
    crowd.step(5)
    assert crowd.agent(agent).state == "arrived"
    assert crowd.world.sees((-3, 0, 0), (3, 0, 0))


def test_seekers_find_a_noise(fort):
    fort.set_door(0, "open")
    crowd = defilade.Crowd(fort)
    seekers = defilade.Seekers(crowd, [crowd.add(WEST)], target_speed=0.1)
    thief = (2, 0, -6)
    seekers.hear(thief, 1)
    seekers = pickle.loads(pickle.dumps(seekers))
    states = []
    for _ in range(150):
        states.append(seekers.tick(0.1, thief))
        seekers.crowd.step(0.1)
    assert (states[0], states[-1]) == ("seek", "run")
