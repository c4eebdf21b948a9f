//! Walls and towers.

use super::super::canvas::Canvas;
use super::super::figures::{any_way, crack, inset, paces, plank, scatter, shifted};
use super::super::ink::Ink;
use super::super::light;
use super::Footprint;
use crate::table::Vector;
use crate::table::shapes::{contains, edges, heading_of, toward};

pub const CONCRETE: Ink = Ink::hex(0xa09d93);
pub const IRON: Ink = Ink::hex(0x4b535c);
const SLATE: Ink = Ink::hex(0x56706e);
/// A broader tower has a pitched roof, or it would pass for a yard that models can enter.
const ROOFED_FROM: f32 = 4.5;
pub const HAZARD: Ink = Ink::hex(0xd9a62e);

pub fn wall(canvas: &mut Canvas, footprint: &mut Footprint, has_bands: bool) {
    footprint.cast_shadow(canvas);
    let outline = footprint.outline.clone();
    let chamfer = (footprint.breadth() * 0.2).min(0.12);
    canvas.outline(&outline, 0.09, Ink::BLACK.opacity(0.7));
    canvas.within(&outline, |canvas| {
        pave(canvas, footprint, 1.1, CONCRETE);
        for end in [-0.5, 0.5].into_iter().filter(|_| has_bands) {
            hazard_band(canvas, footprint, end);
        }
        light::slopes(canvas, &outline, &inset(&outline, chamfer), 0.75);
    });
}

/// Stripes that mark where a wall ends, so that its gaps stand out.
fn hazard_band(canvas: &mut Canvas, footprint: &Footprint, end: f32) {
    const BAND: f32 = 0.5;
    if footprint.size.y < BAND * 5.0 {
        return;
    }
    let along = end * (footprint.size.y - BAND);
    canvas.fill(
        &plank(
            footprint.place(0.0, along),
            Vector::new(footprint.size.x, BAND),
            footprint.heading,
        ),
        HAZARD,
    );
    for stripe in [-0.12, 0.12] {
        let (left, right) = (-footprint.size.x / 2.0, footprint.size.x / 2.0);
        let ends = [
            footprint.place(left, along + stripe - 0.09),
            footprint.place(right, along + stripe + 0.09),
        ];
        canvas.line(&ends, 0.1, Ink::BLACK.opacity(0.8));
    }
}

/// Covers the site's box with worn slabs, for the caller to clip.
pub fn pave(canvas: &mut Canvas, footprint: &mut Footprint, side: f32, ink: Ink) {
    canvas.fill(
        &plank(footprint.centre, footprint.size, footprint.heading),
        ink.lit(0.62),
    );
    let (slabs, size) = footprint.slabs(side);
    let dice = &mut footprint.dice;
    for centre in slabs {
        let slab = plank(centre, size - 0.04, footprint.heading);
        canvas.fill(&slab, ink.lit(dice.between(0.91, 1.06)));
        light::slopes(canvas, &slab, &inset(&slab, 0.035), 0.3);
        if dice.pick(6) == 0 {
            let (corner, heading) = (slab[0], heading_of(slab[2] - slab[0]));
            canvas.line(
                &crack(dice, corner, heading, side / 6.0, 6),
                0.022,
                Ink::BLACK.opacity(0.4),
            );
        }
    }
}

pub fn tower(canvas: &mut Canvas, footprint: &mut Footprint) {
    footprint.cast_shadow(canvas);
    let outline = footprint.outline.clone();
    let thickness = (footprint.breadth() * 0.13).min(0.5);
    light::block(canvas, &outline, thickness * 0.25, CONCRETE.lit(0.8));
    let deck = inset(&outline, thickness);
    canvas.within(&deck, |canvas| {
        pave(canvas, footprint, 0.7, IRON.lit(1.25));
        for place in scatter(&mut footprint.dice, &deck, 1.6) {
            canvas.haze(place, 0.6, Ink::hex(0x7a4420).opacity(0.4));
        }
        if footprint.breadth() > ROOFED_FROM {
            roof(canvas, &deck, footprint.breadth() * 0.28 - thickness / 2.0);
        }
        light::gloom(
            canvas,
            &shifted(&deck, light::fall(thickness * 0.4)),
            thickness,
        );
    });
    for edge in edges(&inset(&outline, thickness / 2.0)) {
        let heading = heading_of(edge.b - edge.a);
        for place in paces(edge.a, edge.b, thickness * 2.0) {
            let merlon = plank(place, Vector::new(1.0, 1.15) * thickness, heading);
            canvas.fill(
                &shifted(&merlon, light::fall(thickness * 0.35)),
                Ink::BLACK.opacity(0.35),
            );
            light::block(canvas, &merlon, thickness * 0.14, CONCRETE.lit(1.12));
        }
    }
    if contains(&deck, footprint.centre) {
        gun_mount(canvas, footprint);
    }
}

/// Courses of slates that rise for `run` inches from the eaves to a flat top.
fn roof(canvas: &mut Canvas, eaves: &[Vector], run: f32) {
    const COURSES: u8 = 6;
    let top = inset(eaves, run);
    canvas.fill(eaves, SLATE);
    for course in 0..COURSES {
        let depth = run / f32::from(COURSES);
        let lower = inset(eaves, depth * f32::from(course));
        canvas.outline(&lower, 0.05, Ink::BLACK.opacity(0.35));
        for edge in edges(&lower) {
            let up = (edge.b - edge.a).normalize_or_zero().perp() * depth;
            for joint in paces(edge.a, edge.b, 0.25)
                .skip(1 + usize::from(course % 2))
                .step_by(2)
            {
                canvas.line(&[joint, joint + up], 0.025, Ink::BLACK.opacity(0.25));
            }
        }
    }
    light::slopes(canvas, eaves, &top, 0.75);
    for (&foot, &head) in eaves.iter().zip(&top) {
        canvas.line(&[foot, head], 0.16, Ink::BLACK.opacity(0.45));
        canvas.line(&[foot, head], 0.09, SLATE.lit(1.5));
    }
    light::block(canvas, &top, 0.1, CONCRETE.lit(0.8));
}

fn gun_mount(canvas: &mut Canvas, footprint: &mut Footprint) {
    let (centre, radius) = (footprint.centre, (footprint.breadth() * 0.19).min(0.9));
    let heading = any_way(&mut footprint.dice);
    let ring = |radius: f32| -> Vec<Vector> {
        (0..8u8)
            .map(|corner| centre + toward(heading + 22.5 - 45.0 * f32::from(corner)) * radius)
            .collect()
    };
    canvas.outline(&ring(radius * 1.25), radius * 0.12, HAZARD.opacity(0.85));
    light::cast(canvas, &[(ring(radius), radius * 0.7)]);
    for side in [-0.3, 0.3] {
        let offset = (toward(heading) * 1.15 + toward(heading).perp() * side) * radius;
        let barrel = plank(centre + offset, Vector::new(0.26, 1.5) * radius, heading);
        canvas.fill(
            &shifted(&barrel, light::fall(radius * 0.4)),
            Ink::BLACK.opacity(0.35),
        );
        light::block(canvas, &barrel, radius * 0.08, IRON);
    }
    light::block(canvas, &ring(radius), radius * 0.25, IRON.lit(1.5));
    light::block(canvas, &ring(radius * 0.38), radius * 0.08, IRON.lit(1.1));
}
