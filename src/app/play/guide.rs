//! The guide to a first game: one tip at a time, each shown when it applies.

use bevy_egui::egui::{self, Align2};

use crate::app::theme;
use crate::app::widgets::{self, Control, icon};
use crate::files::Settings;

#[derive(Clone, Copy, Debug)]
pub struct Tip {
    pub title: &'static str,
    pub text: &'static str,
}

/// Shows the first of `tips` that the player has not yet read, unless they skipped this `guide`.
pub fn show(
    context: &egui::Context,
    board: egui::Rect,
    guide: &str,
    tips: &[Tip],
    settings: &mut Settings,
) {
    let key = |tip: &Tip| format!("{guide}/{}", tip.title);
    let seen = &mut settings.guides_seen;
    let Some(tip) = tips
        .iter()
        .find(|tip| !seen.contains(guide) && !seen.contains(&key(tip)))
    else {
        return;
    };
    widgets::floating(context, "guide", board, Align2::LEFT_BOTTOM, |ui| {
        ui.set_width(270.0);
        widgets::strong(
            ui,
            format!("{}  {}", icon::LIGHTBULB, tip.title),
            theme::ACCENT,
        );
        ui.label(tip.text);
        ui.horizontal(|ui| {
            if Control::new("Got it", "The next tip appears when it applies.").show(ui) {
                seen.insert(key(tip));
            }
            if Control::new("Skip the guide", "Settings can bring it back.").show(ui) {
                seen.insert(guide.to_owned());
            }
        });
    });
}
