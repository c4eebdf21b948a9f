//! Marks over the board: badges, selections, routes, templates and forecasts.

use bevy::prelude::{Query, Transform};
use bevy_egui::egui::{Align2, Color32, vec2};

use super::animation::{Animation, Director, Marker};
use super::floors::exploded::Surfaces;
use super::footprint::Footprint;
use super::miniatures::Miniature;
use super::{Floors, HordeSession, headlines};
use crate::app::board::{self, Overlay};
use crate::app::theme::{self, Tone};
use crate::app::widgets::icon;
use crate::horde::level::Zone;
use crate::horde::swarm::Forecast;
use crate::horde::terrain::Spot;
use crate::horde::{Battle, Game, ModelId, UnitId, template_outline};
use crate::table::Vector;

pub type MiniatureQuery<'w, 's> = Query<'w, 's, (&'static Miniature, &'static Transform)>;

/// The floor of each model that is upstairs or an outline, and the wounds of each that has lost some.
pub fn badges(surfaces: &Surfaces, game: &Game, miniatures: &MiniatureQuery, floors: &Floors) {
    let overlay = &surfaces.board;
    let is_whole = |miniature: &Miniature| !floors.outlined.contains(&miniature.id);
    let known = |(miniature, _): &(&Miniature, _)| game.has_model(miniature.id);
    for (miniature, transform) in miniatures.iter().filter(known) {
        let (profile, at) = (game.profile(miniature.id), board::position(transform));
        overlay.name(at, || format!("{} {}", profile.name, miniature.id.0));
        let is_taken = |(other, place): (&Miniature, &Transform)| {
            (is_whole(other) || other.floor > miniature.floor)
                && board::position(place).distance(at) < other.radius + overlay.units(3.0)
        };
        if is_whole(miniature) && miniature.floor > 0 {
            floor_badge(overlay, miniature, at);
        } else if !is_whole(miniature) && !miniatures.iter().any(is_taken) {
            let size = overlay.points(miniature.radius * 1.1).clamp(7.0, 13.0);
            let sign = ["G", "2", "3"][usize::from(miniature.floor).min(2)];
            let (font, colour) = (theme::bold(size.round()), theme::TEXT);
            (overlay.painter).text(overlay.at(at), Align2::CENTER_CENTER, sign, font, colour);
        }
        if miniature.wounds < profile.wounds {
            for overlay in surfaces.of(miniature.floor) {
                wounds(overlay, miniature, transform, profile.wounds);
            }
        }
    }
}

fn floor_badge(overlay: &Overlay, miniature: &Miniature, at: Vector) {
    let reach = overlay.points(miniature.radius);
    let size = (reach * 0.42).clamp(4.5, 9.0);
    let corner = overlay.at(at) + vec2(0.8, -0.8) * reach.max(1.7 * size);
    let fill = match miniature.floor {
        1 => theme::TEXT,
        _ => theme::ACCENT,
    };
    let (painter, font) = (&overlay.painter, theme::bold((size * 1.7).round()));
    painter.circle_filled(corner, size, fill);
    painter.text(
        corner,
        Align2::CENTER_CENTER,
        miniature.floor + 1,
        font,
        theme::ROOM,
    );
}

fn wounds(overlay: &Overlay, miniature: &Miniature, transform: &Transform, most: u8) {
    let below = overlay.at(miniature.footprint(transform).rim_toward(Vector::NEG_Y));
    for pip in 0..most {
        let place = below + vec2((f32::from(pip) - f32::from(most - 1) / 2.0) * 7.0, 4.0);
        let fill = match pip < miniature.wounds {
            true => Tone::Bad.colour(),
            false => theme::ROOM,
        };
        overlay.painter.circle(place, 2.8, fill, (1.0, theme::TEXT));
    }
}

/// A sign over each unit that is in a state worth knowing at a glance.
pub fn states(overlay: &Overlay, game: &Game) {
    for unit in game.all_units() {
        let states = [
            (unit.falling_back, icon::FLAG),
            (game.lasts(unit.gone_to_ground), icon::ARROW_LINE_DOWN),
            (unit.swooping, icon::BIRD),
        ];
        let signs: String = states
            .into_iter()
            .filter_map(|(is, sign)| is.then_some(sign))
            .collect();
        if !signs.is_empty() {
            tag(overlay, game, unit.id, signs, Tone::Caution.colour());
        }
    }
}

/// The two champions of each challenge.
pub fn duels(surfaces: &Surfaces, animation: &Animation, miniatures: &MiniatureQuery) {
    let overlay = &surfaces.board;
    // Not gold, which is the selection's.
    let colour = theme::TEXT;
    for pair in &animation.duels {
        let is_duelling = |miniature: &Miniature| pair.contains(&miniature.id);
        ring(surfaces, miniatures, colour, 3.0, is_duelling);
        let shown = miniatures
            .iter()
            .filter(|(miniature, _)| is_duelling(miniature));
        let rims = shown.map(|(miniature, transform)| {
            overlay.at(board::position(transform) - Vector::Y * miniature.radius)
        });
        if let Some(lowest) = rims.max_by(|a, b| a.y.total_cmp(&b.y)) {
            let words = format!("{} Challenge", icon::SWORD);
            overlay.label_at(lowest + vec2(0.0, 10.0), Align2::CENTER_TOP, words, colour);
        }
    }
}

/// A label above a unit's northernmost model.
pub fn tag(
    overlay: &Overlay,
    game: &Battle,
    unit: UnitId,
    text: impl Into<String>,
    colour: Color32,
) {
    if let Some(top) = game
        .members(game[unit].aboard.unwrap_or(unit))
        .max_by(|a, b| a.spot.at.y.total_cmp(&b.spot.at.y))
    {
        let above = Footprint::of(top).on_screen(overlay).center_top() - vec2(0.0, 4.0);
        overlay.label_at(above, Align2::CENTER_BOTTOM, text, colour);
    }
}

pub fn ring(
    surfaces: &Surfaces,
    miniatures: &MiniatureQuery,
    colour: Color32,
    width: f32,
    wanted: impl Fn(&Miniature) -> bool,
) {
    for (miniature, transform) in miniatures.iter().filter(|(miniature, _)| wanted(miniature)) {
        for overlay in surfaces.of(miniature.floor) {
            miniature
                .footprint(transform)
                .outline(overlay, 1.0, (width, colour));
        }
    }
}

/// With a `leeway`, the line that far outside it.
pub fn zone(overlay: &Overlay, zone: Zone, leeway: f32) {
    let (centre, half, stroke) = (
        zone.centre(),
        zone.half() + leeway,
        (1.5, Tone::Defender.colour()),
    );
    match zone {
        Zone::Circle { radius, .. } => overlay.dashed_ring(centre, radius + leeway, stroke),
        Zone::Rectangle { .. } => {
            let corners = [(-1., -1.), (1., -1.), (1., 1.), (-1., 1.), (-1., -1.)];
            overlay.dashed(
                &corners.map(|corner| centre + half * Vector::from(corner)),
                stroke,
            );
        }
    }
}

/// Each acting brood, with its way, its target and a word on why.
pub fn animation(
    surfaces: &Surfaces,
    game: &Game,
    miniatures: &MiniatureQuery,
    animation: &Animation,
) {
    const MOST_NAMED: usize = 6;
    let colour = Tone::Attacker.colour();
    for order in &animation.orders {
        let is_in_it = |miniature: &Miniature| miniature.unit == order.unit;
        ring(surfaces, miniatures, colour, 1.5, is_in_it);
        intent(&surfaces.board, game, &order.route, order.target);
        let words = headlines::intent(game, order.unit, order.rule);
        if let Some(words) = words.filter(|_| animation.orders.len() <= MOST_NAMED) {
            tag(&surfaces.board, game, order.unit, words, colour);
        }
    }
}

/// Says what cards and labels must keep clear of: the beat's pieces and their ways, and the selection.
pub fn claim_room(
    overlay: &Overlay,
    session: &HordeSession,
    director: &Director,
    miniatures: &MiniatureQuery,
    selected: [Option<UnitId>; 2],
) {
    let is_playing = !session.is_still();
    let half = session.game().terrain().size() / 2.0;
    for (miniature, transform) in miniatures {
        let at = board::position(transform);
        let base = miniature.footprint(transform).on_screen(overlay);
        let is_on_table = (at.abs() + miniature.radius).cmple(half + 0.01).all();
        let is_in_the_beat = is_playing && director.features(miniature);
        if is_in_the_beat && !director.is_leading_in() && is_on_table {
            overlay.feature(base);
        } else if is_in_the_beat || selected.contains(&Some(miniature.unit)) {
            overlay.keep_clear(base);
        } else {
            overlay.spare(base);
        }
    }
    for &(at, radius) in director.places.iter().filter(|_| is_playing) {
        overlay.keep_clear(overlay.around(at, radius));
    }
}

/// The template or blast marker of the latest volley.
pub fn marker(overlay: &Overlay, animation: &Animation) {
    let edge = (1.5, Tone::Caution.colour());
    match animation.marker {
        Some(Marker::Template { tip, direction }) => {
            overlay.outline(&template_outline(tip, direction), edge)
        }
        Some(Marker::Blast {
            aimed,
            landed,
            radius,
        }) => {
            overlay.ring(landed, radius, edge);
            overlay.arrow(&[aimed, landed], edge);
        }
        Some(Marker::Cover(ref lines, ref words)) => {
            lines
                .iter()
                .for_each(|line| board::trace::line(overlay, line));
            if let Some(line) = lines.first() {
                let midway = overlay.at(line.eye.at.midpoint(line.aim.0));
                overlay.label_at(midway, Align2::CENTER_CENTER, words.as_str(), edge.1);
            }
        }
        None => {}
    }
}

fn intent(overlay: &Overlay, game: &Game, route: &[Spot], target: Option<ModelId>) {
    let colour = Tone::Attacker.colour();
    let way: Vec<Vector> = route.iter().map(|spot| spot.at).collect();
    overlay.arrow(&way, (2.5, colour.gamma_multiply(0.8)));
    if let Some(target) = target.map(|target| &game[target]) {
        let (at, reach) = (
            target.spot.at,
            Footprint::of(target).span() / 2.0 + overlay.units(4.0),
        );
        let stroke = (2.0, Tone::Bad.colour());
        overlay.ring(at, reach, stroke);
        for direction in [Vector::X, Vector::Y, Vector::NEG_X, Vector::NEG_Y] {
            overlay.line(
                at + direction * reach,
                at + direction * (reach + overlay.units(6.0)),
                stroke,
            );
        }
    }
}

pub fn forecast(overlay: &Overlay, game: &Game, unit: UnitId, forecast: &Forecast) {
    let colour = Tone::Attacker.colour();
    for &(model, end) in &forecast.ends {
        overlay.ring(
            end.at,
            game[model].radius,
            (1.0, colour.gamma_multiply(0.7)),
        );
    }
    intent(overlay, game, &forecast.route, forecast.target);
    if let Some(target) = forecast.target.map(|target| &game[target]) {
        let below = overlay.at(target.spot.at - Vector::Y * target.radius) + vec2(0.0, 12.0);
        overlay.label_at(below, Align2::CENTER_TOP, "Its target", Tone::Bad.colour());
    }
    let goal = forecast
        .target
        .map_or(game.level().deployment.centre(), |target| {
            game[target].spot.at
        });
    let front = game.members(unit).min_by(|a, b| {
        a.spot
            .at
            .distance(goal)
            .total_cmp(&b.spot.at.distance(goal))
    });
    if let (Some(reach), Some(front)) = (forecast.charge_reach, front) {
        let radius = reach + front.radius;
        overlay.dashed_ring(front.spot.at, radius, (1.5, Tone::Bad.colour()));
        let aside = (goal - front.spot.at)
            .normalize_or(Vector::X)
            .rotate(Vector::new(0.82, 0.57));
        overlay.label(
            front.spot.at + aside * radius,
            format!("Move and charge: {reach:.0}\""),
            Tone::Bad.colour(),
        );
    }
}
