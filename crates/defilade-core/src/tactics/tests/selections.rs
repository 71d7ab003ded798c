//! Guards, walls and base sites.

use super::*;

/// The size of the smallest wall of at most `most` cells, by trying each cell of some way in turn.
fn slow_wall(
    free: &mut BitGrid,
    [from, to]: [Cell; 2],
    may_build: &dyn Fn(Cell) -> bool,
    most: usize,
) -> Option<usize> {
    let lengths = distances(free, from);
    let Some(_) = lengths[to] else { return Some(0) };
    // A diagonal step also needs the cells beside it, so the way takes in one of those.
    let mut way = Vec::new();
    let mut at = to;
    while at != from {
        let before = ring(at)
            .filter(|&next| move_length(free, at, next).is_some())
            .min_by_key(|&next| lengths[next])
            .unwrap();
        way.extend([before, cell(before.x, at.y)]);
        at = before;
    }
    let mut sizes = Vec::new();
    for at in way.into_iter().filter(|&at| most > 0 && may_build(at)) {
        free.set(at, false);
        sizes.extend(slow_wall(free, [from, to], may_build, most - 1));
        free.set(at, true);
    }
    sizes.into_iter().min().map(|size| size + 1)
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn a_wall_separates_and_no_smaller_one_does(noise in prop::collection::vec(0..5, 50), margin in 0.5..3.0_f32) {
        let ends = [cell(0, 2), cell(9, 3)];
        let mut free = grid(10, 5, |x, y| noise[(10 * y + x) as usize] > 0 || ends.contains(&cell(x, y)));
        let level = Level::new(Terrain::from_walkable(free.clone()));
        let away_from = |name: &str| Test::new(name, Measure::Distance(name.to_owned())).at_least(margin);
        let query = Query { tests: vec![away_from("self"), away_from("threats")], ..Query::wall_off(margin) };
        let wall = level.cells(&query, &[("self", &ends[..1]), ("threats", &ends[1..])]);
        let may_build = |at: Cell| ends.iter().all(|end| end.distance(at) >= margin);
        if let Some(fewer) = wall.len().checked_sub(1) {
            prop_assert_eq!(slow_wall(&mut free, ends, &may_build, fewer.min(3)), None);
        }
        prop_assert!(wall.iter().all(|&at| may_build(at)));
        wall.iter().for_each(|&at| free.set(at, false));
        prop_assert_eq!(distances(&free, ends[0])[ends[1]], None);
    }

    #[test]
    fn each_guard_adds_the_most_that_one_can(free in random_level(18, 14)) {
        let Some(start) = free.cells().last() else { return Ok(()) };
        let mut terrain = Terrain::from_walkable(free.clone());
        terrain.add_start_point(start).unwrap();
        let level = Level::new(terrain);
        let walks = distances(&free, start);
        let posts = Vec::from_iter(free.cells().filter(|&post| walks[post].is_some()));
        let mut unseen = posts.clone();
        let sees = |post: Cell, at: Cell| post.distance(at) <= 6.5 && level.sight.sees(post, at).unwrap();
        let answer = level.ask(&Query::guards(4, 6.5), &[]).unwrap();
        for position in answer.positions() {
            let gain = |post| unseen.iter().filter(|&&at| sees(post, at)).count();
            let best = posts.iter().copied().min_by_key(|&post| std::cmp::Reverse(gain(post))).unwrap();
            prop_assert_eq!((position.cell, position.score), (best, gain(best) as f32 / posts.len() as f32));
            unseen.retain(|&at| !sees(best, at));
        }
        prop_assert!(answer.positions().len() == 4 || unseen.is_empty());
    }
}

#[test]
fn a_wall_takes_the_narrowest_place_or_says_that_there_is_none() {
    let level = Level::new(Terrain::from_walkable(grid(30, 9, |x, y| {
        (x != 10 || y > 4) && (x != 18 || y < 2)
    })));
    let ask = |margin| {
        level.ask(&Query::wall_off(margin), &[("self", &[cell(3, 4)]), ("threats", &[cell(26, 4)])])
    };
    assert_eq!(
        Vec::from_iter(ask(3.0).unwrap().positions().map(|position| position.cell)),
        [cell(16, 0), cell(17, 1)]
    );
    assert_eq!(ask(13.0).unwrap().positions().len(), 2);

    let open = Level::new(Terrain::from_walkable(grid(30, 9, |_, _| true)));
    let points = [("self", &[cell(3, 4)][..]), ("threats", &[cell(26, 4)])];
    let error = open.ask(&Query::wall_off(13.0), &points).unwrap_err();
    assert!(error.to_string().contains("smaller margin"));
}

#[test]
fn each_cluster_of_resources_gets_a_site_on_its_own_side_of_a_wall() {
    let resources = [cell(9, 13), cell(9, 15), cell(9, 17), cell(50, 3), cell(52, 3)];
    let free = grid(60, 31, |x, y| (x != 7 || y == 0) && !resources.contains(&cell(x, y)));
    let level = Level::new(Terrain::from_walkable(free));
    let sites = level.cells(&Query::base_sites(5, 3.0).unwrap(), &[("resources", &resources)]);
    assert_eq!(sites, [cell(14, 15), cell(51, 8)]);
}

#[test]
fn large_sites_cover_no_resource_and_no_other_site() {
    let level = Level::new(Terrain::new(Size::new(64, 64).unwrap()));
    let resources = [cell(30, 20), cell(40, 20), cell(30, 30)];
    let sites = level.cells(&Query::base_sites(15, 0.0).unwrap(), &[("resources", &resources)]);
    let gap = |a: &Cell, b: &Cell| (a.x - b.x).abs().max((a.y - b.y).abs());
    assert_eq!(sites.len(), 3);
    for site in &sites {
        assert!(resources.iter().all(|point| gap(site, point) > 7));
        assert!(sites.iter().all(|other| other == site || gap(site, other) >= 15));
    }
}

#[test]
fn guards_keep_off_an_island_unless_it_is_watched_or_nothing_tells_that_it_is_one() {
    let mut terrain = Terrain::from_walkable(grid(9, 1, |x, _| x != 2));
    let all = Query::guards(2, 99.0);
    assert_eq!(Level::new(terrain.clone()).cells(&all, &[]), [cell(3, 0), cell(0, 0)]);
    terrain.add_start_point(cell(1, 0)).unwrap();
    let level = Level::new(terrain);
    assert_eq!(level.cells(&all, &[]), [cell(0, 0)]);
    let selection = Selection::Guards { range: 99.0, watched: Candidates::Points("gold".into()) };
    assert_eq!(level.cells(&Query { selection, ..all }, &[("gold", &[cell(8, 0)])]), [cell(3, 0)]);
}

#[test]
fn guards_on_given_posts_watch_the_whole_level() {
    let query = Query { candidates: Candidates::Points("towers".into()), ..Query::guards(1, 99.0) };
    let answer =
        Level::drawn("..#......").ask(&query, &[("towers", &[cell(0, 0), cell(8, 0)])]).unwrap();
    assert_eq!(
        Vec::from_iter(answer.positions().map(|position| (position.cell, position.score))),
        [(cell(8, 0), 0.75)]
    );
}

#[test]
fn a_door_within_the_margin_is_still_the_wall() {
    for (height, wall_row, own_row) in [(7, 3, 0), (29, 10, 8), (29, 26, 8), (29, 9, 8)] {
        for is_turned in [false, true] {
            let at = |x, y| if is_turned { cell(y, x) } else { cell(x, y) };
            let size = at(7, height);
            let free = grid(size.x as usize, size.y as usize, |x, y| {
                let Cell { x, y } = at(x, y);
                y != wall_row || (2..5).contains(&x)
            });
            let points = [("self", &[at(3, own_row)][..]), ("threats", &[at(3, height - 1)])];
            let level = Level::new(Terrain::from_walkable(free));
            let wall = level.cells(&Query::wall_off(5.0), &points);
            assert_eq!(wall, [2, 3, 4].map(|x| at(x, wall_row)), "{height} {wall_row}");
        }
    }
}
