//! The file that a layer goes to.

use crate::{
    output::{Outputs, warn},
    picture::{self, Colour},
};
use anyhow::{Context, Result, bail, ensure};
use defilade::{Cell, Layer, Storeys};
use defilade_formats::{Number, write_csv, write_npy, write_npy_storeys};
use serde_json::{Map, Value};
use std::{borrow::Cow, fmt::Display, path::Path};

/// What `--json` tells of a layer: `min`, `max`, and whatever else it has to say.
pub type Facts = Map<String, Value>;

/// What `--storey` chooses.
#[derive(Clone, Copy, PartialEq)]
pub enum Storey {
    One(usize),
    All,
}

pub fn parse_storey(text: &str) -> Result<Storey, &'static str> {
    match text.eq_ignore_ascii_case("all") {
        true => Ok(Storey::All),
        false => {
            text.parse().map(Storey::One).map_err(|_| "give a storey's number, from 0, or `all`")
        }
    }
}

enum Kind {
    Npy,
    Csv,
    Png,
}

pub struct Target<'a> {
    pub path: &'a Path,
    kind: Kind,
    outputs: &'a Outputs,
    storey: Option<Storey>,
    storeys: Option<Storeys>,
}

impl<'a> Target<'a> {
    pub fn new(path: &'a Path, storey: Option<Storey>, outputs: &'a Outputs) -> Result<Self> {
        let kind = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("npy") => Kind::Npy,
            Some("csv") => Kind::Csv,
            Some("png") => Kind::Png,
            _ => bail!("{}: a layer's file name must end in .npy, .csv or .png", path.display()),
        };
        ensure!(
            storey != Some(Storey::All) || !matches!(kind, Kind::Csv),
            "a CSV file holds one storey; give --storey a number, or write .npy"
        );
        Ok(Self { path, kind, outputs, storey, storeys: None })
    }

    /// Takes the level's storeys. Fails if the chosen one is not among them.
    pub fn set_storeys(&mut self, storeys: &Storeys) -> Result<()> {
        let count = storeys.count();
        match self.storey {
            Some(Storey::One(storey)) => ensure!(
                storey < count,
                "there is no storey {storey}: the level has {count}, counted from 0"
            ),
            None if count > 1 => warn(format_args!(
                "this is storey 0 of {count}; --storey N gives another, and --storey all gives all"
            )),
            _ => {}
        }
        self.storeys = Some(storeys.clone());
        Ok(())
    }

    pub fn write<T>(&self, layer: &Layer<T>, colour: impl Fn(Cell, T) -> Colour) -> Result<Facts>
    where
        T: Number + Copy + PartialOrd + Display + Into<f64>,
    {
        let storeys = self.storeys.clone().unwrap_or(Storeys::one(layer.size()));
        let plan = storeys.plan();
        // Where a storey has no row, it is like the first row above storey 0, which has no floor.
        let void = Cell::new(0, plan.height().min(layer.size().height() - 1) as i32);
        let (chosen, part) = match self.storey.unwrap_or(Storey::One(0)) {
            Storey::One(storey) if storeys.are_several() => {
                (storey..storey + 1, Cow::Owned(storeys.extract(layer, storey, layer[void])))
            }
            _ => (0..storeys.count(), Cow::Borrowed(layer)),
        };
        self.outputs.write(self.path, |out| match self.kind {
            Kind::Npy if self.storey == Some(Storey::All) => {
                Ok(write_npy_storeys(out, layer, &storeys, layer[void])?)
            }
            Kind::Npy => Ok(write_npy(out, &part)?),
            Kind::Csv => Ok(write_csv(out, &part)?),
            Kind::Png => {
                picture::write_layer(out, [plan.width(), plan.height() * chosen.len()], |pixel| {
                    let in_plan = Cell::new(pixel.x, pixel.y % plan.height() as i32);
                    let cell = storeys
                        .cell(in_plan, chosen.start + pixel.y as usize / plan.height())
                        .unwrap_or(void);
                    colour(cell, layer[cell])
                })
            }
        })?;
        let has_finite = part.values().iter().any(|&value| value.into().is_finite());
        let values = if has_finite { part.values() } else { layer.values() };
        let mut finite = values.iter().copied().filter(|&value| value.into().is_finite());
        let first = finite.next().context("the layer has no finite value")?;
        let (min, max) = finite.fold((first, first), |(low, high), value| {
            (if value < low { value } else { low }, if value > high { value } else { high })
        });
        // Through text, so that the range has the same digits as the CSV.
        Ok(Facts::from_iter([
            ("min".to_owned(), min.to_string().parse()?),
            ("max".to_owned(), max.to_string().parse()?),
        ]))
    }
}
