//! The pixels that a turned rectangle overlaps, by the separating axes.

use crate::grid::{Cell, Rect, Size};
use glam::DVec2;

pub(super) fn pixels_under(corners: &[[f64; 2]; 4], size: Size) -> impl Iterator<Item = Cell> {
    let corners = corners.map(DVec2::from);
    let pixel_of = |corner: DVec2| {
        let last = size.width() as f64 - 1.0;
        Cell::from(corner.to_array().map(|metres| metres.clamp(0.0, last) as i32))
    };
    let first = pixel_of(corners[0]);
    let bounds = corners.map(pixel_of).into_iter().fold(Rect::between(first, first), Rect::with);
    let axes =
        [DVec2::X, DVec2::Y, (corners[1] - corners[0]).perp(), (corners[2] - corners[1]).perp()];
    let shadows = axes.map(|axis| {
        let along = glam::DVec4::from(corners.map(|corner| corner.dot(axis)));
        let half_pixel = axis.abs().element_sum() / 2.0;
        (axis, along.min_element() - half_pixel, along.max_element() + half_pixel)
    });
    bounds.cells().filter(move |pixel| {
        let centre = DVec2::new(pixel.x.into(), pixel.y.into()) + 0.5;
        shadows.iter().all(|&(axis, low, high)| low < centre.dot(axis) && centre.dot(axis) < high)
    })
}
