//! Differences between versions of a level.

use super::{rooms, walled};
use crate::{
    Cell, Changes, Partition, Space, Terrain,
    testing::{cases, cell, grid, random_level},
};
use proptest::prelude::*;

fn changes(old: &Terrain, new: &Terrain, shift: Cell) -> crate::Result<Changes> {
    let regions =
        |terrain: &Terrain| Partition::new(&terrain.clearance(Space::Move)?, &Default::default());
    Changes::between([(old, &regions(old)?), (new, &regions(new)?)], shift, &[])
}

fn names(old: &Terrain, new: &Terrain) -> String {
    let Changes { regions, chokes, .. } = changes(old, new, cell(0, 0)).unwrap();
    let names = regions
        .iter()
        .map(|change| change.name())
        .chain(["/"])
        .chain(chokes.iter().map(|change| change.name()));
    Vec::from_iter(names).join(" ")
}

#[test]
fn regions_and_chokes_are_matched_across_an_edit() {
    let open = walled(41, 20, &[], |_, _| true);
    let one_door = rooms(&[3, 4], &[]);
    assert_eq!(names(&open, &one_door), "split / added");
    assert_eq!(names(&one_door, &open), "merged / removed");
    assert!(names(&one_door, &rooms(&[3, 4, 5], &[])).ends_with("resized / changed"));
    assert_eq!(names(&one_door, &rooms(&[15, 16], &[])), "/ removed added");
    assert!(names(&one_door, &walled(41, 20, &[], |x, _| x < 20)).ends_with("removed / removed"));
}

#[test]
fn a_closed_door_lengthens_or_cuts_the_route_between_the_start_points() {
    let level = |doors| rooms(doors, &[[10, 3], [30, 3]]);
    let longer = changes(&level(&[3, 13]), &level(&[13]), cell(0, 0)).unwrap();
    assert_eq!((longer.blocked_and_freed, longer.bounds), ([1, 0], Some([cell(20, 3); 2])));
    let [old, new] = longer.routes[0].lengths.map(Option::unwrap);
    assert!(old == 20.0 && (new - 4.0 - 18.0 * 2_f64.sqrt()).abs() < 1e-3, "{new}");
    let without_starts = changes(&rooms(&[3], &[]), &rooms(&[], &[]), cell(0, 0)).unwrap();
    assert_eq!((without_starts.routes_compared, without_starts.routes[0].lengths[1]), (1, None));
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn a_level_that_only_gained_a_blocked_margin_has_not_changed(free in random_level(50, 40), dx in 0..9, dy in 0..9) {
        let padded = |dx: i32, dy: i32| Terrain::from_walkable(grid(52 + dx as usize, 42 + dy as usize, |x, y| {
            free.get(cell(x - dx - 1, y - dy - 1))
        }));
        let changes = changes(&padded(0, 0), &padded(dx, dy), cell(dx, dy)).unwrap();
        prop_assert!(changes.is_empty(), "{changes:?}");
    }
}
