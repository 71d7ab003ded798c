//! For each choke: where it can be watched from, and where an ambush can wait.

mod ambush;
mod block;
mod picker;
mod posts;
mod room;
mod window;

use super::{ChokeId, Partition};
use crate::{
    Result,
    error::{check_not_negative, check_range, ensure},
    grid::{Cell, Size},
    memory, parallel,
    sight::{Cover, Exposure, Eye, Sight},
};
use ambush::AmbushFinder;
use block::Block;
use posts::PostFinder;

const CHOKES_IN_JOB: usize = 64;
const MAX_PER_SIDE: f32 = 16.0;

/// Options for [`Watch::new`]. Ranges are measured from the middle of the choke.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WatchOptions {
    /// A watch post is no further away than this, in metres. Default 30.
    pub range: f32,
    /// The range that scores best. A post is at least a quarter of it away. Default 12.
    pub best_range: f32,
    /// An ambush is no longer a walk from the crossing than this, in metres. Default 10.
    pub ambush_range: f32,
    /// How many posts, and how many ambushes, to keep on each side of a choke; at most 16. Default 2.
    pub per_side: usize,
    /// Those kept are at least this many metres apart. Default 4.
    pub spacing: f32,
    /// The eye height of a watcher in metres. Default [`Eye::STANDING`].
    pub eye_height: f32,
    /// The eye height of a unit that crosses. Default [`Eye::STANDING`].
    pub target_height: f32,
    /// On a level of meshes, a disc of this radius in metres fits on each post and ambush, and gets there from the
    /// choke. Default 0.4.
    pub unit_radius: f32,
}

impl WatchOptions {
    crate::options::with_methods! {
        with_range(range: f32),
        with_best_range(best_range: f32),
        with_ambush_range(ambush_range: f32),
        with_per_side(per_side: usize),
        with_spacing(spacing: f32),
        with_eye_height(eye_height: f32),
        with_target_height(target_height: f32),
        with_unit_radius(unit_radius: f32),
    }
}

impl Default for WatchOptions {
    fn default() -> Self {
        Self {
            range: 30.0,
            best_range: 12.0,
            ambush_range: 10.0,
            per_side: 2,
            spacing: 4.0,
            eye_height: Eye::STANDING,
            target_height: Eye::STANDING,
            unit_radius: 0.4,
        }
    }
}

impl WatchOptions {
    pub(super) fn check(&self) -> Result<()> {
        check_not_negative("the watch range", self.range)?;
        check_range(
            "the best watch range",
            self.best_range,
            f32::MIN_POSITIVE..=f32::MAX,
            "a finite number above 0",
        )?;
        check_not_negative("the ambush range", self.ambush_range)?;
        check_range(
            "the number of posts on a side",
            self.per_side as f32,
            0.0..=MAX_PER_SIDE,
            "at most 16",
        )?;
        check_not_negative("the spacing of posts", self.spacing)?;
        crate::Unit::disc(self.unit_radius)?;
        self.eyes().map(drop)
    }

    /// The stances of a watcher and of a unit that crosses.
    fn eyes(&self) -> Result<[Eye; 2]> {
        Ok([
            Eye::new(Cell::default(), self.eye_height)?,
            Eye::new(Cell::default(), self.target_height)?,
        ])
    }
}

/// A walkable cell that sees some of a choke's crossing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WatchPost {
    /// Where the watcher stands.
    pub cell: Cell,
    /// The share of the choke's frontier that it sees, above 0 and at most 1.
    pub share: f32,
    /// Metres from the middle of the choke.
    pub range: f32,
    /// The cover beside it in the direction of the choke, as far as that hides it from the whole
    /// crossing where it is or one step aside.
    pub cover: Cover,
    /// `share` times the mean of four terms from 0 to 1: a constant 1; the range over the best range,
    /// or its inverse beyond that; 1 with any cover; and 1 less its exposure over the highest among
    /// the choke's candidates.
    pub score: f32,
}

/// A walkable cell near a choke, where no unit on the crossing sees one that crouches.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ambush {
    /// Where the unit waits.
    pub cell: Cell,
    /// The length of the walk to the crossing in metres.
    pub distance: f32,
    /// Full if it is hidden standing too, and otherwise low.
    pub cover: Cover,
}

impl WatchPost {
    /// A stored post, for [`Watch::push`].
    pub fn new(cell: Cell, share: f32, range: f32, cover: Cover, score: f32) -> Self {
        Self { cell, share, range, cover, score }
    }
}

impl Ambush {
    /// A stored ambush, for [`Watch::push`].
    pub fn new(cell: Cell, distance: f32, cover: Cover) -> Self {
        Self { cell, distance, cover }
    }
}

/// The best watch posts and the nearest ambushes of every choke.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Watch {
    /// In blocks of chokes, which threads make one at a time and which need no joining.
    blocks: Vec<Block>,
}

impl Watch {
    /// Fails if an option is out of range, or the three are of levels of different sizes.
    pub fn new(
        sight: &Sight,
        partition: &Partition,
        exposure: &Exposure,
        options: &WatchOptions,
    ) -> Result<Self> {
        options.check()?;
        let sizes = [partition.labels().size(), exposure.counts().size()];
        ensure(
            sizes == [sight.size(); 2],
            "the sight, chokes and exposure are of different levels",
        )?;
        let chokes = partition.chokes();
        let eyes = options.eyes()?;
        memory::require("finding watch posts", 150 * chokes.len())?;
        let room = room::Room::new(sight, options.unit_radius)?;
        let finders = || {
            (
                PostFinder::new(sight, room.as_ref(), exposure, options, eyes),
                AmbushFinder::new(sight, room.as_ref(), options, eyes[1]),
            )
        };
        let mut blocks = vec![Block::default(); chokes.len().div_ceil(CHOKES_IN_JOB)];
        parallel::share_chunks(&mut blocks, 1, finders, |(posts, ambushes), number, block| {
            for choke in chokes[number * CHOKES_IN_JOB..].iter().take(CHOKES_IN_JOB) {
                block[0].push(posts.find(choke), ambushes.find(choke));
            }
            block[0].shrink();
        });
        Ok(Self { blocks })
    }

    /// Adds what was stored for the next choke. Fails if no options and no level could give it.
    pub fn push(&mut self, posts: &[WatchPost], ambushes: &[Ambush]) -> Result<()> {
        let largest = Size::stacked(Size::MAX_SIDE, Size::MAX_STACKED_ROWS)?;
        let mut cells =
            posts.iter().map(|post| post.cell).chain(ambushes.iter().map(|ambush| ambush.cell));
        let is_possible = posts.len().max(ambushes.len()) <= 2 * MAX_PER_SIDE as usize
            && cells.all(|cell| largest.contains(cell));
        ensure(is_possible, "a choke has impossible watch posts")?;
        self.blocks.extend(self.choke_count().is_multiple_of(CHOKES_IN_JOB).then(Block::default));
        self.blocks.last_mut().expect("there is a block with room").push(posts, ambushes);
        Ok(())
    }

    /// The best places to watch a choke from, best first. None means that it cannot be watched.
    ///
    /// # Panics
    /// If the choke is of another partition, which has more chokes.
    pub fn posts(&self, choke: ChokeId) -> impl ExactSizeIterator<Item = WatchPost> + '_ {
        self.blocks[choke.index() / CHOKES_IN_JOB].posts(choke.index() % CHOKES_IN_JOB)
    }

    /// The hidden cells near a choke, nearest first.
    ///
    /// # Panics
    /// As [`Watch::posts`].
    pub fn ambushes(&self, choke: ChokeId) -> impl ExactSizeIterator<Item = Ambush> + '_ {
        self.blocks[choke.index() / CHOKES_IN_JOB].ambushes(choke.index() % CHOKES_IN_JOB)
    }

    pub(super) fn choke_count(&self) -> usize {
        self.blocks
            .last()
            .map_or(0, |last| (self.blocks.len() - 1) * CHOKES_IN_JOB + last.choke_count())
    }

    /// The cell of every post and ambush.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.blocks.iter().flat_map(Block::cells)
    }
}

#[cfg(test)]
mod tests;
