//! Where each storey goes in a picture: side by side, each under its number.
//!
//! Only a storey with a floor in the play area gets a panel.

use super::{Colour, palette};
use defilade::{Cell, Size, Storeys, Terrain};

/// Three bits to a row and five rows to a digit, from the top left.
const DIGITS: [u16; 10] =
    [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717];
const PAPER: Colour = [255; 3];

pub struct Panels {
    storeys: Storeys,
    shown: Vec<usize>,
    columns: usize,
    /// The side in cells of one dot of a number, or 0 if a lone panel has none.
    dot: i32,
}

impl Panels {
    pub fn one(size: Size) -> Self {
        Self { storeys: Storeys::one(size), shown: vec![0], columns: 1, dot: 0 }
    }

    /// Storey 0, and each other with a floor in the play area.
    pub fn of(terrain: &Terrain) -> Self {
        let storeys = terrain.storeys();
        if !storeys.are_several() {
            return Self::one(terrain.size());
        }
        let played = terrain.play_area();
        let rows = (0..).zip(played.words().chunks(terrain.size().width().div_ceil(64)));
        let used = rows.filter(|(_, row)| row.iter().any(|&word| word != 0));
        let mut shown = vec![0];
        shown.extend(used.map(|(y, _)| storeys.storey(Cell::new(0, y))));
        shown.dedup();

        let plan = storeys.plan();
        let longest = |columns: &usize| {
            (columns * plan.width()).max(shown.len().div_ceil(*columns) * plan.height() * 3 / 2)
        };
        let columns = (1..=shown.len()).min_by_key(longest).unwrap_or(1);
        let dot = if shown.len() == 1 { 0 } else { (longest(&columns) / 300).max(1) as i32 };
        Self { storeys: storeys.clone(), shown, columns, dot }
    }

    pub fn storeys(&self) -> &Storeys {
        &self.storeys
    }

    pub fn count(&self) -> usize {
        self.shown.len()
    }

    /// Of the whole picture, in cells.
    pub fn size(&self) -> [usize; 2] {
        let [across, down] = self.pitch().map(|cells| cells as usize);
        [
            self.columns * across - 2 * self.dot as usize,
            self.shown.len().div_ceil(self.columns) * down,
        ]
    }

    /// Where a cell of the plan is drawn for a storey, if that is shown.
    pub fn place(&self, plan_cell: Cell, storey: usize) -> Option<Cell> {
        let panel = self.shown.binary_search(&storey).ok()?;
        let [across, down] = self.pitch();
        Some(plan_cell.offset(
            (panel % self.columns) as i32 * across,
            (panel / self.columns) as i32 * down + self.heading(),
        ))
    }

    /// Where a storey has no floor, a pale storey 0 shows what it is over.
    #[inline]
    pub fn colour(&self, place: Cell, colour_of: impl Fn(Cell) -> Colour) -> Colour {
        if self.dot == 0 {
            return colour_of(place);
        }
        let [across, down] = self.pitch();
        let panel = (place.y / down) as usize * self.columns + (place.x / across) as usize;
        let plan_cell = Cell::new(place.x % across, place.y % down - self.heading());
        match self.shown.get(panel) {
            Some(&storey) if plan_cell.y < 0 => self.number(storey, plan_cell),
            Some(&storey) if self.storeys.plan().contains(plan_cell) => {
                let own = self.storeys.cell(plan_cell, storey).map(&colour_of);
                let nothing = palette::KINDS[usize::from(palette::NO_FLOOR)].1;
                own.filter(|&colour| colour != nothing)
                    .unwrap_or_else(|| palette::blend(colour_of(plan_cell), PAPER, 0.85))
            }
            _ => PAPER,
        }
    }

    fn number(&self, storey: usize, over_plan: Cell) -> Colour {
        let [column, row] = [over_plan.x / self.dot, (over_plan.y + self.heading()) / self.dot - 2];
        let digit = storey.to_string().as_bytes().get(column as usize / 4).copied();
        let is_inked =
            |digit: u8| DIGITS[usize::from(digit - b'0')] >> (14 - 3 * row - column % 4) & 1 == 1;
        let is_in_digit = (0..5).contains(&row) && column % 4 < 3;
        if is_in_digit && digit.is_some_and(is_inked) { palette::BLOCKED } else { PAPER }
    }

    fn heading(&self) -> i32 {
        8 * self.dot
    }

    fn pitch(&self) -> [i32; 2] {
        let plan = self.storeys.plan();
        [plan.width() as i32 + 2 * self.dot, plan.height() as i32 + self.heading()]
    }
}
