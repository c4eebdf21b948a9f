//! The lamp over the table: the shadows that it casts and the faces that it lights.

use super::canvas::{Canvas, Picture};
use super::figures::{anticlockwise, inset, lump, nudge, shifted, shrunk};
use super::ink::Ink;
use crate::table::shapes::{edges, toward};
use crate::table::{Dice, Vector};

const SHADOW_HEADING: f32 = 140.0;
/// The lamp is broad, so a shadow is several faint ones: the turn and the length of each.
const PENUMBRA: [(f32, f32); 8] = [
    (0.0, 1.0),
    (-2.5, 0.95),
    (2.5, 0.9),
    (-5.0, 0.85),
    (5.0, 0.8),
    (-7.0, 0.72),
    (7.0, 0.62),
    (0.0, 0.3),
];
/// A longer shadow is painted at `COARSE` pixels to the inch and stretched, which blurs its steps.
const LONG_SHADOW: f32 = 2.0;
const COARSE: f32 = 4.0;
const SHADE: Ink = Ink::hex(0x000000);

/// Where the shadow of a point at `height` falls, from its foot.
pub fn fall(height: f32) -> Vector {
    toward(SHADOW_HEADING) * height
}

/// How squarely a slope that looks toward `outward` faces the lamp, from -1 to 1.
pub fn facing(outward: Vector) -> f32 {
    -outward.normalize_or_zero().dot(fall(1.0))
}

/// The light at a place on a board of `size`: a pool that is brightest near the middle.
pub fn pool(x: f32, y: f32, size: Vector) -> f32 {
    let (across, along) = (x / size.x + 0.05, y / size.y - 0.06);
    (1.13 - 0.85 * (across * across + along * along)).max(0.3)
}

/// An outline, with the heights of its underside and its top.
pub type Prism = (Vec<Vector>, f32, f32);

/// One shadow for upright blocks, each an outline and a height.
pub fn cast(canvas: &mut Canvas, blocks: &[(Vec<Vector>, f32)]) {
    let prisms = blocks.iter().map(|(foot, top)| (foot.clone(), 0.0, *top));
    cast_aloft(canvas, &Vec::from_iter(prisms));
}

/// The same for what need not touch the ground, such as a lintel or a floor.
pub fn cast_aloft(canvas: &mut Canvas, prisms: &[Prism]) {
    if prisms.iter().any(|&(.., top)| top > LONG_SHADOW) {
        let mut coarse = Canvas::new(canvas.picture.low, canvas.picture.high, COARSE);
        penumbra(&mut coarse, prisms);
        let Picture { pixmap, low, high } = coarse.picture;
        canvas.lay(&pixmap, low, high);
    } else {
        penumbra(canvas, prisms);
    }
}

fn penumbra(canvas: &mut Canvas, prisms: &[Prism]) {
    for (turn, length) in PENUMBRA {
        let (way, mut parts) = (toward(SHADOW_HEADING + turn), Vec::new());
        for (outline, bottom, top) in prisms {
            let start = bottom * length.max(0.8);
            let reach = way * (top * length - start).max(0.0);
            let foot = anticlockwise(shifted(outline, way * start));
            let far_sides = edges(&foot).filter(|edge| (edge.b - edge.a).perp_dot(reach) < 0.0);
            parts.extend(far_sides.map(|e| vec![e.a, e.a + reach, e.b + reach, e.b]));
            parts.push(foot);
        }
        canvas.fill_all(&parts, SHADE.opacity(0.075));
    }
}

/// Gloom that gathers for `reach` on both sides of an outline.
pub fn gloom(canvas: &mut Canvas, outline: &[Vector], reach: f32) {
    for share in [2.0, 1.4, 0.9, 0.45] {
        canvas.outline(outline, reach * share, SHADE.opacity(0.09));
    }
}

/// Lights the slopes between two anticlockwise rings with the same number of corners. They rise
/// inward, or sink if `steepness` is negative.
pub fn slopes(canvas: &mut Canvas, outer: &[Vector], inner: &[Vector], steepness: f32) {
    for (foot, top) in edges(outer).zip(edges(inner)) {
        let light = facing(-(foot.b - foot.a).perp()) * steepness;
        let ink = if light > 0.0 {
            Ink::WHITE.opacity(light * 0.42)
        } else {
            SHADE.opacity(-light * 0.72)
        };
        canvas.fill(&[foot.a, foot.b, top.b, top.a], ink);
    }
}

/// A flat top with a chamfered edge.
pub fn block(canvas: &mut Canvas, outline: &[Vector], chamfer: f32, ink: Ink) {
    canvas.outline(outline, chamfer * 0.9, SHADE.opacity(0.6));
    canvas.fill(outline, ink);
    slopes(canvas, outline, &inset(outline, chamfer), 0.8);
}

/// A loose stone with its own small shadow.
pub fn stone(canvas: &mut Canvas, dice: &mut Dice, centre: Vector, radius: f32, ink: Ink) {
    let corners = 5 + dice.pick(3);
    let outline = lump(dice, centre, radius, corners, 0.35);
    let top = shrunk(&outline, centre + nudge(dice, radius * 0.4), 0.55);
    let ink = ink.lit(dice.between(0.78, 1.15));
    canvas.fill(&shifted(&outline, fall(radius * 0.5)), SHADE.opacity(0.42));
    canvas.fill(&outline, ink);
    if radius * canvas.scale > 2.0 {
        slopes(canvas, &outline, &top, 0.7);
    }
}

/// A round hollow with a raised lip.
pub fn pit(canvas: &mut Canvas, dice: &mut Dice, centre: Vector, radius: f32, depth: f32) {
    let lip = lump(dice, centre, radius, 18, 0.1);
    for (outer, inner, steepness) in [
        (1.3, 1.0, 0.2),
        (1.14, 1.0, 0.3),
        (1.0, 0.5, -0.45),
        (1.0, 0.76, -0.5),
    ] {
        let (outer, inner) = (shrunk(&lip, centre, outer), shrunk(&lip, centre, inner));
        slopes(canvas, &outer, &inner, steepness * depth);
    }
    canvas.fill(&lip, SHADE.opacity(0.2 * depth));
}
