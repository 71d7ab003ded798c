use super::*;
use crate::testing::*;
use proptest::prelude::*;

fn row(terrain: &Terrain, space: Space) -> Vec<u8> {
    terrain.free_cells(space).unwrap().to_layer().into_vec()
}

#[test]
fn each_tile_blocks_what_it_should() {
    let terrain = level(r#".#=~""#);
    assert_eq!(row(&terrain, Space::Move), [1, 0, 0, 0, 1]);
    assert_eq!(row(&terrain, Space::SIGHT), [1, 0, 1, 1, 0]);
    assert_eq!(row(&terrain, Space::SIGHT_CROUCHING), [1, 0, 0, 1, 0]);
    assert_eq!(row(&terrain, Space::Sight { eye_height: 30.0 }), [1, 0, 1, 1, 1]);
}

#[test]
fn a_tile_reads_back_and_undoing_it_restores_the_terrain() {
    let mut terrain = level(".#");
    let tile = Tile { ground_height: -3.5, cost: 2.0, ..Tile::BUSH };
    terrain.set_tile(cell(1, 0), tile).unwrap();
    assert_eq!((terrain.tile(cell(1, 0)), terrain.tile(cell(2, 0))), (Some(tile), None));
    assert_eq!(terrain.ground_heights().values(), [0.0, -3.5]);
    assert!(!terrain.is_plain());
    terrain.set_tile(cell(1, 0), Tile::BUILDING).unwrap();
    assert!(terrain.is_plain() && terrain == level(".#"));
}

#[test]
fn impossible_numbers_are_refused() {
    let mut terrain = level("..");
    for bad in [f32::NAN, -1.0, f32::NEG_INFINITY] {
        assert!(terrain.set_cell_size(bad).is_err());
        assert!(terrain.set_tile(cell(0, 0), Tile { cost: bad, ..Tile::GROUND }).is_err());
        assert!(
            terrain.set_tile(cell(0, 0), Tile { blocker_height: bad, ..Tile::GROUND }).is_err()
        );
        assert!(terrain.clearance(Space::Sight { eye_height: bad }).is_err());
        assert!(Unit::disc(bad).is_err());
    }
    assert!(Unit::square(0).is_err());
    let error = terrain.add_start_point(cell(2, 0)).unwrap_err();
    assert_eq!(error.to_string(), "2,0 is outside the level; cells run from 0,0 to 1,0");
    assert_eq!(terrain, level(".."));
}

#[test]
fn a_disc_may_touch_a_wall_whatever_the_cell_size() {
    let mut terrain = Terrain::new(Size::new(3, 9).unwrap());
    terrain.set_cell_size(0.1).unwrap();
    let clearance = terrain.clearance(Space::Move).unwrap();
    assert!(clearance.fits(Unit::disc(0.15).unwrap(), cell(1, 4)));
    assert!(!clearance.fits(Unit::disc(0.151).unwrap(), cell(1, 4)));
    assert!(!clearance.fits(Unit::disc(f32::MAX).unwrap(), cell(1, 4)));
}

#[test]
fn on_centres_only_a_square_can_use_all_of_an_even_doorway() {
    let clearance = clearance(&grid(6, 7, |x, y| y != 3 || x == 2 || x == 3));
    assert!(!clearance.fits(Unit::disc(1.0).unwrap(), cell(2, 3)));
    assert!(clearance.fits(Unit::square(2).unwrap(), cell(2, 3)));
    assert!(!clearance.fits(Unit::square(2).unwrap(), cell(3, 3)));
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn units_fit_as_defined(free in random_level(70, 24), sixteenths in 0..80_i32, side in 1..9_i32) {
        let clearance = clearance(&free);
        let all_free_where = |covered: &dyn Fn(i32, i32) -> bool| {
            BitGrid::from_fn(free.size(), |at| {
                (-6..=6).all(|dy| (-6..=6).all(|dx| !covered(dx, dy) || free.get(at.offset(dx, dy))))
            })
        };
        let to_side = |offset: i32| (16 * offset.abs() - 8).max(0);
        let in_disc = |dx, dy| (dx, dy) == (0, 0) || to_side(dx).pow(2) + to_side(dy).pow(2) < sixteenths.pow(2);
        let disc = Unit::disc(sixteenths as f32 / 16.0).unwrap();
        prop_assert_eq!(clearance.fitting_cells(disc), all_free_where(&in_disc));
        let terrain = Terrain::from_walkable(free.clone());
        for unit in [disc, Unit::square(side as usize).unwrap()] {
            let map = crate::RouteMap::new(&terrain, &crate::RouteOptions::default().with_unit(unit)).unwrap();
            prop_assert_eq!(map.centred_cells(), &clearance.fitting_cells(unit));
            prop_assert_eq!(map.free_cells(), &terrain.fitting_cells(unit));
        }

        let span = -((side - 1) / 2)..=side / 2;
        let in_square = |dx, dy| span.contains(&dx) && span.contains(&dy);
        prop_assert_eq!(clearance.fitting_cells(Unit::square(side as usize).unwrap()), all_free_where(&in_square));
    }
}
