//! Reads XWS as the many programs that write it really do.

use std::collections::BTreeMap;

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::aliases::{canonical, slot_of};
use crate::dogfight::cards::{DeckKind, ObstacleToken, PilotCard, ShipCard, UpgradeCard};
use crate::dogfight::squad::{MAX_SHIPS, MAX_UPGRADES, STANDARD_POINTS};
use crate::dogfight::{Faction, Loadout, Squad};
use crate::files::{FileError, Text};
use crate::table::{Problem, plain_id};

/// The most squads in one container.
const MAX_SQUADS: usize = 256;
const SECOND_EDITION_FACTIONS: [&str; 7] = [
    "rebelalliance",
    "galacticempire",
    "scumandvillainy",
    "resistance",
    "firstorder",
    "galacticrepublic",
    "separatistalliance",
];
/// Stated points that are this many times the real ones suggest second-edition prices.
const SUSPECT_RATIO: f64 = 1.4;

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an XWS squad")]
struct Listed {
    faction: Option<String>,
    name: Option<String>,
    description: Option<String>,
    points: Value,
    pilots: Vec<ListedPilot>,
    obstacles: Option<Vec<String>>,
    damagedeck: Option<String>,
    container: Option<Vec<Listed>>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a pilot with a name and a ship")]
struct ListedPilot {
    name: Option<String>,
    ship: Option<String>,
    /// Only the second edition names pilots this way.
    id: Value,
    points: Value,
    #[serde(deserialize_with = "slots")]
    upgrades: Slots,
}

type Slots = BTreeMap<String, Vec<String>>;

/// Some programs write a ship with no upgrades as `[]` or `null`.
fn slots<'de, D: Deserializer<'de>>(from: D) -> Result<Slots, D::Error> {
    match Value::deserialize(from)? {
        Value::Null => Ok(Slots::new()),
        Value::Array(cards) if cards.is_empty() => Ok(Slots::new()),
        slots => Slots::deserialize(slots).map_err(D::Error::custom),
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Import {
    /// The squad without its unknown cards. It need not be legal.
    pub squad: Squad,
    /// Every card that was left out, such as `upgrade "ionbattery"`.
    pub unknown: Vec<String>,
    /// Errors for the unknown cards and for what is illegal at 100 points, and any warnings.
    pub problems: Vec<Problem>,
}

/// Every squad of a file: one, unless it is a container.
pub fn read_all(text: &Text) -> Result<Vec<Import>, FileError> {
    read_up_to(text, STANDARD_POINTS)
}

/// The file's squad, or the first of a container's.
pub fn read(text: &Text) -> Result<Import, FileError> {
    first(read_all(text)?, text)
}

/// The same, if it has only known cards and is legal under a points limit.
pub fn read_legal(text: &Text, limit: u32) -> Result<Squad, FileError> {
    let import = first(read_up_to(text, limit)?, text)?;
    if import.problems.iter().any(Problem::is_error) {
        Err(text.refuse(&import.problems))
    } else {
        Ok(import.squad)
    }
}

fn first(all: Vec<Import>, text: &Text) -> Result<Import, FileError> {
    let count = all.len();
    let mut import = all
        .into_iter()
        .next()
        .ok_or_else(|| text.error("there is no squad in it"))?;
    let warning = || Problem::warning("container", format!("this is the first of {count} squads"));
    import.problems.extend((count > 1).then(warning));
    Ok(import)
}

fn read_up_to(text: &Text, limit: u32) -> Result<Vec<Import>, FileError> {
    let listed: Listed = text.json()?;
    let squads = match &listed.container {
        None => vec![(String::new(), &listed)],
        Some(all) if (1..=MAX_SQUADS).contains(&all.len()) => all
            .iter()
            .enumerate()
            .map(|(index, squad)| (format!("container[{index}]."), squad))
            .collect(),
        Some(all) => {
            let cause = format!(
                "a container holds 1 to {MAX_SQUADS} squads, not {}",
                all.len()
            );
            return Err(text.error_at("container", cause));
        }
    };
    let imports = squads
        .into_iter()
        .map(|(path, squad)| squad.import(&path, limit));
    imports
        .collect::<Result<_, _>>()
        .map_err(|problem| text.refuse(&[problem]))
}

impl Listed {
    fn faction(&self, path: &str) -> Result<Faction, Problem> {
        let field = format!("{path}faction");
        let stated = self
            .faction
            .as_deref()
            .ok_or_else(|| Problem::error(&field, "a squad needs a faction"))?;
        let faction = plain_id(stated);
        let by_id = self
            .pilots
            .iter()
            .any(|pilot| pilot.name.is_none() && !pilot.id.is_null());
        match faction.as_str() {
            _ if by_id || SECOND_EDITION_FACTIONS.contains(&faction.as_str()) => {
                Err(Problem::error(
                    field,
                    "this is a second-edition squad; only first-edition cards can be flown",
                ))
            }
            "rebel" | "rebels" => Ok(Faction::Rebel),
            "imperial" | "imperials" | "empire" => Ok(Faction::Imperial),
            "scum" => Ok(Faction::Scum),
            _ => Err(Problem::unknown(
                field,
                "faction",
                stated,
                Faction::ALL.map(Faction::id),
            )),
        }
    }

    fn import(&self, path: &str, limit: u32) -> Result<Import, Problem> {
        let (faction, list) = (self.faction(path)?, format!("{path}pilots"));
        if !(1..=MAX_SHIPS).contains(&self.pilots.len()) {
            return Err(Problem::error(
                list,
                format!(
                    "a squad has 1 to {MAX_SHIPS} ships, not {}",
                    self.pilots.len()
                ),
            ));
        }
        let name = self
            .name
            .as_deref()
            .map(str::trim)
            .filter(|name| !name.is_empty());
        let mut squad = Squad::new(
            name.map_or_else(|| format!("{faction} squad"), String::from),
            faction,
        );
        squad.description = self.description.clone().unwrap_or_default();
        let mut import = Import {
            squad,
            unknown: Vec::new(),
            problems: Vec::new(),
        };
        for (index, pilot) in self.pilots.iter().enumerate() {
            import.add(pilot, &format!("{list}[{index}]"))?;
        }
        import.add_extras(self, path);
        // With a ship left out, the others would be reported at the wrong places.
        if import.squad.ships.len() == self.pilots.len() {
            import.problems.extend(import.squad.problems(limit, &list));
        }
        let by_pilots = || self.pilots.iter().map(|pilot| number(&pilot.points)).sum();
        let (stated, real) = (
            number(&self.points).or_else(by_pilots),
            import.squad.points(),
        );
        if let Some(stated) = stated
            .filter(|&stated| import.unknown.is_empty() && stated > f64::from(real) * SUSPECT_RATIO)
        {
            let cause = format!(
                "the file says {stated} points but its cards cost {real}; it may be a second-edition squad"
            );
            import
                .problems
                .push(Problem::warning(format!("{path}points"), cause));
        }
        Ok(import)
    }
}

fn number(value: &Value) -> Option<f64> {
    value
        .as_f64()
        .or_else(|| value.as_str()?.trim().parse().ok())
}

impl Import {
    fn add(&mut self, listed: &ListedPilot, path: &str) -> Result<(), Problem> {
        let (Some(name), Some(ship)) = (&listed.name, &listed.ship) else {
            return Err(Problem::error(path, "a pilot needs a name and a ship"));
        };
        let slots = listed.upgrades.iter();
        if slots.clone().map(|(_, cards)| cards.len()).sum::<usize>() > MAX_UPGRADES {
            return Err(Problem::error(
                format!("{path}.upgrades"),
                format!("a ship has at most {MAX_UPGRADES} upgrades"),
            ));
        }
        let ships = ShipCard::all().map(|card| (card, card.get().id.as_str()));
        let ship = self.find(format!("{path}.ship"), "ship", ship, ships);
        // Two factions may each have a pilot of one id in one ship.
        let mut pilots = Vec::from_iter(PilotCard::all().filter(|pilot| Some(pilot.ship) == ship));
        pilots.sort_by_key(|pilot| pilot.faction != self.squad.faction);
        let pilots = pilots.iter().map(|&card| (card, card.get().xws()));
        let pilot = self.find(format!("{path}.name"), "pilot", name, pilots);
        let mut upgrades = Vec::new();
        for (key, ids) in slots {
            // A card of one slot may share its id with a later card of another.
            let slot = slot_of(key);
            let cards = UpgradeCard::all().filter(|card| Some(card.slot) == slot);
            let cards = cards.map(|card| (card, card.get().id.as_str()));
            for (index, id) in ids.iter().enumerate() {
                upgrades.extend(self.find(
                    format!("{path}.upgrades.{key}[{index}]"),
                    "upgrade",
                    id,
                    cards.clone(),
                ));
            }
        }
        self.squad
            .ships
            .extend(pilot.map(|pilot| Loadout { pilot, upgrades }));
        Ok(())
    }

    /// The obstacles and the damage deck. A squad flies without them, so a fault is only a warning.
    fn add_extras(&mut self, listed: &Listed, path: &str) {
        let field = format!("{path}obstacles");
        let ids = listed
            .obstacles
            .iter()
            .flatten()
            .filter(|id| !id.trim().is_empty());
        match ids
            .map(|id| ObstacleToken::find(id, &field))
            .collect::<Result<Vec<_>, _>>()
        {
            Ok(tokens) if tokens.len() <= ObstacleToken::PER_SQUAD => self.squad.obstacles = tokens,
            Ok(tokens) => {
                let cause = format!(
                    "a squad brings {} obstacles, not {}, so they are picked at random",
                    ObstacleToken::PER_SQUAD,
                    tokens.len()
                );
                self.problems.push(Problem::warning(field, cause));
            }
            Err(unknown) => self.problems.push(Problem::warning(field, unknown.cause)),
        }
        let Some(id) = listed
            .damagedeck
            .as_ref()
            .filter(|id| !id.trim().is_empty())
        else {
            return;
        };
        self.squad.deck = DeckKind::BOTH
            .into_iter()
            .find(|deck| deck.id() == plain_id(id));
        if self.squad.deck.is_none() {
            let unknown = Problem::unknown(
                format!("{path}damagedeck"),
                "damage deck",
                id,
                DeckKind::BOTH.map(DeckKind::id),
            );
            self.problems
                .push(Problem::warning(unknown.field, unknown.cause));
        }
    }

    /// The card with this id, or else with the one that it stands for. If there is none, that is noted.
    fn find<C>(
        &mut self,
        field: String,
        kind: &str,
        id: &str,
        cards: impl Iterator<Item = (C, &'static str)> + Clone,
    ) -> Option<C> {
        let plain = plain_id(id);
        let with_id = |wanted: &str| {
            cards
                .clone()
                .find(|(_, known)| plain_id(known) == plain_id(wanted))
        };
        let found = with_id(&plain).or_else(|| with_id(canonical(&plain)?));
        if found.is_none() {
            let name = format!("{kind} \"{id}\"");
            if !self.unknown.contains(&name) {
                self.unknown.push(name);
            }
            self.problems.push(Problem::unknown(
                field,
                kind,
                id,
                cards.map(|(_, known)| known),
            ));
        }
        found.map(|(card, _)| card)
    }
}
