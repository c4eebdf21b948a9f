//! Many seeds on all cores, handed back in order.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use serde::{Deserialize, Serialize};

use super::LabError;
use crate::jobs::Cores;

/// How far a run has come, for another thread to watch or stop.
#[derive(Debug, Default)]
pub struct Progress {
    played: AtomicU64,
    is_cancelled: AtomicBool,
}

impl Progress {
    pub fn played(&self) -> u64 {
        self.played.load(Ordering::Relaxed)
    }

    pub fn count_game(&self) {
        self.played.fetch_add(1, Ordering::Relaxed);
        #[cfg(target_family = "wasm")]
        crate::jobs::tick();
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Batch {
    pub games: u64,
    pub first_seed: u64,
    /// `None` is one for each core.
    pub jobs: Option<u16>,
}

impl Batch {
    /// Gives `take` the result of each seed in order, playing at most `held` games while it takes
    /// as many. A run that is cancelled stops at the first game for which `play` gives `None`.
    pub fn run<T: Send>(
        self,
        held: u64,
        progress: &Progress,
        play: impl Fn(u64) -> Result<Option<T>, LabError> + Sync,
        mut take: impl FnMut(T) -> Result<(), LabError>,
    ) -> Result<(), LabError> {
        let cores = Cores::new(self.jobs).map_err(LabError::Threads)?;
        let jobs = cores.count() as u64;
        let (mut done, mut ready) = (0, Vec::<Result<_, LabError>>::new());
        while done < self.games || !ready.is_empty() {
            // Small lots at first, so that early results show while the rest are played.
            let lot = (done / 2)
                .clamp(jobs, held.clamp(jobs, Cores::LARGEST_LOT))
                .min(self.games - done);
            let play_one = |index: usize| {
                let result = play(self.first_seed.wrapping_add(done + index as u64));
                progress.count_game();
                result
            };
            // Writing one lot's log would otherwise leave every core but one idle.
            let (next, is_cut_short) = cores.map(lot as usize, play_one, || {
                for result in ready {
                    match result? {
                        Some(played) => take(played)?,
                        None => return Ok(true),
                    }
                }
                Ok::<bool, LabError>(false)
            });
            if is_cut_short? {
                break;
            }
            (done, ready) = (done + lot, next);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seeds(jobs: u16, last_played: u64) -> Vec<u64> {
        let batch = Batch {
            games: 100,
            first_seed: 7,
            jobs: Some(jobs),
        };
        let mut seeds = Vec::new();
        let play = |seed| Ok((seed <= last_played).then_some(seed));
        let take = |seed| {
            seeds.push(seed);
            Ok(())
        };
        batch.run(16, &Progress::default(), play, take).unwrap();
        seeds
    }

    #[test]
    fn results_come_in_order_whatever_the_jobs() {
        for jobs in [1, 3, 40] {
            assert_eq!(seeds(jobs, u64::MAX), Vec::from_iter(7..107));
        }
    }

    #[test]
    fn a_cancelled_run_keeps_the_games_before_the_first_unplayed() {
        assert_eq!(seeds(3, 30), Vec::from_iter(7..=30));
    }
}
