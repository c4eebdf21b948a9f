//! Lets the window rest while the player does.
//!
//! bevy_egui reports the modifier keys every frame, and egui takes any report as a reason to draw
//! again, so only changes are let through.

use bevy::prelude::*;
use bevy::time::TimeReceiver;
use bevy::window::{RequestRedraw, WindowCloseRequested};
use bevy_egui::egui::{Event, Modifiers};
use bevy_egui::{EguiInput, EguiPreUpdateSet};

use super::launch::Launch;
use super::opening::Open;
use super::screen::Screen;

/// A click may take this many frames to pass through messages, commands and a change of screen.
const AFTERMATH: u8 = 4;

pub(super) fn plugin(app: &mut App) {
    // Bevy would date each frame by the end of the last, so a press that ends a rest would seem
    // held for all of it, and be no click.
    app.world_mut().remove_resource::<TimeReceiver>();
    let between = rest
        .after(EguiPreUpdateSet::ProcessInput)
        .before(EguiPreUpdateSet::BeginPass);
    app.add_systems(PreUpdate, between);
}

pub(super) fn rest(
    mut input: Single<&mut EguiInput>,
    mut launches: MessageReader<Launch>,
    mut opens: MessageReader<Open>,
    mut transitions: MessageReader<StateTransitionEvent<Screen>>,
    mut closings: MessageReader<WindowCloseRequested>,
    mut modifiers: Local<Modifiers>,
    mut frames_left: Local<u8>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    input.events.retain(|event| match *event {
        Event::ModifiersChanged(now) => std::mem::replace(&mut *modifiers, now) != now,
        _ => true,
    });
    let news = launches.read().count() + transitions.read().count() + closings.read().count();
    if news + opens.read().count() + input.events.len() > 0 {
        *frames_left = AFTERMATH;
    }
    if let Some(left) = frames_left.checked_sub(1) {
        *frames_left = left;
        redraw.write(RequestRedraw);
    }
}
