//! Whole games.

use super::*;
use crate::horde::state::{Ending, Event, Options, Seat, Setup};
use crate::table::{Players, Rules};

/// Plays to the end, and checks that every order is explained.
fn play(setup: Setup) -> Game {
    let mut game = Game::new(
        LAST_STAND.clone(),
        Setup {
            defender: Seat::Hold,
            max_rounds: Some(30),
            ..setup
        },
    );
    let mut events = Events::recording();
    while let Some(command) = game.automatic() {
        game.apply(&command, &mut events).unwrap();
    }
    assert_eq!(game.tally.refused, 0);
    for event in events.take() {
        if let Event::Order { why, .. } = event {
            assert!(
                why.ends_with('.') && why.matches(". ").count() == 0,
                "{why}"
            );
        }
    }
    game
}

#[test]
fn the_swarm_always_overruns_marines_who_hold() {
    for seed in 0..12 {
        let outcome = play(Setup {
            seed,
            ..Setup::default()
        })
        .outcome()
        .unwrap();
        assert!(
            outcome.reason == Ending::WipedOut && (3..14).contains(&outcome.rounds_survived),
            "{outcome:?}"
        );
    }
}

#[test]
fn a_unit_is_locked_exactly_when_it_is_in_a_fight_with_an_enemy() {
    for seed in 0..60 {
        let setup = Setup {
            seed,
            defender: [Seat::Hold, Seat::Tactician][seed as usize % 2],
            ..Setup::default()
        };
        let mut game = Game::new(LAST_STAND.clone(), setup);
        while let Some(command) = game.automatic() {
            let phase = game.phase();
            game.apply(&command, &mut Events::muted()).unwrap();
            if game.phase() == phase {
                continue;
            }
            for unit in game.all_units() {
                let is_enemy =
                    |other: &UnitId| game[*other].side != unit.side && game[*other].is_alive();
                let mut fights = game.fights().map(|fight| &fight.units);
                let fights =
                    fights.any(|units| units.contains(&unit.id) && units.iter().any(is_enemy));
                assert_eq!(unit.locked, fights, "{} in game {seed}", unit.name);
            }
        }
    }
}

#[test]
fn it_does_so_from_a_late_round_with_every_option_on() {
    let mut options = Options::default();
    options
        .switches()
        .into_iter()
        .for_each(|switch| *switch.on = true);
    for seed in 0..4 {
        let game = play(Setup {
            seed,
            options,
            start_round: 13,
            ..Setup::default()
        });
        assert_eq!(game.outcome().unwrap().reason, Ending::WipedOut);
    }
}

#[test]
fn only_a_game_that_nobody_plays_has_a_last_round_of_its_own() {
    let last = |defender, max_rounds| {
        Setup {
            defender,
            max_rounds,
            start_round: 13,
            ..Setup::default()
        }
        .last_round()
    };
    assert_eq!(last(Seat::Hold, None), Some(112));
    assert_eq!(last(Seat::Hold, Some(500)), Some(500));
    assert_eq!(last(Seat::Person, None), None);
}
