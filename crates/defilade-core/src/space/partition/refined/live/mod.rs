//! The same division, kept step by step so that it can follow edits.
//!
//! Each step that reads cells is kept with a rectangle round them, and is taken again only if something has
//! changed in it. The steps on graphs are cheap, and are all taken again.
//!
//! | kept | read | then, for the whole level |
//! |---|---|---|
//! | the clearance without clutter | the edit's surroundings | |
//! | the peaks on both sides of each saddle | the climbs to them | the flood, which gives the passes |
//! | the cuts of each pass | its ridge, its walls, and earlier cuts | |
//! | the runs and measures of each piece | its own cells | the merges, which give the regions |

mod cutting;
mod joins;
mod pieces;
mod zone;

use super::{Middle, Rules, clutter, merge};
use crate::{
    grid::{BitGrid, Cell, Layer, Rect, Storeys},
    space::partition::{Overlap, Partition, PartitionOptions, RegionId, connect},
    terrain::Clearance,
};
use cutting::Cutting;
use joins::Joins;
use pieces::Pieces;
use zone::Zone;

/// A piece's width is measured from walls this near to it, in cells.
const PIECE_MARGIN: i32 = 10;

#[derive(Clone)]
pub(in crate::space::partition) struct Trace {
    free: BitGrid,
    middle: Middle,
    /// The clearance without clutter.
    structure: Clearance,
    joins: Joins,
    cutting: Cutting,
    pieces: Pieces,
}

/// Where the inputs of the steps have changed.
struct Changes {
    /// The free cells, with clutter or without.
    walls: Zone,
    /// The clearance without clutter, of a cell or of one of the eight round it.
    structure: Zone,
}

impl Trace {
    pub fn new(clearance: &Clearance, options: &PartitionOptions) -> (Self, Partition) {
        let size = clearance.size();
        let rules = Rules::new(options, clearance);
        let mut trace = Self {
            free: clearance.free_cells().clone(),
            middle: rules.middle,
            structure: clearance.clone(),
            joins: Joins::default(),
            cutting: Cutting::new(size),
            pieces: Pieces::new(size),
        };
        let whole = || Zone::from_iter([Rect::whole(size)]);
        trace.remove_clutter(&whole(), &rules);
        let labels = Layer::filled(size, 0);
        let mut partition = Partition {
            labels,
            regions: Vec::new(),
            chokes: Vec::new(),
            graph: connect(0, &mut []),
            storeys: clearance.storeys().clone(),
        };
        trace.retake(
            clearance,
            &Changes { walls: whole(), structure: whole() },
            &rules,
            &mut partition,
        );
        (trace, partition)
    }

    pub fn cell_size(&self) -> f32 {
        self.structure.cell_size()
    }

    /// Returns the overlaps in parts, and in no order.
    pub fn follow(
        &mut self,
        clearance: &Clearance,
        options: &PartitionOptions,
        partition: &mut Partition,
    ) -> Vec<Overlap> {
        let rules = Rules::new(options, clearance);
        let edits = Zone::between(&self.free, clearance.free_cells());
        for y in edits.rects().flat_map(Rect::rows) {
            self.free.row_mut(y).copy_from_slice(clearance.free_cells().row(y));
        }
        let mut changes = self.remove_clutter(&edits, &rules);
        // An edit that moves the level's outer bounds can turn a tie anywhere.
        if std::mem::replace(&mut self.middle, rules.middle) != rules.middle {
            changes.structure.add(Rect::whole(clearance.size()));
            self.joins = Joins::default();
        }
        self.retake(clearance, &changes, &rules, partition)
    }

    fn remove_clutter(&mut self, edits: &Zone, rules: &Rules) -> Changes {
        let size = self.free.size();
        // Whether a cell is clutter depends on its obstacle, and on a gap as long as that beside it.
        let reach = 2 * i32::from(rules.clutter_size) + 3;
        let mut changes = Changes { walls: edits.clone(), structure: Zone::default() };
        for affected in edits.rects().map(|edit| edit.grown(reach, size)) {
            let window = affected.grown(reach, size);
            let free = self.free.cropped(window);
            let cleared = clutter::cleared(&free, &Storeys::one(free.size()), rules.clutter_size)
                .unwrap_or(free);
            let [left, top] = [window.first.x, window.first.y];
            let inner = Rect::between(
                affected.first.offset(-left, -top),
                affected.last.offset(-left, -top),
            );
            let old = self.structure.free_cells().cropped(affected);
            let Some(Rect { first, last }) = old.difference_bounds(&cleared.cropped(inner)) else {
                continue;
            };
            let on_level = |cell: Cell| cell.offset(affected.first.x, affected.first.y);
            let redrawn = Rect::between(on_level(first), on_level(last));
            let changed =
                self.structure.redraw(redrawn, |cell| cleared.get(cell.offset(-left, -top)));
            changes.walls.add(redrawn);
            changes.structure.extend(changed.map(|rect| rect.grown(1, size)));
        }
        changes
    }

    fn retake(
        &mut self,
        clearance: &Clearance,
        changes: &Changes,
        rules: &Rules,
        partition: &mut Partition,
    ) -> Vec<Overlap> {
        let size = clearance.size();
        let passes = self.joins.passes(&self.structure, &changes.structure, rules);
        let mut stale = self.cutting.follow(&self.free, &self.structure, passes, changes, rules);
        stale.extend(changes.structure.rects());
        for edit in changes.walls.rects() {
            stale.extend([clearance.reach_of(edit), edit.grown(PIECE_MARGIN, size)]);
        }
        let renewal = self.pieces.renew(
            [clearance, &self.structure],
            rules.middle,
            self.cutting.fences(),
            &changes.walls,
            &stale,
        );
        let openings = self.cutting.openings(&renewal);
        let corners = |_: &[bool]| self.pieces.corners();
        let region_of = merge::merge(
            self.pieces.measures(),
            openings,
            self.structure.free_cells(),
            rules,
            corners,
        );

        let overlaps = self.pieces.paint(&region_of, &mut partition.labels);
        for cell in changes.walls.rects().flat_map(Rect::cells).filter(|&cell| !self.free.get(cell))
        {
            partition.labels[cell] = 0;
        }
        partition.regions = self.pieces.regions(clearance);
        partition.chokes = self.cutting.chokes(|piece| RegionId(region_of[piece as usize] + 1));
        partition.graph = connect(partition.regions.len(), &mut partition.chokes);
        overlaps
    }
}
