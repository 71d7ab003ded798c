//! A crowd as an animated GIF, with the storeys side by side. An agent's hue tells which way its goal lay from its
//! start. It is pale while it waits, grey once it has arrived, and black if it has no way.

use crate::picture::{Colour, palette, panels::Panels};
use anyhow::Result;
use defilade::{AgentState, Cell, Crowd, CrowdAgent, Position, World};
use std::io::Write;

const TARGET_SIDE: f64 = 900.0;
const MAX_FRAMES: usize = 400;
/// In hundredths of a second. A run of more than 40 s is shown faster than it ran.
const DELAYS: [f32; 2] = [4.0, 10.0];
const LAST_DELAY: u16 = 200;
/// On one storey, the metres shown round all the places that anyone goes to.
const MARGIN: f64 = 4.0;

const HUES: [Colour; 4] =
    [palette::START_POINT, palette::CRITICAL_CHOKE, palette::AMBUSH, palette::CHOKE];
const PALE: u8 = HUES.len() as u8;
const ARRIVED: u8 = 2 * PALE;
const NO_WAY: u8 = ARRIVED + 1;
/// Shows the frame before.
const UNCHANGED: u8 = NO_WAY + 1;

pub struct Film<'a> {
    pub world: &'a World,
    pub start: &'a Crowd,
    pub goals: &'a [Position],
    pub radius: f32,
    pub tick: f32,
    pub ticks: usize,
}

struct Camera {
    panels: Panels,
    /// In cells of the panels.
    corner: [f64; 2],
    pixels_in_cell: f64,
    pixels: [usize; 2],
}

impl Film<'_> {
    pub fn write(&self, out: impl Write) -> Result<()> {
        let every =
            self.ticks.div_ceil(MAX_FRAMES).max((DELAYS[0] / 100.0 / self.tick).ceil() as usize);
        let camera = self.camera(every)?;
        let (colours, ground) = camera.ground(self.world);
        let [width, height] = camera.pixels.map(|side| side as u16);
        let mut encoder = gif::Encoder::new(out, width, height, colours.as_flattened())?;
        encoder.set_repeat(gif::Repeat::Infinite)?;

        let hues = Vec::from_iter(
            self.start
                .agents(self.world)
                .zip(self.goals)
                .map(|(agent, &goal)| self.hue(agent.position, goal)),
        );
        let radius =
            f64::from(self.radius / self.world.terrain().cell_size()) * camera.pixels_in_cell;
        let mut before = vec![UNCHANGED; ground.len()];
        self.play(every, |crowd, is_last| {
            let mut image = ground.clone();
            for (agent, &hue) in crowd.agents(self.world).zip(&hues) {
                let colour = match agent.state {
                    AgentState::Arrived => ARRIVED,
                    AgentState::NoWay => NO_WAY,
                    AgentState::Waiting => PALE + hue,
                    _ => hue,
                };
                camera.draw_disc(
                    &mut image,
                    camera.place(self.world, &agent),
                    radius.max(1.5),
                    colour,
                );
            }
            let changes = image
                .iter()
                .zip(&before)
                .map(|(&now, &then)| if now == then { UNCHANGED } else { now });
            let mut frame = gif::Frame::from_indexed_pixels(
                width,
                height,
                Vec::from_iter(changes),
                Some(UNCHANGED),
            );
            frame.delay = if is_last {
                LAST_DELAY
            } else {
                (self.tick * every as f32 * 100.0).round().clamp(DELAYS[0], DELAYS[1]) as u16
            };
            before = image;
            Ok(encoder.write_frame(&frame)?)
        })?;
        Ok(encoder.into_inner().map(drop)?)
    }

    /// A crowd goes the same way each time, so it is run again for each look at it.
    fn play(&self, every: usize, mut watch: impl FnMut(&Crowd, bool) -> Result<()>) -> Result<()> {
        let mut crowd = self.start.clone();
        let mut world = self.world.clone();
        for tick in 0..self.ticks {
            if tick.is_multiple_of(every) {
                watch(&crowd, false)?;
            }
            crowd.step(&world, self.tick)?;
            crowd.open_doors(&mut world)?;
        }
        watch(&crowd, true)
    }

    fn hue(&self, start: Position, goal: Position) -> u8 {
        let [[from_x, from_y], [to_x, to_y]] =
            [start, goal].map(|end| self.world.frame().in_cells(end.into()));
        let [across, down] = [to_x - from_x, to_y - from_y];
        if across.abs() >= down.abs() { u8::from(across < 0.0) } else { 2 + u8::from(down < 0.0) }
    }

    fn camera(&self, every: usize) -> Result<Camera> {
        let panels = Panels::of(self.world.terrain());
        let whole = panels.size().map(|cells| cells as f64);
        let mut camera = Camera { panels, corner: [0.0; 2], pixels_in_cell: 1.0, pixels: [0; 2] };
        let [mut first, mut last] = [[0.0; 2], whole];
        if camera.panels.count() == 1 {
            [first, last] = [whole, [0.0; 2]];
            let margin = MARGIN / f64::from(self.world.terrain().cell_size());
            self.play(every, |crowd, _| {
                for at in crowd.agents(self.world).map(|agent| camera.place(self.world, &agent)) {
                    first = [0, 1].map(|axis| first[axis].min(at[axis] - margin).max(0.0));
                    last = [0, 1].map(|axis| last[axis].max(at[axis] + margin).min(whole[axis]));
                }
                Ok(())
            })?;
        }
        let cells = [0, 1].map(|axis| last[axis] - first[axis]);
        camera.corner = first;
        camera.pixels_in_cell = TARGET_SIDE / cells[0].max(cells[1]);
        camera.pixels = cells.map(|cells| ((cells * camera.pixels_in_cell) as usize).max(1));
        Ok(camera)
    }
}

impl Camera {
    /// The film's colours, and the level as places in those.
    fn ground(&self, world: &World) -> (Vec<Colour>, Vec<u8>) {
        let mut colours = HUES.to_vec();
        colours.extend(HUES.map(|hue| palette::blend(hue, [u8::MAX; 3], 0.55)));
        colours.extend([[120, 126, 136], [0; 3], [1; 3]]);
        let colour_of = |cell| palette::KINDS[usize::from(palette::kind(world.terrain(), cell))].1;
        let [width, height] = self.pixels;
        let pixels = (0..width * height).map(|place| {
            let [x, y] = [0, 1].map(|axis| {
                self.corner[axis]
                    + ([place % width, place / width][axis] as f64 + 0.5) / self.pixels_in_cell
            });
            let colour = self.panels.colour(Cell::new(x as i32, y as i32), colour_of);
            let known = colours.iter().rposition(|&other| other == colour);
            colours.extend(known.is_none().then_some(colour));
            known.unwrap_or(colours.len() - 1) as u8
        });
        let pixels = pixels.collect();
        (colours, pixels)
    }

    /// In pixels. On a storey that is not shown, an agent is drawn over storey 0.
    fn place(&self, world: &World, agent: &CrowdAgent) -> [f64; 2] {
        let storey = world.footing(agent.position).map_or(0, |cell| world.storeys().storey(cell));
        let panel =
            self.panels.place(Cell::default(), storey).or(self.panels.place(Cell::default(), 0));
        let panel = <[i32; 2]>::from(panel.unwrap_or_default());
        let at = world.frame().in_cells(agent.position.into());
        [0, 1].map(|axis| {
            (f64::from(panel[axis]) + at[axis] - self.corner[axis]) * self.pixels_in_cell
        })
    }

    fn draw_disc(&self, image: &mut [u8], [x, y]: [f64; 2], radius: f64, colour: u8) {
        let [width, height] = self.pixels;
        for row in (y - radius) as usize..((y + radius) as usize + 1).min(height) {
            let down = row as f64 + 0.5 - y;
            let half = (radius * radius - down * down).max(0.0).sqrt();
            let [first, end] = [x - half, x + half].map(|side| (side.round() as usize).min(width));
            image[row * width..][first..end].fill(colour);
        }
    }
}
