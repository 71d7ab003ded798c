//! A route judged by the level's own triangles, with no grid.

use defilade::{Position, Scene};
use std::collections::HashMap;

type Point = [f64; 3];

/// In metres, with y up, and listed for each square metre that they are over.
pub struct Triangles {
    over: HashMap<[i32; 2], Vec<[Point; 3]>>,
    scale: f64,
}

impl Triangles {
    pub fn of(scene: &Scene) -> Self {
        let scale = f64::from(scene.scale);
        let mut over = HashMap::<_, Vec<_>>::new();
        for object in &scene.objects {
            let [x, y, z, shift] = object.transform;
            for corners in object.mesh.triangles() {
                let triangle = corners.map(|corner| {
                    let [a, b, c] = object.mesh.vertices()[corner as usize].map(f64::from);
                    [0, 1, 2]
                        .map(|axis| scale * (a * x[axis] + b * y[axis] + c * z[axis] + shift[axis]))
                });
                squares(&triangle)
                    .for_each(|square| over.entry(square).or_default().push(triangle));
            }
        }
        Self { over, scale }
    }

    /// What is wrong with a route for a unit that climbs so high a step, if anything is.
    pub fn fault(&self, route: &[Position], step: f64) -> Option<String> {
        let points =
            Vec::from_iter(route.iter().map(|at| [0, 1, 2].map(|axis| self.scale * at[axis])));
        // The line may be 0.2 m off the floor.
        let knee = step + 0.25;
        for leg in points.windows(2) {
            let way = minus(leg[1], leg[0]);
            let count = (dot(way, way).sqrt() / 0.05).ceil().max(1.0);
            let at = |number: u32, [dx, dy, dz]: Point| {
                let share = f64::from(number) / count;
                [
                    leg[0][0] + share * way[0] + dx,
                    leg[0][1] + share * way[1] + dy,
                    leg[0][2] + share * way[2] + dz,
                ]
            };
            for number in 0..count as u32 {
                let is_hit = |height| {
                    self.meets([number, number + 1].map(|end| at(end, [0.0, height, 0.0])))
                };
                if [knee, 1.2, 1.5].into_iter().any(is_hit) {
                    return Some(format!("it crosses a triangle at {:?}", at(number, [0.0; 3])));
                }
                // A foot spans a narrow gap.
                let soles = [[0.0, 0.0], [0.06, 0.0], [-0.06, 0.0], [0.0, 0.06], [0.0, -0.06]];
                if !soles
                    .into_iter()
                    .any(|[dx, dz]| self.meets([knee, -knee].map(|dy| at(number, [dx, dy, dz]))))
                {
                    return Some(format!("it leaves the floor at {:?}", at(number, [0.0; 3])));
                }
            }
        }
        None
    }

    pub fn meets(&self, line @ [from, to]: [Point; 2]) -> bool {
        let way = minus(to, from);
        let mut near = squares(&line).filter_map(|square| self.over.get(&square)).flatten();
        near.any(|&[a, b, c]| {
            let [first, second, offset] = [b, c, from].map(|point| minus(point, a));
            let volume = dot(first, cross(way, second));
            let [u, v, along] = [
                dot(offset, cross(way, second)),
                dot(way, cross(offset, first)),
                dot(second, cross(offset, first)),
            ]
            .map(|part| part / volume);
            volume.abs() > 1e-12
                && u >= -1e-9
                && v >= -1e-9
                && u + v <= 1.0 + 1e-9
                && (0.0..=1.0).contains(&along)
        })
    }
}

fn squares(points: &[Point]) -> impl Iterator<Item = [i32; 2]> + use<> {
    let [columns, rows] = [0, 2].map(|axis| {
        let along = points.iter().map(|point| point[axis].floor() as i32);
        along.clone().min().unwrap()..=along.max().unwrap()
    });
    rows.flat_map(move |z| columns.clone().map(move |x| [x, z]))
}

fn minus(a: Point, b: Point) -> Point {
    [0, 1, 2].map(|axis| a[axis] - b[axis])
}

fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn cross(a: Point, b: Point) -> Point {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}
