//! The folders that hold a player's settings, saves and records.

use std::path::{Path, PathBuf};

use crate::storage;

const OVERRIDE: &str = "EMPTYCHAIR_HOME";

/// Folders are made when something is first written to them.
#[derive(Clone, Debug)]
pub struct Home {
    config: PathBuf,
    data: PathBuf,
}

impl Home {
    /// `EMPTYCHAIR_HOME` where it is set, and otherwise the platform's usual folders.
    pub fn find() -> Self {
        if let Some(folder) = std::env::var_os(OVERRIDE).filter(|folder| !folder.is_empty()) {
            return Self::at(folder);
        }
        match storage::usual_folders() {
            Some((config, data)) => Self { config, data },
            None => Self::at(".emptychair"),
        }
    }

    /// Everything in one folder.
    pub fn at(folder: impl AsRef<Path>) -> Self {
        let folder = folder.as_ref().to_owned();
        Self {
            config: folder.clone(),
            data: folder,
        }
    }

    pub fn settings(&self) -> PathBuf {
        self.config.join("settings.ron")
    }

    pub fn records(&self) -> PathBuf {
        self.data.join("records.json")
    }

    /// Games in progress.
    pub fn saves(&self) -> PathBuf {
        self.data.join("saves")
    }

    /// Finished games.
    pub fn replays(&self) -> PathBuf {
        self.data.join("replays")
    }

    /// The player's own levels.
    pub fn levels(&self) -> PathBuf {
        self.data.join("levels")
    }

    /// The player's own campaigns, with the levels that they name.
    pub fn campaigns(&self) -> PathBuf {
        self.data.join("campaigns")
    }

    /// Finished campaigns.
    pub fn chronicles(&self) -> PathBuf {
        self.data.join("chronicles")
    }

    /// The player's own squads.
    pub fn squads(&self) -> PathBuf {
        self.data.join("squads")
    }

    /// The player's own armies.
    pub fn armies(&self) -> PathBuf {
        self.data.join("armies")
    }

    /// What the rivals have noted of the player.
    pub fn rivals(&self) -> PathBuf {
        self.data.join("rivals")
    }

    /// The lab's runs.
    pub fn notebook(&self) -> PathBuf {
        self.data.join("notebook")
    }

    /// Unsaved work in the editor, kept against a crash.
    pub fn recovery(&self) -> PathBuf {
        self.data.join("recovery")
    }
}
