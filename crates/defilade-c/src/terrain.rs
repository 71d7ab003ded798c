//! The grid: from arrays, from a file, or baked from triangles.

use crate::boundary::{
    DflStatus, Options, bad, create, fill, guard, init, need, pick, put, read, slice, text,
};
use defilade::{
    Agent, BakeOptions, BitGrid, Cell, Frame, Heightmap, Layer, LinkPlan, Mesh, Object, Place,
    Role, Scene, Size, Space, Terrain, Tile,
};
use defilade_formats::{ReadOptions, read_level};
use std::{ffi::c_char, mem::MaybeUninit};

/// A level as a grid.
pub struct DflTerrain {
    pub inner: Terrain,
    pub frame: Frame,
}

/// Triangles and a heightmap to bake. Y is up.
pub struct DflScene {
    pub(crate) inner: Scene,
    pub(crate) seeders: Vec<Place>,
    pub(crate) links: Vec<LinkPlan>,
}

/// What an object means for movement.
#[repr(C)]
#[allow(dead_code, reason = "it names numbers for C")]
pub enum DflRole {
    WalkOn = 0,
    WalkThrough = 1,
    Obstacle = 2,
}

/// Lengths are metres.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct DflBakeOptions {
    pub size: usize,
    /// NaN chooses the finest that the scene's size allows, down to the default of 0.2.
    pub cell_size: f32,
    pub agent_height: f32,
    pub step: f32,
    /// In degrees.
    pub slope: f32,
    pub wade: f32,
    /// NaN, the default, is no water.
    pub water_level: f32,
    /// The headroom that the agent needs when it crouches. NaN, the default, is no crouching.
    pub crouch_height: f32,
    /// The furthest that it drops from a ledge, and the widest gap that it jumps. Default 0.
    pub drop: f32,
    pub jump: f32,
}

impl Options for DflBakeOptions {
    fn defaults() -> Self {
        let Agent { height, step, slope, wade, .. } = Agent::default();
        let cell_size = BakeOptions::default().cell_size;
        Self {
            size: size_of::<Self>(),
            cell_size,
            agent_height: height,
            step,
            slope,
            wade,
            water_level: f32::NAN,
            crouch_height: f32::NAN,
            drop: 0.0,
            jump: 0.0,
        }
    }
}

/// Sets the defaults. Pass `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_bake_options_init(
    options: *mut DflBakeOptions,
    size: usize,
) -> DflStatus {
    unsafe { init(options, size) }
}

/// From a byte for each cell, row by row, in which 0 is a wall.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_terrain_new(
    walkable: *const u8,
    width: u32,
    height: u32,
    cell_size: f32,
    out: Option<&mut MaybeUninit<*mut DflTerrain>>,
) -> DflStatus {
    create(out, || {
        let size = Size::new(width as usize, height as usize)?;
        let bytes = unsafe { slice(walkable, size.cell_count(), "walkable") }?;
        let mut inner = Terrain::from_walkable(BitGrid::from_fn(size, |at| {
            bytes[at.y as usize * size.width() + at.x as usize] != 0
        }));
        inner.set_cell_size(cell_size)?;
        Ok(DflTerrain { frame: Frame::of(&inner), inner })
    })
}

/// Reads any level file, and bakes it if it needs that. A project file holds the options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_terrain_read(
    path: *const c_char,
    out: Option<&mut MaybeUninit<*mut DflTerrain>>,
) -> DflStatus {
    create(out, || {
        let level = read_level(unsafe { text(path, "path") }?, &ReadOptions::default())?;
        Ok(DflTerrain { frame: level.frame_or_metres(), inner: level.terrain })
    })
}

/// Null is let pass, here and in every other free.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_terrain_free(_terrain: Option<Box<DflTerrain>>) {}

/// Its columns and rows, which are those of every buffer. The rows of storey 0 are first, and are the level seen
/// from above. Other storeys follow; `dfl_terrain_cell_on` and `dfl_terrain_locate` tell where.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_terrain_size(
    terrain: Option<&DflTerrain>,
    width: Option<&mut MaybeUninit<u32>>,
    height: Option<&mut MaybeUninit<u32>>,
) -> DflStatus {
    guard(|| {
        let size = need(terrain, "terrain")?.inner.size();
        put(width, "width", size.width() as u32).and(put(height, "height", size.height() as u32))
    })
}

/// The cell of storey 0 at a position along the ground, in the level's own coordinates. It may be outside the grid.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_terrain_cell(
    terrain: Option<&DflTerrain>,
    x: f64,
    z: f64,
    out: Option<&mut MaybeUninit<crate::boundary::DflCell>>,
) -> DflStatus {
    guard(|| {
        if !(x.is_finite() && z.is_finite()) {
            return Err(bad("a position needs two finite numbers"));
        }
        let DflTerrain { inner, frame } = need(terrain, "terrain")?;
        let cell = frame.cell(Place::Position([x, z]));
        // Just past the last row of storey 0 is another storey.
        let upper_rows = inner.size().height() - inner.storeys().plan().height();
        let is_past = cell.y >= inner.storeys().plan().height() as i32;
        put(out, "out", cell.offset(0, if is_past { upper_rows as i32 } else { 0 }).into())
    })
}

/// The position of a cell's centre.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_terrain_position(
    terrain: Option<&DflTerrain>,
    x: i32,
    y: i32,
    out_x: Option<&mut MaybeUninit<f64>>,
    out_z: Option<&mut MaybeUninit<f64>>,
) -> DflStatus {
    guard(|| {
        let DflTerrain { inner, frame } = need(terrain, "terrain")?;
        let [x, z] = frame.position(inner.storeys().plan_cell(Cell::new(x, y)));
        put(out_x, "out_x", x).and(put(out_z, "out_z", z))
    })
}

/// 1 for each walkable cell and 0 for the rest, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_terrain_walkable(
    terrain: Option<&DflTerrain>,
    buffer: *mut u8,
    capacity: usize,
) -> DflStatus {
    guard(|| {
        let walkable = need(terrain, "terrain")?.inner.free_cells(Space::Move)?.to_layer();
        unsafe { fill(buffer, capacity, walkable.into_vec().into_iter()) }
    })
}

/// Changes one cell. `blocker_height` is what hides things there: 0 for nothing, INFINITY for a building.
/// Sight and route maps follow through their own update calls.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_terrain_set_tile(
    terrain: Option<&mut DflTerrain>,
    x: i32,
    y: i32,
    walkable: bool,
    ground_height: f32,
    blocker_height: f32,
    cost: f32,
) -> DflStatus {
    guard(|| {
        let mut tile = Tile::GROUND;
        (tile.walkable, tile.ground_height, tile.blocker_height, tile.cost) =
            (walkable, ground_height, blocker_height, cost);
        Ok(need(terrain, "terrain")?.inner.set_tile(Cell::new(x, y), tile)?)
    })
}

/// An empty scene.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_scene_new(out: Option<&mut MaybeUninit<*mut DflScene>>) -> DflStatus {
    create(out, || Ok(DflScene { inner: Scene::default(), seeders: Vec::new(), links: Vec::new() }))
}

/// Frees a scene.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_scene_free(_scene: Option<Box<DflScene>>) {}

/// Copies a mesh: three floats for each vertex, and three indexes for each triangle. `role` is a DflRole.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_scene_add_mesh(
    scene: Option<&mut DflScene>,
    vertices: *const f32,
    vertex_count: usize,
    triangles: *const u32,
    triangle_count: usize,
    role: u32,
) -> DflStatus {
    guard(|| {
        let objects = &mut need(scene, "scene")?.inner.objects;
        let role = pick("role", role, &[Role::WalkOn, Role::WalkThrough, Role::Obstacle])?;
        let mesh = unsafe {
            Mesh::new(
                slice(vertices.cast(), vertex_count, "vertices")?,
                slice(triangles.cast(), triangle_count, "triangles")?,
            )
        }?;
        objects.push(Object::new(format!("mesh {}", objects.len()), mesh, role));
        Ok(())
    })
}

/// Copies the ground's heights, row by row. They are its vertices, `spacing` metres apart, and a NaN is a hole.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_scene_set_heightmap(
    scene: Option<&mut DflScene>,
    heights: *const f32,
    width: u32,
    height: u32,
    spacing: f32,
) -> DflStatus {
    guard(|| {
        let size = Size::new(width as usize, height as usize)?;
        let heights = Layer::from_vec(
            size,
            unsafe { slice(heights, size.cell_count(), "heights") }?.to_vec(),
        )?;
        need(scene, "scene")?.inner.heightmap = Some(Heightmap::new(heights, spacing));
        Ok(())
    })
}

/// What no seeder reaches is blocked.
#[unsafe(no_mangle)]
pub extern "C" fn dfl_scene_add_seeder(
    scene: Option<&mut DflScene>,
    x: f64,
    y: f64,
    z: f64,
) -> DflStatus {
    guard(|| match [x, y, z].iter().all(|at| at.is_finite()) {
        true => need(scene, "scene").map(|scene| scene.seeders.push(Place::Point([x, y, z]))),
        false => Err(bad("a seeder needs three finite numbers")),
    })
}

impl DflScene {
    pub(crate) fn options(&self, given: DflBakeOptions) -> ReadOptions {
        let unless_nan = |value: f32| Some(value).filter(|value| !value.is_nan());
        let mut options = ReadOptions::default();
        options.cell_size = unless_nan(given.cell_size);
        options.water_level = unless_nan(given.water_level).map(f64::from);
        options.seeders.clone_from(&self.seeders);
        options.links.clone_from(&self.links);
        options.agent.height = Some(given.agent_height);
        options.agent.step = Some(given.step);
        options.agent.slope = Some(given.slope);
        options.agent.wade = Some(given.wade);
        options.agent.crouch = unless_nan(given.crouch_height);
        options.agent.drop = Some(given.drop);
        options.agent.jump = Some(given.jump);
        options
    }
}

/// Bakes a scene to a grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dfl_scene_bake(
    scene: Option<&DflScene>,
    options: *const DflBakeOptions,
    out: Option<&mut MaybeUninit<*mut DflTerrain>>,
) -> DflStatus {
    create(out, || {
        let scene = need(scene, "scene")?;
        let given = unsafe { read(options) }?;
        let baked =
            scene.inner.bake(&scene.options(given).for_scene(&scene.inner, &mut Vec::new()))?;
        Ok(DflTerrain { inner: baked.terrain, frame: baked.frame })
    })
}
