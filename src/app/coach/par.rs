//! A result beside par, which fills in as the stand-ins finish their games.

use bevy_egui::egui::{Color32, Grid, Label, RichText, Ui};

use crate::app::theme::{self, Tone};
use crate::app::widgets;
use crate::coach::{Coached, Par, ParScore};
use crate::files::Portable;
use crate::files::records::{Score, Verdict, counted};
use crate::jobs::Job;
use crate::table::History;

const TIP: &str = "What the computer's players score in this seat, on the same level, seed and options. \
                   Each is one game, with its share of luck. Green marks those that this game beat.";

pub struct Parring<G: Coached> {
    pub par: Par<G>,
    own: Score,
    job: Option<Job<Option<Portable<G>>>>,
}

/// With the kills, where they break a tie.
pub fn in_words(score: ParScore) -> String {
    match score {
        ParScore::Scored(score) if score.verdict == Verdict::Survived => format!(
            "{}, {}",
            counted(score.rounds, "round"),
            counted(score.kills, "kill")
        ),
        score => score.to_string(),
    }
}

impl<G: Coached> Parring<G> {
    pub fn new(finished: &History<G>) -> Self {
        let par: Par<G> = Par::new(finished);
        Self {
            own: finished.game().score(par.side()),
            job: par.next_leg().map(Job::apart),
            par,
        }
    }

    /// Says whether there is more to do.
    pub fn work(&mut self) -> bool {
        if let Some(played) = self.job.as_mut().and_then(Job::try_poll) {
            self.par.take(played.ok().flatten());
            self.job = self.par.next_leg().map(Job::apart);
        }
        self.job.is_some()
    }

    fn rows(&self) -> impl Iterator<Item = (String, RichText)> {
        let colour = |score: ParScore| match score {
            ParScore::Scored(par) if self.own.rank() > par.rank() => Tone::Good.colour(),
            ParScore::Scored(_) => theme::TEXT,
            _ => theme::MUTED,
        };
        let row = |name: String, score: ParScore, colour: Color32| {
            let font = theme::bold(theme::BODY);
            (
                name,
                RichText::new(in_words(score)).font(font).color(colour),
            )
        };
        let own = row(
            "This game".into(),
            ParScore::Scored(self.own),
            theme::ACCENT,
        );
        let par = (self.par.scores()).map(|(name, it)| row(format!("Par: {name}"), it, colour(it)));
        std::iter::once(own).chain(par)
    }

    /// Side by side.
    pub fn strip(&self, ui: &mut Ui) {
        if widgets::is_narrow(ui) {
            return self.list(ui);
        }
        let card = theme::card().inner_margin(6).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.columns(4, |columns| {
                for (ui, (name, score)) in columns.iter_mut().zip(self.rows()) {
                    ui.vertical_centered(|ui| {
                        widgets::note(ui, name);
                        ui.add(Label::new(score).truncate());
                    });
                }
            });
        });
        card.response.on_hover_text(TIP);
    }

    /// One under another.
    pub fn list(&self, ui: &mut Ui) {
        let grid: Grid = Grid::new("par").min_row_height(0.0).spacing([14.0, 1.0]);
        let shown = grid.show(ui, |ui| {
            for (name, score) in self.rows() {
                widgets::note(ui, name);
                ui.label(score);
                ui.end_row();
            }
        });
        shown.response.on_hover_text(TIP);
    }
}
