//! The vocabulary in which cards are written: what they do, and in which timing window.

use serde::{Deserialize, Serialize};

use super::dice::{Change, Stage};
use super::{BarAction, Difficulty, Slot};
use crate::dogfight::geometry::{Bearing, Maneuver};

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Ability {
    Bonus(Stat, i8),
    AddAction(BarAction),
    AddSlot(Slot),
    Recolour(Maneuvers, Difficulty),
    Rule(Rule),
    Weapon(Weapon),
    /// One more attack die.
    ExtraDie(When),
    /// The ship may change dice, once in each attack.
    Dice(Stage, When, Change),
    /// As `Dice`, for a stress token, and only while the ship has none.
    StressfulDice(Stage, When, Change),
    /// Happens whenever the window opens.
    On(Window, Effect),
    /// Is offered whenever the window opens.
    May(Window, Effect),
    /// Can be taken as an action.
    Action(Effect),
    /// Holds for the rest of a round in which the card's action was taken.
    Primed(Box<Ability>),
    /// Belongs to the other friendly ships at range 1.
    Aura(Box<Ability>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Stat {
    Skill,
    Primary,
    Agility,
    Shields,
    /// Damage beyond the one point that every damage card is worth.
    Damage,
    /// Actions in the action step.
    Actions,
    /// Target locks held at once.
    Locks,
    /// The agility of the ship that this one attacks.
    TargetAgility,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Maneuvers {
    UpToSpeed(u8),
    Straights,
    Turns,
}

impl Maneuvers {
    pub fn include(self, maneuver: Maneuver) -> bool {
        match self {
            Self::UpToSpeed(speed) => maneuver.speed <= speed,
            Self::Straights => maneuver.bearing == Bearing::Straight,
            Self::Turns => maneuver.bearing.is_turn(),
        }
    }
}

/// An exception to a core rule, which that rule asks about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Rule {
    ActsUnderStress,
    AttacksWhileTouching,
    /// Its attackers neither reroll nor spend focus tokens.
    Unnerving,
    /// A focus token stands in for the lock that a weapon needs.
    FocusForLock,
    TurnsCardsFacedown,
    DiscardsPilotCards,
    /// The faceup cards that it deals are picked from three.
    PicksCriticals,
    /// It is not destroyed until the Combat phase ends.
    FightsOn,
    NoBarActions,
    NoAttackDice,
    /// The pilot's ability and Elite cards are off.
    NoTalents,
    /// Pilot skill is 0, from the round after the card was dealt.
    NoSkill,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub dice: u8,
    pub range: (u8, u8),
    #[serde(default)]
    pub turret: bool,
    /// Ordnance needs a lock on its target, and is discarded when fired.
    #[serde(default)]
    pub ordnance: Option<LockUse>,
    #[serde(default)]
    pub special: Option<Special>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum LockUse {
    SpendsLock,
    KeepsLock,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum Special {
    /// A hit does one damage and gives an ion token, whatever the dice show.
    Ion,
    AttacksTwice,
    NoEvadeTokens,
    /// A hit does one damage to every other ship at range 1 of the target.
    Splash,
    /// Critical hits on the first roll become hits.
    NoFirstCrits,
}

/// The attacks to which an ability applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum When {
    Always,
    Range(u8, u8),
    Primary,
    Secondary,
    /// The attack is made with this card, or was granted by it.
    ThisCard,
    /// The attacker is outside the defender's printed arcs.
    Unseen,
}

/// A moment at which the engine lets a ship's cards act.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Window {
    DialRevealed,
    AfterGreenManeuver,
    AfterRedManeuver,
    /// A maneuver bumped, or ended on an asteroid.
    AfterCollision,
    AfterAction,
    StressGained,
    FocusSpent,
    LockGained,
    LockSpent,
    CombatOpens,
    /// The defender cancelled a critical hit of this ship's.
    CritCancelled,
    /// Another friendly ship at range 1 is about to take an attack's critical hit.
    FriendHit,
    WhenHit,
    AfterAttack,
    /// Every attack that the ship's weapon made has missed.
    AfterMiss,
    /// A damage card is on its way to the ship.
    CardDealt,
    /// This very card was dealt faceup.
    Revealed,
    EndPhase,
}

/// Which actions a ship may choose from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scope {
    Any,
    Bar,
    Focus,
    BoostOrRoll,
    Roll,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BombKind {
    /// Goes off when the Activation phase ends.
    Charge,
    /// Goes off when a base or a template lies on it.
    Mine,
}

impl BombKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Charge => "seismic charge",
            Self::Mine => "proximity mine",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effect {
    /// Nothing but what the card's `Primed` abilities say.
    Prime,
    GainFocus,
    GainStress,
    RegainShield,
    SufferDamage,
    /// One attack die: a hit is one damage.
    RollForDamage,
    /// Turns this damage card facedown.
    Flip,
    /// One attack die: a hit turns this card facedown, and so may a critical hit.
    RollToFlip {
        on_crit: bool,
    },
    /// Turns a faceup Ship card facedown.
    FlipShipCard,
    /// One defence die: an evade or a focus discards a facedown card.
    RollToMend,
    /// Discards this upgrade.
    Discard,
    DiscardWeapon,
    /// Discards this upgrade and the damage card being dealt, and regains a shield.
    ShrugOff,
    FreeAction(Scope),
    /// Once a round, a free action from the bar and then a stress token.
    PushOn,
    /// Another friendly ship takes a free action.
    GrantAction {
        range: u8,
        scope: Scope,
        lower_skill: bool,
    },
    /// Another friendly ship within this range gains a focus token.
    GiveFocus(u8),
    /// Another friendly ship within this range may acquire a lock.
    GrantLock(u8),
    /// One defence die: an evade locks the defender again.
    RollToRelock,
    /// A friendly ship at range 1 has this one's skill for the phase.
    LendSkill,
    /// Once a game, for a round: friends at range 1 cannot be attacked if this ship can.
    Guard,
    /// Takes one of the critical hits meant for the defender.
    TakeCrit,
    StressDefender,
    /// One more attack with the primary weapon, the last of the round.
    ExtraAttack,
    SwitchBank,
    Drop(BombKind),
    /// A free barrel roll, which stresses a ship without that action, and then `ShedLock`.
    RollAway,
    /// Removes one enemy lock from this ship.
    ShedLock,
    /// A white turn 1 and a stress token. A ship that cannot boost also rolls for damage.
    HardTurn,
}
