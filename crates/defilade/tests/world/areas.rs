//! Areas, low passages, and the filters that price them.

use crate::{
    real_floors::{placed, placed_scene, placings, shared},
    *,
};
use defilade::formats::{AgentOptions as Profile, ReadOptions, read_level};

const ACROSS_MUD: [[f64; 3]; 2] = [[-10.0, 0.0, 0.0], [-2.0, 0.0, 0.0]];

fn crouching() -> Filter {
    Filter::default().with_crouch(true)
}

#[test]
fn each_traveller_has_its_own_price_for_an_area() {
    let world = fort();
    assert_eq!(passages(&world, ACROSS_MUD, disc(0.3).into()), Some(vec![]));
    let wader = soldier(Filter::default().with_area_cost("Mud", 1.2));
    let route = world.path(ACROSS_MUD[0], ACROSS_MUD[1], &wader).unwrap().unwrap();
    let [mud] = route.passages() else { panic!("{route:?}") };
    assert_eq!(mud.passage, Passage::Area(0));
    assert!((mud.start[0] + 7.9).abs() < 1e-6 && (mud.end[0] + 4.1).abs() < 1e-6, "{mud:?}");
    assert!((route.path().cost() - 8.8).abs() < 0.01);

    let into_mud = [ACROSS_MUD[0], [-6.0, 0.0, 0.0]];
    assert!(passages(&world, into_mud, disc(0.3).into()).is_some());
    assert_eq!(passages(&world, into_mud, soldier(Filter::default().avoiding_area("mud"))), None);
}

#[test]
fn an_area_keeps_to_its_own_storey() {
    let area = |name| Mark::Area(NamedArea::new(name, 2.0));
    let mut water = block("water", [-4.0, -0.5, -4.0], [0.0, 0.5, 4.0]).with_mark(area("water"));
    water.role = Role::WalkThrough;
    let scene = scene_of([
        block("ground", [-4.0, -1.0, -4.0], [4.0, 0.0, 4.0]),
        block("bridge", [-4.0, 3.0, -1.0], [4.0, 3.2, 1.0]).with_mark(area("planks")),
        water,
    ]);
    let fire = AreaPlan::new(
        NamedArea::new("fire", 5.0),
        vec![[2.0, -4.0], [4.0, -4.0], [4.0, 4.0], [2.0, 4.0]],
    )
    .with_band(Some([-1.0, 1.0]));
    let world = World::bake(&scene, &BakeOptions::default().with_areas(vec![fire])).unwrap();
    let terrain = world.terrain();
    let name_at = |point: [f64; 3]| {
        terrain.area_at(world.footing(point).unwrap()).map(|area| &*terrain.areas()[area].name)
    };
    assert_eq!(
        [-2.0, 1.0, 3.0].map(|x| name_at([x, 0.0, 0.0])),
        [Some("water"), None, Some("fire")]
    );
    assert_eq!([-2.0, 1.0, 3.0].map(|x| name_at([x, 3.2, 0.0])), [Some("planks"); 3]);
}

#[test]
fn a_duct_is_crouched_through_in_every_placing() {
    let Some(file) = shared("cases/floors/crouch_duct.obj") else { return };
    for placing in placings() {
        let scene = placed_scene(file.clone(), placing);
        let ends = [[-3.0, 0.0, 0.0], [3.0, 0.0, 0.0]].map(|end| placed(end, placing));
        let baked_for = |height| {
            World::bake(
                &scene,
                &BakeOptions::default().with_agent(Agent::default().with_crouch(Some(height))),
            )
            .unwrap()
        };
        let world = baked_for(1.0);
        let mut route = Route::new();
        let smooth = PathOptions::default().with_method(Method::AnyAngle);
        assert_eq!(
            world.path_with(ends[0], ends[1], soldier(crouching()), &smooth, &mut route),
            Ok(Outcome::Found)
        );
        assert!((5.99..6.5).contains(&route.length()), "{}", route.length());
        let [duct] = route.passages() else { panic!("{route:?}") };
        let crouched =
            ((duct.start[0] - duct.end[0]).powi(2) + (duct.start[2] - duct.end[2]).powi(2)).sqrt();
        assert!(duct.passage == Passage::Crouch && (2.2..3.4).contains(&crouched), "{duct:?}");
        assert_eq!(passages(&world, ends, disc(0.3).into()), None);
        assert_eq!(passages(&baked_for(1.3), ends, soldier(crouching())), None);
    }
}

#[test]
fn a_bake_for_crouching_leaves_those_who_stand_their_floors() {
    let real = shared("data/levels/obj/recast/dungeon.obj");
    for file in ["house.obj", "fort.obj"].map(sample).into_iter().chain(real) {
        let [plain, low] = [None, Some(0.6)].map(|crouch| {
            let world = World::from(
                read_level(
                    &file,
                    &ReadOptions::default().with_agent(Profile::default().with_crouch(crouch)),
                )
                .unwrap(),
            );
            let map = world.route_map(disc(0.3)).unwrap();
            let place = |cell| {
                (
                    world.storeys().plan_cell(cell),
                    world.terrain().ground_height(cell).unwrap().to_bits(),
                )
            };
            std::collections::BTreeSet::from_iter(map.free_cells().cells().map(place))
        });
        let differences = Vec::from_iter(plain.symmetric_difference(&low));
        assert!(
            differences.len() <= plain.len() / 500,
            "{file:?}: {} of {}, such as {:?}",
            differences.len(),
            plain.len(),
            differences[0]
        );
    }
}

#[test]
fn agents_of_one_crowd_go_each_by_its_own_filter() {
    let world = fort();
    let mut crowd = Crowd::default();
    let agents = [(crouching(), 4.0), (Filter::default(), 6.0)].map(|(filter, z)| {
        let agent = crowd.add(&world, [-3.0, 0.0, z], &AgentOptions::default()).unwrap();
        crowd.set_filter(agent, &filter).unwrap();
        crowd.go_to(&world, agent, [3.0, 0.0, z]).unwrap();
        agent
    });
    for _ in 0..200 {
        crowd.step(&world, 0.05).unwrap();
        let agent = crowd.agent(&world, agents[0]).unwrap();
        assert!(
            if agent.is_crouched {
                agent.position[0].abs() < 1.0
            } else {
                agent.position[0].abs() > 0.55
            },
            "{agent:?}"
        );
    }
    assert_eq!(
        agents.map(|agent| crowd.agent(&world, agent).unwrap().state),
        [AgentState::Arrived, AgentState::NoWay]
    );
}

#[test]
fn a_warm_tick_allocates_nothing_for_one_who_crouches() {
    let world = fort();
    let mut crowd = Crowd::default();
    let agent = crowd.add(&world, [-3.0, 0.0, 4.0], &AgentOptions::default()).unwrap();
    crowd.set_filter(agent, &crouching()).unwrap();
    let allocations = [3.0, -3.0, 3.0].map(|x| {
        crowd.go_to(&world, agent, [x, 0.0, 4.0]).unwrap();
        allocation_counter::measure(|| (0..200).for_each(|_| crowd.step(&world, 0.05).unwrap()))
            .count_total
    });
    assert_eq!(
        (allocations[2], crowd.agent(&world, agent).unwrap().state),
        (0, AgentState::Arrived)
    );
}

#[test]
fn a_baked_file_keeps_links_areas_low_passages_and_doors() {
    let world = fort();
    let again = World::from_bytes(&world.to_bytes().unwrap(), "fort.dfl").unwrap();
    assert!(again.terrain() == world.terrain());
    let terrain = again.terrain();
    assert!(
        terrain.low_cells().is_some()
            && terrain.areas().len() == 1
            && terrain.doors()[0].state == DoorState::Shut
    );
}
