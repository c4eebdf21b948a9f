//! A card in the act: which part of it, whose, and on what occasion.

use std::slice;

use serde::{Deserialize, Serialize};

use super::{ActionKind, Arms, Bomb, ShipId};
use crate::dogfight::cards::dice::Colour;
use crate::dogfight::cards::{BombKind, Card, Difficulty, Effect, Part, Rolling};
use crate::dogfight::geometry::Maneuver;

/// Why dice were rolled outside an attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hazard {
    Asteroid,
    Debris,
    Bomb(BombKind),
    Card(Card),
    Barrage,
}

/// A maneuver that has been flown.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flown {
    pub maneuver: Maneuver,
    pub colour: Difficulty,
    pub is_dialled: bool,
    pub bumped: bool,
    pub asteroids: u8,
    pub debris: u8,
}

/// What a window is about, besides ships.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Detail {
    #[default]
    None,
    Flight(Flown),
    Action {
        kind: ActionKind,
        is_veer: bool,
        is_stressed: bool,
    },
    Arms(Arms),
    Card(Card),
    Bomb(Bomb),
    /// Damage that a bomb did.
    Blast,
    Roll(Rolling, Colour, Option<Hazard>),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Occasion {
    /// The ship whose window it is.
    pub actor: ShipId,
    pub them: Option<ShipId>,
    pub detail: Detail,
}

impl Occasion {
    pub fn of(actor: ShipId) -> Self {
        Self {
            actor,
            them: None,
            detail: Detail::None,
        }
    }

    pub fn with(self, them: ShipId) -> Self {
        Self {
            them: Some(them),
            ..self
        }
    }

    pub fn about(self, detail: Detail) -> Self {
        Self { detail, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deed {
    pub part: Part,
    /// The ship that has the card.
    pub owner: ShipId,
    /// The ship that the effect happens to.
    pub subject: ShipId,
    pub occasion: Occasion,
    /// A bit for each ship that has been picked.
    pub picked: u64,
    /// An attack that waits for another to end. Its conditions held then.
    pub is_queued: bool,
}

impl Deed {
    pub fn new(part: Part, owner: ShipId, occasion: Occasion) -> Self {
        Self {
            part,
            owner,
            subject: owner,
            occasion,
            picked: 0,
            is_queued: false,
        }
    }

    pub fn card(&self) -> Card {
        self.part.card
    }

    pub fn at(self, effect: &'static Effect) -> Self {
        Self {
            part: Part {
                effect: Some(effect),
                ..self.part
            },
            is_queued: false,
            ..self
        }
    }

    pub fn on(self, subject: ShipId) -> Self {
        Self { subject, ..self }
    }

    pub fn has_picked(&self, ship: ShipId) -> bool {
        self.picked >> ship.0 & 1 == 1
    }

    /// What agreeing to it costs, and what it then does.
    pub fn terms(&self) -> (&'static [Effect], &'static [Effect]) {
        match self.part.effect {
            None => (&self.part.sentence.pay, &self.part.sentence.then),
            Some(Effect::Maybe(effects)) => (&[], effects),
            Some(effect) => (&[], slice::from_ref(effect)),
        }
    }

    /// The effect whose ways are the answers to it. Without one, the answer is a plain yes.
    pub fn lead(&self) -> Option<&'static Effect> {
        let (pay, then) = self.terms();
        let first = then.first()?;
        // A price may change what can be done, but hardly whom it is done to.
        let is_asked_now = pay.is_empty() || matches!(first, Effect::Pick(..));
        let is_choice = first.is_choice() && !matches!(first, Effect::Maybe(_));
        (is_choice && is_asked_now).then_some(first)
    }

    pub fn ships_named(&self) -> impl Iterator<Item = ShipId> {
        [self.owner, self.subject]
            .into_iter()
            .chain(self.occasion.ships_named())
    }
}

impl Occasion {
    pub fn ships_named(&self) -> impl Iterator<Item = ShipId> + use<> {
        let dropper = match self.detail {
            Detail::Bomb(bomb) => bomb.owner,
            _ => None,
        };
        [self.actor].into_iter().chain(self.them).chain(dropper)
    }
}
