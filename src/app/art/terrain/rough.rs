//! Woods, rubble, craters and wrecks.

use super::super::canvas::Canvas;
use super::super::figures::{
    anticlockwise, any_way, inset, lump, middle, nudge, plank, ragged, scatter, shifted, shrunk,
};
use super::super::ink::Ink;
use super::super::light;
use super::Footprint;
use crate::table::shapes::{heading_of, toward};
use crate::table::{Dice, Vector};

const MOSS: Ink = Ink::hex(0x2f3522);
const LEAVES: [Ink; 4] = [
    Ink::hex(0x4a6238),
    Ink::hex(0x586b39),
    Ink::hex(0x415d40),
    Ink::hex(0x6b6a3c),
];
const DUST: Ink = Ink::hex(0x48423c);
const STONE: Ink = Ink::hex(0x8d8880);
const BRICK: Ink = Ink::hex(0x8a5540);
const RUST: Ink = Ink::hex(0x6e4229);
const TURNED_EARTH: Ink = Ink::hex(0x6a5642);

/// The scenic base of area terrain, whose edge shows just where the cover ends.
fn patch(canvas: &mut Canvas, footprint: &mut Footprint, ink: Ink) {
    let edge = ragged(&mut footprint.dice, &footprint.outline, 0.35, 0.06);
    light::gloom(canvas, &shifted(&edge, light::fall(0.06)), 0.16);
    canvas.fill(&edge, ink);
    light::slopes(canvas, &edge, &inset(&edge, 0.09), 0.35);
}

pub fn woods(canvas: &mut Canvas, footprint: &mut Footprint) {
    let grove = inset(&footprint.outline, (footprint.breadth() * 0.12).min(0.4));
    let mut trees = Vec::new();
    for place in scatter(&mut footprint.dice, &grove, 1.05) {
        trees.push((place, footprint.dice.between(0.55, 0.95)));
    }
    trees.sort_by(|a, b| a.1.total_cmp(&b.1));
    let crown = |&(place, radius): &(Vector, f32)| {
        (
            lump(&mut footprint.dice, place, radius, 12, 0.2),
            footprint.height * radius,
        )
    };
    let crowns: Vec<_> = trees.iter().map(crown).collect();
    light::cast(canvas, &crowns);
    patch(canvas, footprint, MOSS);
    let dice = &mut footprint.dice;
    for place in scatter(dice, &grove, 0.42) {
        let (radius, leaf) = (dice.between(0.07, 0.22), LEAVES[dice.pick(LEAVES.len())]);
        canvas.fill(
            &lump(dice, place, radius, 9, 0.5),
            leaf.lit(dice.between(0.5, 0.8)),
        );
    }
    for (place, radius) in trees {
        tree(canvas, dice, place, radius);
    }
}

/// Clumps of leaves in tiers, each smaller, lighter and nearer the lamp than the last.
fn tree(canvas: &mut Canvas, dice: &mut Dice, trunk: Vector, radius: f32) {
    let leaf = LEAVES[dice.pick(LEAVES.len())];
    canvas.haze(
        trunk + light::fall(radius * 0.4),
        radius * 1.5,
        Ink::BLACK.opacity(0.75),
    );
    canvas.disc(trunk, radius * 0.7, leaf.lit(0.45));
    for (clumps, spread, light) in [(10u8, 0.7, 0.66), (7, 0.42, 0.9), (3, 0.15, 1.14)] {
        let (start, centre) = (
            any_way(dice),
            trunk + light::fall(radius * (spread - 0.7) * 0.25),
        );
        for clump in 0..clumps {
            let outward = toward(start + 360.0 * f32::from(clump) / f32::from(clumps));
            let place = centre + outward * radius * spread * dice.between(0.8, 1.12);
            let outline = lump(dice, place, radius * 0.38, 16, 0.3);
            let ink = leaf.lit(light + light::facing(outward) * 0.16);
            canvas.fill(
                &shifted(&outline, light::fall(radius * 0.07)),
                Ink::BLACK.opacity(0.3),
            );
            canvas.fill(&outline, ink);
            canvas.fill(
                &shrunk(&outline, place + light::fall(radius * -0.2), 0.55),
                ink.lit(1.18),
            );
        }
    }
}

pub fn rubble(canvas: &mut Canvas, footprint: &mut Footprint) {
    footprint.cast_shadow(canvas);
    patch(canvas, footprint, DUST);
    let (heap, dice) = (
        inset(&footprint.outline, (footprint.breadth() * 0.1).min(0.25)),
        &mut footprint.dice,
    );
    for place in scatter(dice, &heap, 0.55) {
        debris(canvas, dice, place, STONE.lit(0.85), 0.14);
    }
    for place in scatter(dice, &heap, 1.25) {
        let heading = any_way(dice);
        if dice.pick(4) == 0 {
            girder(
                canvas,
                place - toward(heading) * 0.6,
                place + toward(heading) * 0.6,
                0.16,
            );
        } else {
            let size = Vector::new(dice.between(0.35, 0.6), dice.between(0.5, 1.0));
            shard(canvas, dice, &plank(place, size, heading), STONE);
        }
    }
    for place in scatter(dice, &heap, 0.9) {
        let radius = dice.between(0.1, 0.26);
        light::stone(canvas, dice, place, radius, STONE);
    }
}

/// A broken slab or plate.
pub fn shard(canvas: &mut Canvas, dice: &mut Dice, outline: &[Vector], ink: Ink) {
    let outline = anticlockwise(ragged(dice, outline, 0.45, 0.07));
    canvas.fill(
        &shifted(&outline, light::fall(0.14)),
        Ink::BLACK.opacity(0.45),
    );
    light::block(canvas, &outline, 0.045, ink.lit(dice.between(0.85, 1.15)));
}

/// A few stones and bricks, none larger than `largest`.
pub fn debris(canvas: &mut Canvas, dice: &mut Dice, around: Vector, ink: Ink, largest: f32) {
    for _ in 0..2 + dice.pick(4) {
        let (place, radius) = (around + nudge(dice, 0.24), largest * dice.between(0.3, 1.0));
        let ink = if dice.pick(6) == 0 { BRICK } else { ink };
        light::stone(canvas, dice, place, radius, ink);
    }
}

pub fn girder(canvas: &mut Canvas, from: Vector, to: Vector, width: f32) {
    let beam = plank(
        from.midpoint(to),
        Vector::new(width, from.distance(to)),
        heading_of(to - from),
    );
    canvas.fill(&shifted(&beam, light::fall(width)), Ink::BLACK.opacity(0.4));
    light::block(canvas, &beam, width * 0.22, RUST);
    canvas.line(
        &[from.lerp(to, 0.06), from.lerp(to, 0.94)],
        width * 0.25,
        RUST.lit(0.6),
    );
}

pub fn crater(canvas: &mut Canvas, footprint: &mut Footprint) {
    let (centre, breadth) = (middle(&footprint.outline), footprint.breadth());
    footprint.cast_shadow(canvas);
    let dice = &mut footprint.dice;
    let foot = ragged(dice, &footprint.outline, breadth * 0.07, breadth * 0.014);
    let mut ring = |share: f32| -> Vec<Vector> {
        shrunk(&foot, centre, share)
            .iter()
            .map(|&corner| corner + nudge(dice, breadth * 0.016 * share))
            .collect()
    };
    let [lip, brink, wall, floor] = [0.8, 0.74, 0.56, 0.36].map(&mut ring);
    canvas.fill(&foot, TURNED_EARTH.lit(0.9));
    canvas.within(&foot, |canvas| {
        canvas.fill(&lip, TURNED_EARTH.lit(1.2));
        canvas.fill(&brink, TURNED_EARTH.lit(0.72));
        light::slopes(canvas, &foot, &lip, 0.4);
        light::slopes(canvas, &brink, &wall, -0.75);
        light::slopes(canvas, &wall, &floor, -0.4);
        canvas.haze(centre, breadth * 0.42, Ink::BLACK.opacity(0.75));
    });
    for place in lip.into_iter().chain(floor.into_iter().step_by(5)) {
        let (place, radius) = (
            place + nudge(dice, breadth * 0.05),
            dice.between(0.03, 0.14),
        );
        light::stone(canvas, dice, place, radius, TURNED_EARTH.lit(1.15));
    }
}

/// A burnt-out tank if the wreck is `solid`, and otherwise scrap that can be walked through.
pub fn wreck(canvas: &mut Canvas, footprint: &mut Footprint, solid: bool) {
    footprint.cast_shadow(canvas);
    patch(canvas, footprint, Ink::hex(0x3d342d));
    let outline = footprint.outline.clone();
    let dice = &mut footprint.dice;
    for place in scatter(dice, &inset(&outline, 0.2), 0.6) {
        let ink = [RUST, Ink::hex(0x565d66), Ink::hex(0x3c4a63)][dice.pick(3)];
        let plate = plank(
            place,
            Vector::new(0.3, dice.between(0.3, 0.7)),
            any_way(dice),
        );
        shard(canvas, dice, &plate, ink);
    }
    let (name, size) = if solid {
        (
            "terrain/tank",
            footprint
                .size
                .min(Vector::new(footprint.size.y, footprint.size.x * 2.2)),
        )
    } else {
        ("terrain/scrap", Vector::splat(footprint.breadth()))
    };
    canvas.within(&outline, |canvas| {
        canvas.drawing(name, footprint.centre, size, footprint.heading)
    });
}
