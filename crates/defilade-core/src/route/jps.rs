//! Jump point search (Harabor and Grastien, 2011 and 2014).
//!
//! Of equal routes only the one that takes its diagonals first is followed. It can turn only at
//! the end of a wall, so the search queues just those cells, and scans the [`Lanes`] for them.
//! What the scans from a diagonal find is joined straight to where the diagonal began.

use super::{
    Path, RouteMap,
    astar::Guide,
    lanes::along,
    links::Way,
    moves::{DIRECTIONS, ONWARD, pack, unpack},
    queue::Queue,
    ticks::{DIAGONAL, STRAIGHT, octile, step},
    tiles::Corridor,
};
use crate::{
    Result, cancel,
    grid::{Cell, set_bits},
    memory,
};
use fearless_simd::dispatch;

/// The arrival at the start and at the end of a link, from where every direction is tried.
const FROM_NOWHERE: u8 = 8;

#[derive(Clone, Debug, Default)]
pub(super) struct Jps {
    /// One word for each cell:
    ///
    /// ```text
    ///  63               5     4     3       0
    /// | zero - its ticks  | closed | arrival |
    /// ```
    ///
    /// Each search raises `zero` past every stored value, so old entries lose and nothing is cleared.
    nodes: Vec<u64>,
    /// The cell before each. It is apart, since a search only writes it.
    parents: Vec<u32>,
    zero: u64,
    queue: Queue,
    trail: Vec<(Cell, bool)>,
    /// How many cells the last search took from its queue.
    pub popped: usize,
    /// How many diagonal steps it scanned from.
    pub diagonals: usize,
}

/// The wheel of the queue then spans 45 cells.
const TICKS_IN_SLOT: u64 = 64;
/// A diagonal waits its turn again after so many steps, or one search could scan a whole plain.
const LONGEST_DIAGONAL: u32 = 32;
const ARRIVAL: u64 = 15;
const CLOSED: u64 = 16;
const FLAG_BITS: u32 = 5;

/// What stays the same through one search.
struct Quest<'a> {
    map: &'a RouteMap,
    goal: Cell,
    goal_in_plan: Cell,
    /// No estimate is higher, since a link may be a short cut.
    most_ticks: u64,
    corridor: Option<&'a Corridor>,
}

impl Quest<'_> {
    /// A straight jump stops at each seam, but need not wait there unless a route could turn. Returns the cell where one
    /// can, and the steps to it, or `None` at a wall.
    #[inline(always)]
    fn past_seams(&self, mut cell: Cell, lane: usize) -> Option<(Cell, usize)> {
        let RouteMap { moves, lanes, links, .. } = self.map;
        let straight_on = 1 << (2 * lane);
        let mut steps = 0;
        loop {
            let index = moves.layout.index(cell);
            let over_seam = moves.over_seam(index);
            if over_seam == 0 {
                return Some((cell, steps));
            }
            let onward = ONWARD[2 * lane][usize::from(moves.allowed[index] | over_seam)];
            let starts_link =
                !links.open().is_empty() && !links.leaving(cell, Way::Forwards).is_empty();
            if onward & !straight_on != 0 || cell == self.goal || starts_link {
                return Some((cell, steps));
            }
            if over_seam & straight_on != 0 {
                cell = moves.storeys.step(cell, lane);
                steps += 1;
                continue;
            }
            let place = lanes.place(lane, cell);
            let stop = lanes.scanner().scan(place);
            let to_goal = lanes.place(lane, self.goal).wrapping_sub(place);
            if !stop.is_mark && to_goal >= stop.distance {
                return None;
            }
            cell = along(cell, lane, to_goal.min(stop.distance));
            steps += to_goal.min(stop.distance);
        }
    }
}

impl Jps {
    /// Whether there is a path. With a corridor, one that turns only inside it.
    pub(super) fn find(
        &mut self,
        map: &RouteMap,
        [start, goal]: [Cell; 2],
        corridor: Option<&Corridor>,
        path: &mut Path,
    ) -> Result<bool> {
        // More than any route that repeats no cell and no link.
        let longest = map.moves.layout.len() as u64 * DIAGONAL + map.links.total_ticks;
        if self.nodes.len() < map.moves.layout.len()
            || self.zero + 2 * longest > u64::MAX >> FLAG_BITS
        {
            let len = map.moves.layout.len();
            memory::require("a search", (size_of::<u64>() + size_of::<u32>()) * len)?;
            (self.nodes, self.parents, self.zero) = (vec![0; len], vec![0; len], 0);
        }
        self.zero += 2 * longest;
        self.queue.clear();
        let goal_in_plan = map.storeys().plan_cell(goal);
        let estimate = |cell| octile(map.storeys().plan_cell(cell), goal_in_plan);
        let most_ticks = Guide::ticks_through_links(map, estimate);
        let quest = Quest { map, goal, goal_in_plan, most_ticks, corridor };
        // Apart, or the two share one function and its registers.
        let is_found = match map.storeys().are_several() {
            true => dispatch!(map.simd, _ => self.search::<true>(&quest, start)),
            false => dispatch!(map.simd, _ => self.search::<false>(&quest, start)),
        };
        if is_found {
            self.trace(map, [start, goal], path);
        }
        Ok(is_found)
    }

    #[inline(always)]
    fn search<const HAS_STOREYS: bool>(&mut self, quest: &Quest, start: Cell) -> bool {
        let map = quest.map;
        let lanes = &quest.map.lanes;
        let scanner = quest.map.lanes.scanner();
        let goal_places = [0, 1, 2, 3].map(|lane| lanes.place(lane, quest.goal));
        let has_links = !map.links.open().is_empty();
        self.reach::<HAS_STOREYS>(quest, start, 0, pack(start), FROM_NOWHERE);
        self.popped = 0;
        self.diagonals = 0;
        while let Some(packed) = self.queue.pop() {
            cancel::check_now_and_then(self.popped);
            self.popped += 1;
            let cell = unpack(packed);
            let index = map.moves.layout.index(cell);
            let state = self.nodes[index];
            if state & CLOSED != 0 {
                continue;
            }
            if cell == quest.goal {
                return true;
            }
            self.nodes[index] = state | CLOSED;
            let ticks = self.zero - (state >> FLAG_BITS);
            let allowed = map.moves.allowed[index];
            let of_these = |allowed: u8| {
                let by_allowed = ONWARD.get((state & ARRIVAL) as usize);
                by_allowed.map_or(allowed, |row| row[usize::from(allowed)])
            };
            let mut onward = of_these(allowed);
            if HAS_STOREYS && map.moves.is_at_seam(index) {
                // A diagonal step is allowed only where the four cells are joined as in one sheet, so the same rule prunes.
                let over_seam = map.moves.over_seam(index);
                onward = of_these(allowed | over_seam);
                for direction in set_bits(onward & over_seam).map(|bit| bit as usize) {
                    let next = map.moves.seams.step(cell, direction);
                    self.reach::<true>(
                        quest,
                        next,
                        ticks + step(direction),
                        packed,
                        direction as u8,
                    );
                }
                onward &= allowed;
            }

            // Scans one lane from a cell, and takes the goal or the mark that it meets.
            macro_rules! jump {
                ($lane:expr, $place:expr, $stop:expr, $from:expr, $ticks:expr) => {
                    let to_goal = goal_places[$lane % 4].wrapping_sub($place);
                    if $stop.is_mark | (to_goal < $stop.distance) {
                        let steps = to_goal.min($stop.distance);
                        let to = along($from, $lane, steps);
                        let stop = match HAS_STOREYS {
                            true => quest.past_seams(to, $lane),
                            false => Some((to, 0)),
                        };
                        if let Some((to, more)) = stop {
                            let ticks = $ticks + (steps + more) as u64 * STRAIGHT;
                            self.reach::<HAS_STOREYS>(quest, to, ticks, packed, (2 * $lane) as u8);
                        }
                    }
                };
            }
            for lane in set_bits(onward & 0x55).map(|direction| direction as usize / 2) {
                let place = lanes.place(lane, cell);
                let stop = scanner.scan(place);
                jump!(lane, place, stop, cell, ticks);
            }
            for direction in set_bits(onward & 0xaa).map(|direction| direction as usize) {
                let left = direction / 2;
                let right = (direction / 2 + 1) % 4;
                let (dx, dy) = DIRECTIONS[direction % 8];
                let shifts = (lanes.shift(left, direction), lanes.shift(right, direction));
                let mut places = (lanes.place(left, cell), lanes.place(right, cell));
                let mut at = cell;
                let mut ticks = ticks;
                for steps in 1.. {
                    places = (
                        places.0.wrapping_add_signed(shifts.0),
                        places.1.wrapping_add_signed(shifts.1),
                    );
                    (at, ticks) = (at.offset(dx, dy), ticks + DIAGONAL);
                    let stops = (scanner.scan(places.0), scanner.scan(places.1));
                    if stops.0.from_wall {
                        break;
                    }
                    let is_at_seam =
                        HAS_STOREYS && map.moves.is_at_seam(map.moves.layout.index(at));
                    if steps == LONGEST_DIAGONAL
                        || is_at_seam
                        || has_links && !map.links.leaving(at, Way::Forwards).is_empty()
                    {
                        self.reach::<HAS_STOREYS>(quest, at, ticks, packed, direction as u8);
                        break;
                    }
                    jump!(left, places.0, stops.0, at, ticks);
                    jump!(right, places.1, stops.1, at, ticks);
                    if !(stops.0.can_step() & stops.1.can_step()) {
                        break;
                    }
                }
                self.diagonals += at.x.abs_diff(cell.x) as usize;
            }
            for hop in map.links.leaving(cell, Way::Forwards) {
                self.reach::<HAS_STOREYS>(
                    quest,
                    hop.to,
                    ticks + hop.ticks as u64,
                    packed,
                    FROM_NOWHERE,
                );
            }
        }
        false
    }

    #[inline(always)]
    fn reach<const HAS_STOREYS: bool>(
        &mut self,
        quest: &Quest,
        cell: Cell,
        ticks: u64,
        before: u32,
        arrival: u8,
    ) {
        let index = quest.map.moves.layout.index(cell);
        if self.zero - ticks > self.nodes[index] >> FLAG_BITS
            && quest.corridor.is_none_or(|corridor| corridor.contains(cell))
        {
            self.nodes[index] = (self.zero - ticks) << FLAG_BITS | u64::from(arrival);
            self.parents[index] = before;
            let in_plan = if HAS_STOREYS { quest.map.storeys().plan_cell(cell) } else { cell };
            let in_all = ticks + octile(in_plan, quest.goal_in_plan).min(quest.most_ticks);
            self.queue.push(in_all / TICKS_IN_SLOT, in_all, pack(cell));
        }
    }

    fn trace(&mut self, map: &RouteMap, [start, mut cell]: [Cell; 2], path: &mut Path) {
        while cell != start {
            let index = map.moves.layout.index(cell);
            self.trail.push((cell, (self.nodes[index] & ARRIVAL) as u8 == FROM_NOWHERE));
            cell = unpack(self.parents[index]);
        }
        path.restart(map, start);
        for (next, is_by_link) in self.trail.drain(..).rev() {
            match map.storeys().are_several() && !is_by_link {
                true => path.walk_over_seams(map, next),
                false => path.go_to(map, next, is_by_link),
            }
        }
        path.finish(map);
    }
}
