//! Charges: the declaration, overwatch, the roll and the move.

use std::sync::OnceLock;

use super::stance;
use crate::horde::army::{Purpose, Rule};
use crate::horde::formation::{Approach, shortest};
use crate::horde::ids::{Side, UnitId};
use crate::horde::rules::rolls::{self, Handful, highest, tell_roll, total};
use crate::horde::rules::shooting::{self, Shots};
use crate::horde::rules::{conditions, cover, morale, movement, questions, roster};
use crate::horde::state::{
    Answer, Battle, Charge, Events, Fate, Footing, Game, Goal, Instinct, MoveKind, Notice, Phase,
    Question, Refusal, Shooting, Task, Topic, Until, Volley, notify, refuse_if,
};
use crate::horde::terrain::paths::{self, Path};
use crate::horde::terrain::{Spot, TOLERANCE};

pub const CHARGE_RANGE: f32 = 12.0;

/// What a charge must roll, and with which dice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ChargeRoll {
    pub needs: u8,
    /// It takes the lowest two of three dice.
    pub through_terrain: bool,
    pub fleet: bool,
    /// Terrain leaves it both of its dice.
    pub is_sure_footed: bool,
    /// Its jump packs roll all the dice again.
    pub jumps: bool,
}

fn lowest_two(dice: &[u8]) -> u8 {
    total(dice) - if dice.len() > 2 { highest(dice) } else { 0 }
}

impl ChargeRoll {
    /// The roll of a unit that needs this much.
    pub fn of(battle: &Battle, unit: UnitId, needs: u8, through_terrain: bool) -> Self {
        Self {
            needs,
            through_terrain,
            fleet: conditions::is_fleet(battle, unit),
            is_sure_footed: movement::is_sure_footed(battle, unit),
            jumps: battle.all_have(unit, Rule::Jump) && !battle[unit].turn.used.jump,
        }
    }

    fn dice(self) -> usize {
        2 + usize::from(self.through_terrain && !self.is_sure_footed)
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
        let choices = if (self.fleet || self.jumps) && succeeds(dice) == 0.0 {
            1 << dice.len()
        } else {
            1
        };
        let allowed =
            (0..choices).filter(|&which| self.fleet || which == 0 || which == choices - 1);
        let each = allowed.map(|which| (which, Self::mean_over(dice, which, &succeeds)));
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
        static KNOWN: [[OnceLock<f64>; 8]; 14] = [const { [const { OnceLock::new() }; 8] }; 14];
        let dice: usize =
            4 * (self.dice() - 2) + 2 * usize::from(self.jumps) + usize::from(self.fleet);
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

/// Whether a unit may still charge in this phase, at anything.
pub fn can_assault(battle: &Battle, unit: UnitId) -> Result<(), Refusal> {
    check_charger(battle, conditions::acting(battle, unit, Phase::Assault)?.id)
}

/// What it has done this turn allows a charge, in this phase or a later one.
pub fn check_charger(battle: &Battle, unit: UnitId) -> Result<(), Refusal> {
    let unit = &battle[unit];
    conditions::check_mobile(battle, unit)?;
    refuse_if([
        (battle.has_hull(unit.id), Refusal::Unable),
        (unit.is_held_by_arrival(), Refusal::JustArrived),
        (
            unit.turn.used.left.is_some_and(|transport| {
                !battle[battle[transport].profile].has(Rule::AssaultVehicle)
            }),
            Refusal::JustOut,
        ),
        (unit.swooping, Refusal::Swooping),
        (
            unit.turn.instinct == Some(Instinct::Lurk),
            Refusal::Instinct,
        ),
        (unit.turn.run_roll().is_some(), Refusal::Ran),
        (
            movement::must_close_up(battle, unit.id),
            Refusal::MustCloseUp,
        ),
        (
            matches!(unit.turn.shooting, Shooting::Fired { braced: true, .. }),
            Refusal::Braced,
        ),
        (unit.turn.charge != Charge::Undeclared, Refusal::Charged),
    ])
}

/// Whether one unit is a legal target for another's charge from where they stand, and the roll
/// that it would need. It does not ask whose turn it is.
pub fn size_up_charge(
    battle: &Battle,
    unit: UnitId,
    target: UnitId,
) -> Result<ChargeRoll, Refusal> {
    let (enemy, distance) = (
        battle.enemy_of(unit, target)?,
        battle.distance(unit, target),
    );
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
        battle.is_vehicle(target) && !stance::can_hurt_in_melee(battle, unit, enemy.models[0]),
        Refusal::CannotHurt,
    )])?;
    refuse_if([(
        !cover::can_find(battle, &battle.bases(unit), target),
        Refusal::Unseen,
    )])?;
    measure_charge(battle, unit, target).ok_or(Refusal::NoContact)
}

pub fn can_charge(battle: &Battle, unit: UnitId, target: UnitId) -> Result<ChargeRoll, Refusal> {
    can_assault(battle, unit)?;
    refuse_if([(
        battle[unit]
            .turn
            .shot_at()
            .is_some_and(|shot| shot != target),
        Refusal::ShotAnother,
    )])?;
    size_up_charge(battle, unit, target)
}

/// The roll that a charge needs, if there is a way into contact.
pub fn measure_charge(battle: &Battle, unit: UnitId, target: UnitId) -> Option<ChargeRoll> {
    let approach = battle.crowd().approach(unit, target)?;
    let through_terrain = difficult_way(battle, unit, target, &approach).is_some();
    let needs = (approach.length - TOLERANCE).ceil().max(2.0) as u8;
    Some(ChargeRoll::of(battle, unit, needs, through_terrain))
}

/// The way that makes a charge roll for terrain: the closest charger's, or any other's straight
/// to its nearest enemy.
pub fn difficult_way(
    battle: &Battle,
    unit: UnitId,
    target: UnitId,
    approach: &Approach,
) -> Option<Path> {
    let straight = battle.members(unit).filter_map(|model| {
        let enemy = shortest(battle.members(target), |enemy| battle.apart(enemy, model))?;
        // Its base must reach the enemy's, even if its centre stays in the open.
        let gap = (model.spot.at - enemy.spot.at).clamp_length_max(enemy.radius);
        let contact = Spot::new(enemy.spot.at + gap, enemy.spot.floor);
        let floor = battle.level().paths().floor_between(model.spot, enemy.spot);
        Some(paths::lay(model.spot, floor, [], contact))
    });
    let mut ways = std::iter::once(approach.stride.path.clone()).chain(straight);
    ways.find(|way| movement::crosses_difficult(battle, way))
}

pub fn declare_charge(
    game: &mut Game,
    unit: UnitId,
    target: UnitId,
    roll: ChargeRoll,
    events: &mut Events,
) {
    game.unit_mut(unit).turn.charge = Charge::Declared;
    notify(
        events,
        unit,
        Notice::DeclaredCharge {
            target,
            needs: roll.needs,
        },
    );
    game.agenda.extend([
        Task::Overwatch {
            unit: target,
            target: unit,
        },
        Task::Charge { unit, target },
    ]);
}

/// The snap shots that a unit could fire at one that charges it.
pub fn overwatch_volley(battle: &Battle, unit: UnitId, target: UnitId) -> Option<(Volley, Shots)> {
    // A hull fires none, but its passengers may.
    let unit: UnitId = if battle.has_hull(unit) {
        battle.passengers(unit)?
    } else {
        unit
    };
    let volley = Volley::new(unit, target);
    let is_ready = !battle[unit].locked
        && !battle[unit].rules.has(Rule::SlowAndPurposeful)
        && !battle[unit].turn.used.overwatch;
    let shots = is_ready.then(|| shooting::aim_volley(battle, &volley, true).ok())??;
    Some((volley, shots))
}

pub fn overwatch(game: &mut Game, unit: UnitId, target: UnitId, events: &mut Events) {
    let Some((volley, shots)) = overwatch_volley(game, unit, target) else {
        return;
    };
    let unit: UnitId = volley.unit;
    if game[unit].side == Side::Defender {
        match questions::decide(game, &Question::new(Topic::Overwatch, unit, Some(target))) {
            None => return game.follow_with(Task::Overwatch { unit, target }),
            Some(Answer::No) => return,
            Some(_) => {}
        }
    }
    game.unit_mut(unit).turn.used.overwatch = true;
    shooting::loose(game, &volley, shots, true, events);
}

pub fn roll_charge(game: &mut Game, unit: UnitId, target: UnitId, events: &mut Events) {
    if !may_press_on(game, unit, target) {
        return;
    }
    let Some(roll) = measure_charge(game, unit, target) else {
        return notify(
            events,
            unit,
            Notice::ChargeFailed {
                rolled: 0,
                needs: 0,
            },
        );
    };
    let rolled = throw_for_charge(game, unit, roll, events);
    if !(rolled >= roll.needs && close_with(game, unit, target, roll, rolled, events)) {
        let needs = roll.needs;
        notify(events, unit, Notice::ChargeFailed { rolled, needs });
    }
}

/// Whether overwatch has left a charge to be made.
pub fn may_press_on(battle: &Battle, unit: UnitId, target: UnitId) -> bool {
    battle[unit].is_alive() && battle[target].is_alive() && conditions::can_turn(battle, unit)
}

pub fn throw_for_charge(
    game: &mut Game,
    unit: UnitId,
    roll: ChargeRoll,
    events: &mut Events,
) -> u8 {
    let mut dice = rolls::handful(game, roll.dice());
    tell_roll(
        events,
        Purpose::Charge,
        unit,
        &dice,
        Goal::Gives(lowest_two(&dice)),
        None,
    );
    let again = roll.second_try(&dice).0;
    rolls::roll_again(
        game,
        if roll.fleet { Rule::Fleet } else { Rule::Jump },
        Purpose::Charge,
        unit,
        &mut dice,
        again,
        lowest_two,
        events,
    )
}

/// Makes the move of a charge that rolled far enough, and says if it arrived.
pub fn close_with(
    game: &mut Game,
    unit: UnitId,
    target: UnitId,
    roll: ChargeRoll,
    rolled: u8,
    events: &mut Events,
) -> bool {
    let allowance = f32::from(rolled);
    let strides = game
        .crowd()
        .charge(unit, target, allowance, roll.through_terrain);
    let arrives = strides.is_some_and(|strides| {
        movement::shift_checked(game, unit, MoveKind::Charge, allowance, strides, events)
    });
    if arrives {
        meet_charge(game, unit, target, roll, events);
    }
    arrives
}

/// Whether terrain delays the blows of a charge at this target.
pub fn slows(battle: &Battle, target: UnitId, roll: ChargeRoll) -> bool {
    roll.through_terrain
        && !battle.lasts(battle[target].gone_to_ground)
        && battle[target].turn.footing == Footing::Ready
}

fn meet_charge(
    game: &mut Game,
    unit: UnitId,
    target: UnitId,
    roll: ChargeRoll,
    events: &mut Events,
) {
    if game.is_mine(target) {
        return roster::destroy(game, target, Fate::Burst, Some(unit), events);
    }
    if game[target].falling_back && !morale::rallies(game, target, events) {
        return roster::destroy(game, target, Fate::Trapped, Some(unit), events);
    }
    let enemy = &game[target];
    let (is_down, slowed) = (game.lasts(enemy.gone_to_ground), slows(game, target, roll));
    let counters = !enemy.locked
        && !game.has_hull(target)
        && (enemy.rules | conditions::borrowed_rules(game, target)).has(Rule::CounterAttack);
    let counters =
        counters && rolls::passes_leadership(game, Purpose::CounterAttack, target, events);
    let screeched_at = game[unit].rules.has(Rule::SonicScreech) && !game.is_vehicle(target);
    let enemy = game.unit_mut(target);
    enemy.gone_to_ground = Until::default();
    if is_down {
        enemy.turn.footing = Footing::OffGuard;
    }
    enemy.turn.used.counter_attack |= counters;
    enemy.turn.shocks.screech |= screeched_at;
    game.unit_mut(unit).turn.charge = Charge::Reached { target, slowed };
    super::lock(game, unit, target);
    if conditions::in_aura(game, target, Rule::SporeCloud)
        && !game.is_vehicle(unit)
        && !game[unit].rules.has(Rule::MoveThroughCover)
    {
        movement::test_danger(game, unit, target, &game[unit].models.clone(), events);
    }
}
