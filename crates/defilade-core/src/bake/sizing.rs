//! The grid for a level whose user has asked for none.
//!
//! Doors need fine cells, and a level of some kilometres has too many of those. Most such levels are a town on a
//! bare plane, which is cut off. If that is not enough, the cells are made larger.

use super::{
    BakeOptions, Place, Role, Scene,
    extent::{Lattice, Span},
};
use crate::Result;

/// Bare ground is cut off a grid with more cells than this.
const MANY_CELLS: f64 = (1 << 22) as f64;
/// So much of it stays on every side, in metres.
const MARGIN: f64 = 50.0;
/// Ground is bare if one level covers this share of the level.
const BARE_SHARE: f64 = 0.9;
/// The first of these sides, in metres, that gives no more than so many cells is taken; or else the last.
const CELL_SIZES: [f32; 5] = [0.2, 0.25, 0.3, 0.4, 0.5];
const MOST_CELLS: f64 = (1 << 24) as f64;

/// What [`Scene::sizing`] chooses.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sizing {
    /// For [`BakeOptions::cell_size`].
    pub cell_size: f32,
    /// For [`BakeOptions::bounds`].
    pub bounds: Option<[[f64; 2]; 2]>,
}

impl Scene {
    /// The finest cells, down to the default, and the bounds that keep a bake and an analysis affordable. Bounds that
    /// the options have stay. Otherwise they hold the seeders, the start points and the `places`.
    ///
    /// Fails as [`Scene::bake`] does for a vertex or a scale.
    pub fn sizing(&self, options: &BakeOptions, places: &[Place]) -> Result<Sizing> {
        // With cells of a metre, all lengths are metres.
        let lattice = Lattice::new(self, &BakeOptions::default().with_cell_size(1.0))?;
        let mut span = lattice.walk_on_span(self, &lattice.spans(self)?);
        let mut bounds = options.bounds;
        let cell_count = |[low, high]: Span, side: f32| {
            (high[0] - low[0]) * (high[1] - low[1]) / f64::from(side * side)
        };

        if bounds.is_none()
            && self.heightmap.is_none()
            && cell_count(span, CELL_SIZES[0]) > MANY_CELLS
        {
            let seeds = options.seeds().map(|(_, place)| place);
            let kept =
                seeds.chain(places.iter().copied()).map(|place| lattice.place_in_cells(place));
            // A cell has no place until there is a grid.
            if let Some((kept, busy)) =
                kept.collect::<Option<Vec<_>>>().zip(self.busy_span(lattice, span, options))
            {
                let [low, high] = kept.into_iter().fold(busy, with_point);
                let near = [
                    [0, 1].map(|axis| (low[axis] - MARGIN).floor().max(span[0][axis])),
                    [0, 1].map(|axis| (high[axis] + MARGIN).ceil().min(span[1][axis])),
                ];
                let is_worthwhile =
                    (1.0..cell_count(span, 1.0) / 2.0).contains(&cell_count(near, 1.0));
                bounds = is_worthwhile.then(|| near.map(|corner| lattice.position(corner)));
            }
        }
        if let Some(corners) = bounds {
            let [a, b] = corners.map(|corner| lattice.in_cells(corner));
            span = with_point([a, a], b);
        }
        let longest = (span[1][0] - span[0][0]).max(span[1][1] - span[0][1]);
        let fits = |&side: &f32| {
            cell_count(span, side) <= MOST_CELLS
                && longest / f64::from(side) < crate::Size::MAX_SIDE as f64 - 2.0
        };
        // A heightmap alone has no doors.
        let finest = CELL_SIZES.into_iter().find(fits).filter(|_| !self.objects.is_empty());
        let cell_size = finest.unwrap_or(CELL_SIZES[CELL_SIZES.len() - 1]);
        Ok(Sizing { cell_size, bounds })
    }

    /// Round all that is not part of one level plane; `None` if there is no such plane, or nothing else.
    fn busy_span(
        &self,
        lattice: Lattice,
        [low, high]: Span,
        options: &BakeOptions,
    ) -> Option<Span> {
        let mut triangles = Vec::new();
        for object in
            self.objects.iter().filter(|object| !object.is_ignored() && !object.has_collider)
        {
            let points = Vec::from_iter(object.points().map(|point| lattice.place(point)));
            triangles.extend(object.mesh.triangles().iter().map(|corners| {
                let [(a, a_up), (b, b_up), (c, c_up)] = corners.map(|index| points[index as usize]);
                let area =
                    ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])).abs() / 2.0;
                let heights = [a_up.min(b_up).min(c_up), a_up.max(b_up).max(c_up)];
                (
                    with_point(with_point([a, a], b), c),
                    heights,
                    if object.role == Role::WalkOn { Some(area) } else { None },
                )
            }));
        }

        // The plane is the top of the largest triangles.
        let largest = triangles.iter().filter_map(|triangle| triangle.2).fold(0.0, f64::max);
        let large = triangles
            .iter()
            .filter(|triangle| triangle.2.is_some_and(|area| area >= 0.99 * largest));
        let plane = large.map(|(_, heights, _)| heights[1]).reduce(f64::max)?;
        let step = f64::from(options.agent.step);
        let is_level =
            |heights: &[f64; 2]| heights.iter().all(|height| (height - plane).abs() <= step);
        let covered: f64 = triangles
            .iter()
            .filter(|triangle| is_level(&triangle.1))
            .filter_map(|triangle| triangle.2)
            .sum();
        if covered < BARE_SHARE * (high[0] - low[0]) * (high[1] - low[1]) {
            return None;
        }

        // The sides and the bottom of a thick plane lie along the level's border.
        let is_at_border = |[near, far]: &Span| {
            (0..2).any(|axis| near[axis] <= low[axis] || far[axis] >= high[axis])
        };
        let is_bare = |(span, heights, area): &&(Span, [f64; 2], Option<f64>)| {
            area.is_some()
                && (is_level(heights) || (heights[1] <= plane + step && is_at_border(span)))
        };
        let busy =
            triangles.iter().filter(|triangle| !is_bare(triangle)).map(|triangle| triangle.0);
        busy.reduce(|all, [near, far]| with_point(with_point(all, near), far))
    }
}

fn with_point(span: Span, point: [f64; 2]) -> Span {
    super::extent::join(span, [point; 2])
}
