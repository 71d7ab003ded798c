//! With no seeder, tells the play area from roofs, props and the tops of walls.
//!
//! People play between walls, and what they do not play on mostly ends in a drop. So each connected floor is
//! weighed: its area, times the share of its border that is wall.

use super::{BlockedBy, rules::HAIR};
use crate::{
    grid::{BitGrid, Cell, Layer, Run, Runs},
    terrain::Terrain,
};

/// A floor with at least this share of the greatest weight is in the play area.
const LEAST_SHARE: f64 = 0.1;
/// A floor with no wall at all counts as having this share of them.
const LEAST_WALLS: f64 = 0.02;

#[derive(Clone, Copy, Default)]
struct Tally {
    cells: u32,
    /// Sides of cells.
    walls: u32,
    drops: u32,
}

/// The floors that are not in the play area, if there are any. A rise of more than `step` metres is a wall.
pub(super) fn set_aside(
    terrain: &Terrain,
    blocked_by: &Layer<BlockedBy>,
    step: f32,
) -> Option<BitGrid> {
    let walkable = terrain.walkable();
    let storeys = terrain.storeys();
    let floors = Runs::side_components(walkable).over_seams(storeys);
    if floors.count() < 2 {
        return None;
    }

    let mut tallies = vec![Tally::default(); floors.count()];
    for (run, floor) in floors.runs() {
        let tally = &mut tallies[floor];
        tally.cells += run.len();
        let mut count = |cell: Cell, side: usize| match storeys.step(cell, side) {
            next if walkable.get(next) => {}
            next if is_wall(terrain, blocked_by, [cell, next], step) => tally.walls += 1,
            _ => tally.drops += 1,
        };
        count(run.cell(0), 2);
        count(run.cell(run.len() as usize - 1), 0);
        for (side, y) in [(1, run.y + 1), (3, run.y.wrapping_sub(1))] {
            if usize::from(y) >= walkable.size().height() {
                run.cells().for_each(|cell| count(cell, side));
                continue;
            }
            let open_ends =
                walkable.gaps_within(Run { y, ..run }).map(|gap| Run { y: run.y, ..gap });
            open_ends.flat_map(Run::cells).for_each(|cell| count(cell, side));
        }
    }

    let weight = |&Tally { cells, walls, drops }: &Tally| {
        f64::from(cells) * (f64::from(walls) / f64::from(walls + drops)).max(LEAST_WALLS)
    };
    let least = LEAST_SHARE * tallies.iter().map(weight).fold(0.0, f64::max);
    let mut aside = None;
    for (run, _) in floors.runs().filter(|&(_, floor)| weight(&tallies[floor]) < least) {
        aside
            .get_or_insert_with(|| BitGrid::filled(walkable.size(), false))
            .insert_span(run.row(), run.columns());
    }
    aside
}

fn is_wall(
    terrain: &Terrain,
    blocked_by: &Layer<BlockedBy>,
    [cell, next]: [Cell; 2],
    step: f32,
) -> bool {
    let Some((tile, height)) = terrain.tile(next).zip(terrain.ground_height(cell)) else {
        return false;
    };
    let rise = tile.ground_height - height;
    match blocked_by[next] {
        BlockedBy::NoFloor => false,
        BlockedBy::Water | BlockedBy::Paint => true,
        BlockedBy::Object => rise >= -step || rise + tile.blocker_height > step,
        BlockedBy::Slope => rise > HAIR,
        _ => rise > step,
    }
}
