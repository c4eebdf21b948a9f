//! A ruin: a paved floor inside broken walls, under decks that are each a lighter step.

use super::super::canvas::Canvas;
use super::super::figures::{any_way, crack, inset, nudge, paces, plank, ragged, scatter, shifted};
use super::super::ink::Ink;
use super::super::light;
use super::Footprint;
use super::masonry::pave;
use super::rough::{debris, girder};
use crate::table::shapes::{contains, edges, heading_of, toward};
use crate::table::{Dice, Vector};

const FLOORS: [Ink; 3] = [Ink::hex(0x4c4e53), Ink::hex(0x696a6c), Ink::hex(0x898780)];
const WALL: Ink = Ink::hex(0xb3ab9a);
const BRASS: Ink = Ink::hex(0xb89550);
const WALL_THICKNESS: f32 = 0.34;

/// `decks` is the height of the top floor, which casts a solid shadow.
pub fn ground_floor(canvas: &mut Canvas, footprint: &mut Footprint, decks: f32) {
    let outline = footprint.outline.clone();
    let walls = broken_walls(&mut footprint.dice, &outline);
    let mut blocks: Vec<_> = walls
        .iter()
        .map(|(wall, share)| (wall.clone(), footprint.height * share))
        .collect();
    blocks.push((outline.clone(), decks.min(footprint.height)));
    light::cast(canvas, &blocks);
    light::gloom(canvas, &outline, 0.3);
    canvas.within(&outline, |canvas| {
        pave(canvas, footprint, 1.0, FLOORS[0]);
        inlay(canvas, footprint);
        wear(canvas, &mut footprint.dice, &outline, FLOORS[0]);
        light::gloom(canvas, &outline, 0.8);
    });
    for place in ragged(&mut footprint.dice, &outline, 1.5, 0.45) {
        debris(canvas, &mut footprint.dice, place, WALL.lit(0.7), 0.17);
    }
    light::cast(canvas, &walls);
    for (wall, share) in &walls {
        light::block(canvas, wall, 0.07, WALL.lit(0.62 + 0.4 * share));
    }
}

/// Runs of wall and pillars along an outline, each with the share of the height that still stands.
fn broken_walls(dice: &mut Dice, outline: &[Vector]) -> Vec<(Vec<Vector>, f32)> {
    const BAY: f32 = 2.0;
    let (mut runs, mut pillars) = (Vec::new(), Vec::new());
    for edge in edges(&inset(outline, WALL_THICKNESS / 2.0)) {
        let heading = heading_of(edge.b - edge.a);
        let posts: Vec<Vector> = paces(edge.a, edge.b, BAY).chain([edge.b]).collect();
        for (bay, ends) in posts.windows(2).enumerate() {
            let at_corner = bay == 0 || bay + 2 == posts.len();
            let (length, share) = match dice.pick(3) {
                _ if at_corner => (1.0, dice.between(0.7, 0.9)),
                0 => (1.0, dice.between(0.3, 0.6)),
                _ => (dice.between(0.25, 0.55), dice.between(0.2, 0.5)),
            };
            let size = Vector::new(WALL_THICKNESS, ends[0].distance(ends[1]) * length);
            let run = plank(ends[0].lerp(ends[1], length / 2.0), size, heading);
            runs.push((ragged(dice, &run, 0.3, 0.02), share));
            let (girth, share) = if bay == 0 {
                (2.0, 1.0)
            } else {
                (1.55, dice.between(0.6, 0.95))
            };
            pillars.push((
                plank(ends[0], Vector::splat(WALL_THICKNESS * girth), heading),
                share,
            ));
        }
    }
    runs.extend(pillars);
    runs
}

/// A compass of brass, let into the middle of the floor.
fn inlay(canvas: &mut Canvas, footprint: &Footprint) {
    let radius = (footprint.breadth() * 0.17).min(2.2);
    if !contains(&footprint.outline, footprint.centre) {
        return;
    }
    let ring = |points: u8, reach: fn(u8) -> f32| -> Vec<Vector> {
        let heading = |point: u8| footprint.heading + 360.0 * f32::from(point) / f32::from(points);
        (0..points)
            .map(|point| footprint.centre + toward(heading(point)) * radius * reach(point))
            .collect()
    };
    canvas.fill(&ring(48, |_| 1.0), Ink::BLACK.opacity(0.13));
    canvas.outline(&ring(48, |_| 1.0), radius * 0.05, BRASS.opacity(0.5));
    canvas.outline(&ring(48, |_| 0.88), radius * 0.02, BRASS.opacity(0.5));
    canvas.fill(
        &ring(16, |point| [0.84, 0.24, 0.56, 0.24][usize::from(point % 4)]),
        BRASS.opacity(0.42),
    );
}

/// Soot, dust, cracks and fallen stone.
fn wear(canvas: &mut Canvas, dice: &mut Dice, outline: &[Vector], ink: Ink) {
    for place in scatter(dice, outline, 3.2) {
        let stain = [Ink::BLACK.opacity(0.3), Ink::hex(0x6b5238).opacity(0.4)][dice.pick(2)];
        canvas.haze(place + nudge(dice, 1.0), dice.between(0.9, 2.0), stain);
        let heading = any_way(dice);
        canvas.line(
            &crack(dice, place, heading, 0.25, 8),
            0.035,
            Ink::BLACK.opacity(0.4),
        );
        debris(canvas, dice, place, ink.lit(1.2), 0.12);
    }
}

pub fn upper_floor(canvas: &mut Canvas, footprint: &mut Footprint, floor: u8) {
    let ink = FLOORS[usize::from(floor).min(FLOORS.len() - 1)];
    let step = (footprint.breadth() * 0.06).min(0.62);
    let deck = broken_deck(
        &mut footprint.dice,
        &footprint.outline,
        step * (1.25 * f32::from(floor) - 0.25),
        step,
    );
    // A model may stand anywhere within the walls, so joists span what has fallen.
    for edge in edges(&inset(&footprint.outline, WALL_THICKNESS / 2.0)) {
        let inward = (edge.b - edge.a).normalize_or_zero().perp();
        for post in paces(edge.a, edge.b, 2.0).skip(1) {
            let post = post + inward.perp() * 0.1 * (f32::from(floor) - 1.5);
            let mut reach = (1..10u8).map(|pace| post + inward * step * f32::from(pace));
            if let Some(end) = reach.find(|&end| contains(&deck, end)) {
                girder(canvas, post, end + inward * step, 0.15);
            }
        }
    }
    let outline = footprint.outline.clone();
    canvas.within(&outline, |canvas| {
        light::cast(canvas, &[(deck.clone(), step * 1.3)])
    });
    light::gloom(canvas, &deck, step * 0.5);
    canvas.outline(&deck, 0.08, Ink::BLACK.opacity(0.7));
    canvas.within(&deck, |canvas| {
        pave(canvas, footprint, 1.0 + 0.5 * f32::from(floor % 2), ink);
        if floor > 1 {
            inlay(canvas, footprint);
        }
        wear(canvas, &mut footprint.dice, &deck, ink);
        canvas.outline(
            &shifted(&deck, light::fall(0.05)),
            0.1,
            Ink::WHITE.opacity(0.3),
        );
        canvas.outline(
            &shifted(&deck, light::fall(-0.05)),
            0.07,
            Ink::BLACK.opacity(0.3),
        );
    });
}

/// The outline drawn in by `depth`, with bites of up to a few times `bite` gone from its edge.
fn broken_deck(dice: &mut Dice, outline: &[Vector], depth: f32, bite: f32) -> Vec<Vector> {
    let mut deck = Vec::new();
    for edge in edges(&inset(outline, depth)) {
        let inward = (edge.b - edge.a).normalize_or_zero().perp();
        let mut lost = 0.0_f32;
        for place in paces(edge.a, edge.b, 0.3) {
            if dice.pick(4) == 0 {
                lost = (lost * 0.5 + dice.between(-1.0, 2.0) * bite).max(0.0);
            }
            // Shallow near a corner, so that the bites of two sides never cross.
            let room = place.distance(edge.a).min(place.distance(edge.b)) * 0.7;
            let chip = if lost > 0.0 { 0.09 } else { 0.015 };
            deck.push(place + inward * lost.min(room) + nudge(dice, chip));
        }
    }
    deck
}
