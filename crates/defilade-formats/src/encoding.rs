//! Says where text was not UTF-8, once that has turned out to matter.
//!
//! Decoding puts U+FFFD in place of such bytes, which is harmless in a comment. A message that quotes
//! one is about a name, so it gets the line that the name came from.

use crate::{Error, file};
use std::path::PathBuf;

pub(crate) const UNDECODED: char = char::REPLACEMENT_CHARACTER;

/// What to add to a message about a file with these bytes, which has led to the `others` being read.
pub(crate) fn note(message: &str, bytes: &[u8], others: &[PathBuf]) -> Option<String> {
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == UNDECODED;
    let word = message.split(|letter| !is_in_word(letter)).find(|word| word.contains(UNDECODED))?;
    let in_other = |path: &PathBuf| {
        let bytes = file::open(path).and_then(file::read).ok()?;
        Some(format!("line {} of {}", line_with(word, &bytes)?, path.display()))
    };
    let here = line_with(word, bytes).map(|line| format!("line {line}"));
    Some(advice(&here.or_else(|| others.iter().find_map(in_other))?))
}

pub(crate) fn explained(error: Error, bytes: &[u8], others: &[PathBuf]) -> Error {
    match note(error.message(), bytes, others) {
        Some(note) => {
            let message = format!("{}\nnote: {note}", error.message());
            error.reworded(message)
        }
        None => error,
    }
}

pub(crate) fn advice(place: &str) -> String {
    format!(
        "{place} is not UTF-8, but perhaps Latin-1 or another code page; save the file as UTF-8"
    )
}

/// The first line that has the word, in a file that was not all decoded. A comment is the last choice.
pub(crate) fn line_with(word: &str, bytes: &[u8]) -> Option<usize> {
    let (text, _, has_errors) = encoding_rs::UTF_8.decode(bytes);
    let word = word.to_lowercase();
    let lines = text.split(if text.contains('\n') { '\n' } else { '\r' }).zip(1..);
    let found = lines.filter(|(line, _)| {
        has_errors && line.contains(UNDECODED) && line.to_lowercase().contains(&word)
    });
    found.min_by_key(|(line, _)| line.trim_start().starts_with('#')).map(|(_, number)| number)
}
