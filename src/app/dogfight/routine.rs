//! Answers given on the player's behalf, the note of them, and the buttons for a ship's default action.

use std::collections::BTreeMap;

use bevy::prelude::Resource;
use bevy_egui::egui::{Align, Layout, RichText, Ui, vec2};

use super::habits::{self, Habits};
use super::{cards, decision, words};
use crate::app::mission;
use crate::app::theme;
use crate::app::widgets::{self, Control, icon};
use crate::dogfight::ai::routine::{self, DefaultAction, Habit};
use crate::dogfight::cards::BarAction;
use crate::dogfight::dice::Stage;
use crate::dogfight::state::Shot;
use crate::dogfight::words::label;
use crate::dogfight::{
    Battle, Choice, Command, Game, PilotLevel, Question, Seat, Ship, ShipId, Waiting,
};
use crate::files::Settings;
use crate::table::Rules;

struct Answered {
    step: usize,
    round: u32,
    ship: ShipId,
    text: String,
}

#[derive(Resource, Default)]
pub struct Routine {
    defaults: BTreeMap<ShipId, DefaultAction>,
    pub habits: Habits,
    /// The round, attack and stage whose dice the player has left to a veteran.
    pub best_dice: Option<(u32, Shot, Stage)>,
    answered: Vec<Answered>,
    /// The game's steps when it was last seen, and the step that the player has gone back to.
    steps: usize,
    gone_back_to: Option<usize>,
}

impl Routine {
    pub fn default_of(&self, ship: ShipId) -> DefaultAction {
        self.defaults.get(&ship).copied().unwrap_or_default()
    }

    pub fn follow(&mut self, steps: usize) {
        if steps != self.steps {
            self.gone_back_to = (steps < self.steps).then_some(steps);
            self.answered.retain(|answered| answered.step < steps);
            self.steps = steps;
        }
    }

    /// The answer to give for the player, if there is one. Whoever has paused the game, or gone
    /// back to this moment, wants to be asked.
    pub fn answer(&mut self, game: &Game, settings: &Settings, is_paused: bool) -> Option<Command> {
        let (Waiting::Choice(prompt), battle) = (game.waiting(), game.battle()) else {
            return None;
        };
        if prompt.question == Question::Order {
            let order = || Command::Choose(decision::natural_order(game, &prompt));
            return (!settings.orders_equal_ships).then(order);
        }
        let ship = &battle[prompt.ship];
        let is_left = |&(round, shot, stage): &(u32, Shot, Stage)| {
            (round, Some(shot), Question::Dice(stage))
                == (game.round(), battle.shot(), prompt.question)
        };
        if self.gone_back_to.is_none() && self.best_dice.as_ref().is_some_and(is_left) {
            return game.advice(PilotLevel::Veteran);
        } else if is_paused
            || self.gone_back_to.is_some()
            || game.setup().seats[ship.side] != Seat::Person
        {
            return None;
        }
        let default = match self.default_of(ship.id) {
            DefaultAction::Auto if settings.asks_everything => DefaultAction::Ask,
            default => default,
        };
        let (view, card) = (game.view(ship.side), prompt.question.card());
        let habit = card.and_then(|card| self.habits.get(&habits::key(card)).copied());
        // A lesson has the player fire and change the dice for themselves.
        let is_taught: bool = mission::is_lesson(game)
            && matches!(prompt.question, Question::Attack | Question::Dice(_));
        let is_asked: bool = settings.asks_everything || is_taught;
        let obvious = || routine::obvious(&view, &prompt).filter(|_| !is_asked);
        let (choice, reason) = match habit {
            Some(Habit::Ask) => None,
            Some(habit) => routine::by_habit(&view, &prompt, habit).or_else(obvious),
            None => routine::action(battle, &prompt, default).or_else(obvious),
        }?;
        let what = match (choice, card) {
            (Choice::Pass, Some(card)) => format!("No {}", words::card(card)),
            (Choice::Ship(other), Some(card)) => format!(
                "{} on {}",
                words::capitalised(words::card(card)),
                battle[other].short_name()
            ),
            _ => label(battle, &prompt, choice).text,
        };
        self.answered.push(Answered {
            step: self.steps,
            round: game.round(),
            ship: ship.id,
            text: format!("{}, since {}.", what.trim_end_matches('.'), reason.text()),
        });
        Some(Command::Decide(choice, reason))
    }

    /// What has just been answered, if it was for one of these ships.
    pub fn latest(&self, ships: &[ShipId], round: u32) -> Option<&str> {
        let latest = self.answered.last();
        let latest = latest.filter(|last| last.round == round && last.step + 2 >= self.steps);
        latest
            .filter(|last| ships.contains(&last.ship))
            .map(|last| &last.text[..])
    }

    /// One line for all that was answered in a round, which opens under the pointer.
    pub fn summary(&self, ui: &mut Ui, battle: &Battle, round: u32) {
        let all = Vec::from_iter(
            self.answered
                .iter()
                .filter(|answered| answered.round == round),
        );
        if all.is_empty() {
            return;
        }
        let count = words::counted(all.len(), "choice was", "choices were");
        let line = widgets::note(
            ui,
            format!("{} {count} made for you last round", icon::CHECKS),
        );
        line.on_hover_ui(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for Answered { ship, text, .. } in all {
                widgets::note(ui, format!("{}: {text}", battle[*ship].short_name()));
            }
        });
    }

    /// The buttons for a ship's default action.
    pub fn buttons(&mut self, ui: &mut Ui, battle: &Battle, ship: &Ship) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.spacing_mut().button_padding = vec2(6.0, 2.0);
            widgets::note(ui, "Action");
            let chosen = self.default_of(ship.id);
            for default in offered(ship) {
                if control(default)
                    .selected(default == chosen)
                    .at_least(28.0, 24.0)
                    .show(ui)
                {
                    self.defaults.insert(ship.id, default);
                }
            }
            let friends = battle.friends_of(ship);
            let able =
                Vec::from_iter(friends.filter(|friend| offered(friend).any(|own| own == chosen)));
            let differs = able
                .iter()
                .any(|friend| self.default_of(friend.id) != chosen);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let all =
                    Control::new("All", "Give this default action to every ship that has it.");
                if differs && all.quiet().show(ui) {
                    self.defaults
                        .extend(able.iter().map(|friend| (friend.id, chosen)));
                }
            });
        });
    }

    /// The sign of a default that the player has set.
    pub fn sign(&self, ship: ShipId) -> Option<&'static str> {
        match self.default_of(ship) {
            DefaultAction::Ask => Some(icon::QUESTION),
            default => on_bar(default).map(cards::action_icon),
        }
    }
}

/// What was answered, under a card.
pub fn note(ui: &mut Ui, text: &str) {
    let text = RichText::new(format!("{} {text}", icon::CHECK));
    ui.label(text.small().color(theme::ACCENT));
}

fn on_bar(default: DefaultAction) -> Option<BarAction> {
    match default {
        DefaultAction::Auto | DefaultAction::Ask => None,
        DefaultAction::Focus => Some(BarAction::Focus),
        DefaultAction::Evade => Some(BarAction::Evade),
        DefaultAction::Lock => Some(BarAction::TargetLock),
    }
}

fn offered(ship: &Ship) -> impl Iterator<Item = DefaultAction> {
    use DefaultAction::{Ask, Auto, Evade, Focus, Lock};
    let is_able =
        |default: &DefaultAction| on_bar(*default).is_none_or(|action| ship.has_on_bar(action));
    [Auto, Ask, Focus, Evade, Lock].into_iter().filter(is_able)
}

fn control(default: DefaultAction) -> Control {
    let (label, tip) = match default {
        DefaultAction::Auto => (
            "Auto",
            "It asks whenever its action may matter. With no enemy able to come within range, or nothing else to do, it repairs or focuses unasked.",
        ),
        DefaultAction::Ask => (
            "Ask",
            "It always asks: for a boost or a barrel roll on the way in, say.",
        ),
        DefaultAction::Focus => ("Always focus", "It focuses without asking, every round."),
        DefaultAction::Evade => ("Always evade", "It evades without asking, every round."),
        DefaultAction::Lock => (
            "Always lock",
            "It locks the enemy that it would attack, or else the nearest, without asking. With no such lock to take, it is as Auto.",
        ),
    };
    let control = Control::new(label, tip);
    match on_bar(default) {
        Some(action) => control.icon_only(cards::action_icon(action)),
        None => control,
    }
}
