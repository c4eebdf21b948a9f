//! The ace's formations.

use super::*;

/// A ready-made squad flown by the ace, against a veteran's.
fn game(name: &str, seed: u64) -> (Game, Side) {
    let squad = Squad::ready_made()
        .iter()
        .find(|squad| squad.name == name)
        .unwrap();
    let side = Side::BOTH
        .into_iter()
        .find(|side| side.default_faction() == squad.faction)
        .unwrap();
    let mut setup = Setup {
        seed,
        seats: seats(PilotLevel::Veteran, PilotLevel::Veteran),
        max_rounds: Some(5),
        ..Setup::default()
    };
    (setup.seats[side], setup.squads[side]) =
        (Seat::Computer(PilotLevel::Ace), Some(squad.clone()));
    let level = level(include_str!("../../../levels/squadron-match.ron"));
    (Game::new(level, setup), side)
}

fn step(game: &mut Game) -> Vec<Event> {
    let mut events = Events::recording();
    game.apply(&game.automatic().unwrap(), &mut events).unwrap();
    events.take()
}

fn deployed(name: &str, seed: u64) -> Vec<Ship> {
    let (mut game, side) = game(name, seed);
    while game.round() == 0 {
        step(&mut game);
    }
    Vec::from_iter(
        game.battle()
            .flying()
            .filter(|ship| ship.side == side)
            .cloned(),
    )
}

#[test]
fn a_squad_sets_up_within_reach_of_the_card_that_helps_it() {
    for seed in 0..6 {
        for (name, leader) in [
            ("Black Squadron", "howlrunner"),
            ("Heroes of Yavin", "biggsdarklighter"),
            ("Vader's Escort", "darthvader"),
        ] {
            let ships = deployed(name, seed);
            let leader = ships.iter().find(|ship| ship.pilot.id == leader).unwrap();
            assert!(
                ships
                    .iter()
                    .all(|ship| leader.base().is_within(1, &ship.base())),
                "{name} {seed}"
            );
        }
    }
}

#[test]
fn a_squad_without_such_a_card_sets_up_abreast() {
    let rows = |name| {
        let mut rows = Vec::from_iter(
            deployed(name, 1)
                .iter()
                .map(|ship| ship.pose.at().y.round() as i32),
        );
        rows.sort_unstable();
        rows.dedup();
        rows.len()
    };
    assert_eq!((rows("Saber Aces"), rows("Black Squadron")), (1, 2));
}

#[test]
fn the_swarm_fires_from_within_howlrunners_range_and_says_why_it_keeps_there() {
    let (mut attacks, mut aided, mut is_told) = (0, 0, false);
    for seed in 0..6 {
        let (mut game, side) = game("Black Squadron", seed);
        let leader = game
            .battle()
            .ships
            .iter()
            .find(|ship| ship.pilot.id == "howlrunner")
            .unwrap()
            .id;
        while !game.is_over() {
            for event in step(&mut game) {
                match event.what {
                    Happening::Declared(shot, _, Some(table)) => {
                        let (ship, leader) = (&table.battle[shot.attacker], &table.battle[leader]);
                        if ship.side == side && ship.id != leader.id && leader.is_flying() {
                            attacks += 1;
                            aided += usize::from(ship.base().is_within(1, &leader.base()));
                        }
                    }
                    Happening::Flew { why, .. } => {
                        is_told |= why.contains("formation") && why.contains("Howlrunner")
                    }
                    _ => {}
                }
            }
        }
    }
    assert!(
        is_told && attacks > 30 && 2 * aided > attacks,
        "{aided} of {attacks}"
    );
}

#[test]
fn short_names_are_short_and_ships_that_share_one_are_numbered() {
    for pilot in PilotCard::all() {
        let short = pilot.get().short_name();
        assert!(
            (2..=12).contains(&short.len()) && !short.contains('"'),
            "{short}"
        );
    }
    let scene = Scene::duel("omegaleader", "omegaace", WING);
    assert_eq!(
        [0, 1].map(|ship| scene[ship].short_name()),
        ["Omega 1", "Omega 2"]
    );
    assert_eq!(scene[0].name(), "\"Omega Leader\" 1");
}
