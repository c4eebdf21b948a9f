//! Lays the screen out, and turns the player's clicks into commands.

mod panel;
mod pointing;

use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{Align2, Ui};

use super::aiming::Aiming;
use super::animation::Animation;
use super::dragging::Dragging;
use super::floors::exploded::{self, Panes, PointedFloors, Surfaces};
use super::legend::Legend;
use super::marks::{self, MiniatureQuery};
use super::selection::{ChosenWeapons, Selection};
use super::tray::Tray;
use super::{Floors, HordeSession, banner, captions, inches, questions, roster, tips};
use crate::app::board;
use crate::app::memo::Memo;
use crate::app::play::Frame;
use crate::app::screen;
use crate::app::theme::{self, Tone};
use crate::app::widgets;
use crate::horde::rules::{assault, movement, shooting};
use crate::horde::swarm::{self, Forecast};
use crate::horde::{Command, Game, Model, ModelId, Phase, Side, UnitId, Waiting};
use crate::horde::{ai, preview};

/// What is too costly to work out every frame. Each is keyed by the session's revision.
#[derive(Default)]
pub struct Previews {
    unused: Memo<u64, Vec<UnitId>>,
    forecast: Memo<(u64, UnitId), Forecast>,
    aiming: Aiming,
    dragging: Dragging,
    tray: Tray,
    legend: Legend,
}

/// One frame of the screen.
struct HordeScreen<'a, 'w, 's> {
    frame: &'a mut Frame<'w, 's, Game>,
    selection: &'a mut Selection,
    floors: &'a mut Floors,
    previews: &'a mut Previews,
    /// The units that can still act, while the player is giving orders.
    unused: Vec<UnitId>,
    commands: Vec<Command>,
}

pub fn show(
    mut contexts: EguiContexts,
    mut frame: Frame<Game>,
    mut selection: ResMut<Selection>,
    mut floors: ResMut<Floors>,
    animation: Res<Animation>,
    miniatures: MiniatureQuery,
    mut previews: Local<Previews>,
) -> Result {
    let mut ui = screen::root(&mut contexts)?;
    if frame.session.is_added() {
        *previews = default();
    }
    let mut screen = HordeScreen {
        frame: &mut frame,
        selection: &mut selection,
        floors: &mut floors,
        previews: &mut previews,
        unused: Vec::new(),
        commands: Vec::new(),
    };
    screen.catch_up();
    screen.back_out(&ui);
    screen.bars(&mut ui, &animation);
    screen.left_panel(&mut ui, &animation);
    let tips = tips::for_now(screen.game(), screen.frame.session.awaits_player());
    screen.frame.log_panel(&mut ui, tips::GUIDE, tips);
    let game = screen.frame.session.game();
    let panes = exploded::show(&mut ui, screen.floors, game, &miniatures);
    let mut view = screen.frame.board(&mut ui, inches);
    screen.follow(&ui, panes.as_ref(), &miniatures, &animation);
    let lend = |panes: &Panes| panes.lend_pointer(&mut view);
    let pointed: PointedFloors = panes.as_ref().map(lend).unwrap_or_default();
    let surfaces = Surfaces {
        board: view.overlay.clone(),
        panes: panes.map_or_else(Vec::new, |panes| panes.overlays),
    };
    screen.mark(&surfaces, &miniatures, &animation);
    screen.point(&ui, (&view, pointed), &surfaces, &miniatures);
    screen.over_the_board(&ui, &surfaces, &animation, &miniatures);
    screen.give_orders(&ui);
    frame.close(&ui, &view);
    Ok(())
}

/// The player need not wait for their last order to finish playing before they give the next.
fn is_our_move(session: &HordeSession) -> bool {
    session.awaits_player() || (session.is_live() && super::takes_orders(session.game()))
}

impl HordeScreen<'_, '_, '_> {
    fn game(&self) -> &Game {
        self.frame.session.game()
    }

    fn is_our_move(&self) -> bool {
        is_our_move(&self.frame.session)
    }

    /// Selects whichever unit is due, so that a phase needs no clicks but its orders.
    fn catch_up(&mut self) {
        let session = &self.frame.session;
        let game = session.game();
        let new_phase = self.selection.keep_up_with(game);
        if super::takes_orders(game) && session.is_live() {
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

    fn back_out(&mut self, ui: &Ui) {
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
    fn attack_on(&self, target: UnitId) -> Option<Command> {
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

    fn bars(&mut self, ui: &mut Ui, animation: &Animation) {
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

    /// Turns the cut and the exploded view to the units that the player is concerned with.
    fn follow(
        &mut self,
        ui: &Ui,
        panes: Option<&Panes>,
        miniatures: &MiniatureQuery,
        animation: &Animation,
    ) {
        let (session, selection) = (&self.frame.session, &self.selection);
        let chosen = [selection.enemy, selection.own].into_iter().flatten();
        self.floors.attention = chosen.filter(|_| session.awaits_player()).collect();
        self.floors.drop = None;
        let before = self.floors.exploded.shown();
        // Another building must not slide under the pointer.
        if selection.held.is_none() && !panes.is_some_and(Panes::has_pointer) {
            let models = miniatures.iter().map(|(model, at)| model.standing(at));
            let action = [&self.floors.attention[..], &animation.focus].concat();
            (self.floors.exploded).follow(
                session.game().terrain(),
                &Vec::from_iter(models),
                &action,
            );
        }
        if self.floors.exploded.shown() != before {
            ui.ctx().request_repaint();
        }
    }

    fn mark(&mut self, surfaces: &Surfaces, miniatures: &MiniatureQuery, animation: &Animation) {
        let (overlay, session) = (&surfaces.board, &self.frame.session);
        let game = session.game();
        if game.phase() == Phase::Deployment {
            marks::zone(overlay, game.level().deployment);
        }
        if session.is_played() && (game.side() == Side::Defender || session.awaits_player()) {
            marks::ring(surfaces, miniatures, theme::ACCENT, 2.0, |miniature| {
                Some(miniature.unit) == self.selection.own
            });
        }
        let enemy = match game.waiting() {
            Waiting::Answer(question) if session.awaits_player() => question.enemy,
            _ => self.selection.enemy,
        };
        marks::ring(surfaces, miniatures, Tone::Bad.colour(), 2.0, |miniature| {
            Some(miniature.unit) == enemy
        });
        for model in session
            .highlighted()
            .iter()
            .map(|&model| ModelId(model))
            .filter(|&model| game.has_model(model))
            .map(|model| &game[model])
        {
            overlay.ring(
                model.spot.at,
                model.radius + overlay.units(4.0),
                (3.0, theme::TEXT),
            );
        }
        marks::animation(surfaces, game, miniatures, animation);
        if !session.is_still() || self.previews.tray.lingers(overlay.painter.ctx(), game) {
            marks::marker(overlay, animation);
        }
        marks::duels(surfaces, animation, miniatures);
        marks::badges(surfaces, game, miniatures, self.floors);
        if session.is_still() {
            marks::states(overlay, game);
        }
        let is_placing = |&unit: &UnitId| {
            session.awaits_player()
                && self.selection.held.is_none()
                && movement::due_move(game, unit).is_ok()
        };
        if let Some(unit) = self.selection.own.filter(is_placing) {
            marks::armour(overlay, game, unit);
        }
        if let Some(brood) = self
            .selection
            .enemy
            .filter(|_| session.awaits_player() && game.side() == Side::Defender)
        {
            let forecast = self
                .previews
                .forecast
                .get((session.revision(), brood), || swarm::forecast(game, brood));
            marks::forecast(overlay, game, brood, forecast);
        }
    }

    fn over_the_board(
        &mut self,
        ui: &Ui,
        surfaces: &Surfaces,
        animation: &Animation,
        miniatures: &MiniatureQuery,
    ) {
        let (context, board, game) = (
            ui.ctx(),
            self.frame.viewport.rect(),
            self.frame.session.game(),
        );
        if surfaces.panes.is_empty() && !game.terrain().decks().is_empty() {
            widgets::corner(context, "floors", board, Align2::RIGHT_TOP, |ui| {
                self.floors.tabs(ui, game, false)
            });
        }
        let question = match game.waiting() {
            Waiting::Answer(question) if self.is_our_move() => Some(question),
            _ => None,
        };
        captions::show(context, board, game, animation, self.is_our_move());
        let is_covered = |model: &Model| {
            self.frame.viewport.to_screen(model.spot.at).y < board.top() + questions::HEIGHT
        };
        let asks_below =
            question.is_some_and(|question| game.members(question.unit).any(is_covered));
        if !std::mem::take(&mut self.previews.aiming.is_below) && !asks_below {
            let viewport = &self.frame.viewport;
            let models = miniatures
                .iter()
                .map(|(_, at)| viewport.to_screen(board::position(at)));
            let is_still = self.frame.session.awaits_player() || self.frame.session.is_finished();
            self.previews
                .tray
                .show(context, board, (game, animation), models, is_still);
        }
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

    fn give_orders(&mut self, ui: &Ui) {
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
