//! Where a unit fits among true walls, or on several storeys.
//!
//! Each floor beside a wall stamps out the cells that are too near that. A stamp keeps to the floor: it goes
//! along its column and then along each row, over seams and as far as the next wall. So it never touches a
//! storey above or below. The cost is a run of cells for each row that the unit spans, for each such floor.

use super::Ground;
use crate::{
    cancel,
    grid::{BitGrid, Cell, Rect, SIDES, set_bits},
    terrain::{Outline, WallFoot},
};

/// How far rounding may have moved a point of a wall, in cells.
const ROUNDING: f64 = 0.75 / WallFoot::PARTS as f64;

/// What a unit must keep off, from the centre of the floor beside it.
#[derive(Clone, Copy)]
enum Solid {
    Square((i32, i32)),
    Point([i8; 2]),
}

struct Stamper<'a> {
    ground: Ground<'a>,
    outline: Outline,
    window: Rect,
    /// Counted from the window's corner.
    too_near: BitGrid,
}

/// `walkable` is that of the window.
pub(super) fn fitting_cells(
    ground: Ground,
    outline: Outline,
    (window, plan_rows): (Rect, std::ops::Range<i32>),
    walkable: BitGrid,
) -> BitGrid {
    let too_near = BitGrid::filled(walkable.size(), false);
    let mut stamper = Stamper { ground, outline, window, too_near };
    let mut feet = match outline {
        Outline::Disc { .. } => ground.walls.feet(),
        Outline::Square { .. } => &[],
    };
    let counts =
        |&y: &usize| plan_rows.contains(&ground.storeys.plan_cell(Cell::new(0, y as i32)).y);
    for y in window.rows().filter(counts) {
        cancel::check_at_row(y);
        let first = Cell::new(window.first.x, y as i32);
        feet = &feet[feet.partition_point(|foot| foot.cell < first)..];
        for cell in rim_of_row(ground.walkable, y, window)
            .filter(|cell| (window.first.x..=window.last.x).contains(&cell.x))
        {
            feet = &feet[feet.iter().take_while(|foot| foot.cell < cell).count()..];
            stamper.stamp_walls(
                cell,
                &feet[..feet.iter().take_while(|foot| foot.cell == cell).count()],
            );
        }
    }
    walkable.zip(&stamper.too_near, |walkable, too_near| walkable & !too_near)
}

/// The walkable cells of a row that lack a walkable one on some side, in their own sheet.
pub(crate) fn rim_of_row(
    walkable: &BitGrid,
    y: usize,
    window: Rect,
) -> impl Iterator<Item = Cell> + '_ {
    let word = |y: usize, index: usize| match y < walkable.size().height() {
        true => walkable.row(y).get(index).copied().unwrap_or(0),
        false => 0,
    };
    let indexes = window.columns().start / 64..window.columns().end.div_ceil(64);
    indexes.flat_map(move |index| {
        let here = word(y, index);
        let left = here << 1 | word(y, index.wrapping_sub(1)) >> 63;
        let right = here >> 1 | word(y, index + 1) << 63;
        let inner = left & right & word(y.wrapping_sub(1), index) & word(y + 1, index);
        set_bits(here & !inner)
            .map(move |bit| Cell::new((64 * index) as i32 + bit as i32, y as i32))
    })
}

impl Stamper<'_> {
    fn stamp_walls(&mut self, cell: Cell, feet: &[WallFoot]) {
        let Ground { walkable, storeys, .. } = self.ground;
        for side in (0..4).filter(|&side| !walkable.get(storeys.step(cell, side))) {
            let Some(foot) = feet.iter().find(|foot| usize::from(foot.side) == side) else {
                self.stamp(cell, Solid::Square(SIDES[side]));
                continue;
            };
            for (place, &point) in foot.points.iter().enumerate() {
                if point != WallFoot::NO_POINT && !foot.points[..place].contains(&point) {
                    self.stamp(cell, Solid::Point(point));
                }
            }
        }
    }

    fn stamp(&mut self, origin: Cell, solid: Solid) {
        let Ground { walkable, storeys, .. } = self.ground;
        let reach = match self.outline {
            Outline::Disc { radius } => radius.min(1e5) as i32 + 4,
            Outline::Square { side } => side / 2 + 1,
        };
        for (side, first) in [(1, 0), (3, 1)] {
            let mut cell = if first == 0 { origin } else { storeys.step(origin, side) };
            let mut has_begun = false;
            for away in first..=reach {
                if !walkable.get(cell) {
                    break;
                }
                match self.columns_too_near(solid, away * SIDES[side].1) {
                    Some(columns) => {
                        self.stamp_row(cell, columns);
                        has_begun = true;
                    }
                    None if has_begun => break,
                    None => {}
                }
                cell = storeys.step(cell, side);
            }
        }
    }

    /// The first and the last column, from the stamp's own, where the unit would overlap a solid.
    #[inline]
    fn columns_too_near(&self, solid: Solid, dy: i32) -> Option<[i32; 2]> {
        let in_cells = |parts: i8| f64::from(parts) / f64::from(WallFoot::PARTS);
        let (x, y, half_side, radius_squared) = match (self.outline, solid) {
            (Outline::Square { side }, Solid::Square((x, y))) => {
                let [before, after] = [(side - 1) / 2, side / 2];
                return (y - after..=y + before).contains(&dy).then_some([x - after, x + before]);
            }
            (Outline::Square { .. }, Solid::Point(_)) => return None,
            (Outline::Disc { radius }, Solid::Square((x, y))) => {
                (f64::from(x), f64::from(y), 0.5, radius * radius)
            }
            // Half way along a step, the unit is nearer to a point than at either end.
            (Outline::Disc { radius }, Solid::Point([x, y])) => {
                (in_cells(x), in_cells(y), 0.0, (radius + ROUNDING) * (radius + ROUNDING) + 0.25)
            }
        };
        let across = ((f64::from(dy) - y).abs() - half_side).max(0.0);
        let room = radius_squared - across * across;
        if room <= 0.0 {
            return None;
        }
        let half_width = (room.sqrt() + half_side).min(1e5);
        // Truncating a positive number rounds it down, with no call into the C library.
        let floor = |value: f64| (value + 1e6) as i32 - 1_000_000;
        Some([floor(x - half_width) + 1, -floor(-x - half_width) - 1])
    }

    /// Stamps the part of a cell's row between two offsets that can be walked to from it.
    #[inline]
    fn stamp_row(&mut self, origin: Cell, [first, last]: [i32; 2]) {
        let Ground { walkable, storeys, .. } = self.ground;
        let [first, last] = [origin.x + first, origin.x + last];
        let mut start = walkable.previous_clear(origin) + 1;
        let mut end = walkable.next_clear(origin);
        self.insert(origin.y, start.max(first)..end.min(last + 1));

        let beyond = |x: i32, y: i32, side: usize| {
            storeys.across_seam(Cell::new(x, y), side).filter(|&next| walkable.get(next))
        };
        let mut y = origin.y;
        while let Some(next) = (end <= last).then(|| beyond(end - 1, y, 0)).flatten() {
            (y, end) = (next.y, walkable.next_clear(next));
            self.insert(y, next.x.max(first)..end.min(last + 1));
        }
        y = origin.y;
        while let Some(next) = (start > first).then(|| beyond(start, y, 2)).flatten() {
            (y, start) = (next.y, walkable.previous_clear(next) + 1);
            self.insert(y, start.max(first)..next.x.min(last) + 1);
        }
    }

    #[inline]
    fn insert(&mut self, y: i32, columns: std::ops::Range<i32>) {
        let Rect { first, last } = self.window;
        let start = columns.start.max(first.x) - first.x;
        let end = columns.end.min(last.x + 1) - first.x;
        if start < end && (first.y..=last.y).contains(&y) {
            self.too_near.insert_span((y - first.y) as usize, start as usize..end as usize);
        }
    }
}
