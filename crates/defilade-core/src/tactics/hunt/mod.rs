//! Seekers that share one occupancy layer: the likelihood of where their target is (Isla, 2006).

mod goals;
mod options;

pub use options::{HuntOptions, Pose, SeekerOrder, SeekerState};

use super::scratch::Scratch;
use crate::{
    Result, cancel,
    error::{check_not_negative, check_range, ensure},
    grid::{BitGrid, Cell, Layer, Storeys},
    influence::{Influence, Shares},
    memory,
    route::{RouteMap, Scanner},
    sight::{Sight, View},
};

/// In so many steps out of so many the layer also spreads along diagonals. That is nearly √2 - 1 of them,
/// which makes its front an octagon, as far out along a diagonal as along a row.
const DIAGONAL_STEPS: u8 = 5;
pub(super) const BEATS: u8 = 12;

/// The most cells that the layer spreads in one step, and the most steps in a tick.
const MAX_PACE: f32 = 0.8;
const MAX_STEPS: f32 = 256.0;

/// One or more seekers after one target. It takes a time step and gives each a state and a goal; moving
/// them is the game's part.
///
/// A clone goes on exactly as the original would. So does a hunt that is saved and loaded, with the
/// `serde` feature.
///
/// The occupancy starts at 1 on the hidden cells nearest to the last known position. In each tick it spreads, what
/// the seekers see is cleared, and it is scaled so that the highest value is 1. It spreads with no decay at about
/// `target_speed`, whatever the direction, the time step and the cell size, and takes no links. It flows back into
/// what was searched, so cells that were never seen come first.
///
/// A seeker goes to the most likely cell that is closest by the route, and keeps that goal until it is reached, seen,
/// or falls under 0.5. One that can reach no likely cell patrols. All patrol once no value is left, or after
/// `give_up` seconds.
///
/// A hunt takes 8 bytes a cell. A clone copies no search buffers, so its first search allocates.
///
/// ```
/// use defilade_core::*;
///
/// let terrain = Terrain::new(Size::new(60, 20)?);
/// let map = RouteMap::new(&terrain, &RouteOptions::default())?;
/// let sight = Sight::new(&terrain, &SightOptions::default())?;
/// let mut hunt = Hunt::new(&map, &HuntOptions::default())?;
///
/// let guard = [Pose::new(Cell::new(2, 10), 0.0)];
/// let orders = hunt.tick(&map, &sight, 0.1, &guard, Some(Cell::new(22, 10)))?;
/// assert_eq!(orders[0].state, SeekerState::Run);
/// let orders = hunt.tick(&map, &sight, 0.1, &guard, Some(Cell::new(23, 10)))?;
/// assert_eq!(orders[0].state, SeekerState::Seek);
/// # Ok::<(), defilade_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Hunt {
    pub(super) options: HuntOptions,
    pub(super) cell_size: f32,
    pub(super) occupancy: Influence,
    /// What has been seen since the target last was.
    pub(super) searched: BitGrid,
    pub(super) state: SeekerState,
    pub(super) last_known: Option<Cell>,
    pub(super) seconds_lost: f32,
    pub(super) beat: u8,
    pub(super) random: u64,
    pub(super) orders: Vec<SeekerOrder>,
    /// Those of the last tick. They are made afresh, and so are no part of the state.
    views: Vec<View>,
    scanner: Scratch<Scanner>,
}

impl Hunt {
    /// It starts with a patrol. Fails if an option is out of range.
    pub fn new(map: &RouteMap, options: &HuntOptions) -> Result<Self> {
        Self::on(map.free_cells(), map.storeys(), map.cell_size(), options)
    }

    pub(super) fn on(
        free: &BitGrid,
        storeys: &Storeys,
        cell_size: f32,
        options: &HuntOptions,
    ) -> Result<Self> {
        options.check()?;
        memory::require_for_cells("a hunt", free.size(), 9)?;
        Ok(Self {
            options: options.clone(),
            cell_size,
            occupancy: Influence::on(free, storeys, cell_size),
            searched: BitGrid::filled(free.size(), false),
            state: SeekerState::Patrol,
            last_known: None,
            seconds_lost: 0.0,
            beat: 0,
            random: options.seed,
            orders: Vec::new(),
            views: Vec::new(),
            scanner: Scratch::default(),
        })
    }

    /// Moves the hunt on by some seconds, and gives an order for each seeker. `target` is where the target
    /// really is, and counts only if a seeker sees that cell. It follows edits to the map by itself, and
    /// allocates nothing once warm.
    ///
    /// Fails, and changes nothing, if there is no seeker, one does not fit where it stands, the time is
    /// negative, or the map or the sight is of another level.
    pub fn tick(
        &mut self,
        map: &RouteMap,
        sight: &Sight,
        seconds: f32,
        seekers: &[Pose],
        target: Option<Cell>,
    ) -> Result<&[SeekerOrder]> {
        let whole = cancel::hold();
        check_not_negative("the time step", seconds)?;
        ensure(!seekers.is_empty(), "a hunt needs at least one seeker")?;
        ensure(sight.size() == map.size(), "the sight and the route map are of different levels")?;
        for &pose in seekers {
            let (eye, options) = self.options.look(pose)?;
            map.require_free("seek from", pose.cell)?;
            sight.check_view(eye, &options)?;
        }
        self.follow(map)?;
        self.views.resize_with(seekers.len(), View::new);
        for (&pose, view) in seekers.iter().zip(&mut self.views) {
            let (eye, options) = self.options.look(pose)?;
            sight.view(eye, &options, view)?;
        }
        if let Some(target) = target.filter(|&target| is_seen(&self.views, target)) {
            (self.state, self.last_known, self.seconds_lost) =
                (SeekerState::Run, Some(target), 0.0);
            self.occupancy.fade(0.0);
            self.orders.clear();
            self.orders
                .resize(seekers.len(), SeekerOrder { state: SeekerState::Run, goal: target });
            return Ok(&self.orders);
        }
        if self.state == SeekerState::Run {
            self.start_seeking(map, seconds)?;
        } else if self.state == SeekerState::Seek {
            self.seconds_lost += seconds;
            self.spread(seconds)?;
        }
        if self.state == SeekerState::Seek {
            for run in self.views.iter().flat_map(View::runs) {
                self.searched.insert_span(run.row(), run.columns());
            }
            // Normalising alone would keep the last trace alive for ever.
            if self.occupancy.normalise() == 0.0 || self.seconds_lost >= self.options.give_up {
                self.state = SeekerState::Patrol;
                self.occupancy.fade(0.0);
            }
        }
        // The belief is up to date, and a seeker that gets no goal now gets one in the next tick.
        drop(whole);
        self.choose_goals(map, seekers)?;
        Ok(&self.orders)
    }

    /// Adds evidence: the target made a noise, or was reported, within a walk of `radius` metres of a cell.
    /// `certainty`, from 0 to 1, is how much that outweighs what was believed. It restarts the search and
    /// its give-up time, unless the target is in view.
    ///
    /// Fails, and changes nothing, if the cell is outside, a number is out of range, or the map is of
    /// another level.
    pub fn hear(&mut self, map: &RouteMap, cell: Cell, radius: f32, certainty: f32) -> Result<()> {
        let _whole = cancel::hold();
        check_not_negative("the radius of a noise", radius)?;
        check_range("the certainty", certainty, 0.0..=1.0, "from 0 to 1")?;
        map.size().require(cell)?;
        self.follow(map)?;
        let Some(cell) = self
            .scanner
            .snap(map, cell)
            .filter(|_| self.state != SeekerState::Run && certainty > 0.0)
        else {
            return Ok(());
        };
        if self.state == SeekerState::Patrol {
            self.searched.clear();
        }
        self.occupancy.fade(1.0 - certainty);
        self.scanner.scan(map, &[cell], radius, |cell, _| {
            self.searched.set(cell, false);
            self.occupancy.set(cell, self.occupancy.get(cell) + certainty).is_err()
        })?;
        self.occupancy.normalise();
        (self.state, self.seconds_lost) = (SeekerState::Seek, 0.0);
        self.orders.clear();
        Ok(())
    }

    /// The orders that stand: those of the last tick, unless a noise came after it.
    pub fn orders(&self) -> &[SeekerOrder] {
        &self.orders
    }

    /// What the seekers are doing.
    pub fn state(&self) -> SeekerState {
        self.state
    }

    /// Where the target was last seen.
    pub fn last_known(&self) -> Option<Cell> {
        self.last_known
    }

    /// How likely the target is on a cell, from 0 to 1; or -1 if a seeker saw the cell in the last tick.
    pub fn occupancy(&self, cell: Cell) -> f32 {
        if is_seen(&self.views, cell) { -1.0 } else { self.occupancy.get(cell) }
    }

    /// [`Hunt::occupancy`] for every cell. Fails if the layer has another size.
    pub fn copy_occupancy_to(&self, layer: &mut Layer) -> Result<()> {
        self.occupancy.copy_to(layer)?;
        for run in self.views.iter().flat_map(View::runs) {
            layer.row_mut(run.row())[run.columns()].fill(-1.0);
        }
        Ok(())
    }

    fn follow(&mut self, map: &RouteMap) -> Result<()> {
        let fits = [map.size(), map.storeys().plan()].contains(&self.occupancy.size());
        ensure(
            fits && map.cell_size() == self.cell_size,
            "the hunt was made for a level of another size or cell size",
        )?;
        // A save has no storeys, and may have only the cells of storey 0.
        if self.occupancy.storeys() != map.storeys() {
            self.occupancy = self.occupancy.moved_onto(map.free_cells(), map.storeys());
            self.searched = BitGrid::from_fn(map.size(), |cell| self.searched.get(cell));
        }
        if let Some(edited) = map.free_cells().difference_bounds(self.occupancy.free_cells()) {
            self.occupancy.take_walls(map.free_cells(), edited);
        }
        Ok(())
    }

    /// The last known position is often still in view, so this takes the hidden cells nearest to it.
    fn start_seeking(&mut self, map: &RouteMap, seconds: f32) -> Result<()> {
        let Self { occupancy, views, scanner, .. } = self;
        self.state = SeekerState::Seek;
        self.searched.clear();
        let Some(from) = self.last_known.and_then(|cell| scanner.snap(map, cell)) else {
            return Ok(());
        };
        let Some((nearest, _)) = scanner.nearest(map, from, |cell| !is_seen(views, cell))? else {
            return Ok(());
        };
        let reach = nearest.max(self.options.target_speed * seconds) + 1.5 * self.cell_size;
        scanner.scan(map, &[from], reach, |cell, _| {
            !is_seen(views, cell) && occupancy.set(cell, 1.0).is_err()
        })
    }

    fn spread(&mut self, seconds: f32) -> Result<()> {
        let cells =
            (self.options.target_speed * seconds / self.cell_size).min(MAX_PACE * MAX_STEPS);
        let steps = (cells / MAX_PACE).ceil().max(1.0);
        // Rounded, so that a plateau of 1 stays exactly that and needs no scaling.
        let pace = (cells / steps * 65536.0).ceil() / 65536.0;
        for _ in 0..steps as u32 {
            self.beat = (self.beat + DIAGONAL_STEPS) % BEATS;
            let diagonal = if self.beat < DIAGONAL_STEPS { pace } else { 0.0 };
            self.occupancy.step_by(Shares { own: 1.0 - pace, straight: pace, diagonal });
            self.views.iter().flat_map(View::runs).for_each(|&run| self.occupancy.clear(run));
        }
        Ok(())
    }
}

#[inline]
fn is_seen(views: &[View], cell: Cell) -> bool {
    views.iter().any(|view| view.contains(cell))
}
