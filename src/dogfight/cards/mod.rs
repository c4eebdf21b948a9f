//! The ships, pilots, upgrades and damage cards, as read from `assets/dogfight`.

mod ability;
mod catalogue;
mod dial;
pub mod dice;
mod faction;
pub mod squad;

use serde::{Deserialize, Serialize};

pub use ability::{
    Ability, BombKind, Effect, LockUse, Rule, Scope, Special, Stat, Weapon, When, Window,
};
pub use catalogue::{DamageCard, PilotCard, ShipCard, UpgradeCard};
pub use dial::{Dial, Difficulty};
pub use faction::Faction;
pub use squad::{Loadout, Squad};

use crate::dogfight::geometry::{FiringArc, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BarAction {
    Focus,
    TargetLock,
    BarrelRoll,
    Boost,
    Evade,
}

impl BarAction {
    pub const ALL: [Self; 5] = [
        Self::Focus,
        Self::TargetLock,
        Self::BarrelRoll,
        Self::Boost,
        Self::Evade,
    ];

    pub fn id(self) -> &'static str {
        match self {
            Self::Focus => "focus",
            Self::TargetLock => "target_lock",
            Self::BarrelRoll => "barrel_roll",
            Self::Boost => "boost",
            Self::Evade => "evade",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Focus => "Focus",
            Self::TargetLock => "Target lock",
            Self::BarrelRoll => "Barrel roll",
            Self::Boost => "Boost",
            Self::Evade => "Evade",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Slot {
    Title,
    Elite,
    Turret,
    Cannon,
    Torpedo,
    Missile,
    Bomb,
    Astromech,
    Crew,
    Modification,
}

impl Slot {
    pub fn name(self) -> &'static str {
        match self {
            Self::Title => "Title",
            Self::Elite => "Elite",
            Self::Turret => "Turret",
            Self::Cannon => "Cannon",
            Self::Torpedo => "Torpedo",
            Self::Missile => "Missile",
            Self::Bomb => "Bomb",
            Self::Astromech => "Astromech",
            Self::Crew => "Crew",
            Self::Modification => "Modification",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stats {
    pub attack: u8,
    pub agility: u8,
    pub hull: u8,
    pub shields: u8,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShipType {
    pub id: String,
    pub name: String,
    pub faction: Faction,
    #[serde(default)]
    pub size: Size,
    pub stats: Stats,
    /// Where the primary weapon fires.
    pub arcs: Vec<FiringArc>,
    pub actions: Vec<BarAction>,
    pub slots: Vec<Slot>,
    pub dial: Dial,
}

impl ShipType {
    /// The arcs drawn on the base, which a turret's circle is not.
    pub fn printed_arcs(&self) -> &'static [FiringArc] {
        if self.arcs.contains(&FiringArc::Rear) {
            &[FiringArc::Front, FiringArc::Rear]
        } else {
            &[FiringArc::Front]
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pilot {
    pub id: String,
    pub name: String,
    /// What it is called on the board, if not the first word of its name.
    #[serde(default)]
    short: Option<String>,
    pub ship: ShipCard,
    pub skill: u8,
    pub points: u32,
    #[serde(default)]
    pub unique: bool,
    #[serde(default)]
    pub elite: bool,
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
    pub points: u32,
    #[serde(default)]
    pub unique: bool,
    #[serde(default)]
    pub only: Option<Restriction>,
    pub text: String,
    pub abilities: Vec<Ability>,
}

impl Upgrade {
    pub fn is_ordnance(&self) -> bool {
        self.weapon().is_some_and(|gun| gun.ordnance.is_some())
    }

    pub fn weapon(&self) -> Option<Weapon> {
        self.abilities.iter().find_map(|ability| match ability {
            Ability::Weapon(weapon) => Some(*weapon),
            _ => None,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Restriction {
    Faction(Faction),
    Ship(ShipCard),
    SmallShips,
}

impl Restriction {
    pub fn allows(self, ship: ShipCard) -> bool {
        match self {
            Self::Faction(faction) => ship.faction == faction,
            Self::Ship(only) => ship == only,
            Self::SmallShips => ship.size == Size::Small,
        }
    }

    /// Such as "small ships only".
    pub fn text(self) -> String {
        match self {
            Self::Faction(faction) => format!("{faction} ships only"),
            Self::Ship(ship) => format!("the {} only", ship.name),
            Self::SmallShips => "small ships only".into(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum DamageTrait {
    Ship,
    Pilot,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Damage {
    pub id: String,
    pub name: String,
    pub kind: DamageTrait,
    pub copies: usize,
    pub text: String,
    pub abilities: Vec<Ability>,
}

/// Any card that has abilities.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Card {
    Pilot(PilotCard),
    Upgrade(UpgradeCard),
    Damage(DamageCard),
}

impl Card {
    pub fn id(self) -> &'static str {
        match self {
            Self::Pilot(card) => &card.get().id,
            Self::Upgrade(card) => &card.get().id,
            Self::Damage(card) => &card.get().id,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Pilot(card) => &card.get().name,
            Self::Upgrade(card) => &card.get().name,
            Self::Damage(card) => &card.get().name,
        }
    }

    pub fn text(self) -> &'static str {
        match self {
            Self::Pilot(card) => &card.get().text,
            Self::Upgrade(card) => &card.get().text,
            Self::Damage(card) => &card.get().text,
        }
    }

    pub fn abilities(self) -> &'static [Ability] {
        match self {
            Self::Pilot(card) => &card.get().abilities,
            Self::Upgrade(card) => &card.get().abilities,
            Self::Damage(card) => &card.get().abilities,
        }
    }
}
