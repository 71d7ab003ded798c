//! What a game does with a file once it is loaded. Large levels are only read.

use crate::Verdict;
use defilade::{
    Analysis, Answer, BitGrid, Cell, CoverOptions, Exposure, Filter, Hider, Hunt, Link, Method,
    Partition, Path, PathFinder, PathOptions, Pose, Querier, RegionRouter, Review, ReviewOptions,
    Roadmap, RoadmapInputs, RouteIndex, RouteMap, RouteOptions, Sight, Situation, Size, Space,
    Terrain, Traffic, View,
    bf1942::{PathSet, SearchMap, SmallOnes},
};
use defilade_formats::{
    BakedFile, Format, Level, QueryFile, ReadOptions,
    bf1942::{Content, Script, Vehicle, small_ones_text},
    parse_level,
};
use std::{hint::black_box, sync::LazyLock};

const MOST_CELLS: usize = 1 << 13;
const MOST_METRES: usize = 512;

fn spread(cells: &BitGrid) -> Vec<Cell> {
    cells.cells().step_by(cells.count() / 5 + 1).collect()
}

fn pairs(cells: &[Cell]) -> impl Iterator<Item = (Cell, Cell)> {
    cells.iter().flat_map(|&a| cells.iter().map(move |&b| (a, b)))
}

pub(crate) fn level(level: &Level) {
    if level.terrain.size().cell_count() > MOST_CELLS {
        return;
    }
    let mut bytes = Vec::new();
    BakedFile::of(level).write(&mut bytes).expect("what was read can be baked");
    parse_level(&bytes, Format::Baked, &ReadOptions::default()).expect("what was baked opens");
    let frame = level.frame_or_metres();
    let corner = Cell::new(0, 0);
    black_box((frame.position(corner), frame.point(corner, 1.0), level.reasons()));
    let _ = terrain(&level.terrain);
    level.indexes.iter().for_each(|stored| drop(index(stored)));
    level.analysis.iter().for_each(|stored| drop(analysis(level, stored)));
}

fn terrain(terrain: &Terrain) -> Verdict {
    let nimble = Filter::default().with_crouch(true).with_opens_doors(true);
    let map = RouteMap::new(terrain, &RouteOptions::default().with_filter(nimble))?;
    let cells = spread(map.free_cells());
    let mut path = Path::new();
    let (&first, &last) = cells.first().zip(cells.last()).ok_or("nothing is walkable")?;
    let _ = PathFinder::new().find(&map, first, last, &mut path)?;
    map.list_passages(&path, terrain, &mut Vec::new());
    Ok(Sight::new(terrain, &Default::default())?.view(
        last,
        &Default::default(),
        &mut View::new(),
    )?)
}

fn index(index: &RouteIndex) -> Verdict {
    let terrain = Terrain::from_walkable(index.free_cells().clone());
    let link = |([from, to], ticks): ([Cell; 2], u64)| {
        Link::one_way(from, to, (ticks as f32 + 0.5) / 5741.0)
    };
    let links = index.to_parts().links.into_iter().map(link).collect();
    let mut map = RouteMap::new(&terrain, &RouteOptions::default().with_links(links))?;
    map.set_index(index.clone())?;
    let cells = spread(map.free_cells());
    let mut options = PathOptions::default();
    let mut finder = PathFinder::new();
    let mut path = Path::new();
    options.method = Method::Index;
    for (start, goal) in pairs(&cells) {
        let _ = finder.find_with(&map, start, &[goal], &options, &mut path);
        let _ = black_box((finder.distance(&map, start, goal), map.first_break(&path, 0)));
    }
    Ok(map.distance_table(&cells, &cells).map(drop)?)
}

fn analysis(level: &Level, analysis: &Analysis) -> Verdict {
    let partition = analysis.partition();
    let traffic = analysis.traffic();
    let watch = analysis.watch();
    for id in partition.regions().iter().map(|region| region.id()) {
        black_box((partition.outline(id), partition.neighbours(id).count()));
    }
    for id in partition.chokes().iter().map(|choke| choke.id()) {
        black_box((traffic.through(id), watch.posts(id).count(), watch.ambushes(id).count()));
    }
    let cells = spread(analysis.clearance().free_cells());
    let mut router = RegionRouter::new(partition);
    for (from, to) in pairs(&cells) {
        let _ = router.chokes_between(from, to);
        black_box((traffic.at(to), analysis.exposure().standard_error(to)));
    }
    let sight = Sight::new(&level.terrain, &analysis.options().sight)?;
    let _ = Review::new(&level.terrain, &sight, partition, traffic).findings(&Default::default());
    let map = RouteMap::new(&level.terrain, &Default::default())?;
    let mut inputs = RoadmapInputs::default();
    inputs.partition = Some(partition);
    Ok(Roadmap::new(&map, &inputs, &Default::default()).map(drop)?)
}

pub(crate) fn review(level: &Level, options: &ReviewOptions) -> Verdict {
    let terrain = &level.terrain;
    if *options != ReviewOptions::default() && terrain.size().cell_count() <= MOST_CELLS {
        let clearance = terrain.clearance(Space::Move)?;
        let sight = Sight::new(terrain, &Default::default())?;
        let partition = Partition::new(&clearance, &Default::default())?;
        let traffic = Traffic::new(&clearance, &partition, &Default::default())?;
        Review::new(terrain, &sight, &partition, &traffic).findings(options)?;
    }
    Ok(())
}

static YARD: LazyLock<Terrain> = LazyLock::new(|| {
    let text = b"*....#......\n..=..#..\"\"..\n............\n.~~..#...=..\n.....#.....*\n";
    parse_level(text, Format::Text, &ReadOptions::default()).expect("it is a level").terrain
});

pub(crate) fn hunt(mut hunt: Hunt) -> Verdict {
    let map = RouteMap::new(&YARD, &Default::default())?;
    let sight = Sight::new(&YARD, &Default::default())?;
    for target in [None, None, Some(Cell::new(3, 2)), None] {
        hunt.tick(&map, &sight, 0.5, &[Pose::new(Cell::new(1, 2), 0.0)], target)?;
    }
    Ok(hunt.hear(&map, Cell::new(9, 2), 3.0, 0.5)?)
}

pub(crate) fn hider(mut hider: Hider) -> Verdict {
    let map = RouteMap::new(&YARD, &Default::default())?;
    let sight = Sight::new(&YARD, &Default::default())?;
    let exposure = Exposure::new(&sight, &Default::default())?;
    for threats in [&[][..], &[Cell::new(9, 2).into()], &[]] {
        hider.tick(&map, &sight, &exposure, 0.5, Cell::new(1, 2), threats)?;
    }
    Ok(())
}

pub(crate) fn query(file: &QueryFile) -> Verdict {
    let terrain = &*YARD;
    let map = RouteMap::new(terrain, &Default::default())?;
    let sight = Sight::new(terrain, &Default::default())?;
    let clearance = terrain.clearance(Space::Move)?;
    let partition = Partition::new(&clearance, &Default::default())?;
    let spots = sight.cover_spots(&CoverOptions::default())?;
    let cells = spread(map.free_cells());
    let layer = clearance.to_layer();
    let points = Vec::from_iter(file.query.point_names().zip(cells.chunks(1).cycle()));
    let names = file.layers.keys().map(String::as_str).chain(["exposure"]);
    let layers = Vec::from_iter(names.map(|name| (name, &layer)));
    let mut situation = Situation::new(terrain, &map, &sight, &points);
    (situation.clearance, situation.partition) = (Some(&clearance), Some(&partition));
    (situation.cover_spots, situation.layers) = (Some(&spots[..]), &layers);
    Ok(Querier::new().run(&file.query, &situation, &mut Answer::new())?)
}

fn open_map(world_size: usize, level: u32) -> defilade::Result<SearchMap> {
    let side = world_size >> level;
    SearchMap::new(BitGrid::from_fn(Size::new(side, side)?, |cell| cell.x % 50 != 20), level)
}

/// Each kind is tried in a set whose other files are sound.
pub(crate) fn game_file(content: &Content) -> Verdict {
    match content {
        _ if content.world_size() > MOST_METRES => Ok(()),
        Content::SearchMap(map) => route_over(&sound_set(map)?),
        Content::SmallOnes(graph) => small_ones(graph),
        Content::Info(info) => {
            let base = open_map(info.world_size(), info.level().saturating_sub(1))?;
            let set = sound_set(&base)?;
            route_over(&PathSet::new(set.maps().to_vec(), info.clone(), set.small_ones().clone())?)
        }
    }
}

pub(crate) fn small_ones(small_ones: &SmallOnes) -> Verdict {
    if small_ones.world_size() > MOST_METRES {
        return Ok(());
    }
    black_box(small_ones_text(small_ones));
    let set = sound_set(&open_map(small_ones.world_size(), 0)?)?;
    route_over(&PathSet::new(set.maps().to_vec(), set.info().clone(), small_ones.clone())?)
}

fn sound_set(base: &SearchMap) -> defilade::Result<PathSet> {
    Ok(PathSet::generate(base, base.level()..=base.level(), base.level())?.0)
}

fn route_over(set: &PathSet) -> Verdict {
    set.small_ones().check(set.base_map(), Some(set.info()))?;
    let far = set.base_map().world_size() as f64 - 3.0;
    for (start, goal) in
        [([2.0, 2.0], [far, far]), ([far, 2.0], [30.0, far]), ([2.0, 2.0], [2.0, far])]
    {
        let _ = set.route(start, goal);
    }
    Ok(())
}

pub(crate) fn script(mut script: Script, bytes: &[u8]) -> Verdict {
    // The game cannot read UTF-16, so such a script is saved in its code page.
    let mut text = bytes;
    while let Some(rest) = text.strip_prefix("\u{feff}".as_bytes()) {
        text = rest;
    }
    let is_utf_16 = matches!(text, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
    assert!(is_utf_16 || script.to_bytes() == bytes, "a script is written back byte for byte");
    for vehicle in script.vehicles().to_vec().iter().take(2) {
        let _ = vehicle.generate(&open_map(256, 0)?).map(|(set, _)| vehicle.files(&set));
    }
    for vehicle in Vehicle::all_standard().take(2) {
        let _ = script.add_vehicle(&vehicle);
        let _ = script.set_spawn_points(&vehicle.map.name, &[[1.5, 2.0]]);
    }
    Ok(Script::parse(&script.to_bytes()).map(drop)?)
}
