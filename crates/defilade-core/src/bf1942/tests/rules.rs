//! Generation against its rules, followed pixel by pixel.

use super::{areas_of, five_lanes, land, map, random_map};
use crate::{
    Cell, Unit,
    bf1942::{AreaId, PathSet, SearchMap},
    testing::{cases, cell, flood_fill, grid, share_side},
};
use proptest::prelude::*;
use std::collections::{BTreeSet, HashSet};

fn point_of(area: &[Cell], base: u32, top: u32) -> [i32; 2] {
    let pixels: HashSet<_> = area.iter().collect();
    let best_at = |level: u32| {
        let side = 1 << (level - base);
        let is_whole = |corner: &&Cell| {
            (corner.x % side, corner.y % side) == (0, 0)
                && (0..side * side).all(|i| pixels.contains(&corner.offset(i % side, i / side)))
        };
        let centre = |corner: &Cell| [corner.x, corner.y].map(|at| (at << base) + (1 << level) / 2);
        area.iter().filter(is_whole).map(centre).min_by_key(|&[x, z]| {
            let [x, z] = [x % 64, z % 64];
            ((x - 32).abs() + (z - 32).abs(), (2 * x - 65).abs() + (2 * z - 65).abs(), z)
        })
    };
    (base..=top).rev().find_map(best_at).unwrap()
}

fn links_of(map: &SearchMap, tiles: [Cell; 2]) -> Vec<[AreaId; 2]> {
    let side = map.tile_side();
    let first = tiles[0];
    let inside = |pixel: Cell| pixel.offset(-first.x * side, -first.y * side);
    let both = grid(2 * side as usize, 2 * side as usize, |x, y| {
        let pixel = cell(x + first.x * side, y + first.y * side);
        map.free_cells().get(pixel) && tiles.contains(&cell(pixel.x / side, pixel.y / side))
    });
    let labels = flood_fill(&both, share_side);
    let [near, far] = tiles.map(|tile| {
        let areas = (0..4).zip(areas_of(map, tile));
        Vec::from_iter(
            areas.map(|(number, area)| (AreaId { tile, number }, labels[inside(area[0])])),
        )
    });
    let pairs = near.iter().flat_map(|a| far.iter().map(move |b| (a, b)));
    pairs.filter(|(a, b)| a.1 == b.1).map(|(a, b)| [a.0, b.0]).collect()
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn a_set_follows_the_rules(source in (0..4_u32).prop_flat_map(random_map), above in 0..5_u32) {
        let base = source.level();
        let top = (source.level() + above).min(6);
        let (set, dropped) = PathSet::generate(&source, base..=top, base).unwrap();
        let small_ones = set.small_ones();
        let mut links = BTreeSet::new();
        let mut lost = 0;
        let mut values = crate::Layer::filled(crate::Size::new(64, 64).unwrap(), 3);
        for tile in small_ones.tiles().cells() {
            let areas = areas_of(&source, tile);
            lost += areas.len().saturating_sub(4);
            prop_assert_eq!(small_ones.is_crowded(tile), areas.len() > 4);
            for number in (0..4).rev() {
                let area = areas.get(usize::from(number));
                let point = area.map(|area| point_of(area, base, top));
                prop_assert_eq!(small_ones.point(AreaId { tile, number }), point);
                area.into_iter().flatten().for_each(|at| values[cell(at.x / 2, at.y / 2)] = number);
            }
            let onward = [tile.offset(1, 0), tile.offset(0, 1)].into_iter();
            let onward = onward.filter(|&next| small_ones.tiles().contains(next));
            links.extend(onward.flat_map(|next| links_of(&source, [tile, next])));
        }
        prop_assert_eq!(BTreeSet::from_iter(small_ones.links()), links);
        prop_assert_eq!(dropped.count, lost);
        for at in values.size().cells() {
            let spot = [at.x, at.y].map(|place| place << (base + 1));
            prop_assert_eq!(set.info().get(spot), Some(values[at]));
        }
        prop_assert_eq!(small_ones.check(&source, Some(set.info())).unwrap(), []);
    }

    #[test]
    fn a_pixel_is_free_if_all_of_it_is(source in random_map(2), level in 0..4_u32) {
        let side = 512 >> level;
        let step = 1 << level;
        let is_free = |x, y| (0..step * step).all(|i| {
            source.is_free([x * step + i % step, y * step + i / step].map(f64::from))
        });
        let changed = source.at_level(level).unwrap();
        prop_assert_eq!(changed.free_cells(), &grid(side, side, is_free));
    }

    #[test]
    fn a_brush_grows_blocked_ground_but_not_the_edge(source in random_map(0), radius in 0.0..9.0_f32) {
        let padded = grid(160, 160, |x, y| {
            let pixel = cell(x - 16, y - 16);
            source.free_cells().get(pixel) || !source.free_cells().size().contains(pixel)
        });
        let clearance = crate::testing::clearance(&padded);
        let unit = Unit::disc(radius).unwrap();
        let expected = grid(128, 128, |x, y| clearance.fits(unit, cell(x + 16, y + 16)));
        let brushed = source.brushed(radius).unwrap();
        prop_assert_eq!(brushed.free_cells(), &expected);
    }
}

#[test]
fn an_open_tile_has_its_point_where_the_games_files_do() {
    let open = map(2048, |_, _| true);
    let first = AreaId { tile: cell(0, 0), number: 0 };
    assert_eq!(land(&open).small_ones().point(first), Some([34, 34]));
    let (water, _) = PathSet::generate(&open, 2..=5, 2).unwrap();
    assert_eq!((water.small_ones().point(first), water.info().level()), (Some([48, 48]), 3));
}

#[test]
fn a_free_tile_among_blocked_ones_is_on_every_level() {
    let set = land(&map(256, |x, z| (64..128).contains(&x) && z < 64));
    let counts = Vec::from_iter(set.maps().iter().map(|map| map.free_cells().count()));
    assert_eq!(counts, [4096, 1024, 256]);
}

#[test]
fn a_level_of_less_than_a_tile_gets_no_map() {
    let (set, _) = PathSet::generate(&map(1024, |_, _| true), 2..=5, 2).unwrap();
    assert_eq!(Vec::from_iter(set.maps().iter().map(SearchMap::level)), [2, 3, 4]);
    assert!(PathSet::generate(&map(128, |_, _| true), 2..=5, 2).is_err());
}

#[test]
fn a_dropped_area_is_a_cut_only_if_nothing_else_leads_through() {
    let dropped = five_lanes().dropped_areas().unwrap();
    assert_eq!((dropped.count, dropped.cuts), (1, vec![[64, 60]]));
    let lanes = five_lanes();
    let with_a_way_round = map(256, |x, z| lanes.free_cells().get(cell(x, z)) || z == 2);
    let dropped = with_a_way_round.dropped_areas().unwrap();
    assert_eq!((dropped.count, dropped.cuts), (1, vec![]));
}

#[test]
fn a_size_that_the_game_cannot_load_is_refused_with_its_cause() {
    for (width, height, level, cause) in [
        (1024, 512, 0, "not square"),
        (1000, 1000, 0, "not a power of two"),
        (32, 32, 5, "less than one tile"),
        (4096, 4096, 2, "over the limit"),
        (64, 64, 99, "over the limit"),
    ] {
        let message = SearchMap::check_size(width, height, level).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
