//! An action, and the move that it may make.

use serde::{Deserialize, Serialize};

use super::ShipId;
use crate::dogfight::cards::{BarAction, Card};
use crate::dogfight::geometry::{Base, Bearing, FiringArc, Hand, Maneuver, Reposition, Shift};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[repr(u8)]
pub enum Action {
    Focus,
    Evade,
    Lock(ShipId),
    /// `slide` is how much further ahead it ends: any amount within `Size::roll_play`.
    Roll {
        hand: Hand,
        slide: f32,
    },
    /// A barrel roll along a template that a card gives.
    RollAlong {
        hand: Hand,
        template: Maneuver,
        slide: f32,
    },
    Boost(Bearing),
    Cloak,
    Slam(Maneuver),
    Reinforce {
        fore: bool,
    },
    Coordinate(ShipId),
    Reload,
    RotateArc(FiringArc),
    Jam(ShipId),
    Card(Card),
}

/// No ship takes two actions of one kind in a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ActionKind {
    Bar(BarAction),
    Card(Card),
}

impl ActionKind {
    pub fn id(self) -> &'static str {
        match self {
            Self::Bar(action) => action.id(),
            Self::Card(card) => card.id(),
        }
    }
}

impl Action {
    pub fn kind(self) -> ActionKind {
        ActionKind::Bar(match self {
            Self::Focus => BarAction::Focus,
            Self::Evade => BarAction::Evade,
            Self::Lock(_) => BarAction::TargetLock,
            Self::Roll { .. } | Self::RollAlong { .. } => BarAction::BarrelRoll,
            Self::Boost(_) => BarAction::Boost,
            Self::Cloak => BarAction::Cloak,
            Self::Slam(_) => BarAction::Slam,
            Self::Reinforce { .. } => BarAction::Reinforce,
            Self::Coordinate(_) => BarAction::Coordinate,
            Self::Reload => BarAction::Reload,
            Self::RotateArc(_) => BarAction::RotateArc,
            Self::Jam(_) => BarAction::Jam,
            Self::Card(card) => return ActionKind::Card(card),
        })
    }

    pub fn target(self) -> Option<ShipId> {
        match self {
            Self::Lock(ship) | Self::Coordinate(ship) | Self::Jam(ship) => Some(ship),
            _ => None,
        }
    }

    /// Its move, if it is a barrel roll or a boost.
    pub fn shift(self) -> Option<Shift> {
        Some(match self {
            Self::Roll { hand, slide } => Shift::roll(hand, slide),
            Self::RollAlong {
                hand,
                template,
                slide,
            } => Shift {
                hand: Some(hand),
                template,
                slide,
            },
            Self::Boost(bearing) => Shift::ahead(Maneuver::new(1, bearing)),
            _ => return None,
        })
    }

    pub fn reposition(self, start: Base) -> Option<Reposition> {
        Some(self.shift()?.from(start))
    }
}

impl From<Shift> for Action {
    fn from(shift: Shift) -> Self {
        let Shift {
            template, slide, ..
        } = shift;
        match shift.hand {
            None => Self::Boost(template.bearing),
            Some(hand) if shift.is_plain() => Self::Roll { hand, slide },
            Some(hand) => Self::RollAlong {
                hand,
                template,
                slide,
            },
        }
    }
}
