//! A level's cells in colour, enlarged, with shapes drawn over them.
//!
//! It is drawn a strip at a time, since all of it would take as much memory as the clearance.

use super::{Colour, panels::Panels, write_png};
use anyhow::{Context, Result};
use defilade::Cell;
use std::io::Write;
use tiny_skia::{ColorU8, FillRule, Paint, PathBuilder, Pixmap, Stroke, Transform};

/// Smaller levels are enlarged by a whole factor to about this many pixels.
const TARGET_SIDE: usize = 1100;
const MAX_SCALE: usize = 32;
const STRIP_ROWS: usize = 128;
const RIM_WIDTH: f32 = 1.5;

/// The pixels in the side of a cell.
pub fn scale(panels: &Panels) -> usize {
    let [width, height] = panels.size();
    (TARGET_SIDE / width.max(height)).clamp(1, MAX_SCALE)
}

pub fn write(
    out: impl Write,
    panels: &Panels,
    colour_of: impl Fn(Cell) -> Colour,
    draw: impl Fn(&mut Strip),
) -> Result<()> {
    let scale = scale(panels);
    let [columns, all_rows] = panels.size();
    let (width, height) = (columns * scale, all_rows * scale);
    write_png(out, (width, height), |png| {
        for top in (0..all_rows).step_by(STRIP_ROWS) {
            let rows = STRIP_ROWS.min(all_rows - top);
            let pixmap = Pixmap::new(width as u32, (rows * scale) as u32);
            let mut pixmap = pixmap.context("the picture is too wide")?;
            for (y, lines) in
                (top as i32..).zip(pixmap.pixels_mut().chunks_exact_mut(width * scale))
            {
                for (x, pixels) in (0..).zip(lines[..width].chunks_exact_mut(scale)) {
                    let [red, green, blue] = panels.colour(Cell::new(x, y), &colour_of);
                    pixels.fill(ColorU8::from_rgba(red, green, blue, u8::MAX).premultiply());
                }
                (1..scale).for_each(|line| lines.copy_within(..width, line * width));
            }
            let mut strip = Strip { pixmap, panels, scale, top: top as i32 };
            draw(&mut strip);
            let colours = strip
                .pixmap
                .pixels()
                .iter()
                .map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]);
            png.write_all(Vec::from_iter(colours).as_flattened())?;
        }
        Ok(())
    })
}

/// Some rows of the picture. What is drawn outside them is left for another strip.
pub struct Strip<'a> {
    pixmap: Pixmap,
    panels: &'a Panels,
    scale: usize,
    /// The first row of cells.
    top: i32,
}

impl Strip<'_> {
    /// Of a cell's column, in the panel of a storey.
    fn centre(&self, cell: Cell, storey: usize) -> Option<[f32; 2]> {
        let place = self.panels.place(self.panels.storeys().plan_cell(cell), storey)?;
        Some([place.x, place.y - self.top].map(|place| (place as f32 + 0.5) * self.scale as f32))
    }

    /// A disc with a white rim. The radius is in pixels.
    pub fn circle(&mut self, cell: Cell, radius: f32, colour: Colour, opacity: u8) {
        let Some([x, y]) = self.centre(cell, self.panels.storeys().storey(cell)) else { return };
        let reach = radius + RIM_WIDTH;
        let shows = (-reach..self.pixmap.height() as f32 + reach).contains(&y);
        if let Some(circle) = shows.then(|| PathBuilder::from_circle(x, y, radius)).flatten() {
            let rim = Stroke { width: RIM_WIDTH, ..Stroke::default() };
            let whole = Transform::identity();
            self.pixmap.fill_path(&circle, &paint(colour, opacity), FillRule::Winding, whole, None);
            self.pixmap.stroke_path(&circle, &paint([u8::MAX; 3], opacity), &rim, whole, None);
        }
    }

    /// Straight lines, each between the centres of two cells. One between storeys shows on both.
    pub fn lines(
        &mut self,
        lines: impl Iterator<Item = [Cell; 2]>,
        stroke: &Stroke,
        colour: Colour,
        opacity: u8,
    ) {
        let mut path = PathBuilder::new();
        let bottom = self.pixmap.height() as f32;
        let on_panels = lines.flat_map(|ends| {
            let [first, second] = ends.map(|end| self.panels.storeys().storey(end));
            [first]
                .into_iter()
                .chain((second != first).then_some(second))
                .map(move |storey| (ends, storey))
        });
        for (from, to) in on_panels.filter_map(|([from, to], storey)| {
            self.centre(from, storey).zip(self.centre(to, storey))
        }) {
            if from[1].max(to[1]) > -stroke.width && from[1].min(to[1]) < bottom + stroke.width {
                path.move_to(from[0], from[1]);
                path.line_to(to[0], to[1]);
            }
        }
        if let Some(path) = path.finish() {
            self.pixmap.stroke_path(
                &path,
                &paint(colour, opacity),
                stroke,
                Transform::identity(),
                None,
            );
        }
    }
}

fn paint([red, green, blue]: Colour, opacity: u8) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, opacity);
    paint
}
