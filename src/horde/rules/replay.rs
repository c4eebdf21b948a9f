//! The table as recorded events left it, for steps that today's rules would play differently.

use super::{conditions, mission, movement, roster};
use crate::horde::formation::Stride;
use crate::horde::ids::{ModelId, Side, UnitId};
use crate::horde::state::{
    Battle, Damage, Event, Events, Figure, Game, Goal, MoveKind, Notice, Phase, Stage, Until,
};
use crate::horde::terrain::limits::{COORDINATE, is_in_bounds};
use crate::horde::terrain::{MOST_FLOORS, Spot};

/// Does nothing, and says so, if the event names something that is not in the game.
pub fn show(game: &mut Game, event: &Event) -> bool {
    if !fits(game, event) {
        return false;
    }
    let unheard = &mut Events::muted();
    match *event {
        Event::PhaseBegan { round, side, phase } => {
            (game.round, game.side, game.phase) = (round, side, phase);
            if phase == Phase::Movement {
                movement::part_from_the_fallen(game);
                game.units
                    .iter_mut()
                    .for_each(|unit| unit.turn = Default::default());
            }
        }
        Event::PhaseEnded {
            side,
            phase,
            ref locked,
            ..
        } => {
            game.units
                .iter_mut()
                .for_each(|unit| unit.locked = locked.contains(&unit.id));
            // They have had their roll to get up.
            game.fallen.clear();
            if (side, phase) == (Side::Defender, Phase::Assault) {
                game.tally.rounds_survived = game.round;
            }
        }
        Event::Arrived {
            ref name,
            ref models,
            ..
        } => {
            let members = Vec::from_iter(models.iter().map(|model| (model.profile, model.spot)));
            let unit: UnitId = roster::enlist(game, models[0].side, name, &members);
            mission::recognise(game, unit);
        }
        Event::Moved {
            unit,
            kind,
            ref strides,
            ..
        } => {
            // A squad that splits or deploys afresh says so only by who moves with it.
            for stride in strides {
                change_unit(game, stride.model, unit);
            }
            game.unit_mut(unit).swooping = kind == MoveKind::Swoop;
            movement::shift(game, unit, kind, 0.0, strides.clone(), unheard);
        }
        Event::Returned { unit, ref models } => {
            roster::seat(game, unit, None);
            for figure in models {
                if !game.has_model(figure.id) {
                    roster::recruit(game, unit, figure.profile, figure.spot);
                } else if !game[figure.id].is_alive() {
                    roster::revive(game, figure.id, figure.spot);
                }
            }
        }
        Event::Embarked {
            unit, transport, ..
        } => roster::seat(game, unit, Some(transport)),
        Event::Turned { model, facing } => game.model_mut(model).facing = facing,
        Event::Wounded { model, left, .. } | Event::Healed { model, left, .. } => {
            game.model_mut(model).wounds = left;
        }
        Event::Casualty { model, fate, by } => roster::remove(game, model, fate, by, unheard),
        Event::Notice { unit, notice } => show_notice(game, unit, notice),
        Event::Mission(news) => mission::note(game, news),
        Event::Ended(outcome) => game.outcome = Some(outcome),
        _ => {}
    }
    // Nothing is left pending, for nobody can go on from here.
    (game.stage, game.question, game.moving) = (Stage::Closed, None, None);
    (game.fights, game.fight, game.agenda) = Default::default();
    true
}

fn change_unit(game: &mut Game, model: ModelId, unit: UnitId) {
    if game[model].is_alive() && game[model].unit != unit {
        roster::transfer(game, model, unit);
    }
}

fn show_notice(game: &mut Game, id: UnitId, notice: Notice) {
    let until = conditions::through_next_turn_of(game, id);
    let unit = game.unit_mut(id);
    match notice {
        Notice::WentToGround | Notice::Pinned => unit.gone_to_ground = until,
        Notice::Broke { .. } => (unit.falling_back, unit.gone_to_ground) = (true, Until::default()),
        Notice::Regrouped | Notice::Caught => unit.falling_back = false,
        Notice::Damaged(Damage::Shaken) => unit.shaken = until,
        Notice::Damaged(Damage::Stunned) => unit.stunned = until,
        Notice::Damaged(Damage::Immobilised) => unit.immobilised = true,
        Notice::Grounded => unit.swooping = false,
        Notice::Spent => unit.spent = true,
        Notice::Repaired => unit.immobilised = false,
        Notice::Smoke => unit.smoke = Some(Until(until.0 - 1)),
        Notice::Joined { character } => change_unit(game, character, id),
        Notice::Left { character } => change_unit(game, character, game[character].home),
        Notice::Split { other } => {
            let (side, name, profile) = (unit.side, unit.name.clone(), unit.profile);
            unit.name = format!("{name} A");
            if !game.has_unit(other) {
                roster::add_unit(game, side, format!("{name} B"), profile);
            }
        }
        _ => {}
    }
}

fn fits(battle: &Battle, event: &Event) -> bool {
    let (unit, model) = (
        |id: UnitId| battle.has_unit(id),
        |id: ModelId| battle.has_model(id),
    );
    let models = |ids: &[ModelId]| ids.iter().all(|&id| model(id));
    let lines = |lines: &[(ModelId, ModelId)]| lines.iter().all(|line| models(&[line.0, line.1]));
    let spot = |spot: &Spot| is_in_bounds(spot.at) && spot.floor < MOST_FLOORS;
    match *event {
        Event::PhaseBegan { round, .. } => round <= battle.round.max(100) + 1,
        Event::Arrived {
            unit: id,
            ref models,
            ..
        } => {
            let (next_unit, next_model) = battle.next_ids();
            let mut figures = models.iter().zip(next_model.0..);
            !models.is_empty()
                && id == next_unit
                && figures.all(|(figure, number)| {
                    (figure.id.0, figure.unit) == (number, id)
                        && battle.has_profile(figure.profile)
                        && spot(&figure.spot)
                })
        }
        Event::Order {
            unit: id,
            target,
            ref route,
            ..
        } => unit(id) && target.is_none_or(model) && route.iter().all(spot),
        Event::Moved {
            unit: id,
            ref strides,
            ..
        } => {
            let is_sound = |stride: &Stride| {
                stride.is_sound() && model(stride.model) && stride.path.iter().all(spot)
            };
            unit(id) && !strides.is_empty() && strides.iter().all(is_sound)
        }
        Event::Returned {
            unit: id,
            ref models,
        } => {
            let is_sound = |figure: &Figure| {
                let is_new: bool = figure.id == battle.next_ids().1 && models.len() == 1;
                (is_new || (model(figure.id) && battle[figure.id].unit == id))
                    && battle.has_profile(figure.profile)
                    && spot(&figure.spot)
            };
            unit(id) && models.iter().all(is_sound)
        }
        Event::Embarked {
            unit: id,
            transport,
            models: ref riders,
        } => unit(id) && unit(transport) && id != transport && models(riders),
        Event::Roll(ref roll) => {
            roll.unit.is_none_or(unit)
                && roll.dice.iter().all(|face| (1..=6).contains(face))
                && (roll.dice.len() == 2 || !matches!(roll.goal, Goal::TotalAtMost(_)))
        }
        Event::Fired {
            unit: id,
            target,
            weapon,
            lines: ref shots,
            ..
        } => {
            unit(id)
                && unit(target)
                && battle.has_weapon(weapon)
                && !shots.is_empty()
                && lines(shots)
        }
        Event::Struck {
            unit: id,
            target,
            lines: ref blows,
            ..
        } => unit(id) && unit(target) && lines(blows),
        Event::Template {
            model: id,
            tip,
            direction,
            ref hit,
        } => model(id) && spot(&tip) && is_in_bounds(direction) && models(hit),
        Event::Blast {
            unit: id,
            aimed,
            landed,
            radius,
            ref hit,
        } => {
            unit(id)
                && is_in_bounds(aimed)
                // A shell may burst on a roof, over the top floor.
&& is_in_bounds(landed.at) && landed.floor <= MOST_FLOORS
                && COORDINATE.contains(&radius)
                && models(hit)
        }
        Event::Cast {
            model: id, target, ..
        } => model(id) && unit(target),
        Event::Turned { model: id, .. } => model(id),
        Event::Wounded {
            model: id, left, ..
        }
        | Event::Healed {
            model: id, left, ..
        } => battle.living_model(id).is_ok() && (1..=battle.profile(id).wounds).contains(&left),
        Event::Casualty { model: id, by, .. } => model(id) && by.is_none_or(unit),
        Event::Notice { unit: id, notice } => unit(id) && notice_fits(battle, notice),
        Event::Mission(news) => mission::fits(battle, news),
        Event::PhaseEnded { .. } | Event::Wave { .. } | Event::Remark(_) | Event::Ended(_) => true,
    }
}

fn notice_fits(battle: &Battle, notice: Notice) -> bool {
    match notice {
        Notice::Split { other } => other <= battle.next_ids().0,
        Notice::DeclaredCharge { target, .. }
        | Notice::Combined { other: target }
        | Notice::Rams { target } => battle.has_unit(target),
        Notice::Joined { character: model }
        | Notice::Left { character: model }
        | Notice::Picked { model }
        | Notice::HammerOfWrath { model }
        | Notice::Perils { model }
        | Notice::Ordered { officer: model, .. }
        | Notice::Stripped { model, .. }
        | Notice::Overheats { model }
        | Notice::ForceWeapon { model }
        | Notice::Built { by: model }
        | Notice::Stands { model }
        | Notice::Smashes { model } => battle.has_model(model),
        Notice::SteppedIn {
            character: one,
            squadmate: other,
        }
        | Notice::Refused {
            challenger: one,
            shamed: other,
        }
        | Notice::Duel {
            challenger: one,
            champion: other,
        } => battle.has_model(one) && battle.has_model(other),
        Notice::Fires { profile } => battle.has_profile(profile),
        Notice::Strikes { profile, weapon } => {
            battle.has_profile(profile) && weapon.is_none_or(|weapon| battle.has_weapon(weapon))
        }
        Notice::Damaged(Damage::WeaponDestroyed(weapon)) => battle.has_weapon(weapon),
        _ => true,
    }
}
