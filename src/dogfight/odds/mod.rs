//! Odds: every roll is enumerated, and changed by the code that changes real dice.

mod damage;
mod forecast;
mod rolls;
pub mod tactics;

use std::cell::RefCell;
use std::collections::HashMap;

use smallvec::SmallVec;

pub use forecast::Forecast;

use crate::dogfight::cards::dice::{Change, Cost, MAX_DICE, Modifier, Modifiers, Stage};
use crate::dogfight::cards::{Effect, Special, Window};
use crate::dogfight::state::{Battle, Ship, Shot};

/// The dice of an attack, and what each side can do to them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Volley {
    pub attack_dice: u8,
    pub defence_dice: u8,
    pub hindering: Modifiers,
    pub attacking: Modifiers,
    pub defending: Modifiers,
    /// The defender gains a focus token if it pays for a reroll with stress.
    pub stress_gives_focus: bool,
    pub special: Option<Special>,
}

impl Volley {
    /// The mean damage. A search asks about the same few volleys again and again, so the answers
    /// are remembered.
    pub fn mean(&self) -> f32 {
        type Key = (u8, u8, Option<Special>, bool, [SmallVec<[Change; 4]>; 3]);
        thread_local! {
            static MEANS: RefCell<HashMap<Key, f32>> = RefCell::default();
        }
        let changes = [&self.hindering, &self.attacking, &self.defending]
            .map(|modifiers| modifiers.iter().map(|modifier| modifier.change).collect());
        let key = (
            self.attack_dice,
            self.defence_dice,
            self.special,
            self.stress_gives_focus,
            changes,
        );
        MEANS.with_borrow_mut(|means| {
            *means
                .entry(key)
                .or_insert_with(|| Odds::of(self).mean() as f32)
        })
    }
}

/// The tokens that an attack's two ships are ready to spend.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tokens {
    pub focus: bool,
    pub lock: bool,
    pub defender_focus: bool,
    pub defender_evade: bool,
}

/// The odds of one roll of attack dice against one of defence dice.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    /// The chance of each number of uncancelled hits, and within that of critical hits.
    outcomes: Vec<Vec<f64>>,
}

impl Odds {
    /// For dice and tokens alone.
    pub fn of_dice(attack_dice: u8, defence_dice: u8, tokens: Tokens) -> Self {
        let held = |modifiers: [(bool, Modifier); 2]| {
            modifiers
                .into_iter()
                .filter(|(has, _)| *has)
                .map(|(_, modifier)| modifier)
                .collect()
        };
        Self::of(&Volley {
            attack_dice,
            defence_dice,
            attacking: held([
                (tokens.lock, Modifier::LOCK),
                (tokens.focus, Modifier::ATTACK_FOCUS),
            ]),
            defending: held([
                (tokens.defender_focus, Modifier::DEFENCE_FOCUS),
                (tokens.defender_evade, Modifier::EVADE),
            ]),
            ..Volley::default()
        })
    }

    pub fn of(volley: &Volley) -> Self {
        let size = usize::from(volley.attack_dice.min(MAX_DICE)) + 1;
        let mut outcomes = vec![vec![0.0; size]; size];
        for (roll, chance) in volley.rolls() {
            outcomes[usize::from(roll.hits)][usize::from(roll.crits)] += chance;
        }
        Self { outcomes }
    }

    fn each(&self) -> impl Iterator<Item = (u8, u8, f64)> + '_ {
        let rows = (0..).zip(&self.outcomes);
        rows.flat_map(|(hits, row)| {
            (0..)
                .zip(row)
                .map(move |(crits, chance)| (hits, crits, *chance))
        })
        .filter(|(_, _, chance)| *chance > 0.0)
    }

    /// The chance of 0, 1, 2... damage, up to the number of attack dice.
    pub fn damage(&self) -> Vec<f64> {
        let mut damage = vec![0.0; self.outcomes.len()];
        for (hits, crits, chance) in self.each() {
            damage[usize::from(hits + crits)] += chance;
        }
        damage
    }

    pub fn mean(&self) -> f64 {
        self.each()
            .map(|(hits, crits, chance)| f64::from(hits + crits) * chance)
            .sum()
    }

    pub fn mean_crits(&self) -> f64 {
        self.each()
            .map(|(_, crits, chance)| f64::from(crits) * chance)
            .sum()
    }

    /// The chance that the attack hits.
    pub fn hit(&self) -> f64 {
        1.0 - self.outcomes[0][0]
    }
}

impl Battle {
    /// The dice of a shot that is yet to be paid for. The chart never takes stress to force a
    /// reroll, so it matters whether the defender `is_chart`.
    pub fn volley(&self, attacker: &Ship, defender: &Ship, shot: &Shot, is_chart: bool) -> Volley {
        let mut volley = self.paid_volley(attacker, defender, shot, is_chart);
        let has_spare = shot.arms.cost() == Some(Cost::Focus) && attacker.focus > 1;
        volley
            .attacking
            .retain(|modifier| has_spare || Some(modifier.cost) != shot.arms.cost());
        volley
    }

    fn paid_volley(&self, attacker: &Ship, defender: &Ship, shot: &Shot, is_chart: bool) -> Volley {
        let modifiers = |stage| self.modifiers(attacker, defender, shot, stage);
        Volley {
            attack_dice: shot.attack_dice,
            defence_dice: shot.defence_dice,
            hindering: if is_chart {
                Modifiers::new()
            } else {
                modifiers(Stage::Hinder)
            },
            attacking: modifiers(Stage::Attack),
            defending: modifiers(Stage::Defend),
            stress_gives_focus: defender
                .card_for(Window::StressGained, Effect::GainFocus)
                .is_some(),
            special: shot.arms.weapon().and_then(|weapon| weapon.special),
        }
    }
}
