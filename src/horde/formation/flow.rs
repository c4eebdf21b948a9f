//! Moving a whole unit: front models first, as a loose mass that stays in one chain.

use smallvec::SmallVec;

use super::room::{Manner, Room};
use super::settle::{Settler, elbow_room};
use super::trail::{Scout, Trail};
use super::{Base, Crowd, Stride, coherent, shortest, sort_by_length};
use crate::horde::paths::{Field, Path, Plug};
use crate::horde::terrain::{Edge, FLOOR_HEIGHT, Spot, TOLERANCE};
use crate::horde::{ModelId, UnitId};

/// How far past its move a model looks for a way round other units.
const LOOKAHEAD: f32 = 8.0;
/// The step at which a model asks whether it has come far enough.
const HALT_STEP: f32 = 0.75;
/// How many spots are tried for one that a model prefers.
const PREFERRED_TRIES: usize = 24;
/// A jam this near a wall closes the way past it, unless the goal is as near as `JAM_AT_GOAL`.
const JAM_REACH: f32 = 2.0;
const JAM_AT_GOAL: f32 = 6.0;
const MOST_JAMS: usize = 2;
/// When the chain would break, the middle model goes these shares of its move and the rest close up.
const GATHERING_PACES: [f32; 2] = [0.6, 0.0];

/// How a unit goes about a move.
#[derive(Clone, Copy)]
pub struct Flow<'a> {
    pub allowance: f32,
    pub manner: Manner,
    /// A model goes no farther once this holds.
    pub halts: Option<&'a dyn Fn(&Base) -> bool>,
    /// A model goes a little out of its way to end where this holds.
    pub prefers: Option<&'a dyn Fn(&Base) -> bool>,
    /// A model moves only to where this holds.
    pub requires: Option<&'a dyn Fn(&Base) -> bool>,
}

impl Flow<'_> {
    pub fn walk(allowance: f32) -> Self {
        Self {
            allowance,
            manner: Manner::Walk,
            halts: None,
            prefers: None,
            requires: None,
        }
    }

    fn permits(&self, base: &Base) -> bool {
        self.requires.is_none_or(|requires| requires(base))
    }
}

struct Walker {
    base: Base,
    trail: Trail,
    /// The floor that it is making for.
    floor: u8,
    /// How far along the trail it means to go.
    limit: f32,
}

/// One unit's move being worked out.
struct March<'a> {
    room: &'a Room<'a>,
    flow: Flow<'a>,
}

impl Crowd<'_> {
    /// Moves a unit toward one spot. Models that stay have no stride.
    pub fn flow(&self, unit: UnitId, goal: Spot, flow: Flow) -> Vec<Stride> {
        let mut mates = self.unit(unit);
        sort_by_length(&mut mates, |mate| mate.spot.at.distance_squared(goal.at));
        let room = Room::new(self, &mates, flow.allowance + LOOKAHEAD, flow.manner);
        let march = March { room: &room, flow };
        let mut fields: SmallVec<[Field; 2]> = SmallVec::new();
        let walkers = mates.iter().map(|mate| {
            let known = fields
                .iter()
                .position(|field| field.radius() == mate.radius);
            let field = known.unwrap_or_else(|| {
                fields.push(march.field_round_jams(mate, goal));
                fields.len() - 1
            });
            march.walker(mate, goal, &fields[field])
        });
        march.strides(walkers.collect())
    }

    /// Moves each model of a unit toward a spot of its own.
    pub fn flow_each(&self, unit: UnitId, goal: impl Fn(&Base) -> Spot, flow: Flow) -> Vec<Stride> {
        let mates = self.unit(unit);
        let room = Room::new(self, &mates, flow.allowance + LOOKAHEAD, flow.manner);
        let march = March { room: &room, flow };
        let walkers = mates.iter().map(|mate| march.lone_walker(mate, goal(mate)));
        march.strides(walkers.collect())
    }

    /// Moves a squad so that the grabbed model makes for `to` and the rest keep their places round
    /// it, as far as there is room.
    pub fn drag(&self, unit: UnitId, grabbed: ModelId, to: Spot, allowance: f32) -> Vec<Stride> {
        let Some(held) = self.base(grabbed) else {
            return Vec::new();
        };
        let terrain = self.paths.terrain();
        let to = Spot::new(to.at, to.floor.min(terrain.top_floor(to.at)));
        let place = |mate: &Base| {
            let offset = mate.spot.at - held.spot.at;
            let places = [1.0, 0.5].map(|share| Spot::new(to.at + offset * share, to.floor));
            let fits = |place: &Spot| {
                terrain.can_stand(*place, mate.radius)
                    && self.paths.is_open(to.at, place.at, 0, 0.0)
            };
            places.into_iter().find(fits).unwrap_or(to)
        };
        self.flow_each(unit, place, Flow::walk(allowance))
    }

    /// Moves one model as near to `to` as it can get, whatever that does to its unit's chain.
    pub fn walk(&self, model: ModelId, to: Spot, allowance: f32) -> Option<Stride> {
        let base = self.base(model)?;
        let room = Room::new(self, &[*base], allowance + LOOKAHEAD, Manner::Walk);
        let march = March {
            room: &room,
            flow: Flow::walk(allowance),
        };
        let (walker, mates) = (march.lone_walker(base, to), self.unit(base.unit));
        let settler = Settler {
            elbow_room: 0.0,
            ..march.settler(&walker, &mates)
        };
        let path = settler.search(allowance, &|_| true)?;
        (path.len() > 1).then_some(Stride { model, path })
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
        let room = Room::new(self, &[*base], horizon, Manner::Walk);
        let march = March {
            room: &room,
            flow: Flow::walk(horizon - LOOKAHEAD),
        };
        let trail = march
            .walker(base, goal, &march.field_round_jams(base, goal))
            .trail;
        trail.stopped_by.map(|other| (trail.left, other.base))
    }
}

impl<'a> March<'a> {
    fn scout<'b>(&'b self, field: &'b Field) -> Scout<'b> {
        Scout {
            room: self.room,
            field,
            horizon: self.flow.allowance + LOOKAHEAD,
        }
    }

    /// Where a model starts its walk: on the floor of the way, or as far down as it can get.
    fn start(&self, base: &Base, goal: Spot) -> Spot {
        let lowest = base
            .spot
            .floor
            .saturating_sub((self.flow.allowance / FLOOR_HEIGHT) as u8);
        Spot::new(
            base.spot.at,
            self.room.paths.floor_between(base.spot, goal).max(lowest),
        )
    }

    /// The field to a goal, without the gaps in which this model would be stuck behind others.
    fn field_round_jams(&self, base: &Base, goal: Spot) -> Field<'a> {
        let (paths, start) = (self.room.paths, self.start(base, goal));
        let mut field = paths.field(base.radius, &[goal]);
        for _ in 0..MOST_JAMS {
            let trail = self.scout(&field).trail(start);
            let Some(other) = trail.stopped_by.filter(|_| trail.left > JAM_AT_GOAL) else {
                break;
            };
            let plug = Plug {
                at: other.base.spot.at,
                radius: other.base.radius + JAM_REACH,
            };
            if paths
                .terrain()
                .obstacle_at(plug.at, plug.radius + 2.0 * base.radius)
                .is_none()
            {
                break;
            }
            let plugged = field.plugged(plug);
            if plugged.distance(start).is_none() {
                break;
            }
            field = plugged;
        }
        field
    }

    fn lone_walker(&self, base: &Base, goal: Spot) -> Walker {
        self.walker(base, goal, &self.room.paths.field(base.radius, &[goal]))
    }

    fn walker(&self, base: &Base, goal: Spot, field: &Field) -> Walker {
        let trail = self.scout(field).trail(self.start(base, goal));
        let mut walker = Walker {
            base: *base,
            floor: goal.floor,
            limit: self.flow.allowance,
            trail,
        };
        if let Some(halts) = self.flow.halts {
            let steps = (0_u8..).map(|step| f32::from(step) * HALT_STEP);
            let farthest = walker.limit.min(walker.trail.length());
            let halt = steps.take_while(|&along| along <= farthest).find(|&along| {
                halts(&base.moved_to(Spot::new(walker.trail.locate(along).1, walker.trail.floor)))
            });
            if let Some(along) = halt {
                (walker.limit, walker.floor) = (along, walker.trail.floor);
            }
        }
        walker
    }

    fn settler<'b>(&'b self, walker: &'b Walker, mates: &'b [Base]) -> Settler<'b> {
        Settler {
            room: self.room,
            mates,
            base: walker.base,
            trail: &walker.trail,
            floor: walker.floor,
            allowance: self.flow.allowance,
            elbow_room: elbow_room(walker.base.id),
        }
    }

    /// Tries ever more cautious moves until one keeps the chain.
    fn strides(&self, mut walkers: Vec<Walker>) -> Vec<Stride> {
        sort_by_length(&mut walkers, |walker| walker.trail.whole);
        let before: Vec<Base> = walkers.iter().map(|walker| walker.base).collect();
        for keeps_chain in [false, true] {
            if let (strides, true) = self.attempt(&walkers, keeps_chain) {
                return strides;
            }
        }
        let spread = |base: &&Base| before.iter().map(|mate| mate.distance(base)).sum();
        let Some(middle) = shortest(&before, spread) else {
            return Vec::new();
        };
        sort_by_length(&mut walkers, |walker| walker.base.distance(middle));
        let limit = walkers[0].limit.min(walkers[0].trail.length());
        let mut gathered = Vec::new();
        for pace in GATHERING_PACES {
            (walkers[0].limit, walkers[0].floor) = (limit * pace, walkers[0].trail.floor);
            match self.attempt(&walkers, true) {
                (strides, true) => return strides,
                (strides, false) => gathered = strides,
            }
        }
        if coherent(&before) {
            Vec::new()
        } else {
            gathered
        }
    }

    /// Places the models in order, and says whether they end in one chain.
    fn attempt(&self, walkers: &[Walker], keeps_chain: bool) -> (Vec<Stride>, bool) {
        let mut mates: Vec<Base> = walkers.iter().map(|walker| walker.base).collect();
        let mut strides = Vec::with_capacity(walkers.len());
        for (number, walker) in walkers.iter().enumerate() {
            let path = if keeps_chain && number > 0 {
                self.place_in_chain(walker, &mates, &mates[..number])
            } else {
                self.place(&self.settler(walker, &mates), walker.limit, &|_| true)
            };
            if let Some(path) = path.filter(|path| path.len() > 1) {
                let stride = Stride {
                    model: walker.base.id,
                    path,
                };
                mates[number].spot = stride.end();
                strides.push(stride);
            }
        }
        (strides, coherent(&mates))
    }

    fn place(&self, settler: &Settler, limit: f32, suits: &dyn Fn(&Base) -> bool) -> Option<Path> {
        let is_fit =
            |base: &Base| suits(base) && (*base == settler.base || self.flow.permits(base));
        let preferred = self.flow.prefers.and_then(|prefers| {
            settler.close_search(limit, PREFERRED_TRIES, &|base| {
                is_fit(base) && prefers(base)
            })
        });
        preferred.or_else(|| settler.search(limit, &is_fit))
    }

    /// Along its own trail if that ends beside a placed squadmate, and otherwise toward the nearest.
    fn place_in_chain(&self, walker: &Walker, mates: &[Base], placed: &[Base]) -> Option<Path> {
        let is_linked = |base: &Base| placed.iter().any(|mate| mate.linked(base));
        let tight = |walker| Settler {
            elbow_room: TOLERANCE,
            ..self.settler(walker, mates)
        };
        self.place(&tight(walker), walker.limit, &is_linked)
            .or_else(|| {
                let nearest = shortest(placed, |mate| mate.distance(&walker.base))?;
                let follower = March {
                    flow: Flow {
                        halts: None,
                        ..self.flow
                    },
                    ..*self
                }
                .lone_walker(&walker.base, nearest.spot);
                let settler = Settler {
                    trail: &follower.trail,
                    floor: follower.floor,
                    ..tight(walker)
                };
                self.place(&settler, follower.limit, &is_linked)
                    .or_else(|| self.place(&settler, follower.limit, &|_| true))
            })
    }
}
