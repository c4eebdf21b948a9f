//! Opening, saving and closing, and the questions that keep work from being lost.

mod import;
mod prompts;
mod recovery;

use std::path::{Path, PathBuf};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use self::import::Importer;
use self::recovery::Recovery;
use super::Editor;
use super::design::LevelDesign;
use super::document::Document;
use crate::app::file_dialog::FileDialog;
use crate::app::launch::Closing;
use crate::app::notices::Notices;
use crate::app::preferences::{Folders, Preferences};
use crate::app::screen::Navigator;
use crate::files::{FileError, LevelFile, uvtt};
use crate::horde::level::Mat;
use crate::storage::{self, Kind};

const LARGEST_PICTURE_MEGABYTES: u64 = 384;

/// Something that would lose the open level's changes.
pub enum Intent {
    Replace(Box<Document>),
    Leave,
    Quit,
}

/// Why a file is being chosen.
pub enum Purpose {
    Open,
    Import,
    Mat,
    /// With what to do once it is saved.
    Save(Option<Intent>),
}

enum Prompt {
    Unsaved(Intent),
    Choose(Purpose, FileDialog),
    Import(Box<Importer>),
    ChangedOnDisk,
    Recover(Box<(Recovery, Document)>),
}

#[derive(Resource, Default)]
pub struct Filing {
    prompt: Option<Prompt>,
    recovery: Option<Recovery>,
    /// A full disk is reported once, not after every stroke.
    recovery_failed: bool,
}

/// The editor with all that its files concern.
#[derive(SystemParam)]
pub struct EditorContext<'w> {
    pub editor: ResMut<'w, Editor>,
    pub notices: ResMut<'w, Notices>,
    pub preferences: ResMut<'w, Preferences>,
    pub navigator: Navigator<'w>,
    filing: ResMut<'w, Filing>,
    folders: Res<'w, Folders>,
    closing: ResMut<'w, Closing>,
}

impl EditorContext<'_> {
    /// Does it at once, or asks first if changes would be lost.
    pub fn intend(&mut self, intent: Intent) {
        if self.editor.document.is_unsaved() {
            self.filing.prompt = Some(Prompt::Unsaved(intent));
        } else {
            self.carry_out(intent);
        }
    }

    pub fn open(&mut self, document: Result<Document, String>) {
        match document {
            Ok(document) => self.intend(Intent::Replace(document.into())),
            Err(cause) => self.notices.error("The level could not be opened", cause),
        }
    }

    fn carry_out(&mut self, intent: Intent) {
        if self.editor.document.is_unsaved() {
            *self.editor = Editor::default();
        }
        self.drop_recovery();
        match intent {
            Intent::Replace(document) => {
                if let Some(path) = document.path() {
                    self.preferences.remember_file(path);
                }
                *self.editor = Editor::new(*document);
            }
            Intent::Leave => self.navigator.back(),
            Intent::Quit => (self.closing.asked, self.closing.held) = (true, false),
        }
    }

    pub fn save(&mut self, then: Option<Intent>) {
        match self.editor.document.path().map(Path::to_owned) {
            Some(_) if self.editor.document.notice_change_on_disk() => {
                self.filing.prompt = Some(Prompt::ChangedOnDisk)
            }
            Some(path) => self.save_as(&path, then),
            None => self.choose(Purpose::Save(then)),
        }
    }

    fn save_as(&mut self, path: &Path, then: Option<Intent>) {
        self.editor.document.name_after(path);
        let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
        match self.editor.document.save(path) {
            Ok(None) => self.notices.done(format!("Saved as {}", name(path))),
            Ok(Some(kept)) => self.notices.done(format!(
                "Saved as {}. Your own text, with its comments, is kept beside it as {}",
                name(path),
                name(&kept)
            )),
            Err(error) => return self.notices.error("The level was not saved", error),
        }
        self.preferences.remember_file(path);
        self.drop_recovery();
        if let Some(intent) = then {
            self.carry_out(intent);
        }
    }

    pub fn choose(&mut self, purpose: Purpose) {
        let own_folder = self
            .editor
            .document
            .path()
            .and_then(Path::parent)
            .filter(|folder| storage::kind(folder) == Some(Kind::Folder));
        let levels = self.folders.levels();
        // If it cannot be made, the dialog says so and offers other places.
        storage::make_folder(&levels).ok();
        let start = own_folder.map_or(levels.clone(), Path::to_owned);
        let dialog = match purpose {
            Purpose::Open => FileDialog::open(
                "Open a level",
                "Levels and maps",
                &[&["ron"], &uvtt::EXTENSIONS[..]].concat(),
            )
            .starting_in(start),
            Purpose::Import => {
                FileDialog::open("Choose a map", "Universal VTT maps", &uvtt::EXTENSIONS)
            }
            Purpose::Mat => FileDialog::open(
                "Choose a picture",
                "Pictures",
                &["png", "jpg", "jpeg", "webp"],
            ),
            Purpose::Save(_) => {
                let name = format!("{}.ron", self.editor.document.stem());
                FileDialog::save("Save the level", "Levels", &["ron"], &name).starting_in(start)
            }
        }
        .with_shortcut("My levels", levels);
        self.filing.prompt = Some(Prompt::Choose(purpose, dialog));
    }

    pub fn chosen(&mut self, purpose: Purpose, path: PathBuf) {
        let extension = path.extension().unwrap_or_default();
        let is_a_map = uvtt::EXTENSIONS
            .iter()
            .any(|known| extension.eq_ignore_ascii_case(known));
        match purpose {
            Purpose::Open if !is_a_map => self.open(Document::load(&path)),
            Purpose::Open | Purpose::Import => {
                self.filing.prompt = Some(Prompt::Import(Importer::new(path).into()))
            }
            Purpose::Save(then) => self.save_as(&with_extension(path), then),
            Purpose::Mat => {
                if let LevelFile::Horde(file) = &mut self.editor.document.design.mission {
                    match read_mat(&path, file.board) {
                        Ok(mat) => file.mat = Some(mat),
                        Err(error) => self.notices.error("The picture could not be used", error),
                    }
                }
            }
        }
    }

    fn imported(&mut self, level: crate::horde::LevelFile) {
        let design = LevelDesign::new(LevelFile::Horde(level.into()));
        self.open(design.map(|design| Document::new(design, None).unsaved()));
    }

    /// Offers what a crashed window left, unless that would cost what is open.
    pub fn offer_recovery(&mut self) {
        if self.filing.prompt.is_none() && !self.editor.document.is_unsaved() {
            self.filing.prompt = Recovery::orphan(&self.folders.recovery())
                .map(|found| Prompt::Recover(found.into()));
        }
    }

    /// Between gestures: ends the undo step, keeps the recovery copy and watches the file.
    pub fn rest(&mut self) {
        self.editor.document.commit();
        if self.filing.prompt.is_none() && self.editor.document.notice_change_on_disk() {
            self.filing.prompt = Some(Prompt::ChangedOnDisk);
        }
        if !self.editor.document.is_unsaved() {
            self.drop_recovery();
        } else if let Err(error) = self.keep_recovery()
            && !std::mem::replace(&mut self.filing.recovery_failed, true)
        {
            self.notices
                .error("Unsaved work is not being kept against a crash", error);
        }
    }

    fn keep_recovery(&mut self) -> Result<(), FileError> {
        let recovery = match self.filing.recovery.take() {
            Some(recovery) => recovery,
            None => Recovery::start(&self.folders.recovery())?,
        };
        self.filing
            .recovery
            .insert(recovery)
            .keep(&self.editor.document)
    }

    fn drop_recovery(&mut self) {
        if let Some(recovery) = self.filing.recovery.take() {
            recovery.discard();
        }
    }
}

/// A name typed without `.ron` gets it, unless that would replace a file that nobody asked about.
fn with_extension(path: PathBuf) -> PathBuf {
    let named = path.with_added_extension("ron");
    let has_it = path
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("ron"));
    if has_it || storage::exists(&named) {
        path
    } else {
        named
    }
}

fn read_mat(path: &Path, board: (f32, f32)) -> Result<Mat, FileError> {
    let most = LARGEST_PICTURE_MEGABYTES << 20;
    let bytes = storage::read(path, most + 1).map_err(|error| FileError::reading(path, &error))?;
    let mat = match bytes.len() as u64 > most {
        true => Err(format!(
            "the file is larger than the limit of {LARGEST_PICTURE_MEGABYTES} MB"
        )),
        false => Mat::from_picture(&bytes, Some(board)),
    };
    mat.map_err(|cause| FileError::new(path.display(), cause))
}
