//! What a sentence does.

use serde::{Deserialize, Serialize};

use super::{Ability, Amount, Maneuvers, Span, Test, Who};
use crate::dogfight::cards::dice::{Colour, Face};
use crate::dogfight::cards::{BarAction, BombKind, Difficulty, Slot, Token, UpgradeCard};
use crate::dogfight::geometry::{Bearing, Course};

/// An effect happens to a ship, the subject: at first the card's own.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Effect {
    // Tokens.
    Gain(Token),
    Lose(Token),
    LoseAll(Token),
    Spend(Token),
    /// What the window announced does not happen.
    Instead,
    /// It locks a ship that passes the tests.
    Lock(Vec<Test>),
    /// The card's ship spends its lock on the subject.
    SpendLock,
    /// It loses a lock that it holds.
    DropLock,
    /// An enemy loses its lock on it.
    ShedLock,
    /// It is given a lock that the card's ship holds.
    TakeLock,
    /// It is given the focus, evade and lock tokens of the card's ship, the enemy's locks too.
    TakeAll,

    // Damage.
    /// Hits, and critical hits.
    Suffer(u8, u8),
    /// The hits and critical hits of so many attack dice.
    RollDamage(u8),
    Deal,
    DealFaceup,
    /// Changes the attack's uncancelled hits and critical hits.
    Alter(i8, i8),
    /// The incoming damage card is discarded.
    Ignore,
    /// The incoming damage card comes facedown.
    Muffle,
    /// The incoming damage card comes faceup.
    Worsen,
    /// A faceup Ship card is turned facedown.
    Repair,
    /// A facedown card is discarded.
    Mend,
    /// A facedown card is turned faceup, at random.
    Expose,
    /// Those that this attack dealt are.
    ExposeDealt,
    /// The damage still to come is cancelled, and every damage card discarded.
    Revive,
    /// A Pilot card is picked from the deck, to be the next critical damage of an attack.
    Foretell,

    // Cards.
    /// This card is discarded.
    Discard,
    DiscardOne(Cards),
    /// A discarded upgrade comes back.
    Restore(Cards),
    /// This card is turned over.
    Flip,
    FlipOther(String),
    /// A token is put on this card.
    Store,
    Unstore,
    /// An upgrade of this slot gives way to another that costs no more.
    Swap(Slot),
    Assign(String),
    /// The card's ship remembers the subject.
    Mark,
    /// For the game, the ship that assigned this condition has the subject's pilot ability.
    LendAbility,
    /// And this, its skill.
    LendSkill,
    /// Until the phase ends.
    SetSkill(u8),
    /// It has the skill of the card's ship.
    ShareSkill,
    SwapSkill,
    Lasting(Span, Box<Ability>),

    // Turns.
    FreeAction(Scope),
    SkipAction,
    /// It makes an attack that passes the tests.
    Attack(Vec<Test>),
    /// The same, and then no more this round.
    LastAttack(Vec<Test>),
    /// It makes no more attacks this round.
    EndAttacks,
    /// It makes none in its own turn.
    SkipAttack,

    // Moves.
    /// A white maneuver of this speed.
    Fly(u8, Vec<Bearing>),
    /// The dial is turned to another of its maneuvers.
    Redial(Vec<Keep>, Maneuvers),
    /// The revealed maneuver is flown on another course, in its own colour.
    FlyAs(Course),
    /// Or at another speed: one of these.
    FlyAt(Vec<u8>),
    /// Or one faster or slower.
    Throttle,
    /// The revealed maneuver has this colour.
    Treat(Difficulty),
    /// Unless it bumps, it ends turned so many degrees further to the maneuver's side.
    Spin(f32),
    TurnAround,
    /// Its stress is checked after its action step.
    Postpone,
    /// Its dial is shown.
    Peek,
    /// Its dial is guessed at and shown, and these happen if the guess was right.
    Guess(Vec<Effect>),
    /// Its dial is turned one place.
    Nudge,
    RotateArc,
    /// It may decloak.
    Decloak,
    /// The ship that is docked to it leaves.
    Launch,

    // Bombs and obstacles.
    Drop(BombKind),
    /// A bomb card of its choice is discarded and dropped: one on a timer.
    DropTimed,
    /// Or any, from the front of the base.
    DropAhead,
    /// Bomb cards are discarded, one by one, and laid beyond range 3 of every enemy.
    LayMines,
    /// An obstacle ahead at range 1-2 is removed, and these happen to each ship at range 1 of it.
    Shatter(Vec<Effect>),

    // Dice, outside the stages in which they are modified.
    /// A face is named, and one die of the coming roll is fixed at it.
    Name,
    /// The evades of the coming roll are guessed at: a right guess adds one.
    GuessEvades,
    CancelEvade,
    CancelAll,
    /// One more defence die is rolled.
    RollMore,
    AddMatching,
    /// The blanks and focuses of a roll outside an attack are rerolled.
    RerollMisses,

    // These hold others.
    To(Who, Vec<Effect>),
    /// One ship that passes the tests becomes the subject.
    Pick(Vec<Test>, Vec<Effect>),
    /// So many ships at most do, none of them one that was picked before.
    PickUpTo(u8, Vec<Test>, Vec<Effect>),
    /// Each list has the name that it is offered by.
    Either(Vec<(String, Vec<Effect>)>),
    Maybe(Vec<Effect>),
    When(Vec<Test>, Vec<Effect>),
    Times(Amount, Vec<Effect>),
    /// So many dice are rolled, and each list happens for each die that shows one of its faces.
    Roll(Colour, u8, Vec<(Vec<Face>, Vec<Effect>)>),
    /// The subject's player makes the choices.
    Theirs(Vec<Effect>),
}

impl Effect {
    /// Adds it and all that it holds to a list.
    pub(super) fn list_into<'a>(&'a self, all: &mut Vec<&'a Self>) {
        all.push(self);
        let mut add = |list: &'a [Self]| list.iter().for_each(|effect| effect.list_into(all));
        match self {
            Self::To(_, list)
            | Self::Pick(_, list)
            | Self::PickUpTo(.., list)
            | Self::Maybe(list)
            | Self::When(_, list)
            | Self::Times(_, list)
            | Self::Theirs(list)
            | Self::Guess(list)
            | Self::Shatter(list) => add(list),
            Self::Either(ways) => ways.iter().for_each(|(_, list)| add(list)),
            Self::Roll(.., results) => results.iter().for_each(|(_, list)| add(list)),
            _ => {}
        }
    }

    /// Whether the subject's player decides it, whoever holds the card.
    pub fn is_the_subjects(&self) -> bool {
        matches!(
            self,
            Self::Lock(_)
                | Self::FreeAction(_)
                | Self::Attack(_)
                | Self::LastAttack(_)
                | Self::Fly(..)
                | Self::Redial(..)
                | Self::Nudge
                | Self::Maybe(_)
        )
    }

    /// Whether it can happen in more than one way.
    pub fn is_choice(&self) -> bool {
        self.is_the_subjects()
            || matches!(
                self,
                Self::ShedLock
                    | Self::Repair
                    | Self::Foretell
                    | Self::DiscardOne(_)
                    | Self::Restore(_)
                    | Self::Swap(_)
                    | Self::FlyAs(_)
                    | Self::FlyAt(_)
                    | Self::Throttle
                    | Self::Guess(_)
                    | Self::RotateArc
                    | Self::DropTimed
                    | Self::DropAhead
                    | Self::LayMines
                    | Self::Shatter(_)
                    | Self::Name
                    | Self::GuessEvades
                    | Self::Pick(..)
                    | Self::PickUpTo(..)
                    | Self::Either(_)
            )
    }
}

/// What a dial keeps as it is turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Keep {
    Speed,
    Bearing,
    Hand,
    Colour,
}

/// Some of a ship's upgrades.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Cards {
    Any,
    /// Any but this one.
    Others,
    Weapons,
    In(Vec<Slot>),
}

impl Cards {
    pub fn include(&self, card: UpgradeCard, is_this: bool) -> bool {
        match self {
            Self::Any => true,
            Self::Others => !is_this,
            Self::Weapons => card.weapon().is_some(),
            Self::In(slots) => slots.contains(&card.slot),
        }
    }
}

/// Which actions a ship may choose from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scope {
    /// The action step's.
    Any,
    /// The same without SLAM, which is never free.
    Free,
    Bar,
    /// On its bar or not.
    Only(BarAction),
    BoostOrRoll,
    BoostOrRollOnBar,
    Upgrades,
    Bombs,
}
