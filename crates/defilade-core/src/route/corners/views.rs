//! What each corner sees, and the graph of the lines between corners.
//!
//! A shortest route passes a corner only along its wall, so each looks into two quarters alone:
//!
//! ```text
//!              | side 0
//!       -------c-------
//!       side 1 | wall
//! ```
//!
//! A view is a cone that goes from strip to strip, and splits where it meets several gates.

use super::{
    graph::{Edge, ticks},
    strips::{Corner, Opening, Strips},
};
use crate::{
    Result, cancel,
    error::check_range,
    grid::{Cell, Lists},
    memory::Meter,
};

/// Past these, a level is too open and too cluttered for the index to pay.
const MOST_SIGHTINGS: f32 = 1e8;
const MOST_EDGES: f32 = 1.6e7;
/// The angle of a quarter turn.
pub(super) const QUARTER: i32 = 1 << 14;

impl Corner {
    /// The side that a cell of the plan is on, and its angle from the wall there; `None` if a line from it cannot
    /// wrap round the corner. A route bends round the wall if its two angles make no more than a [`QUARTER`].
    /// A corner with several walls has everything on side 0, at an angle of 0.
    #[inline(always)]
    pub fn bearing_of(&self, cell: Cell) -> Option<(u32, u16)> {
        let across = (cell.x - self.in_plan.x) * i32::from(self.to_wall[0]);
        let down = (cell.y - self.in_plan.y) * i32::from(self.to_wall[1]);
        let side = u32::from((across < 0) | (down > 0));
        let off_wall = if side == 0 { down } else { across };
        // It rises with the true angle, and those of two lines in a row add up to a quarter.
        let share = -off_wall as f32 / (across.abs() + down.abs()).max(1) as f32;
        (across * down <= 0).then_some((side, (share * QUARTER as f32) as u16))
    }
}

/// Cells of one strip that see a corner.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sighting {
    pub columns: [u16; 2],
    pub corner: u16,
}

/// Columns across for so many rows on.
#[derive(Clone, Copy)]
struct Slope(i32, i32);

impl Slope {
    fn is_east_of(self, other: Self) -> bool {
        self.0 * other.1 > other.0 * self.1
    }
}

/// The lines from a corner that get to a strip so many rows on.
struct Cone {
    strip: u32,
    rows: i32,
    west: Slope,
    east: Slope,
}

/// Returns the sightings of each strip, and the edges of each corner.
pub(super) fn look_round(strips: &Strips) -> Result<(Lists<Sighting>, Lists<Edge>)> {
    let meter = Meter::new(super::WORK);
    let corners = &strips.corners.items;
    let mut sightings = Vec::new();
    let mut edges = Vec::new();
    let mut cones = Vec::new();
    let mut seen = Vec::new();
    for (number, corner) in (0..=u16::MAX).zip(corners) {
        cancel::check();
        let before = sightings.len() + edges.len();
        each_span(strips, corner, &mut cones, |strip, [first, last]| {
            sightings
                .push((strip, Sighting { columns: [first as u16, last as u16], corner: number }));
            let range = strips.corners.range(strip);
            let from =
                range.start + corners[range.clone()].partition_point(|other| other.cell.x < first);
            seen.extend((from..range.end).take_while(|&other| corners[other].cell.x <= last));
        });
        seen.retain(|&other| {
            other != usize::from(number) && corners[other].bearing_of(corner.in_plan).is_some()
        });
        edges.extend(
            nearest_each_way(corners, corner, &mut seen).map(|edge| (u32::from(number), edge)),
        );
        seen.clear();

        meter.add(30 * (sightings.len() + edges.len() - before));
        meter.check()?;
        let expected =
            "smaller for a corner index, which does not suit wide ground full of small obstacles";
        check_range(
            "the number of rows that corners see",
            sightings.len() as f32,
            ..MOST_SIGHTINGS,
            expected,
        )?;
        check_range(
            "the number of lines between corners",
            edges.len() as f32,
            ..MOST_EDGES,
            expected,
        )?;
    }
    let sightings = Lists::new(strips.columns.len(), sightings.iter().copied());
    Ok((sightings, Lists::new(corners.len(), edges.iter().copied())))
}

/// A line that runs on through a corner is two edges already. Without this rule, the steps of a slanted wall would all be joined.
fn nearest_each_way<'a>(
    corners: &'a [Corner],
    from: &'a Corner,
    seen: &'a mut [usize],
) -> impl Iterator<Item = Edge> + 'a {
    let way = |other: usize| {
        let to = corners[other].in_plan;
        (to.x - from.in_plan.x, to.y - from.in_plan.y)
    };
    // Two such fractions are equal exactly if their ways are.
    let heading = move |other: usize| {
        let (dx, dy) = way(other);
        (dy < 0, (f64::from(dx) / f64::from(dx.abs() + dy.abs())).to_bits())
    };
    seen.sort_by_cached_key(|&other| (heading(other), way(other).0.abs() + way(other).1.abs()));
    seen.chunk_by(move |&a, &b| heading(a) == heading(b)).map(|line| Edge {
        to: line[0] as u16,
        ticks: ticks(from.in_plan, corners[line[0]].in_plan),
    })
}

/// Calls `visit` with each strip that a corner sees on its two sides, and the columns.
fn each_span(
    strips: &Strips,
    corner: &Corner,
    cones: &mut Vec<Cone>,
    mut visit: impl FnMut(u32, [i32; 2]),
) {
    let x = corner.cell.x;
    let own = strips.finder.strip_at(corner.cell);
    visit(own, strips.columns[own as usize]);
    for (openings, down) in strips.openings.iter().zip([-1, 1]) {
        // Towards the wall's own rows it looks away from the wall, and the other way past it.
        let sideways = -corner.to_wall[0] * corner.to_wall[1] * down;
        let mut around = openings.of(own).iter();
        if let Some(opening) =
            around.find(|opening| (opening.columns[0]..=opening.columns[1]).contains(&x))
        {
            let west = Slope(if sideways > 0 { 0 } else { opening.columns[0] - x }, 1);
            let east = Slope(if sideways < 0 { 0 } else { opening.columns[1] - x }, 1);
            cones.push(Cone { strip: opening.beyond, rows: 1, west, east });
        }
        while let Some(cone) = cones.pop() {
            let first = x - (-cone.west.0 * cone.rows).div_euclid(cone.west.1);
            let last = x + (cone.east.0 * cone.rows).div_euclid(cone.east.1);
            if first <= last {
                visit(cone.strip, [first, last]);
            }
            let onward = openings.of(cone.strip);
            let onward = &onward[onward.partition_point(|opening| opening.columns[1] < first)..];
            let in_reach = onward.iter().take_while(|opening| opening.columns[0] <= last);
            cones.extend(in_reach.filter_map(|opening| cone.through(opening, x)));
        }
    }
}

impl Cone {
    /// What is left of it in the next row. `x` is its corner's column.
    fn through(&self, opening: &Opening, x: i32) -> Option<Self> {
        let [to_west, to_east] = opening.columns.map(|column| column - x);
        let west = Slope(to_west, self.rows + i32::from(to_west <= 0));
        let east = Slope(to_east, self.rows + i32::from(to_east >= 0));
        let west = if west.is_east_of(self.west) { west } else { self.west };
        let east = if self.east.is_east_of(east) { east } else { self.east };
        (!west.is_east_of(east)).then_some(Self {
            strip: opening.beyond,
            rows: self.rows + 1,
            west,
            east,
        })
    }
}
