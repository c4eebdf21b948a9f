//! Headings and outlines. An outline is a simple polygon: its corners in order, not repeated.
//!
//! Angles go through `libm`, so that a seed plays the same game on every platform.

use parry2d::query::PointQuery;
use parry2d::shape::Segment;
use parry2d::utils::point_in_poly2d;
use smallvec::SmallVec;

use super::Vector;

/// The unit vector of a heading.
pub fn toward(heading: f32) -> Vector {
    let (sin, cos) = libm::sincos(f64::from(heading).to_radians());
    Vector::new(sin as f32, cos as f32)
}

/// The heading of a direction, from -180 to 180.
pub fn heading_of(direction: Vector) -> f32 {
    libm::atan2f(direction.x, direction.y).to_degrees()
}

/// `offset`, given as (right, ahead), turned to face `heading`.
pub fn turned(offset: Vector, heading: f32) -> Vector {
    let ahead = toward(heading);
    ahead * offset.y - ahead.perp() * offset.x
}

pub fn edges(outline: &[Vector]) -> impl Iterator<Item = Segment> + '_ {
    let next = outline.iter().cycle().skip(1);
    outline.iter().zip(next).map(|(a, b)| Segment::new(*a, *b))
}

pub fn contains(outline: &[Vector], point: Vector) -> bool {
    point_in_poly2d(point, outline)
}

/// The distance from a point to an outline: 0 inside it.
pub fn distance_to(outline: &[Vector], point: Vector) -> f32 {
    if contains(outline, point) {
        return 0.0;
    }
    edges(outline)
        .map(|edge| distance_to_segment(edge, point))
        .fold(f32::INFINITY, f32::min)
}

pub fn distance_to_segment(segment: Segment, point: Vector) -> f32 {
    segment.distance_to_local_point(point, true)
}

/// Whether two outlines touch or overlap.
pub fn meet(first: &[Vector], second: &[Vector]) -> bool {
    let holds = |outer: &[Vector], inner: &[Vector]| contains(outer, inner[0]);
    holds(first, second)
        || holds(second, first)
        || edges(first).any(|edge| edges(second).any(|other| segments_meet(&edge, &other)))
}

/// The distance between two outlines: 0 where they meet.
pub fn gap(first: &[Vector], second: &[Vector]) -> f32 {
    if meet(first, second) {
        return 0.0;
    }
    let from_first = first.iter().map(|&corner| distance_to(second, corner));
    let from_second = second.iter().map(|&corner| distance_to(first, corner));
    from_first.chain(from_second).fold(f32::INFINITY, f32::min)
}

/// To a hundredth, so that a level's file stays readable.
pub fn tidy(value: f32) -> f32 {
    (value * 100.0).round() / 100.0 + 0.0
}

/// The low and high corners of the box around some points.
pub fn bounds(points: impl IntoIterator<Item = Vector>) -> (Vector, Vector) {
    let widen = |(min, max): (Vector, Vector), point| (min.min(point), max.max(point));
    points.into_iter().fold((Vector::MAX, Vector::MIN), widen)
}

/// Whether two such boxes overlap or touch.
#[inline]
pub fn boxes_meet(a: (Vector, Vector), b: (Vector, Vector)) -> bool {
    a.0.cmple(b.1).all() && b.0.cmple(a.1).all()
}

/// Positive when the corners run anticlockwise.
pub fn signed_area(outline: &[Vector]) -> f32 {
    edges(outline).map(|e| e.a.perp_dot(e.b)).sum::<f32>() / 2.0
}

/// Whether two edges that are not neighbours meet.
pub fn crosses_itself(outline: &[Vector]) -> bool {
    let all: Vec<Segment> = edges(outline).collect();
    all.iter().enumerate().any(|(index, edge)| {
        let end = all.len() - usize::from(index == 0);
        let others = all.get(index + 2..end).unwrap_or_default();
        others.iter().any(|other| segments_meet(edge, other))
    })
}

pub fn segments_meet(first: &Segment, second: &Segment) -> bool {
    let straddles = |line: &Segment, ends: &Segment| {
        let side = |point: Vector| (line.b - line.a).perp_dot(point - line.a);
        side(ends.a) * side(ends.b) <= 0.0
    };
    // The boxes tell apart segments that lie on one line.
    let boxes_meet = first.a.min(first.b).cmple(second.a.max(second.b)).all()
        && second.a.min(second.b).cmple(first.a.max(first.b)).all();
    boxes_meet && straddles(first, second) && straddles(second, first)
}

/// The stretches into which some edges cut a line, each as two shares of the way along it.
pub fn stretches<Edges: Iterator<Item = Segment>>(
    from: Vector,
    to: Vector,
    edges: Edges,
) -> impl Iterator<Item = (f32, f32)> + use<Edges> {
    let cuts = edges.filter_map(|edge| crossing(from, to - from, edge));
    let mut cuts: SmallVec<[f32; 8]> = cuts
        .filter(|&share| share < 1.0)
        .chain([0.0, 1.0])
        .collect();
    cuts.sort_by(f32::total_cmp);
    (1..cuts.len()).map(move |end| (cuts[end - 1], cuts[end]))
}

/// How many `ray`s ahead of `from` an edge lies. Of two edges that share a corner, a ray through
/// that corner meets just one, so nothing slips between them.
pub fn crossing(from: Vector, ray: Vector, edge: Segment) -> Option<f32> {
    let (start, end) = (edge.a - from, edge.b - from);
    let (before, after) = (ray.perp_dot(start), ray.perp_dot(end));
    ((before > 0.0) != (after > 0.0))
        .then(|| start.perp_dot(end) / (after - before))
        .filter(|&reach| reach > 0.0)
}

/// The nearest of the compass's eight points.
pub fn compass(direction: Vector) -> &'static str {
    const POINTS: [&str; 8] = [
        "north",
        "north-east",
        "east",
        "south-east",
        "south",
        "south-west",
        "west",
        "north-west",
    ];
    POINTS[((heading_of(direction) / 45.0).round() as i32).rem_euclid(8) as usize]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outline(corners: &[(f32, f32)]) -> Vec<Vector> {
        corners.iter().map(|&corner| corner.into()).collect()
    }

    #[test]
    fn headings_run_clockwise_from_north() {
        assert!(toward(90.0).abs_diff_eq(Vector::X, 1e-6));
        assert_eq!(heading_of(Vector::NEG_X), -90.0);
        assert!(turned(Vector::new(1.0, 2.0), 90.0).abs_diff_eq(Vector::new(2.0, -1.0), 1e-6));
    }

    #[test]
    fn a_bow_tie_crosses_itself_and_a_notch_does_not() {
        let bow_tie = [(0., 0.), (2., 2.), (2., 0.), (0., 2.)];
        let notch = [(0., 0.), (1., 0.), (2., 1.), (3., 0.), (4., 0.), (2., 3.)];
        assert!(crosses_itself(&outline(&bow_tie)));
        assert!(!crosses_itself(&outline(&notch)));
    }
}
