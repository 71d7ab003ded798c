//! What was put up or taken down after the bake: prisms that block, and boxes in which triangles do not count.
//!
//! An obstacle blocks with its own outline, up to its height or else to the ceiling. A cell that is painted or edited
//! to a wall blocks as a column. In a cell that is cleared, the triangles no longer count, up to the next floor.

use super::{BUSH, EDIT, FIRST_DOOR, FIRST_SCREEN, Spot, spot, tree::Bounds};
use crate::{
    grid::Cell,
    terrain::{Door, DoorState, Rebuilt, Scenery, Terrain, whole_point},
};
use std::collections::BTreeMap;

/// In metres. What has no top ends so far over its foot.
const TALLEST: f32 = 4000.0;
/// A cleared cell keeps what is within so many metres of its new top, which is its floor.
const FLOOR: f32 = 0.05;

type Triangles = Vec<([Spot; 3], u32)>;

#[derive(Clone, Copy, Debug)]
pub(super) struct DoorLeaf {
    posts: [[f64; 2]; 2],
    heights: [f32; 2],
    pub is_shut: bool,
}

impl DoorLeaf {
    pub fn of(door: &Door) -> Self {
        Self { posts: door.posts, heights: door.heights, is_shut: door.state != DoorState::Open }
    }

    pub fn place(self) -> ([[f64; 2]; 2], [f32; 2]) {
        (self.posts, self.heights)
    }
}

/// What paint and edits of cells have done.
#[derive(Clone, Debug)]
pub(super) struct Edits {
    triangles: Triangles,
    /// By the cell of the plan, the lowest and the highest z.
    holes: BTreeMap<Cell, Vec<[f64; 2]>>,
    pub hole_bounds: Bounds,
}

impl Edits {
    pub fn new(terrain: &Terrain, scenery: &Scenery, ignores_bushes: bool) -> Self {
        let mut edits =
            Self { triangles: Vec::new(), holes: BTreeMap::new(), hole_bounds: Bounds::EMPTY };
        // Like cells side by side make one box.
        let mut boxes = Vec::<(Cell, i32, [f32; 2], u32)>::new();
        for (&cell, &Rebuilt { ground, old_top, top }) in scenery.rebuilt() {
            let in_plan = terrain.storeys().plan_cell(cell);
            let ceiling = terrain.ceiling(cell);
            if top < old_top {
                edits.add_hole(
                    in_plan,
                    [top + FLOOR, (old_top + FLOOR).min(ceiling - FLOOR).min(ground + TALLEST)],
                );
                continue;
            }
            let heights = [ground - FLOOR, if top.is_finite() { top } else { ceiling }];
            let object = if terrain.walkable().get(cell) { BUSH } else { EDIT };
            match boxes.last_mut() {
                _ if object == BUSH && ignores_bushes => {}
                Some((first, count, same, kind))
                    if (first.offset(*count, 0), *same, *kind) == (in_plan, heights, object) =>
                {
                    *count += 1
                }
                _ => boxes.push((in_plan, 1, heights, object)),
            }
        }
        for (first, count, heights, object) in boxes {
            let corners = [(0, 0), (count, 0), (count, 1), (0, 1)]
                .map(|(dx, dy)| [first.x + dx, first.y + dy].map(f64::from));
            add_prism(&mut edits.triangles, &corners, heights, object);
        }
        edits
    }

    /// All the triangles that were put up.
    pub fn with_screens(&self, scenery: &Scenery, doors: &[DoorLeaf]) -> Triangles {
        let mut triangles = self.triangles.clone();
        for (object, screen) in (FIRST_SCREEN..).zip(scenery.screens().values()) {
            add_prism(&mut triangles, &screen.outline, screen.heights, object);
        }
        for (object, door) in (FIRST_DOOR..).zip(doors) {
            add_prism(
                &mut triangles,
                &door.posts,
                [door.heights[0] - FLOOR, door.heights[1]],
                object,
            );
            // Its two sides are the same.
            triangles.truncate(triangles.len() - 2);
        }
        triangles
    }

    fn add_hole(&mut self, in_plan: Cell, heights: [f32; 2]) {
        let corner = |more: f64, height: f32| {
            spot(whole_point([in_plan.x, in_plan.y].map(|at| f64::from(at) + more), height.into()))
        };
        let [low, high] = [corner(-0.1, heights[0]), corner(1.1, heights[1])];
        self.hole_bounds = self.hole_bounds.with(low).with(high);
        self.holes.entry(in_plan).or_default().push([low[2], high[2]].map(f64::from));
    }

    #[inline(always)]
    pub fn has_holes(&self) -> bool {
        !self.holes.is_empty()
    }

    /// A wall on a cell's border is in that cell.
    pub fn is_in_hole(&self, [x, y, z]: [f64; 3]) -> bool {
        [[-2.0, -2.0], [2.0, -2.0], [-2.0, 2.0], [2.0, 2.0]].into_iter().any(|[dx, dy]| {
            let cell = Cell::from(
                [x + dx, y + dy].map(|at| (at / f64::from(Scenery::PARTS)).floor() as i32),
            );
            self.holes
                .get(&cell)
                .is_some_and(|holes| holes.iter().any(|&[low, high]| low <= z && z <= high))
        })
    }
}

/// A line from outside to outside passes a side, so a concave prism can do without a lid.
fn add_prism(triangles: &mut Triangles, outline: &[[f64; 2]], [foot, top]: [f32; 2], object: u32) {
    let heights = [foot, top.min(foot + TALLEST)];
    let corners = Vec::from_iter(
        outline.iter().map(|&at| heights.map(|height| spot(whole_point(at, height.into())))),
    );
    let after = |place: usize, steps: usize| corners[(place + steps) % corners.len()];
    let mut turns = [false; 2];
    for (place, &[a, b]) in corners.iter().enumerate() {
        let [[c, d], [e, _]] = [after(place, 1), after(place, 2)];
        triangles.extend([([a, b, d], object), ([a, d, c], object)]);
        let turn = (c[0] - a[0]) * (e[1] - c[1]) - (c[1] - a[1]) * (e[0] - c[0]);
        turns = [turns[0] || turn < 0.0, turns[1] || turn > 0.0];
    }
    if turns[0] != turns[1] {
        triangles.extend(
            (2..corners.len())
                .map(|last| ([0, last - 1, last].map(|place| corners[place][1]), object)),
        );
    }
}
