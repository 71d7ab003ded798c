//! From `StaticObjects.con` to shapes.

use crate::{assert_fails, write};
use defilade_core::{Layer, Size};
use defilade_formats::bf1942::{
    Collision, Footprints, Ground, Known, LevelFolder, Site, Statics, Vehicle,
};
use tempfile::TempDir;

/// A collision mesh: an upright sheet along x from the origin.
fn sheet(length: f32) -> Vec<u8> {
    let vertices = [
        [0.0, -5.0, 0.0, 0.0],
        [length, -5.0, 0.0, 0.0],
        [length, 5.0, 0.0, 0.0],
        [0.0, 5.0, 0.0, 0.0],
    ];
    let mut bytes = [0xEB97_C2FA_u32, 5, 4].map(u32::to_le_bytes).concat();
    bytes.extend(vertices.as_flattened().iter().flat_map(|value| value.to_le_bytes()));
    bytes.extend(2_u32.to_le_bytes());
    bytes.extend([0_u16, 1, 2, 80, 0, 2, 3, 80].map(u16::to_le_bytes).concat());
    bytes.extend(b"a tree that is skipped");
    bytes
}

fn standard_mesh(version: u8, lengths: &[f32]) -> Vec<u8> {
    let mut bytes = vec![0; if version == 10 { 33 } else { 32 }];
    bytes[0] = version;
    bytes.extend((lengths.len() as u32).to_le_bytes());
    for mesh in lengths.iter().map(|&length| sheet(length)) {
        bytes.extend((mesh.len() as u32).to_le_bytes());
        bytes.extend(mesh);
    }
    bytes
}

fn statics(folder: &TempDir, placed: &str, table: &str) -> Statics {
    write(folder, "level/staticobjects.CON", placed.replace("; ", "\r\n"));
    let mods = ["first", "second"].map(|name| folder.path().join(name));
    let mods = Vec::from_iter(mods.into_iter().filter(|path| path.exists()));
    let table = Footprints::parse(
        format!("name,width,length,offset_x,offset_z,blocks\n{table}").as_bytes(),
    )
    .unwrap();
    LevelFolder::open(folder.path().join("level")).unwrap().statics(&mods, &table).unwrap().unwrap()
}

fn script(folder: &TempDir, name: &str, lines: &str) {
    write(
        folder,
        name,
        lines
            .replace("; ", "\n")
            .replace("O.", "ObjectTemplate.")
            .replace("G.", "GeometryTemplate."),
    );
}

/// The corners of the box round each object's outline, in whole metres.
fn boxes(statics: Statics, vehicle: &str) -> Vec<[i32; 4]> {
    let site = Site::new(
        Ground::new(Layer::filled(Size::new(64, 64).unwrap(), 0), 256, 1.0),
        statics,
        Vec::new(),
        256,
    );
    let vehicle = Vehicle::standard(vehicle).unwrap();
    let outlines = site
        .statics
        .objects
        .iter()
        .map(|object| site.outline(object, Some(&vehicle), 1.0).concat());
    let bounds = outlines.filter(|points| !points.is_empty()).map(|points| {
        let along = |axis: usize| points.iter().map(move |point| point[axis].round() as i32);
        [along(0).min(), along(1).min(), along(0).max(), along(1).max()].map(Option::unwrap)
    });
    bounds.collect()
}

#[test]
fn children_are_turned_and_moved_with_their_parents_and_only_the_near_one_counts() {
    let folder = TempDir::new().unwrap();
    write(&folder, "level/StandardMesh/Town/Wall_m1.SM", standard_mesh(10, &[10.0, 4.0]));
    write(&folder, "level/StandardMesh/Other/wall_m1.sm", standard_mesh(9, &[99.0]));
    script(
        &folder,
        "level/objects/a.con",
        "G.create StandardMesh slab; G.file town\\wall_m1; \
        O.create Bundle house; O.addTemplate lod; O.setPosition 20/0/0; O.setRotation 90/0/0; \
        O.create LodObject lod; O.addTemplate near; O.addTemplate near; O.setPosition 50/0/50; \
        O.create SimpleObject near; O.geometry slab; \
        O.create SimpleObject ghost; O.geometry slab; O.setHasCollisionPhysics 0",
    );
    let placed = "const c_at = 100/0/100; Object.create HOUSE; Object.absolutePosition c_at; Object.rotation 90/0/0; \
        Object.create ghost";
    let found = statics(&folder, placed, "");
    assert_eq!((found.count(Known::Exactly), found.warnings.len()), (2, 0));
    assert_eq!(boxes(found.clone(), "Tank"), [[90, 80, 100, 80]]);
    assert_eq!(boxes(found, "Infantry")[0], [96, 80, 100, 80]);
    let rolled = statics(
        &folder,
        "Object.create near; Object.geometry.scale 2; Object.rotation 90/0/180",
        "",
    );
    assert_eq!(boxes(rolled, "Tank"), [[0, 0, 0, 20]]);
}

#[test]
fn the_level_wins_over_a_mod_and_a_mesh_over_a_footprint() {
    let folder = TempDir::new().unwrap();
    for (name, length) in [
        ("second/standardMesh/a", 2.0),
        ("first/standardMesh/a", 3.0),
        ("second/standardMesh/b", 4.0),
        ("level/own", 5.0),
        ("second/standardMesh/loose_m1", 6.0),
    ] {
        write(&folder, &format!("{name}.sm"), standard_mesh(10, &[length]));
    }
    write(&folder, "level/bush.sm", standard_mesh(10, &[]));
    script(
        &folder,
        "second/objects/all.con",
        "G.create StandardMesh a; G.file a; G.create StandardMesh b; G.file b; \
        O.create SimpleObject a; O.geometry a; O.create SimpleObject b; O.geometry b; O.addTemplate ladder",
    );
    script(&folder, "level/misc.con", "G.active b; G.file ../bf1942/levels/level/own");
    let placed = ["a", "b", "loose", "bush", "crate_2", "wire", "sound", "Sound"]
        .map(|name| format!("Object.create {name}"))
        .join("; ");
    let found = statics(&folder, &placed, "a,50\ncrate*,2,4,10,20\nwire,8,2,,,Infantry");
    assert_eq!(
        [Known::Exactly, Known::ByName, Known::ByFootprint, Known::Not]
            .map(|known| found.count(known)),
        [2; 4]
    );
    assert_eq!(found.unknown_names(), [("sound".to_owned(), 2), ("ladder".to_owned(), 1)]);
    assert_eq!(
        boxes(found.clone(), "Tank"),
        [[0, 0, 3, 0], [0, 0, 5, 0], [0, 0, 6, 0], [9, 18, 11, 22]]
    );
    assert_eq!(boxes(found, "Infantry")[4], [-4, -1, 4, 1]);
}

#[test]
fn what_cannot_be_read_is_left_out_with_its_file_and_line() {
    let folder = TempDir::new().unwrap();
    write(&folder, "level/cut.sm", &standard_mesh(10, &[1.0])[..60]);
    script(&folder, "level/a.con", "O.create Bundle ring; O.addTemplate ring; O.addTemplate ring");
    script(&folder, "level/more/b.con", "Object.create ring; run ../../outside");
    script(&folder, "outside.con", "Object.create stranger");
    let found = statics(
        &folder,
        "Object.create cut; Object.create lost; Object.absolutePosition 1/1.#QNAN/3; run More\\B",
        "",
    );
    assert_eq!((found.count(Known::Not), found.objects.len()), (3, 2));
    for expected in [
        "staticobjects.CON:3: Object.absolutePosition",
        "cut.sm: this mesh cannot be read",
        "children never end",
        "b.con:2: run",
    ] {
        assert!(
            found.warnings.iter().any(|warning| warning.contains(expected)),
            "{:?}",
            found.warnings
        );
    }
    write(&folder, "level/staticobjects.CON", "run staticobjects");
    assert_fails(
        LevelFolder::open(folder.path().join("level"))
            .unwrap()
            .statics(&[], &Footprints::default()),
        "without end",
    );
}

#[test]
fn a_tree_has_its_trunk() {
    let head = [
        &3_u32.to_le_bytes()[..],
        &[0; 56],
        &[1, 0, 0, 0],
        &[0; 8],
        &[4, 0, 0, 0],
        b"bark",
        &[0; 12],
    ]
    .concat();
    assert_eq!(
        Collision::parse(&[&head[..], &sheet(1.0)].concat())
            .unwrap()
            .unwrap()
            .for_vehicles
            .triangles()
            .len(),
        2
    );
    assert!(Collision::parse(&[&head[..], &[0; 4]].concat()).unwrap().is_none());
}

#[test]
fn a_table_reads_the_same_however_it_was_saved_and_keeps_its_bytes_when_it_grows() {
    let clean = "name,count,width,length\nShed,3,2.5,4\n";
    let wide = Vec::from_iter(
        format!("\u{feff}{}", clean.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes),
    );
    let texts = [
        clean,
        "\u{feff}My objects\r\n\r\nLength (m);Name;Width (m)\r\n;;\r\n4;\"SHED\";2,5",
        "sep=,\rname,width,length\rshed,\"2,5\",4 m\r",
    ];
    for bytes in texts.iter().map(|text| text.as_bytes().to_vec()).chain([wide]) {
        let table = Footprints::parse(&bytes).unwrap();
        assert_eq!(table.get("shed").unwrap().size, [2.5, 4.0]);
        let unknown = [("shed".to_owned(), 3), ("=1+1".to_owned(), 2)];
        let grown = table.with_rows_for(&unknown).unwrap();
        assert!(grown.starts_with(&bytes) && grown.contains(&b'\''));
        assert_eq!(Footprints::parse(&grown).unwrap().with_rows_for(&unknown), None);
    }
    for (rows, expected) in [
        ("\r\nshed,1,big", "line 3: shed: its width is \"big\""),
        ("shed,1,2,5,4", "more cells"),
        ("a,1,1\nA,1,2", "line 3: an earlier row"),
        ("a,1,-1", "from 0"),
    ] {
        assert_fails(
            Footprints::parse(format!("name,count,width,length\r\n{rows}").as_bytes()),
            expected,
        );
    }
    assert_fails(Footprints::parse(b"name,width,lenght"), "name it length");
    assert_fails(Footprints::parse(b"name,width,length,offset_x,notes\na,2,5,4,,"), "more cells");
    assert_fails(Footprints::parse(b"name,width,offset_x\na,2,804"), "from -50 to 50");
    assert_fails(Footprints::parse(b"shed,1,2"), "no header");
}
