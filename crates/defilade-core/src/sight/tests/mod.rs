//! Every answer of sight against the definitions in [`twin`].

mod cast;
mod cover;
mod exposure;
mod furthest;
mod lines;
mod solids;
mod twin;
mod views;

use super::*;
use crate::{Tile, testing::*};
use proptest::prelude::*;
use twin::Twin;

const CORNER_RULES: [CornerRule; 2] = [CornerRule::Strict, CornerRule::Loose];

fn sight(terrain: &Terrain) -> Sight {
    Sight::new(terrain, &SightOptions::default()).unwrap()
}

fn view_of(sight: &Sight, observer: impl Into<Eye>, options: &ViewOptions) -> View {
    let mut view = View::new();
    sight.view(observer, options, &mut view).unwrap();
    view
}

/// A set of cells as a drawing: `o` in it, `.` not.
fn drawn(cells: &BitGrid) -> String {
    let layer = cells.to_layer();
    let rows = layer
        .rows()
        .map(|row| String::from_iter(row.iter().map(|&bit| ['.', 'o'][usize::from(bit)])));
    Vec::from_iter(rows).join(" ")
}

fn with_ground(mut terrain: Terrain, height: impl Fn(Cell) -> f32) -> Terrain {
    for cell in terrain.size().cells() {
        let tile = Tile { ground_height: height(cell), ..terrain.tile(cell).unwrap() };
        terrain.set_tile(cell, tile).unwrap();
    }
    terrain
}

/// Any rules on any kind of level. Round heights make ties, where faults hide.
fn random_world(width: usize, height: usize) -> impl Strategy<Value = Twin> {
    let kinds = (0..3, 0..6, 0..2_usize, 0..4, 0..6);
    (random_level(width, height), kinds).prop_perturb(|(free, kinds), mut random| {
        let (blockers, ground, corners, heights, bushes) = kinds;
        let mut below = |count: u32| random.next_u32() % count;
        let mut terrain = Terrain::from_walkable(free.clone());
        let smoke = Tile { blocker_height: f32::INFINITY, ..Tile::BUSH };
        let fence = Tile { blocker_height: 0.95, ..Tile::LOW_WALL };
        let tiles = [Tile::BUILDING, Tile::RAVINE, smoke, Tile::BUSH, Tile::LOW_WALL, fence];
        for cell in free.inverted().cells() {
            terrain.set_tile(cell, tiles[below([1, 3, 6][blockers as usize]) as usize]).unwrap();
        }
        let [a, b, c] = [(); 3].map(|()| below(40) as f32 / 100.0);
        let bumps = crate::Layer::from_fn(free.size(), |_| below(8) as f32 / 10.0);
        let terrain = with_ground(terrain, |cell| {
            let (x, y) = (cell.x as f32, cell.y as f32);
            match ground {
                0 => 9.0 * (a * x + c).sin() * (b * y).cos() + bumps[cell] * c,
                1 => bumps[cell] * 3.0,
                2 => ((a * x).sin() + (b * y).sin()).round() * 1.7,
                3 => -3.0,
                _ => 0.0,
            }
        });
        let heights =
            if heights == 0 { HeightRule::Cliffs { height: 1.7 } } else { HeightRule::Columns };
        Twin {
            terrain,
            options: SightOptions {
                corners: CORNER_RULES[corners],
                heights,
                ignore_bushes: bushes == 0,
            },
        }
    })
}

fn eye_height() -> impl Strategy<Value = f32> {
    prop::sample::select(vec![1.7, 1.7, 1.7, 0.9, 0.9, 1.0, 1.2, 0.1, 2.0, 12.0])
}

/// Picks a cell of any level.
fn place() -> impl Strategy<Value = prop::sample::Index> {
    any::<prop::sample::Index>()
}

fn cell_at(size: Size, place: prop::sample::Index) -> Cell {
    size.cell(place.index(size.cell_count()))
}
