//! The dialog that turns a Universal VTT map into a level, showing the result as it is set up.

use std::path::PathBuf;

use bevy_egui::egui::{self, Key, TextureHandle, TextureOptions, Ui};

use crate::app::art;
use crate::app::editor::background::Background;
use crate::app::editor::fields;
use crate::app::theme::Tone;
use crate::app::widgets::{self, Control};
use crate::files::uvtt::{self, Import, Options};
use crate::files::{Limit, Text};
use crate::horde::LevelFile;
use crate::horde::terrain::limits::PIECE_HEIGHT;

const PREVIEW: f32 = 280.0;

pub struct Importer {
    path: PathBuf,
    options: Options,
    trial: Background<(PathBuf, Options), Result<(Import, egui::ColorImage), String>>,
    preview: Option<TextureHandle>,
}

fn try_import((path, options): &(PathBuf, Options)) -> Result<(Import, egui::ColorImage), String> {
    let import = Text::read(path, Limit::MAP).and_then(|text| uvtt::import(&text, *options));
    let import = import.map_err(|error| error.to_string())?;
    let picture = art::board(&import.level, 2 * PREVIEW as u32);
    let size = [picture.width() as usize, picture.height() as usize];
    Ok((
        import,
        egui::ColorImage::from_rgba_premultiplied(size, picture.data()),
    ))
}

impl Importer {
    pub fn new(path: PathBuf) -> Self {
        Self {
            path,
            options: Options::default(),
            trial: Background::default(),
            preview: None,
        }
    }

    /// None until the player answers, and then the level unless it was cancelled.
    pub fn show(&mut self, context: &egui::Context) -> Option<Option<LevelFile>> {
        let ready = self
            .trial
            .ask(context, (self.path.clone(), self.options), try_import);
        if !ready {
            self.preview = None;
        }
        let (answer, dismissed) = widgets::dialog(context, "Import a map", 660.0, |ui| {
            self.settings(ui);
            ui.separator();
            ui.horizontal_top(|ui| {
                ui.set_min_height(PREVIEW);
                self.outcome(ui, ready);
            });
            let import = self
                .trial
                .answer()
                .and_then(|trial| trial.as_ref().ok())
                .filter(|_| ready);
            ui.horizontal(|ui| {
                let accept = Control::new("Import", "Open this as a new level.")
                    .key(Key::Enter)
                    .primary();
                if accept
                    .only_if(import.is_some(), "There is no level to open yet.")
                    .show(ui)
                {
                    return Some(import.map(|(import, _)| import.level.clone()));
                }
                Control::new("Cancel", "Keep the level that is open.")
                    .show(ui)
                    .then_some(None)
            })
            .inner
        });
        answer.or(dismissed.then_some(None))
    }

    fn settings(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            fields::number(
                ui,
                "Wall height",
                &mut self.options.wall_height,
                PIECE_HEIGHT,
                "\"",
            );
            ui.add_space(12.0);
            let mut chosen = self.options.scale.is_some();
            let tip = "Otherwise the map fills a table, with doors as wide as it can afford.";
            if widgets::toggle(ui, &mut chosen, "Set the scale", tip) {
                let shown = self.trial.answer().and_then(|trial| trial.as_ref().ok());
                self.options.scale = chosen.then(|| shown.map_or(2.0, |(import, _)| import.scale));
            }
            if let Some(scale) = &mut self.options.scale {
                fields::number(ui, "One square is", scale, 0.1..=24.0, "\"");
            }
        });
    }

    fn outcome(&mut self, ui: &mut Ui, ready: bool) {
        match self.trial.answer().filter(|_| ready) {
            Some(Ok((import, picture))) => {
                let load = || {
                    ui.ctx()
                        .load_texture("map", picture.clone(), TextureOptions::LINEAR)
                };
                let preview = &*self.preview.get_or_insert_with(load);
                ui.add(egui::Image::new(preview).fit_to_exact_size(egui::Vec2::splat(PREVIEW)));
                egui::ScrollArea::vertical()
                    .max_height(PREVIEW)
                    .show(ui, |ui| {
                        ui.vertical(|ui| import.notes.iter().for_each(|note| drop(ui.label(note))));
                    });
            }
            Some(Err(cause)) => drop(ui.vertical(|ui| ui.colored_label(Tone::Bad.colour(), cause))),
            None => drop(widgets::note(ui, "Reading the map...")),
        }
    }
}
