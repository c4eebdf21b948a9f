//! A pinned run, and whether the present one differs from it by more than luck.

use bevy_egui::egui::Ui;

use super::run::Findings;
use crate::app::theme::{self, Tone};
use crate::app::widgets;
use crate::files::Level;
use crate::files::levels::Scoring;
use crate::files::records::counted;
use crate::lab::{Comparison, Results};
use crate::table::percent_to;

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
    let levels = [&pinned.results.level, &present.results.level];
    widgets::note(ui, changes(&pinned.results, &present.results));
    let Some(yardsticks @ [old, new]) = Comparison::yardsticks(levels[0], levels[1]) else {
        ui.weak("A horde and a dogfight cannot be compared.");
        return;
    };
    match Comparison::new((old, &pinned.rows), (new, &present.rows)) {
        Some(comparison) => judge(ui, &comparison, levels, yardsticks),
        None => drop(ui.weak("The two runs have no seed in common.")),
    }
    if let Some(goal) = old
        .goal()
        .filter(|_| levels[0].scoring() != levels[1].scoring())
    {
        widgets::note(
            ui,
            format!("Both are judged by their kills, up to the goal of {goal}."),
        );
    }
}

fn particulars(findings: &Findings) -> String {
    let games = counted(findings.results.games(), "game");
    let (players, headline) = (&findings.results.players, headline(&findings.results));
    format!("{games}, {players}: {headline}")
}

fn changes(pinned: &Results, present: &Results) -> String {
    let mut changes = pinned.level.to_file().differences(&present.level.to_file());
    changes.extend((pinned.players.sides != present.players.sides).then(|| "players".into()));
    changes
        .extend((pinned.players.options != present.players.options).then(|| "rule options".into()));
    match changes.is_empty() {
        true => "Nothing that affects play has changed.".to_owned(),
        false => format!("Changed: {}.", changes.join(", ")),
    }
}

fn headline(results: &Results) -> String {
    let mean = results.scores().mean().value;
    match (results.level.scoring(), results.level.goal()) {
        (Scoring::Wins, _) => {
            let share = percent_to(results.verdict_shares()[0].value, 1);
            format!("{} win {share}", results.level.side_names()[0])
        }
        (_, Some(goal)) => {
            let share = percent_to(results.per_game(results.goals_reached()), 1);
            format!("{share} reach {goal} kills")
        }
        (_, None) => format!("{mean:.1} rounds"),
    }
}

fn judge(
    ui: &mut Ui,
    comparison: &Comparison,
    [pinned, present]: [&Level; 2],
    [old, new]: [&Level; 2],
) {
    let side = pinned.side_names()[0];
    let difference = comparison.difference;
    let subject = match present.name() {
        name if name == pinned.name() => "The new run",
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
    let (scale, unit) = match old.scoring() {
        Scoring::Rounds => (1.0, " rounds"),
        Scoring::Kills => match old.goal().filter(|_| old.goal() == new.goal()) {
            Some(goal) => (f64::from(goal), " kills a game"),
            None => (100.0, " points in mean kills as a share of each goal"),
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
