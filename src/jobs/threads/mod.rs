//! Jobs where there are threads.

mod cores;
mod latest;

use std::sync::LazyLock;
use std::thread;
use std::time::Duration;

pub use cores::Cores;
pub use latest::Latest;

use super::{Job, Work};

/// On a quarter of the cores, which leaves the rest to draw the window.
pub(super) fn queue(work: impl FnOnce() + Send + 'static) {
    static QUEUE: LazyLock<Option<Cores>> = LazyLock::new(|| {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        Cores::new(Some(((cores + 2) / 4).clamp(1, 4) as u16)).ok()
    });
    match &*QUEUE {
        Some(queue) => queue.0.spawn_fifo(work),
        None => spawn(work),
    }
}

pub(super) fn spawn(work: impl FnOnce() + Send + 'static) {
    thread::spawn(work);
}

pub(super) fn apart<W: Work>(work: W) -> Job<W::Output> {
    Job::short(move || work.run())
}

/// Calls `tick` after each `period`, until it gives `false`.
pub fn repeat(period: Duration, mut tick: impl FnMut() -> bool + Send + 'static) {
    spawn(move || {
        thread::sleep(period);
        while tick() {
            thread::sleep(period);
        }
    });
}
