//! An action, and the move that it may make.

use serde::{Deserialize, Serialize};

use super::ShipId;
use crate::dogfight::cards::{BarAction, Card};
use crate::dogfight::geometry::{Base, Bearing, Hand, Maneuver, Template};
use crate::table::Vector;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    Focus,
    Evade,
    Lock(ShipId),
    /// `slide` is how much further ahead it ends: any amount within `Size::roll_play`.
    Roll {
        hand: Hand,
        slide: f32,
    },
    Boost(Bearing),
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
            Self::Roll { .. } => BarAction::BarrelRoll,
            Self::Boost(_) => BarAction::Boost,
            Self::Card(card) => return ActionKind::Card(card),
        })
    }

    /// The move that the action makes from `start`, if it is a barrel roll or a boost.
    pub fn reposition(self, start: Base) -> Option<Reposition> {
        let end = match self {
            Self::Roll { hand, slide } => start.rolled(hand, slide),
            Self::Boost(bearing) => Template::new(start, Maneuver::new(1, bearing)).landing(),
            _ => return None,
        };
        Some(Reposition {
            action: self,
            start,
            end,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reposition {
    action: Action,
    pub start: Base,
    pub end: Base,
}

impl Reposition {
    /// The outline of the template.
    pub fn outline(&self) -> Vec<Vector> {
        match self.action {
            Action::Roll { hand, slide } => self.start.roll_template(hand, slide).to_vec(),
            Action::Boost(bearing) => {
                let template = Template::new(self.start, Maneuver::new(1, bearing));
                template.outline(template.length())
            }
            _ => Vec::new(),
        }
    }
}
