//! `map.png`: regions in colour, routes over them, and chokes as circles sized by traffic.

use super::{Colour, palette, write_png};
use anyhow::{Context, Result};
use defilade::{Analysis, Cell, Choke, Terrain};
use image::ExtendedColorType;
use std::io::Write;
use tiny_skia::{FillRule, Paint, PathBuilder, Pixmap, Stroke, Transform};

/// Smaller levels are enlarged by a whole factor to about this many pixels.
const TARGET_SIDE: usize = 1100;
const MAX_SCALE: usize = 32;
/// More circles than this would hide the map, so the quietest chokes go without.
const MAX_CIRCLES: usize = 2000;

pub fn write_map(out: impl Write, terrain: &Terrain, analysis: &Analysis) -> Result<()> {
    let size = terrain.size();
    let scale = (TARGET_SIDE / size.width().max(size.height())).clamp(1, MAX_SCALE);
    let (width, height) = ((size.width() * scale) as u32, (size.height() * scale) as u32);
    let pixmap = Pixmap::new(width, height).context("the picture is too large")?;
    let mut canvas = Canvas { pixmap, scale };
    canvas.cells(terrain, analysis);

    let share = |choke: &Choke| analysis.traffic().through(choke.id());
    let chokes = busiest_first(analysis);
    let busiest = chokes.first().map_or(0.0, |choke| share(choke));
    // Marks shrink as they grow in number.
    let largest =
        (width.max(height) as f32 / (4.0 * (chokes.len() as f32).sqrt()).max(50.0)).max(4.0);
    for choke in chokes.into_iter().take(MAX_CIRCLES) {
        let colour = if choke.is_critical() { palette::CRITICAL_CHOKE } else { palette::CHOKE };
        let (weight, opacity) =
            if share(choke) > 0.0 { (share(choke) / busiest, 215) } else { (0.0, 70) };
        canvas.circle(choke.cell(), largest * (0.25 + 0.75 * weight.sqrt()), colour, opacity);
    }
    for &start in terrain.start_points() {
        canvas.circle(start, (0.8 * scale as f32).max(4.0), palette::START_POINT, u8::MAX);
    }
    write_png(out, canvas.pixmap.data(), (width, height), ExtendedColorType::Rgba8)
}

/// The chokes by falling traffic, and of equals the widest first.
pub fn busiest_first(analysis: &Analysis) -> Vec<&Choke> {
    let share = |choke: &Choke| analysis.traffic().through(choke.id());
    let mut chokes: Vec<&Choke> = analysis.partition().chokes().iter().collect();
    chokes.sort_by(|a, b| share(b).total_cmp(&share(a)).then(b.width().total_cmp(&a.width())));
    chokes
}

struct Canvas {
    pixmap: Pixmap,
    /// Pixels along the side of a cell.
    scale: usize,
}

impl Canvas {
    fn cells(&mut self, terrain: &Terrain, analysis: &Analysis) {
        let (labels, counts) = (analysis.partition().labels(), analysis.traffic().cell_counts());
        let colours = palette::region_colours(analysis.partition());
        let busiest = counts.min_max().1 as f32;
        for cell in terrain.size().cells() {
            let kind = palette::kind(terrain, cell);
            let own = palette::KINDS[usize::from(kind)].1;
            let region = palette::REGIONS[usize::from(colours[labels[cell] as usize])];
            let ground = match labels[cell] {
                0 => own,
                _ if kind == palette::GROUND => region,
                _ => palette::blend(region, own, 0.6),
            };
            let colour = match counts[cell] {
                0 => ground,
                count => palette::blend(
                    ground,
                    palette::ROUTE,
                    0.85 * (count as f32 / busiest).powf(0.7),
                ),
            };
            self.fill(cell, |_| colour);
        }
        for &cell in analysis.partition().chokes().iter().flat_map(Choke::frontier) {
            self.fill(cell, |under| palette::blend(under, palette::CHOKE, 0.6));
        }
    }

    #[inline]
    fn fill(&mut self, cell: Cell, recolour: impl Fn(Colour) -> Colour) {
        let (scale, width) = (self.scale, self.pixmap.width() as usize);
        let pixels = self.pixmap.data_mut().as_chunks_mut::<4>().0;
        let corner = (cell.y as usize * width + cell.x as usize) * scale;
        let [red, green, blue, _] = pixels[corner];
        let [red, green, blue] = recolour([red, green, blue]);
        for row in 0..scale {
            pixels[corner + row * width..][..scale].fill([red, green, blue, u8::MAX]);
        }
    }

    fn circle(&mut self, cell: Cell, radius: f32, [red, green, blue]: Colour, opacity: u8) {
        let [x, y] = [cell.x, cell.y].map(|place| (place as f32 + 0.5) * self.scale as f32);
        let Some(circle) = PathBuilder::from_circle(x, y, radius) else { return };
        let mut paint = Paint::default();
        paint.set_color_rgba8(red, green, blue, opacity);
        self.pixmap.fill_path(&circle, &paint, FillRule::Winding, Transform::identity(), None);
        paint.set_color_rgba8(u8::MAX, u8::MAX, u8::MAX, opacity);
        let rim = Stroke { width: 1.5, ..Stroke::default() };
        self.pixmap.stroke_path(&circle, &paint, &rim, Transform::identity(), None);
    }
}
