//! A batch of games that plays in the background while its results are shown.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use crate::jobs::{self, Job, lock};
use crate::lab::{Batch, LabError, Progress, Results, Row, Trial};

/// Each frame takes time from the games, so a run asks for few.
const BETWEEN_FRAMES: Duration = Duration::from_millis(250);

#[derive(Clone)]
pub struct Findings {
    pub trial: Trial,
    /// An edited level is another level, even if its games all go the same way.
    fingerprint: String,
    pub results: Results,
    pub rows: Vec<Row>,
}

impl Findings {
    pub fn is_same_as(&self, other: &Self) -> bool {
        let names = [self, other]
            .map(|findings| (findings.results.level.name(), &findings.results.players));
        names[0] == names[1] && self.fingerprint == other.fingerprint && self.rows == other.rows
    }

    pub fn to_csv(&self) -> Vec<u8> {
        let rows = self.rows.iter().flat_map(|row| self.results.csv_row(row));
        self.results.csv_heading().into_iter().chain(rows).collect()
    }
}

/// Dropping it stops the games.
pub struct Run {
    pub games: u64,
    progress: Arc<Progress>,
    findings: Arc<Mutex<Findings>>,
    worker: Option<Job<Result<(), LabError>>>,
}

impl Run {
    /// `wake` asks the window for a frame.
    pub fn start(trial: Trial, batch: Batch, wake: impl Fn() + Send + 'static) -> Self {
        let findings = Arc::new(Mutex::new(Findings {
            results: Results::new(&trial, batch.first_seed),
            fingerprint: trial.level().fingerprint(),
            trial: trial.clone(),
            rows: Vec::new(),
        }));
        let progress = Arc::new(Progress::default());
        let (shared, watched) = (findings.clone(), progress.clone());
        let worker = Job::long(move || {
            trial.run(batch, false, &watched, |played| {
                let mut findings = lock(&shared);
                let row = findings.results.add(played);
                findings.rows.push(row);
                Ok(())
            })
        });
        // Every way of ending cancels the progress, and so stops this too.
        let running = progress.clone();
        jobs::repeat(BETWEEN_FRAMES, move || {
            wake();
            !running.is_cancelled()
        });
        Self {
            games: batch.games,
            progress,
            findings,
            worker: Some(worker),
        }
    }

    pub fn findings(&self) -> MutexGuard<'_, Findings> {
        lock(&self.findings)
    }

    pub fn played(&self) -> u64 {
        self.progress.played().min(self.games)
    }

    pub fn is_running(&self) -> bool {
        self.worker.is_some()
    }

    /// The results so far are kept.
    pub fn cancel(&self) {
        self.progress.cancel();
    }

    /// Notices that the games have ended, and says once if they ended badly.
    pub fn poll(&mut self) -> Result<(), String> {
        let Some(ended) = self.worker.as_mut().and_then(Job::try_poll) else {
            return Ok(());
        };
        self.worker = None;
        self.progress.cancel();
        let ended = ended.map_err(|_| "One of the games crashed. The results so far are kept.")?;
        ended.map_err(|error| error.to_string())
    }

    pub fn is_stopping(&self) -> bool {
        self.is_running() && self.progress.is_cancelled()
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
