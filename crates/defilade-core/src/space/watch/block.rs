//! The posts and ambushes of some chokes, packed: a noisy level has a million of each.

use super::{Ambush, WatchPost};
use crate::{grid::Cell, sight::Cover};
use std::ops::Range;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Block {
    posts: Vec<(Spot, [f32; 3])>,
    ambushes: Vec<(Spot, f32)>,
    /// Where each choke's part of the two lists ends.
    ends: Vec<[u16; 2]>,
}

/// A cell and its cover, in one word:
///
/// ```text
///  31     30 29        14 13         0
/// |  cover  |     y      |     x      |
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
struct Spot(u32);

impl Spot {
    fn new(cell: Cell, cover: Cover) -> Self {
        Self(cell.x as u32 | (cell.y as u32) << 14 | (cover as u32) << 30)
    }

    fn cell(self) -> Cell {
        Cell::new(self.0 as i32 & 0x3fff, (self.0 >> 14) as i32 & 0xffff)
    }

    fn cover(self) -> Cover {
        Cover::ALL[self.0 as usize >> 30]
    }
}

impl Block {
    pub(super) fn push(&mut self, posts: &[WatchPost], ambushes: &[Ambush]) {
        self.posts.extend(
            posts.iter().map(|post| {
                (Spot::new(post.cell, post.cover), [post.share, post.range, post.score])
            }),
        );
        self.ambushes.extend(
            ambushes.iter().map(|ambush| (Spot::new(ambush.cell, ambush.cover), ambush.distance)),
        );
        self.ends.push([self.posts.len() as u16, self.ambushes.len() as u16]);
    }

    pub(super) fn shrink(&mut self) {
        self.posts.shrink_to_fit();
        self.ambushes.shrink_to_fit();
    }

    pub(super) fn choke_count(&self) -> usize {
        self.ends.len()
    }

    pub(super) fn posts(&self, choke: usize) -> impl ExactSizeIterator<Item = WatchPost> + '_ {
        self.posts[self.part(choke, 0)].iter().map(|&(spot, [share, range, score])| {
            WatchPost::new(spot.cell(), share, range, spot.cover(), score)
        })
    }

    pub(super) fn ambushes(&self, choke: usize) -> impl ExactSizeIterator<Item = Ambush> + '_ {
        self.ambushes[self.part(choke, 1)]
            .iter()
            .map(|&(spot, distance)| Ambush::new(spot.cell(), distance, spot.cover()))
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.posts
            .iter()
            .map(|post| post.0)
            .chain(self.ambushes.iter().map(|ambush| ambush.0))
            .map(Spot::cell)
    }

    fn part(&self, choke: usize, list: usize) -> Range<usize> {
        let start = choke.checked_sub(1).map_or(0, |before| self.ends[before][list]);
        start.into()..self.ends[choke][list].into()
    }
}
