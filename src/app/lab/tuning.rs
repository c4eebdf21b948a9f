//! The page that searches for a layout: the goal, the pieces that may move, and the best so far.

use std::sync::Arc;

use bevy_egui::egui::{self, Checkbox, DragValue, Panel, ScrollArea, Ui};

use super::picture::{self, Picture};
use super::plan::Plan;
use super::task::{self, Task, Wake};
use super::verdict;
use crate::app::board::Overlay;
use crate::app::charts;
use crate::app::memo::Memo;
use crate::app::notices::Notices;
use crate::app::theme::{self, Tone};
use crate::app::widgets::{self, Control, icon};
use crate::files::Level;
use crate::horde;
use crate::lab::tune::{self, Freedom, Goal, Report, Search, Verdict};
use crate::lab::{Results, pieces};

const SIDE_WIDTH: f32 = 350.0;
const CHANGES_SHOWN: usize = 7;

pub struct Page {
    /// Each part of the goal, and whether it is wanted.
    rounds: (bool, f64),
    edge_ratio: (bool, f64),
    may_resize: bool,
    budget: u64,
    /// For each piece. Empty until the level is first shown.
    ticked: Vec<bool>,
    freedom: Memo<Vec<bool>, Freedom>,
    task: Option<Task<Option<Report>>>,
    picture: Picture,
}

impl Default for Page {
    fn default() -> Self {
        Self {
            rounds: (true, 8.0),
            edge_ratio: (false, 2.0),
            may_resize: true,
            budget: tune::USUAL_BUDGET,
            ticked: Vec::new(),
            freedom: Memo::default(),
            task: None,
            picture: Picture::default(),
        }
    }
}

impl Page {
    /// Forgets all but the goal.
    pub fn clear(&mut self) {
        (self.ticked, self.freedom, self.task) = Default::default();
    }

    pub fn stop(&self) {
        self.task.iter().for_each(Task::cancel);
    }

    pub fn poll(&mut self, context: &egui::Context, notices: &mut Notices) {
        if let Some(Err(cause)) = self.task.as_mut().and_then(|task| task.poll(context)) {
            notices.error("The search stopped early", cause);
        }
    }

    fn is_running(&self) -> bool {
        self.task.as_ref().is_some_and(Task::is_running)
    }

    fn freedom(&mut self, level: &horde::Level) -> Freedom {
        if self.ticked.len() != level.file.terrain.len() {
            self.ticked = Freedom::usual_choice(&level.file);
        }
        let work = || Freedom::new(&level.file, &self.ticked);
        self.freedom.get(self.ticked.clone(), work).clone()
    }

    pub fn sidebar(
        &mut self,
        ui: &mut Ui,
        level: &Arc<horde::Level>,
        plan: &mut Plan,
        last: Option<&Results>,
        wake: &Wake,
    ) {
        ui.add_enabled_ui(!self.is_running(), |ui| self.form(ui, plan, last));
        let wanted = |(is_wanted, value): (bool, f64)| is_wanted.then_some(value);
        let search = Search {
            level: level.clone(),
            setup: plan.seating(&Level::Horde(level.clone())).horde_setup(),
            goal: Goal {
                rounds: wanted(self.rounds),
                edge_ratio: wanted(self.edge_ratio),
            },
            freedom: self.freedom(level),
            may_resize: self.may_resize,
            budget: self.budget,
            seed: plan.batch().first_seed,
            jobs: None,
        };
        let tip = "Try layouts until one meets the goal, and confirm it on fresh seeds.";
        let refusal = search
            .refusal()
            .map(|cause| format!("It cannot start: {cause}."));
        if task::control(
            ui,
            self.task.as_ref(),
            Control::new("Search", tip).refused(refusal.clone()),
        ) {
            let take = |best: &mut Option<Report>, report| *best = Some(report);
            self.task = Some(Task::start(search, self.budget, None, wake, take, |_| {
                Ok(())
            }));
        }
        match refusal {
            Some(refusal) => ui.colored_label(Tone::Caution.colour(), refusal),
            None => widgets::note(ui, "It stops as soon as a layout is confirmed."),
        };
    }

    fn form(&mut self, ui: &mut Ui, plan: &mut Plan, last: Option<&Results>) {
        widgets::section(ui, "The goal");
        let now =
            last.map(|results| format!("This level's last run: {}.", verdict::headline(results)));
        widgets::note(
            ui,
            now.unwrap_or("Run it under Results to see how long they last now.".into()),
        );
        let mut part =
            |(is_wanted, value): &mut (bool, f64), words: [&str; 3], range, speed: f64| {
                ui.horizontal(|ui| {
                    widgets::toggle(ui, is_wanted, words[0], words[2]);
                    let field = DragValue::new(value).speed(speed).max_decimals(2);
                    let size = [44.0, ui.spacing().interact_size.y];
                    ui.add_enabled_ui(*is_wanted, |ui| {
                        widgets::number_field(ui, field, range, size)
                    });
                    ui.weak(words[1]);
                });
            };
        let lasting = [
            "They last about",
            "rounds",
            "The mean of the rounds survived.",
        ];
        part(&mut self.rounds, lasting, tune::ROUNDS, 0.05);
        let fairness = [
            "No edge is",
            "times as deadly",
            "As another, by the defenders that each edge's attackers kill.",
        ];
        part(&mut self.edge_ratio, fairness, tune::EDGE_RATIOS, 0.01);
        plan.horde_form(ui, false);
        widgets::section(ui, "The search");
        let budgets = [
            (
                4000,
                "Quick",
                "4,000 games at most: enough for a small change.",
            ),
            (tune::USUAL_BUDGET, "Usual", "9,000 games at most."),
            (50_000, "Thorough", "50,000 games at most."),
        ];
        widgets::choice(ui, &mut self.budget, &budgets);
        ui.horizontal(|ui| {
            ui.weak("Seed");
            plan.seed_field(ui)
                .on_hover_text("Another seed finds another layout.");
        });
        let tip = "If moving and turning fall short, also change sizes, heights and floors.";
        widgets::toggle(ui, &mut self.may_resize, "Resize pieces if need be", tip);
    }

    /// Gives the layout that the player accepts.
    pub fn show(&mut self, ui: &mut Ui, level: &Arc<horde::Level>) -> Option<Level> {
        let report = self.task.as_ref().and_then(|task| task.found().clone());
        let freedom = self.freedom(level);
        let (mut is_accepted, mut lit) = (false, None);
        let panel = Panel::right("tuning")
            .frame(super::beside())
            .show_separator_line(false);
        panel
            .resizable(false)
            .exact_size(SIDE_WIDTH.min(ui.available_width() / 2.0))
            .show(ui, |ui| {
                if let Some(report) = &report {
                    is_accepted = self.outcome(ui, report);
                }
                charts::titled(ui, "Pieces that may move", |ui| {
                    ui.add_enabled_ui(!self.is_running(), |ui| {
                        lit = self.list(ui, level, &freedom)
                    });
                });
            });
        let shown = report.as_ref().map_or(level, |report| &report.level);
        theme::card().show(ui, |ui| {
            let whole = Level::Horde(shown.clone());
            let (overlay, response) = self.picture.show(ui, &whole, ui.available_size());
            let pointed = picture::pointed(&overlay, &response, &shown.file.terrain);
            marks(&overlay, level, shown, &freedom, pointed.or(lit));
            let clicked = pointed.filter(|_| response.clicked() && !self.is_running());
            if let Some(index) = clicked {
                let is_ticked = !self.ticked[index];
                Freedom::choose(&level.file, &mut self.ticked, index, is_ticked);
                ui.ctx().request_repaint();
            }
        });
        is_accepted.then(|| Level::Horde(shown.clone()))
    }

    /// Says whether the layout is accepted.
    fn outcome(&self, ui: &mut Ui, report: &Report) -> bool {
        let (title, colour) = match report.verdict {
            None if self.is_running() => ("The best so far", theme::TEXT),
            None => ("Stopped before it was confirmed", Tone::Caution.colour()),
            Some(Verdict::Reached) => ("The goal is reached", Tone::Good.colour()),
            Some(Verdict::Missed) => ("The goal was not reached", Tone::Bad.colour()),
        };
        let card = theme::card().show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 3.0;
            widgets::strong(ui, title, colour);
            for line in report.account() {
                ui.label(egui::RichText::new(line).small());
            }
            ui.separator();
            verdict::list(ui, &report.changes, CHANGES_SHOWN);
            ui.add_space(4.0);
            Control::new(
                "Accept into the editor",
                "Put this layout in the editor, as one step to undo.",
            )
            .icon(icon::CHECK)
            .only_if(
                !self.is_running(),
                "Wait for the search to end, or cancel it.",
            )
            .only_if(!report.changes.is_empty(), "Nothing has moved.")
            .at_least(ui.available_width(), 30.0)
            .show(ui)
        });
        card.inner
    }

    /// Gives the piece whose row is pointed at.
    fn list(&mut self, ui: &mut Ui, level: &horde::Level, freedom: &Freedom) -> Option<usize> {
        let (terrain, mut pointed) = (&level.file.terrain, None);
        ui.horizontal(|ui| {
            for (label, is_ticked) in [("All", true), ("None", false)] {
                if Control::new(label, "You can also click a piece on the board.").show(ui) {
                    self.ticked =
                        (terrain.iter().map(|piece| is_ticked && !piece.locked)).collect();
                }
            }
        });
        let names = pieces::names(terrain, level.terrain.size());
        ScrollArea::vertical()
            .auto_shrink(false)
            .min_scrolled_height(24.0)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for (index, (name, piece)) in names.iter().zip(terrain).enumerate() {
                    let mut is_ticked = self.ticked[index];
                    let tick = ui.add_enabled(!piece.locked, Checkbox::new(&mut is_ticked, name));
                    if tick.changed() {
                        Freedom::choose(&level.file, &mut self.ticked, index, is_ticked);
                    }
                    pointed = pointed.or(tick.contains_pointer().then_some(index));
                    if let Some(reason) = &freedom.hindrances[index] {
                        widgets::note(ui, format!("It stays: {reason}."));
                    }
                }
            });
        pointed
    }
}

/// Outlines what may move, and shows where each moved piece came from.
fn marks(
    overlay: &Overlay,
    before: &horde::Level,
    after: &horde::Level,
    freedom: &Freedom,
    lit: Option<usize>,
) {
    for (index, (old, new)) in before
        .file
        .terrain
        .iter()
        .zip(&after.file.terrain)
        .enumerate()
    {
        if old != new {
            picture::dashed_outline(overlay, old, (1.5, theme::TEXT.gamma_multiply(0.7)));
            overlay.arrow(&[old.centre(), new.centre()], (2.0, theme::ACCENT));
        }
        if lit == Some(index) {
            overlay.outline(&new.outline(), (3.0, theme::TEXT));
        } else if freedom.may_move(index) {
            overlay.outline(&new.outline(), (1.5, theme::ACCENT));
        }
    }
}
