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

    /// How good it is for whoever rolled it.
    pub fn rank(self) -> u8 {
        [0, 1, 2, 3, 2][self as usize]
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
    /// The attacker, the defence dice.
    Spoil,
    /// The defender, the defence dice.
    Defend,
}

impl Stage {
    pub fn colour(self) -> Colour {
        match self {
            Self::Hinder | Self::Attack => Colour::Red,
            Self::Spoil | Self::Defend => Colour::Green,
        }
    }

    pub fn is_the_attackers(self) -> bool {
        matches!(self, Self::Attack | Self::Spoil)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Change {
    /// One die that shows the first face is turned to the second.
    One(Face, Face),
    All(Face, Face),
    /// One focus becomes a critical hit, and the others hits.
    FocusToCritAndHits,
    UpTo(u8, Face, Face),
    /// The worst die is turned to this face.
    Worst(Face),
    Every(Face),
    /// As `One`, and that die cannot be rerolled.
    Pin(Face, Face),
    Add(Face),
    Remove(Face),
    /// Every blank and focus is taken away.
    RemoveMisses,
    /// The dice give way to so many of this face, which nothing can change.
    Replace(u8, Face),
    /// The card does something else.
    Nothing,
    RerollAny,
    RerollOne,
    RerollBlanks,
    RerollAll,
    /// Up to so many dice.
    Reroll(u8),
    /// Up to so many that show this face.
    RerollShowing(u8, Face),
}

impl Change {
    pub const SOFTEN: Self = Self::All(Face::Crit, Face::Hit);

    /// For a reroll: the most dice that it takes, and the face that they must show.
    pub fn rerolls(self) -> Option<(u8, Option<Face>)> {
        Some(match self {
            Self::RerollAny | Self::RerollAll => (u8::MAX, None),
            Self::RerollOne => (1, None),
            Self::RerollBlanks => (u8::MAX, Some(Face::Blank)),
            Self::Reroll(most) => (most, None),
            Self::RerollShowing(most, face) => (most, Some(face)),
            _ => return None,
        })
    }

    pub fn is_reroll(self) -> bool {
        self.rerolls().is_some()
    }

    /// For one that turns dice of one face: how many at most, from what, and to what.
    pub fn turns(self) -> Option<(u8, Face, Face)> {
        Some(match self {
            Self::One(from, to) | Self::Pin(from, to) => (1, from, to),
            Self::UpTo(most, from, to) => (most, from, to),
            Self::All(from, to) => (u8::MAX, from, to),
            Self::FocusToCritAndHits => (u8::MAX, Face::Focus, Face::Hit),
            _ => return None,
        })
    }
}

/// What pays for a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cost {
    Focus,
    Evade,
    Lock,
    /// A reinforce token, which stays.
    Reinforce,
    /// A card that asks for nothing.
    Card(Card),
    /// A card whose use costs a stress token.
    Stress(Card),
    Paid(Card, Price),
}

/// What a change uses up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Price {
    Nothing,
    Focus,
    Evade,
    Lock,
    Stress,
    /// Something that a pilot is glad to give, or does not miss.
    Slight,
    /// A shield, damage, an ion token or a card.
    Dear,
}

impl Price {
    pub fn is_token(self) -> bool {
        matches!(self, Self::Focus | Self::Evade | Self::Lock)
    }
}

impl Cost {
    pub fn card(self) -> Option<Card> {
        match self {
            Self::Card(card) | Self::Stress(card) | Self::Paid(card, _) => Some(card),
            _ => None,
        }
    }

    pub fn price(self) -> Price {
        match self {
            Self::Focus => Price::Focus,
            Self::Evade => Price::Evade,
            Self::Lock => Price::Lock,
            Self::Reinforce | Self::Card(_) => Price::Nothing,
            Self::Stress(_) => Price::Stress,
            Self::Paid(_, price) => price,
        }
    }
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

    fn is_none(&self) -> bool {
        self.is_empty()
    }

    /// The same dice, once the one at `index` has been taken from the pool.
    fn closed_over(self, index: usize) -> Self {
        let below = (1_u16 << index) - 1;
        Self(self.0 & below | (self.0 >> 1) & !below)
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
    /// These cannot be changed at all.
    #[serde(default, skip_serializing_if = "Picked::is_none")]
    pub fixed: Picked,
    /// Nor can anything be added.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_sealed: bool,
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

    /// The dice that may be changed, by their indices.
    fn loose(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.faces.len()).filter(|&index| !self.fixed.has(index))
    }

    fn worst(&self) -> Option<usize> {
        self.loose().min_by_key(|&index| self.faces[index].rank())
    }

    pub fn worst_face(&self) -> Option<Face> {
        self.worst().map(|index| self.faces[index])
    }

    /// Whether a change that is no reroll has anything to work on.
    pub fn suits(&self, change: Change) -> bool {
        let shows = |face| self.loose().any(|index| self.faces[index] == face);
        match change {
            _ if let Some((_, from, _)) = change.turns() => shows(from),
            Change::Worst(to) | Change::Every(to) => self
                .worst_face()
                .is_some_and(|worst| worst.rank() < to.rank()),
            Change::Remove(face) => shows(face),
            Change::Nothing => true,
            Change::RemoveMisses => shows(Face::Blank) || shows(Face::Focus),
            _ => !self.is_sealed,
        }
    }

    pub fn add(&mut self, face: Face) {
        if self.faces.len() < usize::from(MAX_DICE) {
            self.faces.push(face);
        }
    }

    /// Takes a fixed die only if no other shows the face.
    pub fn remove(&mut self, face: Face) {
        let showing = (0..self.faces.len()).filter(|&index| self.faces[index] == face);
        if let Some(index) = showing.min_by_key(|&index| self.fixed.has(index)) {
            self.faces.remove(index);
            self.rerolled = self.rerolled.closed_over(index);
            self.fixed = self.fixed.closed_over(index);
        }
    }

    /// Turns one die that shows a face to another, for good.
    pub fn fix(&mut self, shown: Face, face: Face) {
        let found = self.loose().find(|&index| self.faces[index] == shown);
        if let Some(index) = found {
            let die = Picked::from_iter([index]);
            self.faces[index] = face;
            (self.fixed, self.rerolled) = (self.fixed.and(die), self.rerolled.and(die));
        }
    }

    /// Makes a change. A reroll takes the new faces of the `picked` dice from `roll`.
    pub fn change(&mut self, change: Change, picked: Picked, mut roll: impl FnMut() -> Face) {
        match change {
            Change::One(from, to) => drop(self.turn(from, to, 1)),
            Change::UpTo(most, from, to) => drop(self.turn(from, to, most.into())),
            Change::All(from, to) => drop(self.turn(from, to, Self::MOST)),
            Change::Pin(from, to) => self.rerolled = self.turn(from, to, 1).and(self.rerolled),
            Change::FocusToCritAndHits => {
                self.turn(Face::Focus, Face::Crit, 1);
                self.turn(Face::Focus, Face::Hit, Self::MOST);
            }
            Change::Worst(to) => self
                .worst()
                .into_iter()
                .for_each(|index| self.faces[index] = to),
            Change::Every(to) => {
                for from in Colour::Red.faces() {
                    self.turn(from, to, Self::MOST);
                }
            }
            Change::Add(face) => self.add(face),
            Change::Remove(face) => self.remove(face),
            Change::RemoveMisses => {
                while let Some(&face) = self
                    .faces
                    .iter()
                    .find(|face| face.rank() < Face::Hit.rank())
                {
                    self.remove(face);
                }
            }
            Change::Replace(count, face) => {
                *self = std::iter::repeat_n(face, count.into()).collect();
                (self.fixed, self.rerolled, self.is_sealed) = (self.fresh(), self.fresh(), true);
            }
            Change::Nothing => {}
            _ => {
                for index in (0..self.faces.len()).filter(|&index| picked.has(index)) {
                    self.faces[index] = roll();
                }
                self.rerolled = self.rerolled.and(picked);
            }
        }
    }

    /// Gives the dice that it turned.
    fn turn(&mut self, from: Face, to: Face, most: usize) -> Picked {
        let turned: Picked = self
            .loose()
            .filter(|&index| self.faces[index] == from)
            .take(most)
            .collect();
        for (index, face) in self.faces.iter_mut().enumerate() {
            if turned.has(index) {
                *face = to;
            }
        }
        turned
    }
}

/// How evades cancel an attack's results. By default they take any, the hits first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cancelling {
    pub crits_first: bool,
    /// So many cannot be cancelled.
    pub sure_hits: u8,
    pub sure_crits: u8,
}

impl Cancelling {
    /// The hits and critical hits left after `evades`.
    pub fn left(self, hits: u8, crits: u8, evades: u8) -> (u8, u8) {
        let open = (
            hits.saturating_sub(self.sure_hits),
            crits.saturating_sub(self.sure_crits),
        );
        let first = evades.min(if self.crits_first { open.1 } else { 0 });
        let of_hits = (evades - first).min(open.0);
        (hits - of_hits, crits - (evades - of_hits).min(open.1))
    }
}

/// The damage that uncancelled dice do. Some weapons do a `fixed` amount, however many those are.
pub fn landed(hits: u8, crits: u8, fixed: Option<u8>) -> (u8, u8) {
    match fixed {
        Some(damage) if hits + crits > 0 => (damage, 0),
        _ => (hits, crits),
    }
}

impl FromIterator<Face> for Pool {
    fn from_iter<I: IntoIterator<Item = Face>>(faces: I) -> Self {
        Self {
            faces: faces.into_iter().collect(),
            ..Self::default()
        }
    }
}
