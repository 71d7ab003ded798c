//! A query's points and the positions that it chose, over their level.

use super::{canvas, palette, panels::Panels};
use anyhow::Result;
use defilade::{Answer, Cell, Terrain};
use std::{collections::BTreeMap, io::Write};

/// `self` is blue, other points are red, and positions are orange; the first is larger if it is the best.
/// Lower ground is darker.
pub fn write_positions(
    out: impl Write,
    terrain: &Terrain,
    points: &BTreeMap<String, Vec<Cell>>,
    answer: &Answer,
) -> Result<()> {
    let heights = terrain.ground_heights();
    let (low, high) = heights.min_max();
    let colour_of = |cell| {
        let kind = palette::kind(terrain, cell);
        let depth =
            f32::from(kind != palette::NO_FLOOR) * (high - heights[cell]) / (high - low).max(3.0);
        palette::blend(palette::KINDS[usize::from(kind)].1, palette::BLOCKED, 0.45 * depth)
    };
    let panels = Panels::of(terrain);
    let radius = (0.6 * canvas::scale(&panels) as f32).max(6.0);
    let second = answer.positions().nth(1).map_or(0.0, |position| position.score);
    canvas::write(out, &panels, colour_of, |strip| {
        for (name, cells) in points {
            let colour =
                if name == "self" { palette::START_POINT } else { palette::CRITICAL_CHOKE };
            cells.iter().for_each(|&cell| strip.circle(cell, 1.3 * radius, colour, u8::MAX));
        }
        for position in answer.positions() {
            let size = if position.score > second { 1.5 } else { 1.0 };
            strip.circle(position.cell, size * radius, palette::CHOKE, u8::MAX);
        }
    })
}
