//! The tokens beside a unit, and the count of passengers on a transport.

use bevy_egui::egui::{Align2, Color32, Pos2, Rect, vec2};

use super::footprint::Footprint;
use crate::app::board::Overlay;
use crate::app::theme;
use crate::app::widgets::icon;
use crate::horde::{Game, Model, Unit};
use crate::table::Vector;

/// In interface points.
const TOKEN: f32 = 22.0;

pub fn show(overlay: &Overlay, game: &Game) {
    for unit in game.all_units() {
        let Some(first) = game.members(unit.id).next() else {
            continue;
        };
        let mut at: Vector = Footprint::of(first).rim_toward(Vector::ONE.normalize());
        for name in of_unit(game, unit) {
            overlay.drawing(
                &format!("tokens/{name}"),
                at,
                0.0,
                overlay.units(TOKEN),
                Color32::WHITE,
            );
            overlay.name(at, || format!("Token: {name}"));
            at.x += overlay.units(TOKEN);
        }
        if let Some(riders) = game.passengers(unit.id) {
            passengers(overlay, first, game[riders].models.len());
        }
    }
}

fn of_unit(game: &Game, unit: &Unit) -> impl Iterator<Item = &'static str> {
    let is_stunned: bool = game.lasts(unit.stunned);
    let tokens: [(bool, &str); 5] = [
        (
            unit.turn.used.ordered && !unit.turn.granted.is_empty(),
            "order",
        ),
        (game.lasts(unit.shaken) && !is_stunned, "shaken"),
        (is_stunned, "stunned"),
        (unit.immobilised, "immobilised"),
        (unit.smoke.is_some_and(|until| game.lasts(until)), "smoke"),
    ];
    tokens
        .into_iter()
        .filter_map(|(has, name)| has.then_some(name))
}

fn passengers(overlay: &Overlay, transport: &Model, count: usize) {
    let centre: Pos2 = overlay.at(transport.spot.at - transport.ahead() * 0.55);
    let plate: Rect = Rect::from_center_size(centre, vec2(34.0, 16.0));
    let words: String = format!("{} {count}", icon::USERS);
    overlay
        .painter
        .rect_filled(plate, theme::ROUNDING, theme::ROOM);
    overlay.painter.text(
        centre,
        Align2::CENTER_CENTER,
        words,
        theme::bold(theme::SMALL),
        theme::TEXT,
    );
    overlay.name_at(centre, || format!("{count} aboard"));
}
