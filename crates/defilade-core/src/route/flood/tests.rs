use super::*;
use crate::{BitGrid, testing::*};
use proptest::prelude::*;

/// Panics if the route has an illegal move.
fn length(free: &BitGrid, route: &[Cell]) -> u64 {
    route.windows(2).map(|step| move_length(free, step[0], step[1]).unwrap()).sum()
}

fn moves_on(free: &crate::BitGrid) -> Moves {
    Moves::new(free, &free.size().into(), MoveRule::Eight)
}

#[test]
fn a_route_over_empty_ground_keeps_to_the_straight_line() {
    let moves = moves_on(&grid(40, 20, |_, _| true));
    let mut flood = Flood::default();
    flood.restart(&moves, &[cell(0, 0)]);
    let route: Vec<Cell> = flood.route_from(&moves, cell(39, 13)).unwrap().collect();
    assert_eq!(route.len(), 40);
    assert!(route.iter().all(|cell| (3 * cell.y - cell.x).abs() <= 1), "{route:?}");
}

#[test]
fn a_route_of_many_thousand_cells_is_still_shortest() {
    let free = grid(300, 300, |x, y| y % 5 != 4 || if y % 10 == 4 { x > 296 } else { x < 3 });
    let moves = moves_on(&free);
    let mut flood = Flood::default();
    flood.restart(&moves, &[cell(0, 0)]);
    let route: Vec<Cell> = flood.route_from(&moves, cell(150, 297)).unwrap().collect();
    assert!(route.len() > 17_000);
    assert_eq!(Some(length(&free, &route)), distances(&free, cell(0, 0))[cell(150, 297)]);
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn routes_equal_plain_dijkstra(free in random_level(70, 70), picks: [prop::sample::Index; 2], stride in 1..50_usize) {
        let cells: Vec<Cell> = free_cells(&free).collect();
        prop_assume!(!cells.is_empty());
        let moves = moves_on(&free);
        // One flood for both, so that the second search would show any state left by the first.
        let mut flood = Flood::default();
        for source in picks.map(|pick| *pick.get(&cells)) {
            let expected = distances(&free, source);
            // Nearest first, so that each goal is asked for as early as it can be.
            let mut goals: Vec<Cell> = cells.iter().copied().step_by(stride).collect();
            goals.sort_by_key(|&goal| expected[goal].unwrap_or(u64::MAX));
            flood.restart(&moves, &[source]);
            for goal in goals {
                let route: Option<Vec<Cell>> = flood.route_from(&moves, goal).map(Iterator::collect);
                prop_assert_eq!(route.as_ref().map(|route| length(&free, route)), expected[goal]);
                prop_assert!(route.is_none_or(|route| route[0] == goal && route.last() == Some(&source)));
            }
        }
    }
}
