//! The rules about the ground itself: islands and busy chokes.
//!
//! Islands that the bake has blocked as out of reach are warnings, and those that paint cuts off are left out.
//!
//! Unless the traffic is between named points, the rule for chokes takes a sample of its own, which leaves out islands. That grows from 32 to
//! 2,048 sources, until each share is four standard errors from the limit. A choke that is still nearer than that is
//! a warning. One with no way round is certain at once, if the routes between its two sides are too many.

use super::{Finding, Review, ReviewOptions, ReviewRule};
use crate::{
    BitGrid, BlockedBy, Cell, ChokeId, Result,
    grid::{Components, Runs},
    route::Grounds,
    space::shares_over,
};
use std::cmp::Reverse;

/// A connected part of a set of cells.
#[derive(Clone, Copy, Default)]
pub(super) struct Part {
    pub cell_count: usize,
    /// The middle of its longest run, and that run's length.
    pub middle: (Cell, u32),
}

pub(super) fn parts(components: &Components) -> Vec<Part> {
    let mut parts = vec![Part::default(); components.count()];
    for (run, number) in components.runs() {
        let part = &mut parts[number];
        part.cell_count += run.len() as usize;
        if run.len() > part.middle.1 {
            part.middle = (run.cell(run.len() as usize / 2), run.len());
        }
    }
    parts
}

impl Review<'_> {
    pub(super) fn islands(&self, options: &ReviewOptions) -> Vec<Finding> {
        let grounds =
            Grounds::new(&self.terrain.play_area(), self.terrain.storeys(), &self.links(0.0));
        let (reached, has_starts) = grounds.in_play(self.terrain.start_points());
        let all = parts(&grounds.parts);
        let walkable = all.iter().enumerate().filter(|(number, _)| !reached.contains(number));
        let from = if has_starts { "any start point" } else { "the largest ground" };

        let mut islands = Vec::from_iter(walkable.map(|(_, &part)| (true, part)));
        islands.extend(self.blocked_islands().into_iter().map(|part| (false, part)));
        islands.sort_by_key(|&(is_walkable, part)| Reverse((is_walkable, part.cell_count)));
        let square = self.terrain.cell_size() * self.terrain.cell_size();
        Vec::from_iter(islands.into_iter().filter_map(|(is_walkable, part)| {
            let area = Some(part.cell_count as f32 * square)
                .filter(|&area| area >= options.min_island_area)?;
            let message = match is_walkable {
                true => format!("{area:.0} m² of ground cannot be reached from {from}"),
                false => {
                    format!("{area:.0} m² of ground is out of reach, so the bake has blocked it")
                }
            };
            let finding = Finding::new(ReviewRule::UnreachableIsland, part.middle.0, message);
            Some(Finding { is_error: is_walkable, ..finding })
        }))
    }

    /// Ground that paint cuts off is as the designer meant it.
    fn blocked_islands(&self) -> Vec<Part> {
        let Some(reasons) = self.reasons.filter(|layer| layer.values().contains(&BlockedBy::Reach))
        else {
            return Vec::new();
        };
        let unreached = BitGrid::from_fn(reasons.size(), |cell| reasons[cell] == BlockedBy::Reach);
        let components = Runs::side_components(&unreached);
        let mut parts = parts(&components);
        for painted in reasons.size().cells().filter(|&cell| reasons[cell] == BlockedBy::Paint) {
            let beside = painted.sides().into_iter().filter(|&side| unreached.get(side));
            beside
                .filter_map(|side| components.part_at(side))
                .for_each(|part| parts[part].cell_count = 0);
        }
        parts.retain(|part| part.cell_count > 0);
        parts
    }

    /// Routes between named points are all counted. Otherwise the traffic's sample is too small to judge by.
    pub(super) fn busy_chokes(&self, options: &ReviewOptions) -> Result<Vec<Finding>> {
        let limit = options.max_choke_share;
        let mut busy: Vec<(ChokeId, f32, bool)> = Vec::new();
        if self.traffic.options().points.is_empty() {
            // Routes on an island would thin out every share.
            let starts = self.terrain.start_points();
            let ground =
                (self.terrain, &Grounds::cells_in_play(self.terrain, &self.links(0.0), starts));
            for share in shares_over(limit.into(), ground, self.partition, self.traffic.options())?
            {
                busy.push((share.choke, share.estimate as f32, share.least > limit.into()));
            }
        } else {
            let chokes = self.partition.chokes().iter();
            busy.extend(chokes.map(|choke| (choke.id(), self.traffic.through(choke.id()), true)));
            busy.retain(|&(_, share, _)| share > limit);
        }
        busy.sort_by(|a, b| b.2.cmp(&a.2).then(b.1.total_cmp(&a.1)));
        Ok(Vec::from_iter(busy.into_iter().map(|(id, share, is_certain)| {
            let choke = self.partition.choke(id);
            let [share, most] = [share, limit].map(|share| 100.0 * share);
            let is_only_way = choke.is_critical() && self.links(0.0).is_empty();
            let way = if is_only_way { ", and there is no way round it" } else { "" };
            let message = match is_certain {
                true => format!("this choke carries {share:.0}% of routes, over the limit of {most:.0}%{way}"),
                false => format!("this choke carries about {share:.0}% of routes, too near the limit of {most:.0}% to tell{way}"),
            };
            let finding = Finding::new(ReviewRule::BusyChoke, choke.cell(), message).along(choke.ends());
            Finding { is_error: is_certain, ..finding }
        })))
    }
}
