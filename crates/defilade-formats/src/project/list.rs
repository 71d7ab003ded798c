//! Adds to a TOML list, or removes from it, so that each comment stays with its own item.
//!
//! A parser keeps the text between two items with the later one, but a reader takes it otherwise:
//!
//! ```text
//! [1, 2],   # the tail: about the item before it
//! # the lead: about the item after it
//! [3, 4],
//! ```
//!
//! So these work on the *gaps*: one before each item, and one before the closing bracket.

use toml_edit::{Array, RawString, Value};

pub(super) fn push(list: &mut Array, item: Value) {
    let mut gaps = take_gaps(list);
    let closing = gaps.pop().unwrap_or_default();
    let indent = gaps.iter().rev().find_map(|gap| Some(gap.rsplit_once('\n')?.1.to_owned()));
    match (closing.rsplit_once('\n'), indent) {
        (Some((lines, before_bracket)), indent) => {
            let indent = indent.unwrap_or_else(|| format!("{before_bracket}    "));
            // Comments on lines of their own stay last, or they would go when the new item does.
            let (tail, below) = lines.split_at(lines.find('\n').unwrap_or(lines.len()));
            gaps.extend([format!("{tail}\n{indent}"), format!("{below}\n{before_bracket}")]);
        }
        (None, Some(indent)) => gaps.extend([format!("\n{indent}"), closing]),
        (None, None) if list.is_empty() => gaps.extend([closing.clone(), closing]),
        (None, None) => gaps.extend([" ".to_owned(), closing]),
    }
    list.push_formatted(item.decorated("", ""));
    put_gaps(list, gaps);
}

pub(super) fn remove(list: &mut Array, at: usize) {
    let mut gaps = take_gaps(list);
    let is_last = at + 1 == list.len();
    let after = gaps.remove(at + 1);
    let before = &gaps[at];
    gaps[at] = match (before.split_once('\n'), after.split_once('\n')) {
        (Some((tail, lead)), Some((_, next_lead))) => {
            // Over a run of items that have none of their own, a lead is their heading.
            let is_heading = !is_last && !next_lead.contains('\n');
            match is_heading {
                true => before.clone(),
                false => format!("{tail}\n{}{next_lead}", set_apart(lead)),
            }
        }
        (None, Some((_, next_lead))) if at == 0 => format!("\n{next_lead}"),
        (None, Some(_)) => after,
        (None, None) if is_last => after,
        (_, None) => before.clone(),
    };
    list.remove(at);
    put_gaps(list, gaps);
}

/// The part of a lead that a blank line sets apart from its item, and so is not about it.
fn set_apart(lead: &str) -> String {
    let lines = Vec::from_iter(lead.split_inclusive('\n').filter(|line| line.ends_with('\n')));
    let last_blank = lines.iter().rposition(|line| line.trim().is_empty());
    last_blank.map_or(String::new(), |blank| lines[..=blank].concat())
}

fn take_gaps(list: &mut Array) -> Vec<String> {
    let text = |raw: Option<&RawString>| raw.and_then(RawString::as_str).unwrap_or("").to_owned();
    let mut gaps = Vec::from_iter(list.iter().map(|item| text(item.decor().prefix())));
    let mut closing = text(Some(list.trailing()));
    // With no comma after the last item, the parser gives it what follows.
    if !list.trailing_comma()
        && let Some(last) = list.iter_mut().last()
    {
        closing.insert_str(0, &text(last.decor().suffix()));
        last.decor_mut().set_suffix("");
    }
    gaps.push(closing);
    gaps
}

fn put_gaps(list: &mut Array, mut gaps: Vec<String>) {
    list.set_trailing(gaps.pop().unwrap_or_default());
    list.iter_mut().zip(gaps).for_each(|(item, gap)| item.decor_mut().set_prefix(gap));
}
