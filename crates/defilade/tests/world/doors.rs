//! Doors, for routes, sight, hearing and agents.

use crate::{
    real_floors::{placed, placings},
    *,
};

const THROUGH_GATE: [[f64; 3]; 2] = [[-3.0, 0.0, 0.0], [3.0, 0.0, 0.0]];
const GATE: DoorId = DoorId(0);

#[test]
fn each_state_lets_through_those_that_it_should() {
    let mut world = fort();
    assert_eq!(Vec::from_iter(world.doors().map(|door| door.name)), ["gate"]);
    let filters = [
        Filter::default(),
        Filter::default().with_opens_doors(true),
        Filter::default().with_key(GATE),
    ];
    let chokes = world.chokes().unwrap().to_vec();
    for (state, passes) in [
        (DoorState::Shut, [false, true, true]),
        (DoorState::Open, [true; 3]),
        (DoorState::Locked, [false, false, true]),
        (DoorState::Open, [true; 3]),
    ] {
        world.set_door(GATE, state).unwrap();
        for (filter, passes) in filters.iter().zip(passes) {
            assert_eq!(
                passages(&world, THROUGH_GATE, soldier(filter.clone())),
                passes.then(|| vec![Passage::Door(GATE)]),
                "{state:?}"
            );
        }
        assert_eq!(world.sees(THROUGH_GATE[0], THROUGH_GATE[1]), Ok(state == DoorState::Open));
        // Else it comes by the culvert.
        let mut heard = Vec::new();
        world.hear(THROUGH_GATE[0], 30.0, &THROUGH_GATE[1..], &mut heard).unwrap();
        assert_eq!(heard[0].distance < 7.0, state == DoorState::Open);
        assert_eq!(world.chokes().unwrap(), chokes);
    }
    assert!(
        world
            .set_door(DoorId(1), DoorState::Shut)
            .unwrap_err()
            .to_string()
            .contains("there is no door 1")
    );
    assert!(
        world
            .add_door([50.0, 50.0], [51.0, 50.0])
            .unwrap_err()
            .to_string()
            .contains("must stand on a floor")
    );
}

#[test]
fn a_world_whose_doors_have_moved_answers_as_a_new_one() {
    let mut house = World::open(sample("house.obj")).unwrap();
    let places = Vec::from_iter((0..14).map(|seed| {
        house.random_reachable([-1.0, 0.0, 2.0], disc(0.3), 25.0, seed).unwrap().unwrap()
    }));
    let answers = |world: &World| {
        let pairs = places.iter().flat_map(|&a| places.iter().map(move |&b| (a, b)));
        let asked = Vec::from_iter(pairs.map(|(a, b)| {
            (world.sees(a, b), world.path(a, b, disc(0.3)).unwrap().map(|route| route.length()))
        }));
        let mut view = View::new();
        world.view(places[0], 1.7, &ViewOptions::default(), &mut view).unwrap();
        (asked, view.as_grid().clone())
    };
    let at_first = answers(&house);
    let ends = Vec::from_iter(house.chokes().unwrap().iter().map(|choke| choke.ends));
    let doors = Vec::from_iter(
        ends.into_iter().filter_map(|[post, other]| house.add_door(post, other).ok()),
    );
    for number in 0..9 {
        house.set_door(doors[number * 5 % doors.len()], DoorState::ALL[(number + 1) % 3]).unwrap();
        let anew = World::from_bytes(&house.to_bytes().unwrap(), "house.dfl").unwrap();
        assert!(answers(&house) == answers(&anew), "{number}");
    }
    assert!(answers(&house) != at_first);
    doors.iter().for_each(|&door| house.set_door(door, DoorState::Open).unwrap());
    assert!(answers(&house) == at_first);
}

#[test]
fn one_object_makes_a_door_of_each_leaf_and_each_seals_its_doorway() {
    let walls = [-2.0, 2.0].into_iter().flat_map(|x| {
        [[-3.0, -0.7], [0.7, 3.0]]
            .map(|[from, to]| block("wall", [x, 0.0, from], [x + 0.1, 3.0, to]))
    });
    let leaves =
        [-2.0, 2.0].map(|x| block("", [x + 0.03, 0.01, -0.68], [x + 0.07, 2.1, 0.68]).mesh);
    let second = leaves[1].triangles().iter().map(|corners| corners.map(|corner| corner + 8));
    let both = Mesh::new(
        &[leaves[0].vertices(), leaves[1].vertices()].concat(),
        &Vec::from_iter(leaves[0].triangles().iter().copied().chain(second)),
    );
    let doors =
        Object::new("doors", both.unwrap(), Role::WalkOn).with_mark(Mark::Door(DoorState::Open));
    let mut scene =
        scene_of(walls.chain([block("ground", [-5.0, -1.0, -3.0], [5.0, 0.0, 3.0]), doors]));
    for placing in placings() {
        scene.objects.iter_mut().for_each(|object| object.transform = placing);
        let mut world = World::bake(&scene, &BakeOptions::default()).unwrap();
        let [west, middle, east] = [-4.0, 0.0, 4.0].map(|x| placed([x, 0.0, 0.0], placing));
        assert_eq!(
            passages(&world, [west, east], disc(0.3).into()),
            Some([0, 1].map(|id| Passage::Door(DoorId(id))).to_vec())
        );
        world.set_door(DoorId(1), DoorState::Shut).unwrap();
        assert_eq!(
            [middle, east].map(|goal| passages(&world, [west, goal], disc(POINT).into()).is_some()),
            [true, false]
        );
        assert_eq!([middle, east].map(|target| world.sees(west, target).unwrap()), [true, false]);
    }
}

#[test]
fn an_agent_waits_at_a_shut_door_until_it_is_opened() {
    let mut drawn = rooms();
    drawn
        .add_door_with(
            &DoorPlan::new(Place::Position([20.5, 9.0]), Place::Position([20.5, 11.0]))
                .with_state(DoorState::Shut),
        )
        .unwrap();
    let levels: [(World, [Position; 2], f64); 2] = [
        (fort(), THROUGH_GATE.map(Into::into), 0.0),
        (drawn, [[15.0, 4.0], [25.0, 4.0]].map(Into::into), 20.0),
    ];
    for (mut world, [start, goal], door_x) in levels {
        let mut crowd = Crowd::default();
        let agent = crowd.add(&world, start, &AgentOptions::default()).unwrap();
        crowd.go_to(&world, agent, goal).unwrap();
        crowd.step(&world, 1.0).unwrap();
        assert_eq!(crowd.agent(&world, agent).unwrap().state, AgentState::NoWay);

        crowd.set_filter(agent, &Filter::default().with_opens_doors(true)).unwrap();
        crowd.step(&world, 10.0).unwrap();
        let waiting = crowd.agent(&world, agent).unwrap();
        assert_eq!((waiting.state, waiting.door), (AgentState::Waiting, Some(GATE)));
        assert!((0.29..1.3).contains(&(door_x - waiting.position[0])), "{waiting:?}");

        let mut restored: Crowd =
            serde_json::from_str(&serde_json::to_string(&crowd).unwrap()).unwrap();
        assert_eq!([(); 2].map(|()| crowd.open_doors(&mut world).unwrap()), [1, 0]);
        [&mut crowd, &mut restored].into_iter().for_each(|crowd| crowd.step(&world, 10.0).unwrap());
        assert_eq!(crowd.agent(&world, agent).unwrap().state, AgentState::Arrived);
        assert_eq!(crowd.agent(&world, agent), restored.agent(&world, agent));
    }
}

#[test]
fn a_door_that_shuts_on_a_crowd_traps_nobody_in_it_and_lets_nobody_more_through() {
    let mut world = fort();
    world.set_door(GATE, DoorState::Open).unwrap();
    let mut crowd = Crowd::default();
    for number in 0..30 {
        let [x, z] = [f64::from(number % 3), f64::from(number / 3) - 5.0];
        let agent = crowd.add(&world, [-3.5 + x, 0.0, z], &AgentOptions::default()).unwrap();
        crowd.go_to(&world, agent, [6.0 + x, 0.0, 0.8 * z + 2.0]).unwrap();
    }
    crowd.step(&world, 2.0).unwrap();
    let before = Vec::from_iter(crowd.agents(&world).map(|agent| agent.position[0]));
    world.set_door(GATE, DoorState::Locked).unwrap();
    crowd.step(&world, 10.0).unwrap();
    // None stays in the door by more than a tenth of its radius.
    let least_distance = 0.9 * 0.3;
    for (agent, x) in crowd.agents(&world).zip(before) {
        assert!(
            agent.position[0].abs() > least_distance && (x > -0.21 || agent.position[0] < 0.0),
            "{agent:?} from {x}"
        );
    }
    assert!(crowd.agents(&world).any(|agent| agent.state == AgentState::NoWay));
    world.set_door(GATE, DoorState::Open).unwrap();
    (0..3).for_each(|_| crowd.step(&world, 10.0).unwrap());
    assert!(crowd.agents(&world).all(|agent| agent.state == AgentState::Arrived));
}

#[test]
fn no_diagonal_step_slips_through_a_slanting_door() {
    let mut world = open(9, 9);
    let door = world.add_door([0.0, 9.0], [9.0, 0.0]).unwrap();
    let route = world.path([0.5, 1.5], [7.5, 8.5], disc(POINT)).unwrap().unwrap();
    assert_eq!(route.passages()[0].passage, Passage::Door(door));
    world.set_door(door, DoorState::Shut).unwrap();
    world.set_moves(MoveRule::Squeeze);
    assert_eq!(length(&world, [0.5, 1.5], [7.5, 8.5], POINT), None);
}

#[test]
fn a_door_on_a_ledge_stops_the_drop_and_is_opened_before_it() {
    let walls = [[-3.0, -0.9], [0.9, 3.0]]
        .map(|[from, to]| block("wall", [-0.2, 2.0, from], [0.0, 5.0, to]));
    let leaf = block("hatch", [-0.08, 2.0, -0.9], [-0.03, 4.5, 0.9])
        .with_mark(Mark::Door(DoorState::Shut));
    let floors = [
        block("dock", [-4.0, 0.0, -3.0], [0.0, 2.0, 3.0]),
        block("yard", [0.0, -1.0, -3.0], [6.0, 0.0, 3.0]),
    ];
    let options = BakeOptions::default().with_agent(Agent::default().with_drop(2.5));
    let mut world =
        World::bake(&scene_of(walls.into_iter().chain(floors).chain([leaf])), &options).unwrap();
    let ends = [[-3.0, 2.0, 0.0], [5.0, 0.0, 0.0]];
    assert!(
        passages(&world, ends, disc(0.3).into()).is_none()
            && !world.sees(ends[0], ends[1]).unwrap()
    );
    let with_hands = Filter::default().with_opens_doors(true);
    assert_eq!(
        passages(&world, ends, soldier(with_hands.clone())),
        Some(vec![Passage::Door(GATE), Passage::Link { kind: LinkKind::Drop, tag: 0 }])
    );

    let mut crowd = Crowd::default();
    let agent = crowd.add(&world, ends[0], &AgentOptions::default()).unwrap();
    crowd.set_filter(agent, &with_hands).unwrap();
    crowd.go_to(&world, agent, ends[1]).unwrap();
    crowd.step(&world, 8.0).unwrap();
    let waiting = crowd.agent(&world, agent).unwrap();
    assert_eq!(
        (waiting.position[1], waiting.door, waiting.state),
        (2.0, Some(GATE), AgentState::Waiting)
    );
    assert_eq!(crowd.open_doors(&mut world), Ok(1));
    crowd.step(&world, 8.0).unwrap();
    assert_eq!(crowd.agent(&world, agent).unwrap().state, AgentState::Arrived);
    assert!(
        passages(&world, ends, disc(0.3).into()).is_some() && world.sees(ends[0], ends[1]).unwrap()
    );
}
