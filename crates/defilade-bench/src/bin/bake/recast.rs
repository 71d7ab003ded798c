//! The peer: `rerecast`, from rasterising to eroding, on Defilade's grid.

use anyhow::Result;
use defilade::{Agent, Baked, BitGrid, Cell, Mesh, Size, Space, Terrain};
use rerecast::{Aabb3d, AreaType, CompactHeightfield, HeightfieldBuilder, TriMesh};

/// It divides the agents' steps and height exactly.
const CELL_HEIGHT: f32 = 0.1;

pub fn triangles(mesh: &Mesh) -> TriMesh {
    TriMesh {
        vertices: mesh.vertices().iter().map(|&vertex| vertex.into()).collect(),
        indices: mesh.triangles().iter().map(|&triangle| triangle.into()).collect(),
        area_types: vec![AreaType::NOT_WALKABLE; mesh.triangles().len()],
    }
}

pub fn bake(
    mut mesh: TriMesh,
    grid: &Baked,
    agent: Agent,
    radius: f32,
) -> Result<CompactHeightfield> {
    let cell_size = grid.terrain.cell_size();
    let size = grid.terrain.storeys().plan();
    let heights = mesh.vertices.iter().map(|vertex| vertex.y);
    let (low, high) =
        heights.fold((f32::MAX, f32::MIN), |(low, high), y| (low.min(y), high.max(y)));
    let [x, z] = grid.frame.origin().map(|value| value as f32);
    let far = [x + size.width() as f32 * cell_size, high, z + size.height() as f32 * cell_size];
    let aabb = Aabb3d { min: [x, low, z].into(), max: far.into() };
    let [height, climb] =
        [agent.height, agent.step].map(|metres| (metres / CELL_HEIGHT).round() as u16);

    let mut field = HeightfieldBuilder { aabb, cell_size, cell_height: CELL_HEIGHT }.build()?;
    mesh.mark_walkable_triangles(agent.slope.to_radians());
    field.populate_from_trimesh(mesh, height, climb)?;
    let mut compact = field.into_compact(height, climb)?;
    compact.erode_walkable_area((radius / cell_size).round() as u16);
    Ok(compact)
}

/// The cells under its largest connected floor, and a point of that floor far from its edge.
pub fn largest_floor(field: &CompactHeightfield) -> Result<(BitGrid, [f64; 3])> {
    let size = Size::new(field.width.into(), field.height.into())?;
    let column = |cell: Cell| field.cell_at(cell.x as u16, cell.y as u16).index_range();
    let spans = size.cells().flat_map(|cell| column(cell).map(move |span| (cell, span)));
    let mut is_taken = Vec::from_iter(field.areas.iter().map(|area| !area.is_walkable()));
    let mut largest = Vec::new();
    for start in spans {
        let mut floor =
            Vec::from_iter((!std::mem::replace(&mut is_taken[start.1], true)).then_some(start));
        let mut done = 0;
        while let Some(&(cell, span)) = floor.get(done) {
            for (way, link) in (0..4).filter_map(|way| Some((way, field.spans[span].con(way)?))) {
                let (x, y, next) = field.con_indices(cell.x, cell.y, way, link);
                floor.extend(
                    (!std::mem::replace(&mut is_taken[next], true))
                        .then_some((Cell::new(x, y), next)),
                );
            }
            done += 1;
        }
        largest = std::cmp::max_by_key(largest, floor, Vec::len);
    }
    let mut cells = BitGrid::filled(size, false);
    largest.iter().for_each(|&(cell, _)| cells.set(cell, true));
    let room = Terrain::from_walkable(cells.clone()).clearance(Space::Move)?;
    let widest = largest.iter().max_by(|a, b| room.at(a.0).total_cmp(&room.at(b.0)));
    let &(cell, span) = widest.ok_or_else(|| anyhow::anyhow!("Recast found no floor"))?;
    let [x, z] = [cell.x, cell.y].map(|value| (value as f32 + 0.5) * field.cell_size);
    let y = f32::from(field.spans[span].y) * CELL_HEIGHT;
    let corner = field.aabb.min;
    Ok((cells, [corner.x + x, corner.y + y, corner.z + z].map(f64::from)))
}
