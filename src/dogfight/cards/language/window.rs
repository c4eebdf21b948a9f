//! The moments at which cards act.

use serde::{Deserialize, Serialize};

use crate::dogfight::cards::Token;

/// A window is one ship's, which tests call the `Actor`. Some name a second, `Them`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Window {
    // These are every ship's at once.
    /// Before any ship is placed.
    Setup,
    /// Every ship has been placed.
    Launched,
    PlanningOpens,
    PlanningEnds,
    ActivationOpens,
    ActivationEnds,
    CombatOpens,
    CombatEnds,
    EndPhase,
    RoundEnds,

    Placed,
    /// Its turn comes in the Activation phase.
    Activates,
    BeforeDial,
    DialRevealed,
    /// It has moved, and has yet to check its stress.
    Landed,
    /// After any maneuver.
    Moved,
    /// After any action.
    Acted,
    Decloaked,
    /// It has picked the friend that it coordinates.
    Coordinates,
    /// Its turn comes in the Combat phase.
    Engages,

    /// It is about to gain a token. `Instead` stops that.
    Receiving(Token),
    Gained(Token),
    Spent(Token),
    /// Spent, or removed before the End phase.
    Lost(Token),
    Locked,
    LockSpent,

    /// It has declared an attack.
    Declared,
    /// It has become the defender.
    Targeted,
    BeforeRoll,
    AfterRoll,
    Rerolled,
    /// The attacker's, before any result is cancelled.
    Comparing,
    /// The defender cancelled a critical hit of this ship's.
    CritCancelled,
    /// Its attack hits, and the damage has yet to be dealt.
    Hits,
    WhenHit,
    /// Its attack's damage has been dealt.
    Struck,
    AfterAttack,
    AfterDefending,

    /// It has suffered damage.
    Hurt,
    /// A damage card is on its way to it.
    CardDealt,
    /// This very card has come faceup, or been assigned.
    Revealed,
    /// Its last hull point has just gone.
    Wrecked,
    /// It is about to be lifted from the board, destroyed.
    Destroyed,
    /// And now it has been.
    Gone,
    /// It has discarded an upgrade.
    Discarded,

    BombDropped,
    /// A bomb of its own is about to go off. `Instead` stops that.
    Detonating,
    /// A bomb is about to hurt it. `Instead` stops that.
    Blasted,
    /// A bomb of its own has done its harm.
    BombSpent,
}

impl Window {
    pub fn may_open_in_an_attack(self) -> bool {
        matches!(
            self,
            Self::Receiving(_)
                | Self::Gained(_)
                | Self::Spent(_)
                | Self::Lost(_)
                | Self::LockSpent
                | Self::Declared
                | Self::Targeted
                | Self::BeforeRoll
                | Self::AfterRoll
                | Self::Rerolled
                | Self::Comparing
                | Self::CritCancelled
                | Self::Hits
                | Self::WhenHit
                | Self::Struck
                | Self::AfterAttack
                | Self::AfterDefending
                | Self::Hurt
                | Self::CardDealt
                | Self::Wrecked
        )
    }
}
