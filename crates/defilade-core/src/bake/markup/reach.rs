//! What links bring within reach, and into the play area.

use crate::{
    Result,
    grid::{BitGrid, Cell},
    route::Grounds,
    terrain::{Link, Terrain},
};

/// In square metres. Nobody is taken to start on a smaller floor outside the play area, such as a table.
const LEAST_AREA: f32 = 4.0;

/// Keeps the links that start where anyone gets to: from the seeded floors or, with none, from any that is large enough.
pub(super) fn keep_reached<T>(
    found: &mut Vec<T>,
    link_of: impl Fn(&T) -> Link,
    terrain: &Terrain,
    (given, seeded): (&[Link], &[Cell]),
) {
    let links = Vec::from_iter(found.iter().map(&link_of).chain(given.iter().copied()));
    let grounds = Grounds::new(terrain.walkable(), terrain.storeys(), &links);
    let is_reached = if seeded.is_empty() {
        let counts = grounds.cell_counts();
        let least_cells = (LEAST_AREA / (terrain.cell_size() * terrain.cell_size())) as usize;
        let starts = grounds
            .parts
            .runs()
            .filter(|&(run, part)| counts[part] >= least_cells || !terrain.is_aside(run.cell(0)));
        grounds.reached_from_cells(starts.map(|(run, _)| run.cell(0)))
    } else {
        grounds.reached_from_cells(seeded.iter().copied())
    };
    found.retain(|item| {
        grounds.parts.part_at(link_of(item).from).is_some_and(|part| is_reached[part])
    });
}

/// A cell on each floor that only the level's links lead to from the seeded ones.
pub(in crate::bake) fn landings(terrain: &Terrain, seeded: &[Cell]) -> Vec<Cell> {
    let grounds = Grounds::of_level(terrain);
    let mut is_due = grounds.reached_from_cells(seeded.iter().copied());
    let mut take = |cell: Cell| {
        grounds.parts.part_at(cell).is_some_and(|part| std::mem::take(&mut is_due[part]))
    };
    seeded.iter().for_each(|&cell| _ = take(cell));
    terrain.links().iter().flat_map(|link| [link.to, link.from]).filter(|&end| take(end)).collect()
}

/// Gives a grid with fewer floors those links of the whole level that it has both floors of.
pub(in crate::bake) fn carry_links(whole: &Terrain, part: &mut Terrain) -> Result<()> {
    let same_floor = |cell: Cell| {
        let height = whole.ground_height(cell)?;
        floor_nearest(part, whole.storeys().plan_cell(cell), height)
            .filter(|&floor| part.is_at_floor_height(floor, height))
    };
    let carried = whole.links().iter().filter_map(|link| {
        Some(Link { from: same_floor(link.from)?, to: same_floor(link.to)?, ..*link })
    });
    let links = carried.collect();
    part.set_links(links)
}

/// Adds the floors that links lead to from it.
pub(in crate::bake) fn extend_play_area(terrain: &mut Terrain) -> Result<()> {
    let Some(aside) = terrain.set_aside_cells() else { return Ok(()) };
    let grounds = Grounds::of_level(terrain);
    let played = grounds.parts.runs().map(|(run, _)| run.cell(0)).filter(|&cell| !aside.get(cell));
    let is_reached = grounds.reached_from_cells(played);
    let mut left = BitGrid::filled(terrain.size(), false);
    for (run, _) in grounds.parts.runs().filter(|&(_, part)| !is_reached[part]) {
        left.insert_span(run.row(), run.columns());
    }
    terrain.set_aside(Some(left))
}

/// The walkable cell of a column that is nearest to a height.
pub(in crate::bake) fn floor_nearest(
    terrain: &Terrain,
    in_plan: Cell,
    height: f32,
) -> Option<Cell> {
    let gap = |cell: &Cell| (terrain.ground_height(*cell).unwrap_or(0.0) - height).abs();
    let floors = terrain.storeys().column(in_plan).filter(|&cell| terrain.walkable().get(cell));
    floors.min_by(|a, b| gap(a).total_cmp(&gap(b)))
}
