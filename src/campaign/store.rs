//! A run and its file. The file holds the battle under way too, so the two cannot part.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;

use super::{Run, Seats, Stage};
use crate::files::backups::{self, Recovered};
use crate::files::saves::shelf::{self, SavedGame};
use crate::files::saves::{self, Slot, Summary};
use crate::files::{FileError, Home, Limit, Playable, Save, Text, either, write_atomically};
use crate::table::History;

/// What a campaign's save holds.
#[derive(Clone)]
pub struct Saved {
    pub run: Run,
    /// The battle under way.
    pub battle: Option<Save>,
}

impl Saved {
    pub fn parse(text: &Text) -> Result<Self, FileError> {
        #[derive(Deserialize)]
        struct Holder {
            campaign: Run,
        }
        text.require_format(saves::FORMAT)?;
        let run: Run = text.exact_json::<Holder>()?.campaign;
        let damaged = |cause| text.error_at("campaign", format!("the save is damaged: {cause}"));
        run.soundness().map_err(damaged)?;
        let Stage::Battle(battle) = run.stage() else {
            return Ok(Self { run, battle: None });
        };
        let save: Save = Save::parse(text)?;
        if save.summary().seed != run.seed_of(battle) {
            return Err(damaged("its battle is not the campaign's".into()));
        }
        let battle: Option<Save> = Some(save);
        Ok(Self { run, battle })
    }

    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::parse(&Text::read(path, Limit::SAVE)?)
    }
}

impl Run {
    fn rider(&self) -> saves::Rider {
        let summary = Summary {
            level: self.file().name.clone(),
            seed: self.seed,
            round: 0,
            is_over: self.stage() == Stage::Over,
            campaign: Some(self.standing()),
        };
        let json: Vec<u8> = serde_json::to_vec(self).expect("a run is plain data");
        saves::Rider { summary, json }
    }
}

/// A run that one window holds, and writes after each step.
pub struct Kept {
    pub run: Run,
    battle: Option<Save>,
    slot: Arc<Slot>,
}

impl Kept {
    /// In a file of its own, from its first `write`.
    pub fn new(home: &Home, Saved { run, battle }: Saved) -> Self {
        let slot: Slot = Slot::new(home, &run.file().name);
        Self {
            battle: battle.map(|save| shelf::adopt(home, save).save),
            slot: slot.into(),
            run,
        }
    }

    /// Opens one from the list of saves, with whatever the player should know of it.
    pub fn resume(home: &Home, path: &Path) -> Result<(Self, Option<String>), FileError> {
        let slot: Slot = Slot::at(path.to_owned());
        if slot.claim().is_err() {
            let news: &str = "It is open in another window, so this one plays a copy of it.";
            return Ok((Self::new(home, Saved::read(path)?), Some(news.into())));
        }
        let Recovered { value, notice } = backups::read_or_recover(path, Saved::read)?;
        let kept = Self {
            slot: slot.into(),
            ..Self::new(home, value)
        };
        Ok((kept, notice.map(|notice| notice.to_string())))
    }

    /// A finished run goes among the chronicles, and is no longer a game to continue.
    pub fn write(&self, home: &Home) -> Result<(), FileError> {
        if self.run.stage() != Stage::Over {
            let battle: Option<&Save> = self.battle.as_ref();
            return self
                .slot
                .put(self.run.rider().stored(self.slot.path(), battle)?);
        }
        let path: PathBuf =
            (home.chronicles()).join(self.slot.path().file_name().unwrap_or_default());
        write_atomically(&path, self.run.rider().stored(&path, None)?)?;
        if path != self.slot.path() {
            self.slot.delete()?;
        }
        Ok(())
    }

    pub fn begin(&mut self, battle: usize, seats: &Seats) -> Result<(), String> {
        let mut run: Run = self.run.clone();
        run.begin(battle)?;
        let save: Save = either!(run.game(battle, seats)?, game => History::new(*game).into());
        (self.run, self.battle) = (run, Some(save));
        Ok(())
    }

    /// The battle under way, and the file that it saves itself to along with the run.
    pub fn battle(&self) -> Option<(Save, Arc<Slot>)> {
        let save: Save = self.battle.clone()?;
        self.slot.carry(self.run.rider());
        Some((save, self.slot.clone()))
    }

    /// Takes in how the battle under way stands, and counts it if it is over. Says whether it was.
    pub fn follow(&mut self, save: Save) -> bool {
        let Stage::Battle(battle) = self.run.stage() else {
            return false;
        };
        let Summary { seed, is_over, .. } = save.summary();
        if seed != self.run.seed_of(battle) {
            return false;
        } else if is_over {
            let is_watched: bool = either!(&save, history => history.opening().person().is_none());
            (self.run).conclude(&save.story(), is_watched || save.is_assisted());
        }
        self.battle = (!is_over).then_some(save);
        is_over
    }
}

/// The runs under way and then the finished ones, each with the latest first.
pub fn list(home: &Home) -> Vec<SavedGame> {
    let mut all: Vec<SavedGame> = shelf::list(home);
    all.retain(|game| saves::is_campaign(&game.path));
    all.extend(shelf::list_in(&home.chronicles()));
    all
}
