//! The tab of one ship while a squad's dials are set.

use bevy_egui::egui::{Align2, Rect, Ui, Vec2, vec2};

use crate::app::dogfight::dial::{self, Look};
use crate::app::dogfight::{cards, look, marks};
use crate::app::theme;
use crate::dogfight::Ship;
use crate::dogfight::rules::Flight;

const TAB: Vec2 = vec2(64.0, 34.0);

/// A ship, what its dial is set to, and the sign of its default action. Says whether it was clicked.
pub fn show(
    ui: &mut Ui,
    ship: &Ship,
    flight: Option<&Flight>,
    action: Option<&str>,
    chosen: bool,
) -> bool {
    let set = flight.map(|flight| flight.maneuver);
    let response = cards::ship_button(ui, TAB, &format!("Dial of {}", ship.name()), chosen);
    let rect = response.rect;
    let (left, right) = (
        rect.left_bottom() + vec2(10.0, -11.0),
        rect.right_bottom() - vec2(13.0, 11.0),
    );
    let (name, colour) = (
        rect.left_top() + vec2(4.0, 7.5),
        look::side_colour(ship.colours()),
    );
    ui.painter().text(
        name,
        Align2::LEFT_CENTER,
        ship.short_name(),
        theme::bold(cards::TINY),
        colour,
    );
    if let Some(sign) = action {
        ui.painter().text(
            left,
            Align2::CENTER_CENTER,
            sign,
            theme::plain(theme::BODY),
            theme::ACCENT,
        );
    }
    let cell = Rect::from_center_size(right, Vec2::splat(18.0));
    let centre = Align2::CENTER_CENTER;
    match flight {
        Some(
            flight @ Flight {
                maneuver,
                difficulty,
                ..
            },
        ) => {
            dial::tile(
                ui.painter(),
                cell,
                maneuver.bearing,
                *difficulty,
                Look::Plain,
            );
            marks::mishap(flight)
                .into_iter()
                .for_each(|(_, tone)| dial::hazard(ui.painter(), cell, tone));
            ui.painter().text(
                cell.left_center() - vec2(5.0, 0.0),
                centre,
                maneuver.speed,
                theme::bold(theme::SMALL),
                theme::TEXT,
            );
        }
        None => drop(
            ui.painter()
                .text(right, centre, "?", theme::bold(theme::BODY), theme::MUTED),
        ),
    }
    response
        .on_hover_text(format!(
            "{}: {}",
            ship.name(),
            set.map_or("not set".into(), |set| set.to_string())
        ))
        .clicked()
}
