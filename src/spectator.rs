//! The library's whole interface: a game that the computer plays on both sides.

use std::path::Path;

use crate::files::{Level, either};
use crate::lab::Trial;
use crate::table::{Events, Players, Rules};
use crate::{dogfight, horde};

/// Why a level could not be opened or played, in words for the user.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

/// A game of either kind, played as `emptychair sim` plays it by default but with no round cap.
/// The same level and seed give the same game.
#[derive(Clone, Debug)]
pub struct Game(Trial);

impl Game {
    /// Sets up a built-in level by its name, or any other by its path.
    ///
    /// # Errors
    ///
    /// If the level cannot be read, or has a problem that stops it from being played.
    pub fn new(level: impl AsRef<Path>, seed: u64) -> Result<Self, Error> {
        let level = Level::load(level).map_err(|error| Error(error.to_string()))?;
        Ok(Self(match level {
            Level::Horde(level) => {
                let setup = horde::Setup {
                    seed,
                    defender: horde::Seat::Hold,
                    ..Default::default()
                };
                Trial::horde(level, setup)
            }
            Level::Dogfight(level) => {
                let setup = dogfight::Setup {
                    seed,
                    ..Default::default()
                };
                Trial::dogfight(level, setup)
            }
        }))
    }

    /// Plays one small step, such as a brood's move or a ship's activation, and tells it in lines
    /// of plain English. Their wording may change between releases. Once the game is over it does
    /// nothing.
    ///
    /// # Errors
    ///
    /// If the rules refuse the computer's own move, which is a fault in this library.
    pub fn step(&mut self) -> Result<Vec<String>, Error> {
        match &mut self.0 {
            Trial::Horde(game) => step(&mut **game, |game, event| {
                Some(horde::narrate(game, event)?.text)
            }),
            Trial::Dogfight(game) => step(&mut **game, |game, event| {
                Some(dogfight::words::narrate(event, game.battle())?.text)
            }),
        }
    }

    /// The round being played; 0 during deployment.
    pub fn round(&self) -> u32 {
        either!(&self.0, game => game.round())
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        either!(&self.0, game => game.is_over())
    }
}

fn step<G: Players>(
    game: &mut G,
    narrate: impl Fn(&G, &G::Event) -> Option<String>,
) -> Result<Vec<String>, Error> {
    let mut events = Events::recording();
    if let Some(command) = game.automatic() {
        game.apply_or_forfeit(&command, &mut events)
            .map_err(|refusal| Error(refusal.to_string()))?;
    }
    Ok(events
        .take()
        .iter()
        .filter_map(|event| narrate(game, event))
        .collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn told(level: &str, seed: u64) -> Vec<String> {
        let (mut game, mut lines) = (Game::new(level, seed).unwrap(), Vec::new());
        while !game.is_over() {
            lines.extend(game.step().unwrap());
        }
        assert_eq!(game.step().unwrap(), [""; 0]);
        lines
    }

    #[test]
    fn a_seed_tells_the_same_story_and_another_seed_a_different_one() {
        for level in ["last-stand", "training-sim"] {
            assert_eq!(told(level, 1), told(level, 1));
            assert_ne!(told(level, 1), told(level, 2));
        }
    }

    #[test]
    fn a_misspelt_level_is_an_error_that_names_the_nearest() {
        let error = Game::new("last-stnad", 1).unwrap_err();
        assert!(error.to_string().contains("last-stand"), "{error}");
    }
}
