//! The small parts that every screen is built from.

mod clearance;
mod control;
mod dice;
mod floating;
mod number;
mod text;
mod tile;

pub use clearance::Clearance;
pub use control::{Control, escape, note_popups, pressed};
pub use dice::{Face, d6, d6_row};
pub use egui_phosphor::regular as icon;
pub use floating::{caption, corner, floating};
pub use number::{number_field, take_refusal};
pub use text::{capitals, chip, heading, note, section, strong};
pub use tile::tile;

use bevy_egui::egui::{self, Color32, Ui, Vec2};

use super::theme;

/// In points.
pub const NARROW: f32 = 700.0;

/// A dialog over the whole window. Returns what `body` returns, and whether the player backed
/// out with Escape or a click beside it.
pub fn dialog<R>(
    context: &egui::Context,
    title: &str,
    width: f32,
    body: impl FnOnce(&mut Ui) -> R,
) -> (R, bool) {
    let shown = egui::Modal::new(egui::Id::new(title))
        .frame(theme::floating().inner_margin(20))
        .backdrop_color(Color32::from_black_alpha(150))
        .show(context, |ui| {
            ui.set_width(width.min(context.viewport_rect().width() - 56.0));
            heading(ui, title);
            ui.add_space(4.0);
            body(ui)
        });
    let dismissed = shown.should_close();
    (shown.inner, dismissed)
}

/// Asks before something that cannot be taken back. `None` until the player answers.
pub fn confirm(
    context: &egui::Context,
    title: &str,
    consequence: &str,
    verb: &str,
) -> Option<bool> {
    confirm_with(context, title, consequence, verb, |_| {})
}

/// As `confirm`, with `more` under the buttons.
pub fn confirm_with(
    context: &egui::Context,
    title: &str,
    consequence: &str,
    verb: &str,
    more: impl FnOnce(&mut Ui),
) -> Option<bool> {
    let (answer, dismissed) = dialog(context, title, 380.0, |ui| {
        ui.label(consequence);
        ui.add_space(8.0);
        let buttons = ui.horizontal(|ui| {
            let yes = Control::new(verb, consequence)
                .key(egui::Key::Enter)
                .primary()
                .show(ui);
            let no =
                Control::new("Cancel", "Leave things as they are. Escape does the same.").show(ui);
            (yes || no).then_some(yes)
        });
        more(ui);
        buttons.inner
    });
    answer.or(dismissed.then_some(false))
}

/// A row of mutually exclusive choices, each with its label and tooltip. Says whether it changed.
pub fn choice<T: PartialEq + Copy>(
    ui: &mut Ui,
    value: &mut T,
    options: &[(T, &str, &str)],
) -> bool {
    let before = *value;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(4.0);
        for &(option, label, tip) in options {
            if Control::new(label, tip).selected(before == option).show(ui) {
                *value = option;
            }
        }
    });
    *value != before
}

/// A checkbox with its tooltip. Says whether it changed.
pub fn toggle(ui: &mut Ui, value: &mut bool, label: &str, tip: &str) -> bool {
    ui.checkbox(value, label).on_hover_text(tip).changed()
}

/// Keeps this frame's keys from whatever is shown later.
pub fn drop_keys(context: &egui::Context) {
    context.input_mut(|input| {
        input
            .events
            .retain(|event| !matches!(event, egui::Event::Key { .. }))
    });
}

/// A key going down and coming up.
pub fn keystroke(key: egui::Key) -> Vec<egui::Event> {
    let event = |pressed| egui::Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers: egui::Modifiers::NONE,
    };
    vec![event(true), event(false)]
}

/// What is pasted in this frame, unless it is meant for a text field.
pub fn pasted(context: &egui::Context) -> Option<String> {
    let text = context.input(|input| {
        // On the desktop, bevy_egui delivers the clipboard as typed text.
        let is_pasting = input.events.iter().any(|event| {
            matches!(event, egui::Event::Key { key: egui::Key::V, pressed: true, modifiers, .. } if modifiers.command)
        });
        input.events.iter().find_map(|event| match event {
            egui::Event::Paste(text) => Some(text.clone()),
            egui::Event::Text(text) if is_pasting => Some(text.clone()),
            _ => None,
        })
    });
    text.filter(|_| !context.text_edit_focused())
}

/// As on a phone that is held upright. Panels then stand under the board, and not beside it.
pub fn is_narrow(context: &egui::Context) -> bool {
    context.viewport_rect().width() < NARROW
}
