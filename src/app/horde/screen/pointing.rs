//! The pointer on the board.

use bevy_egui::egui::{self, Ui};

use super::HordeScreen;
use crate::app::board::BoardView;
use crate::app::horde::floors::exploded::{PointedFloors, Surfaces};
use crate::app::horde::marks::{self, MiniatureQuery};
use crate::app::horde::{own_side, tone};
use crate::app::theme::{self, Tone};
use crate::horde::rules::{assault, movement, shooting};
use crate::horde::{Command, ModelId, Phase, Waiting};
use crate::table::Vector;

/// However small a model is on screen, it can be picked from this many points away.
const PICKING_REACH: f32 = 9.0;

impl HordeScreen<'_, '_, '_> {
    /// Hovering, clicking and dragging on the board.
    pub(super) fn point(
        &mut self,
        ui: &Ui,
        (view, panes): (&BoardView, PointedFloors),
        surfaces: &Surfaces,
        miniatures: &MiniatureQuery,
    ) {
        if let Some((unit, errand)) = self
            .selection
            .own
            .zip(self.selection.errand)
            .filter(|_| self.is_commanding())
        {
            view.pan_with_drag(&mut self.frame.viewport);
            let given: Option<Command> =
                self.previews
                    .errands
                    .show(view, &self.frame.session, unit, errand);
            return self.commands.extend(given);
        }
        let under = |screen: &Self, point| {
            screen.selection.model_at(
                screen.game(),
                screen.floors,
                point,
                view.overlay.units(PICKING_REACH),
            )
        };
        if let Some((start, model)) = view
            .drag_started
            .and_then(|start| Some((start, under(self, (start, panes.at_start))?)))
        {
            self.pick_up(model, start);
        }
        if self.selection.held.is_some() {
            let dropped = self.previews.dragging.show(
                (view, panes.now),
                surfaces,
                &self.frame.session,
                self.selection,
                self.floors,
            );
            return self.commands.extend(dropped);
        }
        view.pan_with_drag(&mut self.frame.viewport);
        let hovered = view
            .pointer
            .and_then(|pointer| under(self, (pointer, panes.now)))
            .map(|model| self.game()[model].unit);
        let brood = hovered.filter(|&unit| self.game()[unit].side != own_side(self.game()));
        let followed = if self.is_our_move() { brood } else { hovered };
        self.floors.attention.splice(..0, followed);
        let mut attack = brood
            .or(self.selection.enemy)
            .and_then(|target| self.attack_on(target));
        if attack.is_none()
            && self.frame.session.is_still()
            && self.selection.counsel.shown().is_none()
        {
            let (game, selected) = (self.frame.session.game(), self.selection.own);
            self.selection.everyone.draw(&view.overlay, game, selected);
        }
        let is_lined_up = brood.is_none_or(|brood| Some(brood) == self.selection.enemy);
        let mut fires = brood.is_some() && is_lined_up;
        if let Some(attack) = &mut attack {
            let has_left = |from: &mut Vector| {
                view.pointer.is_some_and(|pointer| {
                    pointer.distance(*from) > view.overlay.units(PICKING_REACH)
                })
            };
            self.selection.aimed_from.take_if(has_left);
            let steers = is_lined_up && hovered == brood && self.selection.aimed_from.is_none();
            let aim = view.pointer.filter(|_| steers);
            fires |= self
                .previews
                .aiming
                .show(ui, surfaces, &self.frame.session, attack, aim);
        } else if let Some((brood, refusal)) = brood.zip(self.why_no_attack()) {
            marks::tag(
                &view.overlay,
                self.game(),
                brood,
                refusal,
                Tone::Caution.colour(),
            );
        } else if let Some(unit) = hovered.filter(|&unit| Some(unit) != self.selection.own) {
            marks::tag(
                &view.overlay,
                self.game(),
                unit,
                &self.game()[unit].name,
                tone(self.game()[unit].side).colour(),
            );
        }
        self.selection.aim = match &attack {
            Some(Command::Shoot(volley)) => volley.aim,
            _ => None,
        };
        if hovered.is_some() && hovered != self.selection.enemy && hovered != self.selection.own {
            marks::ring(surfaces, miniatures, theme::TEXT, 1.2, |miniature| {
                Some(miniature.unit) == hovered
            });
        }
        if hovered.is_some() {
            ui.ctx().set_cursor_icon(egui::CursorIcon::PointingHand);
        }
        let bare = view
            .pointer
            .filter(|_| hovered.is_none() && panes.now.is_none());
        let is_idle = attack.is_none() && !view.dragging;
        let session = &self.frame.session;
        (self.previews.legend).show(&view.overlay, session, bare.filter(|_| is_idle), miniatures);
        if let Some(at) = view.clicked.and(bare) {
            self.floors.exploded.choose(session.game().terrain(), at);
        }
        if view.clicked.is_some() {
            ui.ctx().request_repaint();
            match (attack.filter(|_| fires), hovered) {
                (Some(attack), _) => self.commands.push(attack),
                (None, Some(unit)) if brood.is_none() => self.selection.select(unit),
                (None, _) => {
                    (self.selection.enemy, self.selection.aimed_from) = (brood, view.pointer)
                }
            }
        }
    }

    /// What stops the selected unit from attacking anything, in a phase for attacks.
    fn why_no_attack(&self) -> Option<String> {
        let (game, unit) = (
            self.game(),
            self.selection.own.filter(|_| self.is_commanding())?,
        );
        let refusal = match game.wanted() {
            Waiting::Orders(Phase::Shooting) => shooting::can_shoot(game, unit).err(),
            Waiting::Orders(Phase::Assault) => assault::can_assault(game, unit).err(),
            _ => None,
        };
        Some(format!("{}: {}", game[unit].name, refusal?))
    }

    fn pick_up(&mut self, model: ModelId, pointer: Vector) {
        let (unit, at) = (self.game()[model].unit, self.game()[model].spot.at);
        if !self.is_commanding() || self.game()[unit].side != own_side(self.game()) {
            return;
        }
        self.selection.select(unit);
        match movement::due_move(self.game(), unit) {
            Ok(_) => self.selection.held = Some((model, at - pointer)),
            Err(refusal) => self.frame.notices.refuse(refusal),
        }
    }
}
