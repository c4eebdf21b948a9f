//! A lesson's tips: one at a time, each while the player is doing what it is about.

use std::collections::BTreeSet;
use std::time::Duration;

use bevy_egui::egui::Ui;

use crate::app::theme;
use crate::app::widgets::{self, Control, icon};
use crate::clock;
use crate::mission::{Activity, Mission, Scene, Status, Tip};

pub const WIDTH: f32 = 268.0;
/// A tip that the game moved on from sooner than this comes back.
const READING_TIME: Duration = Duration::from_secs(6);

#[derive(Default)]
pub struct Lesson {
    read: BTreeSet<usize>,
    /// The unread tips that apply now. The first is on show.
    due: Vec<usize>,
    since: Duration,
}

impl Lesson {
    /// Until the player `is_asked` again, what passes quickly must not bring up a tip or end one.
    pub fn catch_up(&mut self, scene: &Scene, mut activity: Option<Activity>, is_asked: bool) {
        let shown: Option<usize> = self.due.first().copied();
        let during: Option<Activity> = shown.map(|tip| scene.mission.tips[tip].during);
        if !is_asked && activity.is_some() && activity != during {
            activity =
                Some(Activity::Watching).filter(|&it| [activity, during].contains(&Some(it)));
        }
        let (mission, now): (&Mission, Duration) = (scene.mission, clock::uptime());
        let is_open =
            |name: &str| mission.objective(name).map(|it| scene.status(it)) == Some(Status::Open);
        let applies = |index: &usize| {
            let tip: &Tip = &mission.tips[*index];
            Some(tip.during) == activity && (tip.objective.is_empty() || is_open(&tip.objective))
        };
        if now - self.since > READING_TIME {
            // One that is about an objective comes back until that is met.
            let is_general = |tip: &usize| mission.tips[*tip].objective.is_empty();
            self.read
                .extend(shown.filter(|tip| !applies(tip) && is_general(tip)));
        }
        let unread = (0..mission.tips.len()).filter(|tip| !self.read.contains(tip));
        self.due = Vec::from_iter(unread.filter(applies));
        if self.due.first() != shown.as_ref() {
            self.since = now;
        }
    }

    pub fn has_tip(&self) -> bool {
        !self.due.is_empty()
    }

    pub fn in_sheet(&mut self, ui: &mut Ui, mission: &Mission) {
        if self.has_tip() {
            theme::card().stroke((1.0, theme::ACCENT)).show(ui, |ui| {
                ui.set_width(ui.available_width());
                self.show(ui, mission);
            });
        }
    }

    pub fn show(&mut self, ui: &mut Ui, mission: &Mission) {
        let Some(&index) = self.due.first() else {
            return;
        };
        let tip: &Tip = &mission.tips[index];
        widgets::strong(
            ui,
            format!("{}  {}", icon::LIGHTBULB, tip.title),
            theme::ACCENT,
        );
        ui.label(&tip.text);
        let button: Control = match self.due.len() {
            1 => Control::new("Got it", "The next tip appears when it applies."),
            _ => Control::new("Next tip", "There is more to know now.").icon(icon::ARROW_RIGHT),
        };
        if button.show(ui) {
            self.read.insert(index);
            ui.request_repaint();
        }
    }
}
