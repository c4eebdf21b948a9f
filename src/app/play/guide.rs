//! The guide to a first game: one tip at a time, each shown when it applies.

use bevy_egui::egui::Ui;

use crate::app::theme;
use crate::app::widgets::{self, Control, icon};
use crate::files::Settings;

#[derive(Clone, Copy, Debug)]
pub struct Tip {
    pub title: &'static str,
    pub text: &'static str,
}

impl Tip {
    fn key(&self, guide: &str) -> String {
        format!("{guide}/{}", self.title)
    }
}

/// The first of `tips` that the player has not yet read, unless they skipped this `guide`.
pub fn due(guide: &str, tips: &[Tip], settings: &Settings) -> Option<Tip> {
    let seen = &settings.guides_seen;
    let is_due = |tip: &Tip| !seen.contains(guide) && !seen.contains(&tip.key(guide));
    tips.iter().copied().find(is_due)
}

pub fn show(ui: &mut Ui, guide: &str, tip: Tip, settings: &mut Settings) {
    let title = format!("{}  {}", icon::LIGHTBULB, tip.title);
    widgets::strong(ui, title, theme::ACCENT);
    ui.label(tip.text);
    ui.horizontal(|ui| {
        if Control::new("Got it", "The next tip appears when it applies.").show(ui) {
            settings.guides_seen.insert(tip.key(guide));
        }
        if Control::new("Skip the guide", "Settings can bring it back.").show(ui) {
            settings.guides_seen.insert(guide.to_owned());
        }
    });
}
