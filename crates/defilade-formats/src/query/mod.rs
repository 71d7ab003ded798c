//! Position queries in TOML. `docs/queries.md` lists the keys.

mod file;
mod parts;

use crate::{Error, Result, encoding, toml_text};
use defilade_core::{Blend, Place, Query, Selection};
use file::{Document, Text};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};
use toml::Spanned;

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
        let read = || {
            let bytes = crate::file::read(crate::file::open(path)?)?;
            let parsed = Self::parse(&crate::file::text(&bytes)).and_then(Self::with_whole_names);
            parsed.map_err(|error| encoding::explained(error, &bytes, &[]))
        };
        let mut file = read().map_err(|error| error.in_file(path))?;
        file.layers.values_mut().for_each(|layer| *layer = path.with_file_name("").join(&*layer));
        Ok(file)
    }

    /// Fails if a name that is shown, typed or opened has letters that were not decoded.
    fn with_whole_names(self) -> Result<Self> {
        let tests = self.query.tests.iter().map(|test| &*test.name);
        let typed = self.query.point_names().filter(|&name| !self.points.contains_key(name));
        let paths = self.layers.values().filter_map(|path| path.to_str());
        if let Some(name) =
            tests.chain(typed).chain(paths).find(|name| name.contains(encoding::UNDECODED))
        {
            return Err(Error::new(format!("the name {name:?} cannot be read")));
        }
        Ok(self)
    }

    /// A file that only names a ready query, such as `take-cover`, and perhaps its `range` and `footprint`.
    pub fn ready(name: &str, range: Option<f32>, footprint: Option<usize>) -> Result<Self> {
        let name = file::choose(name, "ready query", &READY).map_err(Error::new)?;
        let (points, layers) = Default::default();
        Ok(Self { query: ready(name, range, footprint)?, points, is_world: None, layers })
    }

    /// As [`QueryFile::read`], from the file's text.
    pub fn parse(text: &str) -> Result<Self> {
        let mut document = toml_text::parse::<Document>(text)?;
        let text = Text(text);
        let candidates =
            document.candidates.take().map(|entry| parts::candidates(text, entry)).transpose()?;
        let mut query = match (&document.ready, candidates.clone()) {
            (Some(word), _) => {
                let name = text.choose(word, "ready query", &READY)?;
                let range = document.range.as_ref();
                let side = document.footprint.as_ref();
                let query = ready(
                    name,
                    range.map(|spanned| *spanned.get_ref()),
                    side.map(|spanned| *spanned.get_ref()),
                );
                query.map_err(|error| text.fault(word, error))?
            }
            (None, Some(candidates)) => Query::new(candidates),
            (None, None) => {
                return Err(Error::new(
                    "this query has no candidates; add a [candidates] table, or ready = \"take-cover\" at the top",
                ));
            }
        };
        refuse_idle_keys(text, &document, &query.selection, candidates.is_some())?;
        query.candidates = candidates.unwrap_or(query.candidates);
        if let (Some(entry), Selection::Guards { watched, .. }) =
            (document.watch, &mut query.selection)
        {
            *watched = parts::candidates(text, entry)?;
        }
        let ready_count = query.tests.len();
        for entry in document.test {
            let is_named = entry.get_ref().name.is_some();
            let mut test = parts::test(text, entry.clone())?;
            match query
                .tests
                .iter()
                .position(|other| other.name.to_lowercase() == test.name.to_lowercase())
            {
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

fn ready(name: &str, range: Option<f32>, footprint: Option<usize>) -> Result<Query> {
    if range.is_some_and(|range| range.is_nan() || range < 0.0) {
        return Err(Error::new("the range must be 0 or more metres; correct it"));
    }
    let range = |usual: f32| range.unwrap_or(usual);
    Ok(match name {
        "take-cover" => Query::take_cover(range(20.0)),
        "overwatch" => Query::overwatch(range(30.0)),
        "ambush" => Query::ambush(range(15.0)),
        "flank" => Query::flank(range(60.0)),
        "retreat" => Query::retreat(range(30.0)),
        "guards" => Query::guards(5, range(30.0)),
        "wall-off" => Query::wall_off(range(10.0)),
        _ => Query::base_sites(footprint.unwrap_or(5), range(4.0))?,
    })
}

fn refuse_idle_keys(
    text: Text,
    document: &Document,
    selection: &Selection,
    has_candidates: bool,
) -> Result<()> {
    let is_wall = matches!(selection, Selection::Wall { .. });
    let keys = [
        (
            document.range.as_ref().map(Spanned::span),
            !has_candidates || *selection != Selection::Best,
        ),
        (
            document.footprint.as_ref().map(Spanned::span),
            matches!(selection, Selection::Sites { .. }),
        ),
        (document.watch.as_ref().map(Spanned::span), matches!(selection, Selection::Guards { .. })),
        (document.count.as_ref().map(Spanned::span), !is_wall),
        (document.spacing.as_ref().map(Spanned::span), !is_wall),
    ];
    match keys.into_iter().find_map(|(span, is_used)| span.filter(|_| !is_used)) {
        Some(span) => Err(text.fault(
            &Spanned::new(span, ()),
            "this does nothing here; remove it, or move it to its table",
        )),
        None => Ok(()),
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
