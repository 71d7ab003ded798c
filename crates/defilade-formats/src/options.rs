//! How a level is to be read and baked.

use crate::{Roles, TileOptions};
use defilade_core::{
    Agent, AreaPlan, BakeOptions, DoorPlan, LinkPlan, Paint, Place, Sampling, Scene, Up,
};
use serde::Deserialize;

/// Options for [`read_level`](crate::read_level). What is not set is left to a project file, or else
/// takes the default of [`BakeOptions`]. Lists add to a project's.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// In an image, pixels at least this light are free, on a scale of 0 to 255 at any bit depth.
    /// Default 128.
    pub threshold: u8,
    /// Swaps free and blocked in an image or array, and high and low in a heightmap. Default false.
    pub invert: bool,
    /// Reads an image or an array as heights. Default false.
    pub heightmap: bool,
    /// The height of white, in metres, or the factor on an array's heights. It implies `heightmap`.
    /// Default `None`: 100 m, or a factor of 1.
    pub height_scale: Option<f32>,
    /// The width and height of a raw heightmap. Default `None`: it is square.
    pub raw_size: Option<[usize; 2]>,
    /// A raw heightmap has the high byte first. Default false.
    pub big_endian: bool,
    /// What counts as collision in a tile map, and which of its levels to read.
    pub tiles: TileOptions,
    /// The roles of a mesh file's objects.
    pub roles: Roles,
    /// The metres in a mesh file's unit (default 1), or in the side of a tile or a heightmap's sample
    /// (default: one cell).
    pub scale: Option<f32>,
    /// The axis that points up in a mesh file. Default y.
    pub up: Option<Up>,
    /// The side of a cell in metres. By default it is [0.2 for meshes](Scene::sizing), one tile or sample, and 1
    /// for a level that is a grid already, whose cells it does not change.
    pub cell_size: Option<f32>,
    /// Looks only at each cell's centre: [`Sampling::CentreRay`]. Default false.
    pub centre_ray: bool,
    /// The agent profile to take from a project file.
    pub profile: Option<String>,
    /// Changes to that profile, or to the default agent.
    pub agent: AgentOptions,
    /// As in [`BakeOptions`].
    pub bounds: Option<[[f64; 2]; 2]>,
    /// As in [`BakeOptions`].
    pub band: Option<[f64; 2]>,
    /// As in [`BakeOptions`].
    pub water_level: Option<f64>,
    /// As in [`BakeOptions`].
    pub seeders: Vec<Place>,
    /// As in [`BakeOptions`].
    pub start_points: Vec<Place>,
    /// As in [`BakeOptions`].
    pub paint: Vec<Paint>,
    /// As in [`BakeOptions`].
    pub areas: Vec<AreaPlan>,
    /// As in [`BakeOptions`].
    pub links: Vec<LinkPlan>,
    /// As in [`BakeOptions`].
    pub doors: Vec<DoorPlan>,
    /// Positions that will be asked about. Bare ground is not [cut off](Scene::sizing) round them.
    pub places: Vec<Place>,
}

impl ReadOptions {
    crate::with_methods::with_methods! {
        with_threshold(threshold: u8),
        with_invert(invert: bool),
        with_heightmap(heightmap: bool),
        with_height_scale(height_scale: Option<f32>),
        with_raw_size(raw_size: Option<[usize; 2]>),
        with_big_endian(big_endian: bool),
        with_tiles(tiles: TileOptions),
        with_roles(roles: Roles),
        with_scale(scale: Option<f32>),
        with_up(up: Option<Up>),
        with_cell_size(cell_size: Option<f32>),
        with_centre_ray(centre_ray: bool),
        with_profile(profile: Option<String>),
        with_agent(agent: AgentOptions),
        with_bounds(bounds: Option<[[f64; 2]; 2]>),
        with_band(band: Option<[f64; 2]>),
        with_water_level(water_level: Option<f64>),
        with_seeders(seeders: Vec<Place>),
        with_start_points(start_points: Vec<Place>),
        with_paint(paint: Vec<Paint>),
        with_areas(areas: Vec<AreaPlan>),
        with_links(links: Vec<LinkPlan>),
        with_doors(doors: Vec<DoorPlan>),
        with_places(places: Vec<Place>),
    }
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self {
            threshold: 128,
            invert: false,
            heightmap: false,
            height_scale: None,
            raw_size: None,
            big_endian: false,
            tiles: TileOptions::default(),
            roles: Roles::default(),
            scale: None,
            up: None,
            cell_size: None,
            centre_ray: false,
            profile: None,
            agent: AgentOptions::default(),
            bounds: None,
            band: None,
            water_level: None,
            seeders: Vec::new(),
            start_points: Vec::new(),
            paint: Vec::new(),
            areas: Vec::new(),
            links: Vec::new(),
            doors: Vec::new(),
            places: Vec::new(),
        }
    }
}

impl ReadOptions {
    pub(crate) fn wants_heights(&self) -> bool {
        self.heightmap || self.height_scale.is_some()
    }

    /// The side of a tile or sample, and of a cell. Either stands in for the other.
    pub(crate) fn sides(&self) -> (f32, f32) {
        let side = self.scale.or(self.cell_size).unwrap_or(1.0);
        (side, self.cell_size.unwrap_or(side))
    }

    /// The options to bake a scene with. Unless a cell size is given, the grid is [chosen](Scene::sizing), and a
    /// warning tells of a choice that is not the usual one.
    pub fn for_scene(&self, scene: &Scene, warnings: &mut Vec<String>) -> BakeOptions {
        let mut options = self.for_bake();
        // The bake reports what is wrong with a scene.
        let Some(Ok(sizing)) =
            self.cell_size.is_none().then(|| scene.sizing(&options, &self.places))
        else {
            return options;
        };
        if let Some([[left, top], [right, bottom]]) =
            sizing.bounds.filter(|_| self.bounds.is_none())
        {
            warnings.push(format!(
            "the level is bare ground outside {left},{top} to {right},{bottom}, which is left out; \
             --bounds chooses another part, and --cell-size alone keeps it all"
        ));
        }
        if sizing.cell_size > options.cell_size && !scene.objects.is_empty() {
            warnings.push(format!(
                "the level is large, so its cells are {} m and narrow doors may be shut; \
             --cell-size {} opens them, and --bounds crops the level",
                sizing.cell_size, options.cell_size
            ));
        }
        options.cell_size = sizing.cell_size;
        options.bounds = sizing.bounds;
        options
    }

    pub(crate) fn for_bake(&self) -> BakeOptions {
        let mut options = BakeOptions::default();
        options.cell_size = self.cell_size.unwrap_or(options.cell_size);
        options.agent = self.agent.over(options.agent);
        options.sampling = if self.centre_ray { Sampling::CentreRay } else { Sampling::WholeCell };
        (options.bounds, options.band, options.water_level) =
            (self.bounds, self.band, self.water_level);
        options.seeders.clone_from(&self.seeders);
        options.start_points.clone_from(&self.start_points);
        options.paint.clone_from(&self.paint);
        options.areas.clone_from(&self.areas);
        options.links.clone_from(&self.links);
        options.doors.clone_from(&self.doors);
        options
    }
}

/// The fields of an [`Agent`] that are to change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
#[allow(missing_docs, reason = "they are the fields of `Agent`")]
pub struct AgentOptions {
    pub height: Option<f32>,
    pub step: Option<f32>,
    pub slope: Option<f32>,
    pub wade: Option<f32>,
    pub draft: Option<f32>,
    #[serde(alias = "crouch_height")]
    pub crouch: Option<f32>,
    pub drop: Option<f32>,
    pub jump: Option<f32>,
}

impl AgentOptions {
    crate::with_methods::with_methods! {
        with_height(height: Option<f32>),
        with_step(step: Option<f32>),
        with_slope(slope: Option<f32>),
        with_wade(wade: Option<f32>),
        with_draft(draft: Option<f32>),
        with_crouch(crouch: Option<f32>),
        with_drop(drop: Option<f32>),
        with_jump(jump: Option<f32>),
    }
}

impl AgentOptions {
    fn over(self, mut agent: Agent) -> Agent {
        agent.height = self.height.unwrap_or(agent.height);
        agent.step = self.step.unwrap_or(agent.step);
        agent.slope = self.slope.unwrap_or(agent.slope);
        agent.wade = self.wade.unwrap_or(agent.wade);
        agent.draft = self.draft.or(agent.draft);
        agent.crouch = self.crouch.or(agent.crouch);
        agent.drop = self.drop.unwrap_or(agent.drop);
        agent.jump = self.jump.unwrap_or(agent.jump);
        agent
    }

    pub(crate) fn or(self, other: Self) -> Self {
        Self {
            height: self.height.or(other.height),
            step: self.step.or(other.step),
            slope: self.slope.or(other.slope),
            wade: self.wade.or(other.wade),
            draft: self.draft.or(other.draft),
            crouch: self.crouch.or(other.crouch),
            drop: self.drop.or(other.drop),
            jump: self.jump.or(other.jump),
        }
    }
}
