//! Sight and cover on a real mesh, judged by Embree's rays against the file's own triangles.

use crate::Embree;
use anyhow::Result;
use defilade::{Cell, Eye, Scene, Unit, View, ViewOptions, World};
use defilade_formats::{ReadOptions, Source};
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg64Mcg;
use std::path::Path;

/// The meshes that are levels, each with its metres in a unit.
pub const MESHES: [(&str, f32); 15] = [
    ("obj/recast/dungeon.obj", 1.0),
    ("obj/recast/nav_test.obj", 1.0),
    ("obj/recast/undulating.obj", 1.0),
    ("obj/cube2/tesseract/complex.obj", 0.125),
    ("obj/cube2/tesseract/turbine.obj", 0.125),
    ("obj/cube2/redeclipse/dutility.obj", 0.125),
    ("obj/dotrecast/bridge.obj", 1.0),
    ("obj/godot_navigation/level_mesh.obj", 1.0),
    ("gltf/godot_demos/global_illumination/zdm2.glb", 1.0),
    ("gltf/godot_demos/truck_town/town/model/town_model.gltf", 1.0),
    ("gltf/gdquest_tps/Environment/terrain.glb", 1.0),
    ("gltf/navcat/bridges.glb", 1.0),
    ("gltf/navcat/proto-level.glb", 1.0),
    ("gltf/vleue_navigator/meshes/navmesh.glb", 1.0),
    ("gltf/vleue_navigator/recast/dungeon.glb", 1.0),
];
/// In metres: of the unit that takes cover, and the walk that it may take.
pub const RADIUS: f32 = 0.4;
const WALK: f32 = 20.0;

/// In the level's own coordinates, with y up.
pub type Point = [f32; 3];

/// One level, and its oracle.
pub struct Trial {
    /// Baked with the defaults.
    pub world: World,
    /// In the level's own units.
    pub embree: Embree,
    /// The cells of the play area.
    pub floors: Vec<Cell>,
    /// In metres, for lines and views.
    pub eye_height: f32,
    random: Pcg64Mcg,
}

/// How many answers were right, and how many there were.
#[derive(Clone, Copy, Debug, Default)]
pub struct Score(pub usize, pub usize);

impl Score {
    /// In percent; 100 of none.
    pub fn percent(self) -> f64 {
        if self.1 == 0 { 100.0 } else { 100.0 * self.0 as f64 / self.1 as f64 }
    }
}

impl Extend<bool> for Score {
    fn extend<I: IntoIterator<Item = bool>>(&mut self, answers: I) {
        for is_right in answers {
            *self = Self(self.0 + usize::from(is_right), self.1 + 1);
        }
    }
}

impl Trial {
    /// Of a level that is turned by so many degrees.
    pub fn new(file: &Path, scale: f32, degrees: f64) -> Result<Self> {
        let options = ReadOptions::default().with_scale(Some(scale));
        let source = Source::read(file, &options)?;
        let mut scene = source.scene().expect("it is a mesh").clone();
        let (sin, cos) = libm::sincos(degrees.to_radians());
        for [x, _, z, _] in scene.objects.iter_mut().flat_map(|object| &mut object.transform) {
            (*x, *z) = (*x * cos - *z * sin, *x * sin + *z * cos);
        }
        let embree = Embree::new(&triangles(&scene))?;
        let world = World::bake(&scene, &options.for_scene(&scene, &mut Vec::new()))?;
        let floors = world.terrain().play_area().cells().collect();
        Ok(Self {
            world,
            embree,
            floors,
            eye_height: Eye::STANDING,
            random: Pcg64Mcg::seed_from_u64(19),
        })
    }

    /// The point so many metres over another.
    pub fn over(&self, [x, y, z]: Point, metres: f32) -> Point {
        [x, y + metres / self.world.frame().scale() as f32, z]
    }

    /// The centre of a cell, on its floor.
    pub fn centre(&self, cell: Cell) -> Point {
        let position = self.world.position(cell);
        [0, 1, 2].map(|axis| position[axis] as f32)
    }

    /// Anywhere on any floor of the play area.
    pub fn place(&mut self) -> Point {
        let cell = self.floors[self.random.next_u64() as usize % self.floors.len()];
        let [x, y, z] = self.centre(cell);
        let side = self.world.frame().step()[0] as f32;
        let [dx, dz] =
            [(); 2].map(|()| side * ((self.random.next_u32() % 980) as f32 / 1e3 - 0.49));
        [x + dx, y, z + dz]
    }

    /// The line between the eyes of two units that stand.
    pub fn line(&self, places: [Point; 2]) -> [Point; 2] {
        places.map(|place| self.over(place, self.eye_height))
    }

    /// Adds so many lines of sight to a score.
    pub fn judge_lines(&mut self, count: usize, score: &mut Score) -> Result<()> {
        for _ in 0..count {
            let ends = [self.place(), self.place()];
            score.extend([self.world.sees_with(
                ends[0],
                self.eye_height,
                ends[1],
                self.eye_height,
            )? == self.embree.is_open(self.line(ends))]);
        }
        Ok(())
    }

    /// Adds the cells of so many views, and of a large level a share of them.
    pub fn judge_views(&mut self, count: usize, score: &mut Score) -> Result<()> {
        let mut view = View::new();
        for _ in 0..count {
            let observer = self.place();
            self.world.view(
                observer,
                self.eye_height,
                &ViewOptions::default().with_target_height(self.eye_height),
                &mut view,
            )?;
            let cells = self.floors.iter().step_by(1 + self.floors.len() / 100_000);
            score.extend(cells.map(|&cell| {
                view.contains(cell) == self.embree.is_open(self.line([observer, self.centre(cell)]))
            }));
        }
        Ok(())
    }

    /// Up to so many units with room to stand, each with a threat that sees it.
    pub fn alarms(&mut self, count: usize) -> Result<Vec<[Point; 2]>> {
        let mut alarms = Vec::new();
        for _ in 0..200 * count {
            let ends = [self.place(), self.place()];
            if self.embree.is_open(self.line(ends))
                && self.world.nearest(ends[0], Unit::disc(RADIUS)?)?.is_some()
                && self.cover(ends).is_ok()
            {
                alarms.push(ends);
            }
            if alarms.len() == count {
                break;
            }
        }
        Ok(alarms)
    }

    /// Where a unit takes cover from a threat.
    pub fn cover(&self, [unit, threat]: [Point; 2]) -> Result<Option<Point>> {
        let best = self.world.take_cover(unit, &[threat], Unit::disc(RADIUS)?, WALK)?;
        Ok(best.map(|position| [0, 1, 2].map(|axis| position[axis] as f32)))
    }

    /// Adds for up to so many covers whether they hide a crouching unit's head and shoulders. The points that are
    /// tried lie between those that the rule itself tries.
    pub fn judge_covers(&mut self, count: usize, score: &mut Score) -> Result<()> {
        for alarm in self.alarms(count)? {
            let Some([x, y, z]) = self.cover(alarm)? else { continue };
            let eye = self.over(alarm[1], Eye::STANDING);
            let [dx, dz] = [x - eye[0], z - eye[2]];
            let across = RADIUS / self.world.frame().scale() as f32 / (dx * dx + dz * dz).sqrt();
            let body =
                [(0.0, 0.89), (0.3, 0.85), (-0.3, 0.85), (0.9, 0.75), (-0.9, 0.75), (0.0, 0.75)];
            let part = |(side, height): (f32, f32)| {
                self.over([x - side * across * dz, y, z + side * across * dx], height)
            };
            score.extend([!body.into_iter().any(|point| self.embree.is_open([eye, part(point)]))]);
        }
        Ok(())
    }
}

fn triangles(scene: &Scene) -> Vec<[Point; 3]> {
    let mut triangles = Vec::new();
    for object in scene.objects.iter().filter(|object| object.blocks_sight) {
        let [x, y, z, shift] = object.transform;
        let point = |index: u32| {
            let [a, b, c] = object.mesh.vertices()[index as usize].map(f64::from);
            [0, 1, 2].map(|axis| (a * x[axis] + b * y[axis] + c * z[axis] + shift[axis]) as f32)
        };
        triangles.extend(object.mesh.triangles().iter().map(|corners| corners.map(point)));
    }
    triangles
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::Write;

    #[test]
    fn sight_and_cover_agree_with_embree_on_real_levels() -> Result<()> {
        let levels = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/levels");
        if !levels.exists() || Embree::new(&[[[0.0; 3]; 3]]).is_err() {
            // Not `eprintln`, which the test runner hides.
            return Ok(std::io::stderr().write_all(b"skipped: it needs ../shared and Embree 3\n")?);
        }
        let mut covers = Score::default();
        for (name, scale) in MESHES {
            let mut trial = Trial::new(&levels.join(name), scale, 31.0)?;
            // At a round height lines lie exactly on edges, where Embree's rounding decides.
            trial.eye_height = 1.687;
            let [mut lines, mut views] = [Score::default(); 2];
            trial.judge_lines(10_000, &mut lines)?;
            trial.judge_views(2, &mut views)?;
            trial.judge_covers(20, &mut covers)?;
            assert!(
                lines.percent() >= 99.9 && views.percent() >= 99.5,
                "{name}: {lines:?}, {views:?}"
            );
        }
        assert!(covers.1 > 100 && covers.percent() >= 99.0, "{covers:?}");
        Ok(())
    }
}
