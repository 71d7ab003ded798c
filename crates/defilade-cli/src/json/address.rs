//! A cell in JSON: `[x, y]` on storey 0, and `[x, y, storey]` above it.

use defilade::{Cell, Storeys, grid::CellName};
use serde::{Deserialize, Serialize, Serializer};

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Vec<i32>")]
pub struct Address(pub CellName);

impl Address {
    pub fn cell(self, storeys: &Storeys) -> defilade::Result<Cell> {
        storeys.find(self.0)
    }
}

impl Serialize for Address {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.numbers())
    }
}

/// As it is typed in a flag.
impl std::fmt::Display for Address {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&Vec::from_iter(self.0.numbers().map(|number| number.to_string())).join(","))
    }
}

impl TryFrom<Vec<i32>> for Address {
    type Error = &'static str;

    fn try_from(numbers: Vec<i32>) -> Result<Self, Self::Error> {
        let (x, y, storey) = match numbers[..] {
            [x, y] => (x, y, 0),
            [x, y, storey] if storey >= 0 => (x, y, storey as usize),
            _ => return Err("a cell is [x, y] or [x, y, storey]"),
        };
        Ok(Self(CellName { plan_cell: Cell::new(x, y), storey }))
    }
}

pub fn cell(storeys: &Storeys, cell: Cell) -> Address {
    Address(storeys.name(cell))
}

pub fn cells(storeys: &Storeys, cells: &[Cell]) -> Vec<Address> {
    cells.iter().map(|&one| cell(storeys, one)).collect()
}

/// For the walls at the two ends of a choke, which are named on the storey of its middle.
pub fn choke_ends(storeys: &Storeys, choke: &defilade::Choke) -> [Address; 2] {
    choke
        .ends()
        .map(|plan_cell| Address(CellName { plan_cell, storey: storeys.storey(choke.cell()) }))
}
