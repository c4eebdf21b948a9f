//! Placing a barrel roll or a boost on the board.

use bevy_egui::egui::Align2;

use super::DecisionContext;
use crate::app::board::{BoardView, Overlay};
use crate::app::dogfight::{look, marks, words};
use crate::app::theme::{self, Tone};
use crate::dogfight::cards::BarAction;
use crate::dogfight::geometry::{Bearing, Hand};
use crate::dogfight::state::{Action, ActionKind};
use crate::dogfight::{Battle, Ship};
use crate::table::Vector;

/// The move of this kind that ends nearest to a point, legal or not.
fn nearest(ship: &Ship, kind: ActionKind, point: Vector) -> Action {
    let (offset, play) = (ship.pose.offset_of(point), ship.size().roll_play());
    if kind == ActionKind::Bar(BarAction::BarrelRoll) {
        let hand = if offset.x < 0.0 {
            Hand::Left
        } else {
            Hand::Right
        };
        return Action::Roll {
            hand,
            slide: offset.y.round().clamp(-play, play),
        };
    }
    let distance = |action: &Action| {
        action
            .reposition(ship.base())
            .map_or(f32::INFINITY, |step| step.end.at().distance(point))
    };
    let [first, rest @ ..] = Bearing::BOOSTS.map(Action::Boost);
    rest.into_iter().fold(first, |best, next| {
        if distance(&next) < distance(&best) {
            next
        } else {
            best
        }
    })
}

/// Follows the pointer with a ghost, and takes a click as the order. `offered` are outlined.
pub fn place(
    view: &BoardView,
    cx: &mut DecisionContext,
    ship: &Ship,
    kind: ActionKind,
    offered: impl Iterator<Item = Action>,
) {
    for step in offered.filter_map(|action| action.reposition(ship.base())) {
        view.overlay
            .outline(&step.end.corners(), (1.0, theme::TEXT.gamma_multiply(0.3)));
    }
    let Some(action) = view.pointer.map(|point| nearest(ship, kind, point)) else {
        return;
    };
    preview(&view.overlay, cx.game.battle(), ship, action);
    if view.clicked.is_some() {
        cx.choose(crate::dogfight::Choice::Act(action));
    }
}

pub fn preview(overlay: &Overlay, battle: &Battle, ship: &Ship, action: Action) {
    let Some(step) = action.reposition(ship.base()) else {
        return;
    };
    let obstacle = battle.obstacle(ship, &step);
    let colour = obstacle.map_or(theme::TEXT, |_| Tone::Bad.colour());
    marks::template(overlay, &step.outline(), colour);
    marks::ghost(overlay, ship, &step.end, colour);
    if let Some(obstacle) = obstacle {
        return marks::caption(overlay, &step.end, words::capitalised(obstacle), colour);
    }
    marks::arcs(overlay, ship, &step.end, look::side_colour(ship.colours()));
    let enemies = battle.enemies_of(ship);
    let targets = enemies
        .clone()
        .filter(|enemy| ship.reach(&step.end, &enemy.base()).is_some())
        .count();
    let threats = enemies
        .filter(|enemy| enemy.reach(&enemy.base(), &step.end).is_some())
        .count();
    let words = format!(
        "{}, in {}",
        words::counted(targets, "target", "targets"),
        words::counted(threats, "enemy arc", "enemy arcs")
    );
    let ahead = step
        .end
        .pose
        .point(Vector::Y * (step.end.size.half() + overlay.units(60.0)));
    marks::words(
        overlay,
        overlay.at(ahead),
        Align2::CENTER_CENTER,
        words,
        colour,
    );
}
