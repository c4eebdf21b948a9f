//! A campaign's save is that of its battle under way, if it has one, with one more part.

use std::path::Path;

use super::{Save, Summary, stored};
use crate::files::{FileError, Limit, backups};

/// A campaign, ready to be written.
pub struct Rider {
    pub summary: Summary,
    pub json: Vec<u8>,
}

impl Rider {
    /// What to write to `path`.
    pub fn stored(&self, path: &Path, battle: Option<&Save>) -> Result<Vec<u8>, FileError> {
        let summary = Summary {
            round: battle.map_or(0, |save| save.summary().round),
            ..self.summary.clone()
        };
        let game: &str = battle.map_or("campaign", |save| save.level().mode());
        let mut out: Vec<u8> = stored::head(game, &summary);
        out.extend(b",\n\"campaign\":");
        out.extend(&self.json);
        match battle {
            Some(save) => {
                let whole: Vec<u8> = save.stored(path)?;
                out.push(b',');
                out.extend(whole.into_iter().skip_while(|&byte| byte != b'\n'));
            }
            None => out.extend(b"}\n"),
        }
        Limit::SAVE.admit(path, out)
    }
}

/// A damaged save is known by the one before it.
pub fn is_campaign(path: &Path) -> bool {
    let summary = Summary::read(path).or_else(|| Summary::read(&backups::previous(path)));
    summary.is_some_and(|summary| summary.campaign.is_some())
}
