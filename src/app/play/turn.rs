//! Runs a game's turn systems in time with the animation.

use std::time::Duration;

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use bevy::window::RequestRedraw;

use super::{Played, Session};
use crate::app::board::AnimationTime;
use crate::app::notices::Notices;
use crate::app::preferences::Preferences;
use crate::clock;

/// How much faster everything plays while Shift is held.
const HURRY: f32 = 5.0;
/// After a stall or an idle spell, animation picks up where it was.
const LONGEST_FRAME: f32 = 0.12;
/// The part of a frame that steps with nothing to show may use.
const BUDGET: Duration = Duration::from_millis(12);

/// Runs as often in a frame as there are steps that take no time to show.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Turn;

pub(super) fn plugin(app: &mut App) {
    app.init_schedule(Turn)
        .edit_schedule(Turn, |turn| {
            turn.set_executor(SingleThreadedExecutor::new());
        })
        .add_systems(PreUpdate, set_animation_time);
}

pub(super) fn add_game<G: Played>(app: &mut App) {
    app.add_systems(Update, run_turn::<G>.run_if(resource_exists::<Session<G>>))
        .add_systems(
            Last,
            keep_drawing::<G>.run_if(resource_exists::<Session<G>>),
        );
}

fn set_animation_time(
    mut animation_time: ResMut<AnimationTime>,
    time: Res<Time>,
    keys: Res<ButtonInput<KeyCode>>,
    preferences: Res<Preferences>,
    mut clip: ResMut<super::clip::Clip>,
) {
    if let Some(seconds) = clip.begin_frame() {
        animation_time.seconds = seconds;
        return;
    }
    let hurry = if keys.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight]) {
        HURRY
    } else {
        1.0
    };
    animation_time.seconds =
        time.delta_secs().min(LONGEST_FRAME) * preferences.animation_speed * hurry;
}

pub(super) fn run_turn<G: Played>(world: &mut World) {
    let (started, seconds) = (clock::uptime(), world.resource::<AnimationTime>().seconds);
    world.resource_mut::<Session<G>>().pass_time(seconds);
    loop {
        let before = world.resource::<Session<G>>().progress;
        world.run_schedule(Turn);
        if let Some(refusal) = world.resource_mut::<Session<G>>().fault.take() {
            let mut notices = world.resource_mut::<Notices>();
            notices.error("The game cannot go on from here", refusal);
        }
        let session = world.resource::<Session<G>>();
        let budget = if session.is_skipping() || session.is_filming() {
            BUDGET * 8
        } else {
            BUDGET
        };
        if session.progress == before || clock::uptime() - started > budget {
            return;
        }
    }
}

fn keep_drawing<G: Played>(session: Res<Session<G>>, mut redraw: MessageWriter<RequestRedraw>) {
    if session.is_running() {
        redraw.write(RequestRedraw);
    }
}
