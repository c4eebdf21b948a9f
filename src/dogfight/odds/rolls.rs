//! Every way in which an attack's dice can fall and be changed.

use std::collections::BTreeMap;

use super::{Tokens, Volley, tactics};
use crate::dogfight::cards::dice::Colour::{Green, Red};
use crate::dogfight::cards::dice::{
    Change, Colour, Face, MAX_DICE, Modifier, Modifiers, Picked, Pool, landed,
};

/// How the dice of one attack came out, and what that cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Roll {
    pub hits: u8,
    pub crits: u8,
    pub is_hit: bool,
    pub has_cancelled_crit: bool,
    /// The defender took a stress token to have a die rerolled.
    pub is_hindered: bool,
    pub spent: Tokens,
}

impl Volley {
    pub(super) fn rolls(&self) -> BTreeMap<Roll, f64> {
        self.defended(self.attack_rolls())
    }

    /// What the defence makes of each attack roll.
    pub(super) fn defended(&self, attacks: BTreeMap<Roll, f64>) -> BTreeMap<Roll, f64> {
        let mut rolls = BTreeMap::new();
        for (red, chance) in attacks {
            let mut modifiers = self.defending.clone();
            if red.is_hindered
                && self.stress_gives_focus
                && !modifiers.contains(&Modifier::DEFENCE_FOCUS)
            {
                modifiers.push(Modifier::DEFENCE_FOCUS);
            }
            let defend = |pool: &Pool, modifiers: &[Modifier]| {
                tactics::defend(pool, modifiers, red.hits + red.crits, self.fixed.is_some())
            };
            let mut compare = |pool: &Pool, left: &[Modifier], chance| {
                let is_spent =
                    |modifier| modifiers.contains(&modifier) && !left.contains(&modifier);
                let (hits, crits) =
                    self.cancelling
                        .left(red.hits, red.crits, pool.count(Face::Evade));
                let has_cancelled_crit = crits < red.crits;
                let is_hit = hits + crits > 0;
                let (hits, crits) = landed(hits, crits, self.fixed);
                let spent = Tokens {
                    defender_focus: is_spent(Modifier::DEFENCE_FOCUS),
                    defender_evade: is_spent(Modifier::EVADE),
                    ..red.spent
                };
                let roll = Roll {
                    hits,
                    crits,
                    is_hit,
                    has_cancelled_crit,
                    spent,
                    ..red
                };
                *rolls.entry(roll).or_default() += chance;
            };
            let spoil = |pool: &Pool, modifiers: &[Modifier]| {
                tactics::spoil(pool, modifiers, red.hits + red.crits)
            };
            let mut improve = |pool: &Pool, _: &[Modifier], chance| {
                each_ending(
                    Green,
                    pool.clone(),
                    &modifiers,
                    chance,
                    &defend,
                    &mut compare,
                )
            };
            let count = self.defence_dice.min(MAX_DICE);
            each_roll(Green, count, &mut |faces, share| {
                let (pool, chance) = (faces.iter().copied().collect(), chance * share);
                each_ending(Green, pool, &self.spoiling, chance, &spoil, &mut improve);
            });
        }
        rolls
    }

    /// As they stand before the defender rolls.
    pub(super) fn attack_rolls(&self) -> BTreeMap<Roll, f64> {
        let mut rolls = BTreeMap::new();
        let modifiers = &self.attacking;
        let hinder = |pool: &Pool, modifiers: &[Modifier]| {
            tactics::hinder(pool, modifiers, self.defence_dice)
        };
        let mut improve = |pool: &Pool, left: &[Modifier], chance| {
            let is_hindered = left.len() < self.hindering.len();
            let mut count = |pool: &Pool, left: &[Modifier], chance| {
                let is_spent =
                    |modifier| modifiers.contains(&modifier) && !left.contains(&modifier);
                let roll = Roll {
                    hits: pool.count(Face::Hit),
                    crits: pool.count(Face::Crit),
                    is_hit: false,
                    has_cancelled_crit: false,
                    is_hindered,
                    spent: Tokens {
                        focus: is_spent(Modifier::ATTACK_FOCUS),
                        lock: is_spent(Modifier::LOCK),
                        ..Tokens::default()
                    },
                };
                *rolls.entry(roll).or_default() += chance;
            };
            let pool = pool.clone();
            each_ending(Red, pool, modifiers, chance, &tactics::attack, &mut count);
        };
        each_roll(Red, self.attack_dice.min(MAX_DICE), &mut |faces, chance| {
            let mut pool: Pool = faces.iter().copied().collect();
            if self.softens {
                pool.change(Change::SOFTEN, Picked::default(), || Face::Blank);
            }
            each_ending(Red, pool, &self.hindering, chance, &hinder, &mut improve);
        });
        rolls
    }
}

/// Shows `visit` every combination of faces on `count` dice, with its chance.
fn each_roll(colour: Colour, count: u8, visit: &mut dyn FnMut(&[Face], f64)) {
    fn deal(
        kinds: &[(Face, f64)],
        left: u8,
        faces: &mut Vec<Face>,
        mut chance: f64,
        visit: &mut dyn FnMut(&[Face], f64),
    ) {
        let Some((&(face, each), rest)) = kinds.split_first() else {
            return visit(faces, chance);
        };
        let before = faces.len();
        for taken in 0..=left {
            if !rest.is_empty() || taken == left {
                deal(rest, left - taken, faces, chance, visit);
            }
            faces.push(face);
            chance = chance * each * f64::from(left - taken) / f64::from(taken + 1);
        }
        faces.truncate(before);
    }
    let mut kinds = colour
        .faces()
        .map(|face| (face, colour.chance(face)))
        .to_vec();
    kinds.dedup();
    deal(&kinds, count, &mut Vec::new(), 1.0, visit);
}

/// Shows `visit` every way in which a pool ends up once `tactic` has no more changes to make,
/// with the modifiers that are left.
fn each_ending(
    colour: Colour,
    pool: Pool,
    modifiers: &[Modifier],
    chance: f64,
    tactic: &dyn Fn(&Pool, &[Modifier]) -> Option<tactics::Use>,
    visit: &mut dyn FnMut(&Pool, &[Modifier], f64),
) {
    let Some((index, dice)) = tactic(&pool, modifiers) else {
        return visit(&pool, modifiers, chance);
    };
    let mut rest = Modifiers::from_slice(modifiers);
    let Modifier { cost, change } = rest.remove(index);
    // A ship seldom has two of a token.
    rest.retain(|other| !cost.price().is_token() || other.cost.price() != cost.price());
    each_roll(colour, dice.count() as u8, &mut |faces, reroll_chance| {
        let (mut pool, mut faces) = (pool.clone(), faces.iter().copied());
        pool.change(change, dice, || faces.next().unwrap_or(Face::Blank));
        each_ending(colour, pool, &rest, chance * reroll_chance, tactic, visit);
    });
}
