//! Work that goes on beside the caller's. Nothing else starts a thread, so a platform without them
//! needs only another version of this folder.

mod cores;
mod latest;

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

pub use cores::Cores;
pub use latest::Latest;

/// The short jobs that are waiting or running.
static UNDER_WAY: AtomicUsize = AtomicUsize::new(0);

/// A result that is being worked out.
pub struct Job<T>(Arc<Mutex<Option<thread::Result<T>>>>);

/// The work panicked.
#[derive(Debug, PartialEq, Eq)]
pub struct Crashed;

impl<T: Send + 'static> Job<T> {
    /// Waits its turn on a quarter of the cores, which leaves the rest to draw the window.
    /// Dropped before then, it never starts.
    pub fn short(work: impl FnOnce() -> T + Send + 'static) -> Self {
        static QUEUE: LazyLock<Option<Cores>> = LazyLock::new(|| {
            let cores = thread::available_parallelism().map_or(1, usize::from);
            Cores::new(Some(((cores + 2) / 4).clamp(1, 4) as u16)).ok()
        });
        let Some(queue) = &*QUEUE else {
            return Self::long(work);
        };
        let job = Self(Arc::default());
        let wanted = Arc::downgrade(&job.0);
        UNDER_WAY.fetch_add(1, Ordering::SeqCst);
        queue.0.spawn_fifo(move || {
            if let Some(result) = wanted.upgrade() {
                Self(result).run(work);
            }
            UNDER_WAY.fetch_sub(1, Ordering::SeqCst);
        });
        job
    }

    /// Starts at once, keeps no other job waiting, and goes on if it is dropped.
    pub fn long(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let result = Arc::default();
        let job = Self(Arc::clone(&result));
        thread::spawn(move || Self(result).run(work));
        job
    }

    fn run(self, work: impl FnOnce() -> T) {
        let result = panic::catch_unwind(AssertUnwindSafe(work));
        *lock(&self.0) = Some(result);
    }

    /// The result, once. A panic in the work goes on from here.
    pub fn poll(&mut self) -> Option<T> {
        let result = lock(&self.0).take()?;
        Some(result.unwrap_or_else(|cause| panic::resume_unwind(cause)))
    }

    /// Like `poll`, for a caller that can outlive a panic.
    pub fn try_poll(&mut self) -> Option<Result<T, Crashed>> {
        Some(lock(&self.0).take()?.map_err(|_| Crashed))
    }
}

/// Whether any short job has yet to finish.
pub fn is_busy() -> bool {
    UNDER_WAY.load(Ordering::SeqCst) > 0
}

/// Calls `tick` after each `period`, until it gives `false`.
pub fn repeat(period: Duration, mut tick: impl FnMut() -> bool + Send + 'static) {
    thread::spawn(move || {
        thread::sleep(period);
        while tick() {
            thread::sleep(period);
        }
    });
}

/// A panic in one job must not stop another, such as the last save.
pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wait<T: Send + 'static>(mut job: Job<T>) -> Result<T, Crashed> {
        loop {
            match job.try_poll() {
                Some(result) => return result,
                None => thread::sleep(Duration::from_millis(1)),
            }
        }
    }

    #[test]
    fn a_crash_is_reported_and_later_jobs_still_run() {
        for start in [Job::<u8>::short, Job::long] {
            let [crash, answer]: [fn() -> u8; 2] = [|| panic!("on purpose"), || 7];
            assert_eq!(wait(start(crash)), Err(Crashed));
            assert_eq!(wait(start(answer)), Ok(7));
        }
    }
}
