//! `defilade layer`: one value for each cell, as an array or a picture.
//!
//! The types in an array:
//!
//! - `uint8`: `walkable`, `transparent`, `blocked-by`, `fits`, `shape`, `view`, `defilade`, `cover`, `cover-spots`,
//!   `reachable`, `flow` and `flee`.
//! - `uint32`: `regions`, `view-count`, `exposure`, `cover-directions` (east in the lowest two bits), `components`
//!   and `areas`.
//! - `float32`: `height`, `clearance`, `openness`, `traffic`, `peek`, `distance`, and `exposure` with `--from`.
//!
//! In a picture, `walkable` is green and red, other masks are white on black, and amounts are in viridis by their
//! square root. The layers of sight and routes are drawn over the terrain. Steps go round the rainbow clockwise from
//! east, which is purple, and are white where there is none. `--storey all` puts one storey below another.
//!
//! A flag of observers or routes that the layer would not use is refused.

mod observers;
mod routes;
mod sight;
mod target;

use crate::{
    flags::{self, AnalysisFlags, CommonFlags, LevelFlags, Locator, RouteFlags, UnitFlags},
    job::Job,
    json,
    output::{self, Outputs},
    picture::palette,
};
use anyhow::Result;
use clap::{Args, ValueEnum};
use defilade::{AnalysisOptions, BlockedBy, Layer, Space};
use observers::ObserverFlags;
use serde_json::json;
use sight::SightLayers;
use std::{
    io::{self, Write},
    path::PathBuf,
};
use target::{Facts, Storey, Target, parse_storey};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Name {
    /// 1 where a unit can walk
    Walkable,
    /// 1 where a unit can see through, at its eye height
    Transparent,
    /// 0 walkable, 1 object, 2 slope, 3 paint, 4 reach, 5 water, 6 no floor, 7 another storey
    BlockedBy,
    /// The height of the ground in metres
    Height,
    /// Metres to the nearest blocked cell
    Clearance,
    /// 1 where a unit of the size given by --radius or --footprint fits
    Fits,
    /// The id of each cell's region, 0 where blocked
    Regions,
    /// The share of routes that cross each cell
    Traffic,
    /// 0 blocked, 1 open ground, 2 street, 3 junction, 4 room; by sight unless --space says move
    Shape,
    /// 1/d² of the clearance d in metres, 0 where blocked
    Openness,
    /// 1 where an observer (--from) sees
    View,
    /// How many of the observers see each cell
    ViewCount,
    /// 1 where an observer sees, and 0.5 on hidden cells one step from there
    Peek,
    /// 1 on walkable ground within range that is hidden from every observer
    Defilade,
    /// How many walkable cells see each cell; with --from, the weight of those watchers that do
    Exposure,
    /// 0 none, 1 low, 2 full: the most in any direction, towards --facing, or against --from
    Cover,
    /// The cover in each of eight directions, two bits each, clockwise from east
    CoverDirections,
    /// The cover on spots along walls; --json lists their facings and where they lean out
    CoverSpots,
    /// The cost of the way from the nearest --from; infinite where there is none
    Distance,
    /// 1 where a unit gets to from a --from, within --max-cost
    Reachable,
    /// The step towards the nearest --from: 0 to 7 clockwise from east, 8 a link, 255 none
    Flow,
    /// The step away from every --from, numbered as in `flow`
    Flee,
    /// A number for each part of the level that steps connect, 0 where the unit does not fit
    Components,
    /// The same within each tile of 64 x 64 cells
    Areas,
}

impl Name {
    fn is_view(self) -> bool {
        matches!(self, Self::View | Self::ViewCount | Self::Peek | Self::Defilade)
    }

    fn is_field(self) -> bool {
        matches!(self, Self::Distance | Self::Reachable | Self::Flow | Self::Flee)
    }

    fn is_of_routes(self) -> bool {
        self.is_field() || matches!(self, Self::Components | Self::Areas)
    }

    fn has_range(self) -> bool {
        self.is_view() || self == Self::Exposure
    }
}

#[derive(Args)]
pub struct Arguments {
    /// The file to write: .npy (rows x columns), .csv, or .png (a picture, one pixel a cell)
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    level: LevelFlags,
    /// The layer
    #[arg(ignore_case = true)]
    name: Name,
    /// The storey to write, or `all` for an array of storeys x rows x columns [default: 0]
    #[arg(long, value_name = "N", value_parser = parse_storey)]
    storey: Option<Storey>,
    /// For `flee`: what a metre more from the threats is worth in metres of running [default: 1.2]
    #[arg(long, value_name = "N")]
    fear: Option<f32>,
    #[command(flatten)]
    analysis: AnalysisFlags,
    #[command(flatten)]
    observers: ObserverFlags,
    #[command(flatten)]
    unit: UnitFlags,
    #[command(flatten)]
    routes: RouteFlags,
}

pub fn run(arguments: &Arguments, common: &CommonFlags, outputs: &Outputs) -> Result<()> {
    let mut target = Target::new(&arguments.output, arguments.storey, outputs)?;
    arguments.check()?;
    let source = arguments.level.asking(&arguments.observers.from);
    let mut job = Job::open_linked(&source, &arguments.analysis, &arguments.routes.links, common)?;
    job.locator = Locator::new(source.world).snapping(arguments.routes.snap);
    target.set_storeys(job.world.storeys())?;
    if arguments.name == Name::Traffic {
        job.add_costs(&arguments.routes.costs)?;
    }
    outputs.check(Some(target.path))?;
    warn_of_stored_options(&job, arguments)?;
    if arguments.name == Name::Shape {
        job.change_options(|options| arguments.analysis.apply_space_to_shape(options))?;
    }
    let facts = write(&job, arguments, &target).map_err(|error| job.locator.explain(error))?;

    let size = job.world.storeys().plan();
    let (width, height) = (size.width(), size.height());
    output::print(|out| {
        if !common.json {
            let path = target.path.display();
            let min = &facts["min"];
            let max = &facts["max"];
            let method =
                facts.get("exposure").map(|facts| format!("; {}", json::exposure_in_words(facts)));
            let method = method.unwrap_or_default();
            writeln!(out, "{path}: {width} x {height} cells, from {min} to {max}{method}")?;
            return match arguments.name {
                Name::BlockedBy => write_key_to_reasons(out, &job),
                _ => Ok(()),
            };
        }
        let mut document = json!({ "width": width, "height": height });
        json::describe_frame(&mut document, job.level());
        facts.into_iter().for_each(|(key, value)| document[key] = value);
        document["timings_ms"] = job.stopwatch.timings_ms();
        json::write(out, &document)
    })
}

/// Neither an array nor a picture has room for a key.
fn write_key_to_reasons(out: &mut dyn Write, job: &Job) -> io::Result<()> {
    let counts = BlockedBy::ALL.iter().copied().zip(super::bake::reason_counts(job.level()));
    for (reason, count) in counts.filter(|&(_, count)| count > 0) {
        let name = if reason == BlockedBy::Nothing { "walkable" } else { reason.name() };
        let number = reason as u8;
        let [red, green, blue] = palette::REASONS[reason as usize];
        writeln!(out, "  {number}  #{red:02x}{green:02x}{blue:02x}  {name:<9}{count:>10}")?;
    }
    Ok(())
}

/// A layer looks the same whatever options made it, so those that no flag asked for are named.
fn warn_of_stored_options(job: &Job, arguments: &Arguments) -> Result<()> {
    let used = job.options();
    let mut asked = AnalysisOptions::default();
    arguments.analysis.apply(&mut asked, &job.world, &job.locator)?;
    let stored = [
        ("--space", used.space != asked.space),
        ("--eye-height", used.exposure.eye_height != asked.exposure.eye_height),
        ("--target-height", used.exposure.target_height != asked.exposure.target_height),
        ("--range", used.exposure.range != asked.exposure.range),
        ("--corners", used.sight.corners != asked.sight.corners),
        ("--cliff-height", used.sight.heights != asked.sight.heights),
        ("--ignore-bushes", used.sight.ignore_bushes != asked.sight.ignore_bushes),
    ];
    let names =
        Vec::from_iter(stored.iter().filter(|(_, differs)| *differs).map(|(name, _)| *name));
    if !names.is_empty() && !arguments.name.is_of_routes() {
        output::warn(format_args!(
            "the baked file sets {}; give a flag to change it",
            names.join(", ")
        ));
    }
    Ok(())
}

fn write(job: &Job, arguments: &Arguments, target: &Target) -> Result<Facts> {
    let mask =
        |cells: defilade::BitGrid| target.write(&cells.to_layer(), |_, value| palette::mask(value));
    let amounts = |layer: &Layer| {
        let ramp = palette::ramp(layer.min_max());
        target.write(layer, |_, value| ramp(value))
    };
    defilade::require_memory(
        "a layer",
        size_of::<f32>() * job.world.terrain().size().cell_count(),
    )?;
    let sight_flags = &arguments.analysis.sight;
    let sight = || SightLayers::new(job, &arguments.observers, target);
    match arguments.name {
        Name::Walkable => target
            .write(&job.world.terrain().free_cells(Space::Move)?.to_layer(), |_, value| {
                palette::WALKABLE[usize::from(value)]
            }),
        Name::BlockedBy => target
            .write(&job.level().reasons().map(|reason| reason as u8), |_, reason| {
                palette::REASONS[usize::from(reason)]
            }),
        Name::Transparent => mask(job.world.terrain().free_cells(flags::sight(job.options()))?),
        Name::Height => amounts(&job.world.terrain().ground_heights()),
        Name::Clearance => amounts(&job.world.build_clearance()?.to_layer()),
        Name::Openness => amounts(&job.world.build_clearance()?.openness()),
        Name::Fits => mask(match job.options().space {
            Space::Move => job.world.terrain().fitting_cells(arguments.unit.unit()?),
            _ => job.world.build_clearance()?.fitting_cells(arguments.unit.unit()?),
        }),
        Name::Shape => target
            .write(&job.world.shapes()?.map(|shape| shape as u8), |_, shape| palette::shape(shape)),
        Name::Regions => {
            let partition = job.world.partition()?;
            let colours = palette::region_colours(partition);
            target.write(partition.labels(), |_, label| {
                palette::REGIONS[usize::from(colours[label as usize])]
            })
        }
        Name::Traffic => amounts(&job.traffic()?.to_layer()),
        Name::View => sight()?.view(),
        Name::ViewCount => sight()?.view_count(),
        Name::Peek => sight()?.peek(),
        Name::Defilade => sight()?.defilade(),
        Name::Exposure => sight()?.exposure(sight_flags.mode()),
        Name::Cover => sight()?.cover(),
        Name::CoverDirections => sight()?.cover_directions(),
        Name::CoverSpots => sight()?.cover_spots(),
        Name::Distance
        | Name::Reachable
        | Name::Flow
        | Name::Flee
        | Name::Components
        | Name::Areas => routes::write(job, arguments, target),
    }
}
