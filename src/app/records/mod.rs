//! The record book and the saved games, to open or replay.

mod book;
mod shelf;

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, CentralPanel, Layout, Ui};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use egui_file_dialog::FileDialog;
use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::launch::Launch;
use super::notices::Notices;
use super::preferences::Folders;
use super::screen::{self, Navigator, Panels, Screen};
use super::widgets::{self, Control, icon};
use super::{charts, play, theme};
use crate::files::Save;
use crate::files::records::Records;
use crate::files::saves::shelf::{self as saved, SavedGame};

const ROW_HEIGHT: f32 = 46.0;
const WIDEST_PAGE: f32 = 1000.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Records,
    Saves,
}

enum Wish {
    Resume(PathBuf),
    Replay(PathBuf),
    Delete(PathBuf),
}

#[derive(Resource, Default)]
struct Archive {
    tab: Tab,
    book: book::Book,
    saves: Vec<SavedGame>,
    picker: Option<FileDialog>,
    /// The save that the player is being asked about.
    deleting: Option<PathBuf>,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Archive>()
        .add_systems(OnEnter(Screen::Records), enter)
        .add_systems(
            EguiPrimaryContextPass,
            show.in_set(Panels::Screen)
                .run_if(in_state(Screen::Records)),
        );
}

fn enter(mut archive: ResMut<Archive>, folders: Res<Folders>, mut notices: ResMut<Notices>) {
    archive.saves = saved::list(&folders);
    let trouble = match Records::load(&folders) {
        Ok(loaded) => {
            archive.book.open(loaded.value);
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
    mut archive: ResMut<Archive>,
    folders: Res<Folders>,
    mut notices: ResMut<Notices>,
    mut navigator: Navigator,
    mut launches: MessageWriter<Launch>,
) -> Result {
    let mut ui = screen::root(&mut contexts)?;
    let picked = widgets::browse(ui.ctx(), &mut archive.picker);
    archive.confirm_deletion(ui.ctx(), &mut notices);
    if charts::top_bar(&mut ui, "Records", |ui| archive.tools(ui)) {
        navigator.back();
    }
    if archive.tab == Tab::Records {
        archive.book.contests(&mut ui);
    }

    let shown = page(&mut ui, |ui| match archive.tab {
        Tab::Records => archive.book.ranking(ui, &folders),
        Tab::Saves => shelf::show(ui, &archive.saves),
    });
    match shown.or(picked.map(Wish::Replay)) {
        Some(Wish::Resume(path)) => {
            launches.write_batch(play::resume(&path, &mut notices));
            archive.saves = saved::list(&folders);
        }
        Some(Wish::Replay(path)) => match Save::read(&path) {
            Ok(save) => drop(launches.write(Launch::Replay(save.into()))),
            Err(error) => notices.error("The game could not be opened", error),
        },
        Some(Wish::Delete(path)) => archive.deleting = Some(path),
        None => {}
    }
    Ok(())
}

impl Archive {
    fn tools(&mut self, ui: &mut Ui) {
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
                "Replay a game from elsewhere. You can take it over at any point.",
            );
            if open.icon(icon::FOLDER_OPEN).show(ui) {
                self.picker
                    .insert(widgets::file_dialog(
                        "Replay a saved game",
                        "Saved games",
                        &["json"],
                    ))
                    .pick_file();
            }
        });
    }

    fn confirm_deletion(&mut self, context: &egui::Context, notices: &mut Notices) {
        let ask = || {
            widgets::confirm(
                context,
                "Delete this saved game?",
                "It cannot be brought back.",
                "Delete it",
            )
        };
        let Some(answer) = self.deleting.as_ref().and_then(|_| ask()) else {
            return;
        };
        if let Some(path) = self.deleting.take().filter(|_| answer) {
            match saved::delete(&path) {
                Ok(()) => self.saves.retain(|game| game.path != path),
                Err(error) => notices.error("The saved game could not be deleted", error),
            }
        }
    }
}

/// A column in the middle of the space that the panels have left.
fn page<R>(ui: &mut Ui, body: impl FnOnce(&mut Ui) -> R) -> R {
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
    mut row: impl FnMut(&mut Ui, usize) -> Option<Wish>,
) -> Option<Wish> {
    let mut wish = None;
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
                        wish = row(ui, index).or(wish.take());
                    });
                });
            }
        },
    );
    wish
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

fn local_time(moment: Timestamp) -> String {
    moment
        .to_zoned(TimeZone::system())
        .strftime("%-d %b %Y, %H:%M")
        .to_string()
}
