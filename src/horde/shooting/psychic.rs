//! Psychic powers: the test, its perils, and what each power does.

use crate::horde::attack::{Attack, Origin, Wounds};
use crate::horde::catalogue::Power;
use crate::horde::movement::refuse_if;
use crate::horde::rolls::{halved, total};
use crate::horde::turn::{Task, notify};
use crate::horde::{
    Event, Events, Fate, Game, ModelId, Notice, Phase, Purpose, Refusal, UnitId, Volley,
};

pub const POWER_RANGE: f32 = 12.0;
pub const DENY_THE_WITCH: u8 = 6;
const LEECH: Attack = Attack {
    allows_cover: true,
    ..Attack::automatic(3, 2)
};
/// It has no Strength, and no armour stops it.
const SCREAM: Attack = Attack::automatic(0, 2);

impl Game {
    /// The model of a unit that knows a power.
    pub fn caster(&self, unit: UnitId, power: Power) -> Option<ModelId> {
        self[unit]
            .models
            .iter()
            .copied()
            .find(|&model| self.profile(model).powers.contains(&power))
    }

    /// The caster of a power, if it has this many warp charges left.
    fn charged_caster(
        &self,
        unit: UnitId,
        power: Power,
        charges: usize,
    ) -> Result<ModelId, Refusal> {
        let has_charges = |&model: &ModelId| {
            usize::from(self[model].casts) + charges <= usize::from(self.profile(model).mastery)
        };
        self.caster(unit, power)
            .filter(has_charges)
            .ok_or(Refusal::Unable)
    }

    pub(super) fn check_powers(&self, volley: &Volley) -> Result<(), Refusal> {
        for (index, &power) in volley.powers.iter().enumerate() {
            let model = self.charged_caster(volley.unit, power, index + 1)?;
            let is_blessing = matches!(power, Power::Catalyst | Power::Dominion);
            let is_spare = index >= self.profile(model).weapons_per_turn()
                || volley.powers[..index].contains(&power);
            refuse_if([
                (is_blessing || is_spare, Refusal::Unable),
                (self[volley.unit].falling_back, Refusal::FallingBack),
            ])?;
            if power != Power::PsychicScream {
                refuse_if([(self.is_walker(volley.target), Refusal::CannotHurt)])?;
                self.nearest_in_sight(&self[model], volley.target, POWER_RANGE, true)?;
            }
        }
        Ok(())
    }

    /// The caster of Catalyst or Dominion, which are cast on a friend in the Movement phase.
    pub(in crate::horde) fn can_bless(
        &self,
        unit: UnitId,
        power: Power,
        target: UnitId,
    ) -> Result<ModelId, Refusal> {
        let (side, friend) = (self.living_unit(unit)?.side, self.living_unit(target)?.side);
        let model = self.charged_caster(unit, power, 1)?;
        refuse_if([
            (
                self.phase != Phase::Movement || self.side != side,
                Refusal::NotNow,
            ),
            (friend != side, Refusal::NotYours),
            (
                power != Power::Catalyst && (power, target) != (Power::Dominion, unit),
                Refusal::Unable,
            ),
            (
                power == Power::Catalyst && self[unit].turn.used.catalyst,
                Refusal::Unable,
            ),
        ])?;
        self.nearest_in_sight(&self[model], target, POWER_RANGE, false)?;
        Ok(model)
    }

    pub(in crate::horde) fn bless(&mut self, model: ModelId, power: Power, target: UnitId) {
        let unit = self[model].unit;
        self.unit_mut(unit).turn.used.catalyst |= power == Power::Catalyst;
        self.follow_with(Task::Cast {
            model,
            power,
            target,
        });
    }

    /// The psychic test, its perils, and an enemy target's chance to deny the power.
    pub(super) fn channel(
        &mut self,
        model: ModelId,
        enemy: Option<UnitId>,
        events: &mut Events,
    ) -> bool {
        let unit = self[model].unit;
        self.model_mut(model).casts = self[model].casts.saturating_add(1);
        let (passed, roll) = self.roll_leadership(
            Purpose::Psychic,
            unit,
            self.profile(model).leadership,
            events,
        );
        if roll == 2 || roll == 12 {
            notify(events, unit, Notice::Perils { model });
            self.hurt(model, 1, Fate::Slain, None, events);
        }
        passed && !enemy.is_some_and(|enemy| self.denies(enemy, events))
    }

    fn denies(&mut self, unit: UnitId, events: &mut Events) -> bool {
        let denied = self.passes(Purpose::Deny, unit, DENY_THE_WITCH, events);
        if denied {
            notify(events, unit, Notice::Denied);
        }
        denied
    }

    pub(in crate::horde) fn manifest(
        &mut self,
        model: ModelId,
        power: Power,
        target: UnitId,
        events: &mut Events,
    ) {
        if !self[model].is_alive() || !self[target].is_alive() {
            return;
        }
        let (unit, until) = (self[model].unit, self.for_a_round());
        events.tell(|| Event::Cast {
            model,
            power,
            target,
        });
        let is_aimed = matches!(power, Power::Paroxysm | Power::LeechEssence | Power::Horror);
        if !self.channel(model, is_aimed.then_some(target), events) {
            return;
        }
        match power {
            Power::Paroxysm => self.unit_mut(target).paroxysm = until,
            Power::Catalyst => self.unit_mut(target).catalyst = until,
            Power::Dominion => self.unit_mut(target).dominion = until,
            Power::Horror => self.follow_with(Task::Morale {
                unit: target,
                penalty: 0,
            }),
            Power::PsychicScream => self.scream(model, events),
            Power::LeechEssence => {
                let hits = self.roll_for(Purpose::Hits, unit, 1, halved, events);
                let origin = Origin::Firers([model].into_iter().collect());
                let wounds = Wounds {
                    may_duck: true,
                    leech: Some(model),
                    ..Wounds::new(target, unit, origin)
                };
                let task = self.hits_from(wounds, LEECH, hits.into(), events);
                self.follow_with_all(task);
            }
        }
    }

    fn scream(&mut self, model: ModelId, events: &mut Events) {
        let unit = self[model].unit;
        let reach = f32::from(self.roll_for(Purpose::Scream, unit, 2, total, events));
        let mut tasks = Vec::new();
        for enemy in self.roster(self[unit].side.enemy()).to_vec() {
            if self.is_walker(enemy)
                || !self.is_within(&self[model], reach, enemy)
                || self.denies(enemy, events)
            {
                continue;
            }
            let leadership = self.leadership(enemy);
            let (_, roll) = self.roll_leadership(Purpose::Scream, enemy, leadership, events);
            let wounds = Wounds::new(enemy, unit, Origin::Marker(self[model].spot));
            tasks.extend(
                wounds
                    .with(roll.saturating_sub(leadership).into(), SCREAM)
                    .into_task(),
            );
        }
        self.follow_with_all(tasks);
    }
}
