//! Where each answer to a question would leave a ship, once it has flown all that it has to.

use smallvec::SmallVec;

use crate::dogfight::cards::{Difficulty, Effect, Placement, Window};
use crate::dogfight::geometry::{Base, Maneuver, Template};
use crate::dogfight::rules::{Flight, View};
use crate::dogfight::state::{Action, Battle, Choice, Prompt, Question, Ship};

/// Where the move that a card makes a ship fly before its dial can take it: the straightest first.
/// It is empty if there is no such move.
pub fn lead_ins(ship: &Ship, base: Base, stress: u8) -> SmallVec<[Base; 3]> {
    let compulsory = ship
        .triggers(Window::BeforeDial)
        .filter(|&(.., optional)| !optional && stress == 0);
    let moves = compulsory.flat_map(|(_, sentence, _)| match sentence.then.first() {
        Some(Effect::Fly(speed, bearings)) => Vec::from_iter(
            bearings
                .iter()
                .map(|&bearing| Maneuver::new(*speed, bearing)),
        ),
        _ => Vec::new(),
    });
    let mut moves = Vec::from_iter(moves);
    moves.sort_by_key(|maneuver| maneuver.bearing.hand().is_some());
    moves
        .into_iter()
        .map(|maneuver| Template::new(base, maneuver).landing())
        .collect()
}

/// Where a ship may stand when it reveals its dial, the likeliest first, and whether it is cloaked there.
pub fn starts(battle: &Battle, ship: &Ship) -> SmallVec<[(Base, bool); 4]> {
    let is_pending = ship.round.started_at.is_none();
    let is_planning = battle
        .flying()
        .all(|other| other.round.started_at.is_none());
    let mut starts = SmallVec::new();
    if is_pending && ship.is_flying() && !ship.is_ionised() {
        starts.extend(
            lead_ins(ship, ship.base(), ship.stress)
                .into_iter()
                .map(|base| (base, false)),
        );
    }
    if starts.is_empty() {
        starts.push((ship.base(), ship.cloak > 0));
    }
    if ship.cloak > 0 && is_planning {
        let steps = ship
            .level_shifts(Placement::Decloak)
            .map(|shift| shift.from(ship.base()));
        starts.extend(
            steps
                .filter(|step| battle.obstacle(ship, step).is_none())
                .map(|step| (step.end, false)),
        );
    }
    starts
}

/// The maneuver that one of our ships has yet to fly this round.
pub fn pending(view: &View<'_>, ship: &Ship) -> Option<Maneuver> {
    let set = view
        .dials
        .iter()
        .find(|(id, _)| *id == ship.id)
        .map(|(_, set)| *set);
    let drift = ship.is_ionised().then_some(Maneuver::DRIFT);
    ship.round
        .revealed
        .or(set)
        .or(drift)
        .filter(|_| !ship.round.moved)
}

/// The last flight of a ship's turn if it gives this answer, with all that it meets before that
/// counted in. `None` if the answer leaves it no flight to make.
pub fn course(view: &View<'_>, prompt: &Prompt<'_>, choice: Choice) -> Option<Flight> {
    let (battle, ship) = (view.battle, &view.battle[prompt.ship]);
    let is_extra = matches!(prompt.question.effect(), Some(Effect::Fly(..)));
    let first = match (choice, prompt.question) {
        (Choice::FlyAhead(maneuver), Question::Launch(carrier)) => {
            return Some(battle.launch(ship, &battle[carrier], maneuver, true));
        }
        (Choice::Fly(maneuver), question) if !is_extra => {
            return Some(battle.offered_flight(ship, question, maneuver));
        }
        (Choice::Fly(maneuver), question) => Some(battle.offered_flight(ship, question, maneuver)),
        (Choice::Act(Action::Slam(maneuver)), _) => Some(battle.flight(ship, maneuver)),
        _ => None,
    };
    let Some(set) =
        pending(view, ship).filter(|_| first.as_ref().is_none_or(|first| !first.off_board))
    else {
        return first;
    };
    let shifted = choice.shift().map(|shift| shift.from(ship.base()).end);
    let start = first
        .as_ref()
        .map(|first| first.end)
        .or(shifted)
        .unwrap_or(ship.base());
    let colour = if ship.is_ionised() {
        Difficulty::White
    } else {
        ship.revealed_colour(set)
    };
    let mut flight = battle.flight_from(ship, start, set, colour);
    if let Some(first) = first {
        flight.asteroids.extend(first.asteroids);
        (flight.debris, flight.mines) = (
            flight.debris + first.debris,
            flight.mines.saturating_add(first.mines),
        );
    }
    Some(flight)
}
