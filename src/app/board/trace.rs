//! A line of sight on the board: where it runs, and what stopped it or gave cover.

use bevy_egui::egui::{Color32, Painter, Pos2, Rect, vec2};

use super::{Note, Overlay, side_view};
use crate::app::theme::{self, Tone};
use crate::horde::sight::{Giant, Trace};
use crate::horde::terrain::Terrain;

/// Red if the body is unseen, amber if it has cover, and otherwise green.
pub fn colour(trace: &Trace) -> Color32 {
    let tone = match trace.stop {
        _ if !trace.view.is_visible() => Tone::Bad,
        Some(_) => Tone::Caution,
        None => Tone::Good,
    };
    tone.colour()
}

/// The line. A cross ends one that is blocked, and a diamond marks what gives cover.
pub fn line(overlay: &Overlay, trace: &Trace) {
    let (from, to, colour) = (trace.eye.at, trace.aim.0, colour(trace));
    let clear = (1.4, Tone::Good.colour().gamma_multiply(0.8));
    let Some(stop) = trace.stop else {
        return overlay.line(from, to, clear);
    };
    if trace.view.is_visible() {
        overlay.line(from, stop.at, clear);
        overlay.line(stop.at, to, (1.4, colour));
    } else {
        overlay.dashed(&[from, stop.at], (1.5, colour));
        overlay.dashed(&[stop.at, to], (1.0, colour.gamma_multiply(0.25)));
    }
    mark(&overlay.painter, overlay.at(stop.at), trace);
}

pub(super) fn mark(painter: &Painter, at: Pos2, trace: &Trace) {
    for (width, colour) in [(4.5, theme::ROOM), (2.0, colour(trace))] {
        if trace.view.is_visible() {
            let corners = [(3.5, 0.0), (0.0, 3.5), (-3.5, 0.0), (0.0, -3.5)];
            let corners = corners.map(|(x, y)| at + vec2(x, y)).to_vec();
            painter.add(bevy_egui::egui::Shape::closed_line(
                corners,
                (width, colour),
            ));
        } else {
            for arm in [vec2(4.0, 4.0), vec2(4.0, -4.0)] {
                painter.line_segment([at - arm, at + arm], (width, colour));
            }
        }
    }
}

/// Shows a `note` about a trace, with a side view under it if height decided. It keeps clear of
/// the line, its ends and `keep_clear`.
pub fn explain(
    overlay: &Overlay,
    (terrain, giants): (&Terrain, &[Giant]),
    trace: &Trace,
    mut note: Note,
    keep_clear: &[Rect],
) {
    const MARGIN: f32 = 8.0;
    let has_side_view = trace.stop.is_some_and(|stop| stop.is_by_height);
    if has_side_view {
        note.leave_room(side_view::HEIGHT);
    }
    let along = (0..=12_u8).map(|step| trace.eye.at.lerp(trace.aim.0, f32::from(step) / 12.0));
    let mut clear = Vec::from_iter(along.map(|at| overlay.around(at, 0.0).expand(MARGIN)));
    clear.push(
        overlay
            .around(trace.body.at, trace.body.radius)
            .expand(MARGIN),
    );
    clear.extend(keep_clear);
    let near = overlay.at(trace.stop.map_or(trace.body.at, |stop| stop.at));
    let painter = note.show(overlay, near, &clear);
    if has_side_view {
        overlay.name_at(painter.clip_rect().center(), || "Side view".into());
        side_view::draw(&painter, terrain, giants, trace);
    }
}
