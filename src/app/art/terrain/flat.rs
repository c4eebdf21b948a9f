//! Water, hazards and roads. Each is an edge under a surface, so that pieces which meet are one.

use super::super::canvas::Canvas;
use super::super::figures::{any_way, beam, crack, inset, lump, nudge, paces, ragged, scatter};
use super::super::grain::weather;
use super::super::ink::Ink;
use super::super::light;
use super::{Easel, Place, Tier};
use crate::horde::terrain::Kind;
use crate::table::shapes::{contains, signed_area};
use crate::table::{Dice, Vector};

/// The bank, the shallows and the deep.
const WATER: [Ink; 3] = [Ink::hex(0x3a3226), Ink::hex(0x587f7c), Ink::hex(0x25495c)];
const ACID: [Ink; 3] = [Ink::hex(0x1b1d10), Ink::hex(0xb9cf3f), Ink::hex(0x4a7d1c)];
const ASPHALT: Ink = Ink::hex(0x333438);
const KERB: Ink = Ink::hex(0x8c867a);
const PAINT: Ink = Ink::hex(0xd8cfa8);

pub fn pool(easel: &mut Easel) {
    let is_acid = easel.piece.kind == Kind::Hazard;
    let [mud, shallows, deep] = if is_acid { ACID } else { WATER };
    let [mut bank, mut surface] = [(); 2].map(|()| easel.canvas(&easel.corners(), 0.0));
    for mut footprint in easel.footprints() {
        let shelf = (footprint.breadth() * 0.2).min(0.7);
        let dice = &mut footprint.dice;
        let shore = ragged(dice, &footprint.outline, 0.5, 0.06);
        for (width, opacity) in [(0.9, 0.25), (0.6, 0.4), (0.3, 0.9)] {
            bank.outline(&shore, width, mud.opacity(opacity));
        }
        bank.fill(&shore, shallows);
        for place in ragged(dice, &inset(&footprint.outline, -0.2), 1.1, 0.12) {
            let radius = dice.between(0.04, 0.13);
            light::stone(&mut bank, dice, place, radius, KERB.lit(0.75));
        }
        surface.fill(&shore, deep);
        for place in scatter(dice, &inset(&footprint.outline, shelf * 0.6), 0.95) {
            match is_acid {
                true => bubbles(&mut surface, dice, place),
                false => ripple(&mut surface, dice, place),
            }
        }
        for share in [2.0, 1.5, 1.0, 0.5] {
            surface.rub_out(&shore, shelf * share, 0.22);
        }
    }
    easel.add(0, Tier::Bank, bank);
    let place = Place::new(0, Tier::Pool, f32::from(is_acid));
    easel.layers.push((place, surface.picture));
}

fn ripple(canvas: &mut Canvas, dice: &mut Dice, at: Vector) {
    let (length, phase) = (dice.between(0.2, 0.45), dice.between(0.0, 6.0));
    let wave = [-1.0, -0.6, -0.2, 0.2, 0.6, 1.0]
        .map(|x: f32| at + Vector::new(x * length, (x * 3.0 + phase).sin() * 0.05));
    let ink = Ink::hex(0xb5dde6).opacity(dice.between(0.12, 0.4));
    canvas.line(&wave, 0.045, ink);
}

fn bubbles(canvas: &mut Canvas, dice: &mut Dice, at: Vector) {
    canvas.haze(at, dice.between(0.3, 0.6), ACID[1].opacity(0.5));
    for _ in 0..=dice.pick(2) {
        let (at, radius) = (at + nudge(dice, 0.2), dice.between(0.05, 0.19));
        let skin = lump(dice, at, radius, 12, 0.02);
        canvas.fill(&skin, ACID[2].lit(0.7));
        canvas.outline(&skin, 0.04, ACID[1].lit(1.05));
        canvas.disc(at + light::fall(-0.4 * radius), radius * 0.25, Ink::WHITE);
    }
}

pub fn road(easel: &mut Easel) {
    let [mut verge, mut surface] = [(); 2].map(|()| easel.canvas(&easel.corners(), 0.0));
    for mut footprint in easel.footprints() {
        let (outline, dice) = (&footprint.outline, &mut footprint.dice);
        for (width, ink) in [
            (0.9, KERB.opacity(0.12)),
            (0.42, Ink::BLACK.opacity(0.4)),
            (0.32, KERB.lit(0.85)),
        ] {
            verge.outline(outline, width, ink);
        }
        surface.fill(outline, ASPHALT);
        // This closes the seam between two that only touch.
        surface.outline(outline, 0.08, ASPHALT);
        surface.within(outline, |canvas| {
            for place in scatter(dice, &inset(outline, 0.7), 2.6) {
                let stain = [Ink::BLACK.opacity(0.25), KERB.opacity(0.12)][dice.pick(2)];
                canvas.haze(place, 0.7, stain);
                let heading = any_way(dice);
                let crack = crack(dice, place, heading, 0.2, 6);
                canvas.line(&crack, 0.03, Ink::BLACK.opacity(0.45));
            }
        });
        for leg in centre_line(outline).windows(2) {
            let count = (leg[0].distance(leg[1]) / 2.0).round().max(1.0);
            let stride = (leg[1] - leg[0]) / count;
            for at in paces(leg[0], leg[1], 2.0).filter(|_| stride.length() > 1.0) {
                let dash = beam(at + stride * 0.28, at + stride * 0.72, 0.12);
                surface.fill(&dash, PAINT.opacity(0.6));
            }
        }
    }
    easel.add(0, Tier::Verge, verge);
    weather(&mut surface, 0.25, 0.09);
    // At a junction the larger road's markings run through.
    let place = Place::new(0, Tier::Road, signed_area(&easel.piece.outline()).abs());
    easel.layers.push((place, surface.picture));
}

/// The middle of an outline that is a ribbon, whose corners pair off across it. Any other has none.
fn centre_line(outline: &[Vector]) -> Vec<Vector> {
    let count = outline.len();
    let rungs = |start: usize| {
        let corner = move |index: usize| outline[(start + index) % count];
        (0..count / 2).map(move |index| (corner(index), corner(count - 1 - index)))
    };
    let widest = |start: &usize| {
        rungs(*start)
            .map(|(a, b)| a.distance(b))
            .fold(0.0, f32::max)
    };
    let best = (0..count / 2).min_by(|a, b| widest(a).total_cmp(&widest(b)));
    let Some(start) = best.filter(|_| count.is_multiple_of(2)) else {
        return Vec::new();
    };
    let line: Vec<Vector> = rungs(start).map(|(a, b)| a.midpoint(b)).collect();
    let width = widest(&start);
    let is_even = rungs(start).all(|(a, b)| a.distance(b) > width * 0.6);
    let is_inside = |leg: &[Vector]| contains(outline, leg[0].midpoint(leg[1]));
    match is_even && line.windows(2).all(is_inside) {
        true => line,
        false => Vec::new(),
    }
}
