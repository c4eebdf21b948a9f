//! The ships, pilots, upgrades, conditions and damage cards, as read from `assets/dogfight`.

mod catalogue;
mod dial;
pub mod dice;
mod faction;
mod fitting;
mod language;
mod loadout;
mod obstacle;
mod slot;
pub mod squad;
mod token;

use serde::{Deserialize, Serialize};

pub use catalogue::{ConditionCard, DamageCard, PilotCard, ShipCard, UpgradeCard};
pub use dial::{Dial, Difficulty};
pub use faction::{Faction, Subfaction};
pub use fitting::{Fitting, Restriction};
pub use language::*;
pub use loadout::Loadout;
pub use obstacle::ObstacleToken;
pub use slot::{BarAction, Slot};
pub use squad::Squad;
pub use token::{BombKind, Token};

use crate::dogfight::geometry::{FiringArc, Size};

pub const LAST_WAVE: u8 = 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stats {
    pub attack: u8,
    pub agility: u8,
    pub hull: u8,
    pub shields: u8,
}

/// An arc that is not one of the primary weapon's fixed ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum SpecialArc {
    Mobile,
    /// A rear arc for torpedoes.
    Tubes,
    Bullseye,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShipType {
    pub id: String,
    pub name: String,
    pub wave: u8,
    #[serde(default)]
    pub size: Size,
    pub stats: Stats,
    /// Where the primary weapon fires.
    pub arcs: Vec<FiringArc>,
    #[serde(default)]
    pub special: Option<SpecialArc>,
    pub actions: Vec<BarAction>,
    pub slots: Vec<Slot>,
    /// Those that errata took away.
    #[serde(default)]
    pub former_slots: Vec<Slot>,
    pub dial: Dial,
}

impl ShipType {
    /// Whether only a mission can field it.
    pub fn is_thing(&self) -> bool {
        self.wave == 0
    }

    pub fn is_fixed(&self) -> bool {
        self.dial.maneuvers().next().is_none()
    }
}

impl ShipCard {
    pub fn pilots(self) -> impl Iterator<Item = PilotCard> + Clone {
        PilotCard::all().filter(move |pilot| pilot.ship == self && !pilot.carried)
    }

    pub fn serves(self, faction: Faction) -> bool {
        self.pilots().any(|pilot| pilot.faction == faction)
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pilot {
    /// Its XWS id. Where an older card has the same, a dot and its ship or faction follow.
    pub id: String,
    pub name: String,
    /// What it is called on the board, if not the first word of its name.
    #[serde(default)]
    short: Option<String>,
    pub ship: ShipCard,
    pub faction: Faction,
    #[serde(default)]
    pub subfaction: Subfaction,
    pub wave: u8,
    pub skill: u8,
    pub points: u32,
    #[serde(default)]
    pub unique: bool,
    #[serde(default)]
    pub elite: bool,
    /// Only another card brings it into a game.
    #[serde(default)]
    pub carried: bool,
    /// In place of the ship's own.
    #[serde(default)]
    stats: Option<Stats>,
    #[serde(default)]
    slots: Option<Vec<Slot>>,
    #[serde(default)]
    pub text: String,
    #[serde(default)]
    pub abilities: Vec<Ability>,
}

impl Pilot {
    pub fn xws(&self) -> &str {
        self.id.split('.').next().unwrap_or_default()
    }

    pub fn short_name(&self) -> &str {
        let first = self.name.split(' ').next().unwrap_or_default();
        self.short.as_deref().unwrap_or(first.trim_matches('"'))
    }

    pub fn stats(&self) -> Stats {
        self.stats.unwrap_or(self.ship.stats)
    }

    /// The pilot's slots before any upgrade adds one.
    pub fn slots(&self) -> Vec<Slot> {
        let mut slots = self.slots.as_ref().unwrap_or(&self.ship.slots).clone();
        slots.extend([Slot::Title, Slot::Modification]);
        slots.extend(self.elite.then_some(Slot::Elite));
        slots
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Upgrade {
    pub id: String,
    pub name: String,
    pub slot: Slot,
    pub wave: u8,
    pub points: i32,
    #[serde(default)]
    pub unique: bool,
    #[serde(default)]
    pub only: Vec<Restriction>,
    /// Its limit on size or on copies came with errata, after people had flown without it.
    #[serde(default)]
    pub errata: bool,
    #[serde(default)]
    pub fitting: Vec<Fitting>,
    /// The names of a dual card's front and back.
    #[serde(default)]
    pub sides: Option<(String, String)>,
    pub text: String,
    #[serde(default)]
    pub abilities: Vec<Ability>,
}

impl Upgrade {
    /// Whether it is a weapon that is discarded as it is fired.
    pub fn is_ordnance(&self) -> bool {
        self.weapon().is_some_and(|weapon| weapon.discards)
    }

    pub fn weapon(&self) -> Option<Weapon> {
        self.abilities
            .iter()
            .find_map(|ability| match ability.core() {
                Ability::Weapon(weapon) => Some(*weapon),
                _ => None,
            })
    }
}

/// A card that an ability puts on a ship.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Condition {
    pub id: String,
    pub name: String,
    /// A side has one copy, which moves when it is assigned again.
    pub unique: bool,
    pub text: String,
    pub abilities: Vec<Ability>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum DamageTrait {
    Ship,
    Pilot,
}

/// A damage deck, by its XWS id.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DeckKind {
    #[default]
    Core,
    Core2,
}

impl DeckKind {
    pub const BOTH: [Self; 2] = [Self::Core, Self::Core2];

    pub fn id(self) -> &'static str {
        ["core", "core2"][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["First deck", "Second deck"][self as usize]
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Damage {
    pub id: String,
    pub name: String,
    pub kind: DamageTrait,
    /// In the first deck, and in the second.
    pub copies: usize,
    pub copies2: usize,
    pub text: String,
    pub abilities: Vec<Ability>,
}

impl Damage {
    pub fn copies_in(&self, deck: DeckKind) -> usize {
        [self.copies, self.copies2][deck as usize]
    }
}

/// Any card that has abilities.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Card {
    Pilot(PilotCard),
    Upgrade(UpgradeCard),
    Damage(DamageCard),
    Condition(ConditionCard),
}

macro_rules! field {
    ($card:expr, $field:ident) => {
        match $card {
            Card::Pilot(card) => &card.get().$field,
            Card::Upgrade(card) => &card.get().$field,
            Card::Damage(card) => &card.get().$field,
            Card::Condition(card) => &card.get().$field,
        }
    };
}

impl Card {
    pub fn all() -> impl Iterator<Item = Self> {
        (PilotCard::all().map(Self::Pilot))
            .chain(UpgradeCard::all().map(Self::Upgrade))
            .chain(DamageCard::all().map(Self::Damage))
            .chain(ConditionCard::all().map(Self::Condition))
    }

    /// As XWS has it.
    pub fn id(self) -> &'static str {
        match self {
            Self::Pilot(card) => card.get().xws(),
            _ => field!(self, id),
        }
    }

    pub fn name(self) -> &'static str {
        field!(self, name)
    }

    /// Its name, and what tells it from any earlier card of that name.
    pub fn title(self) -> String {
        let name = self.name();
        let mut namesakes = Self::all()
            .take_while(|other| *other != self)
            .filter(|other| other.name() == name);
        let mark = match self {
            _ if (Self::all().find(|other| other.name() == name))
                .is_none_or(|first| first == self) =>
            {
                return name.into();
            }
            Self::Pilot(pilot) => {
                format!("{} {}, wave {}", pilot.faction, pilot.ship.name, pilot.wave)
            }
            Self::Upgrade(card) if namesakes.any(|other| other.is_in(&[card.slot])) => {
                format!("wave {}", card.wave)
            }
            Self::Upgrade(card) => card.slot.name().to_lowercase(),
            Self::Damage(_) => "second deck".into(),
            Self::Condition(_) => "condition".into(),
        };
        format!("{name} ({mark})")
    }

    pub fn text(self) -> &'static str {
        field!(self, text)
    }

    pub fn abilities(self) -> &'static [Ability] {
        field!(self, abilities)
    }

    pub fn upgrade(self) -> Option<UpgradeCard> {
        match self {
            Self::Upgrade(card) => Some(card),
            _ => None,
        }
    }

    pub fn is_in(self, slots: &[Slot]) -> bool {
        self.upgrade()
            .is_some_and(|card| slots.contains(&card.slot))
    }

    /// The bomb that it drops.
    pub fn bomb(self) -> Option<BombKind> {
        self.effects().find_map(|effect| match effect {
            Effect::Drop(kind) => Some(*kind),
            _ => None,
        })
    }
}
