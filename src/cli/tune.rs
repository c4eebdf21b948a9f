//! `tune`: a search for a layout that meets a goal.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use serde_json::{Value, json};

use super::arguments::Tune;
use super::output::{Kind, Output, keep_apart};
use super::sim::{cancel_on_interrupt, horde_setup, progress_bar};
use super::{Failure, report};
use crate::files::{FileError, Level, LevelFile, Limit};
use crate::horde;
use crate::lab::tune::{Freedom, Goal, Measure, Report, Search, Verdict};
use crate::lab::{Progress, pieces};
use crate::table::plain_id;

pub fn run(tune: &Tune, overwrite: bool) -> Result<(), Failure> {
    let json = tune.json.then(|| PathBuf::from("-"));
    keep_apart(
        &Vec::from_iter(tune.horde.armies.paths().chain([&tune.level])),
        &Vec::from_iter(json.iter().chain([&tune.output])),
    )?;
    let refuse = |cause: String| FileError::new(tune.level.display(), cause);
    let Level::Horde(level) = tune.horde.armies.field(Level::load(&tune.level)?)? else {
        return Err(
            refuse("this is a dogfight, and only a horde level can be tuned".into()).into(),
        );
    };
    let names = pieces::names(&level.file.terrain, level.terrain.size());
    let search = Search {
        freedom: Freedom::new(&level.file, &choice(tune, &level.file, &names)?),
        setup: horde_setup(&tune.horde)?,
        goal: Goal {
            rounds: tune.rounds,
            edge_ratio: tune.edge_ratio,
        },
        may_resize: !tune.moves_only,
        budget: tune.games,
        seed: tune.seed,
        jobs: tune.jobs,
        level,
    };
    let hindrances = names.iter().zip(&search.freedom.hindrances);
    let staying =
        hindrances.filter_map(|(name, why)| Some(format!("{name} stays: {}.\n", why.as_ref()?)));
    let staying = String::from_iter(staying);
    if let Some(cause) = search.refusal() {
        return Err(Failure::Input(
            format!("{}\n{staying}", refuse(cause)).trim_end().into(),
        ));
    }
    // Opened first, so that a bad path is found before the games are played.
    let mut output = Output::open(&tune.output, Kind::Level, overwrite)?;
    let progress = Arc::new(Progress::default());
    cancel_on_interrupt(progress.clone());
    let bar = progress_bar(tune.games, progress.clone());
    let found = search.run(&progress, |best| {
        if best.verdict.is_none() {
            bar.suspend(|| writeln!(io::stderr(), "{}", so_far(best, tune.games)).ok());
        }
    });
    drop(bar);
    let found = found?.ok_or(Failure::Interrupted)?;
    let ron = LevelFile::Horde(found.level.file.clone().into()).to_ron();
    output.append(&Limit::LEVEL.admit(&tune.output, ron)?)?;
    output.commit()?;
    let words = match tune.json {
        true => format!("{:#}\n", to_json(&found)),
        false => format!(
            "{}{staying}Wrote {}.\n",
            describe(&found),
            tune.output.display()
        ),
    };
    report(words, &[&tune.output])
}

/// A piece goes by its name, its group, its kind, or its number as `check` gives it.
fn choice(tune: &Tune, file: &horde::LevelFile, names: &[String]) -> Result<Vec<bool>, Failure> {
    let mut chosen = match tune.moving.is_empty() {
        true => Freedom::usual_choice(file),
        false => vec![false; names.len()],
    };
    for (option, list, is_chosen) in [
        ("--move", &tune.moving, true),
        ("--keep", &tune.keep, false),
    ] {
        for typed in list {
            let is_meant = |&index: &usize| {
                let (piece, number) = (&file.terrain[index], index.to_string());
                let known = [&piece.name, &piece.group, piece.kind.title(), &number];
                let is_typed = |name: &&str| !name.is_empty() && plain_id(name) == plain_id(typed);
                known.iter().any(is_typed) || names[index].eq_ignore_ascii_case(typed.trim())
            };
            let meant = Vec::from_iter((0..names.len()).filter(is_meant));
            if meant.is_empty() {
                let all = String::from_iter(
                    (0..)
                        .zip(names)
                        .map(|(index, name)| format!("\n{index:4}  {name}")),
                );
                return Err(Failure::Usage(format!(
                    "{option} {typed:?} is none of this level's pieces:{all}"
                )));
            }
            for index in meant {
                Freedom::choose(file, &mut chosen, index, is_chosen);
            }
        }
    }
    Ok(chosen)
}

fn so_far(best: &Report, budget: u64) -> String {
    let edges = best.goal.edge_ratio.and(best.after.imbalance(&best.level));
    let edges = edges.map(|found| format!(", and its edges differ {:.2} times", found.ratio.value));
    format!(
        "{} of {budget} games: the best so far lasts {:.2} rounds{}",
        best.games,
        best.after.rounds.mean().value,
        edges.unwrap_or_default()
    )
}

fn describe(found: &Report) -> String {
    let verdict = match (found.verdict, found.changes.is_empty()) {
        (Some(Verdict::Reached), true) => "The level meets the goal as it is.",
        (Some(Verdict::Reached), false) => "The goal is reached.",
        (_, true) => "The goal was NOT reached. No layout came nearer than the level as it is.",
        (_, false) => "The goal was NOT reached. This is the nearest layout that was found.",
    };
    let changes = found.changes.iter().map(|change| format!("  {change}"));
    let lines = [verdict.to_owned()]
        .into_iter()
        .chain(found.account())
        .chain(changes);
    lines.map(|line| line + "\n").collect()
}

fn to_json(found: &Report) -> Value {
    let measure = |measure: &Measure| {
        json!({
            "games": measure.rounds.games(),
            "seed": measure.first_seed,
            "rounds": measure.rounds.mean(),
            "edge_ratio": measure.imbalance(&found.level).map(|found| found.ratio),
        })
    };
    json!({
        "reached": found.verdict == Some(Verdict::Reached),
        "goal": { "rounds": found.goal.rounds, "edge_ratio": found.goal.edge_ratio },
        "before": measure(&found.before),
        "after": measure(&found.after),
        "changes": found.changes,
        "resized": found.is_resized,
        "games": found.games,
        "layouts": found.layouts,
    })
}
