//! Work on a value that keeps changing, where only the latest counts.

use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::jobs::{Crashed, lock};

struct Inbox<T> {
    waiting: Option<T>,
    is_closing: bool,
}

/// Dropping it waits until the last value has been dealt with.
pub struct Latest<T> {
    shared: Arc<(Mutex<Inbox<T>>, Condvar)>,
    worker: Option<JoinHandle<()>>,
}

impl<T> Latest<T> {
    /// It rests after each value, unless it is closing.
    pub fn start(rest: Duration, mut work: impl FnMut(T) + Send + 'static) -> Self
    where
        T: Send + 'static,
    {
        let inbox = Inbox {
            waiting: None,
            is_closing: false,
        };
        let shared = Arc::new((Mutex::new(inbox), Condvar::new()));
        let theirs = shared.clone();
        let worker = Some(thread::spawn(move || {
            let (inbox, changed) = &*theirs;
            loop {
                let is_idle = |inbox: &mut Inbox<T>| inbox.waiting.is_none() && !inbox.is_closing;
                let woken = changed.wait_while(lock(inbox), is_idle);
                let next = woken.unwrap_or_else(PoisonError::into_inner).waiting.take();
                let Some(value) = next else { return };
                work(value);
                drop(changed.wait_timeout_while(lock(inbox), rest, |inbox| !inbox.is_closing));
            }
        }));
        Self { shared, worker }
    }

    /// Returns at once. A value that is still waiting its turn gives way to this one.
    pub fn offer(&self, value: T) {
        lock(&self.shared.0).waiting = Some(value);
        self.shared.1.notify_one();
    }

    /// Waits until the last value has been dealt with.
    pub fn close(&mut self) -> Result<(), Crashed> {
        lock(&self.shared.0).is_closing = true;
        self.shared.1.notify_one();
        (self.worker.take().map_or(Ok(()), JoinHandle::join)).map_err(|_| Crashed)
    }
}

impl<T> Drop for Latest<T> {
    fn drop(&mut self) {
        self.close().ok();
    }
}
