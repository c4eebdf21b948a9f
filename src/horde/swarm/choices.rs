//! The choices that the mission leaves open: powers, guns, forms and gifts.

use super::distance_to_marines;
use super::target::Hunter;
use super::why::order;
use crate::horde::catalogue::{Area, Power, Rule, WeaponId};
use crate::horde::formation::shortest;
use crate::horde::{Events, Form, Game, ModelId, OrderRule, POWER_RANGE, Side, UnitId, Volley};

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
pub fn cast_dominion(game: &mut Game, events: &mut Events) {
    game.for_each_unit(|game, unit| {
        let has_spare_charge = |caster: ModelId| {
            usize::from(game.profile(caster).mastery) >= game.profile(caster).powers.len()
        };
        if game[unit].side != Side::Tyranids
            || !game
                .caster(unit, Power::Dominion)
                .is_some_and(has_spare_charge)
        {
            return;
        }
        order(events, unit, OrderRule::Cast, None, || {
            let why = "Casting Dominion, with a warp charge that no other power needs.";
            (why.to_owned(), Vec::new())
        });
        game.attempt(events, |game, _| game.bless(unit, Power::Dominion, unit));
    });
}

pub fn cast_catalyst(game: &mut Game, unit: UnitId, events: &mut Events) {
    let Some(caster) = game.caster(unit, Power::Catalyst) else {
        return;
    };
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
    let Some(friend) = (if is_hurt {
        Some(unit)
    } else {
        shortest(unblessed, |&friend| distance_to_marines(game, friend))
    }) else {
        return;
    };
    order(events, unit, OrderRule::Cast, None, || {
        let why = if is_hurt {
            "Casting Catalyst on itself, because it is wounded.".to_owned()
        } else {
            format!(
                "Casting Catalyst on the {}, the friend in reach that is nearest the enemy.",
                game[friend].name
            )
        };
        (why, Vec::new())
    });
    game.attempt(events, |game, _| game.bless(unit, Power::Catalyst, friend));
}

/// A Swarm Leader keeps its gift for its own unit.
pub fn lead(game: &mut Game, unit: UnitId, events: &mut Events) {
    game.attempt(events, |game, events| {
        game.lead_swarm(unit, unit, Rule::PreferredEnemy, events)
    });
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
        Hunter::of(game, unit)
            .target(game, &game.crowd())
            .is_some_and(|prey| game.is_walker(prey.unit))
    };
    match game[unit].form {
        last if last != Some(Form::Strength) && faces_walker() => Form::Strength,
        Some(Form::Attacks) => Form::Toughness,
        _ => Form::Attacks,
    }
}
