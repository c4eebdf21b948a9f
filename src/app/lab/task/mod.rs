//! Games that play in the background while what they have found so far is shown.

#[cfg(target_family = "wasm")]
pub mod in_a_worker;
#[cfg(not(target_family = "wasm"))]
mod on_a_thread;

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use bevy_egui::egui::{Context, Key, ProgressBar, Ui};

use crate::app::widgets::{Control, icon};
use crate::app::{IS_IN_A_BROWSER, theme};
use crate::jobs::lock;
use crate::lab::study::Study;
use crate::lab::{LabError, Progress};
#[cfg(target_family = "wasm")]
use in_a_worker::Runner;
#[cfg(not(target_family = "wasm"))]
use on_a_thread::Runner;

/// Each frame takes time from the games, so a task asks for few.
const BETWEEN_FRAMES: Duration = Duration::from_millis(if IS_IN_A_BROWSER { 750 } else { 250 });
const BUTTON_HEIGHT: f32 = 36.0;
const CRASHED: &str = "One of the games crashed.";

/// Asks the window for a frame.
pub type Wake = Arc<dyn Fn() + Send + Sync>;
type Ending = Result<(), String>;

/// Dropping it stops the games, and waits for what they found to be stored.
pub struct Task<Found> {
    /// The most that it will play.
    games: u64,
    progress: Arc<Progress>,
    found: Arc<Mutex<Found>>,
    runner: Option<Runner>,
}

impl<Found: Send + 'static> Task<Found> {
    /// `take` adds each piece of news to what is found, and `store` has that at the end.
    pub fn start<S: Study>(
        study: S,
        games: u64,
        found: Found,
        wake: &Wake,
        take: fn(&mut Found, S::News),
        store: impl FnOnce(&Mutex<Found>) -> Result<(), LabError> + Send + 'static,
    ) -> Self {
        let (progress, found) = (Arc::new(Progress::default()), Arc::new(Mutex::new(found)));
        let (growing, whole) = (found.clone(), found.clone());
        let runner = Runner::start(
            study,
            progress.clone(),
            wake.clone(),
            move |news| take(&mut lock(&growing), news),
            move || store(&whole).map_err(|error| error.to_string()),
        );
        Self {
            games,
            progress,
            found,
            runner: Some(runner),
        }
    }

    pub fn found(&self) -> MutexGuard<'_, Found> {
        lock(&self.found)
    }

    pub fn is_running(&self) -> bool {
        self.runner.is_some()
    }

    /// What it has found so far is kept.
    pub fn cancel(&self) {
        self.runner.iter().for_each(Runner::cancel);
    }

    /// Says, once, how the work ended.
    pub fn poll(&mut self, context: &Context) -> Option<Ending> {
        if self.is_running() && self.progress.is_cancelled() {
            context.request_repaint();
        }
        let ended = self.runner.as_mut()?.poll()?;
        self.runner = None;
        Some(ended)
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
