//! Outlines to paint with, and places to put them.

use crate::table::shapes::{contains, edges, signed_area, toward, turned};
use crate::table::{Dice, Vector};

/// Keeps the painting of a huge piece quick.
const MOST_PLACES: f32 = 2500.0;

pub fn bounds(outline: &[Vector]) -> (Vector, Vector) {
    let first = outline.first().copied().unwrap_or_default();
    outline.iter().fold((first, first), |(low, high), &corner| {
        (low.min(corner), high.max(corner))
    })
}

pub fn middle(outline: &[Vector]) -> Vector {
    outline.iter().sum::<Vector>() / outline.len().max(1) as f32
}

pub fn rectangle(low: Vector, high: Vector) -> Vec<Vector> {
    vec![
        low,
        Vector::new(high.x, low.y),
        high,
        Vector::new(low.x, high.y),
    ]
}

/// A rectangle of `size` (across, along) that lies along `heading`.
pub fn plank(centre: Vector, size: Vector, heading: f32) -> Vec<Vector> {
    let corners = rectangle(-size / 2.0, size / 2.0);
    corners
        .iter()
        .map(|&corner| centre + turned(corner, heading))
        .collect()
}

/// A rectangle of this `width` from one point to another.
pub fn beam(from: Vector, to: Vector, width: f32) -> Vec<Vector> {
    let side = (to - from).normalize_or_zero().perp() * width / 2.0;
    vec![from - side, to - side, to + side, from + side]
}

pub fn shifted(outline: &[Vector], offset: Vector) -> Vec<Vector> {
    outline.iter().map(|&corner| corner + offset).collect()
}

pub fn shrunk(outline: &[Vector], centre: Vector, share: f32) -> Vec<Vector> {
    outline
        .iter()
        .map(|&corner| centre.lerp(corner, share))
        .collect()
}

pub fn anticlockwise(mut outline: Vec<Vector>) -> Vec<Vector> {
    if signed_area(&outline) < 0.0 {
        outline.reverse();
    }
    outline
}

/// An anticlockwise outline with every edge moved in by `depth`.
pub fn inset(outline: &[Vector], depth: f32) -> Vec<Vector> {
    let inward: Vec<Vector> = edges(outline)
        .map(|e| (e.b - e.a).normalize_or_zero().perp())
        .collect();
    let before = inward.iter().cycle().skip(inward.len().saturating_sub(1));
    let mitres = before
        .zip(&inward)
        .map(|(a, b)| (a + b) / (1.0 + a.dot(*b)).max(0.4));
    outline
        .iter()
        .zip(mitres)
        .map(|(corner, mitre)| corner + mitre * depth)
        .collect()
}

pub fn nudge(dice: &mut Dice, reach: f32) -> Vector {
    Vector::new(dice.between(-reach, reach), dice.between(-reach, reach))
}

pub fn any_way(dice: &mut Dice) -> f32 {
    dice.between(0.0, 360.0)
}

/// An anticlockwise ring of `corners`, each pulled in by up to `roughness` of the radius.
pub fn lump(
    dice: &mut Dice,
    centre: Vector,
    radius: f32,
    corners: usize,
    roughness: f32,
) -> Vec<Vector> {
    let (start, step) = (any_way(dice), 360.0 / corners as f32);
    let corner = |index: usize| {
        let heading = start - step * (index as f32 + dice.between(-roughness, roughness));
        centre + toward(heading) * radius * dice.between(1.0 - roughness, 1.0)
    };
    (0..corners).map(corner).collect()
}

/// The points from `from` up to, but without, `to`, about `step` apart.
pub fn paces(from: Vector, to: Vector, step: f32) -> impl Iterator<Item = Vector> {
    let count = (from.distance(to) / step).round().clamp(1.0, MOST_PLACES);
    (0..count as usize).map(move |index| from.lerp(to, index as f32 / count))
}

/// The outline with a corner about every `step`, each astray by up to `reach`.
pub fn ragged(dice: &mut Dice, outline: &[Vector], step: f32, reach: f32) -> Vec<Vector> {
    let points = edges(outline).flat_map(|edge| paces(edge.a, edge.b, step));
    points.map(|point| point + nudge(dice, reach)).collect()
}

/// A line that wanders for `steps` of about `step` each.
pub fn crack(
    dice: &mut Dice,
    from: Vector,
    mut heading: f32,
    step: f32,
    steps: usize,
) -> Vec<Vector> {
    let mut points = vec![from];
    for index in 0..steps {
        heading += dice.between(-22.0, 22.0);
        let stride = toward(heading + dice.between(-35.0, 35.0)) * step * dice.between(0.5, 1.4);
        points.push(points[index] + stride);
    }
    points
}

/// Places inside an outline, about `spacing` apart, in no order.
pub fn scatter(dice: &mut Dice, outline: &[Vector], spacing: f32) -> Vec<Vector> {
    let (low, high) = bounds(outline);
    let span = high - low;
    let spacing = spacing.max((span.element_product() / MOST_PLACES).sqrt());
    let counts = (span / spacing + 0.37).floor().max(Vector::ONE);
    let mut places = Vec::new();
    for row in 0..counts.y as usize {
        for column in 0..counts.x as usize {
            let cell = Vector::new(column as f32, row as f32) + 0.5 + nudge(dice, 0.42);
            places.push(low + cell / counts * span);
        }
    }
    places.retain(|&place| contains(outline, place));
    dice.shuffle(&mut places);
    places
}

/// The squares of side `size` that touch a rectangle, each as a place in it and dice of its own,
/// so that what is strewn there does not depend on the window.
pub fn cells(
    low: Vector,
    high: Vector,
    size: f32,
    purpose: &str,
) -> impl Iterator<Item = (Vector, Dice)> {
    let seed = Dice::stream(0, purpose, 0).pick(u32::MAX as usize) as u64;
    let (first, last) = ((low / size).floor(), (high / size).floor());
    let rows = first.y as i32..=last.y as i32;
    let all = rows.flat_map(move |y| (first.x as i32..=last.x as i32).map(move |x| (x, y)));
    all.map(move |(x, y)| {
        let mut dice = Dice::new(seed ^ (u64::from(x as u32) << 32 | u64::from(y as u32)));
        let place = Vector::new(x as f32 + dice.fraction(), y as f32 + dice.fraction()) * size;
        (place, dice)
    })
}
