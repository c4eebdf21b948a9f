//! Whole campaigns, played by the computer.

use std::sync::Arc;

use super::{Campaign, Reward, Run, Seats, Stage};
use crate::lab::{LabError, Progress};
use crate::mission::is_same_name;

pub struct Trek {
    pub campaign: Arc<Campaign>,
    pub seats: Seats,
    /// Rewards and battles to take when they are on offer, the first before the rest. Any other
    /// choice is made by the seed.
    pub preferred: Vec<String>,
    pub with_log: bool,
}

pub struct Played {
    pub run: Run,
    pub refused: u64,
    /// The battle log of each battle in turn.
    pub log: Vec<u8>,
}

impl Trek {
    /// `None` if it is cancelled first.
    pub fn play(&self, seed: u64, progress: &Progress) -> Result<Option<Played>, LabError> {
        let mut run = Run::new(self.campaign.clone(), seed);
        let (mut refused, mut log): (u64, Vec<u8>) = (0, Vec::new());
        let stuck = |cause: String| LabError::Stuck { seed, cause };
        loop {
            match run.stage() {
                Stage::Map => {
                    let name = |stop: usize| self.campaign.file.stop_name(stop);
                    let battle: Option<usize> = self.choose(&run, "road", run.ahead(), name);
                    run.begin(battle.unwrap_or_default()).map_err(stuck)?;
                }
                Stage::Battle(battle) => {
                    let game = run.game(battle, &self.seats).map_err(stuck)?;
                    let played = game.play(run.seed_of(battle), self.with_log, progress);
                    let place: &str = self.campaign.file.stop_name(battle);
                    let played = played.map_err(|error| stuck(format!("at {place}, {error}")))?;
                    let Some(played) = played else {
                        return Ok(None);
                    };
                    refused += u64::from(played.story.refused);
                    log.extend(played.log);
                    run.conclude(&played.story, false);
                }
                Stage::Aftermath => {
                    let reward = self.choose(&run, "reward", run.rewards(), Reward::name);
                    run.go_on(reward).map_err(stuck)?;
                }
                Stage::Over => return Ok(Some(Played { run, refused, log })),
            }
        }
    }

    fn choose<'a, T: Copy>(
        &self,
        run: &Run,
        purpose: &str,
        offers: Vec<T>,
        name: impl Fn(T) -> &'a str,
    ) -> Option<T> {
        let offered = |wanted: &String| offers.iter().find(|&&it| is_same_name(name(it), wanted));
        let drawn: Option<&T> = offers.get(run.dice(purpose).pick(offers.len()));
        self.preferred.iter().find_map(offered).or(drawn).copied()
    }
}
