//! The plan of one floor, drawn over a piece while its parts are edited.

use bevy_egui::egui::{Align2, Color32, LayerId, Order};

use crate::app::board::Overlay;
use crate::app::editor::building::{self, Part};
use crate::app::theme::{self, Tone};
use crate::app::widgets::icon;
use crate::horde::terrain::{FLOOR_HEIGHT, OpeningKind, Piece};
use crate::table::Vector;

pub fn draw(
    overlay: &Overlay,
    piece: &Piece,
    floor: u8,
    chosen: Option<Part>,
    hovered: Option<Part>,
) {
    let mut footprint = piece.outline();
    footprint.push(footprint[0]);
    overlay.dashed(&footprint, (1.0, theme::TEXT.gamma_multiply(0.5)));
    for part in Part::all(piece, floor).into_iter().rev() {
        let tint = match Some(part) {
            part if part == chosen => Some(theme::ACCENT),
            part if part == hovered => Some(Color32::WHITE),
            _ => None,
        };
        mark(overlay, piece, floor, part, tint);
    }
}

/// A part that is about to be made.
pub fn ghost(overlay: &Overlay, piece: &Piece, floor: u8, part: Part) {
    let overlay = overlay.on_layer(LayerId::new(Order::Middle, "part".into()));
    mark(&overlay, piece, floor, part, Some(theme::ACCENT));
}

fn mark(overlay: &Overlay, piece: &Piece, floor: u8, part: Part, tint: Option<Color32>) {
    let placed = |points: Vec<Vector>| Vec::from_iter(points.into_iter().map(|at| piece.place(at)));
    let points = placed(part.points(piece, floor));
    let cased = |from: Vector, to: Vector, width: f32, colour: Color32| {
        overlay.line(from, to, (width + 2.5, theme::ROOM));
        overlay.line(from, to, (width, colour));
    };
    match part {
        Part::Wall(index) => {
            let wall = &piece.walls[index];
            // A low wall is a thin line.
            let width = 1.5 + 2.5 * (wall.height / FLOOR_HEIGHT).min(1.0);
            let mut openings = wall.openings.clone();
            openings.sort_by(|first, second| first.at.total_cmp(&second.at));
            let jambs = openings
                .iter()
                .flat_map(|&opening| placed(building::ends(wall, opening)));
            let stops = Vec::from_iter([points[0]].into_iter().chain(jambs).chain([points[1]]));
            for &[from, to] in stops.as_chunks().0 {
                cased(
                    from,
                    to,
                    width,
                    tint.unwrap_or(theme::TEXT.gamma_multiply(0.85)),
                );
            }
        }
        Part::Opening(wall, index) => {
            let across = (points[1] - points[0]).normalize_or_zero().perp() * overlay.units(3.0);
            match piece.walls[wall].openings[index].kind {
                OpeningKind::Window => {
                    for aside in [across, -across] {
                        cased(
                            points[0] + aside,
                            points[1] + aside,
                            1.5,
                            tint.unwrap_or(Tone::Defender.colour()),
                        );
                    }
                }
                OpeningKind::Door => {
                    let colour = tint.unwrap_or(Tone::Good.colour());
                    cased(points[0], points[1], 1.5, colour);
                    points.iter().for_each(|&end| {
                        cased(end - 2.0 * across, end + 2.0 * across, 2.0, colour)
                    });
                }
                OpeningKind::Breach => {
                    overlay.dashed(&points, (2.5, tint.unwrap_or(Tone::Bad.colour())))
                }
            }
        }
        Part::Outline | Part::Hole(_) => {
            let colour = tint.unwrap_or(theme::MUTED);
            overlay.outline(&points, (if tint.is_some() { 2.0 } else { 1.0 }, colour));
        }
        Part::Ladder(_) => {
            let (at, colour) = (overlay.at(points[0]), tint.unwrap_or(theme::TEXT));
            overlay.painter.circle(at, 10.0, theme::ROOM, (1.5, colour));
            let font = theme::plain(theme::BODY);
            overlay
                .painter
                .text(at, Align2::CENTER_CENTER, icon::LADDER_SIMPLE, font, colour);
        }
    }
}
