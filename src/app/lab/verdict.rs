//! A pinned run, and whether the present one differs from it by more than luck.

use bevy_egui::egui::Ui;

use super::run::Findings;
use crate::app::theme::{self, Tone};
use crate::app::widgets;
use crate::files::levels::Scoring;
use crate::files::records::counted;
use crate::lab::{Comparison, Results};

pub fn show(ui: &mut Ui, pinned: &Findings, present: Option<&Findings>) {
    widgets::strong(
        ui,
        format!("Pinned: {}", pinned.results.level.name()),
        theme::MUTED,
    );
    widgets::note(ui, particulars(pinned));
    let Some(present) = present else {
        ui.weak("Change the level or the players, and run again to compare.");
        return;
    };
    widgets::strong(
        ui,
        format!("Now: {}", present.results.level.name()),
        theme::MUTED,
    );
    widgets::note(ui, particulars(present));
    match compare(pinned, present) {
        Ok(comparison) => judge(ui, &comparison, pinned, present),
        Err(advice) => drop(ui.weak(advice)),
    }
}

fn particulars(findings: &Findings) -> String {
    let games = counted(findings.results.games(), "game");
    let (players, headline) = (&findings.players, headline(&findings.results));
    format!("{games}, {players}: {headline}")
}

fn headline(results: &Results) -> String {
    let mean = results.scores().mean().value;
    match (results.level.scoring(), results.level.goal()) {
        (Scoring::Wins, _) => {
            let share = results.verdict_shares()[0].value * 100.0;
            format!("{} win {share:.1}%", results.level.side_names()[0])
        }
        (_, Some(goal)) => {
            let share = results.per_game(results.goals_reached()) * 100.0;
            format!("{share:.1}% reach {goal} kills")
        }
        (_, None) => format!("{mean:.1} rounds"),
    }
}

fn compare(pinned: &Findings, present: &Findings) -> Result<Comparison, &'static str> {
    let scoring = pinned.results.level.scoring();
    if present.results.level.scoring() != scoring {
        return Err("These levels are scored differently, so they cannot be compared.");
    }
    Comparison::new(
        (&pinned.results.level, &pinned.rows),
        (&present.results.level, &present.rows),
    )
    .ok_or("The two runs have no seed in common.")
}

fn judge(ui: &mut Ui, comparison: &Comparison, pinned: &Findings, present: &Findings) {
    let level = &pinned.results.level;
    let side = level.side_names()[0];
    let difference = comparison.difference;
    let subject = match present.results.level.name() {
        name if name == level.name() => "The new run",
        name => name,
    };
    let (headline, colour) = match (comparison.is_more_than_noise(), difference.value > 0.0) {
        (true, true) => (
            format!("{subject} is easier for the {side}"),
            Tone::Good.colour(),
        ),
        (true, false) => (
            format!("{subject} is harder for the {side}"),
            Tone::Bad.colour(),
        ),
        (false, _) => ("No clear difference".to_owned(), theme::TEXT),
    };
    let (scale, unit) = match level.scoring() {
        Scoring::Rounds => (1.0, " rounds"),
        Scoring::Kills => match level
            .goal()
            .filter(|_| level.goal() == present.results.level.goal())
        {
            Some(goal) => (f64::from(goal), " kills a game"),
            None => (100.0, " points in the share of the goal reached"),
        },
        Scoring::Wins => (100.0, " points of win rate"),
    };
    let [value, low, high] =
        [difference.value, difference.low, difference.high].map(|part| part * scale);
    let weight = if comparison.is_more_than_noise() {
        "more than noise"
    } else {
        "it may be noise"
    };
    widgets::strong(ui, headline, colour);
    let seeds = counted(comparison.pairs, "shared seed");
    ui.label(format!("{value:+.2}{unit} over {seeds}: {weight}."));
    // An end that only just misses zero must not be printed as zero.
    let places = if low.abs().min(high.abs()) < 0.005 {
        4
    } else {
        2
    };
    widgets::note(ui, format!("95% range {low:+.places$} to {high:+.places$}"));
}
