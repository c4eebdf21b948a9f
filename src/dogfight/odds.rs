//! Exact odds: every roll is enumerated, and changed by the code that changes real dice.

use std::cell::RefCell;
use std::collections::HashMap;

use smallvec::SmallVec;

use super::battle::{Battle, Ship, Shot};
use super::cards::{Ability, DamageCard, DamageTrait, Effect, Rule, Special, Stat, Window};
use super::dice::{Change, Colour, Face, Means, Picked, Pool, Stage, Tool, Tools, cancel};
use super::tactics;

/// The most dice of one colour that odds are given for.
pub const MAX_DICE: u8 = 15;

/// The dice of an attack, and what each side can do to them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Volley {
    pub attack_dice: u8,
    pub defence_dice: u8,
    pub attack_tools: Tools,
    pub defence_tools: Tools,
    pub special: Option<Special>,
}

impl Volley {
    /// The mean damage. A search asks about the same few volleys again and again, so the answers
    /// are remembered.
    pub fn mean(&self) -> f32 {
        type Key = (u8, u8, Option<Special>, [SmallVec<[Change; 4]>; 2]);
        thread_local! {
            static MEANS: RefCell<HashMap<Key, f32>> = RefCell::default();
        }
        let changes = [&self.attack_tools, &self.defence_tools]
            .map(|tools| tools.iter().map(|tool| tool.change).collect());
        let key = (self.attack_dice, self.defence_dice, self.special, changes);
        MEANS.with_borrow_mut(|means| {
            *means
                .entry(key)
                .or_insert_with(|| Odds::of(self).mean() as f32)
        })
    }
}

/// The tokens that an attack's two ships are ready to spend.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tokens {
    pub focus: bool,
    pub lock: bool,
    pub defender_focus: bool,
    pub defender_evade: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    /// The chance of each number of uncancelled hits, and within that of critical hits.
    outcomes: Vec<Vec<f64>>,
}

impl Odds {
    /// For dice and tokens alone.
    pub fn of_dice(attack_dice: u8, defence_dice: u8, tokens: Tokens) -> Self {
        let held = |tools: [(bool, Tool); 2]| {
            tools
                .into_iter()
                .filter(|(has, _)| *has)
                .map(|(_, tool)| tool)
                .collect()
        };
        Self::of(&Volley {
            attack_dice,
            defence_dice,
            attack_tools: held([
                (tokens.lock, Tool::LOCK),
                (tokens.focus, Tool::ATTACK_FOCUS),
            ]),
            defence_tools: held([
                (tokens.defender_focus, Tool::DEFENCE_FOCUS),
                (tokens.defender_evade, Tool::EVADE),
            ]),
            special: None,
        })
    }

    pub fn of(volley: &Volley) -> Self {
        let dice = volley.attack_dice.min(MAX_DICE);
        let is_ion = volley.special == Some(Special::Ion);
        let size = usize::from(dice) + 1;
        let mut rolled = vec![vec![0.0; size]; size];
        each_roll(Colour::Red, dice, &mut |faces, chance| {
            let mut pool: Pool = faces.iter().copied().collect();
            if volley.special == Some(Special::NoFirstCrits) {
                pool.change(Change::SOFTEN, Picked::default(), || Face::Blank);
            }
            each_ending(
                Colour::Red,
                pool,
                &volley.attack_tools,
                chance,
                &tactics::attack,
                &mut |pool, chance| {
                    rolled[usize::from(pool.strikes())][usize::from(pool.count(Face::Crit))] +=
                        chance;
                },
            );
        });
        let mut outcomes = vec![vec![0.0; size]; size];
        for (strikes, by_crits) in (0..).zip(&rolled) {
            let defend =
                |pool: &Pool, tools: &[Tool]| tactics::defend(pool, tools, strikes, is_ion);
            each_roll(
                Colour::Green,
                volley.defence_dice.min(MAX_DICE),
                &mut |faces, chance| {
                    let pool = faces.iter().copied().collect();
                    each_ending(
                        Colour::Green,
                        pool,
                        &volley.defence_tools,
                        chance,
                        &defend,
                        &mut |pool, chance| {
                            for (crits, rolled) in (0..=strikes).zip(by_crits) {
                                let (hits, crits) =
                                    cancel(strikes - crits, crits, pool.count(Face::Evade));
                                let (hits, crits) = if is_ion {
                                    ((hits + crits).min(1), 0)
                                } else {
                                    (hits, crits)
                                };
                                outcomes[usize::from(hits)][usize::from(crits)] += chance * rolled;
                            }
                        },
                    );
                },
            );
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
    /// The dice of a shot that is yet to be paid for.
    pub fn volley(&self, attacker: &Ship, defender: &Ship, shot: &Shot) -> Volley {
        let mut attack_tools = self.tools(attacker, defender, shot, Stage::Attack);
        let has_spare = shot.arms.cost() == Some(Means::Focus) && attacker.focus > 1;
        attack_tools.retain(|tool| has_spare || Some(tool.means) != shot.arms.cost());
        Volley {
            attack_dice: shot.attack_dice,
            defence_dice: shot.defence_dice,
            attack_tools,
            defence_tools: self.tools(attacker, defender, shot, Stage::Defend),
            special: shot.arms.weapon().and_then(|weapon| weapon.special),
        }
    }

    /// The odds of one attack, if both ships use every token and free ability that helps.
    pub fn odds(&self, shot: &Shot) -> Odds {
        Odds::of(&self.volley(&self[shot.attacker], &self[shot.defender], shot))
    }

    /// The chance that an attack with these odds destroys a ship, counting the damage cards that
    /// add to or take from the damage. Every card that is not faceup is as likely as any other.
    pub fn kill_chance(&self, odds: &Odds, ship: &Ship) -> f64 {
        let mut deck = [0_u8; 4];
        for card in DamageCard::all() {
            let showing = self
                .ships
                .iter()
                .flat_map(Ship::faceup)
                .filter(|shown| *shown == card);
            deck[Worth::of(card, ship) as usize] +=
                card.copies.saturating_sub(showing.count()) as u8;
        }
        let kills = odds.each().map(|(hits, crits, chance)| {
            let crits = crits.saturating_sub(ship.shields.saturating_sub(hits));
            let hull = i32::from(ship.hull()) - i32::from(hits.saturating_sub(ship.shields));
            chance * finishes(hull, crits, deck)
        });
        kills.sum()
    }
}

/// What a faceup card does to the hull.
#[derive(Clone, Copy)]
enum Worth {
    Nothing,
    One,
    OneAndARoll,
    Two,
}

impl Worth {
    const ALL: [Self; 4] = [Self::Nothing, Self::One, Self::OneAndARoll, Self::Two];

    fn of(card: DamageCard, ship: &Ship) -> Self {
        if ship.has(Rule::TurnsCardsFacedown) {
            Self::One
        } else if card.kind == DamageTrait::Pilot && ship.has(Rule::DiscardsPilotCards) {
            Self::Nothing
        } else if card.abilities.contains(&Ability::Bonus(Stat::Damage, 1)) {
            Self::Two
        } else if card
            .abilities
            .contains(&Ability::On(Window::Revealed, Effect::RollForDamage))
        {
            Self::OneAndARoll
        } else {
            Self::One
        }
    }
}

/// The chance that `crits` cards from a deck with so many of each worth use up `hull`.
fn finishes(hull: i32, crits: u8, deck: [u8; 4]) -> f64 {
    if hull <= 0 || crits == 0 {
        return f64::from(hull <= 0);
    }
    let cards = f64::from(deck.iter().sum::<u8>());
    let draws = Worth::ALL
        .into_iter()
        .filter(|&worth| deck[worth as usize] > 0)
        .map(|worth| {
            let mut rest = deck;
            rest[worth as usize] -= 1;
            let after = |damage| finishes(hull - damage, crits - 1, rest);
            let hit = Colour::Red.chance(Face::Hit);
            let chance = match worth {
                Worth::Nothing => after(0),
                Worth::One => after(1),
                Worth::OneAndARoll => hit * after(2) + (1.0 - hit) * after(1),
                Worth::Two => after(2),
            };
            chance * f64::from(deck[worth as usize]) / cards
        });
    draws.sum()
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

/// Shows `visit` every way in which a pool ends up once `tactic` has no more changes to make.
fn each_ending(
    colour: Colour,
    pool: Pool,
    tools: &[Tool],
    chance: f64,
    tactic: &dyn Fn(&Pool, &[Tool]) -> Option<tactics::Use>,
    visit: &mut dyn FnMut(&Pool, f64),
) {
    let Some((index, dice)) = tactic(&pool, tools) else {
        return visit(&pool, chance);
    };
    let mut rest = Tools::from_slice(tools);
    let change = rest.remove(index).change;
    each_roll(colour, dice.count() as u8, &mut |faces, reroll_chance| {
        let (mut pool, mut faces) = (pool.clone(), faces.iter().copied());
        pool.change(change, dice, || faces.next().unwrap_or(Face::Blank));
        each_ending(colour, pool, &rest, chance * reroll_chance, tactic, visit);
    });
}
