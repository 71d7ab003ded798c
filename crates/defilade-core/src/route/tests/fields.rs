//! Distance, flow and flee fields against Dijkstra's search.

use super::*;

/// Each cell has its cost, and its next step makes up the difference and leads to an end.
fn check(twin: &Twin, field: &Field, expected: &Layer<f64>, is_backwards: bool, fear: f32) {
    // A link is rounded to a tick, and fear multiplies that.
    let is_near = |a: f64, b: f64| is_near(a, b) || (a - b).abs() <= 1e-3 * f64::from(fear);
    let size = expected.size();
    let layer = field.to_layer();
    assert!(field.cells().eq(size.cells().filter(|&cell| expected[cell].is_finite())));
    assert!(field.cells().eq(field.to_grid().cells()));
    for cell in size.cells() {
        assert!(
            is_near(layer[cell].into(), expected[cell]),
            "{cell}: {} for {}",
            layer[cell],
            expected[cell]
        );
        if let Some(next) = field.next(cell) {
            let edge = if is_backwards { twin.edge(cell, next) } else { twin.edge(next, cell) };
            assert!(is_near(expected[next] + edge.unwrap(), expected[cell]), "{cell}");
        }
    }
    for cell in field.cells().step_by(17) {
        assert_eq!(
            std::iter::successors(Some(cell), |&cell| field.next(cell)).nth(size.cell_count()),
            None
        );
    }
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn a_flood_over_links_traces_shortest_routes(twin in cases_up_to(70, 50), picks in prop::collection::vec(any::<Index>(), 2..6)) {
        let twin = Twin::new(Terrain::from_walkable(twin.free), twin.options.with_unit(Unit::default()), None);
        let map = RouteMap::new(&twin.terrain, &twin.options).unwrap();
        let [source, ref goals @ ..] = pick(&twin.free, &picks)[..] else { return Ok(()) };
        let costs = twin.costs_from(source);
        let mut flood = route::Flood::default();
        flood.reach_over_links(&map, source, goals);
        for &goal in goals {
            let mut cells = Vec::new();
            flood.trace_over_links(&map, goal, &mut cells);
            prop_assert_eq!(cells.last().copied(), costs[goal].is_finite().then_some(source));
            let cost: f64 = cells.windows(2).map(|step| twin.edge(step[1], step[0]).unwrap()).sum();
            prop_assert!(cells.is_empty() || is_near(cost, costs[goal]), "{} for {}", cost, costs[goal]);
        }
    }

    #[test]
    fn fields_equal_dijkstra(
        twin in cases_up_to(70, 50), picks in prop::collection::vec(any::<Index>(), 1..5),
        limit in prop::sample::select(vec![0.0, 4.03, 17.07]), fear in prop::sample::select(vec![1.0, 1.2, 3.0, 50.0]),
    ) {
        let map = RouteMap::new(&twin.terrain, &twin.options).unwrap();
        let sources = pick(&twin.free, &picks);
        let mut finder = PathFinder::new();
        let mut field = Field::new();
        let seeds = Vec::from_iter(sources.iter().map(|&cell| (cell, 0.0)));
        for max_cost in [f32::INFINITY, limit].into_iter().filter(|_| !sources.is_empty()) {
            let options = FieldOptions { costs: twin.costs(), max_cost, fear };
            let within = |costs: Layer<f64>| costs.map(|cost| if cost <= max_cost.into() { cost } else { f64::INFINITY });
            finder.flow_to(&map, &sources, &options, &mut field).unwrap();
            check(&twin, &field, &within(twin.spread(&seeds, true, |_| true)), true, 1.0);
            prop_assert!(field.cells().all(|cell| field.next(cell).is_some() || sources.contains(&cell)));

            let threat = within(twin.spread(&seeds, false, |_| true));
            finder.distances_from(&map, &sources, &options, &mut field).unwrap();
            check(&twin, &field, &threat, false, 1.0);

            let threat = within(Twin { layer: None, ..twin.clone() }.spread(&seeds, false, |_| true));
            let reached = threat.size().cells().filter(|&cell| threat[cell].is_finite());
            let refuges = Vec::from_iter(reached.map(|cell| (cell, 1e7 - f64::from(fear) * threat[cell])));
            let flight = twin.spread(&refuges, true, |cell| threat[cell].is_finite()).map(|cost| cost - 1e7);
            finder.flee_from(&map, &sources, &options, &mut field).unwrap();
            check(&twin, &field, &flight, true, fear);
        }
    }
}

#[test]
fn a_unit_flees_past_a_threat_only_if_it_fears_enough() {
    let map = map_of(&level(".............................."));
    let mut field = Field::new();
    let mut step = |fear| {
        let options = FieldOptions { fear, ..FieldOptions::default() };
        PathFinder::new().flee_from(&map, &[cell(8, 0)], &options, &mut field).unwrap();
        field.next(cell(6, 0))
    };
    assert_eq!([step(1.2), step(2.0)], [Some(cell(5, 0)), Some(cell(7, 0))]);
}

#[test]
fn a_budget_includes_the_cells_that_cost_just_that() {
    let mut terrain = level("......");
    terrain.set_cell_size(0.1).unwrap();
    let mut field = Field::new();
    let options = FieldOptions { max_cost: 0.3, ..FieldOptions::default() };
    PathFinder::new()
        .distances_from(&map_of(&terrain), &[cell(0, 0)], &options, &mut field)
        .unwrap();
    assert_eq!(field.cells().count(), 4);
    let mut linked = map_of(&level(".#."));
    linked.set_links(&[Link::one_way(cell(0, 0), cell(2, 0), 1.5)]).unwrap();
    let limited = PathOptions { max_cost: 1.5, ..PathOptions::default() };
    assert_eq!(route(&linked, cell(0, 0), &[cell(2, 0)], &limited).0, Outcome::Found);
    assert!(PathFinder::new().flow_to(&map_of(&terrain), &[], &options, &mut field).is_err());
    assert_eq!(field.cells().count(), 0);
}
