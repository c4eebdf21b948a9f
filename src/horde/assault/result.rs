//! The end of a fight: who lost, who is caught, and who is free.

use super::{Fight, Units};
use crate::horde::catalogue::Rule;
use crate::horde::formation::shortest;
use crate::horde::rolls::total;
use crate::horde::turn::{Task, notify};
use crate::horde::{Events, Fate, Game, MoveKind, Notice, Purpose, Side, UnitId};

impl Game {
    pub(in crate::horde) fn judge_fight(&mut self, events: &mut Events) {
        let score = self.fight.score;
        if let Some(&unit) = self.fight.units.first() {
            notify(events, unit, Notice::FightResult { score });
        }
        let mut tasks = Vec::new();
        if Side::BOTH
            .iter()
            .all(|&side| !self.fighting(side).is_empty())
            && score[0] != score[1]
        {
            let penalty = score[0].abs_diff(score[1]).min(u8::MAX.into()) as u8;
            let losers = self.fighting(Side::BOTH[usize::from(score[0] > score[1])]);
            tasks.extend(
                losers
                    .into_iter()
                    .map(|unit| Task::Morale { unit, penalty }),
            );
            tasks.push(Task::Pursue);
        }
        // The swarm's script never breaks off.
        let nimble = self
            .fighting(Side::Marines)
            .into_iter()
            .filter(|&unit| self[unit].rules.has(Rule::HitAndRun));
        tasks.extend(nimble.map(Task::HitAndRun));
        tasks.push(Task::Settle);
        self.follow_with_all(tasks);
    }

    /// Whether a unit is in a fight with nothing that it can hurt.
    pub(in crate::horde) fn is_helpless(&self, unit: UnitId) -> bool {
        self[unit].locked
            && !self
                .fighters(self[unit].side.enemy())
                .any(|enemy| self.can_hurt_in_melee(unit, enemy.id))
    }

    fn touch(&self, unit: UnitId, other: UnitId) -> bool {
        self[unit].models.iter().any(|&model| {
            self[other]
                .models
                .iter()
                .any(|&enemy| self.in_contact(model, enemy))
        })
    }

    /// Each broken unit is caught or gets away.
    pub(in crate::horde) fn pursue(&mut self, events: &mut Events) {
        let broken: Units = self
            .fight
            .units
            .iter()
            .copied()
            .filter(|&unit| self[unit].locked && self[unit].falling_back)
            .collect();
        let pursuers: Vec<Units> = broken.iter().map(|&unit| self.pursuers(unit)).collect();
        for (unit, pursuers) in broken.into_iter().zip(pursuers) {
            let catcher = self.catcher(unit, &pursuers, events);
            if catcher.is_none() {
                self.unit_mut(unit).locked = false;
                self.fall_back(unit, events);
            } else if self[unit].rules.has(Rule::KnowNoFear) {
                self.unit_mut(unit).falling_back = false;
                notify(events, unit, Notice::Caught);
            } else {
                self.destroy(unit, Fate::SweptAway, catcher, events);
            }
        }
    }

    /// The winners who are fighting this broken unit, and no other that stands.
    fn pursuers(&self, broken: UnitId) -> Units {
        let losers = self.fighting(self[broken].side);
        let mut winners = self.fighting(self[broken].side.enemy());
        winners.retain(|&mut unit| {
            let is_held = losers
                .iter()
                .any(|&loser| !self[loser].falling_back && self.touch(unit, loser));
            let is_near = self.touch(unit, broken)
                || shortest(&losers, |&&loser| self.distance(unit, loser)) == Some(&broken);
            is_near && !is_held && self.can_turn(unit) && !self[unit].rules.has(Rule::NoPursuit)
        });
        winners
    }

    /// The highest on any of a unit's profiles, whatever has slowed its blows.
    fn best_initiative(&self, unit: UnitId) -> u8 {
        let each = self
            .members(unit)
            .map(|model| self[model.profile].initiative);
        each.max().unwrap_or(0)
    }

    fn catcher(
        &mut self,
        broken: UnitId,
        pursuers: &[UnitId],
        events: &mut Events,
    ) -> Option<UnitId> {
        if pursuers.is_empty() {
            return None;
        }
        let mut race = |game: &mut Self, unit| {
            let initiative = game.best_initiative(unit);
            game.roll_for(
                Purpose::Sweep,
                unit,
                1,
                |dice| total(dice) + initiative,
                events,
            )
        };
        let lead = race(self, broken);
        pursuers
            .iter()
            .copied()
            .find(|&unit| race(self, unit) >= lead)
    }

    /// A defending unit with the rule breaks off from a fight that it did not win.
    pub(in crate::horde) fn hit_and_run(&mut self, unit: UnitId, events: &mut Events) {
        let initiative = self.best_initiative(unit);
        let [own, enemy] = self.fight.score;
        if !self[unit].locked
            || own > enemy
            || self.fighting(Side::Tyranids).is_empty()
            || !self.passes_characteristic(Purpose::HitAndRun, unit, initiative, events)
        {
            return;
        }
        let allowance = f32::from(self.roll_for(Purpose::HitAndRun, unit, 3, total, events));
        let strides = self.crowd().flee(unit, allowance);
        if self.shift_checked(unit, MoveKind::HitAndRun, allowance, strides, events) {
            self.unit_mut(unit).locked = false;
        }
    }

    /// Everyone piles in. Units that still touch stay locked, and the rest consolidate.
    pub(in crate::horde) fn settle(&mut self, events: &mut Events) {
        let duel = self.fight.duel.filter(|pair| {
            pair.iter()
                .all(|&model| self[model].is_alive() && self[self[model].unit].locked)
        });
        self.fight.duel = duel;
        let units: Units = [self.side, self.side.enemy()]
            .into_iter()
            .flat_map(|side| self.fighting(side))
            .collect();
        for &unit in &units {
            if !self.fighting(self[unit].side.enemy()).is_empty() {
                self.pile_in(unit, &self[unit].models.clone(), events);
            }
        }
        let knots = self.knots(units);
        self.fight = Fight::default();
        let mut tasks = Vec::new();
        for units in knots {
            if let [unit] = units[..] {
                self.unit_mut(unit).locked = false;
                if self.can_turn(unit) {
                    let allowance = self.roll_for(Purpose::Consolidate, unit, 1, total, events);
                    tasks.push(Task::FreeMove {
                        unit,
                        kind: MoveKind::Consolidate,
                        allowance,
                    });
                }
            } else {
                let duel =
                    duel.filter(|pair| pair.iter().all(|&model| units.contains(&self[model].unit)));
                self.fights.push(Fight {
                    units,
                    duel,
                    fought: true,
                    ..Fight::default()
                });
            }
        }
        self.follow_with_all(tasks);
    }

    /// Units in groups that enemies in contact hold together.
    fn knots(&self, mut loose: Units) -> Vec<Units> {
        let mut knots = Vec::new();
        while !loose.is_empty() {
            let (mut knot, mut followed) = (Units::from_slice(&[loose.remove(0)]), 0);
            while let Some(&unit) = knot.get(followed) {
                let (held, rest): (Units, Units) = loose.iter().copied().partition(|&other| {
                    self[other].side != self[unit].side && self.touch(unit, other)
                });
                knot.extend(held);
                (loose, followed) = (rest, followed + 1);
            }
            knots.push(knot);
        }
        knots
    }
}
