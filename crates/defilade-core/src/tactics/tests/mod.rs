mod hide_and_seek;
mod queries;
mod selections;

use crate::{testing::*, *};
use proptest::prelude::*;

struct Level {
    terrain: Terrain,
    map: RouteMap,
    sight: Sight,
}

impl Level {
    fn new(terrain: Terrain) -> Self {
        let map = RouteMap::new(&terrain, &RouteOptions::default()).unwrap();
        Self { map, sight: Sight::new(&terrain, &SightOptions::default()).unwrap(), terrain }
    }

    fn drawn(drawing: &str) -> Self {
        Self::new(level(drawing))
    }

    fn ask(&self, query: &Query, points: &[(&str, &[Cell])]) -> Result<Answer> {
        let clearance = self.terrain.clearance(Space::Move)?;
        let regions = Partition::new(&clearance, &PartitionOptions::default())?;
        let spots = self.sight.cover_spots(&CoverOptions::default())?;
        let mut situation = Situation::new(&self.terrain, &self.map, &self.sight, points);
        let mut answer = Answer::new();
        (situation.clearance, situation.partition, situation.cover_spots) =
            (Some(&clearance), Some(&regions), Some(&spots[..]));
        Querier::new().run(query, &situation, &mut answer).map(|()| answer)
    }

    fn cells(&self, query: &Query, points: &[(&str, &[Cell])]) -> Vec<Cell> {
        self.ask(query, points).unwrap().positions().map(|position| position.cell).collect()
    }
}
