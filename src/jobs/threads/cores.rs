//! Many pieces of the same work at once.

use rayon::prelude::*;

pub struct Cores(pub(super) rayon::ThreadPool);

impl Cores {
    /// The most pieces that are worth giving to `map` at once.
    pub const LARGEST_LOT: u64 = u64::MAX;

    /// `None` is all of them. The error is the system's reason.
    pub fn new(count: Option<u16>) -> Result<Self, String> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count.map_or(0, usize::from));
        pool.build().map(Self).map_err(|error| error.to_string())
    }

    pub fn count(&self) -> usize {
        self.0.current_num_threads()
    }

    /// What `work` gives for each index, in order, and what the caller did `meanwhile`.
    pub fn map<T: Send, M>(
        &self,
        count: usize,
        work: impl Fn(usize) -> T + Send + Sync,
        meanwhile: impl FnOnce() -> M,
    ) -> (Vec<T>, M) {
        let mut results = Vec::new();
        let indexes = (0..count).into_par_iter().with_max_len(1);
        let done = self.0.in_place_scope(|scope| {
            scope.spawn(|_| results = indexes.map(work).collect());
            meanwhile()
        });
        (results, done)
    }
}
