//! What a world is made from.

use crate::{Result, named, position, world::Level};
use defilade::{
    Heightmap, Layer, LinkKind, LinkPlan, Mark, Mesh, NamedArea, Object, Role, Scene, Size, Up,
    World,
    formats::{Drawing, Fill, ReadOptions},
};
use std::sync::Arc;
use wasm_bindgen::prelude::*;

/// Options, and the meshes or outlines to bake with them.
#[wasm_bindgen]
#[derive(Default)]
pub struct Source {
    options: ReadOptions,
    scene: Scene,
    meshes: Vec<Arc<Mesh>>,
    outlines: Vec<(Vec<[f64; 2]>, Fill)>,
}

#[wasm_bindgen]
impl Source {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn set_number(&mut self, name: &str, value: f32) -> Result {
        let options = &mut self.options;
        let option = match name {
            "cellSize" => &mut options.cell_size,
            "scale" => &mut options.scale,
            "heightScale" => &mut options.height_scale,
            "agentHeight" => &mut options.agent.height,
            "step" => &mut options.agent.step,
            "slope" => &mut options.agent.slope,
            "wade" => &mut options.agent.wade,
            "crouchHeight" => &mut options.agent.crouch,
            "drop" => &mut options.agent.drop,
            "jump" => &mut options.agent.jump,
            "waterLevel" => {
                options.water_level = Some(value.into());
                return Ok(());
            }
            _ => return named("numeric option", name, None),
        };
        *option = Some(value);
        Ok(())
    }

    /// Sets an option that is a word, or adds to one that is a list of them.
    pub fn add_word(&mut self, name: &str, word: String) -> Result {
        let options = &mut self.options;
        match name {
            "walkOn" => options.roles.walk_on.push(word),
            "walkThrough" => options.roles.walk_through.push(word),
            "obstacle" => options.roles.obstacle.push(word),
            "seeThrough" => options.roles.see_through.push(word),
            "collision" => options.tiles.collision.push(word),
            "level" => options.tiles.level = Some(word),
            "up" if word == "y" || word == "z" => {
                options.up = Some(if word == "y" { Up::Y } else { Up::Z })
            }
            _ => return named("option", &format!("{name}: {word}"), None),
        }
        Ok(())
    }

    pub fn add_seeder(&mut self, at: &[f64]) -> Result {
        self.options.seeders.push(position(at)?.into());
        Ok(())
    }

    pub fn add_link(
        &mut self,
        kind: &str,
        from: &[f64],
        to: &[f64],
        is_two_way: Option<bool>,
        tag: u32,
    ) -> Result {
        let kind = named("kind of link", kind, LinkKind::named(kind))?;
        let link = LinkPlan::new(kind, position(from)?.into(), position(to)?.into()).with_tag(tag);
        let is_two_way = is_two_way.unwrap_or(link.is_two_way);
        self.options.links.push(link.with_two_way(is_two_way));
        Ok(())
    }

    /// Returns its number, for any number of objects.
    pub fn add_mesh(&mut self, vertices: &[f32], indices: &[u32]) -> Result<usize> {
        let ((vertices, []), (triangles, [])) = (vertices.as_chunks(), indices.as_chunks()) else {
            return Err(JsError::new(
                "a mesh has three numbers for each vertex, and three for each triangle",
            ));
        };
        self.meshes.push(Mesh::new(vertices, triangles)?.into());
        Ok(self.meshes.len() - 1)
    }

    pub fn add_object(
        &mut self,
        name: String,
        mesh: usize,
        matrix: &[f64],
        role: &str,
        blocks_sight: Option<bool>,
        cost: Option<f32>,
    ) -> Result {
        let roles = [
            ("walk-on", Role::WalkOn),
            ("walk-through", Role::WalkThrough),
            ("obstacle", Role::Obstacle),
        ];
        let (_, role) = named("role", role, roles.into_iter().find(|&(name, _)| name == role))?;
        let mut object =
            Object::new(&name, named("mesh of", &name, self.meshes.get(mesh))?.clone(), role);
        object.transform = match matrix.as_chunks() {
            (&[a, b, c, shift], []) => [a, b, c, shift],
            _ => return Err(JsError::new("a matrix has 16 numbers")),
        };
        object.blocks_sight = blocks_sight.unwrap_or(object.blocks_sight);
        object.mark = cost.map(|cost| Mark::Area(NamedArea::new(name, cost)).into());
        self.scene.objects.push(object);
        Ok(())
    }

    pub fn set_heights(&mut self, heights: Vec<f32>, columns: usize, spacing: f32) -> Result {
        let size = Size::new(columns, heights.len() / columns.max(1))?;
        self.scene.heightmap = Some(Heightmap::new(Layer::from_vec(size, heights)?, spacing));
        Ok(())
    }

    pub fn add_outline(&mut self, points: &[f64], blocks_sight: bool) {
        self.outlines.push((
            points.as_chunks().0.to_vec(),
            if blocks_sight { Fill::Wall } else { Fill::Pit },
        ));
    }

    pub fn read(&self, bytes: &[u8], name: &str) -> Result<Level> {
        if cfg!(feature = "formats") {
            return Ok(World::from_bytes_with(bytes, name, &self.options)?.into());
        }
        if !name.to_lowercase().ends_with(".dfl") {
            let remedy =
                "defilade/core opens only baked .dfl files; import from defilade for this one";
            return Err(JsError::new(&format!("{name}: {remedy}")));
        }
        let level = defilade::formats::BakedFile::read(bytes);
        Ok(World::from(level.map_err(|error| error.in_file(name.as_ref()))?).into())
    }

    pub fn bake(&mut self) -> Result<Level> {
        self.scene.up = self.options.up.unwrap_or_default();
        self.scene.scale = self.options.scale.unwrap_or(1.0);
        Ok(World::from_scene(&self.scene, &self.options)?.into())
    }

    pub fn draw(
        &mut self,
        left: f64,
        top: f64,
        right: f64,
        bottom: f64,
        tile: f64,
    ) -> Result<Level> {
        let mut drawing = Drawing::new([[left, top], [right, bottom]], tile);
        self.outlines.drain(..).for_each(|(points, fill)| drawing.add(points, fill));
        Ok(World::from(drawing.level(&self.options)?).into())
    }
}
