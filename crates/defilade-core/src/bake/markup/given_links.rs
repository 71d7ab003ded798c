//! Puts the ends of ladders, lifts and the like on floors.

use super::{LinkPlan, Mark, Site, centre, triangles::Triangles};
use crate::{
    Error, Result,
    bake::{BakeOptions, BakeWarning, Baked, Object, Place},
    grid::{Cell, Rect},
    terrain::{Link, LinkKind},
};
use glam::{DVec2, DVec3, Vec3Swizzles};

/// In metres. An end moves no further to find a floor.
const REACH: f64 = 1.5;
/// In metres over the higher of an end and its floor. Nothing may be between them there.
const WAIST: [f64; 2] = [0.5, 0.6];
/// In metres. The vertices that are so near to the top of a mesh, or to its foot, make that end.
const TIP: f64 = 0.1;

/// A plan, with the words for it.
pub(super) type Named = (String, LinkPlan);

pub(super) fn of_options(options: &BakeOptions) -> impl Iterator<Item = Named> {
    (1..).zip(&options.links).map(|(number, plan)| (format!("link number {number}"), plan.clone()))
}

/// With their ends in the level's coordinates.
pub(super) fn of_objects(site: Site<'_>) -> impl Iterator<Item = Named> {
    site.marked().filter_map(move |(object, mark)| {
        let Mark::Link(plan) = mark else { return None };
        let placed = |end| match end {
            Place::Point(point) => Place::Point(object.placed(point)),
            end => end,
        };
        let ends =
            plan.ends.map(|ends| ends.map(placed)).or_else(|| tips(site, object, plan.kind))?;
        Some((format!("the link {:?}", object.name), LinkPlan { ends: Some(ends), ..plan.clone() }))
    })
}

fn tips(site: Site, object: &Object, kind: LinkKind) -> Option<[Place; 2]> {
    let tip = |sign: f64| {
        let height = |point| sign * site.in_metres(point).z;
        let top = object.points().map(height).reduce(f64::max)?;
        let points =
            || object.points().filter(|&point| height(point) >= top - TIP).map(DVec3::from);
        Some(Place::Point(
            points().reduce(DVec3::min)?.midpoint(points().reduce(DVec3::max)?).into(),
        ))
    };
    let [foot, top] = [tip(-1.0)?, tip(1.0)?];
    Some(if kind == LinkKind::Drop { [top, foot] } else { [foot, top] })
}

/// A link with an end on no floor is left out, with a warning. Fails if one has no ends, or a cost out of range.
pub(super) fn place(
    plans: impl Iterator<Item = Named>,
    baked: &Baked,
    triangles: Option<&Triangles>,
    warnings: &mut Vec<BakeWarning>,
) -> Result<Vec<Link>> {
    let mut links = Vec::new();
    for (name, LinkPlan { kind, ends, cost, is_two_way, tag }) in plans {
        let ends = ends.ok_or_else(|| Error::Bake(format!("{name} has no ends; give it two")))?;
        if let Some(cost) = cost.filter(|cost| !(cost.is_finite() && *cost >= 0.0)) {
            return Err(Error::Bake(format!(
                "{name} costs {cost}; give a finite number, 0 or more"
            )));
        }
        match ends.map(|end| floor_near(end, baked, triangles)) {
            [Some(from), Some(to)] if from != to => {
                let way = centre(&baked.terrain, to) - centre(&baked.terrain, from);
                let cost = cost.unwrap_or((way.xy().length() + way.z.abs()) as f32);
                links.push(Link { from, to, cost, is_two_way, kind, tag, radii: None });
            }
            [Some(_), Some(_)] => warnings.push(BakeWarning::LeftOut(format!(
                "left out {name}, whose two ends are on one cell; give each its height"
            ))),
            [from, _] => {
                let end = ends[usize::from(from.is_some())];
                warnings.push(BakeWarning::LeftOut(format!(
                    "left out {name}, since no floor can be walked on at {end}; move that end"
                )));
            }
        }
    }
    Ok(links)
}

/// With no triangles to tell where the walls are, an end does not move.
fn floor_near(
    end: Place,
    Baked { terrain, frame, .. }: &Baked,
    triangles: Option<&Triangles>,
) -> Option<Cell> {
    let in_plan = frame.cell(end);
    let height = frame.height(end);
    let under = terrain.floor_at(in_plan, height);
    let (Some(triangles), Some(height)) = (triangles, height) else { return under };

    let cell_size = f64::from(terrain.cell_size());
    let at = (DVec2::from(frame.in_cells(end)) * cell_size).extend(height.into());
    let reach = REACH.max(2.0 * cell_size);
    let cells = (reach / cell_size).min(256.0) as i32 + 1;
    let columns =
        Rect::between(in_plan.offset(-cells, -cells), in_plan.offset(cells, cells)).cells();
    let floors = columns
        .flat_map(|column| terrain.storeys().column(column))
        .filter(|&cell| terrain.walkable().get(cell));
    let mut near = Vec::from_iter(
        floors
            .map(|cell| (centre(terrain, cell).distance(at), cell))
            .filter(|&(distance, _)| distance <= reach),
    );
    near.sort_by(|a, b| a.0.total_cmp(&b.0));
    near.into_iter().map(|(_, cell)| cell).find(|&cell| {
        let floor = centre(terrain, cell);
        // From a hair's breadth on, since a ladder may lie flat on its wall.
        let start = at.xy() + (floor - at).xy().clamp_length_max(0.01);
        triangles.is_clear([start, floor.xy()], 0.0, WAIST.map(|above| at.z.max(floor.z) + above))
    })
}
