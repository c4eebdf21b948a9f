//! The moves that a unit can be asked for: toward a spot, or in flight.

use smallvec::SmallVec;

use super::march::{LOOKAHEAD, MOST_JAMS, March, Walker, keep_in_a_mass};
use super::room::{Manner, Room};
use super::{Base, Crowd, Stride, middle, shortest};
use crate::horde::ids::UnitId;
use crate::horde::terrain::paths::Field;
use crate::horde::terrain::{Edge, Spot};

/// How far past its move the point is that a unit rallies on.
const RALLY_LEAD: f32 = 5.0;

/// How a unit goes about a move.
#[derive(Clone, Copy)]
pub struct Flow<'a> {
    pub allowance: f32,
    pub manner: Manner,
    /// Its front does not wait for its rear: every inch counts toward a charge.
    pub is_eager: bool,
    /// A model goes no farther once this holds.
    pub halts: Option<&'a dyn Fn(&Base) -> bool>,
    /// A model goes a little out of its way to end where this holds.
    pub prefers: Option<&'a dyn Fn(&Base) -> bool>,
    /// The unit waits its turn at a gap behind a base for which this holds, and does not go round.
    pub queues_behind: Option<&'a dyn Fn(&Base) -> bool>,
    /// A model moves only to where this holds.
    pub requires: Option<&'a dyn Fn(&Base) -> bool>,
}

impl Flow<'_> {
    pub fn walk(allowance: f32) -> Self {
        Self {
            allowance,
            manner: Manner::Walk,
            is_eager: false,
            halts: None,
            prefers: None,
            queues_behind: None,
            requires: None,
        }
    }

    pub(super) fn permits(&self, base: &Base) -> bool {
        self.requires.is_none_or(|requires| requires(base))
    }
}

impl Crowd<'_> {
    /// Moves a unit toward one spot. Models that stay have no stride.
    pub fn flow(&self, unit: UnitId, goal: Spot, flow: Flow) -> Vec<Stride> {
        let mates = self.unit(unit);
        let Some(pilot) = middle(&mates) else {
            return Vec::new();
        };
        let room = Room::new(self, &mates, flow.allowance + LOOKAHEAD, flow.manner);
        let march = March { room: &room, flow };
        let mut field = self.paths.field(pilot.radius, &[goal]);
        let mut jams = MOST_JAMS;
        let way = march.round_jams(&mut field, &mut jams, pilot, goal);
        // Where the way bends, all make for one point on it, or they would part round the obstacle.
        let lead = flow.allowance + RALLY_LEAD;
        let is_rallied = mates.len() > 1 && way.points.len() > 2 && way.length() > lead;
        let goal = if is_rallied {
            Spot::new(way.locate(lead).1, way.floor)
        } else {
            goal
        };
        let mut fields: SmallVec<[Field; 2]> = SmallVec::new();
        fields.push(if is_rallied {
            field.aimed_at(pilot.radius, goal)
        } else {
            field
        });
        let walkers = mates.iter().map(|mate| {
            let known = fields
                .iter()
                .position(|field| field.radius() == mate.radius);
            let field = known.unwrap_or_else(|| {
                fields.push(fields[0].aimed_at(mate.radius, goal));
                fields.len() - 1
            });
            march.walker(
                mate,
                goal,
                march.round_jams(&mut fields[field], &mut jams, mate, goal),
            )
        });
        let mut walkers: Vec<Walker> = walkers.collect();
        keep_in_a_mass(&mut walkers, flow.is_eager);
        march.strides(walkers)
    }

    /// Moves each model of a unit toward a spot of its own.
    pub fn flow_each(&self, unit: UnitId, goal: impl Fn(&Base) -> Spot, flow: Flow) -> Vec<Stride> {
        let mates = self.unit(unit);
        let room = Room::new(self, &mates, flow.allowance + LOOKAHEAD, flow.manner);
        let march = March { room: &room, flow };
        let walkers = mates.iter().map(|mate| march.lone_walker(mate, goal(mate)));
        march.strides(walkers.collect())
    }

    /// Moves a unit toward the nearest edge. A model that gets there ends touching it.
    pub fn flee(&self, unit: UnitId, allowance: f32) -> Vec<Stride> {
        let (mates, board) = (self.unit(unit), self.paths.terrain().size());
        let inset = |edge: &Edge| {
            let insets = mates
                .iter()
                .map(|mate| edge.inset_of(board, mate.spot.at) - mate.radius);
            insets.fold(f32::INFINITY, f32::min)
        };
        let edge = shortest(Edge::ALL, inset).unwrap_or(Edge::North);
        let goal = |mate: &Base| {
            Spot::ground(edge.point(board, mate.spot.at.dot(edge.along()), mate.radius))
        };
        self.flow_each(
            unit,
            goal,
            Flow {
                manner: Manner::Flee,
                ..Flow::walk(allowance)
            },
        )
    }

    /// How near to `goal` a model could come within `horizon`, and the base that stops it there.
    pub fn dead_end(&self, base: &Base, goal: Spot, horizon: f32) -> Option<(f32, Base)> {
        let room = Room::new(self, &[*base], horizon, Manner::Walk).without_squeezes();
        let march = March {
            room: &room,
            flow: Flow::walk(horizon - LOOKAHEAD),
        };
        let mut field = self.paths.field(base.radius, &[goal]);
        let trail = march.round_jams(&mut field, &mut { MOST_JAMS }, base, goal);
        trail.stopped_by.map(|other| (trail.left, other.base))
    }
}
