//! The stages of a bake in their order, with what each leaves for the next.

use super::{
    BakeOptions, BakeWarning, Baked, BlockedBy, Scene,
    choice::{Choice, LOOK_OUT, Pick, WantedRow},
    columns::{Columns, Geometry},
    extent::{Lattice, Span},
    floors::FloorRow,
    lanes::{self, LANES},
    links::Floors,
    outcome::Tally,
    output::{Cells, Loss, Output, Summary},
    paint::Coat,
    reach::Ranks,
    rules::Rules,
    runs::RunRow,
    seeds::{self, Standing},
};
use crate::{
    Result,
    grid::{BitGrid, Cell, Layer, Rect},
    memory, parallel,
    simd::InstructionSet,
    terrain::Terrain,
};
use std::ops::Range;

/// How many rows a thread takes at a time.
const ROWS_IN_TASK: usize = 16;

#[derive(Clone, Debug)]
pub(super) struct Stages {
    pub spans: Vec<Span>,
    pub geometry: Geometry,
    pub rules: Rules,
    coat: Coat,
    floors: Vec<FloorRow>,
    runs: Vec<RunRow>,
    joints: Vec<Vec<[u32; 2]>>,
    wanted: Vec<WantedRow>,
    kept: Vec<Vec<Pick>>,
    pub summaries: Vec<Summary>,
}

impl Stages {
    /// As far as the runs.
    pub(super) fn new(
        scene: &Scene,
        options: &BakeOptions,
        instructions: InstructionSet,
    ) -> Result<Self> {
        options.check()?;
        let lattice = Lattice::new(scene, options)?;
        let spans = lattice.spans(scene)?;
        let extent = lattice.extent(scene, &spans, options)?;
        let triangles: usize =
            scene.objects.iter().map(|object| object.mesh.triangles().len()).sum();
        memory::require("baking", 30 * extent.size.cell_count() + 48 * triangles)?;
        let height = extent.size.height();
        let mut stages = Self {
            coat: Coat::new(&options.paint, &extent.frame, extent.size)?,
            geometry: Geometry::new(scene, &spans, lattice, extent)?,
            rules: Rules::new(options, &extent.frame, instructions),
            spans,
            floors: Vec::new(),
            runs: vec![RunRow::default(); height],
            joints: vec![Vec::new(); height],
            wanted: vec![WantedRow::default(); height],
            kept: vec![Vec::new(); height],
            summaries: vec![Summary::default(); height],
        };
        stages.floors = stages.columns(scene).floors(Rect::whole(extent.size))?;
        stages.link(0..height);
        Ok(stages)
    }

    /// Finds the floors of a rectangle again, and the runs round it. Returns the rows of those runs.
    pub(super) fn redo(&mut self, scene: &Scene, rect: Rect) -> Result<Range<usize>> {
        for (y, part) in rect.rows().zip(self.columns(scene).floors(rect)?) {
            self.floors[y].splice(lanes::blocks(rect.columns()), part);
        }
        let rows = rect.grown(self.rules.stride as i32, self.geometry.extent.size).rows();
        self.link(rows.clone());
        Ok(rows)
    }

    fn link(&mut self, rows: Range<usize>) {
        let floors = Floors { rows: &self.floors, rules: &self.rules };
        fill_rows(&mut self.runs, rows.clone(), |y, runs| *runs = floors.runs(y));
        let below = rows.start..self.floors.len().min(rows.end + 1);
        fill_rows(&mut self.joints, below, |y, joints| *joints = floors.joints(y, &self.runs));
    }

    pub(super) fn rank(
        &self,
        scene: &Scene,
        options: &BakeOptions,
    ) -> Result<(Ranks, Vec<Standing>)> {
        let stand = |seed| seeds::stand(seed, self.columns(scene), self.floors(), &self.runs);
        let standing = options.seeds().map(stand).collect::<Result<Vec<_>>>()?;
        let seeds = Vec::from_iter(standing.iter().map(|standing| standing.seed));
        Ok((Ranks::new(&self.runs, &self.joints, &seeds), standing))
    }

    /// Chooses the floors of some rows, whose runs or ranks are new. Returns the rows that may look
    /// different for it.
    pub(super) fn choose(&mut self, ranks: &Ranks, changed: &[Range<usize>]) -> Vec<Range<usize>> {
        let floors = Floors { rows: &self.floors, rules: &self.rules };
        let choice = Choice { floors, runs: &self.runs, ranks };
        let height = self.floors.len();
        let grown = |rows: &Range<usize>, by: usize| {
            rows.start.saturating_sub(by)..height.min(rows.end + by)
        };
        for rows in changed {
            fill_rows(&mut self.wanted, rows.clone(), |y, wanted| *wanted = choice.wanted(y));
        }
        for rows in changed {
            fill_rows(&mut self.kept, grown(rows, LOOK_OUT), |y, kept| {
                *kept = choice.kept(y, &self.wanted)
            });
        }
        changed.iter().map(|rows| grown(rows, LOOK_OUT + 1)).collect()
    }

    pub(super) fn finish(mut self, scene: &Scene, options: &BakeOptions) -> Result<Baked> {
        let (ranks, standing) = self.rank(scene, options)?;
        let baked = self.write(scene, options, &ranks, &standing);
        // Handing back the memory of a large level takes long enough to share.
        fill_rows(&mut self.floors, 0..self.runs.len(), |_, row| *row = FloorRow::default());
        baked
    }

    pub(super) fn write(
        &mut self,
        scene: &Scene,
        options: &BakeOptions,
        ranks: &Ranks,
        standing: &[Standing],
    ) -> Result<Baked> {
        let frame = self.geometry.extent.frame;
        let size = self.geometry.extent.size;
        memory::require_for_cells("baking", size, 14)?;
        let mut ground = Layer::filled(size, 0.0);
        let mut blockers = Layer::filled(size, 0.0);
        let mut blocked_by = Layer::filled(size, BlockedBy::Nothing);
        let mut walkable = BitGrid::filled(size, false);
        let mut summaries = std::mem::take(&mut self.summaries);
        let width = size.width();
        let layers = (ground.values_mut().chunks_mut(width))
            .zip(blockers.values_mut().chunks_mut(width))
            .zip(blocked_by.values_mut().chunks_mut(width));
        let mut rows = Vec::from_iter(layers.zip(walkable.rows_mut()).zip(&mut summaries));
        self.choose(ranks, std::slice::from_ref(&(0..size.height())));
        let output = self.output(ranks);
        fill_rows(
            &mut rows,
            0..size.height(),
            |y, ((((ground, blockers), blocked_by), walkable), summary)| {
                **summary = output.write_row(y, Cells { ground, blockers, blocked_by, walkable });
            },
        );
        self.summaries = summaries;
        let mut terrain = Terrain::from_layers(walkable, ground, blockers);
        terrain.set_cell_size(options.cell_size)?;
        let warnings = self.warnings(scene, ranks, standing, &blocked_by);
        let mut baked = Baked { terrain, blocked_by, frame, warnings };
        baked.add_start_points(&options.start_points)?;
        Ok(baked)
    }

    pub(super) fn warnings(
        &self,
        scene: &Scene,
        ranks: &Ranks,
        standing: &[Standing],
        blocked_by: &Layer<BlockedBy>,
    ) -> Vec<BakeWarning> {
        let tally: Tally =
            std::array::from_fn(|reason| self.summaries.iter().map(|row| row.tally[reason]).sum());
        let mut warnings = Vec::from_iter(BakeWarning::if_empty(&tally));
        warnings.extend((!ranks.has_seeders()).then_some(BakeWarning::NoSeeder));
        warnings.extend(self.overlap(&self.output(ranks)));
        let is_covered = |Standing { cell, place, .. }: &&Standing| {
            self.kept[cell.y as usize][*place].chosen >> (cell.x as usize % LANES) & 1 == 0
                || blocked_by[*cell] != BlockedBy::Nothing
        };
        warnings.extend(
            standing
                .iter()
                .filter(is_covered)
                .map(|seeder| BakeWarning::SeederCovered(seeder.cell)),
        );
        let used = scene.objects.iter().filter(|object| !object.is_ignored());
        let degenerate = used.map(|object| object.mesh.degenerate_count()).sum();
        warnings.extend((degenerate > 0).then_some(BakeWarning::Degenerate(degenerate)));
        let cells = blocked_by.size().cell_count();
        if tally[0] > 0 && (cells - tally[BlockedBy::NoFloor as usize] as usize) * 100 < cells {
            let stray = self.geometry.lattice.furthest(scene);
            warnings.extend(stray.map(|(object, _)| BakeWarning::Sparse(object.name.clone())));
        }
        warnings
    }

    fn overlap(&self, output: &Output) -> Option<BakeWarning> {
        let rows = self.summaries.iter().enumerate().filter_map(|(y, row)| Some((y, row.lost?)));
        let all = rows.clone().map(|(_, loss)| loss).reduce(Loss::join)?;
        let (worst_row, _) = rows.clone().max_by_key(|(_, loss)| loss.cells)?;
        let ends = [rows.clone().next()?.0, rows.clone().next_back()?.0];
        Some(BakeWarning::Overlap {
            area: all.cells as f32 * self.rules.cell_size * self.rules.cell_size,
            corners: [0, 1].map(|end| Cell::new(all.columns[end] as i32, ends[end] as i32)),
            example: output.example_of_loss(worst_row),
            heights: all.heights.map(|metres| metres / self.geometry.extent.frame.scale() as f32),
        })
    }

    fn columns<'a>(&'a self, scene: &'a Scene) -> Columns<'a> {
        Columns { scene, geometry: &self.geometry, rules: &self.rules, coat: &self.coat }
    }

    pub(super) fn floors(&self) -> Floors<'_> {
        Floors { rows: &self.floors, rules: &self.rules }
    }

    pub(super) fn output<'a>(&'a self, ranks: &'a Ranks) -> Output<'a> {
        let choice = Choice { floors: self.floors(), runs: &self.runs, ranks };
        Output { choice, kept: &self.kept, coat: &self.coat }
    }
}

/// Runs `work` on some of the rows, each with its number, over threads.
fn fill_rows<T: Send>(all: &mut [T], rows: Range<usize>, work: impl Fn(usize, &mut T) + Sync) {
    parallel::share_chunks(
        &mut all[rows.clone()],
        ROWS_IN_TASK,
        || (),
        |(), number, chunk| {
            (rows.start + number * ROWS_IN_TASK..).zip(chunk).for_each(|(y, row)| work(y, row));
        },
    );
}
