//! Places nodes, the most telling first: pins, chokes, low cover, sharp corners, other cover, an even sample, and guards for
//! whatever is still uncovered. A place is passed over if it has a line to a node that is near enough.

use super::{Builder, RoadmapInputs, owners::REACH};
use crate::{
    Error, Result, cancel,
    grid::{BitGrid, Cell, Rect, Run, set_bits},
    sight::Cover,
};
use fearless_simd::dispatch;

/// A corner matters if at most so many of the 7 × 7 cells round it are blocked. A right angle has 9, and a
/// step in a slanting wall about 18.
const BLUNT: u32 = 12;

/// With more than this, a cover spot is in a nook or along a wall, where a node would see little and need
/// another to join it.
const SECLUDED: u32 = 14;

/// The spacing in the open, in cells.
const OPEN_SPACING: i32 = 24;

/// How many steps a guard takes from the cell that needs it towards open ground.
const GUARD_STEPS: usize = 12;

impl Builder<'_> {
    pub(super) fn place(&mut self, inputs: &RoadmapInputs, window: Rect) -> Result<()> {
        let free = self.map.free_cells();
        let spacing = self.options.spacing as i32;
        let is_here = |cell: &Cell| window.gaps_to(*cell) == [0, 0] && free.get(*cell);
        self.graph.nodes_within(window).into_iter().for_each(|node| self.survey_from(node, true));
        for pin in self.options.pins.iter().copied().filter(is_here) {
            self.add(pin, true)?;
        }
        let chokes = inputs.partition.iter().flat_map(|regions| regions.chokes());
        for choke in chokes.map(|choke| choke.cell()).filter(is_here) {
            self.offer(choke, spacing / 4)?;
        }
        // A large unit takes cover as near to a spot as it fits.
        let spots = inputs.cover_spots.iter().filter(|spot| window.gaps_to(spot.cell) == [0, 0]);
        for spot in spots.clone().filter(|spot| spot.cover == Cover::Low) {
            self.map
                .snap(spot.cell)
                .into_iter()
                .filter(is_here)
                .try_for_each(|cell| self.offer(cell, spacing / 3))?;
        }
        for (_, corner) in self.corners(window) {
            self.offer(corner, spacing * 7 / 8)?;
        }
        for spot in
            spots.filter(|spot| free.get(spot.cell) && blocked_around(free, spot.cell) <= SECLUDED)
        {
            self.offer(spot.cell, spacing * 3 / 2)?;
        }
        self.sample(window)?;
        self.guard(window)
    }

    fn offer(&mut self, cell: Cell, spacing: i32) -> Result<()> {
        if self.owners.distance_squared(cell) > (spacing * spacing) as u32 {
            self.add(cell, true)?;
        }
        Ok(())
    }

    /// The node on a free cell. One that `claims` covers what it sees.
    pub(super) fn add(&mut self, cell: Cell, claims: bool) -> Result<u32> {
        if let Some(node) = self.graph.node_at(cell) {
            return Ok(node);
        }
        if self.graph.nodes.len() >= self.options.max_nodes {
            let share = self.owners.claimed.count() as f64 / self.map.free_cells().count() as f64;
            return Err(Error::Roadmap(format!(
                "a budget of {} nodes is too small: they cover {:.1}% of the level, and are not yet connected; allow more",
                self.options.max_nodes,
                (share * 1000.0).floor() / 10.0
            )));
        }
        let node = self.graph.add(cell);
        self.survey_from(node, claims);
        Ok(node)
    }

    /// Offers an edge to each node in view.
    fn survey_from(&mut self, node: u32, claims: bool) {
        let Self { map, ground, graph, owners, offers, view, .. } = self;
        cancel::check_now_and_then(node as usize);
        let from = graph.cell(node);
        ground.look(from, REACH, view);
        let seen = graph.nodes_in(view).filter(|&other| other < node);
        offers.extend(
            seen.map(|other| [from.distance_squared(graph.cell(other)) as u32, other, node]),
        );
        if claims && ground.is_point() {
            dispatch!(crate::simd::best(), _ => for &run in view.runs() {
                owners.claim(from, run);
            });
        } else if claims {
            for cell in view.cells() {
                if owners.is_nearer(from, cell) && ground.confirms(map, from, cell) {
                    owners.claim(
                        from,
                        Run::new(cell.y as usize, cell.x as usize..cell.x as usize + 1),
                    );
                }
            }
        }
    }

    /// The cells that shortest paths bend at, the sharpest first.
    fn corners(&self, window: Rect) -> Vec<(u64, Cell)> {
        let free = self.map.free_cells();
        let mut corners = Vec::new();
        let words = window.first.x as usize / 64..window.last.x as usize / 64 + 1;
        for (y, word) in
            cancel::checked(window.rows().flat_map(|y| words.clone().map(move |word| (y, word))))
        {
            let here = with_sides(free.row(y), word);
            let mut bends = 0;
            for next in [y.wrapping_sub(1), y + 1].into_iter().filter(|&y| y < free.size().height())
            {
                let next = with_sides(free.row(next), word);
                bends |= here[1] & next[1] & (here[0] & !next[0] | here[2] & !next[2]);
            }
            for cell in
                set_bits(bends).map(|bit| Cell::new((64 * word) as i32 + bit as i32, y as i32))
            {
                let blocked = blocked_around(free, cell);
                if blocked <= BLUNT && window.gaps_to(cell) == [0, 0] {
                    corners
                        .push((u64::from(blocked / 4) << 32 | u64::from(self.chance(cell)), cell));
                }
            }
        }
        cancel::sort_by_key(&mut corners, |&corner| corner);
        corners
    }

    /// One free cell from each square of a lattice, so that no try is wasted. Those near walls come first
    /// and keep less distance; those in nooks are left to the guards.
    fn sample(&mut self, window: Rect) -> Result<()> {
        let free = self.map.free_cells();
        let spacing = self.options.spacing as i32;
        let mut samples = Vec::new();
        let side = (spacing as usize * 2 / 3).max(1);
        for (x, y) in window
            .rows()
            .step_by(side)
            .flat_map(|y| window.columns().step_by(side).map(move |x| (x, y)))
        {
            if x == window.first.x as usize {
                cancel::check();
            }
            let first = Cell::new(x as i32, y as i32);
            let last = first.offset(side as i32 - 1, side as i32 - 1);
            let square = Rect::between(
                first,
                Cell::new(last.x.min(window.last.x), last.y.min(window.last.y)),
            );
            let runs =
                || square.rows().flat_map(|y| free.runs_within(Run::new(y, square.columns())));
            let count: u32 = runs().map(Run::len).sum();
            let Some(mut left) = self.chance(first).checked_rem(count) else { continue };
            let run =
                runs().find(|run| left.checked_sub(run.len()).map(|rest| left = rest).is_none());
            let cell = run.expect("the cells were counted").cell(left as usize);
            if blocked_around(free, cell) <= BLUNT {
                samples.push((room_along_axes(free, cell), self.chance(cell), cell));
            }
        }
        cancel::sort_by_key(&mut samples, |&sample| sample);
        samples
            .into_iter()
            .try_for_each(|(room, _, cell)| self.offer(cell, (spacing + room).min(OPEN_SPACING)))
    }

    fn guard(&mut self, window: Rect) -> Result<()> {
        let free = self.map.free_cells();
        let mut bare = Vec::new();
        for y in window.rows() {
            let runs = free.runs_within(Run::new(y, window.columns()));
            bare.extend(runs.flat_map(|run| self.owners.claimed.gaps_within(run)));
        }
        for cell in bare.into_iter().flat_map(Run::cells) {
            if !self.owners.claimed.get(cell) {
                let post = self.post_for(cell);
                // A node that was there claims nothing new, so then the cell takes one itself.
                self.add(if self.graph.node_at(post).is_some() { cell } else { post }, true)?;
            }
        }
        Ok(())
    }

    /// A place with a line to the cell, and more open: it covers more, and is easier to join.
    fn post_for(&self, cell: Cell) -> Cell {
        let free = self.map.free_cells();
        let mut post = cell;
        for _ in 0..GUARD_STEPS {
            let around = Rect::between(post.offset(-1, -1), post.offset(1, 1)).cells();
            let seen = around
                .filter(|&next| free.get(next) && self.ground.is_in_sheet(self.map, next, cell));
            match seen.min_by_key(|&next| (blocked_around(free, next), next != post)) {
                Some(next) if next != post => post = next,
                _ => break,
            }
        }
        post
    }

    /// It depends on the cell alone, so that a repair draws as the first build did.
    fn chance(&self, cell: Cell) -> u32 {
        let mixed = ((cell.y as u64) << 32 | cell.x as u64)
            .wrapping_add(self.options.seed.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let mixed = (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        ((mixed ^ mixed >> 32).wrapping_mul(0x94d0_49bb_1331_11eb) >> 32) as u32
    }
}

/// A word of a row, with each cell's left neighbour before it and its right one after.
#[inline]
fn with_sides(row: &[u64], word: usize) -> [u64; 3] {
    let at = |word: usize| row.get(word).copied().unwrap_or(0);
    [at(word) << 1 | at(word.wrapping_sub(1)) >> 63, at(word), at(word) >> 1 | at(word + 1) << 63]
}

/// Among the 7 × 7 cells round one.
#[inline]
fn blocked_around(free: &BitGrid, cell: Cell) -> u32 {
    let word = ((cell.x - 3) >> 6) as usize;
    let shift = (cell.x - 3) & 63;
    let rows = Rect::between(cell, cell).grown(3, free.size()).rows().map(|y| {
        let at = |word: usize| u128::from(free.row(y).get(word).copied().unwrap_or(0));
        ((at(word.wrapping_add(1)) << 64 | at(word)) >> shift) as u32 & 127
    });
    49 - rows.map(u32::count_ones).sum::<u32>()
}

/// The free cells between one and the nearest wall in its row or column: a cheap clearance.
fn room_along_axes(free: &BitGrid, cell: Cell) -> i32 {
    let along =
        (free.next_clear(cell) - cell.x).min(cell.x - free.previous_clear(cell)).min(OPEN_SPACING);
    (1..along)
        .take_while(|&dy| free.get(cell.offset(0, dy)) && free.get(cell.offset(0, -dy)))
        .count() as i32
}
