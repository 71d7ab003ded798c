//! Signs that a level is in centimetres, or has z up.

use crate::ReadOptions;
use defilade_core::Object;

/// About so many triangles are looked at.
const SAMPLES: usize = 5000;
/// In metres, few levels are so long and so tall while their short edges are this long.
const HUGE: [f64; 3] = [1000.0, 150.0, 8.0];

/// Warnings, for what the options leave open.
pub(crate) fn doubts(objects: &[Object], options: &ReadOptions) -> Vec<String> {
    let count: usize = objects.iter().map(|object| object.mesh.triangles().len()).sum();
    let all = objects
        .iter()
        .flat_map(|object| object.mesh.triangles().iter().map(move |triangle| (object, triangle)));
    let [mut low, mut high] = [[f64::INFINITY; 3], [f64::NEG_INFINITY; 3]];
    let mut facing = [0.0; 3];
    let mut short_edges = Vec::new();
    // An odd step falls on both halves of quads.
    for (object, triangle) in all.step_by((count / SAMPLES) | 1) {
        let [a, b, c] = triangle
            .map(|index| object.placed(object.mesh.vertices()[index as usize].map(f64::from)));
        let edges =
            [[a, b], [b, c], [c, a]].map(|[from, to]| [0, 1, 2].map(|axis| to[axis] - from[axis]));
        for axis in 0..3 {
            low[axis] = low[axis].min(a[axis]).min(b[axis]).min(c[axis]);
            high[axis] = high[axis].max(a[axis]).max(b[axis]).max(c[axis]);
            let [next, last] = [(axis + 1) % 3, (axis + 2) % 3];
            facing[axis] +=
                (edges[0][next] * edges[1][last] - edges[0][last] * edges[1][next]).abs();
        }
        let lengths = edges.map(|[x, y, z]| (x * x + y * y + z * z).sqrt());
        short_edges.push(lengths.into_iter().fold(f64::INFINITY, f64::min));
    }
    short_edges.sort_by(f64::total_cmp);
    let Some(&short_edge) = short_edges.get(short_edges.len() / 2) else { return Vec::new() };
    let [x, y, z] = [0, 1, 2].map(|axis| high[axis] - low[axis]);

    let mut warnings = Vec::new();
    let [length, height] = [x.max(y).max(z), x.min(y).min(z)];
    if options.scale.is_none() && length > HUGE[0] && height > HUGE[1] && short_edge > HUGE[2] {
        warnings.push(format!(
            "the level is {length:.0} m long, and coarse for that; if it is in centimetres, add --scale 0.01"
        ));
    }
    if options.up.is_none() && 1.5 * z < x.min(y) && facing[2] > facing[1] {
        warnings.push(
            "the level is flat across z, and not across y; if z is up, add --up z".to_owned(),
        );
    }
    warnings
}
