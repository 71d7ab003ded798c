//! The options of a bake, as the thresholds in metres that its stages compare with.

use super::{BakeOptions, Frame, Sampling, paint::Coat};
use crate::simd::InstructionSet;

/// Heights this near count as equal, so that a step of 0.4 m is one whatever rounding did to it.
pub(super) const HAIR: f32 = 1e-3;

/// Squared slopes get this margin, for the same reason: it is a seventh of a degree at 45°.
const SLOPE_MARGIN: f32 = 1.01;

/// It bounds the work on a cell, and how far an edit's effect goes.
pub(super) const MAX_STRIDE: usize = 16;

#[derive(Clone, Copy, Debug)]
pub(super) struct Rules {
    pub instructions: InstructionSet,
    pub has_seeders: bool,
    /// Whether paint forces any floor walkable.
    pub has_forced_floors: bool,
    pub sampling: Sampling,
    pub cell_size: f32,
    /// The least over a floor.
    pub headroom: f32,
    /// If the agent crouches for that, what it needs to stand.
    pub standing: Option<f32>,
    pub step: f32,
    /// The square of what the steepest slope gains over one cell.
    pub rise_squared: f32,
    /// The most that stairs gain between a cell's centre and its corner.
    pub climb: f32,
    /// Where only centres are known, each is taken to extend this far up and down, so that two join
    /// if they differ by no more than a step or the steepest slope.
    pub slack: f32,
    /// The cells over which the steepest slope gains more than a step does, whichever way it faces.
    pub stride: usize,
    pub band: [f32; 2],
    /// A walker's floors below this are too deep.
    pub wading_floor: f32,
    /// For a boat, the heights of its keel and of the water.
    pub hull: Option<[f32; 2]>,
}

impl Rules {
    pub(super) fn new(
        options: &BakeOptions,
        frame: &Frame,
        coat: &Coat,
        instructions: InstructionSet,
    ) -> Self {
        let agent = options.agent;
        let rise =
            options.cell_size * libm::tan(f64::from(agent.slope).to_radians()).min(1e6) as f32;
        let water = options.water_level.map_or(f32::NEG_INFINITY, |water| frame.metres(water));
        let [low, high] = options.band.unwrap_or([f64::NEG_INFINITY, f64::INFINITY]);
        let crouch = agent
            .crouch
            .filter(|_| agent.draft.is_none() && options.sampling == Sampling::WholeCell);
        let stride = std::f32::consts::SQRT_2 * agent.step / rise;
        Self {
            instructions,
            has_seeders: options.seeds().next().is_some(),
            has_forced_floors: coat.forces_any(),
            sampling: options.sampling,
            cell_size: options.cell_size,
            headroom: crouch.unwrap_or(agent.height) - HAIR,
            standing: crouch.map(|_| agent.height - HAIR),
            step: agent.step + HAIR,
            rise_squared: rise * rise * SLOPE_MARGIN + 1e-10,
            climb: agent.step + HAIR + rise * std::f32::consts::FRAC_1_SQRT_2,
            slack: (rise * SLOPE_MARGIN.sqrt() - agent.step).max(0.0) / 2.0,
            stride: (stride.ceil() as usize).clamp(1, MAX_STRIDE),
            band: [frame.metres(low) - HAIR, frame.metres(high) + HAIR],
            wading_floor: water - agent.wade - HAIR,
            hull: agent.draft.map(|draft| [water - draft + HAIR, water]),
        }
    }
}
