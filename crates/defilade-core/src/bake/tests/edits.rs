//! A baker follows its objects as a full bake would.

use super::{twins::clutter, *};
use crate::testing::{cases, dice};
use proptest::prelude::*;

#[test]
fn a_door_reports_the_room_that_it_shuts_and_a_failed_edit_changes_nothing() {
    let door = block(Role::Obstacle, [2.2, 5.0, 0.0], [2.4, 8.0, 1.0]);
    let mut baker = Baker::new(yard(6.0, 1.0, [door]), seeded(&[[0.5, 0.0, 0.5]])).unwrap();
    let changed = baker.edit(1, |door| door.transform[3][1] = -5.0);
    // The floor before the door has a new wall.
    assert_eq!(changed, Ok(Some([Cell::new(1, 0), Cell::new(5, 0)])));
    assert_eq!(drawing(baker.baked()), "..#rrr");
    assert_eq!(
        baker.edit(1, |door| door.transform[3][0] = 0.1),
        Ok(Some([Cell::new(1, 0), Cell::new(3, 0)]))
    );

    let before = baker.baked().clone();
    assert!(baker.edit(1, |door| door.transform[3][0] = -2.0).is_err(), "it is on the seeder");
    assert!(baker.edit(1, |door| door.transform[0][0] = f64::NAN).is_err());
    assert!(baker.edit(2, |_| ()).is_err());
    assert_eq!((baker.baked(), baker.scene().objects[1].transform[3][0]), (&before, 0.1));
}

#[test]
fn each_of_10_000_edits_in_a_row_equals_a_full_bake() {
    let boxes = (1..7_u8)
        .map(|side| solid([0.0; 3], [0.4 * f32::from(side), 1.1, 3.5 - 0.5 * f32::from(side)]));
    let mut options = cells_of(0.5);
    let mut below = dice();
    options.seeders.push(Place::Position([0.2, 19.8]));
    let mut baker = Baker::new(yard(14.0, 20.0, boxes), options.clone()).unwrap();
    for edit in 0..10_000 {
        let number = 1 + below(6) as usize;
        let role = below(3) as usize;
        let [x, y, z] = [10 + below(100), below(35) - 10, 10 + below(150)]
            .map(|tenths| f64::from(tenths) / 10.0);
        let change = |object: &mut Object| {
            object.transform[3] = [x, y, z, 1.0];
            object.role = [Role::WalkOn, Role::Obstacle, Role::WalkThrough][role];
        };
        baker.edit(number, change).unwrap();
        assert!(*baker.baked() == baker.scene().bake(&options).unwrap(), "edit {edit}");
    }
}

proptest! {
    #![proptest_config(cases(80))]

    #[test]
    fn edits_equal_a_full_bake_and_name_what_changed(
        scene in clutter(),
        edits in prop::collection::vec((0..99_usize, [-4.0..4.0, -1.0..2.0, -4.0..4.0], 0..6_usize), 5),
        is_seeded: bool,
        is_bounded: bool,
    ) {
        let mut options = cells_of(0.25);
        options.seeders.extend(is_seeded.then_some(Place::Position([6.0, 6.0])));
        options.bounds = is_bounded.then_some([[1.0; 2], [11.0; 2]]);
        let Ok(mut baker) = Baker::new(scene, options.clone()) else { return Ok(()) };
        for (number, [x, y, z], role) in edits {
            let before = baker.baked().clone();
            let changed = baker.edit(number % baker.scene().objects.len(), |object| {
                object.transform[3] = [x, y, z, 1.0];
                let roles = [Role::WalkOn, Role::Obstacle, Role::WalkThrough];
                object.role = roles.get(role).copied().unwrap_or(object.role);
            });
            let after = baker.baked();
            prop_assert_eq!(after, &baker.scene().bake(&options).unwrap());
            if (after.frame, after.terrain.size()) == (before.frame, before.terrain.size()) {
                for cell in after.terrain.size().cells().filter(|&cell| tile(after, cell) != tile(&before, cell)) {
                    let [first, last] = changed.clone().unwrap().unwrap();
                    prop_assert!((first.x..=last.x).contains(&cell.x) && (first.y..=last.y).contains(&cell.y));
                }
            }
        }
    }
}
