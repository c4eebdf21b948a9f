//! A task on a thread of its own.

use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};

use super::{BETWEEN_FRAMES, CRASHED, Ending, Wake};
use crate::jobs::{self, Job, lock};
use crate::lab::Progress;
use crate::lab::study::Study;

pub struct Runner {
    progress: Arc<Progress>,
    job: Job<Ending>,
    /// Nothing is sent: it closes when the work ends.
    ended: Mutex<Receiver<()>>,
}

impl Runner {
    pub fn start<S: Study>(
        study: S,
        progress: Arc<Progress>,
        wake: Wake,
        take: impl FnMut(S::News) + Send + 'static,
        store: impl FnOnce() -> Ending + Send + 'static,
    ) -> Self {
        let (sender, ended) = mpsc::channel();
        let (working, its_progress) = (Arc::new(sender), progress.clone());
        let watched = Arc::downgrade(&working);
        let job = Job::long(move || {
            let _working = working;
            let ended = study.carry_out(&its_progress, take);
            store().and(ended.map_err(|error| error.to_string()))
        });
        jobs::repeat(BETWEEN_FRAMES, move || {
            let goes_on = watched.strong_count() > 0;
            wake();
            goes_on
        });
        let ended = Mutex::new(ended);
        Self {
            progress,
            job,
            ended,
        }
    }

    pub fn cancel(&self) {
        self.progress.cancel();
    }

    pub fn poll(&mut self) -> Option<Ending> {
        Some(self.job.try_poll()?.unwrap_or_else(|_| Err(CRASHED.into())))
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.cancel();
        lock(&self.ended).recv().ok();
    }
}
