//! The rule about room for the unit: at chokes, at start points, and on the way to any other ground.
//!
//! A level where the unit fits nowhere is a finding too. An opening that is wide enough, but where the unit fits on
//! no cell's centre, is a warning: routes do not use it.

use super::{Finding, Review, ReviewOptions, ReviewRule, ground::parts};
use crate::{BitGrid, Cell, Choke, Link, Result, RouteMap, Unit, route::Grounds};
use std::{cmp::Reverse, collections::BTreeSet};

/// In an opening with more cells than this to spare, the unit would fit on some cell's centre. Clutter that stands
/// just off an opening does not count against its width, but can still shut it.
const LOST_TO_GRID: f32 = 2.0;

impl Review<'_> {
    pub(super) fn narrow_openings(&self, options: &ReviewOptions) -> Result<Vec<Finding>> {
        let radius = options.unit_radius;
        let unit = format!("a unit of radius {radius} m");
        let map = self.route_map(Unit::disc(radius)?)?;
        let finding = |cell, message| Finding::new(ReviewRule::NarrowOpening, cell, message);
        let mut findings = Vec::new();

        // Beside a wall there is room a step away.
        let reach = radius / self.terrain.cell_size() + 1.5;
        let mut starts = Vec::new();
        for &start in self.terrain.start_points().iter().filter(|&&start| map.walkable().get(start))
        {
            match map.snap(start).filter(|near| map.storeys().distance(*near, start) <= reach) {
                Some(near) => starts.push(near),
                None => findings.push(finding(
                    start,
                    format!("there is no room at this start point for {unit}"),
                )),
            }
        }

        let is_narrow =
            |choke: &&Choke| !choke.frontier().iter().any(|&cell| map.free_cells().get(cell));
        let narrow = Vec::from_iter(self.partition.chokes().iter().filter(is_narrow));
        findings.extend(narrow.iter().map(|choke| {
            let width = choke.width();
            let spare_cells = (width - 2.0 * radius) / self.terrain.cell_size();
            let is_error = !(0.0..=LOST_TO_GRID).contains(&spare_cells);
            let message = match spare_cells {
                ..0.0 => format!("{unit} does not fit this opening of {width:.1} m"),
                ..=LOST_TO_GRID => format!("{unit} fits this opening of {width:.1} m, but too tightly for the grid, so routes do not use it"),
                _ => format!("{unit} cannot pass this opening of {width:.1} m, since something beside it is in the way"),
            };
            Finding { is_error, ..finding(choke.cell(), message).along(choke.ends()) }
        }));

        if map.free_cells().zip(&self.terrain.play_area(), |free, area| free & area).count() == 0 {
            let largest =
                self.partition.regions().iter().min_by_key(|region| Reverse(region.cell_count()));
            let message = format!("{unit} fits nowhere on this level");
            findings.splice(..0, largest.map(|region| finding(region.centre(), message)));
        } else if map.free_cells() != map.walkable() {
            findings.extend(self.shut_off(&map, &starts, &narrow, options).into_iter().map(|(cell, area)| {
                finding(cell, format!("{area:.0} m² of ground has room for {unit}, but every way there is too narrow"))
            }));
        }
        Ok(findings)
    }

    /// A cell and the area of each ground that a point reaches and the unit does not, although no narrow
    /// choke borders it: a passage need not be a choke to be too tight.
    fn shut_off(
        &self,
        map: &RouteMap,
        starts: &[Cell],
        narrow: &[&Choke],
        options: &ReviewOptions,
    ) -> Vec<(Cell, f32)> {
        let play_area = self.terrain.play_area();
        let grounds = |cells: &BitGrid, links: &[Link]| {
            Grounds::new(&cells.zip(&play_area, |cells, area| cells & area), map.storeys(), links)
        };
        let for_point = grounds(map.walkable(), &self.links(0.0));
        let for_unit = grounds(map.free_cells(), &Vec::from_iter(map.open_links().copied()));
        let all = parts(&for_unit.parts);
        let start_parts =
            Vec::from_iter(starts.iter().filter_map(|&start| for_unit.parts.part_at(start)));
        let home = start_parts.iter().copied().min_by_key(|&part| Reverse(all[part].cell_count));
        let reached = home.map_or_else(|| for_unit.main(), |home| for_unit.reached_from([home]));
        let point_part = |part: usize| for_point.parts.part_at(all[part].middle.0);
        let reached_by_point =
            for_point.reached_from(reached.iter().filter_map(|&part| point_part(part)));

        let told = BTreeSet::from_iter(narrow.iter().flat_map(|choke| choke.regions()));
        let mut is_told = vec![false; all.len()];
        for (run, part) in for_unit.parts.runs() {
            let ends = [run.cell(0), run.cell(run.len() as usize - 1)];
            is_told[part] |= ends
                .iter()
                .filter_map(|&end| self.partition.region_at(end))
                .any(|region| told.contains(&region));
        }
        let square = self.terrain.cell_size() * self.terrain.cell_size();
        let is_shut_off = |&part: &usize| {
            let matters = start_parts.contains(&part)
                || all[part].cell_count as f32 * square >= options.min_island_area;
            // A start point that can drop down to the others need not be reached from them.
            let joins = || {
                start_parts.contains(&part) && !for_unit.reached_from([part]).is_disjoint(&reached)
            };
            matters
                && !is_told[part]
                && !reached.contains(&part)
                && point_part(part).is_some_and(|part| reached_by_point.contains(&part))
                && !joins()
        };
        let shut_off = (0..all.len()).filter(is_shut_off);
        shut_off.map(|part| (all[part].middle.0, all[part].cell_count as f32 * square)).collect()
    }
}
