//! Hills and plateaus. Each step is a picture of its own, so that hills which overlap run together.

use super::super::canvas::Canvas;
use super::super::figures::{any_way, inset, nudge, ragged, scatter};
use super::super::grain::weather;
use super::super::ink::Ink;
use super::super::light;
use super::{Easel, Footprint, Place, Tier, signs};
use crate::horde::terrain::Kind;
use crate::table::shapes::{edges, toward};
use crate::table::{Dice, Vector};

/// The ground at the table's level, and from `SUMMIT` inches up.
const LOWLAND: Ink = Ink::hex(0x564d35);
const UPLAND: Ink = Ink::hex(0x968a62);
const SUMMIT: f32 = 3.5;
const CLIFF: Ink = Ink::hex(0x8c7660);
const GRASS: Ink = Ink::hex(0x6f7743);

pub fn paint(easel: &mut Easel) {
    let (piece, steps) = (easel.piece, &easel.structure.features);
    let mut below = 0.0;
    for (part, step) in (0..).zip(steps) {
        let rise = if step.height > below {
            step.height - below
        } else {
            step.height
        };
        below = step.height;
        let footprint = &mut Footprint::new(step.outline.clone(), rise, part);
        // The last has room for any signs round the foot.
        let is_last = part + 1 == steps.len() as u64;
        let mut canvas = match is_last && (piece.dangerous || piece.blocks_movement) {
            true => easel.canvas(&easel.corners(), rise),
            false => easel.canvas(
                &[&step.outline, &easel.structure.ladders[..]].concat(),
                rise,
            ),
        };
        let ink = LOWLAND.mixed(UPLAND, step.height / SUMMIT);
        let top = match piece.kind {
            Kind::Plateau => cliff(&mut canvas, footprint, ink),
            _ => bank(&mut canvas, footprint, ink),
        };
        canvas.within(&top, |canvas| turf(canvas, &mut footprint.dice, &top));
        signs::ladders(&mut canvas, easel);
        weather(&mut canvas, 1.4, 0.13);
        let place = Place::new(0, Tier::Hill, step.height);
        easel.layers.push((place, canvas.picture));
    }
}

/// A low step with a soft slope. Gives the outline of its top.
fn bank(canvas: &mut Canvas, footprint: &mut Footprint, ink: Ink) -> Vec<Vector> {
    let foot = ragged(&mut footprint.dice, &footprint.outline, 0.5, 0.055);
    light::cast(canvas, &[(foot.clone(), footprint.height * 0.8)]);
    canvas.outline(&foot, 0.1, Ink::BLACK.opacity(0.35));
    canvas.fill(&foot, ink);
    let run = (footprint.breadth() * 0.06).min(0.3);
    for share in [0.45, 1.0] {
        light::slopes(canvas, &foot, &inset(&foot, run * share), 0.26);
    }
    foot
}

/// A face of broken rock, just inside the outline. Gives the outline of its top.
fn cliff(canvas: &mut Canvas, footprint: &mut Footprint, ink: Ink) -> Vec<Vector> {
    footprint.cast_shadow(canvas);
    let run = (0.25 + footprint.height * 0.1).min(footprint.breadth() * 0.15);
    let dice = &mut footprint.dice;
    let even = ragged(dice, &footprint.outline, 0.7, 0.0);
    let [foot, ledge, brink] = [0.0, 0.5, 1.0].map(|share| -> Vec<Vector> {
        let ring = inset(&even, run * share).into_iter();
        ring.map(|at| at + nudge(dice, run * 0.22)).collect()
    });
    canvas.outline(&foot, 0.1, Ink::BLACK.opacity(0.75));
    canvas.fill(&foot, CLIFF.lit(0.5));
    for (lower, upper) in [(&foot, &ledge), (&ledge, &brink)] {
        for (low, high) in edges(lower).zip(edges(upper)) {
            let face = [low.a, low.b, high.b, high.a];
            let light = 0.8 + 0.35 * light::facing(-(low.b - low.a).perp());
            canvas.fill(&face, CLIFF.lit(light * dice.between(0.7, 1.15)));
            canvas.outline(&face, 0.03, Ink::BLACK.opacity(0.4));
        }
    }
    canvas.fill(&brink, ink);
    canvas.outline(&brink, 0.07, ink.lit(1.3));
    brink
}

fn turf(canvas: &mut Canvas, dice: &mut Dice, outline: &[Vector]) {
    for place in scatter(dice, outline, 2.2) {
        let ink = [GRASS, GRASS, CLIFF][dice.pick(3)];
        canvas.haze(place, dice.between(0.8, 1.6), ink.opacity(0.35));
    }
    for place in scatter(dice, outline, 1.1) {
        if dice.pick(5) == 0 {
            let radius = dice.between(0.05, 0.13);
            light::stone(canvas, dice, place, radius, CLIFF.lit(1.15));
            continue;
        }
        let ink = GRASS.lit(dice.between(0.6, 1.4)).opacity(0.8);
        for _ in 0..4 {
            let tip = place + toward(any_way(dice)) * dice.between(0.08, 0.2);
            canvas.line(&[place, tip], 0.035, ink);
        }
    }
}
