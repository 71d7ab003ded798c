//! What the default method makes of levels that the plain one gets wrong.

use crate::{testing::*, *};

fn divide(free: &BitGrid) -> Partition {
    Partition::new(&clearance(free), &PartitionOptions::default()).unwrap()
}

fn chokes(partition: &Partition) -> Vec<(Cell, f32)> {
    partition.chokes().iter().map(|choke| (choke.cell(), choke.width())).collect()
}

/// Calls `check` with the level in each of its eight orientations, and a way to turn a cell back.
fn each_way_round(free: &BitGrid, check: impl Fn(&Partition, &dyn Fn(Cell) -> Cell)) {
    let (width, height) = (free.size().width(), free.size().height());
    for way in 0..8 {
        let back = |at: Cell| {
            let (x, y) = if way & 4 == 0 { (at.x, at.y) } else { (at.y, at.x) };
            let flip = |place, side: usize, bit| {
                if way & bit == 0 { place } else { side as i32 - 1 - place }
            };
            cell(flip(x, width, 1), flip(y, height, 2))
        };
        let (across, down) = if way & 4 == 0 { (width, height) } else { (height, width) };
        check(&divide(&grid(across, down, |x, y| free.get(back(cell(x, y))))), &back);
    }
}

/// The columns of the chokes, and their widths, in every orientation.
fn assert_chokes(free: &BitGrid, expected: &[(i32, f32)]) {
    each_way_round(free, |partition, back| {
        let mut found: Vec<_> =
            chokes(partition).iter().map(|&(at, width)| (back(at).x, width)).collect();
        found.sort_by(|a, b| a.partial_cmp(b).unwrap());
        assert_eq!(found, expected);
    });
}

/// A fixed number below `limit` that looks random.
fn scatter(n: i32, limit: u32) -> i32 {
    ((n as u32).wrapping_mul(0x9e37_79b9).rotate_left(13).wrapping_mul(0x85eb_ca6b) >> 9)
        .rem_euclid(limit) as i32
}

#[test]
fn a_bridge_is_a_choke_for_movement_but_not_for_sight() {
    let terrain = level(
        ".....~.....
         ...........
         .....~.....",
    );
    let chokes_in = |space| chokes(&divide(&terrain.free_cells(space).unwrap()));
    assert_eq!(chokes_in(Space::Move), [(cell(5, 1), 1.0)]);
    assert_eq!(chokes_in(Space::SIGHT), []);
}

#[test]
fn a_doorway_of_n_cells_is_n_wide_in_a_wall_of_any_thickness() {
    for (width, thickness) in (1..=10).flat_map(|width| [(width, 1), (width, 3), (width, 5)]) {
        let wall = 20..20 + thickness;
        let free = grid(46, 20, |x, y| !wall.contains(&x) || (4..4 + width).contains(&y));
        assert_chokes(&free, &[(20 + thickness / 2, width as f32)]);
        let partition = divide(&free);
        let door = &partition.chokes()[0];
        let x = 20 + thickness / 2;
        assert_eq!(door.ends(), [cell(x, 3), cell(x, 4 + width)]);
        let mut frontier = door.frontier().to_vec();
        frontier.sort();
        assert_eq!(frontier, Vec::from_iter((4..4 + width).map(|y| cell(x, y))));
    }
}

#[test]
fn a_doorway_in_a_corner_or_at_the_edge_of_the_map_is_found() {
    assert_chokes(&grid(25, 12, |x, y| x != 12 || y < 2), &[(12, 2.0)]);
}

#[test]
fn two_doorways_between_two_rooms_are_two_chokes_however_near() {
    for pier in 1..=12 {
        let doors = [2..4, 4 + pier..7 + pier];
        let free = grid(41, 21, |x, y| x != 20 || doors.iter().any(|door| door.contains(&y)));
        assert_chokes(&free, &[(20, 2.0), (20, 3.0)]);
        let partition = divide(&free);
        assert_eq!(partition.regions().len(), 2, "pier of {pier}");
        assert!(partition.chokes().iter().all(|choke| !choke.is_critical()));
    }
}

#[test]
fn a_row_of_doorways_does_not_dissolve_its_wall() {
    assert_chokes(
        &grid(51, 24, |x, y| !(24..27).contains(&x) || (y % 4 == 0 && y > 0)),
        &[(25, 1.0); 5],
    );
    assert_chokes(&grid(15, 6, |x, y| !(6..9).contains(&x) || y % 5 == 0), &[(7, 1.0); 2]);
    assert_chokes(&grid(21, 10, |x, y| x != 10 || [2, 3, 6, 7].contains(&y)), &[(10, 2.0); 2]);
}

#[test]
fn rooms_that_face_each_other_across_a_narrow_corridor_keep_their_doors() {
    let free = grid(34, 15, |x, y| match y {
        7 => true,
        6 | 8 => x % 7 == 2,
        _ => x % 7 != 6,
    });
    each_way_round(&free, |partition, back| {
        assert_eq!((partition.regions().len(), partition.chokes().len()), (11, 10));
        assert!(partition.chokes().iter().all(|choke| back(choke.cell()).y != 7));
    });
}

#[test]
fn a_long_corridor_with_rough_walls_is_cut_at_its_ends() {
    for (width, seed) in
        [4, 5, 8].into_iter().flat_map(|width| (0..30).map(move |seed| (width, seed)))
    {
        let rows =
            |x: i32| 12 - scatter(x + 200 * seed, 2)..12 + width + scatter(x + 200 * seed + 100, 2);
        let partition =
            divide(&grid(120, 30, |x, y| !(30..90).contains(&x) || rows(x).contains(&y)));
        let mut columns = Vec::from_iter(partition.chokes().iter().map(|choke| choke.cell().x));
        columns.sort();
        assert!(matches!(columns[..], [30..=36, 83..90]), "{width}, {seed}: {columns:?}");
    }
}

#[test]
fn a_rough_corridor_does_not_slip_into_the_room_at_its_smoother_end() {
    // Five wide at its west end and six at its east end, with a bulge of seven.
    let rows = |x: i32| if x < 40 { 13..18 } else { 12..18 + i32::from((40..48).contains(&x)) };
    assert_chokes(
        &grid(120, 30, |x, y| !(30..90).contains(&x) || rows(x).contains(&y)),
        &[(30, 5.0), (89, 6.0)],
    );
}

#[test]
fn pillars_trees_and_tables_do_not_shatter_a_room() {
    let pillars = grid(41, 31, |x, y| x % 7 < 5 || y % 7 < 5);
    let trees = grid(60, 60, |x, y| x % 4 != 2 || y % 4 != 2 || scatter(x * 60 + y, 3) == 0);
    let table = grid(12, 9, |x, y| !(4..8).contains(&x) || !(3..5).contains(&y));
    let boulder = grid(30, 30, |x, y| !(9..17).contains(&x) || !(11..19).contains(&y));
    for free in [pillars, trees, table, boulder] {
        each_way_round(&free, |partition, _| assert_eq!(partition.regions().len(), 1));
    }
}

#[test]
fn a_ragged_cliff_sprouts_no_regions() {
    let free = grid(120, 50, |x, y| y >= scatter(x, 7) && y < 50 - scatter(x / 2 + 500, 8));
    each_way_round(&free, |partition, _| assert_eq!(partition.regions().len(), 1));
}

#[test]
fn a_cliffs_nook_joins_the_field_but_a_hut_of_its_size_does_not() {
    let nook = |x: i32, y: i32| (x - 30).abs() + (y - 6).abs() <= 4 || (x == 30 && y > 6);
    let hut = |x: i32, y: i32| ((60..66).contains(&x) && (3..9).contains(&y)) || (x == 62 && y > 6);
    assert_chokes(&grid(100, 100, |x, y| y >= 14 || nook(x, y) || hut(x, y)), &[(62, 1.0)]);
}

#[test]
fn a_short_corridor_has_its_choke_in_the_middle() {
    for (width, length) in (1..=5).flat_map(|width| [(width, 7), (width, 13)]) {
        let corridor = 15..15 + length;
        let free = grid(48, 15, |x, y| !corridor.contains(&x) || (4..4 + width).contains(&y));
        assert_chokes(&free, &[(15 + length / 2, width as f32)]);
    }
}

#[test]
fn a_long_corridor_is_a_region_with_a_choke_at_each_end() {
    for width in 1..=6 {
        let free = grid(80, 15, |x, y| !(15..65).contains(&x) || (4..4 + width).contains(&y));
        assert_chokes(&free, &[(15, width as f32), (64, width as f32)]);
    }
}

#[test]
fn a_corridor_of_any_length_is_cut_in_the_middle_or_at_both_ends() {
    for (width, length) in (1..=6).flat_map(|width| (1..34).map(move |length| (width, length))) {
        let corridor = 15..15 + length;
        let free = grid(66, 15, |x, y| !corridor.contains(&x) || (4..4 + width).contains(&y));
        let columns: Vec<i32> =
            divide(&free).chokes().iter().map(|choke| choke.cell().x - 15).collect();
        let in_middle = matches!(columns[..], [x] if (2 * x - (length - 1)).abs() <= 1);
        assert!(in_middle || columns == [0, length - 1], "{width} x {length}: {columns:?}");
    }
}

#[test]
fn bent_forked_and_slanting_corridors_are_cut_where_they_open() {
    let room = |x: i32, y: i32, left: i32, top: i32| {
        (left..left + 15).contains(&x) && (top..top + 15).contains(&y)
    };
    for width in 1..=4 {
        let row = 6..6 + width;
        let column = 45..45 + width;
        let bent = |x, y| {
            room(x, y, 0, 0)
                || room(x, y, 40, 40)
                || (row.contains(&y) && x < column.end)
                || (column.contains(&x) && (row.start..50).contains(&y))
        };
        let forked = |x, y| bent(x, y) || room(x, y, 75, 0) || row.contains(&y);
        let slanting = |x: i32, y: i32| {
            room(x, y, 0, 0) || room(x, y, 40, 40) || ((x - y).abs() <= width && x.max(y) < 50)
        };
        for (free, mouths) in [
            (grid(90, 55, bent), vec![cell(15, 7), cell(46, 39)]),
            (grid(90, 55, forked), vec![cell(15, 7), cell(46, 39), cell(74, 7)]),
            (grid(90, 55, slanting), vec![cell(14, 14), cell(40, 40)]),
        ] {
            each_way_round(&free, |partition, back| {
                let found: Vec<Cell> =
                    partition.chokes().iter().map(|choke| back(choke.cell())).collect();
                let is_found = |mouth: &Cell| found.iter().any(|at| at.distance(*mouth) <= 3.0);
                assert!(
                    found.len() == mouths.len() && mouths.iter().all(is_found),
                    "{width}: {found:?}"
                );
            });
        }
    }
}

#[test]
fn a_pinch_in_a_corridor_is_its_choke() {
    let free =
        grid(44, 15, |x, y| !(15..29).contains(&x) || (4 + i32::from(x == 18)..8).contains(&y));
    assert_chokes(&free, &[(18, 3.0)]);
}

#[test]
fn regions_that_touch_across_a_blocked_corner_are_not_neighbours() {
    let partition = divide(&grid(16, 16, |x, y| (x < 8) == (y < 8)));
    assert_eq!((partition.regions().len(), partition.chokes().len()), (2, 0));
    assert_eq!(partition.neighbours(partition.regions()[0].id()).count(), 0);
    assert_eq!(RegionRouter::new(&partition).chokes_between(cell(7, 7), cell(8, 8)), Ok(None));
}

#[test]
fn a_region_has_its_area_centre_and_outline() {
    let mut terrain = Terrain::from_walkable(grid(21, 7, |x, y| x > 0 && y > 1 && y < 7 && x < 20));
    terrain.set_cell_size(0.5).unwrap();
    let partition =
        Partition::new(&terrain.clearance(Space::Move).unwrap(), &Default::default()).unwrap();
    let [hall] = partition.regions() else { panic!() };
    assert_eq!((hall.cell_count(), hall.area(), hall.centre()), (95, 23.75, cell(10, 4)));
    assert_eq!(partition.outline(hall.id()), [[1, 2], [20, 2], [20, 7], [1, 7]]);
    assert_eq!(
        [cell(0, 0), cell(-1, 3), cell(1, 2)].map(|at| partition.region_at(at)),
        [None, None, Some(hall.id())]
    );
}

#[test]
fn the_router_takes_the_nearer_doorway() {
    let free = grid(62, 30, |x, y| (x != 20 || y == 3 || y == 26) && (x != 41 || y == 15));
    let partition = divide(&free);
    let mut router = RegionRouter::new(&partition);
    let mut way = |from, to| -> Vec<Cell> {
        router
            .chokes_between(from, to)
            .unwrap()
            .unwrap()
            .iter()
            .map(|&id| partition.choke(id).cell())
            .collect()
    };
    assert_eq!(way(cell(5, 2), cell(55, 15)), [cell(20, 3), cell(41, 15)]);
    assert_eq!(way(cell(55, 15), cell(5, 28)), [cell(41, 15), cell(20, 26)]);
    assert_eq!(way(cell(1, 1), cell(5, 28)), []);
    assert!(router.chokes_between(cell(20, 0), cell(1, 1)).is_err());
}

#[test]
fn options_are_in_metres() {
    // The same rooms and pillar at four times the resolution.
    let coarse = |x: i32, y: i32| {
        (x != 12 || (4..6).contains(&y)) && !((4..7).contains(&x) && (4..7).contains(&y))
    };
    let mut fine = Terrain::from_walkable(grid(100, 48, |x, y| coarse(x / 4, y / 4)));
    fine.set_cell_size(0.25).unwrap();
    let partition =
        Partition::new(&fine.clearance(Space::Move).unwrap(), &Default::default()).unwrap();
    assert_eq!(chokes(&partition), [(cell(50, 19), 2.0)]);
}
