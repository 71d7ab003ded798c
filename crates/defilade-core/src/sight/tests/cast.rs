use super::{twin::mm, *};

fn hit(sight: &Sight, from: [f32; 3], to: [f32; 3]) -> Option<(Cell, Surface, [f32; 3], [i8; 3])> {
    let [from, to] = [from, to].map(|[x, y, z]| Point::new(x, y, z));
    let hit = sight.cast(from, to).unwrap()?;
    let point =
        [hit.point.x, hit.point.y, hit.point.z].map(|metres| (metres * 10.0).round() / 10.0);
    Some((hit.cell, hit.surface, point, hit.normal))
}

#[test]
fn a_ray_tells_what_it_hit_where_and_on_which_face() {
    let mut terrain = level("..=.\"#.");
    terrain.set_cell_size(2.0).unwrap();
    let sight = sight(&terrain);
    let along =
        |from: [f32; 2], to: [f32; 2]| hit(&sight, [from[0], 1.0, from[1]], [to[0], 1.0, to[1]]);
    assert_eq!(
        along([1.0, 1.0], [13.0, 1.0]),
        Some((cell(2, 0), Surface::Wall, [4.0, 1.0, 1.0], [-1, 0, 0]))
    );
    assert_eq!(
        along([1.0, 1.5], [13.0, 1.5]),
        Some((cell(4, 0), Surface::Bush, [8.0, 1.0, 1.5], [-1, 0, 0]))
    );
    assert_eq!(
        along([9.0, 1.5], [13.0, 1.5]),
        Some((cell(5, 0), Surface::Wall, [10.0, 1.0, 1.5], [-1, 0, 0]))
    );
    assert_eq!(
        along([0.0, 1.0], [2.0, -1.0]),
        Some((cell(0, 0), Surface::Ground, [1.0, 1.0, 0.0], [0, 0, 1]))
    );
    assert_eq!(
        along([5.0, 9.0], [5.0, 0.0]),
        Some((cell(2, 0), Surface::Wall, [5.0, 1.0, 1.2], [0, 0, 1]))
    );
    assert_eq!(
        along([11.0, 1.0], [0.0, 1.0]),
        Some((cell(5, 0), Surface::Wall, [11.0, 1.0, 1.0], [0; 3]))
    );
    assert_eq!(
        along([9e4, 3.0], [-9e4, 3.0]),
        Some((cell(5, 0), Surface::Wall, [12.0, 1.0, 3.0], [1, 0, 0]))
    );
    assert_eq!(along([1.0, 1.0], [3.9, 1.0]), None);
    assert_eq!(along([-5.0, 1.0], [-9e4, 1.0]), None);
    let steep = sight.cast(Point::new(0.0, 1.0, 4.0), Point::new(6.0, 1.0, -4.0)).unwrap();
    assert_eq!(steep.unwrap().distance, 5.0);
    for bad in [f32::NAN, f32::INFINITY, 1e30] {
        assert!(sight.cast(Point::new(bad, 0.0, 1.0), Point::default()).is_err());
        assert!(sight.cast(Point::default(), Point::new(0.0, 0.0, bad)).is_err());
    }
}

/// How far along a ray first touches a cell's column, by clipping it to each pair of faces.
fn first_touch(twin: &Twin, cell: Cell, from: Point, to: Point) -> Option<f64> {
    let top = (twin.ground(cell) + twin.blocker(cell)) as f64;
    let slabs = [
        (from.x.into(), to.x.into(), cell.x.into(), f64::from(cell.x + 1)),
        (from.y.into(), to.y.into(), cell.y.into(), f64::from(cell.y + 1)),
        (mm(from.z) as f64, mm(to.z) as f64, -1e15, top),
    ];
    let (first, last) = slabs.into_iter().fold(
        (0.0_f64, 1.0_f64),
        |(first, last), (start, end, low, high): (f64, f64, f64, f64)| {
            let [a, b] = [low, high].map(|face| (face - start) / (end - start));
            (first.max(a.min(b)), last.min(a.max(b)))
        },
    );
    (first <= last).then_some(first)
}

fn point() -> impl Strategy<Value = Point> {
    // Never on a grid line, where the cell on each side would have a claim.
    let place = || (-3000..9000).prop_map(|steps| (2 * steps + 1) as f32 / 1024.0);
    (place(), place(), -200..900).prop_map(|(x, y, z)| Point::new(x, y, z as f32 / 100.0 + 0.003))
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn a_ray_hits_the_column_that_it_touches_first(
        mut twin in random_world(14, 14), rays in prop::collection::vec([point(), point()], 30),
    ) {
        twin.options = SightOptions { ignore_bushes: true, ..Default::default() };
        let sight = twin.sight();
        for [from, to] in rays {
            let first = sight.size().cells().filter_map(|cell| first_touch(&twin, cell, from, to)).reduce(f64::min);
            let hit = sight.cast(from, to).unwrap();
            prop_assert_eq!(hit.and_then(|hit| first_touch(&twin, hit.cell, from, to)), first);
            prop_assert_eq!(hit.is_some(), first.is_some());
            if let Some((hit, share)) = hit.zip(first) {
                prop_assert!((hit.point.x - from.x - (to.x - from.x) * share as f32).abs() < 1e-3);
            }
        }
    }

    #[test]
    fn between_two_eyes_a_ray_agrees_with_the_line_test(mut twin in random_world(12, 12), from in place(), height in eye_height()) {
        (twin.options.heights, twin.options.ignore_bushes) = (HeightRule::Columns, false);
        let sight = twin.sight();
        let eye = Eye::new(cell_at(sight.size(), from), height).unwrap();
        let is_bare = |cell| twin.blocker(cell) == 0;
        // A steep ray can also hit the ground of its own two cells, which the line test leaves out.
        for target in sight.size().cells().filter(|&cell| is_bare(cell) && is_bare(eye.cell)) {
            let hit = sight.cast(sight.point_of(eye).unwrap(), sight.point_of(target).unwrap()).unwrap();
            if hit.is_none_or(|hit| ![eye.cell, target].contains(&hit.cell)) {
                prop_assert_eq!(hit.is_none(), sight.sees(eye, target).unwrap(), "{}", target);
            }
        }
    }
}
