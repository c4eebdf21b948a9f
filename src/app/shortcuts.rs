//! Gets shortcuts through where egui would lose them.

use bevy::input::keyboard::{Key, KeyboardFocusLost, KeyboardInput};
use bevy::prelude::*;
use bevy_egui::input::ModifierKeysState;
use bevy_egui::{EguiContexts, EguiInputSet, EguiPrimaryContextPass, egui};

use super::screen::Panels;
use super::widgets;

pub(super) fn plugin(app: &mut App) {
    let between = hold
        .after(EguiInputSet::InitReading)
        .before(EguiInputSet::FocusContext);
    app.add_systems(PreUpdate, between)
        .add_systems(EguiPrimaryContextPass, leave_field.in_set(Panels::Theme));
}

/// A shortcut that no text field has a use for ends the typing, and acts in the next frame, when
/// what was typed has been taken.
fn leave_field(mut contexts: EguiContexts, mut waiting: Local<Option<egui::Event>>) -> Result {
    use egui::Key::{F5, F6, O, S};
    let context = contexts.ctx_mut()?;
    widgets::note_popups(context);
    if let Some(shortcut) = waiting.take() {
        context.input_mut(|input| input.events.push(shortcut));
    } else if context.text_edit_focused() {
        let is_shortcut = |event: &egui::Event| {
            matches!(event, egui::Event::Key { key, modifiers, pressed: true, .. }
                if matches!(key, F5 | F6) || (modifiers.command && matches!(key, O | S)))
        };
        *waiting = context.input_mut(|input| {
            let found = input.events.iter().position(is_shortcut)?;
            Some(input.events.remove(found))
        });
        if waiting.is_some() {
            context.memory_mut(egui::Memory::stop_text_input);
            context.request_repaint();
        }
    }
    Ok(())
}

/// bevy_egui gives every key in a frame the modifiers that are held at the frame's end. On a slow
/// frame a whole chord may come and go, so they are set to what was held when its key went down.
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
