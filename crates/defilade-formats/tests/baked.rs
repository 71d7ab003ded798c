//! The baked file: what goes in comes out, and nothing damaged gets through.

use defilade_core::*;
use defilade_formats::{BakedFile, Format, Level, ReadOptions, parse_level};

const LEVEL: &str = r#"
    .....#.....#.....
    .*...#..=..#...".
    .................
    .....#..~..#...*.
    .....#.....#.....
"#;

fn terrain() -> Terrain {
    let mut terrain =
        parse_level(LEVEL.as_bytes(), Format::Text, &ReadOptions::default()).unwrap().terrain;
    terrain.set_cell_size(1.5).unwrap();
    let mut hill = Tile::GROUND;
    (hill.ground_height, hill.cost) = (2.5, 3.0);
    terrain.set_tile(Cell::new(0, 0), hill).unwrap();
    terrain
}

fn bake(terrain: &Terrain, analysis: Option<&Analysis>) -> Vec<u8> {
    let mut bytes = Vec::new();
    BakedFile::new(terrain).analysis(analysis).write(&mut bytes).unwrap();
    bytes
}

fn load(bytes: &[u8]) -> Result<Level, String> {
    parse_level(bytes, Format::Baked, &ReadOptions::default()).map_err(|error| error.to_string())
}

fn analysed() -> Vec<u8> {
    bake(&terrain(), Some(&Analysis::new(&terrain(), &AnalysisOptions::default()).unwrap()))
}

/// Where each section's header starts, and its payload's length.
fn sections(bytes: &[u8]) -> Vec<(usize, usize)> {
    let section =
        |at: usize| Some((at, u64::from_le_bytes(*bytes.get(at + 4..)?.first_chunk()?) as usize));
    std::iter::successors(section(12), |&(at, len)| section(at + 16 + len)).collect()
}

#[test]
fn terrain_and_analysis_come_back_whole() {
    let mut unusual = AnalysisOptions::default();
    unusual.space = Space::SIGHT_CROUCHING;
    unusual.partition = PartitionOptions::indoor();
    unusual.partition.method = PartitionMethod::Plain;
    (unusual.partition.merge_ratio, unusual.partition.choke_spacing) = (0.9, 12.0);
    (unusual.traffic.sources, unusual.traffic.destinations, unusual.traffic.seed) =
        (3, 2, u64::MAX);
    unusual.traffic.points = vec![Cell::new(1, 1), Cell::new(15, 3)];
    (unusual.shape.space, unusual.shape.long, unusual.shape.narrow) = (Space::Move, 9.0, 4.0);
    let AnalysisOptions { sight, exposure, watch, .. } = &mut unusual;
    (sight.corners, sight.ignore_bushes) = (CornerRule::Loose, true);
    sight.heights = HeightRule::Cliffs { height: 2.0 };
    (exposure.mode, exposure.seed) = (ExposureMode::Sampled { watchers: 9 }, 5);
    (exposure.range, exposure.eye_height, exposure.target_height) = (11.0, 3.0, 0.5);
    (watch.range, watch.best_range, watch.ambush_range, watch.spacing) = (20.0, 6.0, 7.0, 1.0);
    (watch.per_side, watch.eye_height, watch.target_height) = (3, 2.0, 1.0);

    let plain = Terrain::from_walkable(terrain().free_cells(Space::Move).unwrap());
    for terrain in [terrain(), plain] {
        let analyses = [&AnalysisOptions::default(), &unusual]
            .map(|options| Analysis::new(&terrain, options).unwrap());
        assert!(analyses[1].partition().chokes()[0].region_pairs().count() > 1);
        assert_eq!(analyses[1].exposure().sample_size(), Some(9));
        assert!(analyses[1].watch().posts(analyses[1].partition().chokes()[0].id()).len() > 0);
        for analysis in analyses.into_iter().map(Some).chain([None]) {
            let level = load(&bake(&terrain, analysis.as_ref())).unwrap();
            assert!(level.terrain == terrain && level.analysis == analysis);
        }
    }
}

#[test]
fn the_frame_and_the_reasons_come_back_and_forged_ones_are_refused_or_safe_to_use() {
    let terrain = terrain();
    let reasons = Layer::from_fn(terrain.size(), |cell| match terrain.is_free(Space::Move, cell) {
        true => BlockedBy::Nothing,
        false => BlockedBy::ALL[1 + (cell.x + cell.y) as usize % 7],
    });
    for up in [None, Some(Up::Y), Some(Up::Z)] {
        let frame = Frame::from_parts([-0.1, 7e9], [0.3, -0.3], up, 0.01).unwrap();
        let mut bytes = Vec::new();
        BakedFile::new(&terrain).frame(&frame).blocked_by(&reasons).write(&mut bytes).unwrap();
        let level = load(&bytes).unwrap();
        assert!(level.frame == Some(frame) && level.blocked_by.as_ref() == Some(&reasons));
        let refused = try_forgeries(&bytes, |level| {
            assert_eq!(level.reasons().size(), level.terrain.size());
            assert!(level.frame_or_metres().step().iter().all(|step| step.is_normal()));
        });
        assert!(refused > 100, "{refused}");
    }
    let other = Layer::filled(Size::new(2, 2).unwrap(), BlockedBy::Nothing);
    assert!(BakedFile::new(&terrain).blocked_by(&other).write(Vec::new()).is_err());
}

#[test]
fn each_format_version_has_a_stored_file_that_opens() {
    for version in 1..=u32::from_le_bytes(*analysed()[8..].first_chunk().unwrap()) {
        let bytes = std::fs::read(format!(
            "{}/tests/data/version-{version}.dfl",
            env!("CARGO_MANIFEST_DIR")
        ))
        .unwrap();
        assert_eq!(bytes[8..12], version.to_le_bytes());
        assert!(load(&bytes).unwrap().analysis.is_some());
    }
}

/// Never make this file again: it stands for those that users have.
#[test]
fn a_file_of_version_1_opens() {
    let level = load(include_bytes!("data/version-1.dfl")).unwrap();
    assert_eq!(level.frame.unwrap().origin(), [-3.0, 4.5]);
    assert_eq!(level.blocked_by.unwrap()[Cell::new(5, 0)], BlockedBy::Object);
    let mut map = RouteMap::new(&level.terrain, &RouteOptions::default()).unwrap();
    assert_eq!(level.indexes[0].free_cells(), map.free_cells());
    assert_eq!(map.set_index(level.indexes[0].clone()), Ok(()));
    let terrain = level.terrain;
    let analysis = level.analysis.unwrap();
    assert_eq!((terrain.size(), terrain.cell_size()), (Size::new(17, 5).unwrap(), 1.5));
    assert_eq!(terrain.tile(Cell::new(8, 1)), Some(Tile::LOW_WALL));
    assert_eq!(terrain.start_points(), [Cell::new(1, 1), Cell::new(15, 3)]);
    let chokes = analysis.partition().chokes();
    assert_eq!(Vec::from_iter(chokes.iter().map(Choke::cell)), [Cell::new(5, 2), Cell::new(11, 2)]);
    assert_eq!((chokes[0].width(), analysis.traffic().through(chokes[0].id())), (1.5, 1.0));
    assert_eq!((analysis.options().traffic.seed, analysis.options().shape.narrow), (7, 25.0));
    assert_eq!(analysis.shapes()[Cell::new(1, 1)], Shape::Room);
    assert!(analysis.exposure().counts()[Cell::new(1, 1)] >= 25);
    assert!(analysis.watch().posts(chokes[0].id()).len() > 0);
}

#[test]
fn route_indexes_come_back_and_forged_ones_are_refused_or_safe_to_use() {
    let free =
        BitGrid::from_fn(Size::new(17, 9).unwrap(), |cell| (cell.x * 3 + cell.y * cell.y) % 11 > 0);
    let terrain = Terrain::from_walkable(free.clone());
    let mut bytes = Vec::new();
    let mut map = RouteMap::new(&terrain, &RouteOptions::default()).unwrap();
    let indexes = [RouteIndex::new(&map).unwrap()];
    BakedFile::new(&terrain).indexes(&indexes).write(&mut bytes).unwrap();
    assert_eq!(load(&bytes).unwrap().indexes, indexes);
    assert!(BakedFile::new(&self::terrain()).indexes(&indexes).write(Vec::new()).is_err());

    let pairs = Vec::from_iter(free.cells().step_by(9).map(|cell| [Cell::new(1, 0), cell]));
    let refused = try_forgeries(&bytes, |level| {
        if level.indexes.into_iter().any(|index| map.set_index(index).is_ok()) {
            assert!(map.find_each(&pairs, &PathOptions::default(), |_, _| ()).is_ok());
        }
    });
    assert!(refused > 1000, "{refused}");
}

#[test]
fn a_full_disk_is_reported_wherever_it_strikes() {
    let analysis = Analysis::new(&terrain(), &AnalysisOptions::default()).unwrap();
    for room in 0..analysed().len() {
        let error = BakedFile::new(&terrain())
            .analysis(Some(&analysis))
            .write(&mut vec![0; room][..])
            .unwrap_err();
        assert_eq!(error.kind(), std::io::ErrorKind::WriteZero, "{room}");
    }
}

#[test]
fn an_analysis_of_another_terrain_is_not_stored() {
    let analysis = Analysis::new(&terrain(), &AnalysisOptions::default()).unwrap();
    let mut raised = Tile::GROUND;
    raised.ground_height = 3.0;
    for tile in [Tile::BUILDING, Tile::BUSH, raised] {
        let mut changed = terrain();
        changed.set_tile(Cell::new(5, 2), tile).unwrap();
        assert!(BakedFile::new(&changed).analysis(Some(&analysis)).write(Vec::new()).is_err());
    }
}

#[test]
fn every_cut_and_every_flipped_bit_is_refused() {
    let bytes = analysed();
    for place in 0..bytes.len() {
        assert!(load(&bytes[..place]).is_err(), "cut at {place}");
        for bit in 0..8 {
            let mut damaged = bytes.clone();
            damaged[place] ^= 1 << bit;
            assert!(load(&damaged).is_err(), "bit {bit} of byte {place}");
        }
    }
    assert!(load(&[&bytes[..], &[0]].concat()).unwrap_err().contains("bytes after its end"));
}

#[test]
fn a_later_version_is_named_and_an_unknown_section_is_passed_over() {
    let mut later = analysed();
    later[8] = 9;
    assert!(load(&later).unwrap_err().contains("format version 9"));

    let bytes = analysed();
    let extra =
        [&b"XTRA"[..], &2_u64.to_le_bytes(), &crc32fast::hash(b"XTRAhi").to_le_bytes(), b"hi"];
    assert_eq!(load(&[&bytes[..12], &extra.concat(), &bytes[12..]].concat()), load(&bytes));
}

#[test]
fn wrong_contents_behind_a_right_checksum_are_refused_or_safe_to_use() {
    let refused = try_forgeries(&analysed(), |level| use_everything(&level.analysis.unwrap()));
    assert!(refused > 1000, "{refused}");
}

/// Changes each byte of each payload under a right checksum. Returns how many files were refused.
fn try_forgeries(bytes: &[u8], mut use_level: impl FnMut(Level)) -> usize {
    let mut refused = 0;
    for (at, len) in sections(bytes) {
        let payload = at + 16..at + 16 + len;
        for (place, value) in
            payload.clone().flat_map(|place| [0, 1, 2, 0x7f, 0xff].map(|v| (place, v)))
        {
            let mut forged = bytes.to_vec();
            forged[place] = value;
            let checksum =
                crc32fast::hash(&[&forged[at..at + 4], &forged[payload.clone()]].concat());
            forged[at + 12..at + 16].copy_from_slice(&checksum.to_le_bytes());
            match load(&forged) {
                Ok(level) => use_level(level),
                Err(_) => refused += 1,
            }
        }
    }
    refused
}

fn use_everything(analysis: &Analysis) {
    let partition = analysis.partition();
    let mut router = RegionRouter::new(analysis.partition());
    for region in partition.regions() {
        assert!(partition.outline(region.id()).len() >= 4);
        assert!(router.chokes_between(region.centre(), partition.regions()[0].centre()).is_ok());
    }
    assert!(partition.chokes().iter().all(|choke| analysis.traffic().through(choke.id()) <= 1.0));
    for choke in partition.chokes() {
        let posts = analysis.watch().posts(choke.id()).map(|post| post.cell);
        let mut cells = posts.chain(analysis.watch().ambushes(choke.id()).map(|one| one.cell));
        assert!(cells.all(|cell| analysis.exposure().counts().get(cell).is_some()));
    }
}

/// It is of the sample house, at cells of 0.4 m.
#[test]
fn a_file_of_version_2_opens() {
    let level = load(include_bytes!("data/version-2.dfl")).unwrap();
    let frame = level.frame_or_metres();
    let terrain = &level.terrain;
    let column = frame.cell(defilade_core::Place::Position([-1.0, 2.2]));
    let [hall, bedroom, roof] =
        [0.0, 3.0, 6.2].map(|height| terrain.floor_at(column, Some(height)).unwrap());
    assert_eq!([hall, bedroom, roof].map(|floor| terrain.is_aside(floor)), [false, false, true]);
    assert!(RouteMap::new(terrain, &RouteOptions::default()).unwrap().connects(hall, bedroom));
    assert!(!terrain.wall_feet().unwrap().is_empty());
    assert!(
        terrain.scenery().unwrap().occluders().objects.iter().any(|object| object.name == "roof")
    );
    assert!(level.analysis.unwrap().partition().region_at(bedroom).is_some());
}
