//! Strips against a triangle that is clipped to each cell in turn.

use super::*;
use crate::{BakeOptions, Frame, testing::cases};
use fearless_simd::dispatch;
use proptest::prelude::*;

const SIDE: i32 = LANES as i32;

fn vertex() -> impl Strategy<Value = Vertex> {
    let along =
        || prop_oneof![-PARTS..(SIDE + 1) * PARTS, (0..2 * SIDE).prop_map(|n| n * PARTS / 2)];
    (along(), along(), prop_oneof![0.0..1.0_f32, 0.0..30.0_f32]).prop_map(|(x, z, height)| Vertex {
        x,
        z,
        height,
    })
}

/// A strip's part in one cell.
#[derive(Clone, Copy)]
struct Piece {
    low: f32,
    high: f32,
    centre: f32,
    is_steep: bool,
}

/// The piece of each cell, row by row.
fn cut(vertices: [Vertex; 3]) -> Vec<Option<Piece>> {
    let frame = Frame::flat([0.0; 2], [1.0; 2]).unwrap();
    let coat = crate::bake::paint::Coat::new(&[], &frame, crate::Size::new(1, 1).unwrap()).unwrap();
    let rules = Rules::new(
        &BakeOptions::default().with_cell_size(0.5),
        &frame,
        &coat,
        crate::simd::InstructionSet::new(),
    );
    let face = Face::new(vertices, 0, [0; 2], &rules);
    let row = |y: usize| {
        let mut piles = std::array::from_fn(|_| vec![Pile::default()]);
        dispatch!(rules.instructions, simd => face.cut(simd, y / ROWS * ROWS, 0, &(0..SIDE), &mut piles));
        let piece = |x: usize| {
            let strip =
                piles[y % ROWS][0].iter().flatten().find(|strip| strip.low[x] <= strip.high[x])?;
            let [low, high, centre] = [strip.low[x], strip.high[x], strip.centre[x]];
            Some(Piece { low, high, centre, is_steep: strip.has(strip::STEEP) })
        };
        Vec::from_iter((0..LANES).map(piece))
    };
    (0..SIDE as usize).flat_map(row).collect()
}

/// The heights at the corners of the part within a square round a cell's centre (Sutherland and
/// Hodgman, 1974).
fn clip(vertices: [Vertex; 3], cell: usize, reach: f64) -> Vec<f64> {
    let centre = [cell as i32 % SIDE, cell as i32 / SIDE].map(|value| f64::from(value) + 0.5);
    let in_cells = |parts: i32| f64::from(parts) / f64::from(PARTS);
    let mut polygon = vertices.map(|v| [in_cells(v.x), in_cells(v.z), v.height.into()]).to_vec();
    for (axis, sign) in [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)] {
        let inside = |point: [f64; 3]| reach - sign * (point[axis] - centre[axis]);
        let mut kept = Vec::new();
        for (&a, &b) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            kept.extend((inside(a) >= 0.0).then_some(a));
            if (inside(a) >= 0.0) != (inside(b) >= 0.0) {
                let share = inside(a) / (inside(a) - inside(b));
                kept.push([0, 1, 2].map(|i| a[i] + (b[i] - a[i]) * share));
            }
        }
        polygon = kept;
    }
    polygon.iter().map(|point| point[2]).collect()
}

proptest! {
    #![proptest_config(cases(1500))]

    #[test]
    fn pieces_are_the_clipped_triangle(mut vertices in [vertex(), vertex(), vertex()], is_upright in prop::bool::weighted(0.2)) {
        if is_upright {
            vertices[2] = Vertex { height: vertices[2].height, ..vertices[0] };
        }
        for (cell, piece) in cut(vertices).into_iter().enumerate() {
            let [centre, inner, outer] = [1e-9, 0.499, 0.501].map(|reach| clip(vertices, cell, reach));
            let Some(piece) = piece else {
                prop_assert!(inner.is_empty(), "cell {cell} has no piece");
                continue;
            };
            let (low, high) = (f64::from(piece.low), f64::from(piece.high));
            prop_assert!(!outer.is_empty(), "cell {cell} has a piece");
            prop_assert!(inner.iter().all(|&height| (low - 1e-4..=high + 1e-4).contains(&height)));
            if piece.is_steep {
                prop_assert!(outer.iter().any(|&height| height <= low + 1e-4));
                prop_assert!(outer.iter().any(|&height| height >= high - 1e-4));
            }
            if !piece.centre.is_nan() {
                prop_assert!((centre[0] - f64::from(piece.centre)).abs() < 1e-2);
            }
        }
    }

    #[test]
    fn a_fan_covers_each_centre_once(middle in vertex()) {
        let (near, far) = (-2 * PARTS, (SIDE + 2) * PARTS);
        let rim = [[near, near], [near, far], [PARTS / 2, far], [far, far], [far, PARTS / 2], [far, near]];
        let rim = rim.map(|[x, z]| Vertex { x, z, height: 0.0 });
        let fan = Vec::from_iter((0..6).map(|i| cut([middle, rim[i], rim[(i + 1) % 6]])));
        for cell in 0..(SIDE * SIDE) as usize {
            let covers = fan.iter().filter(|pieces| pieces[cell].is_some_and(|piece| !piece.centre.is_nan()));
            prop_assert_eq!(covers.count(), 1, "cell {}", cell);
        }
    }
}
