//! Finds loops of pieces from a bank back to itself that cross the line an odd number of times, the cheapest first.
//!
//! It is A* over unfinished loops. Its estimate is the cheapest way to finish if pieces could overlap earlier ones, which is
//! nearly always a real one.

use super::pieces::{Joint, Pieces};
use crate::cancel;
use std::{cmp::Reverse, collections::BinaryHeap};

/// From each bank, so many loops are begun, and so many tried. Real maps need a small part of either.
const MOST_LINKS: usize = 400_000;
const MOST_TRIES: usize = 4_000;
const UNKNOWN: u32 = u32::MAX;
const NO_WAY: u32 = u32::MAX / 2;

/// How far a loop has got.
#[derive(Clone, Copy)]
struct State {
    /// A piece, or after all those a bank.
    at: usize,
    is_across: bool,
    /// How many of each kind are left, as the digits of one number.
    left: usize,
}

/// The last piece or bank of an unfinished loop.
struct Link {
    state: State,
    spent: u32,
    before: Option<usize>,
}

/// What `finish` makes of the cheapest loop that it takes. It is given the loop's pieces.
pub(super) fn best<T>(pieces: &Pieces, finish: impl Fn(&[usize]) -> Option<T>) -> Option<T> {
    let mut homes =
        Vec::from_iter((0..pieces.banks.len()).filter(|&bank| !pieces.banks[bank].is_empty()));
    homes.sort_by_key(|&bank| Reverse(pieces.banks[bank].len()));
    let mut digits = vec![1];
    pieces.kinds.iter().for_each(|kind| digits.push(digits[digits.len() - 1] * (kind.count + 1)));
    let mut search = Search {
        pieces,
        digits,
        home: 0,
        is_spent: vec![false; pieces.banks.len()],
        to_go: Vec::new(),
    };
    let mut best = None;
    let mut bound = NO_WAY;
    for home in homes {
        if let Some((cost, made)) = search.from(home, bound, &finish) {
            (bound, best) = (cost, Some(made));
        }
        search.is_spent[home] = true;
    }
    best
}

struct Search<'a> {
    pieces: &'a Pieces,
    /// What one piece of each kind counts for in [`State::left`], and last the number of its values.
    digits: Vec<usize>,
    home: usize,
    /// The banks whose loops have all been seen.
    is_spent: Vec<bool>,
    /// For each value of [`State::left`], a table that is made when first needed.
    to_go: Vec<Vec<u32>>,
}

impl Search<'_> {
    fn from<T>(
        &mut self,
        home: usize,
        bound: u32,
        finish: impl Fn(&[usize]) -> Option<T>,
    ) -> Option<(u32, T)> {
        let values = self.digits[self.digits.len() - 1];
        (self.home, self.to_go) = (home, vec![Vec::new(); values]);
        let state = State { at: self.pieces.all.len() + home, is_across: false, left: values - 1 };
        let mut links = vec![Link { state, spent: 0, before: None }];
        // Of equals, the newest is nearest to its end.
        let mut queue = BinaryHeap::from([(Reverse(0), 0)]);
        let mut tries = 0;
        while let Some((_, place)) =
            queue.pop().filter(|_| links.len() < MOST_LINKS && tries < MOST_TRIES)
        {
            cancel::check();
            let Link { state, spent, .. } = links[place];
            let so_far = std::iter::successors(Some(place), |&place| links[place].before)
                .map(|place| links[place].state.at);
            let chain = Vec::from_iter(so_far.filter(|&at| at < self.pieces.all.len()));
            if self.is_done(state) {
                tries += 1;
                match finish(&chain) {
                    Some(made) => return Some((spent, made)),
                    None => continue,
                }
            }
            for (next, cost) in self.steps(state) {
                let overlaps = |new: &super::pieces::Piece| {
                    chain.iter().any(|&old| self.pieces.all[old].cells.overlaps(new.cells))
                };
                if self.pieces.all.get(next.at).is_some_and(overlaps) {
                    continue;
                }
                let in_all = spent + cost + self.estimate(next);
                if in_all < bound {
                    queue.push((Reverse(in_all), links.len()));
                    links.push(Link { state: next, spent: spent + cost, before: Some(place) });
                }
            }
        }
        None
    }

    fn count_left(&self, state: State, kind: usize) -> usize {
        state.left % self.digits[kind + 1] / self.digits[kind]
    }

    fn is_done(&self, state: State) -> bool {
        state.at == self.pieces.all.len() + self.home && state.is_across
    }

    fn steps(&self, state: State) -> Vec<(State, u32)> {
        let pieces = self.pieces;
        let to_piece = |joint: Joint| {
            let piece = &pieces.all[joint.to];
            let left = state.left - self.digits[piece.kind];
            (
                State { at: joint.to, is_across: state.is_across != joint.crosses, left },
                joint.cost + piece.cost,
            )
        };
        let is_left = |&kind: &usize| self.count_left(state, kind) > 0;
        let Some(piece) = pieces.all.get(state.at) else {
            let joints = pieces.banks[state.at - pieces.all.len()].iter().copied();
            return joints
                .filter(|joint| is_left(&pieces.all[joint.to].kind))
                .map(to_piece)
                .collect();
        };
        let kinds = (0..pieces.kinds.len()).filter(is_left);
        let has_its_gap = !kinds.clone().any(|kind| pieces.kinds[kind].is_gap);
        let to_banks =
            piece.banks.iter().filter(|joint| !self.is_spent[joint.to]).filter_map(|joint| {
                let next = State {
                    at: pieces.all.len() + joint.to,
                    is_across: state.is_across != joint.crosses,
                    ..state
                };
                (joint.to != self.home || next.is_across && has_its_gap)
                    .then_some((next, joint.cost))
            });
        kinds.flat_map(|kind| pieces.beside(state.at, kind)).map(to_piece).chain(to_banks).collect()
    }

    /// Each second step at least uses up a piece, so this ends.
    fn estimate(&mut self, state: State) -> u32 {
        if self.is_done(state) {
            return 0;
        }
        let index = 2 * state.at + usize::from(state.is_across);
        self.to_go[state.left]
            .resize(2 * (self.pieces.all.len() + self.pieces.banks.len()), UNKNOWN);
        if self.to_go[state.left][index] == UNKNOWN {
            cancel::check();
            let least = self
                .steps(state)
                .into_iter()
                .map(|(next, cost)| cost + self.estimate(next))
                .fold(NO_WAY, u32::min);
            self.to_go[state.left][index] = least;
        }
        self.to_go[state.left][index]
    }
}
