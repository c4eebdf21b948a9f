//! Autosave after every step, and bringing a saved game back.

use std::path::Path;
use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::{Played, Session};
use crate::app::launch::Launch;
use crate::app::notices::Notices;
use crate::app::preferences::Folders;
use crate::files::saves::shelf::{self, Resumed};
use crate::files::saves::{Autosave, Slot, is_campaign};
use crate::files::{FileError, Home};

pub(super) const FAILED: &str = "The game could not be saved";

/// The file of the game on screen.
#[derive(Resource, Default)]
pub(super) struct GameFile {
    pub slot: Option<Arc<Slot>>,
    autosave: Option<Autosave>,
    /// The `moment` that was last handed to the autosave.
    saved: Option<(u64, bool)>,
    /// The file is behind the game. A full disk is reported once, not at every step.
    failing: bool,
}

#[derive(SystemParam)]
pub struct Saving<'w> {
    file: ResMut<'w, GameFile>,
    folders: Res<'w, Folders>,
}

impl Saving<'_> {
    /// Keeps this moment in a file of its own, which the game does not go on writing to.
    pub fn copy<G: Played>(&mut self, session: &Session<G>, notices: &mut Notices) {
        let save = session.save();
        match Slot::new(&self.folders, save.level().name()).write(&save) {
            Ok(()) => notices.done("Saved. Records lists your saved games."),
            Err(error) => notices.error(FAILED, error),
        }
        // The game itself stays the latest, for Continue.
        self.file.saved = None;
    }

    /// Removes a finished game's autosave, once the record book holds it.
    pub fn discard<G: Played>(&mut self, session: &Session<G>, notices: &mut Notices) {
        self.give_up(session);
        if let Some(Err(error)) = self.file.slot.take().map(|slot| slot.delete()) {
            notices.error("The finished game's save could not be removed", error);
        }
    }

    /// Gives the file back to the campaign that has counted this battle, after the last write.
    pub fn let_go<G: Played>(&mut self, session: &mut Session<G>) {
        self.give_up(session);
        self.file.slot = None;
        session.is_counted = true;
    }

    /// Stops trying to save this moment.
    pub(super) fn give_up<G: Played>(&mut self, session: &Session<G>) {
        let file = &mut *self.file;
        (file.autosave, file.failing) = (None, false);
        file.saved = Some(moment(session));
    }

    /// Waits until the file holds the game, trying once more if the last write failed.
    pub(super) fn flush<G: Played>(&mut self, session: &Session<G>) -> Result<(), FileError> {
        let file = &mut *self.file;
        if let Some(autosave) = file.autosave.take() {
            file.failing = autosave.finish().is_err();
        }
        if let Some(slot) = file.slot.as_ref().filter(|_| file.failing) {
            slot.write(&session.save())?;
        }
        file.failing = false;
        Ok(())
    }
}

/// Changes whenever the save would.
fn moment<G: Played>(session: &Session<G>) -> (u64, bool) {
    (session.live_revision, session.whole().is_assisted())
}

/// Reads a saved game for launching, or tells the player why it cannot be read.
pub fn resume(home: &Home, path: &Path, notices: &mut Notices) -> Option<Launch> {
    if is_campaign(path) {
        return Some(Launch::ResumeCampaign(path.to_owned()));
    }
    let resumed = shelf::resume(home, path);
    let resumed =
        resumed.map_err(|error| notices.error("The saved game could not be opened", error));
    Some(go_on_with(resumed.ok()?, notices))
}

pub fn go_on_with(Resumed { save, slot, news }: Resumed, notices: &mut Notices) -> Launch {
    for (title, text) in news {
        notices.error(title, text);
    }
    Launch::Resume(save.into(), slot.into())
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<GameFile>();
}

pub(super) fn add_game<G: Played>(app: &mut App) {
    app.add_systems(Last, autosave::<G>.run_if(resource_exists::<Session<G>>))
        .add_systems(OnExit(G::SCREEN), |mut file: ResMut<GameFile>| {
            *file = default()
        });
}

pub(super) fn autosave<G: Played>(
    session: Res<Session<G>>,
    mut file: ResMut<GameFile>,
    folders: Res<Folders>,
    mut notices: ResMut<Notices>,
) {
    let file = &mut *file;
    let worth_keeping = session.is_kept() && !session.whole().steps().is_empty();
    if worth_keeping && file.saved.replace(moment(&session)) != Some(moment(&session)) {
        let save = session.save();
        let new = || Slot::new(&folders, save.level().name()).into();
        let slot = file.slot.get_or_insert_with(new);
        let start = || Autosave::start(slot.clone());
        file.autosave.get_or_insert_with(start).store(save);
    }
    if let Some(failure) = file.autosave.as_ref().map(Autosave::failure)
        && !std::mem::replace(&mut file.failing, failure.is_some())
        && let Some(error) = failure
    {
        notices.error(FAILED, error);
    }
}
