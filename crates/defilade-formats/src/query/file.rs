//! The tables and keys of a query file.

use crate::{Error, Result, toml_text};
use defilade_core::Place;
use serde::Deserialize;
use std::collections::BTreeMap;
use toml::{Spanned, Value};

pub(super) type Word = Spanned<String>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Document {
    pub ready: Option<Word>,
    pub range: Option<Spanned<f32>>,
    pub footprint: Option<Spanned<usize>>,
    pub count: Option<Spanned<usize>>,
    pub spacing: Option<Spanned<f32>>,
    pub combine: Option<Word>,
    pub world: Option<bool>,
    pub points: BTreeMap<String, Places>,
    pub layers: BTreeMap<String, String>,
    pub candidates: Option<Spanned<CandidatesEntry>>,
    pub watch: Option<Spanned<CandidatesEntry>>,
    #[serde(alias = "tests")]
    pub test: Vec<Spanned<TestEntry>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CandidatesEntry {
    pub kind: Word,
    pub around: Option<String>,
    pub range: Option<f32>,
    pub inner: Option<f32>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TestEntry {
    pub kind: Word,
    pub name: Option<String>,
    pub points: Option<String>,
    pub from: Option<String>,
    pub layer: Option<String>,
    pub stance: Option<Word>,
    pub eye_height: Option<f32>,
    pub radius: Option<f32>,
    pub footprint: Option<usize>,
    pub min: Option<f32>,
    pub max: Option<f32>,
    pub prefer: Option<Word>,
    pub curve: Option<Word>,
    pub between: Option<Vec<f32>>,
    pub exponent: Option<f32>,
    pub weight: Option<f32>,
}

/// One point, or a list of them.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct Places(pub Vec<Place>);

impl TryFrom<Value> for Places {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let place = |value: &Value| match value
            .clone()
            .try_into::<Vec<f64>>()
            .ok()
            .filter(|all| all.iter().all(|number| number.is_finite()))?[..]
        {
            [a, b] => Some(Place::Position([a, b])),
            [x, y, z] => Some(Place::Point([x, y, z])),
            _ => None,
        };
        let places = place(&value)
            .map(|one| vec![one])
            .or_else(|| value.as_array()?.iter().map(place).collect());
        places.map(Self).ok_or("these are no points; write [x, y], or [[x, y], [x, y]] for several")
    }
}

/// The file's text, to place errors in.
#[derive(Clone, Copy)]
pub(super) struct Text<'a>(pub &'a str);

impl Text<'_> {
    pub(super) fn fault<T>(self, at: &Spanned<T>, message: impl std::fmt::Display) -> Error {
        Error::at_line(toml_text::line_of(self.0, at.span().start), message)
    }

    pub(super) fn choose(
        self,
        word: &Word,
        noun: &str,
        known: &[&'static str],
    ) -> Result<&'static str> {
        choose(word.get_ref(), noun, known).map_err(|message| self.fault(word, message))
    }
}

/// One of the known words, in any letter case and with any of `-`, `_` and a space between its parts.
pub(super) fn choose(
    word: &str,
    noun: &str,
    known: &[&'static str],
) -> Result<&'static str, String> {
    let plain = word.trim().to_lowercase().replace(['_', ' '], "-");
    known.iter().copied().find(|&word| word == plain).ok_or_else(|| {
        let nearest = toml_text::nearest(&plain, known.iter().copied());
        format!(
            "{word:?} is no {noun}; did you mean {nearest:?}? The choices are {}",
            known.join(", ")
        )
    })
}
