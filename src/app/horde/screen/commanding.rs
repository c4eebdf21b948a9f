//! Turns the player's wishes into commands.

use bevy_egui::egui::Ui;

use super::HordeScreen;
use crate::app::horde::advice::Counsel;
use crate::app::horde::animation::Animation;
use crate::app::horde::selection::ChosenWeapons;
use crate::app::horde::{banner, own_side, questions, roster, standing, takes_orders};
use crate::app::widgets;
use crate::horde::preview::{Direction, Next, Wish};
use crate::horde::rules::{assault, shooting};
use crate::horde::{Command, Phase, Side, UnitId, Volley, Waiting, ai, preview};
use crate::table::Rules;

impl HordeScreen<'_, '_, '_> {
    /// Selects whichever unit is due, so that a phase needs no clicks but its orders.
    pub(super) fn catch_up(&mut self) {
        let session = &self.frame.session;
        let game = session.game();
        let new_phase = self.selection.keep_up_with(game, session.is_live());
        if session.is_played()
            && (self.selection.skipping).keep_up(session, &mut self.frame.notices)
        {
            self.selection.everyone.firing = None;
            self.selection.handing_over = false;
            self.selection.counsel.stop();
        }
        if takes_orders(game) && session.is_live() {
            self.unused = self
                .previews
                .unused
                .get(session.revision(), || preview::unused_units(game))
                .clone();
        }
        // The attackers' phase opens with arrivals, before any unit is due.
        let is_first_order: bool =
            !std::mem::replace(&mut self.selection.was_taking_orders, takes_orders(game))
                && takes_orders(game)
                && game.is_persons(Side::Attacker)
                && game.phase() == Phase::Movement;
        match game.wanted() {
            Waiting::FreeMove { unit, .. } if game[unit].side == own_side(game) => {
                self.selection.own = Some(unit)
            }
            Waiting::Answer(question) if game[question.unit].side == own_side(game) => {
                self.selection.own = Some(question.unit)
            }
            _ if new_phase || is_first_order || self.selection.own.is_none() => {
                self.selection.own = self
                    .unused
                    .first()
                    .or(self.selection.own.as_ref())
                    .or(game.roster(own_side(game)).first())
                    .copied();
                let wished = self
                    .selection
                    .own
                    .map(|unit| self.selection.wished_weapons(unit));
                self.selection.weapons = wished.unwrap_or_default();
            }
            _ => {}
        }
    }

    /// It is the player's move, with something to decide and no fire plan under way.
    pub(super) fn is_commanding(&self) -> bool {
        self.is_our_move()
            && self.selection.everyone.firing.is_none()
            && self.selection.skipping.due.is_none()
            && !self.selection.ending_movement
            && !self.selection.handing_over
            && !self.selection.counsel.is_accepting()
    }

    /// Hears the expert's answer. The game is assisted from the moment that it is shown.
    pub(super) fn take_counsel(&mut self, ui: &Ui) {
        let session = &mut self.frame.session;
        if let Some(is_empty) = self.selection.counsel.keep_up(ui.ctx(), session) {
            session.mark_assisted();
            if is_empty {
                self.frame
                    .notices
                    .done("The expert would give no more orders in this phase.");
            }
        }
    }

    pub(super) fn back_out(&mut self, ui: &Ui) {
        if self.selection.everyone.firing.is_some() && widgets::escape(ui) {
            self.selection.everyone.firing = None;
        } else if self.selection.counsel.is_accepting() && widgets::escape(ui) {
            self.selection.counsel = Counsel::default();
        } else if self.selection.held.is_some() && widgets::escape(ui) {
            self.selection.held = None;
        } else if self.selection.errand.is_some() && widgets::escape(ui) {
            self.selection.errand = None;
        } else if (self.selection.enemy.is_some()
            || self.selection.weapons != ChosenWeapons::default())
            && widgets::escape(ui)
        {
            (self.selection.enemy, self.selection.weapons) = (None, ChosenWeapons::default());
            if let Some(unit) = self.selection.own {
                self.selection.wish(unit, None);
            }
        } else if self.selection.counsel.is_open() && widgets::escape(ui) {
            self.selection.counsel = Counsel::default();
        } else if self.selection.peeking && widgets::escape(ui) {
            self.selection.peeking = false;
        }
    }

    /// The selected unit's shot or charge at a brood, if this is the phase for it.
    pub(super) fn attack_on(&self, target: UnitId) -> Option<Command> {
        let (game, unit) = (
            self.game(),
            self.selection.own.filter(|_| self.is_commanding())?,
        );
        match game.wanted() {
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
        let is_commanding = self.is_commanding();
        (self.selection.everyone).keep_up(ui.ctx(), &self.frame.session, is_commanding);
        let mut attack = self
            .selection
            .enemy
            .and_then(|target| self.attack_on(target));
        if let Some(Command::Shoot(volley)) = &mut attack {
            volley.aim = self.selection.aim;
        }
        let status = if self.selection.everyone.firing.is_some() {
            Some("Everyone is firing. Escape holds those who have not yet.")
        } else if self.selection.counsel.is_accepting() {
            Some("The expert's orders are being given. Escape stops them.")
        } else if is_commanding {
            None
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
                None if self.selection.counsel.shown().is_some() && takes_orders(self.game()) => {
                    self.selection.counsel.accept_all(self.frame.session.game())
                }
                None if self.selection.everyone.has_work() => self.selection.everyone.fire(),
                None => self.end_phase(),
            }
        }
    }

    /// It asks first if that wastes a shot.
    pub(super) fn end_phase(&mut self) {
        let stands_fast =
            self.frame.preferences.stands_fast && self.game().phase() != Phase::Shooting;
        let is_silent = |&unit: &UnitId| self.selection.everyone.is_silent(unit);
        // For the attackers, standing still is seldom meant.
        let is_settled: bool = match self.game().side() {
            Side::Defender => stands_fast || self.unused.iter().all(is_silent),
            Side::Attacker => self.unused.is_empty(),
        };
        if is_settled || !takes_orders(self.game()) {
            self.commands.push(Command::Done);
        } else {
            self.selection.confirming_end = true;
        }
    }

    /// The questions and dialogs that wait for the player.
    pub(super) fn ask(&mut self, ui: &Ui) {
        let (context, board, game) = (
            ui.ctx(),
            self.frame.viewport.rect(),
            self.frame.session.game(),
        );
        let question = match game.wanted() {
            Waiting::Answer(question) if self.is_our_move() => Some(question),
            _ => None,
        };
        if let Some(question) = question {
            let remember = &mut self.selection.remembering_answer;
            self.commands
                .extend(questions::ask(context, board, game, question, remember));
        }
        if let (Waiting::Attacker(choice), true) =
            (game.wanted(), self.frame.session.awaits_player())
        {
            self.commands
                .extend(questions::ask_attacker(context, board, game, choice));
        }
        if self.selection.editing_standing_orders {
            self.commands
                .extend(standing::dialog(context, game, self.selection));
        }
        if self.selection.confirming_end {
            let stands_fast = &mut self.frame.preferences.stands_fast;
            let answer = questions::confirm_end(context, game, &self.unused, stands_fast);
            self.selection.confirming_end = answer.is_none();
            self.commands
                .extend(answer.filter(|&yes| yes).map(|_| Command::Done));
        }
    }

    /// Keeps the selected unit's part in the fire plan as the player has it lined up.
    fn note_wish(&mut self, ui: &Ui) {
        let volley_at = |target: Option<UnitId>| match self.attack_on(target?)? {
            Command::Shoot(volley) => Some(volley),
            _ => None,
        };
        let (selection, aim) = (&*self.selection, self.selection.aim);
        let lined_up = volley_at(selection.enemy).map(|volley| Volley { aim, ..volley });
        let rearmed = selection
            .own
            .filter(|&unit| selection.weapons != selection.wished_weapons(unit));
        let volley = lined_up
            .filter(|volley| shooting::check_volley(self.game(), volley).is_ok())
            .or_else(|| volley_at(selection.everyone.target_of(rearmed?)));
        if let Some(volley) = volley {
            let (unit, wish) = (volley.unit, Wish::Fire(volley));
            if self.selection.everyone.wishes.insert(unit, wish.clone()) != Some(wish) {
                ui.ctx().request_repaint();
            }
        }
    }

    pub(super) fn give_orders(&mut self, ui: &Ui) {
        self.note_wish(ui);
        let is_free = !self.selection.editing_standing_orders && self.commands.is_empty();
        if is_free && self.frame.session.awaits_player() {
            self.act_unasked(ui);
        }
        self.put_officers_first();
        for command in std::mem::take(&mut self.commands) {
            let firer: Option<UnitId> = command
                .unit()
                .filter(|_| matches!(command, Command::Shoot(_)));
            ui.ctx().request_repaint();
            let spends_unit = matches!(
                command.bare(),
                Command::Shoot(_)
                    | Command::Charge { .. }
                    | Command::Pass { .. }
                    | Command::Smoke { .. }
                    | Command::Repair { .. }
            );
            let climb = match command {
                Command::MoveSquad { grabbed, to } if to.at == self.game()[grabbed].spot.at => {
                    Some((grabbed, to))
                }
                _ => None,
            };
            if matches!(command, Command::Instruct { .. }) {
                self.selection.skipping.keep(self.frame.session.game());
            }
            // The expert's reasons have been read already.
            if !self.selection.counsel.is_accepting() {
                self.selection
                    .skipping
                    .tell(&command, &mut self.frame.notices);
            }
            if !self.frame.order(command) {
                (self.selection.handing_over, self.selection.ending_movement) = (false, false);
                self.selection.counsel.stop();
            } else if climb.is_some_and(|(model, to)| self.game()[model].spot.floor != to.floor) {
                self.frame
                    .notices
                    .refuse("Its move does not reach that floor. Each one costs 3\".");
            } else if spends_unit {
                let unused: Vec<UnitId> = preview::unused_units(self.game());
                // A Machine Spirit's second target is chosen afresh.
                firer
                    .into_iter()
                    .for_each(|unit| self.selection.wish(unit, None));
                let next: Option<UnitId> = firer
                    .filter(|unit| unused.contains(unit))
                    .or(roster::next(self.selection.own, &unused));
                self.selection.enemy = None;
                next.into_iter()
                    .for_each(|unit| self.selection.select(unit));
            }
        }
    }

    /// One unit's shot or run would rule out the proposed orders, so they go before it.
    fn put_officers_first(&mut self) {
        let game = self.frame.session.game();
        let first: Option<&Command> = self.commands.first().filter(|command| {
            !self.selection.counsel.is_accepting() && game.check(command).is_ok()
        });
        let Some(command) = first else {
            return;
        };
        let due: Vec<Direction> = self.selection.everyone.officers.take_before(game, command);
        if !due.is_empty() {
            let told: Vec<String> = due
                .iter()
                .map(|direction| {
                    format!("{}: {}.", game[direction.unit].name, direction.order.name())
                })
                .collect();
            self.frame
                .notices
                .done(format!("Orders come first. {}", told.join(" ")));
            self.commands
                .splice(..0, due.into_iter().map(Direction::command));
        }
    }

    /// The next volley while everyone fires, the next order that was accepted or left to the script,
    /// or the end of a phase with nothing to decide.
    fn act_unasked(&mut self, ui: &Ui) {
        let (session, notices) = (&mut self.frame.session, &mut self.frame.notices);
        match session.game().wanted() {
            Waiting::Orders(_) | Waiting::FreeMove { .. } if self.selection.ending_movement => {
                self.selection.ending_movement = !takes_orders(session.game());
                return self.commands.push(Command::Done);
            }
            Waiting::Orders(_) => {}
            _ => return,
        }
        if let Some(mut firing) = self.selection.everyone.firing.take() {
            ui.ctx().request_repaint();
            match firing.next(session.game()) {
                Next::Order(command) => {
                    self.selection.skipping.tell(&command, notices);
                    self.selection.everyone.firing = Some(firing);
                    command.unit().into_iter().for_each(|unit| {
                        self.selection.select(unit);
                        self.selection.wish(unit, None);
                    });
                    session.go_on_with(command);
                }
                Next::End => self.commands.push(Command::Done),
                Next::Ask(left) => {
                    notices.done(left);
                    self.unused
                        .first()
                        .into_iter()
                        .for_each(|&unit| self.selection.select(unit));
                }
            }
        } else if self.selection.counsel.is_accepting() {
            ui.ctx().request_repaint();
            self.commands
                .extend(self.selection.counsel.next_order(session.game()));
        } else if self.selection.handing_over {
            let command: Command = ai::hand_over(session.game());
            self.selection.handing_over = !matches!(command.bare(), Command::Marshal(_));
            self.commands.push(command);
        } else {
            self.commands.extend(self.selection.skipping.due.take());
        }
    }
}
