//! Drops, jumps, ladders and teleports: ways between two cells that are not steps.

use super::Terrain;
use crate::{
    Result,
    error::{check_not_negative, check_range},
    grid::{Cell, Size},
    segments::are_within,
};
use glam::DVec2;

/// A link costs no more cells than this, so that no sum of ticks overflows.
pub(crate) const MAX_LINK_CELLS: f32 = 1e6;
const MAX_LINKS: usize = 1 << 20;
/// In metres. A jump rises so far over the higher of its two floors.
pub(crate) const HOP: f32 = 0.3;
/// In metres over the higher end of a drop or a jump. What stands there after the bake closes it.
const FLIGHT: [f32; 2] = [0.2, 1.5];

/// How a link is taken. A [`Filter`](crate::Filter) prices or forbids each kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum LinkKind {
    /// In a way that only the game knows.
    #[default]
    Other,
    /// Off a ledge, and down.
    ///
    /// A bake keeps one every 2 to 3 m along an open ledge. It costs its length and its fall. A drop or a jump is
    /// longer than its gap by at most the body's width, 0.6 m, two cells and half its fall. So a steep bank has drops
    /// too, and a long one none. What either leads to is within a seeder's reach, and in the play area.
    Drop,
    /// Over a gap.
    ///
    /// One that a bake finds costs 0.5 m more than a drop would, and leads both ways if it is level.
    Jump,
    /// By climbing.
    Ladder,
    /// By riding.
    Lift,
    /// At once.
    Teleport,
}

impl LinkKind {
    /// Every kind, in the order of their numbers.
    pub const ALL: &[Self] =
        &[Self::Other, Self::Drop, Self::Jump, Self::Ladder, Self::Lift, Self::Teleport];

    /// Its name on the command line, in files and in Python.
    pub const fn name(self) -> &'static str {
        ["other", "drop", "jump", "ladder", "lift", "teleport"][self as usize]
    }

    /// The kind with a name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.name().eq_ignore_ascii_case(name.trim()))
    }
}

/// A way from one cell to another, at any distance. It is open while the unit fits on both.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// Where it starts.
    pub from: Cell,
    /// Where it ends.
    pub to: Cell,
    /// What taking it costs, as metres of plain ground; 0 or more.
    pub cost: f32,
    /// Whether it also leads back, at the same cost.
    pub is_two_way: bool,
    /// Default [`LinkKind::Other`].
    pub kind: LinkKind,
    /// A number of the game's own, such as that of an animation. Default 0.
    pub tag: u32,
    /// For a link that a bake found, the least and the greatest radius in metres of the units that it is for. Its arc is
    /// clear for those. Default `None`: it is for all.
    ///
    /// A bake tries 0.2, 0.3, 0.4, 0.5, 0.7, 1 and 2 m, and a unit takes the links that were checked for the next of
    /// those up.
    pub radii: Option<[f32; 2]>,
}

impl Link {
    /// A link such as a drop or a teleport.
    pub fn one_way(from: Cell, to: Cell, cost: f32) -> Self {
        Self { from, to, cost, is_two_way: false, kind: LinkKind::Other, tag: 0, radii: None }
    }

    /// A link such as a ladder.
    pub fn two_way(from: Cell, to: Cell, cost: f32) -> Self {
        Self { is_two_way: true, ..Self::one_way(from, to, cost) }
    }

    crate::options::with_methods! {
        with_kind(kind: LinkKind),
        with_tag(tag: u32),
        with_radii(radii: Option<[f32; 2]>),
    }

    /// Whether it is for a unit with this radius in metres.
    pub fn is_for(&self, radius: f32) -> bool {
        self.radii.is_none_or(|[least, most]| (least..=most).contains(&radius))
    }

    /// The ends of each way that it leads.
    pub(crate) fn ways(&self) -> impl Iterator<Item = [Cell; 2]> + use<> {
        std::iter::once([self.from, self.to]).chain(self.is_two_way.then_some([self.to, self.from]))
    }
}

/// Fails if there are too many, or one has an end outside the level or a cost out of range.
pub(crate) fn check_links(links: &[Link], size: Size, cell_size: f32) -> Result<()> {
    check_range("the number of links", links.len() as f32, ..=MAX_LINKS as f32, "at most 1048576")?;
    for link in links {
        check_not_negative("a link's cost", link.cost)?;
        let most = MAX_LINK_CELLS * cell_size;
        check_range("a link's cost", link.cost, ..=most, "at most that of a million cells")?;
        size.require(link.from)?;
        size.require(link.to)?;
    }
    Ok(())
}

impl Terrain {
    /// The level's own links, which all routes may take. A unit that does not fit on the end of one that was given by
    /// hand takes it from the nearest cell where it does.
    pub fn links(&self) -> &[Link] {
        self.markup.links.as_deref().unwrap_or_default()
    }

    /// Those of them that a point takes, and the analysis with it.
    pub fn links_for_point(&self) -> impl Iterator<Item = Link> + '_ {
        self.links().iter().copied().filter(|link| link.is_for(0.0))
    }

    /// Whether an upright prism is in the way of a unit on a drop or a jump that a bake found. The outline is in cells of the
    /// plan, and the rest in metres.
    pub(crate) fn is_in_arc(
        &self,
        link: &Link,
        radius: f32,
        outline: &[[f64; 2]],
        [foot, head]: [f32; 2],
    ) -> bool {
        let line = [link.from, link.to].map(|end| {
            let Cell { x, y } = self.storeys.plan_cell(end);
            DVec2::new(x.into(), y.into()) + 0.5
        });
        let top = self.ground_heights.get(link.from).max(self.ground_heights.get(link.to));
        let mut sides = outline.iter().zip(outline.iter().cycle().skip(1));
        link.radii.is_some()
            && head > top + FLIGHT[0]
            && foot < top + FLIGHT[1]
            && sides.any(|(&a, &b)| {
                are_within(line, [a.into(), b.into()], f64::from(radius / self.cell_size))
            })
    }

    /// Replaces the level's own links. Fails, and changes nothing, if one has an end outside the level or a cost out of
    /// range.
    pub fn set_links(&mut self, links: Vec<Link>) -> Result<()> {
        check_links(&links, self.size(), self.cell_size)?;
        self.markup.links = (!links.is_empty()).then(|| links.into());
        Ok(())
    }
}
