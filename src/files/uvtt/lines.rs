//! Turning a map's thin lines into footprints.

use parry2d::bounding_volume::Aabb;
use parry2d::query::PointQuery;
use parry2d::shape::Segment;
use parry2d::transformation::convex_hull;

use crate::horde::terrain::{Kind, Opening, OpeningKind, Piece, Shape};
use crate::table::Vector;
use crate::table::shapes::{self, tidy};

const WALL_THICKNESS: f32 = 0.3;
/// Walls are this much longer than their lines, so that no chink opens where two meet.
const OVERLAP: f32 = 0.06;
/// Simplifying costs up to the square of a line's points, so long lines are done in runs.
const LONGEST_RUN: usize = 256;

/// Drops the points that keep a line within `tolerance` of its course (Douglas and Peucker).
pub fn simplified(line: &[Vector], tolerance: f32) -> Vec<Vector> {
    let mut kept: Vec<Vector> = line.first().copied().into_iter().collect();
    for start in (0..line.len().saturating_sub(1)).step_by(LONGEST_RUN) {
        keep_after_first(
            &line[start..line.len().min(start + LONGEST_RUN + 1)],
            tolerance,
            &mut kept,
        );
    }
    kept.dedup();
    kept
}

fn keep_after_first(run: &[Vector], tolerance: f32, kept: &mut Vec<Vector>) {
    let chord = Segment::new(run[0], run[run.len() - 1]);
    let furthest = (1..run.len() - 1)
        .map(|index| (chord.distance_to_local_point(run[index], true), index))
        .max_by(|first, second| first.0.total_cmp(&second.0));
    match furthest {
        Some((distance, index)) if distance > tolerance => {
            keep_after_first(&run[..=index], tolerance, kept);
            keep_after_first(&run[index..], tolerance, kept);
        }
        _ => kept.push(chord.b),
    }
}

/// The part of a line that is on the board, its rim included.
pub fn clipped(line: Segment, board: Vector) -> Option<Segment> {
    // Not `clip_segment`, which also answers for a line that would meet the box beyond its end.
    let (enters, leaves) = area(board).clip_line_parameters(line.a, line.scaled_direction())?;
    let [from, to] = [enters.max(0.0), leaves.min(1.0)];
    (from < to).then(|| Segment::new(line.a.lerp(line.b, from), line.a.lerp(line.b, to)))
}

/// The part of an outline that is on the board.
pub fn cropped(mut outline: Vec<Vector>, board: Vector) -> Vec<Vector> {
    area(board).clip_polygon(&mut outline);
    outline.dedup();
    outline
}

fn area(board: Vector) -> Aabb {
    Aabb::from_half_extents(Vector::ZERO, board / 2.0 + OVERLAP / 2.0)
}

/// Whether two lines run together, or end to end, to within `tolerance`.
pub fn run_together(first: Segment, second: Segment, tolerance: f32) -> bool {
    let along = first.scaled_direction().normalize_or_zero();
    let [a, b] = [second.a, second.b].map(|end| along.dot(end - first.a));
    if a.max(b) < -tolerance || a.min(b) > first.length() + tolerance || a == b {
        return false;
    }
    // Judged only beside `first`, since a long line may stray a little.
    let is_near = |at: f32| {
        let point = (second.a).lerp(second.b, (at.clamp(0.0, first.length()) - a) / (b - a));
        along.perp_dot(point - first.a).abs() < tolerance
    };
    let is_parallel = (a - b).abs() > 0.9 * second.length();
    is_parallel && is_near(a) && is_near(b)
}

/// The line from end to end of two that run together.
pub fn joined(first: Segment, second: Segment) -> Segment {
    let mut ends = [first.a, first.b, second.a, second.b];
    let along = |end: &Vector| first.scaled_direction().dot(*end);
    ends.sort_by(|one, other| along(one).total_cmp(&along(other)));
    Segment::new(ends[0], ends[3])
}

/// What is left of a line outside a circle.
pub fn cut(line: Segment, centre: Vector, radius: f32) -> Vec<Segment> {
    let (length, direction) = (line.length(), line.scaled_direction().normalize_or_zero());
    let (along, aside) = (
        direction.dot(centre - line.a),
        direction.perp_dot(centre - line.a),
    );
    if aside.abs() >= radius {
        return vec![line];
    }
    let half = (radius * radius - aside * aside).sqrt();
    [
        (0.0, (along - half).min(length)),
        ((along + half).max(0.0), length),
    ]
    .into_iter()
    .filter(|(from, to)| to - from > OVERLAP)
    .map(|(from, to)| Segment::new(line.a + direction * from, line.a + direction * to))
    .collect()
}

/// Where two lines that meet do so.
pub fn meeting(first: Segment, second: Segment) -> Option<Vector> {
    let across = first.scaled_direction().perp_dot(second.scaled_direction());
    (across != 0.0 && shapes::segments_meet(&first, &second)).then(|| {
        let share = (second.a - first.a).perp_dot(second.scaled_direction()) / across;
        first.a.lerp(first.b, share)
    })
}

pub fn wall(line: Segment, height: f32, opening: Option<OpeningKind>) -> Piece {
    let width = tidy(line.length() + OVERLAP);
    let shape = Shape::Rectangle(width, WALL_THICKNESS);
    let at = width / 2.0;
    Piece {
        name: opening.map_or(String::new(), |kind| format!("{kind:?}")),
        openings: Vec::from_iter(opening.map(|kind| Opening { kind, at, width })),
        turn: tidy((shapes::heading_of(line.scaled_direction()) + 270.0) % 180.0),
        height,
        ..Piece::new(Kind::Wall, line.a.midpoint(line.b).map(tidy), shape)
    }
}

/// A solid with this outline, or with its hull if the outline crosses itself.
pub fn solid(outline: &[Vector], height: f32) -> Option<Piece> {
    let (min, max) = shapes::bounds(outline.iter().copied());
    let centre = min.midpoint(max).map(tidy);
    let piece = |outline: &[Vector]| {
        let corners = outline
            .iter()
            .map(|&corner| (corner - centre).map(tidy).into());
        let piece = Piece {
            height,
            ..Piece::new(Kind::Rock, centre, Shape::Polygon(corners.collect()))
        };
        piece.problems().next().is_none().then_some(piece)
    };
    let has_hull = outline.len() > 3
        && outline
            .windows(3)
            .any(|at| (at[1] - at[0]).perp_dot(at[2] - at[0]).abs() > OVERLAP);
    piece(outline).or_else(|| has_hull.then(|| piece(&convex_hull(outline)))?)
}
