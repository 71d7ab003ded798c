//! PNG pictures of layers, routes and the whole analysis.

mod canvas;
mod figure;
pub mod guide;
mod map;
pub mod palette;
pub mod panels;
pub mod pathmaps;
mod positions;
mod roadmap;
mod routes;
pub mod sketch;

pub use figure::Figure;
pub use map::{busiest_first, write_map};
pub use positions::write_positions;
pub use roadmap::write_roadmap;
pub use routes::{Scene, write_routes};

use anyhow::Result;
use defilade::Cell;
use std::io::Write;

/// Red, green and blue.
pub type Colour = [u8; 3];

/// One pixel for each cell.
pub fn write_layer(
    out: impl Write,
    [width, height]: [usize; 2],
    colour_of: impl Fn(Cell) -> Colour,
) -> Result<()> {
    write_png(out, (width, height), |png| {
        (0..height as i32).try_for_each(|y| {
            let row = Vec::from_iter((0..width as i32).map(|x| colour_of(Cell::new(x, y))));
            Ok(png.write_all(row.as_flattened())?)
        })
    })
}

/// `fill` writes each pixel's colour, row by row.
fn write_png(
    out: impl Write,
    (width, height): (usize, usize),
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let mut encoder = png::Encoder::new(out, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    // Flat colours gain little from more effort.
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_filter(png::Filter::Up);
    let mut file = encoder.write_header()?;
    let mut rows = file.stream_writer_with_size(1 << 16)?;
    fill(&mut rows)?;
    rows.finish()?;
    Ok(file.finish()?)
}
