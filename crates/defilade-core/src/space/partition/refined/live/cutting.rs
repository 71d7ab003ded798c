//! The cuts of each pass, kept until something that they were drawn from changes.
//!
//! A pass gives way to the walks and cuts of earlier ones. So a pass whose marks change makes its later
//! neighbours stale, and one that is cut again must first be shown the marks of its earlier neighbours.

use super::{Changes, pieces::Renewal, zone::Zone};
use crate::{
    cancel,
    grid::{BitGrid, Cell, Fences, Rect, Size},
    space::partition::{
        Choke, RegionId,
        refined::{Rules, cuts::Cuts, flood::Pass, merge::Opening, passages::Cutter},
    },
    terrain::Clearance,
};

/// A walk reads cells this far from one that it has used, or from its saddle.
const WALK_MARGIN: i32 = 3;
/// After so many passes have been cut again, all earlier marks are shown, to spare searching for neighbours.
const MOST_SEARCHES: usize = 64;

/// A gap in a cut.
#[derive(Clone)]
struct Gap {
    sides: [Cell; 2],
    opening: Opening,
    /// With no regions yet.
    choke: Choke,
}

/// What one pass read, and what it left.
#[derive(Clone)]
struct Record {
    pass: Pass,
    /// Round all that it read but for jambs, and all that it marked.
    bounds: Rect,
    /// The same with the walls that may be jambs.
    outer_bounds: Rect,
    walked: Vec<Cell>,
    fences: Vec<[Cell; 2]>,
    gaps: Vec<Gap>,
    /// Whether the gaps' openings name their pieces yet.
    has_pieces: bool,
}

#[derive(Clone)]
pub(super) struct Cutting {
    records: Vec<Record>,
    fences: Fences,
    /// Scratch for the marks that a pass is shown; empty between calls.
    shown_walks: BitGrid,
    shown_fences: Fences,
}

impl Cutting {
    pub fn new(size: Size) -> Self {
        Self {
            records: Vec::new(),
            fences: Fences::new(size),
            shown_walks: BitGrid::filled(size, false),
            shown_fences: Fences::new(size),
        }
    }

    pub fn fences(&self) -> &Fences {
        &self.fences
    }

    /// Returns where fences have come or gone, or have been drawn anew.
    pub fn follow(
        &mut self,
        free: &BitGrid,
        structure: &Clearance,
        passes: Vec<Pass>,
        changes: &Changes,
        rules: &Rules,
    ) -> Zone {
        let mut old_records = std::mem::take(&mut self.records).into_iter().peekable();
        let mut table = Table {
            structure,
            rules,
            cutter: Cutter::new(structure, rules.middle, &mut self.shown_walks),
            cuts: Cuts::new(free, rules.middle, &mut self.shown_fences),
            records: Vec::with_capacity(passes.len()),
            shown: Vec::new(),
            hidden: Vec::new(),
            searches: 0,
        };
        let mut stale = changes.structure.clone();
        let mut gone = Vec::new();
        let mut come = Vec::new();
        for pass in cancel::checked(passes) {
            while let Some(old) = old_records.next_if(|old| old.pass.saddle > pass.saddle) {
                stale.add(old.bounds);
                gone.push(old);
            }
            let is_sound = |old: &Record| {
                old.pass == pass
                    && !stale.touches(old.bounds)
                    && !changes.walls.touches(old.outer_bounds)
            };
            if let Some(old) = old_records.next_if(is_sound) {
                table.keep(old);
                continue;
            }
            let place = table.records.len();
            let new = table.cut(pass);
            let old = old_records.next_if(|old| old.pass.saddle == pass.saddle);
            if old.as_ref().is_none_or(|old| old.walked != new.walked || old.fences != new.fences) {
                stale.extend(old.iter().map(|old| old.bounds).chain([new.bounds]));
            }
            match old {
                Some(old) if new.take_pieces_of(&old) => {}
                old => {
                    gone.extend(old);
                    come.push(place);
                }
            }
        }
        gone.extend(old_records);
        self.records = table.finish();

        let mut fenced = Zone::default();
        let come = come.into_iter().map(|place| (&self.records[place], true));
        for (record, is_there) in gone.iter().map(|record| (record, false)).chain(come) {
            record.fences.iter().for_each(|&fence| self.fences.set(fence, is_there));
            fenced.extend(
                record.fences.iter().map(|&[a, b]| Rect::between(a, b)).reduce(Rect::union),
            );
        }
        fenced
    }

    /// Every gap's opening, between the pieces as they now are.
    pub fn openings(&mut self, renewal: &Renewal) -> Vec<Opening> {
        let mut openings = Vec::with_capacity(2 * self.records.len());
        for record in &mut self.records {
            for Gap { sides, opening, .. } in &mut record.gaps {
                let old = |side: usize| record.has_pieces.then_some(opening.pieces[side]);
                opening.pieces = [0, 1].map(|side| renewal.piece_at(sides[side], old(side)));
                openings.push(*opening);
            }
            record.has_pieces = true;
        }
        openings
    }

    /// In cell order.
    pub fn chokes(&self, region_of: impl Fn(u32) -> RegionId) -> Vec<Choke> {
        let gaps = self.records.iter().flat_map(|record| &record.gaps);
        let with_regions = gaps.map(|gap| (&gap.choke, gap.opening.pieces.map(&region_of)));
        let mut chokes = Vec::from_iter(with_regions.filter(|(_, [a, b])| a != b));
        chokes.sort_by_cached_key(|(choke, _)| (choke.cell.y, choke.cell.x));
        chokes.into_iter().map(|(choke, regions)| choke.between(regions)).collect()
    }
}

impl Record {
    /// Whether it has the same gaps and fences as an older one, so that no piece changes.
    fn take_pieces_of(&mut self, old: &Self) -> bool {
        let sides = |gap: &Gap| gap.sides;
        self.has_pieces =
            self.fences == old.fences && self.gaps.iter().map(sides).eq(old.gaps.iter().map(sides));
        for (gap, old) in self.gaps.iter_mut().zip(&old.gaps) {
            gap.opening.pieces = old.opening.pieces;
        }
        self.has_pieces
    }

    fn mark(&self, cutter: &mut Cutter, cuts: &mut Cuts, is_there: bool) {
        self.walked.iter().for_each(|&cell| cutter.walker.visited.set(cell, is_there));
        self.fences.iter().for_each(|&fence| cuts.fences.set(fence, is_there));
    }
}

/// The passes so far, of which only some have their marks shown.
struct Table<'a> {
    structure: &'a Clearance,
    rules: &'a Rules,
    cutter: Cutter<'a>,
    cuts: Cuts<'a>,
    records: Vec<Record>,
    shown: Vec<usize>,
    hidden: Vec<(Rect, usize)>,
    searches: usize,
}

impl Table<'_> {
    fn keep(&mut self, record: Record) {
        self.hidden.push((record.bounds, self.records.len()));
        self.records.push(record);
    }

    /// Only the cut itself tells what it reads. So it is tried again until no hidden mark is in that.
    fn cut(&mut self, pass: Pass) -> &mut Record {
        self.searches += 1;
        let saddle = pass.saddle.cell();
        let show_all = self.searches > MOST_SEARCHES;
        self.show(|bounds| show_all || bounds.overlaps(Rect::between(saddle, saddle)));
        loop {
            let record = self.try_cut(pass);
            if self.hidden.iter().all(|(bounds, _)| !bounds.overlaps(record.bounds)) {
                self.shown.push(self.records.len());
                self.records.push(record);
                return self.records.last_mut().expect("it has just been added");
            }
            record.mark(&mut self.cutter, &mut self.cuts, false);
            self.show(|bounds| bounds.overlaps(record.bounds));
        }
    }

    fn show(&mut self, is_wanted: impl Fn(Rect) -> bool) {
        for (_, place) in self.hidden.extract_if(.., |&mut (bounds, _)| is_wanted(bounds)) {
            self.records[place].mark(&mut self.cutter, &mut self.cuts, true);
            self.shown.push(place);
        }
    }

    fn try_cut(&mut self, pass: Pass) -> Record {
        let size = self.structure.size();
        let walls = self.cutter.cut(pass, self.rules, &mut self.cuts);
        let walked = self.cutter.walker.used.clone();
        let saddle = Rect::between(pass.saddle.cell(), pass.saddle.cell());
        let bounds =
            walked.iter().copied().fold(saddle, Rect::with).grown(WALK_MARGIN, size).union(walls);
        let gaps = Vec::from_iter(self.cuts.gaps().iter().map(|gap| Gap {
            sides: gap.sides(),
            opening: Opening::new(self.structure.free_cells(), gap, [0; 2], self.rules),
            choke: self.cuts.choke(gap, [RegionId(0); 2], self.structure),
        }));
        let outer_bounds =
            gaps.iter().map(|gap| gap.opening.looks_at(size)).fold(bounds, Rect::union);
        Record {
            pass,
            bounds,
            outer_bounds,
            walked,
            fences: self.cuts.take_sides(),
            gaps,
            has_pieces: false,
        }
    }

    fn finish(mut self) -> Vec<Record> {
        for place in self.shown {
            self.records[place].mark(&mut self.cutter, &mut self.cuts, false);
        }
        self.records
    }
}
