//! Where a 2D editor draws its tiles, in pixels with x to the right and y down.

use crate::{Result, error::ensure};

/// How tiles are laid.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum TileShape {
    /// In rows and columns.
    #[default]
    Rectangle,
    /// Isometric: columns run down to the right, and rows down to the left.
    Diamond,
    /// Diamonds, of which every other line is shifted.
    Staggered(Stagger),
    /// The same with six neighbours.
    Hexagon(Stagger),
}

/// Which lines of tiles are shifted by half a tile.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stagger {
    /// Columns are shifted down. Otherwise rows are shifted to the right.
    pub shifts_columns: bool,
    /// The even ones are. Otherwise the odd ones are.
    pub shifts_even: bool,
    /// From one such line to the next, in pixels.
    pub pitch: f64,
}

impl Stagger {
    /// The axis along the lines, and the one across them.
    fn axes(self) -> [usize; 2] {
        if self.shifts_columns { [1, 0] } else { [0, 1] }
    }

    /// In tiles.
    fn shift(self, line: i32) -> f64 {
        if (line & 1 == 0) == self.shifts_even { 0.5 } else { 0.0 }
    }
}

/// Turns a tile map's positions into its tiles, and back. A tile is its column and its row, as the editor counts them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tiling {
    shape: TileShape,
    size: [f64; 2],
    origin: [f64; 2],
}

impl Tiling {
    /// From what its getters give. Fails unless all is finite, and the lengths are above 0.
    pub fn new(shape: TileShape, size: [f64; 2], origin: [f64; 2]) -> Result<Self> {
        let pitch = match shape {
            TileShape::Staggered(stagger) | TileShape::Hexagon(stagger) => stagger.pitch,
            _ => 1.0,
        };
        let is_sound = [size[0], size[1], pitch].iter().all(|length| (1e-6..1e12).contains(length))
            && origin.iter().all(|at| at.is_finite());
        ensure(is_sound, "tiles need a finite origin, and a size above 0")?;
        Ok(Self { shape, size, origin })
    }

    /// How the tiles are laid.
    pub fn shape(&self) -> TileShape {
        self.shape
    }

    /// The width and the height of the box round a tile.
    pub fn size(&self) -> [f64; 2] {
        self.size
    }

    /// The top left corner of that box for the tile 0,0, before any shift.
    pub fn origin(&self) -> [f64; 2] {
        self.origin
    }

    /// The position of the middle of a tile.
    pub fn centre(&self, tile: [i32; 2]) -> [f64; 2] {
        let [column, row] = tile.map(f64::from);
        let mut from_first = [column * self.size[0], row * self.size[1]];
        match self.shape {
            TileShape::Rectangle => {}
            TileShape::Diamond => {
                from_first =
                    [(column - row) * self.size[0] / 2.0, (column + row) * self.size[1] / 2.0];
            }
            TileShape::Staggered(stagger) | TileShape::Hexagon(stagger) => {
                let [along, across] = stagger.axes();
                from_first[along] += stagger.shift(tile[across]) * self.size[along];
                from_first[across] = f64::from(tile[across]) * stagger.pitch;
            }
        }
        [0, 1].map(|axis| self.origin[axis] + self.size[axis] / 2.0 + from_first[axis])
    }

    /// The tile at a position, which may be outside the map. On the ground, no other has a nearer middle.
    pub fn tile(&self, position: [f64; 2]) -> [i32; 2] {
        let from_first =
            [0, 1].map(|axis| position[axis] - self.origin[axis] - self.size[axis] / 2.0);
        let [x, y] = [0, 1].map(|axis| from_first[axis] / self.size[axis]);
        let nearest = |tiles: f64| (tiles + 0.5 + 1e-7).floor() as i32;
        let (stagger, pitch_on_ground) = match self.shape {
            TileShape::Rectangle => return [x, y].map(nearest),
            TileShape::Diamond => return [y + x, y - x].map(nearest),
            TileShape::Staggered(stagger) => (stagger, 0.5),
            TileShape::Hexagon(stagger) => (stagger, 0.75_f64.sqrt()),
        };
        let [along, across] = stagger.axes();
        let lines = from_first[across] / stagger.pitch;
        let [before, after] = [lines - 0.5, lines + 0.5].map(nearest).map(|line| {
            let places = [x, y][along] - stagger.shift(line);
            let mut tile = [line; 2];
            tile[along] = nearest(places);
            let gap =
                [places - f64::from(tile[along]), (lines - f64::from(line)) * pitch_on_ground];
            (gap[0] * gap[0] + gap[1] * gap[1], tile)
        });
        if before.0 < after.0 { before.1 } else { after.1 }
    }
}
