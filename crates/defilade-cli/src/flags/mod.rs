//! The flags that several commands share, and the options that they stand for.

mod filter;
mod level;
mod links;
mod point;
mod routes;
mod sight;

pub use filter::{FilterFlags, usual_filter, without_links};
pub use level::LevelFlags;
pub use links::{LinkFlags, Way};
pub use point::{Locator, Point, numbers, parse_point};
pub use routes::{CostFlags, RouteFlags, UnitFlags, with_snap_hint};
pub use sight::{SightFlags, set_heights};

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum, value_parser};
use defilade::{AnalysisOptions, PartitionMethod, PartitionOptions, Space, World};

#[derive(Args)]
#[command(next_help_heading = "General")]
pub struct CommonFlags {
    /// Print one JSON document on standard output, and nothing else
    #[arg(long, global = true)]
    pub json: bool,
    /// Threads to use; the results are the same on any number [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// The side of a cell in metres [default: 0.2 for meshes; else 1, or what the file says]
    #[arg(long, global = true, value_name = "M", allow_negative_numbers = true)]
    pub cell_size: Option<f32>,
    /// Run each stage N times and report its best time
    #[arg(long, global = true, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    pub repeat: u32,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum SpaceName {
    /// Where a unit can walk
    Move,
    /// What a unit can see through, at its eye height
    Sight,
}

#[derive(Clone, Copy, ValueEnum)]
enum Preset {
    /// Game levels in general
    Default,
    /// Rooms behind doors, with furniture
    Indoor,
    /// Strategy maps: bases, ramps and wide passes
    Rts,
}

#[derive(Clone, Copy, ValueEnum)]
enum Method {
    /// Looks past clutter, and gives each opening its own choke
    Refined,
    /// The textbook watershed
    Plain,
}

/// Every flag is optional, so that it can be laid over a preset or a baked file's own options.
#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct AnalysisFlags {
    /// The free cells to analyse [default: move]
    #[arg(long, ignore_case = true, help_heading = "Space")]
    space: Option<SpaceName>,
    /// The eye height for sight and shape; 0.9 is crouching [default: 1.7]
    #[arg(long, value_name = "M", help_heading = "Space")]
    pub eye_height: Option<f32>,

    /// Settings for a kind of level; the flags below change them further
    #[arg(long, ignore_case = true, help_heading = "Regions and chokes")]
    preset: Option<Preset>,
    /// How regions are found [default: refined]
    #[arg(long, ignore_case = true, help_heading = "Regions and chokes")]
    method: Option<Method>,
    /// Two regions merge if their opening is this share of the narrower one's width [default: 0.6]
    #[arg(long, value_name = "R", help_heading = "Regions and chokes")]
    merge_ratio: Option<f32>,
    /// Added to the merge ratio at a gap in a thin wall [default: 0.1]
    #[arg(long, value_name = "R", help_heading = "Regions and chokes")]
    doorway_bonus: Option<f32>,
    /// Free-standing obstacles up to this long do not shape regions [default: 4]
    #[arg(long, value_name = "M", help_heading = "Regions and chokes")]
    clutter_size: Option<f32>,
    /// Smaller regions join a neighbour, in square metres [default: 10]
    #[arg(long, value_name = "M2", help_heading = "Regions and chokes")]
    min_region_area: Option<f32>,
    /// Longer passages are regions with a choke at each end; inf for none [default: 16]
    #[arg(long, value_name = "M", help_heading = "Regions and chokes")]
    corridor_length: Option<f32>,
    /// With the plain method, chokes this near merge [default: 3]
    #[arg(long, value_name = "M", help_heading = "Regions and chokes")]
    choke_spacing: Option<f32>,

    /// Random cells that routes start from [default: 40]
    #[arg(long, value_name = "N", help_heading = "Traffic")]
    sources: Option<usize>,
    /// Random destinations for each source [default: 12]
    #[arg(long, value_name = "N", help_heading = "Traffic")]
    destinations: Option<usize>,
    /// The same seed gives the same routes and sampled watchers [default: 0]
    #[arg(long, value_name = "N", help_heading = "Traffic")]
    seed: Option<u64>,
    /// Count routes between named cells instead; give the flag once for each
    #[arg(long, value_name = "X,Y", value_parser = parse_point, help_heading = "Traffic")]
    #[arg(allow_hyphen_values = true, conflicts_with_all = ["sources", "destinations"])]
    pub between: Vec<Point>,
    /// Count routes between the level's start points, and any named with --between
    #[arg(long, help_heading = "Traffic", conflicts_with_all = ["sources", "destinations"])]
    between_starts: bool,

    /// An axis at least this long is long [default: 40]
    #[arg(long, value_name = "M", help_heading = "Shape")]
    long: Option<f32>,
    /// An axis at most this long is narrow [default: 25, or in proportion to --long]
    #[arg(long, value_name = "M", help_heading = "Shape")]
    narrow: Option<f32>,

    #[command(flatten)]
    pub sight: SightFlags,
}

impl AnalysisFlags {
    pub fn range(&self) -> Option<f32> {
        self.sight.range
    }

    /// Whether a height is given that only exposure would use.
    pub fn has_heights(&self) -> bool {
        self.sight.target_height.is_some() || (self.eye_height.is_some() && self.space.is_none())
    }

    /// Changes the options that a flag was given for, and checks the result.
    pub fn apply(
        &self,
        options: &mut AnalysisOptions,
        world: &World,
        locator: &Locator,
    ) -> Result<()> {
        if let Some(eye_height) = self.eye_height {
            options.shape.space = Space::Sight { eye_height };
        }
        options.space = match (self.space, options.space) {
            (Some(SpaceName::Move), _) | (None, Space::Move) => Space::Move,
            _ => sight(options),
        };

        let partition = &mut options.partition;
        set(partition, self.preset.map(Preset::options));
        set(&mut partition.method, self.method.map(Method::into));
        set(&mut partition.merge_ratio, self.merge_ratio);
        set(&mut partition.doorway_bonus, self.doorway_bonus);
        set(&mut partition.clutter_size, self.clutter_size);
        set(&mut partition.min_region_area, self.min_region_area);
        set(&mut partition.corridor_length, self.corridor_length);
        set(&mut partition.choke_spacing, self.choke_spacing);

        let traffic = &mut options.traffic;
        set(&mut traffic.sources, self.sources);
        set(&mut traffic.destinations, self.destinations);
        set(&mut traffic.seed, self.seed);
        let starts = if self.between_starts { world.terrain().start_points() } else { &[] };
        let points = [starts, &locator.cells(world, &self.between)?].concat();
        ensure!(
            !self.between_starts || points.len() >= 2,
            "--between-starts needs two points, but the level has {} start point(s); mark them \
             with * or --start, or add --between X,Y",
            starts.len()
        );
        if !points.is_empty() || self.sources.or(self.destinations).is_some() {
            traffic.points = points;
        }

        let shape = &mut options.shape;
        let in_proportion = self.long.map(|long| long * (shape.narrow / shape.long));
        set(&mut shape.narrow, self.narrow.or(in_proportion));
        set(&mut shape.long, self.long);
        set(&mut options.exposure.seed, self.seed);
        self.sight.apply(options, self.eye_height)?;
        Ok(options.check()?)
    }

    pub fn is_space_sight(&self) -> bool {
        self.space == Some(SpaceName::Sight)
    }

    /// Shape goes by sight, unless a command that asks for it alone is given `--space move`.
    pub fn apply_space_to_shape(&self, options: &mut AnalysisOptions) {
        if self.space == Some(SpaceName::Move) {
            options.shape.space = Space::Move;
        }
    }
}

/// The sight space at the eye height that the options hold.
pub fn sight(options: &AnalysisOptions) -> Space {
    [options.shape.space, options.space]
        .into_iter()
        .find(|&s| s != Space::Move)
        .unwrap_or(Space::SIGHT)
}

impl Preset {
    fn options(self) -> PartitionOptions {
        match self {
            Self::Default => PartitionOptions::default(),
            Self::Indoor => PartitionOptions::indoor(),
            Self::Rts => PartitionOptions::rts(),
        }
    }
}

impl From<Method> for PartitionMethod {
    fn from(method: Method) -> Self {
        match method {
            Method::Refined => Self::Refined,
            Method::Plain => Self::Plain,
        }
    }
}

fn set<T>(option: &mut T, flag: Option<T>) {
    if let Some(value) = flag {
        *option = value;
    }
}
