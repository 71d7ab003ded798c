//! Picks the floor that each cell keeps on storey 0: the best that is wanted, or else the one nearest to the
//! storey round it.
//!
//! - With seeders, the best is the reachable floor nearest in height to a seeder that reaches it. Of two seeders' own
//!   floors, it is the upper.
//! - With none, it is that of the larger connected floor. Of two as large, it is the lower.
//! - If no floor is open, the nearest in height to the cells round it is kept, so that a wall belongs to its room and
//!   not to the roof.

use super::{
    floors::{FloorRow, row_at},
    lanes::{LANES, bits, load, mask, splat},
    links::Floors,
    reach::{Ranks, UNWANTED},
    runs::RunRow,
};
use fearless_simd::{dispatch, f32x8, prelude::*, u32x8};

/// How many cells a column with no wanted floor looks along, to learn which storey it is in.
pub(super) const LOOK_OUT: usize = 8;

pub(super) const SIDES: [[isize; 2]; 4] = [[0, -1], [-1, 0], [1, 0], [0, 1]];

/// The lanes of one tier that are chosen, and those that are walkable if they are.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pick {
    pub chosen: u8,
    pub live: u8,
}

/// The best of the wanted floors in one row.
#[derive(Clone, Debug, Default)]
pub(super) struct WantedRow {
    /// For each tier.
    picks: Vec<Pick>,
    /// For each block, the lanes that have one.
    blocks: Vec<u8>,
}

#[derive(Clone, Copy)]
pub(super) struct Choice<'a> {
    pub floors: Floors<'a>,
    pub runs: &'a [RunRow],
    pub ranks: &'a Ranks,
}

impl Choice<'_> {
    pub(super) fn wanted(&self, y: usize) -> WantedRow {
        dispatch!(self.floors.rules.instructions, simd => self.wanted_with(simd, y))
    }

    /// The floors that a row keeps, for each tier.
    pub(super) fn kept(&self, y: usize, wanted: &[WantedRow]) -> Vec<Pick> {
        dispatch!(self.floors.rules.instructions, simd => self.kept_with(simd, y, wanted))
    }

    #[inline(always)]
    fn wanted_with<S: Simd>(&self, simd: S, y: usize) -> WantedRow {
        let row = &self.floors.rows[y];
        let marks = &self.runs[y].marks;
        let ranks = self.ranks.row(y);
        let mut picks = Vec::from_iter(marks.iter().map(|marks| {
            let runs = marks.runs().filter(|&(run, _)| ranks[run] != UNWANTED);
            let chosen = runs.fold(0, |all, (_, lanes)| all | lanes);
            Pick { chosen, live: if self.ranks.has_seeders() { chosen } else { marks.open } }
        }));
        let mut blocks = vec![0; row.starts.len() - 1];
        for (block, places) in row.blocks() {
            let (any, rivals) =
                once_and_twice(picks[places.clone()].iter().map(|pick| pick.chosen));
            blocks[block] = any;
            if rivals == 0 {
                continue;
            }
            let mut best = u32x8::splat(simd, 0);
            for place in places.clone() {
                let merit = self.merit(load(simd, &row.tiers[place].height), y, place);
                // Of two seeders' storeys the ray from above finds the upper; of two equal areas, the
                // upper is likely a roof.
                let wins = if self.ranks.has_seeders() {
                    merit.simd_gt(best)
                } else {
                    merit.simd_ge(best)
                };
                let wins = bits(wins) & picks[place].chosen;
                best = best.max(merit);
                picks[place].chosen = wins;
            }
            let mut taken = 0;
            for pick in picks[places].iter_mut().rev() {
                pick.chosen &= !taken;
                taken |= pick.chosen;
            }
        }
        WantedRow { picks, blocks }
    }

    /// Higher is better, and 0 is unwanted.
    #[inline(always)]
    fn merit<S: Simd>(&self, height: f32x8<S>, y: usize, place: usize) -> u32x8<S> {
        let simd = height.simd;
        let mut merit = u32x8::splat(height.simd, 0);
        for (run, lanes) in self.runs[y].marks[place].runs() {
            let rank = self.ranks.row(y)[run];
            let mut ranks = u32x8::splat(simd, rank);
            if let Some(seeders) = self.ranks.seeder_heights.get((rank as usize).wrapping_sub(1)) {
                // The storey of a seeder is kept whole, and beyond it the floor nearest to one.
                let mut gap = splat(simd, f32::MAX);
                for &seeder in seeders {
                    gap = gap.min((height - seeder).abs());
                }
                ranks = !gap.max(self.floors.rules.headroom / 2.0).bitcast::<u32x8<S>>();
            }
            merit = mask(simd, lanes).select(ranks, merit);
        }
        merit
    }

    #[inline(always)]
    fn kept_with<S: Simd>(&self, simd: S, y: usize, wanted: &[WantedRow]) -> Vec<Pick> {
        let row = &self.floors.rows[y];
        let mut picks = wanted[y].picks.clone();
        for (block, places) in row.blocks() {
            let undecided = !wanted[y].blocks[block];
            if places.len() == 1 {
                picks[places.start].chosen = u8::MAX;
            } else if undecided != 0 && !places.is_empty() {
                let tiers = &row.tiers[places.clone()];
                let (_, several) = once_and_twice(tiers.iter().map(|tier| tier.present()));
                let around = self.storey_around(simd, undecided & several, block, y, wanted);
                let (nearest, _) = row.window(block, 0).nearest(simd, around);
                for (pick, tier) in picks[places].iter_mut().zip(tiers) {
                    pick.chosen |= undecided & bits(nearest.simd_eq(load(simd, &tier.height)));
                }
            }
        }
        picks
    }

    /// A wall or a table is of the storey round it, and not of the roof over it. With none in sight, it
    /// is of the lowest in the band.
    #[inline(always)]
    fn storey_around<S: Simd>(
        &self,
        simd: S,
        mut lanes: u8,
        block: usize,
        y: usize,
        wanted: &[WantedRow],
    ) -> f32x8<S> {
        let mut height = splat(simd, self.floors.rules.band[0]);
        let at = |y: usize, block: usize| {
            wanted.get(y).and_then(|row| row.blocks.get(block)).map_or(0, |&lanes| lanes)
        };
        let along =
            u32::from_le_bytes([at(y, block.wrapping_sub(1)), at(y, block), at(y, block + 1), 0]);
        for away in 1..LOOK_OUT as isize + 1 {
            if lanes == 0 {
                break;
            }
            for [dx, dy] in SIDES {
                let dx = dx * away;
                let y = y.wrapping_add_signed(dy * away);
                let found = lanes
                    & if dy == 0 { (along >> (LANES as isize + dx)) as u8 } else { at(y, block) };
                if found != 0 {
                    let row: &FloorRow = row_at(self.floors.rows, y);
                    let tiers = row.window(block, dx);
                    let picks = row.window_on(&wanted[y].picks, block, dx);
                    for tier in 0..tiers.depth() {
                        let is_it = mask(simd, found & picks.bits(tier, |pick| pick.chosen));
                        height = is_it.select(tiers.shelf(simd, tier).height, height);
                    }
                    lanes &= !found;
                }
            }
        }
        height
    }
}

/// The lanes that are set at least once, and at least twice.
#[inline(always)]
fn once_and_twice(all: impl Iterator<Item = u8>) -> (u8, u8) {
    all.fold((0, 0), |(once, twice), lanes| (once | lanes, twice | once & lanes))
}
