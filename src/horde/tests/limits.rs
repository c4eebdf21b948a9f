//! Games that would otherwise go on, or grow, for ever.

use super::*;
use crate::horde::level::Zone;
use crate::horde::level::limits::{MOST_ATTACKERS, MOST_WAITING};
use crate::horde::terrain::{Edge, Kind, Piece, Shape};

/// Four walls round the centre that just meet, less an opening in the north one.
fn pen(kind: Kind, gap: f32) -> Vec<Piece> {
    let wall = |turn: f32| Piece {
        turn,
        gap: if turn == 0.0 { gap } else { 0.0 },
        ..Piece::new(
            kind,
            crate::table::shapes::toward(turn) * 6.5,
            Shape::Rectangle(12.0, 1.0),
        )
    };
    [0.0, 90.0, 180.0, 270.0].map(wall).to_vec()
}

fn level(terrain: Vec<Piece>, force: &str, wave: &str) -> LevelFile {
    LevelFile {
        terrain,
        deployment: Zone::Circle {
            at: (0.0, 0.0),
            radius: 4.0,
        },
        force: vec![level::Squad {
            places: Vec::new(),
            name: "Squad".into(),
            models: force.parse().unwrap(),
        }],
        waves: vec![vec![wave.to_owned().try_into().unwrap()]],
        ..LevelFile::open_ruin()
    }
}

/// The game as it ends, and the number of commands in each round.
fn play(file: LevelFile, start_round: u32, rounds: u32) -> (Game, Vec<usize>) {
    let setup = Setup {
        defender: Seat::Hold,
        start_round,
        max_rounds: Some(start_round + rounds - 1),
        ..Setup::default()
    };
    let mut game = Game::new(Arc::new(Level::new(file).unwrap()), setup);
    let mut commands = vec![0; (start_round + rounds) as usize];
    while let Some(command) = game.automatic() {
        commands[game.round as usize] += 1;
        game.apply(&command, &mut Events::muted()).unwrap();
    }
    assert_eq!(
        (game.tally.refused, rules::soundness::validate(&game)),
        (0, Ok(()))
    );
    (game, commands)
}

fn is_stalemate(file: LevelFile) -> bool {
    play(file, 1, 2).0.outcome.unwrap().reason == Ending::Stalemate
}

#[test]
fn sides_that_walls_part_end_in_a_stalemate_that_says_why() {
    let (game, _) = play(
        level(pen(Kind::Tower, 0.0), "5 tactical", "10 termagant"),
        1,
        50,
    );
    let outcome = game.outcome.unwrap();
    assert_eq!(
        (outcome.reason, outcome.rounds_survived),
        (Ending::Stalemate, 1)
    );
    assert!(
        narrate(&game, &Event::Ended(outcome))
            .unwrap()
            .text
            .starts_with("Walls part the two sides")
    );
}

#[test]
fn whatever_could_get_over_or_through_the_walls_keeps_the_game_going() {
    for wave in [
        "1 biovore",
        "1 hive-guard",
        "1 lictor",
        "1 harpy",
        "1 tervigon",
        "1 swarmlord",
    ] {
        assert!(
            !is_stalemate(level(pen(Kind::Tower, 0.0), "5 terminator", wave)),
            "{wave}"
        );
    }
    let mut with_a_ruin = pen(Kind::Wall, 0.0);
    with_a_ruin.push(Piece::ruin(Vector::ZERO, Shape::Rectangle(2.0, 2.0), 2));
    for (terrain, wave) in [
        (pen(Kind::Tower, 0.1), "1 warrior"),
        (pen(Kind::Wall, 0.0), "1 trygon"),
        (with_a_ruin, "1 warrior"),
    ] {
        assert!(
            !is_stalemate(level(terrain, "5 terminator", wave)),
            "{wave}"
        );
    }
}

#[test]
fn a_low_wall_is_enough_between_sides_with_no_guns() {
    let mut low = pen(Kind::Wall, 0.0);
    low.iter_mut().for_each(|wall| wall.height = 0.2);
    assert!(is_stalemate(level(
        low.clone(),
        "2 genestealer",
        "2 hormagaunt"
    )));
    assert!(!is_stalemate(level(low, "2 genestealer", "2 termagant")));
}

#[test]
fn a_wall_across_the_board_parts_the_sides_unless_waves_come_from_behind_it() {
    for (edge, is_parted) in [
        (Edge::North, true),
        (Edge::East, false),
        (Edge::South, false),
    ] {
        let wall = Piece::new(
            Kind::Tower,
            Vector::new(0.0, 10.0),
            Shape::Rectangle(48.0, 1.0),
        );
        let file = LevelFile {
            edges: vec![Edge::North, edge],
            ..level(vec![wall], "5 terminator", "1 carnifex")
        };
        let game = Game::new(Arc::new(Level::new(file).unwrap()), Setup::default());
        assert_eq!(
            rules::stalemate::cause(&game).is_some(),
            is_parted,
            "{edge:?}"
        );
    }
}

#[test]
fn sides_that_cannot_hurt_each_other_are_in_a_stalemate_but_one_that_can_is_not() {
    assert!(!is_stalemate(level(
        Vec::new(),
        "1 dreadnought",
        "1 hormagaunt"
    )));
    let mut file = level(Vec::new(), "1 hormagaunt", "1 hormagaunt");
    file.profiles.push(army::Profile {
        toughness: 7,
        ..BARE.catalogue[profile("hormagaunt")].clone()
    });
    assert!(is_stalemate(file));
}

#[test]
fn a_level_whose_waves_cannot_hurt_a_squad_has_a_warning() {
    for (wave, warns) in [
        ("5 hormagaunt + 5 termagant", true),
        ("5 genestealer", false),
        ("1 hive-guard", false),
    ] {
        let problems = level(Vec::new(), "1 dreadnought", wave).problems();
        let causes = Vec::from_iter(problems.iter().map(|problem| problem.cause.as_str()));
        assert_eq!(
            causes,
            ["nothing in the waves can hurt Squad"][..warns.into()],
            "{wave}"
        );
    }
}

#[test]
fn the_board_and_the_queue_stay_within_their_limits_and_waiting_takes_no_step() {
    let wave = ["50 hormagaunt"; 8].join(" + ");
    let file = LevelFile {
        board: (200.0, 200.0),
        ..level(Vec::new(), "1 dreadnought", &wave)
    };
    let (game, commands) = play(file, 40, 3);
    assert_eq!(game.models_of(Attacker).count(), MOST_ATTACKERS);
    let script = serde_json::to_value(&game.reserves).unwrap();
    assert_eq!(script["waiting"].as_array().unwrap().len(), MOST_WAITING);
    assert!(
        commands[42] < 4 * game.roster(Attacker).len() + 20,
        "{commands:?}"
    );
}

#[test]
fn a_polygon_too_wide_is_refused_in_a_level_but_not_in_a_saved_game() {
    let strip = |half: f32| Shape::Polygon(vec![(-half, 0.0), (half, 0.0), (0.0, 1.0)]);
    let with = |half| {
        level(
            vec![Piece::new(Kind::Woods, Vector::ZERO, strip(half))],
            "1 tactical",
            "1 termagant",
        )
    };
    let problems = Level::new(with(200.5)).unwrap_err();
    assert_eq!(problems[0].cause, "must be at most 240\" across, not 401");
    let saved = serde_json::to_string(&Level::new(with(119.5)).unwrap()).unwrap();
    let loaded: Level = serde_json::from_str(&saved.replace("119.5", "200.5")).unwrap();
    assert_eq!(loaded.terrain.pieces()[0].shape, strip(200.5));
}
