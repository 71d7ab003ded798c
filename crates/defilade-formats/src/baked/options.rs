//! The options that a stored analysis was made with.

use defilade_core::{AnalysisOptions, PartitionMethod, Space};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(super) struct OptionsRecord {
    /// `None` is the movement space.
    eye_height: Option<f32>,
    plain_method: bool,
    merge_ratio: f32,
    doorway_bonus: f32,
    clutter_size: f32,
    min_region_area: f32,
    corridor_length: f32,
    choke_spacing: f32,
    sources: usize,
    destinations: usize,
    seed: u64,
    points: Vec<[i32; 2]>,
    shape_eye_height: Option<f32>,
    long: f32,
    narrow: f32,
}

fn eye_height(space: Space) -> Option<f32> {
    if let Space::Sight { eye_height } = space { Some(eye_height) } else { None }
}

fn space(eye_height: Option<f32>) -> Space {
    eye_height.map_or(Space::Move, |eye_height| Space::Sight { eye_height })
}

impl From<&AnalysisOptions> for OptionsRecord {
    fn from(options: &AnalysisOptions) -> Self {
        let AnalysisOptions { partition, traffic, shape, .. } = options;
        Self {
            eye_height: eye_height(options.space),
            plain_method: partition.method == PartitionMethod::Plain,
            merge_ratio: partition.merge_ratio,
            doorway_bonus: partition.doorway_bonus,
            clutter_size: partition.clutter_size,
            min_region_area: partition.min_region_area,
            corridor_length: partition.corridor_length,
            choke_spacing: partition.choke_spacing,
            sources: traffic.sources,
            destinations: traffic.destinations,
            seed: traffic.seed,
            points: traffic.points.iter().map(|&cell| cell.into()).collect(),
            shape_eye_height: eye_height(shape.space),
            long: shape.long,
            narrow: shape.narrow,
        }
    }
}

impl From<OptionsRecord> for AnalysisOptions {
    fn from(record: OptionsRecord) -> Self {
        let mut options = Self::default();
        options.space = space(record.eye_height);
        let Self { partition, traffic, shape, .. } = &mut options;
        if record.plain_method {
            partition.method = PartitionMethod::Plain;
        }
        partition.merge_ratio = record.merge_ratio;
        partition.doorway_bonus = record.doorway_bonus;
        partition.clutter_size = record.clutter_size;
        partition.min_region_area = record.min_region_area;
        partition.corridor_length = record.corridor_length;
        partition.choke_spacing = record.choke_spacing;
        traffic.sources = record.sources;
        traffic.destinations = record.destinations;
        traffic.seed = record.seed;
        traffic.points = record.points.into_iter().map(Into::into).collect();
        shape.space = space(record.shape_eye_height);
        shape.long = record.long;
        shape.narrow = record.narrow;
        options
    }
}
