//! The plugin in a headless app.

#![cfg(all(feature = "assets", feature = "gizmos"))]

use bevy_app::{App, TaskPoolPlugin};
use bevy_asset::{AssetApp, AssetPlugin, AssetServer, Assets};
use bevy_defilade::{
    defilade::{
        AgentState, World,
        formats::{Drawing, Fill},
    },
    *,
};
use bevy_ecs::prelude::*;
use bevy_gizmos::{GizmoAsset, GizmoPlugin};
use bevy_math::{Vec2, Vec3, primitives::Cuboid};
use bevy_mesh::{Mesh, Mesh3d};
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::{TransformPlugin, prelude::*};
use std::time::Duration;

fn app() -> App {
    let mut app = App::new();
    let assets =
        AssetPlugin { file_path: env!("CARGO_TARGET_TMPDIR").into(), ..AssetPlugin::default() };
    app.add_plugins((
        TaskPoolPlugin::default(),
        TimePlugin,
        TransformPlugin,
        DefiladePlugin,
        assets,
        GizmoPlugin,
    ));
    app.init_asset::<Mesh>()
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(50)));
    app.finish();
    app
}

fn run_until(app: &mut App, is_done: impl Fn(&bevy_ecs::world::World) -> bool) {
    for _ in 0..20_000 {
        app.update();
        if is_done(app.world()) {
            return;
        }
        if !app.world().contains_resource::<Level>() {
            std::thread::sleep(Duration::from_millis(5));
        }
    }
    panic!("it never happened: {:?}", app.world().get_resource::<BakeError>());
}

/// Where an agent ends, after it has been sent to a goal.
fn walk(app: &mut App, agent: Entity, goal: Vec3) -> Vec3 {
    app.world_mut().get_mut::<Agent>(agent).unwrap().goal = Some(goal);
    run_until(app, |world| {
        world.get::<AgentStatus>(agent).unwrap().state == Some(AgentState::Arrived)
    });
    app.world().get::<GlobalTransform>(agent).unwrap().translation()
}

#[test]
fn an_agent_walks_round_a_mesh_and_takes_cover_behind_it() {
    let mut app = app();
    let mut block = |size: Vec3| {
        Mesh3d(app.world_mut().resource_mut::<Assets<Mesh>>().add(Cuboid::from_size(size)))
    };
    let [floor, wall] = [Vec3::new(20.0, 1.0, 20.0), Vec3::new(1.0, 3.0, 8.0)].map(&mut block);
    let level =
        app.world_mut().spawn((LevelMesh::default(), Transform::from_xyz(100.0, 0.0, 0.0))).id();
    app.world_mut().spawn((floor, Transform::from_xyz(0.0, -0.5, 0.0), ChildOf(level)));
    app.world_mut().spawn((wall, Transform::from_xyz(0.0, 1.5, 0.0), ChildOf(level)));
    let agent = app
        .world_mut()
        .spawn((Agent::default(), Transform::from_xyz(-5.0, 0.9, 0.0), ChildOf(level)))
        .id();
    app.insert_resource(BakeMeshes::default()).insert_resource(DrawLevel::default());

    let threat = Vec3::new(107.0, 1.7, 0.0);
    assert!(
        walk(&mut app, agent, Vec3::new(105.0, 0.0, 0.0)).distance(Vec3::new(105.0, 0.9, 0.0))
            < 0.3
    );
    let cover = app
        .world()
        .resource::<Level>()
        .take_cover(Vec3::new(105.0, 0.9, 0.0), &[threat], 0.3, 20.0)
        .unwrap();
    let hidden = walk(&mut app, agent, cover);
    assert!(hidden.x < 100.6 && !app.world().resource::<Level>().sees(threat, cover), "{hidden}");

    let drawn = app
        .world()
        .resource::<Assets<GizmoAsset>>()
        .iter()
        .map(|(_, lines)| lines.buffer().list_positions.len());
    assert!(drawn.sum::<usize>() > 16);
}

#[test]
fn a_sprite_walks_a_2d_map_and_keeps_its_depth() {
    let mut app = app();
    let mut drawing = Drawing::new([[0.0, 0.0], [320.0, 160.0]], 32.0);
    drawing.add_rectangle([[128.0, 0.0], [160.0, 96.0]], Fill::Wall);
    app.insert_resource(LevelSource::drawing(drawing, Default::default()));
    let agent =
        app.world_mut().spawn((Agent::default(), Transform::from_xyz(48.0, 48.0, 7.0))).id();
    assert!(
        walk(&mut app, agent, Vec3::new(272.0, 48.0, 0.0)).distance(Vec3::new(272.0, 48.0, 7.0))
            < 8.0
    );

    app.world_mut()
        .spawn((Obstacle::new(Vec2::new(32.0, 80.0), 2.0), Transform::from_xyz(144.0, 128.0, 0.0)));
    app.world_mut().get_mut::<Agent>(agent).unwrap().goal = Some(Vec3::new(48.0, 48.0, 0.0));
    run_until(&mut app, |world| {
        world.get::<AgentStatus>(agent).unwrap().state == Some(AgentState::NoWay)
    });
}

#[test]
fn a_baked_file_is_an_asset_and_a_missing_one_an_error() {
    let world = World::from_bytes(b"....\n.##.\n....", "room.txt").unwrap();
    std::fs::write(concat!(env!("CARGO_TARGET_TMPDIR"), "/room.dfl"), world.to_bytes().unwrap())
        .unwrap();
    let mut app = app();
    let server = app.world().resource::<AssetServer>().clone();
    app.insert_resource(LevelAsset::new(server.load("missing.dfl")));
    run_until(&mut app, |world| {
        world.get_resource::<BakeError>().is_some_and(|error| error.0.contains("missing.dfl"))
    });
    app.insert_resource(LevelAsset::new(server.load("room.dfl")));
    run_until(&mut app, |world| world.contains_resource::<Level>());
    assert!(app.world().resource::<Level>().terrain() == world.terrain());
}
