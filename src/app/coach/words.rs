//! The review's figures in words, for each way of keeping score.

use crate::files::levels::Scoring;
use crate::lab::Estimate;

pub fn title(scoring: Scoring) -> &'static str {
    match scoring {
        Scoring::Rounds => "Rounds to expect, by turn",
        Scoring::Kills => "Kills to expect, by turn",
        Scoring::Wins => "Chance to win, by turn",
    }
}

/// A score without its unit.
pub fn figure(scoring: Scoring, score: f64) -> String {
    match scoring {
        Scoring::Rounds | Scoring::Kills => format!("{score:.1}"),
        Scoring::Wins => format!("{:.0}%", score * 100.0),
    }
}

pub fn score(scoring: Scoring, score: f64) -> String {
    figure(scoring, score)
        + match scoring {
            Scoring::Rounds => " rounds",
            Scoring::Kills => " kills",
            Scoring::Wins => " to win",
        }
}

/// A gain or a loss, with the reach of its interval.
pub fn change(scoring: Scoring, change: Estimate, sign: f64) -> String {
    let (scale, decimals, unit): (f64, usize, &str) = match scoring {
        Scoring::Rounds => (1.0, 2, "rounds"),
        Scoring::Kills => (1.0, 1, "kills"),
        Scoring::Wins => (100.0, 0, "points"),
    };
    let size: String = format!("{:.decimals$}", change.value.abs() * scale);
    let mark: &str = match size.parse() == Ok(0.0) {
        true => "",
        false if change.value * sign < 0.0 => "−",
        false => "+",
    };
    let reach: f64 = (change.high - change.value) * scale;
    format!("{mark}{size} ± {reach:.decimals$} {unit}")
}

pub fn turn(round: Option<u32>) -> String {
    match round {
        Some(0) => "Set-up".to_owned(),
        Some(round) => format!("Round {round}"),
        None => "The end".to_owned(),
    }
}
