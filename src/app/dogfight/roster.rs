//! The ships' cards in the side panel, and their portraits on its rail.

use bevy_egui::egui::{
    self, Align, Align2, Layout, Rect, Sense, Ui, Vec2, WidgetInfo, WidgetType, pos2, vec2,
};

use super::starships::Starship;
use super::{cards, dial, look};
use crate::app::theme::{self, Tone};
use crate::app::widgets;
use crate::dogfight::cards::{BarAction, Card};
use crate::dogfight::state::Whereabouts;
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
        if squad.extract_if(.., |ship| game.conceals(ship)).count() > 0 {
            widgets::note(ui, "Hidden: each ship is shown as it deploys.");
        }
        squad.retain(|ship| ship.whereabouts != Whereabouts::Reserve);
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
    let name = pos2(rect.left() + 36.0, middle);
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
        pos2(rect.left() + 17.0, middle),
        ship.skill(),
        ship.colours(),
    );
    let bar = Rect::from_center_size(pos2(rect.right() - 8.0 - BAR.x / 2.0, middle), BAR);
    cards::health_bar(painter, bar, ship);
    let tokens = cards::tokens(ship, all);
    let room = bar.left() - 6.0 - 13.0 * tokens.len() as f32 - name.x;
    let font = theme::plain(theme::SMALL);
    let fits = painter
        .layout_no_wrap(ship.name(), font.clone(), theme::TEXT)
        .size()
        .x
        <= room;
    let called = if fits { ship.name() } else { ship.short_name() };
    painter.text(name, Align2::LEFT_CENTER, called, font, theme::TEXT);
    for (place, token) in tokens.iter().enumerate() {
        let at = pos2(bar.left() - 12.0 - 13.0 * place as f32, middle);
        token.paint(
            painter,
            Rect::from_center_size(at, Vec2::splat(TOKEN - 3.0)),
        );
    }
    response.clicked()
}

/// Every ship that is left, small, the player's first. Returns the one that was clicked.
pub fn rail(
    ui: &mut Ui,
    game: &Game,
    ships: &[Starship],
    marked: [Option<ShipId>; 2],
) -> Option<ShipId> {
    const BETWEEN_SQUADS: f32 = 8.0;
    let first = game.player().unwrap_or(Side::South);
    // A squad may be hidden until it deploys.
    let is_shown = |ship: &Starship| ship.has_come() && ship.whereabouts != Whereabouts::Undeployed;
    let count = ships.iter().filter(|ship| is_shown(ship)).count().max(1);
    ui.spacing_mut().item_spacing.y = 2.0;
    let height = ((ui.available_height() - BETWEEN_SQUADS) / count as f32 - 2.0).clamp(16.0, 42.0);
    let mut clicked = None;
    for side in [first, first.other()] {
        for ship in ships
            .iter()
            .filter(|ship| ship.side == side && is_shown(ship))
        {
            let picked = small(ui, ship, ships, height, marked.contains(&Some(ship.id)));
            clicked = clicked.or(picked.then_some(ship.id));
        }
        if side == first {
            ui.add_space(BETWEEN_SQUADS);
        }
    }
    clicked
}

fn small(ui: &mut Ui, ship: &Starship, all: &[Starship], height: f32, marked: bool) -> bool {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    response.widget_info(|| {
        WidgetInfo::labeled(WidgetType::Button, true, format!("Card of {}", ship.name()))
    });
    let (painter, colour) = (ui.painter(), look::side_colour(ship.colours()));
    let fill = if response.hovered() {
        theme::HOVERED
    } else {
        theme::RAISED
    };
    let edge = (1.0, colour.gamma_multiply(if marked { 1.0 } else { 0.25 }));
    painter.rect(rect, 4, fill, edge, egui::StrokeKind::Inside);
    let side = (height - 6.0).min(rect.width());
    let picture = Rect::from_center_size(rect.center() - vec2(0.0, 2.5), Vec2::splat(1.25 * side));
    cards::paint(ui, &look::art(ship.pilot.ship), picture);
    let bar = Rect::from_min_max(
        rect.left_bottom() + vec2(3.0, -5.0),
        rect.max - vec2(1.5, 2.0),
    );
    cards::health_bar(painter, bar, ship);
    let name = ship.short_name();
    let initials: String = match ship.number {
        Some(number) => name
            .chars()
            .take(1)
            .chain(number.to_string().chars())
            .collect(),
        None => name.chars().take(2).collect(),
    };
    let initials = painter.layout_no_wrap(initials, theme::bold(cards::TINY), colour);
    let plate = Rect::from_min_size(
        rect.min + Vec2::splat(1.0),
        initials.size() + vec2(3.0, 0.0),
    );
    painter.rect_filled(plate, 3, theme::ROOM.gamma_multiply(0.85));
    painter.galley(plate.min + vec2(1.5, 0.0), initials, colour);
    response.on_hover_ui(|ui| row(ui, ship, all)).clicked()
}

fn row(ui: &mut Ui, ship: &Starship, all: &[Starship]) {
    ui.horizontal_top(|ui| {
        cards::portrait(ui, ship.pilot.ship, ship.skill(), ship.colours(), 32.0);
        ui.vertical(|ui| {
            ui.horizontal(|ui| {
                widgets::strong(ui, ship.name(), theme::TEXT);
                match ship.whereabouts {
                    Whereabouts::Gone => drop(widgets::note(ui, "lost")),
                    Whereabouts::Away => drop(widgets::note(ui, "off the board")),
                    Whereabouts::Docked => drop(widgets::note(ui, "docked")),
                    Whereabouts::Reserve => drop(widgets::note(ui, "to come")),
                    Whereabouts::Extracted => drop(widgets::note(ui, "got out")),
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
        ship.full_hull(),
        ship.shields,
        ship.full_shields()
    ));
    for token in cards::tokens(ship, all) {
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(TOKEN), Sense::hover());
        token.paint(ui.painter(), rect);
        response.on_hover_text(token.meaning);
    }
}

/// Everything about one ship, as it is now.
pub fn sheet(ui: &mut Ui, ship: &Starship, all: &[Starship]) {
    ui.spacing_mut().interact_size.y = 0.0;
    ui.horizontal_top(|ui| {
        cards::portrait(ui, ship.pilot.ship, ship.skill(), ship.colours(), 56.0);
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
        for &upgrade in ship.upgrades() {
            let (card, stock) = (Card::Upgrade(upgrade), ship.stock(upgrade));
            let dimmed = ship.ignores(card).then(|| theme::MUTED.gamma_multiply(0.6));
            let state = match &upgrade.sides {
                Some((_, side)) if ship.is_flipped(upgrade) => format!(": {side}"),
                Some((side, _)) => format!(": {side}"),
                None if stock > 0 => format!(" +{stock}"),
                None => String::new(),
            };
            cards::chip(ui, card, &state, dimmed.unwrap_or(theme::TEXT));
        }
        let conditions = ship
            .conditions()
            .iter()
            .map(|(card, _)| Card::Condition(*card));
        for card in ship.faceup().map(Card::Damage).chain(conditions) {
            cards::chip(ui, card, "", Tone::Bad.colour());
        }
    });
    if !ship.is_fixed() {
        dial::printed(ui, &ship.dial(), 24.0);
    }
}
