//! Doors: upright leaves that stop routes and sight while they are shut.
//!
//! A door leaves the tiles under it as they are. So the regions, the chokes and the traffic are those of the level with
//! every door open, and only a route map and sight have to follow one.

use super::{Link, Terrain};
use crate::{
    Error, Result,
    error::ensure,
    grid::{BitGrid, Cell, Rect, Size},
};
use std::sync::Arc;

/// In metres. A door also stands on floors that are so far under its foot.
const OVER_FLOOR: f32 = 0.75;

/// A door of a level, by its place among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct DoorId(pub u32);

/// Who gets through a door. Only an open one lets sight and noise through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum DoorState {
    /// Everyone.
    #[default]
    Open,
    /// Those whose [`Filter`](crate::Filter) opens doors.
    Shut,
    /// Those whose filter has its key.
    Locked,
}

impl DoorState {
    /// Every state, in the order of their numbers.
    pub const ALL: &[Self] = &[Self::Open, Self::Shut, Self::Locked];

    /// Its name on the command line, in files and in Python.
    pub const fn name(self) -> &'static str {
        ["open", "shut", "locked"][self as usize]
    }

    /// The state with a name, in any letter case. `closed` is `shut`.
    pub fn named(name: &str) -> Option<Self> {
        let name = if name.eq_ignore_ascii_case("closed") { "shut" } else { name };
        Self::ALL.iter().copied().find(|state| state.name().eq_ignore_ascii_case(name))
    }
}

/// A leaf between two posts.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Door {
    /// It may be empty.
    pub name: Arc<str>,
    /// In cells of the plan.
    pub posts: [[f64; 2]; 2],
    /// Of its foot and its top, in metres.
    pub heights: [f32; 2],
    /// As it is now.
    pub state: DoorState,
    /// In order.
    cells: Arc<[Cell]>,
    /// Of the plan, round its posts.
    bounds: Rect,
}

impl Door {
    /// The cells that it blocks while it is shut, in order. One over a gap or on a ledge has none, and stops only links and
    /// sight.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The corners of those cells on each storey, as the `update` of a part takes them.
    pub fn corners(&self) -> impl Iterator<Item = [Cell; 2]> + '_ {
        let on_storeys = self
            .cells
            .chunk_by(|a, b| b.y - a.y <= 1)
            .map(|cells| cells.iter().copied().fold(Rect::between(cells[0], cells[0]), Rect::with));
        on_storeys
            .chain(self.cells.is_empty().then_some(self.bounds))
            .map(|bounds| [bounds.first, bounds.last])
    }

    #[inline]
    pub(crate) fn covers(&self, cell: Cell) -> bool {
        (self.cells.first()..=self.cells.last()).contains(&Some(&cell))
            && self.cells.binary_search(&cell).is_ok()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Doors {
    list: Vec<Door>,
    /// The cells of all, and of those that are not open.
    covered: BitGrid,
    shut: BitGrid,
}

impl Terrain {
    /// The level's doors, in the order of their ids.
    #[inline]
    pub fn doors(&self) -> &[Door] {
        self.doors.as_ref().map_or(&[], |doors| &doors.list)
    }

    /// Fails if the level has no such door.
    pub fn door(&self, id: DoorId) -> Result<&Door> {
        let count = self.doors().len();
        self.doors().get(id.0 as usize).ok_or_else(|| {
            Error::Obstacle(format!(
                "there is no door {}; the level has {count}, counted from 0",
                id.0
            ))
        })
    }

    /// The doors on a cell.
    #[inline]
    pub fn doors_at(&self, cell: Cell) -> impl Iterator<Item = (DoorId, &Door)> {
        let doors = self.doors.as_ref().filter(|doors| doors.covered.get(cell));
        let all = (0..).map(DoorId).zip(doors.map_or(&[][..], |doors| &doors.list));
        all.filter(move |(_, door)| door.covers(cell))
    }

    /// The doors in the arc of a drop or a jump that a bake found, for a unit of some radius in metres.
    pub fn doors_across(&self, link: &Link, radius: f32) -> impl Iterator<Item = (DoorId, &Door)> {
        let doors = (0..).map(DoorId).zip(self.doors());
        doors.filter(move |(_, door)| self.is_in_arc(link, radius, &door.posts, door.heights))
    }

    /// The cells of the doors that are not open, if the level has doors.
    #[inline]
    pub fn shut_cells(&self) -> Option<&BitGrid> {
        self.doors.as_ref().map(|doors| &doors.shut)
    }

    /// Whether a cell is one of those.
    #[inline]
    pub fn is_shut(&self, cell: Cell) -> bool {
        self.shut_cells().is_some_and(|cells| cells.get(cell))
    }

    /// Adds an open door between two posts, which are in cells of the plan, and two heights in metres. Fails if a number
    /// is not finite. `is_floor` tells the cells that it may stand on.
    pub fn add_door(
        &mut self,
        name: &str,
        posts: [[f64; 2]; 2],
        heights: [f32; 2],
        is_floor: impl Fn(&Self, Cell) -> bool,
    ) -> Result<DoorId> {
        check_leaf(posts, heights)?;
        let [foot, top] = heights;
        let is_at_foot = |cell: &Cell| {
            let reach = OVER_FLOOR.max(self.cell_size);
            (foot - reach..top.min(foot + 2.0 * reach)).contains(&self.ground_heights.get(*cell))
        };
        let columns = cells_along(posts, self.storeys.plan()).into_iter();
        let under = columns.flat_map(|column| self.storeys.column(column)).filter(is_at_foot);
        let mut cells = Vec::from_iter(under.filter(|&cell| is_floor(self, cell)));
        cells.sort_unstable();
        self.restore_door(name, posts, heights, cells)
    }

    /// Takes back the door that was added last, if it has no cells.
    pub(crate) fn remove_floorless_door(&mut self) {
        self.doors.iter_mut().for_each(|doors| _ = doors.list.pop_if(|door| door.cells.is_empty()));
        self.doors.take_if(|doors| doors.list.is_empty());
    }

    /// Adds an open door from what a [`Door`] told. Fails if that is of another level.
    pub fn restore_door(
        &mut self,
        name: &str,
        posts: [[f64; 2]; 2],
        heights: [f32; 2],
        cells: Vec<Cell>,
    ) -> Result<DoorId> {
        check_leaf(posts, heights)?;
        let size = self.size();
        let fits = cells.is_sorted() && cells.iter().all(|&cell| size.contains(cell));
        ensure(fits, "a door does not fit its level")?;
        let doors = self.doors.get_or_insert_with(|| {
            let none = BitGrid::filled(size, false);
            Doors { list: Vec::new(), covered: none.clone(), shut: none }
        });
        cells.iter().for_each(|&cell| doors.covered.set(cell, true));
        let door = Door {
            name: name.into(),
            posts,
            heights,
            state: DoorState::Open,
            cells: cells.into(),
            bounds: bounds_of(posts, self.storeys.plan()),
        };
        doors.list.push(door);
        Ok(DoorId(doors.list.len() as u32 - 1))
    }

    /// Opens, shuts or locks a door. Each part then needs an `update` with its [corners](Door::corners). Fails if there
    /// is no such door.
    pub fn set_door(&mut self, id: DoorId, state: DoorState) -> Result<()> {
        let cells = self.door(id)?.cells.clone();
        let Doors { list, shut, .. } = self.doors.as_mut().expect("it has this door");
        list[id.0 as usize].state = state;
        for &cell in cells.iter() {
            let is_shut = |door: &Door| door.state != DoorState::Open && door.covers(cell);
            shut.set(cell, state != DoorState::Open || list.iter().any(is_shut));
        }
        Ok(())
    }
}

fn check_leaf(posts: [[f64; 2]; 2], [foot, top]: [f32; 2]) -> Result<()> {
    let is_sound =
        posts.as_flattened().iter().all(|at| at.abs() < 1e9) && foot.is_finite() && foot < top;
    ensure(is_sound, "a door needs posts of finite numbers, and a height above 0")
}

fn bounds_of(posts: [[f64; 2]; 2], plan: Size) -> Rect {
    let inside = |at: f64, count: usize| (at as i32).clamp(0, count as i32 - 1);
    let [a, b] = posts.map(|[x, y]| Cell::new(inside(x, plan.width()), inside(y, plan.height())));
    Rect::between(a, b).grown(1, plan)
}

/// A chain of cells that no step crosses, not even a diagonal one.
fn cells_along(posts: [[f64; 2]; 2], plan: Size) -> Vec<Cell> {
    let bounds = bounds_of(posts, plan);
    let size =
        Size::new(bounds.columns().len(), bounds.rows().len()).expect("it is within the plan");
    let Cell { x, y } = bounds.first;
    let mut chain = BitGrid::filled(size, false);
    chain.fill_stroke(&posts.map(|post| [post[0] - f64::from(x), post[1] - f64::from(y)]), 0.0);
    for cell in Vec::from_iter(chain.cells()) {
        let beside = cell.offset(1, 0);
        let touches_by_corner =
            |dy: i32| chain.get(cell.offset(1, dy)) && !chain.get(cell.offset(0, dy));
        if touches_by_corner(-1) || touches_by_corner(1) {
            chain.set(beside, true);
        }
    }
    chain.cells().map(|cell| cell.offset(x, y)).collect()
}
