//! Charges and pile-ins: wrapping a unit round the enemies that it fights.

use super::base::OVERHEAD_REACH;
use super::room::{Manner, Room};
use super::settle::{Settler, elbow_room, is_vacant};
use super::trail::{Scout, Trail};
use super::{Base, COHERENCY, Crowd, Stride, shortest, sort_by_length};
use crate::horde::ids::{ModelId, Side, UnitId};
use crate::horde::terrain::paths::{self, Path, climb};
use crate::horde::terrain::{Spot, TOLERANCE};
use crate::table::Vector;

/// The longest charge.
const LONGEST_CHARGE: f32 = 12.0;
/// The cosine and sine of the turn from one place at an enemy's rim to the next: 20 degrees.
const RIM_STEP: Vector = Vector::new(0.939_692_6, 0.342_020_14);
const RIM_STEPS: usize = 9;
/// The spacing of the places along a hull's sides.
const HULL_PITCH: f32 = 0.3;
/// The most ways that one model looks for to places at a rim.
const MOST_WAYS: u8 = 5;
/// The most pairs of a charger and an enemy that are measured for the shortest charge.
const MOST_PAIRS: usize = 16;

/// The shortest way into contact.
#[derive(Clone, Debug, PartialEq)]
pub struct Approach {
    pub stride: Stride,
    /// The roll that it needs, which counts a floor that there was no room to climb to.
    pub length: f32,
}

pub(super) struct Melee<'a> {
    pub room: Room<'a>,
    pub mates: Vec<Base>,
    pub foes: Vec<Base>,
    pub allowance: f32,
    /// A charger must end in one chain with its unit. A pile-in only asks for contact.
    pub is_charge: bool,
}

impl Crowd<'_> {
    /// The shortest charge of a unit at another, or `None` if no roll would do.
    pub fn approach(&self, unit: UnitId, target: UnitId) -> Option<Approach> {
        self.melee(unit, &[target], LONGEST_CHARGE).approach()
    }

    /// The moves of a charge that rolled `allowance`, the first into contact first. `None` if it is short.
    /// Unless it rolled for difficult terrain, the others keep out of it as they wrap round.
    pub fn charge(
        &self,
        unit: UnitId,
        target: UnitId,
        allowance: f32,
        through_terrain: bool,
    ) -> Option<Vec<Stride>> {
        let mut melee = self.melee(unit, &[target], LONGEST_CHARGE);
        let first = melee
            .approach()
            .filter(|way| way.length <= allowance + TOLERANCE)?
            .stride;
        (melee.allowance, melee.is_charge) = (allowance, true);
        melee.room.keeps_out = !through_terrain;
        melee.shift(&first);
        let others = melee
            .mates
            .iter()
            .map(|mate| mate.id)
            .filter(|&id| id != first.model);
        let rest = melee.close_in(&others.collect::<Vec<ModelId>>());
        Some([first].into_iter().chain(rest).collect())
    }

    /// Whether a base of this size could stand in contact with an enemy, beside it or a floor below.
    pub fn has_room_at(&self, base: &Base, foe: &Base) -> bool {
        let room = Room::new(
            self,
            &[base.moved_to(foe.spot)],
            foe.extent() + base.radius,
            Manner::Assault,
        );
        let mut floors = (foe.spot.floor.saturating_sub(1)..=foe.spot.floor).rev();
        floors.any(|floor| {
            rim(base, foe, TOLERANCE).any(|at| room.may_stop(&base.moved_to(Spot::new(at, floor))))
        })
    }

    /// Moves those of `models`, all of one unit, that touch none of the units `foes`.
    pub fn pile_in(&self, models: &[ModelId], foes: &[UnitId], allowance: f32) -> Vec<Stride> {
        let Some(first) = models.first().and_then(|&model| self.base(model)) else {
            return Vec::new();
        };
        let mut melee = self.melee(first.unit, foes, allowance);
        let free = melee
            .mates
            .iter()
            .filter(|mate| models.contains(&mate.id) && !melee.is_touching(mate));
        melee.close_in(&free.map(|mate| mate.id).collect::<Vec<ModelId>>())
    }

    fn melee(&self, unit: UnitId, foes: &[UnitId], allowance: f32) -> Melee<'_> {
        let mates = self.unit(unit);
        let side = mates.first().map_or(Side::Defender, |mate| mate.side);
        let enemies = self.bases.iter().filter(|base| foes.contains(&base.unit));
        Melee {
            room: Room::new(self, &mates, allowance, Manner::Assault).shunning_others(side, foes),
            foes: enemies.copied().collect(),
            mates,
            allowance,
            is_charge: false,
        }
    }
}

/// No way into contact is shorter than this.
fn least_way(base: &Base, foe: &Base) -> f32 {
    base.gap(foe).max(0.0) + climb(base.spot.floor, foe.spot.floor)
}

impl Melee<'_> {
    pub fn is_touching(&self, base: &Base) -> bool {
        self.foes.iter().any(|foe| base.touches(foe))
    }

    pub fn shift(&mut self, stride: &Stride) {
        if let Some(mate) = self.mates.iter_mut().find(|mate| mate.id == stride.model) {
            mate.spot = stride.end();
        }
    }

    fn approach(&self) -> Option<Approach> {
        let pairs = self.mates.iter().flat_map(|mate| {
            self.foes
                .iter()
                .map(move |foe| (least_way(mate, foe), mate, foe))
        });
        let mut pairs: Vec<_> = pairs
            .filter(|pair| pair.0 <= self.allowance + TOLERANCE)
            .collect();
        sort_by_length(&mut pairs, |pair| pair.0);
        let (mut best, mut measured): (Option<Approach>, _) = (None, 0);
        for (least, mate, foe) in pairs {
            let to_beat = best
                .as_ref()
                .map_or(f32::INFINITY, |best| best.length - TOLERANCE);
            if least >= to_beat || measured == MOST_PAIRS {
                break;
            }
            let mut ways = MOST_WAYS;
            let way = self
                .reach(mate, foe, &mut ways)
                .or_else(|| self.reach_overhead(mate, foe, &mut ways));
            measured += usize::from(ways < MOST_WAYS);
            best = way.filter(|way| way.length < to_beat).or(best);
        }
        best
    }

    /// Moves these models, nearest first, each to the best place that is left.
    fn close_in(&mut self, models: &[ModelId]) -> Vec<Stride> {
        let (mut waiting, mut placed): (Vec<Base>, Vec<Base>) = self
            .mates
            .iter()
            .partition(|mate| models.contains(&mate.id));
        let nearest = |base: &Base| {
            self.foes
                .iter()
                .map(|foe| least_way(base, foe))
                .fold(f32::INFINITY, f32::min)
        };
        waiting.sort_by_cached_key(|base| nearest(base).to_bits());
        let mut touching: Vec<Base> = placed
            .iter()
            .copied()
            .filter(|mate| self.is_touching(mate))
            .collect();
        let mut strides = Vec::new();
        for mut base in waiting.iter().copied() {
            let path = self
                .make_contact(&base, &placed)
                .or_else(|| self.back_up(&base, &placed, &touching));
            if let Some(path) = path.filter(|path| path.len() > 1 && self.room.may_tread(path)) {
                let stride = Stride {
                    model: base.id,
                    path,
                };
                base.spot = stride.end();
                self.shift(&stride);
                strides.push(stride);
            }
            touching.extend(Some(base).filter(|base| self.is_touching(base)));
            placed.push(base);
        }
        self.fill_gaps(&waiting, &mut strides);
        strides
    }

    /// To an enemy that nobody touches yet, or else to any, staying beside a placed squadmate.
    fn make_contact(&self, base: &Base, placed: &[Base]) -> Option<Path> {
        let in_reach = self
            .foes
            .iter()
            .filter(|foe| least_way(base, foe) <= self.allowance);
        let beside_mates = in_reach.filter(|foe| {
            let span = COHERENCY + 2.0 * base.radius;
            placed.is_empty() || placed.iter().any(|mate| mate.gap(foe) <= span)
        });
        let is_taken = |foe: &Base| placed.iter().any(|mate| mate.touches(foe));
        let mut foes: Vec<_> = beside_mates
            .map(|foe| (is_taken(foe), least_way(base, foe).to_bits(), foe))
            .collect();
        foes.sort_by_key(|&(is_taken, way, _)| (is_taken, way));
        let is_linked = |way: &Approach| {
            let moved = base.moved_to(way.stride.end());
            placed.is_empty() || placed.iter().any(|mate| mate.linked(&moved))
        };
        let mut ways = 2 * MOST_WAYS;
        let mut tries = |reach: fn(&Self, &Base, &Base, &mut u8) -> Option<Approach>| {
            foes.iter().find_map(|&(_, _, foe)| {
                let mut share = ways.min(2);
                ways -= share;
                let way = reach(self, base, foe, &mut share);
                ways += share;
                way.filter(is_linked)
            })
        };
        let way = tries(Self::reach).or_else(|| tries(Self::reach_overhead))?;
        Some(way.stride.path)
    }

    /// To within reach of a squadmate in contact, or else as near as it can get.
    fn back_up(&self, base: &Base, placed: &[Base], touching: &[Base]) -> Option<Path> {
        let foe = shortest(&self.foes, |foe| least_way(base, foe))?;
        let is_engaged = |base: &Base| touching.iter().any(|mate| mate.linked(base));
        if is_engaged(base) && base.distance(foe) <= COHERENCY {
            return None;
        }
        let trail = self.trail(base, foe.spot, false);
        let settler = Settler {
            room: &self.room,
            mates: &self.mates,
            base: *base,
            trail: &trail,
            floor: foe.spot.floor,
            allowance: self.allowance,
            elbow_room: elbow_room(base.id) / 3.0,
            sway: 0.0,
        };
        let is_linked = |base: &Base| placed.iter().any(|mate| mate.linked(base));
        let could_engage = touching
            .iter()
            .any(|mate| least_way(base, mate) <= self.allowance + COHERENCY);
        let search = |suits: &dyn Fn(&Base) -> bool| settler.search(self.allowance, suits);
        could_engage
            .then(|| search(&is_engaged))
            .flatten()
            .or_else(|| search(&is_linked))
            .or_else(|| search(&|_| true))
    }

    fn trail(&self, base: &Base, goal: Spot, goes_round: bool) -> Trail {
        let field = self.room.paths.field(base.radius, &[goal]);
        let start = self.room.start(base, goal, self.allowance);
        let scout = Scout {
            room: &self.room,
            field: &field,
            horizon: self.allowance + TOLERANCE,
        };
        if goes_round {
            scout.trail(start)
        } else {
            scout.straight(start)
        }
    }

    /// The way to the enemy's rim, as near to straight on as there is room.
    fn reach(&self, base: &Base, foe: &Base, ways: &mut u8) -> Option<Approach> {
        let places = rim(base, foe, TOLERANCE / 2.0).map(|at| Spot::new(at, foe.spot.floor));
        self.first_way(base, places, ways)
    }

    /// The way to just under or over an enemy on another floor, for want of room beside it.
    fn reach_overhead(&self, base: &Base, foe: &Base, ways: &mut u8) -> Option<Approach> {
        let floor = if base.spot.floor > foe.spot.floor {
            foe.spot.floor + 1
        } else {
            foe.spot.floor.checked_sub(1)?
        };
        let least = least_way(base, foe);
        let here = Some(base.spot.at).filter(|_| base.gap(foe) <= OVERHEAD_REACH);
        let under = rim(base, foe, 0.0).chain([foe.spot.at]).chain(rim(
            base,
            foe,
            OVERHEAD_REACH - TOLERANCE,
        ));
        let places = here.into_iter().chain(under).map(|at| Spot::new(at, floor));
        *ways = (*ways).max(1);
        let way = self.first_way(base, places, ways)?;
        Some(Approach {
            length: way.length.max(least),
            ..way
        })
    }

    fn first_way(
        &self,
        base: &Base,
        places: impl Iterator<Item = Spot>,
        ways: &mut u8,
    ) -> Option<Approach> {
        for place in places {
            let moved = base.moved_to(place);
            if *ways == 0 {
                return None;
            }
            if base.spot.at.distance(place.at) + climb(base.spot.floor, place.floor)
                <= self.allowance + TOLERANCE
                && is_vacant(&self.mates, &moved, 0.0)
                && self.room.may_stop(&moved)
            {
                *ways -= 1;
                if let Some(way) = self.way_to(base, place) {
                    return Some(way);
                }
            }
        }
        None
    }

    fn way_to(&self, base: &Base, place: Spot) -> Option<Approach> {
        let trail = self.trail(base, place, true);
        let corners = trail.points.iter().map(|point| point.0);
        let path = paths::lay(base.spot, trail.floor, corners, place);
        let terrain = self.room.paths.terrain();
        let length = terrain.path_length(&path);
        let on_floor = |ends: &[Spot]| {
            terrain.stays_on_floor(ends[0].at, ends[1].at, ends[0].floor.max(ends[1].floor))
        };
        let arrives = trail.end().abs_diff_eq(place.at, TOLERANCE / 10.0)
            && length <= self.allowance + TOLERANCE
            && path.windows(2).all(on_floor)
            && self.room.may_tread(&path);
        arrives.then_some(Approach {
            stride: Stride {
                model: base.id,
                path,
            },
            length,
        })
    }
}

/// The places for a base at `gap` from an enemy's rim, from the nearest round to the farthest.
fn rim(base: &Base, foe: &Base, gap: f32) -> impl Iterator<Item = Vector> {
    let mut round_hull: Vec<Vector> = foe.hull().map_or_else(Vec::new, |hull| {
        hull.surround(base.radius + gap, HULL_PITCH)
    });
    sort_by_length(&mut round_hull, |at| at.distance(base.spot.at));
    let centre = foe.spot.at;
    let nearest =
        (base.spot.at - centre).normalize_or(Vector::Y) * (base.radius + foe.radius + gap);

    let turns = std::iter::successors(Some(RIM_STEP), |turn| Some(turn.rotate(RIM_STEP)));
    let both_hands = turns
        .take(RIM_STEPS)
        .flat_map(|turn| [turn, Vector::new(turn.x, -turn.y)]);
    let round_base = [Vector::X]
        .into_iter()
        .chain(both_hands)
        .map(move |turn| centre + turn.rotate(nearest));
    round_base
        .take(if foe.has_hull() { 0 } else { usize::MAX })
        .chain(round_hull)
}
