"""Crowds from Python."""

import pickle

import defilade
import numpy as np
import pytest

ROOMS = b"......#......\n.............\n......#......"


def crossing():
    world = defilade.World.from_bytes(ROOMS, "rooms.txt")
    crowd = defilade.Crowd(world)
    for start, goal in ((0.5, 1.5), (12.5, 1.5)), ((12.5, 1.5), (0.5, 1.5)):
        crowd.go_to(crowd.add(start, speed=2.0), goal)
    return world, crowd


def test_two_agents_swap_rooms():
    _, crowd = crossing()
    crowd.step(1.0)
    assert np.allclose(np.abs(crowd.velocities()), [[2, 0], [2, 0]], atol=0.2)
    for _ in range(15):
        crowd.step(1.0)
    assert [agent.state for agent in crowd.agents()] == ["arrived"] * 2
    assert np.allclose(crowd.positions(), [[12.5, 1.5], [0.5, 1.5]], atol=0.1)


def test_a_crowd_follows_the_edits_of_its_world():
    world, crowd = crossing()
    crate = world.add_obstacle((6.5, 1.5), (0.8, 0.8))
    crowd.step(1.0)
    assert crowd.agent(0).state == "no-way"
    world.remove_obstacle(crate)
    crowd.step(1.0)
    assert crowd.agent(0).state == "moving"


def test_a_copy_and_a_pickle_go_on_as_the_original_does():
    _, crowd = crossing()
    crowd.step(2.5)
    crowds = [crowd, crowd.copy(), pickle.loads(pickle.dumps(crowd))]
    for each in crowds:
        each.step(3.0)
    assert crowds[0].agents() == crowds[1].agents() == crowds[2].agents()


def test_flows_and_followers():
    world, _ = crossing()
    crowd = defilade.Crowd(world, searches=4)
    assert crowd.positions().shape == (0, 2)
    leader, follower = crowd.add((2.5, 0.5)), crowd.add((0.5, 2.5), radius=0.25)
    crowd.join_flow(leader, crowd.add_flow(np.array([[11.5, 0.5], [12.5, 2.5]])))
    crowd.follow(follower, leader)
    crowd.step(10.0)
    assert crowd.agent(leader).position == pytest.approx((11.5, 0.5), abs=0.1)
    assert np.linalg.norm(np.subtract(*crowd.positions())) < 1.2


def test_bad_calls_name_their_cause():
    _, crowd = crossing()
    with pytest.raises(ValueError, match="no agent 7"):
        crowd.stop(7)
    with pytest.raises(ValueError, match="radius"):
        crowd.set_options(0, radius=-1.0)
    with pytest.raises(TypeError, match="no option"):
        crowd.add((0.5, 0.5), height=2.0)


def test_senses_and_reservations_pickle():
    world, _ = crossing()
    sightings, taken = defilade.Sightings(memory=5), defilade.Reservations()
    guard = [defilade.Observer(0, (0.5, 0.5), facing=0, cone=90)]
    for thief in (4.5, 0.5), (7.5, 0.5):
        sightings.look(world, guard, [defilade.Target(1, thief)], 1.0)
    assert pickle.loads(pickle.dumps(sightings)).of(0) == [(0, 1, False, (4.5, 0.5), 1.0)]

    (heard,) = world.hear((7.5, 0.5), 4.5, [(0.5, 0.5), (5.5, 0.5)])
    assert (heard.listener, heard.comes_from[1]) == (1, 1.5)

    points = {"self": [(9.5, 1.5)], "threats": [(0.5, 1.5)]}
    first = taken.take_cover(world, 1, (9.5, 1.5), points["threats"])
    second = taken.query(world, 2, "take-cover", points)
    assert first != second
    assert pickle.loads(pickle.dumps(taken)).all() == {1: first, 2: second}
