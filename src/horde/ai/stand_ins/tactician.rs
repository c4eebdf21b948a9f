//! The stand-in that moves, uses the floors, picks targets by threat and counter-charges.

use super::{arms, brawlers, deployment, fire, footing, officers, tanks, transports};
use crate::horde::ai::{charging, duels, waaagh};
use crate::horde::army::{Area, Attack, Defence, Role, Rule, WeaponKind};
use crate::horde::formation::{coherent, middle};
use crate::horde::ids::{Side, UnitId};
use crate::horde::rules::{assault, morale, movement, shooting};
use crate::horde::state::{Answer, Battle, Command, MoveKind, Phase, Question, Topic, Volley};
use crate::horde::terrain::Spot;

/// How many spots a unit tries before it stays put.
const MOST_SPOTS: usize = 4;
/// A charge that is still likely after a volley has thinned its target.
const SHORT_CHARGE: f32 = 5.0;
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
const GOOD_ARMOUR: u8 = 4;
/// The wounds to save, for each that it has left, at which a unit with better things to do ducks.
const WITHERING: f64 = 0.7;
/// The share of a lone enemy's wounds that is worth more than tying it up in a duel.
const MAULING: f64 = 0.5;

pub fn order(battle: &Battle, phase: Phase) -> Option<Command> {
    match phase {
        Phase::Deployment => deployment::order(battle),
        Phase::Movement => next_move(battle),
        Phase::Shooting => officers::order(battle).or_else(|| {
            let unit: UnitId = next_to_fire(battle)?;
            Some(shoot_or_run(battle, unit).unwrap_or(Command::Pass { unit }))
        }),

        Phase::Assault => {
            let target_of = |unit: UnitId| {
                assault::can_assault(battle, unit).ok()?;
                brawlers::quarry(battle, unit)
                    .filter(|&target| assault::can_charge(battle, unit, target).is_ok())
            };
            let mut units = battle.roster(Side::Defender).iter();
            waaagh::call(battle, target_of).or_else(|| {
                units.find_map(|&unit| {
                    Some(Command::Charge {
                        unit,
                        target: target_of(unit)?,
                    })
                })
            })
        }
    }
}

/// The next unit that may still fire or run.
pub fn next_to_fire(battle: &Battle) -> Option<UnitId> {
    super::everyone(battle).find(|&unit| {
        let may_run: bool = !battle.has_hull(unit) && movement::can_run(battle, unit).is_ok();
        (may_run || shooting::can_shoot(battle, unit).is_ok()) && !battle[unit].turn.has_run()
    })
}

/// Hulls go first and end by turning, then their passengers get out, and then the rest move.
pub fn next_move(battle: &Battle) -> Option<Command> {
    if let Some(turn) = battle
        .unit_being_moved()
        .and_then(|unit| tanks::face(battle, unit))
    {
        return Some(turn);
    }
    let mut due = battle
        .roster(Side::Defender)
        .iter()
        .copied()
        .filter(|&unit| movement::can_move(battle, unit).is_ok() && !battle[unit].turn.has_moved());
    if let Some(unit) = due.clone().find(|&unit| battle.has_hull(unit)) {
        let drive = || {
            transports::deliver(battle, unit)
                .or_else(|| tanks::shock(battle, unit))
                .or_else(|| walk(battle, unit))
        };
        let order: Option<Command> = (!transports::has_arrived(battle, unit))
            .then(drive)
            .flatten();
        return Some(
            order
                .or_else(|| tanks::face(battle, unit))
                .unwrap_or(Command::Pass { unit }),
        );
    }
    let mut riders = battle.riders().iter();
    riders
        .find_map(|&unit| transports::unload(battle, unit))
        .or_else(|| {
            let unit: UnitId = due.next()?;
            Some(
                brawlers::close_in(battle, unit)
                    .or_else(|| walk(battle, unit))
                    .unwrap_or(Command::Pass { unit }),
            )
        })
}

/// A move or a run to better ground, or the terrain roll that it needs.
fn walk(battle: &Battle, unit: UnitId) -> Option<Command> {
    walk_to(
        battle,
        unit,
        footing::better_spots(battle, unit, allowance(battle, unit)?),
    )
}

/// How far a unit cares to go in the move that is due.
pub fn allowance(battle: &Battle, unit: UnitId) -> Option<f32> {
    let (kind, allowance) = movement::due_move(battle, unit).ok()?;
    Some(match kind {
        // Any faster, and its guns would only snap fire.
        _ if battle.has_hull(unit) => allowance.min(movement::MOVE),
        MoveKind::Move if movement::can_leap(battle, unit) => {
            movement::leap_allowance(battle, unit)
        }
        _ => allowance,
    })
}

/// The move to the first of these spots that a unit can reach in good order. With none, it closes
/// any gap in its ranks.
pub fn walk_to(battle: &Battle, unit: UnitId, mut spots: Vec<Spot>) -> Option<Command> {
    let bases = battle.bases(unit);

    let (centre, mends) = (middle(&bases)?, !coherent(&bases));

    spots.dedup();
    spots.truncate(MOST_SPOTS);
    spots.extend(mends.then_some(centre.spot));
    spots.into_iter().find_map(|to| {
        let plan = movement::plan_move(battle, centre.id, to, false).ok()?;
        if plan.needs_roll {
            return Some(match plan.kind {
                MoveKind::Jump => Command::FirePacks { unit },
                _ => Command::RollTerrain { unit },
            });
        }
        let after = battle.crowd().unit_after(unit, &plan.strides);
        // A spot was chosen for its floor, which others may have filled.
        let arrives = after
            .iter()
            .any(|base| base.id == centre.id && base.spot.floor == to.floor);
        let may_stick: bool = battle.has_hull(unit)
            && plan
                .strides
                .iter()
                .any(|stride| movement::crosses_difficult(battle, &stride.path));
        let is_sound =
            arrives && !may_stick && (mends || coherent(&after)) && !plan.strides.is_empty();
        is_sound.then_some(Command::MoveSquad {
            grabbed: centre.id,
            to,
        })
    })
}

/// Pistols before a charge, otherwise fire at the worst threat, and with nothing to fire at a run.
pub fn shoot_or_run(battle: &Battle, unit: UnitId) -> Option<Command> {
    if battle[unit].turn.run_roll().is_some() {
        return brawlers::close_in(battle, unit).or_else(|| walk(battle, unit));
    }
    let by_threat = || {
        fire::best_volley(battle, unit, |target| {
            threat(battle, target) / battle.wounds_left(target)
        })
    };
    if battle.has_hull(unit) || battle[unit].aboard.is_some() {
        return tanks::fire_or_tend(battle, unit, by_threat());
    }
    if movement::must_close_up(battle, unit) {
        return Some(Command::Run { unit });
    }
    let quarry: Option<UnitId> = assault::check_charger(battle, unit)
        .ok()
        .and_then(|()| brawlers::quarry(battle, unit));
    let is_brawler: bool = arms::is_brawler(battle, unit);
    if let Some(target) = quarry.filter(|_| is_brawler) {
        return covering_fire(battle, unit, target).map(Command::Shoot);
    }
    let pistols = quarry.map(|target| {
        let weapon = shooting::arsenal(battle, unit)
            .into_iter()
            .find(|&gun| battle[gun].kind == WeaponKind::Pistol);
        Volley {
            weapon,
            ..Volley::new(unit, target)
        }
    });
    let volley: Option<Volley> = pistols
        .filter(|volley| shooting::check_volley(battle, volley).is_ok())
        .or_else(by_threat);
    tanks::fire_or_tend(battle, unit, volley).or_else(|| {
        movement::can_run(battle, unit).ok()?;
        let hope: f32 = movement::boost(battle, unit).map_or(HOPEFUL_RUN, f32::from);
        let has_goal: bool = brawlers::mark(battle, unit, 0.0).is_some()
            || !footing::better_spots(battle, unit, hope).is_empty();
        has_goal.then_some(Command::Run { unit })
    })
}

/// A brawler's volley before it charges. It holds fire if a casualty would lengthen a long charge.
fn covering_fire(battle: &Battle, unit: UnitId, target: UnitId) -> Option<Volley> {
    let mut volley: Volley = Volley::new(unit, target);
    volley.picks = charging::light_arms(battle, &shooting::plan_volley(battle, &volley).ok()?);
    let is_sure: bool = battle.distance(unit, target) <= SHORT_CHARGE;
    (is_sure && shooting::check_volley(battle, &volley).is_ok()).then_some(volley)
}

/// The wounds that a brood should do to the largest squad in a turn, the more the sooner.
pub fn threat(battle: &Battle, enemy: UnitId) -> f64 {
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
    let shots = gunfire(battle, enemy, squad.id);
    let harm = blows / f64::from(1.0 + beyond / HALF_THREAT) + GUN_WEIGHT * shots + LEAST_THREAT;
    if battle[enemy].falling_back {
        FLEEING * harm
    } else {
        harm
    }
}

/// The wounds that a brood's guns should do to a squad in the open, if they are in range.
pub fn gunfire(battle: &Battle, enemy: UnitId, squad: UnitId) -> f64 {
    let profile = &battle[battle[enemy].profile];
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
            f64::from(battle[gun].usual_shots())
                * covered
                * attack.chance(&Defence::of(&battle[battle[squad].profile]))
        });
    guns.sum::<f64>() * battle[enemy].models.len() as f64
}

/// The least of its characters ties up an enemy champion that the others could not maul. It leaves
/// a lost fight when its own turn, and so its guns, come next, and it has room to run.
pub fn answer(battle: &Battle, question: &Question) -> Answer {
    match question.topic {
        Topic::Challenge
            if question
                .enemy
                .is_some_and(|enemy| battle[enemy].rules.has(Rule::Challenger)) =>
        {
            duels::challenger(battle, Side::Defender).map_or(Answer::No, Answer::Model)
        }
        Topic::GoToGround
            if !is_quick_to_duck(battle, question.unit)
                && f64::from(question.number) < WITHERING * battle.wounds_left(question.unit) =>
        {
            Answer::No
        }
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

/// Good armour is seldom worse than cover, so its wearers are asked only under fire that matters.
/// The rest are asked at every volley, and a brawler or a heavy weapon has too much to lose.
fn is_quick_to_duck(battle: &Battle, unit: UnitId) -> bool {
    (1..=GOOD_ARMOUR).contains(&battle[battle[unit].profile].save)
        && !arms::is_brawler(battle, unit)
        && battle
            .members(unit)
            .all(|model| arms::heavy_gun(battle, model).is_none())
}
