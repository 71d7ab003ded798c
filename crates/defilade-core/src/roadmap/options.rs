//! What a roadmap is asked for, and what else is known of the level.

use crate::{
    Result,
    error::{check_range, ensure},
    grid::Cell,
    route::RouteMap,
    sight::{CoverSpot, Exposure, Sight},
    space::Partition,
    terrain::Clearance,
};

/// Options for [`Roadmap::new`](super::Roadmap::new). The unit is that of the route map.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RoadmapOptions {
    /// About how many cells apart nodes are beside walls, from 2 to 24. In the open they are up to 24
    /// apart. Default 16.
    pub spacing: u32,
    /// An edge is left out only if the graph has a way round that is at most so many times as long: 1 to 3.
    /// Default 1.2.
    pub stretch: f32,
    /// Cells that must be nodes. Default none.
    pub pins: Vec<Cell>,
    /// The most nodes. Default no limit.
    pub max_nodes: usize,
    /// Another seed gives other nodes. Default 0.
    pub seed: u64,
}

impl RoadmapOptions {
    crate::options::with_methods! {
        with_spacing(spacing: u32),
        with_stretch(stretch: f32),
        with_pins(pins: Vec<Cell>),
        with_max_nodes(max_nodes: usize),
        with_seed(seed: u64),
    }
}

impl Default for RoadmapOptions {
    fn default() -> Self {
        Self { spacing: 16, stretch: 1.2, pins: Vec::new(), max_nodes: usize::MAX, seed: 0 }
    }
}

impl RoadmapOptions {
    pub(super) fn check(&self) -> Result<()> {
        check_range("the spacing of nodes", self.spacing as f32, 2.0..=24.0, "from 2 to 24 cells")?;
        check_range("the stretch", self.stretch, 1.0..=3.0, "from 1 to 3")
    }
}

/// What is known of the level besides where the unit fits. Each part may be left out, and is by default.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct RoadmapInputs<'a> {
    /// Gives each node its clearance.
    pub clearance: Option<&'a Clearance>,
    /// Gives each node its region, and puts nodes at the chokes.
    pub partition: Option<&'a Partition>,
    /// Gives each node its exposure.
    pub exposure: Option<&'a Exposure>,
    /// Gives each node its cover.
    pub sight: Option<&'a Sight>,
    /// Puts nodes at low cover, and at the ends of other cover where none is near.
    pub cover_spots: &'a [CoverSpot],
}

impl<'a> RoadmapInputs<'a> {
    crate::options::with_methods! {
        with_clearance(clearance: Option<&'a Clearance>),
        with_partition(partition: Option<&'a Partition>),
        with_exposure(exposure: Option<&'a Exposure>),
        with_sight(sight: Option<&'a Sight>),
        with_cover_spots(cover_spots: &'a [CoverSpot]),
    }
}

impl RoadmapInputs<'_> {
    pub(super) fn check(&self, map: &RouteMap) -> Result<()> {
        let sizes = [
            self.clearance.map(Clearance::size),
            self.partition.map(|regions| regions.labels().size()),
            self.exposure.map(|exposure| exposure.counts().size()),
            self.sight.map(Sight::size),
        ];
        ensure(
            sizes.into_iter().flatten().all(|size| size == map.size()),
            "the inputs is of a level of another size",
        )
    }
}
