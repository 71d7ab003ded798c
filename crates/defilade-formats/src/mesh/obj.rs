//! Wavefront OBJ: vertices, faces, and the names of objects, groups and materials.
//!
//! The crates for this format give no line for a fault, and drop a material's name when its `.mtl`
//! file is missing. Both matter here.
//!
//! Faces may have any number of corners, and may be concave. Free-form surfaces and `call` give a warning.

use super::{
    Casting,
    colliders::{self, Piece},
    roles::Part,
};
use crate::{Error, Result};
use defilade_core::{Mesh, Object, Up};
use glam::{DMat4, DVec3};
use std::collections::HashMap;

/// Vertices further out than this are stored relative to the first, or `f32` would lose centimetres.
const FAR: f64 = 1e5;

const AFTER_KEYWORD: [char; 3] = [' ', '\t', '\\'];

#[derive(Default)]
struct Reader<'a> {
    vertices: Vec<DVec3>,
    /// The current object, group and material.
    names: [&'a str; 3],
    /// Faces of one name and part are one mesh, since a solid may have several materials.
    meshes: Vec<(&'a str, Part, Vec<[u32; 3]>)>,
    places: HashMap<(&'a str, Part), usize>,
    /// The place in `meshes` for the current names, once a face has needed it.
    current: Option<usize>,
    is_group_used: bool,
    corners: Vec<u32>,
}

pub(crate) fn parse(
    text: &str,
    up: Up,
    casting: &mut Casting,
    warnings: &mut Vec<String>,
) -> Result<Vec<Object>> {
    super::obj_count::check_triangle_count(text)?;
    let mut unread = None;
    let mut reader = Reader::default();
    // Vertices go first, since a face may name a later one.
    for is_first_pass in [true, false] {
        let mut vertices_so_far = 0;
        for (number, line) in lines(text) {
            if number % 4096 == 0 {
                defilade_core::Cancel::check_here();
            }
            let (keyword, rest) = line.split_once(AFTER_KEYWORD).unwrap_or((line, ""));
            let read = match (keyword, is_first_pass) {
                ("v" | "V", true) => reader.vertex(rest),
                ("f" | "F" | "fo", false) => reader.face(rest, vertices_so_far, casting),
                _ => Ok(()),
            };
            read.map_err(|fault| {
                Error::at_line(number, format!("{}{fault}", reader.whereabouts()))
            })?;
            match keyword {
                "v" | "V" => vertices_so_far += 1,
                "o" | "O" => {
                    // Exporters that give both start a group after its object; some start it just before.
                    let group = if reader.is_group_used { "" } else { reader.names[1] };
                    (reader.names[0], reader.names[1], reader.current) = (rest.trim(), group, None)
                }
                "surf" | "call" => unread = unread.or(Some((number, keyword))),
                "g" | "G" => {
                    (reader.names[1], reader.current, reader.is_group_used) =
                        (rest.trim(), None, false)
                }
                "f" | "F" | "fo" => reader.is_group_used = true,
                _ if keyword.eq_ignore_ascii_case("usemtl") => {
                    (reader.names[2], reader.current) = (rest.trim(), None)
                }
                _ => {}
            }
        }
        reader.names = Default::default();
    }
    warnings.extend(unread.map(|(line, keyword)| {
        format!("line {line}: `{keyword}` is not read, so its geometry is left out; export it as polygons")
    }));
    if reader.meshes.is_empty() {
        return Err(Error::new(
            "this file has no faces; export the level's meshes as Wavefront OBJ",
        ));
    }
    Ok(colliders::resolve(reader.pieces(casting)?, up, warnings))
}

/// Each statement with the number of its first line.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut rest = text;
    let mut number = 1;
    std::iter::from_fn(move || {
        let start = Some(rest).filter(|rest| !rest.is_empty())?;
        let first = number;
        loop {
            let end = rest.bytes().position(|byte| byte == b'\n' || byte == b'\r');
            let (line, after) = rest.split_at(end.unwrap_or(rest.len()));
            let whole = start[..start.len() - after.len()].trim();
            rest = after.strip_prefix("\r\n").or(after.get(1..)).unwrap_or_default();
            number += 1;
            // A backslash continues a vertex, a face or a list of groups. Elsewhere it is likely the end of a path.
            if !(line.ends_with('\\') && whole.starts_with(['v', 'f', 'g']) && !line.contains('#'))
            {
                return Some((first, whole));
            }
        }
    })
}

/// A comment starts a word, since `1.#INF` is how some exporters write infinity.
fn words(rest: &str) -> impl Iterator<Item = &str> {
    let words = rest.split_ascii_whitespace().take_while(|word| !word.starts_with('#'));
    words.map(|word| word.trim_end_matches('\\')).filter(|word| !word.is_empty())
}

impl Reader<'_> {
    fn whereabouts(&self) -> String {
        let name = self.names[..2].iter().rfind(|name| !name.is_empty());
        name.map(|name| format!("in {name:?}, ")).unwrap_or_default()
    }

    fn vertex(&mut self, rest: &str) -> Result<(), String> {
        let mut words = words(rest);
        let mut coordinate = || {
            let word = words
                .next()
                .ok_or("this vertex has fewer than three numbers; export the level again")?;
            // Some exporters follow the system's decimal comma. Spaces separate, so it is no ambiguity.
            let value = word.parse::<f64>().or_else(|_| word.replace(',', ".").parse());
            value.ok().filter(|&value| (value as f32).is_finite()).ok_or_else(|| {
                format!("this vertex has {word:?}, which is not a finite number; repair the mesh and export it again")
            })
        };
        self.vertices.push(DVec3::new(coordinate()?, coordinate()?, coordinate()?));
        Ok(())
    }

    fn face(&mut self, rest: &str, before: i64, casting: &mut Casting) -> Result<(), String> {
        let count = self.vertices.len() as i64;
        self.corners.clear();
        for word in words(rest) {
            let given = word.split_once('/').map_or(word, |(first, _)| first).parse::<i64>();
            let given = given.map_err(|_| {
                format!(
                    "this face has {word:?}, which is not a vertex index; export the level again"
                )
            })?;
            let index = if given < 0 { before + given } else { given - 1 };
            if !(0..count).contains(&index) {
                return Err(format!(
                    "this face has the index {given}, which is out of range for vertices 1 to {count}; export the level again"
                ));
            }
            self.corners.push(index as u32);
        }
        if self.corners.len() < 3 {
            // It has no area, and is counted with the other such.
            let first =
                *self.corners.first().ok_or("this face has no corners; export the level again")?;
            self.corners = vec![first; 3];
        }
        let place = self.current.unwrap_or_else(|| self.start_mesh(casting));
        triangulate(&self.corners, &self.vertices, &mut self.meshes[place].2);
        Ok(())
    }

    fn start_mesh(&mut self, casting: &mut Casting) -> usize {
        let [object, group, material] = self.names;
        // A face may be in several groups, or in one whose name has spaces.
        let names =
            Vec::from_iter([object, group].into_iter().chain(group.split_ascii_whitespace()));
        let part = casting.part(Part::default(), &names, &[material]);
        let name = [group, object].into_iter().find(|name| !name.is_empty()).unwrap_or("unnamed");
        // A collider may be a group of the object that it is for.
        let key = if object.is_empty()
            || super::hints::read(group).is_some() && !group.starts_with(object)
        {
            name
        } else {
            object
        };
        let place = *self.places.entry((key, part)).or_insert(self.meshes.len());
        if place == self.meshes.len() {
            self.meshes.push((key, part, Vec::new()));
        }
        *self.current.insert(place)
    }

    fn pieces(self, casting: &mut Casting) -> Result<Vec<Piece>> {
        let mut numbers = vec![(usize::MAX, 0); self.vertices.len()];
        let mut pieces = Vec::new();
        for (place, (name, part, mut triangles)) in self.meshes.into_iter().enumerate() {
            let first = self.vertices[triangles[0][0] as usize];
            let is_far = |index: &u32| self.vertices[*index as usize].abs().max_element() > FAR;
            let shift = if triangles.as_flattened().iter().all(is_far) {
                first.round()
            } else {
                DVec3::ZERO
            };
            let mut used = Vec::new();
            for index in triangles.as_flattened_mut() {
                let number = &mut numbers[*index as usize];
                if number.0 != place {
                    *number = (place, used.len() as u32);
                    used.push((self.vertices[*index as usize] - shift).as_vec3().to_array());
                }
                *index = number.1;
            }
            let mesh = Mesh::new(&used, &triangles)
                .map_err(|error| Error::new(format!("in {name:?}, {error}")))?;
            pieces.extend(casting.object(name, mesh.into(), part).map(|mut object| {
                object.transform = DMat4::from_translation(shift).to_cols_array_2d();
                Piece::alone(object, part)
            }));
        }
        Ok(pieces)
    }
}

/// Adds at least one triangle. A fan would cover the notch of a concave face.
fn triangulate(corners: &[u32], vertices: &[DVec3], triangles: &mut Vec<[u32; 3]>) {
    let fan = (2..corners.len()).map(|last| [corners[0], corners[last - 1], corners[last]]);
    let normal = |triangle: [u32; 3]| {
        let [a, b, c] = triangle.map(|index| vertices[index as usize]);
        (b - a).cross(c - a)
    };
    let front: DVec3 = if corners.len() == 3 { DVec3::ZERO } else { fan.clone().map(normal).sum() };
    if fan.clone().all(|triangle| normal(triangle).dot(front) >= 0.0) {
        return triangles.extend(fan);
    }
    let (across, up) = front.normalize_or(DVec3::Y).any_orthonormal_pair();
    let flat =
        corners.iter().map(|&index| [across, up].map(|axis| axis.dot(vertices[index as usize])));
    let mut places: Vec<u32> = Vec::new();
    earcut::Earcut::new().earcut(flat, &[], &mut places);
    if places.is_empty() {
        return triangles.extend(fan);
    }
    triangles.extend(places.chunks_exact(3).map(|places| {
        let [a, b, c] = [0, 1, 2].map(|corner| corners[places[corner] as usize]);
        if normal([a, b, c]).dot(front) < 0.0 { [a, c, b] } else { [a, b, c] }
    }));
}
