//! Writes the floors of storey 0 to the cells of the grid.
//!
//! A cell with no floor takes the height of the lowest floor, so that it hides nothing.

use super::{
    BlockedBy,
    choice::{Choice, Pick},
    floors::{Reasons, Shelf, Tier, row_at},
    lanes::{self, LANES, bits, load, mask, splat},
    outcome::Tally,
    paint::Coat,
};

use fearless_simd::{dispatch, prelude::*};

/// One row of the result, which is all zeros at first.
pub(super) struct Cells<'a> {
    pub ground: &'a mut [f32],
    pub blockers: &'a mut [f32],
    pub blocked_by: &'a mut [BlockedBy],
    pub walkable: &'a mut [u64],
}

/// What later stages need to know of a row.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Summary {
    pub tally: Tally,
    /// Whether it has a walkable floor that storey 0 has no room for.
    pub has_more_floors: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Output<'a> {
    pub choice: Choice<'a>,
    pub kept: &'a [Vec<Pick>],
    pub coat: &'a Coat,
}

impl Output<'_> {
    pub(super) fn write_row(&self, y: usize, cells: Cells) -> Summary {
        dispatch!(self.choice.floors.rules.instructions, simd => self.write_with(simd, y, cells))
    }

    #[inline(always)]
    fn write_with<S: Simd>(&self, simd: S, y: usize, cells: Cells) -> Summary {
        let Choice { floors, ranks, .. } = self.choice;
        let row = &floors.rows[y];

        let kept = &self.kept[y];
        let painted = self.coat.blocked.row(y);
        let has_storeys =
            [y.wrapping_sub(1), y, y + 1].iter().any(|&y| row_at(floors.rows, y).has_storeys());

        let mut summary = Summary::default();

        for (block, places) in row.blocks() {
            if places.is_empty() && lanes::byte(painted, block) == 0 {
                store(&mut cells.ground[block * LANES..], [ranks.lowest + 0.0; LANES]);
                store(&mut cells.blocked_by[block * LANES..], [BlockedBy::NoFloor; LANES]);
                summary.tally[BlockedBy::NoFloor as usize] += LANES as u32;
                continue;
            }
            let mut ground = splat(simd, ranks.lowest);
            let mut blocker = splat(simd, 0.0);
            let mut reasons = Reasons::all(BlockedBy::NoFloor);
            for place in places.clone() {
                let tier = &row.tiers[place];
                let Pick { chosen, live } = kept[place];
                let height = load(simd, &tier.height);
                let is_chosen = mask(simd, chosen);
                let is_real = is_chosen & height.simd_gt(Tier::PAINTED);
                ground = is_real.select(height, ground);
                blocker = is_real.select(load(simd, &tier.blocker), blocker);
                reasons.take(chosen, self.reasons_of(y, place));
                if chosen & live != 0 && has_storeys && self.is_near_storeys(block, y) {
                    let shelf = row.window(block, 0).shelf(simd, place - places.start);
                    let seams = self.seams(&shelf, block, -1, y)
                        | self.seams(&shelf, block, 1, y)
                        | self.seams(&shelf, block, 0, y.wrapping_sub(1))
                        | self.seams(&shelf, block, 0, y + 1);
                    reasons.set(chosen & live & seams, BlockedBy::Storey);
                    summary.has_more_floors |= chosen & live & seams != 0;
                }
                summary.has_more_floors |= live & !chosen != 0;
            }
            reasons.set(lanes::byte(painted, block), BlockedBy::Paint);
            let open = reasons.lanes(BlockedBy::Nothing);
            cells.walkable[block / 8] |= u64::from(open) << (block % 8 * LANES);
            // Adding 0 turns -0 into 0.
            store(&mut cells.ground[block * LANES..], (ground + 0.0).to_array());
            if blocker.simd_gt(0.0).any_true() {
                store(&mut cells.blockers[block * LANES..], (blocker + 0.0).to_array());
            }
            if open != u8::MAX {
                let blocked_by = &mut cells.blocked_by[block * LANES..];
                store(blocked_by, reasons.to_array());
                for (count, &reason) in summary.tally.iter_mut().zip(BlockedBy::ALL) {
                    *count += reasons.lanes(reason).count_ones();
                }
            } else {
                summary.tally[0] += LANES as u32;
            }
        }
        for (height, walls) in &self.coat.walls {
            for columns in walls.spans(y) {
                cells.blockers[columns]
                    .iter_mut()
                    .for_each(|blocker| *blocker = blocker.max(*height));
            }
        }
        // The lanes past the end of the row have no floor.
        summary.tally[BlockedBy::NoFloor as usize] -=
            (cells.ground.len().wrapping_neg() % LANES) as u32;
        summary
    }

    /// Why each floor of a tier is blocked, whichever storey it is on.
    #[inline(always)]
    pub(super) fn reasons_of(&self, y: usize, place: usize) -> Reasons {
        let tier = &self.choice.floors.rows[y].tiers[place];
        let live = self.kept[y][place].live;
        let mut reasons = tier.reasons;
        reasons.set(tier.open() & !live, BlockedBy::Slope);
        reasons.set(self.choice.runs[y].marks[place].open & !live, BlockedBy::Reach);
        reasons
    }

    #[inline(always)]
    pub(super) fn ground_of(&self, tier: &Tier, lane: usize) -> f32 {
        // Adding 0 turns -0 into 0.
        0.0 + if tier.height[lane] > Tier::PAINTED {
            tier.height[lane]
        } else {
            self.choice.ranks.lowest
        }
    }

    /// Where a cell and those beside it have one floor each, a drop is a ledge and blocked already.
    #[inline(always)]
    fn is_near_storeys(&self, block: usize, y: usize) -> bool {
        let depth = |block: usize, y: usize| row_at(self.choice.floors.rows, y).block(block).len();
        let along = depth(block.wrapping_sub(1), y) | depth(block, y) | depth(block + 1, y);
        along | depth(block, y.wrapping_sub(1)) | depth(block, y + 1) > 1
    }

    /// The lanes where the cell at one side keeps a lower floor, which is walkable and does not join.
    #[inline(always)]
    fn seams<S: Simd>(&self, shelf: &Shelf<S>, block: usize, dx: isize, y: usize) -> u8 {
        let (Some(row), mut seams) = (self.choice.floors.rows.get(y), 0) else { return 0 };
        let tiers = row.window(block, dx);
        let kept = row.window_on(&self.kept[y], block, dx);
        for tier in 0..tiers.depth() {
            let other = tiers.shelf(shelf.height.simd, tier);
            let joined = shelf.within_step(&other, self.choice.floors.rules.step)
                | shelf.forced
                | other.forced;
            seams |= kept.bits(tier, |pick| pick.chosen & pick.live)
                & bits(other.height.simd_lt(shelf.height))
                & !joined;
        }
        seams
    }
}

/// As many lanes as the row has left.
#[inline(always)]
fn store<T: Copy>(cells: &mut [T], lanes: [T; LANES]) {
    match cells.first_chunk_mut() {
        Some(block) => *block = lanes,
        None => cells.copy_from_slice(&lanes[..cells.len()]),
    }
}
