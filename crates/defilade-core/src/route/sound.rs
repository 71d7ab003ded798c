//! The ways of a sound. It spreads over the floor and round corners; costs do not slow it, and links do not carry it.

use super::{Field, Path, PathFinder, RouteMap, search::limit_in_ticks};
use crate::{Result, error::check_range, grid::Cell};

/// A way by steps on the grid is at most so much longer than the same way pulled tight.
const STEPS_OVER_LINES: f32 = 1.083;

impl PathFinder {
    /// Spreads a sound from a free cell, for [`PathFinder::way_to_sound`]. It gets at least `range` metres, or ends
    /// early once it has reached all the listeners. Fails if the range is below 0 or the cell is not free.
    pub fn spread_sound(
        &mut self,
        map: &RouteMap,
        source: Cell,
        range: f32,
        listeners: &[Cell],
        field: &mut Field,
    ) -> Result<()> {
        check_range("the range of a noise", range, 0.0.., "0 or more metres")?;
        map.require_free("start at", source)?;
        field.restart(map)?;
        self.flood_into(
            map,
            &[source],
            limit_in_ticks(map, STEPS_OVER_LINES * range),
            listeners,
            field,
        )
    }

    /// The straight lines from a listener back to the source of the sound in a field. The first tells from where the
    /// sound comes. Returns false, and leaves the path empty, if the sound did not get there.
    pub fn way_to_sound(
        &mut self,
        map: &RouteMap,
        field: &Field,
        listener: Cell,
        path: &mut Path,
    ) -> bool {
        path.clear();
        if field.cost(listener).is_none() {
            return false;
        }
        let trail = std::iter::successors(field.next(listener), |&cell| field.next(cell));
        path.follow(map, listener, trail.map(|cell| (cell, false)));
        self.puller.pull(map, None, path);
        true
    }
}
