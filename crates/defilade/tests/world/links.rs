//! Drops and jumps that a bake finds, and links that a designer gives.

use crate::{
    real_floors::{placed, placed_scene, placings, shared},
    triangles::Triangles,
    *,
};
use defilade::formats::{AgentOptions as Profile, ReadOptions, Source};

const DROP: Passage = Passage::Link { kind: LinkKind::Drop, tag: 0 };
const JUMP: Passage = Passage::Link { kind: LinkKind::Jump, tag: 0 };
const LADDER: Passage = Passage::Link { kind: LinkKind::Ladder, tag: 7 };

fn leaping(drop: f32, jump: f32) -> BakeOptions {
    BakeOptions::default().with_agent(Agent::default().with_drop(drop).with_jump(jump))
}

fn turned(objects: &[Object], placing: [[f64; 4]; 4]) -> Scene {
    let mut scene = scene_of(objects.iter().cloned());
    scene.objects.iter_mut().for_each(|object| object.transform = placing);
    scene
}

/// The links on which a line of the body meets a triangle: its middle, and four lines at its sides.
fn through_walls(world: &World, scene: &Scene, step: f64) -> Vec<String> {
    let triangles = Triangles::of(scene);
    let scale = f64::from(scene.scale);
    let is_blocked = |link: &&Link| {
        let [from, to] =
            [link.from, link.to].map(|end| [0, 1, 2].map(|axis| scale * world.position(end)[axis]));
        let top = from[1].max(to[1]);
        let side = 0.95 * f64::from(link.radii.unwrap()[1]);
        [[0.0, 0.0], [side, 0.0], [-side, 0.0], [0.0, side], [0.0, -side]].into_iter().any(
            |[dx, dz]| {
                let at = |end: [f64; 3], height| [end[0] + dx, height, end[2] + dz];
                [step + 0.05, 1.0, 1.5, 1.95]
                    .into_iter()
                    .any(|up| triangles.meets([at(from, top + up), at(to, top + up)]))
                    || triangles.meets([at(to, top + 1.95), at(to, to[1] + step + 0.05)])
            },
        )
    };
    let found = world.terrain().links().iter().filter(|link| link.radii.is_some());
    found
        .filter(is_blocked)
        .map(|link| format!("{} to {}", world.position(link.from), world.position(link.to)))
        .collect()
}

#[test]
fn a_ledge_is_dropped_from_and_not_climbed_in_every_placing() {
    let Some(file) = shared("cases/floors/drop_down.obj") else { return };
    for placing in placings() {
        let scene = placed_scene(file.clone(), placing);
        let [top, foot] = [[3.0, 1.5, 0.0], [-3.0, 0.0, 0.0]].map(|end| placed(end, placing));
        for seeders in [vec![], vec![Place::Point(top)]] {
            let world = World::bake(&scene, &leaping(2.0, 0.0).with_seeders(seeders)).unwrap();
            for radius in [POINT, 0.3, 0.5, 1.0] {
                let route = world.path(top, foot, disc(radius)).unwrap().unwrap();
                let [drop] = route.passages() else { panic!("{route:?}") };
                assert_eq!((drop.passage, drop.start[1], drop.end[1]), (DROP, 1.5, 0.0));
                assert_eq!(route.positions()[drop.leg..][..2], [drop.start, drop.end]);
                assert!((7.4..9.2).contains(&route.length()), "{}", route.length());
                assert_eq!(world.path(foot, top, disc(radius)), Ok(None));
            }
            assert_eq!(through_walls(&world, &scene, 0.4), [""; 0]);
        }
        assert_eq!(World::bake(&scene, &leaping(1.4, 0.0)).unwrap().terrain().links(), []);
    }
}

#[test]
fn a_gap_is_jumped_if_it_is_truly_narrow_enough() {
    let banks = [
        block("near", [-5.0, -9.0, -3.0], [0.0, 0.0, 3.0]),
        block("far", [1.5, -9.0, -3.0], [6.0, 0.0, 3.0]),
    ];
    for placing in placings() {
        let scene = turned(&banks, placing);
        let [near, far] = [[-3.0, 0.0, 0.0], [4.0, 0.0, 0.0]].map(|end| placed(end, placing));
        let world = World::bake(&scene, &leaping(0.0, 1.6)).unwrap();
        for ends in [[near, far], [far, near]] {
            assert_eq!(passages(&world, ends, disc(0.3).into()), Some(vec![JUMP]));
            assert_eq!(
                passages(&world, ends, soldier(Filter::default().avoiding_link(LinkKind::Jump))),
                None
            );
        }
        assert_eq!(World::bake(&scene, &leaping(5.0, 1.4)).unwrap().terrain().links(), []);
    }
}

#[test]
fn no_link_leads_through_glass_or_bars_but_one_leads_through_a_gap_in_them() {
    let floors = [
        block("ground", [-5.0, -1.0, -4.0], [5.0, 0.0, 4.0]),
        block("balcony", [0.0, 2.4, -4.0], [5.0, 2.6, 4.0]),
    ];
    let glass = |from, to| {
        let mut pane = block("glass", [0.0, 2.6, from], [0.02, 3.6, to]);
        pane.blocks_sight = false;
        pane
    };
    let bars = Vec::from_iter(
        (0..27).map(|number| glass(0.3 * number as f32 - 4.0, 0.3 * number as f32 - 3.97)),
    );
    for placing in placings().step_by(2) {
        let ends = [[3.0, 2.6, -3.0], [3.0, 0.0, -3.0]].map(|end| placed(end, placing));
        for (rail, widest) in [
            (vec![glass(-4.0, 4.0)], None),
            (bars.clone(), None),
            (vec![glass(-4.0, 1.0), glass(2.4, 4.0)], Some(0.3)),
        ] {
            let scene = turned(&[&floors[..], &rail].concat(), placing);
            let world = World::bake(&scene, &leaping(3.0, 3.0)).unwrap();
            assert_eq!(through_walls(&world, &scene, 0.4), [""; 0]);
            assert_eq!(
                passages(&world, ends, disc(widest.unwrap_or(POINT)).into()),
                widest.map(|_| vec![DROP])
            );
            assert_eq!(passages(&world, ends, disc(0.8).into()), None);
        }
    }
}

#[test]
fn a_drop_that_saves_nothing_is_no_link() {
    let ground = block("ground", [-5.0, -1.0, -5.0], [5.0, 0.0, 5.0]);
    let steps = [
        block("step", [-1.0, 0.0, -1.0], [0.0, 0.3, 1.0]),
        block("dais", [0.0, 0.0, -1.0], [1.2, 0.6, 1.0]),
    ];
    let world =
        World::bake(&scene_of([ground].into_iter().chain(steps)), &leaping(2.0, 0.0)).unwrap();
    assert_eq!(
        passages(&world, [[0.6, 0.6, 0.0], [0.6, 0.0, 3.0]], disc(POINT).into()),
        Some(vec![])
    );
}

#[test]
fn a_cliff_of_a_heightmap_is_dropped_from() {
    let mut scene = Scene::default();
    let heights =
        Layer::from_fn(Size::new(40, 20).unwrap(), |cell| if cell.x < 20 { 2.0 } else { 0.0 });
    scene.heightmap = Some(Heightmap::new(heights, 0.5));
    let world = World::bake(&scene, &leaping(2.5, 0.0).with_cell_size(0.5)).unwrap();
    let [top, foot] = [[3.0, 2.0, 5.0], [17.0, 0.0, 5.0]];
    assert_eq!(passages(&world, [top, foot], disc(0.3).into()), Some(vec![DROP]));
    assert_eq!(passages(&world, [foot, top], disc(0.3).into()), None);
}

#[test]
fn seeders_reach_up_a_ladder_and_over_a_gap_and_every_method_takes_those() {
    let mut world = fort();
    let [yard, far_platform] = [[5.0, 0.0, 3.0], [10.0, 2.0, -5.0]];
    assert_eq!(passages(&world, [yard, far_platform], disc(0.3).into()), Some(vec![LADDER, JUMP]));
    assert_eq!(passages(&world, [far_platform, yard], disc(0.3).into()), Some(vec![DROP]));
    assert_eq!(
        passages(
            &world,
            [far_platform, yard],
            soldier(Filter::default().with_link_cost(LinkKind::Drop, 10.0))
        ),
        Some(vec![JUMP, LADDER])
    );
    assert_eq!(
        passages(
            &world,
            [yard, far_platform],
            soldier(Filter::default().avoiding_link(LinkKind::Ladder))
        ),
        None
    );

    let options = ReadOptions::default()
        .with_roles(formats::Roles::default().with_costs(vec![("mud".into(), 1.0)]));
    world = World::open_with(sample("fort.toml"), &options).unwrap();
    let unmuddied = soldier(Filter::default());
    world.build_index_for(&unmuddied).unwrap();
    let lengths = [Method::AStar, Method::Jps, Method::Index].map(|method| {
        let mut route = Route::new();
        assert_eq!(
            world.path_with(
                yard,
                far_platform,
                &unmuddied,
                &PathOptions::default().with_method(method),
                &mut route
            ),
            Ok(Outcome::Found)
        );
        route.path().cost()
    });
    assert!(lengths.iter().all(|length| (length - lengths[0]).abs() < 1e-3), "{lengths:?}");
    assert!(
        world
            .review(&ReviewOptions::default())
            .unwrap()
            .iter()
            .all(|finding| finding.rule != ReviewRule::UnreachableIsland)
    );
}

#[test]
fn an_obstacle_in_the_arc_closes_a_link_until_it_goes() {
    let banks = [
        block("near", [-5.0, -9.0, -3.0], [0.0, 0.0, 3.0]),
        block("far", [1.5, -9.0, -3.0], [6.0, 0.0, 3.0]),
    ];
    let mut world = World::bake(&scene_of(banks), &leaping(0.0, 2.0)).unwrap();
    let ends = [[-3.0, 0.0, 0.0], [4.0, 0.0, 0.0]];
    let route = world.path(ends[0], ends[1], disc(0.3)).unwrap().unwrap();
    let fence = world.add_obstacle(Obstacle::cuboid([0.75, 0.0], [0.2, 7.0])).unwrap();
    assert!(!world.holds(&route).unwrap() && passages(&world, ends, disc(0.3).into()).is_none());
    world.remove_obstacle(fence).unwrap();
    assert!(world.holds(&route).unwrap());
}

#[test]
fn a_ladder_of_triangles_leads_from_its_own_side_of_a_wall() {
    let floors = [
        block("ground", [-5.0, -1.0, -4.0], [5.0, 0.0, 4.0]),
        block("wall", [0.0, 0.0, -4.0], [0.05, 3.0, 4.0]),
        block("roof", [0.0, 3.0, -4.0], [5.0, 3.2, 4.0]),
    ];
    let plan = LinkPlan::along_mesh(LinkKind::Ladder).with_tag(7);
    let ladder = block("ladder", [-0.06, 0.0, -0.3], [0.0, 4.0, 0.3]).with_mark(Mark::Link(plan));
    for placing in placings() {
        let world = World::bake(
            &turned(&[&floors[..], std::slice::from_ref(&ladder)].concat(), placing),
            &BakeOptions::default(),
        )
        .unwrap();
        let [outside, inside, roof] =
            [[-3.0, 0.0, 0.0], [3.0, 0.0, 0.0], [3.0, 3.2, 0.0]].map(|end| placed(end, placing));
        assert_eq!(passages(&world, [outside, roof], disc(0.4).into()), Some(vec![LADDER]));
        assert_eq!(passages(&world, [inside, roof], disc(POINT).into()), None);
    }
}

#[test]
fn an_agent_climbs_jumps_and_drops_clear_of_the_triangles() {
    let world = fort();
    let triangles = Triangles::of(
        Source::read(sample("fort.toml"), &ReadOptions::default()).unwrap().scene().unwrap(),
    );
    let mut crowd = Crowd::default();
    let agent = crowd.add(&world, [5.0, 0.0, 3.0], &AgentOptions::default()).unwrap();
    let mut links = Vec::new();
    for goal in [[10.0, 2.0, -5.0], [10.0, 0.0, 3.0]] {
        crowd.go_to(&world, agent, goal).unwrap();
        for _ in 0..600 {
            let before = crowd.agent(&world, agent).unwrap().position;
            crowd.step(&world, 0.02).unwrap();
            let now = crowd.agent(&world, agent).unwrap();
            assert!(
                !triangles.meets([before, now.position].map(|at| [at[0], at[1] + 0.2, at[2]])),
                "{now:?}"
            );
            assert_eq!(now.link.is_some(), now.state == AgentState::OnLink);
            links.extend(now.link);
        }
        assert_eq!(crowd.agent(&world, agent).unwrap().state, AgentState::Arrived);
    }
    links.dedup();
    assert_eq!(links, [(LinkKind::Ladder, 7), (LinkKind::Jump, 0), (LinkKind::Drop, 0)]);
}

#[test]
fn a_baker_finds_the_links_of_a_moved_object_as_a_new_bake_does() {
    let scene = scene_of([
        block("ground", [-5.0, -1.0, -5.0], [5.0, 0.0, 5.0]),
        block("dais", [-2.0, 0.0, -2.0], [1.0, 1.5, 1.0]),
    ]);
    let mut baker = Baker::new(scene, leaping(2.0, 0.0)).unwrap();
    let before = baker.baked().terrain.links().to_vec();
    baker.edit(1, |dais| dais.transform[3][0] = 1.0).unwrap();
    assert!(
        *baker.baked() == baker.scene().bake(&leaping(2.0, 0.0)).unwrap()
            && baker.baked().terrain.links() != before
    );
}

#[test]
fn no_link_of_a_real_level_passes_through_a_wall() {
    let Some(levels) = shared("data/levels") else { return };
    for (name, scale) in [
        ("obj/recast/nav_test.obj", 1.0),
        ("obj/cube2/tesseract/turbine.obj", 0.125),
        ("obj/cube2/redeclipse/dutility.obj", 0.125),
        ("gltf/godot_demos/global_illumination/zdm2.glb", 1.0),
    ] {
        let agent = Profile::default().with_drop(Some(4.0)).with_jump(Some(2.5));
        let source = Source::read(
            levels.join(name),
            &ReadOptions::default().with_scale(Some(scale)).with_agent(agent),
        )
        .unwrap();
        let world = World::from(source.bake().unwrap());
        assert!(world.terrain().links().len() > 20, "{name}");
        assert_eq!(through_walls(&world, source.scene().unwrap(), 0.4), [""; 0], "{name}");
    }
}

#[test]
fn those_who_stand_on_a_stepping_stone_or_under_it_stop_nobody() {
    let slab = |from, to, side: f32| block("slab", [from, 2.8, -side], [to, 3.0, side]);
    let scene = scene_of([
        slab(-6.0, -2.2, 2.0),
        slab(-0.8, 0.8, 0.8),
        slab(2.2, 6.0, 2.0),
        block("ground", [-6.0, -1.0, -2.0], [6.0, 0.0, 2.0]),
    ]);
    let world = World::bake(&scene, &leaping(0.0, 1.5)).unwrap();
    for idler in [[0.0, 0.0, 0.0], [0.0, 3.0, 0.0]] {
        let mut crowd = Crowd::default();
        crowd.add(&world, idler, &AgentOptions::default()).unwrap();
        for x in [-5.0, 5.0] {
            let agent = crowd.add(&world, [x, 3.0, 0.0], &AgentOptions::default()).unwrap();
            crowd.go_to(&world, agent, [-x, 3.0, 0.0]).unwrap();
        }
        (0..3).for_each(|_| crowd.step(&world, 10.0).unwrap());
        assert!(
            crowd.agents(&world).all(|agent| agent.state == AgentState::Arrived),
            "{:?}",
            Vec::from_iter(crowd.agents(&world))
        );
    }
}
