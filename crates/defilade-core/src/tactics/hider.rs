//! A unit that keeps out of sight, by exposure and cover.

use super::draw;
use super::scratch::Scratch;
use crate::{
    Result,
    error::{check_not_negative, check_range, ensure},
    grid::{Cell, Layer},
    memory,
    route::{RouteMap, Scanner},
    sight::{Cover, CoverOptions, Direction, Exposure, Eye, Sight, View, ViewOptions},
};

/// It takes the best of so many of the most secluded places, by their cover and by chance.
const SHORTLIST: usize = 16;

/// Options for [`Hider::new`]. Lengths are in metres.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HiderOptions {
    /// How far it runs for one hiding place. Default 40.
    pub range: f32,
    /// The height that must be out of sight. Default [`Eye::STANDING`].
    pub height: f32,
    /// How many seconds it keeps to a plan before it thinks again. Default 1.
    pub patience: f32,
    /// For its choice among good places. Default 0.
    pub seed: u64,
}

impl HiderOptions {
    crate::options::with_methods! {
        with_range(range: f32),
        with_height(height: f32),
        with_patience(patience: f32),
        with_seed(seed: u64),
    }
}

impl Default for HiderOptions {
    fn default() -> Self {
        Self { range: 40.0, height: Eye::STANDING, patience: 1.0, seed: 0 }
    }
}

/// What a hider is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HiderState {
    /// It is on its way to a hiding place or, with none in range, away from the threats.
    Flee,
    /// It stays where it is.
    Hide,
}

/// What a hider is to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HiderOrder {
    /// Whether it is there yet.
    pub state: HiderState,
    /// Where to be. There is a route to it.
    pub goal: Cell,
}

/// It runs to a place that no threat sees and that it reaches first: one with little exposure, with
/// cover, and far from them. It stays until a threat could see it there. It clones and saves as a
/// [`Hunt`](crate::Hunt) does.
#[derive(Clone, Debug)]
pub struct Hider {
    pub(super) options: HiderOptions,
    pub(super) goal: Option<Cell>,
    pub(super) seconds_to_think: f32,
    pub(super) random: u64,
    scanner: Scratch<Scanner>,
    view: View,
    /// Each cell in range, with the hider's cost and later its merit; and the threats' costs.
    places: Vec<(f32, Cell)>,
    threats: Vec<Cell>,
    threat_costs: Scratch<Option<Layer>>,
}

impl Hider {
    /// Fails if an option is out of range.
    pub fn new(options: &HiderOptions) -> Result<Self> {
        check_range(
            "the hider's range",
            options.range,
            1e-6..=f32::MAX / 4.0,
            "a finite number above 0",
        )?;
        check_not_negative("the hider's patience", options.patience)?;
        Eye::new(Cell::default(), options.height)?;
        Ok(Self {
            options: options.clone(),
            goal: None,
            seconds_to_think: 0.0,
            random: options.seed,
            scanner: Scratch::default(),
            view: View::new(),
            places: Vec::new(),
            threats: Vec::new(),
            threat_costs: Scratch::default(),
        })
    }

    /// Moves on by some seconds. `threats` are those that it knows of now; with none it keeps to its
    /// plan. Allocates nothing once warm.
    ///
    /// Fails, and changes nothing, if it does not fit on its cell, a threat is outside or inside a wall,
    /// the time is negative, or the sizes differ.
    pub fn tick(
        &mut self,
        map: &RouteMap,
        sight: &Sight,
        exposure: &Exposure,
        seconds: f32,
        cell: Cell,
        threats: &[Eye],
    ) -> Result<HiderOrder> {
        check_not_negative("the time step", seconds)?;
        let is_one_level = sight.size() == map.size() && exposure.counts().size() == map.size();
        ensure(is_one_level, "the route map, the sight and the exposure are of different levels")?;
        map.require_free("hide from", cell)?;
        threats.iter().try_for_each(|&threat| sight.check_view(threat, &ViewOptions::default()))?;
        self.seconds_to_think = (self.seconds_to_think - seconds).max(0.0);
        let mut goal =
            self.goal.filter(|&goal| self.scanner.connects(map, cell, goal)).unwrap_or(cell);
        let body = Eye::new(goal, self.options.height)?;
        if self.seconds_to_think == 0.0
            && threats.iter().any(|&threat| sight.is_in_line(threat, body))
        {
            goal = self.plan(map, sight, exposure, cell, threats)?;
            self.seconds_to_think = self.options.patience;
        }
        self.goal = Some(goal);
        Ok(HiderOrder {
            state: if goal == cell { HiderState::Hide } else { HiderState::Flee },
            goal,
        })
    }

    fn plan(
        &mut self,
        map: &RouteMap,
        sight: &Sight,
        exposure: &Exposure,
        from: Cell,
        threats: &[Eye],
    ) -> Result<Cell> {
        let range = self.options.range;
        let far = 2.0 * self.options.range;
        let Self { scanner, places, view, .. } = self;
        self.threat_costs.take_if(|costs| costs.size() != map.size());
        if self.threat_costs.is_none() {
            memory::require_for_cells("a hider", map.size(), size_of::<f32>())?;
        }
        let costs = self.threat_costs.get_or_insert_with(|| Layer::filled(map.size(), 0.0));
        places.clear();
        scanner.scan(map, &[from], range, |cell, cost| {
            places.push((cost, cell));
            costs[cell] = far;
            false
        })?;
        self.threats.clear();
        self.threats.extend(threats.iter().filter_map(|threat| scanner.snap(map, threat.cell())));
        if !self.threats.is_empty() {
            scanner.scan(map, &self.threats, far, |cell, cost| {
                costs[cell] = cost;
                false
            })?;
        }
        places.retain(|&(our_cost, cell)| our_cost <= costs[cell]);
        let away =
            places.iter().max_by(|a, b| costs[a.1].total_cmp(&costs[b.1]).then(b.1.cmp(&a.1)));
        let away = away.map_or(from, |&(_, cell)| cell);
        let looking = ViewOptions { target_height: self.options.height, ..ViewOptions::default() };
        for &threat in threats {
            sight.view(threat, &looking, view)?;
            places.retain(|&(_, cell)| !view.contains(cell));
        }
        for (merit, cell) in places.iter_mut() {
            *merit = costs[*cell] / (exposure.counts()[*cell] as f32 + 1.0);
        }
        let count = SHORTLIST.min(places.len());
        let best_first = |a: &(f32, Cell), b: &(f32, Cell)| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1));
        if count < places.len() {
            places.select_nth_unstable_by(count, best_first);
        }
        places[..count].sort_unstable_by(best_first);
        let mut best = (0.0, away);
        for &(merit, cell) in &places[..count] {
            let ring = sight.cover(cell, &CoverOptions::default())?;
            let sides = Direction::ALL.iter().filter(|&&way| ring.towards(way) > Cover::None);
            let chance = 1.0 + (draw(&mut self.random) >> 48) as f32 / 65536.0;
            let merit = merit * (8 + sides.count()) as f32 * chance;
            best = if merit > best.0 { (merit, cell) } else { best };
        }
        Ok(best.1)
    }
}
