//! Every way in which an attack's dice can fall and be changed.

use std::collections::BTreeMap;

use super::{Tokens, Volley, tactics};
use crate::dogfight::cards::Special;
use crate::dogfight::cards::dice::{
    Change, Colour, Face, MAX_DICE, Picked, Pool, Tool, Tools, cancel, landed,
};

/// How the dice of one attack came out, and what that cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Roll {
    pub hits: u8,
    pub crits: u8,
    pub has_cancelled_crit: bool,
    /// The defender took a stress token to have a die rerolled.
    pub is_hindered: bool,
    pub spent: Tokens,
}

impl Volley {
    pub(super) fn rolls(&self) -> BTreeMap<Roll, f64> {
        let is_ion = self.special == Some(Special::Ion);
        let mut rolls = BTreeMap::new();
        for (red, chance) in self.attack_rolls() {
            let mut tools = self.defence_tools.clone();
            if red.is_hindered && self.stress_gives_focus && !tools.contains(&Tool::DEFENCE_FOCUS) {
                tools.push(Tool::DEFENCE_FOCUS);
            }
            let defend = |pool: &Pool, tools: &[Tool]| {
                tactics::defend(pool, tools, red.hits + red.crits, is_ion)
            };
            let mut compare = |pool: &Pool, left: &[Tool], chance| {
                let is_spent = |tool| tools.contains(&tool) && !left.contains(&tool);
                let (hits, crits) = cancel(red.hits, red.crits, pool.count(Face::Evade));
                let has_cancelled_crit = crits < red.crits;
                let (hits, crits) = landed(hits, crits, is_ion);
                let spent = Tokens {
                    defender_focus: is_spent(Tool::DEFENCE_FOCUS),
                    defender_evade: is_spent(Tool::EVADE),
                    ..red.spent
                };
                let roll = Roll {
                    hits,
                    crits,
                    has_cancelled_crit,
                    spent,
                    ..red
                };
                *rolls.entry(roll).or_default() += chance;
            };
            each_roll(
                Colour::Green,
                self.defence_dice.min(MAX_DICE),
                &mut |faces, share| {
                    let pool = faces.iter().copied().collect();
                    each_ending(
                        Colour::Green,
                        pool,
                        &tools,
                        chance * share,
                        &defend,
                        &mut compare,
                    );
                },
            );
        }
        rolls
    }

    /// As they stand before the defender rolls.
    fn attack_rolls(&self) -> BTreeMap<Roll, f64> {
        let mut rolls = BTreeMap::new();
        let tools = &self.attack_tools;
        let hinder = |pool: &Pool, tools: &[Tool]| tactics::hinder(pool, tools, self.defence_dice);
        let mut improve = |pool: &Pool, left: &[Tool], chance| {
            let is_hindered = left.len() < self.hinder_tools.len();
            let mut count = |pool: &Pool, left: &[Tool], chance| {
                let is_spent = |tool| tools.contains(&tool) && !left.contains(&tool);
                let roll = Roll {
                    hits: pool.count(Face::Hit),
                    crits: pool.count(Face::Crit),
                    has_cancelled_crit: false,
                    is_hindered,
                    spent: Tokens {
                        focus: is_spent(Tool::ATTACK_FOCUS),
                        lock: is_spent(Tool::LOCK),
                        ..Tokens::default()
                    },
                };
                *rolls.entry(roll).or_default() += chance;
            };
            each_ending(
                Colour::Red,
                pool.clone(),
                tools,
                chance,
                &tactics::attack,
                &mut count,
            );
        };
        each_roll(
            Colour::Red,
            self.attack_dice.min(MAX_DICE),
            &mut |faces, chance| {
                let mut pool: Pool = faces.iter().copied().collect();
                if self.special == Some(Special::NoFirstCrits) {
                    pool.change(Change::SOFTEN, Picked::default(), || Face::Blank);
                }
                each_ending(
                    Colour::Red,
                    pool,
                    &self.hinder_tools,
                    chance,
                    &hinder,
                    &mut improve,
                );
            },
        );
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
/// with the tools that are left.
fn each_ending(
    colour: Colour,
    pool: Pool,
    tools: &[Tool],
    chance: f64,
    tactic: &dyn Fn(&Pool, &[Tool]) -> Option<tactics::Use>,
    visit: &mut dyn FnMut(&Pool, &[Tool], f64),
) {
    let Some((index, dice)) = tactic(&pool, tools) else {
        return visit(&pool, tools, chance);
    };
    let mut rest = Tools::from_slice(tools);
    let change = rest.remove(index).change;
    each_roll(colour, dice.count() as u8, &mut |faces, reroll_chance| {
        let (mut pool, mut faces) = (pool.clone(), faces.iter().copied());
        pool.change(change, dice, || faces.next().unwrap_or(Face::Blank));
        each_ending(colour, pool, &rest, chance * reroll_chance, tactic, visit);
    });
}
