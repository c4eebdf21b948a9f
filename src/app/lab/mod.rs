//! The lab: many games of one level, what its pieces are worth, a search for a better layout, and
//! the notebook of runs.

mod figures;
mod map;
mod notebook;
mod picture;
mod plan;
mod runs;
mod shelf;
mod species;
pub(super) mod task;
mod tuning;
mod verdict;
mod worth;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;
use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};
use bevy_egui::egui::{self, Align, CentralPanel, ComboBox, Key, Layout, Panel, ScrollArea, Ui};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::charts;
use super::export::Export;
use super::launch::Launch;
use super::notices::Notices;
use super::preferences::{Folders, Preferences};
use super::screen::{self, Navigator, Panels, Screen};
use super::theme;
use super::widgets::{Control, icon};
use crate::app::file_dialog::FileDialog;
use crate::files::notebook::Notebook;
use crate::files::{Level, levels};
use crate::storage;

use super::armies::sides::Sides;
use crate::files::armies::Duty;
use notebook::Request;
use shelf::{Errand, Shelf};
use task::Wake;

const SIDEBAR_WIDTH: f32 = 268.0;
/// A bar narrower than this shows its pages by their icons.
const ROOM_FOR_WORDS: f32 = 1160.0;
/// The opacity of results that the plan has moved on from.
const STALE: f32 = 0.35;

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Results,
    Worth,
    Tune,
    Notebook,
}

/// It outlives the screen, so that results survive a visit to the editor or a replay.
#[derive(Resource)]
struct Lab {
    level: Level,
    /// The editor's level, which may be in no file.
    brought: Option<Level>,
    /// What is chosen in place of the own force and horde of `plain`, to make `level`.
    sides: Sides,
    plain: Level,
    tab: Tab,
    plan: plan::Plan,
    runs: runs::Page,
    worth: worth::Page,
    tuning: tuning::Page,
    notebook: notebook::Page,
    shelf: Shelf,
    export: Export,
    picker: Option<FileDialog>,
    wake: Wake,
}

pub(super) fn plugin(app: &mut App) {
    let show = show.in_set(Panels::Screen).run_if(in_state(Screen::Lab));
    app.add_systems(Update, open)
        .add_systems(EguiPrimaryContextPass, show);
}

fn open(
    mut launches: MessageReader<Launch>,
    mut lab: Option<ResMut<Lab>>,
    mut navigator: Navigator,
    mut commands: Commands,
    folders: Res<Folders>,
    window: Res<EventLoopProxyWrapper>,
) {
    for launch in launches.read() {
        let (level, tab) = match launch {
            Launch::Lab(level) => (level, Tab::Results),
            Launch::Tune(level) => (level, Tab::Tune),
            _ => continue,
        };
        match &mut lab {
            Some(lab) => lab.enter(level, tab),
            None => {
                let window = (**window).clone();
                let wake = Arc::new(move || _ = window.send_event(WinitUserEvent::WakeUp));
                let mut lab = Lab::new(level.clone(), Notebook::new(&folders), wake);
                lab.enter(level, tab);
                commands.insert_resource(lab);
            }
        }
        navigator.go(Screen::Lab);
    }
}

/// The level, unless it is a built-in one.
fn own(level: &Level) -> Option<Level> {
    let file = level.to_file();
    let is_built_in = levels::built_in()
        .iter()
        .any(|known| known.to_file() == file);
    (!is_built_in).then(|| level.clone())
}

fn show(
    mut contexts: EguiContexts,
    mut lab: ResMut<Lab>,
    mut notices: ResMut<Notices>,
    preferences: Res<Preferences>,
    mut navigator: Navigator,
    mut launches: MessageWriter<Launch>,
) -> Result {
    let mut ui = screen::root(&mut contexts)?;
    let is_covered = lab.export.is_asking() || lab.picker.is_some();
    launches.write_batch(lab.poll(ui.ctx(), &mut notices));
    if charts::top_bar(&mut ui, "Lab", |ui| {
        lab.tools(ui, &preferences.recent_files, &mut notices)
    }) {
        lab.stop();
        navigator.back();
    }
    if lab.has_sidebar() {
        let sidebar = Panel::left("plan").frame(theme::panel()).resizable(false);
        sidebar.exact_size(SIDEBAR_WIDTH).show(&mut ui, |ui| {
            // While a file dialog covers the screen, Enter belongs to it.
            let body = |ui: &mut Ui| {
                ui.add_enabled_ui(!is_covered, |ui| {
                    lab.armies(ui, &mut notices);
                    lab.sidebar(ui)
                })
            };
            ScrollArea::vertical().auto_shrink(false).show(ui, body);
        });
    }
    let room = CentralPanel::default().frame(egui::Frame::new().fill(theme::ROOM).inner_margin(10));
    if let Some(after) = room.show(&mut ui, |ui| lab.page(ui)).inner {
        lab.stop();
        let before = if lab.level.is_version_of(&after) {
            &lab.level
        } else {
            &after
        }
        .clone();
        launches.write(Launch::Adopt { before, after });
    }
    if lab.shelf.is_busy() {
        ui.ctx().request_repaint_after_secs(0.05);
    }
    Ok(())
}

/// The frame of a panel that stands to the right of the charts or the board.
fn beside() -> egui::Frame {
    egui::Frame::new().outer_margin(egui::Margin {
        left: 8,
        ..default()
    })
}

impl Lab {
    fn new(level: Level, notebook: Notebook, wake: Wake) -> Self {
        Self {
            brought: None,
            sides: default(),
            plain: level.clone(),
            level,
            tab: Tab::Results,
            plan: default(),
            runs: default(),
            worth: default(),
            tuning: default(),
            notebook: default(),
            shelf: Shelf::new(notebook),
            export: default(),
            picker: None,
            wake,
        }
    }

    fn enter(&mut self, level: &Level, tab: Tab) {
        (self.brought, self.tab) = (own(level), tab);
        self.change_level(level.clone());
        self.shelf.send(Errand::Read);
    }

    fn change_level(&mut self, level: Level) {
        if level.to_file() != self.level.to_file() {
            (self.sides, self.plain) = (default(), level.clone());
            self.run_on(level);
        }
    }

    fn armies(&mut self, ui: &mut Ui, notices: &mut Notices) {
        let Level::Horde(plain) = &self.plain else {
            return;
        };
        let mut sides: Sides = self.sides.clone();
        for duty in [Duty::Defend, Duty::Attack] {
            ui.horizontal(|ui| sides.row(ui, duty, &plain.file, 0.0));
        }
        if sides != self.sides {
            match sides.on(&self.plain) {
                Ok(level) => {
                    self.sides = sides;
                    self.run_on(level);
                }
                Err(cause) => notices.refuse(cause),
            }
        }
    }

    fn run_on(&mut self, level: Level) {
        if level.to_file() != self.level.to_file() {
            self.level = level;
            self.runs.clear(&mut self.shelf);
            self.worth = default();
            self.tuning.clear();
        }
    }

    fn open_file(&mut self, path: &Path, notices: &mut Notices) {
        match Level::load(path) {
            Ok(level) => self.change_level(level),
            Err(error) => notices.error("The level could not be opened", error),
        }
    }

    fn stop(&mut self) {
        self.runs.stop();
        self.worth.stop();
        self.tuning.stop();
    }

    /// Looks in on the dialogs and on the work in the background. Gives a game that is ready to watch.
    fn poll(&mut self, context: &egui::Context, notices: &mut Notices) -> Option<Launch> {
        self.export.update(context, notices);
        if let Some(path) = FileDialog::browse(context, &mut self.picker) {
            self.open_file(&path, notices);
        }
        self.worth.poll(context, notices);
        self.tuning.poll(context, notices);
        let save = self.runs.poll(context, &mut self.shelf, notices);
        self.shelf.poll(notices);
        Some(Launch::Replay(save?.into()))
    }

    fn has_sidebar(&self) -> bool {
        !matches!(
            (self.tab, &self.level),
            (Tab::Notebook, _) | (Tab::Tune, Level::Dogfight(_))
        )
    }

    fn sidebar(&mut self, ui: &mut Ui) {
        let (level, plan, wake) = (&self.level, &mut self.plan, &self.wake);
        match (self.tab, level) {
            (Tab::Worth, _) => self.worth.sidebar(ui, level, plan, wake),
            (Tab::Tune, Level::Horde(level)) => {
                let last = self
                    .shelf
                    .before(&self.level, None)
                    .map(|run| &run.findings.results);
                self.tuning.sidebar(ui, level, plan, last, wake)
            }
            _ => self.runs.sidebar(ui, level, plan, &self.shelf, wake),
        }
    }

    /// Gives a level to take to the editor.
    fn page(&mut self, ui: &mut Ui) -> Option<Level> {
        match (self.tab, &self.level) {
            (Tab::Results, level) => self.runs.show(ui, level, &self.plan, &self.shelf),
            (Tab::Worth, level) => self.worth.show(ui, level, &self.plan),
            (Tab::Tune, Level::Horde(level)) => return self.tuning.show(ui, level),
            (Tab::Tune, Level::Dogfight(_)) => {
                let advice =
                    "The search moves terrain until the defenders last as long as you ask.";
                charts::vacancy(
                    ui,
                    icon::CROSSHAIR,
                    "Only a horde level can be tuned",
                    advice,
                );
            }
            (Tab::Notebook, _) => match self.notebook.show(ui, &mut self.shelf)? {
                Request::Show(path) => self.open_run(ui, &path, None),
                Request::Compare(new, old) => self.open_run(ui, &new, Some(&old)),
                Request::Restore(path) => {
                    return Some(self.shelf.find(&path)?.findings.level().clone());
                }
            },
        }
        None
    }

    /// Shows a run from the notebook, ready to be run again.
    fn open_run(&mut self, ui: &Ui, path: &Path, against: Option<&Path>) {
        let Some(findings) = self.shelf.find(path).map(|run| run.findings.clone()) else {
            return;
        };
        self.change_level(findings.level().clone());
        self.runs.clear(&mut self.shelf);
        self.plan.follow(&findings);
        if let Some(run) = self.shelf.find(path) {
            self.runs.open(run, against, &self.plan);
        }
        self.tab = Tab::Results;
        ui.ctx().request_repaint();
    }

    fn tabs(&mut self, ui: &mut Ui) {
        let tabs = [
            (
                Tab::Results,
                "Results",
                icon::CHART_BAR,
                Key::Num1,
                "Run the level, and see how the games went.",
            ),
            (
                Tab::Worth,
                "Pieces",
                icon::SCALES,
                Key::Num2,
                "What each piece is worth.",
            ),
            (
                Tab::Tune,
                "Tune",
                icon::CROSSHAIR,
                Key::Num3,
                "Search for a layout that meets a goal.",
            ),
            (
                Tab::Notebook,
                "Notebook",
                icon::NOTEBOOK,
                Key::Num4,
                "Every run so far, to name, compare and restore.",
            ),
        ];
        let is_narrow = ui.ctx().content_rect().width() < ROOM_FOR_WORDS;
        for (tab, label, sign, key, tip) in tabs {
            let control = Control::new(label, tip).key(key).selected(self.tab == tab);
            let control = if is_narrow {
                control.icon_only(sign)
            } else {
                control.icon(sign)
            };
            if control.show(ui) {
                self.tab = tab;
                if tab == Tab::Notebook {
                    self.shelf.send(Errand::Read);
                }
            }
        }
    }

    fn tools(&mut self, ui: &mut Ui, recent: &[PathBuf], notices: &mut Notices) {
        let (mut chosen, mut chosen_file) = (None, None);
        let levels = ComboBox::from_id_salt("level")
            .width((ui.ctx().content_rect().width() - 680.0).clamp(100.0, 220.0))
            .height(ui.ctx().content_rect().height() - 90.0)
            .truncate();
        levels.selected_text(self.level.name()).show_ui(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            if let Some(level) = &self.brought {
                let name = format!("{}, as in the editor", level.name());
                chosen = ui
                    .selectable_label(false, name)
                    .clicked()
                    .then(|| level.clone());
            }
            for path in recent.iter().filter(|path| storage::exists(path)) {
                let file = path.file_name().unwrap_or_default().to_string_lossy();
                let name = format!("{file}, as saved");
                let entry = ui.selectable_label(false, name);
                if entry.on_hover_text(path.to_string_lossy()).clicked() {
                    chosen_file = Some(path);
                }
            }
            for level in levels::built_in() {
                if ui
                    .selectable_label(level.name() == self.level.name(), level.name())
                    .on_hover_text(level.blurb())
                    .clicked()
                {
                    chosen = Some(level.clone());
                }
            }
        });
        if let Some(path) = chosen_file {
            self.open_file(path, notices);
        }
        if let Some(level) = chosen {
            self.change_level(level);
        }
        if Control::new("Open", "Run a level from a file.")
            .icon(icon::FOLDER_OPEN)
            .show(ui)
        {
            self.picker = Some(FileDialog::open("Open a level", "Levels", &["ron"]));
        }
        ui.separator();
        self.tabs(ui);
        if self.tab == Tab::Results {
            let layout = Layout::right_to_left(Align::Center);
            ui.with_layout(layout, |ui| self.runs.exports(ui, &mut self.export));
        }
    }
}
