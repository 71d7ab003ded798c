//! The bake against slow, obvious ones: a ray for each cell, and a flood through voxels.

use super::*;
use crate::testing::cases;
use proptest::prelude::*;
use std::collections::BTreeSet;

fn any_role() -> impl Strategy<Value = Role> {
    prop::sample::select(vec![Role::WalkOn, Role::WalkOn, Role::Obstacle, Role::WalkThrough])
}

/// Turned boxes, slabs and ramps on a yard of 12 m. Some corners are on the borders of cells.
pub(super) fn clutter() -> impl Strategy<Value = Scene> {
    let number =
        |most: f32| prop_oneof![0.0..most, (0.0..most).prop_map(|x| (x * 2.0).floor() / 2.0)];
    let thing = (
        any_role(),
        [number(8.0), number(3.0), number(8.0)],
        [number(4.0), number(2.0), number(4.0)],
        0..4,
        0.0..0.3_f64,
    );
    prop::collection::vec(thing, 1..14).prop_map(|things| {
        let objects = things.into_iter().map(|(role, low, sides, kind, turn)| {
            let low = if kind == 0 { low } else { [low[0], (low[1] - 2.0).max(0.0), low[2]] };
            let high = [0, 1, 2].map(|axis| low[axis] + sides[axis].max(0.05));
            let mut object = if kind == 1 { ramp(low, high) } else { solid(low, high) };
            if kind == 2 {
                let (sin, cos) = turn.sin_cos();
                (object.transform[0], object.transform[2]) =
                    ([cos, 0., sin, 0.], [-sin, 0., cos, 0.]);
            }
            Object { role, ..merged(&[object], |_| ()) }
        });
        yard(12.0, 12.0, objects)
    })
}

/// The heights at which a ray meets an object, or `None` if it comes too near an edge to tell.
fn hits(object: &Object, [x, z]: [f64; 2]) -> Option<Vec<f64>> {
    let points = Vec::from_iter(object.points());
    let mut heights = Vec::new();
    for triangle in object.mesh.triangles() {
        let [a, b, c] = triangle.map(|index| points[index as usize]);
        let area = |p: [f64; 3], q: [f64; 3]| (p[0] - x) * (q[2] - z) - (p[2] - z) * (q[0] - x);
        let areas = [area(b, c), area(c, a), area(a, b)];
        let whole: f64 = areas.iter().sum();
        let least = areas.iter().fold(f64::MAX, |least, area| least.min(area * whole.signum()));
        if whole.abs() > 1e-4 && least > -5e-3 {
            (least > 5e-3).then_some(())?;
            heights.push((areas[0] * a[1] + areas[1] * b[1] + areas[2] * c[1]) / whole);
        }
    }
    Some(heights)
}

/// Wider than a block.
const SIDE: i32 = 11;
/// A voxel is half a metre high, which is more than a step, so the agent is four tall.
const HEADROOM: i32 = 4;

/// Whole voxels from the first corner up to the second.
type Voxels = [[i32; 3]; 2];

fn voxel_boxes() -> impl Strategy<Value = Vec<Voxels>> {
    let level = prop::sample::select(vec![0, 0, 0, 1, 3, 4, 4, 5, 9]);
    let one = (0..SIDE, level, 0..SIDE, [1..9_i32, 1..3, 1..9]).prop_map(|(x, y, z, [w, h, d])| {
        [[x, y, z], [(x + w).min(SIDE), y + h, (z + d).min(SIDE)]]
    });
    prop::collection::vec(one, 0..9)
}

struct VoxelWorld {
    solids: Vec<Voxels>,
    obstacles: Vec<Voxels>,
}

fn is_in(boxes: &[Voxels], at: [i32; 3]) -> bool {
    boxes.iter().any(|[low, high]| (0..3).all(|i| (low[i]..high[i]).contains(&at[i])))
}

impl VoxelWorld {
    fn is_solid(&self, at: [i32; 3]) -> bool {
        at[1] < 0 || is_in(&self.solids, at)
    }

    fn is_floor(&self, [x, y, z]: [i32; 3]) -> bool {
        [x, z].iter().all(|value| (0..SIDE).contains(value))
            && self.is_solid([x, y - 1, z])
            && (y..y + HEADROOM).all(|y| !self.is_solid([x, y, z]))
    }

    fn beside([x, y, z]: [i32; 3]) -> [[i32; 3]; 4] {
        [[x - 1, y, z], [x + 1, y, z], [x, y, z - 1], [x, y, z + 1]]
    }

    fn is_clear(&self, [x, y, z]: [i32; 3]) -> bool {
        (y..y + HEADROOM).all(|y| !is_in(&self.obstacles, [x, y, z]))
    }

    /// A clear floor that is no ledge over another.
    fn is_open(&self, at: [i32; 3]) -> bool {
        let drops = |[x, y, z]: [i32; 3]| {
            let next = (0..=y).rev().find(|&y| self.is_floor([x, y, z]));
            next.is_some_and(|next| next < y && self.is_clear([x, next, z]))
        };
        self.is_floor(at) && self.is_clear(at) && !Self::beside(at).into_iter().any(drops)
    }

    fn flood(&self, from: [i32; 3]) -> BTreeSet<[i32; 3]> {
        let mut reached = BTreeSet::new();
        let mut stack = vec![from];
        while let Some(at) = stack.pop() {
            if self.is_open(at) && reached.insert(at) {
                stack.extend(Self::beside(at));
            }
        }
        reached
    }
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn the_centre_ray_is_one_ray_for_each_cell(scene in clutter()) {
        let baked = scene.bake(&BakeOptions { sampling: Sampling::CentreRay, ..cells_of(0.7) }).unwrap();
        for cell in baked.terrain.size().cells() {
            let top = |role| {
                let of_role = scene.objects.iter().filter(|object| object.role == role);
                let all = of_role.map(|object| hits(object, baked.frame.position(cell)));
                Some(all.collect::<Option<Vec<_>>>()?.concat().into_iter().fold(f64::MIN, f64::max))
            };
            let (Some(floor), Some(obstacle)) = (top(Role::WalkOn), top(Role::Obstacle)) else { continue };
            prop_assert_eq!(baked.blocked_by[cell] == BlockedBy::NoFloor, floor == f64::MIN);
            if floor > f64::MIN && (obstacle - floor).abs() > 0.05 {
                prop_assert!((f64::from(tile(&baked, cell).ground_height) - floor).abs() < 0.02);
                prop_assert_eq!(baked.blocked_by[cell] == BlockedBy::Object, obstacle > floor);
            }
        }
    }

    #[test]
    fn boxes_bake_as_a_flood_through_their_voxels(boxes in voxel_boxes(), pick: prop::sample::Index) {
        let in_metres = |[x, y, z]: [i32; 3]| [x as f32, y as f32 / 2.0, z as f32];
        let (obstacles, solids) = boxes.split_at(boxes.len() / 4);
        let roles = [(Role::Obstacle, obstacles), (Role::WalkOn, solids)].into_iter();
        let objects = roles.flat_map(|(role, boxes)| boxes.iter().map(move |&[low, high]| block(role, in_metres(low), in_metres(high))));
        let scene = yard(SIDE as f32, SIDE as f32, objects);
        let world = VoxelWorld { solids: solids.to_vec(), obstacles: obstacles.to_vec() };
        let all = (0..SIDE * SIDE * 12).map(|n| [n % SIDE, n / SIDE / SIDE, n / SIDE % SIDE]);
        let start = *pick.get(&Vec::from_iter(all.filter(|&at| world.is_open(at))));
        let [x, y, z] = in_metres(start).map(f64::from);
        let baked = scene.bake(&seeded(&[[x + 0.5, y, z + 0.5]])).unwrap();
        let walkable = baked.terrain.walkable().cells();
        let found = walkable.map(|cell| [cell.x, (tile(&baked, cell).ground_height * 2.0) as i32, cell.y]);
        prop_assert_eq!(BTreeSet::from_iter(found), world.flood(start), "{}", drawing(&baked));
    }

    #[test]
    fn walkable_neighbours_are_never_a_leap_apart(scene in clutter(), cell_size in 0.1..1.0_f32) {
        let baked = scene.bake(&cells_of(cell_size)).unwrap();
        // From each centre stairs may lead to the border, and there is a step between them.
        let leap = 3.0 * 0.402 + 1.5 * cell_size;
        for cell in baked.terrain.walkable().cells() {
            for next in [cell.offset(1, 0), cell.offset(0, 1)].into_iter().filter(|&next| baked.terrain.walkable().get(next)) {
                let rise = tile(&baked, cell).ground_height - tile(&baked, next).ground_height;
                prop_assert!(rise.abs() <= leap, "{cell} and {next} differ by {rise}");
            }
        }
    }

    #[test]
    fn closed_triangles_are_those_left_when_no_border_is(keep in prop::collection::vec(0..20, 38), gap in 0..2) {
        let x = 1.0 + gap as f32;
        let parts = [solid([0.0; 3], [1.0; 3]), solid([x, 0.0, 0.0], [x + 1.0, 1.0, 1.0]), solid([0.0, 0.0, 1.0], [1.0, 1.0, 2.0]), sheet([-1.0, 0.0], [0.0, 1.0], 0.0)];
        let whole = merged(&parts, |_| ()).mesh;
        let kept = whole.triangles().iter().zip(keep).filter(|&(_, keep)| keep > 0);
        let mesh = Mesh::new(whole.vertices(), &Vec::from_iter(kept.map(|(&triangle, _)| triangle))).unwrap();
        let edges = |number: usize| {
            let [a, b, c] = mesh.triangles()[number].map(|index| mesh.vertices()[index as usize]);
            [[a, b], [b, c], [c, a]]
        };
        let all = 0..mesh.triangles().len();
        let mut left = Vec::from_iter(all.clone());
        for _ in all.clone() {
            let present = Vec::from_iter(left.iter().flat_map(|&number| edges(number)));
            left.retain(|&number| edges(number).iter().all(|&[a, b]| present.contains(&[b, a])));
        }
        prop_assert_eq!(Vec::from_iter(all.filter(|&number| !mesh.borders().is_open[number])), left);
    }
}
