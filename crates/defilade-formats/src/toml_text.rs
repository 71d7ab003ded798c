//! TOML with errors that give a line and a remedy, for projects and queries.

use crate::{Error, Result};
use serde::de::DeserializeOwned;

/// What word processors and web pages put in place of spaces, quotes and minus signs.
const PASTED: [char; 7] = ['\u{a0}', '“', '”', '‘', '’', '−', '–'];

/// `T` must have a default for every key.
pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    toml::from_str(text).map_err(|error| {
        let message = error.message();
        let line = line_of(text, error.span().map_or(0, |span| span.start));
        let has_pasted =
            text.lines().nth(line - 1).is_some_and(|faulty_line| faulty_line.contains(PASTED));
        // The unknown key, and then the known ones.
        let mut keys = message
            .strip_prefix("unknown field ")
            .into_iter()
            .flat_map(|rest| rest.split('`').skip(1).step_by(2));
        let remedy = match keys.next() {
            _ if has_pasted => {
                "; retype this line with plain spaces, quotes and minus signs".to_owned()
            }
            Some(key) if is_top_key::<T>(key) => {
                "; move this line above the first [table]".to_owned()
            }
            Some(key) => format!("; correct this line: the nearest is `{}`", nearest(key, keys)),
            _ if message.contains("; ") => String::new(),
            _ if message.contains("escape") || message.contains("unicode") => {
                "; write paths with / or in single quotes".to_owned()
            }
            _ => "; correct this line".to_owned(),
        };
        let plain = [
            ("\n", ", "),
            ("expected f32", "expected a number"),
            ("expected f64", "expected a number"),
            ("expected usize", "expected a whole number"),
        ];
        let message =
            plain.iter().fold(message.trim().to_owned(), |text, (old, new)| text.replace(old, new));
        Error::at_line(line, message + &remedy)
    })
}

fn is_top_key<T: DeserializeOwned>(key: &str) -> bool {
    let probe = toml::from_str::<T>(&format!("{key:?} = 0"));
    probe.err().is_none_or(|error| !error.message().starts_with("unknown field"))
}

pub(crate) fn line_of(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// The known word that is most like a misspelt one.
pub(crate) fn nearest<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> &'a str {
    let word = String::from_iter(word.to_lowercase().chars().take(64));
    let likeness = |other: &str| strsim::normalized_damerau_levenshtein(&word, other);
    known.min_by(|a, b| likeness(b).total_cmp(&likeness(a))).unwrap_or_default()
}
