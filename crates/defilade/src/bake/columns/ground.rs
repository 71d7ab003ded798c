//! A heightmap as a piece for each cell, whose slope is measured against its neighbours.

use super::{
    Geometry,
    piece::{self, NONE, Piece},
};
use crate::{
    bake::{Scene, rules::Rules},
    grid::Layer,
};
use std::ops::Range;

/// Where a cell's centre is between two samples.
#[derive(Clone, Copy)]
struct Between {
    samples: [u32; 2],
    /// Not a number if the centre is off the heightmap.
    share: f32,
}

pub(super) struct GroundRows<'a> {
    heights: Option<&'a Layer>,
    /// In metres: the height of the corner, and of one unit.
    base: f32,
    scale: f32,
    /// The heightmap's corner in cells of the grid, and the side of a sample's square.
    corner: [f64; 2],
    side: f64,
    /// For the columns asked for, and one more on each side.
    columns: Vec<Between>,
    /// The heights of three rows, round the one that was last asked for.
    rows: [Vec<f32>; 3],
    last: Option<usize>,
    pieces: Vec<Piece>,
}

impl<'a> GroundRows<'a> {
    pub(super) fn new(scene: &'a Scene, geometry: &Geometry, columns: Range<usize>) -> Self {
        let map = scene.heightmap.as_ref();
        let (corner, base) = geometry.lattice.place(map.map_or([0.0; 3], |map| map.corner));
        let mut ground = Self {
            heights: map.map(|map| &*map.heights),
            base: base as f32,
            scale: scene.scale,
            corner: [0, 1].map(|axis| corner[axis] - geometry.extent.first[axis]),
            side: map.map_or(1.0, |map| geometry.lattice.cells_in(map.spacing)),
            columns: Vec::new(),
            rows: Default::default(),
            last: None,
            pieces: Vec::new(),
        };
        if let Some(heights) = ground.heights {
            let wider = columns.start as i32 - 1..columns.end as i32 + 1;
            ground.columns = wider.map(|x| ground.between(0, x, heights.size().width())).collect();
        }
        ground
    }

    fn between(&self, axis: usize, cell: i32, count: usize) -> Between {
        let at = (f64::from(cell) + 0.5 - self.corner[axis]) / self.side;
        // Rounded, so that a centre on a sample takes that sample's height exactly.
        let sample = (((at - 0.5) * 65536.0).round() / 65536.0).clamp(0.0, count as f64 - 1.0);
        let is_on = (0.0..count as f64).contains(&at);
        let share = if is_on { sample.fract() as f32 } else { f32::NAN };
        Between { samples: [sample as u32, sample.ceil() as u32], share }
    }

    /// Moves the three rows on, so that the last is `y`.
    fn advance(&mut self, heights: &Layer, y: i32) {
        self.rows.rotate_left(1);
        let down = self.between(1, y, heights.size().height());
        let [upper, lower] = down.samples.map(|row| heights.row(row as usize));
        let mix = |a: f32, b: f32, share: f32| a + (b - a) * share;
        self.rows[2].clear();
        self.rows[2].extend(self.columns.iter().map(|across| {
            let [left, right] =
                across.samples.map(|x| mix(upper[x as usize], lower[x as usize], down.share));
            mix(left, right, across.share) * self.scale + self.base
        }));
    }

    /// Empty with no heightmap. A piece off the heightmap has no centre.
    pub(super) fn row(&mut self, y: usize, rules: &Rules) -> &[Piece] {
        let Some(heights) = self.heights else { return &[] };
        let known = if self.last.replace(y).is_some_and(|last| last + 1 == y) { 2 } else { 0 };
        (y as i32 - 1 + known..y as i32 + 2).for_each(|y| self.advance(heights, y));
        let [above, own, below] = &self.rows;
        // A neighbour that is not a number never wins these comparisons.
        let most = |best: f32, other: f32| if other > best { other } else { best };
        let least = |best: f32, other: f32| if other < best { other } else { best };
        self.pieces.clear();
        self.pieces.extend(own.windows(3).zip(&above[1..]).zip(&below[1..]).map(
            |((own, above), below)| {
                let centre = own[1];
                let range = |a: f32, b: f32| {
                    (
                        most(most(0.0, centre - a), centre - b),
                        most(most(0.0, a - centre), b - centre),
                    )
                };
                let (x, z) = (range(own[0], own[2]), range(*above, *below));
                let (along, across) = (most(x.0, x.1), most(z.0, z.1));
                let is_steep = along * along + across * across > rules.rise_squared;
                Piece {
                    low: centre - least(most(x.0, z.0) / 2.0, rules.slack),
                    high: centre + least(most(x.1, z.1) / 2.0, rules.slack),
                    centre,
                    flags: piece::FACES_UP
                        | piece::BLOCKS_SIGHT
                        | (u16::from(is_steep) * piece::STEEP),
                    face: NONE,
                    next: NONE,
                }
            },
        ));
        &self.pieces
    }
}
