//! Places guards one by one, each where it sees the most that is not yet seen.
//!
//! What a post would add only shrinks as guards are placed, so an old count is a bound, and only the post
//! with the highest is counted again (Minoux, 1978).

use super::{Querier, Query, Situation};
use crate::{
    Result, cancel,
    grid::{BitGrid, Cell},
    parallel,
    route::Grounds,
    sight::{View, ViewOptions},
};
use std::{cmp::Reverse, collections::BinaryHeap};

const POSTS_IN_JOB: usize = 256;

impl Querier {
    /// No guard could walk to a post there.
    pub(super) fn leave_out_islands(&mut self, situation: &Situation) {
        let links = situation.terrain.links().iter().chain(situation.map.open_links());
        let in_play = Grounds::cells_in_play(situation.terrain, &Vec::from_iter(links.copied()));
        self.cells.retain(|&cell| in_play.get(cell));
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
