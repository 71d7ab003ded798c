//! One round as an animated GIF: the view in yellow, occupancy in orange, seekers in blue with their
//! goals, and the hider in magenta. Of each column it shows the floor that is nearest to the hider's height.

use super::round::{Game, Round};
use crate::picture::{Colour, palette};
use anyhow::Result;
use defilade::{Cell, Terrain};
use std::io::Write;

/// The picture is enlarged or thinned to about this many pixels, and the round to so many frames.
const TARGET_SIDE: i32 = 560;
const MAX_FRAMES: usize = 300;

/// The cells shown round all the places that anyone goes to.
const MARGIN: i32 = 16;

/// In hundredths of a second.
const LAST_DELAY: u16 = 200;

const SHADES: u8 = 16;
const SEEN: u8 = palette::KINDS.len() as u8;
const SEEKER: u8 = SEEN + 1;
const HIDER: u8 = SEEN + 2;
const FIRST_SHADE: u8 = SEEN + 3;

/// The part of the level that is shown, at so many pixels for so many cells.
struct Camera {
    first: Cell,
    pixels: [i32; 2],
    zoom: [i32; 2],
}

pub fn write(out: impl Write, game: &Game, terrain: &Terrain, number: u32) -> Result<()> {
    // A round goes the same way each time, so a first run can tell its extent and length.
    let mut places = Vec::new();
    let mut starts = 0;
    let mut note = |round: &Round, is_start: bool| {
        places.truncate(if is_start { 0 } else { usize::MAX });
        starts += u32::from(is_start);
        let cells = round.seekers.poses().iter().map(|pose| pose.cell).chain([round.quarry]);
        places.extend(cells.map(|cell| terrain.storeys().plan_cell(cell)));
    };
    play(game, number, &mut note)?;
    let camera = Camera::round(&places, terrain);
    let ticks = places.len() / (game.seekers + 1);
    let [width, height] = camera.pixels.map(|side| side as u16);
    let mut encoder = gif::Encoder::new(out, width, height, colours().as_flattened())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let every = ticks.div_ceil(MAX_FRAMES);
    let mut tick = 0;
    let mut written = Ok(());
    play(game, number, &mut |round, is_start| {
        starts -= u32::from(is_start);
        tick += usize::from(starts == 0);
        if starts == 0 && written.is_ok() && (ticks - tick).is_multiple_of(every) {
            let mut frame =
                gif::Frame::from_indexed_pixels(width, height, camera.shoot(round, terrain), None);
            frame.delay = if tick == ticks {
                LAST_DELAY
            } else {
                (game.tick * every as f32 * 100.0).clamp(2.0, 100.0) as u16
            };
            written = encoder.write_frame(&frame);
        }
    })?;
    written?;
    Ok(encoder.into_inner().map(drop)?)
}

fn play(game: &Game, number: u32, watch: &mut dyn FnMut(&Round, bool)) -> Result<()> {
    let (mut round, _) = game.chase(number, watch)?;
    game.search(&mut round, &mut |round| watch(round, false)).map(drop)
}

fn colours() -> Vec<Colour> {
    let ground = palette::KINDS[usize::from(palette::GROUND)].1;
    let shades = (1..=SHADES)
        .map(|shade| palette::blend(ground, palette::CHOKE, f32::from(shade) / f32::from(SHADES)));
    let marks = [palette::SEEN, palette::START_POINT, palette::OBSERVER];
    palette::KINDS.iter().map(|kind| kind.1).chain(marks).chain(shades).collect()
}

impl Camera {
    fn round(places: &[Cell], terrain: &Terrain) -> Self {
        let plan = terrain.storeys().plan();
        let sides = [plan.width(), plan.height()];
        let [(x, width), (y, height)] = [0, 1].map(|axis| {
            let along = places.iter().map(|&cell| <[i32; 2]>::from(cell)[axis]);
            let first = (along.clone().min().unwrap_or(0) - MARGIN).max(0);
            (first, (along.max().unwrap_or(0) + MARGIN + 1).min(sides[axis] as i32) - first)
        });
        let side = width.max(height);
        let zoom = [(TARGET_SIDE / side).clamp(1, 16), (side / TARGET_SIDE).max(1)];
        Self {
            first: Cell::new(x, y),
            pixels: [width, height].map(|cells| (cells * zoom[0] / zoom[1]).max(1)),
            zoom,
        }
    }

    fn shoot(&self, round: &Round, terrain: &Terrain) -> Vec<u8> {
        let [width, height] = self.pixels;
        let [pixels, cells] = self.zoom;
        let storeys = terrain.storeys();
        let level = terrain.ground_height(round.quarry).unwrap_or(0.0);
        let gap = |cell: &Cell| (terrain.ground_height(*cell).unwrap_or(0.0) - level).abs();
        let mut image = Vec::with_capacity((width * height) as usize);
        for y in 0..height {
            if y % pixels > 0 {
                image.extend_from_within(image.len() - width as usize..);
                continue;
            }
            for x in 0..width / pixels {
                let cell = Cell::new(self.first.x + x * cells, self.first.y + y / pixels * cells);
                let floors = storeys
                    .column(cell)
                    .filter(|&floor| terrain.walkable().get(floor) && !terrain.is_aside(floor));
                let cell = floors.min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(cell);
                let colour = match (
                    palette::kind(terrain, cell),
                    (round.seekers.hunt().occupancy(cell) * f32::from(SHADES)).round(),
                ) {
                    (palette::GROUND, ..0.0) => SEEN,
                    (_, shade @ 1.0..) => FIRST_SHADE + shade as u8 - 1,
                    (kind, _) => kind,
                };
                image.extend(std::iter::repeat_n(colour, pixels as usize));
            }
        }
        let mut ring = |cell: Cell, squared_radii: std::ops::Range<i32>, colour: u8| {
            let cell = storeys.plan_cell(cell);
            let [x, y] = [cell.x - self.first.x, cell.y - self.first.y]
                .map(|place| place * pixels / cells + pixels / 2);
            for (dx, dy) in (-7..=7).flat_map(|dy| (-7..=7).map(move |dx| (dx, dy))) {
                if squared_radii.contains(&(dx * dx + dy * dy))
                    && (0..width).contains(&(x + dx))
                    && (0..height).contains(&(y + dy))
                {
                    image[((y + dy) * width + x + dx) as usize] = colour;
                }
            }
        };
        for (seeker, order) in round.seekers.poses().iter().zip(round.seekers.hunt().orders()) {
            ring(seeker.cell, 0..40, SEEKER);
            ring(order.goal, 10..24, SEEKER);
        }
        ring(round.quarry, 0..40, HIDER);
        image
    }
}
