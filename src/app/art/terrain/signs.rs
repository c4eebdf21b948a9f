//! Ladders, and the signs on ground that would otherwise look harmless.

use super::super::canvas::Canvas;
use super::super::figures::{beam, inset, paces, shifted};
use super::super::ink::Ink;
use super::super::light;
use super::Easel;
use super::masonry::HAZARD;
use crate::horde::terrain::Kind;
use crate::table::Vector;
use crate::table::shapes::{edges, toward};

/// Inches of edge to each sign.
const SIGN_SPACING: f32 = 7.0;

pub fn ladders(canvas: &mut Canvas, easel: &Easel) {
    let up = toward(easel.piece.turn) * 0.5;
    let side = up.perp() * 0.5;
    for &at in &easel.structure.ladders {
        canvas.fill(&beam(at - up, at + up, 0.72), Ink::BLACK.opacity(0.75));
        for rung in [-0.66, -0.22, 0.22, 0.66].map(|share| at + up * share) {
            canvas.line(&[rung - side, rung + side], 0.08, HAZARD.lit(1.15));
        }
        for rail in [at - side, at + side] {
            canvas.line(&[rail - up, rail + up], 0.1, HAZARD.lit(1.15));
        }
    }
}

/// Posts warnings round dangerous ground, and round impassable ground that does not look it.
pub fn warn(easel: &mut Easel) {
    let piece = easel.piece;
    let looks_solid = piece.kind.is_solid() || piece.kind == Kind::Ruin;
    if !piece.dangerous && (looks_solid || !piece.blocks_movement) {
        return;
    }
    let mut posts = Vec::new();
    for footprint in easel.footprints() {
        let edge = inset(&footprint.outline, (footprint.breadth() / 2.0).min(0.6));
        let steps: Vec<Vector> = edges(&edge).flat_map(|e| paces(e.a, e.b, 0.25)).collect();
        let count = (steps.len() as f32 * 0.25 / SIGN_SPACING).ceil() as usize;
        posts.extend((0..count).map(|post| steps[post * steps.len() / count]));
    }
    // Every floor of a dangerous ruin is dangerous.
    for floor in piece.levels() {
        let mut layers = easel.layers.iter_mut();
        let Some((_, picture)) = layers.rfind(|(place, _)| place.floor == floor) else {
            continue;
        };
        let mut canvas = Canvas::new(picture.low, picture.high, easel.scale);
        canvas.lay(&picture.pixmap, picture.low, picture.high);
        for &at in &posts {
            match piece.dangerous {
                true => danger(&mut canvas, at),
                false => no_entry(&mut canvas, at),
            }
        }
        *picture = canvas.picture;
    }
}

fn danger(canvas: &mut Canvas, at: Vector) {
    let sign = [0.0, 240.0, 120.0].map(|heading| at + toward(heading) * 0.58);
    canvas.fill(&shifted(&sign, light::fall(0.15)), Ink::BLACK.opacity(0.4));
    canvas.outline(&sign, 0.16, Ink::BLACK);
    canvas.fill(&sign, Ink::hex(0xffcf33));
    canvas.line(
        &[at + Vector::Y * 0.26, at + Vector::Y * 0.02],
        0.11,
        Ink::BLACK,
    );
    canvas.disc(at - Vector::Y * 0.17, 0.065, Ink::BLACK);
}

fn no_entry(canvas: &mut Canvas, at: Vector) {
    canvas.disc(at, 0.48, Ink::BLACK);
    canvas.disc(at, 0.41, Ink::hex(0xd2382f));
    let half = Vector::X * 0.28;
    canvas.fill(&beam(at - half, at + half, 0.15), Ink::WHITE);
}
