//! Whether a unit shoots, runs or charges, and at whom.

use super::target::{Hunter, Prey};
use super::why::{self, Reasons, order};
use super::{advance, choices, spawner};
use crate::horde::attack::Defence;
use crate::horde::catalogue::Role;
use crate::horde::formation::sort_by_length;
use crate::horde::{
    CHARGE_RANGE, Command, Game, Instinct, Model, ModelId, OrderRule, Reason, Shot, Side, UnitId,
    Volley,
};

/// Whether the script would send a unit into a fight in this turn, given a target.
pub fn may_charge(game: &Game, unit: UnitId) -> bool {
    super::role_of(game, unit) != Role::Shooter
        && !spawner::is_fertile(game, unit)
        && game.check_charger(unit).is_ok()
}

/// The closest of the prey that a unit can charge from where it stands.
fn chargeable(game: &Game, unit: UnitId, prey: &[Prey]) -> Option<Prey> {
    let near = prey
        .iter()
        .filter(|prey| prey.by_blows && !prey.must_wait && prey.distance <= CHARGE_RANGE);
    let mut near = near.filter(|_| may_charge(game, unit));
    near.find(|prey| game.size_up_charge(unit, prey.unit).is_ok())
        .copied()
}

pub fn shoot_or_run(game: &Game, unit: UnitId, reasons: &mut Reasons) -> Command {
    let hunter = Hunter::of(game, unit);
    let prey = hunter.prey(game, &game.crowd());
    let is_lurking = game[unit].turn.instinct == Some(Instinct::Lurk);
    let is_fertile = spawner::is_fertile(game, unit);
    let quarry = chargeable(game, unit, &prey);
    // Within 12" it may not run, even if it cannot charge in this turn.
    let is_near = |prey: &Prey| prey.by_blows && prey.is_in_charge_range(game, &hunter.bases);
    let may_run = quarry.is_none()
        && hunter.role != Role::Flyer
        && game.can_run(unit).is_ok()
        && (is_lurking || is_fertile || !prey.iter().any(is_near));
    let marks: Vec<ModelId> = match quarry {
        _ if is_lurking => nearest_enemies(game, unit),
        Some(prey) => vec![prey.model],
        None => prey
            .iter()
            .filter(|prey| !may_run || !prey.by_blows || is_fertile)
            .map(|prey| prey.model)
            .collect(),
    };
    let shot = marks
        .into_iter()
        .find_map(|marine| Some((marine, volley(game, unit, marine, quarry.is_some())?)));
    if let Some((marine, volley)) = shot {
        // Instinct takes no account of the floors, so its shot has no target in the script's sense.
        order(
            reasons,
            unit,
            OrderRule::Shoot,
            Some(marine).filter(|_| !is_lurking),
            || {
                let squad = why::squad(game, marine);
                let why = match quarry {
                    _ if is_lurking => {
                        format!("Firing on instinct at {squad}, the nearest enemy in its sights.")
                    }
                    Some(_) => format!("Firing at {squad} before it charges them."),
                    None => format!(
                        "Firing at {squad}, the closest that it has a shot at and can hurt."
                    ),
                };
                (why, Vec::new())
            },
        );
        Command::Shoot(volley)
    } else if may_run {
        advance::start_run(game, &hunter, unit, reasons)
    } else {
        Command::Pass { unit }
    }
}

/// The nearest model of each Marine squad, nearest first.
fn nearest_enemies(game: &Game, unit: UnitId) -> Vec<ModelId> {
    let mut marines: Vec<&Model> = game.models_of(Side::Marines).collect();
    sort_by_length(&mut marines, |marine| game.distance_to_unit(marine, unit));
    marines.dedup_by_key(|marine| marine.unit);
    marines.iter().map(|marine| marine.id).collect()
}

/// A legal volley at a Marine's squad, if there is one that could hurt it and would not forbid a coming charge.
fn volley(game: &Game, unit: UnitId, marine: ModelId, will_charge: bool) -> Option<Volley> {
    let target = game[marine].unit;
    let mut volley = Volley {
        weapon: choices::gun(game, unit, target),
        ..Volley::new(unit, target)
    };
    choices::add_powers(game, &mut volley);
    let shots = game.plan_volley(&volley).ok()?;
    let braces = shots.iter().any(|shot| game.braces(shot));
    let bounces = |shot: &Shot| {
        !shot.attack.can_hurt(&Defence {
            armour: shot.armour,
            ..game.defence(shot.at)
        })
    };
    let is_wasted = volley.powers.is_empty() && shots.iter().all(bounces);
    (!(is_wasted || (will_charge && braces))).then_some(volley)
}

pub fn charge(game: &Game, unit: UnitId, reasons: &mut Reasons) -> Command {
    if game.can_assault(unit).is_err() {
        return Command::Pass { unit };
    }
    let hunter = Hunter::of(game, unit);
    let prey = match game[unit].turn.shot_at() {
        Some(squad) => hunter
            .closest(game, &game[squad], |_| true)
            .into_iter()
            .collect(),
        None => hunter.prey(game, &game.crowd()),
    };
    let Some(prey) = chargeable(game, unit, &prey) else {
        let has_fired = game[unit].turn.shot_at().is_some();
        if let Some(prey) = prey.first().filter(|prey| has_fired && prey.by_blows)
            && may_charge(game, unit)
        {
            reasons.tell(|| {
                let (name, squad) = (&game[unit].name, why::squad(game, prey.model));
                Reason::Remark(format!(
                    "{name}: no charge, with {squad} out of reach after its volley."
                ))
            });
        }
        return Command::Pass { unit };
    };
    order(reasons, unit, OrderRule::Charge, Some(prey.model), || {
        let why = format!(
            "Charging {}: they are within {CHARGE_RANGE}\", and it can hurt them.",
            why::squad(game, prey.model)
        );
        let approach = game.crowd().approach(unit, prey.unit);
        (
            why,
            approach.map_or_else(Vec::new, |way| way.stride.path.to_vec()),
        )
    });
    Command::Charge {
        unit,
        target: prey.unit,
    }
}
