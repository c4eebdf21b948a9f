//! Two runs in words: what changed, and whether they differ by more than luck.

use bevy_egui::egui::{Color32, Ui};

use crate::app::theme::{self, Tone};
use crate::app::widgets;
use crate::files::Level;
use crate::files::levels::Scoring;
use crate::files::records::counted;
use crate::lab::{Comparison, Estimate, Findings, Results};
use crate::table::percent_to;

pub fn show(ui: &mut Ui, old: &Findings, new: &Findings) {
    let levels = [old.level(), new.level()];
    let Some((comparison, yardsticks)) =
        Comparison::of_runs(old, new).zip(Comparison::yardsticks(levels[0], levels[1]))
    else {
        return drop(ui.weak("The two runs have no seed in common, so they are not judged."));
    };
    let side = levels[0].side_names()[0];
    let (headline, weight) = match (
        comparison.is_more_than_noise(),
        comparison.difference.value > 0.0,
    ) {
        (true, true) => (
            format!("This run is easier for the {side}"),
            "more than noise",
        ),
        (true, false) => (
            format!("This run is harder for the {side}"),
            "more than noise",
        ),
        (false, _) => ("No clear difference".to_owned(), "it may be noise"),
    };
    widgets::strong(ui, headline, colour(&comparison));
    let (Estimate { value, low, high }, unit) = in_units(&comparison, yardsticks);
    let seeds = counted(comparison.pairs, "shared seed");
    ui.label(format!("{value:+.2} {unit} over {seeds}: {weight}."));
    // An end that only just misses zero must not be printed as zero.
    let places = if low.abs().min(high.abs()) < 0.005 && low < high {
        4
    } else {
        2
    };
    widgets::note(ui, format!("95% range {low:+.places$} to {high:+.places$}"));
    if let Some(goal) =
        (yardsticks[0].goal()).filter(|_| levels[0].scoring() != levels[1].scoring())
    {
        widgets::note(
            ui,
            format!("Both are judged by their kills, up to the goal of {goal}."),
        );
    }
}

/// The first lines of an account of changes. The rest show on hovering.
pub fn list(ui: &mut Ui, lines: &[String], most: usize) {
    if lines.is_empty() {
        widgets::note(ui, "Nothing that affects play has changed.");
    }
    let (shown, rest) = lines.split_at(if lines.len() > most {
        most - 1
    } else {
        lines.len()
    });
    for line in shown {
        widgets::note(ui, line);
    }
    if !rest.is_empty() {
        widgets::note(ui, format!("and {} more changes", rest.len())).on_hover_ui(|ui| {
            for line in rest.iter().take(30) {
                widgets::note(ui, line);
            }
        });
    }
}

pub fn particulars(results: &Results) -> String {
    let games = counted(results.games(), "game");
    format!(
        "{games} from seed {}, {}",
        results.first_seed, results.players
    )
}

pub fn headline(results: &Results) -> String {
    match (results.level.scoring(), results.level.goal()) {
        (Scoring::Wins, _) => {
            let share = results.verdict_shares()[0].as_percent();
            format!("{} win {share}", results.level.side_names()[0])
        }
        (_, Some(goal)) => {
            let share = percent_to(results.per_game(results.goals_reached()), 1);
            format!("{share} reach {goal} kills")
        }
        (_, None) => format!("{} rounds", results.rounds.mean()),
    }
}

/// Such as "+0.42 ± 0.15 rounds", for two runs that are scored as this level is.
pub fn brief(comparison: &Comparison, level: &Level) -> (String, Color32) {
    let (difference, unit) = in_units(comparison, [level; 2]);
    let reach = difference.high - difference.value;
    (
        format!("{:+.2} ± {reach:.2} {unit}", difference.value),
        colour(comparison),
    )
}

pub fn colour(comparison: &Comparison) -> Color32 {
    match (
        comparison.is_more_than_noise(),
        comparison.difference.value > 0.0,
    ) {
        (true, true) => Tone::Good.colour(),
        (true, false) => Tone::Bad.colour(),
        (false, _) => theme::TEXT,
    }
}

pub fn in_units(comparison: &Comparison, [old, new]: [&Level; 2]) -> (Estimate, &'static str) {
    let (scale, unit) = match old.scoring() {
        Scoring::Rounds => (1.0, "rounds"),
        Scoring::Kills => match old.goal().filter(|_| old.goal() == new.goal()) {
            Some(goal) => (f64::from(goal), "kills a game"),
            None => (100.0, "points in mean kills as a share of each goal"),
        },
        Scoring::Wins => (100.0, "points of win rate"),
    };
    let Estimate { value, low, high } = comparison.difference;
    let [value, low, high] = [value, low, high].map(|part| part * scale);
    (Estimate { value, low, high }, unit)
}
