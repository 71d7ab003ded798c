//! The names on the guide. Each goes to the nearest place where it hides nothing, with a line to what it names.

use super::sheet::{Ink, Sheet};
use embedded_graphics::{
    mono_font::{MonoTextStyle, iso_8859_1::FONT_5X8},
    prelude::{Dimensions, DrawTarget, Drawable, Point, PointsIter, Size, Transform},
    primitives::{Line, Rectangle},
    text::{Baseline, Text},
};

/// A name with no room within so many rings round its place is left out.
const RINGS: i32 = 14;
const RING_WIDTH: i32 = 10;
const ROW_HEIGHT: i32 = 10;
const LONGEST_NAME: usize = 40;

pub struct Label<'a> {
    pub text: &'a str,
    pub at: Point,
    pub ink: Ink,
}

impl Label<'_> {
    pub fn write(&self, sheet: &mut Sheet) {
        let shown = String::from_iter(self.text.chars().take(LONGEST_NAME));
        let text = text_at(&shown, Point::zero(), self.ink);
        let size = text.bounding_box().size + Size::new(2, 1);
        let Some(room) = self.places(size).find(|&room| is_clear(sheet, room)) else { return };
        let nearest = self.at.component_max(room.top_left).component_min(room.top_left + size);
        for point in Line::new(self.at, nearest).points() {
            if matches!(sheet.get(point), Some(Ink::None | Ink::Roof)) {
                sheet.set(point, Ink::Leader);
            }
        }
        let Ok(()) = sheet.fill_solid(&room, Ink::Paper);
        let Ok(_) = text.translate(room.top_left + Point::new(1, 1)).draw(sheet);
    }

    /// On ever wider diamonds round its place, each on the far side of its point.
    fn places(&self, size: Size) -> impl Iterator<Item = Rectangle> {
        let at = self.at;
        let offsets = (1..=RINGS).flat_map(|ring| {
            (-ring..=ring).flat_map(move |down| {
                [1, -1].map(|side| (side, Point::new(side * (ring - down.abs()), down)))
            })
        });
        offsets.map(move |(side, offset)| {
            let left = if side < 0 { size.width as i32 } else { 0 };
            Rectangle::new(
                at + offset * RING_WIDTH - Point::new(left, size.height as i32 / 2),
                size,
            )
        })
    }
}

/// In the first corner that has nothing in it. A crowded sheet has no key.
pub fn write_key(sheet: &mut Sheet, key: &[(Ink, &str)]) {
    let longest = key.iter().map(|(_, words)| words.len() as u32).max().unwrap_or(0);
    let size = Size::new(
        longest * FONT_5X8.character_size.width + 20,
        (key.len() as i32 * ROW_HEIGHT + 6) as u32,
    );
    let far = Point::new_equal(sheet.side() as i32 - 2) - size;
    let corners = [Point::new(2, 2), Point::new(far.x, 2), Point::new(2, far.y), far];
    let Some(corner) =
        corners.into_iter().find(|&corner| is_clear(sheet, Rectangle::new(corner, size)))
    else {
        return;
    };
    let Ok(()) = sheet.fill_solid(&Rectangle::new(corner, size), Ink::Paper);
    for (row, &(ink, words)) in (0..).zip(key) {
        let start = corner + Point::new(4, 4 + row * ROW_HEIGHT);
        let Ok(()) = sheet.fill_solid(&Rectangle::new(start, Size::new_equal(7)), ink);
        let Ok(_) = text_at(words, start + Point::new(11, 0), Ink::Wall).draw(sheet);
    }
}

fn text_at(words: &str, corner: Point, ink: Ink) -> Text<'_, MonoTextStyle<'static, Ink>> {
    Text::with_baseline(words, corner, MonoTextStyle::new(&FONT_5X8, ink), Baseline::Top)
}

fn is_clear(sheet: &Sheet, room: Rectangle) -> bool {
    room.offset(1).points().all(|point| matches!(sheet.get(point), Some(Ink::None | Ink::Leader)))
}
