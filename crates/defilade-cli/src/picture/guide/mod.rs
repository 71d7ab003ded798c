//! The picture of a Battlefield 1942 level that a modder paints over, with a pixel for each metre.
//!
//! It has neither white nor black, so that paint on a copy of it can be told from it.

mod labels;
mod sheet;

use super::{Colour, palette::blend, pathmaps::Backdrop, write_png};
use anyhow::Result;
use defilade::{Cell, bf1942::SearchMap};
use defilade_formats::bf1942::{Known, LandmarkKind, Site};
use embedded_graphics::{
    prelude::{Drawable, Point, Primitive, Size},
    primitives::{Circle, PrimitiveStyle, Rectangle},
};
use labels::Label;
use sheet::{Ink, Sheet};
use std::io::Read;

/// Walls are drawn where meshes pass so many metres above the terrain.
const CUT_HEIGHT: f64 = 1.0;
/// Objects of one name that are within so many metres of its label need no other.
const LABEL_REACH: i32 = 120;
const BLOCKED: Colour = [70, 74, 84];
/// How much of the terrain that colour hides: for none, some and all of the land vehicles.
const BLOCKED_SHARES: [f32; 3] = [0.0, 0.25, 0.55];

const KEY: [(Ink, &str); 9] = [
    (Ink::Wall, "object, from its mesh"),
    (Ink::Roof, "under or on a mesh"),
    (Ink::Footprint, "object, from its footprint"),
    (Ink::LeftOut, "object that is left out"),
    (Ink::Flag, "flag"),
    (Ink::Soldier, "soldiers' spawn"),
    (Ink::Vehicle, "vehicle spawn"),
    (Ink::Border, "combat area"),
    (Ink::Paper, "darker ground is blocked for some, or all"),
];

/// The bytes of the PNG. `maps` are those of the land vehicles.
pub fn draw(
    site: &Site,
    maps: &[&SearchMap],
    combat_area: Option<[[f64; 2]; 2]>,
) -> Result<Vec<u8>> {
    let mut sheet = Sheet::new(site.world_size)?;
    for pixel in site.pixels_under_meshes()?.cells() {
        sheet.set(sheet.point([pixel.x, pixel.y].map(f64::from)), Ink::Roof);
    }
    if let Some([low, high]) = combat_area {
        let border =
            Rectangle::with_corners(sheet.point(low), sheet.point(high.map(|edge| edge - 0.5)));
        let Ok(()) =
            border.into_styled(PrimitiveStyle::with_stroke(Ink::Border, 1)).draw(&mut sheet);
    }
    let object_labels = draw_objects(&mut sheet, site);
    let flag_labels = draw_landmarks(&mut sheet, site);
    labels::write_key(&mut sheet, &KEY);
    flag_labels.iter().chain(&object_labels).for_each(|label| label.write(&mut sheet));
    encode(&sheet, &Backdrop::shaded(&site.ground), maps)
}

/// The bytes of a transparent PNG of the guide's size.
pub fn blank_sheet(side: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, side as u32, side as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_deflate_compression(png::DeflateCompression::Level(1));
    encoder.set_filter(png::Filter::NoFilter);
    let mut file = encoder.write_header()?;
    let mut rows = file.stream_writer()?;
    std::io::copy(&mut std::io::repeat(0).take(4 * (side * side) as u64), &mut rows)?;
    rows.finish()?;
    file.finish()?;
    Ok(bytes)
}

/// Returns their labels, those of the largest first.
fn draw_objects<'a>(sheet: &mut Sheet, site: &'a Site) -> Vec<Label<'a>> {
    let mut by_size = Vec::new();
    for object in &site.statics.objects {
        let at = sheet.point(object.position());
        let ink = match object.known() {
            Known::Not => Ink::LeftOut,
            Known::ByFootprint => Ink::Footprint,
            _ => Ink::Wall,
        };
        let outline = site.outline(object, None, CUT_HEIGHT);
        outline.iter().for_each(|ends| sheet.line(ends.map(|end| sheet.point(end)), ink));
        if ink == Ink::LeftOut {
            sheet.line([at - Point::new(1, 1), at + Point::new(1, 1)], ink);
            sheet.line([at - Point::new(1, -1), at + Point::new(1, -1)], ink);
        }
        let length: f64 = outline
            .iter()
            .map(|[from, to]| (from[0] - to[0]).abs() + (from[1] - to[1]).abs())
            .sum();
        // A mesh may lie far from its object's position.
        let at = outline.first().map_or(at, |ends| sheet.point(ends[0]));
        if ink == Ink::LeftOut || !outline.is_empty() {
            by_size.push((length, Label { text: &object.name, at, ink }));
        }
    }
    by_size.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut labelled = std::collections::HashSet::new();
    let is_first_near_here =
        |label: &Label<'a>| labelled.insert((label.text, label.at / (2 * LABEL_REACH)));
    by_size.into_iter().map(|(_, label)| label).filter(is_first_near_here).collect()
}

fn draw_landmarks<'a>(sheet: &mut Sheet, site: &'a Site) -> Vec<Label<'a>> {
    let mut labels = Vec::new();
    for landmark in &site.landmarks {
        let at = sheet.point(landmark.position);
        let dot = |ink| Circle::with_center(at, 4).into_styled(PrimitiveStyle::with_fill(ink));
        let Ok(()) = match landmark.kind {
            LandmarkKind::Flag(radius) => {
                labels.push(Label { text: &landmark.name, at, ink: Ink::Flag });
                let ring = Circle::with_center(at, (2.0 * radius).clamp(5.0, 400.0) as u32);
                let Ok(()) =
                    ring.into_styled(PrimitiveStyle::with_stroke(Ink::Flag, 1)).draw(sheet);
                dot(Ink::Flag).draw(sheet)
            }
            LandmarkKind::SoldierSpawn => dot(Ink::Soldier).draw(sheet),
            LandmarkKind::VehicleSpawn => Rectangle::with_center(at, Size::new(4, 4))
                .into_styled(PrimitiveStyle::with_fill(Ink::Vehicle))
                .draw(sheet),
            _ => Ok(()),
        };
    }
    labels
}

fn encode(sheet: &Sheet, backdrop: &Backdrop, maps: &[&SearchMap]) -> Result<Vec<u8>> {
    let side = sheet.side();
    let maps = maps.iter().map(|map| map.at_level(0)).collect::<Result<Vec<_>, _>>()?;
    // The terrain's colour changes only from one of its samples to the next.
    let step = (backdrop.spacing as usize).clamp(1, side);
    let mut shades = Vec::new();
    let mut bytes = Vec::new();
    write_png(&mut bytes, (side, side), |png| {
        let mut row = Vec::with_capacity(side);
        for (y, inks) in sheet.rows().enumerate() {
            let z = side - 1 - y;
            if y % step == 0 {
                let terrain = (0..side).step_by(step).map(|x| {
                    backdrop.at([x + step / 2, z + 1 - step.div_ceil(2)].map(|at| at as f64))
                });
                shades = terrain
                    .map(|colour| {
                        BLOCKED_SHARES.map(|share| {
                            blend(colour.map(|part| part.clamp(32, 224)), BLOCKED, share)
                        })
                    })
                    .collect();
            }
            row.clear();
            for (x, ink) in inks.iter().enumerate() {
                let pixel = Cell::new(x as i32, z as i32);
                let blocked = maps.iter().filter(|map| !map.free_cells().get(pixel)).count();
                let shade = if blocked == 0 { 0 } else { 1 + usize::from(blocked == maps.len()) };
                row.push(ink.over(shades[x / step][shade]));
            }
            png.write_all(row.as_flattened())?;
        }
        Ok(())
    })?;
    Ok(bytes)
}
