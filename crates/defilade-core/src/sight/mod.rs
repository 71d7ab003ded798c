//! Who sees what: lines of sight, views, exposure and cover. `docs/sight.md` is the guide.
//!
//! Every answer here follows from one test, [`Sight::sees`]. Where the ground is level and no
//! blocker's height lies between the two eyes, that test needs only a `Plane` of bits. Otherwise
//! it reads the `Relief`, or on a level of meshes the `Solids`.

mod cast;
mod cover;
mod exposure;
mod eye;
mod hidden;
mod obstacles;
mod options;
mod plane;
mod relief;
mod solid;
mod standing;
mod view;
mod vision;

pub use cast::{Hit, Point, Surface};
pub use cover::{Cover, CoverOptions, CoverRing, CoverSpot, Direction, Shots};
pub(crate) use exposure::SightBounds;
pub use exposure::{Exposure, ExposureMode, ExposureOptions, RayErrors};
pub use eye::Eye;
pub use options::{CornerRule, HeightRule, SightOptions};
pub use view::{View, ViewOptions};
pub use vision::Vision;

use crate::{
    Result, cancel,
    error::ensure,
    grid::{BitGrid, Cell, Size, Storeys},
    memory, parallel,
    simd::InstructionSet,
    terrain::{Space, Terrain, Walls},
};
use eye::{Height, UNBOUNDED, millimetres};
use plane::Plane;
use relief::{Ceiling, Column, Relief};
use solid::{Solids, Spot};

/// Fewer pairs than this are not worth waking a thread for.
const PAIRS_IN_JOB: usize = 8192;

/// A level prepared for questions of sight. Make it once, and share it between threads.
///
/// Exposure and watch posts that were made from it are snapshots: make them again after an edit.
///
/// ```
/// use defilade_core::{Cell, Eye, Sight, SightOptions, Size, Terrain, Tile, View, ViewOptions};
///
/// let mut terrain = Terrain::new(Size::new(20, 9)?);
/// terrain.set_tile(Cell::new(14, 4), Tile::LOW_WALL)?;
/// let sight = Sight::new(&terrain, &SightOptions::default())?;
///
/// let (guard, behind_wall) = (Cell::new(2, 4), Cell::new(15, 4));
/// assert!(sight.sees(guard, behind_wall)?);
/// assert!(!sight.sees(guard, Eye::crouching(behind_wall))?);
///
/// let mut options = ViewOptions::default();
/// (options.range, options.facing, options.cone) = (15.0, 0.0, 90.0);
/// let mut view = View::new(); // once; later views reuse its memory
/// sight.view(guard, &options, &mut view)?;
/// assert!(view.contains(behind_wall) && !view.contains(Cell::new(0, 4)));
/// # Ok::<(), defilade_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sight {
    options: SightOptions,
    cell_size: f32,
    walkable: BitGrid,
    /// Absent if it is all that is walkable.
    play_area: Option<BitGrid>,
    storeys: Storeys,
    /// Present if triangles decide.
    solids: Option<Solids>,
    /// For where a unit fits among them.
    walls: Walls,
    /// The first has the unbounded blockers only. With level ground, one for each stance follows.
    planes: Vec<Plane>,
    /// Absent if the ground is at 0 and every blocker is unbounded.
    relief: Option<Relief>,
    simd: InstructionSet,
}

/// The cheapest exact way to decide lines from one observer.
#[derive(Clone, Copy)]
enum Test<'a> {
    Flat(&'a Plane),
    Columns(&'a Relief),
    Cliffs(&'a Relief, Ceiling),
    Solids(&'a Solids),
}

impl Sight {
    /// Takes about a byte a cell, or ten if the level has heights. Fails if a cliff height is out
    /// of range, or the ground is more than 250 km from 0.
    pub fn new(terrain: &Terrain, options: &SightOptions) -> Result<Self> {
        options.check()?;
        memory::require_for_cells(
            "sight",
            terrain.size(),
            if terrain.scenery().is_some() {
                16
            } else if terrain.has_heights() {
                11
            } else {
                1
            },
        )?;
        let mut walkable = terrain.free_cells(Space::Move)?;
        let mut see_over = terrain.see_over().zip(&walkable, |see_over, walkable| {
            if options.ignore_bushes { see_over | walkable } else { see_over }
        });
        if let Some(doors) = blocking_doors(terrain, options) {
            walkable = walkable.without(doors);
            see_over = see_over.without(doors);
        }
        let relief = terrain.has_heights().then(|| Relief::new(terrain, options)).transpose()?;
        let planes = match &relief {
            None => vec![Plane::unbounded(see_over, &walkable)],
            Some(relief) => {
                let cuts = [UNBOUNDED, millimetres(Eye::STANDING), millimetres(Eye::CROUCHING)];
                let count = if relief.is_level() { cuts.len() } else { 1 };
                parallel::map(count, |which| Plane::cut(relief, &walkable, cuts[which]))
            }
        };
        let storeys = terrain.storeys().clone();
        let simd = crate::simd::best();
        let scenery = deciding_scenery(terrain, options);
        ensure(
            scenery.is_some() || !storeys.are_several(),
            "sight on several storeys needs the level's triangles",
        )?;
        let solids = scenery
            .map(|scenery| Solids::new(terrain, scenery, options.ignore_bushes, simd))
            .transpose()?;
        let play_area = (!terrain.is_all_played())
            .then(|| terrain.play_area().zip(&walkable, |area, walkable| area & walkable));
        let options = options.clone();
        let cell_size = terrain.cell_size();
        Ok(Self {
            options,
            cell_size,
            walkable,
            play_area,
            storeys,
            solids,
            walls: terrain.walls().clone(),
            planes,
            relief,
            simd,
        })
    }

    /// Takes in an edit or a door: reads the rectangle between two corner cells from the terrain again.
    /// The cost follows the rectangle, except for the first edit that gives a level heights. On a level of meshes it
    /// also follows all the obstacles and edits so far, and after a [`Baker`](crate::Baker)'s edit, all the triangles.
    /// Fails, and changes nothing, if a corner is outside or the terrain has another size.
    pub fn update(&mut self, terrain: &Terrain, corners: [Cell; 2]) -> Result<()> {
        let _whole = cancel::hold();
        let has_same_triangles = match &self.solids {
            Some(solids) => solids.are_of(terrain),
            None => deciding_scenery(terrain, &self.options).is_none(),
        };
        let is_of_level = terrain.storeys().plan() == self.storeys.plan()
            && terrain.cell_size() == self.cell_size;
        if is_of_level && !has_same_triangles {
            *self = Self::new(terrain, &self.options)?;
            return Ok(());
        }
        let edit = terrain.edited_rect(self.size(), self.cell_size, corners)?;
        let cells = edit.cells();
        if self.relief.is_none() && terrain.has_heights() {
            *self = Self::new(terrain, &self.options)?;
            return Ok(());
        }
        cells.clone().try_for_each(|cell| Column::of(terrain, cell, &self.options).map(drop))?;
        for cell in cells {
            let column = Column::of(terrain, cell, &self.options)?;
            let is_shut =
                blocking_doors(terrain, &self.options).is_some_and(|doors| doors.get(cell));
            let walkable = terrain.is_free(Space::Move, cell) && !is_shut;
            self.walkable.set(cell, walkable);
            self.planes.iter_mut().for_each(|plane| plane.set(cell, column.blocker(), walkable));
            self.relief.iter_mut().for_each(|relief| relief.set(cell, column));

            self.play_area
                .iter_mut()
                .for_each(|area| area.set(cell, walkable && !terrain.is_aside(cell)));
        }
        if let Some(solids) = &mut self.solids {
            solids.update(terrain, edit, self.options.ignore_bushes);
        }
        Ok(())
    }

    /// The size of the grid.
    pub fn size(&self) -> Size {
        self.walkable.size()
    }

    /// Those of its level.
    pub fn storeys(&self) -> &Storeys {
        &self.storeys
    }

    /// Whether the level's triangles decide, and not its cells.
    #[inline]
    pub fn is_by_triangles(&self) -> bool {
        self.solids.is_some()
    }

    /// All that block, in the units of the [scenery](crate::terrain::Scenery), but for those of its heightmap. `None`
    /// where cells decide, or where an edit has cleared parts of them.
    pub fn triangles(&self) -> Option<impl Iterator<Item = [[i32; 3]; 3]> + '_> {
        let solids = self.solids.as_ref().filter(|solids| !solids.has_holes())?;
        Some(solids.triangles().map(|corners| corners.map(|corner| corner.map(|at| at as i32))))
    }

    /// The options that it was made with.
    pub fn options(&self) -> &SightOptions {
        &self.options
    }

    /// Whether one eye sees another: on a level of meshes, if no triangle is between them. On any other, the two cells
    /// themselves never block, so a unit at the edge of a bush sees out. Allocates nothing.
    ///
    /// Fails if either cell is outside the level, or the observer is inside a wall.
    #[inline]
    pub fn sees(&self, observer: impl Into<Eye>, target: impl Into<Eye>) -> Result<bool> {
        let observer = observer.into();
        let target = target.into();
        self.require_observer(observer)?;
        self.size().require(target.cell)?;
        Ok(self.is_in_line(observer, target))
    }

    /// [`Sight::sees`] for each pair of observer and target; a long list is spread over threads.
    /// Fails, before writing any answer, if a pair would or if the two slices differ in length.
    pub fn sees_each<E>(&self, pairs: &[[E; 2]], answers: &mut [bool]) -> Result<()>
    where
        E: Into<Eye> + Copy + Sync,
    {
        ensure(pairs.len() == answers.len(), "there must be one answer for each pair")?;
        for &[observer, target] in pairs {
            self.require_observer(observer.into())?;
            self.size().require(target.into().cell)?;
        }
        parallel::for_each_chunk(
            answers,
            PAIRS_IN_JOB,
            || (),
            |(), job, answers| {
                for (answer, &[observer, target]) in
                    answers.iter_mut().zip(&pairs[job * PAIRS_IN_JOB..])
                {
                    *answer = self.is_in_line(observer.into(), target.into());
                }
            },
        );
        Ok(())
    }

    /// [`Sight::sees`] for cells known to be on the level.
    #[inline]
    pub(crate) fn is_in_line(&self, observer: Eye, target: Eye) -> bool {
        let from = observer.cell;
        let to = target.cell;
        let corners = self.options.corners;
        match self.test(observer, target.height) {
            Test::Flat(plane) => plane.is_open(from, to, corners),
            Test::Solids(solids) => solids.is_open([observer, target].map(|eye| self.spot(eye))),
            Test::Columns(relief) => {
                let point = |eye: Eye| (eye.cell, relief.at(eye.cell).ground + eye.height);
                relief.passes_over(point(observer), point(target), corners)
            }
            Test::Cliffs(relief, ceiling) => {
                !ceiling.hides(relief.at(to))
                    && relief.walk(from, to, corners, |column, _| ceiling.blocks(column))
            }
        }
    }

    #[inline]
    fn test(&self, observer: Eye, target_height: Height) -> Test<'_> {
        if let Some(solids) = &self.solids {
            return Test::Solids(solids);
        }
        let Some(relief) = &self.relief else { return Test::Flat(&self.planes[0]) };
        let other_height = self.deciding_height(observer.height, target_height);
        let plane = self.planes.iter().find(|plane| plane.serves(observer.height, other_height));
        match (plane.filter(|_| relief.is_level()), self.options.heights) {
            (Some(plane), _) => Test::Flat(plane),
            (None, HeightRule::Columns) => Test::Columns(relief),
            (None, HeightRule::Cliffs { height }) => {
                let ground = relief.at(observer.cell).ground;
                let (ground, eye) = (ground + millimetres(height), ground + observer.height);
                Test::Cliffs(relief, Ceiling { ground, eye })
            }
        }
    }

    /// The height of the far end of a line, for the purposes of the height rule.
    #[inline]
    fn deciding_height(&self, observer: Height, target: Height) -> Height {
        if self.options.heights == HeightRule::Columns { target } else { observer }
    }

    #[inline]
    fn column(&self, cell: Cell) -> Column {
        match &self.relief {
            Some(relief) => relief.at(cell),
            None => Column {
                ground: 0,
                top: if self.planes[0].clear.get(cell) { 0 } else { UNBOUNDED },
            },
        }
    }

    #[inline(always)]
    fn spot(&self, Eye { cell, height, offset }: Eye) -> Spot {
        let in_plan = self.storeys.plan_cell(cell);
        let [x, y] = [solid::centre(in_plan.x), solid::centre(in_plan.y)];
        [
            x + f32::from(offset[0]),
            y + f32::from(offset[1]),
            self.column(cell).ground as f32 + height as f32,
        ]
    }

    /// Whether an eye is inside a blocker that cannot be walked through.
    #[inline(always)]
    fn is_in_wall(&self, eye: Eye) -> bool {
        !self.walkable.get(eye.cell) && self.column(eye.cell).blocker() >= eye.height
    }

    #[inline]
    fn require_observer(&self, eye: Eye) -> Result<()> {
        if self.walkable.get(eye.cell) {
            return Ok(());
        }
        self.storeys.require_free(eye.cell, |cell| !self.is_in_wall(eye.moved_to(cell)))
    }

    pub(crate) fn walkable(&self) -> &BitGrid {
        &self.walkable
    }

    /// The cells that count as watchers, and that have an exposure.
    pub(crate) fn play_area(&self) -> &BitGrid {
        self.play_area.as_ref().unwrap_or(&self.walkable)
    }

    /// Without heights, every stance sees and is seen alike.
    pub(crate) fn has_heights(&self) -> bool {
        self.relief.is_some() || self.solids.is_some()
    }

    pub(crate) fn is_symmetric(&self) -> bool {
        !self.has_heights() || self.options.heights == HeightRule::Columns || self.solids.is_some()
    }

    pub(crate) fn cell_size(&self) -> f32 {
        self.cell_size
    }
}

/// The rule of cliffs is one of cells, and of one storey.
fn deciding_scenery<'a>(
    terrain: &'a Terrain,
    options: &SightOptions,
) -> Option<&'a crate::terrain::Scenery> {
    terrain
        .scenery()
        .filter(|_| options.heights == HeightRule::Columns || terrain.storeys().are_several())
}

/// The cells that shut doors make walls of. Among triangles a door is two more.
#[inline]
fn blocking_doors<'a>(terrain: &'a Terrain, options: &SightOptions) -> Option<&'a BitGrid> {
    terrain.shut_cells().filter(|_| deciding_scenery(terrain, options).is_none())
}

#[cfg(test)]
mod tests;
