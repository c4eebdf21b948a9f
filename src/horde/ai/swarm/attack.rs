//! Whether a unit shoots, runs or charges, and at whom.

use smallvec::SmallVec;

use super::target::{Hunter, Prey};
use super::why::{self, Reasons, order};
use super::{advance, choices, spawner};
use crate::horde::ai::charging;
use crate::horde::army::{Defence, Role, Rule};
use crate::horde::formation::sort_by_length;
use crate::horde::ids::{ModelId, Side, UnitId};
use crate::horde::rules::assault::{self, CHARGE_RANGE};
use crate::horde::rules::shooting::{self, Shot};
use crate::horde::rules::{damage, movement};
use crate::horde::state::{Battle, Command, Instinct, Model, OrderRule, Reason, Volley};

/// Whether the script would send a unit into a fight in this turn, given a target.
pub fn may_charge(battle: &Battle, unit: UnitId) -> bool {
    super::role_of(battle, unit) != Role::Shooter
        && !spawner::is_fertile(battle, unit)
        && assault::check_charger(battle, unit).is_ok()
}

/// The closest of the prey that a unit can charge from where it stands.
fn chargeable(battle: &Battle, unit: UnitId, prey: &[Prey]) -> Option<Prey> {
    let near = prey
        .iter()
        .filter(|prey| prey.by_blows && !prey.must_wait && prey.distance <= CHARGE_RANGE);
    let mut near = near.filter(|_| may_charge(battle, unit));
    near.find(|prey| assault::size_up_charge(battle, unit, prey.unit).is_ok())
        .copied()
}

/// Those that a unit may charge now: only the squad that it fired at, if it fired.
fn prey_to_charge(battle: &Battle, unit: UnitId) -> SmallVec<[Prey; 6]> {
    let hunter: Hunter = Hunter::of(battle, unit);
    match battle[unit].turn.shot_at() {
        Some(squad) => hunter
            .closest(battle, &battle[squad], |_| true)
            .into_iter()
            .collect(),
        None => hunter.prey(battle, &battle.crowd()),
    }
}

/// The squad that a unit is about to charge.
pub fn charge_target(battle: &Battle, unit: UnitId) -> Option<UnitId> {
    chargeable(battle, unit, &prey_to_charge(battle, unit)).map(|prey| prey.unit)
}

pub fn shoot_or_run(battle: &Battle, unit: UnitId, reasons: &mut Reasons) -> Command {
    let hunter = Hunter::of(battle, unit);
    let prey = hunter.prey(battle, &battle.crowd());
    let is_lurking = battle[unit].turn.instinct == Some(Instinct::Lurk);
    let is_fertile = spawner::is_fertile(battle, unit);
    let quarry = chargeable(battle, unit, &prey);
    // Within 12" it may not run, even if it cannot charge in this turn.
    let is_near = |prey: &Prey| prey.by_blows && prey.is_in_charge_range(battle, &hunter.bases);
    let may_run = quarry.is_none()
        && hunter.role != Role::Flyer
        && movement::can_run(battle, unit).is_ok()
        && (is_lurking || is_fertile || !prey.iter().any(is_near));
    // A bike is fast enough without its boost, and keeps that for when it has no shot.
    let would_rather_fire: bool =
        is_fertile || hunter.has(battle, Rule::Bike) || hunter.brief.post.is_some();
    let marks: Vec<ModelId> = match quarry {
        _ if is_lurking => nearest_enemies(battle, unit),
        Some(prey) => vec![prey.model],
        None => prey
            .iter()
            .filter(|prey| !may_run || !prey.by_blows || would_rather_fire)
            .map(|prey| prey.model)
            .collect(),
    };
    let shot = marks
        .into_iter()
        .find_map(|defender| Some((defender, volley(battle, unit, defender, quarry.is_some())?)));
    if let Some((defender, volley)) = shot {
        // Instinct takes no account of the floors, so its shot has no target in the script's sense.
        order(
            reasons,
            unit,
            OrderRule::Shoot,
            Some(defender).filter(|_| !is_lurking),
            || {
                let squad = why::squad(battle, defender);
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
        advance::start_run(battle, &hunter, &advance::Script, reasons)
    } else {
        Command::Pass { unit }
    }
}

/// The nearest model of each defending squad, nearest first.
fn nearest_enemies(battle: &Battle, unit: UnitId) -> Vec<ModelId> {
    let mut defenders: Vec<&Model> = battle.models_of(Side::Defender).collect();
    sort_by_length(&mut defenders, |defender| {
        battle.distance_to_unit(defender, unit)
    });
    defenders.dedup_by_key(|defender| defender.unit);
    defenders.iter().map(|defender| defender.id).collect()
}

/// A legal volley at a defender's squad, if there is one that could hurt it and would not forbid a coming charge.
pub fn volley(
    battle: &Battle,
    unit: UnitId,
    defender: ModelId,
    will_charge: bool,
) -> Option<Volley> {
    let target = battle[defender].unit;
    let mut volley = Volley {
        weapon: choices::gun(battle, unit, target),
        ..Volley::new(unit, target)
    };
    choices::add_powers(battle, &mut volley);
    let mut shots = shooting::plan_volley(battle, &volley).ok()?;
    if will_charge {
        volley.picks = charging::light_arms(battle, &shots);
        if !volley.picks.is_empty() {
            shots = shooting::plan_volley(battle, &volley).ok()?;
        }
    }
    let braces = shots.iter().any(|shot| shooting::braces(battle, shot));
    let bounces = |shot: &Shot| {
        !shot.attack.can_hurt(&Defence {
            armour: shot.armour,
            ..damage::defence(battle, shot.at)
        })
    };
    let is_wasted = volley.powers.is_empty() && shots.iter().all(bounces);
    (!(is_wasted || (will_charge && braces))).then_some(volley)
}

pub fn charge(battle: &Battle, unit: UnitId, reasons: &mut Reasons) -> Command {
    if assault::can_assault(battle, unit).is_err() {
        return Command::Pass { unit };
    }
    let prey: SmallVec<[Prey; 6]> = prey_to_charge(battle, unit);
    let Some(prey) = chargeable(battle, unit, &prey) else {
        let has_fired = battle[unit].turn.shot_at().is_some();
        if let Some(prey) = prey.first().filter(|prey| has_fired && prey.by_blows)
            && may_charge(battle, unit)
        {
            reasons.tell(|| {
                let (name, squad) = (&battle[unit].name, why::squad(battle, prey.model));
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
            why::squad(battle, prey.model)
        );
        let approach = battle.crowd().approach(unit, prey.unit);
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
