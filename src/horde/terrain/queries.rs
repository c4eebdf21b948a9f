//! A count of geometric queries, so that a test can hold a search to a budget without a clock.

#[cfg(test)]
thread_local! {
    static DONE: std::cell::Cell<u64> = const { std::cell::Cell::new(0) };
}

/// Counts one query. Outside tests it does nothing.
pub fn count() {
    #[cfg(test)]
    DONE.set(DONE.get() + 1);
}

#[cfg(test)]
pub fn measure(job: impl FnOnce()) -> u64 {
    let before = DONE.get();
    job();
    DONE.get() - before
}
