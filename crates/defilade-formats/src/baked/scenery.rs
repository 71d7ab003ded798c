//! The section of what blocks sight on a level of meshes.

use super::container::{List, Sections, SectionsWriter, Tag};
use crate::Result;
use defilade_core::{
    Layer, Size, Terrain,
    terrain::{Heightfield, Occluder, Occluders, Rebuilt, Scenery, Screen},
};
use serde::{Deserialize, Serialize};
use std::{
    borrow::Cow,
    io::{self, Write},
};

const SCENERY: Tag = *b"TRIS";

#[derive(Serialize, Deserialize)]
struct SceneryRecord<'a, Objects> {
    objects: Objects,
    ground: Option<GroundRecord<'a>>,
    /// A cell, and then its ground, its old top and its new one.
    rebuilt: Vec<([i32; 2], [f32; 3])>,
    /// A number, an outline, and the heights of the foot and the top.
    screens: Vec<(u64, Vec<[f64; 2]>, [f32; 2])>,
}

#[derive(Serialize, Deserialize)]
struct ObjectRecord<'a> {
    name: Cow<'a, str>,
    is_bush: bool,
    vertices: Cow<'a, [[i32; 3]]>,
    triangles: Cow<'a, [[u32; 3]]>,
}

#[derive(Serialize, Deserialize)]
struct GroundRecord<'a> {
    size: [usize; 2],
    heights: Cow<'a, [f32]>,
    corner: [f64; 2],
    side: f64,
}

pub(super) fn write(out: &mut SectionsWriter<impl Write>, terrain: &Terrain) -> io::Result<()> {
    let Some(scenery) = terrain.scenery() else { return Ok(()) };
    let Occluders { objects, ground } = scenery.occluders();
    let rebuilt = scenery.rebuilt().iter();
    let screens = scenery.screens().iter();
    let record = SceneryRecord {
        objects: List(|| {
            objects.iter().map(|object| ObjectRecord {
                name: Cow::from(&object.name),
                is_bush: object.is_bush,
                vertices: Cow::from(&object.vertices),
                triangles: Cow::from(&object.triangles),
            })
        }),
        ground: ground.as_ref().map(|Heightfield { heights, corner, side }| GroundRecord {
            size: [heights.size().width(), heights.size().height()],
            heights: heights.values().into(),
            corner: *corner,
            side: *side,
        }),
        rebuilt: rebuilt
            .map(|(&cell, change)| (cell.into(), [change.ground, change.old_top, change.top]))
            .collect(),
        screens: screens
            .map(|(&number, screen)| (number, screen.outline.to_vec(), screen.heights))
            .collect(),
    };
    out.put(SCENERY, &record)
}

pub(super) fn read(sections: &Sections, terrain: &mut Terrain) -> Result<()> {
    if !sections.has(SCENERY) {
        return Ok(());
    }
    let SceneryRecord::<Vec<ObjectRecord>> { objects, ground, rebuilt, screens } =
        sections.get(SCENERY)?;
    let objects = objects.into_iter().map(|object| Occluder {
        name: object.name.into_owned(),
        is_bush: object.is_bush,
        vertices: object.vertices.into_owned(),
        triangles: object.triangles.into_owned(),
    });
    let ground =
        ground.map(|GroundRecord { size: [width, height], heights, corner, side }| -> Result<_> {
            let heights = Layer::from_vec(Size::new(width, height)?, heights.into_owned())?;
            Ok(Heightfield { heights, corner, side })
        });
    let occluders = Occluders { objects: objects.collect(), ground: ground.transpose()? };
    let rebuilt = rebuilt
        .into_iter()
        .map(|(cell, [ground, old_top, top])| (cell.into(), Rebuilt { ground, old_top, top }));
    let screens = screens
        .into_iter()
        .map(|(number, outline, heights)| (number, Screen { outline: outline.into(), heights }));
    Ok(terrain.set_scenery(Some(Scenery::from_parts(
        occluders,
        rebuilt.collect(),
        screens.collect(),
    )?))?)
}
