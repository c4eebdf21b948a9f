//! The systems that run the swarm's turn. Each takes the computer's next command when it is of its
//! kind, hands it to the rules, and spawns or moves miniatures from the events. None holds a rule.

#[cfg(test)]
mod tests;

use bevy::prelude::*;

use super::HordeSession;
use super::animation::{self, Animation, Animator, pacing};
use super::miniatures::ModelEntities;
use crate::app::cue::Cue;
use crate::app::play::Turn;
use crate::horde::{Choice, Command, Event, Game, MoveKind, OrderRule, Side, Waiting};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Stage {
    Spawning,
    Advance,
    CoverSeeking,
    #[default]
    Other,
}

impl Stage {
    /// Whose the next command is to take.
    pub fn of_command(game: &Game, command: &Command) -> Self {
        let rule = match command {
            Command::Because(_, reason) => reason.rule(),
            _ => None,
        };
        match (command.bare(), game.waiting()) {
            (Command::GiveBirth { .. } | Command::CallWave, _)
            | (_, Waiting::Attacker(Choice::Arrival(_) | Choice::Brood { .. })) => Self::Spawning,
            _ if matches!(rule, Some(OrderRule::SeekCover | OrderRule::Lurk)) => Self::CoverSeeking,
            (Command::Shoot(_) | Command::Charge { .. }, _) => Self::Other,
            (_, Waiting::Attacker(_)) if command.unit().is_some() => Self::Advance,
            _ => Self::Other,
        }
    }

    /// Whose event this is to show. Dice, captions and wounds look the same in any step.
    fn of_event(event: &Event, step: Self) -> Self {
        match event {
            Event::Wave { .. } | Event::Arrived { .. } => Self::Spawning,
            Event::Moved { kind, .. } => match kind {
                MoveKind::Swoop | MoveKind::Glide => Self::Advance,
                MoveKind::Enter | MoveKind::Place | MoveKind::Move => step,
                _ => Self::Other,
            },
            _ => Self::Other,
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    let systems = (
        spawn_broods,
        advance_to_nearest,
        seek_cover,
        play_other_steps,
        animation::settle,
    );
    app.init_resource::<ModelEntities>()
        .init_resource::<Animation>()
        .add_systems(
            Turn,
            systems.chain().run_if(resource_exists::<HordeSession>),
        );
}

/// Calls the wave, and gives each model that arrives or is born an entity.
fn spawn_broods(mut session: ResMut<HordeSession>, mut animator: Animator) {
    session.take_step(Stage::Spawning);
    match next_event(&mut session, Stage::Spawning) {
        Some((Event::Wave { round, picks }, _)) => {
            animator.animation.wave = Some((round, picks));
            animator.animation.order = None;
        }
        Some((Event::Arrived { models, .. }, _)) => {
            for figure in &models {
                animator.miniatures.put_down(session.game(), figure);
            }
        }
        Some((Event::Moved { kind, strides, .. }, seconds)) => {
            let walks = animator.walk(session.game(), &strides, seconds);
            if kind == MoveKind::Place {
                animator.cues.write(Cue::Screech);
                for walk in walks {
                    walk.burst_out(&mut animator.miniatures.commands);
                }
            }
        }
        _ => {}
    }
}

/// Sends a brood toward its nearest enemy, on foot or on the wing.
fn advance_to_nearest(mut session: ResMut<HordeSession>, mut animator: Animator) {
    session.take_step(Stage::Advance);
    let Some((Event::Moved { kind, strides, .. }, seconds)) =
        next_event(&mut session, Stage::Advance)
    else {
        return;
    };
    let walks = animator.walk(session.game(), &strides, seconds);
    if kind == MoveKind::Swoop {
        animator.cues.write(Cue::Screech);
    }
    if matches!(kind, MoveKind::Swoop | MoveKind::Glide) {
        for walk in walks {
            walk.leave_wake(&mut animator.miniatures.commands);
        }
    }
}

/// Walks a brood into the cover that it has chosen.
fn seek_cover(mut session: ResMut<HordeSession>, mut animator: Animator) {
    session.take_step(Stage::CoverSeeking);
    if let Some((Event::Moved { strides, .. }, seconds)) =
        next_event(&mut session, Stage::CoverSeeking)
    {
        animator.walk(session.game(), &strides, seconds);
    }
}

/// Shooting, assault, the defenders' orders, and the start and end of each phase.
fn play_other_steps(mut session: ResMut<HordeSession>, mut animator: Animator) {
    session.take_step(Stage::Other);
    match next_event(&mut session, Stage::Other) {
        Some((
            Event::Moved {
                unit,
                kind,
                strides,
                ..
            },
            seconds,
        )) => {
            let walks = animator.walk(session.game(), &strides, seconds);
            if kind == MoveKind::Charge && session.game()[unit].side == Side::Attacker {
                animator.cues.write(Cue::Screech);
            }
            if matches!(kind, MoveKind::Charge | MoveKind::Run | MoveKind::FallBack) {
                for walk in walks {
                    walk.raise_dust(&mut animator.miniatures.commands);
                }
            }
        }
        Some((event, seconds)) => animator.show(session.game(), event, seconds),
        None => {}
    }
}

/// The next event with its seconds on screen, if it is this stage's and its time has come.
fn next_event(session: &mut HordeSession, stage: Stage) -> Option<(Event, f32)> {
    let event = session.next_event(|event, step| Stage::of_event(event, step) == stage)?;
    let seconds = pacing::seconds(session.game(), &event, session.coming().next());
    session.hold(seconds);
    Some((event, seconds))
}
