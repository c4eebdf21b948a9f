//! Jumps: straight over everything, to land in one chain.

use super::room::Room;
use super::settle::{LEAST_MOVE, elbow_room, is_vacant, spiral};
use super::{Base, Crowd, Manner, Stride, coherent, sort_by_length};
use crate::horde::ids::ModelId;
use crate::horde::terrain::{Spot, TOLERANCE, Terrain};

/// The landing places tried for one model, and their spacing in radii.
const TRIES: usize = 200;
const PITCH: f32 = 0.5;
/// The shares of the full jump that are tried, until the unit lands in one chain.
const EFFORTS: [f32; 4] = [1.0, 0.8, 0.6, 0.3];

/// A jump pays for the height that it gains or loses, and for nothing in between.
pub fn leap_length(terrain: &Terrain, path: &[Spot]) -> f32 {
    let leg = |ends: &[Spot]| {
        ends[0].at.distance(ends[1].at)
            + (terrain.elevation(ends[0]) - terrain.elevation(ends[1])).abs()
    };
    path.windows(2).map(leg).sum()
}

impl Crowd<'_> {
    /// Jumps these models of one unit, each toward a spot of its own.
    pub fn leap(
        &self,
        models: &[ModelId],
        goal: impl Fn(&Base) -> Spot,
        allowance: f32,
    ) -> Vec<Stride> {
        let mut jumpers: Vec<Base> = models
            .iter()
            .filter_map(|&model| self.base(model).copied())
            .collect();
        let Some(&Base { unit, .. }) = jumpers.first() else {
            return Vec::new();
        };
        sort_by_length(&mut jumpers, |base| base.spot.at.distance(goal(base).at));
        let room: Room = Room::new(self, &jumpers, allowance, Manner::Leap);
        let before: Vec<Base> = self.unit(unit);
        let attempt = |effort: f32| {
            let (mut mates, mut landed, mut strides) = (before.clone(), Vec::new(), Vec::new());
            for base in &jumpers {
                let wanted: Spot = self.toward(base, goal(base), effort * allowance);
                let fits = |moved: &Base| {
                    leap_length(self.paths.terrain(), &[base.spot, moved.spot]) <= allowance
                        && is_vacant(&mates, moved, elbow_room(base.id) / 2.0)
                        && (landed.is_empty() || landed.iter().any(|mate| moved.linked(mate)))
                        && room.may_stop(moved)
                };
                let spots = spiral().take(TRIES).map(|offset| {
                    Spot::new(wanted.at + offset * PITCH * base.radius, wanted.floor)
                });
                let found: Option<Base> = spots
                    .map(|spot| base.moved_to(self.paths.terrain().landing(spot)))
                    .find(fits);
                let is_a_move = |moved: &Base| {
                    moved.spot.floor != base.spot.floor
                        || moved.spot.at.distance(base.spot.at) > LEAST_MOVE
                };
                let Some(moved) = found.filter(is_a_move) else {
                    landed.extend(found.map(|_| *base));
                    continue;
                };
                mates
                    .iter_mut()
                    .filter(|mate| mate.id == base.id)
                    .for_each(|mate| *mate = moved);
                landed.push(moved);
                strides.push(Stride {
                    model: base.id,
                    path: [base.spot, moved.spot].into_iter().collect(),
                });
            }
            let is_alone: bool = jumpers.len() < before.len();
            (is_alone || coherent(&mates) || !coherent(&before)).then_some(strides)
        };
        EFFORTS.into_iter().find_map(attempt).unwrap_or_default()
    }

    /// The spot on the way to a goal that a jump of this length reaches, on the highest floor that it can.
    fn toward(&self, base: &Base, goal: Spot, length: f32) -> Spot {
        let (terrain, from) = (self.paths.terrain(), base.spot);
        let on_floor = |floor: u8| {
            let climb: f32 = (Spot { floor, ..from }.elevation() - from.elevation()).abs();
            let across: f32 = (length - climb - TOLERANCE).max(0.0);
            Spot::new(
                from.at + (goal.at - from.at).clamp_length_max(across),
                floor,
            )
        };
        let mut spots = (1..=goal.floor).rev().map(on_floor);
        spots
            .find(|&spot| terrain.has_floor(spot))
            .unwrap_or_else(|| on_floor(0))
    }
}
