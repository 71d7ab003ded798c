//! One target for each reader. A target may fail with an error, but must not panic, hang or run out
//! of memory, in reading or in any later use of what was read.

mod battlefield;
pub mod damage;
mod usage;

use defilade::{RouteMap, Size, Space, Terrain};
use defilade_formats::{
    Format, Project, QueryFile, ReadOptions, Source,
    bf1942::{self, GameFile, LevelFolder, Script},
    parse_level, parse_scenario,
};
use std::{error::Error, fs, path::PathBuf, sync::LazyLock};
use tempfile::TempDir;

/// `Ok` if the reader took the bytes.
pub type Verdict = Result<(), Box<dyn Error>>;
/// Reads bytes, and uses the result.
pub type Target = fn(&[u8]) -> Verdict;

/// Each has a folder of its name in `seeds`.
pub const TARGETS: &[(&str, Target)] = &[
    ("baked", |bytes| grid(bytes, Format::Baked)),
    ("text", |bytes| grid(bytes, Format::Text)),
    ("moving-ai", |bytes| grid(bytes, Format::MovingAi)),
    ("scenario", scenario),
    ("csv", |bytes| grid_or_heights(bytes, Format::Csv)),
    ("npy", |bytes| grid_or_heights(bytes, Format::Npy)),
    ("elevation", |bytes| {
        [Format::Tiff, Format::Exr, Format::Npz, Format::Raw32]
            .map(|format| heights(bytes, format))
            .into_iter()
            .reduce(Result::or)
            .unwrap_or(Ok(()))
    }),
    ("image", |bytes| grid_or_heights(bytes, Format::Image).or(heights(bytes, Format::Raw))),
    ("obj", |bytes| mesh(bytes, Format::Obj)),
    ("gltf", |bytes| mesh(bytes, Format::Gltf)),
    ("tiled", |bytes| grid(bytes, Format::Tiled)),
    ("tiled-world", world),
    ("ldtk", |bytes| grid(bytes, Format::Ldtk)),
    ("project", project),
    ("query", |bytes| usage::query(&QueryFile::parse(&String::from_utf8_lossy(bytes))?)),
    ("saved-state", |bytes| match serde_json::from_slice(bytes) {
        Ok(hunt) => usage::hunt(hunt),
        Err(_) => usage::hider(serde_json::from_slice(bytes)?),
    }),
    ("bf1942-raw", game_file),
    ("bf1942-bitmap", |bytes| {
        grid(bytes, Format::SearchMapImage).or(grid(bytes, Format::SearchMap8Bit(1)))
    }),
    ("bf1942-script", script),
    ("bf1942-archive", battlefield::archive),
    ("bf1942-mesh", battlefield::mesh),
    ("bf1942-objects", battlefield::objects),
    ("bf1942-footprints", battlefield::footprints),
    ("bf1942-text", |bytes| usage::small_ones(&bf1942::parse_small_ones_text(bytes)?)),
];

/// The files that a project or a script may name.
static FOLDER: LazyLock<TempDir> = LazyLock::new(|| {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let files: [(&str, &[u8]); 7] = [
        ("room.tmx", include_bytes!("../seeds/tiled/room.tmx")),
        ("r1-2.tmx", include_bytes!("../seeds/tiled/edges.tmx")),
        ("floor.obj", include_bytes!("../../../samples/yard.obj")),
        ("plan.txt", include_bytes!("../../../samples/ravine.txt")),
        ("h.r8", &[0, 0, 0, 0, 255, 9, 0, 200, 9]),
        ("hill.pgm", b"P2 3 3 255 0 0 0 0 255 9 0 200 9"),
        ("Heightmap.raw", &[7; 2 * 16 * 16]),
    ];
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).expect("the disk has room");
    }
    folder
});

fn saved_as(name: &str, bytes: &[u8]) -> PathBuf {
    let path = FOLDER.path().join(name);
    fs::write(&path, bytes).expect("the disk has room");
    path
}

fn grid(bytes: &[u8], format: Format) -> Verdict {
    usage::level(&parse_level(bytes, format, &ReadOptions::default())?);
    Ok(())
}

fn heights(bytes: &[u8], format: Format) -> Verdict {
    let mut options = ReadOptions::default();
    options.heightmap = true;
    usage::level(&parse_level(bytes, format, &options)?);
    Ok(())
}

fn grid_or_heights(bytes: &[u8], format: Format) -> Verdict {
    grid(bytes, format).or(heights(bytes, format))
}

fn mesh(bytes: &[u8], format: Format) -> Verdict {
    baked(Source::parse(bytes, format, &ReadOptions::default())?)
}

/// Only a corner of a scene is baked: a valid one may take gigabytes.
fn baked(mut source: Source) -> Verdict {
    let scale = source.scene().map_or(1.0, |scene| f64::from(scene.scale));
    let reach = 32.0 * f64::from(source.options().cell_size) / scale;
    source.options_mut().bounds = Some([[-reach; 2], [reach; 2]]);
    let review = source.review().clone();
    let level = source.into_level()?;
    usage::level(&level);
    usage::review(&level, &review.options(&level)?)
}

fn scenario(bytes: &[u8]) -> Verdict {
    let size = Size::new(49, 49)?;
    let pairs =
        Vec::from_iter(parse_scenario(bytes, size)?.iter().map(|trip| [trip.start, trip.goal]));
    let map = RouteMap::new(&Terrain::new(size), &Default::default())?;
    Ok(map.find_each(&pairs, &Default::default(), |_, _| ()).map(drop)?)
}

fn project(bytes: &[u8]) -> Verdict {
    baked(Project::read(saved_as("level.toml", bytes))?.source(&ReadOptions::default())?)
}

/// The same bytes stand for the project that gives the maps their classes.
fn world(bytes: &[u8]) -> Verdict {
    saved_as("game.tiled-project", bytes);
    let level =
        defilade_formats::read_level(saved_as("all.world", bytes), &ReadOptions::default())?;
    // Two small maps far apart are a valid level, whose analysis takes long.
    if level.terrain.size().cell_count() <= 1 << 20 {
        usage::level(&level);
    }
    Ok(())
}

fn game_file(bytes: &[u8]) -> Verdict {
    let file = GameFile::parse(bytes)?;
    assert_eq!(file.to_bytes(), bytes, "a game file is written back byte for byte");
    if let Ok(level) = parse_level(bytes, Format::SearchMap, &ReadOptions::default()) {
        level.terrain.free_cells(Space::Move)?;
    }
    usage::game_file(&file.content)
}

/// The same bytes stand for each of a level's scripts.
fn script(bytes: &[u8]) -> Verdict {
    let terrain_con = saved_as("Terrain.con", bytes);
    let ground = bf1942::Ground::read(FOLDER.path().join("Heightmap.raw"), terrain_con);
    let ground = ground.map(|ground| drop((ground.heights(), ground.script_bytes())));
    for name in ["AI.con", Script::FILE_NAME] {
        saved_as(name, bytes);
    }
    let _ = LevelFolder::open(FOLDER.path()).map(|folder| (folder.world_size(), folder.inspect()));
    usage::script(Script::parse(bytes)?, bytes).or(ground.map_err(Into::into))
}
