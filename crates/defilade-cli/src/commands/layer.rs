//! `defilade layer`: one value for each cell, as an array or a picture.

use crate::{
    flags::{self, AnalysisFlags, CommonFlags, LevelFlags},
    job::Job,
    json,
    output::{self, Staged},
    picture::{self, Colour, palette},
};
use anyhow::{Result, bail, ensure};
use clap::{Args, ValueEnum};
use defilade::{Layer, Space, Unit};
use defilade_formats::{Number, write_csv, write_npy};
use serde_json::{Value, json};
use std::{
    fmt::Display,
    path::{Path, PathBuf},
};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Name {
    /// 1 where a unit can walk
    Walkable,
    /// 1 where a unit can see through, at its eye height
    Transparent,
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
    /// For `fits`: the radius of a round unit
    #[arg(long, value_name = "M")]
    radius: Option<f32>,
    /// For `fits`: the side of a square unit in cells
    #[arg(long, value_name = "N", conflicts_with = "radius")]
    footprint: Option<usize>,
    #[command(flatten)]
    analysis: AnalysisFlags,
}

pub fn run(arguments: &Arguments, common: &CommonFlags) -> Result<()> {
    let target = Target::new(&arguments.output)?;
    output::protect_source(&arguments.level.level, target.path)?;
    let unit = unit(arguments)?;
    let mut job = Job::open(&arguments.level, &arguments.analysis, common)?;
    if arguments.name == Name::Shape {
        arguments.analysis.apply_space_to_shape(&mut job.options);
    }
    let (min, max) = write(&job, arguments.name, unit, &target)?;

    let size = job.terrain.size();
    let (width, height) = (size.width(), size.height());
    output::print(|out| match common.json {
        true => json::write(
            out,
            &json!({
                "width": width, "height": height, "cell_size": json::number(job.terrain.cell_size()),
                "min": min, "max": max, "timings_ms": job.stopwatch.timings_ms(),
            }),
        ),
        false => {
            writeln!(
                out,
                "{}: {width} x {height} cells, from {min} to {max}",
                target.path.display()
            )
        }
    })
}

fn unit(arguments: &Arguments) -> Result<Unit> {
    let unit = arguments.radius.map(Unit::disc).or(arguments.footprint.map(Unit::square));
    ensure!(
        unit.is_some() == (arguments.name == Name::Fits),
        "the layer `fits` needs --radius or --footprint, and no other layer takes them"
    );
    Ok(unit.transpose()?.unwrap_or_default())
}

/// Writes the layer, and returns its lowest and highest value.
fn write(job: &Job, name: Name, unit: Unit, target: &Target) -> Result<(Value, Value)> {
    let mask = |cells: defilade::BitGrid| target.write(&cells.to_layer(), palette::mask);
    let amounts = |layer: &Layer| target.write(layer, palette::ramp(layer.min_max()));
    match name {
        Name::Walkable => mask(job.terrain.free_cells(Space::Move)?),
        Name::Transparent => mask(job.terrain.free_cells(flags::sight(&job.options))?),
        Name::Height => amounts(&job.terrain.ground_heights()),
        Name::Clearance => amounts(&job.clearance()?.to_layer()),
        Name::Openness => amounts(&job.clearance()?.openness()),
        Name::Fits => mask(job.clearance()?.fitting_cells(unit)),
        Name::Shape => target.write(&job.shapes()?.map(|shape| shape as u8), palette::shape),
        Name::Regions => {
            let partition = job.partition(&*job.clearance()?)?;
            let colours = palette::region_colours(&partition);
            target.write(partition.labels(), |label| {
                palette::REGIONS[usize::from(colours[label as usize])]
            })
        }
        Name::Traffic => {
            let clearance = job.clearance()?;
            amounts(&job.traffic(&clearance, &*job.partition(&clearance)?)?.to_layer())
        }
    }
}

enum Kind {
    Npy,
    Csv,
    Png,
}

struct Target<'a> {
    path: &'a Path,
    kind: Kind,
}

impl<'a> Target<'a> {
    fn new(path: &'a Path) -> Result<Self> {
        let kind = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("npy") => Kind::Npy,
            Some("csv") => Kind::Csv,
            Some("png") => Kind::Png,
            _ => bail!("{}: a layer's file name must end in .npy, .csv or .png", path.display()),
        };
        Ok(Self { path, kind })
    }

    fn write<T>(&self, layer: &Layer<T>, colour: impl Fn(T) -> Colour) -> Result<(Value, Value)>
    where
        T: Number + Copy + PartialOrd + Display,
    {
        let file = Staged::write(self.path, |out| match self.kind {
            Kind::Npy => Ok(write_npy(out, layer)?),
            Kind::Csv => Ok(write_csv(out, layer)?),
            Kind::Png => picture::write_layer(out, &layer.map(colour)),
        });
        file?.commit()?;
        // Through text, so that the range has the same digits as the CSV.
        let (min, max) = layer.min_max();
        Ok((min.to_string().parse()?, max.to_string().parse()?))
    }
}
