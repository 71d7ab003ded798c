//! The stages of a bake in their order, with what each leaves for the next.

use super::{
    BakeOptions, BakeWarning, Baked, BlockedBy, Object, Role, Sampling, Scene,
    choice::{Choice, LOOK_OUT, Pick, WantedRow},
    columns::{Columns, Geometry},
    extent::{Lattice, Span},
    floors::FloorRow,
    lanes,
    links::Floors,
    low_passages,
    markup::{self, Site},
    outcome::Tally,
    output::{Cells, Output, Summary},
    paint::Coat,
    play_area,
    reach::{Ranks, Seed},
    rules::Rules,
    runs::RunRow,
    scenery::scenery,
    seeds::{self, Standing},
    upper::{Sheets, Stacked},
    wall_feet::WallFinder,
};
use crate::{
    Result,
    grid::{BitGrid, Cell, Layer, Rect},
    memory, parallel,
    simd::InstructionSet,
    terrain::{Terrain, Walls},
};
use std::{ops::Range, sync::Arc};

/// How many rows a thread takes at a time.
const ROWS_IN_TASK: usize = 16;

#[derive(Clone, Debug)]
pub(super) struct Stages {
    pub spans: Vec<Span>,
    pub geometry: Arc<Geometry>,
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
        let coat = Coat::new(&options.paint, &extent.frame, extent.size)?;
        let mut stages = Self {
            geometry: Geometry::new(scene, &spans, lattice, extent)?.into(),
            rules: Rules::new(options, &extent.frame, &coat, instructions),
            coat,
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
        let baked = self.bake(scene, options)?;
        // Handing back the memory of a large level takes long enough to share.
        fill_rows(&mut self.floors, 0..self.runs.len(), |_, row| *row = FloorRow::default());
        Ok(baked)
    }

    /// All that follows the runs.
    pub(super) fn bake(&mut self, scene: &Scene, options: &BakeOptions) -> Result<Baked> {
        let (ranks, standing) = self.rank(scene, options)?;
        let site =
            Site { scene, options, lattice: self.geometry.lattice, extent: self.geometry.extent };
        let mut baked = match site.has_links() {
            true => self.write_with_links(site, &standing)?,
            false => self.write_with_walls(site, &ranks, &standing)?,
        };
        site.add_areas_and_doors(&mut baked)?;
        Ok(baked)
    }

    /// Links decide what is within reach, so they are found on a grid that has every floor.
    fn write_with_links(&mut self, site: Site, standing: &[Standing]) -> Result<Baked> {
        let unseeded = Ranks::new(&self.runs, &self.joints, &[]);
        let mut whole = self.write_with_walls(site, &unseeded, standing)?;
        let floor_of = |Standing { seed, cell }: &Standing| {
            markup::floor_nearest(&whole.terrain, *cell, seed.height)
        };
        let seeded = Vec::from_iter(standing.iter().filter_map(floor_of));
        let mut warnings = Vec::new();
        let links = site.links(&whole, &seeded, &mut warnings)?;
        whole.terrain.set_links(links)?;

        let mut baked = if self.rules.has_seeders {
            let landings = markup::landings(&whole.terrain, &seeded);
            let beyond = landings.into_iter().filter_map(|cell| self.seed_on(&whole.terrain, cell));
            let seeds = Vec::from_iter(standing.iter().map(|standing| standing.seed).chain(beyond));
            let mut reached = self.write_with_walls(
                site,
                &Ranks::new(&self.runs, &self.joints, &seeds),
                standing,
            )?;
            markup::carry_links(&whole.terrain, &mut reached.terrain)?;
            reached
        } else {
            markup::extend_play_area(&mut whole.terrain)?;
            whole.warnings = self.warnings(site.scene, &whole.terrain);
            whole
        };
        baked.warnings.extend(warnings);
        Ok(baked)
    }

    fn seed_on(&self, terrain: &Terrain, cell: Cell) -> Option<Seed> {
        let in_plan = terrain.storeys().plan_cell(cell);
        seeds::on_floor(in_plan, terrain.ground_height(cell)?, self.floors(), &self.runs)
    }

    fn write_with_walls(
        &mut self,
        Site { scene, options, .. }: Site,
        ranks: &Ranks,
        standing: &[Standing],
    ) -> Result<Baked> {
        let (mut baked, ground) = self.write(scene, options, ranks, standing)?;
        let walls = |rules: Rules, (walkable, blocked_by): (BitGrid, Layer<BlockedBy>)| {
            let scene = scene.clone();
            let geometry = self.geometry.clone();
            let storeys = baked.terrain.storeys().clone();
            let ground = ground.clone();
            Walls::found_by(move || {
                let finder = WallFinder {
                    scene: &scene,
                    geometry: &geometry,
                    rules: &rules,
                    walkable: &walkable,
                    storeys: &storeys,
                    blocked_by: &blocked_by,
                    height: |cell| ground[cell],
                };
                finder.feet(0..storeys.plan().height() as i32)
            })
        };
        if !self.has_walls(scene) {
            return Ok(baked);
        }
        let own = walls(self.rules, (baked.terrain.walkable().clone(), baked.blocked_by.clone()));
        if let Some(headroom) = self.rules.standing
            && let Some(low) = low_passages::cells(&self.floors, &baked.terrain)
        {
            let standing =
                walls(Rules { headroom, ..self.rules }, low_passages::blocked(&baked, &low));
            baked.terrain.take_low_cells(low, standing);
        }
        baked.terrain.set_walls(own);
        Ok(baked)
    }

    /// Whether the walls are triangles, and are looked for in the whole of each cell.
    pub(super) fn has_walls(&self, scene: &Scene) -> bool {
        let is_solid = |object: &Object| object.role != Role::WalkThrough;
        self.rules.sampling == Sampling::WholeCell
            && self.rules.hull.is_none()
            && scene.objects.iter().any(is_solid)
    }

    /// All but the walls; and the heights, which the terrain shares.
    pub(super) fn write(
        &mut self,
        scene: &Scene,
        options: &BakeOptions,
        ranks: &Ranks,
        standing: &[Standing],
    ) -> Result<(Baked, Arc<Layer>)> {
        let frame = self.geometry.extent.frame;
        let size = self.geometry.extent.size;
        memory::require_for_cells("baking", size, 14)?;
        let mut ground = Layer::filled(size, 0.0);
        let mut blockers = Layer::filled(size, 0.0);
        let mut blocked_by = Layer::filled(size, BlockedBy::Nothing);
        let mut walkable = BitGrid::filled(size, false);
        let mut summaries = vec![Summary::default(); size.height()];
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
        let sheets = Sheets { walkable, ground, blockers, blocked_by };
        let Stacked { walkable, ground, blockers, blocked_by, storeys, headroom } =
            match summaries.iter().any(|row| row.has_more_floors) {
                true => sheets.stack(&output)?,
                false => sheets.into_one_storey(),
            };
        self.summaries = summaries;

        let mut terrain = Terrain::from_layers(walkable, ground.clone(), blockers);
        terrain.set_cell_size(options.cell_size)?;
        terrain.take_storeys(storeys, headroom);
        for Standing { seed, cell, .. } in &standing[options.seeders.len()..] {
            let is_it = |&cell: &Cell| terrain.walkable().get(cell) && ground[cell] == seed.height;
            let floor = terrain.storeys().column(*cell).find(is_it);
            terrain.add_start_point(floor.unwrap_or(*cell))?;
        }
        let mut baked = Baked { terrain, blocked_by, frame, warnings: Vec::new() };
        self.conclude(scene, &mut baked)?;
        Ok((baked, ground))
    }

    /// Chooses the play area, keeps the triangles, and gives the warnings.
    pub(super) fn conclude(&self, scene: &Scene, baked: &mut Baked) -> Result<()> {
        let Baked { terrain, blocked_by, .. } = baked;
        if !self.rules.has_seeders {
            terrain.set_aside(play_area::set_aside(terrain, blocked_by, self.rules.step))?;
        }
        baked.warnings = self.warnings(scene, terrain);
        baked.terrain.set_scenery(Some(scenery(scene, &self.geometry, &self.coat, baked)))
    }

    fn warnings(&self, scene: &Scene, terrain: &Terrain) -> Vec<BakeWarning> {
        let tally: Tally =
            std::array::from_fn(|reason| self.summaries.iter().map(|row| row.tally[reason]).sum());
        let mut warnings = Vec::from_iter(
            BakeWarning::if_empty(&tally).filter(|_| !terrain.storeys().are_several()),
        );
        let area =
            |cells: &BitGrid| cells.count() as f32 * self.rules.cell_size * self.rules.cell_size;
        warnings.extend(match terrain.set_aside_cells() {
            Some(aside) => Some(BakeWarning::SetAside {
                area: area(aside),
                play_area: area(&terrain.play_area()),
            }),
            None => (!self.rules.has_seeders).then_some(BakeWarning::NoSeeder),
        });
        let used = scene.objects.iter().filter(|object| !object.is_ignored());
        let degenerate = used.map(|object| object.mesh.degenerate_count()).sum();
        warnings.extend((degenerate > 0).then_some(BakeWarning::Degenerate(degenerate)));
        let cells = terrain.storeys().plan().cell_count();
        if tally[0] > 0 && (cells - tally[BlockedBy::NoFloor as usize] as usize) * 100 < cells {
            let stray = self.geometry.lattice.furthest(scene);
            warnings.extend(stray.map(|(object, _)| BakeWarning::Sparse(object.name.clone())));
        }
        warnings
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
