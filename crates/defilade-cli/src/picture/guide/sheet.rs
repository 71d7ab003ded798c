//! What is drawn over the terrain of the guide.

use crate::picture::{Colour, palette};
use anyhow::Result;
use defilade::{Cell, Layer};
use embedded_graphics::{
    prelude::{DrawTarget, OriginDimensions, Pixel, PixelColor, Point, PointsIter, Size},
    primitives::Line,
};
use std::convert::Infallible;

/// How far beyond the sheet a point may lie, so that a line to a stray one stays short.
const MARGIN: f64 = 64.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    None,
    Roof,
    /// From a label to what it names.
    Leader,
    /// Behind a label.
    Paper,
    Wall,
    Footprint,
    LeftOut,
    Flag,
    Soldier,
    Vehicle,
    Border,
}

impl PixelColor for Ink {
    type Raw = ();
}

impl Ink {
    #[inline]
    pub fn over(self, ground: Colour) -> Colour {
        match self {
            Self::None => ground,
            Self::Roof => palette::blend(ground, [214, 150, 90], 0.4),
            Self::Leader => palette::blend(ground, [232, 228, 214], 0.6),
            Self::Paper => [232, 228, 214],
            Self::Wall => [70, 36, 20],
            Self::Footprint => palette::DEFILADE,
            Self::LeftOut => palette::CRITICAL_CHOKE,
            Self::Flag => [170, 0, 140],
            Self::Soldier => palette::WATCH_POST,
            Self::Vehicle => palette::AMBUSH,
            Self::Border => palette::CHOKE,
        }
    }
}

/// With north up.
pub struct Sheet(Layer<Ink>);

impl Sheet {
    pub fn new(side: usize) -> Result<Self> {
        Ok(Self(Layer::filled(defilade::Size::new(side, side)?, Ink::None)))
    }

    pub fn side(&self) -> usize {
        self.0.size().width()
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Ink]> {
        self.0.rows()
    }

    /// The pixel of a position, as x and z.
    pub fn point(&self, position: [f64; 2]) -> Point {
        let [x, z] = position
            .map(|metres| metres.clamp(-MARGIN, self.side() as f64 + MARGIN).floor() as i32);
        Point::new(x, self.side() as i32 - 1 - z)
    }

    /// None beyond the sheet.
    pub fn get(&self, point: Point) -> Option<Ink> {
        self.0.get(Cell::new(point.x, point.y))
    }

    pub fn set(&mut self, point: Point, ink: Ink) {
        if self.get(point).is_some() {
            self.0[Cell::new(point.x, point.y)] = ink;
        }
    }

    pub fn line(&mut self, [from, to]: [Point; 2], ink: Ink) {
        Line::new(from, to).points().for_each(|point| self.set(point, ink));
    }
}

impl OriginDimensions for Sheet {
    fn size(&self) -> Size {
        Size::new_equal(self.side() as u32)
    }
}

impl DrawTarget for Sheet {
    type Color = Ink;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Ink>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        pixels.into_iter().for_each(|Pixel(point, ink)| self.set(point, ink));
        Ok(())
    }
}
