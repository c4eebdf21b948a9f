//! The review's panel: the graph, the totals, and the decisions that cost most.

use bevy_egui::egui::{Align, Color32, Layout, ProgressBar, RichText, ScrollArea, Ui};

use super::reviewing::{Picked, Reviewing, go_to};
use super::{Coach, graph, sketch, words};
use crate::app::play::{Played, Session};
use crate::app::theme::{self, Tone};
use crate::app::widgets::{self, Control, icon};
use crate::coach::{Mistake, Stage};
use crate::files::levels::Scoring;
use crate::files::records::counted;
use crate::table::History;

impl<G: Played> Coach<G> {
    pub fn panel(&mut self, ui: &mut Ui, session: &mut Session<G>) {
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.horizontal(|ui| self.heading(ui, session));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            if let Some(reviewing) = self.reviews.last_mut() {
                self.again = reviewing.show(ui, session);
            }
            widgets::section(ui, "On the same seed");
            self.par(session.whole()).list(ui);
        });
    }

    fn heading(&mut self, ui: &mut Ui, session: &mut Session<G>) {
        widgets::heading(ui, "Review");
        let (sides, names) = (
            G::sides(session.whole()),
            session.game().playing().side_names(),
        );
        let shown: Option<usize> = self.reviews.last().map(|it| it.review.side);
        for &side in &sides {
            let switch: Control = Control::new(names[side], "Review this side's decisions.");
            if sides.len() == 1 {
                widgets::note(ui, format!("of the {}", names[side]));
            } else if switch.selected(shown == Some(side)).show(ui) {
                self.turn_to(session.whole(), side);
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let close: Control = Control::new("Close the review", "Escape does the same.");
            if close.icon_only(icon::X).quiet().show(ui) {
                self.close(session);
            }
        });
    }
}

impl<G: Played> Reviewing<G> {
    /// Gives the game that the player wants to try again.
    fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut Session<G>,
    ) -> Option<Result<History<G>, String>> {
        if self.review.is_partial() {
            let text: &str = "Some of this game was played under earlier rules, or was not kept. \
                              The review stops there.";
            ui.colored_label(Tone::Caution.colour(), text);
        }
        if self.review.decisions().is_empty() {
            ui.label("There is no decision to review.");
            return None;
        }
        let scoring: Scoring = session.game().playing().scoring();
        widgets::capitals(ui, words::title(scoring));
        let step: usize = session.history().steps().len();
        if let Some(step) = graph::show(ui, &self.verdict, scoring, step) {
            go_to(session, step);
        }
        self.totals(ui, scoring);
        widgets::section(ui, "What cost most");
        if self.review.stage() != Stage::Done {
            self.progress(ui);
            return None;
        }
        for index in 0..self.verdict.mistakes.len() {
            if self.tile(ui, index, scoring) {
                self.pick(index, session);
            }
        }
        self.conclusion(ui);
        let picked: &Picked = self.picked.as_ref()?;
        let again = || (self.decision(picked.mistake)).again(session.whole(), self.review.side);
        self.details(ui, picked, scoring).then(again)
    }

    /// They are the graph's legend too.
    fn totals(&self, ui: &mut Ui, scoring: Scoring) {
        let adviser: &str = G::STAND_INS[2];
        let parts: [(&str, Color32, f64, String); 2] = [
            (
                "Decisions",
                graph::cost_colour(),
                -1.0,
                format!("What they gained or lost against the {adviser}'s, on imagined dice."),
            ),
            (
                "Luck",
                graph::luck_colour(),
                1.0,
                "What the real dice and the enemy's choices then gave or took. Playing better than the imagined games raises the line too, so the two need not add up to its fall.".to_owned(),
            ),
        ];
        ui.columns(2, |columns| {
            for (index, (name, colour, sign, tip)) in parts.into_iter().enumerate() {
                let ui: &mut Ui = &mut columns[index];
                ui.spacing_mut().item_spacing.y = 0.0;
                let total: String = (self.verdict.totals).map_or("…".into(), |totals| {
                    words::change(scoring, totals[index], sign)
                });
                ui.label(
                    RichText::new(format!("{name}, in all"))
                        .small()
                        .color(colour),
                );
                let tip: String = format!("{tip} The true figure is within the ± 19 times in 20.");
                widgets::strong(ui, total, theme::TEXT).on_hover_text(tip);
            }
        });
    }

    fn progress(&self, ui: &mut Ui) {
        if self.has_crashed {
            let text: &str = "The review met a fault in the program, and has stopped.";
            return drop(ui.colored_label(Tone::Bad.colour(), text));
        }
        let bar: ProgressBar = ProgressBar::new(self.review.progress());
        ui.add(bar.desired_height(6.0).fill(theme::ACCENT));
        let doing: String = match self.review.stage() {
            Stage::Advice => format!("Asking the {} about each decision…", G::STAND_INS[2]),
            Stage::Survey => "Playing each on, with imagined dice…".to_owned(),
            _ => "Measuring the worst again, on fresh dice…".to_owned(),
        };
        widgets::note(ui, doing);
    }

    fn tile(&self, ui: &mut Ui, index: usize, scoring: Scoring) -> bool {
        let is_picked: bool = (self.picked.as_ref()).is_some_and(|it| it.mistake == index);
        let Mistake { round, cost, .. } = self.verdict.mistakes[index];
        let title: String = format!(
            "{}: {}",
            words::turn(Some(round)),
            self.decision(index).name
        );
        widgets::tile(ui, &title, is_picked, true, |ui| {
            ui.horizontal(|ui| {
                widgets::strong(ui, &title, theme::TEXT);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    widgets::strong(ui, words::change(scoring, cost, -1.0), graph::cost_colour())
                });
            });
        })
    }

    /// Says whether the player wants to try again.
    fn details(&self, ui: &mut Ui, picked: &Picked, scoring: Scoring) -> bool {
        let Mistake {
            cost, own, trials, ..
        } = self.verdict.mistakes[picked.mistake];
        let tip: &str = "Play on from this position, in a new and assisted game. \
                         The finished one stays as it was.";
        let again: Control = Control::new("Try again from here", tip);
        let again: Control = again.icon(icon::ARROW_COUNTER_CLOCKWISE).primary();
        let is_wanted: bool = again.at_least(ui.available_width(), 28.0).show(ui);
        let better: String = format!("The {}'s way", G::STAND_INS[2]);
        for (title, score, colour, sketch) in [
            (
                &better[..],
                own + cost.value,
                sketch::colour(),
                &picked.better,
            ),
            ("As played", own, graph::cost_colour(), &picked.own),
        ] {
            let title: String = format!("{title}: {}", words::score(scoring, score));
            widgets::strong(ui, title, colour)
                .on_hover_text(format!("The mean of {trials} imagined games from here."));
            sketch.explain(ui);
        }
        is_wanted
    }

    fn conclusion(&self, ui: &mut Ui) {
        let (adviser, all): (&str, usize) = (G::STAND_INS[2], self.review.decisions().len());
        let (differences, blamed): (usize, usize) =
            (self.verdict.differences, self.verdict.mistakes.len());
        let count: String = format!(
            "Of {}, {differences} differed from the {adviser}'s.",
            counted(all as u64, "decision")
        );
        let text: String = match blamed {
            _ if differences == 0 => format!("The {adviser} would have done just the same."),
            0 => format!("{count} None was shown to cost more than the noise, so none is blamed."),
            1 | 2 if blamed < differences => {
                format!("{count} No other was shown to cost more than the noise.")
            }
            _ => count,
        };
        match blamed {
            0 => ui.label(text),
            _ => widgets::note(ui, text),
        };
    }
}
