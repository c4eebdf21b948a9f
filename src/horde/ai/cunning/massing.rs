//! Keeping out of sight until there are enough to go in together.

use std::ops::Range;

use smallvec::SmallVec;

use super::errands::{self, Brood};
use crate::horde::ai::swarm::hiding::{self, Watchers};
use crate::horde::ai::swarm::target::Prey;
use crate::horde::formation::{Base, Crowd, middle};
use crate::horde::ids::{Side, UnitId};
use crate::horde::rules::movement::MOVE;
use crate::horde::state::{Battle, Duty, Errand, Model};
use crate::horde::terrain::Spot;
use crate::horde::terrain::paths::Paths;
use crate::horde::terrain::sight::COVER_FRACTION;
use crate::table::{Vector, shapes};

/// The ways that a unit looks for a hiding place, and the ranges at which it reckons the guns.
const DIRECTIONS: u8 = 12;
const RANGES: [f32; 3] = [12.0, 24.0, 36.0];
/// A unit waits for a friend that is this many turns behind it.
const BEHIND: Range<f64> = 0.6..1.6;
/// A body that is this hidden is as good as out of sight.
const UNSEEN: f32 = 0.95;
/// The swarm masses until it has this share of the defenders' points.
const ENOUGH: f64 = 0.8;
/// No unit waits longer than this many rounds from its arrival.
const LONGEST_WAIT: u32 = 3;
/// A unit with this chance of a charge takes it.
const TEMPTING: f64 = 0.4;
/// A hiding place must spare it this share of its wounds in a turn.
const WORTH_HIDING: f64 = 0.12;
/// It must also be this much safer than coming on.
const SAFE: f64 = 0.4;
/// The share of its wounds that a unit would give to be an inch nearer.
const PER_INCH: f64 = 0.005;
/// What is left of a volley at a body that is in cover, and at one that only a move would show.
const COVERED: f64 = 0.65;
const GLIMPSED: f64 = 0.1;
/// A unit that would kill this much of its squad alone waits for nobody.
const ABLE: u16 = 50;

fn points(battle: &Battle, side: Side) -> f64 {
    let steady = battle.units(side).filter(|unit| !unit.falling_back);
    let riders = battle
        .riders()
        .iter()
        .map(|&unit| &battle[unit])
        .filter(|unit| unit.side == side);
    let models = steady
        .chain(riders)
        .flat_map(|unit| battle.members(unit.id));
    models
        .map(|model| f64::from(battle[model.profile].points))
        .sum()
}

/// Whether the swarm, with so many points more, would only be shot to pieces one brood at a time.
pub fn is_too_weak(battle: &Battle, more: f64) -> bool {
    points(battle, Side::Attacker) + more < ENOUGH * points(battle, Side::Defender)
}

/// The defenders' guns, as one unit has to fear them.
struct Guns<'a> {
    battle: &'a Battle,
    brood: &'a Brood,
    /// Each free squad, with the share of the unit that it should kill at each of `RANGES`.
    squads: SmallVec<[(UnitId, Watchers<'a>, [f64; 3]); 6]>,
    pilot: Base,
    /// From its middle to its flanks.
    spread: f32,
}

impl<'a> Guns<'a> {
    fn new(battle: &'a Battle, brood: &'a Brood) -> Option<Self> {
        let pilot: Base = *middle(&brood.hunter.bases)?;
        let free = battle.units(Side::Defender).filter(|squad| !squad.locked);
        let squads = free.map(|squad| {
            let harm =
                |range: f32| brood.troop.under_fire(battle, squad.id, range) / brood.troop.wounds;
            (
                squad.id,
                Watchers::of(battle, &[squad.id]),
                RANGES.map(harm),
            )
        });
        Some(Self {
            battle,
            brood,
            squads: squads.collect(),
            pilot,
            spread: pilot.radius * ((brood.hunter.bases.len() as f32).sqrt() - 1.0),
        })
    }

    /// The share of the unit that it should lose in a turn with its middle here. The squads may step closer first.
    fn toll(&self, spot: Spot) -> f64 {
        let (battle, height): (&Battle, f32) =
            (self.battle, self.battle[self.brood.hunter.profile].height);
        let each = self.squads.iter().map(|(squad, watchers, harms)| {
            let gunner: &Model = &battle[battle[*squad].models[0]];
            let distance: f32 = battle.apart_from(gunner, spot, self.spread) - MOVE;
            let harm: f64 = RANGES
                .iter()
                .zip(harms)
                .find(|(range, _)| distance <= **range)
                .map_or(0.0, |(_, &harm)| harm);
            if harm == 0.0 {
                return 0.0;
            }
            let flank: Vector = (gunner.spot.at - spot.at).normalize_or_zero().perp() * self.spread;
            let shown = |at: Vector| match watchers
                .hidden(&self.pilot.moved_to(Spot { at, ..spot }), height)
            {
                hidden if hidden >= UNSEEN => GLIMPSED,
                hidden if hidden >= COVER_FRACTION || battle.terrain().in_area(spot) => COVERED,
                _ => 1.0,
            };
            harm * (shown(spot.at - flank) + shown(spot.at + flank)) / 2.0
        });
        each.sum()
    }

    /// The best place in reach, and its toll.
    fn refuge(&self, crowd: &Crowd, goal: Spot, reach: f32) -> Option<(Spot, f64)> {
        let (paths, from): (&Paths, Spot) = (self.battle.level().paths(), self.pilot.spot);
        let ways = (0..DIRECTIONS)
            .map(|step| shapes::toward(360.0 * f32::from(step) / f32::from(DIRECTIONS)));
        let steps = ways.flat_map(|way| [1.0, 0.65, 0.3].map(|share| way * reach * share));
        let spots = steps
            .map(|step| Spot {
                at: from.at + step,
                ..from
            })
            .filter(|&spot| {
                paths
                    .terrain()
                    .on_board(spot.at, self.pilot.radius + self.spread)
                    && paths.is_open(from.at, spot.at, from.floor, self.pilot.radius)
                    && crowd.is_clear(&self.pilot.moved_to(spot))
            });
        let tolls = [from]
            .into_iter()
            .chain(spots)
            .map(|spot| (spot, self.toll(spot)));
        let cost =
            |&(spot, toll): &(Spot, f64)| toll + PER_INCH * f64::from(spot.at.distance(goal.at));
        tolls.min_by(|a, b| cost(a).total_cmp(&cost(b)))
    }
}

/// Where a unit should hide, within so many inches. `None` if it is hidden, and does best where it is.
pub fn hiding_place(
    battle: &Battle,
    crowd: &Crowd,
    brood: &Brood,
    goal: Spot,
    reach: f32,
) -> Option<Spot> {
    let guns: Guns = Guns::new(battle, brood)?;
    let (spot, _) = guns.refuge(crowd, goal, reach)?;
    let height: f32 = battle[brood.hunter.profile].height;
    let is_seen = |base: &Base| !hiding::is_unseen(battle, base, height);
    (spot != guns.pilot.spot || brood.hunter.bases.iter().any(is_seen)).then_some(spot)
}

/// The share of its wounds that hiding would spare a unit, against coming on.
fn spared(battle: &Battle, crowd: &Crowd, brood: &Brood, goal: Spot) -> Option<f64> {
    let guns: Guns = Guns::new(battle, brood)?;
    let has_moved: bool = battle[brood.unit].is_held_by_arrival();
    let reach: f32 = brood.troop.run() + brood.troop.speed * f32::from(!has_moved);
    let from: Spot = guns.pilot.spot;
    let ahead: Spot = Spot::ground(from.at + (goal.at - from.at).clamp_length_max(reach));
    let (open, hidden): (f64, f64) = (
        guns.toll(ahead).min(1.0),
        guns.refuge(crowd, goal, reach)?.1,
    );
    (hidden <= SAFE * open).then_some(open - hidden)
}

/// Holds back the chargers that would arrive too few or too soon, if they have somewhere to hide.
pub fn hold_back(battle: &Battle, errands: &mut [Errand]) {
    let (crowd, is_weak): (Crowd, bool) = (battle.crowd(), is_too_weak(battle, 0.0));
    let chargers = errands
        .iter()
        .enumerate()
        .filter(|(_, errand)| errand.duty != Duty::Shoot && !battle[errand.unit].locked);
    let chargers = chargers.filter_map(|(index, errand)| {
        let brood: Brood = Brood::with(battle, errands, errand.unit);
        let prey: Prey = brood.hunter.target(battle, &crowd)?;
        let spent: f32 = brood.troop.speed * f32::from(battle[errand.unit].is_held_by_arrival());
        let way: f32 = errands::way(battle, &brood.troop, &prey)? + spent;
        Some((index, brood, battle[prey.model].spot, way))
    });
    let chargers: Vec<(usize, Brood, Spot, f32)> = chargers.collect();
    for &(index, ref brood, goal, way) in &chargers {
        let (own, unit) = (errands[index], &battle[brood.unit]);
        let is_committed: bool = brood.troop.is_airborne
            || battle[own.squad].locked
            || battle.round >= unit.arrived + LONGEST_WAIT
            || (!unit.is_held_by_arrival()
                && brood.troop.chance_to_reach(battle, way, goal) >= TEMPTING);
        if is_committed {
            continue;
        }
        let turns: f64 = brood.troop.turns_to_charge(way);
        let is_partner = |(other, friend, _, way): &&(usize, Brood, Spot, f32)| {
            errands[*other].squad == own.squad
                && own.percent < ABLE
                && friend.troop.points >= brood.troop.points
                && BEHIND.contains(&(friend.troop.turns_to_charge(*way) - turns))
        };
        let duty: Duty = match chargers.iter().find(is_partner) {
            _ if is_weak => Duty::Mass,
            Some(partner) => Duty::Await(partner.1.unit),
            None => continue,
        };
        if spared(battle, &crowd, brood, goal).is_some_and(|spared| spared >= WORTH_HIDING) {
            errands[index].duty = duty;
        }
    }
}
