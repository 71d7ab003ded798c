//! Hide and seek with no window: a thief runs behind a wall, and a guard comes looking.

use bevy_app::{App, TaskPoolPlugin, Update};
use bevy_defilade::{
    BakeError, DefiladePlugin, Level, LevelSource, Obstacle, PathRequest, Route, Seeker, Target,
    defilade::{SeekerState, Size, Terrain},
};
use bevy_ecs::prelude::*;
use bevy_math::{Vec2, Vec3};
use bevy_time::{Time, TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;
use std::time::Duration;

const GUARD: Vec3 = Vec3::new(12.5, 0.0, 4.5);
const HIDING_PLACE: Vec3 = Vec3::new(33.5, 0.0, 25.5);

#[derive(Component)]
struct Speed(f32);

fn walk(time: Res<Time>, mut walkers: Query<(&mut Transform, &mut Route, &Speed)>) {
    for (mut transform, mut route, speed) in &mut walkers {
        // The first point is the cell that it is on, or has just left.
        let Some(&next) = route.points.get(1) else { continue };
        transform.look_at(next, Vec3::Y);
        transform.translation =
            transform.translation.move_towards(next, speed.0 * time.delta_secs());
        if transform.translation == next {
            route.points.remove(0);
        }
    }
}

fn obey(mut commands: Commands, seekers: Query<(Entity, &Seeker, Option<&PathRequest>)>) {
    for (entity, seeker, request) in &seekers {
        if let Some((_, goal)) =
            seeker.order().filter(|&(_, goal)| request.is_none_or(|asked| asked.goal != goal))
        {
            commands.entity(entity).insert(PathRequest::to(goal));
        }
    }
}

/// An app whose level has been baked, or has failed to be.
fn app_with(source: LevelSource) -> App {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin, DefiladePlugin));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)))
        .insert_resource(source);
    while !app.world().contains_resource::<Level>() && !app.world().contains_resource::<BakeError>()
    {
        app.update();
    }
    app
}

fn yard() -> App {
    app_with(LevelSource::terrain(Terrain::new(
        Size::new(60, 30).expect("the size is within the limits"),
    )))
}

fn wall(length: f32, z: f32) -> impl Bundle {
    (Obstacle::new(Vec2::new(0.2, length), 3.0), Transform::from_xyz(30.5, 0.0, z))
}

/// Each state that the guard goes through.
fn play() -> Vec<SeekerState> {
    let mut app = yard();
    app.add_systems(Update, (obey, walk).chain());
    app.world_mut().spawn(wall(22.0, 19.0));
    app.world_mut().spawn((
        Target,
        Speed(7.0),
        PathRequest::to(HIDING_PLACE),
        Transform::from_xyz(27.5, 0.0, 4.5),
    ));
    let facing_east = Transform::from_translation(GUARD).looking_to(Vec3::X, Vec3::Y);
    let guard = app.world_mut().spawn((Seeker::default(), Speed(4.0), facing_east)).id();
    let mut states = Vec::new();
    for tick in 0..600 {
        app.update();
        let order = app.world().get::<Seeker>(guard).and_then(Seeker::order);
        if let Some((state, goal)) = order.filter(|(state, _)| states.last() != Some(state)) {
            println!("{:4.1} s: {state:?} to {goal}", tick as f32 / 10.0);
            states.push(state);
        }
        if order == Some((SeekerState::Run, HIDING_PLACE)) {
            break;
        }
    }
    states
}

fn main() {
    play();
}

#[cfg(test)]
mod tests {
    use super::*;
    use bevy_defilade::NoRoute;

    #[test]
    fn the_guard_loses_the_thief_and_finds_him_again() {
        let states = play();
        assert!(states.ends_with(&[SeekerState::Seek, SeekerState::Run]), "{states:?}");
        assert!(states[0] == SeekerState::Run && !states.contains(&SeekerState::Patrol));
    }

    #[test]
    fn a_route_follows_obstacles_as_they_come_move_and_go() {
        let mut app = yard();
        let request = PathRequest::to(GUARD.with_x(55.5));
        let walker = app.world_mut().spawn((request, Transform::from_translation(GUARD))).id();
        let corners = |app: &mut App| {
            app.update();
            let route = app.world().get::<Route>(walker).map(|route| route.points.len());
            assert_eq!(route.is_none(), app.world().get::<NoRoute>(walker).is_some());
            route
        };
        assert_eq!(corners(&mut app), Some(2));
        let [first, second] = [(); 2].map(|()| app.world_mut().spawn(wall(30.0, 15.0)).id());
        assert_eq!(corners(&mut app), None);
        app.world_mut().despawn(first);
        assert_eq!(corners(&mut app), None);
        app.world_mut().get_mut::<Transform>(second).unwrap().translation.z = 5.0;
        assert!(corners(&mut app) > Some(2));
        app.world_mut().despawn(second);
        app.update();
        assert!(app.world().resource::<Level>().terrain().is_plain());
        assert_eq!(app.world().resource::<Level>().routes().free_cells().count(), 60 * 30);
    }

    #[test]
    fn a_level_that_cannot_be_read_gives_its_cause() {
        let app = app_with(LevelSource::file("no such level.map", Default::default()));
        assert!(app.world().resource::<BakeError>().0.contains("no such level.map"));
    }
}
