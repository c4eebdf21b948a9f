//! The choices that the mission leaves open: powers, guns, forms and gifts.

use super::distance_to_defenders;
use super::target::Hunter;
use super::why::{Reasons, order};
use crate::horde::army::{Area, Power, Rule, WeaponId};
use crate::horde::formation::shortest;
use crate::horde::ids::{ModelId, Side, UnitId};
use crate::horde::rules::biomorphs::{self};
use crate::horde::rules::conditions;
use crate::horde::rules::shooting::{self, POWER_RANGE};
use crate::horde::state::{Battle, Command, Form, OrderRule, Volley};

/// An armour save that only the best weapons get through.
const HEAVY_ARMOUR: u8 = 2;

fn is_wounded(battle: &Battle, model: ModelId) -> bool {
    battle[model].wounds < battle.profile(model).wounds
}

/// Of a psyker's two guns, the single shot for a hard target and the blast for the rest.
pub fn gun(battle: &Battle, unit: UnitId, target: UnitId) -> Option<WeaponId> {
    let enemy = &battle[battle[target].profile];
    let is_hard = enemy.is_vehicle()
        || enemy.save == HEAVY_ARMOUR
        || battle[target]
            .models
            .iter()
            .all(|&model| conditions::is_independent(battle, model));
    let suits = |&gun: &WeaponId| {
        battle[gun].has(Rule::Psychic) && (battle[gun].area == Area::Single) == is_hard
    };
    battle[battle[unit].profile]
        .kit
        .guns
        .iter()
        .copied()
        .find(suits)
}

/// Adds the powers that the unit's psyker would cast at the volley's target, as far as it may.
pub fn add_powers(battle: &Battle, volley: &mut Volley) {
    let Some(psyker) = battle
        .members(volley.unit)
        .find(|model| !battle[model.profile].powers.is_empty())
    else {
        return;
    };
    let heals = Some(Power::LeechEssence).filter(|_| is_wounded(battle, psyker.id));
    let screams = Some(Power::PsychicScream)
        .filter(|_| battle.distance(volley.unit, volley.target) <= POWER_RANGE);
    let wishes = match battle[psyker.profile].mastery {
        1 => [heals, Some(Power::Paroxysm), None],
        _ => [Some(Power::Paroxysm), heals, screams],
    };
    // A level's own psyker may know none of those, or have charges to spare.
    let others = [screams, Some(Power::Horror), Some(Power::LeechEssence)];
    for power in wishes.into_iter().chain(others).flatten() {
        volley.powers.push(power);
        if shooting::plan_volley(battle, volley).is_err() {
            volley.powers.pop();
        }
    }
}

/// Dominion comes last of a psyker's powers: it is cast only with a charge that no other needs.
pub fn dominion(battle: &Battle, unit: UnitId, reasons: &mut Reasons) -> Option<Command> {
    let (power, target) = (Power::Dominion, unit);
    let caster = battle.profile(shooting::can_bless(battle, unit, power, target).ok()?);
    (usize::from(caster.mastery) >= caster.powers.len()).then(|| {
        order(reasons, unit, OrderRule::Cast, None, || {
            let why = "Casting Dominion, with a warp charge that no other power needs.";
            (why.to_owned(), Vec::new())
        });
        Command::Bless {
            unit,
            power,
            target,
        }
    })
}

pub fn catalyst(battle: &Battle, unit: UnitId, reasons: &mut Reasons) -> Option<Command> {
    let power = Power::Catalyst;
    let caster = shooting::can_bless(battle, unit, power, unit).ok()?;
    let friends = battle
        .roster(Side::Attacker)
        .iter()
        .copied()
        .filter(|&friend| {
            !battle.is_mine(friend) && battle.is_within(&battle[caster], POWER_RANGE, friend)
        });
    // A second blessing on one unit would do nothing.
    let unblessed = friends.filter(|&friend| !battle.lasts(battle[friend].catalyst));
    let is_hurt = is_wounded(battle, caster);
    let target = if is_hurt {
        unit
    } else {
        shortest(unblessed, |&friend| distance_to_defenders(battle, friend))?
    };
    order(reasons, unit, OrderRule::Cast, None, || {
        let why = if is_hurt {
            "Casting Catalyst on itself, because it is wounded.".to_owned()
        } else {
            format!(
                "Casting Catalyst on the {}, the friend in reach that is nearest the enemy.",
                battle[target].name
            )
        };
        (why, Vec::new())
    });
    Some(Command::Bless {
        unit,
        power,
        target,
    })
}

/// A Swarm Leader keeps its gift for its own unit.
pub fn lead(battle: &Battle, unit: UnitId) -> Option<Command> {
    let (gift, target) = (Rule::PreferredEnemy, unit);
    let can_lead = battle[unit].rules.has(Rule::SwarmLeader)
        && biomorphs::can_lead(battle, unit, target, gift).is_ok();
    can_lead.then_some(Command::Lead { unit, gift, target })
}

/// Alter Form's choice, which may not be the last one again.
pub fn form(battle: &Battle, unit: UnitId) -> Form {
    let faces_vehicle = || {
        let vehicles = battle
            .units(Side::Defender)
            .filter(|squad| battle.is_vehicle(squad.id));
        if battle[unit].locked {
            return vehicles.into_iter().any(|vehicle| {
                battle
                    .members(unit)
                    .any(|model| battle.in_contact(model.id, vehicle.models[0]))
            });
        }
        battle[unit].is_alive()
            && Hunter::of(battle, unit)
                .target(battle, &battle.crowd())
                .is_some_and(|prey| battle.is_vehicle(prey.unit))
    };
    match battle[unit].form {
        last if last != Some(Form::Strength) && faces_vehicle() => Form::Strength,
        Some(Form::Attacks) => Form::Toughness,
        _ => Form::Attacks,
    }
}
