//! Watching: how much table shows, what covers the action, how long a turn takes, and looking back.

use super::driver::{Area, Sight, Window};

/// The defaults, but for the speed, which changes neither the camera's views nor animation time.
const QUICKER: &str = "(animation_speed: 3)";

fn overlap(a: Area, b: Area) -> Area {
    [
        a[0].max(b[0]),
        a[1].max(b[1]),
        a[2].min(b[2]),
        a[3].min(b[3]),
    ]
}

fn size([left, top, right, bottom]: Area) -> f32 {
    (right - left).max(0.0) * (bottom - top).max(0.0)
}

/// The share of the window in which table shows, with nothing over it.
fn table_share(sight: &Sight) -> f32 {
    let shown = overlap(sight.board, sight.table);
    let covered = sight
        .floating
        .iter()
        .map(|&card| size(overlap(shown, card)));
    (size(shown) - covered.sum::<f32>()) / (1280.0 * 720.0)
}

fn is_covered(sight: &Sight, piece: Area) -> bool {
    size(overlap(piece, sight.board)) < size(piece) - 0.1
        || (sight.floating.iter()).any(|&card| size(overlap(piece, card)) > 0.0)
}

/// The frames of a watched game until it ends or `is_enough`. None covers a piece of its beat.
fn watch(level: &str, seed: &str, is_enough: impl Fn(&Sight) -> bool) -> Option<Vec<Sight>> {
    let mut window = Window::open(&["play", level, "--seed", seed, "--watch"], QUICKER)?;
    let mut frames: Vec<Sight> = Vec::new();
    loop {
        let seen = frames.last().map_or(0, |last| last.frame);
        let sight = window.wait("the next frame", |sight| sight.frame > seen);
        if is_enough(&sight) || sight.shows("Battle report") {
            assert!(frames.iter().any(|frame| !frame.featured.is_empty()));
            return Some(frames);
        }
        for &piece in &sight.featured {
            assert!(
                !is_covered(&sight, piece),
                "seed {seed}: {piece:?} in {sight:?}"
            );
        }
        frames.push(sight);
    }
}

fn mean_share<'a>(frames: impl Iterator<Item = &'a Sight>) -> f32 {
    let shares = Vec::from_iter(frames.map(table_share));
    shares.iter().sum::<f32>() / shares.len() as f32
}

#[test]
fn the_swarms_turn_has_the_window_is_never_covered_and_is_soon_over() {
    let (mut all, mut seconds) = (Vec::new(), Vec::new());
    for seed in ["1", "2", "3"] {
        let Some(frames) = watch("last-stand", seed, |sight| sight.swarm_turn.0 > 8) else {
            return;
        };
        let turns = frames.chunk_by(|a, b| a.swarm_turn.0 == b.swarm_turn.0);
        let ends = turns.map(|turn| turn[turn.len() - 1].swarm_turn);
        seconds.extend(ends.filter(|end| end.0 > 0).map(|end| end.1));
        all.extend(frames);
    }
    seconds.sort_by(f32::total_cmp);
    let share = mean_share(all.iter().filter(|frame| frame.is_swarming));
    println!(
        "table {share:.3} in {} frames; turns {seconds:.1?}",
        all.len()
    );
    assert!(share >= 0.75, "{share}");
    assert!(seconds.len() >= 18, "{seconds:?}");
    assert!(
        seconds[seconds.len() / 2] <= 8.0 && seconds[seconds.len() - 1] <= 15.0,
        "{seconds:?}"
    );
}

#[test]
fn a_dogfight_has_the_window_and_its_ships_are_never_covered() {
    let mut all = Vec::new();
    for seed in ["1", "2", "3"] {
        let Some(frames) = watch("squadron-match", seed, |sight| {
            sight.control("Round 4").is_some()
        }) else {
            return;
        };
        all.extend(frames);
    }
    let share = mean_share(all.iter().filter(|frame| !frame.featured.is_empty()));
    println!("table {share:.3} in {} frames", all.len());
    assert!(share >= 0.75, "{share}");
}

#[test]
fn the_camera_yields_to_the_player_and_a_beat_can_be_seen_again() {
    let Some(mut window) = Window::open(&["play", "last-stand", "--seed", "3", "--watch"], QUICKER)
    else {
        return;
    };
    window.wait_for("Round 3");
    window.key("space");
    window.wait("a rest", |sight| sight.featured.is_empty());
    window.click("Step back");
    window.wait_for("Looking back");
    window.click("Zoom in");
    let taken = window.look().scale;
    window.click("Again");
    assert_eq!(window.look().scale, taken);
    window.click("Back to live");
    let live = window.wait("the live game", |sight| !sight.shows("Looking back"));
    assert!(live.control("Resume").is_some() && live.shows("Take over from here"));
}

#[test]
fn the_timeline_goes_back_to_before_the_broods_on_show_had_come() {
    let Some(mut window) = Window::open(&["play", "last-stand", "--seed", "3", "--watch"], QUICKER)
    else {
        return;
    };
    window.click("Card panel");
    window.click("Log panel");
    window.click("Exploded");
    for round in ["Round 2", "Round 4"] {
        let sight = window.wait("a beat of the swarm's", |sight| {
            sight.control(round).is_some() && sight.is_swarming && !sight.featured.is_empty()
        });
        window.click_at((16.0, sight.control("Timeline").unwrap().at.1));
        window.wait_for("Looking back");
        window.click("Back to live");
    }
}
