//! A building's walls as one floor finds them, with their windows, doors and breaches.

use super::super::canvas::Canvas;
use super::super::figures::{beam, nudge, paces};
use super::super::ink::Ink;
use super::super::light::{self, Prism};
use super::rough::debris;
use crate::horde::terrain::{FLOOR_HEIGHT, Feature, OpeningKind, Panel};
use crate::table::{Dice, Vector};

pub const STONE: Ink = Ink::hex(0xcbc2ad);
const LOW_STONE: Ink = Ink::hex(0x8f7f69);
const GLASS: Ink = Ink::hex(0x62c3ee);
const TIMBER: Ink = Ink::hex(0xd9822f);
/// The rules give a wall no thickness. It is drawn this thick, about its line.
pub const THICKNESS: f32 = 0.4;
/// Indoors a shadow is this much of its wall's height, or it would darken half of the room.
const INDOOR_SHADOW: f32 = 0.55;

/// A length of wall that is the same all along. Heights are above the floor that it is seen from.
pub struct Run {
    from: Vector,
    to: Vector,
    /// Below 0 for a wall that rises through the floor.
    foot: f32,
    top: f32,
    opening: Option<OpeningKind>,
    /// Whether a breach lies before it, and after it.
    is_broken: [bool; 2],
}

/// The runs of the walls that stand on a floor, or rise through it.
pub fn runs(panels: &[Panel], floor: u8) -> Vec<Run> {
    let level = f32::from(floor) * FLOOR_HEIGHT;
    let standing = |panel: &&Panel| panel.floor <= floor && panel.top > level + 0.01;
    let mut runs = Vec::new();
    for panel in panels.iter().filter(standing) {
        let is_breach = |along: f32| {
            let opening = panel.opening_at(along);
            opening.is_some_and(|opening| opening.kind == OpeningKind::Breach)
        };
        let ends = panel.openings.iter().map(|opening| opening.span());
        let mut cuts: Vec<f32> = (ends.chain([(0.0, panel.length)]))
            .flat_map(|(start, end)| [start, end].map(|cut| cut.max(0.0).min(panel.length)))
            .collect();
        cuts.sort_by(f32::total_cmp);
        for ends in cuts.windows(2).filter(|ends| ends[1] - ends[0] > 0.01) {
            let opening = panel.opening_at(ends[0].midpoint(ends[1]));
            let is_open = |kind: &OpeningKind| {
                let (sill, lintel) = kind.heights();
                panel.foot + lintel > level && panel.foot + sill < panel.top
            };
            runs.push(Run {
                from: panel.point(ends[0]),
                to: panel.point(ends[1]),
                foot: panel.foot - level,
                top: panel.top - level,
                opening: opening.map(|opening| opening.kind).filter(is_open),
                is_broken: [ends[0] - 0.02, ends[1] + 0.02].map(is_breach),
            });
        }
    }
    runs.sort_by(|a, b| a.top.total_cmp(&b.top));
    runs
}

/// What is solid in some runs, where their floor is `level` above the ground that is shaded.
pub fn prisms(runs: &[Run], level: f32) -> Vec<Prism> {
    let mut prisms = Vec::new();
    for run in runs {
        let solid = (f32::INFINITY, f32::INFINITY);
        let (sill, lintel) = run.opening.map_or(solid, OpeningKind::heights);
        let spans = [
            (0.0, run.top.min(run.foot + sill)),
            (run.foot + lintel, run.top),
        ];
        for (bottom, top) in spans.into_iter().filter(|(bottom, top)| bottom < top) {
            let outline = beam(run.from, run.to, THICKNESS);
            prisms.push((outline, level + bottom, level + top));
        }
    }
    prisms
}

/// The shadows of some runs on their own floor, with the light that their openings let in.
pub fn shade(canvas: &mut Canvas, runs: &[Run]) {
    let shorter = |height: f32| height.min(FLOOR_HEIGHT * 2.0) * INDOOR_SHADOW;
    let prisms = prisms(runs, 0.0).into_iter();
    let prisms = prisms.map(|(outline, bottom, top)| (outline, shorter(bottom), shorter(top)));
    light::cast_aloft(canvas, &Vec::from_iter(prisms));
}

pub fn paint(canvas: &mut Canvas, runs: &[Run]) {
    for run in runs {
        match run.opening {
            Some(OpeningKind::Window) => window(canvas, run.from, run.to, THICKNESS),
            Some(OpeningKind::Door) => door(canvas, run.from, run.to, THICKNESS),
            Some(OpeningKind::Breach) => breach(canvas, run),
            None => {}
        }
    }
    // Every dark edge goes down first, so that walls which meet are one.
    let solid = runs.iter().filter(|run| run.opening.is_none());
    let tops: Vec<(&Run, Vec<Vector>)> = solid.map(|run| (run, run.outline())).collect();
    for (_, outline) in &tops {
        canvas.outline(outline, 0.13, Ink::BLACK.opacity(0.8));
    }
    for (run, outline) in &tops {
        let ink = LOW_STONE.mixed(STONE, (run.top - 0.4) / (FLOOR_HEIGHT - 0.4));
        canvas.fill(outline, ink.lit((run.top / FLOOR_HEIGHT).clamp(1.0, 1.15)));
        for joint in paces(run.from, run.to, 0.7).skip(1) {
            let across = (run.to - run.from).normalize_or_zero().perp() * run.thickness() / 2.0;
            let ends = [joint - across, joint + across];
            canvas.line(&ends, 0.03, Ink::BLACK.opacity(0.28));
        }
    }
}

impl Run {
    /// A parapet is thinner as well as darker.
    fn thickness(&self) -> f32 {
        THICKNESS * (0.6 + 0.4 * self.top / FLOOR_HEIGHT).min(1.15)
    }

    fn dice(&self) -> Dice {
        Dice::stream(
            (self.from.distance(self.to) * 10.0 + 0.37) as u64,
            "wall",
            0,
        )
    }

    /// Its top. A square end laps a little over, to close a corner, and a broken one is jagged.
    fn outline(&self) -> Vec<Vector> {
        let (half, mut dice) = (self.thickness() / 2.0, self.dice());
        let way = (self.to - self.from).normalize_or_zero();
        let room = (self.from.distance(self.to) * 0.4).min(0.45);
        let mut outline = Vec::new();
        let ends = [(self.from, -way), (self.to, way)];
        for ((end, out), is_broken) in ends.into_iter().zip(self.is_broken) {
            let teeth = [
                (-1.0, 0.9),
                (-0.4, 0.1),
                (0.0, 0.55),
                (0.5, 0.0),
                (1.0, 0.7),
            ];
            outline.extend(teeth.map(|(side, bite)| {
                let back = match is_broken {
                    true => room * bite * dice.between(0.7, 1.0),
                    false => -half * 0.5,
                };
                end + out.perp() * half * side - out * back
            }));
        }
        outline
    }
}

/// A low sill with a line of blue: it can be seen through, and is in the way.
fn window(canvas: &mut Canvas, from: Vector, to: Vector, thickness: f32) {
    let sill = beam(from, to, thickness * 0.85);
    canvas.outline(&sill, 0.06, Ink::BLACK.opacity(0.7));
    canvas.fill(&sill, Ink::hex(0x25394a));
    canvas.fill(&beam(from, to, (thickness * 0.36).min(0.2)), GLASS);
}

/// An open threshold between two timber posts, under the line of its lintel.
fn door(canvas: &mut Canvas, from: Vector, to: Vector, thickness: f32) {
    canvas.fill(&beam(from, to, thickness * 1.5), TIMBER.opacity(0.3));
    let way = (to - from).normalize_or_zero();
    for dash in paces(from, to, 0.4) {
        let dash = beam(dash + way * 0.1, dash + way * 0.3, 0.08);
        canvas.fill(&dash, TIMBER.lit(1.1));
    }
    let post = way * (from.distance(to) * 0.2).min(0.28);
    for (start, end) in [(from, from + post), (to - post, to)] {
        light::block(canvas, &beam(start, end, thickness + 0.34), 0.05, TIMBER);
    }
}

/// Nothing but dust and fallen stone.
fn breach(canvas: &mut Canvas, run: &Run) {
    let mut dice = run.dice();
    for place in paces(run.from, run.to, 0.6).skip(1) {
        let place = place + nudge(&mut dice, 0.2);
        canvas.haze(place, 0.7, Ink::BLACK.opacity(0.25));
        debris(canvas, &mut dice, place, STONE.lit(0.62), 0.12);
    }
}

/// The windows and doors of a solid piece that is this high.
pub fn sills_and_lintels(canvas: &mut Canvas, blocks: &[Feature], height: f32) {
    let is_sill = |block: &Feature| block.height < height;
    for block in blocks {
        let [first, second, third, fourth] = block.outline[..] else {
            continue;
        };
        let (from, to) = (first.midpoint(fourth), second.midpoint(third));
        let is_beneath = |other: &Feature| is_sill(other) && other.outline == block.outline;
        if is_sill(block) {
            window(canvas, from, to, first.distance(fourth));
        } else if block.bottom > 0.0 && !blocks.iter().any(is_beneath) {
            door(canvas, from, to, first.distance(fourth));
        }
    }
}
