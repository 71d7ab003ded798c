//! Tiled's encodings, its two spellings and the files that a map refers to.

use crate::*;
use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{
    Compression,
    read::{GzEncoder, ZlibEncoder},
};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::{Value, json};

pub(crate) fn packed(tiles: &[u32], compression: &str) -> String {
    let bytes = Vec::from_iter(tiles.iter().flat_map(|tile| tile.to_le_bytes()));
    let mut reader: Box<dyn std::io::Read> = match compression {
        "zlib" => Box::new(ZlibEncoder::new(&bytes[..], Compression::fast())),
        "gzip" => Box::new(GzEncoder::new(&bytes[..], Compression::fast())),
        "zstd" => return STANDARD.encode(compress_to_vec(&bytes[..], CompressionLevel::Fastest)),
        _ => Box::new(&bytes[..]),
    };
    let mut packed = Vec::new();
    reader.read_to_end(&mut packed).unwrap();
    STANDARD.encode(packed)
}

fn tmj(tileset: Value, layers: Value) -> String {
    let map = json!({"orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 16,
        "tileheight": 16, "tilesets": [tileset], "layers": layers});
    map.to_string()
}

#[test]
fn every_encoding_gives_the_same_grid() {
    const TILES: [u32; 6] = [1, 0, 0x8000_0001, 0, 1, 0];
    let mut bodies = vec![
        r#"<data><tile gid="1"/><tile/><tile gid="2147483649"/><tile gid="0"/><tile gid="1"/><tile/></data>"#.to_owned(),
        "<data encoding=\"csv\">\r\n1,0,2147483649,\r\n0,1,0\r\n</data>".to_owned(),
    ];
    let mut layers = vec![json!({"name": "Walls", "data": TILES})];
    for compression in ["", "zlib", "gzip", "zstd"] {
        let text = packed(&TILES, compression);
        bodies.push(format!(
            "<data encoding=\"base64\" compression=\"{compression}\">\n {text}\n</data>"
        ));
        layers.push(json!({"name": "Walls", "encoding": "base64", "compression": compression, "data": text}));
    }
    let xml = bodies.iter().map(|body| {
        tmx(3, 2, &format!(r#"{}<layer name="Walls">{body}</layer>"#, tileset("", "")))
    });
    let json = layers.iter().map(|layer| tmj(json!({"firstgid": 1}), json!([layer])));
    for map in xml.chain(json) {
        assert_eq!(tiled(&map, &plain()).grid, "#.# .#.", "{map}");
    }
}

#[test]
fn chunks_at_negative_positions_are_kept() {
    let chunks = r#"<chunk x="-2" y="-2" width="2" height="2">0,0,1,0</chunk>
        <chunk x="0" y="0" width="2" height="2">1,0,0,0</chunk>
        <chunk x="900000" y="0" width="1" height="1">0</chunk>"#;
    let body = tileset("", "") + &layer(r#"name="Walls""#, chunks) + &layer("", "");
    let xml = tmx(3, 2, &body).replace("<map", r#"<map infinite="1""#);
    let chunks = json!([{"x": -2, "y": -2, "width": 2, "height": 2, "data": [0, 0, 1, 0]},
        {"x": 0, "y": 0, "width": 2, "height": 2, "data": [1, 0, 0, 0]}]);
    let layers = json!([{"name": "Walls", "chunks": chunks}, {"type": "tilelayer", "data": []}]);
    let json = tmj(json!({"firstgid": 1}), layers).replacen('{', r#"{"infinite": true,"#, 1);
    for map in [xml, json] {
        assert_eq!(tiled(&map, &plain()).grid, "#.. ..#");
    }
}

#[test]
fn old_and_new_json_mark_the_same_tiles() {
    let shapes = json!({"objects": [{"x": 0, "y": 0, "polygon": [{"x": 0, "y": 0}, {"x": 16, "y": 0}, {"x": 0, "y": 16}]}]});
    let listed = json!([{"name": "physics", "type": "class", "value": {"solid": true}}]);
    for tileset in [
        json!({"firstgid": 1, "tiles": [{"id": 1, "properties": listed}, {"id": 2, "objectgroup": shapes}]}),
        json!({"firstgid": 1, "tileproperties": {"1": {"solid": "true"}}, "tiles": {"2": {"objectgroup": shapes}}}),
    ] {
        let map = tmj(tileset, json!([{"data": [1, 2, 3, 0, 0, 2], "properties": null}]));
        assert_eq!(read_files(&[("map.JSON", &map)], &plain()).unwrap().grid, ".## ..#");
    }
}

#[test]
fn tilesets_and_templates_are_found_from_the_file_that_names_them() {
    let objects = r#"<objectgroup><object template="parts/rock.tx" y="32"/>
        <object template="parts\rock.tx" x="16" y="32" width="32"/>
        <object template="parts/fence.tj" x="48" y="16"/>
        <object template="parts/fence.tj" x="64" y="16">OPEN</object></objectgroup>"#;
    let sets =
        r#"<tileset firstgid="1" source="sets/a.tsx"/><tileset firstgid="3" source="sets/b.tsj"/>"#;
    let body = [
        sets,
        &layer("", "1,2,3,4,0,0,0,0,0,0"),
        &objects.replace("OPEN", &property("solid", "false")),
    ];
    let a = tileset("", &format!(r#"<tile id="1">{}</tile>"#, property("solid", "true")));
    let files = [
        ("map.tmx", &*tmx(5, 2, &body.concat())),
        ("sets/a.tsx", &a),
        ("sets/b.tsj", r#"{"tilewidth": 16, "tiles": [{"id": 0, "type": "wall"}]}"#),
        (
            "parts/rock.tx",
            r#"<template><tileset firstgid="7" source="../sets/a.tsx"/><object gid="8" width="16" height="16"/></template>"#,
        ),
        (
            "parts/fence.tj",
            r#"{"object": {"width": 16, "height": 16, "properties": [{"name": "solid", "value": true}]}}"#,
        ),
    ];
    assert_eq!(read_files(&files, &plain()).unwrap().grid, ".##.. ####.");

    assert_says(
        &read_files(&files[..2], &plain()).unwrap_err(),
        &["map.tmx", "\"sets/b.tsj\" is missing"],
    );
    assert_says(
        &read_files(&files[..3], &plain()).unwrap_err(),
        &["object 0", "template", "rock.tx"],
    );
    assert_says(&read(files[0].1, Format::Tiled, &plain()).unwrap_err(), &["a.tsx", "by its path"]);
    let broken = [files[0], ("sets/a.tsx", "<tileset>\n<tile/></tileset>")];
    assert_says(
        &read_files(&broken, &plain()).unwrap_err(),
        &["map.tmx", "a.tsx", "line 2", "no id"],
    );
    assert_says(&read_files(&[("b.json", files[2].1)], &plain()).unwrap_err(), &["not a tileset"]);
}
