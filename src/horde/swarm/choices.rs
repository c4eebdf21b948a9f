//! The choices that the mission leaves open: powers, guns, forms and gifts.

use super::distance_to_marines;
use super::target::Hunter;
use super::why::{Reasons, order};
use crate::horde::catalogue::{Area, Power, Rule, WeaponId};
use crate::horde::formation::shortest;
use crate::horde::{Command, Form, Game, ModelId, OrderRule, POWER_RANGE, Side, UnitId, Volley};

/// An armour save that only the best weapons get through.
const HEAVY_ARMOUR: u8 = 2;

fn is_wounded(game: &Game, model: ModelId) -> bool {
    game[model].wounds < game.profile(model).wounds
}

/// Of a psyker's two guns, the single shot for a hard target and the blast for the rest.
pub fn gun(game: &Game, unit: UnitId, target: UnitId) -> Option<WeaponId> {
    let enemy = &game[game[target].profile];
    let is_hard = enemy.is_walker()
        || enemy.save == HEAVY_ARMOUR
        || game[target]
            .models
            .iter()
            .all(|&model| game.is_independent(model));
    let suits = |&gun: &WeaponId| {
        game[gun].has(Rule::Psychic) && (game[gun].area == Area::Single) == is_hard
    };
    game[game[unit].profile]
        .kit
        .guns
        .iter()
        .copied()
        .find(suits)
}

/// Adds the powers that the unit's psyker would cast at the volley's target, as far as it may.
pub fn add_powers(game: &Game, volley: &mut Volley) {
    let Some(psyker) = game
        .members(volley.unit)
        .find(|model| !game[model.profile].powers.is_empty())
    else {
        return;
    };
    let heals = Some(Power::LeechEssence).filter(|_| is_wounded(game, psyker.id));
    let screams = Some(Power::PsychicScream)
        .filter(|_| game.distance(volley.unit, volley.target) <= POWER_RANGE);
    let wishes = match game[psyker.profile].mastery {
        1 => [heals, Some(Power::Paroxysm), None],
        _ => [Some(Power::Paroxysm), heals, screams],
    };
    // A level's own psyker may know none of those, or have charges to spare.
    let others = [screams, Some(Power::Horror), Some(Power::LeechEssence)];
    for power in wishes.into_iter().chain(others).flatten() {
        volley.powers.push(power);
        if game.plan_volley(volley).is_err() {
            volley.powers.pop();
        }
    }
}

/// Dominion comes last of a psyker's powers: it is cast only with a charge that no other needs.
pub fn dominion(game: &Game, unit: UnitId, reasons: &mut Reasons) -> Option<Command> {
    let (power, target) = (Power::Dominion, unit);
    let caster = game.profile(game.can_bless(unit, power, target).ok()?);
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

pub fn catalyst(game: &Game, unit: UnitId, reasons: &mut Reasons) -> Option<Command> {
    let power = Power::Catalyst;
    let caster = game.can_bless(unit, power, unit).ok()?;
    let friends = game
        .roster(Side::Tyranids)
        .iter()
        .copied()
        .filter(|&friend| {
            !game.is_mine(friend) && game.is_within(&game[caster], POWER_RANGE, friend)
        });
    // A second blessing on one unit would do nothing.
    let unblessed = friends.filter(|&friend| !game.lasts(game[friend].catalyst));
    let is_hurt = is_wounded(game, caster);
    let target = if is_hurt {
        unit
    } else {
        shortest(unblessed, |&friend| distance_to_marines(game, friend))?
    };
    order(reasons, unit, OrderRule::Cast, None, || {
        let why = if is_hurt {
            "Casting Catalyst on itself, because it is wounded.".to_owned()
        } else {
            format!(
                "Casting Catalyst on the {}, the friend in reach that is nearest the enemy.",
                game[target].name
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
pub fn lead(game: &Game, unit: UnitId) -> Option<Command> {
    let (gift, target) = (Rule::PreferredEnemy, unit);
    let can_lead =
        game[unit].rules.has(Rule::SwarmLeader) && game.can_lead(unit, target, gift).is_ok();
    can_lead.then_some(Command::Lead { unit, gift, target })
}

/// Alter Form's choice, which may not be the last one again.
pub fn form(game: &Game, unit: UnitId) -> Form {
    let faces_walker = || {
        let walkers = game
            .units(Side::Marines)
            .filter(|squad| game.is_walker(squad.id));
        if game[unit].locked {
            return walkers.into_iter().any(|walker| {
                game.members(unit)
                    .any(|model| game.in_contact(model.id, walker.models[0]))
            });
        }
        game[unit].is_alive()
            && Hunter::of(game, unit)
                .target(game, &game.crowd())
                .is_some_and(|prey| game.is_walker(prey.unit))
    };
    match game[unit].form {
        last if last != Some(Form::Strength) && faces_walker() => Form::Strength,
        Some(Form::Attacks) => Form::Toughness,
        _ => Form::Attacks,
    }
}
