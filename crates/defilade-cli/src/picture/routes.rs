//! Routes over their level, with its costs, areas, doors and links, and where the unit does not fit.

use super::{Colour, canvas, palette, panels::Panels};
use anyhow::Result;
use defilade::{Cell, Layer, Path, RouteMap, Terrain};
use std::io::Write;
use tiny_skia::{LineCap, Stroke, StrokeDash};

const DOOR: Colour = [150, 90, 30];

pub struct Scene<'a> {
    pub terrain: &'a Terrain,
    pub map: &'a RouteMap,
    pub costs: Option<&'a Layer>,
}

/// The first of `ends` is a start, and the rest are goals. A lone route has a dot on each side of a change of storey.
pub fn write_routes(out: impl Write, scene: &Scene, paths: &[Path], ends: &[Cell]) -> Result<()> {
    let Scene { terrain, map, costs } = *scene;
    let costs = costs.map(|costs| (costs, costs.min_max().1.max(f32::MIN_POSITIVE)));
    let colour_of = |cell| {
        let base = palette::KINDS[usize::from(palette::kind(terrain, cell))].1;
        match (map.free_cells().get(cell), costs) {
            (false, _) if terrain.is_shut(cell) => DOOR,
            (false, _) => palette::over_terrain(terrain, cell, None),
            (true, Some((costs, most))) => {
                palette::blend(base, palette::CHOKE, 0.7 * costs[cell] / most)
            }
            (true, None) if terrain.doors_at(cell).next().is_some() => {
                palette::blend(base, DOOR, 0.6)
            }
            (true, None) if terrain.is_low(cell) => palette::blend(base, palette::AMBUSH, 0.35),
            (true, None) => {
                terrain.area_at(cell).map_or(base, |area| palette::tint(area as u32 + 1))
            }
        }
    };
    let panels = Panels::of(terrain);
    let scale = canvas::scale(&panels) as f32;
    let is_alone = paths.len() == 1;
    let (width, opacity) = if is_alone { ((0.35 * scale).max(2.5), u8::MAX) } else { (1.5, 90) };
    let solid = Stroke { width, line_cap: LineCap::Round, ..Stroke::default() };
    let dashed =
        Stroke { width: 2.0, dash: StrokeDash::new(vec![6.0, 5.0], 0.0), ..Stroke::default() };
    let legs = Vec::from_iter(paths.iter().map(|path| legs(map, path)));
    let storey = |cell| terrain.storeys().storey(cell);
    let taken = || {
        paths.iter().flat_map(|path| {
            path.links()
                .iter()
                .map(|step| [step.point, step.point + 1].map(|point| path.points()[point]))
        })
    };
    canvas::write(out, &panels, colour_of, |strip| {
        strip.lines(
            map.open_links().map(|link| [link.from, link.to]),
            &dashed,
            palette::WATCH_POST,
            u8::MAX,
        );
        for link in map.open_links().filter(|link| !link.is_two_way) {
            strip.circle(link.to, (0.3 * scale).max(2.0), palette::WATCH_POST, u8::MAX);
        }
        strip.lines(
            taken(),
            &Stroke { width: width.max(2.0), ..dashed.clone() },
            palette::ROUTE,
            opacity,
        );
        for legs in &legs {
            strip.lines(legs.iter().copied(), &solid, palette::ROUTE, opacity);
        }
        let changes =
            legs.iter().flatten().filter(|[from, to]| is_alone && storey(*from) != storey(*to));
        for &cell in changes.flatten() {
            strip.circle(cell, (0.5 * scale).max(4.0), palette::PEEK, u8::MAX);
        }
        for (number, &end) in ends.iter().enumerate() {
            let colour = if number == 0 { palette::START_POINT } else { palette::CRITICAL_CHOKE };
            strip.circle(end, (0.6 * scale).max(5.0), colour, u8::MAX);
        }
    })
}

/// The lines that a path walks, cut so that each is on one storey or is one step between two.
fn legs(map: &RouteMap, path: &Path) -> Vec<[Cell; 2]> {
    let storey = |cell| map.storeys().storey(cell);
    let mut legs = Vec::new();
    let points = path.points().iter().enumerate().take(path.points().len().saturating_sub(1));
    for (point, &from) in
        points.filter(|&(point, _)| path.links().iter().all(|link| link.point != point))
    {
        let mut leg = [from; 2];
        map.each_cell_after(path, point, |cell| {
            if storey(cell) != storey(leg[1]) {
                legs.extend([leg, [leg[1], cell]]);
                leg[0] = cell;
            }
            leg[1] = cell;
        });
        legs.push(leg);
    }
    legs.retain(|[from, to]| from != to);
    legs
}
