//! A mission's zones and markers, drawn on the board. They need no game, so the editor uses them too.

use bevy_egui::egui::{Align2, Color32, Rect, Vec2, vec2};

use crate::app::board::Overlay;
use crate::app::theme::{self, Tone};
use crate::app::widgets::icon;
use crate::mission::{Goal, Mission, Place, Team, is_same_name};
use crate::table::{Area, Vector};

/// The radius of a marker's badge, in points.
pub const BADGE: f32 = 10.0;

/// Every zone and marker with its name, as before the game begins.
pub fn plan(overlay: &Overlay, mission: &Mission) {
    for it in &mission.zones {
        zone(overlay, it.shape, &it.name, theme::ACCENT, true);
    }
    for it in &mission.markers {
        let sign: &str = marker_sign(mission, &it.name);
        marker(overlay, it.at.into(), sign, &it.name, theme::ACCENT);
    }
}

/// The same for a thumbnail: no names, and a dot for each piece that starts on the board.
pub fn sketch(overlay: &Overlay, mission: &Mission) {
    let dot = |at: (f32, f32), colour: Color32| {
        (overlay.painter).circle(overlay.at(at.into()), 3.0, colour, (1.0, theme::ROOM));
    };
    let known = (0..mission.objectives.len()).filter(|&it| !mission.is_secret(it));
    for goal in known.map(|it| &mission.objectives[it].goal) {
        if let Some(area) = goal.zone().and_then(|name| mission.zone(name)) {
            overlay.fill(&area.outline(), theme::ACCENT.gamma_multiply(0.2));
            overlay.outline(&area.outline(), (1.0, theme::ACCENT));
        }
        let markers = goal
            .marker()
            .into_iter()
            .flat_map(|name| mission.markers_named(name));
        markers.for_each(|marker| dot(mission.markers[marker].at, theme::ACCENT));
    }
    for unit in mission.units.iter().filter(|it| !mission.is_reserve(it)) {
        let tone: Tone = if unit.side == Team::Player {
            Tone::Defender
        } else {
            Tone::Bad
        };
        if let Place::At(places) = &unit.place {
            places.iter().for_each(|&at| dot(at, tone.colour()));
        }
    }
}

/// One that is not live yet is only dashed.
pub fn zone(overlay: &Overlay, area: Area, words: &str, colour: Color32, is_live: bool) {
    let mut corners: Vec<Vector> = area.outline();
    if is_live {
        overlay.fill(&corners, colour.gamma_multiply(0.1));
        overlay.outline(&corners, (2.0, colour.gamma_multiply(0.9)));
    } else {
        corners.push(corners[0]);
        overlay.dashed(&corners, (1.5, colour.gamma_multiply(0.7)));
    }
    let top: Vector = area.centre() + Vector::Y * area.half().y;
    overlay.label(top, words, colour);
}

pub fn marker(overlay: &Overlay, at: Vector, sign: &str, words: &str, colour: Color32) {
    let place: Rect = Rect::from_center_size(overlay.at(at), Vec2::splat(2.0 * BADGE));
    badge(overlay, place, sign, colour);
    overlay.keep_clear(place);
    let below = place.center_bottom() + vec2(0.0, 3.0);
    overlay.label_at(below, Align2::CENTER_TOP, words, colour);
}

/// A sign on a dark disc that fills a place on the screen.
pub fn badge(overlay: &Overlay, place: Rect, sign: &str, colour: Color32) {
    let (painter, radius) = (&overlay.painter, place.width() / 2.0);
    painter.circle(place.center(), radius, theme::ROOM, (1.5, colour));
    let font = theme::plain((1.3 * radius).round());
    painter.text(place.center(), Align2::CENTER_CENTER, sign, font, colour);
}

/// What is to be carried looks different from what is to be scanned.
pub fn marker_sign(mission: &Mission, name: &str) -> &'static str {
    let mut goals = mission.objectives.iter().map(|it| &it.goal);
    match goals.any(|it| matches!(it, Goal::Fetch { marker, .. } if is_same_name(marker, name))) {
        true => icon::PACKAGE,
        false => icon::BROADCAST,
    }
}
