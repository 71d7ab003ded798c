//! The layers of sight and cover.

use super::{
    observers::ObserverFlags,
    target::{Facts, Target},
};
use crate::{
    job::Job,
    json,
    picture::{Colour, palette},
};
use anyhow::{Context, Result, ensure};
use defilade::{
    BitGrid, Cell, Cover, CoverOptions, CoverRing, Direction, ExposureMode, Eye, Layer, Sight,
    Space, View, ViewOptions, Vision,
};
use serde_json::{Value, json};

/// One request for a layer of sight.
pub struct SightLayers<'a> {
    job: &'a Job,
    flags: &'a ObserverFlags,
    target: &'a Target<'a>,
    sight: &'a Sight,
    observers: Vec<Eye>,
}

impl<'a> SightLayers<'a> {
    pub fn new(job: &'a Job, flags: &'a ObserverFlags, target: &'a Target) -> Result<Self> {
        let cells = job.locator.cells(&job.world, &flags.from)?;
        let observers = cells
            .iter()
            .map(|&cell| job.locator.eye(&job.world, cell, job.options().exposure.eye_height));
        let observers = observers.collect::<Result<_, _>>()?;
        Ok(Self { job, flags, target, sight: job.world.sight()?, observers })
    }

    pub fn view(&self) -> Result<Facts> {
        self.write_mask(self.vision()?.seen(), palette::SEEN)
    }

    pub fn view_count(&self) -> Result<Facts> {
        let vision = self.vision()?;
        let most = self.observers.len() as f32;
        let seen =
            |count| palette::blend(palette::HIDDEN, palette::SEEN, 0.3 + 0.7 * count as f32 / most);
        self.target.write(vision.counts(), |cell, count| {
            self.on_map(cell, (count > 0).then(|| seen(count)))
        })
    }

    pub fn peek(&self) -> Result<Facts> {
        let mut layer = Layer::filled(self.sight.size(), 0.0);
        self.each_view(|view| self.sight.peek_into(view, &mut layer))?;
        let colour = |value| {
            (value > 0.0).then_some(if value < 1.0 { palette::PEEK } else { palette::SEEN })
        };
        self.target.write(&layer, |cell, value| self.on_map(cell, colour(value)))
    }

    /// The ground that some observer has in its range and cone, and none sees.
    pub fn defilade(&self) -> Result<Facts> {
        let size = self.sight.size();
        let mut vision = Vision::new(self.sight.size());
        let mut hidden = BitGrid::filled(size, false);
        self.each_view(|view| {
            self.sight.defilade(view)?.cells().for_each(|cell| hidden.set(cell, true));
            vision.add(view)
        })?;
        vision.seen().cells().for_each(|cell| hidden.set(cell, false));
        self.target.write(&hidden.to_layer(), |cell, is_hidden| {
            let seen = vision.seen().get(cell).then_some(palette::SEEN);
            self.on_map(cell, if is_hidden == 1 { Some(palette::DEFILADE) } else { seen })
        })
    }

    pub fn exposure(&self, mode: Option<ExposureMode>) -> Result<Facts> {
        let is_walkable = |cell| self.job.world.terrain().is_free(Space::Move, cell);
        if self.observers.is_empty() {
            let mut options = self.job.options().clone();
            options.exposure.mode = mode.unwrap_or_default();
            let mut world = self.job.world.clone();
            world.set_options(&options)?;
            let exposure = world.exposure()?;
            let ramp = palette::ramp((0.0, exposure.counts().min_max().1 as f32));
            let mut facts = self.target.write(exposure.counts(), |cell, count| {
                self.on_map(cell, is_walkable(cell).then(|| ramp(count as f32)))
            })?;
            facts.insert("exposure".to_owned(), json::exposure(exposure));
            return Ok(facts);
        }
        let weights = self.flags.weights.iter().copied().chain(std::iter::repeat(1.0));
        let watchers = Vec::from_iter(self.observers.iter().copied().zip(weights));
        let sums = self
            .job
            .stopwatch
            .stage("exposure", |_| self.sight.exposure_to(&watchers, &self.job.options().exposure));
        let sums = sums.context("cannot count these watchers")?;
        let ramp = palette::ramp((0.0, sums.min_max().1));
        self.target
            .write(&sums, |cell, sum| self.on_map(cell, is_walkable(cell).then(|| ramp(sum))))
    }

    pub fn cover(&self) -> Result<Facts> {
        let cover = if !self.observers.is_empty() {
            let cover = self
                .job
                .stopwatch
                .stage("cover", |_| self.sight.cover_layer_against(&self.observers));
            cover.context("cannot place a threat")?
        } else if let Some(degrees) = self.flags.facing {
            ensure!(
                degrees % 45.0 == 0.0,
                "the facing is {degrees}, but for cover it must be a multiple of 45"
            );
            let direction = Direction::ALL[degrees.rem_euclid(360.0) as usize / 45];
            self.rings()?.map(|ring| ring.towards(direction))
        } else {
            self.rings()?.map(CoverRing::best)
        };
        self.write_cover(&cover)
    }

    pub fn cover_directions(&self) -> Result<Facts> {
        let rings = self.rings()?;
        self.target.write(&rings.map(|ring| u32::from(ring.to_bits())), |cell, _| {
            self.on_map(cell, palette::cover(rings[cell].best()))
        })
    }

    pub fn cover_spots(&self) -> Result<Facts> {
        let spots =
            self.job.stopwatch.stage("cover", |_| self.sight.cover_spots(&self.cover_options()))?;
        let mut best = Layer::filled(self.sight.size(), Cover::None);
        spots.iter().for_each(|spot| best[spot.cell] = spot.cover.max(best[spot.cell]));
        let mut facts = self.write_cover(&best)?;
        let world = crate::json::World::new(self.job.level());
        let entries = spots.iter().map(|spot| {
            json!({
                "cell": json::cell(self.job.world.storeys(), spot.cell), "world": world.at(spot.cell),
                "facing": spot.facing.name(), "cover": spot.cover.name(),
                "lean_left": spot.lean_left, "lean_right": spot.lean_right,
            })
        });
        facts.insert("spots".to_owned(), Value::from_iter(entries));
        Ok(facts)
    }

    /// Only the views are timed, and not what is made of them.
    fn each_view(&self, mut take: impl FnMut(&View) -> defilade::Result<()>) -> Result<()> {
        let mut options = ViewOptions::default();
        let mut view = View::new();
        options.range = self.job.options().exposure.range;
        options.facing = self.flags.facing.unwrap_or(options.facing);
        options.cone = self.flags.cone.unwrap_or(options.cone);
        options.target_height = self.job.options().exposure.target_height;
        options.lit_walls = self.flags.lit_walls;
        for &observer in &self.observers {
            let seen = self
                .job
                .stopwatch
                .stage("view", |_| self.sight.view(observer, &options, &mut view));
            seen.with_context(|| {
                format!("cannot look from {}", self.job.world.storeys().name(observer.cell()))
            })?;
            take(&view)?;
        }
        Ok(())
    }

    fn vision(&self) -> Result<Vision> {
        let mut vision = Vision::new(self.sight.size());
        self.each_view(|view| vision.add(view))?;
        Ok(vision)
    }

    fn cover_options(&self) -> CoverOptions {
        let mut options = CoverOptions::default();
        options.reach = self.flags.reach.unwrap_or(options.reach);
        options.spot_spacing = self.flags.spot_spacing.unwrap_or(options.spot_spacing);
        options
    }

    fn rings(&self) -> Result<Layer<CoverRing>> {
        Ok(self.job.stopwatch.stage("cover", |_| self.sight.cover_layer(&self.cover_options()))?)
    }

    fn write_mask(&self, cells: &BitGrid, colour: Colour) -> Result<Facts> {
        self.target.write(&cells.to_layer(), |cell, value| {
            self.on_map(cell, (value == 1).then_some(colour))
        })
    }

    fn write_cover(&self, cover: &Layer<Cover>) -> Result<Facts> {
        self.target.write(&cover.map(|cover| cover as u8), |cell, _| {
            self.on_map(cell, palette::cover(cover[cell]))
        })
    }

    /// A layer's colour over the terrain, with the observers marked.
    fn on_map(&self, cell: Cell, colour: Option<Colour>) -> Colour {
        match self.observers.iter().any(|observer| observer.cell() == cell) {
            true => palette::OBSERVER,
            false => palette::over_terrain(self.job.world.terrain(), cell, colour),
        }
    }
}
