//! `cards`: everything that a dogfight squad is built from.

use serde_json::{Value, json};

use crate::dogfight::Squad;
use crate::dogfight::cards::{PilotCard, ShipCard, UpgradeCard};

pub fn listing(as_json: bool) -> String {
    if as_json {
        return format!("{:#}\n", data());
    }
    let ships = ShipCard::all().map(|ship| format!("  {:26}{}\n", ship.id, ship.name));
    let pilots = PilotCard::all().map(|pilot| {
        format!(
            "  {:26}{:26}{:10}{:3}  {}\n",
            pilot.xws(),
            pilot.ship.id,
            pilot.faction.id(),
            pilot.points,
            pilot.name
        )
    });
    let upgrades = UpgradeCard::all().map(|card| {
        format!(
            "  {:26}{:10}{:3}  {}\n",
            card.id,
            card.slot.id(),
            card.points,
            card.name
        )
    });
    let squads = Squad::ready_made().iter().map(|squad| {
        format!(
            "  {:10}{:3}  {}\n",
            squad.faction.id(),
            squad.points(),
            squad.name
        )
    });
    let [ships, pilots, upgrades, squads]: [String; 4] = [
        ships.collect(),
        pilots.collect(),
        upgrades.collect(),
        squads.collect(),
    ];
    format!("Ships\n{ships}\nPilots\n{pilots}\nUpgrades\n{upgrades}\nReady-made squads\n{squads}")
}

fn data() -> Value {
    let ships = ShipCard::all().map(|ship| {
        let (stats, actions) = (ship.stats, Vec::from_iter(ship.actions.iter().map(|action| action.id())));
        let dial = ship.dial.maneuvers().map(|(maneuver, colour)| json!({"speed": maneuver.speed, "bearing": maneuver.bearing, "difficulty": colour}));
        json!({
            "id": ship.id, "name": ship.name, "wave": ship.wave, "base": ship.size.width() as u8,
            "attack": stats.attack, "agility": stats.agility, "hull": stats.hull, "shields": stats.shields,
            "actions": actions, "dial": Vec::from_iter(dial),
        })
    });
    let pilots = PilotCard::all().map(|pilot| {
        json!({
            "id": pilot.xws(), "name": pilot.name, "ship": pilot.ship, "faction": pilot.faction, "wave": pilot.wave,
            "skill": pilot.skill, "points": pilot.points, "unique": pilot.unique,
            "slots": Vec::from_iter(pilot.slots().iter().map(|slot| slot.id())), "text": pilot.text,
        })
    });
    let upgrades = UpgradeCard::all().map(|card| {
        json!({
            "id": card.id, "name": card.name, "slot": card.slot.id(), "wave": card.wave,
            "points": card.points, "unique": card.unique, "text": card.text,
        })
    });
    let squads = Squad::ready_made().iter().map(
        |squad| json!({"name": squad.name, "faction": squad.faction, "points": squad.points()}),
    );
    json!({
        "ships": Vec::from_iter(ships), "pilots": Vec::from_iter(pilots),
        "upgrades": Vec::from_iter(upgrades), "squads": Vec::from_iter(squads),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_card_is_listed_by_its_xws_id() {
        let data = data();
        let count = |kind: &str, id: &str| {
            data[kind]
                .as_array()
                .unwrap()
                .iter()
                .filter(|card| card["id"] == id)
                .count()
        };
        assert_eq!(
            [
                count("ships", "vcx100"),
                count("pilots", "bobafett"),
                count("upgrades", "r2d2-swx22")
            ],
            [1, 2, 1]
        );
        assert!(listing(false).contains("Brobots"));
    }
}
