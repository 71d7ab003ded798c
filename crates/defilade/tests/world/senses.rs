//! Seeing for many, hearing, and reserved positions.

use crate::*;

fn heard<P: Into<Position> + Copy>(
    world: &World,
    source: P,
    range: f32,
    listeners: &[P],
) -> Vec<Heard> {
    let mut heard = Vec::new();
    world.hear(source, range, listeners, &mut heard).unwrap();
    heard
}

fn anywhere(world: &World, from: [f64; 3], count: u64) -> Vec<Position> {
    (0..count)
        .map(|seed| world.random_reachable(from, disc(0.3), f32::INFINITY, seed).unwrap().unwrap())
        .collect()
}

#[test]
fn a_look_equals_every_pair_tried_alone() {
    let world = World::open(sample("house.obj")).unwrap();
    let places = anywhere(&world, [-1.0, 0.0, 2.0], 80);
    let observer = |(id, &at): (u32, &Position)| {
        Observer::new(id, at)
            .with_cone(47.0 * id as f32, [61.0, 200.0, 360.0][id as usize % 3])
            .with_range([7.1, 15.1, f32::INFINITY, 3.1][id as usize % 4])
    };
    let observers = Vec::from_iter((0..).zip(&places).map(observer));
    let targets = Vec::from_iter(
        (0..)
            .zip(&places)
            .map(|(id, &at)| Target::new(id, at).with_height([0.9, 1.7][id as usize % 2])),
    );
    let mut sightings = Sightings::new(5.0).unwrap();
    sightings.look(&world, &observers, &targets, 0.1).unwrap();

    let sees = |(observer, target): &(&Observer, &Target)| {
        let [dx, dz] = [0, 2].map(|axis| target.position[axis] - observer.position[axis]);
        let turn =
            (libm::atan2(dz, dx).to_degrees() - f64::from(observer.facing)).rem_euclid(360.0);
        let distance = libm::hypot(dx, dz);
        observer.id != target.id
            && distance <= observer.range.into()
            && (distance == 0.0 || turn.min(360.0 - turn) <= f64::from(observer.cone) / 2.0 + 1e-6)
            && world
                .sees_with(observer.position, observer.eye_height, target.position, target.height)
                .unwrap()
    };
    let pairs =
        observers.iter().flat_map(|observer| targets.iter().map(move |target| (observer, target)));
    let expected =
        Vec::from_iter(pairs.filter(sees).map(|(observer, target)| (observer.id, target.id)));
    assert!(expected.len() > 200);
    assert_eq!(
        Vec::from_iter(sightings.all().iter().map(|known| (known.observer, known.target))),
        expected
    );

    let mut look = || sightings.look(&world, &observers, &targets, 0.1).unwrap();
    look();
    look();
    assert_eq!(allocation_counter::measure(look).count_total, 0);
}

#[test]
fn a_lost_target_is_remembered_and_then_forgotten() {
    let world = rooms();
    let guard = [Observer::new(7, [5.5, 5.5])];
    let mut sightings = Sightings::new(2.5).unwrap();
    let ages = [[10.5, 5.5], [25.5, 2.5], [26.5, 2.5], [27.5, 2.5]].map(|thief| {
        sightings.look(&world, &guard, &[Target::new(1, thief)], 1.0).unwrap();
        sightings.of(7).first().map(|known| (known.is_seen, known.position[0], known.seconds_ago))
    });
    assert_eq!(
        ages,
        [Some((true, 10.5, 0.0)), Some((false, 10.5, 1.0)), Some((false, 10.5, 2.0)), None]
    );
    let outside = sightings.look(&world, &guard, &[Target::new(3, [-9.0, 0.0])], 1.0).unwrap_err();
    assert!(outside.to_string().starts_with("target 3: -9,0 is outside"), "{outside}");
}

#[test]
fn one_who_jumps_is_seen_in_the_air() {
    let world = World::open(sample("yard.toml")).unwrap();
    let guard = [Observer::new(0, [-12.0, 0.0])];
    let mut sightings = Sightings::new(0.0).unwrap();
    sightings
        .look(
            &world,
            &guard,
            &[Target::new(1, [-12.0, 9.0, 1.0]), Target::new(2, [-12.0, -9.0, 1.0])],
            0.1,
        )
        .unwrap();
    assert_eq!(Vec::from_iter(sightings.all().iter().map(|known| known.target)), [1]);
}

#[test]
fn a_noise_comes_through_the_door_until_that_is_blocked() {
    let mut world = rooms();
    let source = [18.5, 2.5];
    let listeners = [[22.5, 2.5], [10.5, 2.5], [60.5, 2.5]];
    let [behind_wall, in_room] = heard(&world, source, 20.0, &listeners)[..] else { panic!() };
    assert_eq!((in_room.listener, in_room.distance, in_room.from), (1, 8.0, source.into()));
    assert!((14.0..16.5).contains(&behind_wall.distance), "{behind_wall:?}");
    assert!(
        libm::hypot(behind_wall.from[0] - 21.0, behind_wall.from[1] - 9.0) < 1.0,
        "{behind_wall:?}"
    );
    assert_eq!(heard(&world, source, 13.0, &listeners), [in_room]);

    let mut buffer = Vec::with_capacity(3);
    assert_eq!(
        allocation_counter::measure(|| world.hear(source, 20.0, &listeners, &mut buffer).unwrap())
            .count_total,
        0
    );
    world.add_obstacle(Obstacle::cuboid([20.5, 10.0], [0.2, 2.0])).unwrap();
    assert_eq!(heard(&world, source, f32::INFINITY, &listeners), [in_room]);
}

#[test]
fn mud_does_not_damp_a_noise_and_a_teleport_does_not_carry_it() {
    let mut world = rooms();
    let listeners = [[22.5, 2.5], [43.5, 2.5]];
    let before = heard(&world, [18.5, 2.5], 30.0, &listeners);
    world.edit([Cell::new(0, 0), Cell::new(61, 19)], |_, tile| tile.with_cost(9.0)).unwrap();
    let mut options = world.options().clone();
    options.traffic.links = vec![Link::two_way(Cell::new(18, 3), Cell::new(43, 3), 0.0)];
    world.set_options(&options).unwrap();
    assert!(before.len() == 1 && heard(&world, [18.5, 2.5], 30.0, &listeners) == before);
}

#[test]
fn a_noise_out_of_view_goes_as_far_as_a_route_would() {
    let world = World::open(sample("house.obj")).unwrap();
    let source = Position::from([-1.0, 0.0, 2.0]);
    let mut listeners = anywhere(&world, [-1.0, 0.0, 2.0], 150);
    listeners.retain(|&listener| !world.sees(listener, source).unwrap());
    let heard = heard(&world, source, 16.0, &listeners);
    assert!(heard.iter().any(|heard| listeners[heard.listener][1] > 2.0), "it is heard upstairs");
    let mut route = Route::new();
    let smooth = PathOptions::default().with_method(Method::AnyAngle);
    for (place, &listener) in listeners.iter().enumerate() {
        assert_eq!(
            world.path_with(listener, source, disc(POINT), &smooth, &mut route),
            Ok(Outcome::Found)
        );
        match heard.iter().find(|heard| heard.listener == place) {
            Some(heard) => assert!(
                (0.92..1.2).contains(&(f64::from(heard.distance) / route.length())),
                "{heard:?} {route:?}"
            ),
            None => assert!(route.length() > 16.0 / 1.2),
        }
    }
}

#[test]
fn a_squad_spreads_over_the_cover_and_a_released_place_is_taken_again() {
    let world = World::open(sample("yard.toml")).unwrap();
    let [from, threat] = [[12.0, -3.0], [-12.0, 0.0]];
    let mut taken = Reservations::new(1.5).unwrap();
    let cover = |taken: &mut Reservations, owner| {
        taken.take_cover(&world, owner, from, &[threat], disc(0.4), 20.0).unwrap().unwrap()
    };
    let places = [0, 1, 2, 3].map(|owner| cover(&mut taken, owner));
    assert_eq!(Some(places[0]), world.take_cover(from, &[threat], disc(0.4), 20.0).unwrap());
    for (owner, place) in places.iter().enumerate() {
        assert!(!world.sees_with(threat, Eye::STANDING, *place, Eye::CROUCHING).unwrap());
        assert!(
            places[..owner]
                .iter()
                .all(|other| libm::hypot(other[0] - place[0], other[2] - place[2]) >= 1.499)
        );
    }
    assert_eq!(cover(&mut taken, 3), places[3], "its own place is open to it");
    (0..4).for_each(|owner| taken.release(owner));
    assert_eq!(cover(&mut taken, 9), places[0]);
}

#[test]
fn a_noise_in_the_air_is_heard_at_the_height_of_ears() {
    let world = World::open(sample("house.obj")).unwrap();
    let on_floors = heard(&world, [12.0, 0.0, 7.5], 60.0, &[[-1.0, 3.0, 2.0]]);
    let in_air = heard(&world, [12.0, 1.5, 7.5], 60.0, &[[-1.0, 4.7, 2.0]]);
    assert!((in_air[0].distance - on_floors[0].distance).abs() < 2.0, "{in_air:?}");
}
