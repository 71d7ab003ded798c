//! The walls round one agent, on its own storey, as a few straight lines.
//!
//! A flood over the floor finds them, so it follows stairs and seams and never meets a wall above or below. They
//! are kept until the agent has moved on.
//!
//! On a steep slope, what is a wall to one floor may be under the feet on the next, and a route may pass over it. Where
//! that holds an agent up, the route is right.

use super::floor::Floor;
use crate::{
    grid::{Cell, SIDES},
    segments::are_within,
    terrain::WallFoot,
};
use glam::{IVec2, Vec2};

/// In metres. The walls are gathered again after so long a move.
const SLACK: f32 = 0.5;
/// In radii, and in cells if that is less. Lines that keep so near to one another become one.
const STRAIGHTNESS: [f32; 2] = [0.03, 0.05];
/// The share of a cell by which an agent's centre keeps inside the edge of the floor.
const EDGE_MARGIN: f32 = 0.02;
/// In radii. A route that comes nearer to a wall has not counted it as one.
const OVERRULED: f32 = 0.95;
/// More than nearly any place has, so that a tick need not allocate.
const USUAL_COUNT: usize = 32;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Wall {
    pub ends: [Vec2; 2],
    /// Whether it is only the edge of the walkable cells, which the body may overhang.
    pub is_edge: bool,
    /// In metres, how far the pieces that it was joined from may be from it.
    error: f32,
}

impl Wall {
    pub fn new(ends: [Vec2; 2], is_edge: bool) -> Self {
        Self { ends, is_edge, error: 0.0 }
    }

    #[inline(always)]
    pub fn nearest(self, to: Vec2) -> Vec2 {
        let [from, end] = self.ends;
        let way = end - from;
        from + way * ((to - from).dot(way) / way.length_squared().max(1e-12)).clamp(0.0, 1.0)
    }

    /// How far from it the centre of an agent stays.
    #[inline(always)]
    pub fn keep_off(self, radius: f32, cell_size: f32) -> f32 {
        if self.is_edge { EDGE_MARGIN * cell_size } else { radius }
    }

    #[inline]
    pub fn is_between(self, a: Vec2, b: Vec2) -> bool {
        let are_apart = |[from, to]: [Vec2; 2], [one, other]: [Vec2; 2]| {
            (to - from).perp_dot(one - from) * (to - from).perp_dot(other - from) < 0.0
        };
        are_apart(self.ends, [a, b]) && are_apart([a, b], self.ends)
    }

    /// The one line that covers both, if they touch and run straight on.
    fn joined(self, other: Self, tolerance: f32) -> Option<Self> {
        let off_squared = |wall: Self, point: Vec2| wall.nearest(point).distance_squared(point);
        let touches = |&end: &Vec2| off_squared(self, end) <= tolerance * tolerance;
        (self.is_edge == other.is_edge && other.ends.iter().any(touches)).then_some(())?;
        let ([a, b], [c, d]) = (self.ends, other.ends);
        let pairs = [[a, b], [a, c], [a, d], [b, c], [b, d], [c, d]];
        let ends =
            pairs.into_iter().max_by_key(|[from, to]| from.distance_squared(*to).to_bits())?;
        let whole = Self { ends, ..self };
        let [moved, missed] = [self, other].map(|part| {
            off_squared(whole, part.ends[0]).max(off_squared(whole, part.ends[1])).sqrt()
        });
        // Errors add up, or a line would creep across a blunt corner.
        let error = (self.error + moved).max(missed);
        (error <= tolerance).then_some(Self { error, ..whole })
    }
}

/// The buffers of the flood.
#[derive(Default)]
pub(super) struct Flood {
    is_reached: Vec<bool>,
    queue: Vec<(Cell, IVec2)>,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct NearWalls {
    /// Where the agent was when they were gathered.
    origin: Option<(Cell, Vec2)>,
    pub list: Vec<Wall>,
    /// A line that the route map has found clear, and the distance from it within which walls are mere edges.
    clear_line: Option<([Vec2; 2], f32)>,
}

impl NearWalls {
    pub fn new() -> Self {
        Self { origin: None, list: Vec::with_capacity(USUAL_COUNT), clear_line: None }
    }

    pub fn forget(&mut self) {
        self.origin = None;
    }

    /// Has the next update leave out the walls that a clear line overrules, if there are any.
    pub fn trust(&mut self, line: [Vec2; 2], radius: f32) {
        let clear_line = Some((line, OVERRULED * radius));
        if self.clear_line != clear_line
            && self.list.iter().any(|wall| !wall.is_edge && is_overruled(wall.ends, clear_line))
        {
            self.clear_line = clear_line;
            self.forget();
        }
    }

    /// From the next time that they are gathered, all count again.
    #[inline]
    pub fn distrust_if_moved(&mut self, at: Vec2) {
        if self.clear_line.is_some()
            && self.origin.is_none_or(|(_, from)| from.distance_squared(at) > SLACK * SLACK)
        {
            self.clear_line = None;
        }
    }

    /// Makes sure of all walls within `reach` metres. If the level has not really changed, `has_changed` changes
    /// nothing, so a crowd that is restored goes on as it would have.
    #[inline]
    pub fn update(
        &mut self,
        floor: Floor,
        (cell, at): (Cell, Vec2),
        reach: f32,
        has_changed: bool,
        flood: &mut Flood,
    ) {
        let kept = self.origin.filter(|&(origin, from)| {
            from.distance_squared(at) <= SLACK * SLACK
                && (!has_changed || floor.terrain.walkable().get(origin))
        });
        if kept.is_none() || has_changed {
            let origin = kept.unwrap_or((cell, at));
            self.origin = Some(origin);
            self.gather(floor, origin, reach + SLACK, flood);
        }
    }

    fn gather(&mut self, floor: Floor, (origin, at): (Cell, Vec2), reach: f32, flood: &mut Flood) {
        self.list.clear();
        let ways = floor.ways_from(origin);
        let storeys = floor.terrain.storeys();
        let in_plan = floor.in_plan(origin);
        let corner = |offset: f32| ((at + offset) / floor.cell_size()).floor().as_ivec2() - in_plan;
        let first = corner(-reach).min(IVec2::ZERO);
        let last = corner(reach).max(IVec2::ZERO);
        let is_open_row = |dy| ways.has_row(origin.offset(first.x - 1, dy), origin.x + last.x + 1);
        if (first.y - 1..=last.y + 1).all(is_open_row) {
            return;
        }

        let size = last - first + 1;
        let index = |offset: IVec2| ((offset.y - first.y) * size.x + offset.x - first.x) as usize;
        // For the largest window of this reach, so that it is allocated once.
        let most_cells = ((2.0 * reach / floor.cell_size()) as usize + 4).pow(2);
        flood.is_reached.clear();
        flood.is_reached.resize(most_cells, false);
        flood.is_reached[index(IVec2::ZERO)] = true;
        flood.queue.clear();
        flood.queue.reserve(most_cells);
        flood.queue.push((origin, IVec2::ZERO));
        let mut done = 0;
        while let Some(&(cell, offset)) = flood.queue.get(done) {
            done += 1;
            for (side, &step) in SIDES.iter().enumerate() {
                let next = storeys.step(cell, side);
                let offset = offset + IVec2::from(step);
                if !ways.has(next) {
                    self.add_side(floor, ways.walls.feet(), cell, side);
                } else if offset.clamp(first, last) == offset
                    && !std::mem::replace(&mut flood.is_reached[index(offset)], true)
                {
                    flood.queue.push((next, offset));
                }
            }
        }
    }

    /// Adds what stands on a blocked side of a cell: the true wall of a mesh, or else the cell's own border.
    fn add_side(&mut self, floor: Floor, feet: &[WallFoot], cell: Cell, side: usize) {
        let cell_size = floor.cell_size();
        let radius = floor.map.unit().half_width(cell_size);
        let tolerance = (STRAIGHTNESS[0] * radius).min(STRAIGHTNESS[1] * cell_size);
        let centre = floor.centre(cell);
        let out = IVec2::from(SIDES[side]).as_vec2() * (cell_size / 2.0);
        let border = [centre + out + out.perp(), centre + out - out.perp()];

        let Ok(place) =
            feet.binary_search_by_key(&(cell, side as u8), |foot| (foot.cell, foot.side))
        else {
            let is_edge = is_overruled(border, self.clear_line)
                && !floor.terrain.is_shut(floor.terrain.storeys().step(cell, side));
            return self.add(Wall::new(border, is_edge), tolerance);
        };

        let points = feet[place].points;

        let [middle, left, right] = points.map(|[x, y]| {
            centre + Vec2::new(x.into(), y.into()) * (cell_size / WallFoot::PARTS as f32)
        });
        let has_wall = points[0] != WallFoot::NO_POINT
            && ![left, right].into_iter().any(|end| is_overruled([middle, end], self.clear_line));
        if has_wall {
            self.add(Wall::new([left, middle], false), tolerance);
            self.add(Wall::new([middle, right], false), tolerance);
        }
        // Where the wall does not keep the agent's centre on the floor, the border must.

        let is_kept_off = |end: &Vec2| end.distance(left).min(end.distance(right)) < 0.9 * radius;
        if !has_wall || !border.iter().all(is_kept_off) {
            self.add(Wall::new(border, true), tolerance);
        }
    }

    fn add(&mut self, wall: Wall, tolerance: f32) {
        for other in self.list.iter_mut().rev() {
            if let Some(whole) = other.joined(wall, tolerance) {
                *other = whole;
                return;
            }
        }
        self.list.push(wall);
    }
}

#[inline]
fn is_overruled(ends: [Vec2; 2], clear_line: Option<([Vec2; 2], f32)>) -> bool {
    clear_line.is_some_and(|(line, distance)| {
        are_within(line.map(|end| end.as_dvec2()), ends.map(|end| end.as_dvec2()), distance.into())
    })
}
