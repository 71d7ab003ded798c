//! How a level is divided into regions.

use crate::{
    Result,
    error::{check_not_negative, check_range},
};

/// The way regions and chokes are found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PartitionMethod {
    /// A watershed that looks past clutter, cuts straight from wall to wall, gives each opening
    /// its own choke, and treats corridors by their length.
    #[default]
    Refined,
    /// The textbook watershed, with one choke for each pair of regions that meet.
    /// It uses `merge_ratio` and `choke_spacing` only.
    Plain,
}

/// Options for [`Partition::new`](super::Partition::new).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PartitionOptions {
    /// Default [`PartitionMethod::Refined`].
    pub method: PartitionMethod,
    /// Two regions are one if the opening between them is at least this share of the narrower
    /// one's width, from 0 to 1. Higher gives more regions. Default 0.6.
    pub merge_ratio: f32,
    /// Added to the merge ratio at a doorway, which is a gap in a thin wall, so that a wide door
    /// still makes a room. From 0 to 1. Default 0.1.
    pub doorway_bonus: f32,
    /// Free-standing obstacles up to this many metres long, such as pillars and trees, do not
    /// shape regions. Default 4.
    pub clutter_size: f32,
    /// A region of fewer square metres than this joins a neighbour. Default 10.
    pub min_region_area: f32,
    /// A passage at least this many metres long, and four times as long as it is wide, is a
    /// region with a choke at each end. A shorter one has one choke in its middle. Infinity
    /// gives no corridor a region. Default 16.
    pub corridor_length: f32,
    /// With the plain method, chokes within this many metres merge into the widest. Default 3.
    pub choke_spacing: f32,
}

impl PartitionOptions {
    crate::options::with_methods! {
        with_method(method: PartitionMethod),
        with_merge_ratio(merge_ratio: f32),
        with_doorway_bonus(doorway_bonus: f32),
        with_clutter_size(clutter_size: f32),
        with_min_region_area(min_region_area: f32),
        with_corridor_length(corridor_length: f32),
        with_choke_spacing(choke_spacing: f32),
    }
}

impl Default for PartitionOptions {
    fn default() -> Self {
        Self {
            method: PartitionMethod::Refined,
            merge_ratio: 0.6,
            doorway_bonus: 0.1,
            clutter_size: 4.0,
            min_region_area: 10.0,
            corridor_length: 16.0,
            choke_spacing: 3.0,
        }
    }
}

impl PartitionOptions {
    /// For buildings: rooms behind doors, with furniture in them.
    ///
    /// The merge ratio is 0.4, the doorway bonus 0.6, the clutter size 0.85 m and the least area 2 m². No corridor is
    /// a region. One setting cannot serve this and [`PartitionOptions::rts`], since an office's corridor narrows as
    /// much as a strategy map's pass does and is still one room.
    pub fn indoor() -> Self {
        Self {
            merge_ratio: 0.4,
            doorway_bonus: 0.6,
            clutter_size: 0.85,
            min_region_area: 2.0,
            corridor_length: f32::INFINITY,
            ..Self::default()
        }
    }

    /// For strategy maps with one build tile to a metre: bases, ramps and wide passes.
    ///
    /// The merge ratio is 0.9, the doorway bonus 0, the clutter size 3 m and the least area 25 m².
    pub fn rts() -> Self {
        Self {
            merge_ratio: 0.9,
            doorway_bonus: 0.0,
            clutter_size: 3.0,
            min_region_area: 25.0,
            ..Self::default()
        }
    }

    pub(crate) fn check(&self) -> Result<()> {
        check_range("the merge ratio", self.merge_ratio, 0.0..=1.0, "from 0 to 1")?;
        check_range("the doorway bonus", self.doorway_bonus, 0.0..=1.0, "from 0 to 1")?;
        check_not_negative("the clutter size", self.clutter_size)?;
        check_not_negative("the minimum region area", self.min_region_area)?;
        check_range("the corridor length", self.corridor_length, 0.0.., "0 or more")?;
        check_not_negative("the choke spacing", self.choke_spacing)
    }
}
