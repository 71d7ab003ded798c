//! Finds where the walls are, inside the blocked cells beside each floor.
//!
//! Each triangle is cut to the heights that a body on the floor takes up. What is left of its outline within the
//! blocked cell is the wall. The cost follows the length of the walls, not the area of the level.
//!
//! A wall blocks each cell that it touches, but a disc keeps off the wall itself. So at any cell size and any angle,
//! it passes no opening that is narrower than itself.

use super::{
    BlockedBy, Role, Scene,
    columns::{BAND_ROWS, Geometry},
    rules::{HAIR, Rules},
};
use crate::{
    grid::{BitGrid, Cell, Layer, Rect, SIDES, Storeys},
    terrain::{WallFoot, rim_of_row},
};
use std::ops::Range;

/// A wall on a cell's border is in that cell, although rounding may have it this far out.
const TOUCH: f32 = 0.01;

/// In metres. The side of a floor is looked for from so far under it.
const UNDER_EDGE: f32 = 0.02;

/// x and y in cells of the plan, and a height in metres.
pub(super) type Corner = [f32; 3];
type Point = [f32; 2];

/// A level as it was baked.
pub(super) struct WallFinder<'a, Height> {
    pub scene: &'a Scene,
    pub geometry: &'a Geometry,
    pub rules: &'a Rules,
    pub walkable: &'a BitGrid,
    pub storeys: &'a Storeys,
    pub blocked_by: &'a Layer<BlockedBy>,
    pub height: Height,
}

/// A side of a floor with a blocked cell on it.
struct Rim {
    cell: Cell,
    side: u8,
    height: f32,
    /// The blocked cell's column and row in the plan.
    blocked: Cell,
    /// How many cells from the floor that is: 1, or 2 for the one past a ledge.
    away: i32,
    beyond: Beyond,
    /// Whether it looks for the side of the floor itself, and not for a wall.
    is_under_edge: bool,
    /// For each probe, the squared distance to the nearest point so far, and that point from the blocked centre.
    nearest: [(f32, Point); 3],
}

/// What limits a unit on a side where no wall is found.
#[derive(Clone, Copy, PartialEq)]
enum Beyond {
    WholeCell,
    /// The floor ends before the blocked cell's centre.
    Drop,
    /// The side runs along a ledge, and others look across it.
    Nothing,
}

impl<Height: Fn(Cell) -> f32> WallFinder<'_, Height> {
    /// Those of the floors in some rows of the plan, in order.
    pub(super) fn feet(&self, rows: Range<i32>) -> Vec<WallFoot> {
        let first_row = rows.start - 2;
        let mut rims = self.rims(rows.clone());
        let searched = first_row.max(0)..(rows.end + 2).min(self.storeys.plan().height() as i32);
        let bands =
            searched.start as usize / BAND_ROWS..(searched.end as usize).div_ceil(BAND_ROWS);
        for band in bands {
            let top = (band * BAND_ROWS) as i32;
            // A wall on the border between two bands may be listed in either.
            let in_band =
                (top - 1).max(searched.start)..(top + BAND_ROWS as i32 + 1).min(searched.end);
            self.geometry.each_triangle(self.scene, band, |corners, role| {
                let [low, high] = span_of(corners, 1);
                let first = ((low - TOUCH) as i32).max(in_band.start);
                let end = ((high + TOUCH + 1.0) as i32).min(in_band.end);
                let mut cut = Cut::new(corners, role, self.rules);
                for y in first..end {
                    cut.offer_to_row(y, &mut rims[(y - first_row) as usize]);
                }
            });
        }
        let mut rims = Vec::from_iter(rims.iter().flatten());
        rims.sort_unstable_by_key(|rim| (rim.cell, rim.side, rim.away, rim.is_under_edge));
        let sides = rims.chunk_by(|a, b| (a.cell, a.side) == (b.cell, b.side));
        sides
            .filter_map(|side| side.iter().find(|rim| rim.has_wall()).or(side.last())?.foot())
            .collect()
    }

    /// By the row of their blocked cell, from two above these, and in the order of its column.
    fn rims(&self, rows: Range<i32>) -> Vec<Vec<Rim>> {
        let mut rims = Vec::from_iter((0..rows.len() + 4).map(|_| Vec::new()));
        let whole = Rect::whole(self.walkable.size());
        for (row, y) in self.storeys.rows_over(rows.clone()) {
            for cell in rim_of_row(self.walkable, row, whole) {
                for side in 0..SIDES.len() {
                    for rim in self.rims_of_side(cell, y, side).into_iter().flatten() {
                        rims[(rim.blocked.y + 2 - rows.start) as usize].push(rim);
                    }
                }
            }
        }
        rims.iter_mut().for_each(|row| row.sort_by_key(|rim| rim.blocked.x));
        rims
    }

    /// Where to look for the wall on one side of a floor in row `y` of the plan, and where else.
    #[inline]
    fn rims_of_side(&self, cell: Cell, y: i32, side: usize) -> [Option<Rim>; 2] {
        let Self { storeys, blocked_by, rules, .. } = *self;
        let next = storeys.step(cell, side);
        let reason = blocked_by.get(next).unwrap_or(BlockedBy::Paint);
        // Paint and water have no triangles, and fill their cells.
        if matches!(reason, BlockedBy::Nothing | BlockedBy::Paint | BlockedBy::Water) {
            return [None, None];
        }
        let (dx, dy) = SIDES[side];
        let height = (self.height)(cell);
        let in_plan = |away: i32| Cell::new(cell.x + away * dx, y + away * dy);
        let rim = |away: i32, beyond| Rim {
            cell,
            side: side as u8,
            height,
            blocked: in_plan(away),
            away,
            beyond,
            is_under_edge: false,
            nearest: [(f32::INFINITY, [0.0; 2]); 3],
        };
        let is_level = |cell: Cell, metres: f32| ((self.height)(cell) - height).abs() <= metres;
        let is_ledge =
            |cell: Cell| blocked_by[cell] == BlockedBy::Slope && is_level(cell, rules.climb);
        let is_floor = |cell: Cell| {
            matches!(blocked_by[cell], BlockedBy::Nothing | BlockedBy::Slope)
                && is_level(cell, 2.0 * rules.climb)
        };
        let further = if storeys.column(in_plan(1)).any(is_ledge) {
            // A ledge is floor, and its rail is in the next column. Either may be in another sheet.
            let goes_on = storeys.column(in_plan(2)).any(is_floor);
            Some(rim(2, if goes_on { Beyond::Nothing } else { Beyond::Drop }))
        } else if reason == BlockedBy::Object && (self.height)(next) < height - rules.climb {
            // The cell holds the side of this floor, which is a wall to whatever is just below it.
            let height = height - rules.step - UNDER_EDGE;
            Some(Rim { height, is_under_edge: true, ..rim(1, Beyond::WholeCell) })
        } else {
            None
        };
        [Some(rim(1, Beyond::WholeCell)), further]
    }
}

impl Rim {
    /// The floor's centre and the two ends of its side, from the blocked centre.
    fn probes(&self) -> [Point; 3] {
        let (dx, dy) = SIDES[usize::from(self.side)];
        let [x, y] = [dx as f32, dy as f32];
        [[-x, -y], [(y - x) / 2.0, (x - y) / 2.0], [(-y - x) / 2.0, (-x - y) / 2.0]]
    }

    /// Takes in a piece of wall, from the blocked centre.
    #[inline]
    fn meet(&mut self, [from, to]: [Point; 2]) {
        let way = [to[0] - from[0], to[1] - from[1]];
        let (mut enters, mut leaves) = (0.0_f32, 1.0_f32);
        for axis in 0..2 {
            let half = 0.5 + TOUCH;
            if way[axis] != 0.0 {
                let [a, b] = [-half, half].map(|border| (border - from[axis]) / way[axis]);
                (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
            } else if from[axis].abs() > half {
                return;
            }
        }
        if enters > leaves {
            return;
        }
        let per_length = 1.0 / (way[0] * way[0] + way[1] * way[1]).max(1e-12);
        for (probe, nearest) in self.probes().into_iter().zip(&mut self.nearest) {
            let along =
                ((probe[0] - from[0]) * way[0] + (probe[1] - from[1]) * way[1]) * per_length;
            let point = [0, 1].map(|axis| from[axis] + along.clamp(enters, leaves) * way[axis]);
            let [dx, dy] = [point[0] - probe[0], point[1] - probe[1]];
            if (dx * dx + dy * dy, point) < *nearest {
                *nearest = (dx * dx + dy * dy, point);
            }
        }
    }

    fn has_wall(&self) -> bool {
        self.nearest[0].0.is_finite()
    }

    /// `None` if the whole cell blocks.
    fn foot(&self) -> Option<WallFoot> {
        let (dx, dy) = SIDES[usize::from(self.side)];
        let in_parts = |offset: f32, side: i32| {
            let parts = (offset + (self.away * side) as f32) * WallFoot::PARTS as f32;
            (parts + 0.5_f32.copysign(parts)) as i8
        };
        let points = self.nearest.map(|(_, [x, y])| [in_parts(x, dx), in_parts(y, dy)]);
        let points = match self.beyond {
            // That side goes on under a bridge, so only the way to the blocked centre is sure to leave the floor.
            _ if self.has_wall() && self.is_under_edge => {
                let short = (self.nearest[0].0.sqrt() - 1.0).min(0.0);
                [[in_parts(short * dx as f32, dx), in_parts(short * dy as f32, dy)]; 3]
            }
            _ if self.has_wall() => points,
            Beyond::WholeCell => return None,
            Beyond::Drop => points,
            Beyond::Nothing => [WallFoot::NO_POINT; 3],
        };
        Some(WallFoot { cell: self.cell, side: self.side, points })
    }
}

/// A triangle, and its part between the heights that were last asked for.
struct Cut {
    corners: [Corner; 3],
    heights: [f32; 2],
    /// How far above a floor it starts to be in the way, and ends.
    body: [f32; 2],
    floor: f32,
    outline: ([Corner; 5], usize),
}

impl Cut {
    fn new(corners: [Corner; 3], role: Role, rules: &Rules) -> Self {
        let heights = span_of(corners, 2);
        let lowest = match role {
            Role::WalkOn => rules.step,
            _ if heights[1] - heights[0] < HAIR => -HAIR,
            _ => HAIR,
        };
        Self {
            corners,
            heights,
            body: [lowest, rules.headroom],
            floor: f32::NAN,
            outline: Default::default(),
        }
    }

    #[inline]
    fn offer_to_row(&mut self, y: i32, rims: &mut [Rim]) {
        let [left, right] = self.columns_in(y);
        let first = rims.partition_point(|rim| (rim.blocked.x + 1) as f32 + TOUCH < left);
        for rim in rims[first..].iter_mut().take_while(|rim| rim.blocked.x as f32 - TOUCH <= right)
        {
            let [knee, head] = self.body.map(|above| rim.height + above);
            if self.heights[1] <= knee || self.heights[0] >= head {
                continue;
            }
            if std::mem::replace(&mut self.floor, rim.height) != rim.height {
                let (above_knee, count) = clip(&self.corners, knee, 1.0);
                self.outline = clip(&above_knee[..count], head, -1.0);
            }
            let (outline, count) = &self.outline;
            let centre = [rim.blocked.x, y].map(|at| at as f32 + 0.5);
            let local =
                |place: usize| [0, 1].map(|axis| outline[place % count][axis] - centre[axis]);
            (0..*count).for_each(|place| rim.meet([local(place), local(place + 1)]));
        }
    }

    /// Bounds on the x of its part in a row.
    #[inline]
    fn columns_in(&self, y: i32) -> [f32; 2] {
        let whole @ [left, right] = span_of(self.corners, 0);
        if right - left < 4.0 {
            return whole;
        }
        let mut bounds = [right, left];
        for place in 0..3 {
            let [a, b] = [self.corners[place], self.corners[(place + 1) % 3]];
            let [top, bottom] = [y as f32 - TOUCH, y as f32 + 1.0 + TOUCH];
            if a[1].max(b[1]) >= top && a[1].min(b[1]) <= bottom {
                let slope = if a[1] == b[1] { 0.0 } else { (b[0] - a[0]) / (b[1] - a[1]) };
                for end in [a, b] {
                    let x = end[0] + (end[1].clamp(top, bottom) - end[1]) * slope;
                    bounds = [bounds[0].min(x), bounds[1].max(x)];
                }
            }
        }
        bounds
    }
}

fn span_of([a, b, c]: [Corner; 3], axis: usize) -> [f32; 2] {
    [a[axis].min(b[axis]).min(c[axis]), a[axis].max(b[axis]).max(c[axis])]
}

/// The part of a convex outline above a height, or below it if `sign` is -1.
pub(super) fn clip(outline: &[Corner], height: f32, sign: f32) -> ([Corner; 5], usize) {
    let mut kept = [[0.0; 3]; 5];
    let mut count = 0;
    let mut keep = |corner: Corner| {
        kept[count.min(4)] = corner;
        count += 1;
    };
    for (place, &from) in outline.iter().enumerate() {
        let to = outline[(place + 1) % outline.len()];
        let [near, far] = [from, to].map(|end| (end[2] - height) * sign);
        if near >= 0.0 {
            keep(from);
        }
        if (near < 0.0) != (far < 0.0) {
            keep([0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]) * near / (near - far)));
        }
    }
    (kept, count.min(5))
}
