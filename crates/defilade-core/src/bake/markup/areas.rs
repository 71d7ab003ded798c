//! The cells of areas: on objects, in them, and within outlines.

use super::{AreaPlan, Mark, Site};
use crate::{
    Error, Result,
    bake::{BakeWarning, Baked, Object, Place, Role, rules::HAIR},
    grid::{BitGrid, Cell, Size},
    terrain::Terrain,
};
use glam::{DVec3, Vec3Swizzles};

/// In metres. A floor is on a triangle that is so near to its height.
const NEAR: f32 = 0.03;

/// Where objects overlap the dearer wins, so their order does not matter.
pub(super) fn add_objects(site: Site, terrain: &mut Terrain) -> Result<()> {
    let mut plans = Vec::from_iter(site.marked().filter_map(|(object, mark)| match mark {
        Mark::Area(area) => Some((area.clone(), object)),
        _ => None,
    }));
    plans.sort_by(|(a, _), (b, _)| a.cost.total_cmp(&b.cost).then_with(|| a.name.cmp(&b.name)));
    terrain.add_areas(plans, |terrain, object, cells| {
        draw_object(site, terrain, object, cells);
        Ok(())
    })
}

fn draw_object(site: Site, terrain: &Terrain, object: &Object, cells: &mut Vec<Cell>) {
    let cell_size = f64::from(terrain.cell_size());
    let plan = terrain.storeys().plan();
    let is_volume = object.role == Role::WalkThrough;
    let in_cells = |corner: DVec3| (corner.xy() / cell_size).extend(corner.z);
    let mut hits = Vec::new();
    for corners in site.triangles_of(object) {
        add_centres(corners.map(in_cells), plan, &mut hits);
    }
    if is_volume && hits.len() < object.mesh.triangles().len() {
        site.triangles_of(object)
            .for_each(|corners| add_edges(corners.map(in_cells), plan, &mut hits));
    }
    hits.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    for hits in hits.chunk_by(|a, b| a.0 == b.0) {
        let is_covered = |&cell: &Cell| {
            let ground = terrain.ground_height(cell).unwrap_or(0.0);
            match is_volume {
                true => {
                    hits[0].1 < ground + site.options.agent.height
                        && hits[hits.len() - 1].1 >= ground - NEAR
                }
                false => hits.iter().any(|(_, height)| (height - ground).abs() <= NEAR),
            }
        };
        cells.extend(
            terrain
                .storeys()
                .column(hits[0].0)
                .filter(|&cell| terrain.walkable().get(cell))
                .filter(is_covered),
        );
    }
}

/// Each cell of the plan whose centre a triangle is over, with its height there. The corners are in cells.
fn add_centres([a, b, c]: [DVec3; 3], plan: Size, hits: &mut Vec<(Cell, f32)>) {
    let centres = |low: f64, high: f64, count: usize| {
        ((low - 0.5 - 1e-3).ceil() as i32).max(0)
            ..=((high - 0.5 + 1e-3).floor() as i32).min(count as i32 - 1)
    };
    for y in centres(a.y.min(b.y).min(c.y), a.y.max(b.y).max(c.y), plan.height()) {
        let middle = f64::from(y) + 0.5;
        let crossings = [[a, b], [b, c], [c, a]].into_iter().filter_map(|[from, to]| {
            let crosses = from.y != to.y
                && (from.y.min(to.y) - 1e-3..=from.y.max(to.y) + 1e-3).contains(&middle);
            crosses
                .then(|| from + (to - from) * ((middle - from.y) / (to.y - from.y)).clamp(0.0, 1.0))
        });
        let by_x = |a: &DVec3, b: &DVec3| a.x.total_cmp(&b.x);
        let Some((left, right)) = crossings.clone().min_by(by_x).zip(crossings.max_by(by_x)) else {
            continue;
        };
        for x in centres(left.x, right.x, plan.width()) {
            let share =
                ((f64::from(x) + 0.5 - left.x) / (right.x - left.x).max(1e-9)).clamp(0.0, 1.0);
            hits.push((Cell::new(x, y), (left.z + (right.z - left.z) * share) as f32));
        }
    }
}

/// The same along its edges, for a plant, whose cards are over few centres.
fn add_edges([a, b, c]: [DVec3; 3], plan: Size, hits: &mut Vec<(Cell, f32)>) {
    for [from, to] in [[a, b], [b, c], [c, a]] {
        let count = (to - from).xy().length().min(2.0 * Size::MAX_SIDE as f64) as i32 + 1;
        let points =
            (0..=count).map(|step| from + (to - from) * (f64::from(step) / f64::from(count)));
        let cells = points.map(|point| {
            (Cell::new(point.x.floor() as i32, point.y.floor() as i32), point.z as f32)
        });
        hits.extend(cells.filter(|&(cell, _)| plan.contains(cell)));
    }
}

pub(super) fn add_polygons(
    plans: &[AreaPlan],
    Baked { terrain, frame, warnings, .. }: &mut Baked,
) -> Result<()> {
    terrain.add_areas(plans.iter().map(|plan| (plan.area.clone(), plan)), |terrain, plan, cells| {
        let name = &plan.area.name;
        let points =
            Vec::from_iter(plan.polygon.iter().map(|&at| frame.in_cells(Place::Position(at))));
        if points.len() < 3 || !points.as_flattened().iter().all(|value| value.is_finite()) {
            return Err(Error::Bake(format!(
                "the area {name:?} needs three points or more, all finite"
            )));
        }
        let [low, high] = plan.band.map_or([f32::NEG_INFINITY, f32::INFINITY], |band| {
            band.map(|height| frame.metres(height))
        });
        let is_in_band = |&cell: &Cell| {
            (low - HAIR..=high + HAIR).contains(&terrain.ground_height(cell).unwrap_or(0.0))
        };
        let mut inside = BitGrid::filled(terrain.storeys().plan(), false);
        inside.fill_polygon(&points, true);
        let columns = inside.cells().flat_map(|column| terrain.storeys().column(column));
        cells.extend(columns.filter(|&cell| terrain.walkable().get(cell)).filter(is_in_band));
        if cells.is_empty() {
            warnings.push(BakeWarning::LeftOut(format!(
                "the area {name:?} covers no floor; check its points and its band"
            )));
        }
        Ok(())
    })
}
