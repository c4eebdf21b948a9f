//! Exceptions to the core rules, which those rules ask about.

use serde::Deserialize;

use super::Placement;
use crate::dogfight::cards::{BarAction, Slot, Token};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Rule {
    /// The card that gives this has no other standing ability meanwhile.
    Waived,

    // The pilot.
    SkillIs(u8),
    /// The pilot's ability and Elite cards are off.
    NoTalents,
    /// Its title's compulsory ability is optional.
    MayIgnoreTitle,
    /// It has the pilot abilities of the friends that share theirs.
    TakesAbilities,
    SharesAbility,
    /// For its actions and upgrades, friends at range 2-3 are at range 1.
    LongReach,

    // Setting up.
    /// Anywhere beyond range 3 of every enemy.
    DeploysAnywhere,
    /// Its friends may be placed anywhere at range 1-2 of it.
    Beacon,

    // Moving.
    RedUnderStress,
    NoStraights,
    IgnoresObstacles,
    /// Its rolls, boosts and decloaks may cross obstacles.
    ShiftsOverObstacles,
    IgnoresObstacleCrits,
    /// It must use another template than the usual.
    NoPlain(Placement),
    /// It decides where its tractor beam moves a friend.
    TugsFriends,

    // Actions and tokens.
    ActsUnderStress,
    /// Boosts and barrel rolls only.
    MovesUnderStress,
    /// The actions of its torpedoes and bombs only.
    ArmsUnderStress,
    NoBarActions,
    OnlyRepairs,
    Cannot(BarAction),
    /// It may take the actions on the Elite cards of the ship that gives it this.
    BorrowsElite,
    NoSpending(Token),
    NoSpendingLocks,
    HoldsOne(Token),
    /// The End phase leaves these tokens.
    Keeps(Token),
    /// It may spend the focus tokens of the ship that gives it this.
    BorrowsFocus,
    BorrowsLocks,

    // Locks.
    LocksAnywhere,
    /// At range 3 and beyond, and no nearer.
    LocksFar,
    /// On any enemy within range 3 of any friend.
    LocksThroughFriends,
    LocksFriends,
    /// It may hold two locks on one ship, and takes both at once.
    LocksTwice,
    /// An enemy that can lock it must.
    DrawsLocks,

    // Who may be attacked, and with what.
    NoAttacks,
    NoPrimary,
    /// Its primary weapon fires from the rear arc as well.
    RearPrimary,
    OnlyInArc,
    /// Weapons of this slot fire all round.
    AllRound(Slot),
    /// Weapons of this slot fire from its auxiliary arc as well.
    FromEveryArc(Slot),
    /// Its secondary weapons reach one range further and nearer.
    StretchesRange,
    AttacksWhileTouching,
    /// An enemy that touches it in its arc may attack it.
    AttackedWhileTouching,
    AttacksFriends,
    FiresFromRocks,
    FiresDisabled,
    /// A focus token stands in for the lock that a weapon needs.
    FocusForLock,
    KeepsWeaponOnMiss,
    /// Friends at range 1 cannot be attacked if this ship can.
    Guards,
    Untargetable,

    // The dice.
    /// Its primary attacks count as made at range 1.
    AlwaysClose,
    NoRangeBonus,
    DoubleRangeBonus,
    NeverObstructed,
    /// Its base obstructs the enemy's attacks.
    Obstructs,
    /// It defends with the speed that it flew, if that beats its agility.
    AgilityFromSpeed,
    NoAttackDice,
    /// Critical hits on the first roll become hits.
    NoFirstCrits,
    NoRerolls,
    OneReroll,
    /// It changes no dice at all.
    NoChanges,
    NoAttackChanges,
    NoTokensOnDice,
    /// Nothing but a focus token changes its attack dice.
    OnlyFocus,
    MustSpendFocus,

    // Comparing.
    CancelsCritsFirst,
    HitsStand,
    OneCritStands,
    /// One hit that a focus token made cannot be cancelled.
    FocusedHitStands,
    AlwaysHits,

    // Damage.
    TurnsCardsFacedown,
    DiscardsPilotCards,
    TakesCardsFaceup,
    /// The faceup cards that it deals are picked from three.
    PicksCriticals,
    /// The faceup cards that it is dealt are picked from two.
    PicksOwnCriticals,
    /// It is not destroyed until the Combat phase ends.
    FightsOn,

    // Bombs.
    IgnoresFriendlyBombs,
    /// A bomb that it drops with its dial may lie anywhere against its base.
    DropsAlongside,
}
