//! Regions and chokes keep their ids through edits, and tell what changed.

use crate::*;
use defilade::world::IdChanges;

const ROOMS: [[f64; 2]; 3] = [[9.5, 9.5], [30.5, 9.5], [51.5, 9.5]];

fn room_ids(world: &World) -> [u32; 3] {
    ROOMS.map(|room| world.region_at(room).unwrap().unwrap().id)
}

fn lists(changes: IdChanges) -> [Vec<u32>; 3] {
    [changes.appeared, changes.changed, changes.went]
}

#[test]
fn a_new_region_renumbers_no_other() {
    let mut world = rooms();
    assert_eq!(room_ids(&world), [1, 2, 3]);
    let far_door = *world.choke_at([41.5, 10.0]).unwrap().unwrap();
    assert_eq!(world.choke_at(ROOMS[2]), Ok(None));

    let wall = world.add_obstacle(Obstacle::cuboid([4.5, 10.0], [1.0, 20.0])).unwrap();
    assert_eq!(room_ids(&world), [1, 2, 3]);
    assert_eq!(world.region_at([1.5, 9.5]).unwrap().unwrap().id, 4);
    assert_eq!(world.chokes_between(ROOMS[1], ROOMS[2]), Ok(Some(vec![far_door])));
    let changes = world.take_changes().unwrap();
    assert_eq!(lists(changes.regions), [vec![4], vec![1], vec![]]);
    assert_eq!(changes.chokes, IdChanges::default());
    assert_eq!(world.take_changes(), Ok(Default::default()));

    world.remove_obstacle(wall).unwrap();
    assert_eq!(lists(world.take_changes().unwrap().regions), [vec![], vec![1], vec![4]]);
}

#[test]
fn a_choke_that_narrows_is_the_same_and_one_that_reopens_is_new() {
    let mut world = rooms();
    let door_id = |world: &World| world.choke_at([20.5, 10.5]).unwrap().map(|choke| choke.id);
    let door = door_id(&world).unwrap();
    let post = world.add_obstacle(Obstacle::disc([20.5, 9.5], 0.3)).unwrap();
    assert_eq!(lists(world.take_changes().unwrap().chokes), [vec![], vec![door], vec![]]);

    world.replace_obstacle(post, Obstacle::disc([20.5, 10.0], 0.3)).unwrap();
    assert_eq!(world.take_changes().unwrap().chokes.went, [door]);
    world.remove_obstacle(post).unwrap();
    assert_eq!(door_id(&world), Some(3));
}

#[test]
fn regions_that_are_first_asked_for_after_an_edit_have_all_appeared() {
    let mut world = rooms();
    world.add_obstacle(Obstacle::cuboid([20.5, 10.0], [1.0, 2.0])).unwrap();
    let changes = world.take_changes().unwrap();
    assert_eq!(lists(changes.regions), [vec![1, 2, 3], vec![], vec![]]);
    assert_eq!(lists(changes.chokes), [vec![1], vec![], vec![]]);
}
