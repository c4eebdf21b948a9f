//! Picking a target and a weapon.

use bevy_egui::egui::{Align, CursorIcon, Layout, Ui};

use super::{Decision, DecisionContext};
use crate::app::board::BoardView;
use crate::app::dogfight::{cards, coach, look, marks, tips, words};
use crate::app::play::Tip;
use crate::app::theme::{self, Tone};
use crate::app::widgets::{self, Control, icon};
use crate::dogfight::odds::Forecast;
use crate::dogfight::state::{Arms, Shot};
use crate::dogfight::{Battle, Choice, Command, Game, PilotLevel, Prompt, ShipId};

pub struct Aiming {
    shots: Vec<(Shot, Forecast)>,
    chosen: usize,
    hovered: Option<usize>,
}

impl Aiming {
    pub fn new(game: &Game, prompt: &Prompt) -> Option<Self> {
        let offered = game.battle().offered_shots(prompt).into_iter();
        let mut shots: Vec<(Shot, Forecast)> =
            offered.map(|shot| (shot, game.forecast(&shot))).collect();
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

fn describe(ui: &mut Ui, battle: &Battle, shot: &Shot) {
    ui.horizontal(|ui| {
        widgets::strong(ui, battle[shot.defender].name(), theme::TEXT);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            widgets::strong(
                ui,
                format!("{} {}", icon::WIND, shot.defence_dice),
                Tone::Good.colour(),
            );
            widgets::strong(
                ui,
                format!("{} {}", icon::CROSSHAIR_SIMPLE, shot.attack_dice),
                Tone::Bad.colour(),
            );
        });
    });
    widgets::note(ui, words::shot(shot, &battle.card_dice(shot)));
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
        cards::heading(ui, format!("{} attacks", ship.name()), ship.colours());
        if let Some(card) = self.shot().granted_by {
            widgets::note(ui, format!("{}: {}", card.name(), card.text()));
        }
        let mut clicked = None;
        self.hovered = None;
        for (index, (shot, odds)) in self.shots.iter().enumerate() {
            let label = format!(
                "{} at {}",
                words::capitalised(shot.arms.name()),
                battle[shot.defender].name()
            );
            let picked = widgets::tile(ui, &label, index == self.chosen, true, |ui| {
                describe(ui, battle, shot);
                if cx.coached {
                    coach::summary(ui, &coach::scope(shot, odds), odds);
                    if index == self.chosen {
                        coach::spread(ui, odds);
                    }
                }
                self.hovered = self.hovered.or(ui.ui_contains_pointer().then_some(index));
            });
            clicked = clicked.or(picked.then_some(index));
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
        if let Some(guard) = battle.enemies_of(ship).find(|enemy| enemy.round.guarding) {
            let cover = "covers his wing: a weapon that can fire at him cannot pick a friend at range 1 of him.";
            widgets::note(ui, format!("{} {cover}", guard.name()));
        }
        clicked.into_iter().for_each(|index| self.click(index, cx));
        if Control::new("Hold fire", "Make no attack.")
            .quiet()
            .at_least(ui.available_width(), 28.0)
            .show(ui)
        {
            cx.choose(Choice::Pass);
        }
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
