//! Barricades and walkways.

use super::super::canvas::Canvas;
use super::super::figures::{anticlockwise, beam, inset, nudge, paces, plank, scatter, shifted};
use super::super::ink::Ink;
use super::super::light;
use super::masonry::HAZARD;
use super::{Easel, Footprint, Tier, ruin, signs, walls};
use crate::table::Vector;
use crate::table::shapes::{contains, edges, turned};

const SACKING: Ink = Ink::hex(0xb39c6b);
const STEEL: Ink = Ink::hex(0x66788a);
/// A sandbag, across and along.
const BAG: Vector = Vector::new(0.36, 0.62);

/// Sandbags, in courses along the piece.
pub fn barricade(canvas: &mut Canvas, footprint: &mut Footprint) {
    const MOST_IN_A_ROW: f32 = 80.0;
    footprint.cast_shadow(canvas);
    canvas.fill(&footprint.outline, SACKING.lit(0.4));
    let counts = (footprint.size / BAG + 0.37).floor();
    let counts = counts.clamp(Vector::ONE, Vector::splat(MOST_IN_A_ROW));
    let size = footprint.size / counts;
    for course in 0..counts.x as u8 {
        let stagger = course % 2;
        for bag in 0..counts.y as u8 + stagger {
            let start = (f32::from(bag) - f32::from(stagger) / 2.0).max(0.0);
            let end = (f32::from(bag + 1) - f32::from(stagger) / 2.0).min(counts.y);
            let cell = Vector::new(f32::from(course) + 0.5, start.midpoint(end));
            let offset = cell * size - footprint.size / 2.0;
            let at = footprint.place(offset.x, offset.y);
            if contains(&footprint.outline, at) {
                sandbag(canvas, footprint, at, size * Vector::new(1.0, end - start));
            }
        }
    }
}

fn sandbag(canvas: &mut Canvas, footprint: &mut Footprint, at: Vector, size: Vector) {
    let dice = &mut footprint.dice;
    let (at, heading) = (
        at + nudge(dice, 0.02),
        footprint.heading + dice.between(-5.0, 5.0),
    );
    let half = [(0.5, -0.3), (0.5, 0.3), (0.3, 0.5), (-0.3, 0.5)].map(Vector::from);
    let corners = half.into_iter().chain(half.map(|corner| -corner));
    let bag = Vec::from_iter(corners.map(|corner| at + turned(corner * size, heading)));
    let ink = SACKING.lit(dice.between(0.85, 1.1));
    light::block(canvas, &bag, size.min_element() * 0.2, ink);
}

/// A steel gantry, with nothing on the ground but its shadow and its ladders.
pub fn walkway(easel: &mut Easel) {
    let (structure, mut ground) = (easel.structure, ruin::ground_shadow(easel));
    signs::ladders(&mut ground, easel);
    easel.add(0, Tier::Walls, ground);
    let first = easel.piece.levels().start;
    for floor in first..=first + u8::from(easel.piece.roof) {
        let mut canvas = easel.canvas(&easel.corners(), 0.0);
        let runs = walls::runs(&structure.panels, floor);
        for deck in structure.decks.iter().filter(|deck| deck.floor == floor) {
            let outline = anticlockwise(deck.outline.clone());
            let footprint = &mut Footprint::new(outline.clone(), 0.0, 0);
            light::gloom(&mut canvas, &shifted(&outline, light::fall(0.15)), 0.25);
            canvas.outline(&outline, 0.1, Ink::BLACK.opacity(0.8));
            canvas.within_but(&outline, &deck.holes, |canvas| {
                match deck.is_roof {
                    true => ruin::roof(canvas, footprint),
                    false => grating(canvas, footprint, STEEL.lit(0.8 + 0.2 * f32::from(floor))),
                }
                walls::shade(canvas, &runs);
            });
        }
        walls::paint(&mut canvas, &runs);
        if floor == first {
            signs::ladders(&mut canvas, easel);
        }
        easel.add(floor, Tier::Walkway, canvas);
    }
}

fn grating(canvas: &mut Canvas, footprint: &mut Footprint, ink: Ink) {
    let (size, outline) = (footprint.size, footprint.outline.clone());
    canvas.fill(&plank(footprint.centre, size, footprint.heading), ink);
    let [start, end] = [-0.5, 0.5].map(|share| footprint.place(0.0, size.y * share));
    for (step, width, opacity) in [(0.25, 0.08, 0.35), (2.0, 0.14, 0.6)] {
        let slot = |at: Vector| plank(at, Vector::new(size.x, width), footprint.heading);
        let slots = Vec::from_iter(paces(start, end, step).map(slot));
        canvas.fill_all(&slots, Ink::BLACK.opacity(opacity));
    }
    for place in scatter(&mut footprint.dice, &outline, 2.2) {
        canvas.haze(place, 0.7, Ink::hex(0x7a4420).opacity(0.4));
    }
    canvas.outline(&outline, 0.5, Ink::BLACK.opacity(0.5));
    canvas.outline(&outline, 0.4, ink.lit(0.55));
    for edge in edges(&inset(&outline, 0.1)) {
        let way = (edge.b - edge.a).normalize_or_zero();
        let stripes = paces(edge.a, edge.b, 0.6).map(|at| beam(at, at + way * 0.33, 0.15));
        canvas.fill_all(&Vec::from_iter(stripes), HAZARD);
    }
}
