//! One tick of a crowd.

use super::{
    Agents, Level, State,
    links::Landings,
    neighbours::Neighbours,
    planner::{self, Planner},
    refuges::Refuges,
    walker::Phase,
    walking::{Buffers, Tick},
};
use crate::{
    Result, cancel,
    error::{check_range, ensure},
    parallel,
    terrain::DoorState,
};
use std::{cell::RefCell, sync::Arc};

/// In seconds. A longer step is taken as several ticks, so agents behave alike at any frame rate.
const LONGEST_TICK: f32 = 0.0501;
/// Fewer agents are not worth waking a thread for.
const AGENTS_IN_JOB: usize = 256;

thread_local! {
    static BUFFERS: RefCell<Buffers> = RefCell::default();
}

/// Nothing in it decides an answer, so a copy starts empty.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    pub planner: Planner,
    refuges: Refuges,
    landings: Landings,
    neighbours: Neighbours,
    /// The places of the agents that need attention in this tick, in order.
    attended: Vec<usize>,
    /// Those of the route maps in the last step.
    revisions: Vec<Arc<()>>,
    /// The same for the doors, which change no map of those who open them.
    doors: Vec<DoorState>,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Agents {
    /// Moves every agent on by so many seconds, from 0 to 10. Once warm, it allocates nothing.
    ///
    /// Fails if the level is not the agents' own, or its maps are not those of their [travellers](Agents::travellers).
    pub fn step(&mut self, level: Level, seconds: f32) -> Result<()> {
        check_range("a crowd's step", seconds, 0.0..=10.0, "from 0 to 10 seconds")?;
        self.check_grid(level.terrain.size())?;
        let size = level.terrain.size();
        let suits = level
            .maps
            .iter()
            .map(|map| (map.unit(), map.filter(), map.size()))
            .eq(self.travellers.iter().map(|traveller| (traveller.unit, &traveller.filter, size)));
        ensure(
            suits && level.partition.labels().size() == size,
            "a crowd needs its level's regions, and a route map for each of its travellers",
        )?;
        // Half a tick would leave some agents moved and others not.
        let _whole = cancel::hold();
        let ticks = if seconds < 1e-6 { 0.0 } else { (seconds / LONGEST_TICK).ceil() };
        (0..ticks as u32).try_for_each(|_| self.tick(level, seconds / ticks))
    }

    fn tick(&mut self, level: Level, seconds: f32) -> Result<()> {
        let has_level_changed = self.notice_changes(level);
        let State { options, walkers, ticks, .. } = &mut self.state;
        let mut searches = options.searches;
        let attended = &mut self.scratch.attended;
        attended.clear();
        attended.reserve(walkers.len());
        attended.extend((0..walkers.len()).filter(|&place| walkers[place].needs_attention()));
        planner::notice_outdated(walkers, attended, *ticks, options.height);
        // Half at most, so that a jam cannot keep the others from their routes.
        let mut for_refuges =
            searches.div_ceil(2) - u32::from(searches == 1 && ticks.is_multiple_of(2));
        searches -= for_refuges;
        self.scratch.refuges.update(walkers, attended, level, seconds, &mut for_refuges);
        self.plan(level, searches + for_refuges)?;

        let State { options, walkers, gates, ticks, .. } = &mut self.state;
        gates.update(walkers, seconds);
        self.scratch.landings.start_links(
            walkers,
            &self.scratch.attended,
            level,
            (options.height, seconds),
        );
        let neighbours = &mut self.scratch.neighbours;
        neighbours.refill(walkers.iter().enumerate().map(|(place, walker)| walker.body(place)));
        let tick = Tick {
            number: *ticks,
            seconds,
            has_level_changed,
            storey_height: options.height,
            neighbours,
        };
        parallel::for_each_chunk(
            walkers,
            AGENTS_IN_JOB,
            || (),
            |(), job, walkers| {
                BUFFERS.with_borrow_mut(|buffers| {
                    for (place, walker) in (job * AGENTS_IN_JOB..).zip(walkers) {
                        walker.advance(place, level.floor(walker), &tick, buffers);
                    }
                });
            },
        );
        *ticks += 1;
        Ok(())
    }

    /// Returns whether the level may differ from that of the last tick.
    fn notice_changes(&mut self, level: Level) -> bool {
        let Scratch { planner, landings, revisions, doors, .. } = &mut self.scratch;
        let now = level.maps.iter().map(|map| map.revision());
        let states = level.terrain.doors().iter().map(|door| door.state);
        if now.clone().map(Arc::as_ptr).eq(revisions.iter().map(Arc::as_ptr))
            && states.clone().eq(doors.iter().copied())
        {
            return false;
        }
        revisions.clear();
        revisions.extend(now.cloned());
        doors.clear();
        doors.extend(states);

        let walkers = &mut self.state.walkers;
        for place in 0..walkers.len() {
            let floor = level.floor(&walkers[place]);
            if !level.terrain.walkable().get(walkers[place].cell)
                && let Some(free) = planner.finder.snap(floor.map, walkers[place].cell)
            {
                landings.leave_obstacle(walkers, place, floor, free, self.state.options.height);
            }
        }
        true
    }

    fn plan(&mut self, level: Level, mut searches: u32) -> Result<()> {
        let State { walkers, flows, next_to_plan, .. } = &mut self.state;
        let attended = &self.scratch.attended;
        let (earlier, later) =
            attended.split_at(attended.partition_point(|place| place < next_to_plan));
        for &place in later.iter().chain(earlier) {
            if walkers[place].needs_plan && walkers[place].aside.is_none() {
                if searches == 0 {
                    *next_to_plan = place;
                    break;
                }
                self.scratch.planner.plan(walkers, place, level, flows)?;
                searches -= u32::from(walkers[place].phase != Phase::NoWay);
            }
        }
        Ok(())
    }
}
