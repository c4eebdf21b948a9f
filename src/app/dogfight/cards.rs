//! Pilots and upgrades as they are printed, for the squad builder and the game alike.

use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Rect, RichText, Sense, Ui, Vec2};

use super::look::{art, side_colour};
use super::starships::Starship;
use crate::app::theme::{self, Tone};
use crate::app::widgets::{self, icon};
use crate::app::{board, topic};
use crate::dogfight::cards::{BarAction, Card, ShipCard, Slot, Stats};
use crate::dogfight::{Faction, Squad};

/// Paints a drawing into a square.
pub fn paint(ui: &Ui, name: &str, rect: Rect) {
    board::portrait(ui.ctx(), name, rect.width()).paint_at(ui, rect);
}

/// A ship, cropped to its outline, with its pilot's skill in a corner.
pub fn portrait(ui: &mut Ui, ship: ShipCard, skill: u8, side: f32) {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
    paint(ui, &art(ship), rect.expand(side * 0.2));
    skill_badge(
        ui.painter(),
        rect.left_top() + Vec2::splat(7.0),
        skill,
        ship.faction,
    );
    response.on_hover_text(format!(
        "Pilot skill {skill}. The lowest moves first, and the highest fires first."
    ));
}

pub fn skill_badge(painter: &Painter, at: Pos2, skill: u8, colours: Faction) {
    painter.circle(
        at,
        if skill < 10 { 7.0 } else { 8.5 },
        side_colour(colours),
        (1.5, theme::ROOM),
    );
    painter.text(
        at,
        Align2::CENTER_CENTER,
        skill,
        theme::bold(theme::SMALL),
        theme::ROOM,
    );
}

/// The title of the console, in a side's colour.
pub fn heading(ui: &mut Ui, text: impl Into<String>, colours: Faction) {
    ui.label(
        RichText::new(text)
            .font(theme::bold(theme::LARGE))
            .color(side_colour(colours)),
    );
}

/// A unique card's name has a dot before it.
pub fn title(name: &str, unique: bool) -> String {
    if unique {
        format!("• {name}")
    } else {
        name.to_owned()
    }
}

/// After upgrades and damage.
pub fn stats_of(ship: &Starship) -> Stats {
    Stats {
        attack: ship.primary(),
        agility: ship.agility(),
        hull: ship.hull,
        shields: ship.shields,
    }
}

pub fn stats(ui: &mut Ui, stats: Stats) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 9.0;
        for (sign, value, colour, meaning) in [
            (
                icon::CROSSHAIR_SIMPLE,
                stats.attack,
                Tone::Bad.colour(),
                "Attack: the red dice of its primary weapon.",
            ),
            (
                icon::WIND,
                stats.agility,
                Tone::Good.colour(),
                "Agility: its green dice.",
            ),
            (
                icon::HEXAGON,
                stats.hull,
                Tone::Caution.colour(),
                "Hull: the damage that destroys it.",
            ),
            (
                icon::SHIELD,
                stats.shields,
                shield_colour(),
                "Shields: they are lost before the hull is.",
            ),
        ] {
            widgets::strong(ui, format!("{sign} {value}"), colour).on_hover_text(meaning);
        }
    });
}

pub fn action_icon(action: BarAction) -> &'static str {
    match action {
        BarAction::Focus => icon::EYE,
        BarAction::TargetLock => icon::CROSSHAIR,
        BarAction::BarrelRoll => icon::ARROWS_LEFT_RIGHT,
        BarAction::Boost => icon::CARET_DOUBLE_UP,
        BarAction::Evade => icon::WIND,
    }
}

pub fn action_bar(ui: &mut Ui, actions: impl IntoIterator<Item = BarAction>) {
    for action in actions {
        ui.label(RichText::new(action_icon(action)).color(theme::MUTED))
            .on_hover_text(action.name());
    }
}

pub fn slot_icon(slot: Slot) -> &'static str {
    match slot {
        Slot::Title => icon::TAG,
        Slot::Elite => icon::MEDAL_MILITARY,
        Slot::Turret => icon::ARROWS_CLOCKWISE,
        Slot::Cannon => icon::LIGHTNING,
        Slot::Torpedo => icon::ROCKET,
        Slot::Missile => icon::ROCKET_LAUNCH,
        Slot::Bomb => icon::BOMB,
        Slot::Astromech => icon::ROBOT,
        Slot::Crew => icon::USER,
        Slot::Modification => icon::WRENCH,
    }
}

pub fn card_icon(card: Card) -> &'static str {
    match card {
        Card::Pilot(_) => icon::STAR,
        Card::Upgrade(upgrade) => slot_icon(upgrade.slot),
        Card::Damage(_) => icon::WARNING,
    }
}

/// A card's name, with its text on hover. A click opens it in the rules reference.
pub fn chip(ui: &mut Ui, card: Card, colour: Color32) {
    let sign = card_icon(card);
    let chip = widgets::chip(ui, format!("{sign} {}", card.name()), colour).on_hover_ui(|ui| {
        ui.label(card.text());
        widgets::note(ui, "Click to open it in the rules.");
    });
    if chip.clicked() {
        topic::look_up(ui.ctx(), card.name());
    }
}

/// A squad's ships side by side.
pub fn line_up(ui: &mut Ui, squad: &Squad, side: f32) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(1.0);
        for ship in &squad.ships {
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
            paint(ui, &art(ship.pilot.ship), rect.expand(side * 0.2));
        }
    });
}

pub fn shield_colour() -> Color32 {
    Tone::Defender.colour()
}

/// A pip for each point of hull, and a rounded one for each shield. Lost ones are dark.
pub fn health_bar(painter: &Painter, rect: Rect, ship: &Starship) {
    let hull =
        (0..ship.pilot.stats().hull).map(|point| (point < ship.hull, Tone::Caution.colour(), 0));
    let shields = (0..ship.full_shields()).map(|point| (point < ship.shields, shield_colour(), 6));
    let pitch = rect.width() / f32::from(ship.full_health());
    for (place, (left, colour, rounding)) in hull.chain(shields).enumerate() {
        let pip = Rect::from_min_size(
            rect.min + Vec2::X * pitch * place as f32,
            Vec2::new(pitch - 1.5, rect.height()),
        );
        painter.rect_filled(pip, rounding, if left { colour } else { theme::EDGE });
    }
}

pub struct ShownToken {
    pub art: &'static str,
    pub meaning: String,
}

/// The tokens beside a ship, among them the enemy's locks on it.
pub fn tokens(ship: &Starship, all: &[Starship]) -> Vec<ShownToken> {
    let own = [
        (
            ship.focus,
            "tokens/focus",
            "Focus: spend it to turn its focus results into hits or evades.",
        ),
        (
            ship.evade,
            "tokens/evade",
            "Evade: spend it to add an evade result.",
        ),
        (
            ship.stress,
            "tokens/stress",
            "Stress: no actions and no red maneuvers. A green maneuver sheds one.",
        ),
        (
            ship.ion,
            "tokens/ion",
            "Ion: it drifts a white straight 1 next round. A large ship needs two.",
        ),
    ];
    let own = own
        .into_iter()
        .flat_map(|(count, art, meaning)| (0..count).map(move |_| (art, meaning.to_owned())));
    let holders = all
        .iter()
        .filter(|other| other.is_alive() && other.locks.contains(&ship.id));
    let locks = holders.map(|holder| ("tokens/lock", format!("Locked by {}.", holder.name())));
    let criticals = ship
        .faceup()
        .map(|card| ("tokens/crit", format!("{}: {}", card.name, card.text)));
    let this_round = ship.cards_in_effect().map(|card| {
        (
            "tokens/card",
            format!("{}, for this round: {}", card.name(), card.text()),
        )
    });
    own.chain(this_round)
        .chain(locks)
        .chain(criticals)
        .map(|(art, meaning)| ShownToken { art, meaning })
        .collect()
}

/// A card's name in bold. A click opens the card in the rules reference.
pub fn name(ui: &mut Ui, card: Card, text: String, colour: Color32) {
    let name = widgets::strong(ui, text, colour).interact(Sense::click());
    if name
        .on_hover_text("Click to open it in the rules.")
        .clicked()
    {
        topic::look_up(ui.ctx(), card.name());
    }
}
