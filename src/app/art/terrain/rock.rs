//! Outcrops and asteroids.

use parry2d::glamx::Vec3;

use super::super::canvas::Canvas;
use super::super::figures::{any_way, crack, inset, middle, nudge, ragged, scatter, shrunk};
use super::super::ink::Ink;
use super::super::light;
use super::Footprint;
use crate::table::Vector;
use crate::table::shapes::signed_area;

const SANDSTONE: Ink = Ink::hex(0x8c8274);
const ASTEROIDS: [Ink; 3] = [Ink::hex(0x8b8075), Ink::hex(0x837f7e), Ink::hex(0x8f7c69)];
/// Rings from the foot of a rock to its top: the breadth of each and its height.
pub const CRAG: [(f32, f32); 5] = [
    (1.0, 0.0),
    (0.84, 0.42),
    (0.6, 0.56),
    (0.42, 0.85),
    (0.0, 0.92),
];
const BALL: [(f32, f32); 6] = [
    (1.0, 0.0),
    (0.9, 0.34),
    (0.72, 0.6),
    (0.5, 0.78),
    (0.26, 0.88),
    (0.0, 0.9),
];

pub fn outcrop(canvas: &mut Canvas, footprint: &mut Footprint) {
    let peak = shrunk(&footprint.outline, middle(&footprint.outline), 0.55);
    light::cast(
        canvas,
        &[
            (footprint.outline.clone(), footprint.height * 0.55),
            (peak, footprint.height),
        ],
    );
    light::gloom(canvas, &footprint.outline, 0.3);
    let foot = facets(canvas, footprint, &CRAG, SANDSTONE);
    let dice = &mut footprint.dice;
    canvas.within(&foot, |canvas| {
        for place in scatter(dice, &foot, 1.5) {
            canvas.haze(
                place + nudge(dice, 0.6),
                0.55,
                Ink::hex(0x5d6b35).opacity(0.35),
            );
            let heading = any_way(dice);
            canvas.line(
                &crack(dice, place, heading, 0.2, 6),
                0.03,
                Ink::BLACK.opacity(0.35),
            );
        }
    });
    for place in ragged(dice, &foot, 2.0, 0.2).into_iter().step_by(2) {
        let radius = dice.between(0.07, 0.22);
        light::stone(canvas, dice, place, radius, SANDSTONE.lit(0.85));
    }
}

pub fn asteroid(canvas: &mut Canvas, footprint: &mut Footprint) {
    let ink = ASTEROIDS[footprint.dice.pick(ASTEROIDS.len())];
    let breadth = footprint.breadth();
    let foot = facets(canvas, footprint, &BALL, ink);
    let dice = &mut footprint.dice;
    canvas.within(&foot, |canvas| {
        for (spacing, smallest, largest) in [(0.4, 0.05, 0.15), (0.2, 0.012, 0.04)] {
            for place in scatter(dice, &inset(&foot, breadth * 0.08), breadth * spacing) {
                let radius = breadth * dice.between(smallest, largest);
                light::pit(canvas, dice, place, radius, 0.8);
            }
        }
        // The nebula lights the far side, which keeps the whole outline in view.
        canvas.outline(&foot, 1.3, Ink::hex(0x9db4e0).opacity(0.35));
    });
}

/// Scraps of hull in a thin haze, inside an outline that shows where the cloud ends.
pub fn debris(canvas: &mut Canvas, footprint: &mut Footprint) {
    const HULL: Ink = Ink::hex(0x9aa6b4);
    let (outline, dice) = (&footprint.outline, &mut footprint.dice);
    canvas.fill(outline, Ink::hex(0xb0724a).opacity(0.22));
    for place in scatter(dice, &inset(outline, 2.0), 6.0) {
        let (along, length) = (
            nudge(dice, 1.0).normalize_or(Vector::X),
            dice.between(1.2, 4.2),
        );
        let across = along.perp() * length * dice.between(0.25, 0.6);
        let scrap = [
            place - along * length,
            place + across,
            place + along * length,
            place - across + nudge(dice, 1.0),
        ];
        canvas.fill(&scrap, HULL.lit(dice.between(0.5, 1.15)));
    }
    canvas.outline(outline, 0.8, Ink::hex(0xe0a070).opacity(0.7));
}

/// Paints the site as a heap of flat faces, and returns the outline of its foot.
pub fn facets(
    canvas: &mut Canvas,
    footprint: &mut Footprint,
    rings: &[(f32, f32)],
    ink: Ink,
) -> Vec<Vector> {
    let radius = (signed_area(&footprint.outline).sqrt() / 2.0).min(footprint.breadth());
    let (dice, centre) = (&mut footprint.dice, middle(&footprint.outline));
    let foot = ragged(dice, &footprint.outline, radius * 0.55, radius * 0.025);
    let mut ring = |&(breadth, height): &(f32, f32)| -> Vec<Vec3> {
        let roughness = radius * breadth * (1.0 - breadth).sqrt() * 0.24;
        let corners = shrunk(&foot, centre, breadth).into_iter();
        let lift = |corner: Vector| {
            (corner + nudge(dice, roughness))
                .extend(height * radius + nudge(dice, roughness).x * breadth * 0.6)
        };
        corners.map(lift).collect()
    };
    let rings: Vec<Vec<Vec3>> = rings.iter().map(&mut ring).collect();
    canvas.outline(&foot, radius * 0.03, Ink::BLACK.opacity(0.7));
    canvas.fill(&foot, ink.lit(0.6));
    canvas.within(&foot, |canvas| {
        for pair in rings.windows(2) {
            for index in 0..foot.len() {
                let next = (index + 1) % foot.len();
                facet(canvas, [pair[0][index], pair[0][next], pair[1][index]], ink);
                facet(canvas, [pair[0][next], pair[1][next], pair[1][index]], ink);
            }
        }
    });
    foot
}

fn facet(canvas: &mut Canvas, corners: [Vec3; 3], ink: Ink) {
    let Some(normal) = (corners[1] - corners[0])
        .cross(corners[2] - corners[0])
        .try_normalize()
    else {
        return;
    };
    let lamp = light::fall(-1.0).extend(0.9).normalize();
    let ink = ink.lit(0.36 + 0.86 * (normal.dot(lamp) * normal.z.signum()).max(0.0));
    let flat = corners.map(Vec3::truncate);
    canvas.fill(&flat, ink);
    // A hairline hides the seam between neighbours.
    canvas.outline(&flat, 1.0 / canvas.scale, ink);
}
