//! The red and green dice on the table.

use bevy_egui::egui::{
    self, Align2, Rect, Sense, StrokeKind, TextFormat, Ui, Vec2, WidgetInfo, WidgetType,
    text::LayoutJob, vec2,
};

use super::starships::Starship;
use super::{coach, look, words};
use crate::app::theme::{self, Tone};
use crate::app::widgets::{self, icon};
use crate::dogfight::cards::DamageCard;
use crate::dogfight::dice::{Colour, Cost, Face, Modifier, Picked, Pool};
use crate::dogfight::odds::Forecast;
use crate::dogfight::rules::CardDice;
use crate::dogfight::state::Shot;
use crate::dogfight::{Battle, Hazard, ShipId};

const DIE: f32 = 30.0;
/// The share of an event's time for which its dice tumble.
const TUMBLE: f32 = 0.4;

enum RolledFor {
    Attack(Shot, Vec<CardDice>),
    Hazard(ShipId, Hazard),
}

pub struct Tray {
    rolled_for: RolledFor,
    red: Option<Pool>,
    green: Option<Pool>,
    /// The dice that the latest event rolled or turned.
    turning: Option<(Colour, Picked)>,
    spent: Vec<(Colour, Cost)>,
    uncancelled: Option<(u8, u8)>,
    pub criticals: Vec<DamageCard>,
    /// As they were before the roll, if the coach is on.
    pub odds: Option<Forecast>,
}

/// The dice that the player may pick for a reroll, and those that are picked.
pub struct Picking<'a> {
    pub colour: Colour,
    pub allowed: Picked,
    pub picked: &'a mut Picked,
}

impl Tray {
    fn empty(rolled_for: RolledFor) -> Self {
        Self {
            rolled_for,
            red: None,
            green: None,
            turning: None,
            spent: Vec::new(),
            uncancelled: None,
            criticals: Vec::new(),
            odds: None,
        }
    }

    pub fn aimed(shot: Shot, cards: Vec<CardDice>) -> Self {
        Self::empty(RolledFor::Attack(shot, cards))
    }

    /// The attack in progress, if there is one.
    pub fn of(battle: &Battle) -> Option<Self> {
        let attack = battle.attack.as_ref()?;
        let rolled = |pool: &Pool| Some(pool.clone()).filter(|pool| !pool.faces.is_empty());
        Some(Self {
            red: rolled(&attack.red),
            green: rolled(&attack.green),
            ..Self::aimed(attack.shot, battle.card_dice(&attack.shot))
        })
    }

    pub fn hazard(ship: ShipId, hazard: Hazard, colour: Colour, faces: Vec<Face>) -> Self {
        let mut tray = Self::empty(RolledFor::Hazard(ship, hazard));
        tray.roll(colour, faces.into_iter().collect());
        tray
    }

    pub fn shot(&self) -> Option<&Shot> {
        match &self.rolled_for {
            RolledFor::Attack(shot, _) => Some(shot),
            RolledFor::Hazard(..) => None,
        }
    }

    /// The ships that it is about.
    pub fn ships(&self) -> Vec<ShipId> {
        match self.rolled_for {
            RolledFor::Attack(shot, _) => vec![shot.attacker, shot.defender],
            RolledFor::Hazard(ship, _) => vec![ship],
        }
    }

    pub fn is_resolved(&self) -> bool {
        self.uncancelled.is_some()
    }

    pub fn roll(&mut self, colour: Colour, pool: Pool) {
        self.turn(colour, (0..pool.faces.len()).collect(), pool);
    }

    pub fn change(&mut self, colour: Colour, modifier: Modifier, before: &Pool, now: Pool) {
        let differs = |&die: &usize| {
            before.faces.get(die) != now.faces.get(die)
                || before.rerolled.has(die) != now.rerolled.has(die)
        };
        self.spent.push((colour, modifier.cost));
        self.turn(colour, (0..now.faces.len()).filter(differs).collect(), now);
    }

    fn turn(&mut self, colour: Colour, dice: Picked, pool: Pool) {
        self.turning = Some((colour, dice));
        match colour {
            Colour::Red => self.red = Some(pool),
            Colour::Green => self.green = Some(pool),
        }
    }

    pub fn resolve(&mut self, hits: u8, crits: u8) {
        self.uncancelled = Some((hits, crits));
    }

    pub fn rest(&mut self) {
        self.turning = None;
    }

    /// `share` is how far the dice of the latest event have tumbled.
    pub fn show(&self, ui: &mut Ui, ships: &[Starship], share: f32, mut picking: Option<Picking>) {
        ui.spacing_mut().interact_size.y = 0.0;
        ui.spacing_mut().item_spacing.y = 1.0;
        let shot = self.shot();
        for (colour, pool, due) in [
            (Colour::Red, &self.red, shot.map(|shot| shot.attack_dice)),
            (
                Colour::Green,
                &self.green,
                shot.map(|shot| shot.defence_dice),
            ),
        ] {
            if pool.is_none() && due.is_none() {
                continue;
            }
            self.title(ui, ships, colour);
            let picking = picking.as_mut().filter(|picking| picking.colour == colour);
            ui.horizontal_wrapped(|ui| {
                ui.set_row_height(DIE);
                self.row(ui, colour, pool.as_ref(), due.unwrap_or(0), share, picking);
                self.changes(ui, colour);
            });
        }
        self.footer(ui);
    }

    /// Who rolls a row of dice, with what, and at whom.
    fn title(&self, ui: &mut Ui, ships: &[Starship], colour: Colour) {
        let (ship, doing, other) = match (&self.rolled_for, colour) {
            (RolledFor::Attack(shot, _), Colour::Red) => (
                shot.attacker,
                format!("fires {} at", shot.arms.name()),
                Some(shot.defender),
            ),
            (RolledFor::Attack(shot, _), Colour::Green) => {
                (shot.defender, "defends against".into(), Some(shot.attacker))
            }
            (&RolledFor::Hazard(ship, hazard), _) => {
                let cause = match hazard {
                    Hazard::Asteroid => "an asteroid".into(),
                    Hazard::Debris => "debris".into(),
                    Hazard::Barrage => "the barrage".into(),
                    Hazard::Bomb(kind) => format!("a {}", kind.name()),
                    Hazard::Card(card) => card.name().into(),
                };
                (ship, format!("rolls for {cause}"), None)
            }
        };
        let mut title = LayoutJob::default();
        let name = |title: &mut LayoutJob, ship: ShipId| {
            let ship = &ships[ship.index()];
            let ink = look::side_colour(ship.colours());
            title.append(
                &ship.short_name(),
                0.0,
                TextFormat::simple(theme::bold(theme::SMALL), ink),
            );
        };
        name(&mut title, ship);
        title.append(
            &format!(" {doing} "),
            0.0,
            TextFormat::simple(theme::plain(theme::SMALL), theme::TEXT),
        );
        other.into_iter().for_each(|other| name(&mut title, other));
        ui.label(title);
    }

    fn changes(&self, ui: &mut Ui, colour: Colour) {
        let spent = self
            .spent
            .iter()
            .filter(|(spent_on, _)| *spent_on == colour);
        let spent = Vec::from_iter(spent.map(|(_, cost)| match *cost {
            Cost::Focus => "focus",
            Cost::Evade => "evade",
            Cost::Lock => "lock",
            Cost::Reinforce => "reinforce",
            Cost::Card(card) | Cost::Stress(card) | Cost::Paid(card, _) => card.name(),
        }));
        if !spent.is_empty() {
            ui.add_space(4.0);
            widgets::note(ui, format!("with {}", spent.join(", ")));
        }
    }

    /// Why the dice are what they are, and then what came of them.
    fn footer(&self, ui: &mut Ui) {
        match (&self.rolled_for, self.uncancelled) {
            (RolledFor::Attack(..), Some((hits, crits))) => {
                let colour = if hits + crits == 0 {
                    theme::MUTED
                } else {
                    theme::ACCENT
                };
                widgets::strong(ui, words::strikes(hits, crits), colour);
            }
            (RolledFor::Attack(shot, cards), None) => {
                widgets::note(ui, words::range(shot, cards));
                self.odds
                    .iter()
                    .for_each(|odds| coach::summary(ui, "Before: ", odds));
            }
            (RolledFor::Hazard(_, Hazard::Card(card)), _) => drop(widgets::note(ui, card.text())),
            (RolledFor::Hazard(..), _) => {
                drop(widgets::note(ui, "Each hit or critical hit does damage."))
            }
        }
        for card in &self.criticals {
            let text = format!("{} {}: {}", icon::WARNING, card.name, card.text);
            ui.label(egui::RichText::new(text).small().color(Tone::Bad.colour()));
        }
    }

    fn row(
        &self,
        ui: &mut Ui,
        colour: Colour,
        pool: Option<&Pool>,
        due: u8,
        share: f32,
        mut picking: Option<&mut Picking>,
    ) {
        ui.spacing_mut().item_spacing = Vec2::splat(2.0);
        let count = pool.map_or(usize::from(due), |pool| pool.faces.len());
        if count == 0 {
            widgets::note(
                ui,
                if colour == Colour::Red {
                    "No attack dice"
                } else {
                    "No defence dice"
                },
            );
        }
        for die in 0..count {
            let (rect, response) = ui.allocate_exact_size(Vec2::splat(DIE), Sense::click());
            let Some(pool) = pool else {
                paint(ui, rect, colour, Face::Blank, 0.0, 0.18);
                continue;
            };
            let face = pool.faces[die];
            response.widget_info(|| {
                WidgetInfo::labeled(
                    WidgetType::Button,
                    true,
                    format!("{colour:?} die {}: {}", die + 1, face.name()),
                )
            });
            let turning = self
                .turning
                .is_some_and(|(turned, dice)| turned == colour && dice.has(die));
            let left = if turning {
                (1.0 - share / TUMBLE).max(0.0)
            } else {
                0.0
            };
            let passing = colour.faces()[((left * 7.0) as usize * 3 + die * 5) % 8];
            let cancelled = colour == Colour::Red && self.is_cancelled(pool, die);
            paint(
                ui,
                rect,
                colour,
                if left > 0.0 { passing } else { face },
                left,
                if cancelled { 0.4 } else { 1.0 },
            );
            if cancelled {
                ui.painter().line_segment(
                    [rect.shrink(5.0).left_bottom(), rect.shrink(5.0).right_top()],
                    (2.0, theme::TEXT),
                );
            }
            if let Some(picking) = picking.as_mut().filter(|picking| picking.allowed.has(die)) {
                pick(ui, rect, &response, die, picking.picked);
            }
        }
    }

    /// Whether a red die showed a hit or a critical hit that did not get through.
    fn is_cancelled(&self, pool: &Pool, die: usize) -> bool {
        let (Some((hits, crits)), face) = (self.uncancelled, pool.faces[die]) else {
            return false;
        };
        let alike_before = pool.faces[..die]
            .iter()
            .filter(|earlier| **earlier == face)
            .count();
        match face {
            Face::Hit => alike_before >= usize::from(hits),
            Face::Crit => alike_before >= usize::from(crits),
            _ => false,
        }
    }
}

fn pick(ui: &Ui, rect: Rect, response: &egui::Response, die: usize, picked: &mut Picked) {
    if response.clicked() {
        picked.0 ^= 1 << die;
    }
    if picked.has(die) {
        ui.painter().rect_stroke(
            rect,
            theme::ROUNDING,
            (2.0, theme::ACCENT),
            StrokeKind::Inside,
        );
        let corner = rect.right_top() + vec2(-4.0, 4.0);
        ui.painter().circle_filled(corner, 6.5, theme::ACCENT);
        ui.painter().text(
            corner,
            Align2::CENTER_CENTER,
            icon::ARROWS_CLOCKWISE,
            theme::plain(theme::SMALL),
            theme::ROOM,
        );
    } else if response.hovered() {
        ui.painter().rect_stroke(
            rect,
            theme::ROUNDING,
            (1.0, theme::MUTED),
            StrokeKind::Inside,
        );
    }
}

pub fn drawing(colour: Colour, face: Face) -> String {
    let kind = match colour {
        Colour::Red => "attack",
        Colour::Green if theme::is_colour_blind() => "blue",
        Colour::Green => "defence",
    };
    format!("dice/{kind}-{}", face.name())
}

/// `tumble` runs from 1 as the die is thrown to 0 as it comes to rest.
fn paint(ui: &Ui, rect: Rect, colour: Colour, face: Face, tumble: f32, opacity: f32) {
    crate::app::board::portrait(ui.ctx(), &drawing(colour, face), DIE)
        .rotate(tumble * tumble * 5.0, Vec2::splat(0.5))
        .tint(egui::Color32::WHITE.gamma_multiply(opacity))
        .paint_at(ui, rect.shrink(1.0 + tumble * 4.0));
}
