//! The page of results: starting a run, its charts, and another run to set against it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy_egui::egui::{self, ComboBox, Label, Panel, RichText, Ui};

use super::map::{self, Maps};
use super::plan::Plan;
use super::shelf::{Errand, Kept, Shelf};
use super::task::{self, Task, Wake};
use super::{STALE, figures, species, verdict};
use crate::app::charts;
use crate::app::export::Export;
use crate::app::memo::Memo;
use crate::app::notices::Notices;
use crate::app::theme::{self, Tone};
use crate::app::widgets::{self, Control, icon};
use crate::clock;
use crate::files::levels::Scoring;
use crate::files::records::counted;
use crate::files::{Level, Save};
use crate::jobs::{Job, lock};
use crate::lab::study::Games;
use crate::lab::{Findings, LabError, Results, Trial, changes};
use crate::table::RULES_VERSION;

/// The share of the width beside the sidebar that one board takes, and that two do.
const MAP_SHARES: [f32; 2] = [0.38, 0.5];
/// The room that the species keep under the board.
const SPECIES_HEIGHT: f32 = 260.0;
/// The height of a chart's title and margins.
const CHART_TRIM: f32 = 41.0;
const CHANGES_SHOWN: usize = 6;

/// The findings are copied only if a game is added while a frame holds them.
#[derive(Clone)]
struct Run {
    findings: Arc<Findings>,
    /// Its file in the notebook, once it has one.
    path: Option<PathBuf>,
}

#[derive(Clone, Default, PartialEq)]
enum Against {
    #[default]
    RunBefore,
    Nothing,
    Kept(PathBuf),
}

#[derive(Default)]
pub struct Page {
    task: Option<Task<Run>>,
    /// A run that has ended. It is shown while there is no task.
    ended: Option<Run>,
    /// The plan that the shown run was made with.
    planned: Plan,
    against: Against,
    changes: Memo<[Option<PathBuf>; 2], Vec<String>>,
    maps: Maps,
    species: species::Card,
    /// A game that is being played again, to be watched.
    fetching: Option<Job<Result<Save, LabError>>>,
}

impl Page {
    fn shown(&self) -> Option<Run> {
        let run = self.task.as_ref().map(|task| task.found().clone());
        (run.or_else(|| self.ended.clone())).filter(|run| !run.findings.rows.is_empty())
    }

    fn other<'a>(&self, shelf: &'a Shelf, run: &Run) -> Option<&'a Kept> {
        let level = run.findings.level();
        let other = match &self.against {
            Against::Nothing => None,
            Against::RunBefore => shelf.before(level, run.path.as_deref()),
            Against::Kept(path) => shelf.find(path),
        };
        other.filter(|other| {
            other.findings.level().mode() == level.mode() && Some(&other.path) != run.path.as_ref()
        })
    }

    pub fn stop(&mut self) {
        self.task.iter().for_each(Task::cancel);
        self.fetching = None;
    }

    /// A run under way is stopped, and goes in the notebook as far as it has come.
    pub fn clear(&mut self, shelf: &mut Shelf) {
        if self.task.take().is_some() {
            shelf.send(Errand::Read);
        }
        (self.ended, self.changes) = (None, Memo::default());
    }

    pub fn open(&mut self, run: &Kept, against: Option<&Path>, plan: &Plan) {
        let (findings, path) = (run.findings.clone(), Some(run.path.clone()));
        (self.ended, self.planned) = (Some(Run { findings, path }), plan.clone());
        self.against = against.map_or(Against::Nothing, |path| Against::Kept(path.into()));
    }

    /// Gives a game that is ready to watch.
    pub fn poll(
        &mut self,
        context: &egui::Context,
        shelf: &mut Shelf,
        notices: &mut Notices,
    ) -> Option<Save> {
        if let Some(ended) = self.task.as_mut().and_then(|task| task.poll(context)) {
            self.ended = self.task.take().map(|task| task.found().clone());
            shelf.send(Errand::Read);
            if let Err(cause) = ended {
                notices.error("The run was not finished and kept", cause);
            }
        }
        let fetching = self.fetching.as_mut()?;
        context.request_repaint();
        let fetched = fetching.poll()?;
        self.fetching = None;
        (fetched.map_err(|error| notices.error("The game could not be played again", error))).ok()
    }

    fn start(&mut self, level: &Level, plan: &Plan, shelf: &Shelf, wake: &Wake) {
        let (seating, batch) = (plan.seating(level), plan.batch());
        let findings = Findings::new(level, seating, batch.first_seed).into();
        let (level, notebook) = (level.clone(), shelf.notebook.clone());
        let run = Run {
            findings,
            path: None,
        };
        let games = Games(level.clone(), seating, batch);
        let take = |run: &mut Run, played| Arc::make_mut(&mut run.findings).add(played);
        self.task = Some(Task::start(
            games,
            batch.games,
            run,
            wake,
            take,
            move |run| {
                let findings = lock(run).findings.clone();
                if !findings.rows.is_empty() {
                    let path = notebook.keep(&level, findings.to_page(clock::now()))?;
                    lock(run).path = Some(path);
                }
                Ok(())
            },
        ));
        (self.ended, self.changes, self.planned) = (None, Memo::default(), plan.clone());
    }

    pub fn sidebar(
        &mut self,
        ui: &mut Ui,
        level: &Level,
        plan: &mut Plan,
        shelf: &Shelf,
        wake: &Wake,
    ) {
        ui.add_enabled_ui(self.task.is_none(), |ui| plan.form(ui, level));
        let run = Control::new("Run", "Play the games, and keep them in the notebook.");
        if task::control(ui, self.task.as_ref(), run) {
            self.start(level, plan, shelf, wake);
        }
        if let Some(run) = self.shown() {
            self.comparison(ui, &run, shelf);
            self.landmarks(ui, &run.findings);
        }
    }

    fn comparison(&mut self, ui: &mut Ui, run: &Run, shelf: &Shelf) {
        let mode = run.findings.level().mode();
        let runs = shelf.contents.runs.iter().rev();
        let others = runs
            .filter(|it| it.findings.level().mode() == mode && Some(&it.path) != run.path.as_ref());
        if others.clone().next().is_none() {
            return;
        }
        widgets::section(ui, "Compare with");
        let chosen = match (&self.against, self.other(shelf, run)) {
            (Against::RunBefore, _) => "The run before",
            (_, other) => other.map_or("Nothing", Kept::title),
        };
        let list = ComboBox::from_id_salt("against")
            .width(ui.available_width())
            .height(360.0);
        list.truncate().selected_text(chosen).show_ui(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.selectable_value(&mut self.against, Against::Nothing, "Nothing");
            ui.selectable_value(&mut self.against, Against::RunBefore, "The run before");
            for other in others {
                let name = format!("{}, {}", other.title(), other.date());
                let entry =
                    ui.selectable_value(&mut self.against, Against::Kept(other.path.clone()), name);
                entry.on_hover_ui(|ui| {
                    ui.label(verdict::headline(&other.findings.results));
                    widgets::note(ui, verdict::particulars(&other.findings.results));
                });
            }
        });
        let Some(other) = self.other(shelf, run) else {
            return;
        };
        let pair = [run.path.clone(), Some(other.path.clone())];
        let lines = self.changes.get(pair, || {
            changes::between_runs(&other.findings, &run.findings)
        });
        theme::card().show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 3.0;
            verdict::show(ui, &other.findings, &run.findings);
            ui.separator();
            verdict::list(ui, lines, CHANGES_SHOWN);
        });
    }

    fn landmarks(&mut self, ui: &mut Ui, findings: &Findings) {
        let results = &findings.results;
        widgets::section(ui, &format!("Watch the {}", results.level.side_names()[0]));
        let unit = if results.level.scoring() == Scoring::Kills {
            "kill"
        } else {
            "round"
        };
        for game in results.landmarks() {
            let what = match (results.level.scoring(), game.name) {
                (Scoring::Wins, "best") => "Quickest win".to_owned(),
                (Scoring::Wins, "worst") => "Quickest loss".to_owned(),
                (_, name) => format!("Their {name} game"),
            };
            let label = format!("{what}: {}", counted(game.value, unit));
            let watch = Control::new(label, format!("Replay the game with seed {}.", game.seed))
                .icon(icon::FILM_STRIP)
                .only_if(
                    findings.rules == RULES_VERSION,
                    "It was played under other rules.",
                )
                .only_if(self.fetching.is_none(), "A game is being made ready.");
            if watch.at_least(ui.available_width(), 0.0).show(ui) {
                let trial = Trial::seated(&results.level, findings.seating);
                self.fetching = Some(Job::short(move || trial.save(game.seed)));
            }
        }
    }

    pub fn exports(&self, ui: &mut Ui, export: &mut Export) {
        let run = self.shown().map(|run| run.findings);
        let mut pressed = |label: &str, tip: &str| {
            let control = Control::new(label, tip).icon(icon::EXPORT);
            let is_pressed = control
                .only_if(run.is_some(), "Run some games first.")
                .show(ui);
            run.clone().filter(|_| is_pressed)
        };
        let name = run.as_ref().map_or("", |run| run.level().name());
        let shown = self.maps.shown;
        if let Some(run) = pressed("PNG", "Export the board with its heat map.") {
            export.ask("Heat map", name, "png", move || {
                map::to_png(&run.results, shown)
            });
        }
        if let Some(run) = pressed("JSON", "Export the totals, as `sim --json` prints them.") {
            export.ask("Results", name, "json", move || {
                Ok(run.results.to_json().into())
            });
        }
        if let Some(run) = pressed("CSV", "Export one row for each game.") {
            export.ask("Games", name, "csv", move || Ok(run.to_csv()));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, level: &Level, plan: &Plan, shelf: &Shelf) {
        let run = self.shown();
        let other = run.as_ref().and_then(|run| self.other(shelf, run));
        if let Some(run) = &run {
            headings(ui, run, other, shelf, *plan != self.planned);
        }
        let results = run.as_ref().map(|run| &run.findings.results);
        let other = other.map(|other| &other.findings.results);
        let boards = usize::from(other.is_some());
        let width = (ui.available_width() * MAP_SHARES[boards])
            .min((ui.available_height() - SPECIES_HEIGHT).max(120.0) * (boards + 1) as f32);
        let panel = Panel::right("map")
            .frame(super::beside())
            .show_separator_line(false);
        panel
            .resizable(false)
            .exact_size(width)
            .show(ui, |ui| match results {
                Some(results) => {
                    charts::titled(ui, "Where they fall", |ui| {
                        self.maps.show(ui, results, other)
                    });
                    charts::titled(ui, "In an average game", |ui| {
                        self.species.show(ui, results, other)
                    });
                }
                None => {
                    charts::titled(ui, "The board", |ui| self.maps.show_bare(ui, level));
                    ui.weak(level.blurb());
                }
            });
        let Some(results) = results else {
            let advice = match shelf.before(level, None) {
                Some(_) => "The lab will compare it with this level's last run in the notebook.",
                None => {
                    "The computer plays both sides many times over, and the lab shows how the games went."
                }
            };
            let title = if self.task.is_some() {
                "Playing the first games"
            } else {
                "Press Run"
            };
            return charts::vacancy(ui, icon::FLASK, title, advice);
        };
        figures::tiles(ui, results, other);
        let height = (ui.available_height() - ui.spacing().item_spacing.y) / 2.0 - CHART_TRIM;
        figures::curve(ui, results, other, height);
        figures::histogram(ui, results, other, height);
    }
}

/// Says what is shown, and dims what follows if it is stale.
fn headings(ui: &mut Ui, run: &Run, other: Option<&Kept>, shelf: &Shelf, is_stale: bool) {
    let mut line = |words: String, colour| {
        ui.add(
            Label::new(
                RichText::new(words)
                    .font(theme::bold(theme::BODY))
                    .color(colour),
            )
            .truncate(),
        );
    };
    let results: &Results = &run.findings.results;
    let kept = run.path.as_ref().and_then(|path| shelf.find(path));
    let title = kept.map_or(results.level.name(), Kept::title);
    let heading = format!("{title}: {}", verdict::particulars(results));
    match is_stale {
        true => line(
            format!("From the last run, {heading}. Press Run for the new plan."),
            Tone::Caution.colour(),
        ),
        false => line(heading, theme::TEXT),
    }
    if let Some(other) = other {
        let particulars = verdict::particulars(&other.findings.results);
        line(
            format!("Against {}, {}: {particulars}", other.title(), other.date()),
            theme::MUTED,
        );
    }
    if is_stale {
        ui.multiply_opacity(STALE);
    }
}
