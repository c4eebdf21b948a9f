//! The notebook's page: every run, with what changed since the one before.

use std::path::PathBuf;

use bevy_egui::egui::{
    self, Align, Key, Label, Layout, RichText, ScrollArea, TextEdit, Ui, Vec2, vec2,
};

use super::shelf::{Errand, Kept, Shelf};
use super::{picture, verdict};
use crate::app::charts;
use crate::app::theme::{self, Tone};
use crate::app::widgets::{self, Control, icon};
use crate::files::notebook::LONGEST_NAME;
use crate::files::records::counted;
use crate::lab::pieces;
use crate::table::Vector;

const SKETCH: f32 = 92.0;
const ROW_HEIGHT: f32 = SKETCH + 20.0;
const BUTTONS_WIDTH: f32 = 184.0;
const LINES_SHOWN: usize = 4;

pub enum Request {
    Show(PathBuf),
    /// The new run and the old.
    Compare(PathBuf, PathBuf),
    Restore(PathBuf),
}

#[derive(Default)]
pub struct Page {
    /// The run that is being named, and the name so far.
    naming: Option<(PathBuf, String)>,
    deleting: Option<PathBuf>,
    /// The first of two runs to compare.
    picked: Option<PathBuf>,
    errand: Option<Errand>,
}

impl Page {
    pub fn show(&mut self, ui: &mut Ui, shelf: &mut Shelf) -> Option<Request> {
        self.picked.take_if(|path| shelf.find(path).is_none());
        faults(ui, shelf);
        let runs = &shelf.contents.runs;
        if runs.is_empty() {
            let title = if shelf.is_busy() {
                "Opening the notebook"
            } else {
                "No runs yet"
            };
            charts::vacancy(
                ui,
                icon::NOTEBOOK,
                title,
                "Every run is kept here, with its layout.",
            );
            return None;
        }
        match self.picked.as_ref().and_then(|path| shelf.find(path)) {
            Some(run) => {
                let words = format!("Choose a second run to compare with {}.", run.title());
                widgets::strong(ui, words, theme::ACCENT)
            }
            None => widgets::strong(ui, counted(runs.len(), "run"), theme::TEXT),
        };
        let mut request = None;
        let list = ScrollArea::vertical().auto_shrink(false);
        list.show_rows(ui, ROW_HEIGHT, runs.len(), |ui, rows| {
            for run in runs.iter().rev().take(rows.end).skip(rows.start) {
                ui.push_id(&run.path, |ui| {
                    request = self.row(ui, run, shelf).or(request.take())
                });
            }
        });
        self.confirm_deletion(ui, shelf);
        if let Some(errand) = self.errand.take() {
            shelf.send(errand);
            ui.ctx().request_repaint();
        }
        request
    }

    fn confirm_deletion(&mut self, ui: &Ui, shelf: &Shelf) {
        let Some(run) = self.deleting.as_ref().and_then(|path| shelf.find(path)) else {
            return;
        };
        let loss = format!(
            "{} of {} ({}) goes for good, with its layout.",
            run.title(),
            run.date(),
            verdict::headline(&run.findings.results)
        );
        if let Some(yes) = widgets::confirm(ui.ctx(), "Delete this run?", &loss, "Delete it") {
            self.errand = self.deleting.take().filter(|_| yes).map(Errand::Delete);
        }
    }

    fn row(&mut self, ui: &mut Ui, run: &Kept, shelf: &Shelf) -> Option<Request> {
        let (card, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), egui::Sense::hover());
        ui.painter()
            .rect_filled(card, theme::ROUNDING, theme::RAISED);
        let inside = card.shrink(10.0);
        let words = (inside.width() - SKETCH - BUTTONS_WIDTH - 36.0).max(80.0);
        let mut left = inside.left();
        let mut column = |width: f32| {
            let place =
                egui::Rect::from_min_size(egui::pos2(left, inside.top()), vec2(width, SKETCH));
            left += width + 12.0;
            let builder = egui::UiBuilder::new().max_rect(place);
            let mut column = ui.new_child(builder.layout(Layout::top_down(Align::Min)));
            column.spacing_mut().item_spacing.y = 3.0;
            column.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            column
        };
        sketch(&mut column(SKETCH), run);
        self.particulars(&mut column(words * 0.45), run);
        account(&mut column(words * 0.55), run);
        self.buttons(&mut column(BUTTONS_WIDTH), run, shelf)
    }

    fn particulars(&mut self, ui: &mut Ui, run: &Kept) {
        match self.naming.as_mut().filter(|(path, _)| *path == run.path) {
            Some((_, name)) => {
                let field = TextEdit::singleline(name).char_limit(LONGEST_NAME);
                let field = ui.add(field.hint_text(run.findings.level().name()));
                if !field.lost_focus() {
                    field.request_focus();
                } else if let Some((path, name)) = self.naming.take()
                    && !ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Escape))
                {
                    self.errand = Some(Errand::Rename(path, name));
                }
            }
            None => drop(ui.label(RichText::new(run.title()).font(theme::bold(theme::LARGE)))),
        }
        let results = &run.findings.results;
        let colour = charts::side_colours(&results.level)[0];
        widgets::strong(ui, verdict::headline(results), colour);
        widgets::note(ui, verdict::particulars(results));
        match run.name.is_empty() {
            true => widgets::note(ui, run.date()),
            false => widgets::note(ui, format!("{}, {}", results.level.name(), run.date())),
        };
    }

    fn buttons(&mut self, ui: &mut Ui, run: &Kept, shelf: &Shelf) -> Option<Request> {
        let (path, mut request) = (|| run.path.clone(), None);
        let picked = self.picked.as_ref().and_then(|path| shelf.find(path));
        let is_other_game =
            picked.is_some_and(|it| it.findings.level().mode() != run.findings.level().mode());
        let half = |control: Control| control.at_least(BUTTONS_WIDTH / 2.0 - 3.0, 0.0);
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.horizontal(|ui| {
            if half(Control::new("Show", "Open this run's charts.")).show(ui) {
                request = Some(Request::Show(path()));
            }
            let compare = Control::new(
                "Compare",
                "Press it on any two runs, to see them side by side.",
            )
            .selected(self.picked.as_ref() == Some(&run.path))
            .only_if(!is_other_game, "A horde and a dogfight cannot be compared.");
            if half(compare).show(ui) {
                self.picked = picked.is_none().then(path);
                request =
                    picked
                        .filter(|it| it.path != run.path)
                        .map(|it| match it.time < run.time {
                            true => Request::Compare(path(), it.path.clone()),
                            false => Request::Compare(it.path.clone(), path()),
                        });
            }
        });
        let tip = "Take this run's level to the editor. Undo there takes it back.";
        if Control::new("Restore in the editor", tip)
            .at_least(BUTTONS_WIDTH, 0.0)
            .show(ui)
        {
            request = Some(Request::Restore(path()));
        }
        ui.horizontal(|ui| {
            if half(Control::new("Name", "Give this run a name.")).show(ui) {
                self.naming = Some((path(), run.name.clone()));
            }
            if half(Control::new("Delete", "Take this run out of the notebook.")).show(ui) {
                self.deleting = Some(path());
            }
        });
        request
    }
}

fn faults(ui: &mut Ui, shelf: &Shelf) {
    let faults = &shelf.contents.faults;
    if faults.is_empty() {
        return;
    }
    let title = format!(
        "{} could not be read; nothing was deleted",
        counted(faults.len(), "file")
    );
    charts::titled(ui, &title, |ui| {
        ScrollArea::vertical()
            .id_salt("faults")
            .max_height(72.0)
            .show(ui, |ui| {
                for fault in faults {
                    let words = RichText::new(fault.to_string())
                        .small()
                        .color(Tone::Caution.colour());
                    ui.add(Label::new(words).selectable(true));
                }
            });
    });
}

/// The layout in outline, with what has changed lit.
fn sketch(ui: &mut Ui, run: &Kept) {
    let level = run.findings.level();
    let (overlay, _) = picture::frame(ui, level.board(), Vec2::splat(SKETCH));
    let half = level.board() / 2.0;
    let corners = [
        half,
        half * Vector::new(-1.0, 1.0),
        -half,
        half * Vector::new(1.0, -1.0),
    ];
    overlay.fill(&corners, theme::PANEL);
    let changes = || run.since.iter().flat_map(|since| &since.layout);
    for (index, piece) in pieces::of(level).iter().enumerate() {
        let is_changed = changes().any(|change| change.pieces[1] == Some(index));
        let colour = if is_changed {
            theme::ACCENT
        } else {
            theme::MUTED
        };
        for part in piece.parts() {
            overlay.fill(&part, colour.gamma_multiply(0.35));
            overlay.outline(&part, (1.0, colour));
        }
    }
}

fn account(ui: &mut Ui, run: &Kept) {
    let Some(since) = &run.since else {
        return drop(widgets::note(ui, "The first run of this level."));
    };
    match since.comparison {
        Some(comparison) => {
            let (words, colour) = verdict::brief(&comparison, run.findings.level());
            widgets::strong(
                ui,
                format!("On {} seeds of the run before: {words}", comparison.pairs),
                colour,
            )
        }
        None => widgets::strong(ui, "Since the run before", theme::TEXT),
    };
    verdict::list(ui, &since.lines, LINES_SHOWN);
}
