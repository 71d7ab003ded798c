//! The state of a hunt and of a hider, as `serde` stores it.
//!
//! Each is an enum with a variant for each version, made of plain numbers only, so that a save opens in
//! every later release whatever the format.

use super::{Hider, HiderOptions, Hunt, HuntOptions, SeekerOrder, SeekerState};
use crate::{
    Result,
    error::{check_not_negative, check_range},
    grid::{BitGrid, Cell, Size, Storeys},
    terrain::check_cell_size,
};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

#[derive(Serialize, Deserialize)]
enum SavedHunt {
    V1 {
        /// Range, cone, eye height, target height, target speed, give-up time, patrol range and spacing,
        /// as bits, since JSON has no infinity.
        options: [u32; 8],
        size: [u32; 2],
        cell_size: f32,
        free: Vec<u8>,
        searched: Vec<u8>,
        /// The index and the bits of each value above 0.
        occupancy: Vec<[u32; 2]>,
        state: State,
        last_known: Option<[i32; 2]>,
        seconds_lost: f32,
        beat: u8,
        random: u64,
        orders: Vec<(State, [i32; 2])>,
    },
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum State {
    Run,
    Seek,
    Patrol,
}

impl From<SeekerState> for State {
    fn from(state: SeekerState) -> Self {
        [Self::Run, Self::Seek, Self::Patrol][state as usize]
    }
}

impl From<State> for SeekerState {
    fn from(state: State) -> Self {
        [Self::Run, Self::Seek, Self::Patrol][state as usize]
    }
}

impl Serialize for Hunt {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let HuntOptions {
            range,
            cone,
            eye_height,
            target_height,
            target_speed,
            give_up,
            patrol_range,
            spacing,
            seed: _,
        } = self.options;
        let size = self.occupancy.size();
        let values = self.occupancy.cells();
        let saved = SavedHunt::V1 {
            options: [
                range,
                cone,
                eye_height,
                target_height,
                target_speed,
                give_up,
                patrol_range,
                spacing,
            ]
            .map(f32::to_bits),
            size: [size.width() as u32, size.height() as u32],
            cell_size: self.cell_size,
            free: self.occupancy.free_cells().to_bytes(),
            searched: self.searched.to_bytes(),
            occupancy: values
                .map(|(cell, value)| [size.index(cell) as u32, value.to_bits()])
                .collect(),
            state: self.state.into(),
            last_known: self.last_known.map(Into::into),
            seconds_lost: self.seconds_lost,
            beat: self.beat,
            random: self.random,
            orders: self
                .orders
                .iter()
                .map(|order| (order.state.into(), order.goal.into()))
                .collect(),
        };
        saved.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Hunt {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        SavedHunt::deserialize(deserializer)?.load().map_err(D::Error::custom)
    }
}

impl SavedHunt {
    fn load(self) -> Result<Hunt> {
        let Self::V1 {
            options,
            size,
            cell_size,
            free,
            searched,
            occupancy,
            state,
            last_known,
            seconds_lost,
            beat,
            random,
            orders,
        } = self;
        let [range, cone, eye_height, target_height, target_speed, give_up, patrol_range, spacing] =
            options.map(f32::from_bits);
        let options = HuntOptions {
            range,
            cone,
            eye_height,
            target_height,
            target_speed,
            give_up,
            patrol_range,
            spacing,
            seed: random,
        };
        check_cell_size(cell_size)?;
        check_range("the time since the target was seen", seconds_lost, 0.0.., "0 or more")?;
        let size = Size::stacked(size[0] as usize, size[1] as usize)?;
        let on_grid = |cell: [i32; 2]| size.require(cell.into()).map(|()| Cell::from(cell));
        let mut hunt =
            Hunt::on(&BitGrid::from_bytes(size, &free)?, &Storeys::one(size), cell_size, &options)?;
        for [index, value] in occupancy {
            hunt.occupancy.set(size.cell(index as usize), f32::from_bits(value))?;
        }
        for (state, goal) in orders {
            hunt.orders.push(SeekerOrder { state: state.into(), goal: on_grid(goal)? });
        }
        hunt.searched = BitGrid::from_bytes(size, &searched)?;
        hunt.last_known = last_known.map(on_grid).transpose()?;
        (hunt.state, hunt.seconds_lost) = (state.into(), seconds_lost);
        hunt.beat = beat % super::hunt::BEATS;
        Ok(hunt)
    }
}

#[derive(Serialize, Deserialize)]
enum SavedHider {
    V1 {
        range: f32,
        height: f32,
        patience: f32,
        goal: Option<[i32; 2]>,
        seconds_to_think: f32,
        random: u64,
    },
}

impl Serialize for Hider {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self {
            options: HiderOptions { range, height, patience, seed: _ },
            goal,
            seconds_to_think,
            random,
            ..
        } = *self;
        SavedHider::V1 {
            range,
            height,
            patience,
            goal: goal.map(Into::into),
            seconds_to_think,
            random,
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Hider {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SavedHider::V1 { range, height, patience, goal, seconds_to_think, random } =
            SavedHider::deserialize(deserializer)?;
        check_not_negative("the time until it thinks", seconds_to_think)
            .map_err(D::Error::custom)?;
        let mut hider = Self::new(&HiderOptions { range, height, patience, seed: random })
            .map_err(D::Error::custom)?;
        (hider.goal, hider.seconds_to_think) = (goal.map(Into::into), seconds_to_think);
        Ok(hider)
    }
}
