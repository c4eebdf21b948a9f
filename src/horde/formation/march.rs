//! Working out a unit's move: front models first, as a loose mass that stays in one chain.

use super::room::Room;
use super::settle::{Settler, elbow_room};
use super::trail::{Scout, Trail};
use super::{Base, Flow, Stride, coherent, middle, shortest, sort_by_length};
use crate::horde::terrain::paths::{Field, Path, Plug};
use crate::horde::terrain::{Spot, TOLERANCE};
use crate::table::Vector;

/// How far past its move a model looks for a way round other units.
pub(super) const LOOKAHEAD: f32 = 8.0;
/// The ground that a model takes up beyond its base's width, and how much longer than round a unit
/// may string out before its front eases off, to no less than `SLOWEST_FRONT` of its move.
const SPACING: f32 = 0.4;
const LONGEST_SHAPE: f32 = 1.15;
const SLOWEST_FRONT: f32 = 0.6;
/// The step at which a model asks whether it has come far enough.
const HALT_STEP: f32 = 0.75;
/// How many spots are tried for one that a model prefers.
const PREFERRED_TRIES: usize = 24;
/// A jam this near a wall closes the way past it, unless the goal is as near as `JAM_AT_GOAL`.
const JAM_REACH: f32 = 2.0;
const JAM_AT_GOAL: f32 = 5.0;

pub(super) const MOST_JAMS: u8 = 3;
/// When the chain would break, the middle model goes these shares of its move and the rest close up.
const GATHERING_PACES: [f32; 2] = [0.6, 0.0];

pub(super) struct Walker {
    base: Base,
    trail: Trail,
    /// The floor that it is making for.
    floor: u8,
    /// How far along the trail it means to go.
    limit: f32,
    sway: f32,
    elbow_room: f32,
}

impl Walker {
    /// It wants no more room than it has among `mates`, so that a tight formation keeps its shape.
    pub fn keeping_its_spacing(mut self, mates: &[Base]) -> Self {
        let others = mates.iter().filter(|mate| mate.id != self.base.id);
        let gaps = others.map(|mate| (mate.distance(&self.base) - TOLERANCE).max(0.0));
        self.elbow_room = gaps.fold(self.elbow_room, f32::min);
        self
    }
}

/// One unit's move being worked out.
pub(super) struct March<'a> {
    pub room: &'a Room<'a>,
    pub flow: Flow<'a>,
}

impl<'a> March<'a> {
    fn scout<'b>(&'b self, field: &'b Field) -> Scout<'b> {
        Scout {
            room: self.room,
            field,
            horizon: self.flow.allowance + LOOKAHEAD,
        }
    }

    fn start(&self, base: &Base, goal: Spot) -> Spot {
        self.room.start(base, goal, self.flow.allowance)
    }

    /// A model's trail. A gap in which it would be stuck is closed in the field, `jams` times at most.
    pub fn round_jams(&self, field: &mut Field, jams: &mut u8, base: &Base, goal: Spot) -> Trail {
        let (paths, start) = (self.room.paths, self.start(base, goal));
        let mut trail = self.scout(field).trail(start);
        while *jams > 0 {
            let Some(other) = trail.stopped_by.filter(|_| trail.left > JAM_AT_GOAL) else {
                break;
            };
            if self
                .flow
                .queues_behind
                .is_some_and(|queues| queues(&other.base))
            {
                break;
            }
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
            *jams -= 1;
            let plugged = field.plugged(plug);
            let detour = self.scout(&plugged).trail(start);
            if detour.whole.is_infinite() {
                break;
            }
            (*field, trail) = (plugged, detour);
        }
        trail
    }

    pub fn lone_walker(&self, base: &Base, goal: Spot) -> Walker {
        let field = self.room.paths.field(base.radius, &[goal]);
        self.walker(base, goal, self.scout(&field).trail(self.start(base, goal)))
    }

    pub fn walker(&self, base: &Base, goal: Spot, trail: Trail) -> Walker {
        let mut walker = Walker {
            base: *base,
            floor: goal.floor,
            limit: self.flow.allowance,
            trail,
            sway: 0.0,
            elbow_room: elbow_room(base.id),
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

    pub fn settler<'b>(&'b self, walker: &'b Walker, mates: &'b [Base]) -> Settler<'b> {
        Settler {
            room: self.room,
            mates,
            base: walker.base,
            trail: &walker.trail,
            floor: walker.floor,
            allowance: self.flow.allowance,
            elbow_room: walker.elbow_room,
            sway: walker.sway,
        }
    }

    /// The moves of a unit whose models go nearest their goals first.
    pub fn strides(&self, mut walkers: Vec<Walker>) -> Vec<Stride> {
        sort_by_length(&mut walkers, |walker| walker.trail.whole);
        self.strides_in_order(walkers)
    }

    /// Tries ever more cautious moves until one keeps the chain.
    pub fn strides_in_order(&self, mut walkers: Vec<Walker>) -> Vec<Stride> {
        let before: Vec<Base> = walkers.iter().map(|walker| walker.base).collect();
        for keeps_chain in [false, true] {
            if let (strides, true) = self.attempt(&walkers, keeps_chain) {
                return strides;
            }
        }
        let Some(middle) = middle(&before) else {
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

/// Trails to one goal draw a unit out into a file. This fans it out again and lets the rear close up.
pub(super) fn keep_in_a_mass(walkers: &mut [Walker], is_eager: bool) {
    let count = walkers.len() as f32;
    let width = walkers
        .iter()
        .map(|walker| 2.0 * walker.base.radius + SPACING)
        .sum::<f32>()
        / count.sqrt();
    let rear = walkers
        .iter()
        .map(|walker| walker.trail.whole - walker.limit)
        .fold(0.0, f32::max);
    let mut ends = Vec::with_capacity(walkers.len());
    for (number, walker) in walkers.iter_mut().enumerate() {
        let in_step = walker.trail.whole - (rear - LONGEST_SHAPE * width);
        if !is_eager {
            walker.limit = in_step.max(SLOWEST_FRONT * walker.limit).min(walker.limit);
        }
        let (_, end, ahead) = walker.trail.locate(walker.limit);
        ends.push((number, end, ahead));
    }
    let left = ends
        .iter()
        .map(|end| end.2)
        .sum::<Vector>()
        .normalize_or_zero()
        .perp();
    let centre = ends.iter().map(|end| end.1).sum::<Vector>() / count;
    sort_by_length(&mut ends, |end| walkers[end.0].base.spot.at.dot(left));
    for (place, (number, end, _)) in ends.into_iter().enumerate() {
        let lane = ((place as f32 + 0.5) / count - 0.5) * width;
        let walker = &mut walkers[number];
        // One that is about to arrive closes in instead.
        if walker.trail.whole - walker.limit > width / 2.0 && count > 1.0 {
            walker.sway = lane - (end - centre).dot(left);
        }
    }
}
