//! The drops and jumps that a thin body can make.
//!
//! From each cell at the rim of a floor, lines go out over the grid until they come to another floor. The triangles
//! then tell whether the way is clear, and how wide the gap really is.
//!
//! ```text
//!     edge   landing         edge         landing
//!     ___o--.                ___o--.--''--.--o___
//!        |  |                    |        |
//!        |__o___                 |<-gap-->|
//!       a drop                     a jump
//! ```

use super::{centre, triangles::Triangles};
use crate::{
    bake::{Agent, BakeOptions, Baked, BlockedBy, rules::HAIR},
    grid::{Cell, Components, Rect, Runs, SIDES},
    parallel,
    terrain::{Link, LinkKind, rim_of_row},
};
use glam::{DVec2, Vec3Swizzles};

/// In metres. No link is for a thinner body, so none leads between the bars of a railing.
pub(super) const LEAST_RADIUS: f32 = 0.2;
/// The cells that a ledge and the foot of its wall take from the two floors, at most.
const BLOCKED_CELLS: f64 = 4.0;
/// In metres. A drop may cross a gap this wide.
const STRIDE: f64 = 0.3;
/// A gap is crossed a little off the square, so it may measure this much more than it is.
const SKEW: f64 = 1.02;
/// How a line may turn from the side that it leaves by. Of equals, the straighter is taken.
const TURNS: [DVec2; 5] = [
    DVec2::X,
    DVec2::new(1.0, 1.0),
    DVec2::new(1.0, -1.0),
    DVec2::new(2.0, 1.0),
    DVec2::new(2.0, -1.0),
];

#[derive(Clone, Copy, Debug)]
pub(super) struct Leap {
    pub kind: LinkKind,
    /// The last cell of one floor, and the first of the other.
    pub edge: Cell,
    pub landing: Cell,
    /// Of length 1.
    pub heading: DVec2,
    /// For a jump, the middle of the gap.
    pub peak: Option<DVec2>,
    /// The width of the gap, in metres.
    pub gap: f64,
}

impl Leap {
    pub(super) fn link(&self) -> Link {
        Link::one_way(self.edge, self.landing, 0.0)
    }
}

pub(super) fn are_asked_for(options: &BakeOptions) -> bool {
    let Agent { drop, jump, step, draft, .. } = options.agent;
    draft.is_none() && (drop > step || jump > 0.0)
}

/// The shortest first.
pub(super) fn find(baked: &Baked, triangles: &Triangles, agent: Agent) -> Vec<Leap> {
    let terrain = &baked.terrain;
    let floors = Runs::side_components(terrain.walkable()).over_seams(terrain.storeys());
    let finder = Finder { baked, triangles, floors, agent, step: agent.step + HAIR };
    let whole = Rect::whole(terrain.size());
    let rows = parallel::map(terrain.size().height(), |row| {
        let mut leaps = Vec::new();
        for edge in rim_of_row(terrain.walkable(), row, whole).filter(|&cell| !terrain.is_low(cell))
        {
            finder.add_leaps_from(edge, &mut leaps);
        }
        leaps
    });
    let mut leaps = rows.concat();
    // By the plan and the heights, so that the order does not depend on how the storeys were dealt.
    leaps.sort_by_cached_key(|leap| {
        let height = (centre(terrain, leap.edge).z * 1e3) as i64;
        (
            terrain.storeys().distance_squared(leap.edge, leap.landing),
            terrain.storeys().plan_cell(leap.edge),
            height,
        )
    });
    leaps
}

struct Finder<'a> {
    baked: &'a Baked,
    triangles: &'a Triangles<'a>,
    floors: Components,
    agent: Agent,
    step: f32,
}

/// What a body at some height finds in a column.
enum Column {
    Wall,
    /// Blocked ground at its own height, such as a ledge.
    Rim,
    Floor(Cell),
    Air,
}

impl Finder<'_> {
    /// For each floor that it leads to, the shortest drop and the shortest jump.
    fn add_leaps_from(&self, edge: Cell, leaps: &mut Vec<Leap>) {
        let terrain = &self.baked.terrain;
        let mut landings = Vec::new();
        for turn in TURNS {
            for side in (0..SIDES.len())
                .filter(|&side| !terrain.walkable().get(terrain.storeys().step(edge, side)))
            {
                let heading =
                    turn.normalize().rotate(DVec2::new(SIDES[side].0.into(), SIDES[side].1.into()));
                self.add_landings(edge, heading, &mut landings);
            }
        }
        landings.sort_by_key(|&(landing, _)| terrain.storeys().distance_squared(edge, landing));
        let mut found = Vec::new();
        for (landing, heading) in landings {
            let floor = self.floors.part_at(landing);
            let is_lower = self.height(edge) - self.height(landing) > self.step;
            if !found.contains(&(floor, is_lower))
                && let Some(leap) = self.leap(edge, landing, heading)
            {
                found.push((floor, is_lower));
                leaps.push(leap);
            }
        }
    }

    /// Each floor that rises out of what lies before it, so that a jump may cross a pit that has a floor of its own.
    fn add_landings(&self, edge: Cell, heading: DVec2, landings: &mut Vec<(Cell, DVec2)>) {
        let terrain = &self.baked.terrain;
        let height = self.height(edge);
        let start = terrain.storeys().plan_cell(edge);
        let most_cells =
            f64::from((self.agent.jump + self.agent.drop) / terrain.cell_size()) + BLOCKED_CELLS;
        let mut has_left_floor = false;
        let mut under = f32::NEG_INFINITY;
        for cells in 1..=most_cells.min(1e4) as i32 {
            let offset = (heading * f64::from(cells)).round().as_ivec2();
            let in_plan = start.offset(offset.x, offset.y);
            if !terrain.storeys().plan().contains(in_plan) {
                return;
            }
            match self.column(in_plan, height) {
                Column::Wall => return,
                Column::Rim => {}
                Column::Air => has_left_floor = true,
                Column::Floor(floor) => {
                    let ground = self.height(floor);
                    let is_lower = height - ground > self.step;
                    has_left_floor |= is_lower;
                    if has_left_floor && ground > under + self.step && !terrain.is_low(floor) {
                        landings.push((floor, heading));
                    }
                    if !is_lower || self.agent.jump == 0.0 {
                        return;
                    }
                    under = ground;
                }
            }
        }
    }

    fn column(&self, in_plan: Cell, height: f32) -> Column {
        let Baked { terrain, blocked_by, .. } = self.baked;
        let knee = height + self.step;
        let lowest = height - self.step.max(self.agent.drop + HAIR);
        let mut floor = None;
        let mut is_rim = false;
        for cell in terrain.storeys().column(in_plan) {
            let ground = self.height(cell);
            let is_level = (ground - height).abs() <= self.step;
            let top = || ground + terrain.tile(cell).map_or(0.0, |tile| tile.blocker_height);
            match blocked_by[cell] {
                BlockedBy::Nothing | BlockedBy::Paint
                    if knee < ground && ground < height + self.agent.height =>
                {
                    return Column::Wall;
                }
                BlockedBy::Paint if (lowest..=knee).contains(&ground) => return Column::Wall,
                BlockedBy::Object if ground <= knee && knee < top() => return Column::Wall,
                BlockedBy::Nothing if (lowest..=knee).contains(&ground) => {
                    floor = floor.filter(|&other| self.height(other) > ground).or(Some(cell));
                }
                BlockedBy::Slope | BlockedBy::Object => is_rim |= is_level,
                _ => {}
            }
        }
        match floor {
            _ if is_rim => Column::Rim,
            Some(floor) => Column::Floor(floor),
            None => Column::Air,
        }
    }

    fn leap(&self, edge: Cell, landing: Cell, heading: DVec2) -> Option<Leap> {
        let terrain = &self.baked.terrain;
        let [from, to] = [edge, landing].map(|cell| centre(terrain, cell));
        let line = [from.xy(), to.xy()];
        let step = f64::from(self.step);
        let top = from.z.max(to.z);
        // Only as far as a hair, since the cells at a rim may be nearer to a wall than any body gets.
        self.triangles
            .is_clear(line, HAIR.into(), [top + step, top + f64::from(self.agent.height - HAIR)])
            .then_some(())?;

        let gap = self.triangles.gap(line, [from.z.min(to.z) - step, top + step]);
        let width = gap.map_or(0.0, |[start, end]| end - start);
        let fall = from.z - to.z;
        let is_near = line[0].distance(line[1]) - width
            <= BLOCKED_CELLS * f64::from(terrain.cell_size()) + fall.max(step);
        if is_near && fall > step && width <= STRIDE {
            return Some(Leap {
                kind: LinkKind::Drop,
                edge,
                landing,
                heading,
                peak: None,
                gap: width,
            });
        }
        let [start, end] = gap.filter(|_| is_near && width <= SKEW * f64::from(self.agent.jump))?;
        let peak = line[0] + (line[1] - line[0]).normalize() * start.midpoint(end);
        Some(Leap { kind: LinkKind::Jump, edge, landing, heading, peak: Some(peak), gap: width })
    }

    fn height(&self, cell: Cell) -> f32 {
        self.baked.terrain.ground_height(cell).unwrap_or(0.0)
    }
}
