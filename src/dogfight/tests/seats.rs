//! Any faction may sit in either seat.

use super::*;

const X_WING: &str = r#"[(pilot: "rookiepilot")]"#;
/// It costs the same.
const TIE: &str = r#"[(pilot: "tempestsquadronpilot")]"#;

/// A finished game, and its log.
fn played(south: &str, north: &str, pilots: PilotLevel) -> (Battle, String) {
    let text = format!(r#"(format: 1, name: "Test", rebel: {south}, imperial: {north})"#);
    let mut game = new_game(level(&text), 1, seats(pilots, PilotLevel::Veteran));
    let mut events = Events::recording();
    play_on(&mut game, &mut events);
    let saved: Game = serde_json::from_str(&serde_json::to_string(&game).unwrap()).unwrap();
    assert_eq!((saved.validate(), saved.is_over()), (Ok(()), true));
    let (battle, events) = (saved.battle(), events.take());
    let lines = events.iter().filter_map(|event| narrate(event, battle));
    (battle.clone(), lines.map(|line| line.text).collect())
}

#[test]
fn swapped_factions_keep_their_names_their_colours_and_the_empires_initiative() {
    for pilots in PilotLevel::LADDER {
        let (battle, log) = played(TIE, X_WING, pilots);
        let (south, north) = (&battle.ships[0], &battle.ships[1]);
        assert_eq!(
            [north.colours(), south.colours()],
            [Faction::Rebel, Faction::Imperial]
        );
        assert_eq!(battle.initiative, Side::South);
        assert!(log.contains("The Imperial side has the initiative."));
        let winner = if south.is_alive() {
            "Imperial"
        } else {
            "Rebel"
        };
        assert!(log.contains(&format!("The {winner} side wins")), "{log}");
    }
}

#[test]
fn a_mirror_match_tells_its_sides_and_its_ships_apart() {
    for (squad, pilots) in [X_WING, TIE, TIE].into_iter().zip(PilotLevel::LADDER) {
        let (battle, log) = played(squad, squad, pilots);
        let (south, north) = (&battle.ships[0], &battle.ships[1]);
        assert_eq!(south.colours(), south.pilot.faction);
        assert!(south.colours() != north.colours() && south.name() != north.name());
        assert!(log.contains("The North side has the initiative."));
        assert!(!log.contains("Rebel") && !log.contains("Imperial"), "{log}");
    }
}
