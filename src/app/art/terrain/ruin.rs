//! A ruin: a paved floor, under decks that are each a lighter step, and perhaps a roof.

use super::super::canvas::Canvas;
use super::super::figures::{
    anticlockwise, any_way, beam, crack, inset, nudge, paces, plank, ragged, scatter, shifted,
};
use super::super::ink::Ink;
use super::super::light::{self, Prism};
use super::masonry::{CONCRETE, IRON, pave};
use super::rough::{debris, girder, shard};
use super::{Easel, Footprint, LONGEST_SHADOW, Tier, rock, signs, walls};
use crate::horde::terrain::{Deck, FLOOR_HEIGHT, Panel};
use crate::table::shapes::{contains, edges, heading_of, toward};
use crate::table::{Dice, Vector};

const FLOORS: [Ink; 3] = [Ink::hex(0x4c4e53), Ink::hex(0x6a6b6d), Ink::hex(0x8b8982)];
const BRASS: Ink = Ink::hex(0xb89550);
const SLAB_EDGE: Ink = Ink::hex(0x2b2927);
const ROOF: Ink = Ink::hex(0x8a4f3a);
const PILLAR: f32 = 0.42;

pub fn paint(easel: &mut Easel) {
    let (piece, structure, corners) = (easel.piece, easel.structure, easel.corners());
    let mut ground = ground_shadow(easel);
    let runs = walls::runs(&structure.panels, 0);
    for (part, outline) in (0..).zip(piece.parts()) {
        let footprint = &mut Footprint::along(piece.turn, outline.clone(), 0.0, part);
        light::gloom(&mut ground, &outline, 0.25);
        ground.within(&outline, |canvas| {
            flooring(canvas, footprint, 0, piece.difficult);
            walls::shade(canvas, &runs);
        });
        let spilt = ragged(&mut footprint.dice, &outline, 1.5, 0.45).into_iter();
        for place in spilt.filter(|_| piece.difficult) {
            debris(
                &mut ground,
                &mut footprint.dice,
                place,
                CONCRETE.lit(0.8),
                0.15,
            );
        }
    }
    easel.add(0, Tier::Floor, ground);
    for floor in 0..piece.floors + u8::from(piece.roof) {
        let mut canvas = easel.canvas(&corners, 0.0);
        let runs = walls::runs(&structure.panels, floor);
        for outline in piece.parts().iter().filter(|_| floor > 0) {
            // What shows through from below is the darker for each floor that it is down.
            canvas.fill(outline, Ink::BLACK.opacity(0.3));
        }
        for deck in structure.decks.iter().filter(|deck| deck.floor == floor) {
            let outline = anticlockwise(deck.outline.clone());
            let footprint = &mut Footprint::along(piece.turn, outline, 0.0, floor.into());
            slab_edge(&mut canvas, deck, &structure.panels);
            canvas.within_but(&deck.outline, &deck.holes, |canvas| {
                match deck.is_roof {
                    true => roof(canvas, footprint),
                    false => flooring(canvas, footprint, floor, piece.difficult),
                }
                for rim in deck.rims() {
                    canvas.outline(rim, 0.14, Ink::WHITE.opacity(0.3));
                }
                walls::shade(canvas, &runs);
            });
        }
        walls::paint(&mut canvas, &runs);
        if !piece.is_built() {
            pillars(&mut canvas, &piece.parts());
        }
        if floor < piece.floors {
            signs::ladders(&mut canvas, easel);
        }
        let tier = if floor == 0 { Tier::Walls } else { Tier::Floor };
        easel.add(floor, tier, canvas);
    }
}

/// A canvas with the shadow that a building's walls and floors cast on the table.
pub fn ground_shadow(easel: &Easel) -> Canvas {
    let (piece, structure) = (easel.piece, easel.structure);
    let slab = |deck: &Deck| (deck.outline.clone(), deck.height, deck.height);
    let mut prisms: Vec<Prism> = structure.decks.iter().map(slab).collect();
    for floor in piece.levels() {
        let runs = walls::runs(&structure.panels, floor);
        prisms.extend(walls::prisms(&runs, f32::from(floor) * FLOOR_HEIGHT));
    }
    if !piece.is_built() {
        let posts = posts(&piece.parts()).into_iter();
        prisms.extend(posts.map(|post| (post, 0.0, piece.height)));
    }
    for (_, bottom, top) in &mut prisms {
        (*bottom, *top) = (bottom.min(LONGEST_SHADOW), top.min(LONGEST_SHADOW));
    }
    let height = prisms.iter().map(|prism| prism.2).fold(0.0, f32::max);
    let mut canvas = easel.canvas(&easel.corners(), height);
    light::cast_aloft(&mut canvas, &prisms);
    canvas
}

/// The pillars of a ruin that is broken through, which has nothing else to hide behind.
fn posts(outlines: &[Vec<Vector>]) -> Vec<Vec<Vector>> {
    let mut posts = Vec::new();
    for outline in outlines {
        for edge in edges(&inset(outline, PILLAR / 2.0)) {
            let post = |at: Vector| plank(at, Vector::splat(PILLAR), heading_of(edge.b - edge.a));
            posts.extend(paces(edge.a, edge.b, 3.0).map(post));
        }
    }
    posts
}

fn pillars(canvas: &mut Canvas, outlines: &[Vec<Vector>]) {
    for post in posts(outlines) {
        canvas.fill(&shifted(&post, light::fall(0.2)), Ink::BLACK.opacity(0.35));
        light::block(canvas, &post, 0.08, walls::STONE.lit(0.85));
    }
}

/// A deck's shadow on the floor below, and its edge, which caps the walls that it rests on.
fn slab_edge(canvas: &mut Canvas, deck: &Deck, panels: &[Panel]) {
    let mut rims: Vec<Vec<Vector>> = deck.rims().cloned().map(anticlockwise).collect();
    rims[1..].iter_mut().for_each(|hole| hole.reverse());
    for drop in [0.2, 0.45, 0.7] {
        let fallen = rims.iter().map(|rim| shifted(rim, light::fall(drop)));
        canvas.fill_all(&Vec::from_iter(fallen), Ink::BLACK.opacity(0.17));
    }
    for edge in deck.edges() {
        let is_under = |panel: &Panel| {
            let wall = beam(panel.from, panel.to, walls::THICKNESS);
            panel.floor < deck.floor && contains(&wall, edge.a.midpoint(edge.b))
        };
        let width = match panels.iter().any(is_under) {
            true => walls::THICKNESS + 0.36,
            false => 0.16,
        };
        canvas.line(&[edge.a, edge.b], width, SLAB_EDGE);
    }
}

/// Worn paving if it is difficult, and otherwise clean tiles. The caller clips it.
fn flooring(canvas: &mut Canvas, footprint: &mut Footprint, floor: u8, is_difficult: bool) {
    let ink = FLOORS[usize::from(floor).min(FLOORS.len() - 1)];
    if !is_difficult {
        let ink = ink.mixed(Ink::hex(0x7f9a9c), 0.22);
        let whole = plank(footprint.centre, footprint.size, footprint.heading);
        canvas.fill(&whole, ink.lit(0.85));
        let (tiles, size) = footprint.slabs(1.0);
        let tile = |&at: &Vector| plank(at, size - 0.05, footprint.heading);
        return canvas.fill_all(&Vec::from_iter(tiles.iter().map(tile)), ink);
    }
    pave(canvas, footprint, 1.0 + 0.5 * f32::from(floor % 2), ink);
    if floor == 0 {
        inlay(canvas, footprint);
    }
    wear(canvas, &mut footprint.dice, &footprint.outline, ink);
}

/// Ribbed sheets with a vent, which no one could take for a floor.
pub fn roof(canvas: &mut Canvas, footprint: &mut Footprint) {
    let (sheets, size) = footprint.slabs(2.0);
    for at in sheets {
        let sheet = plank(at, size, footprint.heading);
        canvas.fill(&sheet, ROOF.lit(footprint.dice.between(0.85, 1.1)));
        canvas.outline(&sheet, 0.05, Ink::BLACK.opacity(0.4));
    }
    let half = footprint.size / 2.0;
    let length = footprint.place(0.0, footprint.size.y) - footprint.centre;
    let eaves = [-half.x, half.x].map(|across| footprint.place(across, -half.y));
    for (offset, ink) in [
        (0.0, Ink::BLACK.opacity(0.28)),
        (0.1, Ink::WHITE.opacity(0.13)),
    ] {
        let ribs = paces(eaves[0], eaves[1], 0.4).map(|at| at + light::fall(offset));
        let ribs = ribs.map(|at| beam(at, at + length, 0.09));
        canvas.fill_all(&Vec::from_iter(ribs), ink);
    }
    let vent = footprint.place(half.x * 0.4, half.y * 0.35);
    let size = (footprint.breadth() * 0.2).min(1.2);
    let housing = plank(vent, Vector::splat(size), footprint.heading);
    light::cast(canvas, &[(housing.clone(), size * 0.5)]);
    light::block(canvas, &housing, size * 0.1, IRON.lit(1.5));
    canvas.disc(vent, size * 0.3, IRON.lit(0.5));
}

/// A ruin that cannot be entered: its own wreckage, heaped above an unbroken wall.
pub fn collapsed(canvas: &mut Canvas, footprint: &mut Footprint) {
    footprint.cast_shadow(canvas);
    let outline = footprint.outline.clone();
    light::block(canvas, &outline, 0.12, walls::STONE.lit(0.85));
    footprint.outline = inset(&outline, (footprint.breadth() * 0.12).min(0.5));
    let heap = rock::facets(canvas, footprint, &rock::CRAG, CONCRETE.lit(0.9));
    let dice = &mut footprint.dice;
    canvas.within(&outline, |canvas| {
        for place in scatter(dice, &heap, 1.0) {
            let (heading, length) = (any_way(dice), dice.between(0.7, 1.6));
            let half = toward(heading) * length * 0.7;
            match dice.pick(4) {
                0 => girder(canvas, place - half, place + half, 0.2),
                kind => {
                    let slab = plank(place, Vector::new(length * 0.6, length), heading);
                    shard(
                        canvas,
                        dice,
                        &slab,
                        [ROOF, CONCRETE, walls::STONE][kind - 1],
                    );
                }
            }
        }
    });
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
    }
    for place in scatter(dice, outline, 2.0) {
        debris(canvas, dice, place, ink.lit(1.25), 0.14);
    }
}
