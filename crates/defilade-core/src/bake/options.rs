//! What a bake is asked for.

use super::{AreaPlan, DoorPlan, LinkPlan, Paint, Place};
use crate::{
    Result,
    error::{check_not_negative, check_range, ensure},
    terrain::check_cell_size,
};

/// The body that a level is baked for. Its width is not part of the bake: routes take a
/// [`Unit`](crate::Unit) of any size on the same grid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Agent {
    /// The headroom that it needs, in metres. Default 2.
    pub height: f32,
    /// The highest step that it takes, in metres. Default 0.4.
    pub step: f32,
    /// The steepest slope that it climbs, in degrees. Default 45.
    pub slope: f32,
    /// The deepest water that it walks through, in metres. Default 1.
    pub wade: f32,
    /// Makes it a boat, which moves only on water at least this many metres deep. Default `None`.
    pub draft: Option<f32>,
    /// The headroom that it needs when it crouches, in metres. Floors with only that much become
    /// [low passages](crate::Terrain::low_cells). Default `None`.
    pub crouch: Option<f32>,
    /// The furthest that it drops from a ledge, in metres. The bake finds those [links](crate::Terrain::links). Default 0.
    pub drop: f32,
    /// The widest gap that it jumps, in metres. It lands no higher than a step, and no lower than a drop. Default 0.
    pub jump: f32,
}

impl Agent {
    crate::options::with_methods! {
        with_height(height: f32),
        with_step(step: f32),
        with_slope(slope: f32),
        with_wade(wade: f32),
        with_draft(draft: Option<f32>),
        with_crouch(crouch: Option<f32>),
        with_drop(drop: f32),
        with_jump(jump: f32),
    }
}

impl Default for Agent {
    fn default() -> Self {
        Self {
            height: 2.0,
            step: 0.4,
            slope: 45.0,
            wade: 1.0,
            draft: None,
            crouch: None,
            drop: 0.0,
            jump: 0.0,
        }
    }
}

/// How much of a cell is looked at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sampling {
    /// All of it, at every height: thin walls block, and what is overhead does not.
    #[default]
    WholeCell,
    /// One ray through its centre, down to the first walk-on face.
    CentreRay,
}

/// Options for a bake. A level that is a grid already takes only seeders, start points, paint, areas, links and doors.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BakeOptions {
    /// The side of a cell in metres. Halving it takes four times the memory. Default 0.2, on which a
    /// disc passes every opening that is 0.4 m wider than itself, and at least 0.8 m.
    pub cell_size: f32,
    /// Who is to walk here.
    pub agent: Agent,
    /// Default the whole cell.
    pub sampling: Sampling,
    /// Two opposite corners of the part to bake, as positions. Default `None`: all that is walk-on.
    pub bounds: Option<[[f64; 2]; 2]>,
    /// Only floors between these heights count, in the level's units. Default `None`.
    pub band: Option<[f64; 2]>,
    /// The height of the water, in the level's units. Default `None`.
    pub water_level: Option<f64>,
    /// What cannot be reached from one of these is blocked. With none, nothing is.
    pub seeders: Vec<Place>,
    /// Seeders that also become the terrain's start points.
    pub start_points: Vec<Place>,
    /// Later paint covers earlier paint.
    pub paint: Vec<Paint>,
    /// A later one covers an earlier one, and those of objects.
    pub areas: Vec<AreaPlan>,
    /// Ladders, lifts and teleports. What they lead to is within reach.
    pub links: Vec<LinkPlan>,
    /// Their ids follow those of the objects that are doors.
    pub doors: Vec<DoorPlan>,
}

impl BakeOptions {
    crate::options::with_methods! {
        with_cell_size(cell_size: f32),
        with_agent(agent: Agent),
        with_sampling(sampling: Sampling),
        with_bounds(bounds: Option<[[f64; 2]; 2]>),
        with_band(band: Option<[f64; 2]>),
        with_water_level(water_level: Option<f64>),
        with_seeders(seeders: Vec<Place>),
        with_start_points(start_points: Vec<Place>),
        with_paint(paint: Vec<Paint>),
        with_areas(areas: Vec<AreaPlan>),
        with_links(links: Vec<LinkPlan>),
        with_doors(doors: Vec<DoorPlan>),
    }
}

impl Default for BakeOptions {
    fn default() -> Self {
        Self {
            cell_size: 0.2,
            agent: Agent::default(),
            sampling: Sampling::default(),
            bounds: None,
            band: None,
            water_level: None,
            seeders: Vec::new(),
            start_points: Vec::new(),
            paint: Vec::new(),
            areas: Vec::new(),
            links: Vec::new(),
            doors: Vec::new(),
        }
    }
}

impl BakeOptions {
    pub(super) fn check(&self) -> Result<()> {
        let Agent { height, step, slope, wade, draft, crouch, drop, jump } = self.agent;
        check_cell_size(self.cell_size)?;
        check_range("the agent's height", height, 0.01..=1e4, "from 0.01 to 10000 metres")?;
        check_range(
            "the step height",
            step,
            0.0..height,
            "0 or more, and less than the agent's height",
        )?;
        if let Some(crouch) = crouch {
            let allowed = "more than the step height, and less than the agent's height";
            check_range("the crouching height", crouch, step.next_up()..height, allowed)?;
        }
        check_range("the drop", drop, 0.0..=100.0, "from 0 to 100 metres")?;
        check_range("the jump", jump, 0.0..=20.0, "from 0 to 20 metres")?;
        check_range("the slope", slope, 0.0..=90.0, "from 0 to 90 degrees")?;
        check_not_negative("the wading depth", wade)?;
        check_not_negative("the draft", draft.unwrap_or(0.0))?;
        let level = self.water_level.unwrap_or(0.0) as f32;
        check_range("the water level", level, f32::MIN..=f32::MAX, "finite")?;
        ensure(
            draft.is_none() || self.water_level.is_some(),
            "a boat needs water; give a water level",
        )?;
        let has_area = |[a, b]: [[f64; 2]; 2]| (0..2).all(|axis| (a[axis] - b[axis]).is_normal());
        ensure(
            self.bounds.is_none_or(has_area),
            "the bounds have no area; give two opposite corners",
        )?;
        ensure(
            self.band.is_none_or(|[low, high]| low <= high),
            "the band is empty; give its lower height first",
        )
    }

    /// Whether they have any area, link or door.
    pub fn has_markup(&self) -> bool {
        !(self.areas.is_empty() && self.links.is_empty() && self.doors.is_empty())
    }

    /// Each seeder and start point, with the word for it.
    pub(super) fn seeds(&self) -> impl Iterator<Item = (&'static str, Place)> + '_ {
        let seeders = self.seeders.iter().map(|&place| ("seeder", place));
        seeders.chain(self.start_points.iter().map(|&place| ("start point", place)))
    }
}
