//! The guide to a first game: one tip at a time, each shown when it applies.

use std::time::Duration;

use bevy_egui::egui::Ui;

use crate::app::theme;
use crate::app::widgets::{self, Control, icon};
use crate::clock;
use crate::files::Settings;

const READING_TIME: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tip {
    pub title: &'static str,
    pub text: &'static str,
}

impl Tip {
    fn key(&self, guide: &str) -> String {
        format!("{guide}/{}", self.title)
    }
}

/// The tip on screen, and since when.
#[derive(Default)]
pub struct ShownTip(Option<(Tip, Duration)>);

impl ShownTip {
    /// The first of `tips` that the player has not yet read, unless they skipped this `guide`. One
    /// that they had time for and have played past counts as read.
    pub fn due(&mut self, guide: &str, tips: &[Tip], settings: &mut Settings) -> Option<Tip> {
        let seen = &mut settings.guides_seen;
        if let Some((tip, since)) = self.0.take_if(|(tip, _)| !tips.contains(tip))
            && clock::uptime() - since > READING_TIME
        {
            seen.insert(tip.key(guide));
        }
        let is_due = |tip: &Tip| !seen.contains(guide) && !seen.contains(&tip.key(guide));
        let due = tips.iter().copied().find(is_due);
        if due != self.0.map(|(tip, _)| tip) {
            self.0 = due.map(|tip| (tip, clock::uptime()));
        }
        due
    }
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
