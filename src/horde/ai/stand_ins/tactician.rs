//! The stand-in that moves, uses the floors, picks targets by threat and counter-charges.

use super::{fire, footing};
use crate::horde::army::{Area, Attack, Defence, Role, WeaponKind};
use crate::horde::formation::{coherent, middle};
use crate::horde::ids::{Side, UnitId};
use crate::horde::rules::{assault, morale, movement, shooting};
use crate::horde::state::{Answer, Battle, Command, Phase, Question, Topic, Volley};

/// The longest charge that it tries.
const CHARGE_REACH: f32 = 5.0;
/// How many spots a unit tries before it stays put.
const MOST_SPOTS: usize = 4;
/// A good roll to run.
const HOPEFUL_RUN: f32 = 4.0;
/// A brood's blows count half from this far beyond its move.
const HALF_THREAT: f32 = 15.0;
/// What a gun's harm counts for beside a blow's, since it comes every turn from the start.
const GUN_WEIGHT: f64 = 2.0;
/// The defenders that a blast usually covers.
const USUALLY_COVERED: f64 = 2.0;
/// What a fleeing brood counts for, and what even a harmless one does.
const FLEEING: f64 = 0.3;
const LEAST_THREAT: f64 = 0.05;
/// The share of its blows that a brood already in a fight has to spare.
const SPARE_BLOWS: f64 = 0.5;
/// The share of a lone enemy's wounds that is worth more than tying it up in a duel.
const MAULING: f64 = 0.5;

pub fn order(battle: &Battle, phase: Phase) -> Option<Command> {
    let mut units = battle.roster(Side::Defender).iter().copied();
    match phase {
        Phase::Deployment => units
            .find(|&unit| movement::plan_split(battle, unit).is_ok())
            .map(|unit| Command::CombatSquads { unit }),
        Phase::Movement => {
            let unit = units.find(|&unit| {
                movement::can_move(battle, unit).is_ok() && !battle[unit].turn.has_moved()
            })?;
            Some(walk(battle, unit).unwrap_or(Command::Pass { unit }))
        }
        Phase::Shooting => {
            let unit = units.find(|&unit| {
                movement::can_run(battle, unit)
                    .or(shooting::can_shoot(battle, unit))
                    .is_ok()
                    && !battle[unit].turn.has_run()
            })?;
            Some(shoot_or_run(battle, unit).unwrap_or(Command::Pass { unit }))
        }
        Phase::Assault => units.find_map(|unit| {
            let target = assault::can_assault(battle, unit)
                .ok()
                .and_then(|()| quarry(battle, unit))?;
            assault::can_charge(battle, unit, target)
                .is_ok()
                .then_some(Command::Charge { unit, target })
        }),
    }
}

/// A move or a run to better ground, or the terrain roll that it needs.
fn walk(battle: &Battle, unit: UnitId) -> Option<Command> {
    let (bases, (_, allowance)) = (battle.bases(unit), movement::due_move(battle, unit).ok()?);
    let (centre, mends) = (middle(&bases)?, !coherent(&bases));
    let mut spots = footing::better_spots(battle, unit, allowance);
    spots.dedup();
    spots.truncate(MOST_SPOTS);
    spots.extend(mends.then_some(centre.spot));
    spots.into_iter().find_map(|to| {
        let plan = movement::plan_move(battle, centre.id, to, false).ok()?;
        if plan.needs_roll {
            return Some(Command::RollTerrain { unit });
        }
        let after = battle.crowd().unit_after(unit, &plan.strides);
        // A spot was chosen for its floor, which others may have filled.
        let arrives = after
            .iter()
            .any(|base| base.id == centre.id && base.spot.floor == to.floor);
        let is_sound = arrives && (mends || coherent(&after)) && !plan.strides.is_empty();
        is_sound.then_some(Command::MoveSquad {
            grabbed: centre.id,
            to,
        })
    })
}

/// Pistols before a charge, otherwise fire at the worst threat, and with nothing to fire at a run.
fn shoot_or_run(battle: &Battle, unit: UnitId) -> Option<Command> {
    if battle[unit].turn.run_roll().is_some() {
        return walk(battle, unit);
    }
    if movement::must_close_up(battle, unit) {
        return Some(Command::Run { unit });
    }
    let before_charging = assault::check_charger(battle, unit)
        .ok()
        .and_then(|()| quarry(battle, unit))
        .map(|target| {
            let weapon = shooting::arsenal(battle, unit)
                .into_iter()
                .find(|&gun| battle[gun].kind == WeaponKind::Pistol);
            Volley {
                weapon,
                ..Volley::new(unit, target)
            }
        });
    let by_threat = || {
        fire::best_volley(battle, unit, |target| {
            threat(battle, target) / battle.wounds_left(target)
        })
    };
    let volley = before_charging
        .filter(|volley| shooting::check_volley(battle, volley).is_ok())
        .or_else(by_threat);
    volley.map(Command::Shoot).or_else(|| {
        movement::can_run(battle, unit).ok()?;
        (!footing::better_spots(battle, unit, HOPEFUL_RUN).is_empty())
            .then_some(Command::Run { unit })
    })
}

/// The wounds that a brood should do to the largest squad in a turn, the more the sooner.
fn threat(battle: &Battle, enemy: UnitId) -> f64 {
    let Some(squad) = battle
        .units(Side::Defender)
        .max_by_key(|unit| unit.models.len())
    else {
        return 0.0;
    };
    let profile = &battle[battle[enemy].profile];
    let distances = battle
        .roster(Side::Defender)
        .iter()
        .map(|&unit| battle.distance(enemy, unit));
    let beyond =
        (distances.fold(f32::INFINITY, f32::min) - footing::stride(battle, enemy)).max(0.0);
    let blows = if profile.role == Role::Shooter {
        0.0
    } else {
        assault::melee_mean(battle, enemy, squad.id, true)
    };
    let guns = profile
        .kit
        .guns
        .iter()
        .take(profile.weapons_per_turn())
        .map(|&gun| {
            let attack = Attack::shot(
                profile,
                profile.kit.rules,
                &battle[gun],
                profile.ballistic_skill,
            );
            let covered = if battle[gun].area == Area::Single {
                1.0
            } else {
                USUALLY_COVERED
            };
            f64::from(battle[gun].shots)
                * covered
                * attack.chance(&Defence::of(&battle[squad.profile]))
        });
    let shots = guns.sum::<f64>() * battle[enemy].models.len() as f64;
    let harm = blows / f64::from(1.0 + beyond / HALF_THREAT) + GUN_WEIGHT * shots + LEAST_THREAT;
    if battle[enemy].falling_back {
        FLEEING * harm
    } else {
        harm
    }
}

/// A brood worth charging: near, and bound to lose more of itself than the unit would.
fn quarry(battle: &Battle, unit: UnitId) -> Option<UnitId> {
    let shot = battle[unit].turn.shot_at();
    let near = battle.units(Side::Attacker).filter(|enemy| {
        shot.is_none_or(|shot| shot == enemy.id)
            && !enemy.swooping
            && !battle.is_mine(enemy.id)
            && battle.distance(unit, enemy.id) <= CHARGE_REACH
    });
    let margins = near.map(|enemy| {
        let dealt =
            assault::melee_mean(battle, unit, enemy.id, true) / battle.wounds_left(enemy.id);
        let taken = assault::melee_mean(battle, enemy.id, unit, false) / battle.wounds_left(unit);
        (
            enemy.id,
            dealt - taken * if enemy.locked { SPARE_BLOWS } else { 1.0 },
        )
    });
    let best = margins
        .filter(|margin| margin.1 > 0.0)
        .max_by(|a, b| a.1.total_cmp(&b.1));
    best.map(|margin| margin.0)
}

/// The least of its characters ties up an enemy champion that the others could not maul. It leaves
/// a lost fight when its own turn, and so its guns, come next, and it has room to run.
pub fn answer(battle: &Battle, question: &Question) -> Answer {
    match question.topic {
        Topic::Challenge
            if assault::blows_at_stake(battle).is_some_and(|share| share >= MAULING) =>
        {
            Answer::No
        }
        Topic::Challenge => question
            .models
            .last()
            .map_or(Answer::No, |&model| Answer::Model(model)),
        Topic::CombatTactics
            if !battle[question.unit].locked || battle.side() == Side::Defender =>
        {
            Answer::No
        }
        Topic::CombatTactics if morale::peril_of_flight(battle, question.unit).is_some() => {
            Answer::No
        }
        _ => Answer::Yes,
    }
}
