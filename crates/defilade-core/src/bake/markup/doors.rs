//! Doors from plans and from objects.

use super::{DoorPlan, Mark, Site};
use crate::{
    Error, Result,
    bake::{BakeWarning, Baked, Frame, Object},
    error::check_range,
    grid::Cell,
    terrain::{DoorId, DoorState, Terrain},
};
use glam::{DVec2, DVec3, Vec3Swizzles};
use rstar::{
    AABB, RTree,
    primitives::{GeomWithData, Rectangle},
};

/// In metres, for a door with no height of its own.
const USUAL_HEIGHT: f32 = 3.0;
/// In metres. Triangles that are so near to each other are of one door, and a leaf may be so much smaller than its doorway.
const PLAY: f64 = 0.05;
/// In metres. The corners that are so near to each other make one edge of a leaf.
const THICKEST: f64 = 0.2;

impl DoorPlan {
    /// Adds it to a terrain, on the cells that `is_floor` takes. Fails if a number is out of range, or it is on no
    /// floor and across no link.
    pub fn add_to(
        &self,
        terrain: &mut Terrain,
        frame: &Frame,
        is_floor: impl Fn(&Terrain, Cell) -> bool,
    ) -> Result<DoorId> {
        self.check()?;
        let posts = self.posts.map(|post| frame.in_cells(post));
        let middle = DVec2::from(posts[0]).midpoint(posts[1].into()).floor().as_ivec2();
        let middle = Cell::new(middle.x, middle.y);
        let given = self.posts.iter().filter_map(|&post| frame.height(post)).reduce(f32::min);
        let floor = terrain.floor_at(middle, given);
        // An obstacle may stand in the doorway.
        let ground = |cell| terrain.ground_height(cell);
        let foot = floor.and_then(ground).or(given).or(ground(middle)).unwrap_or(0.0);
        let ceiling = floor.map_or(f32::INFINITY, |floor| terrain.ceiling(floor));
        let top = self.height.map_or(ceiling.min(foot + USUAL_HEIGHT), |height| foot + height);
        let id = terrain.add_door(&self.name, posts, [foot - PLAY as f32, top], is_floor)?;
        let crosses = |link| terrain.doors_across(link, 0.0).any(|(other, _)| other == id);
        if terrain.door(id)?.cells().is_empty() && !terrain.links().iter().any(crosses) {
            terrain.remove_floorless_door();
            return Err(Error::Mismatch(
                "a door must stand on a floor; put its posts on the two sides of a doorway, or if an object stands there, make that the door",
            ));
        }
        terrain.set_door(id, self.state)?;
        Ok(id)
    }

    fn check(&self) -> Result<()> {
        check_range(
            "a door's height",
            self.height.unwrap_or(USUAL_HEIGHT),
            0.01..=1e4,
            "from 0.01 to 10000 metres",
        )
    }
}

fn is_walkable(terrain: &Terrain, cell: Cell) -> bool {
    terrain.walkable().get(cell)
}

pub(super) fn add_planned(
    plans: &[DoorPlan],
    Baked { terrain, frame, warnings, .. }: &mut Baked,
) -> Result<()> {
    for (number, plan) in (1..).zip(plans) {
        plan.check()?;
        if let Err(error) = plan.add_to(terrain, frame, is_walkable) {
            let name = if plan.name.is_empty() {
                format!("door number {number}")
            } else {
                format!("the door {:?}", plan.name)
            };
            warnings.push(BakeWarning::LeftOut(format!("left out {name}: {error}")));
        }
    }
    Ok(())
}

/// A triangle of a door, with its object and that one's state.
type Piece<'a> = ([DVec3; 3], &'a Object, DoorState);

pub(super) fn add_objects(site: Site, terrain: &mut Terrain) -> Result<()> {
    let mut pieces = Vec::new();
    for (object, mark) in site.marked() {
        if let Mark::Door(state) = *mark {
            pieces.extend(site.triangles_of(object).map(|corners| (corners, object, state)));
        }
    }
    let cell_size = f64::from(terrain.cell_size());

    for leaf in leaves(&pieces) {
        let (_, object, state) = leaf[0];
        let points = || leaf.iter().flat_map(|piece| piece.0);
        let heights = [
            points().fold(f64::MAX, |foot, point| foot.min(point.z)) - PLAY,
            points().fold(f64::MIN, |top, point| top.max(point.z)) + PLAY,
        ];
        let posts = posts(&Vec::from_iter(points().map(|point| point.xy())))
            .map(|post| (post / cell_size).into());
        let id =
            terrain.add_door(&object.name, posts, heights.map(|height| height as f32), is_walkable);
        terrain.set_door(
            id.map_err(|error| Error::Bake(format!("the door {:?}: {error}", object.name)))?,
            state,
        )?;
    }
    Ok(())
}

/// The sets of triangles that touch, in the order of their first.
fn leaves<'a>(pieces: &[Piece<'a>]) -> Vec<Vec<Piece<'a>>> {
    let bounds = |[a, b, c]: [DVec3; 3], margin: f64| {
        AABB::from_corners(
            (a.min(b).min(c) - margin).to_array(),
            (a.max(b).max(c) + margin).to_array(),
        )
    };
    let boxes = (0_u32..).zip(pieces).map(|(number, piece)| {
        GeomWithData::new(Rectangle::from_aabb(bounds(piece.0, 0.0)), number)
    });
    let mut unjoined = RTree::bulk_load(boxes.collect());
    let mut leaves = Vec::new();
    // Each is taken out when it is first met, so a leaf of many triangles costs no more than their number.
    while unjoined.size() > 0 {
        let mut leaf = Vec::new();
        let mut waiting = Vec::from_iter(unjoined.iter().next().map(|piece| piece.data));
        while let Some(piece) = waiting.pop() {
            for other in
                unjoined.drain_in_envelope_intersecting(bounds(pieces[piece as usize].0, PLAY))
            {
                leaf.push(other.data);
                waiting.push(other.data);
            }
        }
        leaf.sort_unstable();
        leaves.push(leaf);
    }
    leaves.sort_unstable();
    leaves
        .into_iter()
        .map(|leaf| leaf.into_iter().map(|piece| pieces[piece as usize]).collect())
        .collect()
}

/// The middles of the two edges that are furthest apart, and a little more.
fn posts(points: &[DVec2]) -> [DVec2; 2] {
    let furthest_from = |from: DVec2| {
        points
            .iter()
            .copied()
            .max_by(|a, b| a.distance_squared(from).total_cmp(&b.distance_squared(from)))
            .unwrap_or(from)
    };
    let middle_near = |corner: DVec2| {
        let near = || points.iter().copied().filter(|point| point.distance(corner) <= THICKEST);
        near().fold(corner, DVec2::min).midpoint(near().fold(corner, DVec2::max))
    };
    let corner = furthest_from(points[0]);
    let [one, other] = [corner, furthest_from(corner)].map(middle_near);
    let margin = (other - one).normalize_or_zero() * (PLAY + THICKEST / 2.0);
    [one - margin, other + margin]
}
