//! `map.png`: regions in colour, routes over them, and chokes as circles sized by traffic.
//!
//! It is drawn a strip at a time, since all of it would take as much memory as the clearance.

use super::{Colour, palette, write_png};
use anyhow::{Context, Result};
use defilade::{Analysis, BitGrid, Cell, Choke, Terrain};
use std::io::Write;
use tiny_skia::{ColorU8, FillRule, Paint, PathBuilder, Pixmap, Stroke, Transform};

/// Smaller levels are enlarged by a whole factor to about this many pixels.
const TARGET_SIDE: usize = 1100;
const MAX_SCALE: usize = 32;
/// More circles than this would hide the map, so the quietest chokes go without.
const MAX_CIRCLES: usize = 2000;
const STRIP_ROWS: usize = 128;
const RIM_WIDTH: f32 = 1.5;

pub fn write_map(out: impl Write, terrain: &Terrain, analysis: &Analysis) -> Result<()> {
    let size = terrain.size();
    let scale = (TARGET_SIDE / size.width().max(size.height())).clamp(1, MAX_SCALE);
    let (width, height) = (size.width() * scale, size.height() * scale);
    let (colour_of, circles) = (cell_colours(terrain, analysis), circles(terrain, analysis, scale));
    write_png(out, (width, height), |png| {
        for top in (0..size.height()).step_by(STRIP_ROWS) {
            let rows = STRIP_ROWS.min(size.height() - top);
            let strip = Pixmap::new(width as u32, (rows * scale) as u32);
            let mut strip = strip.context("the picture is too wide")?;
            for (y, lines) in (top as i32..).zip(strip.pixels_mut().chunks_exact_mut(width * scale))
            {
                for (x, pixels) in (0..).zip(lines[..width].chunks_exact_mut(scale)) {
                    let [red, green, blue] = colour_of(Cell::new(x, y));
                    pixels.fill(ColorU8::from_rgba(red, green, blue, u8::MAX).premultiply());
                }
                (1..scale).for_each(|line| lines.copy_within(..width, line * width));
            }
            circles.iter().for_each(|circle| circle.draw(&mut strip, scale, top));
            let colours =
                strip.pixels().iter().map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]);
            png.write_all(Vec::from_iter(colours).as_flattened())?;
        }
        Ok(())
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
    let (partition, counts) = (analysis.partition(), analysis.traffic().cell_counts());
    let (colours, busiest) = (palette::region_colours(partition), counts.min_max().1 as f32);
    let mut frontiers = BitGrid::filled(terrain.size(), false);
    partition.chokes().iter().flat_map(Choke::frontier).for_each(|&cell| frontiers.set(cell, true));
    move |cell| {
        let (kind, label) = (palette::kind(terrain, cell), partition.labels()[cell]);
        let own = palette::KINDS[usize::from(kind)].1;
        let region = palette::REGIONS[usize::from(colours[label as usize])];
        let mut colour = match label {
            0 => own,
            _ if kind == palette::GROUND => region,
            _ => palette::blend(region, own, 0.6),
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
    let side = (terrain.size().width().max(terrain.size().height()) * scale) as f32;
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
    let (radius, colour) = ((0.8 * scale as f32).max(4.0), palette::START_POINT);
    let starts = terrain.start_points().iter().map(|&cell| Circle {
        cell,
        radius,
        colour,
        opacity: u8::MAX,
    });
    chokes.chain(starts).collect()
}

impl Circle {
    /// Draws the part that is on a strip whose first row of cells is `top`.
    fn draw(&self, strip: &mut Pixmap, scale: usize, top: usize) {
        let [x, y] = [self.cell.x, self.cell.y - top as i32]
            .map(|place| (place as f32 + 0.5) * scale as f32);
        let reach = self.radius + RIM_WIDTH;
        let shows = (-reach..strip.height() as f32 + reach).contains(&y);
        let Some(circle) = shows.then(|| PathBuilder::from_circle(x, y, self.radius)).flatten()
        else {
            return;
        };
        let (mut paint, [red, green, blue]) = (Paint::default(), self.colour);
        paint.set_color_rgba8(red, green, blue, self.opacity);
        strip.fill_path(&circle, &paint, FillRule::Winding, Transform::identity(), None);
        paint.set_color_rgba8(u8::MAX, u8::MAX, u8::MAX, self.opacity);
        let rim = Stroke { width: RIM_WIDTH, ..Stroke::default() };
        strip.stroke_path(&circle, &paint, &rim, Transform::identity(), None);
    }
}
