//! Measures the sounds as they leave the desk, at full volume. `--nocapture` prints the figures.

use std::collections::BTreeMap;
use std::time::Duration;

use bevy::prelude::*;

use super::mixer::Mixer;
use super::recipes::{self, RECIPES};
use super::track::{RATE, loudest};
use crate::app::board::AnimationTime;
use crate::app::cue::Cue;
use crate::app::impact::LOOKS;
use crate::app::play::{Played, Session, testing};
use crate::files::Level;
use crate::files::settings::ANIMATION_SPEEDS;
use crate::{app, dogfight, horde};

/// In dBFS.
const SILENCE: f32 = -60.0;
/// Less `swing` than this is a drone.
const LEAST_SWING: f32 = 3.0;

/// Cues, each with its time in seconds.
type Score = Vec<(f32, Cue)>;

#[derive(Debug)]
struct Levels {
    /// This and `second`, the RMS of the loudest second, are in dBFS.
    peak: f32,
    second: f32,
    /// In the flattest 0.4 seconds, the decibels between the loudest fiftieth of a second and the
    /// quietest. A drone has none.
    swing: f32,
    heard: usize,
}

fn decibels(level: f32) -> f32 {
    20.0 * level.log10()
}

fn peak(samples: &[f32]) -> f32 {
    decibels(samples.iter().fold(0.0, |most, it| it.abs().max(most)))
}

fn swing(samples: &[f32]) -> f32 {
    let fiftieths = samples.chunks(RATE as usize / 50);
    let levels = Vec::from_iter(fiftieths.map(|part| decibels(loudest(part, 0.02))));
    let swing = |part: &[f32]| {
        let levels = || part.iter().map(|level| level.max(SILENCE));
        let (most, least) = (
            levels().fold(SILENCE, f32::max),
            levels().fold(0.0, f32::min),
        );
        (least > SILENCE || most > SILENCE + 20.0).then_some(most - least)
    };
    levels
        .windows(20)
        .filter_map(swing)
        .reduce(f32::min)
        .unwrap()
}

fn measure(score: &[(f32, Cue)], speed: f32) -> Levels {
    let ((mut desk, mut output), mut samples, mut heard) = (Mixer::new(), Vec::new(), 0);
    for &(time, cue) in score {
        let time = (time - score[0].0) / speed;
        let due = (time * RATE as f32) as usize - samples.len();
        samples.extend(output.by_ref().take(due));
        heard += usize::from(desk.play(cue, 1.0, Duration::from_secs_f32(time)));
    }
    samples.extend(output.take(RATE as usize * 3 / 2));
    assert!(samples.iter().all(|sample| sample.is_finite()));
    Levels {
        peak: peak(&samples),
        second: decibels(loudest(&samples, 1.0)),
        swing: swing(&samples),
        heard,
    }
}

#[track_caller]
fn assert_bearable(what: &str, score: &[(f32, Cue)], speed: f32) {
    let levels = measure(score, speed);
    println!("{what}, {} cues at {speed}x: {levels:.1?}", score.len());
    assert!(levels.peak <= -1.9, "{what} clips");
    assert!((-40.0..-14.0).contains(&levels.second), "{what}");
    assert!(levels.swing > LEAST_SWING, "{what} drones");
    assert!(levels.heard > 0);
}

#[test]
fn every_sound_is_short_and_at_its_level_and_neither_clips_nor_clicks() {
    let mut seen = Vec::new();
    for name in RECIPES.keys() {
        let samples = recipes::synthesise(name, 0).unwrap();
        let (peak, tenth) = (peak(&samples), decibels(loudest(&samples, 0.1)));
        println!("{name}: peak {peak:.1}, loudest tenth {tenth:.1}");
        assert!(peak < -3.0 && (-27.5..-13.5).contains(&tenth), "{name}");
        assert!(samples.len() < RATE as usize * 3 / 2, "{name}");
        assert!(
            samples[0].abs() + samples[samples.len() - 1].abs() < 0.001,
            "{name}"
        );
        assert!(!seen.contains(&samples), "{name} is a copy of another");
        seen.push(samples);
    }
}

#[test]
fn every_weapon_has_its_sounds() {
    for look in [&LOOKS.guns[..], &LOOKS.blades, &LOOKS.ships].concat() {
        assert!(RECIPES.contains_key(look.name), "{}", look.name);
        assert!(RECIPES.contains_key(look.lands), "{}", look.lands);
    }
}

#[test]
fn a_volley_of_twenty_of_anything_neither_clips_nor_drones() {
    for name in RECIPES.keys() {
        let volley =
            Vec::from_iter((0..20_u8).map(|shot| (f32::from(shot) * 0.02, Cue::Weapon(name))));
        assert_bearable(&format!("Twenty of {name}"), &volley, 1.0);
    }
}

#[test]
fn without_the_desk_a_stream_of_bolters_would_drone() {
    let shot = recipes::synthesise("bolter", 0).unwrap();
    let mut samples = vec![0.0; RATE as usize];
    for start in (0..RATE as usize).step_by(RATE as usize / 200) {
        samples[start..]
            .iter_mut()
            .zip(&shot)
            .for_each(|(sum, sample)| *sum += sample);
    }
    assert!(swing(&samples) < LEAST_SWING);
}

#[test]
fn a_gun_that_never_stops_is_thinned_out() {
    let fire = (0..500_u16).map(|shot| (f32::from(shot) * 0.01, Cue::Weapon("bolter")));
    assert_bearable("Five seconds of bolters", &Vec::from_iter(fire), 1.0);
}

#[test]
fn every_sound_at_one_instant_does_not_clip() {
    let levels = measure(
        &Vec::from_iter(RECIPES.keys().map(|name| (0.0, Cue::Weapon(name)))),
        1.0,
    );
    println!("Everything at once: {levels:.1?}");
    assert!((-3.0..=-1.9).contains(&levels.peak));
}

#[derive(Resource, Default)]
struct Heard {
    seconds: f32,
    rounds: BTreeMap<u32, Score>,
}

fn listen<G: Played>(
    session: Res<Session<G>>,
    time: Res<AnimationTime>,
    mut cues: MessageReader<Cue>,
    mut heard: ResMut<Heard>,
) {
    heard.seconds += time.seconds;
    let now = heard.seconds;
    let round = heard.rounds.entry(session.game().round()).or_default();
    round.extend(cues.read().map(|&cue| (now, cue)));
}

/// Watches a whole game through the window's own systems, and measures its round of most cues.
fn assert_busiest_round_is_bearable<G: Played>(what: &str, game: G, plugin: fn(&mut App)) {
    let mut app = testing::app(game, plugin);
    app.init_resource::<Heard>()
        .insert_resource(AnimationTime {
            seconds: 1.0 / 30.0,
        })
        .add_systems(Last, listen::<G>);
    testing::run_until::<G>(&mut app, |session| session.is_finished());
    let rounds = app.world().resource::<Heard>().rounds.values();
    for (_, cue) in rounds.clone().flatten() {
        assert!(RECIPES.contains_key(recipes::name(*cue)), "{cue:?}");
    }
    let busiest = rounds.max_by_key(|score| score.len()).unwrap();
    // The last is the fastest setting with Shift held.
    for speed in [1.0, 3.0, *ANIMATION_SPEEDS.end(), 40.0] {
        assert_bearable(what, busiest, speed);
    }
}

#[test]
fn the_hordes_busiest_round_neither_clips_nor_drones_at_any_speed() {
    let game = testing::last_stand(horde::Seat::Hold, 6);
    assert_busiest_round_is_bearable("Horde", game, app::horde::turn::plugin);
}

#[test]
fn the_dogfights_busiest_round_neither_clips_nor_drones_at_any_speed() {
    let Ok(Level::Dogfight(level)) = Level::load("squadron-match") else {
        panic!("Squadron Match is built in");
    };
    let setup = testing::training_sim(dogfight::PilotLevel::Veteran)
        .setup()
        .clone();
    let game = dogfight::Game::new(level, setup);
    assert_busiest_round_is_bearable("Dogfight", game, app::dogfight::turn::plugin);
}
