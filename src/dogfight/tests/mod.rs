//! The rules, tried on staged tables with scripted dice.

mod actions;
mod attacks;
mod bombs;
mod cards;
mod chart;
mod creature_of_habit;
mod damage;
mod forecasts;
mod formations;
mod geometry;
mod losses;
mod mission_pilots;
mod missions;
mod movement;
mod odds;
mod pilot_cards;
mod pilots;
mod properties;
mod rivals;
mod routine;
mod saves;
mod scene;
mod seats;
mod setup;
mod squads;
mod tournament;
mod upgrades;
mod weapons;

use std::sync::Arc;

use scene::*;

use super::cards::{Card, DamageCard, Difficulty, PilotCard, UpgradeCard};
use super::dice::Face::{Blank, Crit, Evade, Focus, Hit};
use super::dice::{Colour, Cost, Face};
use super::geometry::Bearing::{BankLeft, BankRight, Koiogran, Straight, TurnLeft, TurnRight};
use super::geometry::{Base, Bearing, Hand, Maneuver, Pose, Size};
use super::state::{Action, Arms};
use super::*;
use crate::table::{Dice, Events, Players, Rules, Vector};

fn level(text: &str) -> Arc<Level> {
    Arc::new(Level::new(crate::files::from_ron(text)).unwrap())
}

fn training_sim() -> Arc<Level> {
    level(include_str!("../../../levels/training-sim.ron"))
}

fn seats(south: PilotLevel, north: PilotLevel) -> BySide<Seat> {
    BySide {
        south: Seat::Computer(south),
        north: Seat::Computer(north),
    }
}

fn new_game(level: Arc<Level>, seed: u64, seats: BySide<Seat>) -> Game {
    let setup = Setup {
        seed,
        seats,
        ..Setup::default()
    };
    Game::new(level, setup)
}

/// Plays until a person is needed or the game ends.
fn play_on(game: &mut Game, events: &mut Events<Event>) {
    while let Some(command) = game.automatic() {
        game.apply(&command, events)
            .unwrap_or_else(|refusal| panic!("{command:?}: {refusal}"));
    }
}

/// Two squads of 100 points dealt by the seed, among asteroids if that is even.
fn random_game(seed: u64, seats: BySide<Seat>, max_rounds: u32) -> Game {
    let dice = &mut Dice::new(seed);
    let squads = BySide::from_fn(|side| Some(Squad::random(side.default_faction(), 100, dice)));
    let options = Options {
        asteroids: seed.is_multiple_of(2),
        ..Options::default()
    };
    Game::new(
        training_sim(),
        Setup {
            seed,
            seats,
            squads,
            options,
            max_rounds: Some(max_rounds),
            ..Setup::default()
        },
    )
}

#[track_caller]
fn assert_near(measured: f32, expected: f32) {
    assert!(
        (measured - expected).abs() < 0.011,
        "{measured} is not {expected}"
    );
}

#[track_caller]
fn assert_pose(pose: Pose, (x, y, heading): (f32, f32, f32)) {
    assert_near(pose.at().x, x);
    assert_near(pose.at().y, y);
    assert_near(pose.heading(), heading.rem_euclid(360.0));
}
