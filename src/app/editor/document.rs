//! The open level, with its undo steps and its file.

use std::path::{Path, PathBuf};

use super::design::LevelDesign;
use crate::files::levels::EDITED;
use crate::files::{Draft, FileError, Level, safe_file_name};
use crate::horde::level::limits::LONGEST_NAME;
use crate::storage::{self, Facts};
use crate::table::{Problem, Undo};

pub struct Document {
    /// Change it freely: whatever has changed by the next `commit` is one undo step.
    pub design: LevelDesign,
    committed: LevelDesign,
    undo: Undo<LevelDesign>,
    /// What could be had again without this document, if anything.
    saved: Option<LevelDesign>,
    path: Option<PathBuf>,
    stamp: Option<Facts>,
}

impl Document {
    /// A design that is unchanged, so that closing it loses nothing.
    pub fn new(design: LevelDesign, path: Option<PathBuf>) -> Self {
        Self {
            committed: design.clone(),
            saved: Some(design.clone()),
            undo: Undo::default(),
            stamp: path.as_deref().and_then(storage::facts),
            design,
            path,
        }
    }

    pub fn of(draft: Draft) -> Result<Self, String> {
        let name = draft
            .path
            .as_ref()
            .map(|path| format!("{}:\n", path.display()));
        let design =
            LevelDesign::new(draft.file).map_err(|cause| name.unwrap_or_default() + &cause)?;
        Ok(Self::new(design, draft.path))
    }

    pub fn load(path: &Path) -> Result<Self, String> {
        Self::of(Draft::load(path).map_err(|error| error.to_string())?)
    }

    /// Marks it as existing nowhere else.
    pub fn unsaved(self) -> Self {
        Self {
            saved: None,
            ..self
        }
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The stem of its file, or of the file that it would be saved as.
    pub fn stem(&self) -> String {
        match self.path().and_then(Path::file_stem) {
            Some(stem) => stem.to_string_lossy().into_owned(),
            None => safe_file_name(self.design.mission.name()),
        }
    }

    pub fn level(&self) -> Result<Level, Vec<Problem>> {
        let (mut file, mut id) = (self.design.file(), self.stem());
        // So that no result is taken for that of the saved level.
        if self
            .saved
            .as_ref()
            .is_some_and(|saved| *saved != self.design)
        {
            let name = file.name_mut();
            *name = name
                .chars()
                .take(LONGEST_NAME - EDITED.len())
                .chain(EDITED.chars())
                .collect();
            id += "-edited";
        }
        Level::new(file, &id)
    }

    pub fn is_unsaved(&self) -> bool {
        self.saved.as_ref() != Some(&self.design)
    }

    pub fn commit(&mut self) {
        if self.design != self.committed {
            let before = std::mem::replace(&mut self.committed, self.design.clone());
            self.undo.remember(before);
        }
    }

    /// Drops what has changed since the last commit.
    pub fn revert(&mut self) {
        self.design = self.committed.clone();
    }

    pub fn can_undo(&self) -> bool {
        self.undo.can_undo() || self.design != self.committed
    }

    pub fn can_redo(&self) -> bool {
        self.undo.can_redo()
    }

    pub fn undo(&mut self) {
        self.commit();
        self.undo.undo(&mut self.committed);
        self.revert();
    }

    /// Takes back what has changed since the last commit. Redo brings it back.
    pub fn abandon_gesture(&mut self) {
        if self.design != self.committed {
            self.undo();
        }
    }

    pub fn redo(&mut self) {
        self.commit();
        self.undo.redo(&mut self.committed);
        self.revert();
    }

    /// Gives a level that was never named the name of its first file.
    pub fn name_after(&mut self, path: &Path) {
        let unnamed = [LevelDesign::blank_horde(), LevelDesign::blank_dogfight()];
        let name = self.design.mission.name_mut();
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let is_unnamed = unnamed.iter().any(|blank| blank.mission.name() == name);
        if self.path.is_none() && is_unnamed && stem != safe_file_name(name) {
            *name = stem.chars().take(LONGEST_NAME).collect();
        }
    }

    /// Gives the name that the file's earlier text was kept under, if it had comments to lose.
    pub fn save(&mut self, path: &Path) -> Result<Option<PathBuf>, FileError> {
        let kept = self.design.file().rewrite(path)?;
        self.saved = Some(self.design.clone());
        self.stamp = storage::facts(path);
        self.path = Some(path.to_owned());
        Ok(kept)
    }

    /// Says, once for each change, whether something else has written or removed its file. What
    /// is open then counts as unsaved.
    pub fn notice_change_on_disk(&mut self) -> bool {
        let now = self.path().and_then(storage::facts);
        if std::mem::replace(&mut self.stamp, now) == now {
            return false;
        }
        let on_disk = self.path().and_then(|path| Self::load(path).ok());
        let on_disk = on_disk.map(|document| document.design);
        let differs = on_disk.is_none() || on_disk != self.saved;
        self.saved = on_disk;
        differs && now.is_some() && self.is_unsaved()
    }

    /// Takes up what its file holds now, as a step that can be undone.
    pub fn reload(&mut self) -> Result<(), String> {
        let fresh = Self::load(self.path().ok_or("this level has no file")?)?;
        self.commit();
        (self.design, self.saved, self.stamp) = (fresh.design, fresh.saved, fresh.stamp);
        self.commit();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gesture_is_one_step_and_undoing_to_the_saved_state_clears_the_mark() {
        let mut document = Document::new(LevelDesign::blank_horde(), None);
        document.design.surprise(1);
        document.design.pieces.pop();
        let after = document.design.clone();
        assert!(document.is_unsaved());
        document.undo();
        assert!(!document.is_unsaved() && !document.can_undo());
        document.redo();
        assert_eq!(document.design, after);
    }

    #[test]
    fn unsaved_edits_do_not_go_by_the_saved_levels_name() {
        let mut document = Document::new(LevelDesign::blank_horde(), Some("yard.ron".into()));
        let names = |level: Level| [level.name().to_owned(), level.id().to_owned()];
        assert_eq!(names(document.level().unwrap()), ["Untitled", "yard"]);
        document.design.surprise(1);
        assert_eq!(
            names(document.level().unwrap()),
            ["Untitled (edited)", "yard-edited"]
        );
    }

    #[test]
    fn a_change_on_disk_is_noticed_once_and_a_broken_file_leaves_the_work() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("côte.ron");
        let mut document = Document::new(LevelDesign::blank_horde(), None);
        document.save(&path).unwrap();
        assert!(!document.notice_change_on_disk());

        let mut theirs = LevelDesign::blank_horde();
        theirs.surprise(2);
        theirs.file().write(&path).unwrap();
        assert!(document.notice_change_on_disk() && !document.notice_change_on_disk());
        document.reload().unwrap();
        assert!(document.design == theirs && !document.is_unsaved());

        std::fs::write(&path, "Horde(").unwrap();
        assert!(document.notice_change_on_disk() && document.reload().is_err());
        assert!(document.design == theirs && document.is_unsaved());
    }
}
