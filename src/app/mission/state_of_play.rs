//! How a mission stands, drawn on the board. What only a secret objective or an ambush uses is not.

use bevy_egui::egui::{Align2, Color32, Rect, Vec2, vec2};

use super::marks::{self, BADGE};
use crate::app::board::Overlay;
use crate::app::theme::{self, Tone};
use crate::app::widgets::icon;
use crate::mission::{
    Aim, Arrival, Fate, Goal, MarkerState, OnMission, Piece, Scene, Status, Task, Team, Who,
    is_same_name,
};
use crate::table::{Edge, Vector};

/// In a larger group, only one wears the badge.
const MOST_BADGES: usize = 3;
const ARROWS: i8 = 5;

/// The goals of the objectives that have this status.
fn goals<'a>(scene: &Scene<'a>, status: Status) -> impl Iterator<Item = &'a Goal> {
    let all = scene.mission.objectives.iter().enumerate();
    all.filter_map(move |(index, it)| (scene.status(index) == status).then_some(&it.goal))
}

/// What the player must keep in view to plan a move. Before the first round, that is all of it.
pub fn places(game: &impl OnMission) -> Vec<Vector> {
    let Some(scene) = game.scene() else {
        return Vec::new();
    };
    let later = goals(&scene, Status::Later).filter(|_| scene.round == 0);
    let mut places: Vec<Vector> = Vec::new();
    for goal in goals(&scene, Status::Open).chain(later) {
        let zone = goal.zone().and_then(|zone| scene.mission.zone(zone));
        places.extend(
            zone.iter()
                .flat_map(|it| [it.centre() - it.half(), it.centre() + it.half()]),
        );
        if let Some((who @ Who::Named(_), _)) = goal.subject() {
            places.extend(scene.present(&who).map(|piece| piece.at));
        }
        let markers = goal
            .marker()
            .into_iter()
            .flat_map(|it| scene.mission.markers_named(it));
        places.extend(markers.filter_map(|marker| match scene.marker(marker) {
            MarkerState::Lying(at) if !scene.is_scanned(marker) => Some(at),
            _ => None,
        }));
    }
    places
}

pub fn zones(overlay: &Overlay, scene: &Scene) {
    let aims: Vec<Aim> = scene.aims();
    for zone in &scene.mission.zones {
        let is_here = |goal: &&Goal| goal.zone().is_some_and(|it| is_same_name(it, &zone.name));
        let asks = |status: Status| goals(scene, status).find(is_here);
        let has_task = |is_it: &dyn Fn(&Task) -> bool| aims.iter().any(|aim| is_it(&aim.task));
        let (state, colour, is_live): (&str, Color32, bool) = match asks(Status::Open) {
            Some(Goal::Hold { .. }) => match scene.claims(&zone.name) {
                [true, false] => (": held", Tone::Good.colour(), true),
                [true, true] => (": contested", Tone::Bad.colour(), true),
                [false, true] => (": the enemy's", Tone::Bad.colour(), true),
                [false, false] => (": empty", theme::ACCENT, true),
            },
            Some(_) => ("", theme::ACCENT, true),
            None if has_task(
                &|it| matches!(it, Task::Stop { before, .. } if *before == zone.shape),
            ) =>
            {
                (": keep them out", Tone::Bad.colour(), true)
            }
            None if has_task(&|it| matches!(it, Task::Bring { to, .. } if *to == zone.shape)) => {
                ("", theme::ACCENT, true)
            }
            None if asks(Status::Later).is_some() => (": later", theme::TEXT, false),

            None => continue,
        };
        let words: String = format!("{}{state}", zone.name);
        marks::zone(overlay, zone.shape, &words, colour, is_live);
        overlay.name(zone.shape.centre(), || words);
    }
}

pub fn markers(overlay: &Overlay, scene: &Scene, place: impl Fn(u32) -> Option<Rect>) {
    let own = (scene.pieces.iter()).filter(|it| Who::Player.includes(it) && it.fate != Fate::Lost);
    let reach: Option<f32> = own
        .map(|piece| piece.reach)
        .filter(|&it| it > 0.0)
        .reduce(f32::min);
    for (index, marker) in scene.mission.markers.iter().enumerate() {
        let is_it = |goal: &Goal| {
            goal.marker()
                .is_some_and(|it| is_same_name(it, &marker.name))
        };
        let is = |status: Status| goals(scene, status).any(is_it);
        let sign: &str = marks::marker_sign(scene.mission, &marker.name);
        let (at, name): (Vector, &str) = match scene.marker(index) {
            MarkerState::Lying(at) => (at, &marker.name),
            MarkerState::Carried(by) => {
                if let Some(carrier) = place(by) {
                    let at: Rect = badge(overlay, carrier, -1.0, sign, theme::ACCENT);
                    overlay.label_at(
                        at.center_top(),
                        Align2::CENTER_BOTTOM,
                        &marker.name,
                        theme::ACCENT,
                    );
                }
                continue;
            }
            MarkerState::Delivered => continue,
        };
        let is_fetched = |goal: &Goal| is_it(goal) && matches!(goal, Goal::Fetch { .. });
        if scene.is_scanned(index) && !goals(scene, Status::Open).any(is_fetched) {
            marks::marker(
                overlay,
                at,
                icon::CHECK,
                &format!("{name}: scanned"),
                Tone::Good.colour(),
            );
        } else if is(Status::Open) {
            if let Some(reach) = reach {
                overlay.disc(at, reach, theme::ACCENT.gamma_multiply(0.07));
                overlay.dashed_ring(at, reach, (1.5, theme::ACCENT.gamma_multiply(0.8)));
            }
            marks::marker(overlay, at, sign, name, theme::ACCENT);
        } else if is(Status::Later) {
            marks::marker(overlay, at, sign, &format!("{name}: later"), theme::MUTED);
        }
    }
}

/// At a piece's upper left or right corner, by the sign of `side`.
fn badge(overlay: &Overlay, piece: Rect, side: f32, sign: &str, colour: Color32) -> Rect {
    let offset: Vec2 = vec2(side, -1.0) * (0.36 * piece.width() + 0.6 * BADGE);
    let place: Rect = Rect::from_center_size(piece.center() + offset, Vec2::splat(1.8 * BADGE));
    marks::badge(overlay, place, sign, colour);
    overlay.keep_clear(place);
    place
}

/// Marks those that an objective names.
pub fn pieces(overlay: &Overlay, scene: &Scene, names: bool, place: impl Fn(u32) -> Option<Rect>) {
    let mut marked: Vec<String> = Vec::new();
    for aim in scene.aims() {
        let (who, is_kept): (&Who, bool) = match &aim.task {
            Task::Protect(who) => (who, true),
            Task::Destroy(who) | Task::Stop { who, .. } | Task::Bring { who, .. } => (who, false),
            _ => continue,
        };
        let Who::Named(name) = who else { continue };
        if marked.contains(name) {
            continue;
        }
        marked.push(name.clone());
        let group: Vec<(&Piece, Rect)> = Vec::from_iter(
            scene
                .present(who)
                .filter_map(|it| Some((it, place(it.id)?))),
        );
        for (index, &(piece, rect)) in group.iter().enumerate() {
            let (sign, tone): (&str, Tone) = match (piece.team, is_kept) {
                (_, true) => (icon::SHIELD, Tone::Good),
                (Team::Player, false) => (icon::FLAG, Tone::Good),
                (Team::Enemy, false) => (icon::CROSSHAIR, Tone::Bad),
            };
            if group.len() > MOST_BADGES && !piece.is_fixed {
                let radius: f32 = rect.width() / 2.0 + 1.5;
                (overlay.painter).circle_stroke(rect.center(), radius, (1.0, tone.colour()));
                if index > 0 {
                    continue;
                }
            }
            let at: Rect = badge(overlay, rect, 1.0, sign, tone.colour());
            if names && (index == 0 || piece.is_fixed) {
                let beside = at.right_center() + vec2(3.0, 0.0);
                overlay.label_at(beside, Align2::LEFT_CENTER, piece.name, tone.colour());
            }
        }
    }
}

/// The next round's enemies, where they will come.
pub fn arrivals(overlay: &Overlay, board: Vector, coming: &[Arrival]) {
    let colour: Color32 = Tone::Bad.colour();
    for edge in Edge::ALL {
        let here: Vec<&Arrival> = Vec::from_iter(coming.iter().filter(|it| it.edge == Some(edge)));
        let Some(first) = here.first() else { continue };
        let length: f32 = edge.length(board);
        let [from, to]: [Vector; 2] = [-0.5, 0.5].map(|end| edge.point(board, end * length, 0.0));
        overlay.line(from, to, (3.0, colour.gamma_multiply(0.7)));
        for arrow in 0..ARROWS {
            let offset: f32 = length * f32::from(arrow - ARROWS / 2) / f32::from(ARROWS);
            let shaft = [0.0, overlay.units(18.0)].map(|inset| edge.point(board, offset, inset));
            overlay.arrow(&shaft, (2.5, colour));
        }
        let what: String = Vec::from_iter(here.iter().map(|it| it.what.as_str())).join(", ");
        let at: Vector = edge.point(board, first.at.dot(edge.along()), overlay.units(36.0));
        // The camera may show only part of the board, and the warning matters all the same.
        let at = overlay.rect().shrink(12.0).clamp(overlay.at(at));
        let words: String = format!("Next round, {}: {what}", edge.name());
        overlay.label_at(at, Align2::CENTER_CENTER, words, colour);
    }
    for arrival in coming.iter().filter(|it| it.edge.is_none()) {
        let words: String = format!("Next round: {}", arrival.what);
        marks::marker(overlay, arrival.at, icon::WARNING, &words, colour);
    }
}
