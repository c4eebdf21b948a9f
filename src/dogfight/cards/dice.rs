//! The red and green dice, and the ways in which they are changed.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::Card;
use crate::table::Dice;

/// The most dice of one colour in a roll.
pub const MAX_DICE: u8 = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Face {
    Blank,
    Focus,
    Hit,
    Crit,
    Evade,
}

impl Face {
    pub fn name(self) -> &'static str {
        match self {
            Self::Blank => "blank",
            Self::Focus => "focus",
            Self::Hit => "hit",
            Self::Crit => "crit",
            Self::Evade => "evade",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Colour {
    /// The attack die.
    Red,
    /// The defence die.
    Green,
}

impl Colour {
    pub fn faces(self) -> [Face; 8] {
        use Face::{Blank, Crit, Evade, Focus, Hit};
        match self {
            Self::Red => [Hit, Hit, Hit, Crit, Focus, Focus, Blank, Blank],
            Self::Green => [Evade, Evade, Evade, Focus, Focus, Blank, Blank, Blank],
        }
    }

    pub fn purpose(self) -> &'static str {
        match self {
            Self::Red => "attack",
            Self::Green => "defence",
        }
    }

    pub fn chance(self, face: Face) -> f64 {
        let faces = self.faces();
        faces.iter().filter(|&&shown| shown == face).count() as f64 / faces.len() as f64
    }

    pub fn roll(self, dice: &mut Dice) -> Face {
        let faces = self.faces();
        faces[usize::from(dice.roll(faces.len() as u8)) - 1]
    }
}

/// Who is changing which dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    /// The defender, the attack dice.
    Hinder,
    /// The attacker, the attack dice.
    Attack,
    /// The defender, the defence dice.
    Defend,
}

impl Stage {
    pub fn colour(self) -> Colour {
        match self {
            Self::Hinder | Self::Attack => Colour::Red,
            Self::Defend => Colour::Green,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Change {
    /// One die that shows the first face is turned to the second.
    One(Face, Face),
    All(Face, Face),
    /// One focus becomes a critical hit, and the others hits.
    FocusToCritAndHits,
    Add(Face),
    RerollAny,
    RerollOne,
    RerollBlanks,
    RerollAll,
}

impl Change {
    pub const SOFTEN: Self = Self::All(Face::Crit, Face::Hit);

    pub fn is_reroll(self) -> bool {
        matches!(
            self,
            Self::RerollAny | Self::RerollOne | Self::RerollBlanks | Self::RerollAll
        )
    }
}

/// What pays for a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cost {
    Focus,
    Evade,
    Lock,
    Card(Card),
    /// A card whose use costs a stress token.
    Stress(Card),
}

/// A change that a ship is able to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Modifier {
    #[serde(rename = "means")]
    pub cost: Cost,
    pub change: Change,
}

impl Modifier {
    pub const ATTACK_FOCUS: Self = Self {
        cost: Cost::Focus,
        change: Change::All(Face::Focus, Face::Hit),
    };
    pub const DEFENCE_FOCUS: Self = Self {
        cost: Cost::Focus,
        change: Change::All(Face::Focus, Face::Evade),
    };
    pub const EVADE: Self = Self {
        cost: Cost::Evade,
        change: Change::Add(Face::Evade),
    };
    pub const LOCK: Self = Self {
        cost: Cost::Lock,
        change: Change::RerollAny,
    };
}

pub type Modifiers = SmallVec<[Modifier; 4]>;

/// Some dice of a pool: bit `n` stands for the die at index `n`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Picked(pub u16);

impl Picked {
    pub fn has(self, index: usize) -> bool {
        index < Pool::MOST && self.0 & (1 << index) != 0
    }

    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn and(self, more: Self) -> Self {
        Self(self.0 | more.0)
    }

    pub fn is_among(self, others: Self) -> bool {
        self.0 & !others.0 == 0
    }

    /// The first `count` of these dice.
    pub fn first(self, count: usize) -> Self {
        (0..Pool::MOST)
            .filter(|&index| self.has(index))
            .take(count)
            .collect()
    }
}

impl FromIterator<usize> for Picked {
    fn from_iter<I: IntoIterator<Item = usize>>(indices: I) -> Self {
        let bits = indices.into_iter().filter(|&index| index < Pool::MOST);
        Self(bits.fold(0, |picked, index| picked | 1 << index))
    }
}

/// The dice on the table.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pool {
    pub faces: SmallVec<[Face; Pool::MOST]>,
    /// No die is rerolled twice.
    pub rerolled: Picked,
}

impl Pool {
    const MOST: usize = 16;

    pub fn roll(colour: Colour, count: u8, dice: &mut Dice) -> Self {
        (0..count).map(|_| colour.roll(dice)).collect()
    }

    pub fn count(&self, face: Face) -> u8 {
        self.faces.iter().filter(|&&shown| shown == face).count() as u8
    }

    /// Hits and critical hits.
    pub fn strikes(&self) -> u8 {
        self.count(Face::Hit) + self.count(Face::Crit)
    }

    /// The dice that may still be rerolled.
    pub fn fresh(&self) -> Picked {
        (0..self.faces.len())
            .filter(|&index| !self.rerolled.has(index))
            .collect()
    }

    /// Those of them that show `face`.
    pub fn fresh_showing(&self, face: Face) -> Picked {
        let shows = |&index: &usize| self.faces[index] == face && !self.rerolled.has(index);
        (0..self.faces.len()).filter(shows).collect()
    }

    /// Makes a change. A reroll takes the new faces of the `picked` dice from `roll`.
    pub fn change(&mut self, change: Change, picked: Picked, mut roll: impl FnMut() -> Face) {
        match change {
            Change::One(from, to) => self.turn(from, to, 1),
            Change::All(from, to) => self.turn(from, to, Self::MOST),
            Change::FocusToCritAndHits => {
                self.turn(Face::Focus, Face::Crit, 1);
                self.turn(Face::Focus, Face::Hit, Self::MOST);
            }
            Change::Add(face) => self.faces.push(face),
            Change::RerollAny | Change::RerollOne | Change::RerollBlanks | Change::RerollAll => {
                for index in (0..self.faces.len()).filter(|&index| picked.has(index)) {
                    self.faces[index] = roll();
                }
                self.rerolled = self.rerolled.and(picked);
            }
        }
    }

    fn turn(&mut self, from: Face, to: Face, most: usize) {
        let showing = self.faces.iter_mut().filter(|face| **face == from);
        showing.take(most).for_each(|face| *face = to);
    }
}

/// The hits and critical hits left after `evades`, which cancel hits first.
pub fn cancel(hits: u8, crits: u8, evades: u8) -> (u8, u8) {
    (
        hits.saturating_sub(evades),
        crits.saturating_sub(evades.saturating_sub(hits)),
    )
}

/// The damage that uncancelled dice do. An ion weapon's is one hit, however many they are.
pub fn landed(hits: u8, crits: u8, is_ion: bool) -> (u8, u8) {
    if is_ion {
        ((hits + crits).min(1), 0)
    } else {
        (hits, crits)
    }
}

impl FromIterator<Face> for Pool {
    fn from_iter<I: IntoIterator<Item = Face>>(faces: I) -> Self {
        Self {
            faces: faces.into_iter().collect(),
            rerolled: Picked::default(),
        }
    }
}
