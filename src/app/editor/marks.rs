//! What is drawn over the board whatever the tool: the grid, zones, edges, routes and problems.

use std::f32::consts::FRAC_1_SQRT_2;

use bevy_egui::egui::{Align2, Color32, vec2};

use super::arrange::rectangle;
use super::design::LevelDesign;
use super::findings::{Findings, Routes};
use super::panels::{piece_at_fault, problem_sign};
use crate::app::art;
use crate::app::board::Overlay;
use crate::app::dogfight::look::side_colour;
use crate::app::theme::{self, Tone};
use crate::dogfight::Side;
use crate::dogfight::geometry::RANGE_BAND;
use crate::files::LevelFile;
use crate::horde::Rehearsal;
use crate::horde::level::Zone;
use crate::horde::terrain::Edge;
use crate::table::Vector;

/// Grid lines are never nearer than this, in interface points.
const TIGHTEST_GRID: f32 = 30.0;
const ARROWS_PER_EDGE: i8 = 5;

pub fn grid(overlay: &Overlay, design: &LevelDesign) {
    let steps: &[f32] = if design.is_horde() {
        &[1.0, 3.0, 6.0, 12.0, 24.0]
    } else {
        &[5.0, 25.0, 50.0, 100.0, 500.0]
    };
    let Some(&step) = steps
        .iter()
        .find(|&&step| overlay.points(step) >= TIGHTEST_GRID)
    else {
        return;
    };
    let (half, origin) = (design.board() / 2.0, design.origin());
    for (across, along) in [(Vector::X, Vector::Y), (Vector::Y, Vector::X)] {
        let [first, last] = [-half, half].map(|edge| ((edge - origin).dot(across) / step) as i16);
        for line in first..=last {
            let middle = across * (origin.dot(across) + f32::from(line) * step);
            let strength = if line == 0 { 0.3 } else { 0.1 };
            overlay.line(
                middle - along * half,
                middle + along * half,
                (1.0, theme::TEXT.gamma_multiply(strength)),
            );
        }
    }
}

/// A dogfight's rim is numbered in bands of range. The editor's fields are in millimetres, so it is too.
fn millimetres(overlay: &Overlay, board: Vector) {
    const NUMBERS: f32 = 0.56 * art::STARFIELD_RIM;
    let every = (TIGHTEST_GRID * 1.2 / overlay.points(RANGE_BAND)).ceil() as usize;
    for edge in Edge::ALL {
        let length = edge.length(board);
        let marks = (0..)
            .step_by(every.max(1))
            .skip(1)
            .map(|band: u16| f32::from(band) * RANGE_BAND);
        for mark in marks.take_while(|&mark| mark < length) {
            let at = overlay.at(edge.point(board, mark - length / 2.0, -NUMBERS));
            let size = overlay.points(0.5 * art::STARFIELD_RIM).max(10.0);
            let words =
                overlay
                    .painter
                    .layout_no_wrap(mark.to_string(), theme::plain(size), theme::TEXT);
            let place = Align2::CENTER_CENTER.anchor_size(at, words.size());
            overlay
                .painter
                .rect_filled(place.expand2(vec2(2.0, 0.0)), 3, theme::RAISED);
            overlay.painter.galley(place.min, words, theme::TEXT);
        }
    }
}

pub fn mission(overlay: &Overlay, design: &LevelDesign) {
    let half = design.board() / 2.0;
    match &design.mission {
        LevelFile::Horde(file) => {
            zone(
                overlay,
                file.deployment,
                "Deployment",
                Tone::Defender.colour(),
            );
            file.edges
                .iter()
                .for_each(|&edge| spawning(overlay, design.board(), edge));
        }
        LevelFile::Dogfight(file) => {
            millimetres(overlay, design.board());
            let sides = file.factions();
            for side in Side::BOTH {
                let at = (0.0, side.edge_sign() * (half.y - file.deployment / 2.0));
                let size = (file.board.0, file.deployment);
                zone(
                    overlay,
                    Zone::Rectangle { at, size },
                    &format!("{} deployment", sides.name(side)),
                    side_colour(sides.colours(side)),
                );
            }
        }
    }
    for (index, piece) in design.pieces.iter().enumerate() {
        overlay.name(piece.centre(), || design.label_of(index));
        if design.is_horde() && piece.problems().next().is_some() {
            overlay.outline(&piece.outline(), (2.0, Tone::Bad.colour()));
        }
    }
}

fn zone(overlay: &Overlay, zone: Zone, name: &str, colour: Color32) {
    let (centre, half, stroke) = (
        zone.centre(),
        zone.half(),
        (1.5, colour.gamma_multiply(0.85)),
    );
    match zone {
        Zone::Circle { radius, .. } => overlay.dashed_ring(centre, radius, stroke),
        Zone::Rectangle { .. } => {
            let [a, b, c, d] = rectangle(centre - half, centre + half);
            overlay.dashed(&[a, b, c, d, a], stroke);
        }
    }
    let corner = centre
        - half
            * if matches!(zone, Zone::Circle { .. }) {
                FRAC_1_SQRT_2
            } else {
                1.0
            };
    let anchor = match zone {
        Zone::Circle { .. } => Align2::RIGHT_TOP,
        Zone::Rectangle { .. } => Align2::LEFT_BOTTOM,
    };
    overlay.label_at(overlay.at(corner), anchor, name, colour);
}

fn spawning(overlay: &Overlay, board: Vector, edge: Edge) {
    let (colour, length) = (Tone::Attacker.colour(), edge.length(board));
    overlay.line(
        edge.point(board, -length / 2.0, 0.0),
        edge.point(board, length / 2.0, 0.0),
        (1.5, colour.gamma_multiply(0.7)),
    );
    for arrow in 0..ARROWS_PER_EDGE {
        let offset = length * f32::from(arrow - ARROWS_PER_EDGE / 2) / f32::from(ARROWS_PER_EDGE);
        let shaft = [0.0, overlay.units(14.0)].map(|inset| edge.point(board, offset, inset));
        overlay.arrow(&shaft, (2.0, colour));
    }
}

pub fn findings(overlay: &Overlay, board: Vector, findings: &Findings) {
    findings
        .routes
        .iter()
        .for_each(|from| routes(overlay, board, from));
    for problem in &findings.problems {
        if let Some(at) = problem.at {
            let (sign, colour) = problem_sign(problem);
            if let Some(piece) = piece_at_fault(problem) {
                let beside = overlay.at(at) + vec2(14.0, 0.0);
                overlay.label_at(
                    beside,
                    Align2::LEFT_CENTER,
                    format!("Piece {}", piece + 1),
                    colour,
                );
            }
            overlay
                .painter
                .circle(overlay.at(at), 11.0, theme::ROOM, (1.5, colour));
            overlay.painter.text(
                overlay.at(at),
                Align2::CENTER_CENTER,
                sign,
                theme::plain(theme::BODY),
                colour,
            );
        }
    }
}

fn routes(overlay: &Overlay, board: Vector, routes: &Routes) {
    for way in &routes.shortest {
        overlay.dashed(way, (1.0, theme::TEXT.gamma_multiply(0.45)));
    }
    let Some(rehearsal) = &routes.rehearsal else {
        return;
    };
    let colour = Tone::Attacker.colour();
    for &(at, radius) in &rehearsal.defenders {
        overlay.disc(at, radius, Tone::Defender.colour());
        overlay.ring(at, radius, (1.0, theme::ROOM));
    }
    for trail in rehearsal.trails.values() {
        overlay.arrow(trail, (1.6, colour));
    }
    for (round, &at) in (1..).zip(&rehearsal.halts) {
        let is_left = rehearsal
            .halts
            .get(round)
            .is_none_or(|next| next.distance(at) > overlay.units(20.0));
        if is_left {
            overlay.label(at, round.to_string(), theme::TEXT);
        }
    }
    let words = match rehearsal.attack {
        None if routes.shortest.is_empty() => "No way in".to_owned(),
        Some(round) if rehearsal.shoots => format!("Fires in round {round}"),
        Some(round) => format!("Charges in round {round}"),
        None if let Some(round) = rehearsal.first_volley => {
            format!("Only fires, from round {round}")
        }
        None => format!("No attack by round {}", Rehearsal::ROUNDS),
    };
    // At the edge, just past where the trails begin and any marker near it.
    let along = routes.edge.along();
    let starts = rehearsal.trails.values().filter_map(|trail| trail.first());
    // Only a caption on the east or west edge reaches in over the trails.
    let is_across = matches!(routes.edge, Edge::East | Edge::West);
    let markers = rehearsal.halts.iter().take(if is_across { 3 } else { 0 });
    let is_beside = |at: &&Vector| routes.edge.inset_of(board, **at) < overlay.units(140.0);
    let last = (starts.chain(markers.filter(is_beside)))
        .map(|start| start.dot(along))
        .reduce(f32::max);
    let at = routes
        .edge
        .point(board, last.unwrap_or(0.0) + overlay.units(14.0), 0.0);
    let anchor = match routes.edge {
        Edge::North => Align2::LEFT_TOP,
        Edge::East => Align2::RIGHT_BOTTOM,
        Edge::South | Edge::West => Align2::LEFT_BOTTOM,
    };
    overlay.label_at(overlay.at(at), anchor, words, colour);
}
