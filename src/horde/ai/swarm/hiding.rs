//! Finding the covered spot that is nearest the target.

use smallvec::SmallVec;

use super::target::Prey;
use crate::horde::formation::{Base, Crowd, middle};
use crate::horde::ids::{Side, UnitId};
use crate::horde::state::Battle;
use crate::horde::terrain::paths::{self, Field, climb};
use crate::horde::terrain::sight::{self, Body, COVER_FRACTION, Eye};
use crate::horde::terrain::{MOST_FLOORS, Spot, Terrain};
use crate::table::Vector;

/// A covered spot must be this much nearer the target to be worth stopping at.
pub const LEAST_GAIN: f32 = 1.0;
/// The distance between the spots tried along one line.
const STEP: f32 = 0.75;
/// The cosine and sine of the turn between the lines tried, 16 degrees, and their number on each hand.
const FAN_TURN: Vector = Vector::new(0.961_261_7, 0.275_637_35);
const FAN_LINES: usize = 5;

/// Some defenders' eyes: the middle model of each squad on each floor, standing for all those there.
pub struct Watchers<'a> {
    terrain: &'a Terrain,
    eyes: SmallVec<[(Eye, f32); 8]>,
}

impl<'a> Watchers<'a> {
    pub fn all(battle: &'a Battle) -> Self {
        Self::of(battle, battle.roster(Side::Defender))
    }

    pub fn of(battle: &'a Battle, squads: &[UnitId]) -> Self {
        let count: usize = squads.iter().map(|&squad| battle[squad].models.len()).sum();
        let groups = squads
            .iter()
            .flat_map(|&squad| (0..MOST_FLOORS).map(move |floor| (squad, floor)));
        let eyes = groups.filter_map(|(squad, floor)| {
            let members = battle
                .members(squad)
                .filter(|model| model.spot.floor == floor);
            let bases: SmallVec<[Base; 10]> = members.map(|model| battle.base(model)).collect();
            Some((
                battle.eye(middle(&bases)?.id),
                bases.len() as f32 / count as f32,
            ))
        });
        Self {
            terrain: battle.terrain(),
            eyes: eyes.collect(),
        }
    }

    /// How much of a body they cannot see, on average: from 0 to 1.
    pub fn hidden(&self, base: &Base, height: f32) -> f32 {
        let body = Body::new(self.terrain, base.spot, base.radius, height);
        let hidden = |&(eye, share): &(Eye, f32)| {
            share * sight::hidden_fraction(self.terrain, &[], eye, body)
        };
        self.eyes.iter().map(hidden).sum()
    }

    pub fn is_covered(&self, base: &Base, height: f32) -> bool {
        self.terrain.cover_at(base.spot).is_some()
            || self.terrain.in_ruin(base.spot)
            || self.hidden(base, height) >= COVER_FRACTION
    }
}

/// Whether the terrain hides a body from every defender.
pub fn is_unseen(battle: &Battle, base: &Base, height: f32) -> bool {
    let mut eyes = battle
        .models_of(Side::Defender)
        .map(|defender| battle.eye(defender.id));
    !eyes.any(|eye| sight::sees_model(battle.terrain(), eye, base.spot, base.radius, height))
}

/// The covered spot nearest the prey that the lead model can reach, if one gains enough.
pub fn best_spot(
    battle: &Battle,
    crowd: &Crowd,
    prey: &Prey,
    height: f32,
    allowance: f32,
) -> Option<Spot> {
    let watchers = Watchers::of(battle, &[prey.unit]);
    let is_covered = |base: &Base| watchers.is_covered(base, height) && crowd.is_clear(base);
    nearest_spot(
        battle,
        &prey.lead,
        battle[prey.model].spot,
        allowance,
        LEAST_GAIN,
        is_covered,
    )
}

/// Of the spots in a model's reach that gain `least_gain` toward a goal, the nearest to it that `suits`.
pub fn nearest_spot(
    battle: &Battle,
    base: &Base,
    goal: Spot,
    allowance: f32,
    least_gain: f32,
    suits: impl Fn(&Base) -> bool,
) -> Option<Spot> {
    let field = battle.level().paths().field(base.radius, &[goal]);
    let mut to_beat = field.distance(base.spot)? - least_gain;
    let beeline = |at: &Vector| at.distance(goal.at) + climb(base.spot.floor, goal.floor);
    let mut points = reachable(battle, &field, base, allowance);
    points.retain(|at| beeline(at) <= to_beat);
    points.sort_by_cached_key(|at| beeline(at).to_bits());
    let mut best = None;
    for at in points {
        if beeline(&at) > to_beat {
            break;
        }
        let spot = Spot::new(at, base.spot.floor);
        if let Some(left) = field.distance(spot).filter(|&left| left <= to_beat)
            && suits(&base.moved_to(spot))
        {
            (to_beat, best) = (left, Some(spot));
        }
    }
    best
}

/// Points along a model's route, and along a fan of straight lines about its first leg.
fn reachable(battle: &Battle, field: &Field, base: &Base, allowance: f32) -> Vec<Vector> {
    let (paths, from) = (battle.level().paths(), base.spot);
    let route = field.route(from).unwrap_or_default();
    let reaches = (0_u8..)
        .map(|step| allowance - STEP * f32::from(step))
        .take_while(|&reach| reach > 0.0);
    let mut points: Vec<Vector> = reaches
        .clone()
        .map(|reach| paths::point_along(&route, reach))
        .collect();
    let ahead = (paths::point_along(&route, STEP) - from.at).normalize_or(Vector::Y);
    let turns = std::iter::successors(Some(FAN_TURN), |turn| Some(turn.rotate(FAN_TURN)));
    for turn in turns
        .take(FAN_LINES)
        .flat_map(|turn| [turn, Vector::new(turn.x, -turn.y)])
    {
        let line = reaches
            .clone()
            .map(|reach| from.at + turn.rotate(ahead) * reach);
        let is_open = |&at: &Vector| {
            paths.terrain().on_board(at, base.radius)
                && paths.is_open(from.at, at, from.floor, base.radius)
        };
        points.extend(line.skip_while(|at| !is_open(at)));
    }
    points
}
