use super::*;
use crate::Layer;

fn view_options() -> impl Strategy<Value = ViewOptions> {
    let range =
        prop_oneof![Just(f32::INFINITY), (0..160).prop_map(|quarters| quarters as f32 / 4.0)];
    let facing = prop_oneof![
        (-9..17).prop_map(|eighths| 45.0 * eighths as f32),
        (0..2880).prop_map(|part| part as f32 / 8.0)
    ];
    let cone = prop_oneof![3 => Just(360.0), 1 => (1..8).prop_map(|eighths| 45.0 * eighths as f32), 2 => (1..1440).prop_map(|part| part as f32 / 4.0)];
    (range, facing, cone, eye_height(), any::<bool>()).prop_map(
        |(range, facing, cone, target_height, lit_walls)| ViewOptions {
            range,
            facing,
            cone,
            target_height,
            lit_walls,
        },
    )
}

#[test]
fn on_every_four_by_four_level_lines_views_and_exposure_are_as_defined() {
    let size = Size::new(4, 4).unwrap();
    crate::parallel::for_each(1 << 16, View::new, |view, walls| {
        let free = BitGrid::from_fn(size, |cell| walls >> size.index(cell) & 1 == 0);
        for corners in CORNER_RULES {
            let options = SightOptions { corners, ..Default::default() };
            let twin = Twin { terrain: Terrain::from_walkable(free.clone()), options };
            let sight = twin.sight();
            let exposure = Exposure::new(&sight, &ExposureOptions::default()).unwrap();
            for from in free.cells() {
                sight.view(from, &ViewOptions::default(), view).unwrap();
                assert_eq!(exposure.counts()[from] as usize, view.count());
                for to in free.cells() {
                    let answers = [
                        sight.sees(from, to).unwrap(),
                        sight.sees(to, from).unwrap(),
                        view.contains(to),
                    ];
                    assert_eq!(
                        answers,
                        [twin.sees(from.into(), to.into()); 3],
                        "{walls:#x} {from} {to}"
                    );
                }
            }
        }
    });
}

#[test]
fn nothing_leaks_through_a_diagonal_wall() {
    for corners in CORNER_RULES {
        let terrain = level("...# ..#. .#.. #...");
        let sight = Sight::new(&terrain, &SightOptions { corners, ..Default::default() }).unwrap();
        assert_eq!(
            drawn(view_of(&sight, cell(0, 0), &ViewOptions::default()).as_grid()),
            "ooo. oo.. o... ...."
        );
    }
}

#[test]
fn the_walls_of_a_corridor_are_lit_all_along_and_those_behind_them_are_not() {
    let sight = sight(&level("######### ######### ........# #########"));
    let view = view_of(&sight, cell(0, 2), &ViewOptions { lit_walls: true, ..Default::default() });
    assert_eq!(drawn(view.as_grid()), "......... oooooooo. ooooooooo oooooooo.");
}

#[test]
fn a_cone_takes_in_its_edges_and_a_range_is_in_metres() {
    let mut terrain = level("..... ..... .....");
    terrain.set_cell_size(0.1).unwrap();
    let options = ViewOptions { facing: 90.0, cone: 90.0, range: 0.2, ..Default::default() };
    assert_eq!(
        drawn(view_of(&sight(&terrain), cell(2, 0), &options).as_grid()),
        "..o.. .ooo. ..o.."
    );
}

#[test]
fn a_bad_request_is_an_error_and_keeps_the_view() {
    let sight = sight(&level(".#"));
    let mut view = view_of(&sight, cell(0, 0), &ViewOptions::default());
    let good = ViewOptions::default;
    for (from, options, message) in [
        (cell(2, 0), good(), "2,0 is outside the level"),
        (cell(1, 0), good(), "1,0 is blocked"),
        (cell(0, 0), ViewOptions { range: -1.0, ..good() }, "the range is -1"),
        (cell(0, 0), ViewOptions { range: f32::NAN, ..good() }, "the range is NaN"),
        (cell(0, 0), ViewOptions { facing: f32::NAN, ..good() }, "the facing is NaN"),
        (cell(0, 0), ViewOptions { facing: f32::INFINITY, ..good() }, "the facing is inf"),
        (cell(0, 0), ViewOptions { cone: 0.0, ..good() }, "the cone is 0"),
        (cell(0, 0), ViewOptions { cone: 361.0, ..good() }, "the cone is 361"),
        (cell(0, 0), ViewOptions { target_height: 0.0, ..good() }, "the target height is 0"),
    ] {
        let error = sight.view(from, &options, &mut view).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
        assert_eq!(view.count(), 1);
    }
    assert!(sight.peek(&View::new()).is_err() && sight.defilade(&View::new()).is_err());
    assert!(Vision::new(sight.size()).add(&View::new()).is_err());
}

#[test]
fn vision_counts_views_and_remembers_what_was_explored() {
    let sight = sight(&level("...#.."));
    let mut vision = Vision::new(sight.size());
    let near = ViewOptions { range: 1.0, ..Default::default() };
    for x in [0, 1] {
        vision.add(&view_of(&sight, cell(x, 0), &near)).unwrap();
    }
    assert_eq!(vision.counts().values(), [2, 2, 1, 0, 0, 0]);
    vision.clear();
    vision.add(&view_of(&sight, cell(5, 0), &near)).unwrap();
    assert_eq!(vision.counts().values(), [0, 0, 0, 0, 1, 1]);
    assert_eq!([drawn(vision.seen()), drawn(vision.explored())], ["....oo", "ooo.oo"]);
}

#[test]
fn far_views_over_hills_are_the_line_test_exactly() {
    let hills = |cell: Cell| {
        30.0 * (cell.x as f32 / 37.0).sin() * (cell.y as f32 / 23.0).cos()
            + (cell.x * cell.y % 7) as f32 / 20.0
    };
    let sight =
        sight(&Terrain::from_heights(Layer::from_fn(Size::new(700, 300).unwrap(), hills)).unwrap());
    for from in [cell(58, 0), cell(350, 150), cell(699, 299)] {
        let eye = Eye::new(from, 25.0).unwrap();
        let view = view_of(&sight, eye, &ViewOptions::default());
        assert!(view.count() > 3000);
        assert!(
            *view.as_grid()
                == BitGrid::from_fn(sight.size(), |cell| sight.sees(eye, cell).unwrap())
        );
    }
}

proptest! {
    #![proptest_config(cases(600))]

    #[test]
    fn a_view_is_as_defined_with_any_instructions(
        twin in prop_oneof![4 => random_world(12, 12), 4 => random_world(34, 34), 1 => random_world(140, 12)],
        requests in prop::collection::vec((place(), eye_height(), view_options()), 4),
    ) {
        let mut sight = twin.sight();
        let mut view = View::new();
        for (from, height, options) in requests {
            let eye = Eye::new(cell_at(sight.size(), from), height).unwrap();
            if twin.is_in_wall(eye) {
                continue;
            }
            let expected = twin.view(eye, &options);
            for instructions in instruction_sets() {
                sight.simd = instructions;
                sight.view(eye, &options, &mut view).unwrap();
                prop_assert_eq!(drawn(view.as_grid()), drawn(&expected), "{:?} {:?}", eye, options);
                let mut listed = Vec::from_iter(view.cells());
                listed.sort();
                prop_assert!(listed.into_iter().eq(expected.cells()));
            }
        }
    }

    #[test]
    fn turning_a_cone_by_a_right_angle_turns_its_cells(
        free in random_level(40, 40), from in place(), tenths in 0..3600, cone in 0.01_f32..360.0,
    ) {
        let size = free.size();
        let from = cell_at(free.size(), from);
        let turn = |cell: Cell| Cell::new(size.height() as i32 - 1 - cell.y, cell.x);
        let mut turned = BitGrid::filled(size.transposed(), false);
        free.cells().for_each(|cell| turned.set(turn(cell), true));
        if free.get(from) {
            let [view, turned] = [(free, from, tenths), (turned, turn(from), tenths + 900)].map(|(free, from, tenths)| {
                let options = ViewOptions { facing: tenths as f32 / 10.0, cone, lit_walls: true, ..Default::default() };
                view_of(&sight(&Terrain::from_walkable(free)), from, &options)
            });
            prop_assert!(size.cells().all(|cell| view.contains(cell) == turned.contains(turn(cell))));
        }
    }

    #[test]
    fn peek_and_defilade_are_as_defined(twin in random_world(80, 16), from in place(), options in view_options()) {
        let sight = twin.sight();
        let from = cell_at(twin.terrain.size(), from);
        if !twin.is_in_wall(from.into()) {
            let view = view_of(&sight, from, &options);
            let peek = sight.peek(&view).unwrap();
            let defilade = sight.defilade(&view).unwrap();
            for cell in sight.size().cells() {
                let is_step = ring(cell).any(|seen| view.contains(seen) && move_length(&sight.walkable, seen, cell).is_some());
                prop_assert_eq!(peek[cell], if view.contains(cell) { 1.0 } else { f32::from(is_step) / 2.0 });
                let is_hidden = twin.is_walkable(cell) && !view.contains(cell);
                prop_assert_eq!(defilade.get(cell), is_hidden && twin.is_in_field(from, cell, &options));
            }
        }
    }
}
