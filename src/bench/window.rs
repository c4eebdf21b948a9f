//! The window's frames, previews and start-up, against a bare frame measured in the same run.

use std::process::Command;
use std::time::{Duration, Instant};

use super::horde::{REGIMENT_ROUND, crowded, level, played, regiment};
use super::{Row, milliseconds, quickest};
use crate::app::{stopwatch, time_the_swarm};
use crate::horde::sight::Eye;
use crate::horde::survey::Shading;
use crate::horde::terrain::Spot;
use crate::horde::{self, Game, LevelFile, Seat, Setup, Side, Waiting};
use crate::table::Vector;

/// Names the scene that a child process is to show.
const SCENE: &str = "EMPTYCHAIR_BENCH_SCENE";
/// The rounds to start `crowded` in for about 300 and 500 models.
const FOR_300: u32 = 6;
const FOR_500: u32 = 12;

/// Shows a scene if this process was started for one, and then does not return.
pub fn show_scene() {
    let started = Instant::now();
    match std::env::var(SCENE).as_deref() {
        Ok("bare") => stopwatch::bare(),
        Ok("battle") => stopwatch::battle(battle()),
        Ok("regiment") => stopwatch::battle(regiment(1, REGIMENT_ROUND)),
        Ok("idle") => stopwatch::idle(Game::new(level(LevelFile::last_stand()), Setup::default())),
        Ok(_) => stopwatch::menu(started),
        Err(_) => return,
    }
    std::process::exit(1);
}

fn battle() -> Game {
    let before = crowded(LevelFile::last_stand(), 1, FOR_500);
    played(before, |game| game.models().count() < 520)
}

fn scene<const N: usize>(name: &str) -> Option<[f64; N]> {
    let home = tempfile::tempdir().ok()?;
    let mut child = Command::new(std::env::current_exe().ok()?);
    let output = child
        .env(SCENE, name)
        .env("EMPTYCHAIR_HOME", home.path())
        .output()
        .ok()?;
    let printed = String::from_utf8(output.stdout).ok()?;
    let figures: Vec<f64> = printed.split_whitespace().flat_map(str::parse).collect();
    figures.try_into().ok()
}

pub fn rows() -> Vec<Row> {
    measure().unwrap_or_else(|| {
        vec![Row::new(
            "The window",
            "no window could be opened".into(),
            "",
        )]
    })
}

fn measure() -> Option<Vec<Row>> {
    let [bare, _, _] = scene("bare")?;
    let [frame, longest, memory] = scene("battle")?;
    let [big_army, _, _] = scene("regiment")?;
    let ([idle], [start]) = (scene("idle")?, scene("menu")?);
    let frames = |seconds: f64| {
        format!(
            "{}: {:.2} bare frames",
            milliseconds(Duration::from_secs_f64(seconds)),
            seconds / bare
        )
    };
    let (models, seconds) = animation();
    Some(vec![
        Row::new(
            "A bare frame",
            milliseconds(Duration::from_secs_f64(bare)),
            "",
        ),
        Row::new(
            format!(
                "A frame with {} models, mid-animation, all panels open",
                battle().models().count()
            ),
            frames(frame),
            "1.5 bare frames",
        ),
        Row::new(
            "The longest of those frames",
            frames(longest),
            "4 bare frames",
        ),
        Row::new(
            "Peak memory in that game",
            format!("{memory:.0} MB"),
            "400 MB",
        ),
        Row::new(
            "A frame with 2,000 points of Guard against Orks",
            frames(big_army),
            "1.5 bare frames",
        ),
        Row::new(
            "Waiting for the player",
            format!("{:.1}% of a core", idle * 100.0),
            "3%",
        ),
        Row::new("Start to menu", format!("{start:.2} s"), "1 s"),
        Row::new(
            "A preview while dragging a squad, among 300 models",
            frames(drag().as_secs_f64()),
            "0.25 bare frames",
        ),
        Row::new(
            "A preview of the sight probe",
            frames(probe().as_secs_f64()),
            "0.25 bare frames",
        ),
        Row::new(
            format!("Watching a turn of {models} Tyranids at normal speed"),
            format!("{seconds:.1} s"),
            "15 s",
        ),
    ])
}

fn drag() -> Duration {
    let before = crowded(LevelFile::last_stand(), 1, FOR_300);
    let game = played(before, |game| {
        game.waiting() != Waiting::Orders(horde::Phase::Movement)
    });
    let squads = game
        .units(Side::Defender)
        .filter(|unit| horde::rules::movement::can_move(&game, unit.id).is_ok());
    let squad = squads
        .max_by_key(|unit| unit.models.len())
        .expect("a squad is free to move");
    let model = &game[squad.models[0]];
    let to = Spot::new(model.spot.at * 0.2, model.spot.floor);
    quickest(20, || {
        horde::preview::of_move(&game, model.id, to, false).expect("the move is legal")
    })
}

fn probe() -> Duration {
    let level = level(LevelFile::last_stand());
    let warrior = &level.catalogue[level
        .catalogue
        .profile_id("warrior")
        .expect("it is built in")];
    quickest(20, || {
        Shading::new(
            &level.terrain,
            Eye::of(&level.terrain, Spot::new(Vector::ONE, 2), 1.4),
            warrior,
        )
    })
}

/// The mean size and length of the mission's own Tyranid turns that end with 130 to 170 models.
fn animation() -> (usize, f32) {
    let (level, mut turns) = (level(LevelFile::last_stand()), Vec::new());
    for seed in 0..150 {
        let game = Game::new(
            level.clone(),
            Setup {
                seed,
                defender: Seat::Tactician,
                ..Setup::default()
            },
        );
        let timed = time_the_swarm(game).into_iter();
        turns.extend(timed.filter(|turn| (130..=170).contains(&turn.0)));
    }
    let count = turns.len().max(1);
    (
        turns.iter().map(|turn| turn.0).sum::<usize>() / count,
        turns.iter().map(|turn| turn.1).sum::<f32>() / count as f32,
    )
}
