//! All that firing a shot does to its target: every attack that it leads to, and every card.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::rolls::Roll;
use super::wounds::{Drawn, Wounds, gain_stress};
use crate::dogfight::battle::{Arms, Battle, Ship, Shot};
use crate::dogfight::cards::{Card, Effect, Rule, Special, Window};
use crate::dogfight::dice::Means;
use crate::dogfight::tactics;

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
}

impl Forecast {
    pub fn mean(&self) -> f64 {
        (0..)
            .zip(&self.damage)
            .map(|(damage, chance)| f64::from(damage) * chance)
            .sum()
    }

    fn count(&mut self, course: &Course) {
        let damage = usize::from(course.damage);
        self.damage.resize(self.damage.len().max(damage + 1), 0.0);
        self.damage[damage] += course.chance;
        self.hit += course.chance * f64::from(course.attacker.round.has_hit);
        self.kill += course.chance * f64::from(course.targets[0].hull() == 0);
    }
}

/// The table as an attack was declared. The game has moved on by the time that the attack is shown.
#[derive(Clone, Debug)]
pub struct Declaration {
    pub battle: Battle,
    pub shot: Shot,
    /// What is yet to be paid for it.
    pub cost: Option<Means>,
    pub against_chart: bool,
}

impl Declaration {
    /// The odds of this attack alone, whatever may follow it.
    pub fn forecast(&self) -> Forecast {
        let start = Course::new(&self.battle, &self.shot, self.cost);
        self.battle
            .follow(start, &self.shot, false, None, self.against_chart)
    }
}

impl PartialEq for Declaration {
    fn eq(&self, other: &Self) -> bool {
        (self.shot, self.forecast()) == (other.shot, other.forecast())
    }
}

impl Battle {
    /// What a shot that is yet to be declared will do, if every ship decides as `tactics` does.
    pub fn forecast(&self, shot: &Shot, against_chart: bool) -> Forecast {
        let repeats = shot.arms.has(Special::AttacksTwice);
        let start = Course::new(self, shot, shot.arms.cost());
        self.follow(start, shot, repeats, self.follow_up(shot), against_chart)
    }

    fn follow(
        &self,
        start: Course,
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
        let mut courses = vec![start];
        for (index, planned) in attacks.into_iter().flatten().enumerate() {
            let picks = self[shot.attacker].has(Rule::PicksCriticals);
            let wounds = Wounds {
                battle: self,
                draws: if picks { 3 } else { 1 },
                are_lasting: repeats && index == 0,
            };
            let mut next = BTreeMap::new();
            for course in courses {
                let Some(shot) = course.measure(self, &planned) else {
                    forecast.count(&course);
                    continue;
                };
                let volley =
                    self.paid_volley(&course.attacker, &course.targets[0], &shot, against_chart);
                for (roll, chance) in volley.rolls() {
                    let mut course = course.clone();
                    course.chance *= chance;
                    course.spend(roll);
                    let (struck, crits) = course.strike(wounds, roll);
                    for course in struck {
                        forecast.crits += course.chance * f64::from(crits);
                        let may_follow = follow_up.is_some() && !course.attacker.round.has_hit;
                        if wounds.are_lasting || may_follow {
                            course.join(&mut next);
                        } else {
                            forecast.count(&course);
                        }
                    }
                }
            }
            courses = next.into_values().collect();
        }
        courses.iter().for_each(|course| forecast.count(course));
        forecast
    }

    /// The attack on the same target that a card gives if this one misses.
    fn follow_up(&self, shot: &Shot) -> Option<Shot> {
        let attacker = &self[shot.attacker];
        let card = attacker.card_for(Window::AfterMiss, Effect::ExtraAttack);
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
struct Course {
    attacker: Ship,
    /// The defender, and then the friends who may draw fire from it, in the order that they are asked.
    targets: Vec<Ship>,
    drawn: Drawn,
    damage: u8,
    chance: f64,
}

/// Courses that agree in this go on alike: the damage, the cards drawn, and each ship's state.
type Likeness = (u8, Vec<&'static str>, Vec<([u8; 8], Vec<&'static str>)>);

impl Course {
    fn new(battle: &Battle, shot: &Shot, cost: Option<Means>) -> Self {
        let defender = &battle[shot.defender];
        let mut targets: Vec<Ship> = battle
            .friends_within(1, defender)
            .filter(|friend| friend.reacts_to(Window::FriendHit))
            .chain([defender])
            .cloned()
            .collect();
        targets.reverse();
        let mut attacker = battle[shot.attacker].clone();
        attacker.round.has_hit = false;
        match cost {
            Some(Means::Focus) => attacker.focus = attacker.focus.saturating_sub(1),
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
        let shot = battle.aim(
            attacker,
            &attacker.base(),
            defender,
            &defender.base(),
            planned.arms,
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
        attacker.focus -= u8::from(roll.spent.focus);
        attacker
            .locks
            .retain(|locked| !roll.spent.lock || *locked != defender.id);
        defender.focus -= u8::from(roll.spent.defender_focus);
        defender.evade -= u8::from(roll.spent.defender_evade);
        let stresses = attacker.card_for(Window::CritCancelled, Effect::StressDefender);
        if roll.has_cancelled_crit && stresses.is_some() {
            gain_stress(defender);
        }
        if roll.hits + roll.crits > 0 {
            attacker.round.has_hit = true;
            defender.round.fires_back |= attacker.skill() == defender.skill();
            if let Some(Card::Upgrade(card)) = defender.card_for(Window::WhenHit, Effect::Discard) {
                defender.discard(card);
            }
        }
    }

    /// Deals a roll's damage. Gives every course that may follow, and the defender's critical hits.
    fn strike(mut self, wounds: Wounds<'_>, roll: Roll) -> (Vec<Self>, u8) {
        let draws_fire = |&index: &usize| {
            let friend = &self.targets[index];
            friend
                .card_for(Window::FriendHit, Effect::TakeCrit)
                .is_some()
                && tactics::draws_fire(friend, &self.targets[0])
        };
        let helpers: Vec<usize> = (1..self.targets.len())
            .filter(draws_fire)
            .take(roll.crits.into())
            .collect();
        let crits = roll.crits - helpers.len() as u8;
        self.damage += roll.hits + crits;
        // What a crit does to the friend who takes it matters only to a later attack.
        let shared = helpers.into_iter().filter(|_| wounds.are_lasting);
        let shared = shared.map(|index| (index, Wounds { draws: 1, ..wounds }, (0, 1)));
        let mut courses = vec![self];
        for (index, wounds, damage) in shared.chain([(0, wounds, (roll.hits, crits))]) {
            for course in std::mem::take(&mut courses) {
                let ship = course.targets[index].clone();
                wounds.each(
                    ship,
                    &course.drawn,
                    damage,
                    course.chance,
                    &mut |ship, drawn, chance| {
                        let mut course = course.clone();
                        (course.targets[index], course.drawn, course.chance) =
                            (ship, drawn.clone(), chance);
                        courses.push(course);
                    },
                );
            }
        }
        (courses, crits)
    }

    /// Adds the course to those that are like it, so that the next attack is worked out once for all.
    fn join(self, courses: &mut BTreeMap<Likeness, Self>) {
        let sorted = |mut ids: Vec<&'static str>| {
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
            (
                counts,
                sorted(ship.faceup().map(|card| Card::Damage(card).id()).collect()),
            )
        };
        let drawn = sorted(
            self.drawn
                .iter()
                .map(|&card| Card::Damage(card).id())
                .collect(),
        );
        let ships = self
            .targets
            .iter()
            .chain([&self.attacker])
            .map(state)
            .collect();
        match courses.entry((self.damage, drawn, ships)) {
            Entry::Occupied(mut like) => like.get_mut().chance += self.chance,
            Entry::Vacant(room) => {
                room.insert(self);
            }
        }
    }
}
