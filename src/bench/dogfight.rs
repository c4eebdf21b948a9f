//! The dogfight's whole games, and the ace's planning.

use std::sync::Arc;
use std::time::Duration;

use super::{Row, milliseconds, quickest};
use crate::dogfight::{BySide, Game, Level, PilotLevel, Seat, Setup, Side, Waiting};
use crate::files::levels;
use crate::table::{Events, Players, Rules};

const GAMES: u64 = 500;
/// How many games' plans are timed.
const PLANNED_GAMES: u64 = 5;

pub fn rows() -> Vec<Row> {
    let (training, squadrons) = (level("training-sim"), level("squadron-match"));
    let time = quickest(5, || {
        let rounds = (0..GAMES).map(|seed| play(&training, seed, PilotLevel::Chart, |_| {}));
        rounds.sum::<u32>()
    });
    let rate = format!("{:.0} games a second", GAMES as f64 / time.as_secs_f64());
    vec![
        Row::new(
            "Training Sim, chart against chart, on one core",
            rate,
            "3,000 games a second",
        ),
        Row::new(
            "An ace's slowest plan in the Training Sim",
            slowest_plan(&training),
            "Under 20 ms",
        ),
        Row::new(
            "An ace's slowest plan for seven ships against four",
            slowest_plan(&squadrons),
            "Under 300 ms",
        ),
    ]
}

fn level(id: &str) -> Arc<Level> {
    let found = levels::built_in().iter().find_map(|level| match level {
        levels::Level::Dogfight(level) if level.id == id => Some(level.clone()),
        _ => None,
    });
    found.expect("the level is built in")
}

/// Plays a game, shows `watch` every position, and gives the number of rounds.
fn play(level: &Arc<Level>, seed: u64, pilots: PilotLevel, mut watch: impl FnMut(&Game)) -> u32 {
    let seats = BySide::from_fn(|_| Seat::Computer(pilots));
    let mut game = Game::new(
        level.clone(),
        Setup {
            seed,
            seats,
            ..Setup::default()
        },
    );
    while let Some(command) = game.automatic() {
        watch(&game);
        game.apply(&command, &mut Events::muted())
            .expect("a pilot's command is legal");
    }
    game.round()
}

fn slowest_plan(level: &Arc<Level>) -> String {
    let mut slowest = Duration::ZERO;
    for seed in 0..PLANNED_GAMES {
        play(level, seed, PilotLevel::Ace, |game| {
            if game.waiting() == Waiting::Dials(Side::North) {
                slowest = slowest.max(quickest(5, || game.advice(PilotLevel::Ace)));
            }
        });
    }
    milliseconds(slowest)
}
