//! Bomb tokens: where they lie, and whom they reach.

use parry2d::shape::Cuboid;
use serde::{Deserialize, Serialize};

use super::{Battle, Ship, ShipId};
use crate::dogfight::cards::BombKind;
use crate::dogfight::geometry::{Base, Pose, RANGE_BAND, UNIT, band};
use crate::table::{Vector, shapes};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bomb {
    pub kind: BombKind,
    /// The token's centre.
    pub at: Vector,
    /// That of the ship that dropped it.
    #[serde(default)]
    pub heading: f32,
    #[serde(default)]
    pub owner: Option<ShipId>,
}

impl Bomb {
    /// A mine is a disc.
    pub const MINE_RADIUS: f32 = 34.0;
    /// From the template's end to a mine's centre. The disc's rim overlaps the template.
    const MINE_DEPTH: f32 = 33.0;
    pub const MINE_DICE: u8 = 3;
    /// A charge is a rectangle of this width and depth.
    pub const CHARGE_SIZE: Vector = Vector::new(31.0, 30.0);

    /// The token at the far end of a straight 1 laid against the rear of the ship's base.
    pub fn behind(ship: &Ship, kind: BombKind) -> Self {
        let depth = match kind {
            BombKind::Charge => Self::CHARGE_SIZE.y / 2.0,
            BombKind::Mine => Self::MINE_DEPTH,
        };
        Self {
            kind,
            at: ship.pose.at() - ship.pose.ahead() * (ship.size().half() + UNIT + depth),
            heading: ship.pose.heading(),
            owner: Some(ship.id),
        }
    }

    pub fn width(&self) -> f32 {
        match self.kind {
            BombKind::Charge => Self::CHARGE_SIZE.x,
            BombKind::Mine => 2.0 * Self::MINE_RADIUS,
        }
    }

    /// A charge's corners, clockwise from its front right.
    pub fn corners(&self) -> [Vector; 4] {
        let pose = Pose::new(self.at, self.heading);
        [(0.5, 0.5), (0.5, -0.5), (-0.5, -0.5), (-0.5, 0.5)]
            .map(|corner| pose.point(Vector::from(corner) * Self::CHARGE_SIZE))
    }

    /// The outline of everything at range 1 of a charge.
    pub fn blast(&self) -> Vec<Vector> {
        let rounded = (0..)
            .zip(self.corners())
            .flat_map(|(quarter, corner): (u8, _)| {
                let first = self.heading + 90.0 * f32::from(quarter);
                (0..=18_u8).map(move |step| {
                    corner + shapes::toward(first + 5.0 * f32::from(step)) * RANGE_BAND
                })
            });
        rounded.collect()
    }

    /// Whether a base is at range 1 of the token's outline.
    pub fn is_near(&self, base: &Base) -> bool {
        let gap = match self.kind {
            BombKind::Mine => base.distance_to(self.at) - Self::MINE_RADIUS,
            BombKind::Charge => {
                let shape = Cuboid::new(Self::CHARGE_SIZE / 2.0);
                base.gap_to(Pose::new(self.at, self.heading), &shape)
            }
        };
        band(gap) == 1
    }

    /// Whether this is a mine with the base, or the template's outline, on it.
    pub fn is_set_off_by(&self, base: &Base, template: &[Vector]) -> bool {
        let gap = || {
            base.distance_to(self.at)
                .min(shapes::distance_to(template, self.at))
        };
        self.kind == BombKind::Mine && gap() < Self::MINE_RADIUS
    }
}

impl Battle {
    /// The ships whose bases lie on a mine.
    pub fn ships_on(&self, mine: Bomb) -> impl Iterator<Item = &Ship> {
        self.flying()
            .filter(move |ship| mine.is_set_off_by(&ship.base(), &[]))
    }
}
