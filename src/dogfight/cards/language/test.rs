//! Conditions, the words that pick out ships, and amounts that are counted.

use serde::{Deserialize, Serialize};

use crate::dogfight::cards::dice::Face;
use crate::dogfight::cards::{BarAction, DamageTrait, Difficulty, Slot, Subfaction, Token};
use crate::dogfight::geometry::{Course, Maneuver};

/// Something that may be true of a ship, the subject. Those that measure do so from the card's own
/// ship, unless `From` names another.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Test {
    // The subject by itself.
    Holds(Token),
    /// It holds a focus token, or may treat a friend's as its own.
    Focused,
    Stressed,
    /// A card of its own makes use of its stress.
    WantsStress,
    StressUpTo(u8),
    Damaged,
    DamageUpTo(u8),
    /// It has no shields, and a damage card.
    Battered,
    SkillUpTo(u8),
    HullUpTo(u8),
    ShieldsUpTo(u8),
    PrimaryUpTo(u8),
    Unique,
    Serves(Subfaction),
    Flies(String),
    /// It has the upgrade or the condition with this id.
    Carries(String),
    Equips(Slot),
    OnBar(BarAction),
    IsPlaced,
    /// A ship is docked to it.
    Carrying,
    HasAttacked,
    /// It has no hull left.
    Doomed,

    // How it stands to the ship that measures.
    Me,
    Other,
    /// The ship that measures is its own friend, and at range 1 of itself.
    Friend,
    Enemy,
    Range(u8, u8),
    In(Zone),
    /// Measured to the part of it that is in the zone.
    InAt(Zone, u8, u8),
    /// It has the ship that measures in an arc.
    Sees,
    SeesAt(u8, u8),
    Touching,
    /// The ship that measures has a lock on it.
    Locked,
    /// So many locks at least are on it.
    LockedBy(u8),
    Lesser,
    Greater,
    /// It is the one that `Mark` picked.
    Marked,
    /// It is at range 1 of the window's bomb, or else of any.
    NearBomb,
    /// Its agility is less than the cost of the attack's weapon.
    Outweighed,
    Is(Who),
    /// A lasting effect of this card is on it.
    Affected,
    /// It could make an attack, if it had a target.
    Armed,

    // The attack.
    Attacking,
    Defending,
    /// It is the subject's first attack of the round, or its first defence.
    First,
    Primary,
    With(Vec<Slot>),
    /// The attack is made with this card, or was granted by it.
    ThisCard,
    /// Its weapon is not the one of the attack that opened the window.
    OtherWeapon,
    CostsUpTo(i32),
    AtRange(u8, u8),
    /// It is made from this arc.
    Through(Zone),
    Obstructed,
    /// It is measured across a bomb of the card's side.
    PastBomb,
    Hit,
    /// So many at least are left after the defence.
    Uncancelled(Face, u8),
    /// The attack dice show this.
    Shows(Face),
    /// The defence dice cancel some of the hits and critical hits, but not all.
    PartlyEvaded,
    /// The defender has suffered so much damage at least.
    Suffered(u8),
    DealtCard,
    DealtFaceup,
    DefenceDice(u8),
    /// More attack dice than defence dice were rolled.
    Outgunned,

    // What opened the window.
    Did(Vec<BarAction>),
    /// The action was that of a card in one of these slots, or the card discarded was in one.
    Used(Vec<Slot>),
    /// The barrel roll was made along a bank.
    Veered,
    /// The action was taken under stress.
    UnderStress,
    /// The maneuver of the window, or else the subject's latest this round.
    Flew(Maneuvers),
    Dialled,
    Bumped,
    /// The maneuver met an obstacle.
    Scraped,
    /// The subject lies on an obstacle.
    Aground,
    Rolling(Rolling),
    /// The dice that were rolled all show one face.
    Matching,
    /// The incoming damage card is faceup, and of this kind if one is named.
    Faceup(Option<DamageTrait>),
    /// The window is about a bomb.
    Bomb,
    FriendlyBomb,
    InCombat,

    Not(Box<Test>),
    Or(Vec<Test>),
    /// One of these ships passes the tests.
    Of(Who, Vec<Test>),
    /// Some ship on the board does.
    Any(Vec<Test>),
    From(Who, Vec<Test>),
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Who {
    /// The card's own ship.
    Me,
    /// The subject.
    It,
    /// The ship whose window it is.
    Actor,
    /// The second ship of that window.
    Them,
    Attacker,
    Defender,
    /// The subject's opponent in the attack.
    Foe,
    /// The ship that assigned this condition.
    Giver,
    /// Every ship on the board that passes the tests.
    All(Vec<Test>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Zone {
    /// Any printed arc. A turret is none.
    Arc,
    Front,
    Auxiliary,
    Mobile,
    Bullseye,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rolling {
    Attack,
    Defence,
    /// Dice outside an attack.
    Other,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Amount {
    Just(u8),
    Ships(Vec<Test>),
    /// That of the maneuver that the card's ship flew this round.
    Speed,
    Agility,
    Primary,
    /// Those at range 1.
    Obstacles,
    /// How many more of these tokens the window's second ship has.
    Behind(Token),
    /// The uncancelled hits beyond so many.
    HitsOver(u8),
    AtMost(u8, Box<Amount>),
}

/// The maneuvers that fit every field that is given.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Maneuvers {
    pub speeds: Vec<u8>,
    pub courses: Vec<Course>,
    pub colours: Vec<Difficulty>,
}

impl Maneuvers {
    pub fn include(&self, maneuver: Maneuver, colour: Difficulty) -> bool {
        fn fits<T: PartialEq>(listed: &[T], value: T) -> bool {
            listed.is_empty() || listed.contains(&value)
        }
        fits(&self.speeds, maneuver.speed)
            && fits(&self.courses, maneuver.bearing.course())
            && fits(&self.colours, colour)
    }
}
