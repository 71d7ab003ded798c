//! What the bindings for engines share.

use crate::*;
use defilade::formats::{Drawing, Fill, ReadOptions};

#[test]
fn any_point_snaps_to_the_floor_that_is_meant() {
    let world = World::open(sample("house.obj")).unwrap();
    let height = |point: [f64; 3]| world.snap(point, disc(0.3)).unwrap().unwrap()[1];
    let heights = [0.0, 0.9, 1.8, 3.0, 4.7].map(|y| height([-1.0, y, 2.0]).round());
    assert_eq!(heights, [0.0, 0.0, 0.0, 3.0, 3.0]);
    assert_eq!(world.floor_below([-900.0, 0.0, 2.0]), None);
    assert!(world.footing(world.snap([-900.0, 0.0, 2.0], disc(0.3)).unwrap().unwrap()).is_ok());
    assert!(world.snap([f64::NAN, 0.0, 2.0], disc(0.3)).is_err());
}

#[test]
fn a_drawing_has_walls_pits_and_areas_in_its_own_pixels() {
    let world_with = |fill| {
        let mut drawing = Drawing::new([[-80.0, 48.0], [80.0, -48.0]], 16.0);
        drawing.add_rectangle([[0.0, -48.0], [16.0, 32.0]], fill);
        World::from(drawing.level(&ReadOptions::default()).unwrap())
    };
    let [start, goal] = [[-40.0, 0.0], [56.0, 0.0]];
    let answers = [Fill::Wall, Fill::Pit, Fill::Area(NamedArea::new("mud", 1.1))].map(|fill| {
        let world = world_with(fill);
        let route = world.path(start, goal, disc(0.3)).unwrap().unwrap();
        (route.length() > 7.0, world.sees(start, goal).unwrap())
    });
    assert_eq!(answers, [(true, false), (true, true), (false, true)]);
    assert!(
        Drawing::new([[0.0, 0.0], [f64::NAN, 1.0]], 16.0).level(&ReadOptions::default()).is_err()
    );
}

#[test]
fn the_borders_of_regions_are_the_sides_between_unlike_cells() {
    let world = World::open(sample("outpost.txt")).unwrap();
    let partition = world.partition().unwrap();
    let size = world.terrain().size();
    let differs = |cell: Cell, (dx, dy)| {
        partition.region_at(cell) != partition.region_at(cell.offset(dx, dy))
    };
    let corners = Size::new(size.width() + 1, size.height() + 1).unwrap().cells();
    let sides: usize = corners
        .map(|cell| usize::from(differs(cell, (-1, 0))) + usize::from(differs(cell, (0, -1))))
        .sum();
    let lines = world.lines(Overlay::Regions).unwrap();
    let length: f64 =
        lines.iter().map(|[from, to]| (from[0] - to[0]).abs() + (from[1] - to[1]).abs()).sum();
    assert_eq!(length / f64::from(world.terrain().cell_size()), sides as f64);
    assert!(lines.len() < sides / 2);
    assert_eq!(world.lines(Overlay::Cover).unwrap().len(), 3 * world.cover_spots().unwrap().len());
}

#[test]
fn a_point_on_a_floor_that_is_too_small_snaps_to_the_nearest_with_room() {
    let world = World::from_bytes(b".#.....\n##.....\n.......", "nook.txt").unwrap();
    assert_eq!(world.nearest([0.5, 0.5], disc(1.2)).unwrap(), None);
    assert_eq!(world.snap([0.5, 0.5], disc(1.2)).unwrap(), Some([3.5, 1.5].into()));
    assert_eq!(world.snap([0.5, 0.5], disc(9.0)).unwrap(), None);
}
