//! The one kind of decision: a question for a ship, and the answers that it may give.

use serde::{Deserialize, Serialize};

use super::{Action, Arms, Bomb, ShipId};
use crate::dogfight::cards::dice::{Modifier, Picked, Stage};
use crate::dogfight::cards::{Card, DamageCard, Effect, Scope};
use crate::dogfight::geometry::Maneuver;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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
        card: Card,
        effect: Effect,
        optional: bool,
    },
    /// Which of these damage cards the defender gets.
    Critical([Option<DamageCard>; 3]),
    /// Which of the ships under this mine, which has just been dropped, sets it off.
    Victim(Bomb),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Choice {
    /// Decline, or be done.
    Pass,
    Accept,
    Ship(ShipId),
    Card(Card),
    Fly(Maneuver),
    Act(Action),
    Attack {
        target: ShipId,
        arms: Arms,
    },
    /// `dice` are those to reroll.
    Modify {
        #[serde(rename = "tool")]
        modifier: Modifier,
        dice: Picked,
    },
}

/// A question with more than one answer.
///
/// Two kinds of option stand for more than they list: a barrel roll may slide by any legal
/// amount, and a reroll may take any dice that `Pool::can_reroll` allows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prompt<'a> {
    pub ship: ShipId,
    pub question: Question,
    pub options: &'a [Choice],
}

impl Prompt<'_> {
    /// Whether any answer but passing costs a stress token.
    pub fn costs_stress(&self) -> bool {
        matches!(
            self.question,
            Question::Ability {
                effect: Effect::PushOn,
                ..
            }
        )
    }
}
