//! The horde's sight, turns and whole games.

use std::sync::Arc;
use std::time::Duration;

use peak_alloc::PeakAlloc;

use super::{Row, milliseconds, quickest};
use crate::horde::level::{Cell, Roster};
use crate::horde::muster::{self, Force};
use crate::horde::sight::{self, Body, Eye, View};
use crate::horde::terrain::{Kind, Piece, Shape, Spot, Terrain};
use crate::horde::{Events, Game, Level, LevelFile, Seat, Setup, Side};
use crate::table::{Dice, Players, Rules, Vector};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const GAMES: u64 = 100;
/// How many games a turn's figures are the mean of.
const TURNS: u64 = 10;
/// Three rounds of broods this size make about 100, 300 and 1,000 models from rounds 1, 6 and 19.
const BROOD: u16 = 17;
/// By this round the Orks have reached the Guard.
pub const REGIMENT_ROUND: u32 = 5;

pub fn rows() -> Vec<Row> {
    let level = level(LevelFile::last_stand());
    let many = Turn::measure(LevelFile::last_stand(), 6);
    // The mission's own edges have no room for a thousand.
    let wide = || LevelFile {
        board: (96.0, 96.0),
        ..LevelFile::last_stand()
    };
    let [few, most] = [1, 19].map(|round| Turn::measure(wide(), round));
    let [sparse, dense] = [20, 200].map(|pieces| Turn::measure(littered(pieces), 6));
    let scaling = format!(
        "{:.1} times the time and {:.1} times the memory",
        most.time.div_duration_f64(few.time),
        most.memory as f64 / few.memory as f64
    );
    let clutter = format!(
        "{:.1} times the time",
        dense.time.div_duration_f64(sparse.time)
    );
    vec![
        whole_games(&level),
        Row::new(
            format!(
                "A Tyranid turn with {} models, planned and resolved",
                many.models
            ),
            milliseconds(many.time),
            "30 ms",
        ),
        Row::new(
            format!(
                "That turn on a 96\" board, with {} models against {}",
                most.models, few.models
            ),
            scaling,
            "12 times",
        ),
        Row::new(
            "A turn of 300 models among 200 pieces of terrain against 20",
            clutter,
            "12 times",
        ),
        big_army(),
        sight(&level.terrain),
    ]
}

pub fn level(file: LevelFile) -> Arc<Level> {
    Arc::new(Level::new(file).expect("a benchmark's level is valid"))
}

fn new_game(level: &Arc<Level>, seed: u64, start_round: u32) -> Game {
    Game::new(
        level.clone(),
        Setup {
            seed,
            start_round,
            defender: Seat::Hold,
            ..Setup::default()
        },
    )
}

pub fn step(game: &mut Game) {
    let command = game.unexplained().expect("the computer plays both sides");
    game.apply(&command, &mut Events::muted())
        .expect("the computer's commands are legal");
}

pub fn played(mut game: Game, goes_on: impl Fn(&Game) -> bool) -> Game {
    while goes_on(&game) && !game.is_over() {
        step(&mut game);
    }
    game
}

/// The time to play on: the sum of each step's quickest of five runs. A step is short enough to
/// escape other programs, which a whole game is not.
fn time_to_play(start: &Game, goes_on: impl Fn(&Game) -> bool) -> Duration {
    let run = |_| {
        let (mut game, mut steps) = (start.clone(), Vec::new());
        while goes_on(&game) && !game.is_over() {
            steps.push(quickest(1, || step(&mut game)));
        }
        steps
    };
    let least = |best: Vec<Duration>, other: Vec<Duration>| {
        best.into_iter().zip(other).map(|(a, b)| a.min(b)).collect()
    };
    (0..5).map(run).reduce(least).into_iter().flatten().sum()
}

fn whole_games(level: &Arc<Level>) -> Row {
    let game = |seed| {
        let start = || new_game(level, seed, 1);
        quickest(5, start) + time_to_play(&start(), |_| true)
    };
    let mean = (0..GAMES).map(game).sum::<Duration>() / GAMES as u32;
    Row::new(
        "A whole `last-stand` game with `hold`, on one core",
        milliseconds(mean),
        "30 ms",
    )
}

/// The 2,000-point Guard army against Orks on the mission's table, as this round begins.
pub fn regiment(seed: u64, round: u32) -> Game {
    let named = |forces: &'static [Force], name: &str| {
        forces
            .iter()
            .find(|force| force.name == name)
            .expect("it is built in")
    };
    let (force, horde) = (
        named(Force::ready_made(), "Grand Regiment"),
        named(Force::hordes(), "Orks"),
    );
    let file: LevelFile = muster::field(&LevelFile::last_stand(), Some(force), Some(horde))
        .expect("they can be fielded");
    let setup: Setup = Setup {
        seed,
        defender: Seat::Tactician,
        ..Setup::default()
    };
    played(Game::new(level(file), setup), |game| game.round() < round)
}

fn big_army() -> Row {
    let (mut sums, mut models) = ([Duration::ZERO; 2], 0);
    for seed in 0..TURNS {
        let mut game: Game = regiment(seed, REGIMENT_ROUND);
        models += game.models().count();
        for (sum, side) in sums.iter_mut().zip([Side::Attacker, Side::Defender]) {
            *sum += time_to_play(&game, |game| game.side() == side);
            game = played(game, |game| game.side() == side);
        }
    }
    let [orks, guard] = sums.map(|sum| milliseconds(sum / TURNS as u32));
    Row::new(
        format!(
            "A turn of 2,000 points of Guard against Orks, with {} models",
            models / TURNS as usize
        ),
        format!("{orks} for the Orks, {guard} for the `tactician`"),
        "50 ms",
    )
}

/// A game of nothing but broods, as its third round begins.
pub fn crowded(mut file: LevelFile, seed: u64, start_round: u32) -> Game {
    let cell = |profile| Cell(vec![Roster::of(BROOD, profile)]);
    file.waves = vec![
        ["termagant", "hormagaunt", "genestealer"]
            .map(cell)
            .to_vec(),
    ];
    played(new_game(&level(file), seed, start_round), |game| {
        game.round() < start_round + 2
    })
}

/// The mean figures of a Tyranid turn in which one wave enters, one closes in and one charges.
#[derive(Default)]
struct Turn {
    models: usize,
    time: Duration,
    /// The game, and the most that the turn holds besides.
    memory: usize,
}

impl Turn {
    fn measure(file: LevelFile, start_round: u32) -> Self {
        let mut sum = Self::default();
        for seed in 0..TURNS {
            let before = crowded(file.clone(), seed, start_round);
            let is_on = |game: &Game| game.side() == Side::Attacker;
            sum.time += time_to_play(&before, is_on);
            HEAP.reset_peak_usage();
            let held = HEAP.current_usage();
            sum.models += played(before.clone(), is_on)
                .models_of(Side::Attacker)
                .count();
            sum.memory += HEAP.peak_usage() - held;
        }
        Self {
            models: sum.models / TURNS as usize,
            time: sum.time / TURNS as u32,
            ..sum
        }
    }
}

/// The mission's table with small rocks, walls, woods and craters added, up to this many pieces.
fn littered(pieces: usize) -> LevelFile {
    let (mut file, mut dice) = (LevelFile::last_stand(), Dice::new(2));
    let kinds = [Kind::Rock, Kind::Woods, Kind::Wall, Kind::Crater];
    while file.terrain.len() < pieces {
        let at = scattered(&mut dice, 21.0);
        if at.abs().max_element() > 8.0 {
            let piece = Piece::new(
                kinds[file.terrain.len() % kinds.len()],
                at,
                Shape::Rectangle(1.5, 0.5),
            );
            file.terrain.push(Piece {
                turn: dice.between(0.0, 180.0),
                ..piece
            });
        }
    }
    file
}

fn scattered(dice: &mut Dice, reach: f32) -> Vector {
    Vector::new(dice.between(-reach, reach), dice.between(-reach, reach))
}

fn sight(terrain: &Terrain) -> Row {
    let mut dice = Dice::new(1);
    let marine = |number: u8| {
        Eye::of(
            terrain,
            Spot::new(scattered(&mut dice, 5.5), number % 3),
            1.4,
        )
    };
    let eyes: Vec<Eye> = (0..22).map(marine).collect();
    let gaunt = |_| Body::new(terrain, Spot::ground(scattered(&mut dice, 23.0)), 0.5, 1.0);
    let bodies: Vec<Body> = (0..300).map(gaunt).collect();
    let time = |view: fn(&Terrain, &[sight::Giant], Eye, Body) -> View| {
        let seen_by = |&eye| {
            bodies
                .iter()
                .filter(move |&&body| view(terrain, &[], eye, body).is_visible())
        };
        quickest(30, || eyes.iter().flat_map(seen_by).count())
    };
    let (quick, plain) = (time(sight::view), time(sight::plain::view));
    let ratio = plain.div_duration_f64(quick);
    let measured = format!(
        "{}: {ratio:.0} times as fast as plain rays",
        milliseconds(quick)
    );
    Row::new(
        "Sight for 22 Marines against 300 models",
        measured,
        "10 times",
    )
}
