//! The systems that run a round. Each takes the computer's next command when it is of its kind,
//! hands it to the rules, and plays the events on the ships. None holds a rule.

#[cfg(test)]
mod tests;

use bevy::prelude::*;

use super::animation::{self, Animation, Animator, Move, flight, pacing};
use super::{DogfightSession, dial};
use crate::app::cue::Cue;
use crate::app::impact::remains;
use crate::app::mission::telling;
use crate::app::play::Turn;
use crate::dogfight::state::Whereabouts;
use crate::dogfight::{Cause, Event, Game, Happening, Phase};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Stage {
    Maneuvers,
    #[default]
    Other,
}

impl Stage {
    /// Whose the next command is to take.
    pub fn of_command(game: &Game) -> Self {
        match game.battle().phase {
            Phase::Planning | Phase::Activation => Self::Maneuvers,
            Phase::Deployment | Phase::Combat | Phase::End => Self::Other,
        }
    }

    /// Whose event this is to show. A card can move a ship in any phase.
    fn of_event(what: &Happening) -> Self {
        match what {
            Happening::Flew { .. } | Happening::Acted { .. } => Self::Maneuvers,
            _ => Self::Other,
        }
    }
}

pub fn plugin(app: &mut App) {
    let systems = (fly_template, play_other_steps, animation::settle);
    remains::add_game::<Game>(app, animation::remains::marks);
    app.init_resource::<Animation>().add_systems(
        Turn,
        systems.chain().run_if(resource_exists::<DogfightSession>),
    );
}

/// Lays a template and flies the ship along it, for a maneuver, a boost or a barrel roll.
fn fly_template(mut session: ResMut<DogfightSession>, mut animator: Animator) {
    session.take_step(Stage::Maneuvers);
    match next_event(&mut session, &mut animator, Stage::Maneuvers) {
        Some((
            Happening::Flew {
                ship: id,
                flight,
                cause,
                why,
                ..
            },
            seconds,
        )) => {
            let shown = animator.starships.get(id).map(|shown| &shown.ship);
            let ship = shown.unwrap_or(&session.game().battle()[id]).clone();
            if matches!(cause, Cause::Chart(_)) {
                animator.cues.write(Cue::Dice);
            }
            animator
                .starships
                .put(id, flight.start().pose, Whereabouts::Flying);
            let lead_in = pacing::lead_in(&cause);
            let (colour, wait) = (dial::colour(flight.difficulty), seconds * lead_in);
            let (outline, poses) = (flight.outline(), flight::poses(&flight));
            animator.fly_along(id, &outline, colour, poses, wait, seconds - wait);
            (animator.animation.actor, animator.animation.tray) = (Some(id), None);
            animator.animation.moves.push(Move {
                ship,
                flight,
                cause,
                why,
                lead_in,
                is_under_way: true,
            });
        }
        Some((
            Happening::Acted {
                ship, action, from, ..
            },
            seconds,
        )) => animator.show_action(ship, action, from, seconds),
        _ => {}
    }
}

/// Deployment, combat and the end of the round.
fn play_other_steps(mut session: ResMut<DogfightSession>, mut animator: Animator) {
    session.take_step(Stage::Other);
    if let Some((what, seconds)) = next_event(&mut session, &mut animator, Stage::Other) {
        animator.show(session.game(), what, seconds);
    }
}

/// The next event with its seconds on screen, if it is this stage's and its time has come.
fn next_event(
    session: &mut DogfightSession,
    animator: &mut Animator,
    stage: Stage,
) -> Option<(Happening, f32)> {
    let is_ours = |event: &Event, _: Stage| Stage::of_event(&event.what) == stage;
    if !session.is_due(is_ours) || !animator.cue(session) {
        return None;
    }
    let (event, animation) = (session.next_event(is_ours)?, &mut animator.animation);
    let next = session.coming().next().map(|next| &next.what);
    let seconds = pacing::seconds(session.game(), animation, &event.what, next);
    animation.begin_event(seconds);
    let pause: f32 = telling::pause(session.game(), &event);
    session.hold(seconds + pause);
    Some((event.what, seconds))
}
