//! The rules about start points and objectives, and the routes between them.
//!
//! A start point that is drawn in a level may be blocked, and is found here. The bake refuses such a point in a
//! project.
//!
//! The *main routes* are the shortest between teams, each to the next 16, and from each team to each objective. With
//! none of those there is one, from the largest region to the furthest from it.

use super::{Finding, Review, ReviewOptions, ReviewRule};
use crate::{
    Cell, Cover, CoverOptions, Eye, Field, FieldOptions, Path, PathFinder, PathOptions, Result,
    RouteMap,
    grid::{CellName, UnionFind},
    route::Grounds,
};
use std::{cmp::Reverse, collections::HashSet};

/// Each place has a main route to at most so many of those after it.
const ROUTES_FROM_EACH: usize = 16;

pub(super) struct Places<'a> {
    review: &'a Review<'a>,
    map: &'a RouteMap,
    options: &'a ReviewOptions,
    /// The start points that are not blocked.
    teams: Vec<Vec<Cell>>,
    /// Each as it was given, and the walkable cell that stands for it.
    objectives: Vec<[Cell; 2]>,
}

impl<'a> Places<'a> {
    pub(super) fn new(
        review: &'a Review<'a>,
        map: &'a RouteMap,
        options: &'a ReviewOptions,
    ) -> Result<Self> {
        options.objectives.iter().try_for_each(|&cell| map.size().require(cell))?;
        let objectives =
            options.objectives.iter().filter_map(|&cell| Some([cell, map.snap(cell)?]));
        let starts = review.terrain.start_points().iter().copied();
        let starts = Vec::from_iter(starts.filter(|&start| map.free_cells().get(start)));
        let teams = teams(map, &starts, options.team_distance)?;
        Ok(Self { review, map, options, teams, objectives: objectives.collect() })
    }

    fn name(&self, cell: Cell) -> CellName {
        self.map.storeys().name(cell)
    }

    fn starts(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        self.teams.iter().flatten().copied()
    }

    /// The main ground is that which the most start points reach, and of several the largest.
    pub(super) fn unreachable_starts(&self) -> Vec<Finding> {
        let grounds = Grounds::new(
            self.map.free_cells(),
            self.map.storeys(),
            &Vec::from_iter(self.map.open_links().copied()),
        );
        let reached_from = |start: Cell| grounds.reached_from(grounds.parts.part_at(start));
        let mut weights = Vec::from_iter(grounds.cell_counts().into_iter().map(|cells| (0, cells)));
        self.starts().flat_map(reached_from).for_each(|part| weights[part].0 += 1);
        let choices = self
            .starts()
            .flat_map(|start| reached_from(start).into_iter().map(move |part| (part, start)));
        let main = choices.min_by_key(|&(part, _)| Reverse(weights[part]));
        Vec::from_iter(self.review.terrain.start_points().iter().filter_map(|&start| {
            let message = match main.filter(|_| self.map.free_cells().get(start)) {
                None => "this start point is on a blocked cell".to_owned(),
                Some((part, _)) if reached_from(start).contains(&part) => return None,
                Some((_, other)) => {
                    format!("this start point cannot reach the one at {}", self.name(other))
                }
            };
            Some(Finding::new(ReviewRule::UnreachableStart, start, message))
        }))
    }

    pub(super) fn unreachable_objectives(&self) -> Vec<Finding> {
        let is_apart = |goal| {
            !self.teams.is_empty() && !self.starts().any(|start| self.map.connects(start, goal))
        };
        let apart = self.objectives.iter().filter(|&&[_, goal]| is_apart(goal));
        let message = || "no start point can reach this objective".to_owned();
        apart
            .map(|&[given, _]| Finding::new(ReviewRule::UnreachableObjective, given, message()))
            .collect()
    }

    pub(super) fn starts_in_sight(&self) -> Result<Vec<Finding>> {
        let eye = Eye::new(Cell::default(), self.options.eye_height)?;
        let mut findings = Vec::new();
        for (number, team) in self.teams.iter().enumerate() {
            for &start in team {
                let rivals = self.teams[..number].iter().chain(&self.teams[number + 1..]).flatten();
                let sees = |other: &&Cell| {
                    self.review.sight.sees(eye.moved_to(start), eye.moved_to(**other)) == Ok(true)
                };
                if let Some(&other) = rivals
                    .filter(sees)
                    .min_by_key(|&&other| self.map.storeys().distance_squared(other, start))
                {
                    let metres = self.map.storeys().distance(start, other) * self.map.cell_size();
                    let message = format!(
                        "this start point sees the one at {}, {metres:.0} m away",
                        self.name(other)
                    );
                    findings.push(
                        Finding::new(ReviewRule::StartsSeeEachOther, start, message)
                            .along([start, other]),
                    );
                }
            }
        }
        Ok(findings)
    }

    /// Each team's nearest objective is compared with each other's nearest, and so on, so that a
    /// mirrored level passes.
    pub(super) fn unequal_distances(&self) -> Result<Vec<Finding>> {
        let mut finder = PathFinder::new();
        let mut ways = Vec::new();
        for team in &self.teams {
            let mut team_ways = Vec::new();
            for &[given, goal] in &self.objectives {
                let lengths =
                    team.iter().map(|&start| Ok((finder.distance(self.map, start, goal)?, start)));
                let lengths = lengths.collect::<Result<Vec<_>>>()?.into_iter();
                let reached = lengths.filter_map(|(length, start)| Some((length?, start, given)));
                team_ways.extend(reached.min_by(|a, b| a.0.total_cmp(&b.0)));
            }
            team_ways.sort_by(|a, b| a.0.total_cmp(&b.0));
            ways.push(team_ways);
        }
        let best = |rank: usize| {
            ways.iter()
                .filter_map(|team_ways| team_ways.get(rank))
                .min_by(|a, b| a.0.total_cmp(&b.0))
        };
        let ratio = f64::from(self.options.max_distance_ratio);
        Ok(Vec::from_iter(ways.iter().filter_map(|team_ways| {
            let mut compared = team_ways.iter().enumerate().filter_map(|(rank, way)| Some((way, best(rank)?)));
            let (&(length, start, goal), &(least, rival, its_goal)) =
                compared.find(|(way, best)| way.0 > ratio * best.0)?;
            let whose = if goal == its_goal { "it".to_owned() } else { format!("its own at {}", self.name(its_goal)) };
            let message = format!(
                "this start point is {length:.0} m from the objective at {}, and the one at {} is {least:.0} m from {whose}", self.name(goal), self.name(rival)
            );
            Some(Finding::new(ReviewRule::UnequalDistance, start, message).along([start, goal]))
        })))
    }

    /// A stretch whose middle is on one that was already given is left out.
    pub(super) fn exposed_routes(&self) -> Result<Vec<Finding>> {
        let mut finder = PathFinder::new();
        let mut path = Path::new();
        let mut stretches = Vec::new();
        let cover = CoverOptions { reach: self.options.cover_distance, ..CoverOptions::default() };
        let is_bare = |&cell: &Cell| {
            self.review.sight.cover(cell, &cover).is_ok_and(|ring| ring.best() == Cover::None)
        };
        let limit = self.options.max_exposed_stretch;
        let costs = PathOptions {
            costs: self.review.traffic.options().costs.clone(),
            ..PathOptions::default()
        };
        for [from, to] in self.main_routes()? {
            let _ = finder.find_with(self.map, from, &[to], &costs, &mut path)?;
            // A link is no walk in the open.
            let walks = path.points().chunk_by(|&a, &b| self.map.is_step(a, b));
            for stretch in walks.flat_map(|walk| walk.split(|cell| !is_bare(cell))) {
                let cells: f32 = stretch
                    .windows(2)
                    .map(|ends| self.map.storeys().distance(ends[0], ends[1]))
                    .sum();
                let length = cells * self.map.cell_size();
                stretches.extend((length > limit).then(|| (length, [from, to], stretch.to_vec())));
            }
        }
        stretches.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut told = HashSet::new();
        let mut findings = Vec::new();
        let block = |cell: &Cell| [cell.x, cell.y].map(|at| at >> 3);
        for (length, [from, to], stretch) in stretches {
            let middle = stretch[stretch.len() / 2];
            if !told.contains(&block(&middle)) {
                told.extend(stretch.iter().map(block));
                let near = self.options.cover_distance;
                let [from, to] = [from, to].map(|end| self.name(end));
                let message = format!(
                    "the route from {from} to {to} runs {length:.0} m with no cover within {near} m, over the limit of {limit} m"
                );
                findings
                    .push(Finding::new(ReviewRule::ExposedRoute, middle, message).along(stretch));
            }
        }
        Ok(findings)
    }

    /// Between teams, and from each to the objectives. With no such pair, across the largest region's ground.
    fn main_routes(&self) -> Result<Vec<[Cell; 2]>> {
        let mut routes = Vec::new();
        for (number, team) in self.teams.iter().enumerate() {
            let rivals =
                self.teams[number + 1..].iter().map(|other| other[0]).take(ROUTES_FROM_EACH);
            routes.extend(
                rivals.chain(self.objectives.iter().map(|&[_, goal]| goal)).map(|to| [team[0], to]),
            );
        }
        let mut regions = Vec::from_iter(self.review.partition.regions());
        regions.retain(|region| self.map.free_cells().get(region.centre()));
        let largest = regions.iter().min_by_key(|region| Reverse(region.cell_count()));
        if let Some(largest) = largest.filter(|_| routes.is_empty()) {
            let mut field = Field::new();
            PathFinder::new().distances_from(
                self.map,
                &[largest.centre()],
                &FieldOptions::default(),
                &mut field,
            )?;
            let reached = regions
                .iter()
                .filter_map(|region| Some((field.cost(region.centre())?, region.centre())));
            routes.extend(
                reached.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, far)| [largest.centre(), far]),
            );
        }
        Ok(routes)
    }
}

fn teams(map: &RouteMap, starts: &[Cell], distance: f32) -> Result<Vec<Vec<Cell>>> {
    let mut sets = UnionFind::new(starts.len());
    let mut finder = PathFinder::new();
    for (second, &b) in (0..).zip(starts) {
        for (first, &a) in (0..second)
            .zip(starts)
            .filter(|&(_, &a)| map.storeys().distance(a, b) * map.cell_size() <= distance)
        {
            if sets.root(first) != sets.root(second)
                && finder.distance(map, a, b)?.is_some_and(|walk| walk <= distance.into())
            {
                sets.join(first, second);
            }
        }
    }
    let (numbers, count) = sets.into_numbers();
    let mut teams = vec![Vec::new(); count];
    numbers.into_iter().zip(starts).for_each(|(team, &start)| teams[team as usize].push(start));
    Ok(teams)
}
