//! The record book and the saved games, to open or replay.

mod book;
mod saves;

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, CentralPanel, Layout, Ui};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use jiff::Timestamp;

use super::coach::ReviewAsked;
use super::export::Export;
use super::launch::Launch;
use super::notices::Notices;
use super::opening::Open;
use super::preferences::Folders;
use super::screen::{self, Navigator, Panels, Screen};
use super::widgets::{self, Control, icon};
use super::{charts, play, theme};
use crate::app::file_dialog::FileDialog;
use crate::clock;
use crate::files::records::{Record, Records};
use crate::files::saves::shelf::{self, SavedGame};
use crate::files::{Home, Save, bundle};

const ROW_HEIGHT: f32 = 46.0;
const WIDEST_PAGE: f32 = 1000.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Records,
    Saves,
}

enum Request {
    Resume(PathBuf),
    Replay(PathBuf),
    Review(PathBuf),
    Delete(Entry),
}

enum Entry {
    Save(PathBuf),
    Record(Box<Record>),
}

#[derive(Resource, Default)]
struct RecordsScreen {
    tab: Tab,
    book: book::Book,
    saves: Vec<SavedGame>,
    picker: Option<FileDialog>,
    export: Export,
    /// What the player is being asked about.
    deleting: Option<Entry>,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<RecordsScreen>()
        .add_systems(OnEnter(Screen::Records), enter)
        .add_systems(
            EguiPrimaryContextPass,
            show.in_set(Panels::Screen)
                .run_if(in_state(Screen::Records)),
        );
}

fn enter(mut state: ResMut<RecordsScreen>, folders: Res<Folders>, mut notices: ResMut<Notices>) {
    state.saves = shelf::list(&folders);
    let trouble = match Records::load(&folders) {
        Ok(loaded) => {
            state.book.open(loaded.value);
            loaded.notice
        }
        Err(error) => Some(error),
    };
    if let Some(error) = trouble {
        notices.error("The records could not be read", error);
    }
}

fn show(
    mut contexts: EguiContexts,
    mut state: ResMut<RecordsScreen>,
    folders: Res<Folders>,
    mut notices: ResMut<Notices>,
    mut navigator: Navigator,
    mut launches: MessageWriter<Launch>,
    mut opens: MessageWriter<Open>,
    mut commands: Commands,
) -> Result {
    let mut ui = screen::root(&mut contexts)?;
    let picked = FileDialog::browse(ui.ctx(), &mut state.picker);
    state.export.update(ui.ctx(), &mut notices);
    state.confirm_deletion(ui.ctx(), &folders, &mut notices);
    if charts::top_bar(&mut ui, "Records", |ui| state.tools(ui, &folders)) {
        navigator.back();
    }
    if state.tab == Tab::Records {
        state.book.contests(&mut ui);
    }

    let shown = page(&mut ui, |ui| match state.tab {
        Tab::Records => state.book.ranking(ui, &folders),
        Tab::Saves => saves::show(ui, &state.saves),
    });
    let mut read = |path: &Path| {
        let save = Save::read(path);
        save.map_err(|error| notices.error("The game could not be opened", error))
            .ok()
    };
    opens.write_batch(picked.map(Open::File));
    match shown {
        Some(Request::Resume(path)) => {
            launches.write_batch(play::resume(&folders, &path, &mut notices));
            state.saves = shelf::list(&folders);
        }
        Some(Request::Replay(path)) => {
            launches.write_batch(read(&path).map(|save| Launch::Replay(save.into())));
        }
        Some(Request::Review(path)) => {
            if let Some(save) = read(&path) {
                commands.insert_resource(ReviewAsked);
                launches.write(Launch::Replay(save.into()));
            }
        }
        Some(Request::Delete(entry)) => state.deleting = Some(entry),
        None => {}
    }
    Ok(())
}

impl RecordsScreen {
    fn tools(&mut self, ui: &mut Ui, home: &Home) {
        let saves = format!("Saved games ({})", self.saves.len());
        let tabs = [
            (
                Tab::Records,
                "Best scores",
                "Every game that you have finished.",
            ),
            (Tab::Saves, saves.as_str(), "Games that are under way."),
        ];
        widgets::choice(ui, &mut self.tab, &tabs);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let open = Control::new(
                "Open a file",
                "Go on with a saved game, replay one, or import all that another copy exported.",
            );
            if open.icon(icon::FOLDER_OPEN).show(ui) {
                let (kind, extensions) = ("Saved games and bundles", ["json", bundle::EXTENSION]);
                self.picker = Some(FileDialog::open("Open a file", kind, &extensions));
            }
            let tip = "One zip of your saves, records, levels, squads, lab runs and settings, to keep or to open in another copy.";
            if Control::new("Export everything", tip).icon(icon::EXPORT).show(ui) {
                let home = home.clone();
                self.export.ask("Bundle", "Empty Chair", bundle::EXTENSION, move || bundle::export(&home));
            }
        });
    }

    fn confirm_deletion(&mut self, context: &egui::Context, home: &Home, notices: &mut Notices) {
        let ask = |entry: &Entry| {
            let title = match entry {
                Entry::Save(_) => "Delete this saved game?",
                Entry::Record(_) => "Delete this record and its replay?",
            };
            widgets::confirm(context, title, "It cannot be brought back.", "Delete it")
        };
        let Some(answer) = self.deleting.as_ref().and_then(ask) else {
            return;
        };
        let deleted = match self.deleting.take().filter(|_| answer) {
            Some(Entry::Save(path)) => shelf::delete(&path),
            Some(Entry::Record(record)) => {
                Records::delete(home, &record).map(|book| self.book.open(book.value))
            }
            None => return,
        };
        self.saves = shelf::list(home);
        if let Err(error) = deleted {
            notices.error("It could not be deleted", error);
        }
    }
}

/// A column in the middle of the space that the panels have left.
pub(super) fn page<R>(ui: &mut Ui, body: impl FnOnce(&mut Ui) -> R) -> R {
    let room = egui::Frame::new().fill(theme::ROOM).inner_margin(18);
    let shown = CentralPanel::default().frame(room).show(ui, |ui| {
        let spare = (ui.available_width() - WIDEST_PAGE).max(0.0);
        let column = ui.max_rect().shrink2(egui::vec2(spare / 2.0, 0.0));
        ui.scope_builder(egui::UiBuilder::new().max_rect(column), body)
            .inner
    });
    shown.inner
}

/// A scrolling list of cards, of which only those in view are laid out. `row` fills one from the
/// right, and its first result that is not `None` is returned.
fn list(
    ui: &mut Ui,
    rows: usize,
    mut row: impl FnMut(&mut Ui, usize) -> Option<Request>,
) -> Option<Request> {
    let mut request = None;
    let card = theme::card().inner_margin(egui::Margin::symmetric(12, 0));
    egui::ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        ROW_HEIGHT,
        rows,
        |ui, in_view| {
            for index in in_view {
                card.show(ui, |ui| {
                    let size = egui::vec2(ui.available_width(), ROW_HEIGHT);
                    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
                        ui.set_min_size(size);
                        request = row(ui, index).or(request.take());
                    });
                });
            }
        },
    );
    request
}

/// Text in a column of fixed width, in a row that is filled from the left.
fn cell(ui: &mut Ui, width: f32, text: impl Into<egui::WidgetText>) {
    ui.allocate_ui_with_layout(
        egui::vec2(width, ROW_HEIGHT),
        Layout::left_to_right(Align::Center),
        |ui| {
            ui.set_min_width(width);
            ui.add(egui::Label::new(text).truncate());
        },
    );
}

pub(super) fn local_time(moment: Timestamp) -> String {
    clock::local(moment)
        .strftime("%-d %b %Y, %H:%M")
        .to_string()
}
