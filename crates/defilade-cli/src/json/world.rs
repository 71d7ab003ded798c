//! Cells as positions in the level's own coordinates.

use super::number;
use defilade::{Cell, Frame, Terrain, Up, route::Waypoint};
use defilade_formats::Level;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use std::fmt;

#[derive(Clone, Copy)]
pub struct World<'a> {
    terrain: &'a Terrain,
    frame: Frame,
}

/// Two coordinates in a 2D level, and three in a 3D one.
pub struct Position([f64; 3], usize);

impl<'a> World<'a> {
    pub fn new(level: &'a Level) -> Self {
        Self { terrain: &level.terrain, frame: level.frame_or_metres() }
    }

    /// The centre of a cell, on its floor.
    pub fn at(&self, cell: Cell) -> Position {
        self.over(self.terrain.storeys().plan_cell(cell), cell)
    }

    /// The centre of a cell of the plan, at the height of a floor.
    pub fn over(&self, plan_cell: Cell, floor: Cell) -> Position {
        self.on_floor(self.frame.position(plan_cell), floor)
    }

    /// The tiles that some cells are on, in turn, if the level is a tile map.
    pub fn tiles(&self, cells: impl Iterator<Item = Cell>) -> Option<Vec<[i32; 2]>> {
        let tiling = self.frame.tiling()?;
        let mut tiles = Vec::from_iter(cells.map(|cell| tiling.tile(self.frame.position(cell))));
        tiles.dedup();
        Some(tiles)
    }

    pub fn waypoint(&self, waypoint: Waypoint) -> Position {
        self.on_floor(self.frame.position_at(waypoint.at), waypoint.cell)
    }

    fn on_floor(&self, ground @ [a, b]: [f64; 2], floor: Cell) -> Position {
        let height = self.terrain.ground_height(floor).unwrap_or(0.0);
        self.frame
            .point_over(ground, height)
            .map_or(Position([a, b, 0.0], 2), |point| Position(point, 3))
    }
}

impl Position {
    fn numbers(&self) -> impl Iterator<Item = f64> {
        self.0[..self.1].iter().copied().map(rounded)
    }
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.numbers())
    }
}

impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A height has only seven good digits, and people need fewer.
        let short = self.numbers().map(|value| ((value * 1e4).round() / 1e4 + 0.0).to_string());
        out.write_str(&Vec::from_iter(short).join(","))
    }
}

/// To a millionth, which hides the noise of arithmetic.
fn rounded(value: f64) -> f64 {
    (value * 1e6).round() / 1e6 + 0.0
}

/// Adds the keys that turn any cell into a position.
pub fn describe_frame(document: &mut Value, level: &Level) {
    let frame = level.frame_or_metres();
    document["storeys"] = level.terrain.storeys().count().into();
    document["cell_size"] = number(level.terrain.cell_size());
    document["origin"] = json!(frame.origin().map(rounded));
    document["step"] = json!(frame.step());
    if let Some(tiling) = frame.tiling() {
        document["tile_size"] = json!(tiling.size());
        document["isometric"] = frame.is_isometric().into();
    }
    document["up"] = frame.up().map(|up| if up == Up::Z { "z" } else { "y" }).into();
}
