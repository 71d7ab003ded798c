//! What blocks sight on a level of meshes: its triangles, and what edits have put up or taken down since.
//!
//! Points are whole numbers: x and y in [`Scenery::PARTS`] of a cell of the plan, and z in millimetres.

use super::{Terrain, Tile};
use crate::{
    Result,
    error::ensure,
    grid::{Cell, Layer},
};
use std::{
    collections::BTreeMap,
    fmt,
    sync::{Arc, LazyLock},
};

/// No coordinate is further from 0, so that products of three differences fit 128 bits.
pub(crate) const FURTHEST: i32 = 1 << 30;

/// One object that blocks sight.
#[derive(Clone, Debug, PartialEq)]
pub struct Occluder {
    /// As in the level's file.
    pub name: String,
    /// Whether units walk through it.
    pub is_bush: bool,
    /// Its points.
    pub vertices: Vec<[i32; 3]>,
    /// Three places in `vertices` for each.
    pub triangles: Vec<[u32; 3]>,
}

/// A heightmap under the objects. The samples are its vertices.
#[derive(Clone, Debug, PartialEq)]
pub struct Heightfield {
    /// In metres. A NaN takes out the squares round it.
    pub heights: Layer,
    /// Where the first sample is, in cells.
    pub corner: [f64; 2],
    /// The side of a square in cells.
    pub side: f64,
}

impl Heightfield {
    /// A bake blends the four samples round a cell's centre, and sight has two triangles between them. If `ground` is
    /// the first, this gives the second. Otherwise it is an object's floor or an edit's, and stays.
    fn settle(&self, plan_cell: Cell, ground: f32) -> f32 {
        let size = self.heights.size();
        let [(x, across), (y, down)] =
            [(0, plan_cell.x, size.width()), (1, plan_cell.y, size.height())].map(
                |(axis, cell, count)| {
                    let sample = ((f64::from(cell) + 0.5 - self.corner[axis]) / self.side)
                        .clamp(0.0, count as f64 - 1.0);
                    (
                        [sample as i32, (sample as i32 + 1).min(count as i32 - 1)],
                        (sample - f64::from(sample as i32)) as f32,
                    )
                },
            );
        let [a, b, c, d] = [(0, 0), (1, 0), (0, 1), (1, 1)]
            .map(|(right, below)| self.heights[Cell::new(x[right], y[below])]);
        let [plane, twist] = [a + (b - a) * across + (c - a) * down, a - b - c + d];
        let slack =
            2e-3 + 1e-4 * ((b - a).abs() + (c - a).abs() + twist.abs()) + 1e-6 * ground.abs();
        if (plane + twist * across * down - ground).abs() <= slack {
            plane + twist * across.min(down)
        } else {
            ground
        }
    }
}

/// All that a bake found.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Occluders {
    /// The objects.
    pub objects: Vec<Occluder>,
    /// The ground, if it is a heightmap.
    pub ground: Option<Heightfield>,
}

/// An upright prism that blocks sight, such as an obstacle.
#[derive(Clone, Debug, PartialEq)]
pub struct Screen {
    /// Its corners, in cells of the plan.
    pub outline: Arc<[[f64; 2]]>,
    /// Of its foot and its top, in metres. The top may be infinite.
    pub heights: [f32; 2],
}

/// A cell whose ground and blocker together were changed after the bake. Heights are metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rebuilt {
    /// The ground as it was baked.
    pub ground: f32,
    /// The top of the blocker as it was baked.
    pub old_top: f32,
    /// If this is higher, the cell's column is solid up to it. If it is lower, triangles over it do not count there.
    pub top: f32,
}

type Gathering = Box<dyn FnOnce() -> Occluders + Send>;

/// The geometry that decides sight. Clones share their data.
#[derive(Clone)]
pub struct Scenery {
    /// Only sight needs them, so they are gathered when it first asks.
    occluders: Arc<LazyLock<Occluders, Gathering>>,
    rebuilt: Arc<BTreeMap<Cell, Rebuilt>>,
    screens: Arc<BTreeMap<u64, Screen>>,
}

impl Scenery {
    /// How many parts a cell's side has.
    pub const PARTS: i32 = 1024;

    /// Joins what was stored. Fails if an index or a number is out of range.
    pub fn from_parts(
        occluders: Occluders,
        rebuilt: BTreeMap<Cell, Rebuilt>,
        screens: BTreeMap<u64, Screen>,
    ) -> Result<Self> {
        let is_sound = |object: &Occluder| {
            object.vertices.as_flattened().iter().all(|at| (-FURTHEST..=FURTHEST).contains(at))
                && object
                    .triangles
                    .as_flattened()
                    .iter()
                    .all(|&index| (index as usize) < object.vertices.len())
        };
        let is_ground = |ground: &Heightfield| {
            ground.side > 0.0 && (ground.side + ground.corner[0] + ground.corner[1]).is_finite()
        };
        let holds =
            occluders.objects.iter().all(is_sound) && occluders.ground.iter().all(is_ground);
        ensure(holds, "the triangles do not fit their level")?;
        Ok(Self {
            rebuilt: rebuilt.into(),
            screens: screens.into(),
            ..Self::gathered_by(|| occluders)
        })
    }

    /// The work must not be cancelled, nor wait for other threads.
    pub(crate) fn gathered_by(gather: impl FnOnce() -> Occluders + Send + 'static) -> Self {
        Self {
            occluders: Arc::new(LazyLock::new(Box::new(gather))),
            rebuilt: Arc::default(),
            screens: Arc::default(),
        }
    }

    /// What the bake found.
    pub fn occluders(&self) -> &Occluders {
        &self.occluders
    }

    /// The cells that paint or edits have changed.
    pub fn rebuilt(&self) -> &BTreeMap<Cell, Rebuilt> {
        &self.rebuilt
    }

    /// By the numbers that they were given.
    pub fn screens(&self) -> &BTreeMap<u64, Screen> {
        &self.screens
    }

    pub(crate) fn shares_bake_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.occluders, &other.occluders)
    }

    pub(crate) fn shares_edits_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.rebuilt, &other.rebuilt)
    }

    pub(crate) fn shares_screens_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.screens, &other.screens)
    }

    pub(crate) fn rebuild(&mut self, cell: Cell, [old, new]: [Tile; 2]) {
        let [old_top, top] = [old, new].map(|tile| tile.ground_height + tile.blocker_height);
        if top == old_top {
            return;
        }
        let rebuilt = Arc::make_mut(&mut self.rebuilt);
        let entry =
            rebuilt.entry(cell).or_insert(Rebuilt { ground: old.ground_height, old_top, top });
        entry.top = top;
        if entry.old_top == top {
            rebuilt.remove(&cell);
        }
    }
}

impl PartialEq for Scenery {
    fn eq(&self, other: &Self) -> bool {
        (self.shares_bake_with(other) || self.occluders() == other.occluders())
            && self.rebuilt == other.rebuilt
            && self.screens == other.screens
    }
}

impl fmt::Debug for Scenery {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Scenery")
            .field("rebuilt", &self.rebuilt)
            .field("screens", &self.screens)
            .finish_non_exhaustive()
    }
}

impl Terrain {
    /// The geometry that decides sight, if the level was baked from meshes.
    pub fn scenery(&self) -> Option<&Scenery> {
        self.scenery.as_ref()
    }

    /// Takes what [`Terrain::scenery`] gave. With none, sight goes by the cells. Fails if it is of another level.
    pub fn set_scenery(&mut self, scenery: Option<Scenery>) -> Result<()> {
        let fits = scenery
            .iter()
            .flat_map(|scenery| scenery.rebuilt.keys())
            .all(|&cell| self.size().contains(cell));
        ensure(fits, "the triangles do not fit their level")?;
        self.scenery = scenery;
        Ok(())
    }

    /// Puts up, replaces or takes down the screen of a number, and returns the old one. Without
    /// [scenery](Terrain::scenery) it does nothing, since sight then goes by the tiles.
    pub fn set_screen(&mut self, number: u64, screen: Option<Screen>) -> Option<Screen> {
        let screens = Arc::make_mut(&mut self.scenery.as_mut()?.screens);
        match screen {
            Some(screen) => screens.insert(number, screen),
            None => screens.remove(&number),
        }
    }

    /// The height in metres that eyes on a cell are counted from where triangles decide. It is the cell's ground, but
    /// between the samples of a heightmap it is on the triangles. `None` outside the grid.
    #[inline]
    pub fn ground_for_sight(&self, cell: Cell) -> Option<f32> {
        let ground = self.ground_height(cell)?;
        let field = self.scenery.as_ref().and_then(|scenery| scenery.occluders().ground.as_ref());
        Some(field.map_or(ground, |field| field.settle(self.storeys.plan_cell(cell), ground)))
    }

    /// The height in metres of what is over a cell's floor. It is infinite under the sky, and on one storey.
    pub fn ceiling(&self, cell: Cell) -> f32 {
        let in_plan = self.storeys.plan_cell(cell);
        let Some((row, ground)) =
            self.headroom.get(in_plan.y as usize).zip(self.ground_height(cell))
        else {
            return f32::INFINITY;
        };
        let first = row.partition_point(|room| i32::from(room.x) < in_plan.x);
        let rooms = row[first..].iter().take_while(|room| i32::from(room.x) == in_plan.x);
        // A wall's column may have no room at this height, and then the next floor up is the limit.
        let limits =
            rooms.map(|room| if room.ground > ground + 1.0 { room.ground } else { room.ceiling });
        limits.filter(|&limit| limit > ground).fold(f32::INFINITY, f32::min)
    }
}

/// Rounded, and within [`FURTHEST`].
#[inline]
pub(crate) fn whole_point([x, y]: [f64; 2], metres: f64) -> [i32; 3] {
    let parts = f64::from(Scenery::PARTS);
    [x * parts, y * parts, metres * 1000.0]
        .map(|at| ((at + 0.5_f64.copysign(at)) as i32).clamp(-FURTHEST, FURTHEST))
}
