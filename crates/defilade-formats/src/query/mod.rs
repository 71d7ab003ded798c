//! Position queries in TOML. `docs/queries.md` lists the keys.

mod file;
mod parts;

use crate::{Error, Result, toml_text};
use defilade::{Blend, Place, Query};
use file::{Document, Text};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

const READY: [&str; 8] =
    ["take-cover", "overwatch", "ambush", "flank", "retreat", "guards", "wall-off", "base-sites"];

/// A query, with the points and layers that its file gives. All their names are in lower case.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct QueryFile {
    /// Its tests have names that differ.
    pub query: Query,
    /// Two or three numbers each, as they were written.
    pub points: BTreeMap<String, Vec<Place>>,
    /// Whether those are in the level's own coordinates and not cells, if the file says.
    pub is_world: Option<bool>,
    /// The `.npy` file of each.
    pub layers: BTreeMap<String, PathBuf>,
}

impl QueryFile {
    /// Reads a query file. The paths of its layers are from its folder.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let read =
            || Self::parse(&crate::file::text(&crate::file::read(crate::file::open(path)?)?));
        let mut file = read().map_err(|error| error.in_file(path))?;
        file.layers.values_mut().for_each(|layer| *layer = path.with_file_name("").join(&*layer));
        Ok(file)
    }

    /// One of the ready queries by its name, such as `take-cover`, with its usual range.
    pub fn ready(name: &str) -> Result<Self> {
        let name = file::choose(name, "ready query", &READY).map_err(Error::new)?;
        Self::parse(&format!("ready = {name:?}"))
    }

    /// As [`QueryFile::read`], from the file's text.
    pub fn parse(text: &str) -> Result<Self> {
        let (mut document, text) = (toml_text::parse::<Document>(text)?, Text(text));
        let candidates =
            document.candidates.take().map(|entry| parts::candidates(text, entry)).transpose()?;
        let mut query = match (ready(text, &mut document)?, candidates) {
            (Some(query), None) => query,
            (Some(mut query), Some(candidates)) => {
                query.candidates = candidates;
                query
            }
            (None, Some(candidates)) => Query::new(candidates),
            (None, None) => {
                return Err(Error::new(
                    "this query has no candidates; add a [candidates] table, or ready = \"take-cover\" at the top",
                ));
            }
        };
        if let Some(span) =
            document.range.map(|own| own.span()).or(document.footprint.map(|own| own.span()))
        {
            let at = toml::Spanned::new(span, ());
            return Err(
                text.fault(&at, "this key does nothing here; remove it, or move it to its table")
            );
        }
        let ready_count = query.tests.len();
        for entry in document.test {
            let (is_named, mut test) =
                (entry.get_ref().name.is_some(), parts::test(text, entry.clone())?);
            match query.tests.iter().position(|other| other.name == test.name) {
                Some(place) if is_named && place < ready_count => query.tests[place] = test,
                Some(_) if is_named => {
                    return Err(text.fault(
                        &entry,
                        format!("two tests are named {:?}; rename one", test.name),
                    ));
                }
                _ => {
                    let kind = test.name.clone();
                    for number in 2.. {
                        if query.tests.iter().all(|other| other.name != test.name) {
                            break;
                        }
                        test.name = format!("{kind} {number}");
                    }
                    query.tests.push(test);
                }
            }
        }
        if let Some(word) = &document.combine {
            query.blend = match text.choose(
                word,
                "way to combine",
                &["geometric-mean", "product", "mean"],
            )? {
                "product" => Blend::Product,
                "mean" => Blend::Mean,
                _ => Blend::GeometricMean,
            };
        }
        if let Some(count) = document.count {
            query.count = *count.get_ref();
            query.check().map_err(|error| text.fault(&count, error))?;
        }
        if let Some(spacing) = document.spacing {
            query.spacing = *spacing.get_ref();
            query.check().map_err(|error| text.fault(&spacing, error))?;
        }
        Ok(Self {
            query,
            points: by_lower_case(document.points, |places| places.0)?,
            is_world: document.world,
            layers: by_lower_case(document.layers, |path| path.replace('\\', "/").into())?,
        })
    }
}

/// Takes the keys that it uses.
fn ready(text: Text, document: &mut Document) -> Result<Option<Query>> {
    let Some(word) = &document.ready else { return Ok(None) };
    let given = document.range.take();
    let range = |usual: f32| given.as_ref().map_or(usual, |range| *range.get_ref());
    let query = match text.choose(word, "ready query", &READY)? {
        "take-cover" => Query::take_cover(range(20.0)),
        "overwatch" => Query::overwatch(range(30.0)),
        "ambush" => Query::ambush(range(15.0)),
        "flank" => Query::flank(range(60.0)),
        "retreat" => Query::retreat(range(30.0)),
        "guards" => Query::guards(5, range(30.0)),
        "wall-off" => Query::wall_off(range(10.0)),
        _ => match document.footprint.take() {
            Some(side) => Query::base_sites(*side.get_ref(), range(6.0))
                .map_err(|error| text.fault(&side, error))?,
            None => Query::base_sites(5, range(6.0))?,
        },
    };
    match given.filter(|range| range.get_ref().is_nan() || *range.get_ref() < 0.0) {
        Some(range) => Err(text.fault(&range, "the range must be 0 or more metres; correct it")),
        None => Ok(Some(query)),
    }
}

fn by_lower_case<T, U>(
    entries: BTreeMap<String, T>,
    convert: impl Fn(T) -> U,
) -> Result<BTreeMap<String, U>> {
    let mut all = BTreeMap::new();
    for (name, value) in entries {
        if all.insert(name.to_lowercase(), convert(value)).is_some() {
            return Err(Error::new(format!(
                "{name:?} is given twice, in two letter cases; keep one"
            )));
        }
    }
    Ok(all)
}
