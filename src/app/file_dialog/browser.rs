//! In a browser a file is picked from the device or downloaded to it. Levels can also be kept in
//! the browser itself.

use std::path::PathBuf;

use bevy_egui::egui::{self, Context, Key, Ui};

use super::Browsing;
use crate::app::widgets::{self, Control, icon};
use crate::files::safe_file_name;
use crate::{browser, storage};

pub struct FileDialog {
    title: String,
    extensions: Vec<&'static str>,
    /// What to save it as.
    name: Option<String>,
    /// The program's own folder for such files.
    kept_in: Option<PathBuf>,
    is_picking: bool,
    deleting: Option<PathBuf>,
}

impl FileDialog {
    pub fn open(title: &str, _kind: &str, extensions: &[&'static str]) -> Self {
        Self {
            title: title.into(),
            extensions: extensions.into(),
            name: None,
            kept_in: None,
            is_picking: false,
            deleting: None,
        }
    }

    pub fn save(title: &str, kind: &str, extensions: &[&'static str], name: &str) -> Self {
        Self {
            name: Some(name.into()),
            ..Self::open(title, kind, extensions)
        }
    }

    pub fn starting_in(self, _: PathBuf) -> Self {
        self
    }

    pub fn with_shortcut(self, _name: &str, folder: PathBuf) -> Self {
        let kept_in = Some(folder);
        Self { kept_in, ..self }
    }

    pub fn is_saving(&self) -> bool {
        self.name.is_some()
    }

    pub fn show(&mut self, context: &Context) -> Browsing {
        let kept = self
            .kept_in
            .iter()
            .flat_map(|folder| storage::list(folder, &self.extensions));
        let kept = Vec::from_iter(kept);
        match (&self.name, &self.kept_in) {
            (Some(name), None) => {
                return Browsing::Picked([storage::DOWNLOADS, name].iter().collect());
            }
            (None, _) if kept.is_empty() && !self.is_picking => self.pick(),
            _ => {}
        }
        match browser::picked_file().filter(|_| self.is_picking) {
            Some(path) if path.is_empty() => return Browsing::Cancelled,
            Some(path) => return Browsing::Picked(path.into()),
            None => {}
        }
        let (chosen, dismissed) = widgets::dialog(context, &self.title.clone(), 420.0, |ui| {
            match self.is_saving() {
                true => self.place(ui),
                false => self.list(ui, kept),
            }
        });
        if let Some(path) = &self.deleting
            && let Some(answer) = widgets::confirm(
                context,
                "Delete this level?",
                "It cannot be brought back.",
                "Delete it",
            )
        {
            if answer {
                storage::remove(path).ok();
            }
            self.deleting = None;
        }
        chosen.unwrap_or(if dismissed {
            Browsing::Cancelled
        } else {
            Browsing::Open
        })
    }

    fn pick(&mut self) {
        self.is_picking = true;
        browser::pick_file(&format!(".{}", self.extensions.join(",.")));
    }

    fn list(&mut self, ui: &mut Ui, kept: Vec<PathBuf>) -> Option<Browsing> {
        let mut chosen = None;
        egui::ScrollArea::vertical()
            .max_height(320.0)
            .show(ui, |ui| {
                for path in kept {
                    ui.horizontal(|ui| {
                        if Control::new("Delete", "Remove it from this browser.")
                            .icon_only(icon::TRASH)
                            .show(ui)
                        {
                            self.deleting = Some(path.clone());
                        }
                        let name = path.file_name().unwrap_or_default().to_string_lossy();
                        if Control::new(name, "It is kept in this browser.").show(ui) {
                            chosen = Some(Browsing::Picked(path));
                        }
                    });
                }
            });
        ui.horizontal(|ui| {
            let pick = Control::new("From this device", "Choose a file.").icon(icon::FOLDER_OPEN);
            if pick.primary().show(ui) {
                self.pick();
            }
            cancel(ui).or(chosen)
        })
        .inner
    }

    fn place(&mut self, ui: &mut Ui) -> Option<Browsing> {
        let (name, extension) = (self.name.as_mut()?, self.extensions[0]);
        let label = ui.label("File name");
        ui.text_edit_singleline(name).labelled_by(label.id);
        let stem = safe_file_name(name.strip_suffix(extension).unwrap_or(name));
        let file = format!("{stem}.{extension}");
        let kept = self.kept_in.as_ref()?.join(&file);
        let keep = match storage::exists(&kept) {
            true => Control::new(
                format!("Replace {file}"),
                "This browser has a level of that name.",
            ),
            false => Control::new("Keep in this browser", "It is then listed under Open.")
                .key(Key::Enter)
                .primary(),
        };
        ui.horizontal_wrapped(|ui| {
            let download =
                Control::new("Download", "Save it on this device.").icon(icon::DOWNLOAD_SIMPLE);
            let places = [
                (keep, kept),
                (download, [storage::DOWNLOADS, &file].iter().collect()),
            ];
            let picked =
                places.map(|(button, path)| button.show(ui).then_some(Browsing::Picked(path)));
            cancel(ui).or(picked.into_iter().flatten().next())
        })
        .inner
    }
}

fn cancel(ui: &mut Ui) -> Option<Browsing> {
    let cancel = Control::new("Cancel", "Escape does the same.");
    cancel.show(ui).then_some(Browsing::Cancelled)
}
