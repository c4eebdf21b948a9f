//! Keeping idle units out of the way of those that are closing in.

use super::plan::{Intent, Scene};
use super::target::Hunter;
use super::{shooter, spawner};
use crate::horde::army::Role;
use crate::horde::formation::{BERTH, Base, Crowd, Flow, Stride, shortest};
use crate::horde::ids::{Side, UnitId};
use crate::horde::state::{Battle, Lane};
use crate::horde::terrain::Spot;
use crate::horde::terrain::paths::squared_miss;
use crate::table::Vector;

/// How far a unit with no target keeps from the defenders that it cannot hurt.
const STANDOFF: f32 = 6.0;
/// How far ahead a unit's way is searched for a dead end.
const HORIZON: f32 = 18.0;
/// A dead end this near the target is no bar: a charge gets past it or nothing does.
const ARRIVED: f32 = 2.5;
/// How much farther than it must a unit steps aside.
const GOOD_MEASURE: f32 = 0.75;
/// How far along a lane a sidestep may slant, to get out of a narrow place.
const SLANTS: [f32; 4] = [0.0, 3.0, 6.0, -3.0];

impl Lane {
    /// The leg that a base intrudes on.
    fn intrusion(&self, base: &Base) -> Option<[Vector; 2]> {
        let reach = self.half_width + base.radius;
        let legs = self.route.windows(2).map(|ends| [ends[0], ends[1]]);
        legs.into_iter()
            .find(|&[from, to]| squared_miss(from, to, base.spot.at) < reach * reach)
    }
}

/// The lanes of this turn. There are none unless some unit may stand idle.
pub fn survey(battle: &Battle, crowd: &Crowd, hunter_of: impl Fn(UnitId) -> Hunter) -> Vec<Lane> {
    let (mut idle, mut chargers) = (Vec::new(), Vec::new());
    let has_vehicle = battle
        .roster(Side::Defender)
        .iter()
        .any(|&squad| battle.is_vehicle(squad));
    let may_idle = |unit: UnitId| has_vehicle || super::role_of(battle, unit) != Role::Rusher;
    let free = battle
        .units(Side::Attacker)
        .filter(|unit| !unit.locked && !battle.is_mine(unit.id));
    if !free.clone().any(|unit| may_idle(unit.id)) {
        return Vec::new();
    }
    for unit in free {
        let hunter = hunter_of(unit.id);
        match hunter.target(battle, crowd) {
            _ if hunter.role == Role::Flyer => {}
            Some(prey) if prey.must_wait => idle.extend(hunter.bases),
            Some(prey) if prey.by_blows && !spawner::is_fertile(battle, unit.id) => {
                chargers.push((unit.id, prey))
            }
            Some(prey) if !prey.by_blows && !shooter::has_halted(battle, &prey) => {}
            _ => idle.extend(hunter.bases),
        }
    }
    let lanes = chargers
        .into_iter()
        .filter(|_| !idle.is_empty())
        .filter_map(|(unit, prey)| {
            let goal = battle[prey.model].spot;
            let route = battle
                .level()
                .paths()
                .field(prey.lead.radius, &[goal])
                .route(prey.lead.spot)?;
            let route = route.iter().map(|spot| spot.at).collect();
            let mut lane = Lane {
                unit,
                route,
                half_width: prey.lead.radius + BERTH,
                is_barred: false,
            };
            let is_bar = |(left, other): (f32, Base)| {
                left > ARRIVED + prey.lead.radius && idle.contains(&other)
            };
            lane.is_barred = idle.iter().any(|base| lane.intrusion(base).is_some())
                && crowd
                    .dead_end(&prey.lead, goal, HORIZON)
                    .is_some_and(is_bar);
            Some(lane)
        });
    lanes.collect()
}

/// Whether a unit is one of the swarm's chargers, free to go on and so worth waiting behind.
pub fn moves_on(battle: &Battle, unit: UnitId) -> bool {
    let unit = &battle[unit];
    unit.side == Side::Attacker
        && !unit.locked
        && matches!(
            super::role_of(battle, unit.id),
            Role::Rusher | Role::Infiltrator
        )
}

/// The lanes that a unit must leave: all of them if it has no target, or else those that are barred.
fn binding<'a>(scene: &'a Scene, is_aimless: bool) -> impl Iterator<Item = &'a Lane> {
    scene
        .lanes
        .iter()
        .filter(move |lane| lane.unit != scene.unit && (is_aimless || lane.is_barred))
}

pub fn keeps_out(scene: &Scene, base: &Base, is_aimless: bool) -> bool {
    binding(scene, is_aimless).all(|lane| lane.intrusion(base).is_none())
}

/// Whether a base is within the standoff, and `margin` more, of a defender.
pub fn is_near_defenders(battle: &Battle, base: &Base, margin: f32) -> bool {
    battle
        .models_of(Side::Defender)
        .any(|defender| battle.apart_from(defender, base.spot, base.radius) < STANDOFF + margin)
}

/// The sidestep that takes a unit out of a lane that it stands in.
pub fn step_aside(scene: &Scene, is_aimless: bool) -> Option<Intent> {
    let bases = &scene.hunter.bases;
    let intrusions = binding(scene, is_aimless)
        .filter_map(|lane| Some((lane, bases.iter().find_map(|base| lane.intrusion(base))?)));
    let (lane, [from, to]) = intrusions.min_by_key(|(lane, _)| !lane.is_barred)?;
    let ahead = (to - from).normalize_or(Vector::Y);
    let steps = [ahead.perp(), -ahead.perp()].into_iter().flat_map(|hand| {
        let needs = |base: &Base| lane.half_width + base.radius - (base.spot.at - from).dot(hand);
        let aside = hand * (bases.iter().map(needs).fold(0.0, f32::max) + GOOD_MEASURE);
        SLANTS.map(|slant| aside + ahead * slant)
    });
    // The shortest step that leads to open ground.
    let cost = |by: &Vector| {
        let is_cramped = |base: &&Base| {
            let moved = base.moved_to(Spot::ground(base.spot.at + *by));
            !scene.crowd.is_clear(&moved)
                || !scene
                    .battle
                    .level()
                    .paths()
                    .is_open(base.spot.at, moved.spot.at, 0, 0.0)
        };
        by.length() + HORIZON * bases.iter().filter(is_cramped).count() as f32 / bases.len() as f32
    };
    shortest(steps, cost).map(|by| Intent::StepAside {
        by,
        from: lane.unit,
    })
}

pub fn shift(scene: &Scene, by: Vector) -> Vec<Stride> {
    let half = scene.battle.terrain().size() / 2.0;
    let goal = |base: &Base| {
        Spot::new(
            (base.spot.at + by).clamp(base.radius - half, half - base.radius),
            base.spot.floor,
        )
    };
    let flow = Flow {
        prefers: Some(&|base| keeps_out(scene, base, true)),
        ..Flow::walk(scene.allowance)
    };
    scene.crowd.flow_each(scene.unit, goal, flow)
}
