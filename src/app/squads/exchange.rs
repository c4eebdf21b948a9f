//! Importing and exporting XWS, by the clipboard or a file.

use std::path::Path;

use bevy_egui::egui::{self, Key, ScrollArea, TextEdit, Ui};

use crate::app::dogfight::{cards, look, words};
use crate::app::file_dialog::FileDialog;
use crate::app::notices::Notices;
use crate::app::sharing::{self, Shared};
use crate::app::theme::{self, Tone};
use crate::app::widgets::{self, Control, icon};
use crate::dogfight::Squad;
use crate::files::xws::{self, Import};
use crate::files::{FileError, Limit, Text, squads};

const WIDTH: f32 = 520.0;
const EXTENSIONS: [&str; 3] = ["xws", "json", "xwc"];

#[derive(Default)]
pub enum Exchange {
    #[default]
    Closed,
    /// What has been pasted, and why it was refused.
    Pasting(String, Option<String>),
    Browsing(Option<FileDialog>),
    /// A container's squads, or one squad that needs a word before it is opened.
    Imported(Vec<Import>),
    Exporting,
}

impl Exchange {
    pub fn is_open(&self) -> bool {
        !matches!(self, Self::Closed)
    }

    pub fn offer_import(&mut self) {
        *self = Self::Pasting(String::new(), None);
    }

    pub fn offer_export(&mut self) {
        *self = Self::Exporting;
    }

    pub fn read_file(&mut self, path: &Path, notices: &mut Notices) {
        self.read(Text::read(path, Limit::SMALL), notices);
    }

    pub fn read(&mut self, text: Result<Text, FileError>, notices: &mut Notices) {
        *self = text
            .and_then(|text| Self::reading(&text))
            .unwrap_or_else(|error| {
                notices.error("The squad could not be imported", error);
                Self::Closed
            });
    }

    fn reading(text: &Text) -> Result<Self, FileError> {
        xws::read_all(text).map(Self::Imported)
    }

    /// Returns a squad once one has been imported.
    pub fn show(
        &mut self,
        context: &egui::Context,
        squad: &Squad,
        notices: &mut Notices,
    ) -> Option<Squad> {
        let (next, dismissed) = match self {
            Self::Closed => return None,
            Self::Pasting(text, fault) => widgets::dialog(context, "Import a squad", WIDTH, |ui| {
                paste(ui, text, fault)
            }),
            Self::Exporting => widgets::dialog(context, "Export the squad", WIDTH, |ui| {
                export(ui, squad, notices)
            }),
            Self::Browsing(dialog) => (browse(context, dialog, squad, notices), false),
            Self::Imported(imports) if imports.len() > 1 => {
                widgets::dialog(context, "Pick a squad", WIDTH, |ui| pick(ui, imports))
            }
            Self::Imported(imports) => {
                let accepted = accept(context, &imports[0])?;
                let squad = imports.swap_remove(0).squad;
                *self = Self::Closed;
                return accepted.then_some(squad);
            }
        };
        if let Some(next) = next.or(dismissed.then_some(Self::Closed)) {
            *self = next;
            context.request_repaint();
        }
        None
    }
}

fn cancel(ui: &mut Ui, label: &str) -> Option<Exchange> {
    Control::new(label, "Escape does the same.")
        .show(ui)
        .then_some(Exchange::Closed)
}

fn code(ui: &mut Ui, text: &mut dyn egui::TextBuffer) -> egui::Response {
    let field = TextEdit::multiline(text)
        .code_editor()
        .hint_text("Paste an XWS list here");
    ScrollArea::vertical()
        .max_height(260.0)
        .show(ui, |ui| {
            ui.add(field.desired_rows(12).desired_width(f32::INFINITY))
        })
        .inner
}

fn paste(ui: &mut Ui, text: &mut String, fault: &mut Option<String>) -> Option<Exchange> {
    ui.label("First-edition squad builders export XWS. Paste a list, or open its file.");
    let field = code(ui, text);
    if text.is_empty()
        && ui.memory(|memory| memory.focused().is_none())
        && !ui.input(|input| input.key_pressed(Key::Escape))
    {
        field.request_focus();
    }
    if let Some(fault) = fault {
        ui.colored_label(Tone::Bad.colour(), fault);
    }
    let row = ui.horizontal(|ui| {
        let read = Control::new("Read the list", "Import what you pasted.").primary();
        let mut next = None;
        if read
            .only_if(!text.trim().is_empty(), "Paste a list first.")
            .show(ui)
        {
            let read = Text::new("The pasted list", text.as_str(), Limit::SMALL)
                .and_then(|text| Exchange::reading(&text));
            next = read.map_err(|error| *fault = Some(error.to_string())).ok();
        }
        if Control::new("Open a file", "Import an .xws, .json or .xwc file.")
            .icon(icon::FOLDER_OPEN)
            .show(ui)
        {
            let dialog = FileDialog::open("Import a squad", "XWS squads", &EXTENSIONS);
            next = Some(Exchange::Browsing(Some(dialog)));
        }
        cancel(ui, "Cancel").or(next)
    });
    row.inner
}

fn export(ui: &mut Ui, squad: &Squad, notices: &mut Notices) -> Option<Exchange> {
    let text = xws::write(squad);
    code(ui, &mut text.as_str());
    let row = ui.horizontal(|ui| {
        let mut next = None;
        if Control::new("Copy the list", "Put it on the clipboard.")
            .icon(icon::COPY)
            .primary()
            .show(ui)
        {
            ui.copy_text(text);
            notices.done("The list is on the clipboard.");
            next = Some(Exchange::Closed);
        }
        if sharing::button("Pack the squad into a link.").show(ui) {
            sharing::copy(ui, Shared::Squad(squad.clone()));
            next = Some(Exchange::Closed);
        }
        if Control::new("Write a file", "Save it as an .xws file.")
            .icon(icon::FLOPPY_DISK)
            .show(ui)
        {
            let name = squads::file_name(squad);
            let dialog = FileDialog::save("Export the squad", "XWS squads", &EXTENSIONS, &name);
            next = Some(Exchange::Browsing(Some(dialog)));
        }
        cancel(ui, "Close").or(next)
    });
    row.inner
}

fn browse(
    context: &egui::Context,
    dialog: &mut Option<FileDialog>,
    squad: &Squad,
    notices: &mut Notices,
) -> Option<Exchange> {
    let is_export = dialog.as_ref()?.is_saving();
    let mut next = Exchange::Closed;
    match FileDialog::browse(context, dialog) {
        None if dialog.is_some() => return None,
        None => {}
        Some(path) if is_export => match squads::write(&path, squad) {
            Ok(()) => notices.done(format!("Wrote {}.", path.display())),
            Err(error) => notices.error("The squad could not be exported", error),
        },
        Some(path) => next.read_file(&path, notices),
    }
    Some(next)
}

fn pick(ui: &mut Ui, imports: &[Import]) -> Option<Exchange> {
    let mut next = None;
    ScrollArea::vertical().max_height(380.0).show(ui, |ui| {
        for import in imports {
            let picked = widgets::tile(ui, &import.squad.name, false, true, |ui| {
                widgets::strong(
                    ui,
                    &import.squad.name,
                    look::side_colour(import.squad.faction),
                );
                cards::line_up(ui, &import.squad, 24.0);
            });
            next = picked
                .then(|| Exchange::Imported(vec![import.clone()]))
                .or(next.take());
        }
    });
    cancel(ui, "Cancel").or(next)
}

/// Names every unknown card, and asks whether to go on without them. `None` until it is answered.
fn accept(context: &egui::Context, import: &Import) -> Option<bool> {
    let warnings: Vec<_> = import
        .problems
        .iter()
        .filter(|problem| !problem.is_error())
        .collect();
    if import.unknown.is_empty() && warnings.is_empty() {
        return Some(true);
    }
    let (answer, dismissed) = widgets::dialog(context, "About this list", WIDTH, |ui| {
        let squad = &import.squad;
        if !import.unknown.is_empty() {
            ui.label("Only the first edition's small and large ships can be flown. These are unknown here:");
            ScrollArea::vertical().max_height(260.0).show(ui, |ui| {
                ui.horizontal_wrapped(|ui| {
                    import
                        .unknown
                        .iter()
                        .for_each(|card| drop(widgets::chip(ui, card, Tone::Caution.colour())))
                });
            });
        }
        for warning in warnings {
            ui.colored_label(
                Tone::Caution.colour(),
                words::capitalised(&warning.cause) + ".",
            );
        }
        let ships = words::counted(squad.ships.len(), "ship", "ships");
        widgets::strong(
            ui,
            format!("That leaves {ships}, worth {} points.", squad.points()),
            theme::TEXT,
        );
        cards::line_up(ui, squad, 32.0);
        let row = ui.horizontal(|ui| {
            let label = if import.unknown.is_empty() {
                "Open it"
            } else {
                "Fly without them"
            };
            let open = Control::new(label, "Open what is left in the builder.")
                .key(Key::Enter)
                .primary();
            let opened = open
                .only_if(!squad.ships.is_empty(), "None of its ships is known.")
                .show(ui);
            cancel(ui, "Cancel")
                .map(|_| false)
                .or(opened.then_some(true))
        });
        row.inner
    });
    answer.or(dismissed.then_some(false))
}
