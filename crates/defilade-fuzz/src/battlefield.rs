//! The targets for Battlefield 1942's archives and objects.

use crate::Verdict;
use defilade::{BitGrid, Layer, Size, bf1942::SearchMap};
use defilade_formats::bf1942::{
    Archive, Bundle, Collision, Footprints, Ground, LevelFolder, Site, Vehicle,
};
use std::{fs, io::Cursor, path::Component, sync::LazyLock};
use tempfile::TempDir;

const WORLD: usize = 64;
/// A sound script may place more than can be baked in the time allowed.
const MOST_PARTS: usize = 64;
const HOUSE: &[u8] = include_bytes!("../seeds/bf1942-mesh/house.sm");
const PLACED: &[u8] =
    b"Object.create house\nObject.absolutePosition 30/0/30\nObject.rotation 30/0/0\n";

static LEVEL: LazyLock<TempDir> = LazyLock::new(|| {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    fs::create_dir(folder.path().join("Conquest")).expect("the disk has room");
    folder
});

pub(crate) fn archive(bytes: &[u8]) -> Verdict {
    let bundle = Bundle::from(Archive::parse(bytes.to_vec())?);
    let places = bundle.places()?;
    let stays_inside = |part| matches!(part, Component::Normal(_));
    assert!(places.iter().all(|(place, _)| place.components().all(stays_inside)));
    let contents = bundle.files().map(|file| file.read()).collect::<Result<Vec<_>, _>>()?;
    // Packing is far slower than the rest.
    if contents.iter().map(Vec::len).sum::<usize>() < 1 << 16 {
        let names = Vec::from_iter(bundle.files().map(|file| file.name().to_owned()));
        let mut packed = Cursor::new(Vec::new());
        bundle.layout().write(&mut packed, &names, |place| Ok(contents[place].clone()))?;
        let again = Bundle::from(Archive::parse(packed.into_inner()).expect("it was just written"));
        assert!(again.files().map(|file| file.read().expect("it was just written")).eq(contents));
    }
    Ok(())
}

pub(crate) fn mesh(bytes: &[u8]) -> Verdict {
    if Collision::parse(bytes)?.is_some_and(|collision| {
        collision.for_soldiers.triangles().len() + collision.for_vehicles.triangles().len() < 200
    }) {
        bake(PLACED, bytes, &Footprints::default())?;
    }
    Ok(())
}

pub(crate) fn objects(bytes: &[u8]) -> Verdict {
    bake(bytes, HOUSE, &Footprints::parse(b"name,width\ncrate,2")?)
}

pub(crate) fn footprints(bytes: &[u8]) -> Verdict {
    let table = Footprints::parse(bytes)?;
    let _ = table.with_rows_for(&[("=a,\"b".to_owned(), 1)]).map(|grown| Footprints::parse(&grown));
    bake(b"Object.create crate\nObject.absolutePosition 9/0/9", HOUSE, &table)
}

/// The script is each of the level's at once.
fn bake(script: &[u8], mesh: &[u8], table: &Footprints) -> Verdict {
    let scripts = ["StaticObjects.con", "Init.con", "AI.con", "Conquest/ControlPoints.con"];
    for (name, bytes) in scripts.map(|name| (name, script)).into_iter().chain([("house.sm", mesh)])
    {
        fs::write(LEVEL.path().join(name), bytes)?;
    }
    let level = LevelFolder::open(LEVEL.path())?;
    let statics = level.statics(&[], table)?.unwrap_or_default();
    if let Some(warning) = statics.warnings.first() {
        return Err(warning.clone().into());
    }
    let ground = Ground::new(Layer::filled(Size::new(16, 16)?, 0), WORLD, 1.0);
    let site = Site::new(ground, statics, level.landmarks()?.all, WORLD);

    let open = SearchMap::new(BitGrid::filled(Size::new(WORLD, WORLD)?, true), 0)?;
    let open = level.combat_area()?.map_or(open.clone(), |area| open.within(area));
    let children = script.windows(3).filter(|word| word.eq_ignore_ascii_case(b"add")).count();
    if site.statics.objects.len() << children.min(16) < MOST_PARTS {
        site.statics.objects.iter().for_each(|object| drop(site.outline(object, None, 1.0)));
        for vehicle in Vehicle::all_standard().take(2) {
            site.with_objects(&open, &vehicle, vehicle.map.brush)?;
        }
    }
    Ok(())
}
