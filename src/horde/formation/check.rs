//! The one test of a move's legality, for the player and the swarm alike.

use thiserror::Error;

use super::room::{Manner, Room};
use super::{BERTH, Base, Crowd, Stride};
use crate::horde::ids::{ModelId, UnitId};
use crate::horde::terrain::{Spot, TOLERANCE};

/// Why a model may not move or stand as asked.
#[derive(Clone, Copy, Debug, PartialEq, Error)]
pub enum Obstruction {
    #[error("A move must start where one of the unit's models stands, and move it only once")]
    NotItsMove,
    #[error("{length:.1}\" is more than the {allowance}\" this unit can move")]
    TooFar { length: f32, allowance: f32 },
    #[error("The base would not be wholly on the board")]
    OffBoard,
    #[error("There is no floor there")]
    NoFloor,
    #[error("It cannot leave the ground floor")]
    Grounded,
    #[error("Impassable terrain is in the way")]
    Impassable,
    #[error("Another unit is in the way")]
    Blocked { by: ModelId },
    #[error("The base would overlap another")]
    Overlaps { with: ModelId },
    #[error("That is {gap:.1}\" from another unit, and it must keep {BERTH}\" away")]
    TooNear { to: ModelId, gap: f32 },
}

impl Crowd<'_> {
    /// Checks the moves of some of a unit's models. Coherency is for the caller: see [`super::coherent`].
    pub fn check(
        &self,
        unit: UnitId,
        strides: &[Stride],
        allowance: f32,
        manner: Manner,
    ) -> Result<(), Obstruction> {
        let (before, after) = (self.unit(unit), self.unit_after(unit, strides));
        let room = Room::new(self, &before, allowance, manner).for_checking();
        for (number, stride) in strides.iter().enumerate() {
            let is_sound = stride.is_sound()
                && strides[..number]
                    .iter()
                    .all(|other| other.model != stride.model);
            let starts =
                |base: &&Base| base.id == stride.model && stride.path.first() == Some(&base.spot);
            let base = before
                .iter()
                .find(starts)
                .filter(|_| is_sound)
                .ok_or(Obstruction::NotItsMove)?;
            let length = match manner {
                Manner::Fly => stride.span(),
                Manner::Leap => super::leap_length(self.paths.terrain(), &stride.path),
                _ => self.paths.terrain().path_length(&stride.path),
            };
            if length > allowance + TOLERANCE {
                return Err(Obstruction::TooFar { length, allowance });
            }
            room.check_stop(&base.after(stride), &after)?;
            if !matches!(manner, Manner::Fly | Manner::Leap) {
                stride
                    .path
                    .windows(2)
                    .try_for_each(|ends| room.check_leg(ends[0], ends[1], base.radius))?;
            }
        }
        Ok(())
    }

    /// Checks bases of one unit that are put down, in place of any of that unit on the board.
    pub fn check_placing(&self, bases: &[Base]) -> Result<(), Obstruction> {
        let room = Room::new(self, bases, 0.0, Manner::Walk).for_checking();
        bases
            .iter()
            .try_for_each(|base| room.check_stop(base, bases))
    }
}

impl Room<'_> {
    fn check_stop(&self, base: &Base, mates: &[Base]) -> Result<(), Obstruction> {
        let terrain = self.paths.terrain();
        if !terrain.on_board(base.spot.at, base.radius) {
            return Err(Obstruction::OffBoard);
        }
        if base.is_grounded && base.spot.floor > 0 {
            return Err(Obstruction::Grounded);
        }
        if !terrain.has_floor(base.spot) {
            return Err(Obstruction::NoFloor);
        }
        base.hull()
            .map_or(Ok(()), |hull| hull.check_ground(terrain))?;
        if terrain.obstacle_at(base.spot.at, base.radius).is_some() {
            return Err(Obstruction::Impassable);
        }
        let mate = mates
            .iter()
            .find(|mate| base.crowds(mate, -TOLERANCE) && mate.id != base.id);
        match mate.or_else(|| self.crowder(base).map(|other| &other.base)) {
            Some(other) if base.gap(other) < 0.0 => Err(Obstruction::Overlaps { with: other.id }),
            Some(other) => Err(Obstruction::TooNear {
                to: other.id,
                gap: base.gap(other),
            }),
            None => Ok(()),
        }
    }

    fn check_leg(&self, from: Spot, to: Spot, radius: f32) -> Result<(), Obstruction> {
        let terrain = self.paths.terrain();
        if !terrain.on_board(to.at, radius) {
            return Err(Obstruction::OffBoard);
        }
        if !terrain.stays_on_floor(from.at, to.at, from.floor.max(to.floor)) {
            return Err(Obstruction::NoFloor);
        }
        if terrain.obstacle_between(from.at, to.at, radius).is_some() {
            return Err(Obstruction::Impassable);
        }
        match self.blockers(from, to.at, radius).next() {
            Some(other) => Err(Obstruction::Blocked { by: other.base.id }),
            None => Ok(()),
        }
    }
}
