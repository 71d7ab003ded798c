//! The rules about the ground itself: islands, narrow openings and busy chokes.

use super::{Finding, Review, ReviewOptions, ReviewRule};
use crate::{
    BitGrid, BlockedBy, Cell, Choke, Result, Unit,
    grid::{Components, Runs},
};
use std::cmp::Reverse;

/// A connected part of a set of cells.
#[derive(Clone, Copy, Default)]
struct Part {
    cell_count: usize,
    /// The middle of its longest run, and that run's length.
    middle: (Cell, u32),
}

fn parts(components: &Components) -> Vec<Part> {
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
        let components = Runs::side_components(self.terrain.walkable());
        let (own, starts) = (parts(&components), self.terrain.start_points());
        let mut is_reached = vec![false; own.len()];
        starts
            .iter()
            .filter_map(|&start| components.part_at(start))
            .for_each(|part| is_reached[part] = true);
        let has_starts = is_reached.contains(&true);
        let largest = (0..own.len()).min_by_key(|&part| Reverse(own[part].cell_count));
        let walkable = own.iter().enumerate().filter(|&(number, _)| match has_starts {
            true => !is_reached[number],
            false => Some(number) != largest,
        });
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
        let Some(reasons) = self.reasons.filter(|own| own.values().contains(&BlockedBy::Reach))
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

    pub(super) fn narrow_openings(&self, options: &ReviewOptions) -> Result<Vec<Finding>> {
        let radius = options.unit_radius;
        let fitting = self.terrain.fitting_cells(Unit::disc(radius)?);
        let is_narrow = |choke: &&Choke| !choke.frontier().iter().any(|&cell| fitting.get(cell));
        let chokes = self.partition.chokes().iter().filter(is_narrow).map(|choke| {
            let (width, unit) = (choke.width(), format!("a unit of radius {radius} m"));
            let is_error = width < 2.0 * radius;
            let message = match is_error {
                true => format!("{unit} does not fit this opening of {width:.1} m"),
                false => format!("{unit} fits this opening of {width:.1} m, but on no cell's centre, so routes do not use it"),
            };
            Finding { is_error, ..Finding::new(ReviewRule::NarrowOpening, choke.cell(), message).along(choke.ends()) }
        });
        // Beside a wall there is room a step away.
        let reach = radius / self.terrain.cell_size() + 1.5;
        let is_cramped = |&&start: &&Cell| {
            self.terrain.walkable().get(start)
                && fitting.nearest(start).is_none_or(|near| near.distance(start) > reach)
        };
        let starts = self.terrain.start_points().iter().filter(is_cramped).map(|&start| {
            let message =
                format!("there is no room at this start point for a unit of radius {radius} m");
            Finding::new(ReviewRule::NarrowOpening, start, message)
        });
        Ok(starts.chain(chokes).collect())
    }

    pub(super) fn busy_chokes(&self, options: &ReviewOptions) -> Vec<Finding> {
        let share = |choke: &Choke| self.traffic.through(choke.id());
        let chokes = self.partition.chokes().iter();
        let mut busy =
            Vec::from_iter(chokes.filter(|choke| share(choke) > options.max_choke_share));
        busy.sort_by(|a, b| share(b).total_cmp(&share(a)));
        Vec::from_iter(busy.into_iter().map(|choke| {
            let [own, most] = [share(choke), options.max_choke_share].map(|share| 100.0 * share);
            let way = if choke.is_critical() { ", and there is no way round it" } else { "" };
            let message = format!(
                "this choke carries {own:.0}% of routes, over the limit of {most:.0}%{way}"
            );
            Finding::new(ReviewRule::BusyChoke, choke.cell(), message).along(choke.ends())
        }))
    }
}
