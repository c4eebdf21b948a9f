//! Keeps a quick Ctrl+S from being read as S.
//!
//! bevy_egui gives every key in a frame the modifiers that are held at the frame's end. On a slow
//! frame a whole chord may come and go, so they are set to what was held when its key went down.

use bevy::input::keyboard::{Key, KeyboardFocusLost, KeyboardInput};
use bevy::prelude::*;
use bevy_egui::EguiInputSet;
use bevy_egui::input::ModifierKeysState;

pub(super) fn plugin(app: &mut App) {
    let between = hold
        .after(EguiInputSet::InitReading)
        .before(EguiInputSet::FocusContext);
    app.add_systems(PreUpdate, between);
}

fn hold(
    mut keys: MessageReader<KeyboardInput>,
    mut blurs: MessageReader<KeyboardFocusLost>,
    mut held: Local<ModifierKeysState>,
    mut told: ResMut<ModifierKeysState>,
) {
    if blurs.read().count() > 0 {
        *held = default();
    }
    let mut at_press = None;
    for input in keys.read() {
        let is_down = input.state.is_pressed();
        match input.logical_key {
            Key::Shift => held.shift = is_down,
            Key::Control => held.ctrl = is_down,
            Key::Alt => held.alt = is_down,
            Key::Super | Key::Meta => held.win = is_down,
            _ if is_down => at_press = Some(*held),
            _ => {}
        }
    }
    *told = at_press.unwrap_or(*held);
}
