//! The flags that say how a level is read and baked.

use super::{
    CommonFlags,
    filter::parse_price,
    point::{Point, numbers, parse_point},
};
use crate::output::warn;
use anyhow::{Result, anyhow};
use clap::{Args, ValueEnum};
use defilade::{Brush, DoorState, Paint, Role, Up};
use defilade_formats::{ReadOptions, read_mask};
use std::path::{Path, PathBuf};

#[derive(Args, Clone)]
#[command(allow_negative_numbers = true)]
pub struct LevelFlags {
    /// Meshes (.obj, .gltf, .glb), a tile map (.tmx, .tmj, .world, .ldtk), an image or heightmap (.png, .pgm,
    /// .bmp, .raw, .r16, .r32, .tif, .exr), a grid (.txt, .map, .npy, .npz, .csv), a project (.toml), a baked file (.dfl)
    /// or a Battlefield 1942 search map
    pub level: PathBuf,
    /// Points are in the level's own coordinates: X,Y, or in 3D X,Z or X,Y,Z
    #[arg(long, help_heading = "Level")]
    pub world: bool,
    /// Metres in a mesh's unit [default: 1], or in a tile or a heightmap's sample [default: one cell]
    #[arg(long, value_name = "S", help_heading = "Level")]
    scale: Option<f32>,
    /// The level of an LDtk project (or `all`), or the scene of a glTF file
    #[arg(long = "level", value_name = "NAME", help_heading = "Level")]
    level_name: Option<String>,
    #[command(flatten)]
    images: ImageFlags,
    #[command(flatten)]
    meshes: MeshFlags,
    /// The layer, property or value that means collision; give the flag once for each
    #[arg(long, value_name = "NAME", help_heading = "Tile maps")]
    collision: Vec<String>,
    #[command(flatten)]
    bake: BakeFlags,
    /// The points that the command asks about.
    #[arg(skip)]
    pub asked: Vec<Point>,
}

#[derive(Args, Clone)]
struct ImageFlags {
    /// Pixels at least this light are free, from 0 to 255 at any bit depth [default: 128]
    #[arg(long, value_name = "GREY", help_heading = IMAGES)]
    threshold: Option<u8>,
    /// Dark or 0 is free, and the rest is blocked; in a heightmap, dark is high
    #[arg(long, help_heading = IMAGES)]
    invert: bool,
    /// The image or array is the height of the ground
    #[arg(long, conflicts_with = "threshold", help_heading = IMAGES)]
    heightmap: bool,
    /// The height of white in a heightmap [default: 100], or the factor on an array's heights
    #[arg(long, value_name = "M", conflicts_with = "threshold", help_heading = IMAGES)]
    height_scale: Option<f32>,
    /// The samples of a raw heightmap that is not square
    #[arg(long, value_name = "WIDTH,HEIGHT", value_parser = parse_size, help_heading = IMAGES)]
    raw_size: Option<[usize; 2]>,
    /// A raw heightmap has the high byte first
    #[arg(long, help_heading = IMAGES)]
    big_endian: bool,
}

const IMAGES: &str = "Images, heightmaps and arrays";
const MESHES: &str = "Meshes";
const BAKING: &str = "Baking";

#[derive(Clone, Copy, ValueEnum)]
enum RoleName {
    WalkOn,
    WalkThrough,
    Obstacle,
}

#[derive(Clone, Copy, ValueEnum)]
enum UpName {
    Y,
    Z,
}

#[derive(Args, Clone)]
struct MeshFlags {
    /// Objects that block movement, by name, material or glTF extra (KEY=VALUE); each can repeat
    #[arg(long, value_name = "GLOB", help_heading = MESHES)]
    obstacle: Vec<String>,
    /// Objects that do not affect movement
    #[arg(long, value_name = "GLOB", help_heading = MESHES)]
    walk_through: Vec<String>,
    /// Objects that can be stood on
    #[arg(long, value_name = "GLOB", help_heading = MESHES)]
    walk_on: Vec<String>,
    /// The role of the other objects [default: walk-on]
    #[arg(long, value_name = "ROLE", ignore_case = true, help_heading = MESHES)]
    default_role: Option<RoleName>,
    /// Objects that do not block sight; walk-through ones do not by default
    #[arg(long, value_name = "GLOB", help_heading = MESHES)]
    see_through: Vec<String>,
    /// Objects that do, such as bushes
    #[arg(long, value_name = "GLOB", help_heading = MESHES)]
    blocks_sight: Vec<String>,
    /// What a metre on or in these objects costs, where plain ground costs 1; each is an area
    #[arg(long, value_name = "GLOB=FACTOR", value_parser = parse_price, help_heading = MESHES)]
    cost: Vec<(String, f32)>,
    /// Objects that are doors, and start open
    #[arg(long, value_name = "GLOB", help_heading = MESHES)]
    door: Vec<String>,
    /// Doors that start shut
    #[arg(long, value_name = "GLOB", help_heading = MESHES)]
    shut_door: Vec<String>,
    /// Doors that start locked
    #[arg(long, value_name = "GLOB", help_heading = MESHES)]
    locked_door: Vec<String>,
    /// The axis that points up [default: y]
    #[arg(long, value_name = "AXIS", ignore_case = true, help_heading = MESHES)]
    up: Option<UpName>,
}

#[derive(Args, Clone)]
struct BakeFlags {
    /// Block what cannot be reached from here; give the flag once for each
    #[arg(long, value_name = "X,Y", value_parser = parse_point, allow_hyphen_values = true, help_heading = BAKING)]
    seeder: Vec<Point>,
    /// A seeder that is also a start point
    #[arg(long, value_name = "X,Y", value_parser = parse_point, allow_hyphen_values = true, help_heading = BAKING)]
    start: Vec<Point>,
    /// Block the cells under an image's dark pixels; it is stretched over the grid
    #[arg(long, value_name = "MASK", help_heading = BAKING)]
    paint: Vec<PathBuf>,
    /// Force them walkable instead
    #[arg(long, value_name = "MASK", help_heading = BAKING)]
    paint_walkable: Vec<PathBuf>,
    /// One of a project's agent profiles
    #[arg(long, value_name = "NAME", help_heading = BAKING)]
    agent: Option<String>,
    /// The headroom that the agent needs [default: 2]
    #[arg(long, value_name = "M", help_heading = BAKING)]
    agent_height: Option<f32>,
    /// The headroom that it needs when it crouches; routes then take low passages
    #[arg(long, value_name = "M", help_heading = BAKING)]
    crouch_height: Option<f32>,
    /// Find links down from ledges of up to this height
    #[arg(long, value_name = "M", help_heading = BAKING)]
    drop: Option<f32>,
    /// Find links over gaps of up to this width
    #[arg(long, value_name = "M", help_heading = BAKING)]
    jump: Option<f32>,
    /// The highest step that it takes [default: 0.4]
    #[arg(long, value_name = "M", help_heading = BAKING)]
    step_height: Option<f32>,
    /// The steepest slope that it climbs [default: 45]
    #[arg(long, value_name = "DEG", help_heading = BAKING)]
    max_slope: Option<f32>,
    /// The height of the water, in the level's units
    #[arg(long, value_name = "HEIGHT", help_heading = BAKING)]
    water_level: Option<f64>,
    /// The deepest water that the agent walks through [default: 1]
    #[arg(long, value_name = "M", help_heading = BAKING)]
    wade: Option<f32>,
    /// Bake for a boat, which needs water this deep
    #[arg(long, value_name = "M", conflicts_with = "wade", help_heading = BAKING)]
    draft: Option<f32>,
    /// Only floors between these heights count, in the level's units
    #[arg(long, value_name = "LOW,HIGH", value_parser = parse_band, allow_hyphen_values = true, help_heading = BAKING)]
    band: Option<[f64; 2]>,
    /// Bake only between two corners, in the level's own coordinates
    #[arg(long, value_name = "X,Z:X,Z", value_parser = parse_bounds, allow_hyphen_values = true, help_heading = BAKING)]
    bounds: Option<[[f64; 2]; 2]>,
    /// Look only at each cell's centre, and stop at the first surface from above
    #[arg(long, alias = "center-ray", help_heading = BAKING)]
    centre_ray: bool,
}

impl LevelFlags {
    pub fn options(&self, common: &CommonFlags) -> Result<ReadOptions> {
        let mut options = ReadOptions::default();
        (options.scale, options.cell_size) = (self.scale, common.cell_size);
        options.tiles.collision.clone_from(&self.collision);
        options.tiles.level.clone_from(&self.level_name);
        self.images.apply(&mut options);
        self.meshes.apply(&mut options);
        self.bake.apply(&mut options, self.world)?;
        if self.world {
            options.places =
                self.asked.iter().map(|point| point.place(true)).collect::<Result<_>>()?;
        }
        Ok(options)
    }

    /// A seeder that fails on a level with its own coordinates was often meant to be in those.
    pub fn explain(&self, error: anyhow::Error) -> anyhow::Error {
        let message = error.to_string();
        let points = self.bake.seeder.iter().chain(&self.bake.start);
        let mut cells = points.filter_map(|point| point.place(false).ok());
        match !self.world && cells.any(|cell| message.contains(&format!(" at {cell} is "))) {
            true => anyhow!(
                "{message}\nnote: this is a cell; --world takes the level's own coordinates"
            ),
            false => error,
        }
    }

    /// The same, with more points that must stay on the grid, and whose floors join the play area.
    pub fn asking<'a>(&self, points: impl IntoIterator<Item = &'a Point>) -> Self {
        let mut flags = self.clone();
        flags.asked.extend(points);
        flags
    }

    /// The same flags for another level.
    pub fn of(&self, level: &Path) -> Self {
        Self { level: level.to_owned(), ..self.clone() }
    }

    pub fn masks(&self) -> Vec<(&Path, Brush)> {
        self.bake.masks().collect()
    }
}

impl ImageFlags {
    fn apply(&self, options: &mut ReadOptions) {
        options.threshold = self.threshold.unwrap_or(options.threshold);
        (options.invert, options.heightmap) = (self.invert, self.heightmap);
        options.height_scale = self.height_scale;
        (options.raw_size, options.big_endian) = (self.raw_size, self.big_endian);
    }
}

impl MeshFlags {
    fn apply(&self, options: &mut ReadOptions) {
        let roles = &mut options.roles;
        roles.obstacle.clone_from(&self.obstacle);
        roles.walk_through.clone_from(&self.walk_through);
        roles.walk_on.clone_from(&self.walk_on);
        roles.see_through.clone_from(&self.see_through);
        roles.blocks_sight.clone_from(&self.blocks_sight);
        roles.costs.clone_from(&self.cost);
        let doors =
            [&self.door, &self.shut_door, &self.locked_door].into_iter().zip(DoorState::ALL);
        roles.doors = doors
            .flat_map(|(texts, &state)| texts.iter().map(move |text| (text.clone(), state)))
            .collect();
        roles.default = self.default_role.map(|name| match name {
            RoleName::WalkOn => Role::WalkOn,
            RoleName::WalkThrough => Role::WalkThrough,
            RoleName::Obstacle => Role::Obstacle,
        });
        options.up = self.up.map(|name| match name {
            UpName::Y => Up::Y,
            UpName::Z => Up::Z,
        });
    }
}

impl BakeFlags {
    fn masks(&self) -> impl Iterator<Item = (&Path, Brush)> {
        let blocking = self.paint.iter().map(|path| (path.as_path(), Brush::Block));
        blocking.chain(self.paint_walkable.iter().map(|path| (path.as_path(), Brush::Walkable)))
    }

    fn apply(&self, options: &mut ReadOptions, is_world: bool) -> Result<()> {
        let places = |points: &[Point]| {
            points.iter().map(|point| point.place(is_world)).collect::<Result<_>>()
        };
        (options.seeders, options.start_points) = (places(&self.seeder)?, places(&self.start)?);
        for (path, brush) in self.masks() {
            let pixels = read_mask(path)?;
            if pixels.count() == 0 {
                warn(format_args!(
                    "{}: this mask paints nothing; paint in a dark colour",
                    path.display()
                ));
            }
            options.paint.push(Paint::mask(pixels, None).with_brush(brush));
        }
        options.profile.clone_from(&self.agent);
        let agent = &mut options.agent;
        (agent.height, agent.step, agent.slope) =
            (self.agent_height, self.step_height, self.max_slope);
        (agent.wade, agent.draft) = (self.wade, self.draft);
        agent.crouch = self.crouch_height;
        agent.drop = self.drop;
        agent.jump = self.jump;
        (options.water_level, options.band, options.bounds) =
            (self.water_level, self.band, self.bounds);
        options.centre_ray = self.centre_ray;
        Ok(())
    }
}

fn pair(text: &str) -> Option<[f64; 2]> {
    numbers(text)?.try_into().ok()
}

fn parse_size(text: &str) -> Result<[usize; 2], &'static str> {
    let size = text
        .split_once([',', 'x'])
        .and_then(|(a, b)| Some([a.trim().parse().ok()?, b.trim().parse().ok()?]));
    size.ok_or("give two whole numbers, such as 513,257")
}

fn parse_band(text: &str) -> Result<[f64; 2], &'static str> {
    pair(text).ok_or("give two heights, such as -1,3")
}

fn parse_bounds(text: &str) -> Result<[[f64; 2]; 2], &'static str> {
    let corners = text.split_once(':').and_then(|(a, b)| Some([pair(a)?, pair(b)?]));
    corners.ok_or("give two corners, such as -50,-50:50,50")
}
