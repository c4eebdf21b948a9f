//! Where a job takes a unit.

use super::jobs::{Briefing, Duty, Job};
use super::{centre, circle, enemies, gap, way_into};
use crate::horde::ai::stand_ins::{arms, brawlers, fire, footing, tactician, tanks};
use crate::horde::formation::{Base, Flow, coherent, middle, shortest};
use crate::horde::ids::{Side, UnitId};
use crate::horde::rules::{assault, cover, movement};
use crate::horde::state::{Battle, Command, Idea, Model, Seat};
use crate::horde::terrain::Spot;
use crate::horde::terrain::paths::{Field, point_along, squared_miss};
use crate::table::{Area, Vector};

// These are in the tactician's measure: shares of the squad lost.
/// For each inch that is left to go, with time in hand.
const PULL: f64 = 0.05;
/// Standing where an errand has to go, since no model passes through another.
const IN_THE_WAY: f64 = 1.0;
/// What a move must gain.
const INERTIA: f64 = 0.03;
/// What danger counts for: with a guard, who is there to meet it, and with the rest.
const CAUTION: (f64, f64) = (0.3, 0.5);
/// How far from its ward a guard stands, and how far from that post it may be.
const SCREEN: f32 = 5.0;
const LEEWAY: f32 = 2.5;
/// `hold` is content this near to a ward.
const COMPANY: f32 = 9.0;
/// The range that a unit closes to on a mark, if it has no heavy gun.
const CLOSE: f32 = 9.0;

/// Whether a unit has come as far as its job needs.
pub fn is_there(briefing: &Briefing, job: &Job) -> bool {
    let battle: &Battle = briefing.battle;
    let is_in = |model: &Model| job.area.contains(model.spot.at);
    match job.duty {
        Duty::Visit => (battle.members(job.unit))
            .any(|it| it.spot.at.distance(job.area.centre()) <= battle.piece(it).reach),
        Duty::Carry(model) => is_in(&battle[model]),
        Duty::Reach => battle.members(job.unit).all(is_in),
        Duty::Hold => battle.members(job.unit).any(is_in),
        Duty::Shelter => true,
        Duty::Attack(_) | Duty::Guard(_) => {
            post(briefing, job).distance(centre(battle, job.unit)) <= LEEWAY
        }
    }
}

/// Where the middle of the unit should be.
fn post(briefing: &Briefing, job: &Job) -> Area {
    let unit: UnitId = job.unit;
    match job.duty {
        Duty::Attack(mark) => circle(job.area.centre(), range_for(briefing, unit, mark)),
        Duty::Guard(_) if briefing.seat == Seat::Hold => circle(job.area.centre(), COMPANY),
        Duty::Guard(ward) => circle(screen(briefing, unit, ward), LEEWAY),
        _ => job.area,
    }
}

/// How near a unit wants to be to its mark: in range and in sight, or else upon it.
fn range_for(briefing: &Briefing, unit: UnitId, mark: UnitId) -> f32 {
    let battle: &Battle = briefing.battle;
    let reach: f32 = arms::reach(battle, &battle[battle[unit].profile]);
    let prefers_blows = || {
        matches!(briefing.idea, Idea::Charge { unit: own, .. } if own == unit)
            || battle[mark].locked
            || assault::melee_mean(battle, unit, mark, true)
                > fire::most_wounds(battle, unit, mark, CLOSE)
                && brawlers::margin(battle, unit, &battle[mark]) > 0.0
    };
    let is_heavy: bool = battle.has_hull(unit)
        || battle
            .members(unit)
            .any(|it| arms::heavy_gun(battle, it).is_some());
    match briefing.seat != Seat::Hold && !battle.has_hull(unit) && prefers_blows() {
        false if cover::unit_sees(battle, unit, mark) => {
            if is_heavy {
                reach
            } else {
                reach.min(CLOSE)
            }
        }
        _ => 0.0,
    }
}

/// Between where a ward will be and the nearest threat to it, or else at its side.
fn screen(briefing: &Briefing, unit: UnitId, ward: UnitId) -> Vector {
    let battle: &Battle = briefing.battle;
    let (own, now): (Vector, Vector) = (centre(battle, unit), centre(battle, ward));
    let will_move: bool = movement::can_move(battle, ward).is_ok()
        && !battle[ward].turn.has_moved()
        || movement::can_run(battle, ward).is_ok();
    let bound: Option<Vector> = (briefing.job(ward))
        .filter(|job| job.is_errand())
        .map(|job| job.area.nearest(now));
    let soon: Vector = bound
        .filter(|_| will_move)
        .map_or(now, |to| now.move_towards(to, movement::MOVE));
    let board: Vector = battle.terrain().size();
    let foretold = battle
        .reserves
        .foretold
        .iter()
        .map(|next| next.edge.point(board, 0.0, 0.0));
    let threats = enemies(battle)
        .filter(|&foe| !battle[foe].falling_back)
        .map(|foe| centre(battle, foe));
    let threat = shortest(threats.chain(foretold), |at| {
        at.distance(soon) + at.distance(own) / 2.0
    });
    let mut toward: Vector = (threat.unwrap_or(own) - soon).normalize_or(Vector::Y);
    // It keeps to the side of a ward that is on its way.
    if let Some(ahead) = bound.and_then(|to| (to - now).try_normalize())
        && toward.dot(ahead).abs() > 0.7
    {
        let side: f32 = ahead.perp_dot(own - now).signum();
        toward = (toward + ahead.perp() * side).normalize_or(Vector::Y);
    }
    (soon + toward * (SCREEN + footing::spread(battle, ward) / 2.0))
        .clamp(-board / 2.0, board / 2.0)
}

/// The move or the run that is due, or the roll that it needs.
pub fn go(briefing: &Briefing, job: &Job) -> Command {
    let (battle, unit): (&Battle, UnitId) = (briefing.battle, job.unit);
    let stay =
        || tanks::face(battle, unit).or_else(|| tactician::walk_to(battle, unit, Vec::new()));
    let (command, moves) = match step(briefing, job) {
        Some(command) => (command, true),
        None => (stay().unwrap_or(Command::Pass { unit }), false),
    };
    let doing: String = match (job.duty, moves) {
        _ if matches!(
            command,
            Command::RollTerrain { .. } | Command::FirePacks { .. } | Command::Face { .. }
        ) =>
        {
            return command;
        }
        (Duty::Attack(mark), true) => format!("closing on the {}", battle[mark].name),
        (Duty::Attack(mark), false) => format!("standing to deal with the {}", battle[mark].name),
        (Duty::Guard(ward), _) => format!("guarding the {}", battle[ward].name),
        (Duty::Shelter, _) => "keeping out of harm's way".into(),
        (Duty::Hold, _) if is_there(briefing, job) => "holding the zone".into(),
        (_, false) if is_there(briefing, job) => "staying where it is needed".into(),
        (_, false) => "waiting for a better way forward".into(),
        (Duty::Visit, _) => "making for the marker".into(),
        (Duty::Carry(_), _) => "carrying the marker home".into(),
        (Duty::Reach | Duty::Hold, _) => "making for the zone".into(),
    };
    command.because(briefing.reason(unit, &doing, job.objective))
}

fn step(briefing: &Briefing, job: &Job) -> Option<Command> {
    let (battle, unit): (&Battle, UnitId) = (briefing.battle, job.unit);
    let (bases, allowance): (Vec<Base>, f32) =
        (battle.bases(unit), tactician::allowance(battle, unit)?);
    let (here, area): (&Base, Area) = (middle(&bases)?, post(briefing, job));
    let is_there: bool = is_there(briefing, job);
    let is_settled: bool =
        briefing.seat == Seat::Hold || (job.is_errand() && job.duty != Duty::Hold);
    if briefing.idea == Idea::StandFast && !briefing.wards.contains(&unit) || is_there && is_settled
    {
        return None;
    }
    let depth: f32 = if job.is_errand() {
        footing::spread(battle, unit) + 1.5
    } else {
        LEEWAY
    };
    let goal: Spot = way_into(battle, here, area, depth);
    let field: Field = battle.level().paths().field(here.radius, &[goal]);
    let is_bound: bool = briefing.seat == Seat::Hold
        || briefing.idea == Idea::Rush
        || area.half() == Vector::ZERO && job.duty != Duty::Shelter
        || job.is_errand()
            && (job.haste > 1.0
                || gap(battle, unit, area) <= allowance
                || briefing.wards.contains(&unit) && briefing.idea != Idea::Press);
    if is_bound && !is_there {
        return straight(battle, job, &field, goal);
    }
    let pull: f64 = if job.duty == Duty::Shelter {
        0.0
    } else {
        PULL * f64::from(1.0 + 2.0 * job.haste)
    };
    let caution: f64 = match job.duty {
        Duty::Shelter => 1.0,
        Duty::Guard(_) => CAUTION.0,
        _ => CAUTION.1,
    };
    let comfort = footing::appraiser(battle, unit, here.spot, caution);
    let left = |spot: Spot| match area.contains(spot.at) {
        true => 0.0,
        false => (field.distance(spot).unwrap_or(spot.at.distance(goal.at)) - depth)
            .max(area.distance(spot.at)),
    };
    let lanes: Vec<Lane> = lanes(briefing, unit);
    let blocks = |spot: Spot| {
        lanes
            .iter()
            .any(|lane| squared_miss(lane.from, lane.to, spot.at) < lane.berth * lane.berth)
    };
    let score = |spot: Spot| {
        comfort(spot) - pull * f64::from(left(spot)) - IN_THE_WAY * f64::from(blocks(spot))
    };
    let ahead: Option<Spot> = field
        .route(here.spot)
        .map(|way| Spot::ground(point_along(&way, allowance)));
    let keeps_zone = |spot: &Spot| {
        job.duty != Duty::Hold || !is_there || area.distance(spot.at) <= area.distance(here.spot.at)
    };
    let spots = footing::spots_within(battle, unit, here.spot, allowance).chain(ahead);
    let to_beat: f64 = score(here.spot) + INERTIA + footing::steadiness(battle, unit);
    let mut better: Vec<(Spot, f64)> = (spots.filter(keeps_zone).map(|it| (it, score(it))))
        .filter(|it| it.1 > to_beat)
        .collect();
    better.sort_by(|a, b| b.1.total_cmp(&a.1));
    let onward = || {
        straight(battle, job, &field, goal).filter(|_| better.iter().any(|it| Some(it.0) == ahead))
    };
    (Some(better.first()?.0) == ahead)
        .then(onward)
        .flatten()
        .or_else(|| tactician::walk_to(battle, unit, better.iter().map(|it| it.0).collect()))
        .or_else(onward)
}

/// The next two moves of an errand, and how far the middle of another unit keeps from them.
struct Lane {
    from: Vector,
    to: Vector,
    berth: f32,
}

fn lanes(briefing: &Briefing, unit: UnitId) -> Vec<Lane> {
    let battle: &Battle = briefing.battle;
    let bound = briefing.jobs.iter().filter(|job| {
        job.unit != unit && job.is_errand() && job.duty != Duty::Hold && !is_there(briefing, job)
    });
    let lanes = bound.filter_map(|job| {
        let base: Base = *middle(&battle.bases(job.unit))?;
        let goal: Spot = way_into(battle, &base, job.area, LEEWAY);
        let way = battle
            .level()
            .paths()
            .field(base.radius, &[goal])
            .route(base.spot)?;
        Some(Lane {
            from: point_along(&way, 1.0),
            to: point_along(&way, 2.0 * movement::MOVE),
            berth: footing::spread(battle, job.unit) + footing::spread(battle, unit) + 0.75,
        })
    });
    lanes.collect()
}

/// As far toward a goal as the unit can get.
fn straight(battle: &Battle, job: &Job, field: &Field, goal: Spot) -> Option<Command> {
    let unit: UnitId = job.unit;
    let (kind, allowance) = movement::due_move(battle, unit).ok()?;
    let here: Spot = middle(&battle.bases(unit))?.spot;
    let dragged = || {
        let along = |inches: f32| Some(Spot::ground(point_along(&field.route(here)?, inches)));
        let spots = [Some(goal), along(allowance), along(allowance / 2.0)];
        let (grabbed, to) = (battle[unit].models[0], along(allowance)?);
        // A hull that has nowhere else to go risks rough ground.
        let rough = || {
            movement::plan_move(battle, grabbed, to, false)
                .ok()
                .filter(|_| battle.has_hull(unit))
        };
        tactician::walk_to(battle, unit, spots.into_iter().flatten().collect())
            .or_else(|| rough().map(|_| Command::MoveSquad { grabbed, to }))
    };
    if battle.has_hull(unit) || movement::can_leap(battle, unit) {
        return dragged();
    }
    // The middle of a squad may be in a zone that is too small for its carrier too.
    if let Duty::Carry(grabbed) = job.duty
        && job.area.contains(here.at)
        && let Ok(plan) = movement::plan_move(battle, grabbed, goal, false)
        && !plan.needs_roll
        && coherent(&battle.crowd().unit_after(unit, &plan.strides))
    {
        return Some(Command::MoveSquad { grabbed, to: goal });
    }
    let crowd = battle.crowd();
    let flow = |is_eager: bool| {
        let strides = crowd.flow(
            unit,
            goal,
            Flow {
                is_eager,
                ..Flow::walk(allowance)
            },
        );
        brawlers::checked_move(battle, unit, kind, strides)
    };
    flow(true).or_else(|| flow(false)).or_else(dragged)
}

/// Each squad in turn starts as near to its job as the zone allows.
pub fn deploy(briefing: &Briefing) -> Option<Command> {
    let battle: &Battle = briefing.battle;
    let roster: &[UnitId] = battle.roster(Side::Defender);
    let placed: Option<usize> = roster.iter().position(|&unit| battle.is_being_moved(unit));
    roster[placed.map_or(0, |place| place + 1)..]
        .iter()
        .find_map(|&unit| {
            let (job, bases) = (briefing.job(unit)?, battle.bases(unit));
            let (here, zone): (&Base, Area) = (middle(&bases)?, battle.level().deployment);
            let aim: Vector = post(briefing, job).nearest(here.spot.at);
            let to: Spot = way_into(
                battle,
                &here.moved_to(Spot::ground(aim)),
                zone,
                footing::spread(battle, unit),
            );
            let gains: bool =
                to.at.distance(aim) + 1.0 < here.spot.at.distance(aim) && !battle.has_hull(unit);
            (gains && movement::plan_move(battle, here.id, to, false).is_ok()).then(|| {
                let why: String =
                    briefing.reason(unit, "starting as far forward as it may", job.objective);
                Command::MoveSquad {
                    grabbed: here.id,
                    to,
                }
                .because(why)
            })
        })
}
