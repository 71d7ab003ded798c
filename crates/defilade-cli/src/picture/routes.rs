//! Routes over their level, with its costs, its links, and where the unit does not fit.

use super::{canvas, palette};
use anyhow::Result;
use defilade::{Cell, Layer, Path, RouteMap, Terrain};
use std::io::Write;
use tiny_skia::{LineCap, Stroke, StrokeDash};

pub struct Scene<'a> {
    pub terrain: &'a Terrain,
    pub map: &'a RouteMap,
    pub costs: Option<&'a Layer>,
}

/// The first of `ends` is a start, and the rest are goals.
pub fn write_routes(out: impl Write, scene: &Scene, paths: &[Path], ends: &[Cell]) -> Result<()> {
    let Scene { terrain, map, costs } = *scene;
    let costs = costs.map(|costs| (costs, costs.min_max().1.max(f32::MIN_POSITIVE)));
    let colour_of = |cell| {
        let base = palette::KINDS[usize::from(palette::kind(terrain, cell))].1;
        match (map.free_cells().get(cell), costs) {
            (false, _) => palette::over_terrain(terrain, cell, None),
            (true, Some((costs, most))) => {
                palette::blend(base, palette::CHOKE, 0.7 * costs[cell] / most)
            }
            (true, None) => base,
        }
    };
    let scale = canvas::scale(terrain.size()) as f32;
    let is_alone = paths.len() == 1;
    let (width, opacity) = if is_alone { ((0.35 * scale).max(2.5), u8::MAX) } else { (1.5, 90) };
    let solid = Stroke { width, line_cap: LineCap::Round, ..Stroke::default() };
    let dashed =
        Stroke { width: 2.0, dash: StrokeDash::new(vec![6.0, 5.0], 0.0), ..Stroke::default() };
    canvas::write(out, terrain.size(), colour_of, |strip| {
        strip.lines(
            map.links().iter().map(|link| [link.from, link.to]),
            &dashed,
            palette::WATCH_POST,
            u8::MAX,
        );
        for path in paths {
            let steps = path.points().windows(2).enumerate();
            let walked =
                steps.filter(|&(point, _)| path.links().iter().all(|link| link.point != point));
            strip.lines(
                walked.map(|(_, ends)| [ends[0], ends[1]]),
                &solid,
                palette::ROUTE,
                opacity,
            );
        }
        for (number, &end) in ends.iter().enumerate() {
            let colour = if number == 0 { palette::START_POINT } else { palette::CRITICAL_CHOKE };
            strip.circle(end, (0.6 * scale).max(5.0), colour, u8::MAX);
        }
    })
}
