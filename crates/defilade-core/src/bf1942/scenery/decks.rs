//! Which floor a cell keeps where the vehicle gets to several.
//!
//! The *base* is all that it gets to without walking over another floor that it gets to. Each stretch
//! of the rest is a *deck*: a bridge, an upper storey, a roof with stairs, a walk over a gate. A deck
//! takes the place of what is beneath it if it spans water or saves a detour over the ground. So a
//! bridge carries, and a gate or a ground floor stays open.

use super::{
    Mover,
    columns::SPLIT,
    floors::{Floors, Place},
};
use crate::grid::Rect;
use std::{cmp::Reverse, collections::BinaryHeap};

/// A deck saves a detour if the way over the ground is half as long again, and then so many cells more.
const DETOUR: u32 = 8 * SPLIT as u32;

/// A deck whose ways down all lie within so many cells has one end.
const ONE_END: usize = 4 * SPLIT as usize;

#[derive(Clone, Copy, PartialEq)]
enum Standing {
    Unreached,
    /// Not of the base, and in no deck yet.
    Raised,
    Base,
    Deck,
}

/// The floor that each column keeps, if the vehicle gets to any.
pub(super) fn one_floor_a_cell(floors: &Floors, mover: &Mover) -> Vec<Option<Place>> {
    let mut standings = vec![Standing::Unreached; floors.all.len()];
    let entrances = floors.entrances(mover);
    let reached =
        flood(floors, &mut standings, &entrances, [Standing::Unreached, Standing::Base], |_| true);

    let columns = 0..floors.columns.grounds.len();
    let is_reached = |&floor: &Place| standings[floor as usize] != Standing::Unreached;
    let mut kept = Vec::from_iter(columns.map(|column| floors.in_column(column).rfind(is_reached)));
    if kept.iter().flatten().count() == reached.len() {
        return kept;
    }
    reached.iter().for_each(|&floor| standings[floor as usize] = Standing::Raised);
    let is_lowest = |floor: Place| kept[floors.all[floor as usize].column as usize] == Some(floor);
    flood(floors, &mut standings, &entrances, [Standing::Raised, Standing::Base], is_lowest);
    for floor in &mut kept {
        floor.take_if(|floor| standings[*floor as usize] != Standing::Base);
    }

    let mut search = Search { floors, distances: Vec::new(), visited: Vec::new() };
    for first in 0..floors.all.len() as Place {
        if standings[first as usize] != Standing::Raised {
            continue;
        }
        let mut deck =
            flood(floors, &mut standings, &[first], [Standing::Raised, Standing::Deck], |_| true);
        let column_of = |floor: Place| floors.all[floor as usize].column as usize;
        let is_over_water = |&floor: &Place| {
            let beneath = kept[column_of(floor)].map(|base| floors.all[base as usize].height);
            beneath.zip(mover.water_level).is_some_and(|(height, water)| f64::from(height) < water)
        };
        if has_two_ends(floors, &standings, &deck)
            && (deck.iter().any(is_over_water) || search.saves_a_detour(&standings, first))
        {
            // The lowest of a column comes last.
            deck.sort_unstable();
            deck.iter().for_each(|&floor| kept[column_of(floor)] = Some(floor));
        }
    }
    kept
}

/// Changes the standing of the floors that the `firsts` lead to through floors of the old standing.
fn flood(
    floors: &Floors,
    standings: &mut [Standing],
    firsts: &[Place],
    [old, new]: [Standing; 2],
    admits: impl Fn(Place) -> bool,
) -> Vec<Place> {
    let mut found = Vec::new();
    let mut enter = |place: Place, found: &mut Vec<Place>| {
        if standings.get(place as usize) == Some(&old) && admits(place) {
            standings[place as usize] = new;
            found.push(place);
        }
    };
    firsts.iter().for_each(|&first| enter(first, &mut found));
    let mut next = 0;
    while let Some(&place) = found.get(next) {
        floors.steps(place, |other, _| enter(other, &mut found));
        next += 1;
    }
    found
}

fn is_base(standings: &[Standing], place: Place) -> bool {
    standings.get(place as usize).is_none_or(|&standing| standing == Standing::Base)
}

fn has_two_ends(floors: &Floors, standings: &[Standing], deck: &[Place]) -> bool {
    let mut ends: Option<Rect> = None;
    for &floor in deck {
        floors.steps(floor, |other, _| {
            if is_base(standings, other) {
                let cell = floors.columns.cell(floors.all[floor as usize].column as usize);
                ends = Some(ends.map_or(Rect::between(cell, cell), |ends| ends.with(cell)));
            }
        });
    }
    ends.is_some_and(|ends| ends.columns().len().max(ends.rows().len()) > ONE_END)
}

/// Dijkstra's search over floors and open ground.
struct Search<'a> {
    floors: &'a Floors<'a>,
    /// For each place, one more than its distance in cells, or 0.
    distances: Vec<u32>,
    visited: Vec<Place>,
}

impl Search<'_> {
    /// The deck's *feet* are where it and the objects that it joins come down to the ground.
    fn saves_a_detour(&mut self, standings: &[Standing], deck_floor: Place) -> bool {
        let floors = self.floors;
        let is_ground = |place: Place| {
            is_base(standings, place) && floors.floor(place).is_none_or(|floor| floor.is_ground)
        };
        let mut feet_from = |start: Place| {
            let mut feet = Vec::new();
            self.run(
                start,
                u32::MAX,
                |place, distance| {
                    let is_foot = place != start && is_ground(place);
                    feet.extend(is_foot.then_some((place, distance)));
                    !is_foot
                },
                |from, to| !(is_ground(from) && is_ground(to)),
            );
            feet
        };
        let Some(&(first_foot, _)) = feet_from(deck_floor).first() else { return false };
        let feet = feet_from(first_foot);
        let bearable = |over_deck: u32| over_deck + over_deck / 2 + DETOUR;
        let limit = feet.last().map_or(0, |&(_, over_deck)| bearable(over_deck));
        self.run(first_foot, limit, |_, _| true, |_, to| is_base(standings, to));
        feet.iter().any(|&(foot, over_deck)| {
            let over_ground = self.distances[foot as usize].checked_sub(1);
            over_ground.is_none_or(|over_ground| over_ground > bearable(over_deck))
        })
    }

    /// `goes_on` gets each place and its distance, nearest first, and says whether to step on from it.
    fn run(
        &mut self,
        start: Place,
        limit: u32,
        mut goes_on: impl FnMut(Place, u32) -> bool,
        may_step: impl Fn(Place, Place) -> bool,
    ) {
        if self.distances.is_empty() {
            self.distances = vec![0; self.floors.place_count()];
        }
        self.visited.drain(..).for_each(|place| self.distances[place as usize] = 0);
        self.distances[start as usize] = 1;
        self.visited.push(start);
        let mut waiting = BinaryHeap::from([Reverse((0, start))]);
        while let Some(Reverse((distance, place))) = waiting.pop() {
            let is_stale = self.distances[place as usize] != distance + 1;
            if is_stale || distance > limit || !goes_on(place, distance) {
                continue;
            }
            self.floors.steps(place, |next, length| {
                let known = &mut self.distances[next as usize];
                if (*known == 0 || distance + length + 1 < *known) && may_step(place, next) {
                    *known = distance + length + 1;
                    self.visited.push(next);
                    waiting.push(Reverse((distance + length, next)));
                }
            });
        }
    }
}
