//! A roadmap over its level, with one path. Nodes with cover are orange, and the rest blue.

use super::{canvas, palette, panels::Panels};
use anyhow::Result;
use defilade::{Cover, Path, Roadmap, RouteMap, Terrain};
use std::io::Write;
use tiny_skia::Stroke;

pub fn write_roadmap(
    out: impl Write,
    terrain: &Terrain,
    map: &RouteMap,
    roadmap: &Roadmap,
    path: &Path,
) -> Result<()> {
    let colour_of = |cell| match map.free_cells().get(cell) {
        true => palette::KINDS[usize::from(palette::kind(terrain, cell))].1,
        false => palette::over_terrain(terrain, cell, None),
    };
    let panels = Panels::of(terrain);
    let scale = canvas::scale(&panels) as f32;
    let nodes = roadmap.nodes();
    let stroke = |width| Stroke { width, ..Stroke::default() };
    // A dense graph would otherwise be one blot.
    let opacity = (800 * nodes.len() / roadmap.edges().count().max(1)).clamp(20, 220) as u8;
    canvas::write(out, &panels, colour_of, |strip| {
        let edges = roadmap.edges().map(|ends| ends.map(|node| nodes[node].cell));
        edges.for_each(|edge| {
            strip.lines(
                [edge].into_iter(),
                &stroke((0.25 * scale).max(1.0)),
                palette::WATCH_POST,
                opacity,
            )
        });
        strip.lines(
            path.points().windows(2).map(|ends| [ends[0], ends[1]]),
            &stroke((0.6 * scale).max(3.0)),
            palette::CRITICAL_CHOKE,
            u8::MAX,
        );
        for node in nodes {
            let has_cover = node.cover.is_some_and(|ring| ring.best() > Cover::None);
            strip.circle(
                node.cell,
                (0.8 * scale).clamp(2.5, 8.0),
                if has_cover { palette::CHOKE } else { palette::START_POINT },
                u8::MAX,
            );
        }
    })
}
