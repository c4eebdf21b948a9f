use super::*;
use crate::dogfight::cards::{DeckKind, Dial, ShipCard};

fn faults(faction: Faction, ships: &[&str]) -> Vec<String> {
    let problems = squad(faction, ships).problems(100, "ships");
    problems.iter().map(ToString::to_string).collect()
}

#[test]
fn every_wave_is_complete_and_every_ability_has_its_text() {
    assert_eq!(
        (
            ShipCard::all().count(),
            PilotCard::all().count(),
            UpgradeCard::all().count()
        ),
        (49, 290, 305)
    );
    for card in Card::all() {
        assert!(
            card.abilities().is_empty() || card.text().ends_with('.'),
            "{card:?}"
        );
    }
    for deck in DeckKind::BOTH {
        assert_eq!(
            DamageCard::all()
                .map(|card| card.copies_in(deck))
                .sum::<usize>(),
            33
        );
    }
}

#[test]
fn a_dial_holds_any_speed_in_order_and_no_ship_lists_a_maneuver_twice() {
    let dial: Dial = ron::from_str("[(7, red, [straight]), (0, white, [straight])]").unwrap();
    assert!(dial.maneuvers().map(|(cell, _)| cell.speed).eq([0, 7]));
    assert_eq!(dial.get(Maneuver::new(7, Straight)), Some(Difficulty::Red));
    for ship in ShipCard::all() {
        let cells = Vec::from_iter(ship.dial.maneuvers());
        assert!(cells.is_sorted_by(|a, b| a.0 != b.0), "{ship:?}");
    }
}

#[test]
fn an_upgrade_needs_a_free_slot() {
    assert_eq!(
        faults(
            Faction::Rebel,
            &["hortonsalm protontorpedoes protontorpedoes r2d2 shieldupgrade"]
        ),
        [""; 0]
    );
    for ship in [
        "rookiepilot deadeye",
        "outerrimsmuggler homingmissiles",
        "rookiepilot shieldupgrade engineupgrade",
    ] {
        assert!(
            faults(Faction::Rebel, &[ship])[0].contains("has no free"),
            "{ship}"
        );
    }
}

#[test]
fn restrictions_hold() {
    assert_eq!(
        faults(Faction::Rebel, &["hansolo deadeye"]),
        ["ships[0]: since the errata, Deadeye is for small ships only"]
    );
    assert_eq!(
        faults(Faction::Rebel, &["hansolo slavei"]),
        ["ships[0]: Slave I is for the Firespray-31 only"]
    );
    assert_eq!(
        faults(Faction::Imperial, &["bobafett niennunb"]),
        ["ships[0]: Nien Nunb is for Rebel ships only"]
    );
    assert_eq!(
        faults(Faction::Imperial, &["hansolo"]),
        ["ships[0]: Han Solo does not fly for the Imperial side"]
    );
}

#[test]
fn a_unique_name_appears_once_across_card_types() {
    assert_eq!(
        faults(Faction::Rebel, &["lukeskywalker", "hansolo lukeskywalker"]),
        ["ships[1]: Luke Skywalker is unique, and is in the squad already"]
    );
}

#[test]
fn a_builder_is_told_why_a_card_does_not_fit() {
    let squad = training_sim().squad(Side::South).clone();
    assert_eq!(squad.refuses_upgrade(0, upgrade("r2d2"), 29), None);
    assert_eq!(
        squad.refuses_upgrade(0, upgrade("r2d2"), 28).unwrap(),
        "29 points is over the limit of 28"
    );
    assert!(
        squad
            .refuses_pilot(loadout("darthvader").pilot, 100)
            .is_some()
    );
}

#[test]
fn ready_made_and_random_squads_are_legal_and_nearly_full() {
    let dice = &mut Dice::new(5);
    let random: Vec<_> = (0..300)
        .map(|index| Squad::random(Faction::ALL[index % 3], 100, dice))
        .collect();
    for squad in &random {
        assert_eq!(squad.problems(100, ""), [], "{squad:?}");
    }
    for squad in random.iter().chain(Squad::ready_made()) {
        assert!(squad.can_fly(100) && squad.points() > 83, "{squad:?}");
    }
    let outlawed = Squad::ready_made()
        .iter()
        .filter(|squad| squad.is_outlawed());
    assert_eq!(outlawed.count(), 4);
    let ships = || random.iter().flat_map(|squad| &squad.ships);
    assert!(ShipCard::all().all(|kind| ships().any(|ship| ship.pilot.ship == kind)));
}
