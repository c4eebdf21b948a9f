//! The stand-in that moves, uses the floors, picks targets by threat and counter-charges.

use super::{fire, footing};
use crate::horde::attack::{Attack, Defence};
use crate::horde::catalogue::{Area, Role, WeaponKind};
use crate::horde::formation::{coherent, middle};
use crate::horde::{Answer, Command, Game, Phase, Question, Side, Topic, UnitId, Volley};
use crate::table::Rules;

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
/// The Marines that a blast usually covers.
const USUALLY_COVERED: f64 = 2.0;
/// What a fleeing brood counts for, and what even a harmless one does.
const FLEEING: f64 = 0.3;
const LEAST_THREAT: f64 = 0.05;
/// The share of its blows that a brood already in a fight has to spare.
const SPARE_BLOWS: f64 = 0.5;
/// The share of a lone enemy's wounds that is worth more than tying it up in a duel.
const MAULING: f64 = 0.5;

pub fn order(game: &Game, phase: Phase) -> Option<Command> {
    let mut units = game.roster(Side::Marines).iter().copied();
    match phase {
        Phase::Deployment => units
            .map(|unit| Command::CombatSquads { unit })
            .find(|split| game.check(split).is_ok()),
        Phase::Movement => {
            let unit =
                units.find(|&unit| game.can_move(unit).is_ok() && !game[unit].turn.has_moved())?;
            Some(walk(game, unit).unwrap_or(Command::Pass { unit }))
        }
        Phase::Shooting => {
            let unit = units.find(|&unit| {
                game.can_run(unit).or(game.can_shoot(unit)).is_ok() && !game[unit].turn.has_run()
            })?;
            Some(shoot_or_run(game, unit).unwrap_or(Command::Pass { unit }))
        }
        Phase::Assault => units.find_map(|unit| {
            let target = game
                .can_assault(unit)
                .ok()
                .and_then(|()| quarry(game, unit))?;
            game.can_charge(unit, target)
                .is_ok()
                .then_some(Command::Charge { unit, target })
        }),
    }
}

/// A move or a run to better ground, or the terrain roll that it needs.
fn walk(game: &Game, unit: UnitId) -> Option<Command> {
    let (bases, (_, allowance)) = (game.bases(unit), game.due_move(unit).ok()?);
    let (centre, mends) = (middle(&bases)?, !coherent(&bases));
    let mut spots = footing::better_spots(game, unit, allowance);
    spots.dedup();
    spots.truncate(MOST_SPOTS);
    spots.extend(mends.then_some(centre.spot));
    spots.into_iter().find_map(|to| {
        let plan = game.plan_move(centre.id, to, false).ok()?;
        if plan.needs_roll {
            return Some(Command::RollTerrain { unit });
        }
        let after = game.crowd().unit_after(unit, &plan.strides);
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
fn shoot_or_run(game: &Game, unit: UnitId) -> Option<Command> {
    if game[unit].turn.run_roll().is_some() {
        return walk(game, unit);
    }
    if game.must_close_up(unit) {
        return Some(Command::Run { unit });
    }
    let before_charging = game
        .check_charger(unit)
        .ok()
        .and_then(|()| quarry(game, unit))
        .map(|target| {
            let weapon = game
                .arsenal(unit)
                .into_iter()
                .find(|&gun| game[gun].kind == WeaponKind::Pistol);
            Volley {
                weapon,
                ..Volley::new(unit, target)
            }
        });
    let by_threat = || {
        fire::best_volley(game, unit, |target| {
            threat(game, target) / game.wounds_left(target)
        })
    };
    let volley = before_charging
        .filter(|volley| game.check_volley(volley).is_ok())
        .or_else(by_threat);
    volley.map(Command::Shoot).or_else(|| {
        game.can_run(unit).ok()?;
        (!footing::better_spots(game, unit, HOPEFUL_RUN).is_empty())
            .then_some(Command::Run { unit })
    })
}

/// The wounds that a brood should do to the largest squad in a turn, the more the sooner.
fn threat(game: &Game, enemy: UnitId) -> f64 {
    let Some(squad) = game
        .units(Side::Marines)
        .max_by_key(|unit| unit.models.len())
    else {
        return 0.0;
    };
    let profile = &game[game[enemy].profile];
    let distances = game
        .roster(Side::Marines)
        .iter()
        .map(|&unit| game.distance(enemy, unit));
    let beyond = (distances.fold(f32::INFINITY, f32::min) - footing::stride(game, enemy)).max(0.0);
    let blows = if profile.role == Role::Shooter {
        0.0
    } else {
        game.melee_mean(enemy, squad.id, true)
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
                &game[gun],
                profile.ballistic_skill,
            );
            let covered = if game[gun].area == Area::Single {
                1.0
            } else {
                USUALLY_COVERED
            };
            f64::from(game[gun].shots) * covered * attack.chance(&Defence::of(&game[squad.profile]))
        });
    let shots = guns.sum::<f64>() * game[enemy].models.len() as f64;
    let harm = blows / f64::from(1.0 + beyond / HALF_THREAT) + GUN_WEIGHT * shots + LEAST_THREAT;
    if game[enemy].falling_back {
        FLEEING * harm
    } else {
        harm
    }
}

/// A brood worth charging: near, and bound to lose more of itself than the unit would.
fn quarry(game: &Game, unit: UnitId) -> Option<UnitId> {
    let shot = game[unit].turn.shot_at();
    let near = game.units(Side::Tyranids).filter(|enemy| {
        shot.is_none_or(|shot| shot == enemy.id)
            && !enemy.swooping
            && !game.is_mine(enemy.id)
            && game.distance(unit, enemy.id) <= CHARGE_REACH
    });
    let margins = near.map(|enemy| {
        let dealt = game.melee_mean(unit, enemy.id, true) / game.wounds_left(enemy.id);
        let taken = game.melee_mean(enemy.id, unit, false) / game.wounds_left(unit);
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
pub fn answer(game: &Game, question: &Question) -> Answer {
    match question.topic {
        Topic::Challenge if game.blows_at_stake().is_some_and(|share| share >= MAULING) => {
            Answer::No
        }
        Topic::Challenge => question
            .models
            .last()
            .map_or(Answer::No, |&model| Answer::Model(model)),
        Topic::CombatTactics if !game[question.unit].locked || game.side() == Side::Marines => {
            Answer::No
        }
        Topic::CombatTactics if game.peril_of_flight(question.unit).is_some() => Answer::No,
        _ => Answer::Yes,
    }
}
