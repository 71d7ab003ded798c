//! Patterns of names, and what each means.

use crate::encoding::UNDECODED;
use std::collections::BTreeSet;
use wildmatch::WildMatch;

struct Pattern<T> {
    text: String,
    matcher: WildMatch,
    meaning: T,
    is_used: bool,
}

/// Patterns that answer one question.
pub(super) struct Patterns<T> {
    /// The longest first.
    list: Vec<Pattern<T>>,
    /// The meaning of a lone `*`, which gives way to everything else.
    pub rest: Option<T>,
}

impl<T: Copy> Patterns<T> {
    pub(super) fn new(lists: &[(&[String], T)]) -> Self {
        let all = lists
            .iter()
            .flat_map(|&(texts, meaning)| texts.iter().map(move |text| (text, meaning)));
        let mut sorted =
            Vec::from_iter(all.clone().filter(|(text, _)| *text != "*").map(|(text, meaning)| {
                Pattern {
                    text: text.clone(),
                    matcher: WildMatch::new_case_insensitive(text),
                    meaning,
                    is_used: false,
                }
            }));
        sorted.sort_by_key(|pattern| std::cmp::Reverse(pattern.text.replace('*', "").len()));
        Self {
            list: sorted,
            rest: all.clone().find(|(text, _)| *text == "*").map(|(_, meaning)| meaning),
        }
    }

    pub(super) fn meaning(&mut self, labels: &[&str]) -> Option<T> {
        let mut best = None;
        for pattern in &mut self.list {
            if labels.iter().any(|label| pattern.matcher.matches(label)) {
                pattern.is_used = true;
                best = best.or(Some(pattern.meaning));
            }
        }
        best
    }

    /// A pattern and a name that it fails to match only, it may be, for letters that were not decoded.
    pub(super) fn near_miss<'a>(
        &'a self,
        labels: &'a BTreeSet<String>,
    ) -> Option<(&'a str, &'a str)> {
        self.list.iter().filter(|pattern| !pattern.text.is_ascii()).find_map(|pattern| {
            let loose = WildMatch::new_case_insensitive(
                &pattern.text.replace(|letter: char| !letter.is_ascii(), "*"),
            );
            let is_in_doubt = |label: &&String| {
                (label.contains(UNDECODED)
                    || (pattern.text.contains(UNDECODED) && !label.is_ascii()))
                    && loose.matches(label)
                    && !pattern.matcher.matches(label)
            };
            Some((&*pattern.text, &**labels.iter().find(is_in_doubt)?))
        })
    }

    pub(super) fn unused(&self) -> impl Iterator<Item = &str> {
        self.list.iter().filter(|pattern| !pattern.is_used).map(|pattern| &*pattern.text)
    }
}
