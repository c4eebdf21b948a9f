//! All that firing a shot does to its target: every attack that it leads to, and every card.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::damage::{DamageTree, Drawn, gain_stress};
use super::rolls::Roll;
use super::tactics;
use crate::dogfight::cards::dice::Cost;
use crate::dogfight::cards::{Card, DamageCard, Effect, Rule, Test, Window};
use crate::dogfight::rules::Declaration;
use crate::dogfight::state::{Arms, Battle, Ship, Shot};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Forecast {
    /// The chance that 0, 1, 2... damage reaches the target, before its shields and cards.
    pub damage: Vec<f64>,
    /// The mean number of critical hits among that.
    pub crits: f64,
    /// The chance that at least one attack hits.
    pub hit: f64,
    pub kill: f64,
    /// The card whose attack on the same target, after a miss, is counted in.
    pub follow_up: Option<Card>,
    /// How many times the shot was played out, if the odds were measured rather than worked out.
    pub trials: Option<u32>,
}

impl Forecast {
    pub fn mean(&self) -> f64 {
        (0..)
            .zip(&self.damage)
            .map(|(damage, chance)| f64::from(damage) * chance)
            .sum()
    }

    fn count(&mut self, branch: &Branch) {
        let damage = usize::from(branch.damage);
        self.damage.resize(self.damage.len().max(damage + 1), 0.0);
        self.damage[damage] += branch.chance;
        self.hit += branch.chance * f64::from(branch.attacker.round.has_hit);
        self.kill += branch.chance * f64::from(branch.targets[0].hull() == 0);
    }
}

/// What a friend does to take a critical hit in the defender's place.
const TAKES_A_CRIT: Effect = Effect::Alter(0, -1);

impl Declaration {
    /// The odds of this attack alone, whatever may follow it.
    pub fn worked_out(&self) -> Forecast {
        let start = Branch::new(&self.battle, &self.shot, self.cost);
        self.battle
            .follow(start, &self.shot, false, None, self.against_chart)
    }
}

impl Battle {
    /// What a shot that is yet to be declared will do, if every ship decides as `tactics` does.
    /// It follows the cards of the first two waves through, and the dice changes of any.
    pub fn work_out(&self, shot: &Shot, against_chart: bool) -> Forecast {
        let repeats = shot.arms.attacks_twice();
        let start = Branch::new(self, shot, shot.arms.cost());
        self.follow(start, shot, repeats, self.follow_up(shot), against_chart)
    }

    fn follow(
        &self,
        start: Branch,
        shot: &Shot,
        repeats: bool,
        follow_up: Option<Shot>,
        against_chart: bool,
    ) -> Forecast {
        let mut forecast = Forecast {
            follow_up: follow_up.and_then(|shot| shot.granted_by),
            ..Forecast::default()
        };
        let attacks = [Some(*shot), repeats.then_some(*shot), follow_up];
        let mut branches = vec![start];
        for (index, planned) in attacks.into_iter().flatten().enumerate() {
            let picks = self[shot.attacker].has(Rule::PicksCriticals);
            let tree = DamageTree {
                battle: self,
                draws: if picks { 3 } else { 1 },
                are_lasting: repeats && index == 0,
            };
            let mut next = BTreeMap::new();
            for branch in branches {
                let Some(shot) = branch.measure(self, &planned) else {
                    forecast.count(&branch);
                    continue;
                };
                let volley = self.paid_volley(
                    (&branch.attacker, &branch.attacker.base()),
                    (&branch.targets[0], &branch.targets[0].base()),
                    &shot,
                    against_chart,
                );
                for (roll, chance) in volley.rolls() {
                    let mut branch = branch.clone();
                    branch.chance *= chance;
                    branch.spend(roll);
                    let (struck, crits) = branch.strike(tree, roll);
                    for branch in struck {
                        forecast.crits += branch.chance * f64::from(crits);
                        let may_follow = follow_up.is_some() && !branch.attacker.round.has_hit;
                        if tree.are_lasting || may_follow {
                            branch.join(&mut next);
                        } else {
                            forecast.count(&branch);
                        }
                    }
                }
            }
            branches = next.into_values().collect();
        }
        branches.iter().for_each(|branch| forecast.count(branch));
        forecast
    }

    /// The attack on the same target that a card gives if this one misses.
    pub fn follow_up(&self, shot: &Shot) -> Option<Shot> {
        let attacker = &self[shot.attacker];
        let card = attacker.card_for(
            Window::AfterAttack,
            &Effect::LastAttack(vec![Test::Primary]),
        );
        let card = card.filter(|_| shot.granted_by.is_none())?;
        let is_primary =
            |other: &Shot| other.defender == shot.defender && other.arms == Arms::Primary;
        let primary = self.shots(attacker).into_iter().find(is_primary)?;
        Some(Shot {
            granted_by: Some(card),
            ..primary
        })
    }
}

/// One way in which the attacks so far may have gone.
#[derive(Clone)]
struct Branch {
    attacker: Ship,
    /// The defender, and then the friends who may draw fire from it, in the order that they are asked.
    targets: Vec<Ship>,
    drawn: Drawn,
    damage: u8,
    chance: f64,
}

/// Branches that agree in this go on alike: the damage, the cards drawn, and each ship's state.
type BranchKey = (u8, Vec<&'static str>, Vec<([u8; 8], Vec<&'static str>)>);

impl Branch {
    fn new(battle: &Battle, shot: &Shot, cost: Option<Cost>) -> Self {
        let defender = &battle[shot.defender];
        let mut targets: Vec<Ship> = battle
            .friends_within(1, defender)
            .filter(|friend| friend.card_for(Window::WhenHit, &TAKES_A_CRIT).is_some())
            .chain([defender])
            .cloned()
            .collect();
        targets.reverse();
        let mut attacker = battle[shot.attacker].clone();
        attacker.round.has_hit = false;
        match cost {
            Some(Cost::Focus) => attacker.focus = attacker.focus.saturating_sub(1),
            Some(_) => attacker.locks.retain(|locked| *locked != defender.id),
            None => {}
        }
        Self {
            attacker,
            targets,
            drawn: Drawn::new(),
            damage: 0,
            chance: 1.0,
        }
    }

    /// A planned attack with the dice that it has by now, unless its target has been removed.
    fn measure(&self, battle: &Battle, planned: &Shot) -> Option<Shot> {
        let (attacker, defender) = (&self.attacker, &self.targets[0]);
        let is_removed = attacker.round.has_hit && defender.hull() == 0 && !defender.lingers();
        let (from, to) = (attacker.base(), defender.base());
        let shot = battle.aim_from(
            (attacker, &from),
            (defender, &to),
            planned.arms,
            planned.picked_arc(),
        )?;
        (!is_removed).then_some(Shot {
            granted_by: planned.granted_by,
            ..shot
        })
    }

    /// All that a roll does to the two ships, short of damage.
    fn spend(&mut self, roll: Roll) {
        let (attacker, defender) = (&mut self.attacker, &mut self.targets[0]);
        while let Some(Card::Damage(card)) = attacker.card_with(Rule::NoAttackDice) {
            attacker.remove_critical(card);
        }
        if roll.is_hindered {
            gain_stress(defender);
        }
        attacker.focus = attacker.focus.saturating_sub(roll.spent.focus.into());
        attacker
            .locks
            .retain(|locked| !roll.spent.lock || *locked != defender.id);
        defender.focus = defender
            .focus
            .saturating_sub(roll.spent.defender_focus.into());
        defender.evade -= u8::from(roll.spent.defender_evade);
        if roll.has_cancelled_crit && attacker.reacts_to(Window::CritCancelled) {
            gain_stress(defender);
        }
        if roll.is_hit {
            attacker.round.has_hit = true;
            defender.round.fires_back |= attacker.skill() == defender.skill();
            if let Some(Card::Upgrade(card)) = defender.card_for(Window::WhenHit, &Effect::Discard)
            {
                defender.discard(card);
            }
        }
    }

    /// Deals a roll's damage. Gives every branch that may follow, and the defender's critical hits.
    fn strike(mut self, tree: DamageTree<'_>, roll: Roll) -> (Vec<Self>, u8) {
        let draws_fire =
            |&index: &usize| tactics::draws_fire(&self.targets[index], &self.targets[0]);
        let helpers: Vec<usize> = (1..self.targets.len())
            .filter(draws_fire)
            .take(roll.crits.into())
            .collect();
        let crits = roll.crits - helpers.len() as u8;
        self.damage += roll.hits + crits;
        // What a crit does to the friend who takes it matters only to a later attack.
        let shared = helpers.into_iter().filter(|_| tree.are_lasting);
        let shared = shared.map(|index| (index, DamageTree { draws: 1, ..tree }, (0, 1)));
        let mut branches = vec![self];
        for (index, tree, damage) in shared.chain([(0, tree, (roll.hits, crits))]) {
            for branch in std::mem::take(&mut branches) {
                let ship = branch.targets[index].clone();
                let mut follow = |ship, drawn: &Drawn, chance| {
                    let mut branch = branch.clone();
                    (branch.targets[index], branch.drawn) = (ship, drawn.clone());
                    branches.push(Self { chance, ..branch });
                };
                tree.each(ship, &branch.drawn, damage, branch.chance, &mut follow);
            }
        }
        (branches, crits)
    }

    /// Adds the branch to those that are like it, so that the next attack is worked out once for all.
    fn join(self, branches: &mut BTreeMap<BranchKey, Self>) {
        let sorted = |cards: &mut dyn Iterator<Item = DamageCard>| {
            let mut ids = Vec::from_iter(cards.map(|card| Card::Damage(card).id()));
            ids.sort_unstable();
            ids
        };
        let state = |ship: &Ship| {
            let counts = [
                ship.shields,
                ship.facedown,
                ship.focus,
                ship.evade,
                ship.stress,
                ship.locks.len() as u8,
                ship.upgrades().len() as u8,
                ship.round.has_hit.into(),
            ];
            (counts, sorted(&mut ship.faceup()))
        };
        let drawn = sorted(&mut self.drawn.iter().copied());
        let ships = Vec::from_iter(self.targets.iter().chain([&self.attacker]).map(state));
        match branches.entry((self.damage, drawn, ships)) {
            Entry::Occupied(mut like) => like.get_mut().chance += self.chance,
            Entry::Vacant(room) => {
                room.insert(self);
            }
        }
    }
}
