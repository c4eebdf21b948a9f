//! Why a computer pilot did what it did, or why a person was not asked.

use serde::{Deserialize, Serialize};

use super::{Cue, Errand, ShipId};
use crate::dogfight::geometry::Maneuver;

/// The rule behind an answer to a prompt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    LastHull,
    MoveForShot,
    MoveToEscape,
    LockFirst,
    FocusNext,
    NothingElse,
    NoBetterUse,
    ExpectsToFire,
    ExpectsFire,
    LockForLater,
    Repairs,
    ClosestEnemy,
    MostDamaged,
    HighestSkill,
    RandomTarget,
    BestOdds,
    BestPosition,
    MostHarm,
    LeastHarm,
    ImprovesDice,
    Helps,
    NotWorthIt,
    Forced,
    MissionTarget,
    MissionThreat,
    Ordered,
    MoveForMission,
    NeedsShips,
    CatchesMost,
    BarsTheWay,
    SavesSupply,
    // The rest are for what is answered on a person's behalf.
    ByDefault,
    OnlyAction,
    NobodyNear,
    NobodyFires,
    OnlyShot,
    CostsNothing,
    LastUse,
    CannotBeBettered,
    ByHabit,
}

impl Reason {
    /// The end of a sentence that begins with the choice.
    pub fn text(self) -> &'static str {
        match self {
            Self::LastHull => "it is down to its last hull point",
            Self::MoveForShot => "that brings an enemy under its guns",
            Self::MoveToEscape => "that takes it out of the enemy's fire",
            Self::LockFirst => "the mission has it lock before it focuses",
            Self::FocusNext => "the mission has it focus when it has no move or new lock to make",
            Self::NoBetterUse => "it sees no better use for the action",
            Self::NothingElse => "nothing higher on its list is possible",
            Self::ExpectsToFire => "it expects to fire this round",
            Self::ExpectsFire => "it expects to be fired at",
            Self::LockForLater => "a lock keeps until it has a shot",
            Self::Repairs => "it has time to see to its damage",
            Self::ClosestEnemy => "that is the closest enemy that it can attack",
            Self::MostDamaged => "of the closest enemies, that is the most damaged",
            Self::HighestSkill => "of the closest and most damaged enemies, that is the best pilot",
            Self::RandomTarget => "the closest enemies are alike, so chance decided",
            Self::BestOdds => "no other attack has better odds",
            Self::BestPosition => "that leaves it best placed for what comes next",
            Self::MostHarm => "of the ships on the mine, that enemy has most to lose",
            Self::LeastHarm => "only friends are on the mine, and that one has least to lose",
            Self::ImprovesDice => "that improves the roll",
            Self::Helps => "it helps",
            Self::NotWorthIt => "there is nothing to gain",
            Self::Forced => "a card leaves it no choice",
            Self::MissionTarget => "the mission turns on that ship",
            Self::MissionThreat => "that ship stands in the way of the mission",
            Self::Ordered => "its orders are to hunt that ship",
            Self::MoveForMission => "that takes it toward its objective",
            Self::NeedsShips => "more ships will do most for the mission",
            Self::CatchesMost => "a barrage there does the enemy most harm",
            Self::BarsTheWay => "a cloud there lies across the enemy's way",
            Self::SavesSupply => "nothing on offer would help yet",
            Self::ByHabit => "that is how you set this card",
            Self::ByDefault => "that is the default that you gave it",
            Self::OnlyAction => "it has no other action to take",
            Self::NobodyNear => "no enemy can come within range this round",
            Self::NobodyFires => "nobody has a shot this round",
            Self::OnlyShot => "that is its only shot",
            Self::CostsNothing => "it costs nothing",
            Self::LastUse => "the token has no other use this round",
            Self::CannotBeBettered => "every die is a hit",
        }
    }
}

/// What a maneuver is chiefly for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Aim {
    Attack,
    Block,
    ClearStress,
    TurnAround,
    Dodge,
    Close,
    StayOnBoard,
    /// To stay where the cards of this ship, which may be itself, help its friends.
    Formation(ShipId),
    // The rest are the rivals' own.
    Joust,
    NextPass,
    GoWide,
    Flank,
    Rush,
    Crowd,
    Wait,
    StandOff,
}

/// What a pilot thought an enemy would fly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Expectation {
    pub ship: ShipId,
    pub maneuver: Maneuver,
    /// In per cent, if the pilot worked it out.
    pub chance: Option<u8>,
    /// A rival has seen the enemy fly so on this cue.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub habit: Option<Cue>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Thought {
    pub aim: Aim,
    pub expects: Option<Expectation>,
    /// The damage that it expected to deal and to take this round, in tenths.
    pub exchange: Option<(u8, u8)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub errand: Option<Errand>,
}
