//! Community levels, where `../shared` is beside the repository.

use defilade_core::{
    Cell, Space,
    bf1942::{PathSet, SearchMap, SmallOnes},
};
use defilade_formats::bf1942::{
    Bundle, Content, FileName, Footprints, GameFile, LandmarkKind, LevelFolder, PaintedOptions,
    Site, Vehicle, eight_bit_bytes, parse_small_ones_text, read_search_map, small_ones_text,
};
use std::{
    collections::BTreeSet,
    fs,
    io::Write,
    path::{Path, PathBuf},
};

const ENGINE_STYLE: [(&str, &str); 5] = [
    ("LD_Omaha_Day1", "Boat"),
    ("LD_Omaha_Day1", "LandingCraft"),
    ("Pearl_Harbor", "Tank"),
    ("Pearl_Harbor", "Infantry"),
    ("Pearl_Harbor", "Boat"),
];

fn root() -> Option<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/bf1942");
    if !root.is_dir() {
        // Not `eprintln`, which the test runner hides.
        std::io::stderr().write_all(b"skipped: ../shared/data/bf1942 is not here\n").unwrap();
    }
    root.is_dir().then_some(root)
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path())
}

/// The level's own set, the one made from its base map, and the files of that.
fn remade(root: &Path, level: &str, vehicle: &str) -> (PathSet, PathSet, Vec<(PathBuf, Vec<u8>)>) {
    let folder = LevelFolder::open(root.join(level)).unwrap();
    let vehicle = folder.vehicle(vehicle).unwrap();
    let real = folder.read_set(&vehicle).unwrap();
    let (made, _) = vehicle.generate(real.base_map()).unwrap();
    let files =
        vehicle.files(&made).into_iter().map(|(name, bytes)| (folder.set_path(&name), bytes));
    (real, made, files.collect())
}

#[test]
fn every_file_is_written_back_byte_for_byte() {
    let Some(root) = root() else { return };
    let mut count = 0;
    for level in entries(&root).filter(|level| level.is_dir()) {
        let folder = LevelFolder::open(&level).unwrap();
        if let Some(script) = folder.script() {
            assert_eq!(script.to_bytes(), fs::read(folder.script_path()).unwrap());
        }
        if let Some(ground) = folder.ground().unwrap() {
            assert_eq!(ground.script_bytes(), fs::read(level.join("Init/Terrain.con")).unwrap());
            assert!(
                entries(&level).any(|path| fs::read(path).ok() == Some(ground.heightmap_bytes()))
            );
        }
        for path in entries(folder.sets_folder()).filter(|path| path.extension().unwrap() == "raw")
        {
            let bytes = match FileName::of(&path).is_eight_bit {
                true => {
                    eight_bit_bytes(&read_search_map(&path, &PaintedOptions::default()).unwrap().0)
                }
                false => GameFile::read(&path).unwrap().to_bytes(),
            };
            assert!(bytes == fs::read(&path).unwrap(), "{}", path.display());
            if let Ok(Content::SmallOnes(real)) = GameFile::read(&path).map(|file| file.content) {
                let back = parse_small_ones_text(small_ones_text(&real).as_bytes()).unwrap();
                assert!(
                    back.points().eq(real.points()) && back.links().eq(real.links()),
                    "{}",
                    path.display()
                );
            }
            count += 1;
        }
    }
    assert_eq!(count, 96);
}

#[test]
fn engine_style_sets_are_rebuilt_from_their_base_maps() {
    let Some(root) = root() else { return };
    let mut points = 0;
    let mut same_points = 0;
    let mut unexplained_links = 0;
    for (level, vehicle) in ENGINE_STYLE {
        let (real, made, files) = remade(&root, level, vehicle);
        for (path, bytes) in
            files.iter().filter(|(path, _)| !path.ends_with(format!("{vehicle}.raw")))
        {
            assert!(*bytes == fs::read(path).unwrap(), "{}", path.display());
        }
        let [real, made] = [real.small_ones(), made.small_ones()];
        assert!(real.points().map(|(area, _)| area).eq(made.points().map(|(area, _)| area)));
        assert!(real.tiles().cells().all(|tile| real.is_crowded(tile) == made.is_crowded(tile)));
        points += real.points().count();
        same_points +=
            real.points().filter(|&(area, point)| made.point(area) == Some(point)).count();
        let [real, made] = [real, made].map(SmallOnes::links).map(BTreeSet::from_iter);
        assert!(made.is_subset(&real), "{level} {vehicle}");
        unexplained_links += real.len() - made.len();
    }
    assert_eq!((same_points, points, unexplained_links), (1762, 1764, 7));
}

#[test]
fn the_search_maps_of_genpathmaps_are_rebuilt() {
    let Some(root) = root() else { return };
    for vehicle in ["Tank", "Infantry"] {
        let (_, made, files) = remade(&root, "Edsons_Ridge", vehicle);
        assert_eq!(made.maps().len(), 3);
        for (map, (path, _)) in made.maps().iter().zip(files) {
            assert_eq!(GameFile::read(path).unwrap().content, Content::SearchMap(map.clone()));
        }
    }
}

#[test]
fn the_known_faults_are_found_and_sound_sets_have_no_errors() {
    let Some(root) = root() else { return };
    let inspect = |level| LevelFolder::open(root.join(level)).unwrap().inspect().unwrap().findings;
    for (level, vehicle, rule, part) in [
        ("Bastogne", "Tank", "blocked-point", "98 of 115"),
        ("Bastogne", "Tank", "levels-disagree", "level 1"),
        ("Bastogne", "Car", "missing-file", "Car0Level0Map.raw is here"),
        ("LD_Omaha_Day1", "Tank", "false-link", ""),
        ("LD_Omaha_Day1", "Infantry", "missing-area", ""),
        ("Pearl_Harbor", "Tank", "stray-padding", ""),
        ("Pearl_Harbor", "Boat", "leftover-file", "Boat2Level1Map.raw"),
        ("Pearl_Harbor", "Car", "missing-file", "CarInfo.raw"),
        ("Pearl_Harbor", "", "terrain-size", "4096"),
        ("RtL_Hastings", "Tank", "blank-map", ""),
        ("RtL_Hastings", "Boat", "wrong-size", "BoatInfo.raw is a level 1 info file"),
        ("Marshall_island", "Boat", "missing-file", "Boat2Level5Map.raw"),
    ] {
        let is_found = inspect(level).iter().any(|finding| {
            (finding.vehicle.as_deref().unwrap_or(""), finding.rule) == (vehicle, rule)
                && finding.message.contains(part)
        });
        assert!(is_found, "{level} {vehicle} {rule}");
    }
    for (level, vehicle) in ENGINE_STYLE {
        let mut findings = inspect(level)
            .into_iter()
            .filter(|finding| finding.vehicle.as_deref() == Some(vehicle));
        assert_eq!(
            findings.find(|finding| finding.is_error && !finding.rule.ends_with("spawn")),
            None
        );
    }
}

#[test]
fn a_landing_crafts_map_is_baked_much_as_the_game_did() {
    let Some(root) = root() else { return };
    let folder = LevelFolder::open(root.join("LD_Omaha_Day1")).unwrap();
    let vehicle = folder.vehicle("LandingCraft").unwrap();
    let mut finish = defilade_formats::bf1942::Finish::default();
    (finish.brush, finish.spawn_points) = (vehicle.map.brush, vehicle.map.spawn_points.clone());
    let baked = folder.ground().unwrap().unwrap().bake(&vehicle.map, &[], 2048).unwrap();
    let made = finish.apply(baked, 2).unwrap().0;
    let real = folder.read_set(&vehicle).unwrap();
    let [made, real] = [&made, real.base_map()].map(SearchMap::free_cells);
    let differing = made.size().cells().filter(|&pixel| made.get(pixel) != real.get(pixel)).count();
    assert!(differing * 100 < made.size().cell_count(), "{differing}");
}

#[test]
fn routes_on_our_sets_exist_exactly_when_the_grid_has_a_path() {
    let Some(root) = root() else { return };
    for (level, vehicle) in [
        ("LD_Omaha_Day1", "Infantry"),
        ("Pearl_Harbor", "Infantry"),
        ("Edsons_Ridge", "Tank"),
        ("Pearl_Harbor", "Boat"),
    ] {
        let (_, made, _) = remade(&root, level, vehicle);
        let free = made.base_map().free_cells();
        let level = made.base_map().level();
        let terrain = defilade_core::Terrain::from_walkable(free.clone());
        let grid = defilade_core::RouteMap::new(&terrain, &Default::default()).unwrap();
        let pixels = Vec::from_iter(terrain.free_cells(Space::Move).unwrap().cells());
        let pick = |number: usize| pixels[number.wrapping_mul(0x9e37_79b9) % pixels.len()];
        let position = |pixel: Cell| [pixel.x, pixel.y].map(|at| f64::from(at << level));
        let is_crowded =
            |spot: [i32; 2]| made.small_ones().is_crowded(spot.map(|at| at / 64).into());
        for [from, to] in (0..2500).map(|pair| [pick(2 * pair), pick(2 * pair + 1)]) {
            match made.route(position(from), position(to)).unwrap().failure {
                Some(failure) if failure.step.name() == "areas" => {
                    assert!(is_crowded(failure.spot))
                }
                failure => assert_eq!(
                    failure.is_none(),
                    grid.connects(from, to),
                    "{from} {to}: {failure:?}"
                ),
            }
        }
    }
}

#[test]
fn real_archives_are_written_back_byte_for_byte() {
    let Some(root) = root() else { return };
    let archives = Vec::from_iter(entries(&root.join("../bf1942-objects/archives")));
    assert!(!archives.is_empty());
    for path in archives {
        let bundle = Bundle::open(&path).unwrap();
        let files = Vec::from_iter(bundle.files());
        let names = Vec::from_iter(files.iter().map(|file| file.name().to_owned()));
        let mut bytes = std::io::Cursor::new(Vec::new());
        bundle.layout().write(&mut bytes, &names, |place| files[place].read()).unwrap();
        assert!(bytes.into_inner() == fs::read(&path).unwrap(), "{}", path.display());
    }
}

#[test]
fn the_walls_of_a_real_town_block_and_its_flags_are_joined() {
    let Some(root) = root() else { return };
    let level = LevelFolder::open(root.join("../bf1942-objects/GC_Mos_Entha")).unwrap();
    let statics = level.statics(&[], &Footprints::default()).unwrap().unwrap();
    let site =
        Site::new(level.ground().unwrap().unwrap(), statics, level.landmarks().unwrap().all, 2048);
    let flags = Vec::from_iter(
        site.landmarks.iter().filter(|landmark| matches!(landmark.kind, LandmarkKind::Flag(_))),
    );
    let infantry = Vehicle::standard("Infantry").unwrap();
    let terrain = site.ground.bake(&infantry.map, &[], 2048).unwrap();
    let map = site.with_objects(&terrain, &infantry, 1.0).unwrap();

    let walls = site.statics.objects.iter().filter(|object| object.name == "citywall2");
    let ends = Vec::from_iter(walls.flat_map(|wall| site.outline(wall, None, 1.0)).flatten());
    let open = ends.iter().filter(|&&end| map.is_free(end)).count();
    assert!(ends.len() > 1000 && open * 200 < ends.len(), "{open} of {}", ends.len());
    let reached = map.reached_from(&[flags[0].position]);
    assert_eq!(flags.len(), 7);
    assert!(flags.iter().all(|flag| {
        reached.has_free_within([-3.0, 3.0].map(|shift| flag.position.map(|at| at + shift)))
    }));
}
