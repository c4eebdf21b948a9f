//! The pilots on missions: staged ones, and those that are built in.

use super::missions::{file, opened, staged};
use super::*;
use crate::mission::{Moment, Verdict};

macro_rules! built_in {
    ($($id:literal),*) => {
        [$(include_str!(concat!("../../../levels/", $id, ".ron"))),*]
    };
}

const BUILT_IN: [&str; 7] = built_in![
    "dogfight-lesson",
    "slow-boat",
    "dead-air",
    "black-box",
    "last-light",
    "false-colours",
    "toll-gate"
];

fn lines(game: &mut Game) -> String {
    let mut events = Events::recording();
    play_on(game, &mut events);
    let told = events
        .take()
        .into_iter()
        .filter_map(|event| narrate(&event, game.battle()));
    Vec::from_iter(told.map(|line| line.text)).join("\n")
}

#[test]
fn every_pilot_turns_back_for_a_marker_and_carries_it_home() {
    let rest = r#"rounds: 30,
        objectives: [(name: "Salvage", goal: Fetch(marker: "Pod", zone: "Home"))],
        markers: [(name: "Pod", at: (-250.0, -250.0))],
        zones: [(name: "Home", shape: Circle(at: (250.0, 250.0), radius: 110.0))],"#;
    for pilot in PilotLevel::ALL {
        let mut game = opened(staged("", rest), seats(pilot, pilot));
        let log = lines(&mut game);
        assert_eq!(
            game.battle().progress.verdict(),
            Some(Verdict::Won),
            "{pilot:?}"
        );
        assert!(log.contains("to reach Pod, for \"Salvage\"") && log.contains("to make for Home"));
    }
}

#[test]
fn every_enemy_obeys_its_orders_and_a_free_one_goes_for_what_must_be_protected() {
    let units = r#"(name: "Mast", side: Player, what: "beacon", place: At([(-300.0, -300.0)])),
        (name: "Thug", side: Enemy, what: "academypilot", place: At([(-300.0, 100.0)]), facing: 180.0),
        (name: "Runner", side: Enemy, what: "shuttle", place: At([(300.0, 300.0)]), facing: 180.0, orders: GoTo("Exit")),"#;
    let rest = r#"objectives: [(name: "Last", goal: Survive(rounds: 12)), (name: "Keep", goal: Protect(who: Named("Mast")))],
        zones: [(name: "Exit", shape: Circle(at: (300.0, -60.0), radius: 90.0))],
        events: [(when: Entered(who: Named("Runner"), zone: "Exit"), do: [Say("It is through.")])],"#;
    for pilot in PilotLevel::LADDER {
        let mut file = staged(units, rest);
        file.mission.as_mut().unwrap().units[0].what = "shuttle".into();
        let log = lines(&mut opened(file, seats(PilotLevel::Veteran, pilot)));
        for said in [
            "Its orders were to make for Exit.",
            "It is through.",
            "to hunt Mast, to foil \"Keep\"",
            "Thug attacks Mast",
        ] {
            assert!(log.contains(said), "{pilot:?} lacks {said}: {log}");
        }
    }
}

#[test]
fn a_pilot_who_thinks_flies_round_a_zone_that_would_lose_the_game() {
    let rest = r#"objectives: [(name: "Go", goal: Reach(zone: "North"))],
        zones: [(name: "North", shape: Circle(at: (0.0, 370.0), radius: 80.0)),
            (name: "Mines", shape: Circle(at: (0.0, 170.0), radius: 70.0))],
        events: [(when: Entered(who: Player, zone: "Mines"), do: [Lose("Mined.")])],"#;
    for pilot in [PilotLevel::Veteran, PilotLevel::Ace] {
        let mut game = opened(staged("", rest), seats(pilot, pilot));
        play_on(&mut game, &mut Events::muted());
        assert_eq!(game.battle().progress.verdict(), Some(Verdict::Won));
    }
}

#[test]
fn the_chart_rolls_its_speed_and_steers_for_its_errand() {
    let rest = r#"objectives: [(name: "Go", goal: Reach(zone: "East"))],
        zones: [(name: "East", shape: Circle(at: (350.0, 0.0), radius: 50.0))],"#;
    let mut game = opened(staged("", rest), BySide::default());
    game.apply(&Command::Step, &mut Events::muted()).unwrap();
    game.dice_mut().script([3]);
    let battle = game.battle().clone();
    let (flown, roll) = rules::chart::roll(&battle, &battle[ShipId(0)], game.dice_mut());
    assert_eq!(flown, Maneuver::new(3, TurnRight));
    assert!(roll.column_dice.is_empty() && roll.errand.is_some());
}

#[test]
fn every_pilot_fires_on_the_ship_that_the_mission_wants_and_not_the_nearer() {
    let units = r#"(name: "Decoy", side: Enemy, what: "container", place: At([(0.0, 100.0)])),
        (name: "Prize", side: Enemy, what: "container", place: At([(60.0, 200.0)])),"#;
    let rest = r#"objectives: [(name: "Wreck", goal: Destroy(who: Named("Prize")))],"#;
    for pilot in PilotLevel::LADDER {
        let mut game = opened(staged(units, rest), seats(pilot, pilot));
        game.apply(&Command::Step, &mut Events::muted()).unwrap();
        game.stage_attack(ShipId(0), &mut Events::muted());
        let wanted = Command::Decide(
            Choice::attack(ShipId(2), Arms::Primary),
            Reason::MissionTarget,
        );
        assert_eq!(game.automatic(), Some(wanted), "{pilot:?}");
    }
}

/// A search is slow, so the pilots who search take the missions and the seats in turn.
#[test]
fn the_built_in_missions_end_in_a_verdict_with_no_refusal() {
    for (index, text) in BUILT_IN.into_iter().enumerate() {
        let searcher = PilotLevel::ALL[2 + index % 5];
        let (chart, veteran) = (PilotLevel::Chart, PilotLevel::Veteran);
        let mut pair = [searcher, veteran];
        pair.rotate_left(index % 2);
        for [south, north] in [[chart, chart], pair] {
            let mut game = opened(file(text), seats(south, north));
            play_on(&mut game, &mut Events::muted());
            assert_eq!(game.outcome().unwrap().reason, Ending::Objective);
            assert!(
                game.battle()
                    .scene()
                    .unwrap()
                    .judge(Moment::PhaseEnds)
                    .is_empty()
            );
        }
    }
}

#[test]
fn a_mission_goes_on_alike_from_any_save_and_is_shown_alike_from_its_events() {
    let mut choices = 0;
    for text in BUILT_IN {
        let mut game = opened(file(text), seats(PilotLevel::Veteran, PilotLevel::Chart));
        let mut shown = game.clone();
        while let Some(command) = game.automatic() {
            let saved = serde_json::to_string(&game).unwrap();
            let mut read = serde_json::from_str::<Game>(&saved)
                .unwrap()
                .with_level(game.level().clone());
            assert_eq!(
                (read.validate(), read.automatic()),
                (Ok(()), Some(command.clone()))
            );
            choices += u32::from(read.waiting() == Waiting::Pick);
            let [events, again] = [&mut game, &mut read].map(|game| {
                let mut events = Events::recording();
                game.apply(&command, &mut events).unwrap();
                events.take()
            });
            assert_eq!(events, again);
            assert!(events.iter().all(|event| shown.show(event)));
        }
        let table = |game: &Game| {
            let ships = game
                .battle()
                .ships
                .iter()
                .map(|ship| (ship.whereabouts, ship.health()));
            (
                Vec::from_iter(ships.filter(|it| it.0 != Whereabouts::Gone)),
                game.battle().progress.clone(),
                game.outcome(),
            )
        };
        assert_eq!(table(&shown), table(&game));
    }
    assert!(choices > 0);
}
