//! The orders that an officer gives.

use serde::{Deserialize, Serialize};

use crate::horde::army::Rule;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Directive {
    RankFire,
    Incoming,
    Move,
    BringItDown,
    MyTarget,
    Rally,
}

impl Directive {
    pub const ALL: [Self; 6] = [
        Self::RankFire,
        Self::Incoming,
        Self::Move,
        Self::BringItDown,
        Self::MyTarget,
        Self::Rally,
    ];

    pub fn name(self) -> &'static str {
        [
            "First Rank, Second Rank",
            "Incoming",
            "Move, Move, Move",
            "Bring It Down",
            "Fire On My Target",
            "Get Back In The Fight",
        ][self as usize]
    }

    pub fn explanation(self) -> &'static str {
        match self {
            Self::RankFire => "Each lasgun fires an extra shot.",
            Self::Incoming => "The squad goes to ground, with cover two better instead of one.",
            Self::Move => "The squad runs the best of three dice.",
            Self::BringItDown => "The squad's guns are twin-linked against a monster or a vehicle.",
            Self::MyTarget => "The squad's target rolls passed cover saves again.",
            Self::Rally => "The squad regroups or stands up, and acts as usual.",
        }
    }

    /// The rule that it lends for the turn, if that is what it does.
    pub fn gift(self) -> Option<Rule> {
        match self {
            Self::RankFire => Some(Rule::RankFire),
            Self::Move => Some(Rule::BoundingLeap),
            Self::BringItDown => Some(Rule::BringItDown),
            Self::MyTarget => Some(Rule::Marking),
            Self::Incoming | Self::Rally => None,
        }
    }

    /// Only a Senior Officer gives it.
    pub fn is_senior(self) -> bool {
        matches!(self, Self::BringItDown | Self::MyTarget | Self::Rally)
    }
}
