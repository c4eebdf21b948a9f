//! Work that goes on beside the caller's. Nothing else starts a thread or a worker.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod threads;
mod work;

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

#[cfg(target_family = "wasm")]
use browser as platform;
pub use platform::*;
#[cfg(not(target_family = "wasm"))]
use threads as platform;
pub use work::{Data, Work};

static UNDER_WAY: AtomicUsize = AtomicUsize::new(0);

/// Counts a short job for as long as that is waiting or running.
struct UnderWay;

impl UnderWay {
    fn new() -> Self {
        UNDER_WAY.fetch_add(1, Ordering::SeqCst);
        Self
    }
}

impl Drop for UnderWay {
    fn drop(&mut self) {
        UNDER_WAY.fetch_sub(1, Ordering::SeqCst);
    }
}

/// A result that is being worked out.
pub struct Job<T>(Arc<Mutex<Option<thread::Result<T>>>>);

/// The work panicked.
#[derive(Debug, PartialEq, Eq)]
pub struct Crashed;

impl<T: Send + 'static> Job<T> {
    /// Waits its turn. Dropped before then, it never starts.
    pub fn short(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let job = Self(Arc::default());
        let (wanted, under_way) = (Arc::downgrade(&job.0), UnderWay::new());
        platform::queue(move || {
            if let Some(result) = wanted.upgrade() {
                Self(result).run(work);
            }
            drop(under_way);
        });
        job
    }

    /// Like `short`, but even in a browser it holds up no frame.
    pub fn apart(work: impl Work<Output = T>) -> Self {
        platform::apart(work)
    }

    /// Starts at once, keeps no other job waiting, and goes on if it is dropped.
    pub fn long(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let result = Arc::default();
        let job = Self(Arc::clone(&result));
        platform::spawn(move || Self(result).run(work));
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

/// A panic in one job must not stop another, such as the last save.
pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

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
