//! The file that a layer goes to.

use crate::{
    output::Outputs,
    picture::{self, Colour},
};
use anyhow::{Context, Result, bail};
use defilade::{Cell, Layer};
use defilade_formats::{Number, write_csv, write_npy};
use serde_json::{Map, Value};
use std::{fmt::Display, path::Path};

/// What `--json` tells of a layer: `min`, `max`, and whatever else it has to say.
pub type Facts = Map<String, Value>;

enum Kind {
    Npy,
    Csv,
    Png,
}

pub struct Target<'a> {
    pub path: &'a Path,
    kind: Kind,
    outputs: &'a Outputs,
}

impl<'a> Target<'a> {
    pub fn new(path: &'a Path, outputs: &'a Outputs) -> Result<Self> {
        let kind = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("npy") => Kind::Npy,
            Some("csv") => Kind::Csv,
            Some("png") => Kind::Png,
            _ => bail!("{}: a layer's file name must end in .npy, .csv or .png", path.display()),
        };
        Ok(Self { path, kind, outputs })
    }

    pub fn write<T>(&self, layer: &Layer<T>, colour: impl Fn(Cell, T) -> Colour) -> Result<Facts>
    where
        T: Number + Copy + PartialOrd + Display + Into<f64>,
    {
        self.outputs.write(self.path, |out| match self.kind {
            Kind::Npy => Ok(write_npy(out, layer)?),
            Kind::Csv => Ok(write_csv(out, layer)?),
            Kind::Png => {
                defilade::require_memory(
                    "the picture",
                    size_of::<Colour>() * layer.size().cell_count(),
                )?;
                picture::write_layer(
                    out,
                    &Layer::from_fn(layer.size(), |cell| colour(cell, layer[cell])),
                )
            }
        })?;
        let mut finite = layer.values().iter().copied().filter(|&value| value.into().is_finite());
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
