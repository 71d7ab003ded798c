//! Snapping takes the nearest cell that fits, on the unit's own side of every wall.

use super::*;

fn map_for(terrain: &Terrain, unit: Unit) -> RouteMap {
    RouteMap::new(terrain, &RouteOptions { unit, ..RouteOptions::default() }).unwrap()
}

#[test]
fn a_unit_in_a_tight_lane_goes_along_it_and_not_into_the_sealed_room_beside_it() {
    let terrain = level(
        ".........#.....
         .........#.....
         .........#.....
         ##########.....
         ...............",
    );
    let map = map_for(&terrain, Unit::disc(1.0).unwrap());
    assert_eq!(map.snap(cell(2, 4)), Some(cell(11, 3)));

    let mut sealed = terrain;
    sealed.set_tile(cell(9, 4), Tile::BUILDING).unwrap();
    assert_eq!(map_for(&sealed, Unit::disc(1.0).unwrap()).snap(cell(2, 4)), None);
}

#[test]
fn a_unit_inside_a_thin_wall_comes_out_on_the_larger_ground() {
    for (drawing, expected) in [(".#...", 2), ("...#.", 2)] {
        let wall = cell(drawing.find('#').unwrap() as i32, 0);
        assert_eq!(map_of(&level(drawing)).snap(wall), Some(cell(expected, 0)));
    }
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn a_snap_stays_on_its_ground_and_is_as_near_as_the_walk_allows(walkable in random_level(30, 24), unit in units()) {
        let map = map_for(&Terrain::from_walkable(walkable.clone()), unit);
        let grounds = flood_fill(&walkable, share_side);
        for from in walkable.cells().step_by(7) {
            let walks = distances(&walkable, from);
            let shortest = map.free_cells().cells().filter_map(|cell| walks[cell]).min();
            let snapped = map.snap(from);
            prop_assert_eq!(snapped.is_some(), shortest.is_some());
            if let Some((to, shortest)) = snapped.zip(shortest) {
                prop_assert!(map.free_cells().get(to) && grounds[to] == grounds[from]);
                prop_assert!(f64::from(from.distance(to)) <= shortest as f64 / 1e12 + 1e-4);
            }
        }
    }
}
