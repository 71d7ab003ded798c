//! What can be wrong inside a set.

use std::fmt;

/// A kind of fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// A coarser search map is not made from the one below it.
    LevelsDisagree,
    /// An area's point is on blocked ground.
    BlockedPoint,
    /// A link joins areas with no way between them, or leads to no area.
    FalseLink,
    /// Two areas face each other and are not linked.
    MissingLink,
    /// Free ground has no point, though its tile has room for one.
    MissingArea,
    /// The info map puts ground in another area than the one whose point it is joined to.
    WrongInfo,
    /// A record's padding is not 0.
    StrayPadding,
    /// A spawn point is on blocked ground or outside the world.
    BlockedSpawn,
    /// A spawn point is not joined to the largest stretch of free ground.
    CutOffSpawn,
}

impl Rule {
    /// Its name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::LevelsDisagree => "levels-disagree",
            Self::BlockedPoint => "blocked-point",
            Self::FalseLink => "false-link",
            Self::MissingLink => "missing-link",
            Self::MissingArea => "missing-area",
            Self::WrongInfo => "wrong-info",
            Self::StrayPadding => "stray-padding",
            Self::BlockedSpawn => "blocked-spawn",
            Self::CutOffSpawn => "cut-off-spawn",
        }
    }
}

/// All the cases of one kind of fault. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// Its kind.
    pub rule: Rule,
    /// Whether it can stop a bot or send it through a wall.
    pub is_error: bool,
    /// Where: a spot for each case or, where the cases are pixels, for each tile that has any.
    pub spots: Vec<[i32; 2]>,
    message: String,
}

impl Fault {
    /// None if there is no spot. `describe` gets their number.
    pub(super) fn at(
        rule: Rule,
        is_error: bool,
        spots: impl IntoIterator<Item = [i32; 2]>,
        describe: impl FnOnce(usize) -> String,
    ) -> Option<Self> {
        let spots = Vec::from_iter(spots);
        let [x, z] = *spots.first()?;
        let first = if spots.len() == 1 { "" } else { "first " };
        let message = format!("{}, {first}at {x},{z}", describe(spots.len()));
        Some(Self { rule, is_error, spots, message })
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}
