//! One squad against each of the ready-made ones.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Progress, Trial};
use crate::dogfight::{BySide, Level, Options, PilotLevel, Seat, Setup, Side, Squad};
use crate::jobs::Work;

/// A game that is still undecided then is scored.
const LAST_ROUND: u8 = 20;

/// How a squad has fared against one opponent.
#[derive(Clone, Copy, Debug)]
pub struct Matchup {
    pub opponent: &'static Squad,
    pub games: u32,
    /// A draw is half a win.
    pub wins: f32,
}

impl Matchup {
    /// One for each ready-made squad that the level allows.
    pub fn all(level: &Level) -> Vec<Self> {
        let allowed = Squad::ready_made()
            .iter()
            .filter(|squad| level.allows(squad));
        allowed
            .map(|opponent| Self {
                opponent,
                games: 0,
                wins: 0.0,
            })
            .collect()
    }

    pub fn share(&self) -> f32 {
        self.wins / self.games.max(1) as f32
    }

    /// The closest of those that have been played.
    pub fn fairest(all: &[Self]) -> Option<&Self> {
        let gap = |matchup: &Self| (matchup.share() - 0.5).abs();
        all.iter()
            .filter(|matchup| matchup.games > 0)
            .min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    /// So many more games, on seeds that have not been played.
    pub fn bout(&self, level: &Level, squad: &Squad, games: u32) -> Bout {
        Bout {
            level: level.clone(),
            squads: [squad.clone(), self.opponent.clone()],
            seeds: (self.games, self.games + games),
        }
    }
}

/// Games between two veterans, who change seats with each seed. It gives the first squad's wins.
#[derive(Serialize, Deserialize)]
pub struct Bout {
    level: Level,
    squads: [Squad; 2],
    seeds: (u32, u32),
}

impl Work for Bout {
    type Output = Result<f32, String>;

    fn run(self) -> Self::Output {
        let level = Arc::new(self.level);
        let wins = (self.seeds.0..self.seeds.1).map(|seed| {
            let own = Side::BOTH[seed as usize % 2];
            let setup = Setup {
                seats: BySide::from_fn(|_| Seat::Computer(PilotLevel::Veteran)),
                squads: BySide::from_fn(|side| Some(self.squads[usize::from(side != own)].clone())),
                options: Options {
                    bid: true,
                    round_limit: Some(LAST_ROUND),
                    ..Options::default()
                },
                ..Setup::default()
            };
            let played = Trial::dogfight(level.clone(), setup).play(
                seed.into(),
                false,
                &Progress::default(),
            );
            let winner = played
                .map_err(|error| error.to_string())?
                .and_then(|played| played.story.winner);
            Ok(winner.map_or(0.5, |winner| f32::from(winner == own as usize)))
        });
        wins.sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dogfight::LevelFile;

    #[test]
    fn a_lone_ship_loses_from_either_seat_and_the_fairest_match_is_the_closest() {
        let level = Level::new(LevelFile::default()).unwrap();
        let mut all = Matchup::all(&level);
        let mut lone = all[0].opponent.clone();
        lone.ships.drain(..3);
        assert_eq!(all[0].bout(&level, &lone, 4).run(), Ok(0.0));
        assert!(Matchup::fairest(&all).is_none());
        for (matchup, wins) in all.iter_mut().zip([1.0, 6.0, 9.0]) {
            (matchup.games, matchup.wins) = (10, wins);
        }
        assert_eq!(Matchup::fairest(&all).unwrap().opponent, all[1].opponent);
    }
}
