//! The one kind of decision: a question for a ship, and the answers that it may give.

use serde::{Deserialize, Serialize};

use super::{Action, Arms, Bomb, Deed, Naming, ShipId};
use crate::dogfight::cards::dice::{Face, Modifier, Picked, Stage};
use crate::dogfight::cards::{BombKind, Card, DamageCard, Effect, Scope, Token};
use crate::dogfight::geometry::{FiringArc, Maneuver, Pose, Shift};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[repr(u8)]
pub enum Question {
    /// Which of the side's ships of equal skill goes next.
    Order,
    /// The action step, or a free action that a friend grants.
    Action(Scope),
    /// A lock that is not an action: one granted by a friend, or a second one `besides` the first.
    Lock {
        besides: Option<ShipId>,
    },
    Attack,
    Dice(Stage),
    Ability {
        deed: Deed,
        optional: bool,
        /// How many more of the side's abilities wait in the same window.
        others: u8,
        /// One of them could act first.
        can_wait: bool,
    },
    /// Which of these damage cards the defender gets.
    Critical([Option<DamageCard>; 3]),
    /// Which of the ships under this mine, which has just been dropped, sets it off.
    Victim(Bomb),
    /// Which of these damage cards the ship itself gets.
    OwnCritical([Option<DamageCard>; 2]),
    /// Whether the side takes the initiative.
    Initiative,
    /// Where along the template's end its Tallon roll lands.
    Slide,
    Decloak,
    /// Where a tractor beam moves this ship.
    Tug(ShipId),
    /// Which token its jam token takes.
    Jammed,
    /// Where its mobile arc points at first.
    Arc,
    /// The maneuver by which it leaves this ship, to which it is docked.
    Launch(ShipId),
    Drop(BombKind, Dropping),
    /// Which edge of the table its side starts from.
    Edge,
    /// Which of the dice that it has just rolled is turned to the face that a card named.
    Fix(Naming),
}

/// What decides where a bomb may be put.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Dropping {
    Usual,
    /// As its dial is revealed.
    WithDial,
    Ahead,
    /// Anywhere beyond range 3 of every enemy.
    Anywhere,
}

impl Question {
    pub fn ability(deed: Deed, optional: bool) -> Self {
        Self::Ability {
            deed,
            optional,
            others: 0,
            can_wait: false,
        }
    }

    pub fn deed(&self) -> Option<&Deed> {
        match self {
            Self::Ability { deed, .. } => Some(deed),
            _ => None,
        }
    }

    /// The card that asks.
    pub fn card(&self) -> Option<Card> {
        self.deed().map(Deed::card)
    }

    /// The effect of that card whose ways are the options.
    pub fn effect(&self) -> Option<&'static Effect> {
        self.deed()?.lead()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[repr(u8)]
pub enum Choice {
    /// Decline, or be done.
    Pass,
    Accept,
    /// Let the side's other abilities of this moment act first.
    Later,
    /// The index of a way or of an obstacle, a guess, or a table edge: in quarter turns clockwise from the north.
    Number(u8),
    Face(Face),
    Token(Token),
    Arc(FiringArc),
    Shift(Shift),
    /// Millimetres ahead of the middle.
    Slide(f32),
    /// The middle of a bomb's near edge, facing away from the bomb.
    Place(Pose),
    /// The same as `Fly`, from the front of a carrier.
    FlyAhead(Maneuver),
    Ship(ShipId),
    Card(Card),
    Fly(Maneuver),
    Act(Action),
    Attack {
        target: ShipId,
        arms: Arms,
        /// In place of the usual one, for a target that lies in two.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        arc: Option<FiringArc>,
    },
    /// `dice` are those to reroll.
    Modify {
        #[serde(rename = "tool")]
        modifier: Modifier,
        dice: Picked,
    },
}

impl Choice {
    /// An attack from the usual arc.
    #[cfg(test)]
    pub fn attack(target: ShipId, arms: Arms) -> Self {
        Self::Attack {
            target,
            arms,
            arc: None,
        }
    }

    /// The roll, boost or other such move that it makes.
    pub fn shift(self) -> Option<Shift> {
        match self {
            Self::Act(action) => action.shift(),
            Self::Shift(shift) => Some(shift),
            _ => None,
        }
    }

    /// The ship that it picks or is aimed at.
    pub fn target(self) -> Option<ShipId> {
        match self {
            Self::Ship(ship) | Self::Attack { target: ship, .. } => Some(ship),
            Self::Act(action) => action.target(),
            _ => None,
        }
    }
}

/// A question with more than one answer.
///
/// Some options stand for more than they list: a roll may slide by any legal amount, a reroll may
/// take any dice that `Pool::can_reroll` allows, and a bomb that needs no template may lie in any legal place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prompt<'a> {
    pub ship: ShipId,
    pub question: Question,
    pub options: &'a [Choice],
}

impl Prompt<'_> {
    /// Whether any answer but passing costs a stress token.
    pub fn costs_stress(&self) -> bool {
        self.question.deed().is_some_and(|deed| {
            let (pay, then) = deed.terms();
            pay.iter()
                .chain(then)
                .any(|effect| *effect == Effect::Gain(Token::Stress))
        })
    }
}
