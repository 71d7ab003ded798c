//! The triangles that stop a body, in metres on the plan, with a tree to find those near a line.

use super::Site;
use crate::{
    Result,
    bake::{
        Role,
        wall_feet::{Corner, clip},
    },
    grid::{Cell, Layer},
    memory,
    segments::{is_near_outline, sides_of},
};
use glam::{DVec2, DVec3};
use rstar::{AABB, RTree, RTreeObject};

const BYTES_FOR_A_TRIANGLE: usize = 200;
/// In metres. A narrower crack between two triangles is no gap.
const CRACK: f64 = 0.01;

struct Triangle([Corner; 3]);

impl RTreeObject for Triangle {
    type Envelope = AABB<Corner>;

    fn envelope(&self) -> Self::Envelope {
        AABB::from_points(&self.0)
    }
}

/// A heightmap's triangles are made when they are needed.
struct Ground<'a> {
    heights: &'a Layer,
    /// Where the first sample is, at a height of 0.
    first: DVec3,
    spacing: f64,
    scale: f64,
}

pub(super) struct Triangles<'a> {
    tree: RTree<Triangle>,
    ground: Option<Ground<'a>>,
}

impl<'a> Triangles<'a> {
    pub(super) fn new(site: Site<'a>) -> Result<Self> {
        let solid = site.scene.objects.iter().filter(|object| object.role != Role::WalkThrough);
        let count: usize = solid.clone().map(|object| object.mesh.triangles().len()).sum();
        memory::require("finding links", BYTES_FOR_A_TRIANGLE * count)?;
        let triangles = solid.flat_map(|object| site.triangles_of(object));
        let tree =
            RTree::bulk_load(triangles.map(|corners| Triangle(corners.map(narrowed))).collect());
        let ground = site.scene.heightmap.as_ref().map(|map| {
            let spacing = site.lattice.cells_in(map.spacing) * f64::from(site.options.cell_size);
            let first = site.in_metres(map.corner);
            Ground { heights: &map.heights, first, spacing, scale: site.scene.scale.into() }
        });
        Ok(Self { tree, ground })
    }

    /// Whether an upright cylinder between two heights can move along a line.
    pub(super) fn is_clear(&self, line: [DVec2; 2], radius: f64, heights: [f64; 2]) -> bool {
        !self.any_slice(line, radius, heights, |outline| is_near_outline(line, outline, radius))
    }

    /// From the first to the last place where a line has no triangle between two heights, in metres along it.
    pub(super) fn gap(&self, line @ [from, to]: [DVec2; 2], heights: [f64; 2]) -> Option<[f64; 2]> {
        let heading = (to - from).normalize_or_zero();
        let mut covered = Vec::new();
        self.any_slice(line, 0.0, heights, |outline| {
            let crossings = sides_of(outline).filter_map(|side| {
                let [near, far] = side.map(|end| heading.perp_dot(end - from));
                let crossing = || side[0] + (side[1] - side[0]) * (near / (near - far));
                (near != far && near * far <= 0.0).then(|| heading.dot(crossing() - from))
            });
            covered.extend(crossings.clone().reduce(f64::min).zip(crossings.reduce(f64::max)));
            false
        });
        let length = from.distance(to);
        covered.push((length, length));
        covered.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));

        let mut gap = None;
        let mut so_far = 0.0;
        for (start, end) in covered.into_iter().filter(|&(start, _)| start <= length) {
            if start > so_far + CRACK {
                gap = Some([gap.map_or(so_far, |[first, _]: [f64; 2]| first), start]);
            }
            so_far = end.max(so_far);
        }
        gap
    }

    /// Tries the outline of each triangle's part between two heights, for all near a line and perhaps others.
    fn any_slice(
        &self,
        [from, to]: [DVec2; 2],
        margin: f64,
        [low, high]: [f64; 2],
        mut test: impl FnMut(&[DVec2]) -> bool,
    ) -> bool {
        let bounds = [(from.min(to) - margin).extend(low), (from.max(to) + margin).extend(high)];
        let envelope = AABB::from_corners(narrowed(bounds[0]), narrowed(bounds[1]));
        let of_objects =
            self.tree.locate_in_envelope_intersecting(envelope).map(|triangle| triangle.0);
        let of_ground = self.ground.iter().flat_map(|ground| ground.triangles(bounds));
        of_objects.chain(of_ground).any(|corners| {
            let (above, count) = clip(&corners, low as f32, 1.0);
            let (between, count) = clip(&above[..count], high as f32, -1.0);
            count > 0 && test(&between.map(|[x, y, _]| DVec2::new(x.into(), y.into()))[..count])
        })
    }
}

impl Ground<'_> {
    fn triangles(&self, bounds: [DVec3; 2]) -> impl Iterator<Item = [Corner; 3]> {
        let size = self.heights.size();
        let last = Cell::new(size.width() as i32 - 1, size.height() as i32 - 1);
        let [low, high] =
            bounds.map(|corner| ((corner - self.first) / self.spacing).floor().as_ivec3());
        let corner = move |x: i32, y: i32| {
            let height = f64::from(self.heights[Cell::new(x, y)]) * self.scale;
            narrowed(self.first + (DVec2::new(x.into(), y.into()) * self.spacing).extend(height))
        };
        let squares = (low.y.max(0)..=high.y.min(last.y - 1))
            .flat_map(move |y| (low.x.max(0)..=high.x.min(last.x - 1)).map(move |x| (x, y)));
        let halves = squares.map(move |(x, y)| {
            [corner(x + 1, y), corner(x, y + 1)]
                .map(|third| [corner(x, y), third, corner(x + 1, y + 1)])
        });
        halves
            .filter(|halves| halves.as_flattened().iter().all(|corner| !corner[2].is_nan()))
            .flatten()
    }
}

fn narrowed(point: DVec3) -> Corner {
    point.as_vec3().into()
}
