//! Obstacles as sight meets them on a level of meshes: prisms with their true outlines.

use super::{World, figure::Figure, obstacle::Footprint};
use defilade_core::{
    grid::{Cell, Rect},
    terrain::{Screen, Terrain},
};
use std::f64::consts::TAU;

/// A disc is a polygon of so many sides, which is within 1% of its radius.
const DISC_SIDES: u32 = 24;
/// In metres. A prism starts so far under the lowest floor that it covers, which may slope within its cell.
const SUNK: f32 = 0.1;

impl World {
    /// With no top, it ends at the lowest ceiling. `None` if it covers no cell.
    pub(super) fn screen(&self, footprints: &[Footprint], height: f32) -> Option<Screen> {
        let covered = || {
            footprints.iter().flat_map(|part| part.bounds.cells().filter(|&cell| part.covers(cell)))
        };
        let mut cells =
            Vec::from_iter(covered().filter(|&cell| self.is_floor_beneath_obstacles(cell)));
        if cells.is_empty() {
            cells.extend(covered());
        }
        let mut grounds = Vec::from_iter(cells.iter().map(|&cell| self.ground_height(cell)));
        grounds.sort_unstable_by(f32::total_cmp);
        let foot = grounds.first()? - SUNK;
        let top = match height.is_finite() {
            true => grounds[grounds.len() / 2] + height,
            false => cells.iter().map(|&cell| self.terrain().ceiling(cell)).fold(height, f32::min),
        };
        let outline = match footprints[0].figure {
            Figure::Polygon(ref corners) => corners[..].into(),
            Figure::Disc { centre: [x, y], radius } => {
                let turns = (0..DISC_SIDES)
                    .map(|corner| libm::sincos(TAU * f64::from(corner) / f64::from(DISC_SIDES)));
                turns.map(|(sin, cos)| [x + radius * cos, y + radius * sin]).collect()
            }
        };
        (height > 0.0).then_some(Screen { outline, heights: [foot, top] })
    }
}

/// Those of the cells of the plan that it is over.
pub(super) fn corners_of(screen: &Screen, terrain: &Terrain) -> [Cell; 2] {
    let plan = terrain.storeys().plan();
    let on_plan = |at: f64, count: usize| (at as i32).clamp(0, count as i32 - 1);
    let cells = screen
        .outline
        .iter()
        .map(|&[x, y]| Cell::new(on_plan(x, plan.width()), on_plan(y, plan.height())));
    let bounds = cells.map(|cell| Rect::between(cell, cell)).reduce(Rect::union);
    bounds.map_or([Cell::default(); 2], |rect| [rect.first, rect.last])
}
