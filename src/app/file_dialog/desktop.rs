//! The disk, browsed in the window.

use std::path::PathBuf;

use bevy_egui::egui::{Align2, Context, Vec2};
use egui_file_dialog::{DialogMode, DialogState};

use super::Browsing;

/// Drawn in the window, for files of one kind.
pub struct FileDialog {
    dialog: Box<egui_file_dialog::FileDialog>,
    mode: DialogMode,
    is_shown: bool,
}

impl FileDialog {
    pub fn open(title: &str, kind: &str, extensions: &[&'static str]) -> Self {
        let dialog = egui_file_dialog::FileDialog::new()
            .title(title)
            .add_file_filter_extensions(kind, extensions.to_vec())
            .default_file_filter(kind)
            .add_save_extension(kind, extensions[0])
            .default_save_extension(kind)
            .anchor(Align2::CENTER_CENTER, Vec2::ZERO)
            .default_size([760.0, 440.0]);
        Self {
            dialog: dialog.into(),
            mode: DialogMode::PickFile,
            is_shown: false,
        }
    }

    /// It saves with the first extension.
    pub fn save(title: &str, kind: &str, extensions: &[&'static str], name: &str) -> Self {
        let mut this = Self::open(title, kind, extensions);
        *this.dialog = this.dialog.default_file_name(name);
        this.mode = DialogMode::SaveFile;
        this
    }

    pub fn starting_in(mut self, folder: PathBuf) -> Self {
        *self.dialog = self.dialog.initial_directory(folder);
        self
    }

    /// Lists one of the program's own folders beside the system's places.
    pub fn with_shortcut(mut self, name: &str, folder: PathBuf) -> Self {
        *self.dialog =
            (self.dialog).add_quick_access("Empty Chair", |places| places.add_path(name, folder));
        self
    }

    pub fn is_saving(&self) -> bool {
        self.mode == DialogMode::SaveFile
    }

    pub fn show(&mut self, context: &Context) -> Browsing {
        // It reads its folder on starting, so that waits until it is fully set up.
        if !std::mem::replace(&mut self.is_shown, true) {
            match self.mode {
                DialogMode::SaveFile => self.dialog.save_file(),
                _ => self.dialog.pick_file(),
            }
        }
        match self.dialog.update(context).state() {
            DialogState::Open => Browsing::Open,
            DialogState::Picked(path) => Browsing::Picked(path.clone()),
            _ => Browsing::Cancelled,
        }
    }
}
