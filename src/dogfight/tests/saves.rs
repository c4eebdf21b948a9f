//! Games as the first release saved them, which must open and go on for ever.

use super::*;

fn read(text: &str) -> Game {
    let json: serde_json::Value = serde_json::from_str(text).unwrap();
    let level = serde_json::from_value(json["battle"]["level"].clone()).unwrap();
    serde_json::from_value::<Game>(Game::from_format_1(json).unwrap())
        .unwrap()
        .with_level(level)
}

/// In the first attack of Cluster Missiles, offered Gunner before the second, while damage is being
/// dealt, with a charge and a mine on the board, and with ships lost.
fn saved() -> Vec<Game> {
    let lines = include_str!("format-1-games.jsonl").lines();
    lines.map(read).collect()
}

#[test]
fn each_opens_and_plays_to_its_end() {
    assert_eq!(saved().len(), 5);
    for mut game in saved() {
        while let Some(command) = game.advice(PilotLevel::Veteran) {
            assert_eq!(game.validate(), Ok(()));
            game.apply(&command, &mut Events::recording()).unwrap();
        }
        assert!(game.outcome().is_some());
    }
}

#[test]
fn their_losses_say_as_much_as_was_recorded() {
    let game = &saved()[4];
    for loss in &game.tally().losses {
        let label = match (loss.by, loss.fled) {
            (Some(_), _) => "Enemy fire",
            (None, true) => "Fled",
            (None, false) => "Destroyed",
        };
        assert_eq!(loss.label(game.battle()), label);
    }
}

#[test]
fn a_roll_for_damage_opens_without_an_owner() {
    let step = r#"{"Ship":[0,{"RollDamage":["Mine",3]}]},"#;
    let text = include_str!("format-1-games.jsonl").lines().next().unwrap();
    let at = text.rfind(r#"{"Ship":["#).unwrap();
    let game = read(&[&text[..at], step, &text[at..]].concat());
    assert_eq!(game.validate(), Ok(()));
}
