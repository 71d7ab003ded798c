//! `map.png`: regions in colour, routes over them, and chokes as circles sized by traffic.
//!
//! Only the 2,000 busiest chokes are drawn.

use super::{Colour, canvas, palette, panels::Panels};
use anyhow::Result;
use defilade::{Analysis, BitGrid, Cell, Choke, Terrain};
use std::io::Write;

/// More circles than this would hide the map, so the quietest chokes go without.
const MAX_CIRCLES: usize = 2000;

pub fn write_map(out: impl Write, terrain: &Terrain, analysis: &Analysis) -> Result<()> {
    let panels = Panels::of(terrain);
    let circles = circles(terrain, analysis, canvas::scale(&panels));
    canvas::write(out, &panels, cell_colours(terrain, analysis), |strip| {
        for &Circle { cell, radius, colour, opacity } in &circles {
            strip.circle(cell, radius, colour, opacity);
        }
    })
}

/// The chokes by falling traffic, and of equals the widest first.
pub fn busiest_first(analysis: &Analysis) -> Vec<&Choke> {
    let share = |choke: &Choke| analysis.traffic().through(choke.id());
    let mut chokes: Vec<&Choke> = analysis.partition().chokes().iter().collect();
    chokes.sort_by(|a, b| share(b).total_cmp(&share(a)).then(b.width().total_cmp(&a.width())));
    chokes
}

fn cell_colours(terrain: &Terrain, analysis: &Analysis) -> impl Fn(Cell) -> Colour {
    let partition = analysis.partition();
    let counts = analysis.traffic().cell_counts();
    let colours = palette::region_colours(partition);
    let busiest = counts.min_max().1 as f32;
    let mut frontiers = BitGrid::filled(terrain.size(), false);
    partition.chokes().iter().flat_map(Choke::frontier).for_each(|&cell| frontiers.set(cell, true));
    move |cell| {
        let kind = palette::kind(terrain, cell);
        let label = partition.labels()[cell];
        let base = palette::KINDS[usize::from(kind)].1;
        let region = palette::REGIONS[usize::from(colours[label as usize])];
        let mut colour = match label {
            0 if terrain.is_aside(cell) => palette::HIDDEN,
            0 => base,
            _ if kind == palette::GROUND => region,
            _ => palette::blend(region, base, 0.6),
        };
        if counts[cell] > 0 {
            // The power 3/4, by roots, which every platform rounds alike.
            let root = (counts[cell] as f32 / busiest).sqrt();
            colour = palette::blend(colour, palette::ROUTE, 0.85 * root * root.sqrt());
        }
        if frontiers.get(cell) { palette::blend(colour, palette::CHOKE, 0.6) } else { colour }
    }
}

struct Circle {
    cell: Cell,
    /// In pixels.
    radius: f32,
    colour: Colour,
    opacity: u8,
}

fn circles(terrain: &Terrain, analysis: &Analysis, scale: usize) -> Vec<Circle> {
    let share = |choke: &Choke| analysis.traffic().through(choke.id());
    let chokes = busiest_first(analysis);
    let busiest = chokes.first().map_or(0.0, |choke| share(choke));
    let plan = terrain.storeys().plan();
    let side = (plan.width().max(plan.height()) * scale) as f32;
    // Marks shrink as they grow in number.
    let largest = (side / (4.0 * (chokes.len() as f32).sqrt()).max(50.0)).max(4.0);
    let chokes = chokes.into_iter().take(MAX_CIRCLES).map(|choke| {
        let colour = if choke.is_critical() { palette::CRITICAL_CHOKE } else { palette::CHOKE };
        let (weight, opacity) =
            if share(choke) > 0.0 { (share(choke) / busiest, 215) } else { (0.0, 70) };
        Circle {
            cell: choke.cell(),
            radius: largest * (0.25 + 0.75 * weight.sqrt()),
            colour,
            opacity,
        }
    });
    let radius = (0.8 * scale as f32).max(4.0);
    let colour = palette::START_POINT;
    let starts = terrain.start_points().iter().map(|&cell| Circle {
        cell,
        radius,
        colour,
        opacity: u8::MAX,
    });
    chokes.chain(starts).collect()
}
