//! An attack: its weapon, its measurements and its dice.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Choice, ShipId};
use crate::dogfight::cards::dice::{Cost, Pool, Stage};
use crate::dogfight::cards::{Card, LockUse, Special, UpgradeCard, Weapon};
use crate::dogfight::geometry::Line;

/// The weapon of an attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Arms {
    Primary,
    Secondary(UpgradeCard),
    /// Ordnance, with a focus token standing in for its lock.
    ByFocus(UpgradeCard),
}

impl Arms {
    pub fn card(self) -> Option<UpgradeCard> {
        match self {
            Self::Primary => None,
            Self::Secondary(card) | Self::ByFocus(card) => Some(card),
        }
    }

    pub fn weapon(self) -> Option<Weapon> {
        self.card()?.weapon()
    }

    pub fn has(self, special: Special) -> bool {
        self.weapon()
            .is_some_and(|weapon| weapon.special == Some(special))
    }

    /// The token that is spent to fire.
    pub fn cost(self) -> Option<Cost> {
        let spends = self.weapon()?.ordnance? == LockUse::SpendsLock;
        spends.then_some(if matches!(self, Self::ByFocus(_)) {
            Cost::Focus
        } else {
            Cost::Lock
        })
    }

    pub fn id(self) -> &'static str {
        self.card().map_or("primary", |card| &card.get().id)
    }

    pub fn name(self) -> &'static str {
        self.card()
            .map_or("primary weapon", |card| &card.get().name)
    }
}

/// An attack as it is measured, before any dice.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    pub attacker: ShipId,
    pub defender: ShipId,
    pub arms: Arms,
    /// The card that gave this extra attack.
    pub granted_by: Option<Card>,
    pub line: Line,
    pub range: u8,
    pub obstructed: bool,
    pub attack_dice: u8,
    pub defence_dice: u8,
}

impl Shot {
    /// The answer that declares this attack.
    pub fn choice(&self) -> Choice {
        Choice::Attack {
            target: self.defender,
            arms: self.arms,
        }
    }
}

/// An attack in progress.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Attack {
    pub shot: Shot,
    pub red: Pool,
    pub green: Pool,
    /// The two pools as first rolled.
    pub first: (Pool, Pool),
    /// What has been used, and cannot be again in this attack.
    pub used: SmallVec<[(Stage, Cost); 4]>,
    /// The hits and critical hits that the defender has yet to take.
    pub uncancelled: (u8, u8),
}

impl Attack {
    pub fn new(shot: Shot) -> Self {
        Self {
            shot,
            red: Pool::default(),
            green: Pool::default(),
            first: Default::default(),
            used: SmallVec::new(),
            uncancelled: (0, 0),
        }
    }

    pub fn pool(&self, stage: Stage) -> &Pool {
        if stage == Stage::Defend {
            &self.green
        } else {
            &self.red
        }
    }
}
