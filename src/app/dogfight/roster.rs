//! The ships' cards in the side panel.

use bevy_egui::egui::{self, Align, Layout, Sense, Ui, Vec2, vec2};

use super::starships::Starship;
use super::{cards, dial};
use crate::app::theme::{self, Tone};
use crate::app::widgets;
use crate::dogfight::battle::Whereabouts;
use crate::dogfight::cards::{BarAction, Card};
use crate::dogfight::{Game, Seat, ShipId, Side};

const TOKEN: f32 = 18.0;

/// Both squads, the player's first. Returns the ship that was clicked.
pub fn show(
    ui: &mut Ui,
    game: &Game,
    ships: &[Starship],
    marked: Option<ShipId>,
) -> Option<ShipId> {
    let first = game.player().unwrap_or(Side::Rebel);
    let mut clicked = None;
    for side in [first, first.other()] {
        let flown_by = match game.setup().seats[side] {
            Seat::Person => "you",
            Seat::Computer(level) => level.id(),
        };
        let initiative = if game.battle().initiative == side {
            " · initiative"
        } else {
            ""
        };
        widgets::section(ui, &format!("{side} · {flown_by}{initiative}"));
        for ship in ships.iter().filter(|ship| ship.side == side) {
            let label = format!("Card of {}", ship.name());
            if widgets::tile(ui, &label, marked == Some(ship.id), ship.is_alive(), |ui| {
                row(ui, ship, ships)
            }) {
                clicked = Some(ship.id);
            }
        }
    }
    clicked
}

fn row(ui: &mut Ui, ship: &Starship, all: &[Starship]) {
    ui.horizontal_top(|ui| {
        cards::portrait(ui, ship.pilot.ship, ship.skill(), 32.0);
        ui.vertical(|ui| {
            ui.horizontal(|ui| {
                widgets::strong(ui, ship.name(), theme::TEXT);
                match ship.whereabouts {
                    Whereabouts::Gone => drop(widgets::note(ui, "lost")),
                    Whereabouts::Away => drop(widgets::note(ui, "off the board")),
                    Whereabouts::Flying | Whereabouts::Undeployed => {}
                }
            });
            if ship.is_alive() {
                ui.horizontal_wrapped(|ui| condition(ui, ship, all));
            }
        });
    });
}

fn condition(ui: &mut Ui, ship: &Starship, all: &[Starship]) {
    ui.spacing_mut().item_spacing.x = 3.0;
    let width = (f32::from(ship.full_health()) * 13.0).min(130.0);
    let (bar, response) = ui.allocate_exact_size(vec2(width + 4.0, TOKEN), Sense::hover());
    cards::health_bar(
        ui.painter(),
        bar.shrink2(vec2(0.0, 5.0)).with_max_x(bar.left() + width),
        ship,
    );
    response.on_hover_text(format!(
        "Hull {} of {}, shields {} of {}.",
        ship.hull,
        ship.pilot.stats().hull,
        ship.shields,
        ship.full_shields()
    ));
    for token in cards::tokens(ship, all) {
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(TOKEN), Sense::hover());
        cards::paint(ui, token.art, rect);
        response.on_hover_text(token.meaning);
    }
}

/// Everything about one ship, as it is now.
pub fn sheet(ui: &mut Ui, ship: &Starship, all: &[Starship]) {
    ui.spacing_mut().interact_size.y = 0.0;
    ui.horizontal_top(|ui| {
        cards::portrait(ui, ship.pilot.ship, ship.skill(), 56.0);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            cards::name(
                ui,
                Card::Pilot(ship.pilot),
                ship.name(),
                cards::side_colour(ship.side),
            );
            ui.horizontal(|ui| {
                widgets::note(ui, &ship.pilot.ship.name);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    cards::action_bar(
                        ui,
                        BarAction::ALL
                            .into_iter()
                            .rev()
                            .filter(|action| ship.has_on_bar(*action)),
                    );
                });
            });
            cards::stats(ui, cards::stats_of(ship));
        });
    });
    ui.horizontal_wrapped(|ui| condition(ui, ship, all));
    if !ship.pilot.text.is_empty() {
        widgets::note(ui, &ship.pilot.text);
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(4.0);
        ship.upgrades()
            .iter()
            .for_each(|card| cards::chip(ui, Card::Upgrade(*card), theme::TEXT));
        ship.faceup()
            .for_each(|card| cards::chip(ui, Card::Damage(card), Tone::Bad.colour()));
    });
    dial::printed(ui, ship.dial(), 24.0);
}
