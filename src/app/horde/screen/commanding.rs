//! Turns the player's wishes into commands.

use bevy_egui::egui::{Align2, Ui};

use super::HordeScreen;
use crate::app::horde::animation::Animation;
use crate::app::horde::selection::ChosenWeapons;
use crate::app::horde::{banner, questions, roster, takes_orders};
use crate::app::widgets;
use crate::horde::rules::{assault, shooting};
use crate::horde::{Command, Model, Phase, Side, UnitId, Waiting, ai, preview};

impl HordeScreen<'_, '_, '_> {
    /// Selects whichever unit is due, so that a phase needs no clicks but its orders.
    pub(super) fn catch_up(&mut self) {
        let session = &self.frame.session;
        let game = session.game();
        let new_phase = self.selection.keep_up_with(game);
        if takes_orders(game) && session.is_live() {
            self.unused = self
                .previews
                .unused
                .get(session.revision(), || preview::unused_units(game))
                .clone();
        }
        match game.waiting() {
            Waiting::FreeMove { unit, .. } => self.selection.own = Some(unit),
            Waiting::Answer(question) => self.selection.own = Some(question.unit),
            _ if new_phase || self.selection.own.is_none() => {
                self.selection.own = self
                    .unused
                    .first()
                    .or(self.selection.own.as_ref())
                    .or(game.roster(Side::Defender).first())
                    .copied();
            }
            _ => {}
        }
    }

    pub(super) fn back_out(&mut self, ui: &Ui) {
        if self.selection.held.is_some() && widgets::escape(ui) {
            self.selection.held = None;
        } else if (self.selection.enemy.is_some()
            || self.selection.weapons != ChosenWeapons::default())
            && widgets::escape(ui)
        {
            (self.selection.enemy, self.selection.weapons) = (None, ChosenWeapons::default());
        }
    }

    /// The selected unit's shot or charge at a brood, if this is the phase for it.
    pub(super) fn attack_on(&self, target: UnitId) -> Option<Command> {
        let (game, unit) = (
            self.game(),
            self.selection.own.filter(|_| self.is_our_move())?,
        );
        match game.waiting() {
            Waiting::Orders(Phase::Shooting) if shooting::can_shoot(game, unit).is_ok() => {
                Some(Command::Shoot(self.selection.weapons.volley(unit, target)))
            }
            Waiting::Orders(Phase::Assault) if assault::can_assault(game, unit).is_ok() => {
                Some(Command::Charge { unit, target })
            }
            _ => None,
        }
    }

    pub(super) fn bars(&mut self, ui: &mut Ui, animation: &Animation) {
        let mut attack = self
            .selection
            .enemy
            .and_then(|target| self.attack_on(target));
        if let Some(Command::Shoot(volley)) = &mut attack {
            volley.aim = self.selection.aim;
        }
        let is_suggesting =
            self.selection.suggesting && matches!(self.game().waiting(), Waiting::Orders(_));
        let status = if self.is_our_move() {
            is_suggesting.then_some("The tactician is giving this phase's orders.")
        } else {
            Some(animation.status.as_str())
        };
        let banner = banner::banner(
            self.game(),
            self.selection,
            status,
            &self.unused,
            attack.as_ref(),
        );
        if self.frame.bars(ui, banner) {
            match attack {
                Some(attack) => self.commands.push(attack),
                None if self.unused.is_empty() || self.stands_fast() => {
                    self.commands.push(Command::Done)
                }
                None => self.selection.confirming_end = true,
            }
        }
    }

    fn stands_fast(&self) -> bool {
        self.frame.preferences.stands_fast && self.game().phase() == Phase::Movement
    }

    /// The questions and dialogs that wait for the player.
    pub(super) fn ask(&mut self, ui: &Ui) {
        let (context, board, game) = (
            ui.ctx(),
            self.frame.viewport.rect(),
            self.frame.session.game(),
        );
        let question = match game.waiting() {
            Waiting::Answer(question) if self.is_our_move() => Some(question),
            _ => None,
        };
        let is_covered = |model: &Model| {
            self.frame.viewport.to_screen(model.spot.at).y < board.top() + questions::HEIGHT
        };
        let asks_below =
            question.is_some_and(|question| game.members(question.unit).any(is_covered));
        if let Some(question) = question {
            self.commands.extend(questions::ask(
                context,
                (
                    board,
                    if asks_below {
                        Align2::CENTER_BOTTOM
                    } else {
                        Align2::CENTER_TOP
                    },
                ),
                game,
                question,
                &mut self.selection.remembering_answer,
            ));
        }
        if self.selection.editing_standing_orders {
            self.commands.extend(questions::standing_orders(
                context,
                game,
                &mut self.selection.editing_standing_orders,
            ));
        }
        if self.selection.confirming_end {
            let stands_fast = &mut self.frame.preferences.stands_fast;
            let answer = questions::confirm_end(context, game, &self.unused, stands_fast);
            self.selection.confirming_end = answer.is_none();
            self.commands
                .extend(answer.filter(|&yes| yes).map(|_| Command::Done));
        }
    }

    pub(super) fn give_orders(&mut self, ui: &Ui) {
        if self.frame.session.awaits_player() && self.commands.is_empty() {
            let unasked = self.unasked_order();
            self.commands.extend(unasked);
        }
        for command in std::mem::take(&mut self.commands) {
            ui.ctx().request_repaint();
            let spends_unit = matches!(
                command,
                Command::Shoot(_) | Command::Charge { .. } | Command::Pass { .. }
            );
            let climb = match command {
                Command::MoveSquad { grabbed, to } if to.at == self.game()[grabbed].spot.at => {
                    Some((grabbed, to))
                }
                _ => None,
            };
            if !self.frame.order(command) {
                self.selection.suggesting = false;
            } else if climb.is_some_and(|(model, to)| self.game()[model].spot.floor != to.floor) {
                self.frame
                    .notices
                    .refuse("Its move does not reach that floor. Each one costs 3\".");
            } else if spends_unit {
                let next = roster::next(self.selection.own, &preview::unused_units(self.game()));
                self.selection.enemy = None;
                next.into_iter()
                    .for_each(|unit| self.selection.select(unit));
            }
        }
    }

    /// The stand-in's next order while Suggest runs, and the end of a phase in which every unit
    /// is locked or, in an assault, none can charge.
    fn unasked_order(&mut self) -> Option<Command> {
        let Waiting::Orders(phase) = self.game().waiting() else {
            return None;
        };
        if self.selection.suggesting {
            self.frame.session.mark_assisted();
            let suggested = ai::suggest(self.game());
            self.selection.suggesting = suggested.is_some();
            if suggested.is_none() {
                self.frame
                    .notices
                    .done("That is all that the tactician would do in this phase.");
            }
            return suggested;
        }
        let all_locked = self.game().units(Side::Defender).all(|unit| unit.locked);
        (all_locked || (phase == Phase::Assault && self.unused.is_empty())).then_some(Command::Done)
    }
}
