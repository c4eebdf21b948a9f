//! One level and setup, played by the computer from seed after seed.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::edges::Origins;
use super::{Batch, LabError, Progress};
use crate::files::records::Contest;
use crate::files::{EitherGame, Level, Playable, Save, Story, either};
use crate::table::{Events, History};
use crate::{dogfight, horde};

/// The cores wait for the slowest game of each lot, so lots are as large as memory allows.
const STORIES_HELD: u64 = 512;
const LOGS_HELD: u64 = 32;

/// A new game with the computer in every seat. Its own seed is not used.
pub type Trial = EitherGame<Box<horde::Game>, Box<dogfight::Game>>;

#[derive(Serialize, Deserialize)]
pub struct Played {
    pub seed: u64,
    pub story: Story,
    /// The defenders killed by each edge's broods.
    pub by_edge: [u32; 4],
    /// Empty unless it was asked for.
    pub log: Vec<u8>,
}

/// Who plays each side, and under which rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Players {
    pub sides: [&'static str; 2],
    /// Whatever differs from the level's usual rules, in words.
    pub options: Vec<String>,
}

impl fmt::Display for Players {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} against {}", self.sides[0], self.sides[1])?;
        (self.options.iter()).try_for_each(|option| write!(out, ", {option}"))
    }
}

impl Trial {
    pub fn horde(level: Arc<horde::Level>, setup: horde::Setup) -> Self {
        Self::Horde(horde::Game::new(level, setup).into())
    }

    pub fn dogfight(level: Arc<dogfight::Level>, setup: dogfight::Setup) -> Self {
        Self::Dogfight(dogfight::Game::new(level, setup).into())
    }

    pub fn level(&self) -> Level {
        either!(self, game => game.playing())
    }

    pub fn players(&self) -> Players {
        match self {
            Self::Horde(game) => Players {
                sides: [game.setup().defender.name(), game.setup().attacker.name()],
                // The attacker is named beside the defender already.
                options: game
                    .rule_changes()
                    .into_iter()
                    .filter(|change| change != Contest::CUNNING_ATTACKS)
                    .collect(),
            },
            Self::Dogfight(game) => Players {
                sides: dogfight::Side::BOTH.map(|side| {
                    let pilot = game.setup().seats[side].pilot();
                    pilot.map_or("person", dogfight::PilotLevel::id)
                }),
                options: game.rule_changes(),
            },
        }
    }

    /// Plays the batch, and gives `take` each game in the order of the seeds.
    pub fn run(
        &self,
        batch: Batch,
        with_log: bool,
        progress: &Progress,
        take: impl FnMut(Played) -> Result<(), LabError>,
    ) -> Result<(), LabError> {
        let held = if with_log { LOGS_HELD } else { STORIES_HELD };
        let play = |seed| self.play(seed, with_log, progress);
        batch.run(held, progress, play, take)
    }

    /// `None` if the run is cancelled first.
    pub fn play(
        &self,
        seed: u64,
        with_log: bool,
        progress: &Progress,
    ) -> Result<Option<Played>, LabError> {
        match self {
            Self::Horde(game) => {
                let (mut game, mut origins) = (game.restarted(seed), Origins::default());
                let played = play(&mut game, with_log, progress, |game, command| {
                    origins.note(game, command)
                })?;
                let by_edge = origins.losses(&game);
                Ok(played.map(|played| Played { by_edge, ..played }))
            }
            Self::Dogfight(game) => play(&mut game.restarted(seed), with_log, progress, |_, _| {}),
        }
    }

    /// One whole game, to keep or to watch.
    pub fn save(&self, seed: u64) -> Result<Save, LabError> {
        either!(self, game => record(game.restarted(seed)))
    }
}

fn play<G: Playable>(
    game: &mut G,
    with_log: bool,
    progress: &Progress,
    mut watch: impl FnMut(&G, &G::Command),
) -> Result<Option<Played>, LabError> {
    let mut log = Vec::new();
    let mut events = Events::muted();
    if with_log {
        game.log_start(&mut log);
        events = Events::recording();
    }
    while let Some(command) = next_command(game, with_log)? {
        if progress.is_cancelled() {
            return Ok(None);
        }
        watch(game, &command);
        game.apply_or_forfeit(&command, &mut events)
            .map_err(|refusal| stuck(game, refusal))?;
        for event in events.take() {
            game.log_event(&event, &mut log);
        }
    }
    let (seed, story) = (game.seed(), game.story());
    Ok(Some(Played {
        seed,
        story,
        by_edge: [0; 4],
        log,
    }))
}

fn record<G: Playable>(game: G) -> Result<Save, LabError> {
    let mut history = History::new(game);
    while let Some(command) = next_command(history.game(), true)? {
        let stepped = history.step_or_forfeit(command, &mut Events::muted());
        stepped.map_err(|refusal| stuck(history.game(), refusal))?;
    }
    Ok(history.into())
}

fn next_command<G: Playable>(game: &G, explains: bool) -> Result<Option<G::Command>, LabError> {
    let command = if explains {
        game.automatic()
    } else {
        game.unexplained()
    };
    match command {
        None if !game.is_over() => Err(stuck(game, "it waits for a person")),
        command => Ok(command),
    }
}

fn stuck(game: &impl Playable, cause: impl ToString) -> LabError {
    LabError::Stuck {
        seed: game.seed(),
        cause: cause.to_string(),
    }
}
