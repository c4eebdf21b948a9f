//! What an answer would do, drawn on the board, and the spot there at which it can be picked.

use crate::app::board::Overlay;
use crate::app::dogfight::marks;
use crate::app::theme;
use crate::dogfight::cards::Effect;
use crate::dogfight::geometry::MAX_RANGE;
use crate::dogfight::rules::Flight;
use crate::dogfight::state::{Action, Bomb};
use crate::dogfight::{Battle, Choice, Game, Phase, Question, Ship};
use crate::table::Vector;

/// The ship that the answers would move, which need not be the one that is asked.
pub fn mover<'a>(battle: &'a Battle, asked: &'a Ship, question: Question) -> &'a Ship {
    match question {
        Question::Tug(other) => &battle[other],
        Question::Ability { deed, .. } => &battle[deed.subject],
        _ => asked,
    }
}

pub fn flight(battle: &Battle, ship: &Ship, question: Question, choice: Choice) -> Option<Flight> {
    Some(match (choice, question) {
        (Choice::Fly(maneuver), _) => battle.offered_flight(ship, question, maneuver),
        (Choice::FlyAhead(maneuver), Question::Launch(carrier)) => {
            battle.launch(ship, &battle[carrier], maneuver, true)
        }
        (Choice::Act(Action::Slam(maneuver)), _) => battle.flight(ship, maneuver),
        _ => return None,
    })
}

fn is_about_an_obstacle(question: Question) -> bool {
    matches!(question.effect(), Some(Effect::Shatter(_)))
}

pub fn spot(battle: &Battle, ship: &Ship, question: Question, choice: Choice) -> Option<Vector> {
    match choice {
        Choice::Place(point) => Some(point.at()),
        Choice::Number(rock) if is_about_an_obstacle(question) => {
            Some(battle.asteroids.get(usize::from(rock))?.centre())
        }
        _ => Some(flight(battle, ship, question, choice)?.end.at()),
    }
}

pub fn draw(overlay: &Overlay, game: &Game, ship: &Ship, question: Question, choice: Choice) {
    let battle = game.battle();
    match (choice, question) {
        _ if let Some(flight) = flight(battle, ship, question, choice) => {
            marks::flight(overlay, ship, &flight, 1.0)
        }
        (Choice::Ship(next), Question::Order)
            if battle.phase == Phase::Activation && !game.is_hot_seat() =>
        {
            if let Some(dial) = game.own_dial(next) {
                marks::flight(
                    overlay,
                    &battle[next],
                    &battle.flight(&battle[next], dial.maneuver),
                    1.0,
                );
            }
        }
        (Choice::Place(point), Question::Drop(kind, _)) => {
            Bomb::laid(kind, point, ship.id).for_each(|bomb| marks::bomb(overlay, &bomb))
        }
        (Choice::Arc(arc) | Choice::Act(Action::RotateArc(arc)), _) => marks::template(
            overlay,
            &marks::rim(&ship.base(), arc, MAX_RANGE),
            theme::ACCENT,
        ),
        (Choice::Slide(slide), _) if let Some(end) = ship.slid_landing(slide) => {
            marks::ghost(overlay, ship, &end, theme::TEXT)
        }
        (Choice::Number(edge), Question::Edge) => {
            let (half, depth) = (battle.board() / 2.0, battle.level.file().deployment);
            let north = [
                (-half.x, half.y),
                (half.x, half.y),
                (half.x, half.y - depth),
                (-half.x, half.y - depth),
            ];
            let zone = north.map(|corner| (0..edge).fold(Vector::from(corner), |at, _| -at.perp()));
            marks::template(overlay, &zone, theme::ACCENT);
        }
        (Choice::Number(rock), _)
            if is_about_an_obstacle(question)
                && let Some(rock) = battle.asteroids.get(usize::from(rock)) =>
        {
            marks::template(overlay, rock.outline(), theme::ACCENT);
        }
        _ => {}
    }
    if let Some(other) = choice.target() {
        marks::brackets(overlay, &battle[other].base(), theme::TEXT);
    }
}
