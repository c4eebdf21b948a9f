//! What is drawn on the board round a ship: its locks, arcs, ghosts and range lines.

use bevy_egui::egui::{Align2, Color32, LayerId, Order, Pos2, Rect, vec2};

use super::starships::Starship;
use super::{dial, look};
use crate::app::art::BASE_SHARE;
use crate::app::board::Overlay;
use crate::app::theme::{self, Tone};
use crate::dogfight::cards::{Rule, SpecialArc};
use crate::dogfight::geometry::{Base, FiringArc, RANGE_BAND, UNIT};
use crate::dogfight::rules::Flight;
use crate::dogfight::state::{Arms, Bomb, Shot};
use crate::dogfight::{Ship, ShipId};
use crate::table::{Vector, shapes};

/// The side of the token at which a lock points, in interface points.
const RETICLE: f32 = 13.0;

/// The ship under a point of the board.
pub fn ship_at<'a>(
    overlay: &Overlay,
    ships: impl Iterator<Item = &'a Ship>,
    point: Vector,
) -> Option<&'a Ship> {
    let distance = |ship: &Ship| ship.base().distance_to(point);
    let near = ships.filter(|ship| ship.is_flying() && distance(ship) <= overlay.units(6.0));
    near.min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

/// The part of the screen that a base covers.
pub fn footprint(overlay: &Overlay, base: &Base) -> Rect {
    overlay.around(base.at(), base.extent())
}

/// Keeps cards and labels off a flight's template and the place where it ends.
pub fn keep_way_clear(overlay: &Overlay, flight: &Flight) {
    for step in 0..=8_u8 {
        let pose = flight.pose_at(f32::from(step) / 8.0);
        overlay.keep_clear(overlay.around(pose.at(), UNIT / 2.0));
    }
    overlay.keep_clear(footprint(overlay, &flight.end));
}

/// From afar a TIE looks the same both ways.
pub fn nose(overlay: &Overlay, ship: &Ship) {
    let base = ship.base();
    let nose = [(-5.0, -2.0), (0.0, 3.0), (5.0, -2.0)].map(|(across, ahead)| {
        let ahead = base.size.half() + overlay.units(ahead);
        base.pose.point(Vector::new(overlay.units(across), ahead))
    });
    overlay.path(&nose, (5.0, theme::ROOM));
    overlay.path(&nose, (2.0, look::side_colour(ship.colours())));
    if ship.pilot.ship.special == Some(SpecialArc::Mobile) {
        let [left, right] = base.arc_edge(ship.mobile);
        overlay.path(
            &[
                left.lerp(base.at(), 0.4),
                left,
                right,
                right.lerp(base.at(), 0.4),
            ],
            (2.5, theme::ACCENT),
        );
    }
    overlay.name(base.at(), || ship.name());
}

/// A line from a ship to each that it has locked, which ends in an arrow and a reticle. `pointed_at`
/// is a ship whose locks, held or suffered, stand out.
pub fn locks(overlay: &Overlay, ship: &Starship, all: &[Starship], pointed_at: Option<ShipId>) {
    let locked = all
        .iter()
        .filter(|other| other.is_flying() && ship.locks.contains(&other.id));
    for target in locked {
        let way = (target.pose.at() - ship.pose.at()).normalize_or_zero();
        // Two ships that have locked each other each keep to their own side.
        let aside = way.perp() * overlay.units(5.0);
        let from = ship.base().nearest_to(target.pose.at()) + aside;
        let to = target.base().nearest_to(ship.pose.at()) + aside;
        let stands_out = [Some(ship.id), Some(target.id)].contains(&pointed_at);
        let (width, opacity) = if stands_out { (2.0, 1.0) } else { (1.2, 0.65) };
        let stroke = (
            width,
            look::side_colour(ship.colours()).gamma_multiply(opacity),
        );
        if overlay.points((to - from).dot(way)) > 2.0 * RETICLE {
            let tip = to - way * overlay.units(RETICLE / 2.0);
            overlay.dashed(&[from, tip], stroke);
            overlay.arrow(&[tip - way * overlay.units(RETICLE), tip], stroke);
        }
        overlay.drawing(
            "tokens/lock",
            to,
            0.0,
            overlay.units(RETICLE),
            Color32::WHITE,
        );
    }
}

/// Corner brackets round a base.
pub fn brackets(overlay: &Overlay, base: &Base, colour: Color32) {
    let half = base.size.half() + overlay.units(5.0);
    for (x, y) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
        let bend = [(0.5, 1.0), (1.0, 1.0), (1.0, 0.5)]
            .map(|(across, along)| base.pose.point(Vector::new(x * across, y * along) * half));
        overlay.path(&bend, (2.0, colour));
    }
}

/// The far edge of an arc at this distance from the base.
pub fn rim(base: &Base, arc: FiringArc, distance: f32) -> Vec<Vector> {
    let sweep = |corner: Vector, from: f32, to: f32| {
        (0..=20_u8).map(move |step| {
            corner + shapes::toward(from + (to - from) * f32::from(step) / 20.0) * distance
        })
    };
    let (half, heading) = (base.size.half(), base.pose.heading());
    if arc == FiringArc::AllRound {
        let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)]
            .into_iter()
            .zip([0.0, 90.0, 180.0, 270.0]);
        let quarter = |(corner, from): ((f32, f32), f32)| {
            sweep(
                base.pose.point(Vector::from(corner) * half),
                heading + from,
                heading + from + 90.0,
            )
        };
        return corners.flat_map(quarter).collect();
    }
    if !matches!(arc, FiringArc::Front | FiringArc::Rear) {
        return base.part_in(arc, &rim(base, FiringArc::AllRound, distance));
    }
    let across = base.pose.offset_of(base.arc_edge(arc)[0]).x.abs();
    let facing = base.pose.advanced(
        Vector::ZERO,
        if arc == FiringArc::Rear { 180.0 } else { 0.0 },
    );
    let (spread, ahead) = (
        shapes::heading_of(Vector::new(across, half)),
        facing.heading(),
    );
    let [left, right] = [-across, across].map(|x| facing.point(Vector::new(x, half)));
    let far = sweep(left, ahead - spread, ahead).chain(sweep(right, ahead, ahead + spread));
    [left].into_iter().chain(far).chain([right]).collect()
}

/// Where a ship's weapons reach from `base`, band by band.
pub fn arcs(overlay: &Overlay, ship: &Ship, base: &Base, colour: Color32) {
    let primary = (!ship.has(Rule::NoPrimary)).then_some(Arms::Primary);
    let weapons = ship
        .upgrades()
        .iter()
        .filter(|card| card.weapon().is_some());
    let mut reaches = Vec::from_iter(
        (ship.pilot.ship.special == Some(SpecialArc::Bullseye)).then_some((FiringArc::Bullseye, 3)),
    );
    for arms in primary
        .into_iter()
        .chain(weapons.copied().map(Arms::Secondary))
    {
        for arc in ship.arcs_of(arms) {
            let (_, far) = ship.range_of(arms);
            if !reaches
                .iter()
                .any(|&(drawn, reach)| [arc, FiringArc::AllRound].contains(&drawn) && reach >= far)
            {
                reaches.push((arc, far));
            }
        }
    }
    for (arc, furthest) in reaches {
        for range in 1..=furthest {
            let rim = rim(base, arc, f32::from(range) * RANGE_BAND);
            overlay.fill(
                &rim,
                colour.gamma_multiply(if arc == FiringArc::AllRound {
                    0.02
                } else {
                    0.04
                }),
            );
            overlay.outline(&rim, (1.0, colour.gamma_multiply(0.3)));
        }
    }
    for range in 1..=3_u8 {
        let at = base.pose.point(
            Vector::Y * (base.size.half() + f32::from(range) * RANGE_BAND - overlay.units(10.0)),
        );
        overlay.painter.text(
            overlay.at(at),
            Align2::CENTER_CENTER,
            range,
            theme::bold(theme::SMALL),
            colour.gamma_multiply(0.6),
        );
    }
}

/// The ship as it would stand at `base`.
pub fn ghost(overlay: &Overlay, ship: &Ship, base: &Base, colour: Color32) {
    overlay.fill(&base.corners(), colour.gamma_multiply(0.12));
    overlay.outline(&base.corners(), (1.5, colour));
    let [left, right] = base.arc_edge(FiringArc::Front);
    overlay.path(&[left, base.at(), right], (1.0, colour));
    let tint = Color32::WHITE.gamma_multiply(0.7 * f32::from(colour.a()) / 255.0);
    overlay.drawing(
        &look::art(ship.pilot.ship),
        base.at(),
        base.pose.heading(),
        base.size.width() / BASE_SHARE,
        tint,
    );
}

pub fn template(overlay: &Overlay, outline: &[Vector], colour: Color32) {
    overlay.fill(outline, colour.gamma_multiply(0.2));
    overlay.outline(outline, (1.0, colour.gamma_multiply(0.8)));
}

/// What goes wrong in a flight, in a word or two, and how badly.
pub fn mishap(flight: &Flight) -> Option<(&'static str, Tone)> {
    let all = [
        (flight.off_board, "Off the board", Tone::Bad),
        (flight.mines > 0, "Mine", Tone::Bad),
        (flight.ends_on_asteroid, "On an asteroid", Tone::Bad),
        (!flight.asteroids.is_empty(), "Clips an asteroid", Tone::Bad),
        (flight.debris > 0, "Debris", Tone::Caution),
        (flight.bumped, "Bump", Tone::Caution),
    ];
    all.into_iter()
        .find(|(happens, ..)| *happens)
        .map(|(_, words, tone)| (words, tone))
}

/// A maneuver that has not been flown yet.
pub fn flight(overlay: &Overlay, ship: &Ship, flight: &Flight, opacity: f32) {
    let colour = dial::colour(flight.difficulty).gamma_multiply(opacity);
    template(overlay, &flight.outline(), colour);
    let mishap = mishap(flight);
    ghost(
        overlay,
        ship,
        &flight.end,
        mishap.map_or(colour, |(_, tone)| tone.colour().gamma_multiply(opacity)),
    );
    if let Some((words, tone)) = mishap {
        caption(overlay, &flight.end, words, tone.colour());
    }
}

/// The way that a ship came.
pub fn trail(overlay: &Overlay, flight: &Flight, colour: Color32) {
    let points: Vec<Vector> = (0..=16_u8)
        .map(|step| flight.pose_at(f32::from(step) / 16.0).at())
        .collect();
    for (step, leg) in points.windows(2).enumerate() {
        if flight.end.distance_to(leg[1]) > 0.0 {
            overlay.line(
                leg[0],
                leg[1],
                (2.0, colour.gamma_multiply(0.04 + 0.025 * step as f32)),
            );
        }
    }
}

/// Words on the board, over every other mark.
pub fn words(
    overlay: &Overlay,
    at: Pos2,
    anchor: Align2,
    text: impl Into<String>,
    colour: Color32,
) {
    let on_top = LayerId::new(Order::Background, "words on the board".into());
    overlay.on_layer(on_top).label_at(at, anchor, text, colour);
}

/// A bomb's token, and for a charge the reach of its blast.
pub fn bomb(overlay: &Overlay, bomb: &Bomb) {
    let colour = Tone::Bad.colour();
    overlay.outline(&bomb.corners(), (1.0, colour));
    if !bomb.kind.is_timed() {
        return;
    }
    let blast = bomb.blast();
    overlay.fill(&blast, colour.gamma_multiply(0.05));
    overlay.dashed(&[&blast[..], &blast[..1]].concat(), (1.0, colour));
}

/// Words under a base.
pub fn caption(overlay: &Overlay, base: &Base, text: impl Into<String>, colour: Color32) {
    let under = overlay.at(base.at()) + vec2(0.0, overlay.points(base.extent()) + 6.0);
    words(overlay, under, Align2::CENTER_TOP, text, colour);
}

/// Words over a base.
pub fn heading(overlay: &Overlay, base: &Base, text: impl Into<String>, colour: Color32) {
    let above = overlay.at(base.at()) - vec2(0.0, overlay.points(base.extent()) + 6.0);
    words(overlay, above, Align2::CENTER_BOTTOM, text, colour);
}

/// The line that an attack is measured along.
pub fn range_line(overlay: &Overlay, shot: &Shot, colour: Color32) {
    let (from, to) = (shot.line.from, shot.line.to);
    if shot.obstructed {
        overlay.dashed(&[from, to], (2.0, colour));
    } else {
        overlay.line(from, to, (2.0, colour));
    }
    for end in [from, to] {
        overlay.disc(end, overlay.units(3.0), colour);
    }
    let range = format!(
        "Range {}{}",
        shot.range,
        if shot.obstructed { ", obstructed" } else { "" }
    );
    let aside = (to - from).normalize_or_zero().perp()
        * overlay.units(if overlay.points(shot.line.length()) < 90.0 {
            52.0
        } else {
            0.0
        });
    words(
        overlay,
        overlay.at(from.midpoint(to) + aside),
        Align2::CENTER_CENTER,
        range,
        colour,
    );
}
