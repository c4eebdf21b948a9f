//! Squad files, which are XWS: the first edition's format for passing squads between programs.

mod import;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use serde::Serialize;

pub use import::{Import, read, read_all, read_legal};

use crate::dogfight::cards::Slot;
use crate::dogfight::{Loadout, Squad};

const VERSION: &str = "1.0.0";

/// The keys under which a slot's cards are listed: the present one, then any from older versions.
fn keys(slot: Slot) -> &'static [&'static str] {
    match slot {
        Slot::Title => &["title"],
        Slot::Elite => &["ept", "elitepilottalent", "elite"],
        Slot::Turret => &["turret", "turretweapon"],
        Slot::Cannon => &["cannon"],
        Slot::Torpedo => &["torpedo", "torpedoes"],
        Slot::Missile => &["missile", "missiles"],
        Slot::Bomb => &["bomb", "bombmine"],
        Slot::Astromech => &["amd", "astromechdroid", "astromech"],
        Slot::Crew => &["crew"],
        Slot::Modification => &["mod", "modification"],
    }
}

#[derive(Serialize)]
struct WrittenSquad<'a> {
    version: &'a str,
    name: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    description: &'a str,
    faction: &'a str,
    points: u32,
    pilots: Vec<WrittenPilot<'a>>,
}

#[derive(Serialize)]
struct WrittenPilot<'a> {
    name: &'a str,
    ship: &'a str,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    upgrades: BTreeMap<&'a str, Vec<&'a str>>,
}

impl<'a> From<&'a Loadout> for WrittenPilot<'a> {
    fn from(ship: &'a Loadout) -> Self {
        let mut upgrades = BTreeMap::<_, Vec<_>>::new();
        for card in &ship.upgrades {
            upgrades
                .entry(keys(card.slot)[0])
                .or_default()
                .push(card.id.as_str());
        }
        Self {
            name: &ship.pilot.id,
            ship: &ship.pilot.ship.id,
            upgrades,
        }
    }
}

pub fn write(squad: &Squad) -> String {
    let written = WrittenSquad {
        version: VERSION,
        name: &squad.name,
        description: &squad.description,
        faction: squad.faction.id(),
        points: squad.points(),
        pilots: squad.ships.iter().map(WrittenPilot::from).collect(),
    };
    serde_json::to_string_pretty(&written).expect("a squad is plain data") + "\n"
}
