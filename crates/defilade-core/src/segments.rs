//! Line segments in the plan.

use glam::DVec2;

/// Whether a point is within a distance of a line segment.
#[inline]
pub(crate) fn is_near([from, to]: [DVec2; 2], point: DVec2, distance: f64) -> bool {
    let share = (point - from).dot(to - from) / from.distance_squared(to).max(1e-12);
    point.distance(from + (to - from) * share.clamp(0.0, 1.0)) <= distance
}

/// Whether two line segments cross, or come nearer than a distance.
pub(crate) fn are_within(one: [DVec2; 2], other: [DVec2; 2], distance: f64) -> bool {
    let parts = |[from, to]: [DVec2; 2], [a, b]: [DVec2; 2]| {
        (to - from).perp_dot(a - from) * (to - from).perp_dot(b - from) < 0.0
    };
    (parts(one, other) && parts(other, one))
        || other.iter().any(|&end| is_near(one, end, distance))
        || one.iter().any(|&end| is_near(other, end, distance))
}

/// The sides of a closed outline.
pub(crate) fn sides_of(outline: &[DVec2]) -> impl Iterator<Item = [DVec2; 2]> + Clone {
    outline.iter().zip(outline.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// Whether a line segment comes within a distance of a convex outline, or lies inside it.
pub(crate) fn is_near_outline(line: [DVec2; 2], outline: &[DVec2], distance: f64) -> bool {
    let mut turns = sides_of(outline).map(|[from, to]| (to - from).perp_dot(line[0] - from));
    let is_inside = turns.clone().any(|turn| turn > 0.0) != turns.any(|turn| turn < 0.0);
    // An outline with no area has turns of both signs, or of neither.
    is_inside || sides_of(outline).any(|side| are_within(line, side, distance))
}
