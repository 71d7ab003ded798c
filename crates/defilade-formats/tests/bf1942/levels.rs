//! Terrain, and search maps baked from it.

use crate::{assert_fails, map, write};
use defilade_core::{Layer, Size};
use defilade_formats::{
    Format, ReadOptions,
    bf1942::{Finish, Ground, LevelFolder, Vehicle},
    parse_level,
};
use tempfile::TempDir;

const TERRAIN: &str = "rem ground\r\nGeometryTemplate.materialSize 64\r\nGeometryTemplate.worldSize 256\r\n\
                       geometrytemplate.YSCALE 0.50\r\nGeometryTemplate.waterLevel 10\r\n";

/// A beach that rises 1 in 10 to the east and leaves the sea at x = 100, and in the north a ramp of 35°.
fn coast() -> Ground {
    let samples = Layer::from_fn(Size::new(64, 64).unwrap(), |at| {
        let [x, z] = [at.x, at.y].map(|sample| 4.0 * sample as f32);
        ((x.min(120.0) / 10.0 + 0.7 * (z - 200.0).max(0.0)) * 512.0) as u16
    });
    let mut ground = Ground::new(samples, 256, 0.5);
    ground.water_level = Some(10.0);
    ground
}

#[test]
fn terrain_is_found_in_any_letter_case_and_written_back_with_its_other_lines() {
    let folder = TempDir::new().unwrap();
    write(&folder, "HEIGHTMAP.raw", coast().heightmap_bytes());
    let open = || LevelFolder::open(folder.path()).unwrap().ground();
    assert_fails(open(), "no Init/Terrain.con");
    write(&folder, "init/terrain.CON", TERRAIN);
    let mut ground = open().unwrap().unwrap();
    assert_eq!((ground.heights().values()[5], ground.spacing()), (2.0, 4.0));
    assert_eq!(
        (ground.heightmap_bytes(), ground.script_bytes()),
        (coast().heightmap_bytes(), TERRAIN.into())
    );
    ground.water_level = Some(12.5);
    assert_eq!(ground.script_bytes(), TERRAIN.replace("Level 10", "Level 12.5").as_bytes());

    for (from, to, expected) in [
        ("Size 64", "Size 128", "the heightmap has 64 samples a side"),
        ("Size 256", "Size 250", "terrain.CON:3: GeometryTemplate.worldSize: the size is 250"),
        ("YSCALE", "other", "no GeometryTemplate.yScale"),
    ] {
        write(&folder, "init/terrain.CON", TERRAIN.replace(from, to));
        assert_fails(open(), expected);
    }
    assert_fails(Ground::parse_samples(&[0; 8190]), "truncated");
}

#[test]
fn each_vehicle_keeps_to_its_own_depth_and_slope() {
    // The free stretch of a row in the south, and whether the ramp is free.
    for (name, stretch, climbs) in [
        ("Tank", [100, 255], false),
        ("Infantry", [85, 255], true),
        ("Boat", [0, 19], false),
        ("LandingCraft", [0, 85], false),
    ] {
        let map = coast().bake(&Vehicle::standard(name).unwrap().map, &[], 256).unwrap();
        let free = Vec::from_iter((0..256).filter(|&x| map.is_free([x.into(), 50.0])));
        assert_eq!(free, Vec::from_iter(stretch[0]..=stretch[1]), "{name}");
        assert_eq!(map.is_free([200.0, 230.0]), climbs, "{name}");
    }
}

#[test]
fn the_brush_closes_a_gap_before_reach_is_judged() {
    let walled = map(256, 0, |x, z| x != 100 || (50..54).contains(&z));
    let mut finish = Finish::default();
    finish.spawn_points = vec![[10.0, 0.0], [100.0, 10.0]];
    for (brush, is_reached) in [(1.0, true), (3.0, false)] {
        finish.brush = brush;
        let (map, blocked) = finish.apply(walled.clone(), 0).unwrap();
        assert_eq!((map.is_free([200.0, 9.0]), map.is_free([9.0, 200.0])), (is_reached, true));
        assert_eq!(blocked, [[100.0, 10.0]]);
    }
}

#[test]
fn another_level_is_exported_from_its_bottom_left_with_only_whole_pixels_free() {
    let exported = |cell_size| {
        let mut options = ReadOptions::default();
        options.cell_size = Some(cell_size);
        let level = parse_level(b"...#\n....\n....\n#...", Format::Text, &options).unwrap();
        level.to_search_map(None)
    };
    assert_eq!(exported(0.5).unwrap(), map(256, 0, |x, z| [(1, 0), (0, 1)].contains(&(x, z))));
    assert_eq!(
        exported(1.5).unwrap(),
        map(256, 0, |x, z| x.max(z) < 6 && x.max(z) > 1 && x.min(z) < 4)
    );
    assert_fails(exported(4000.0), "more than a world of 8192 m");
}
