//! The systems that run the swarm's turn. Each takes the computer's next command when it is of its
//! kind, hands it to the rules, and spawns or moves miniatures from the events. None holds a rule.

#[cfg(test)]
mod tests;

use bevy::prelude::*;

use super::HordeSession;
use super::animation::{self, Animation, Animator, Director};
use super::miniatures::ModelEntities;
use crate::app::cue::Cue;
use crate::app::impact::remains;
use crate::app::mission::telling;
use crate::app::play::Turn;
use crate::horde::{Choice, Command, Event, Game, MoveKind, OrderRule, Waiting};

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

pub fn plugin(app: &mut App) {
    let systems = (
        spawn_broods,
        advance_to_nearest,
        seek_cover,
        play_other_steps,
        animation::settle,
    );
    remains::add_game::<Game>(app, animation::remains::marks);
    app.init_resource::<ModelEntities>()
        .init_resource::<Animation>()
        .init_resource::<Director>()
        .add_systems(
            Turn,
            systems.chain().run_if(resource_exists::<HordeSession>),
        );
}

/// Calls the wave, and gives each model that arrives or is born an entity.
fn spawn_broods(mut session: ResMut<HordeSession>, mut animator: Animator) {
    session.take_step(Stage::Spawning);
    match next_event(&mut session, &mut animator, Stage::Spawning) {
        Some((Event::Wave { round, picks }, _)) => {
            animator.animation.wave = Some((round, picks));
        }
        Some((Event::Arrived { models, .. }, _)) => {
            for figure in &models {
                animator.miniatures.put_down(session.game(), figure);
            }
        }
        Some((Event::Moved { kind, strides, .. }, seconds)) => {
            let walks = animator.walk(session.game(), kind, &strides, seconds);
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
        next_event(&mut session, &mut animator, Stage::Advance)
    else {
        return;
    };
    let walks = animator.walk(session.game(), kind, &strides, seconds);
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
    if let Some((Event::Moved { kind, strides, .. }, seconds)) =
        next_event(&mut session, &mut animator, Stage::CoverSeeking)
    {
        animator.walk(session.game(), kind, &strides, seconds);
    }
}

/// Shooting, assault, the defenders' orders, and the start and end of each phase.
fn play_other_steps(mut session: ResMut<HordeSession>, mut animator: Animator) {
    session.take_step(Stage::Other);
    match next_event(&mut session, &mut animator, Stage::Other) {
        Some((
            Event::Moved {
                unit,
                kind,
                strides,
                ..
            },
            seconds,
        )) => {
            let walks = animator.walk(session.game(), kind, &strides, seconds);
            if kind == MoveKind::Charge
                && animation::is_creature(&session.game()[session.game()[unit].profile])
            {
                animator.cues.write(Cue::Screech);
            }
            if matches!(
                kind,
                MoveKind::Charge
                    | MoveKind::Run
                    | MoveKind::FallBack
                    | MoveKind::Jump
                    | MoveKind::Swerve
            ) {
                for walk in walks {
                    walk.raise_dust(&mut animator.miniatures.commands);
                }
            }
        }
        Some((event, seconds)) => {
            animator.foresee(session.game(), &event, session.coming());
            animator.show(session.game(), event, seconds);
        }
        None => {}
    }
}

/// The next event with its seconds on screen, if it is this stage's and its time has come.
fn next_event(
    session: &mut HordeSession,
    animator: &mut Animator,
    stage: Stage,
) -> Option<(Event, f32)> {
    let is_ours = |event: &Event, step: Stage| Stage::of_event(event, step) == stage;
    if !session.is_due(is_ours) || !animator.cue(session) {
        return None;
    }
    let event = session.next_event(is_ours)?;
    let (seconds, hold) = animator.director.next_timing();
    let pause: f32 = telling::pause(session.game(), &event);
    session.hold(hold + pause);
    Some((event, seconds))
}

/// Plays a watched game to its end without a window. Gives the swarm's size after each of its
/// turns, and the seconds that the turn took to show.
#[cfg(any(test, feature = "bench"))]
pub fn time_the_swarm(game: Game) -> Vec<(usize, f32)> {
    use crate::app::play::headless;
    let (mut app, mut turns) = (headless::app(game, plugin), Vec::new());
    // At the bars' and rails' size, since the camera's journeys take time too.
    let board = bevy_egui::egui::Rect::from_x_y_ranges(44.0..=1243.0, 38.0..=667.0);
    let size = headless::session::<Game>(&app).game().terrain().size();
    let mut viewport = app
        .world_mut()
        .resource_mut::<crate::app::board::Viewport>();
    viewport.set_rect(board);
    viewport.reset(size);
    while !headless::session::<Game>(&app).is_finished() {
        headless::run_until::<Game>(&mut app, |_| true);
        let game = headless::session::<Game>(&app).game();
        let (round, seconds) = app.world().resource::<Director>().pace.swarm_turn;
        turns.resize(round as usize, (0, 0.0));
        if let Some(turn) = turns.last_mut().filter(|turn| turn.1 != seconds) {
            *turn = (
                game.models_of(crate::horde::Side::Attacker).count(),
                seconds,
            );
        }
    }
    turns
}
