//! Lines that show what a world knows, for an engine to draw.

use super::{Position, World};
use defilade_core::{Result, grid::Cell};
use std::collections::HashMap;

/// A cover spot's arrow is so many metres long, and its head is a share of that.
const ARROW: f64 = 0.6;
const HEAD: f64 = 0.3;
/// The two ends of each side of a cell, from its top left corner, in the order of [`Storeys::sides`](crate::Storeys::sides).
const SIDE_ENDS: [[[i32; 2]; 2]; 4] =
    [[[1, 0], [1, 1]], [[0, 1], [1, 1]], [[0, 0], [0, 1]], [[0, 0], [1, 0]]];

/// Something that [`World::lines`] draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Overlay {
    /// The border of each region, which runs along the walls too.
    Regions,
    /// A line across each choke.
    Chokes,
    /// An arrow from each cover spot towards its cover.
    Cover,
    /// A line along each link.
    Links,
}

impl Overlay {
    /// Every one.
    pub const ALL: &[Self] = &[Self::Regions, Self::Chokes, Self::Cover, Self::Links];

    /// Its name in the bindings.
    pub const fn name(self) -> &'static str {
        ["regions", "chokes", "cover", "links"][self as usize]
    }

    /// The red, green and blue that the bindings draw it in.
    pub const fn colour(self) -> [u8; 3] {
        [[60, 190, 255], [238, 119, 51], [255, 214, 92], [200, 110, 255]][self as usize]
    }
}

impl World {
    /// The ends of straight lines on the floor. Ask again after an edit.
    pub fn lines(&self, overlay: Overlay) -> Result<Vec<[Position; 2]>> {
        Ok(match overlay {
            Overlay::Regions => self.region_borders()?,
            Overlay::Chokes => self.chokes()?.iter().map(|choke| choke.ends).collect(),
            Overlay::Cover => {
                let spots = self.cover_spots()?.iter();
                spots.flat_map(|spot| self.arrow(spot.cell, spot.facing.step())).collect()
            }
            Overlay::Links => {
                let links = self.terrain().links().iter();
                links.map(|link| [link.from, link.to].map(|cell| self.position(cell))).collect()
            }
        })
    }

    /// Sides of cells, of which those in one line and at one height are joined.
    fn region_borders(&self) -> Result<Vec<[Position; 2]>> {
        let partition = self.partition()?;
        let mut lines: Vec<[Position; 2]> = Vec::new();
        let mut open_ends = HashMap::new();
        for cell in self.terrain().walkable().cells() {
            let Some(region) = partition.region_at(cell) else { continue };
            let in_plan = self.storeys().plan_cell(cell);
            for (side, other) in self.storeys().sides(cell).into_iter().enumerate() {
                // Between two regions, the one with the lower id draws.
                if partition.region_at(other).is_some_and(|other| other <= region) {
                    continue;
                }
                let ends = SIDE_ENDS[side].map(|[dx, dy]| [in_plan.x + dx, in_plan.y + dy]);
                let [from, to] =
                    ends.map(|end| self.on_floor(self.frame.position_at(end.map(f64::from)), cell));
                let key = |end| (side, end, self.ground_height(cell).to_bits());
                let line = open_ends.remove(&key(ends[0])).unwrap_or_else(|| {
                    lines.push([from, to]);
                    lines.len() - 1
                });
                lines[line][1] = to;
                open_ends.insert(key(ends[1]), line);
            }
        }
        Ok(lines)
    }

    /// It ends on the cell, so that it stays out of the wall.
    fn arrow(&self, cell: Cell, step: [i32; 2]) -> [[Position; 2]; 3] {
        let in_plan = self.storeys().plan_cell(cell);
        let [dx, dy] =
            step.map(|step| f64::from(step) * ARROW / f64::from(self.terrain().cell_size()));
        let at = |back: f64, aside: f64| {
            let x = f64::from(in_plan.x) + 0.5 - dx * back - dy * aside;
            let y = f64::from(in_plan.y) + 0.5 - dy * back + dx * aside;
            self.on_floor(self.frame.position_at([x, y]), cell)
        };
        [at(1.0, 0.0), at(HEAD, HEAD), at(HEAD, -HEAD)].map(|tail| [tail, at(0.0, 0.0)])
    }
}
