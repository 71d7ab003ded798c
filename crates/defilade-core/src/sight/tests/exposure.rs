use super::*;
use crate::Layer;

fn exposure(sight: &Sight, mode: ExposureMode) -> Exposure {
    Exposure::new(sight, &ExposureOptions { mode, ..Default::default() }).unwrap()
}

/// The sum of the weights of the watchers that see each cell, by the line test.
fn summed(sight: &Sight, watchers: &[(Eye, f32)], options: &ExposureOptions) -> Layer {
    Layer::from_fn(sight.size(), |cell| {
        let target = Eye::new(cell, options.target_height).unwrap();
        let sees = |watcher: Eye| {
            watcher.cell.distance(cell) <= options.range && sight.sees(watcher, target).unwrap()
        };
        let seeing =
            watchers.iter().filter(|(watcher, _)| sight.walkable.get(cell) && sees(*watcher));
        seeing.map(|(_, weight)| weight).sum()
    })
}

fn exposure_options() -> impl Strategy<Value = ExposureOptions> {
    let range = prop_oneof![Just(f32::INFINITY), (0..60).prop_map(|halves| halves as f32 / 2.0)];
    (range, eye_height(), prop::option::weighted(0.3, eye_height())).prop_map(
        |(range, eye_height, target)| ExposureOptions {
            range,
            eye_height,
            target_height: target.unwrap_or(eye_height),
            ..Default::default()
        },
    )
}

#[test]
fn only_walkable_cells_watch_and_are_watched() {
    let counts =
        |drawing| exposure(&sight(&level(drawing)), ExposureMode::Exact).counts().values().to_vec();
    assert_eq!(counts("..~.#."), [3, 3, 0, 3, 0, 1]);
    assert_eq!(counts(r#".."".."#), [3, 3, 4, 4, 3, 3]);
    assert_eq!(counts("#"), [0]);
}

#[test]
fn in_an_empty_room_every_cell_sees_all() {
    let sight = sight(&Terrain::new(Size::new(256, 256).unwrap()));
    let exposure = exposure(&sight, ExposureMode::Auto);
    assert_eq!((exposure.counts().min_max(), exposure.sample_size()), ((65_536, 65_536), None));
    assert_eq!((exposure.error_bound(), exposure.standard_error(cell(3, 3))), (0.0, 0.0));
}

#[test]
fn the_longest_sight_lines_are_counted_exactly() {
    for (width, height) in [(Size::MAX_SIDE, 5), (5, Size::MAX_SIDE)] {
        // Water with a jetty at each end keeps the number of watchers small.
        let is_pillar =
            |x: i32, y: i32| [(1, 8191), (3, 5460), (2, 16_000)].contains(&(x.min(y), x.max(y)));
        let walkable = grid(width, height, |x, y| !(20..16_364).contains(&x.max(y)));
        let terrain =
            Terrain::from_spaces(walkable, grid(width, height, |x, y| !is_pillar(x, y))).unwrap();
        for corners in CORNER_RULES {
            let sight =
                Sight::new(&terrain, &SightOptions { corners, ..Default::default() }).unwrap();
            let watchers = Vec::from_iter(sight.walkable.cells().map(|cell| (cell.into(), 1.0)));
            let expected = summed(&sight, &watchers, &ExposureOptions::default());
            assert!(
                *exposure(&sight, ExposureMode::Exact).counts() == expected.map(|sum| sum as u32)
            );
        }
    }
}

#[test]
fn a_sample_keeps_within_its_stated_error() {
    let sight = sight(&Terrain::from_walkable(grid(150, 120, |x, y| x % 31 > 5 || y % 23 > 9)));
    let exact = exposure(&sight, ExposureMode::Exact);
    let sampled = exposure(&sight, ExposureMode::Sampled { watchers: 400 });
    let miss = |cell| exact.counts()[cell].abs_diff(sampled.counts()[cell]) as f32;
    assert_eq!(sampled.sample_size(), Some(400));
    assert!(sampled.error_bound() < 0.07 * sampled.walkable_count() as f32);
    assert!(sight.size().cells().all(|cell| miss(cell) <= sampled.error_bound()));
    let far_off =
        sight.size().cells().filter(|&cell| miss(cell) > 2.0 * sampled.standard_error(cell));
    assert!(far_off.count() < sampled.walkable_count() / 20);
    assert!(sampled.counts() != exact.counts());
    assert_eq!(exposure(&sight, ExposureMode::Sampled { watchers: usize::MAX }), exact);
}

#[test]
fn a_bad_option_or_watcher_is_an_error() {
    let sight = sight(&level(".#"));
    let good = ExposureOptions::default;
    assert!(Exposure::new(&sight, &ExposureOptions { range: -1.0, ..good() }).is_err());
    assert!(
        Exposure::new(
            &sight,
            &ExposureOptions { mode: ExposureMode::Sampled { watchers: 0 }, ..good() }
        )
        .is_err()
    );
    for watcher in
        [(cell(1, 0), 1.0), (cell(0, 1), 1.0), (cell(0, 0), -1.0), (cell(0, 0), f32::NAN)]
    {
        assert!(sight.exposure_to(&[watcher], &good()).is_err());
    }
    assert_eq!(sight.exposure_to::<Cell>(&[], &good()).unwrap().values(), [0.0; 2]);
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn exact_exposure_counts_the_cells_that_see_with_any_instructions(
        twin in prop_oneof![random_world(24, 24), random_world(70, 9)], options in exposure_options(),
    ) {
        let mut sight = twin.sight();
        let watchers = sight.walkable.cells().map(|cell| (Eye::new(cell, options.eye_height).unwrap(), 1.0));
        let expected = summed(&sight, &Vec::from_iter(watchers), &options).map(|sum| sum as u32);
        for instructions in instruction_sets() {
            sight.simd = instructions;
            let exposure = Exposure::new(&sight, &options).unwrap();
            prop_assert_eq!(exposure.counts(), &expected);
        }
    }

    #[test]
    fn weighted_exposure_sums_the_watchers_that_see(
        twin in random_world(30, 30),
        watchers in prop::collection::vec((place(), eye_height(), 0..40), 0..30),
        options in exposure_options(),
    ) {
        let sight = twin.sight();
        let watchers = watchers.into_iter().map(|(place, height, eighths)| {
            (Eye::new(cell_at(sight.size(), place), height).unwrap(), eighths as f32 / 8.0)
        });
        let watchers = Vec::from_iter(watchers.filter(|&(eye, _)| !twin.is_in_wall(eye)));
        prop_assert_eq!(sight.exposure_to(&watchers, &options).unwrap(), summed(&sight, &watchers, &options));
    }
}

#[test]
fn counts_are_exact_on_the_largest_levels_of_each_precision() {
    for (width, height) in [(800, 800), (16_000, 40), (40, 16_000), (16_384, 41)] {
        // Pillars on a lattice give many ties, and a few walkable rows keep the sweep short.
        let clear = crate::testing::grid(width, height, |x, y| {
            x % 6 != 3 || y % 4 != 1 || (x * 7 + y * 13) % 23 > 0
        });
        let walkable = crate::testing::grid(width, height, |x, y| {
            clear.get(Cell::new(x, y))
                && (x < 24 || x + 24 >= width as i32)
                && (y < 8 || y + 8 >= height as i32)
        });
        let terrain = Terrain::from_spaces(walkable.clone(), clear).unwrap();
        for corners in [CornerRule::Strict, CornerRule::Loose] {
            let sight =
                Sight::new(&terrain, &SightOptions { corners, ..SightOptions::default() }).unwrap();
            let exposure = Exposure::new(&sight, &ExposureOptions::default()).unwrap();
            for from in walkable.cells().step_by(3) {
                let seen = walkable.cells().filter(|&to| sight.sees(from, to).unwrap()).count();
                assert_eq!(exposure.counts()[from] as usize, seen, "{from} of {width} x {height}");
            }
        }
    }
}
