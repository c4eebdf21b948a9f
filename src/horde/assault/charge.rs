//! Charges: the declaration, overwatch, the roll and the move.

use std::sync::OnceLock;

use crate::horde::attack::{Origin, Wounds};
use crate::horde::biomorphs::HAZARD;
use crate::horde::catalogue::Rule;
use crate::horde::formation::shortest;
use crate::horde::movement::refuse_if;
use crate::horde::rolls::{Handful, highest, tell_roll, total};
use crate::horde::shooting::Shots;
use crate::horde::terrain::TOLERANCE;
use crate::horde::turn::{Task, notify};
use crate::horde::{
    Answer, Charge, Events, Fate, Footing, Game, Goal, Instinct, MoveKind, Notice, Phase, Purpose,
    Question, Refusal, Shooting, Side, Topic, UnitId, Until, Volley,
};

pub const CHARGE_RANGE: f32 = 12.0;
/// A model passes a test for dangerous terrain on this or more.
const SAFE: u8 = 2;

/// What a charge must roll, and with which dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChargeRoll {
    pub needs: u8,
    /// It takes the lowest two of three dice.
    pub through_terrain: bool,
    pub fleet: bool,
}

fn lowest_two(dice: &[u8]) -> u8 {
    total(dice) - if dice.len() > 2 { highest(dice) } else { 0 }
}

impl ChargeRoll {
    fn dice(self) -> usize {
        2 + usize::from(self.through_terrain)
    }

    /// The mean of `value` over every way that the dice whose bits are set could fall.
    fn mean_over(dice: &[u8], which: u8, value: &impl Fn(&[u8]) -> f64) -> f64 {
        if which == 0 {
            return value(dice);
        }
        let (mut dice, index) = (Handful::from_slice(dice), which.trailing_zeros() as usize);
        let each = (1..=6).map(|face| {
            dice[index] = face;
            Self::mean_over(&dice, which & (which - 1), value)
        });
        each.sum::<f64>() / 6.0
    }

    /// Which dice to roll again, as bits, and the chance of success then.
    fn second_try(self, dice: &[u8]) -> (u8, f64) {
        let succeeds = |dice: &[u8]| f64::from(lowest_two(dice) >= self.needs);
        let choices = if self.fleet && succeeds(dice) == 0.0 {
            1 << dice.len()
        } else {
            1
        };
        let each = (0..choices).map(|which| (which, Self::mean_over(dice, which, &succeeds)));
        each.fold((0, 0.0), |best, choice| {
            if choice.1 > best.1 + f64::EPSILON {
                choice
            } else {
                best
            }
        })
    }

    /// Before any losses to overwatch.
    pub fn chance(self) -> f64 {
        static KNOWN: [[OnceLock<f64>; 4]; 14] = [const { [const { OnceLock::new() }; 4] }; 14];
        let dice = 2 * usize::from(self.through_terrain) + usize::from(self.fleet);
        KNOWN
            .get(usize::from(self.needs))
            .map_or(0.0, |row| *row[dice].get_or_init(|| self.enumerate()))
    }

    fn enumerate(self) -> f64 {
        Self::mean_over(&[1; 3][..self.dice()], (1 << self.dice()) - 1, &|dice| {
            self.second_try(dice).1
        })
    }
}

impl Game {
    /// Whether a unit may still charge in this phase, at anything.
    pub fn can_assault(&self, unit: UnitId) -> Result<(), Refusal> {
        self.check_charger(self.acting(unit, Phase::Assault)?.id)
    }

    /// What it has done this turn allows a charge, in this phase or a later one.
    pub fn check_charger(&self, unit: UnitId) -> Result<(), Refusal> {
        let unit = &self[unit];
        self.check_mobile(unit)?;
        refuse_if([
            (unit.is_held_by_arrival(), Refusal::JustArrived),
            (unit.swooping, Refusal::Swooping),
            (
                unit.turn.instinct == Some(Instinct::Lurk),
                Refusal::Instinct,
            ),
            (unit.turn.run_roll().is_some(), Refusal::Ran),
            (self.must_close_up(unit.id), Refusal::MustCloseUp),
            (
                matches!(unit.turn.shooting, Shooting::Fired { braced: true, .. }),
                Refusal::Braced,
            ),
            (unit.turn.charge != Charge::Undeclared, Refusal::Charged),
        ])
    }

    /// Whether one unit is a legal target for another's charge from where they stand, and the roll
    /// that it would need. It does not ask whose turn it is.
    pub fn size_up_charge(&self, unit: UnitId, target: UnitId) -> Result<ChargeRoll, Refusal> {
        let (enemy, distance) = (self.enemy_of(unit, target)?, self.distance(unit, target));
        refuse_if([
            (enemy.swooping, Refusal::TargetSwooping),
            (
                distance > CHARGE_RANGE + TOLERANCE,
                Refusal::OutOfRange {
                    distance,
                    reach: CHARGE_RANGE,
                },
            ),
        ])?;
        refuse_if([(
            self.is_walker(target) && !self.can_hurt_in_melee(unit, enemy.models[0]),
            Refusal::CannotHurt,
        )])?;
        refuse_if([(!self.unit_sees(unit, target), Refusal::Unseen)])?;
        self.measure_charge(unit, target).ok_or(Refusal::NoContact)
    }

    pub fn can_charge(&self, unit: UnitId, target: UnitId) -> Result<ChargeRoll, Refusal> {
        self.can_assault(unit)?;
        refuse_if([(
            self[unit].turn.shot_at().is_some_and(|shot| shot != target),
            Refusal::ShotAnother,
        )])?;
        self.size_up_charge(unit, target)
    }

    /// The roll that a charge needs, if there is a way into contact.
    pub(in crate::horde) fn measure_charge(
        &self,
        unit: UnitId,
        target: UnitId,
    ) -> Option<ChargeRoll> {
        let approach = self.crowd().approach(unit, target)?;
        let through_terrain = self.crosses_difficult(&approach.stride.path)
            || self.members(unit).any(|model| {
                let nearest = shortest(self.members(target), |enemy| enemy.distance_to(model));
                nearest.is_some_and(|enemy| {
                    // Its base must reach the enemy's, even if its centre stays in the open.
                    let gap = (model.spot.at - enemy.spot.at).clamp_length_max(enemy.radius);
                    self.terrain()
                        .crosses_difficult(model.spot.at, enemy.spot.at + gap)
                })
            });
        let needs = (approach.length - TOLERANCE).ceil().max(2.0) as u8;
        Some(ChargeRoll {
            needs,
            through_terrain,
            fleet: self.all_have(unit, Rule::Fleet),
        })
    }

    pub(in crate::horde) fn declare_charge(
        &mut self,
        unit: UnitId,
        target: UnitId,
        roll: ChargeRoll,
        events: &mut Events,
    ) {
        self.unit_mut(unit).turn.charge = Charge::Declared;
        notify(
            events,
            unit,
            Notice::DeclaredCharge {
                target,
                needs: roll.needs,
            },
        );
        self.agenda.extend([
            Task::Overwatch {
                unit: target,
                target: unit,
            },
            Task::Charge { unit, target },
        ]);
    }

    /// The snap shots that a unit could fire at one that charges it.
    pub(in crate::horde) fn overwatch_volley(
        &self,
        unit: UnitId,
        target: UnitId,
    ) -> Option<(Volley, Shots)> {
        let volley = Volley::new(unit, target);
        let is_ready = !self[unit].locked && !self[unit].turn.used.overwatch;
        let shots = is_ready.then(|| self.aim_volley(&volley, true).ok())??;
        Some((volley, shots))
    }

    pub(in crate::horde) fn overwatch(
        &mut self,
        unit: UnitId,
        target: UnitId,
        events: &mut Events,
    ) {
        let Some((volley, shots)) = self.overwatch_volley(unit, target) else {
            return;
        };
        if self[unit].side == Side::Marines {
            match self.decide(&Question::new(Topic::Overwatch, unit, Some(target))) {
                None => return self.follow_with(Task::Overwatch { unit, target }),
                Some(Answer::No) => return,
                Some(_) => {}
            }
        }
        self.unit_mut(unit).turn.used.overwatch = true;
        self.loose(&volley, shots, true, events);
    }

    pub(in crate::horde) fn roll_charge(
        &mut self,
        unit: UnitId,
        target: UnitId,
        events: &mut Events,
    ) {
        if !self.may_press_on(unit, target) {
            return;
        }
        let Some(roll) = self.measure_charge(unit, target) else {
            return notify(
                events,
                unit,
                Notice::ChargeFailed {
                    rolled: 0,
                    needs: 0,
                },
            );
        };
        let rolled = self.throw_for_charge(unit, roll, events);
        if !(rolled >= roll.needs && self.close_with(unit, target, roll, rolled, events)) {
            let needs = roll.needs;
            notify(events, unit, Notice::ChargeFailed { rolled, needs });
        }
    }

    /// Whether overwatch has left a charge to be made.
    pub(in crate::horde) fn may_press_on(&self, unit: UnitId, target: UnitId) -> bool {
        self[unit].is_alive() && self[target].is_alive() && self.can_turn(unit)
    }

    pub(in crate::horde) fn throw_for_charge(
        &mut self,
        unit: UnitId,
        roll: ChargeRoll,
        events: &mut Events,
    ) -> u8 {
        let mut dice = self.handful(roll.dice());
        tell_roll(
            events,
            Purpose::Charge,
            unit,
            &dice,
            Goal::Gives(lowest_two(&dice)),
            None,
        );
        let again = roll.second_try(&dice).0;
        self.roll_fleet(Purpose::Charge, unit, &mut dice, again, lowest_two, events)
    }

    /// Makes the move of a charge that rolled far enough, and says if it arrived.
    pub(in crate::horde) fn close_with(
        &mut self,
        unit: UnitId,
        target: UnitId,
        roll: ChargeRoll,
        rolled: u8,
        events: &mut Events,
    ) -> bool {
        let allowance = f32::from(rolled);
        let strides = self
            .crowd()
            .charge(unit, target, allowance, roll.through_terrain);
        let arrives = strides.is_some_and(|strides| {
            self.shift_checked(unit, MoveKind::Charge, allowance, strides, events)
        });
        if arrives {
            self.meet_charge(unit, target, roll, events);
        }
        arrives
    }

    /// Whether terrain delays the blows of a charge at this target.
    pub(in crate::horde) fn slows(&self, target: UnitId, roll: ChargeRoll) -> bool {
        roll.through_terrain
            && !self.lasts(self[target].gone_to_ground)
            && self[target].turn.footing == Footing::Ready
    }

    fn meet_charge(&mut self, unit: UnitId, target: UnitId, roll: ChargeRoll, events: &mut Events) {
        if self.is_mine(target) {
            return self.destroy(target, Fate::Burst, Some(unit), events);
        }
        if self[target].falling_back && !self.rallies(target, events) {
            return self.destroy(target, Fate::Trapped, Some(unit), events);
        }
        let enemy = &self[target];
        let (is_down, slowed) = (self.lasts(enemy.gone_to_ground), self.slows(target, roll));
        let counters =
            !enemy.locked && (enemy.rules | self.borrowed_rules(target)).has(Rule::CounterAttack);
        let counters = counters && self.passes_leadership(Purpose::CounterAttack, target, events);
        let screeched_at = self[unit].rules.has(Rule::SonicScreech) && !self.is_walker(target);
        let enemy = self.unit_mut(target);
        enemy.gone_to_ground = Until::default();
        if is_down {
            enemy.turn.footing = Footing::OffGuard;
        }
        enemy.turn.used.counter_attack |= counters;
        enemy.turn.shocks.screech |= screeched_at;
        self.unit_mut(unit).turn.charge = Charge::Reached { target, slowed };
        self.lock(unit, target);
        if self.in_aura(target, Rule::SporeCloud)
            && !self.is_walker(unit)
            && !self[unit].rules.has(Rule::MoveThroughCover)
        {
            self.brave_spores(unit, target, events);
        }
    }

    fn brave_spores(&mut self, unit: UnitId, by: UnitId, events: &mut Events) {
        let dice = self.handful(self[unit].models.len());
        tell_roll(
            events,
            Purpose::Dangerous,
            unit,
            &dice,
            Goal::AtLeast(SAFE),
            None,
        );
        let choking = self[unit]
            .models
            .iter()
            .zip(dice)
            .filter(|(_, face)| *face < SAFE);
        let tasks: Vec<Task> = choking
            .filter_map(|(&model, _)| {
                Wounds::new(unit, by, Origin::Only(model))
                    .with(1, HAZARD)
                    .into_task()
            })
            .collect();
        self.follow_with_all(tasks);
    }
}
