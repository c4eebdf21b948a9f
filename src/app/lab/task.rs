//! Games that play in the background while what they have found so far is shown.

use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use bevy_egui::egui::{Context, Key, ProgressBar, Ui};

use crate::app::theme;
use crate::app::widgets::{Control, icon};
use crate::jobs::{self, Job, lock};
use crate::lab::{LabError, Progress};

/// Each frame takes time from the games, so a task asks for few.
const BETWEEN_FRAMES: Duration = Duration::from_millis(250);
const BUTTON_HEIGHT: f32 = 36.0;

/// Asks the window for a frame.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

/// Dropping it stops the games, and waits for what they found to be stored.
pub struct Task<Found> {
    /// The most that it will play.
    games: u64,
    progress: Arc<Progress>,
    found: Arc<Mutex<Found>>,
    worker: Option<Job<Result<(), LabError>>>,
    /// Nothing is sent: it closes when the work ends.
    ended: Mutex<Receiver<()>>,
}

impl<Found: Send + 'static> Task<Found> {
    pub fn start(
        games: u64,
        found: Found,
        wake: &Wake,
        work: impl FnOnce(&Progress, &Mutex<Found>) -> Result<(), LabError> + Send + 'static,
    ) -> Self {
        let (progress, found) = (Arc::new(Progress::default()), Arc::new(Mutex::new(found)));
        let (sender, ended) = mpsc::channel();
        let (working, wake) = (Arc::new(sender), wake.clone());
        let watched = Arc::downgrade(&working);
        let shared = (progress.clone(), found.clone());
        let worker = Job::long(move || {
            let _working = working;
            work(&shared.0, &shared.1)
        });
        jobs::repeat(BETWEEN_FRAMES, move || {
            let goes_on = watched.strong_count() > 0;
            wake();
            goes_on
        });
        Self {
            games,
            progress,
            found,
            worker: Some(worker),
            ended: Mutex::new(ended),
        }
    }

    pub fn found(&self) -> MutexGuard<'_, Found> {
        lock(&self.found)
    }

    pub fn is_running(&self) -> bool {
        self.worker.is_some()
    }

    /// What it has found so far is kept.
    pub fn cancel(&self) {
        self.progress.cancel();
    }

    /// Says, once, how the work ended.
    pub fn poll(&mut self, context: &Context) -> Option<Result<(), String>> {
        if self.is_running() && self.progress.is_cancelled() {
            context.request_repaint();
        }
        let ended = self.worker.as_mut()?.try_poll()?;
        self.worker = None;
        Some(match ended {
            Ok(ended) => ended.map_err(|error| error.to_string()),
            Err(_) => Err("One of the games crashed.".into()),
        })
    }
}

impl<Found> Drop for Task<Found> {
    fn drop(&mut self) {
        self.progress.cancel();
        lock(&self.ended).recv().ok();
    }
}

/// The button that starts a task, or its progress and a way to cancel it. Says whether to start.
pub fn control<Found: Send + 'static>(
    ui: &mut Ui,
    task: Option<&Task<Found>>,
    start: Control,
) -> bool {
    ui.add_space(6.0);
    let Some(task) = task.filter(|task| task.is_running()) else {
        let start = start.icon(icon::PLAY).key(Key::Enter).primary();
        return start.at_least(ui.available_width(), BUTTON_HEIGHT).show(ui);
    };
    ui.horizontal(|ui| {
        let cancel =
            Control::new("Cancel", "Stop, and keep the results so far.").icon_only(icon::STOP);
        if cancel.at_least(BUTTON_HEIGHT, BUTTON_HEIGHT).show(ui) {
            task.cancel();
        }
        let played = task.progress.played().min(task.games);
        let bar = ProgressBar::new(played as f32 / task.games as f32).desired_height(BUTTON_HEIGHT);
        ui.add(
            (bar.corner_radius(theme::ROUNDING)).text(format!("{played} of {} games", task.games)),
        );
    });
    false
}
