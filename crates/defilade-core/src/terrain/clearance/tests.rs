use super::*;
use crate::{Space, testing::*};
use proptest::prelude::*;

/// The blocked cells, and those just outside the map, in cell order.
fn walls(free: &BitGrid) -> Vec<Cell> {
    let wider = Size::new(free.size().width() + 2, free.size().height() + 2).unwrap();
    wider.cells().map(|cell| cell.offset(-1, -1)).filter(|&cell| !free.get(cell)).collect()
}

#[test]
fn clearance_is_in_metres_and_the_edge_is_a_wall() {
    let mut terrain = level(
        ".....
         .....
         ....#",
    );
    terrain.set_cell_size(0.5).unwrap();
    let clearance = terrain.clearance(Space::Move).unwrap();
    assert_eq!(clearance.squared_cells().row(1), [1, 4, 4, 2, 1]);
    assert_eq!(
        [cell(0, 0), cell(1, 1), cell(4, 2), cell(9, 9)].map(|c| clearance.at(c)),
        [0.5, 1.0, 0.0, 0.0]
    );
    assert_eq!(clearance.openness().row(1), [4.0, 1.0, 1.0, 2.0, 4.0]);
    assert_eq!(clearance.openness()[cell(4, 2)], 0.0);
}

#[test]
fn cells_beyond_the_reach_of_the_vector_search_are_exact() {
    let pillars =
        [cell(30, 290), cell(31, 290), cell(650, 20), cell(700, 333), cell(3, 5), cell(610, 600)];
    let (width, height) = (717, 640);
    let free = grid(width as usize, height as usize, |x, y| !pillars.contains(&cell(x, y)));
    let expected = Layer::from_fn(free.size(), |at| {
        let edge = i64::from((at.x + 1).min(at.y + 1).min(width - at.x).min(height - at.y));
        pillars.iter().map(|pillar| pillar.distance_squared(at)).fold(edge * edge, i64::min) as u32
    });
    assert!(expected.min_max().1 > 256 * 256);
    for instructions in instruction_sets() {
        assert!(squared_distances(&free, instructions) == expected, "{instructions:?}");
    }
}

#[test]
fn the_longest_sides_do_not_overflow() {
    for (width, height) in [(16_384, 3), (3, 16_384), (1, 16_384), (16_384, 1)] {
        let squared = squared_distances(&grid(width, height, |_, _| true), InstructionSet::new());
        assert_eq!(squared.min_max(), (1, if width.min(height) == 3 { 4 } else { 1 }));
    }
}

proptest! {
    #![proptest_config(cases(120))]

    #[test]
    fn clearance_equals_the_definition(free in prop_oneof![random_level(140, 20), random_level(30, 80)]) {
        let walls = walls(&free);
        let nearest = Layer::from_fn(free.size(), |cell| {
            *walls.iter().min_by_key(|wall| wall.distance_squared(cell)).unwrap()
        });
        let expected = Layer::from_fn(free.size(), |cell| nearest[cell].distance_squared(cell) as u32);
        for instructions in instruction_sets() {
            prop_assert_eq!(&squared_distances(&free, instructions), &expected, "{:?}", instructions);
        }
        let clearance = clearance(&free);
        prop_assert_eq!(Layer::from_fn(free.size(), |cell| clearance.nearest_blocked(cell)), nearest);
        let metres = expected.map(|squared| f64::from(squared).sqrt() as f32);
        prop_assert_eq!(&clearance.to_layer(), &metres);
        prop_assert_eq!(clearance.into_layer(), metres);
    }
}
