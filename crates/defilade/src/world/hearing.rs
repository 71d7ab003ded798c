//! Who hears a noise, and from where.

use super::{Position, World, require_not_negative, scratch::Scratch};
use defilade_core::{
    Error, Result,
    grid::Cell,
    route::{Filter, MoveRule, RouteMap, Traveller},
    terrain::Unit,
};
use std::sync::LazyLock;

/// A noise gets through low passages too.
static CROUCHING: LazyLock<Filter> = LazyLock::new(|| Filter::default().with_crouch(true));

/// A noise as one listener hears it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Heard {
    /// Its place among the listeners that were given.
    pub listener: usize,
    /// The metres that the noise has come.
    pub distance: f32,
    /// Where it seems to come from: the last corner or door on its way, or the source itself if that is in view.
    pub from: Position,
}

impl World {
    /// Fills `heard` with the listeners that a noise reaches within `range` metres, in their order.
    ///
    /// The noise goes straight to those who could see its source. To the others it goes over the floor: round corners,
    /// up stairs and through open doors. A source or a listener in the air is taken to be on the floor under it.
    /// Once warm, it allocates nothing. Fails if a position is outside the level, or the range is below 0.
    ///
    /// Costs do not damp a noise, and links do not carry it. It passes no wall, floor or obstacle.
    pub fn hear<P: Into<Position> + Copy>(
        &self,
        source: impl Into<Position>,
        range: f32,
        listeners: &[P],
        heard: &mut Vec<Heard>,
    ) -> Result<()> {
        heard.clear();
        require_not_negative("the range of a noise", range, "metres")?;
        let source = source.into();
        let filter = self.terrain().low_cells().map(|_| CROUCHING.clone()).unwrap_or_default();
        let map = self.route_map_by(&Traveller::new(Unit::default(), filter), MoveRule::Eight)?;
        self.scratch.lend(|scratch| {
            let source_feet = self.put_down(source)?;
            let origin = scratch.finder.snap(&map, self.cell_to_leave(source_feet)?);
            scratch.cells.clear();
            for (listener, &position) in listeners.iter().enumerate() {
                let position = position.into();
                let feet = self
                    .put_down(position)
                    .map_err(|error| Error::Position(format!("listener {listener}: {error}")))?;
                let distance = self.distance_in_space(position, source);
                if distance > range {
                    continue;
                }
                if self.sees(feet, source_feet).unwrap_or(false) {
                    heard.push(Heard { listener, distance, from: source });
                } else if let Some(cell) = scratch.finder.snap(&map, self.cell_to_leave(feet)?) {
                    // For now, its own position.
                    heard.push(Heard { listener, distance: f32::INFINITY, from: position });
                    scratch.cells.push(cell);
                }
            }
            if let Some(origin) = origin.filter(|_| !scratch.cells.is_empty()) {
                self.hear_round_corners(&map, (origin, source), range, scratch, heard)?;
            }
            heard.retain(|heard| heard.distance <= range && heard.distance.is_finite());
            Ok(())
        })
    }

    /// `scratch.cells` has the cells of those in `heard` that have no distance yet.
    fn hear_round_corners(
        &self,
        map: &RouteMap,
        (origin, source): (Cell, Position),
        range: f32,
        scratch: &mut Scratch,
        heard: &mut [Heard],
    ) -> Result<()> {
        let Scratch { finder, field, cells, path, .. } = scratch;
        // The true ends may be nearer to each other than their cells' centres.
        finder.spread_sound(map, origin, range + 2.0 * self.terrain().cell_size(), cells, field)?;
        for (heard, &cell) in
            heard.iter_mut().filter(|heard| heard.distance.is_infinite()).zip(&*cells)
        {
            if finder.way_to_sound(map, field, cell, path) {
                let points = path.points();
                let corners = points
                    .iter()
                    .take(points.len() - 1)
                    .skip(1)
                    .map(|&corner| self.position(corner));
                let mut before = heard.from;
                heard.from = corners.clone().next().unwrap_or(source);
                heard.distance = corners
                    .chain([source])
                    .map(|next| self.distance_in_space(std::mem::replace(&mut before, next), next))
                    .sum();
            }
        }
        Ok(())
    }

    /// The position on the floor under one that is in the air. Fails if it is outside the level.
    fn put_down(&self, position: Position) -> Result<Position> {
        let in_plan = self.storeys().plan_cell(self.cell(position)?);
        let Some(height) = self.frame.height(position.into()) else { return Ok(position) };
        let highest = self.storeys().column(in_plan).filter(|&cell| {
            self.terrain().walkable().get(cell) && self.ground_height(cell) < height
        });
        let under =
            highest.max_by(|&a, &b| self.ground_height(a).total_cmp(&self.ground_height(b)));
        // A floor may be so near overhead that it passes for the position's own.
        let own = self
            .find_footing(position)
            .filter(|&own| under.is_none() || !self.terrain().is_aside(own));
        Ok(own
            .or(under)
            .map_or(position, |floor| self.on_floor(self.frame.ground(position.into()), floor)))
    }

    /// In metres. Heights count if both have one.
    fn distance_in_space(&self, a: Position, b: Position) -> f32 {
        let along = self.ground_distance(a.into(), b.into()) as f32;
        let rise = self
            .frame
            .height(a.into())
            .zip(self.frame.height(b.into()))
            .map_or(0.0, |(a, b)| a - b);
        (along * along + rise * rise).sqrt()
    }
}
