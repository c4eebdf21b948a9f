//! Picking a target and a weapon.

use std::sync::OnceLock;

use bevy_egui::egui::{CursorIcon, Ui, Vec2, vec2};

use super::{Decision, DecisionContext};
use crate::app::board::BoardView;
use crate::app::dogfight::{coach, look, marks, tips, words};
use crate::app::play::Tip;
use crate::app::theme::{self, Tone};
use crate::app::widgets::{self, Control, icon};
use crate::dogfight::cards::Rule;
use crate::dogfight::odds::Forecast;
use crate::dogfight::state::{Arms, Shot};
use crate::dogfight::{Battle, Choice, Command, Game, PilotLevel, Prompt, ShipId};

pub struct Aiming {
    /// The odds are worked out once they are looked at.
    shots: Vec<(Shot, OnceLock<Forecast>)>,
    chosen: usize,
    hovered: Option<usize>,
}

impl Aiming {
    pub fn new(game: &Game, prompt: &Prompt) -> Option<Self> {
        let offered = game.battle().offered_shots(prompt).into_iter();
        let mut shots: Vec<(Shot, OnceLock<Forecast>)> =
            offered.map(|shot| (shot, OnceLock::new())).collect();
        shots.sort_by(|(a, _), (b, _)| a.line.length().total_cmp(&b.line.length()));
        let advised = match game.advice(PilotLevel::Veteran) {
            Some(Command::Decide(choice, _)) => {
                shots.iter().position(|(shot, _)| shot.choice() == choice)
            }
            _ => None,
        };
        (!shots.is_empty()).then_some(Self {
            shots,
            chosen: advised.unwrap_or(0),
            hovered: None,
        })
    }

    fn shot(&self) -> &Shot {
        &self.shots[self.chosen].0
    }

    /// The first click picks a shot, and a click on the picked one fires it.
    fn click(&mut self, index: usize, cx: &mut DecisionContext) {
        if std::mem::replace(&mut self.chosen, index) == index {
            cx.choose(self.shot().choice());
        }
    }
}

/// A shot's button. Its weapon is named if it is not the primary one.
fn control(battle: &Battle, shot: &Shot) -> Control {
    let target = battle[shot.defender].short_name();
    let label = match shot.arms {
        Arms::Primary => target,
        Arms::Secondary(_) => format!("{} at {target}", shot.arms.name()),
        Arms::ByFocus(_) => format!("{} at {target}, for a focus", shot.arms.name()),
    };
    let from = shot
        .picked_arc()
        .map(|arc| format!(", {} arc", arc.name()))
        .unwrap_or_default();
    let (red, green) = (icon::CROSSHAIR_SIMPLE, icon::WIND);
    let dice = format!("{red}{} {green}{}", shot.attack_dice, shot.defence_dice);
    let tip = format!(
        "{} Click to aim, and again to fire.",
        words::range(shot, &battle.card_dice(shot))
    );
    Control::new(format!("{label}{from}   {dice}"), tip)
}

impl Decision for Aiming {
    fn ship(&self) -> ShipId {
        self.shot().attacker
    }

    fn hint(&self, game: &Game) -> String {
        let (battle, shot) = (game.battle(), self.shot());
        let (attacker, defender) = (battle[shot.attacker].name(), battle[shot.defender].name());
        let other = if self.shots.len() > 1 {
            " Fire, or pick another shot."
        } else {
            ""
        };
        format!(
            "{attacker} has {defender} at range {}: {} against {}.{other}",
            shot.range,
            words::counted(shot.attack_dice, "red die", "red dice"),
            words::counted(shot.defence_dice, "green", "green")
        )
    }

    fn next(&self, game: &Game) -> (Control, Vec<Command>) {
        let shot = self.shot();
        let label = if shot.arms == Arms::Primary {
            "Fire".into()
        } else {
            format!("Fire {}", shot.arms.name())
        };
        let control = Control::new(
            label,
            format!("Attack {}.", game.battle()[shot.defender].name()),
        );
        (
            control.icon(icon::CROSSHAIR_SIMPLE),
            vec![Command::Choose(shot.choice())],
        )
    }

    fn console(&mut self, ui: &mut Ui, cx: &mut DecisionContext) {
        let battle = cx.game.battle();
        let ship = &battle[self.ship()];
        ui.spacing_mut().item_spacing = Vec2::splat(4.0);
        ui.spacing_mut().button_padding = vec2(7.0, 3.0);
        let title = format!("{}: choose an attack", ship.short_name());
        widgets::strong(ui, title, look::side_colour(ship.colours()));
        if let Some(card) = self.shot().granted_by {
            widgets::note(ui, format!("{}: {}", card.name(), card.text()));
        }
        let mut clicked = None;
        self.hovered = None;
        ui.horizontal_wrapped(|ui| {
            for (index, (shot, _)) in self.shots.iter().enumerate() {
                let control = control(battle, shot).selected(index == self.chosen);
                let (picked, response) = control.respond(ui);
                self.hovered = self.hovered.or(response.hovered().then_some(index));
                clicked = clicked.or(picked.then_some(index));
            }
            if Control::new("Hold fire", "Make no attack.")
                .quiet()
                .show(ui)
            {
                cx.choose(Choice::Pass);
            }
        });
        let (shot, odds) = &self.shots[self.hovered.unwrap_or(self.chosen)];
        widgets::note(ui, words::range(shot, &battle.card_dice(shot)));
        if cx.coached {
            let odds = odds.get_or_init(|| cx.game.forecast(shot));
            coach::summary(ui, &coach::scope(shot, odds), odds);
            coach::spread(ui, odds);
        }
        for &other in ship.touching.iter().filter(|&&other| {
            battle[other].side != ship.side
                && self.shots.iter().all(|(shot, _)| shot.defender != other)
        }) {
            widgets::note(
                ui,
                format!(
                    "{} is touching it, and cannot be attacked.",
                    battle[other].name()
                ),
            );
        }
        if let Some(guard) = battle
            .enemies_of(ship)
            .find(|enemy| enemy.has(Rule::Guards))
        {
            let cover = "covers his wing: a weapon that can fire at him cannot pick a friend at range 1 of him.";
            widgets::note(ui, format!("{} {cover}", guard.name()));
        }
        clicked.into_iter().for_each(|index| self.click(index, cx));
    }

    fn board(&mut self, ui: &Ui, view: &BoardView, cx: &mut DecisionContext) {
        let (battle, overlay) = (cx.game.battle(), &view.overlay);
        let ship = &battle[self.ship()];
        let targets = self.shots.iter().map(|(shot, _)| &battle[shot.defender]);
        let target = view
            .pointer
            .and_then(|point| marks::ship_at(overlay, targets, point));
        let mut by_preference = std::iter::once(self.chosen).chain(0..self.shots.len());
        let pointed_at = target.and_then(|target| {
            by_preference.find(|&index| self.shots[index].0.defender == target.id)
        });
        marks::arcs(
            overlay,
            ship,
            &ship.base(),
            look::side_colour(ship.colours()),
        );
        for (shot, _) in &self.shots {
            overlay.line(shot.line.from, shot.line.to, (1.0, theme::MUTED));
        }
        let (shown, _) = &self.shots[pointed_at.or(self.hovered).unwrap_or(self.chosen)];
        marks::brackets(overlay, &battle[shown.defender].base(), Tone::Bad.colour());
        marks::range_line(overlay, shown, theme::ACCENT);
        if let Some(index) = pointed_at {
            ui.set_cursor_icon(CursorIcon::Crosshair);
            let verb = if index == self.chosen {
                "Click to fire"
            } else {
                "Click to aim"
            };
            marks::caption(overlay, &battle[shown.defender].base(), verb, theme::ACCENT);
            view.clicked.into_iter().for_each(|_| self.click(index, cx));
        }
    }

    fn tips(&self) -> &'static [Tip] {
        &[tips::ATTACK]
    }
}
