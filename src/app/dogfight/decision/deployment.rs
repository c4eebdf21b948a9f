//! Placing ships: they start in a sound spot, and are dragged and turned from there.

use bevy_egui::egui::{Align2, CursorIcon, Key, Ui};

use super::{Decision, DecisionContext};
use crate::app::board::{BoardView, Overlay};
use crate::app::dogfight::starships::Starship;
use crate::app::dogfight::{cards, look, marks, roster, tips, words};
use crate::app::play::Tip;
use crate::app::theme::{self, Tone};
use crate::app::widgets::{self, Control, icon};
use crate::dogfight::geometry::Pose;
use crate::dogfight::rules::Misplacement;
use crate::dogfight::state::Whereabouts;
use crate::dogfight::{Battle, Command, Game, PilotLevel, ShipId, Waiting};
use crate::table::{Events, Rules, Vector, shapes};

/// Degrees that a button turns a ship, and that the handle snaps to.
const TURN: f32 = 15.0;
const SNAP: f32 = 5.0;
/// From the front of the base to the handle, in interface points.
const HANDLE_REACH: f32 = 30.0;
const HANDLE: f32 = 10.0;

#[derive(Clone, Copy)]
enum Grip {
    /// Held this far from its centre.
    Hull(Vector),
    Handle,
}

pub struct Deployment {
    /// The ships whose turn it is, which have equal skill.
    drafts: Vec<(ShipId, Pose)>,
    chosen: usize,
    /// With the pose to go back to if the ship is dropped where it cannot stand.
    grip: Option<(Grip, Pose)>,
}

impl Deployment {
    pub fn new(game: &Game, first: ShipId) -> Self {
        let (tied, mut ahead, mut drafts) = (game.battle().next_up(), game.clone(), Vec::new());
        while let Waiting::Deploy(next) = ahead.waiting()
            && tied.contains(&next)
            && let Some(command @ Command::Deploy { ship, pose }) = ahead.advice(PilotLevel::Ace)
        {
            // A spot that the rules refuse stays a draft, so that the player is told why.
            drafts.push((ship, pose));
            if ahead.apply(&command, &mut Events::muted()).is_err() {
                break;
            }
        }
        if drafts.is_empty() {
            drafts.push((first, game.battle()[first].pose));
        }
        Self {
            drafts,
            chosen: 0,
            grip: None,
        }
    }

    /// The battle with every draft on the board but this one.
    fn without(&self, battle: &Battle, draft: usize) -> Battle {
        let mut battle = battle.clone();
        for (_, &(ship, pose)) in self
            .drafts
            .iter()
            .enumerate()
            .filter(|(other, _)| *other != draft)
        {
            (battle[ship].pose, battle[ship].whereabouts) = (pose, Whereabouts::Flying);
        }
        battle
    }

    fn fault(&self, battle: &Battle, draft: usize) -> Option<Misplacement> {
        let (ship, pose) = self.drafts[draft];
        self.without(battle, draft)
            .check_deployment(&battle[ship], pose)
            .err()
    }

    fn shift(&mut self, battle: &Battle, pose: Pose) {
        let ship = &battle[self.ship()];
        let is_free = battle.may_leave_zone(ship) && battle.check_deployment(ship, pose).is_ok();
        self.drafts[self.chosen].1 = if is_free {
            pose
        } else {
            battle.kept_in_zone(ship, pose)
        };
    }

    /// Keeps the chosen ship where it has been put, or else sends it back.
    fn let_go(&mut self, cx: &mut DecisionContext, before: Pose) {
        if let Some(fault) = self.fault(cx.game.battle(), self.chosen) {
            cx.refusal = Some(fault.to_string());
            self.drafts[self.chosen].1 = before;
        }
    }

    fn handle(&self, battle: &Battle, overlay: &Overlay) -> Vector {
        let (ship, pose) = self.drafts[self.chosen];
        pose.point(Vector::Y * (battle[ship].size().half() + overlay.units(HANDLE_REACH)))
    }

    fn grip_at(&self, battle: &Battle, overlay: &Overlay, point: Vector) -> Option<(usize, Grip)> {
        if point.distance(self.handle(battle, overlay)) <= overlay.units(HANDLE + 4.0) {
            return Some((self.chosen, Grip::Handle));
        }
        let is_under = |&(ship, pose): &(ShipId, Pose)| {
            battle[ship].base().placed(pose).distance_to(point) <= overlay.units(5.0)
        };
        let draft = self.drafts.iter().position(is_under)?;
        Some((draft, Grip::Hull(point - self.drafts[draft].1.at())))
    }

    fn steer(&mut self, view: &BoardView, cx: &mut DecisionContext) {
        let battle = cx.game.battle();
        if let Some((draft, grip)) = view
            .drag_started
            .and_then(|point| self.grip_at(battle, &view.overlay, point))
        {
            (self.chosen, self.grip) = (draft, Some((grip, self.drafts[draft].1)));
        }
        let pose = self.drafts[self.chosen].1;
        match (self.grip, view.pointer) {
            (Some((Grip::Hull(offset), _)), Some(pointer)) => {
                self.shift(battle, pose.moved_to(pointer - offset))
            }
            (Some((Grip::Handle, before)), Some(pointer)) => {
                let heading = (shapes::heading_of(pointer - before.at()) / SNAP).round() * SNAP;
                self.shift(battle, Pose::new(before.at(), heading));
            }
            _ => {}
        }
        if let Some((_, before)) = self.grip.take_if(|_| !view.dragging) {
            self.let_go(cx, before);
        }
        let Some(point) = view.clicked else { return };
        let (low, high) = battle.level.zone(battle[self.ship()].side);
        if let Some((draft, _)) = self.grip_at(battle, &view.overlay, point) {
            self.chosen = draft;
        } else if point.clamp(low, high) == point || battle.may_leave_zone(&battle[self.ship()]) {
            self.shift(battle, pose.moved_to(point));
            self.let_go(cx, pose);
        }
    }
}

impl Decision for Deployment {
    fn ship(&self) -> ShipId {
        self.drafts[self.chosen].0
    }

    fn hint(&self, game: &Game) -> String {
        if game.battle().may_leave_zone(&game.battle()[self.ship()]) {
            return "A card lets this ship set up outside your zone: drag it there, or deploy as you stand.".into();
        }
        "Drag a ship along your zone, and its round handle to turn it. Or deploy as you stand."
            .into()
    }

    fn next(&self, _: &Game) -> (Control, Vec<Command>) {
        let orders = self
            .drafts
            .iter()
            .map(|&(ship, pose)| Command::Deploy { ship, pose });
        (
            Control::new("Deploy", "Set these ships up where they stand."),
            orders.collect(),
        )
    }

    fn console(&mut self, ui: &mut Ui, cx: &mut DecisionContext) {
        let ship = &cx.game.battle()[self.ship()];
        cards::heading(ui, format!("Deploy {}", ship.name()), ship.colours());
        widgets::note(ui, "The lowest pilot skill is set up first.");
        ui.horizontal(|ui| {
            for (label, sign, key, degrees) in [
                ("Turn left", icon::ARROW_COUNTER_CLOCKWISE, Key::Q, -TURN),
                ("Turn right", icon::ARROW_CLOCKWISE, Key::E, TURN),
            ] {
                if Control::new(label, format!("Turn it by {TURN} degrees."))
                    .icon(sign)
                    .key(key)
                    .at_least(131.0, 30.0)
                    .show(ui)
                {
                    let before = self.drafts[self.chosen].1;
                    self.shift(cx.game.battle(), before.advanced(Vector::ZERO, degrees));
                    self.let_go(cx, before);
                }
            }
        });
        ui.separator();
        roster::sheet(ui, &Starship::from(ship), &[]);
    }

    fn board(&mut self, ui: &Ui, view: &BoardView, cx: &mut DecisionContext) {
        self.steer(view, cx);
        let (battle, overlay) = (cx.game.battle(), &view.overlay);
        let ship = &battle[self.ship()];
        let (colour, base) = (
            look::side_colour(ship.colours()),
            ship.base().placed(self.drafts[self.chosen].1),
        );
        let (low, high) = battle.level.zone(ship.side);
        let zone = [
            low,
            Vector::new(low.x, high.y),
            high,
            Vector::new(high.x, low.y),
            low,
        ];
        overlay.fill(&zone[..4], colour.gamma_multiply(0.07));
        overlay.dashed(&zone, (1.5, colour.gamma_multiply(0.7)));
        marks::arcs(overlay, ship, &base, colour);
        marks::brackets(overlay, &base, theme::ACCENT);
        let handle = self.handle(battle, overlay);
        overlay.line(
            base.pose.point(Vector::Y * base.size.half()),
            handle,
            (1.5, theme::ACCENT),
        );
        overlay.disc(handle, overlay.units(HANDLE), theme::ACCENT);
        overlay.painter.text(
            overlay.at(handle),
            Align2::CENTER_CENTER,
            icon::ARROWS_CLOCKWISE,
            theme::plain(theme::BODY),
            theme::ROOM,
        );
        overlay.name(handle, || "Turning handle".into());
        if let Some(fault) = self.fault(battle, self.chosen) {
            marks::caption(
                overlay,
                &base,
                words::capitalised(fault),
                Tone::Bad.colour(),
            );
        }
        if self.grip.is_some() {
            ui.set_cursor_icon(CursorIcon::Grabbing);
        } else if view
            .pointer
            .and_then(|point| self.grip_at(battle, overlay, point))
            .is_some()
        {
            ui.set_cursor_icon(CursorIcon::Grab);
        }
    }

    fn tips(&self) -> &'static [Tip] {
        &[tips::DEPLOYMENT]
    }

    fn drafts(&self) -> &[(ShipId, Pose)] {
        &self.drafts
    }

    fn is_dragging(&self) -> bool {
        self.grip.is_some()
    }
}
