//! The grid of a level, with all its storeys, and how much room there is on it.

mod clearance;
mod doors;
mod fit;
mod floors;
mod headroom;
mod links;
mod locate;
mod markup;
mod mostly_uniform;
mod scenery;
mod tile;
mod unit;
mod walls;

pub use clearance::Clearance;
pub use doors::{Door, DoorId, DoorState};
pub(crate) use fit::{Ground, rim_of_row, stand_in};
pub use headroom::Headroom;
pub(crate) use links::{HOP, MAX_LINK_CELLS, check_links};
pub use links::{Link, LinkKind};
pub(crate) use markup::Markup;
pub use markup::NamedArea;
pub(crate) use scenery::whole_point;
pub use scenery::{Heightfield, Occluder, Occluders, Rebuilt, Scenery, Screen};
pub use tile::{Space, Tile};
pub(crate) use unit::Outline;
pub use unit::Unit;
pub use walls::WallFoot;
pub(crate) use walls::Walls;

use crate::{
    Result,
    error::{check_range, ensure},
    grid::{BitGrid, Cell, Layer, Rect, Size, Storeys},
    memory,
};
use mostly_uniform::MostlyUniform;
use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::Arc,
};

/// A level as a grid: a [`Tile`] for each cell, the size of a cell, and the start points.
///
/// A level of flat ground and buildings takes two bits a cell. Heights and costs take memory only
/// once a cell has one.
#[derive(Clone, Debug, PartialEq)]
pub struct Terrain {
    cell_size: f32,
    walkable: BitGrid,
    /// Cells without a blocker of unbounded height.
    see_over: BitGrid,
    /// The heights of the other blockers.
    blocker_heights: MostlyUniform,
    ground_heights: MostlyUniform,
    costs: MostlyUniform,
    start_points: Vec<Cell>,
    storeys: Storeys,
    /// For each row of the plan. Empty on one storey.
    headroom: Arc<[Vec<Headroom>]>,
    walls: Walls,
    /// The floors outside the play area, if there are any.
    aside: Option<Arc<BitGrid>>,
    scenery: Option<Scenery>,
    markup: Markup,
    doors: Option<doors::Doors>,
}

impl Terrain {
    /// Flat, open ground with cells of 1 m.
    pub fn new(size: Size) -> Self {
        Self::from_walkable(BitGrid::filled(size, true))
    }

    /// Flat ground on the given cells and buildings on the rest, with cells of 1 m.
    pub fn from_walkable(walkable: BitGrid) -> Self {
        let size = walkable.size();
        Self {
            cell_size: 1.0,
            see_over: walkable.clone(),
            walkable,
            blocker_heights: MostlyUniform::new(size, Tile::GROUND.blocker_height),
            ground_heights: MostlyUniform::new(size, Tile::GROUND.ground_height),
            costs: MostlyUniform::new(size, Tile::GROUND.cost),
            start_points: Vec::new(),
            storeys: Storeys::one(size),
            headroom: Arc::default(),
            walls: Walls::default(),
            aside: None,
            scenery: None,
            markup: Markup::default(),
            doors: None,
        }
    }

    /// Flat ground with separate sets of walkable and see-through cells, and cells of 1 m.
    /// Fails if the two differ in size.
    pub fn from_spaces(walkable: BitGrid, transparent: BitGrid) -> Result<Self> {
        ensure(walkable.size() == transparent.size(), "the two spaces differ in size")?;
        Ok(Self { see_over: transparent, ..Self::from_walkable(walkable) })
    }

    /// Flat ground with a building on every cell that a polygon overlaps, and cells of 1 m. Points are in
    /// cells from the top left corner. Fails unless each polygon has three or more, all finite.
    pub fn from_polygons(size: Size, polygons: &[impl AsRef<[[f64; 2]]>]) -> Result<Self> {
        let mut blocked = BitGrid::filled(size, false);
        for points in polygons.iter().map(AsRef::as_ref) {
            let is_sound =
                points.len() >= 3 && points.as_flattened().iter().all(|value| value.is_finite());
            ensure(is_sound, "a polygon needs three points or more, all finite")?;
            blocked.fill_polygon(points, false);
        }
        Ok(Self::from_walkable(blocked.inverted()))
    }

    /// Open ground at the given heights in metres, with cells of 1 m. Fails unless all are finite.
    pub fn from_heights(heights: Layer) -> Result<Self> {
        let mut tiles =
            heights.values().iter().map(|&ground_height| Tile { ground_height, ..Tile::GROUND });
        tiles.try_for_each(Tile::check)?;
        let flat = Self::new(heights.size());
        Ok(Self {
            ground_heights: MostlyUniform::from_layer(heights.into(), Tile::GROUND.ground_height),
            ..flat
        })
    }

    /// From heights that are all finite, and blockers that are too and none below 0.
    pub(crate) fn from_layers(walkable: BitGrid, ground: Arc<Layer>, blockers: Layer) -> Self {
        let size = walkable.size();
        Self {
            walkable,
            blocker_heights: MostlyUniform::from_layer(
                blockers.into(),
                Tile::GROUND.blocker_height,
            ),
            ground_heights: MostlyUniform::from_layer(ground, Tile::GROUND.ground_height),
            ..Self::new(size)
        }
    }

    /// The size of the grid, and of every layer. It holds all the [storeys](Terrain::storeys).
    pub fn size(&self) -> Size {
        self.walkable.size()
    }

    /// The side of a cell in metres.
    pub fn cell_size(&self) -> f32 {
        self.cell_size
    }

    /// Sets the side of a cell in metres, from 0.0001 to 10,000. The cells stay as they are.
    pub fn set_cell_size(&mut self, metres: f32) -> Result<()> {
        check_cell_size(metres)?;
        self.cell_size = metres;
        Ok(())
    }

    /// What is on a cell, or `None` outside the level.
    #[inline(always)]
    pub fn tile(&self, cell: Cell) -> Option<Tile> {
        if !self.size().contains(cell) {
            return None;
        }
        Some(Tile {
            ground_height: self.ground_heights.get(cell),
            walkable: self.walkable.get(cell),
            cost: self.costs.get(cell),
            blocker_height: match self.see_over.get(cell) {
                true => self.blocker_heights.get(cell),
                false => f32::INFINITY,
            },
        })
    }

    /// Changes a cell. Fails outside the level, or if a number of the tile is out of range.
    ///
    /// A cell stays blocked if the floor beside it goes on to another storey there, as under the foot of a stair.
    pub fn set_tile(&mut self, cell: Cell, tile: Tile) -> Result<()> {
        let old = self.scenery.as_ref().and_then(|_| self.tile(cell));
        self.set_covered_tile(cell, tile, [old.unwrap_or(tile), tile])
    }

    /// As [`Terrain::set_tile`], for a cell under a [screen](Terrain::set_screen). Where triangles decide sight, only
    /// the change of what is `beneath` that counts for it, from the old tile to the new.
    pub fn set_covered_tile(&mut self, cell: Cell, tile: Tile, beneath: [Tile; 2]) -> Result<()> {
        self.size().require(cell)?;
        tile.check()?;
        let bounded = tile.blocker_height.is_finite();
        let blocker_height = if bounded { tile.blocker_height } else { 0.0 };
        let layers = [
            (&self.blocker_heights, blocker_height),
            (&self.ground_heights, tile.ground_height),
            (&self.costs, tile.cost),
        ];
        let new_layers =
            layers.iter().filter(|(layer, value)| layer.would_allocate(*value)).count();
        memory::require_for_cells("heights and costs", self.size(), size_of::<f32>() * new_layers)?;
        self.walkable.set(cell, tile.walkable && !self.storeys.is_reserved(cell));
        self.see_over.set(cell, bounded);
        self.blocker_heights.set(cell, blocker_height);
        self.ground_heights.set(cell, tile.ground_height);
        self.costs.set(cell, tile.cost);
        self.scenery.iter_mut().for_each(|scenery| scenery.rebuild(cell, beneath));
        Ok(())
    }

    /// Whether [`Terrain::from_spaces`] can describe every tile: no ground heights, no costs and
    /// no blockers of bounded height.
    pub fn is_plain(&self) -> bool {
        [&self.blocker_heights, &self.ground_heights, &self.costs].iter().all(|f| f.is_uniform())
    }

    /// Whether any cell has a ground height or a blocker of bounded height.
    pub fn has_heights(&self) -> bool {
        !(self.blocker_heights.is_uniform() && self.ground_heights.is_uniform())
    }

    /// Whether it has one storey, all at one height.
    pub(crate) fn is_level(&self) -> bool {
        self.ground_heights.is_uniform() && !self.storeys().are_several()
    }

    /// Whether any cell has a movement cost other than 1.
    pub fn has_costs(&self) -> bool {
        !self.costs.is_uniform()
    }

    #[inline]
    pub(crate) fn cost(&self, cell: Cell) -> f32 {
        self.costs.get(cell)
    }

    /// The height of a cell's ground in metres, or `None` outside the level.
    #[inline]
    pub fn ground_height(&self, cell: Cell) -> Option<f32> {
        self.size().contains(cell).then(|| self.ground_heights.get(cell))
    }

    /// The cells that can be walked on, in the [play area](Terrain::play_area) or not.
    #[inline]
    pub fn walkable(&self) -> &BitGrid {
        &self.walkable
    }

    /// The rectangle of an edit, for something made from a grid of this size and cell size.
    pub(crate) fn edited_rect(
        &self,
        size: Size,
        cell_size: f32,
        corners: [Cell; 2],
    ) -> Result<Rect> {
        let is_same_grid = self.size() == size && self.cell_size == cell_size;
        ensure(is_same_grid, "the terrain has another size or cell size; start anew from it")?;
        Rect::within(size, corners)
    }

    /// The cells without a blocker of unbounded height.
    pub(crate) fn see_over(&self) -> &BitGrid {
        &self.see_over
    }

    /// A hash of all that an analysis reads. It is never stored.
    pub(crate) fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (&self.walkable, &self.see_over, self.cell_size.to_bits()).hash(&mut hasher);
        [&self.blocker_heights, &self.ground_heights].hash(&mut hasher);
        (&self.aside, self.low_cells(), self.shut_cells().filter(|cells| cells.count() > 0))
            .hash(&mut hasher);
        self.links().iter().for_each(|link| (link.from, link.to).hash(&mut hasher));
        hasher.finish()
    }

    /// The places where units enter the level.
    pub fn start_points(&self) -> &[Cell] {
        &self.start_points
    }

    /// Adds a start point. Fails outside the level.
    pub fn add_start_point(&mut self, cell: Cell) -> Result<()> {
        self.size().require(cell)?;
        self.start_points.push(cell);
        Ok(())
    }

    /// The height of the ground in metres.
    pub fn ground_heights(&self) -> Layer {
        Layer::from_fn(self.size(), |cell| self.ground_heights.get(cell))
    }

    /// The cells that are free in a space. Fails if an eye height is not above 0.
    pub fn free_cells(&self, space: Space) -> Result<BitGrid> {
        space.check()?;
        Ok(match space {
            Space::Move => self.walkable.clone(),
            Space::Sight { .. } if !self.has_heights() && !self.storeys.are_several() => {
                self.see_over.clone()
            }
            Space::Sight { .. } => BitGrid::from_fn(self.size(), |cell| self.is_free(space, cell)),
        })
    }

    /// Every cell that a unit can stand on.
    ///
    /// On a level of meshes a disc keeps off the walls themselves, and not the cells that they block. On a drawn
    /// grid it also stands between two cells, in a gap where it fits on neither's centre.
    pub fn fitting_cells(&self, unit: Unit) -> BitGrid {
        self.ground().fitting_cells(unit)
    }

    pub(crate) fn ground(&self) -> Ground<'_> {
        let Self { walkable, storeys, walls, cell_size, .. } = self;
        Ground { walkable, storeys, walls, cell_size: *cell_size }
    }

    /// Whether a cell is free in a space. False outside the level.
    #[inline]
    pub fn is_free(&self, space: Space, cell: Cell) -> bool {
        match space {
            Space::Move => self.walkable.get(cell),
            Space::Sight { eye_height } => {
                self.see_over.get(cell)
                    && self.blocker_heights.get(cell) < eye_height
                    && (self.walkable.get(cell)
                        || !self.towers_over_a_side(cell, eye_height)
                            && self.is_open_between_floors(cell))
            }
        }
    }

    /// Above storey 0, a cell that cannot be walked on is mostly no place at all.
    #[inline]
    fn is_open_between_floors(&self, cell: Cell) -> bool {
        self.storeys.storey(cell) == 0 && !self.storeys.is_reserved(cell)
    }

    /// A wall of a mesh is high ground, and nothing stands on that.
    fn towers_over_a_side(&self, cell: Cell, eye_height: f32) -> bool {
        let top = self.ground_heights.get(cell) + self.blocker_heights.get(cell);
        let is_under = |side: Cell| {
            self.walkable.get(side) && top - self.ground_heights.get(side) >= eye_height
        };
        !self.ground_heights.is_uniform() && cell.sides().into_iter().any(is_under)
    }

    pub(crate) fn require_free(&self, space: Space, cell: Cell) -> Result<()> {
        self.storeys.require_free(cell, |cell| self.is_free(space, cell))
    }

    /// The distance from every cell to the nearest one that is not free in a space. It is 0 on floors outside
    /// the [play area](Terrain::play_area).
    /// Fails if an eye height is not above 0.
    pub fn clearance(&self, space: Space) -> Result<Clearance> {
        memory::require_for_cells("the clearance", self.size(), 5)?;
        let free = self.within_play_area(self.free_cells(space)?);
        Ok(Clearance::on_storeys(free, &self.storeys, self.cell_size))
    }
}

pub(crate) fn check_cell_size(metres: f32) -> Result<()> {
    check_range("the cell size", metres, 1e-4..=1e4, "from 0.0001 to 10000 metres")
}

/// A length in cells, rounded to 1/1024 so that 0.15 m on cells of 0.1 m is exactly 1.5.
pub(crate) fn metres_to_cells(metres: f32, cell_size: f32) -> f64 {
    (f64::from(metres) / f64::from(cell_size) * 1024.0).round() / 1024.0
}

/// A range in cells, a little over, so that rounding in the two numbers leaves out no cell.
pub(crate) fn range_in_cells(metres: f32, cell_size: f32) -> f64 {
    f64::from(metres) / f64::from(cell_size) * (1.0 + 2e-7)
}

#[cfg(test)]
mod tests;
