use super::*;
use crate::{testing::*, *};
use proptest::prelude::*;

struct Watched {
    sight: Sight,
    partition: Partition,
    exposure: Exposure,
    watch: Watch,
}

fn watched(terrain: &Terrain, rules: &SightOptions, options: &WatchOptions) -> Watched {
    let sight = Sight::new(terrain, rules).unwrap();
    let clearance = terrain.clearance(Space::Move).unwrap();
    let partition = Partition::new(&clearance, &PartitionOptions::default()).unwrap();
    let exposure = Exposure::new(&sight, &ExposureOptions::default()).unwrap();
    let watch = Watch::new(&sight, &partition, &exposure, options).unwrap();
    Watched { sight, partition, exposure, watch }
}

/// Two rooms with a doorway at 15,4 and 15,5, and these tiles.
fn rooms(tiles: &[(Cell, Tile)]) -> Watched {
    let mut terrain = Terrain::from_walkable(grid(31, 10, |x, y| x != 15 || (4..6).contains(&y)));
    tiles.iter().for_each(|&(cell, tile)| terrain.set_tile(cell, tile).unwrap());
    watched(&terrain, &SightOptions::default(), &WatchOptions::default())
}

#[test]
fn the_best_post_is_behind_the_low_wall_and_the_ambush_beside_the_door() {
    let Watched { partition, watch, .. } = rooms(&[(cell(5, 4), Tile::LOW_WALL)]);
    let door = partition.chokes()[0].id();
    let best = watch.posts(door).next().unwrap();
    assert_eq!(
        (best.cell, best.share, best.range, best.cover),
        (cell(4, 4), 1.0, 11.0, Cover::Low)
    );
    assert_eq!(watch.posts(door).filter(|post| post.cell.x > 15).count(), 2);
    let ambushes = Vec::from_iter(watch.ambushes(door).map(|ambush| (ambush.cell, ambush.cover)));
    assert_eq!(
        ambushes,
        [(14, 2), (16, 2), (14, 7), (16, 7)].map(|(x, y)| (cell(x, y), Cover::Full))
    );
}

#[test]
fn a_doorway_full_of_bushes_cannot_be_watched() {
    let bushes = (13..18).flat_map(|x| (2..8).map(move |y| cell(x, y))).filter(|cell| cell.x != 15);
    let Watched { partition, watch, .. } =
        rooms(&Vec::from_iter(bushes.map(|cell| (cell, Tile::BUSH))));
    assert_eq!(watch.posts(partition.chokes()[0].id()).len(), 0);
}

#[test]
fn a_bad_option_or_another_level_is_an_error() {
    let Watched { sight, partition, exposure, .. } = rooms(&[]);
    let good = WatchOptions::default;
    for options in [
        WatchOptions { range: -1.0, ..good() },
        WatchOptions { best_range: 0.0, ..good() },
        WatchOptions { ambush_range: f32::NAN, ..good() },
        WatchOptions { per_side: 17, ..good() },
        WatchOptions { eye_height: 0.0, ..good() },
    ] {
        assert!(Watch::new(&sight, &partition, &exposure, &options).is_err(), "{options:?}");
    }
    let other = Sight::new(&level(".."), &SightOptions::default()).unwrap();
    assert!(Watch::new(&other, &partition, &exposure, &good()).is_err());
}

/// Takes from a sorted list each entry that is far enough from those taken on its side.
fn pick<T: Copy>(
    sorted: Vec<T>,
    cell: impl Fn(T) -> Cell,
    choke: &Choke,
    options: &WatchOptions,
) -> Vec<T> {
    let [a, b] = choke.ends();
    let side = |p: Cell| (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x) > 0;
    sorted.into_iter().fold(Vec::new(), |mut taken, next| {
        let rivals = Vec::from_iter(
            taken.iter().map(|&other| cell(other)).filter(|&other| side(other) == side(cell(next))),
        );
        if rivals.len() < options.per_side
            && rivals.iter().all(|other| other.distance(cell(next)) >= options.spacing)
        {
            taken.push(next);
        }
        taken
    })
}

fn slow_posts(
    Watched { sight, exposure, .. }: &Watched,
    choke: &Choke,
    options: &WatchOptions,
) -> Vec<WatchPost> {
    let [watcher, crossing] = options.eyes().unwrap();
    let posts =
        sight.walkable().cells().filter(|cell| !choke.frontier().contains(cell)).map(|cell| {
            let sees =
                |to: &&Cell| sight.sees(watcher.moved_to(cell), crossing.moved_to(**to)).unwrap();
            let share =
                choke.frontier().iter().filter(sees).count() as f32 / choke.frontier().len() as f32;
            let cover = sight
                .cover(cell, &CoverOptions::default())
                .unwrap()
                .towards(Direction::between(cell, choke.cell()));
            let threats = Vec::from_iter(choke.frontier().iter().map(|&at| crossing.moved_to(at)));
            let places = sight.walkable().cells().filter(|at| at.distance_squared(cell) <= 1);
            let hidden = places.map(|at| sight.cover_against(at, &threats).unwrap());
            let cover = if cover == Cover::None { cover } else { cover.min(hidden.max().unwrap()) };
            WatchPost { cell, share, range: cell.distance(choke.cell()), cover, score: 0.0 }
        });
    let ranges = options.best_range / 4.0..=options.range;
    let mut posts =
        Vec::from_iter(posts.filter(|post| post.share > 0.0 && ranges.contains(&post.range)));
    let most = posts.iter().map(|post| exposure.counts()[post.cell]).max().unwrap_or(1) as f32;
    for post in &mut posts {
        let range = (post.range / options.best_range).min(options.best_range / post.range);
        let concealment = 1.0 - exposure.counts()[post.cell] as f32 / most;
        post.score =
            post.share * (1.0 + range + f32::from(post.cover != Cover::None) + concealment) / 4.0;
    }
    posts.sort_by(|a, b| b.score.total_cmp(&a.score));
    pick(posts, |post| post.cell, choke, options)
}

fn slow_ambushes(sight: &Sight, choke: &Choke, options: &WatchOptions) -> Vec<(u64, Cell, Cover)> {
    let walks =
        Vec::from_iter(choke.frontier().iter().map(|&cell| distances(sight.walkable(), cell)));
    let threats = Vec::from_iter(
        choke.frontier().iter().map(|&cell| Eye::new(cell, options.target_height).unwrap()),
    );
    let hidden = sight.walkable().cells().filter_map(|cell| {
        let walk = walks.iter().filter_map(|walks| walks[cell]).min()?;
        let cover = sight.cover_against(cell, &threats).unwrap();
        (walk as f64 <= 1e12 * f64::from(options.ambush_range) && cover != Cover::None)
            .then_some((walk, cell, cover))
    });
    let mut hidden = Vec::from_iter(hidden);
    hidden.sort();
    pick(hidden, |(_, cell, _)| cell, choke, options)
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn posts_and_ambushes_are_the_best_of_all_cells(
        free in random_level(44, 30),
        (kind, per_side, spacing) in (0..4, 0..4_usize, 0..6),
        ranges in [0..30, 1..20, 0..14],
        heights in [prop::sample::select(vec![1.7, 0.9]), prop::sample::select(vec![1.7, 1.7, 0.9])],
    ) {
        let mut terrain = Terrain::from_walkable(free.clone());
        for cell in free.size().cells().filter(|_| kind > 0) {
            let tiles = if free.get(cell) { [Tile::BUSH, Tile::GROUND] } else { [Tile::LOW_WALL, Tile::BUILDING] };
            let ground_height = if kind > 1 { (cell.x / 9 % 2) as f32 * 1.5 } else { 0.0 };
            terrain.set_tile(cell, Tile { ground_height, ..tiles[usize::from((cell.x * cell.y) % 7 != 1)] }).unwrap();
        }
        let heights_rule = if kind == 3 { HeightRule::Cliffs { height: 1.0 } } else { HeightRule::Columns };
        let [range, best_range, ambush_range] = ranges.map(|cells| cells as f32);
        let [eye_height, target_height] = heights;
        let options = WatchOptions { range, best_range, ambush_range, per_side, spacing: spacing as f32, eye_height, target_height, ..Default::default() };
        let all = watched(&terrain, &SightOptions { heights: heights_rule, ..Default::default() }, &options);
        for choke in all.partition.chokes() {
            prop_assert_eq!(Vec::from_iter(all.watch.posts(choke.id())), slow_posts(&all, choke, &options));
            let found = all.watch.ambushes(choke.id());
            let expected = slow_ambushes(&all.sight, choke, &options);
            prop_assert_eq!(found.len(), expected.len());
            for (ambush, (walk, cell, cover)) in found.zip(expected) {
                prop_assert_eq!((ambush.cell, ambush.cover), (cell, cover));
                prop_assert!((ambush.distance - walk as f32 / 1e12).abs() < 1e-4);
            }
        }
    }
}
