//! What happened, with enough to animate it. Saves keep these, so a change needs a migration.

use serde::{Deserialize, Serialize};

use super::{CardDice, ChartRoll, Flight, Hindrance};
use crate::dogfight::cards::dice::{Colour, Cost, Face, Modifier, Pool, Stage};
use crate::dogfight::cards::{Card, ConditionCard, DamageCard, Loadout, UpgradeCard};
use crate::dogfight::geometry::{Asteroid, FiringArc, Maneuver, Pose};
use crate::dogfight::state::{
    Action, Battle, Blame, Bomb, BySide, Choice, Hazard, Outcome, Phase, PilotLevel, Reason, Seat,
    ShipId, Shot, Side, Thought, Token,
};
use crate::mission::News;
use crate::table::Vector;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    /// Deployment is round 0.
    pub round: u32,
    pub what: Happening,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Happening {
    /// Every pair of dice, ties included, and the side that the player flies.
    RolledOff {
        rolls: Vec<BySide<u8>>,
        player: Side,
    },
    Deployed {
        ship: ShipId,
        pose: Pose,
    },
    /// Deployment is complete.
    Launched {
        level: String,
        seed: u64,
        board: Vector,
        initiative: Side,
        ships: Vec<Entrant>,
    },
    PhaseBegan(Phase),
    /// `stress` counts the tokens before the move.
    Flew {
        ship: ShipId,
        flight: Flight,
        stress: u8,
        cause: Cause,
        why: String,
        /// The card that gave the maneuver, or changed its rules.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        card: Option<Card>,
    },
    Shifted {
        ship: ShipId,
        kind: Shifting,
        from: Pose,
        to: Pose,
    },
    ArcTurned {
        ship: ShipId,
        arc: FiringArc,
    },
    DialSeen {
        ship: ShipId,
        maneuver: Maneuver,
    },
    /// An obstacle has come or gone, and these are all that there are now.
    Obstacles(Vec<Asteroid>),
    /// A computer pilot answered a prompt.
    Decided {
        ship: ShipId,
        choice: Choice,
        reason: Reason,
    },
    /// `to` differs from `from` after a barrel roll or a boost.
    Acted {
        ship: ShipId,
        action: Action,
        from: Pose,
        to: Pose,
    },
    /// A card acted, perhaps on another ship.
    Used {
        ship: ShipId,
        card: Card,
        on: Option<ShipId>,
    },
    Tokens {
        ship: ShipId,
        token: Token,
        before: u8,
        now: u8,
    },
    Locked {
        ship: ShipId,
        target: ShipId,
        /// The lock that made room for it.
        instead_of: Option<ShipId>,
    },
    Unlocked {
        ship: ShipId,
        target: ShipId,
    },
    /// Dice rolled outside an attack.
    Rolled {
        ship: ShipId,
        cause: Hazard,
        colour: Colour,
        faces: Vec<Face>,
    },
    NoShot {
        ship: ShipId,
        cause: Hindrance,
    },
    /// A history leaves the table out.
    Declared(Shot, Vec<CardDice>, #[serde(skip)] Option<Box<Declaration>>),
    /// The cost of firing ordnance.
    Paid {
        ship: ShipId,
        cost: Cost,
    },
    DiceRolled {
        ship: ShipId,
        colour: Colour,
        pool: Pool,
    },
    DiceChanged {
        ship: ShipId,
        stage: Stage,
        modifier: Modifier,
        before: Pool,
        now: Pool,
    },
    /// The dice as first rolled, and what got through in the end.
    Resolved {
        shot: Shot,
        attack_dice: Vec<Face>,
        defence_dice: Vec<Face>,
        hits: u8,
        crits: u8,
    },
    /// A damage card was dealt: named if it came faceup. `hull` is what is left.
    Damaged {
        ship: ShipId,
        card: Option<DamageCard>,
        hull: u8,
    },
    Flipped {
        ship: ShipId,
        card: DamageCard,
        hull: u8,
    },
    /// A facedown card was discarded.
    Mended {
        ship: ShipId,
        hull: u8,
    },
    Discarded {
        ship: ShipId,
        card: Card,
    },
    /// A discarded upgrade came back, or a new one was fitted.
    Restored {
        ship: ShipId,
        card: UpgradeCard,
    },
    /// A dual card was turned over.
    Turned {
        ship: ShipId,
        card: UpgradeCard,
        to_back: bool,
    },
    /// The tokens on a card changed.
    Stocked {
        ship: ShipId,
        card: UpgradeCard,
        now: u8,
    },
    Assigned {
        ship: ShipId,
        card: ConditionCard,
        by: ShipId,
    },
    /// A facedown card was turned faceup.
    Exposed {
        ship: ShipId,
        card: DamageCard,
        hull: u8,
    },
    /// The round limit came. After a tie, the hits of each final salvo.
    Scored {
        points: BySide<u32>,
        salvos: Vec<BySide<u32>>,
    },
    BombDropped {
        ship: ShipId,
        bomb: Bomb,
    },
    BombExploded(Bomb),
    /// The ship is destroyed, but stays for the time being.
    Lingers {
        ship: ShipId,
    },
    Removed {
        ship: ShipId,
        pose: Pose,
        blame: Blame,
    },
    Seated {
        side: Side,
        seat: Seat,
    },
    Ended(Outcome),
    Mission(News),
    /// Why a computer pilot spends its supply as it is about to.
    Picking(Reason),
}

/// The table as an attack was declared. The game has moved on by the time that the attack is shown.
#[derive(Clone, Debug)]
pub struct Declaration {
    pub battle: Battle,
    pub shot: Shot,
    /// What is yet to be paid for it.
    pub cost: Option<Cost>,
    pub against_chart: bool,
}

/// The table is left out, since the events before this one settle it.
impl PartialEq for Declaration {
    fn eq(&self, other: &Self) -> bool {
        (self.shot, self.cost, self.against_chart) == (other.shot, other.cost, other.against_chart)
    }
}

/// A ship as it starts the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    pub id: ShipId,
    pub side: Side,
    pub loadout: Loadout,
    pub flown_by: Option<PilotLevel>,
    pub pose: Pose,
    #[serde(default)]
    pub is_docked: bool,
    /// It comes later in the mission, if at all.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_reserve: bool,
}

/// Where a maneuver came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cause {
    /// With what a computer pilot was thinking when it set the dial.
    Dial(Option<Thought>),
    Chart(ChartRoll),
    /// This red maneuver was revealed under stress.
    TooStressed(Maneuver),
    Ion,
    Reentry,
    Card(Card),
    Slam,
}

/// What moved a ship, other than a maneuver or an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shifting {
    Decloak,
    Tractor,
    Launch,
    /// A card turned it on the spot.
    Rotate,
    /// A mission brought it on.
    Arrival,
}

impl Shifting {
    /// Its name in the battle log.
    pub fn id(self) -> &'static str {
        ["decloak", "tractor", "launch", "rotate", "arrival"][self as usize]
    }
}
