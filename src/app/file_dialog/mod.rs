//! Asking the player for a file. Nothing else knows how that is done.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;

use std::path::PathBuf;

use bevy_egui::egui::{Context, Key, Modifiers};

#[cfg(target_family = "wasm")]
pub use browser::FileDialog;
#[cfg(not(target_family = "wasm"))]
pub use desktop::FileDialog;

pub enum Browsing {
    Open,
    Cancelled,
    Picked(PathBuf),
}

impl FileDialog {
    /// Shows the dialog, if there is one, and gives the path that was chosen. Call it before the
    /// screen beneath asks for Escape, which closes the dialog.
    pub fn browse(context: &Context, open: &mut Option<Self>) -> Option<PathBuf> {
        let mut dialog = open.take()?;
        if context.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape)) {
            return None;
        }
        match dialog.show(context) {
            Browsing::Picked(path) => return Some(path),
            Browsing::Open => *open = Some(dialog),
            Browsing::Cancelled => {}
        }
        None
    }
}
