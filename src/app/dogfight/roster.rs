//! The ships' cards in the side panel.

use bevy_egui::egui::{
    self, Align, Align2, Layout, Rect, Sense, Ui, Vec2, WidgetInfo, WidgetType, pos2, vec2,
};

use super::starships::Starship;
use super::{cards, dial, look};
use crate::app::theme::{self, Tone};
use crate::app::widgets;
use crate::dogfight::cards::{BarAction, Card};
use crate::dogfight::state::{Shot, Whereabouts};
use crate::dogfight::{Game, Seat, ShipId, Side};

const TOKEN: f32 = 18.0;
/// With more ships than this, each gets a single line.
const ROOMY_SHIPS: usize = 3;

/// Both squads, the player's first. Returns the ship that was clicked.
pub fn show(
    ui: &mut Ui,
    game: &Game,
    ships: &[Starship],
    marked: Option<ShipId>,
) -> Option<ShipId> {
    let first = game.player().unwrap_or(Side::South);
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
        let name = game.battle().factions().name(side);
        widgets::section(ui, &format!("{name} · {flown_by}{initiative}"));
        ui.spacing_mut().item_spacing.y = if ships.len() > ROOMY_SHIPS { 2.0 } else { 5.0 };
        let mut squad: Vec<&Starship> = ships.iter().filter(|ship| ship.side == side).collect();
        squad.sort_by_key(|ship| !ship.is_alive());
        for ship in squad {
            let (label, is_marked) = (format!("Card of {}", ship.name()), marked == Some(ship.id));
            let picked = if ships.len() > ROOMY_SHIPS {
                line(ui, &label, is_marked, ship, ships)
            } else {
                widgets::tile(ui, &label, is_marked, ship.is_alive(), |ui| {
                    row(ui, ship, ships)
                })
            };
            clicked = clicked.or(picked.then_some(ship.id));
        }
    }
    clicked
}

/// Says whether it was clicked.
fn line(ui: &mut Ui, label: &str, marked: bool, ship: &Starship, all: &[Starship]) -> bool {
    const BAR: Vec2 = vec2(56.0, 7.0);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, ship.is_alive(), label));
    let (painter, middle) = (ui.painter(), rect.center().y);
    let fill = if marked {
        theme::CHOSEN
    } else if response.hovered() {
        theme::HOVERED
    } else {
        theme::RAISED
    };
    let name = pos2(rect.left() + 24.0, middle);
    if !ship.is_alive() {
        painter.text(
            name,
            Align2::LEFT_CENTER,
            format!("{}, lost", ship.name()),
            theme::plain(theme::SMALL),
            theme::MUTED,
        );
        return false;
    }
    painter.rect_filled(rect, 4, fill);
    cards::skill_badge(
        painter,
        pos2(rect.left() + 12.0, middle),
        ship.skill(),
        ship.colours(),
    );
    painter.text(
        name,
        Align2::LEFT_CENTER,
        ship.name(),
        theme::plain(theme::SMALL),
        theme::TEXT,
    );
    let bar = Rect::from_center_size(pos2(rect.right() - 8.0 - BAR.x / 2.0, middle), BAR);
    cards::health_bar(painter, bar, ship);
    for (place, token) in cards::tokens(ship, all).iter().enumerate() {
        let at = pos2(bar.left() - 12.0 - 13.0 * place as f32, middle);
        cards::paint(
            ui,
            token.art,
            Rect::from_center_size(at, Vec2::splat(TOKEN - 2.0)),
        );
    }
    response.clicked()
}

/// The two ships of an attack.
pub fn duel(ui: &mut Ui, shot: &Shot, ships: &[Starship]) {
    ui.spacing_mut().item_spacing.y = 2.0;
    for ship in [shot.attacker, shot.defender].map(|ship| &ships[ship.index()]) {
        line(ui, &ship.name(), false, ship, ships);
    }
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
                look::side_colour(ship.colours()),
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
        let text = egui::RichText::new(&ship.pilot.text)
            .small()
            .color(theme::MUTED);
        ui.label(if ship.ignores(Card::Pilot(ship.pilot)) {
            text.strikethrough()
        } else {
            text
        });
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(4.0);
        for card in ship.upgrades().iter().copied().map(Card::Upgrade) {
            let dimmed = ship.ignores(card).then(|| theme::MUTED.gamma_multiply(0.6));
            cards::chip(ui, card, dimmed.unwrap_or(theme::TEXT));
        }
        ship.faceup()
            .for_each(|card| cards::chip(ui, Card::Damage(card), Tone::Bad.colour()));
    });
    dial::printed(ui, &ship.dial(), 24.0);
}
