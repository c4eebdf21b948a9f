//! The lab: many games of one level, summed up while they are played.

mod figures;
mod map;
mod plan;
mod run;
mod sidebar;
mod verdict;

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};
use bevy_egui::egui::{self, Align, CentralPanel, ComboBox, Layout, Panel, Ui};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::charts;
use super::export::Export;
use super::launch::Launch;
use super::notices::Notices;
use super::preferences::Preferences;
use super::screen::{self, Navigator, Panels, Screen};
use super::theme::{self, Tone};
use super::widgets::{self, Control, icon};
use crate::app::file_dialog::FileDialog;
use crate::files::records::counted;
use crate::files::{Level, Save, levels};
use crate::jobs::Job;
use crate::lab::LabError;
use crate::storage;

use run::{Findings, Run};
use sidebar::Request;

const SIDEBAR_WIDTH: f32 = 268.0;
/// The share of the width beside the sidebar that the board takes.
const MAP_SHARE: f32 = 0.38;
/// The room that the species keep under the board.
const SPECIES_HEIGHT: f32 = 260.0;
/// The height of a chart's title and margins.
const CHART_TRIM: f32 = 41.0;
/// The opacity of results that the plan has moved on from.
const STALE: f32 = 0.35;

/// It outlives the screen, so that a pin survives a visit to the editor or a replay.
#[derive(Resource)]
struct Lab {
    level: Level,
    /// The editor's level, which may be in no file.
    brought: Option<Level>,
    plan: plan::Plan,
    run: Option<Run>,
    /// The plan that `run` was started with.
    planned: plan::Plan,
    pinned: Option<Findings>,
    map: map::Map,
    species: figures::Species,
    export: Export,
    picker: Option<FileDialog>,
    /// A game that is being played again, to be watched.
    fetching: Option<Job<Result<Save, LabError>>>,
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
) {
    for launch in launches.read() {
        let Launch::Lab(level) = launch else { continue };
        match &mut lab {
            Some(lab) => {
                lab.brought = own(level);
                lab.change_level(level.clone());
            }
            None => commands.insert_resource(Lab::new(level.clone())),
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
    window: Res<EventLoopProxyWrapper>,
) -> Result {
    let mut ui = screen::root(&mut contexts)?;
    let is_covered = lab.export.is_asking() || lab.picker.is_some();
    launches.write_batch(lab.poll(ui.ctx(), &mut notices));
    if charts::top_bar(&mut ui, "Lab", |ui| {
        lab.tools(ui, &preferences.recent_files, &mut notices)
    }) {
        lab.run.iter().for_each(Run::cancel);
        lab.fetching = None;
        navigator.back();
    }
    let sidebar = Panel::left("plan")
        .frame(theme::panel())
        .resizable(false)
        .exact_size(SIDEBAR_WIDTH);
    match sidebar
        .show(&mut ui, |ui| sidebar::show(ui, &mut lab, is_covered))
        .inner
    {
        Some(Request::Run) => {
            let window = (**window).clone();
            lab.start(move || _ = window.send_event(WinitUserEvent::WakeUp));
        }
        Some(Request::Cancel) => lab.run.iter().for_each(Run::cancel),
        Some(Request::Pin) => lab.pinned = lab.run.as_ref().map(|run| run.findings().clone()),
        Some(Request::Unpin) => lab.pinned = None,
        Some(Request::Watch(seed)) => lab.fetch(seed),
        None => {}
    }
    let room = egui::Frame::new().fill(theme::ROOM).inner_margin(10);
    CentralPanel::default()
        .frame(room)
        .show(&mut ui, |ui| lab.results(ui));
    Ok(())
}

impl Lab {
    fn new(level: Level) -> Self {
        Self {
            brought: own(&level),
            level,
            plan: default(),
            run: None,
            planned: default(),
            pinned: None,
            map: default(),
            species: default(),
            export: default(),
            picker: None,
            fetching: None,
        }
    }

    fn change_level(&mut self, level: Level) {
        if level.to_file() != self.level.to_file() {
            self.level = level;
            self.run = None;
            self.map = default();
        }
    }

    fn open_file(&mut self, path: &Path, notices: &mut Notices) {
        match Level::load(path) {
            Ok(level) => self.change_level(level),
            Err(error) => notices.error("The level could not be opened", error),
        }
    }

    fn start(&mut self, wake: impl Fn() + Send + 'static) {
        let trial = self.plan.trial(&self.level);
        self.run = Some(Run::start(trial, self.plan.batch(), wake));
        self.planned = self.plan.clone();
        self.map.forget_heat();
    }

    fn fetch(&mut self, seed: u64) {
        let trial = self.run.as_ref().map(|run| run.findings().trial.clone());
        self.fetching = trial.map(|trial| Job::short(move || trial.save(seed)));
    }

    /// Looks in on the dialogs and on the work in the background. Gives a game that is ready to watch.
    fn poll(&mut self, context: &egui::Context, notices: &mut Notices) -> Option<Launch> {
        self.export.update(context, notices);
        if let Some(path) = FileDialog::browse(context, &mut self.picker) {
            self.open_file(&path, notices);
        }
        if let Some(Err(cause)) = self.run.as_mut().map(Run::poll) {
            notices.error("The run stopped early", cause);
        }
        if self.fetching.is_some() || self.run.as_ref().is_some_and(Run::is_stopping) {
            context.request_repaint();
        }
        let fetched = self.fetching.as_mut()?.poll()?;
        self.fetching = None;
        let save =
            fetched.map_err(|error| notices.error("The game could not be played again", error));
        Some(Launch::Replay(save.ok()?.into()))
    }

    fn tools(&mut self, ui: &mut Ui, recent: &[PathBuf], notices: &mut Notices) {
        let (mut chosen, mut chosen_file) = (None, None);
        let levels = ComboBox::from_id_salt("level")
            .width(220.0)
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
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.exports(ui));
    }

    fn exports(&mut self, ui: &mut Ui) {
        let run = self
            .run
            .as_ref()
            .filter(|run| run.findings().results.games() > 0);
        let mut pressed = |label: &str, tip: &str| {
            let control = Control::new(label, tip)
                .icon(icon::EXPORT)
                .only_if(run.is_some(), "Run some games first.");
            let is_pressed = control.show(ui);
            run.filter(|_| is_pressed).map(|run| run.findings().clone())
        };
        let (name, shown) = (self.level.name(), self.map.shown);
        if let Some(findings) = pressed("PNG", "Export the board with its heat map.") {
            self.export.ask("Heat map", name, "png", move || {
                map::to_png(&findings.results, shown)
            });
        }
        if let Some(findings) = pressed("JSON", "Export the totals, as `sim --json` prints them.") {
            self.export.ask("Results", name, "json", move || {
                Ok(findings.results.to_json().into())
            });
        }
        if let Some(findings) = pressed("CSV", "Export one row for each game.") {
            self.export
                .ask("Games", name, "csv", move || Ok(findings.to_csv()));
        }
    }

    fn results(&mut self, ui: &mut Ui) {
        let findings = self.run.as_ref().map(Run::findings);
        let results = findings
            .as_ref()
            .map(|findings| &findings.results)
            .filter(|results| results.games() > 0);
        if let Some(results) = results {
            let heading = format!(
                "{} from seed {}, {}",
                counted(results.games(), "game"),
                results.first_seed,
                results.players
            );
            if self.plan == self.planned {
                widgets::strong(ui, heading, theme::TEXT);
            } else {
                let heading = format!("From the last run: {heading}. Press Run for the new plan.");
                widgets::strong(ui, heading, Tone::Caution.colour());
                ui.multiply_opacity(STALE);
            }
        }
        let width = (ui.available_width() * MAP_SHARE).min(ui.available_height() - SPECIES_HEIGHT);
        let beside = egui::Frame::new().outer_margin(egui::Margin {
            left: 8,
            ..default()
        });
        Panel::right("map")
            .frame(beside)
            .show_separator_line(false)
            .resizable(false)
            .exact_size(width)
            .show(ui, |ui| {
                let title = if results.is_some() {
                    "Where they fall"
                } else {
                    "The board"
                };
                charts::titled(ui, title, |ui| self.map.show(ui, &self.level, results));
                match results {
                    Some(results) => charts::titled(ui, "In an average game", |ui| {
                        self.species.show(ui, results)
                    }),
                    None => drop(ui.weak(self.level.blurb())),
                }
            });
        let Some(results) = results else {
            let advice = "The computer plays both sides many times over, and the lab shows how the games went.";
            let is_running = self.run.as_ref().is_some_and(Run::is_running);
            return charts::vacancy(
                ui,
                icon::FLASK,
                if is_running {
                    "Playing the first games"
                } else {
                    "Press Run"
                },
                advice,
            );
        };
        figures::tiles(ui, results);
        let pinned = (self.pinned.as_ref())
            .filter(|pinned| {
                findings
                    .as_ref()
                    .is_some_and(|present| !present.is_same_as(pinned))
            })
            .map(|pinned| &pinned.results)
            .filter(|pinned| pinned.level.scoring() == results.level.scoring());
        let height = (ui.available_height() - ui.spacing().item_spacing.y) / 2.0 - CHART_TRIM;
        figures::curve(ui, results, pinned, height);
        figures::histogram(ui, results, height);
    }
}
