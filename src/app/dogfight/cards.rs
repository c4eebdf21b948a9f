//! Pilots and upgrades as they are printed, for the squad builder and the game alike.

use bevy_egui::egui::{
    Align2, Color32, Painter, Pos2, Rect, Response, RichText, Sense, StrokeKind, Ui, Vec2,
    WidgetInfo, WidgetType,
};

use super::look::{art, side_colour};
use super::starships::Starship;
use crate::app::theme::{self, Tone};
use crate::app::widgets::{self, icon};
use crate::app::{board, topic};
use crate::dogfight::cards::{BarAction, Card, ShipCard, Slot, Stats, Token};
use crate::dogfight::{Faction, ShipId, Squad};

/// For a figure beside a name, where there is no room for more.
pub const TINY: f32 = 10.0;
pub const SKILL_BADGE: Vec2 = Vec2::new(28.0, 14.0);

/// Paints a drawing into a square.
pub fn paint(ui: &Ui, name: &str, rect: Rect) {
    board::portrait(ui.ctx(), name, rect.width()).paint_at(ui, rect);
}

/// A ship, cropped to its outline, with its pilot's skill in a corner.
pub fn portrait(ui: &mut Ui, ship: ShipCard, skill: u8, colours: Faction, side: f32) {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
    paint(ui, &art(ship), rect.expand(side * 0.2));
    skill_badge(
        ui.painter(),
        rect.left_top() + SKILL_BADGE / 2.0 - Vec2::splat(2.0),
        skill,
        colours,
    );
    response.on_hover_text(format!(
        "Pilot skill {skill}. The lowest moves first, and the highest fires first."
    ));
}

/// "PS" keeps it from being read as a ship's number.
pub fn skill_badge(painter: &Painter, at: Pos2, skill: u8, colours: Faction) {
    let (plate, colour) = (
        Rect::from_center_size(at, SKILL_BADGE),
        side_colour(colours),
    );
    painter.rect(
        plate,
        3,
        theme::ROOM,
        (1.0, colour.gamma_multiply(0.5)),
        StrokeKind::Inside,
    );
    painter.text(
        at,
        Align2::CENTER_CENTER,
        format!("PS{skill}"),
        theme::bold(TINY),
        colour,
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
        BarAction::Cloak => icon::EYE_SLASH,
        BarAction::Slam => icon::FAST_FORWARD,
        BarAction::Reinforce => icon::SHIELD_PLUS,
        BarAction::Coordinate => icon::BROADCAST,
        BarAction::Reload => icon::ARROW_CLOCKWISE,
        BarAction::RotateArc => icon::COMPASS,
        BarAction::Jam => icon::WIFI_SLASH,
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
        Slot::Astromech | Slot::Salvaged => icon::ROBOT,
        Slot::System => icon::CPU,
        Slot::Tech => icon::ATOM,
        Slot::Illicit => icon::SKULL,
        Slot::Crew => icon::USER,
        Slot::Modification => icon::WRENCH,
    }
}

pub fn card_icon(card: Card) -> &'static str {
    match card {
        Card::Pilot(_) => icon::STAR,
        Card::Upgrade(upgrade) => slot_icon(upgrade.slot),
        Card::Damage(_) => icon::WARNING,
        Card::Condition(_) => icon::FLAG,
    }
}

/// A card's name, with its text on hover. A click opens it in the rules reference.
pub fn chip(ui: &mut Ui, card: Card, state: &str, colour: Color32) {
    let sign = card_icon(card);
    let chip =
        widgets::chip(ui, format!("{sign} {}{state}", card.name()), colour).on_hover_ui(|ui| {
            ui.label(card.text());
            widgets::note(ui, "Click to open it in the rules.");
        });
    if chip.clicked() {
        topic::look_up(ui.ctx(), card.title());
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
    let hull = (0..ship.full_hull()).map(|point| (point < ship.hull, Tone::Caution.colour(), 0));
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

enum TokenFace {
    Drawn(&'static str),
    /// One of a pair: blue beside the ship that holds the lock, and red beside its target.
    Lock {
        holder: ShipId,
        is_held: bool,
    },
}

pub struct ShownToken {
    face: TokenFace,
    pub meaning: String,
}

impl ShownToken {
    pub fn paint(&self, painter: &Painter, rect: Rect) {
        match self.face {
            TokenFace::Drawn(art) => {
                let picture = board::texture_of(painter.ctx(), art, rect.width());
                let whole = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));
                painter.image(picture.id(), rect, whole, Color32::WHITE);
            }
            TokenFace::Lock { holder, is_held } => lock_token(painter, rect, holder, is_held),
        }
    }
}

/// A held lock is square and a suffered one round, so that colour is not the only signal.
fn lock_token(painter: &Painter, rect: Rect, holder: ShipId, is_held: bool) {
    let (colour, rounding) = if is_held {
        (shield_colour(), 2)
    } else {
        (Tone::Bad.colour(), 9)
    };
    painter.rect(
        rect.shrink(1.0),
        rounding,
        colour,
        (1.0, theme::ROOM),
        StrokeKind::Outside,
    );
    // Past Z, which takes 27 ships, the letters are small.
    let letter = ('A'..='Z')
        .chain('a'..='z')
        .nth(holder.index())
        .unwrap_or('?');
    painter.text(
        rect.center(),
        Align2::CENTER_CENTER,
        letter,
        theme::bold(TINY),
        theme::ROOM,
    );
}

/// The tokens beside a ship, among them its locks and the enemy's locks on it.
pub fn tokens(ship: &Starship, all: &[Starship]) -> Vec<ShownToken> {
    let own = [
        (
            Token::Focus,
            "tokens/focus",
            "Focus: spend it to turn its focus results into hits or evades.",
        ),
        (
            Token::Evade,
            "tokens/evade",
            "Evade: spend it to add an evade result.",
        ),
        (
            Token::Stress,
            "tokens/stress",
            "Stress: no actions and no red maneuvers. A green maneuver sheds one.",
        ),
        (
            Token::Ion,
            "tokens/ion",
            "Ion: it drifts a white straight 1 next round. A large ship needs two.",
        ),
        (
            Token::Cloak,
            "tokens/cloak",
            "Cloak: 2 more agility, and no attacks.",
        ),
        (
            Token::Disabled,
            "tokens/disabled",
            "Weapons disabled: no attacks this round.",
        ),
        (
            Token::Tractor,
            "tokens/tractor",
            "Tractor beam: 1 less agility in this round's Combat.",
        ),
        (
            Token::Jam,
            "tokens/jam",
            "Jam: it loses its next focus, evade or lock.",
        ),
        (
            Token::Fore,
            "tokens/reinforce-fore",
            "Reinforced fore: one more evade against ships in its arc.",
        ),
        (
            Token::Aft,
            "tokens/reinforce-aft",
            "Reinforced aft: one more evade against ships outside its arc.",
        ),
    ];
    let own = own.into_iter().flat_map(|(token, art, meaning)| {
        (0..ship.tokens(token)).map(move |_| (art, meaning.to_owned()))
    });
    let conditions = ship
        .conditions()
        .iter()
        .map(|(card, _)| ("tokens/condition", format!("{}: {}", card.name, card.text)));
    let lock = |holder: &Starship, meaning| ShownToken {
        face: TokenFace::Lock {
            holder: holder.id,
            is_held: holder.id == ship.id,
        },
        meaning,
    };
    let living = all.iter().filter(|other| other.is_alive());
    let targets = living
        .clone()
        .filter(|other| ship.locks.contains(&other.id));
    let held = targets.map(|target| lock(ship, format!("It has a lock on {}.", target.name())));
    let holders = living.filter(|other| other.locks.contains(&ship.id));
    let suffered = holders.map(|holder| lock(holder, format!("Locked by {}.", holder.name())));
    let criticals = ship
        .faceup()
        .map(|card| ("tokens/crit", format!("{}: {}", card.name, card.text)));
    let this_round = ship.cards_in_effect().into_iter().map(|card| {
        (
            "tokens/card",
            format!("{}, for this round: {}", card.name(), card.text()),
        )
    });
    own.chain(conditions)
        .chain(this_round)
        .chain(criticals)
        .map(|(art, meaning)| ShownToken {
            face: TokenFace::Drawn(art),
            meaning,
        })
        .chain(held)
        .chain(suffered)
        .collect()
}

/// A card's name in bold. A click opens the card in the rules reference.
pub fn name(ui: &mut Ui, card: Card, text: String, colour: Color32) {
    let name = widgets::strong(ui, text, colour).interact(Sense::click());
    if name
        .on_hover_text("Click to open it in the rules.")
        .clicked()
    {
        topic::look_up(ui.ctx(), card.title());
    }
}

/// The frame of a button that stands for a ship, for the caller to paint on.
pub fn ship_button(ui: &mut Ui, size: Vec2, label: &str, is_chosen: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, label));
    let fill = if response.hovered() {
        theme::HOVERED
    } else {
        theme::RAISED
    };
    let edge = if is_chosen {
        theme::ACCENT
    } else {
        theme::EDGE
    };
    ui.painter()
        .rect(rect, theme::ROUNDING, fill, (1.0, edge), StrokeKind::Inside);
    response
}
