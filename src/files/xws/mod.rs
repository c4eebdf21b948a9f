//! Squad files, which are XWS: the first edition's format for passing squads between programs.

mod aliases;
mod import;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use serde::Serialize;

pub use import::{Import, read, read_all, read_legal};

use crate::dogfight::cards::{DeckKind, ObstacleToken};
use crate::dogfight::{Loadout, Squad};

const VERSION: &str = "1.0.0";

#[derive(Serialize)]
struct WrittenSquad<'a> {
    version: &'a str,
    name: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    description: &'a str,
    faction: &'a str,
    points: u32,
    pilots: Vec<WrittenPilot<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    obstacles: &'a [ObstacleToken],
    #[serde(skip_serializing_if = "Option::is_none")]
    damagedeck: Option<DeckKind>,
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
                .entry(card.slot.id())
                .or_default()
                .push(card.id.as_str());
        }
        Self {
            name: ship.pilot.xws(),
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
        obstacles: &squad.obstacles,
        damagedeck: squad.deck,
    };
    serde_json::to_string_pretty(&written).expect("a squad is plain data") + "\n"
}
