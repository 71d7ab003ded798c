//! An XML element whose faults name their line.

use crate::{Error, Result};
use roxmltree::{Document, Node, ParsingOptions};
use std::{fmt::Display, str::FromStr};

const REMEDY: &str = "correct it, or save the file again from Tiled";

#[derive(Clone, Copy)]
pub(super) struct Element<'a>(Node<'a, 'a>);

/// Parses XML and gives its root to `read`.
pub(super) fn with_root<T>(text: &str, read: fn(Element) -> Result<T>) -> Result<T> {
    // Early versions of Tiled write a DOCTYPE.
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text.trim_start(), options)
        .map_err(|error| Error::new(format!("this is not whole XML ({error}); {REMEDY}")))?;
    read(Element(document.root_element()))
}

impl<'a> Element<'a> {
    pub(super) fn tag(self) -> &'a str {
        self.0.tag_name().name()
    }

    pub(super) fn expect(self, tag: &str) -> Result<()> {
        match self.tag() {
            found if found == tag => Ok(()),
            found => Err(Error::new(format!("this file holds a <{found}>; give a Tiled {tag}"))),
        }
    }

    /// The children with one of these tags, which spaces separate.
    pub(super) fn children(self, tags: &'static str) -> impl Iterator<Item = Self> {
        self.0
            .children()
            .map(Self)
            .filter(move |child| tags.split(' ').any(|tag| tag == child.tag()))
    }

    pub(super) fn child(self, tag: &'static str) -> Option<Self> {
        self.children(tag).next()
    }

    pub(super) fn descendants(self, tag: &'static str) -> impl Iterator<Item = Self> {
        self.0.descendants().map(Self).filter(move |element| element.tag() == tag)
    }

    /// The text between its tags, without comments.
    pub(super) fn content(self) -> String {
        self.0.children().filter(Node::is_text).filter_map(|node| node.text()).collect()
    }

    pub(super) fn attribute(self, name: &str) -> Option<&'a str> {
        self.0.attribute(name)
    }

    pub(super) fn text(self, name: &str) -> String {
        self.attribute(name).unwrap_or_default().to_owned()
    }

    pub(super) fn whole<T: FromStr>(self, name: &str) -> Result<Option<T>> {
        self.parsed(name, "a whole number in range", |text| text.parse().ok())
    }

    pub(super) fn required<T: FromStr>(self, name: &str) -> Result<T> {
        self.whole(name)?.ok_or_else(|| self.fault(format!("has no {name}")))
    }

    pub(super) fn number(self, name: &str) -> Result<Option<f64>> {
        self.parsed(name, "a number", |text| text.parse().ok().filter(|at: &f64| at.is_finite()))
    }

    pub(super) fn number_or_0(self, name: &str) -> Result<f64> {
        Ok(self.number(name)?.unwrap_or(0.0))
    }

    pub(super) fn flag(self, name: &str) -> Result<Option<bool>> {
        self.parsed(name, "0 or 1", |text| match text {
            "0" | "1" => Some(text == "1"),
            _ => text.parse().ok(),
        })
    }

    fn parsed<T>(self, name: &str, kind: &str, parse: fn(&str) -> Option<T>) -> Result<Option<T>> {
        let value = self.attribute(name).map(|text| {
            parse(text.trim()).ok_or_else(|| self.fault(format!("has {name}={text:?}, not {kind}")))
        });
        value.transpose()
    }

    pub(super) fn fault(self, fault: impl Display) -> Error {
        let line = self.0.document().text_pos_at(self.0.range().start).row;
        Error::at_line(line as usize, format!("this <{}> {fault}; {REMEDY}", self.tag()))
    }
}
