//! The agenda: a stack of small tasks, each of which may put more on it.

use serde::{Deserialize, Serialize};

use crate::dogfight::cards::dice::Colour;
use crate::dogfight::cards::{Token, Window};
use crate::dogfight::rules::Cause;
use crate::dogfight::state::{
    Blame, Bomb, Choice, Deed, Flown, Hazard, Occasion, Phase, Question, ShipId, Shot, Side,
};
use crate::mission::Moment;

// A tag of its own is quicker to read than one that is packed into a field.
#[repr(u8)]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Task {
    /// The roll-off, if there is one.
    Open,
    Obstacles,
    Deploy,
    Begin(Phase),
    Plan(Side),
    /// The next ship's turn in this phase, or else the next phase.
    NextTurn,
    /// Opens one ship's window.
    Window(Window, Occasion),
    /// Opens every ship's.
    Everyone(Window),
    Decloaks,
    DetonateCharges,
    /// A bomb is due to go off: a mine, under this ship.
    Fuse(Bomb, Option<ShipId>),
    Explode(Bomb, Option<ShipId>),
    /// Removes the ships that are destroyed.
    Casualties,
    EndRound,
    /// Asks the mission's judge.
    Judge(Moment),
    /// The mission's choice between rounds.
    Pick,
    /// Dropped if the ship is gone.
    Ship(ShipId, Step),
}

#[repr(u8)]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(
    clippy::enum_variant_names,
    reason = "the rules call it the action step"
)]
pub(super) enum Step {
    Ask(Question),
    /// One effect of a card, in the way that was chosen. The box keeps every task quick to move.
    Do(Box<Deed>, Choice),
    /// What a card's roll leads to.
    Results(Deed),
    /// A token arrives, which may be a ship's doing.
    Receive(Token, Option<ShipId>),
    Activate,
    Reveal,
    /// Flies the revealed maneuver.
    Fly(Cause),
    CheckStress(Flown),
    ShedIon,
    ActionStep,
    Blast(Bomb),
    /// Takes the hits and critical hits of so many attack dice, which may be a ship's doing.
    RollDamage(Hazard, u8, #[serde(default)] Option<ShipId>),
    /// Rolls dice outside an attack.
    Throw(Hazard, Colour, u8, Option<ShipId>),
    TakeRoll(Hazard, Option<ShipId>),
    Suffer {
        hits: u8,
        crits: u8,
        /// `None` is the attack in progress.
        #[serde(default)]
        blame: Option<Blame>,
    },
    /// The incoming damage card arrives.
    TakeCard,
    RollPool(Colour),
    Reinforce,
    Compare,
    Strike,
    /// One attack's dice are done with, and its weapon may make another.
    EndAttack,
    /// A weapon's second attack.
    Repeat(Shot),
    FinishAttack,
    EndTurn,
}

impl Task {
    /// The card that it asks about.
    pub fn deed(&self) -> Option<&Deed> {
        match self {
            Self::Ship(_, Step::Ask(question)) => question.deed(),
            _ => None,
        }
    }
}
