//! A layer that spreads round walls, a step at a time.
//!
//! It has two buffers, so no cell sees another's new value.

use super::{
    aligned::Aligned,
    kernel::{self, RIM, Shares, TILE_HEIGHT, TILE_WIDTH},
    portable::TINY,
    tiles::{Buffer, Layout, Walls, step_band},
};
use crate::{
    Result, cancel,
    error::check_range,
    grid::{BitGrid, Cell, Layer, Rect, Run, SeamSteps, Size, Storeys},
    parallel,
    simd::InstructionSet,
    terrain::Terrain,
};
use fearless_simd::dispatch;

const WALL: f32 = -0.0;

/// Sums of values up to this stay finite.
const MAX_VALUE: f32 = 1e30;

/// With fewer tiles at work than this, waking a thread costs more than it saves.
const TILES_FOR_THREADS: usize = 4096;

/// Options for [`Influence::step`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpreadOptions {
    /// Over a step of d metres a value is multiplied by e to the power of -`decay` × d. 0 or more.
    /// Default 0.1.
    pub decay: f32,
    /// How far a cell moves towards its best neighbour in one step, from 0 to 1. Default 0.5.
    pub growth: f32,
}

impl SpreadOptions {
    crate::options::with_methods! {
        with_decay(decay: f32),
        with_growth(growth: f32),
    }
}

impl Default for SpreadOptions {
    fn default() -> Self {
        Self { decay: 0.1, growth: 0.5 }
    }
}

/// Values of 0 or more on the walkable cells of a level. It takes 8 bytes a cell.
///
/// ```
/// use defilade_core::{Cell, Influence, Size, SpreadOptions, Terrain};
///
/// let mut scent = Influence::new(&Terrain::new(Size::new(64, 64)?));
/// for _ in 0..20 {
///     scent.set(Cell::new(5, 5), 1.0)?;
///     scent.step(&SpreadOptions::default())?;
/// }
/// assert!(scent.get(Cell::new(8, 5)) > scent.get(Cell::new(12, 5)));
/// # Ok::<(), defilade_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Influence {
    layout: Layout,
    cell_size: f32,
    free: BitGrid,
    storeys: Storeys,
    /// Each cell with a step over a seam, and where its neighbours are in the buffers.
    at_seams: Vec<(Cell, [usize; 8])>,
    /// For each tile.
    walls: Vec<Walls>,
    front: Buffer,
    back: Buffer,
    pub(super) simd: InstructionSet,
}

impl Influence {
    /// All zeros.
    pub fn new(terrain: &Terrain) -> Self {
        Self::on(terrain.walkable(), terrain.storeys(), terrain.cell_size())
    }

    pub(crate) fn on(free: &BitGrid, storeys: &Storeys, cell_size: f32) -> Self {
        let size = free.size();
        let across = size.width().div_ceil(TILE_WIDTH);
        let down = size.height().div_ceil(TILE_HEIGHT);
        let layout = Layout { size, across, down, stride: across * TILE_WIDTH + 2 * RIM };
        let tiles = (across + 2) * (down + 2);
        let mut values = Aligned::filled(layout.stride * (down * TILE_HEIGHT + 2), WALL);
        for run in free.runs() {
            values[layout.index(0, run.row())..][run.columns()].fill(0.0);
        }
        let front = Buffer { values, peaks: vec![0.0; tiles] };
        let walls = vec![Walls::Solid; tiles];
        let back = front.clone();
        let free = free.clone();
        let mut influence = Self {
            layout,
            cell_size,
            free,
            storeys: storeys.clone(),
            at_seams: Vec::new(),
            walls,
            front,
            back,
            simd: crate::simd::best(),
        };
        influence.survey(Rect::whole(size));
        influence
    }

    /// Takes in an edit: reads the rectangle between two corner cells from the terrain again. A cell
    /// that is blocked or freed starts from 0.
    /// Fails, and changes nothing, if a corner is outside or the terrain has another size.
    pub fn update(&mut self, terrain: &Terrain, corners: [Cell; 2]) -> Result<()> {
        if terrain.is_redealt(&self.storeys, self.cell_size) {
            *self = self.moved_onto(terrain.walkable(), terrain.storeys());
            return Ok(());
        }
        let rect = terrain.edited_rect(self.size(), self.cell_size, corners)?;
        self.take_walls(terrain.walkable(), rect);
        Ok(())
    }

    /// The values that it has on cells that are free on other storeys. Only those of storey 0 are sure to be on
    /// the same floors.
    pub(crate) fn moved_onto(&self, free: &BitGrid, storeys: &Storeys) -> Self {
        let mut moved = Self::on(free, storeys, self.cell_size);
        for (cell, value) in self.cells() {
            // A blocked cell takes no value.
            let _ = free.get(cell).then(|| moved.set(cell, value));
        }
        moved
    }

    pub(crate) fn take_walls(&mut self, free: &BitGrid, rect: Rect) {
        for cell in rect.cells() {
            if self.free.get(cell) != free.get(cell) {
                self.free.set(cell, free.get(cell));
                let index = self.layout.index(cell.x as usize, cell.y as usize);
                let value = if free.get(cell) { 0.0 } else { WALL };
                (self.front.values[index], self.back.values[index]) = (value, value);
            }
        }
        self.survey(rect.grown(1, self.size()));
    }

    fn survey(&mut self, rect: Rect) {
        self.survey_seams();
        let Self { layout, front, .. } = self;
        for (x, y) in layout.corners(rect) {
            let start = layout.index(x, y) - layout.stride - 1;
            let mut count = 0;
            for row in front.values[start..].chunks(layout.stride).take(TILE_HEIGHT + 2) {
                count +=
                    row[..TILE_WIDTH + 2].iter().filter(|value| value.is_sign_negative()).count();
            }
            self.walls[layout.tile(x, y)] = match count {
                0 => Walls::None,
                _ if count == (TILE_WIDTH + 2) * (TILE_HEIGHT + 2) => Walls::Solid,
                _ => Walls::Some,
            };
        }
    }

    fn survey_seams(&mut self) {
        let Self { layout, free, storeys, at_seams, .. } = self;
        // The first place in a buffer is in its rim, and so is a wall.
        let index = |cell: Option<Cell>| {
            cell.map_or(0, |cell| layout.index(cell.x as usize, cell.y as usize))
        };
        let around =
            |cell| std::array::from_fn(|direction| index(storeys.free_step(free, cell, direction)));
        at_seams.clear();
        at_seams.extend(SeamSteps::new(storeys, free, 2).cells().map(|cell| (cell, around(cell))));
    }

    pub(crate) fn storeys(&self) -> &Storeys {
        &self.storeys
    }

    /// The size of the grid.
    pub fn size(&self) -> Size {
        self.layout.size
    }

    pub(crate) fn free_cells(&self) -> &BitGrid {
        &self.free
    }

    /// A cell's value. It is 0 in a wall and outside the level.
    #[inline]
    pub fn get(&self, cell: Cell) -> f32 {
        match self.free.get(cell) {
            true => self.front.values[self.layout.index(cell.x as usize, cell.y as usize)],
            false => 0.0,
        }
    }

    /// Sets a cell's value. A source is a cell that is set before each step.
    /// Fails if the cell is blocked or outside, or the value is not from 0 to 10³⁰.
    pub fn set(&mut self, cell: Cell, value: f32) -> Result<()> {
        check_range("the influence", value, 0.0..=MAX_VALUE, "a number from 0 to 1e30")?;
        self.size().require_free(cell, |cell| self.free.get(cell))?;
        let (x, y) = (cell.x as usize, cell.y as usize);
        let value = if value > TINY { value } else { 0.0 };
        let peak = &mut self.front.peaks[self.layout.tile(x, y)];
        (self.front.values[self.layout.index(x, y)], *peak) = (value, peak.max(value));
        Ok(())
    }

    /// Takes the values of a layer, but for those in walls.
    /// Fails, and changes nothing, if the sizes differ or a value is not from 0 to 10³⁰.
    pub fn copy_from(&mut self, layer: &Layer) -> Result<()> {
        layer.require_size(self.size())?;
        layer.require(|value| (0.0..=MAX_VALUE).contains(&value), "a number from 0 to 1e30")?;
        let Self { layout, free, front, .. } = self;
        for run in free.runs() {
            let values = &mut front.values[layout.index(0, run.row())..][run.columns()];
            values
                .iter_mut()
                .zip(&layer.row(run.row())[run.columns()])
                .for_each(|(value, new)| *value = new.abs());
        }
        layout
            .corners(Rect::whole(layout.size))
            .for_each(|(x, y)| front.peaks[layout.tile(x, y)] = MAX_VALUE);
        self.fade(1.0);
        Ok(())
    }

    /// Writes its values to a layer, with 0 in walls. Fails if the sizes differ.
    pub fn copy_to(&self, layer: &mut Layer) -> Result<()> {
        layer.require_size(self.size())?;
        for y in 0..self.size().height() {
            let values = &self.front.values[self.layout.index(0, y)..];
            layer
                .row_mut(y)
                .iter_mut()
                .zip(values)
                .for_each(|(to, &value)| *to = if value > 0.0 { value } else { 0.0 });
        }
        Ok(())
    }

    /// Moves each cell towards the highest of its neighbours' values after decay. Nothing passes a wall
    /// or a blocked corner, and values under 10⁻¹⁹ become 0. Fails if an option is out of range.
    ///
    /// Each cell gets `value + growth × (best − value)`, where `best` is the highest of those. A step works only on
    /// the tiles of 64 × 4 cells that have or touch a value, and goes over threads beyond a million such cells. Since
    /// tiny values become 0, a fading layer ends and never slows down.
    pub fn step(&mut self, options: &SpreadOptions) -> Result<()> {
        check_range("the decay", options.decay, 0.0..=f32::MAX, "a finite number, 0 or more")?;
        check_range("the growth", options.growth, 0.0..=1.0, "from 0 to 1")?;
        let [straight, diagonal] = [1.0, std::f32::consts::SQRT_2].map(|cells| {
            let share = options.growth * libm::expf(-options.decay * (cells * self.cell_size));
            if share > TINY { share } else { 0.0 }
        });
        let _whole = cancel::hold();
        self.step_by(Shares { own: 1.0 - options.growth, straight, diagonal });
        Ok(())
    }

    pub(crate) fn step_by(&mut self, shares: Shares) {
        let Self { layout, walls, front, back, simd, at_seams, .. } = self;
        let is_large = front.peaks.len() > TILES_FOR_THREADS
            && parallel::thread_count() > 1
            && front.peaks.iter().filter(|&&peak| peak > 0.0).count() > TILES_FOR_THREADS;
        let bands = back.values[layout.stride..].chunks_exact_mut(layout.stride * TILE_HEIGHT);
        let bands = bands.zip(back.peaks.chunks_exact_mut(layout.across + 2).skip(1));
        let step = |number: usize, (values, peaks): (&mut [f32], &mut [f32])| {
            dispatch!(*simd, simd => step_band(simd, (*layout, front, walls), number, (values, peaks), shares));
        };
        if is_large {
            parallel::for_each_chunk(
                &mut Vec::from_iter(bands),
                1,
                || (),
                |(), number, band| {
                    step(number, (band[0].0, band[0].1));
                },
            );
        } else {
            bands.enumerate().for_each(|(number, band)| step(number, band));
        }
        for &(cell, around) in &*at_seams {
            let (x, y) = (cell.x as usize, cell.y as usize);
            let index = layout.index(x, y);
            let new =
                kernel::new_value(front.values[index], around.map(|at| front.values[at]), shares);
            let peak = &mut back.peaks[layout.tile(x, y)];
            (back.values[index], *peak) = (new, peak.max(new));
        }
        std::mem::swap(front, back);
    }

    /// Scales it so that the highest value is 1. Returns that value as it was, which is 0 if none is left.
    pub fn normalise(&mut self) -> f32 {
        // A peak is too high where a value was lowered, so the highest is measured until it is true.
        let most = loop {
            let claimed = self.front.peaks.iter().fold(0, |most, peak| peak.to_bits().max(most));
            let mut is_true = claimed == 0;
            self.each_tile(
                |value| value,
                |peak, measure| {
                    is_true = is_true || (peak.to_bits() == claimed && measure() == peak)
                },
            );
            if is_true {
                break f32::from_bits(claimed);
            }
        };
        if most > 0.0 && most != 1.0 {
            // Dividing is slower. This factor is a little high, so that the highest does reach 1.
            let factor = (1.0 / most).next_up();
            let scaled = |value: f32| if value * factor < 1.0 { value * factor } else { 1.0 };
            self.each_tile(scaled, |_, change| _ = change());
        }
        most
    }

    /// Multiplies every value by a number from 0 to 1.
    pub(crate) fn fade(&mut self, factor: f32) {
        self.each_tile(|value| value * factor, |_, change| _ = change());
    }

    /// Gives `visit` the peak of each tile that has values, and a function that changes them and returns
    /// their true peak.
    fn each_tile(
        &mut self,
        change: impl Fn(f32) -> f32,
        mut visit: impl FnMut(f32, &mut dyn FnMut() -> f32),
    ) {
        let Self { layout, front: Buffer { values, peaks }, simd, .. } = self;
        for y in (0..layout.down).map(|band| band * TILE_HEIGHT) {
            for x in (0..layout.across).map(|column| column * TILE_WIDTH) {
                let peak = &mut peaks[layout.tile(x, y)];
                if *peak > 0.0 {
                    visit(*peak, &mut || {
                        let tile = &mut values[layout.index(x, y)..];
                        *peak = dispatch!(*simd, _ => kernel::change(tile, layout.stride, &change));
                        *peak
                    });
                }
            }
        }
    }

    /// Sets some cells to 0.
    #[inline]
    pub(crate) fn clear(&mut self, run: Run) {
        let row = &mut self.front.values[self.layout.index(0, run.row())..];
        row[run.columns()].iter_mut().for_each(|value| *value = 0.0_f32.copysign(*value));
    }

    /// Each cell whose value is above 0, tile by tile.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (Cell, f32)> + '_ {
        let tiles = self.layout.corners(Rect::whole(self.size()));
        let tiles = tiles.filter(|&(x, y)| self.front.peaks[self.layout.tile(x, y)] > 0.0);
        let cells = tiles.flat_map(|(x, y)| {
            let first = Cell::new(x as i32, y as i32);
            Rect { first, last: first.offset(TILE_WIDTH as i32 - 1, TILE_HEIGHT as i32 - 1) }
                .cells()
        });
        cells.map(|cell| (cell, self.get(cell))).filter(|&(_, value)| value > 0.0)
    }
}
