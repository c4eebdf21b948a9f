//! An attack: its weapon, its measurements and its dice.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Battle, Choice, Deed, ShipId};
use crate::dogfight::cards::dice::{Colour, Cost, Face, Pool, Stage};
use crate::dogfight::cards::{Card, Need, Rolling, UpgradeCard, Weapon};
use crate::dogfight::geometry::{FiringArc, Line};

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

    /// What a hit does, if that does not depend on the dice.
    pub fn fixed_damage(self) -> Option<u8> {
        self.weapon()?.damage
    }

    pub fn is_last_resort(self) -> bool {
        self.weapon().is_some_and(|weapon| weapon.reactive)
    }

    pub fn attacks_twice(self) -> bool {
        self.weapon().is_some_and(|weapon| weapon.twice)
    }

    /// The token that is spent to fire.
    pub fn cost(self) -> Option<Cost> {
        let needs = self.weapon().filter(|weapon| weapon.spends)?.needs?;
        let is_focus = needs == Need::Focus || matches!(self, Self::ByFocus(_));
        Some(if is_focus { Cost::Focus } else { Cost::Lock })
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
    #[serde(default)]
    pub arc: FiringArc,
    /// The target lies in two arcs, and this is not the usual one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_other_arc: bool,
    pub line: Line,
    pub range: u8,
    /// A card has it count as made at range 1.
    #[serde(default)]
    pub is_close: bool,
    pub obstructed: bool,
    pub attack_dice: u8,
    pub defence_dice: u8,
}

impl Shot {
    /// The range that bonuses and cards go by.
    pub fn counted_range(&self) -> u8 {
        if self.is_close { 1 } else { self.range }
    }

    /// The ship whose stage it is.
    pub fn changer(&self, stage: Stage) -> ShipId {
        if stage.is_the_attackers() {
            self.attacker
        } else {
            self.defender
        }
    }

    /// The answer that declares this attack.
    pub fn choice(&self) -> Choice {
        Choice::Attack {
            target: self.defender,
            arms: self.arms,
            arc: self.picked_arc(),
        }
    }

    pub fn picked_arc(&self) -> Option<FiringArc> {
        self.is_other_arc.then_some(self.arc)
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
    /// Spending a focus token has made a hit.
    #[serde(default)]
    pub has_focused: bool,
    /// It lasts through both halves of a double attack.
    #[serde(default)]
    pub toll: Toll,
    /// The attacks that wait for this one to end.
    #[serde(default)]
    pub queued: Vec<Deed>,
}

/// What an attack has done to its defender.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Toll {
    pub damage: u8,
    pub facedown: u8,
    pub faceup: u8,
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
            has_focused: false,
            toll: Toll::default(),
            queued: Vec::new(),
        }
    }

    pub fn pool(&self, stage: Stage) -> &Pool {
        self.dice(stage.colour())
    }

    pub fn dice(&self, colour: Colour) -> &Pool {
        match colour {
            Colour::Red => &self.red,
            Colour::Green => &self.green,
        }
    }

    pub fn dice_mut(&mut self, colour: Colour) -> &mut Pool {
        match colour {
            Colour::Red => &mut self.red,
            Colour::Green => &mut self.green,
        }
    }
}

/// What a card has said of the coming roll.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Call {
    Face(Face),
    Evades(u8),
}

/// A face that a card has named for a roll.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Naming {
    pub card: Card,
    pub face: Face,
    pub rolling: Rolling,
    pub colour: Colour,
}

impl Naming {
    /// The dice of that roll, the worst first.
    pub fn dice(self, battle: &Battle) -> Vec<Face> {
        let pool = match self.rolling {
            Rolling::Other => battle.roll.as_ref(),
            _ => battle
                .attack
                .as_ref()
                .map(|attack| attack.dice(self.colour)),
        };
        let mut faces = pool.map_or_else(Vec::new, |pool| pool.faces.to_vec());
        faces.sort_by_key(|face| face.rank());
        faces
    }
}
