//! Every cell in line of sight of one observer.

mod field;
mod horizon;
mod shadowcast;

pub(super) use field::{Field, range_squared};

use super::{
    Eye, HeightRule, Sight, Test,
    eye::{Height, checked_eye_height},
    plane::Plane,
    relief::{Ceiling, Relief},
};
use crate::{
    Result,
    error::check_range,
    grid::{BitGrid, Cell, Run, Size},
    terrain::metres_to_cells,
};
use fearless_simd::dispatch;
use field::Cone;
use horizon::Horizon;
use shadowcast::{Beam, Shadowcast, Sink};
use std::ops::{
    Bound::{Excluded, Included},
    Range,
};

/// Options for [`Sight::view`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ViewOptions {
    /// How far the observer sees, in metres on the map from centre to centre. Default infinite.
    pub range: f32,
    /// The middle of the cone in degrees, clockwise from east: 90 is down the map. Default 0.
    pub facing: f32,
    /// The whole angle of the cone in degrees; cells on its edges are in it. Default 360.
    pub cone: f32,
    /// The height above its ground at which each cell is looked at. Default [`Eye::STANDING`].
    pub target_height: f32,
    /// Adds the walls that are lit: those in line of sight, and those with a side that faces the
    /// observer across a seen cell. Default false.
    pub lit_walls: bool,
}

impl Default for ViewOptions {
    fn default() -> Self {
        Self {
            range: f32::INFINITY,
            facing: 0.0,
            cone: 360.0,
            target_height: Eye::STANDING,
            lit_walls: false,
        }
    }
}

pub(super) fn check_sight_range(metres: f32) -> Result<()> {
    check_range("the range", metres, 0.0.., "0 or more metres")
}

/// The cells that an observer sees. [`Sight::view`] fills it, and reuses its memory the next time.
#[derive(Clone, Debug)]
pub struct View {
    seen: Seen,
    pub(super) field: Field,
    /// How many cells had their heights read, as a measure of the work.
    pub(super) cells_with_height: usize,
    beams: Vec<Beam>,
    /// The plane that the cliff rule makes for each observer.
    below_ceiling: Option<BitGrid>,
}

/// One set of cells in two forms: bits to look up, and runs to list, count and erase.
#[derive(Clone, Debug)]
struct Seen {
    bits: BitGrid,
    runs: Vec<Run>,
}

impl Default for View {
    fn default() -> Self {
        Self::new()
    }
}

impl View {
    /// A view of nothing.
    pub fn new() -> Self {
        let seen = Seen { bits: BitGrid::filled(Size::ONE_CELL, false), runs: Vec::new() };
        Self {
            seen,
            field: Field::default(),
            cells_with_height: 0,
            beams: Vec::new(),
            below_ceiling: None,
        }
    }

    /// Whether a cell is seen. False outside the level.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.seen.bits.get(cell)
    }

    /// The number of cells that are seen.
    pub fn count(&self) -> usize {
        self.runs().iter().map(|run| run.len() as usize).sum()
    }

    /// Each seen cell once, in no stated order. The cost follows their number.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.runs().iter().copied().flat_map(Run::cells)
    }

    /// The seen cells as a set over the whole level.
    pub fn as_grid(&self) -> &BitGrid {
        &self.seen.bits
    }

    pub(crate) fn runs(&self) -> &[Run] {
        &self.seen.runs
    }
}

impl Seen {
    fn reset(&mut self, size: Size) {
        if self.bits.size() != size {
            self.bits = BitGrid::filled(size, false);
            self.runs.clear();
        }
        for run in self.runs.drain(..) {
            self.bits.clear_words(run.row(), run.columns());
        }
    }

    #[inline(always)]
    fn add(&mut self, y: i32, columns: Range<i32>) {
        let run = Run::new(y as usize, columns.start as usize..columns.end as usize);
        self.bits.insert_span(run.row(), run.columns());
        self.runs.push(run);
    }

    #[inline(always)]
    fn add_within(&mut self, field: &Field, y: i32, columns: Range<i32>) {
        match field.is_whole() {
            true => self.add(y, columns),
            false => field.clip(y, columns, |part| self.add(y, part)),
        }
    }
}

/// Collects the cells in line of sight, with those of the blockers that `keep` picks.
struct Collect<'a, F> {
    seen: &'a mut Seen,
    field: &'a Field,
    keep: Option<F>,
}

impl<F: Fn(Cell) -> bool> Sink for Collect<'_, F> {
    #[inline(always)]
    fn wants_blockers(&self) -> bool {
        self.keep.is_some()
    }

    #[inline(always)]
    fn clear(&mut self, y: i32, columns: Range<i32>) {
        self.seen.add_within(self.field, y, columns);
    }

    fn blocker(&mut self, cell: Cell) {
        if self.keep.as_ref().is_some_and(|keep| keep(cell)) {
            self.clear(cell.y, cell.x..cell.x + 1);
        }
    }
}

/// Finds the corners of the box around the cells in line of sight.
struct Extent([Cell; 2]);

impl Sink for Extent {
    fn wants_blockers(&self) -> bool {
        true
    }

    fn clear(&mut self, y: i32, columns: Range<i32>) {
        let [first, last] = self.0;
        self.0 = [
            Cell::new(first.x.min(columns.start), first.y.min(y)),
            Cell::new(last.x.max(columns.end - 1), last.y.max(y)),
        ];
    }

    fn blocker(&mut self, cell: Cell) {
        self.clear(cell.y, cell.x..cell.x + 1);
    }
}

/// A view's options, checked and in the units that the algorithms use.
#[derive(Clone, Copy)]
pub(super) struct Gaze {
    /// In cells.
    range: f64,
    cone: Option<Cone>,
    pub(super) target: Height,
    lit_walls: bool,
}

impl Sight {
    /// Fills `view` with exactly the cells that [`Sight::sees`] from the observer, less the walls
    /// and whatever is outside the range or the cone. A wall is a cell that cannot be walked on and
    /// whose blocker reaches the target height. Allocates nothing once `view` is warm.
    ///
    /// Fails, and leaves `view` as it was, if the observer is outside the level or inside a wall, or
    /// an option is out of range.
    pub fn view(
        &self,
        observer: impl Into<Eye>,
        options: &ViewOptions,
        view: &mut View,
    ) -> Result<()> {
        let observer = observer.into();
        let gaze = self.gaze(options)?;
        self.require_observer(observer)?;
        self.look(observer, gaze, view);
        Ok(())
    }

    pub(super) fn gaze(&self, options: &ViewOptions) -> Result<Gaze> {
        check_sight_range(options.range)?;
        check_range(
            "the facing",
            options.facing,
            f32::MIN..=f32::MAX,
            "a finite number of degrees",
        )?;
        let angles = (Excluded(0.0), Included(360.0));
        check_range("the cone", options.cone, angles, "above 0 and at most 360 degrees")?;
        Ok(Gaze {
            range: metres_to_cells(options.range, self.cell_size),
            cone: Cone::new(options.facing, options.cone),
            target: checked_eye_height("the target height", options.target_height)?,
            lit_walls: options.lit_walls,
        })
    }

    /// [`Sight::view`] for an observer known to be good.
    pub(super) fn look(&self, observer: Eye, gaze: Gaze, view: &mut View) {
        self.look_by(self.test(observer, gaze.target), observer, gaze, view);
    }

    /// Fills `view` with cells within `range` cells of a target. Of the walkable ones, it has just
    /// those where a watcher of the given stance sees the target.
    pub(crate) fn look_for_watchers(&self, target: Eye, stance: Eye, range: f64, view: &mut View) {
        if self.relief.is_none() || self.options.heights == HeightRule::Columns {
            return self.look(
                target,
                Gaze { range, cone: None, target: stance.height, lit_walls: false },
                view,
            );
        }
        // The cliff rule is not symmetric, so each cell must be asked.
        view.seen.reset(self.size());
        view.field = Field::new(self.size(), target.cell, range, None);
        let [first, last] = self.extent(view);
        for cell in
            (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| Cell::new(x, y)))
        {
            if self.walkable.get(cell) && self.is_in_line(stance.moved_to(cell), target) {
                view.seen.add_within(&view.field, cell.y, cell.x..cell.x + 1);
            }
        }
    }

    pub(super) fn look_by(&self, test: Test, observer: Eye, gaze: Gaze, view: &mut View) {
        view.seen.reset(self.size());
        view.cells_with_height = 0;
        view.field = Field::new(self.size(), observer.cell, gaze.range, gaze.cone);
        match test {
            Test::Flat(plane) => self.look_on_plane(plane, gaze, view),
            Test::Columns(relief) => self.look_over_columns(relief, observer, gaze, view),
            Test::Cliffs(relief, ceiling) => self.look_below_cliffs(relief, ceiling, gaze, view),
        }
        if gaze.lit_walls {
            light_faces(view, |cell| {
                !self.walkable.get(cell)
                    && match test {
                        Test::Flat(plane) => !plane.clear.get(cell),
                        Test::Columns(relief) => relief.at(cell).blocker() >= gaze.target,
                        Test::Cliffs(relief, ceiling) => ceiling.blocks(relief.at(cell)),
                    }
            });
        }
    }

    fn look_on_plane(&self, plane: &Plane, gaze: Gaze, view: &mut View) {
        let View { seen, field, beams, .. } = view;
        let keep = (plane.has_bushes || gaze.lit_walls)
            .then_some(|cell| gaze.lit_walls || self.walkable.get(cell));
        let cast = Shadowcast {
            clear: &plane.clear,
            corners: field.corners,
            field,
            rule: self.options.corners,
        };
        dispatch!(self.simd, _ => cast.run(beams, &mut Collect { seen, field, keep }));
    }

    /// The box around what the unbounded blockers leave in sight.
    fn extent(&self, view: &mut View) -> [Cell; 2] {
        let (field, mut extent) = (&view.field, Extent([view.field.origin; 2]));
        let clear = &self.planes[0].clear;
        Shadowcast { clear, corners: field.corners, field, rule: self.options.corners }
            .run(&mut view.beams, &mut extent);
        let [first, last] = extent.0;
        view.cells_with_height = (last.x - first.x + 1) as usize * (last.y - first.y + 1) as usize;
        extent.0
    }

    fn look_over_columns(&self, relief: &Relief, observer: Eye, gaze: Gaze, view: &mut View) {
        let corners = self.extent(view);
        let View { seen, field, .. } = view;
        let eye = relief.at(observer.cell).ground + observer.height;
        let horizon = Horizon {
            relief,
            field,
            corners,
            rule: self.options.corners,
            eye,
            target: gaze.target,
        };
        seen.bits.set(observer.cell, true);
        dispatch!(self.simd, simd => horizon.run(simd, &mut |cell| seen.bits.set(cell, true)));

        // The sweep leaves bits, some outside the field: take each run out, and put back its share.
        let [first, last] = corners;
        for y in first.y..=last.y {
            let (found, row) =
                (seen.runs.len(), Run::new(y as usize, first.x as usize..last.x as usize + 1));
            let may_be_walls = (!gaze.lit_walls).then(|| self.walkable.gaps_within(row));
            for cell in may_be_walls.into_iter().flatten().flat_map(Run::cells) {
                if relief.at(cell).blocker() >= gaze.target {
                    seen.bits.set(cell, false);
                }
            }
            for run in seen.bits.runs_within(row) {
                field.clip(y, run.start.into()..run.end.into(), |part| {
                    seen.runs.push(Run::new(run.row(), part.start as usize..part.end as usize));
                });
            }
            seen.bits.clear_words(row.row(), row.columns());
            for run in &seen.runs[found..] {
                seen.bits.insert_span(run.row(), run.columns());
            }
        }
    }

    fn look_below_cliffs(&self, relief: &Relief, ceiling: Ceiling, gaze: Gaze, view: &mut View) {
        let corners @ [first, last] = self.extent(view);
        let View { seen, field, beams, below_ceiling, .. } = view;
        below_ceiling.take_if(|plane| plane.size() != self.size());
        let clear = below_ceiling.get_or_insert_with(|| BitGrid::filled(self.size(), false));
        let keep = Some(|cell| {
            !ceiling.hides(relief.at(cell)) && (gaze.lit_walls || self.walkable.get(cell))
        });
        dispatch!(self.simd, _ => {
            for y in first.y..=last.y {
                let start = first.x as usize / 64;
                let columns = &relief.columns[relief.index(Cell::new(0, y))..=relief.index(Cell::new(last.x, y))];
                for (word, columns) in clear.row_mut(y as usize)[start..].iter_mut().zip(columns[64 * start..].chunks(64)) {
                    *word = columns.iter().enumerate().fold(0, |word, (bit, &column)| word | u64::from(!ceiling.blocks(column)) << bit);
                }
            }
            Shadowcast { clear, corners, field, rule: self.options.corners }.run(beams, &mut Collect { seen, field, keep });
        });
    }
}

/// Adds each wall that has a side towards the observer on a seen cell that is no wall.
fn light_faces(view: &mut View, is_wall: impl Fn(Cell) -> bool) {
    let View { seen, field, .. } = view;
    let origin = field.origin;
    for number in 0..seen.runs.len() {
        for cell in seen.runs[number].cells().filter(|&cell| !is_wall(cell)) {
            let is_further =
                |next: &Cell| next.distance_squared(origin) > cell.distance_squared(origin);
            for next in cell.sides().into_iter().filter(is_further) {
                if !seen.bits.get(next)
                    && seen.bits.size().contains(next)
                    && is_wall(next)
                    && field.contains(next)
                {
                    seen.add(next.y, next.x..next.x + 1);
                }
            }
        }
    }
}
