//! Seekers as agents of a crowd.

use crate::*;

#[test]
fn seekers_upstairs_find_a_noise_below_without_overlapping_and_a_restored_hunt_goes_alike() {
    let world = World::open(sample("house.obj")).unwrap();
    let mut crowd = Crowd::default();
    let guards = [[-1.0, 3.0, 2.0], [0.0, 3.0, 2.0]]
        .map(|post| crowd.add(&world, post, &AgentOptions::default()).unwrap());
    let mut seekers =
        Seekers::new(&world, &crowd, &guards, &HuntOptions::default().with_target_speed(0.2))
            .unwrap();
    let thief = Position::from([-1.0, 0.0, 2.0]);
    seekers.hear(&world, &crowd, thief, 1.0, 1.0).unwrap();
    let play = |(seekers, crowd): &mut (Seekers, Crowd), ticks| {
        Vec::from_iter((0..ticks).map(|_| {
            let state = seekers.tick(&world, crowd, 0.1, Some(thief)).unwrap();
            crowd.step(&world, 0.1).unwrap();
            (state, guards.map(|guard| crowd.agent(&world, guard).unwrap().position))
        }))
    };
    let mut game = (seekers, crowd);
    assert!(play(&mut game, 10).iter().all(|&(state, _)| state == SeekerState::Seek));
    let mut restored = serde_json::from_str(&serde_json::to_string(&game).unwrap()).unwrap();
    let ticks = play(&mut game, 300);
    assert_eq!(ticks, play(&mut restored, 300));

    let gap = |a: Position, b: Position| {
        (0..3).map(|axis| (a[axis] - b[axis]).powi(2)).sum::<f64>().sqrt()
    };
    assert!(ticks.iter().all(|&(_, [a, b])| gap(a, b) > 0.54));
    let (state, places) = ticks[299];
    assert!(
        state == SeekerState::Run && places.iter().all(|&place| gap(place, thief) < 1.5),
        "{places:?}"
    );
}

#[test]
fn a_patrol_goes_on_when_a_seeker_is_removed_and_fails_with_none() {
    let world = rooms();
    let mut crowd = Crowd::default();
    let guards = [[3.0, 3.0], [5.0, 3.0]]
        .map(|post| crowd.add(&world, post, &AgentOptions::default()).unwrap());
    let mut seekers = Seekers::new(&world, &crowd, &guards, &HuntOptions::default()).unwrap();
    let mut goals = Vec::new();
    for tick in 0..600 {
        if tick == 50 {
            crowd.remove(guards[0]).unwrap();
        }
        assert_eq!(seekers.tick(&world, &mut crowd, 0.1, None), Ok(SeekerState::Patrol));
        crowd.step(&world, 0.1).unwrap();
        goals.push(seekers.hunt().orders()[0].goal);
    }
    goals.dedup();
    assert!(goals.len() > 5 && seekers.agents().eq([guards[1]]));
    crowd.remove(guards[1]).unwrap();
    assert!(seekers.tick(&world, &mut crowd, 0.1, None).is_err());
}
