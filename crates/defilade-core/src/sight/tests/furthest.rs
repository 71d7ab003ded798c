//! The bounds on how far a cell sees, and the review's longest line, against every pair of cells.

use super::*;
use crate::{Partition, Review, ReviewOptions, ReviewRule, Traffic};

fn squared_to_furthest(sight: &Sight, eye: Eye) -> u32 {
    let sees = |&cell: &Cell| sight.sees(eye, eye.moved_to(cell)).unwrap();
    let seen = sight.walkable.cells().filter(sees);
    seen.map(|cell| cell.distance_squared(eye.cell()) as u32).max().unwrap_or(0)
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn on_a_plan_the_bounds_are_exact(free in random_level(70, 24), corners in 0..2_usize) {
        let options = SightOptions { corners: CORNER_RULES[corners], ..SightOptions::default() };
        let sight = Sight::new(&Terrain::from_walkable(free.clone()), &options).unwrap();
        let reach = SightBounds::new(&sight, Cell::default().into()).squared_reach().unwrap();
        for cell in free.cells() {
            prop_assert_eq!(reach[cell], squared_to_furthest(&sight, cell.into()), "{}", cell);
        }
    }

    #[test]
    fn on_any_ground_the_review_finds_the_longest_line(world in random_world(28, 20), height in eye_height(), limit in 3.0..20.0_f32) {
        let terrain = &world.terrain;
        let eye = Eye::new(Cell::default(), height).unwrap();
        let sight = Sight::new(terrain, &world.options).unwrap();
        let furthest = terrain.walkable().cells().map(|cell| squared_to_furthest(&sight, eye.moved_to(cell)));
        let longest = furthest.max().filter(|&squared| (squared as f32).sqrt() > limit);

        let clearance = terrain.clearance(Space::Move).unwrap();
        let partition = Partition::new(&clearance, &Default::default()).unwrap();
        let traffic = Traffic::new(&clearance, &partition, &Default::default()).unwrap();
        let off = ReviewRule::ALL.iter().copied().filter(|&rule| rule != ReviewRule::LongSightLine).collect();
        let options = ReviewOptions { max_sight_line: limit, eye_height: height, off, ..Default::default() };
        let findings = Review::new(terrain, &sight, &partition, &traffic).findings(&options).unwrap();
        let found = findings.first().map(|finding| finding.line[0].distance_squared(finding.line[1]) as u32);
        prop_assert_eq!(found, longest);
    }
}
