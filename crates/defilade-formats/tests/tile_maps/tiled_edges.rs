//! Walls between tiles, one-way tiles, bridges and costs.

use crate::*;
use defilade_core::sight::Point;
use proptest::prelude::*;
use std::collections::BTreeSet;

const SIDES: [(&str, [i32; 2]); 4] =
    [("up", [0, -1]), ("right", [1, 0]), ("down", [0, 1]), ("left", [-1, 0])];

fn middle(tile: [i32; 2]) -> [f64; 2] {
    tile.map(|place| 16.0 * f64::from(place) + 8.0)
}

fn objects(body: &str) -> String {
    format!(r#"<objectgroup name="Collisions">{body}</objectgroup>"#)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, failure_persistence: None, rng_seed: proptest::test_runner::RngSeed::Fixed(22), ..Default::default() })]

    /// Tiles 2 to 5 are not entered from a side, and 6 is a wall. Lines and strips lie on the left and top edges.
    #[test]
    fn a_unit_reaches_what_a_walk_from_tile_to_tile_does(
        tiles in prop::collection::vec(prop_oneof![2 => Just(1), 1 => 2..7_usize], 20),
        lines in prop::collection::btree_set((0..5, 0..4, 0..2_usize), 0..14),
        are_strips: bool,
    ) {
        let gates = SIDES.map(|(side, _)| format!("ge_collide_{side}"));
        let marks = Vec::from_iter(gates.iter().map(String::as_str).chain(["ge_collide"]).map(|name| (name, "true")));
        let line = |&(x, y, across): &(i32, i32, usize)| {
            let place = format!(r#"x="{}" y="{}""#, 16 * x, 16 * y);
            match are_strips {
                true => format!(r#"<object {place} width="{}" height="{}"/>"#, [2, 16][across], [16, 2][across]),
                false => format!(r#"<object {place}><polyline points="0,0 {}"/></object>"#, ["0,16", "16,0"][across]),
            }
        };
        let numbers = Vec::from_iter(tiles.iter().map(usize::to_string)).join(",");
        let level = level(&tmx(5, 4, &[tiles_with(&marks), layer("", &numbers), objects(&String::from_iter(lines.iter().map(line)))].concat()));
        prop_assume!(tiles[0] != 6 && level.terrain.cell_size() < 1.0);

        let kind = |[x, y]: [i32; 2]| ((0..5).contains(&x) && (0..4).contains(&y)).then(|| tiles[(5 * y + x) as usize]);
        let mut reached = BTreeSet::from([[0, 0]]);
        let mut waiting = vec![[0, 0]];
        while let Some([x, y]) = waiting.pop() {
            for (side, (_, [dx, dy])) in SIDES.into_iter().enumerate() {
                let next = [x + dx, y + dy];
                let is_open = kind(next).is_some_and(|kind| kind != 6 && kind != 2 + (side ^ 2))
                    && !lines.contains(&(x.max(next[0]), y.max(next[1]), usize::from(dx == 0)));
                waiting.extend((is_open && reached.insert(next)).then_some(next));
            }
        }
        for tile in (0..20).map(|place| [place % 5, place / 5]) {
            prop_assert_eq!(way(&level, [[0, 0], tile].map(middle)).is_some(), reached.contains(&tile), "{:?}", tile);
        }
    }
}

#[test]
fn a_line_blocks_sight_across_it_and_costs_no_length_along_it() {
    let level = level(&tmx(
        3,
        2,
        &objects(r#"<object x="0" y="16"><polyline points="0,0 48,0"/></object>"#),
    ));
    assert_eq!([0, 1].map(|row| way(&level, [[0, row], [2, row]].map(middle))), [Some(2.0); 2]);
    let sight = defilade_core::Sight::new(&level.terrain, &Default::default()).unwrap();
    let is_hidden = |[x, y]: [f32; 2]| {
        sight.cast(Point::new(0.5, 0.5, 1.0), Point::new(x, y, 1.0)).unwrap().is_some()
    };
    assert_eq!([[2.5, 0.5], [0.5, 1.5]].map(is_hidden), [false, true]);
    assert_says(&level.warnings.concat(), &["between tiles", "5 cells"]);
}

#[test]
fn a_ledge_is_left_by_its_listed_sides_alone() {
    let ledge = format!(
        r#"<object x="0" y="16" width="16" height="16">{}</object>"#,
        property("exit_from", "down")
    );
    let level = level(&tmx(1, 3, &objects(&ledge)));
    assert_eq!(
        [[[0, 0], [0, 2]], [[0, 2], [0, 1]], [[0, 1], [0, 0]]]
            .map(|ends| way(&level, ends.map(middle))),
        [Some(2.0), None, None]
    );
}

#[test]
fn a_tile_with_no_way_in_blocks_and_a_hidden_one_keeps_its_cost() {
    let tiles = tiles_with(&[("enter_from", ""), ("cost", "5")]);
    let level = level(&tmx(
        4,
        1,
        &[tiles, layer("", "1,1,1,2"), layer(r#"visible="0""#, "0,3,0,0")].concat(),
    ));
    assert_eq!([2, 3].map(|x| way(&level, [[0, 0], [x, 0]].map(middle))), [Some(6.0), None]);
}

#[test]
fn a_walkable_tile_opens_what_is_under_it_but_not_a_collision_layer() {
    let tiles = tiles_with(&[("collides", "true"), ("walkable", "true"), ("collides", "false")]);
    let grid = |layers: [(&str, &str); 2]| {
        let layers = layers.map(|(name, numbers)| layer(&format!(r#"name="{name}""#), numbers));
        tiled(&tmx(3, 1, &(tiles.clone() + &layers.concat())), &plain()).grid
    };
    assert_eq!(grid([("a", "2,2,2"), ("b", "3,4,1")]), ".##");
    assert_eq!(grid([("a", "3,3,3"), ("b", "2,0,0")]), "#..");
    assert_eq!(grid([("Collision", "1,1,0"), ("b", "3,0,0")]), "##.");
    assert_eq!(grid([("a", "2,2,0"), ("Decoration", "3,0,0")]), "##.");
}

#[test]
fn a_tile_a_layer_and_an_object_have_costs_and_the_uppermost_counts() {
    let swamp = format!(
        r#"<layer name="Swamp">{}<data encoding="csv">0,1,1,1,0</data></layer>"#,
        property("cost", "3")
    );
    let road = format!(
        r#"<objectgroup><object name="Road" x="48" y="0" width="16" height="16">{}</object></objectgroup>"#,
        property("Cost", "0.5")
    );
    let tiles = tiles_with(&[("ge_cost", "10"), ("walkable", "true"), ("cost", "free")]);
    let level = level(&tmx(
        5,
        1,
        &[tiles, layer("", "2,2,1,1,4"), swamp, layer("", "0,0,3,0,0"), road].concat(),
    ));
    let costs = level.terrain.size().cells().map(|cell| level.terrain.tile(cell).unwrap().cost);
    assert_eq!(Vec::from_iter(costs), [10.0, 3.0, 1.0, 0.5, 1.0]);
    assert_eq!(
        Vec::from_iter(level.terrain.areas().iter().map(|area| &*area.name)),
        ["cost 10", "Swamp", "Road"]
    );
    assert_says(&level.warnings.concat(), &["ignored the cost \"free\""]);
}
