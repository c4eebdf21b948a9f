//! What each rival remembers of the player. Each game has a small file, named for how the game
//! opened, so it counts once however it ends, and two copies of the program need no lock.

use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::backups::set_aside_if_damaged;
use super::records::fingerprint;
use super::{FileError, Home, Limit, Text, write_atomically};
use crate::dogfight::ai::reading::Reading;
use crate::dogfight::{Dossier, Game, PilotLevel, Sighting};
use crate::storage;
use crate::table::{History, Rules};

const FORMAT: u32 = 2;
/// Earlier games than these are passed over, so that a player can shake a habit off.
pub const REMEMBERED: usize = 20;

#[derive(Serialize, Deserialize)]
struct Notes {
    format: u32,
    date: Timestamp,
    sightings: Vec<Sighting>,
}

pub struct Memory {
    pub dossier: Dossier,
    /// The games whose notes could not be read.
    pub faults: Vec<FileError>,
}

fn files(home: &Home, rival: PilotLevel) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = storage::list(&home.rivals(), &["json"]);
    let start: String = format!("{}-", rival.id());
    paths.retain(|path| {
        (path.file_name()).is_some_and(|name| name.to_string_lossy().starts_with(&start))
    });
    paths
}

fn read(path: &Path) -> Result<Notes, FileError> {
    let text: Text = Text::read(path, Limit::SMALL)?;
    text.require_format(FORMAT)?;
    text.exact_json()
}

pub fn recall(home: &Home, rival: PilotLevel) -> Memory {
    let (mut games, mut faults): (Vec<Notes>, Vec<FileError>) = (Vec::new(), Vec::new());
    for path in files(home, rival) {
        match read(&path) {
            Ok(notes) => games.push(notes),
            Err(error) => faults.push(set_aside_if_damaged(&path, error)),
        }
    }
    games.sort_by_key(|notes| notes.date);
    let mut dossier: Dossier = Dossier {
        games: games.len() as u32,
        sightings: Vec::new(),
    };
    for notes in games.iter().rev().take(REMEMBERED) {
        notes.sightings.iter().for_each(|seen| dossier.note(*seen));
    }
    Memory { dossier, faults }
}

/// Notes a game that a person has finished against a rival, unless it is noted already.
pub fn learn(home: &Home, history: &History<Game>, date: Timestamp) -> Result<(), FileError> {
    let (opening, game): (&Game, &Game) = (history.opening(), history.game());
    let Some(rival) = game.rival_met().filter(|_| game.is_over()) else {
        return Ok(());
    };
    let terms: Vec<u8> = serde_json::to_vec(&(&opening.level().file().name, opening.setup()))
        .expect("a setup is plain data");
    let path: PathBuf = home
        .rivals()
        .join(format!("{}-{}.json", rival.id(), fingerprint(&terms)));
    let sightings: Vec<Sighting> = Reading::of(history).dossier.sightings;
    if storage::exists(&path) || sightings.is_empty() {
        return Ok(());
    }
    let notes: Notes = Notes {
        format: FORMAT,
        date,
        sightings,
    };
    write_atomically(
        &path,
        serde_json::to_vec(&notes).expect("notes are plain data"),
    )
}

pub fn forget(home: &Home, rival: PilotLevel) -> Result<(), FileError> {
    let remove =
        |path: &PathBuf| storage::remove(path).map_err(|cause| FileError::writing(path, &cause));
    files(home, rival).iter().try_for_each(remove)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dogfight::{BySide, Command, Seat, Setup, Side};
    use crate::files::{Level, Limit, Save};
    use crate::table::{Events, Players};

    const RIVAL: PilotLevel = PilotLevel::Sniper;

    fn opened(home: &Home, seed: u64) -> History<Game> {
        let Ok(Level::Dogfight(level)) = Level::load("training-sim") else {
            panic!("it is built in")
        };
        let setup = Setup {
            seed,
            seats: BySide {
                south: Seat::Person,
                north: Seat::Computer(RIVAL),
            },
            dossier: recall(home, RIVAL).dossier,
            ..Setup::default()
        };
        History::new(Game::new(level, setup))
    }

    fn resigned_in(round: u32, mut history: History<Game>) -> History<Game> {
        while !history.game().is_over() {
            let game = history.game();
            let command = match game.round() < round {
                true => game
                    .automatic()
                    .or_else(|| game.advice(PilotLevel::Veteran))
                    .unwrap(),
                false => Command::Resign(Side::South),
            };
            history.step(command, &mut Events::muted()).unwrap();
        }
        history
    }

    #[test]
    fn a_game_counts_once_though_it_is_saved_and_ended_anew() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        let note = |history: &History<Game>| learn(&home, history, Timestamp::UNIX_EPOCH).unwrap();
        note(&resigned_in(2, opened(&home, 1)));
        // The same seed again is a new game.
        let second = resigned_in(2, opened(&home, 1));
        note(&second);
        let known = recall(&home, RIVAL).dossier;
        assert_eq!(
            (
                known.games,
                known.sightings.iter().map(|seen| seen.times).sum()
            ),
            (2, 2)
        );

        let path = folder.path().join("save.json");
        let bytes = Save::from(second.clone()).stored(&path).unwrap();
        let Ok(Save::Dogfight(read)) = Save::parse(&Text::new("save", bytes, Limit::SAVE).unwrap())
        else {
            panic!("it is a dogfight")
        };
        assert_eq!(
            (read.opening().setup(), read.drift().is_none()),
            (second.opening().setup(), true)
        );
        note(&resigned_in(3, read.first(1)));
        assert_eq!(recall(&home, RIVAL).dossier, known);

        assert!(recall(&home, PilotLevel::Jouster).dossier.is_empty());
        forget(&home, PilotLevel::Jouster).unwrap();
        assert_eq!(recall(&home, RIVAL).dossier, known);
        forget(&home, RIVAL).unwrap();
        assert!(recall(&home, RIVAL).dossier.is_empty());
    }

    #[test]
    fn only_the_latest_games_are_remembered_and_a_damaged_one_is_kept_aside() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        for day in 1..=REMEMBERED + 1 {
            let reply = if day == 1 { "left" } else { "right" };
            let seen = format!(
                r#"{{"cue":"chased","reply":"{reply}","dial":{{"speed":2,"bearing":"turn_{reply}"}},"times":1}}"#
            );
            let notes = format!(
                r#"{{"format":2,"date":"2020-01-{day:02}T00:00:00Z","sightings":[{seen}]}}"#
            );
            write_atomically(&home.rivals().join(format!("sniper-{day}.json")), notes).unwrap();
        }
        write_atomically(&home.rivals().join("sniper-x.json"), "{").unwrap();
        let Memory { dossier, faults } = recall(&home, RIVAL);
        let habit = dossier.habits()[0];
        assert_eq!((dossier.games, habit.times, habit.out_of), (21, 20, 20));
        assert!(faults[0].to_string().contains("sniper-x.json.damaged-1"));
    }
}
