//! A `.con` script: one command a line. An edit leaves every other line as it was.

use crate::{Error, Result};
use encoding_rs::WINDOWS_1252;

const MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Con {
    /// Each with its own ending.
    lines: Vec<String>,
    /// How many of UTF-8's byte-order marks the file began with. Some tools add one at each save.
    marks: usize,
}

/// A line that the game runs.
#[derive(Clone, Copy)]
pub(super) struct Command<'a> {
    /// From 0.
    pub line: usize,
    pub name: &'a str,
    /// Up to any remark.
    pub arguments: &'a str,
}

impl Con {
    /// Every byte is a character in the game's code page, so remarks in any encoding survive.
    pub(super) fn parse(bytes: &[u8]) -> Self {
        let marks = bytes.chunks(MARK.len()).take_while(|&start| start == MARK).count();
        let text = WINDOWS_1252.decode(&bytes[marks * MARK.len()..]).0;
        let ending = if text.contains('\n') { '\n' } else { '\r' };
        let lines = text.split_inclusive(ending).map(str::to_owned).collect();
        Self { lines, marks }
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        [&MARK.repeat(self.marks), &*WINDOWS_1252.encode(&self.lines.concat()).0].concat()
    }

    /// Without remarks. Of an `if`, the first branch counts: scripts ask whether they run on the host.
    pub(super) fn commands(&self) -> impl Iterator<Item = Command<'_>> {
        let mut in_remark = false;
        let mut in_else = Vec::new();
        self.lines.iter().enumerate().filter_map(move |(line, text)| {
            let code = words(text).take_while(|(_, word)| !word.eq_ignore_ascii_case("rem"));
            let (start, word) = code.last()?;
            let code = text[..start + word.len()].trim_start();
            let (name, arguments) = code.split_once(char::is_whitespace).unwrap_or((code, ""));
            match name.to_ascii_lowercase().as_str() {
                "beginrem" => in_remark = true,
                "endrem" => in_remark = false,
                _ if in_remark => {}
                "if" => in_else.push(false),
                "else" | "elseif" => *in_else.last_mut()? = true,
                "endif" => _ = in_else.pop(),
                _ if in_else.contains(&true) => {}
                _ => return Some(Command { line, name, arguments: arguments.trim() }),
            }
            None
        })
    }

    /// The line of a `beginrem` that nothing ends.
    pub(super) fn open_remark(&self) -> Option<usize> {
        let begins = |line: usize, name: &str| {
            words(&self.lines[line]).next().is_some_and(|(_, word)| word.eq_ignore_ascii_case(name))
        };
        let last =
            (0..self.len()).rev().find(|&line| begins(line, "beginrem") || begins(line, "endrem"));
        last.filter(|&line| begins(line, "beginrem"))
    }

    pub(super) fn named<'a>(&'a self, name: &'a str) -> impl Iterator<Item = Command<'a>> {
        self.commands().filter(move |command| command.is(name))
    }

    /// The first argument of the last command of a name.
    pub(super) fn number(&self, name: &str, what: &str) -> Result<Option<f64>> {
        self.named(name).last().map_or(Ok(None), |command| command.number(0, what))
    }

    /// Changes one argument of a line, which must have it.
    pub(super) fn set_argument(&mut self, line: usize, place: usize, value: &str) {
        let text = &mut self.lines[line];
        let (start, word) = words(text).nth(place + 1).expect("the line has the argument");
        text.replace_range(start..start + word.len(), value);
    }

    pub(super) fn replace(&mut self, line: usize, command: &str) {
        let text = &mut self.lines[line];
        let start = text.len() - text.trim_start().len();
        text.replace_range(start..text.trim_end_matches(['\r', '\n']).len(), command);
    }

    /// Puts a line before another, or at the end, ended as the file's first is.
    pub(super) fn insert(&mut self, before: usize, command: &str) {
        let first = self.lines.first().map_or("", String::as_str);
        let ending = ["\r\n", "\n", "\r"].into_iter().find(|ending| first.ends_with(ending));
        let ending = ending.unwrap_or("\r\n");
        if let Some(last) =
            self.lines[..before].last_mut().filter(|last| !last.ends_with(['\r', '\n']))
        {
            last.push_str(ending);
        }
        self.lines.insert(before, format!("{command}{ending}"));
    }

    pub(super) fn len(&self) -> usize {
        self.lines.len()
    }
}

/// Each word with where it starts.
fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_whitespace().map(|word| (word.as_ptr().addr() - text.as_ptr().addr(), word))
}

impl<'a> Command<'a> {
    pub(super) fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    /// Whether it sets a property of a class. The game takes `Class.name` and `Class.setName` alike.
    pub(super) fn sets(&self, class: &str, property: &str) -> bool {
        let Some((owner, name)) = self.name.split_once('.') else { return false };
        let after_set =
            name.split_at_checked(3).filter(|(verb, _)| verb.eq_ignore_ascii_case("set"));
        owner.eq_ignore_ascii_case(class)
            && after_set.map_or(name, |(_, rest)| rest).eq_ignore_ascii_case(property)
    }

    pub(super) fn word(&self, place: usize) -> Option<&'a str> {
        self.arguments.split_whitespace().nth(place).map(|word| word.trim_matches('"'))
    }

    /// None if the line ends before it.
    pub(super) fn number(&self, place: usize, what: &str) -> Result<Option<f64>> {
        self.word(place).map(|word| self.parse(word, what)).transpose()
    }

    pub(super) fn whole_number(&self, place: usize, what: &str) -> Result<Option<u32>> {
        match self.number(place, what)? {
            Some(value) if value.fract() != 0.0 || !(0.0..1000.0).contains(&value) => {
                Err(self.fault(format!("{what} is {value}; write a whole number from 0")))
            }
            value => Ok(value.map(|value| value as u32)),
        }
    }

    /// Numbers with `/` between them, such as a position. `form` names them, as `x/y/z`.
    pub(super) fn parse_list<const LEN: usize>(
        &self,
        text: &str,
        form: &str,
    ) -> Result<[f64; LEN]> {
        let numbers = text.trim_matches('"').split('/').map(|word| word.trim().parse().ok());
        let finite = numbers.map(|number| number.filter(|number: &f64| number.is_finite()));
        let list = finite.collect::<Option<Vec<f64>>>().and_then(|list| list.try_into().ok());
        list.ok_or_else(|| self.fault(format!("{text:?} cannot be read; write {form} in numbers")))
    }

    pub(super) fn parse(&self, word: &str, what: &str) -> Result<f64> {
        word.parse().ok().filter(|value: &f64| value.is_finite()).ok_or_else(|| {
            self.fault(format!(
                "{what} is {word:?}; write a number such as 2.5, with spaces between arguments"
            ))
        })
    }

    pub(super) fn fault(&self, message: impl std::fmt::Display) -> Error {
        Error::at_line(self.line + 1, format!("{}: {message}", self.name))
    }
}
