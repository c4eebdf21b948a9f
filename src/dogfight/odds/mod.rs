//! Odds: every roll is enumerated, and changed by the code that changes real dice.

mod damage;
mod forecast;
mod rolls;
pub mod tactics;

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};

use smallvec::SmallVec;

pub use forecast::Forecast;

use rolls::Roll;

use crate::dogfight::cards::Rule;
use crate::dogfight::cards::dice::{
    Cancelling, Change, Cost, Face, MAX_DICE, Modifier, Modifiers, Price, Stage,
};
use crate::dogfight::geometry::Base;
use crate::dogfight::state::{Battle, Ship, Shot};

/// The dice of an attack, and what each side can do to them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Volley {
    pub attack_dice: u8,
    pub defence_dice: u8,
    pub hindering: Modifiers,
    pub attacking: Modifiers,
    pub spoiling: Modifiers,
    pub defending: Modifiers,
    /// The defender gains a focus token if it pays for a reroll with stress.
    pub stress_gives_focus: bool,
    /// What a hit does, if that does not depend on the dice.
    pub fixed: Option<u8>,
    /// Critical hits on the first roll become hits.
    pub softens: bool,
    pub cancelling: Cancelling,
}

/// All that tactics know of a list of modifiers.
type Changes = SmallVec<[(Change, Price); 4]>;

fn changes(modifiers: &Modifiers) -> Changes {
    modifiers
        .iter()
        .map(|modifier| (modifier.change, modifier.cost.price()))
        .collect()
}

impl Volley {
    /// The mean damage. A search asks about the same few volleys again and again, so the answers
    /// are remembered: for each side's dice apart, since those recur far more than the pairs do.
    pub fn mean(&self) -> f32 {
        type Reds = HashMap<(u8, Option<u8>, bool, Changes, Changes), Vec<(Roll, f64)>>;
        type Greens =
            HashMap<(u8, Option<u8>, bool, Cancelling, Changes, Changes), BTreeMap<Roll, f64>>;
        thread_local! {
            static KNOWN: RefCell<(Reds, Greens)> = RefCell::default();
        }
        let feared = (!self.hindering.is_empty()).then_some(self.defence_dice);
        let red = (
            self.attack_dice,
            feared,
            self.softens,
            changes(&self.hindering),
            changes(&self.attacking),
        );
        let green = (
            self.defence_dice,
            self.fixed,
            self.stress_gives_focus,
            self.cancelling,
            changes(&self.spoiling),
            changes(&self.defending),
        );
        KNOWN.with_borrow_mut(|(reds, greens)| {
            let plain = |(roll, chance): (Roll, f64)| {
                (
                    Roll {
                        spent: Tokens::default(),
                        ..roll
                    },
                    chance,
                )
            };
            let attacks = reds
                .entry(red)
                .or_insert_with(|| self.attack_rolls().into_iter().map(plain).collect());
            let means = greens.entry(green).or_default();
            let mean_of = |red: Roll| -> f64 {
                let ends = self.defended([(red, 1.0)].into()).into_iter();
                ends.map(|(roll, chance)| f64::from(roll.hits + roll.crits) * chance)
                    .sum()
            };
            attacks
                .iter()
                .map(|&(red, chance)| chance * *means.entry(red).or_insert_with(|| mean_of(red)))
                .sum::<f64>() as f32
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
        let rolls = volley.rolls();
        let most = rolls
            .keys()
            .map(|roll| roll.hits + roll.crits)
            .fold(volley.attack_dice.min(MAX_DICE), u8::max);
        let size = usize::from(most) + 1;
        let mut outcomes = vec![vec![0.0; size]; size];
        for (roll, chance) in rolls {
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
}

impl Battle {
    /// The dice of a shot that is yet to be paid for. The chart never takes stress to force a
    /// reroll, so it matters whether the defender `is_chart`.
    pub fn volley(
        &self,
        attacker: (&Ship, &Base),
        defender: (&Ship, &Base),
        shot: &Shot,
        is_chart: bool,
    ) -> Volley {
        let mut volley = self.paid_volley(attacker, defender, shot, is_chart);
        let has_spare = shot.arms.cost() == Some(Cost::Focus) && attacker.0.focus > 1;
        let paid = shot.arms.cost().map(Cost::price);
        volley
            .attacking
            .retain(|modifier| has_spare || Some(modifier.cost.price()) != paid);
        volley
    }

    fn paid_volley(
        &self,
        attacker: (&Ship, &Base),
        defender: (&Ship, &Base),
        shot: &Shot,
        is_chart: bool,
    ) -> Volley {
        let now = self.supposing(Some(shot), attacker, defender);
        let [mut hindering, attacking, spoiling, mut defending] =
            [Stage::Hinder, Stage::Attack, Stage::Spoil, Stage::Defend]
                .map(|stage| now.modifiers(shot, stage));
        hindering.retain(|modifier| !is_chart || modifier.cost.price() != Price::Stress);
        defending.extend(now.is_reinforced(shot).then_some(Modifier {
            cost: Cost::Reinforce,
            change: Change::Add(Face::Evade),
        }));
        Volley {
            attack_dice: shot.attack_dice,
            defence_dice: shot.defence_dice,
            hindering,
            attacking,
            spoiling,
            defending,
            stress_gives_focus: damage::gains_focus_with_stress(defender.0),
            fixed: shot.arms.fixed_damage(),
            softens: now.has(shot.attacker, Rule::NoFirstCrits),
            cancelling: now.cancelling(shot),
        }
    }
}
