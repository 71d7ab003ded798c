//! A crowd as a game drives it: goals, edits, links, its own physics, and rollback.

use crate::{
    crowd_trial::{Trial, Trip},
    *,
};

const TICK: f32 = 1.0 / 30.0;

fn walk(crowd: &mut Crowd, world: &World, seconds: f32) {
    (0..(seconds / TICK) as u32).for_each(|_| crowd.step(world, TICK).unwrap());
}

fn one_trip(world: &World, start: [f64; 2], goal: [f64; 2]) -> (Crowd, AgentId) {
    (Trial::new(world, 3.5).crowd(&[[start.into(), goal.into()]]), AgentId(0))
}

#[track_caller]
fn assert_at(crowd: &Crowd, world: &World, id: AgentId, goal: [f64; 2], metres: f64) {
    let agent = crowd.agent(world, id).unwrap();
    let distance = Trial::new(world, 1.0).distance(agent.position, goal.into());
    assert!(agent.state == AgentState::Arrived && distance <= metres, "{agent:?}");
}

fn busy_rooms(world: &World, count: usize) -> (Trial<'_>, Vec<Trip>) {
    let trial = Trial::new(world, 3.5);
    let trips = trial.random_trips([5.5, 5.5], count, 2);
    (trial, trips)
}

#[test]
fn a_lone_agent_takes_the_time_of_its_route_and_keeps_to_its_acceleration() {
    let world = rooms();
    let (mut crowd, id) = one_trip(&world, [2.3, 2.7], [58.1, 3.2]);
    let mut before = [0.0; 2];
    let mut seconds = 0.0;
    while crowd.agent(&world, id).unwrap().state != AgentState::Arrived {
        crowd.step(&world, TICK).unwrap();
        seconds += f64::from(TICK);
        let velocity = crowd.agent(&world, id).unwrap().velocity;
        let gain = libm::hypot(velocity[0], velocity[1]) - libm::hypot(before[0], before[1]);
        assert!(gain <= 10.01 * f64::from(TICK) && seconds < 60.0);
        before = [velocity[0], velocity[1]];
    }
    let shortest = libm::hypot(17.7, 6.6) + 22.0 + libm::hypot(16.1, 6.1);
    assert!((0.0..1.0).contains(&(seconds - shortest / 3.5)), "{seconds}");
    walk(&mut crowd, &world, 0.5);
    assert_at(&crowd, &world, id, [58.1, 3.2], 0.05);
}

#[test]
fn a_goal_at_a_wall_is_reached_as_nearly_as_the_body_allows() {
    let world = rooms();
    let (mut crowd, id) = one_trip(&world, [5.5, 5.5], [19.95, 0.05]);
    walk(&mut crowd, &world, 7.0);
    assert_at(&crowd, &world, id, [19.7, 0.3], 0.05);
}

#[test]
fn an_agent_has_no_way_while_a_door_is_blocked_and_then_goes_on() {
    let mut world = rooms();
    let (mut crowd, id) = one_trip(&world, [2.5, 2.5], [58.5, 3.5]);
    walk(&mut crowd, &world, 1.0);
    let wagon = world.add_obstacle(Obstacle::cuboid([41.5, 10.0], [0.8, 1.8])).unwrap();
    walk(&mut crowd, &world, 0.5);
    assert_eq!(crowd.agent(&world, id).unwrap().state, AgentState::NoWay);
    world.remove_obstacle(wagon).unwrap();
    walk(&mut crowd, &world, 20.0);
    assert_at(&crowd, &world, id, [58.5, 3.5], 0.05);
}

#[test]
fn agents_go_round_a_new_obstacle_and_leave_one_that_lands_on_them() {
    let mut world = open(30, 12);
    let trips = [[2.5, 6.0], [14.5, 5.5], [15.5, 6.5]]
        .map(|start| [start.into(), [27.5, start[1] * 3.0 - 12.0].into()]);
    let mut crowd = Trial::new(&world, 1.4).crowd(&trips);
    walk(&mut crowd, &world, 0.2);
    world.add_obstacle(Obstacle::cuboid([15.0, 6.0], [4.0, 6.0])).unwrap();
    let verdict = Trial::new(&world, 1.4).watch(&mut crowd, &trips, 30.0);
    assert!(verdict.is_settled(), "{verdict:?}");
}

#[test]
fn a_flow_takes_each_agent_to_its_nearest_goal_and_they_stand_round_it() {
    let world = rooms();
    let (trial, trips) = busy_rooms(&world, 120);
    let mut crowd = trial.crowd(&trips);
    let goals = [[6.5, 10.0], [55.5, 10.0]];
    let flow = crowd.add_flow(&world, &goals.map(Position::from)).unwrap();
    (0..120).for_each(|id| crowd.join_flow(&world, AgentId(id), flow).unwrap());
    walk(&mut crowd, &world, 40.0);
    let agents = Vec::from_iter(crowd.agents(&world));
    for (agent, [start, _]) in agents.iter().zip(&trips) {
        assert_at(&crowd, &world, agent.id, goals[usize::from(start[0] > 31.0)], 6.0);
    }
    assert!(trial.overlap(&agents) < 0.2);
    walk(&mut crowd, &world, 5.0);
    assert_eq!(agents, Vec::from_iter(crowd.agents(&world)), "they stand quite still");

    crowd.set_flow(&world, flow, &[[31.0, 10.0].into()]).unwrap();
    walk(&mut crowd, &world, 60.0);
    (0..120).for_each(|id| assert_at(&crowd, &world, AgentId(id), [31.0, 10.0], 7.0));
}

#[test]
fn followers_keep_up_with_their_target_and_stop_when_it_is_removed() {
    let world = rooms();
    let (mut crowd, leader) = one_trip(&world, [10.5, 2.5], [58.5, 3.5]);
    let followers = [2.5, 4.5, 6.5]
        .map(|y| crowd.add(&world, [2.5, y], &AgentOptions::default().with_speed(4.0)).unwrap());
    followers.iter().for_each(|&id| crowd.follow(&world, id, leader).unwrap());
    walk(&mut crowd, &world, 22.0);
    assert_at(&crowd, &world, leader, [58.5, 3.5], 0.2);
    followers.iter().for_each(|&id| assert_at(&crowd, &world, id, [58.5, 3.5], 2.5));
    crowd.remove(leader).unwrap();
    walk(&mut crowd, &world, 1.0);
    assert_eq!(crowd.agents(&world).filter(|agent| agent.state == AgentState::Arrived).count(), 3);
    assert_eq!(crowd.stop(&world, leader).unwrap_err().to_string(), "the crowd has no agent 0");
}

#[test]
fn a_goal_that_is_given_anew_in_every_frame_is_caught() {
    let world = rooms();
    let (mut crowd, id) = one_trip(&world, [2.5, 2.5], [30.0, 3.0]);
    for tick in 0..450 {
        crowd.go_to(&world, id, [30.0, 3.0 + f64::from(tick.min(400)) / 40.0]).unwrap();
        crowd.step(&world, TICK).unwrap();
    }
    assert_at(&crowd, &world, id, [30.0, 13.0], 0.1);
}

#[test]
fn a_game_can_move_the_bodies_itself_and_shove_them() {
    let world = rooms();
    let (mut crowd, id) = one_trip(&world, [2.5, 2.5], [58.5, 3.5]);
    let mut body = [2.5, 2.5];
    for tick in 0..1800 {
        crowd.step(&world, TICK).unwrap();
        let velocity = crowd.agent(&world, id).unwrap().velocity;
        body = [0, 1].map(|axis| body[axis] + 0.8 * velocity[axis] * f64::from(TICK));
        // Thrown back behind a wall: once on the way, and once after it has arrived.
        body = if tick == 300 || tick == 1000 { [18.5, 18.5] } else { body };
        crowd.set_position(&world, id, body).unwrap();
    }
    assert_at(&crowd, &world, id, [58.5, 3.5], 0.1);
}

#[test]
fn agents_that_are_added_on_one_place_part() {
    let world = rooms();
    let mut crowd = Crowd::default();
    (0..12).for_each(|_| _ = crowd.add(&world, [19.5, 3.5], &AgentOptions::default()).unwrap());
    walk(&mut crowd, &world, 5.0);
    let agents = Vec::from_iter(crowd.agents(&world));
    assert!(
        Trial::new(&world, 1.0).overlap(&agents) < 0.2
            && agents.iter().all(|agent| agent.position[0] < 19.73),
        "{agents:?}"
    );
}

#[test]
fn two_crowds_share_a_ladder() {
    let mut world = drawn(&"........#........ ".repeat(8));
    let mut options = world.options().clone();
    options.traffic.links = vec![Link::two_way(Cell::new(7, 3), Cell::new(9, 3), 3.0)];
    world.set_options(&options).unwrap();
    let ends = |number: i32| {
        [[1.5, 0.5 + f64::from(number)], [15.5, 0.5 + f64::from(number)]].map(Position::from)
    };
    let trips =
        Vec::from_iter((0..8).map(ends).flat_map(|[left, right]| [[left, right], [right, left]]));
    let verdict = Trial::new(&world, 1.4).run(&trips, 90.0);
    assert!(verdict.is_settled(), "{verdict:?}");

    let (mut crowd, id) = one_trip(&world, [7.5, 3.5], [12.5, 3.5]);
    walk(&mut crowd, &world, 0.45);
    let agent = crowd.agent(&world, id).unwrap();
    assert!(
        agent.state == AgentState::OnLink && (8.3..8.7).contains(&agent.position[0]),
        "{agent:?}"
    );
}

#[test]
fn no_more_routes_are_searched_in_a_tick_than_the_budget_allows() {
    let world = open(40, 40);
    let mut crowd = Crowd::new(&CrowdOptions::default().with_searches(3)).unwrap();
    for y in (0..10).map(|row| 2.0 + 3.0 * f64::from(row)) {
        let agent = crowd.add(&world, [2.0, y], &AgentOptions::default()).unwrap();
        crowd.go_to(&world, agent, [38.0, y]).unwrap();
    }
    let moving = [(); 4].map(|()| {
        crowd.step(&world, TICK).unwrap();
        crowd.agents(&world).filter(|agent| agent.state == AgentState::Moving).count()
    });
    assert_eq!(moving, [3, 6, 9, 10]);
}

#[test]
fn a_clone_a_save_and_any_thread_count_go_on_alike() {
    let world = rooms();
    let (trial, trips) = busy_rooms(&world, 600);
    let mut crowd = trial.crowd(&trips);
    let flow = crowd.add_flow(&world, &[[30.0, 4.0].into()]).unwrap();
    (0..50).for_each(|id| crowd.join_flow(&world, AgentId(id), flow).unwrap());
    walk(&mut crowd, &world, 5.0);
    let saved = serde_json::to_string(&crowd).unwrap();
    let crowds = [(crowd.clone(), 2), (serde_json::from_str(&saved).unwrap(), 3), (crowd, 1)];
    let [cloned, loaded, original] = crowds.map(|(mut crowd, threads)| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| walk(&mut crowd, &world, 10.0));
        serde_json::to_string(&crowd).unwrap()
    });
    assert!(original != saved && cloned == original && loaded == original);

    let damaged = saved.replacen("\"next\":", "\"next\":9999", 1);
    assert!(serde_json::from_str::<Crowd>(&damaged).unwrap_err().to_string().contains("damaged"));
}

#[test]
fn a_warm_tick_allocates_nothing() {
    let world = rooms();
    let (trial, trips) = busy_rooms(&world, 200);
    let mut crowd = trial.crowd(&trips);
    walk(&mut crowd, &world, 10.0);
    assert_eq!(allocation_counter::measure(|| walk(&mut crowd, &world, 10.0)).count_total, 0);
}

#[test]
fn a_crowd_refuses_another_level() {
    let (mut crowd, _) = one_trip(&rooms(), [2.5, 2.5], [58.5, 3.5]);
    assert!(crowd.step(&open(5, 5), TICK).unwrap_err().to_string().contains("another level"));
    assert!(crowd.step(&rooms(), f32::NAN).is_err());
}

#[test]
fn many_followers_settle_round_their_target() {
    let world = drawn(&format!(
        "{}{}",
        ".......#....... ".repeat(3),
        "............... .......#....... .......#....... .......#......."
    ));
    let trial = Trial::new(&world, 3.5);
    let mut crowd = trial.crowd(&trial.random_trips([1.5, 1.5], 30, 1));
    (1..30).for_each(|id| crowd.follow(&world, AgentId(id), AgentId(0)).unwrap());
    walk(&mut crowd, &world, 60.0);
    let agents = Vec::from_iter(crowd.agents(&world));
    walk(&mut crowd, &world, 5.0);
    assert!(
        agents.iter().all(|agent| agent.state == AgentState::Arrived)
            && agents == Vec::from_iter(crowd.agents(&world))
    );
}

#[test]
fn an_agent_that_an_obstacle_sweeps_along_keeps_to_its_speed() {
    let mut world = open(30, 30);
    let mut crowd = Crowd::default();
    let id = crowd.add(&world, [15.0, 17.0], &AgentOptions::default()).unwrap();
    let arm = world.add_obstacle(Obstacle::cuboid([15.0, 15.0], [12.0, 2.0])).unwrap();
    let mut before = crowd.agent(&world, id).unwrap().position;
    let mut furthest = 0.0_f64;
    for tick in 0..200 {
        world.move_obstacle(arm, [15.0, 15.0], 6.0 * f64::from(tick)).unwrap();
        crowd.step(&world, TICK).unwrap();
        let now = crowd.agent(&world, id).unwrap().position;
        furthest = furthest
            .max(Trial::new(&world, 3.5).distance(std::mem::replace(&mut before, now), now));
    }
    assert!((3.0..3.51).contains(&(furthest / f64::from(TICK))), "{furthest}");
}
