//! Between the screen and the ground, for tiles that are diamonds or hexagons.
//!
//! The grid is the ground as it is seen from above:
//!
//! - An isometric map has a cell for each tile, with the same column and row. Tiled counts its objects along the
//!   tiles, in tile heights, but positions here are pixels of the drawn map.
//! - A staggered map has a cell for each diamond. Columns run down to the right, so the map is a diamond in the grid.
//! - A hexagonal map has regular hexagons, 5 cells across. A route goes from cell to cell, so ten tiles in a line are
//!   10 to 10.8 m, or 10 at any angle. One that cuts corners is shorter than its count of tiles.
//!
//! A tile with no collision shapes blocks its own diamond or hexagon, however tall its picture. Shapes block the
//! ground that they are drawn over.

use super::{Bounds, Figure, Point};
use crate::Result;
use defilade_core::{Frame, Place, TileShape, Tiling};

/// From the middle of a hexagon to a corner, if its neighbour is 1 away.
const TO_CORNER: f64 = 0.577_350_269_189_625_8;

/// On the ground a diamond is a square as long as the tile is high, as it is for Tiled's objects. Hexagons stay as they are
/// drawn, and their cells take up the stretch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Projection {
    pub tiling: Tiling,
    /// Its cells are the pixels of the ground.
    frame: Frame,
    /// The first and the last tile of the map.
    pub tiles: [[i32; 2]; 2],
}

impl Projection {
    pub(crate) fn new(tiling: Tiling) -> Result<Self> {
        let [width, height] = tiling.size();
        let [x, y] = tiling.centre([0, 0]);
        let frame = match tiling.shape() {
            TileShape::Hexagon(_) => Frame::flat([0.0; 2], [1.0; 2])?,
            _ => Frame::flat([x, y - height / 2.0], [width / height / 2.0, 0.5])?,
        };
        Ok(Self { tiling, frame: frame.with_tiling(tiling), tiles: [[0; 2]; 2] })
    }

    pub(crate) fn has_hexagons(&self) -> bool {
        matches!(self.tiling.shape(), TileShape::Hexagon(_))
    }

    /// The pixels of the ground, along each axis, that are as long as the way from a tile to the next.
    pub(crate) fn tile(&self) -> Point {
        let [width, height] = self.tiling.size();
        match self.tiling.shape() {
            TileShape::Hexagon(stagger) if stagger.shifts_columns => {
                [stagger.pitch / 1.5 / TO_CORNER, height]
            }
            TileShape::Hexagon(stagger) => [width, stagger.pitch / 1.5 / TO_CORNER],
            _ => [height; 2],
        }
    }

    pub(crate) fn on_ground(&self, on_screen: Point) -> Point {
        self.frame.in_cells(Place::Position(on_screen))
    }

    pub(crate) fn on_screen(&self, on_ground: Point) -> Point {
        self.frame.position_at(on_ground)
    }

    /// Where on the ground a tile's figures are counted from.
    pub(crate) fn corner(&self, tile: [i32; 2]) -> Point {
        let centre = self.on_ground(self.tiling.centre(tile));
        [0, 1].map(|axis| centre[axis] - self.tile()[axis] / 2.0)
    }

    /// A figure that is drawn from the corner of a tile's box, as one of that tile on the ground.
    pub(crate) fn stamp(&self, drawn: Figure) -> Figure {
        let from_centre = drawn.moved(self.tiling.size().map(|side| -side / 2.0));
        from_centre
            .mapped(|span| self.frame.span_in_cells(span))
            .moved(self.tile().map(|side| side / 2.0))
    }

    /// The ground of a tile, shifted by some pixels of the screen.
    pub(crate) fn whole_tile(&self, shift: Point) -> Figure {
        let size = self.tile();
        let shift = self.frame.span_in_cells(shift);
        let TileShape::Hexagon(stagger) = self.tiling.shape() else {
            return Figure::rectangle(size).moved(shift);
        };
        let half = [[0.0, -TO_CORNER], [0.5, -TO_CORNER / 2.0], [0.5, TO_CORNER / 2.0]];
        let corners = half.into_iter().chain(half.map(|[x, y]| [-x, -y]));
        let corners = corners.map(|[x, y]| if stagger.shifts_columns { [y, x] } else { [x, y] });
        let hexagon = Figure::polygon(
            corners.map(|at| [0, 1].map(|axis| (at[axis] + 0.5) * size[axis])).collect(),
        );
        Figure { is_by_centres: true, ..hexagon.moved(shift) }
    }

    /// Round the map's tiles, on the ground.
    pub(crate) fn bounds(&self) -> Bounds {
        let [first, last] = self.tiles;
        // A line that is shifted may reach further than the one at the edge.
        let [columns, rows] = [0, 1].map(|axis| {
            [
                first[axis],
                (first[axis] + 1).min(last[axis]),
                (last[axis] - 1).max(first[axis]),
                last[axis],
            ]
        });
        let tiles = columns.into_iter().flat_map(|column| rows.map(|row| [column, row]));
        tiles
            .map(|tile| self.whole_tile([0.0; 2]).moved(self.corner(tile)).bounds())
            .fold(Bounds::default(), Bounds::joined)
    }

    pub(super) fn is_in_map(&self, on_ground: Point) -> bool {
        let tile = self.tiling.tile(self.on_screen(on_ground));
        (0..2).all(|axis| (self.tiles[0][axis]..=self.tiles[1][axis]).contains(&tile[axis]))
    }

    /// For a grid with this corner and these cells on the ground.
    pub(super) fn frame(&self, origin: Point, step: Point) -> Result<Frame> {
        let step = [0, 1].map(|axis| step[axis] * self.frame.step()[axis]);
        Ok(Frame::flat(self.on_screen(origin), step)?.with_tiling(self.tiling))
    }
}
