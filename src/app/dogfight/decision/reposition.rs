//! Placing a barrel roll, a boost or the like on the board.

use bevy_egui::egui::Align2;

use super::DecisionContext;
use crate::app::board::{BoardView, Overlay};
use crate::app::dogfight::{look, marks, words};
use crate::app::theme::{self, Tone};
use crate::dogfight::cards::Placement;
use crate::dogfight::geometry::Shift;
use crate::dogfight::{Battle, Choice, Question, Ship};
use crate::table::Vector;

/// The move of the same kind as `offered` that ends nearest to a point, legal or not.
fn nearest(ship: &Ship, offered: &[Choice], point: Vector) -> Option<Choice> {
    let (first, play) = (offered.first()?, ship.size().roll_play());
    let is_action = matches!(first, Choice::Act(_));
    let level: Vec<Shift> = match first.shift()?.hand {
        Some(_) if is_action => ship.level_shifts(Placement::Roll).collect(),
        None if is_action => ship.level_shifts(Placement::Boost).collect(),
        _ => offered.iter().filter_map(|choice| choice.shift()).collect(),
    };
    let end = |shift: Shift| shift.from(ship.base()).end;
    let slid = level.into_iter().map(|shift| {
        let ahead = end(Shift {
            slide: 0.0,
            ..shift
        })
        .pose
        .offset_of(point)
        .y;
        Shift {
            slide: shift.hand.map_or(0.0, |_| ahead.round().clamp(-play, play)),
            ..shift
        }
    });
    let shift = slid.min_by(|a, b| {
        end(*a)
            .at()
            .distance(point)
            .total_cmp(&end(*b).at().distance(point))
    })?;
    Some(if is_action {
        Choice::Act(shift.into())
    } else {
        Choice::Shift(shift)
    })
}

/// Follows the pointer with a ghost, and takes a click as the order. `offered` are outlined.
pub fn place(
    view: &BoardView,
    cx: &mut DecisionContext,
    ship: &Ship,
    question: Question,
    offered: &[Choice],
) {
    for shift in offered.iter().filter_map(|choice| choice.shift()) {
        view.overlay.outline(
            &shift.from(ship.base()).end.corners(),
            (1.0, theme::TEXT.gamma_multiply(0.3)),
        );
    }
    let Some(choice) = view.pointer.and_then(|point| nearest(ship, offered, point)) else {
        return;
    };
    preview(&view.overlay, cx.game.battle(), ship, question, choice);
    if view.clicked.is_some() {
        cx.choose(choice);
    }
}

pub fn preview(
    overlay: &Overlay,
    battle: &Battle,
    ship: &Ship,
    question: Question,
    choice: Choice,
) {
    let Some(step) = choice.shift().map(|shift| shift.from(ship.base())) else {
        return;
    };
    let obstacle = match question {
        Question::Tug(_) => battle.tug_obstacle(ship, &step),
        _ => battle.obstacle(ship, &step),
    };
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
