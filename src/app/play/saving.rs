//! Autosave after every step, and bringing a saved game back.

use std::path::{Path, PathBuf};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::{Mission, Session};
use crate::app::launch::Launch;
use crate::app::notices::Notices;
use crate::app::preferences::Folders;
use crate::files::Save;
use crate::files::saves::{Autosave, shelf};

const FAILED: &str = "The game could not be saved";

/// The file of the game on screen.
#[derive(Resource, Default)]
struct Slot {
    autosave: Option<Autosave>,
    saved_revision: Option<u64>,
    /// So that a full disk is reported once, not at every step.
    failing: bool,
}

#[derive(SystemParam)]
pub struct Saving<'w> {
    slot: ResMut<'w, Slot>,
    folders: Res<'w, Folders>,
}

impl Saving<'_> {
    /// Keeps this moment in a file of its own, which the game does not go on writing to.
    pub fn copy<G: Mission>(&mut self, session: &Session<G>, notices: &mut Notices) {
        let save = Save::from(session.history().clone());
        match save.write(&self.new_file(&save)) {
            Ok(()) => notices.done("Saved. Records lists your saved games."),
            Err(error) => notices.error(FAILED, error),
        }
        // The game itself stays the latest, for Continue.
        self.slot.saved_revision = None;
    }

    /// Removes a finished game's autosave, once the record book holds it.
    pub fn discard<G: Mission>(&mut self, session: &Session<G>, notices: &mut Notices) {
        self.slot.saved_revision = Some(session.revision());
        let path = self
            .slot
            .autosave
            .take()
            .map(|autosave| autosave.path().to_owned())
            .or_else(|| session.file.clone());
        if let Some(Err(error)) = path.as_deref().map(shelf::delete) {
            notices.error("The finished game's save could not be removed", error);
        }
    }

    fn new_file(&self, save: &Save) -> PathBuf {
        shelf::new_slot(&self.folders, save.level().name())
    }
}

/// Reads a saved game for launching, or tells the player why it cannot be read.
pub fn resume(path: &Path, notices: &mut Notices) -> Option<Launch> {
    let read = shelf::resume(path);
    let recovered = read
        .map_err(|error| notices.error("The saved game could not be opened", error))
        .ok()?;
    if let Some(notice) = recovered.notice {
        notices.error(
            "The save was damaged, so the one before it was opened",
            notice,
        );
    }
    Some(Launch::Resume(recovered.value.into(), path.to_owned()))
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Slot>();
}

pub(super) fn add_mission<G: Mission>(app: &mut App) {
    app.add_systems(Last, autosave::<G>.run_if(resource_exists::<Session<G>>))
        .add_systems(OnExit(G::SCREEN), close);
}

fn autosave<G: Mission>(
    session: Res<Session<G>>,
    mut saving: Saving,
    mut notices: ResMut<Notices>,
) {
    let worth_keeping = session.is_played() && !session.history().commands().is_empty();
    if worth_keeping
        && saving.slot.saved_revision.replace(session.revision()) != Some(session.revision())
    {
        let save = Save::from(session.history().clone());
        let path = session
            .file
            .clone()
            .unwrap_or_else(|| saving.new_file(&save));
        saving
            .slot
            .autosave
            .get_or_insert_with(|| Autosave::start(path))
            .store(save);
    }
    let failure = saving.slot.autosave.as_ref().and_then(Autosave::failure);
    if !std::mem::replace(&mut saving.slot.failing, failure.is_some())
        && let Some(error) = failure
    {
        notices.error(FAILED, error);
    }
}

fn close(mut slot: ResMut<Slot>, mut notices: ResMut<Notices>) {
    if let Some(Err(error)) = std::mem::take(&mut *slot).autosave.map(Autosave::finish) {
        notices.error(FAILED, error);
    }
}
