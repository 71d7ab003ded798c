//! Places guards one by one, each where it sees the most that is not yet seen.
//!
//! What a post would add only shrinks as guards are placed, so an old count is a bound, and only the post
//! with the highest is counted again (Minoux, 1978).

use super::{Candidates, Querier, Query, Selection, Situation};
use crate::{
    Result, cancel,
    grid::{BitGrid, Cell},
    parallel,
    route::Grounds,
    sight::{View, ViewOptions},
};
use std::{cmp::Reverse, collections::BinaryHeap};

const POSTS_IN_JOB: usize = 256;
/// A view among triangles takes about a millisecond, and cells a hand apart see much the same.
const MOST_POSTS_AMONG_TRIANGLES: usize = 20_000;

impl Querier {
    /// Where start points tell what is in play, nobody guards an island or stands on one, unless the query names it.
    pub(super) fn leave_out_islands(
        &mut self,
        query: &Query,
        situation: &Situation,
        unseen: &mut BitGrid,
    ) {
        let Situation { terrain, map, .. } = situation;
        let mut starts = Vec::from_iter(terrain.start_points().iter().copied());
        starts.retain(|&start| terrain.walkable().get(start) && !terrain.is_aside(start));
        if starts.is_empty() {
            return;
        }
        let watches_all =
            matches!(query.selection, Selection::Guards { watched: Candidates::Everywhere, .. });
        let stands_anywhere = matches!(query.candidates, Candidates::Everywhere);
        if !watches_all {
            starts.extend(unseen.runs().map(|run| run.cell(0)));
        } else if !stands_anywhere {
            starts.extend(&self.cells);
        }
        let links = Vec::from_iter(terrain.links().iter().chain(map.open_links()).copied());
        let in_play = Grounds::cells_in_play(terrain, &links, &starts);
        if watches_all {
            *unseen = unseen.zip(&in_play, |unseen, in_play| unseen & in_play);
        }
        if stands_anywhere {
            self.cells.retain(|&cell| in_play.get(cell));
        }
    }

    pub(super) fn thin_out_posts(&mut self, query: &Query, situation: &Situation) {
        if situation.sight.is_by_triangles() && matches!(query.candidates, Candidates::Everywhere) {
            thin_out(&mut self.cells, MOST_POSTS_AMONG_TRIANGLES);
        }
    }

    /// Of posts that see as much, the one that the tests score higher wins.
    pub(super) fn pick_guards(
        &mut self,
        query: &Query,
        situation: &Situation,
        range: f32,
        mut unseen: BitGrid,
    ) -> Result<()> {
        let sight = situation.sight;
        let options = ViewOptions { range, ..ViewOptions::default() };
        let gain = |post: Cell, unseen: &BitGrid, view: &mut View| {
            cancel::check();
            let runs = sight.view(post, &options, view).map_or(&[][..], |()| view.runs());
            runs.iter().flat_map(|&run| unseen.runs_within(run)).map(|run| run.len()).sum::<u32>()
        };
        let mut gains = vec![0; self.cells.len()];
        parallel::share_chunks(&mut gains, POSTS_IN_JOB, View::new, |view, job, gains| {
            for (slot, &post) in gains.iter_mut().zip(&self.cells[job * POSTS_IN_JOB..]) {
                *slot = gain(post, &unseen, view);
            }
        });
        let entry = |slot: u32| {
            (
                gains[slot as usize],
                self.totals[slot as usize].to_bits(),
                Reverse(self.cells[slot as usize]),
                slot,
            )
        };
        let mut posts = BinaryHeap::from_iter((0..gains.len() as u32).map(entry));
        let all = unseen.count();
        while let Some((bound @ 1.., score, Reverse(post), slot)) =
            posts.pop().filter(|_| self.kept.len() < query.count)
        {
            if !self.is_apart(slot, query.spacing, situation) {
                continue;
            }
            let now = gain(post, &unseen, &mut self.view);
            if now < bound {
                posts.push((now, score, Reverse(post), slot));
            } else {
                self.view.cells().for_each(|cell| unseen.set(cell, false));
                self.totals[slot as usize] = now as f32 / all as f32;
                self.kept.push(slot);
            }
        }
        Ok(())
    }
}

/// Keeps the cell nearest to the middle of each square, with squares so large that about `most` are left.
fn thin_out(cells: &mut Vec<Cell>, most: usize) {
    let side = (cells.len() as f64 / most as f64).sqrt().ceil() as i32;
    if side > 1 {
        let square = |cell: &Cell| [cell.y, cell.x].map(|at| at / side);
        let off_middle = |at: i32| (2 * (at % side) + 1 - side).pow(2);
        cells.sort_by_key(|cell| (square(cell), off_middle(cell.x) + off_middle(cell.y)));
        cells.dedup_by_key(|cell| square(cell));
        cells.sort_unstable();
    }
}

#[cfg(test)]
mod tests {
    use super::thin_out;
    use crate::testing::{cell, grid};

    #[test]
    fn thinning_keeps_a_post_in_a_corridor_that_misses_the_middles() {
        let mut cells = Vec::from_iter(grid(9, 3, |x, y| x < 6 || y == 0).cells());
        thin_out(&mut cells, 21);
        assert_eq!(cells.len(), 21);
        thin_out(&mut cells, 3);
        assert_eq!(cells, [cell(7, 0), cell(1, 1), cell(4, 1)]);
    }
}
